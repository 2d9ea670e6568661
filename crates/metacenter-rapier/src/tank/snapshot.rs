//! A tank as bytes.

use super::{BodyId, Pose, Tank, floored};
use crate::Error;
use metacenter::archive::{Archive, Format};
use metacenter::{Dimension, Embed, Step};

/// The second number of an id, a position and a rotation.
type SavedPose = (u32, [f64; 3], [f64; 4]);

/// What a tank has beside its engine.
#[derive(Default)]
struct Own {
    is_planar: bool,
    floor: Option<f64>,
    /// The step, the time and the time that is owed.
    clock: [f64; 3],
    earlier: Vec<Option<SavedPose>>,
}

impl Own {
    fn pass(&mut self, archive: &mut Archive) {
        archive.flag(&mut self.is_planar);
        archive.option(&mut self.floor, || 0.0, Archive::number);
        archive.numbers(&mut self.clock);
        archive.list(&mut self.earlier, None, |archive, slot| {
            archive.option(slot, Default::default, |archive, (generation, position, rotation)| {
                archive.word(generation);
                archive.numbers(position);
                archive.numbers(rotation);
            });
        });
    }
}

impl<D: Dimension> Tank<D> {
    /// All of it but the water, as bytes: to roll back to, to save, or to send to a late joiner. They open in every
    /// later release. The water may hold a function of yours, so it is yours to keep.
    pub fn snapshot(&self) -> Vec<u8> {
        let saved = |(id, pose): (BodyId, Pose<D>)| (id.1, pose.position.to_3d(), pose.rotation.to_3d());
        let earlier = self.earlier.iter().map(|slot| slot.map(saved)).collect();
        let mut own =
            Own { is_planar: D::PLANAR, floor: self.floor, clock: [self.dt, self.time, self.owed], earlier };
        Archive::write(&Format::TANK, |archive| {
            own.pass(archive);
            self.engine.write(archive);
        })
    }

    /// Becomes the tank of a [snapshot](Self::snapshot), with the same ids, and from there repeats its steps bit for
    /// bit. If the water has changed since, set it back first. An error leaves the tank as it was.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), Error> {
        let mut own = Own { is_planar: D::PLANAR, ..Own::default() };
        let engine = Archive::read(&Format::TANK, snapshot, |archive| {
            own.pass(archive);
            (own.is_planar == D::PLANAR)
                .then(|| self.engine.read(archive, floored(self.given_water.clone(), own.floor)))?
        });
        let Own { is_planar, floor, clock: [dt, time, owed], earlier } = own;
        if is_planar != D::PLANAR {
            return Err(Error::OtherDimension);
        }
        let engine = engine?;
        Step::new(time, dt)?;
        let slot = |(index, slot): (u32, Option<SavedPose>)| {
            let (generation, position, rotation) = slot?;
            Some((
                BodyId(index, generation),
                Pose { position: Embed::from_3d(position), rotation: Embed::from_3d(rotation) },
            ))
        };
        let (earlier, events, splashes) = ((0..).zip(earlier).map(slot).collect(), Vec::new(), Vec::new());
        *self = Self {
            engine,
            given_water: self.given_water.clone(),
            floor,
            dt,
            time,
            owed,
            earlier,
            events,
            splashes,
        };
        Ok(())
    }
}
