//! What a step has found, in the world's axes.

use super::memory::Memory;
use crate::dimension::Solid;
use crate::law::{Response, Sum, Term};
use crate::math::{Matrix3, Real, Spatial, Vector, each, record};
use crate::motion::forces::Forces;
use crate::motion::state::Wrench;

#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome<R> {
    pub total: Spatial<R>,
    pub fraction: R,
    pub memory: Memory<R>,
}
record!(Outcome: fraction; total, memory);

/// The rest of [`Forces`], which is worked out only on request.
#[derive(Clone, Copy, Default)]
pub(crate) struct Report<R> {
    pub buoyancy: Spatial<R>,
    pub pressure_drag: Spatial<R>,
    pub skin_friction: Spatial<R>,
    pub linear_drag: Spatial<R>,
    pub wave_damping: Spatial<R>,
    pub added_mass: Spatial<R>,
    pub wind: Spatial<R>,
    pub fittings: Spatial<R>,
    pub water_aboard: Spatial<R>,
    pub acceleration: Spatial<R>,
    pub center_of_buoyancy: Vector<R>,
}
record!(Report: ; buoyancy, pressure_drag, skin_friction, linear_drag, wave_damping, added_mass, wind, fittings, water_aboard, acceleration, center_of_buoyancy);

impl<R: Real> Report<R> {
    /// From forces and motions in the body's axes. `velocity` is that at the end of the step.
    #[inline(always)]
    pub fn new(
        buoyancy: Spatial<R>,
        sum: &Sum<R>,
        velocity: Spatial<R>,
        acceleration: Spatial<R>,
        rotation: &Matrix3<R>,
    ) -> Self {
        let force = each!(|term: Term| match sum.term(term) {
            Response { force: None, damping: None, added_mass: None } => Spatial::zero(velocity.linear.x),
            response => response.at(velocity, acceleration).turned(rotation),
        });
        Self {
            buoyancy: buoyancy.turned(rotation) + force(Term::Buoyancy),
            pressure_drag: force(Term::PressureDrag),
            skin_friction: force(Term::SkinFriction),
            linear_drag: force(Term::LinearDrag),
            wave_damping: force(Term::WaveDamping),
            added_mass: force(Term::AddedMass),
            wind: force(Term::Wind),
            fittings: force(Term::Fittings),
            acceleration: acceleration.turned(rotation),
            ..Self::zero(velocity.linear.x)
        }
    }
}

impl Report<f64> {
    pub fn drop_torques(&mut self) {
        for term in [
            &mut self.buoyancy,
            &mut self.pressure_drag,
            &mut self.skin_friction,
            &mut self.linear_drag,
            &mut self.wave_damping,
            &mut self.added_mass,
            &mut self.wind,
            &mut self.fittings,
            &mut self.water_aboard,
        ] {
            term.angular = Vector::default();
        }
    }
}

impl<R: Real> Report<R> {
    /// Field by field, because a whole value would be built and then copied.
    #[inline(always)]
    pub fn write(&self, lane: usize, outcome: &Outcome<R>, forces: &mut Forces<Solid>) {
        let wrench = each!(|term: &Spatial<R>| Wrench::from(term.lane(lane)));
        forces.total = wrench(&outcome.total);
        forces.buoyancy = wrench(&self.buoyancy);
        forces.pressure_drag = wrench(&self.pressure_drag);
        forces.skin_friction = wrench(&self.skin_friction);
        forces.linear_drag = wrench(&self.linear_drag);
        forces.wave_damping = wrench(&self.wave_damping);
        forces.added_mass = wrench(&self.added_mass);
        forces.wind = wrench(&self.wind);
        forces.fittings = wrench(&self.fittings);
        forces.water_aboard = wrench(&self.water_aboard);
        forces.acceleration = self.acceleration.linear.lane(lane).into();
        forces.angular_acceleration = self.acceleration.angular.lane(lane).into();
        forces.submerged_fraction = outcome.fraction.lane(lane);
        forces.center_of_buoyancy =
            (forces.submerged_fraction > 0.0).then_some(self.center_of_buoyancy.lane(lane).into());
    }
}
