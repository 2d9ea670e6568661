//! Sixteen bodies of a crowd. The constants and the memory of plain ones are kept in rows of `f32`, in lane order.

use crate::dimension::Solid;
use crate::error::Error;
use crate::hull::{Cuboid, Hull, Loaded};
use crate::law::Factors;
use crate::math::{Cholesky, MOST_LANES};
use crate::motion::advance::{Core, Loading, Memory, Rig};
use crate::motion::fittings::Fittings;
use crate::motion::forces::Forces;
use crate::motion::motions::Row;
use crate::motion::resistance::Resistance;
use crate::motion::state::BodyState;
use crate::shape::MassProperties;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Within these, in metres and kilograms, no product of the step leaves the range of `f32`.
const RADII: RangeInclusive<f64> = 1e-3..=1e2;
const MASSES: RangeInclusive<f64> = 1e-9..=1e10;
/// Past this ratio of its greatest moment to its least, rounding spoils a needle's inertia.
const MOST_UNEVEN: f64 = 1e4;

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct Block {
    pub loading: Loading<Row>,
    pub cuboid: Cuboid<Row>,

    pub memory: Memory<Row>,
    /// A bit for each lane whose body is: there at all, in the rows, there but no box, hollow, and so on.
    pub present: u32,
    pub in_rows: u32,
    pub others: u32,
    pub hollow: u32,
    pub asleep: u32,
    pub watched: u32,
    pub sheltered: u32,
    pub rigged: u32,
    /// For each in the rows that another draft could make streamlined. It is not, with this volume under water.
    pub slender: u32,
    pub known_volumes: Option<Box<Row>>,
    /// And for each that has to take this step alone.
    pub left_over: u32,
    own_resistance: u32,
    /// Few bodies have factors other than one.
    factors: Option<Box<Factors<Row>>>,
    pub failures: Vec<(usize, Error)>,
    pub terms: Option<Box<[Option<Forces<Solid>>; MOST_LANES]>>,
    pub hulls: [Option<Arc<Hull>>; MOST_LANES],
    /// The bodies that have something rare.
    singles: Option<Box<[Option<Rare>; MOST_LANES]>>,
}

type Rare = Box<(Core, BodyState<Solid>)>;

static UNSCALED: Factors<Row> = {
    let one = [1.0; MOST_LANES];
    Factors { pressure_drag: one, skin_friction: one, added_mass: one, wave_damping: one, under_way: one }
};

fn set(bits: &mut u32, lane: usize, is_set: bool) {
    *bits = *bits & !(1 << lane) | u32::from(is_set) << lane;
}

impl Block {
    pub fn put(&mut self, lane: usize, core: Core, state: &BodyState<Solid>) {
        self.put_where(lane, core, state, true);
    }

    /// A body that has had something rare stays single until it is put again, so a snapshot has to say where it was.
    pub fn put_where(&mut self, lane: usize, core: Core, state: &BodyState<Solid>, may_use_rows: bool) {
        let (hull, loading) = (&core.hull, Loading::of(state, core.hull.middle));
        let unevenness = loading.inertia.trace() * Cholesky::of(&loading.inertia).inverse().trace();
        let fits = may_use_rows
            && core.is_plain(state)
            && RADII.contains(&hull.proportions.radius)
            && MASSES.contains(&loading.mass)
            && unevenness < MOST_UNEVEN;
        set(&mut self.present, lane, true);
        set(&mut self.in_rows, lane, fits);
        set(&mut self.others, lane, fits && hull.cuboid.is_none());
        set(&mut self.hollow, lane, hull.is_hollow);
        set(&mut self.own_resistance, lane, core.has_own_resistance);
        if self.rigged >> lane & 1 == 1 && core.rig.is_none() {
            // Drops the terms that were kept for its rig.
            self.watch(lane, self.watched >> lane & 1 == 1);
        }
        set(&mut self.rigged, lane, core.rig.is_some());
        set(&mut self.slender, lane, fits && core.may_streamline());
        if fits && core.may_streamline() {
            self.known_volumes.get_or_insert_default()[lane] = core.loaded.volume as f32;
        }
        self.loading.set_column(lane, &loading);
        self.cuboid.set_column(lane, &hull.cuboid.unwrap_or_default());
        if self.factors.is_some() || fits && core.resistance != Resistance::SHAPE {
            self.factors
                .get_or_insert_with(|| Box::new(UNSCALED))
                .set_column(lane, &core.resistance.factors());
        }
        self.memory.set_column(lane, &core.memory);
        self.hulls[lane] = Some(hull.clone());
        if self.singles.is_some() || !fits {
            self.singles.get_or_insert_default()[lane] = (!fits).then(|| Box::new((core, at_rest(state))));
        }
    }

    pub fn remove(&mut self, lane: usize) {
        for bits in [
            &mut self.present,
            &mut self.in_rows,
            &mut self.others,
            &mut self.hollow,
            &mut self.asleep,
            &mut self.sheltered,
            &mut self.rigged,
            &mut self.slender,
        ] {
            set(bits, lane, false);
        }
        self.watch(lane, false);
        self.hulls[lane] = None;
        self.singles.iter_mut().for_each(|singles| singles[lane] = None);
    }

