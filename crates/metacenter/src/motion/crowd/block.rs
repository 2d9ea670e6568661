//! Sixteen bodies of a crowd. The constants and the memory of plain ones are kept in rows of `f32`, in lane order.

use crate::dimension::Solid;
use crate::error::Error;
use crate::hull::{Cuboid, Hull};
use crate::law::Factors;
use crate::math::MOST_LANES;
use crate::motion::advance::{Core, Loading, Memory, Scratch, step_alone};
use crate::motion::forces::Forces;
use crate::motion::motions::{Motions, Row};
use crate::motion::resistance::Resistance;
use crate::motion::state::BodyState;
use crate::shape::MassProperties;
use crate::step::Step;
use crate::water::Water;
use glam::DVec3;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Within these, in metres and kilograms, no product of the step leaves the range of `f32`.
const RADII: RangeInclusive<f64> = 1e-3..=1e2;
const MASSES: RangeInclusive<f64> = 1e-9..=1e10;

/// What one step of a crowd reads.
pub(super) struct Scene<'a> {
    pub world: &'a Water,
    pub motions: &'a Motions<'a>,
    pub origin: DVec3,
    pub step: Step,
    pub is_planar: bool,
}

/// What it writes, for a run of bodies.
pub(super) struct Outputs<'a> {
    pub forces: &'a mut [f32],
    pub torques: &'a mut [f32],
    pub fractions: &'a mut [f32],
}

impl Outputs<'_> {
    pub fn reborrow(&mut self) -> Outputs<'_> {
        Outputs { forces: self.forces, torques: self.torques, fractions: self.fractions }
    }

    #[cfg(feature = "parallel")]
    pub fn split_at(self, bodies: usize, is_planar: bool) -> (Self, Self) {
        let [vector, angular] = if is_planar { [2, 1] } else { [3, 3] };
        let (forces, torques) =
            (self.forces.split_at_mut(bodies * vector), self.torques.split_at_mut(bodies * angular));
        let fractions = self.fractions.split_at_mut(bodies);
        (
            Self { forces: forces.0, torques: torques.0, fractions: fractions.0 },
            Self { forces: forces.1, torques: torques.1, fractions: fractions.1 },
        )
    }

    /// Adds to the force and the torque on a body.
    pub fn add(&mut self, body: usize, force: DVec3, torque: DVec3, is_planar: bool) {
        let [vector, angular] = if is_planar { [2, 1] } else { [3, 3] };
        let (force, torque) = (force.as_vec3().to_array(), torque.as_vec3().to_array());
        self.forces[body * vector..][..vector].iter_mut().zip(force).for_each(|(sum, part)| *sum += part);
        self.torques[body * angular..][..angular]
            .iter_mut()
            .zip(&torque[3 - angular..])
            .for_each(|(sum, part)| *sum += part);
    }
}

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
    /// And for each that has to take this step alone.
    pub left_over: u32,
    own_resistance: u32,
    /// Few bodies have factors other than one.
    factors: Option<Box<Factors<Row>>>,
    pub failures: Vec<(usize, Error)>,
    pub terms: Option<Box<[Option<Forces<Solid>>; MOST_LANES]>>,
    pub hulls: [Option<Arc<Hull>>; MOST_LANES],
    /// The bodies that have something rare.
    singles: Option<Box<[Option<Single>; MOST_LANES]>>,
}

type Single = Box<(Core, BodyState<Solid>)>;

static UNSCALED: Factors<Row> = {
    let one = [1.0; MOST_LANES];
    Factors { pressure_drag: one, skin_friction: one, added_mass: one, wave_damping: one }
};

fn set(bits: &mut u32, lane: usize, is_set: bool) {
    *bits = *bits & !(1 << lane) | u32::from(is_set) << lane;
}

impl Block {
    pub fn put(&mut self, lane: usize, core: Core, state: &BodyState<Solid>) {
        let (hull, mass) = (&core.hull, state.mass_properties.mass);
        let fits = core.is_plain(state) && RADII.contains(&hull.proportions.radius) && MASSES.contains(&mass);
        set(&mut self.present, lane, true);
        set(&mut self.in_rows, lane, fits);
        set(&mut self.others, lane, fits && hull.cuboid.is_none());
        set(&mut self.hollow, lane, hull.is_hollow);
        set(&mut self.own_resistance, lane, core.has_own_resistance);
        self.loading.set_column(lane, &Loading::of(state, hull.middle));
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

    /// The floater of a body that has something rare.
    pub fn single(&self, lane: usize) -> Option<&Core> {
        self.singles.as_ref()?[lane].as_ref().map(|single| &single.0)
    }

    pub fn core(&self, lane: usize) -> Option<Core> {
        self.single(lane).cloned().or_else(|| {
            let memory = self.memory.column(lane);
            Some(Core {
                resistance: Resistance::of_factors(self.factors().column(lane)),
                has_own_resistance: self.own_resistance >> lane & 1 == 1,
                load_velocity: memory.free,
                memory,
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

    fn set_terms(&mut self, lane: usize, terms: Option<Forces<Solid>>) {
        if self.watched >> lane & 1 == 1 {
            self.terms.get_or_insert_default()[lane] = terms;
        }
    }

    /// Steps one body in `f64` in this water, and writes its results at `place`. Its force must be zero so far.
    #[inline(never)]
    pub fn step_alone(
        &mut self,
        [body, place]: [usize; 2],
        water: &Water,
        scene: &Scene,
        outputs: &mut Outputs,
        scratch: &mut Scratch,
    ) -> Forces<Solid> {
        let lane = body % MOST_LANES;
        let state =
            scene.motions.of(scene.is_planar, body).applied_to(self.configuration(lane), scene.origin);
        let result = match self.singles.as_mut().and_then(|singles| singles[lane].as_mut()) {
            Some(single) => step_alone(&mut single.0, &state, water, scene.step, scratch),
            None => self.core(lane).map_or(Ok(Forces::default()), |mut core| {
                step_alone(&mut core, &state, water, scene.step, scratch)
                    .inspect(|_| self.memory.set_column(lane, &core.memory))
            }),
        };
        let fits = |forces: Forces<Solid>| match forces
            .total
            .force
            .iter()
            .chain(&forces.total.torque)
            .all(|&part| (part as f32).is_finite())
        {
            true => Ok(forces),
            false => {
                Err(Error::Inconsistent { reason: "the force on the body is too great for 32-bit numbers" })
            }
        };
        let forces = result.and_then(fits).map_err(|error| self.failures.push((body, error))).ok();
        self.set_terms(lane, forces);
        let forces = forces.unwrap_or_default();
        outputs.add(place, forces.total.force.into(), forces.total.torque.into(), scene.is_planar);
        outputs.fractions[place] = forces.submerged_fraction as f32;
        forces
    }
}

fn at_rest(state: &BodyState<Solid>) -> BodyState<Solid> {
    let BodyState { position, rotation, velocity, angular_velocity, applied, .. } =
        BodyState::new(state.mass_properties);
    BodyState { position, rotation, velocity, angular_velocity, applied, ..*state }
}
