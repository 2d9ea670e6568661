//! A crowd as bytes: each shape and wave model once, and then each body with all that it remembers.

use super::{Crowd, Wetness};
use crate::archive::{Archive, Format};
use crate::dimension::{Dimension, Solid};
use crate::error::Error;
use crate::math::MOST_LANES;
use crate::motion::advance::{Core, Loading, Solved};
use crate::motion::{BodyState, Floater};
use crate::shape::{MassProperties, Shape};
use crate::wave_model::WaveModel;

/// One body, as its block keeps it.
struct Member {
    core: Core,
    state: BodyState<Solid>,
    /// Rounded as it was, which finding it again from the state would not repeat.
    loading: Loading<f64>,
    /// In the rows, asleep, watched and sheltered.
    flags: [bool; 4],
    fraction: f64,
    wetness: Wetness,
}

impl Member {
    fn pass(&mut self, archive: &mut Archive) -> Option<()> {
        self.core.pass(archive)?;
        self.state.pass_configuration(archive);
        self.loading = self.loading.map(&mut |&number| archive.passed(number));
        self.flags.iter_mut().chain([&mut self.wetness.is_plunging]).for_each(|flag| archive.flag(flag));
        archive.number(&mut self.fraction);
        archive.number(&mut self.wetness.fraction);
        Some(())
    }
}

/// Writes a shared thing's number, and its bytes too the first time. `seen` is in the order of the identities.
fn write_once(
    archive: &mut Archive,
    seen: &mut Vec<[usize; 2]>,
    identity: usize,
    bytes: &dyn Fn() -> Vec<u8>,
) {
    match seen.binary_search_by_key(&identity, |known| known[0]) {
        Ok(place) => archive.index(&mut seen[place][1]),
        Err(place) => {
            seen.insert(place, [identity, seen.len()]);
            archive.index(&mut seen[place][1]);
            archive.bytes(&mut bytes());
        }
    }
}

fn read_once<T: Clone>(
    archive: &mut Archive,
    seen: &mut Vec<T>,
    load: impl FnOnce(&[u8]) -> Option<T>,
) -> Option<T> {
    let (mut number, mut bytes) = (0, Vec::new());
    archive.index(&mut number);
    if number == seen.len() {
        archive.bytes(&mut bytes);
        seen.push(load(&bytes)?);
    }
    seen.get(number).cloned()
}

impl<D: Dimension> Crowd<D> {
    /// All of it as bytes, shapes included: to roll back to, to save, or to send to a late joiner. The water, the clock
    /// and the poses are your engine's to keep. It opens in every later release.
    pub fn snapshot(&self) -> Vec<u8> {
        Archive::write(&Format::CROWD, |archive| {
            let (mut shapes, mut models) = Default::default();
            archive.flag(&mut { D::PLANAR });
            archive.count(self.places());
            for body in 0..self.places() {
                let found = self.shape(body).zip(self.member(body));
                archive.flag(&mut found.is_some());
                let Some((shape, mut member)) = found else { continue };
                write_once(archive, &mut shapes, shape.identity(), &|| shape.to_bytes());
                archive.flag(&mut member.core.solved.is_some());
                if let Some(Solved { model, .. }) = member.core.solved.as_deref() {
                    write_once(archive, &mut models, model.identity(), &|| model.to_bytes());
                }
                member.pass(archive);
            }
            let (vacant, dropping) = (self.vacant.clone(), self.dropping.clone());
            Self { vacant, dropping, origin: self.origin, ..Self::new() }.pass_the_rest(archive);
        })
    }

    /// Becomes the crowd of a [snapshot](Self::snapshot), and from the same inputs gives the same bits. The shapes that
    /// it already has are not prepared again. An error leaves it as it was.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), Error> {
        self.restored(snapshot).map(|restored| *self = restored)
    }

    /// The same as a new crowd, for an adapter that has more to read before it may change.
    #[doc(hidden)]
    pub fn restored(&self, snapshot: &[u8]) -> Result<Self, Error> {
        let mut is_planar = D::PLANAR;
        let crowd = Archive::read(&Format::CROWD, snapshot, |archive| {
            archive.flag(&mut is_planar);
            (is_planar == D::PLANAR).then(|| self.read(archive))?
        });
        let reason = "the snapshot is of a world of the other dimension";
        if is_planar == D::PLANAR { crowd } else { Err(Error::Inconsistent { reason }) }
    }

    fn read(&self, archive: &mut Archive) -> Option<Self> {
        let (mut crowd, mut shapes, mut models, mut is_there) = (Self::new(), Vec::new(), Vec::new(), false);
        let places = archive.count(0);
        crowd.make_room(places);
        crowd.wetness.resize(places, Wetness::UNKNOWN);
        for body in 0..places {
            archive.flag(&mut is_there);
            if !is_there {
                continue;
            }
            let known = |bytes: &[u8]| self.shape(body).filter(|shape| shape.to_bytes() == bytes).cloned();
            let shape = read_once(archive, &mut shapes, |bytes| {
                known(bytes).or_else(|| Shape::from_bytes(bytes).ok())
            })?;
            let Floater { shape, mut core } = Floater::<D>::new(shape).ok()?;
            archive.flag(&mut is_there);
            if is_there {
                let model = read_once(archive, &mut models, |bytes| WaveModel::from_bytes(bytes).ok())?;
                core.solved = Some(Box::new(Solved::new(model, &core.hull)));
            }
            let state = BodyState::new(MassProperties {
                mass: 0.0,
                center_of_gravity: [0.0; 3],
                inertia: [[0.0; 3]; 3],
            });
            let (loading, flags, fraction) = Default::default();
            let mut member = Member { core, state, loading, flags, fraction, wetness: Wetness::UNKNOWN };
            member.pass(archive).and(member.state.check().ok())?;
            crowd.shapes[body] = Some(shape);
            crowd.admit(body, member);
        }
        crowd.pass_the_rest(archive);
        let mut unused = crowd.vacant.clone();
        unused.sort_unstable();
        unused.into_iter().eq((0..places).filter(|&body| crowd.shape(body).is_none())).then_some(crowd)
    }

    fn member(&self, body: usize) -> Option<Member> {
        let (block, lane) = self.find(body)?;
        Some(Member {
            core: block.core(lane)?,
            state: block.configuration(lane),
            loading: block.loading.column(lane),
            flags: [block.in_rows, block.asleep, block.watched, block.sheltered]
                .map(|bits| bits >> lane & 1 == 1),
            fraction: self.fractions[body].into(),
            wetness: self.wetness.get(body).copied().unwrap_or(Wetness::UNKNOWN),
        })
    }

    fn admit(&mut self, body: usize, Member { core, state, loading, flags, fraction, wetness }: Member) {
        self.note_rig(core.rig.is_some());
        let (block, lane) = (&mut self.blocks[body / MOST_LANES], body % MOST_LANES);
        block.put_where(lane, core, &state, flags[0]);
        block.loading.set_column(lane, &loading);
        for (bits, &is_set) in
            [&mut block.asleep, &mut block.watched, &mut block.sheltered].into_iter().zip(&flags[1..])
        {
            *bits |= u32::from(is_set) << lane;
        }
        (self.fractions[body], self.wetness[body]) = (fraction as f32, wetness);
    }

    fn pass_the_rest(&mut self, archive: &mut Archive) {
        archive.vector(&mut self.origin);
        archive.indices(&mut self.vacant);
        archive.list(&mut self.dropping, (0, 0), |archive, (body, line)| {
            [body, line].into_iter().for_each(|index| archive.index(index))
        });
    }
}
