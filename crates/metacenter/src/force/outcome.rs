//! What a step has found, on its way out of the lanes.

use super::forces::Forces;
use super::group::Job;
use super::memory::{LastStep, Memory, Wake};
use super::spatial::Six;
use super::state::Wrench;
use crate::dimension::Solid;
use crate::error::Error;
use crate::wide::{Triple, Wide, apart};
use fearless_simd::prelude::*;

/// [`Forces`] for each lane.
pub(crate) struct Terms<S: Simd> {
    pub total: Six<S>,
    pub buoyancy: Six<S>,
    pub pressure_drag: Six<S>,
    pub skin_friction: Six<S>,
    pub linear_drag: Six<S>,
    pub wave_damping: Six<S>,
    pub added_mass: Six<S>,
    pub water_aboard: Six<S>,
    pub acceleration: Six<S>,
    pub fraction: Wide<S>,
    pub center_of_buoyancy: Triple<S>,
}

impl<S: Simd> Terms<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let zero = Six::zero(simd);
        Self {
            total: zero,
            buoyancy: zero,
            pressure_drag: zero,
            skin_friction: zero,
            linear_drag: zero,
            wave_damping: zero,
            added_mass: zero,
            water_aboard: zero,
            acceleration: zero,
            fraction: zero.linear.x,
            center_of_buoyancy: zero.linear,
        }
    }
}

pub(crate) struct Outcome<S: Simd> {
    pub terms: Terms<S>,
    /// The parts of a [`LastStep`].
    pub start: Six<S>,
    pub free: Six<S>,
    pub unknown: Six<S>,
    pub slack: Wide<S>,
    /// With the run, unless the bodies are clear of the water.
    pub wake: Option<(Wake<S>, Triple<S>)>,
}

impl<S: Simd> Outcome<S> {
    /// To each job that has not been set aside.
    #[inline(always)]
    pub fn hand_out(&self, jobs: &mut [Job], places: &[usize], set_aside: u64, dt: f64) {
        apart!(
            self.slack.simd(),
            for (lane, &place) in places.iter().enumerate() {
                if set_aside & 1 << lane == 0 {
                    self.write_forces(lane, jobs[place].result);
                    self.write_memory(lane, dt, &mut jobs[place].core.memory);
                }
            }
        );
    }

    #[inline(always)]
    fn write_forces(&self, lane: usize, result: &mut Result<Forces<Solid>, Error>) {
        if result.is_err() {
            *result = Ok(Forces::default());
        }
        // Field by field, because a whole value would be built and then copied.
        let (Ok(forces), terms) = (result, &self.terms) else { return };
        forces.total = wrench(&terms.total, lane);
        forces.buoyancy = wrench(&terms.buoyancy, lane);
        forces.pressure_drag = wrench(&terms.pressure_drag, lane);
        forces.skin_friction = wrench(&terms.skin_friction, lane);
        forces.linear_drag = wrench(&terms.linear_drag, lane);
        forces.wave_damping = wrench(&terms.wave_damping, lane);
        forces.added_mass = wrench(&terms.added_mass, lane);
        forces.water_aboard = wrench(&terms.water_aboard, lane);
        forces.acceleration = terms.acceleration.linear.lane(lane).into();
        forces.angular_acceleration = terms.acceleration.angular.lane(lane).into();
        forces.submerged_fraction = terms.fraction.lane(lane);
        let center = terms.center_of_buoyancy.lane(lane).into();
        forces.center_of_buoyancy = (forces.submerged_fraction > 0.0).then_some(center);
    }

    #[inline(always)]
    fn write_memory(&self, lane: usize, dt: f64, memory: &mut Memory) {
        if let Some((wake, run)) = &self.wake {
            (memory.wake_velocity, memory.wake_energy) = (wake.velocity.lane(lane), wake.energy.lane(lane));
            (memory.wake_sizes, memory.run) = (wake.sizes.lane(lane), Some(run.lane(lane)));
        } else {
            *memory = Memory::default();
        }
        let (start, free, unknown) = (self.start.lane(lane), self.free.lane(lane), self.unknown.lane(lane));
        (memory.last, memory.slack) = (Some(LastStep { dt, start, free, unknown }), self.slack.lane(lane));
    }
}

#[inline(always)]
fn wrench<S: Simd>(term: &Six<S>, lane: usize) -> Wrench<Solid> {
    Wrench { force: term.linear.lane(lane).into(), torque: term.angular.lane(lane).into() }
}