    pub fn configure(&mut self, lane: usize, state: &BodyState<Solid>) {
        match self.singles.as_mut().and_then(|singles| singles[lane].as_mut()) {
            // A load changes with every step.
            Some(single) if !single.0.is_plain(state) => {
                single.1 = at_rest(state);
                self.loading.set_column(lane, &Loading::of(state, single.0.hull.middle));
            }
            _ => self.core(lane).into_iter().for_each(|core| self.put(lane, core, state)),
        }
    }

    #[inline(always)]
    pub fn factors(&self) -> &Factors<Row> {
        self.factors.as_deref().unwrap_or(&UNSCALED)
    }

    /// Runs `work` on a body's floater.
    pub fn with_core<T: Default>(
        &mut self,
        lane: usize,
        work: impl FnOnce(&mut Core) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(single) = self.singles.as_mut().and_then(|singles| singles[lane].as_mut()) {
            return work(&mut single.0);
        }
        let Some(mut core) = self.core(lane) else { return Ok(T::default()) };
        let (known_volume, result) = (core.loaded.volume, work(&mut core)?);
        if core.loaded.volume == known_volume {
            self.memory.set_column(lane, &core.memory);
        } else {
            self.put(lane, core, &self.configuration(lane));
        }
        Ok(result)
    }

    pub fn fittings(&self, lane: usize) -> &Fittings {
        self.single(lane).map_or(Fittings::NONE, Core::fittings)
    }

    /// That of a body that is there. It is given one if it has none.
    pub fn rig_mut(&mut self, lane: usize) -> &mut Rig {
        if self.rigged >> lane & 1 == 0 {
            self.replace_rig(lane, Some(Box::default()));
        }
        let single = self.singles.as_mut().and_then(|singles| singles[lane].as_mut());
        single.expect("a body with a rig is single").0.rig.get_or_insert_default()
    }

    /// Lets a body that was only at the end of a line go back to the rows.
    pub fn drop_empty_rig(&mut self, lane: usize) {
        if self.rigged >> lane & 1 == 1 && self.fittings(lane) == Fittings::NONE {
            self.replace_rig(lane, None);
        }
    }

    fn replace_rig(&mut self, lane: usize, rig: Option<Box<Rig>>) {
        if let Some(core) = self.core(lane) {
            self.put(lane, Core { rig, ..core }, &self.configuration(lane));
        }
    }

    /// The floater of a body that has something rare.
    pub fn single(&self, lane: usize) -> Option<&Core> {
        self.singles.as_ref()?[lane].as_ref().map(|single| &single.0)
    }

    pub fn core(&self, lane: usize) -> Option<Core> {
        self.single(lane).cloned().or_else(|| {
            let memory = self.memory.column(lane);
            let volumes = self.known_volumes.as_ref().filter(|_| self.slender >> lane & 1 == 1);
            Some(Core {
                resistance: Resistance::of_factors(self.factors().column(lane)),
                has_own_resistance: self.own_resistance >> lane & 1 == 1,
                load_velocity: memory.free,
                memory,
                loaded: Loaded {
                    volume: volumes.map_or(0.0, |volumes| volumes[lane].into()),
                    ..Loaded::default()
                },
                ..Core::new(self.hulls[lane].clone()?)
            })
        })
    }

    pub fn configuration(&self, lane: usize) -> BodyState<Solid> {
        if let Some(single) = self.singles.as_ref().and_then(|singles| singles[lane].as_ref()) {
            return single.1;
        }
        let Loading { mass, gravity_scale, center_in_shape, inertia, .. } = self.loading.column(lane);
        let inertia = inertia.full();
        let inertia = [inertia.x, inertia.y, inertia.z].map(Into::into);
        BodyState {
            gravity_scale,
            ..BodyState::new(MassProperties { mass, center_of_gravity: center_in_shape.into(), inertia })
        }
    }

    pub fn set_asleep(&mut self, lane: usize, is_asleep: bool) {
        // A load still presses as it did, and the body would dip if it had to notice that again.
        if self.asleep >> lane & 1 == 1 && !is_asleep && !self.configuration(lane).is_laden() {
            _ = self.with_core(lane, |core| {
                core.memory.forget_contacts();
                Ok(())
            });
        }
        set(&mut self.asleep, lane, is_asleep);
    }

    pub fn watch(&mut self, lane: usize, is_watched: bool) {
        set(&mut self.watched, lane, is_watched);
        if let Some(terms) = self.terms.as_mut().filter(|_| !is_watched) {
            terms[lane] = None;
        }
    }

    pub fn terms(&self, lane: usize) -> Option<Forces<Solid>> {
        self.terms.as_ref()?[lane]
    }

    pub fn set_terms(&mut self, lane: usize, terms: Option<Forces<Solid>>) {
        // The step of a body on a line cannot be taken again on a copy, so its terms are always kept.
        if (self.watched | self.rigged) >> lane & 1 == 1 {
            self.terms.get_or_insert_default()[lane] = terms;
        }
    }
}

fn at_rest(state: &BodyState<Solid>) -> BodyState<Solid> {
    let BodyState { position, rotation, velocity, angular_velocity, applied, .. } =
        BodyState::new(state.mass_properties);
    BodyState { position, rotation, velocity, angular_velocity, applied, ..*state }
}
