//! When a floater may sleep. Engines let a body sleep at speeds at which a floater is still well short of its rest.

use crate::dimension::{lift, lower};
use crate::{Dimension, Shape, Step, Water};
use glam::DVec3;

/// A floater is at rest below this Froude number, v / √(g·size). It bobs at about √(g / size) rad/s, so it is then
/// within this share of its size of its rest.
const RESTING_FROUDE_NUMBER: f64 = 3e-5;
/// A grounded body may be this much faster, for it is held by contacts and not by the water. Fitted to the jitter of
/// Rapier's contacts.
const GROUNDED_ALLOWANCE: f64 = 100.0;

/// Tells an engine which floaters may sleep in one step. Keep the others awake while the water pushes them, and wake
/// a floater when its mass, its shape or the water changes.
#[derive(Clone, Copy, Debug)]
pub struct Sleep<'a, D: Dimension> {
    water: &'a Water,
    step: Step,
    origin: D::Vector,
}

impl<'a, D: Dimension> Sleep<'a, D> {
    /// For an engine that works in `f32`, and measures its positions from this point of the water's coordinates.
    pub fn new(water: &'a Water, step: Step, origin: D::Vector) -> Self {
        Self { water, step, origin }
    }

    /// Whether a body is at rest in flat water. One that is not [grounded](crate::Loads::is_grounded) has to be at
    /// rest relative to the water too.
    #[inline]
    pub fn may_begin(
        &self,
        shape: &Shape<D>,
        position: D::Vector,
        velocity: D::Vector,
        angular_velocity: D::Angular,
        is_grounded: bool,
    ) -> bool {
        let [low, high] = shape.bounds().map(lift);
        let size = low.distance(high);
        let rim_speed = 0.5 * size * lift(angular_velocity).length();
        let height = lift(position)[if self.water.is_z_up() { 2 } else { 1 }];
        // Below this speed, the four substeps of an engine in `f32` cannot move the body at all.
        let rounding = f64::from(f32::EPSILON) * (4.0 * height.abs() + size) / self.step.dt;
        let limit = (RESTING_FROUDE_NUMBER * (self.water.gravity() * size).sqrt()).max(rounding)
            * if is_grounded { GROUNDED_ALLOWANCE } else { 1.0 };
        let is_slow = |velocity: DVec3| velocity.length() + rim_speed < limit;
        let flow = || self.water.sample(self.in_the_water(position), self.step.time).ok().flatten();
        is_slow(lift(velocity))
            && self.may_last(position)
            && (is_grounded || flow().is_none_or(|flow| is_slow(lift(velocity) - lift(flow.velocity))))
    }

    /// Whether a body that sleeps at this position can be left out of the step. Waves may reach one that fell asleep
    /// in the dry.
    #[inline]
    pub fn may_last(&self, position: D::Vector) -> bool {
        !self.water.is_changing(self.step.time) && self.water.is_flat_at(self.in_the_water(position))
    }

    fn in_the_water(&self, position: D::Vector) -> D::Vector {
        lower(lift(position) + lift(self.origin))
    }
}
