//! The stable step: finds the body's velocity at the end of the step.
//!
//! An engine with n substeps moves a body by dt·((1 − β)·v₀ + β·v₁), where β = (n + 1)/2n. The pose
//! y = x + (1 − β)·dt·v therefore follows plain semi-implicit Euler, and all forces are taken there.
//! Drag and added mass are implicit. Buoyancy is taken at y + θ·dt·v₁: θ is 0 while the motion is slow
//! beside the step, which keeps a bobbing body bobbing, and rises to 1 as it becomes stiff.

use super::lift::{Lift, Lifted};
use super::spatial::{Factored, Six, Symmetric};

/// The values of (ω·dt)² at which θ leaves 0 and reaches 1. The explicit step holds up to 4.
const SOFT: f64 = 0.5;
const STIFF: f64 = 2.0;

#[inline]
pub(crate) fn implicitness(stiffness: f64) -> f64 {
    ((stiffness - SOFT) / (STIFF - SOFT)).clamp(0.0, 1.0)
}

/// `matrix · v₁ = right + dt · lift`, in the body's axes and drifting with the current.
pub(crate) struct Problem<'a> {
    pub lift: &'a Lift<'a>,
    /// At y.
    pub lifted: &'a Lifted,
    pub matrix: Symmetric,
    pub right: Six,
    pub dt: f64,
    /// The velocity of the surface.
    pub surface: Six,
    /// No pose has a greater (ω·dt)².
    pub stiffest: f64,
}

impl Problem<'_> {
    /// The velocity, and whether buoyancy was taken anywhere but at y.
    #[inline]
    pub fn solve(&self) -> (Six, bool) {
        let factored = self.matrix.factored();
        let explicit = factored.solve(self.right + self.lifted.force * self.dt);
        let theta =
            if self.stiffest <= SOFT { 0.0 } else { implicitness(self.stiffness(&factored, explicit)) };
        if theta == 0.0 { (explicit, false) } else { (self.minimize(theta, &factored), true) }
    }

    /// (ω·dt)² here, where the explicit step would end, and on average between them: a body that is dry
    /// now may be deep by then.
    fn stiffness(&self, factored: &Factored, explicit: Six) -> f64 {
        let closing = explicit - self.surface;
        let ahead = self.lift.at(closing * self.dt);
        let change = ahead.force - self.lifted.force;
        let between =
            self.dt * (change.dot(factored.solve(change)) / (2.0 * self.matrix.energy(closing))).sqrt();
        let at = |lifted: &Lifted| self.dt * self.dt * factored.trace_with(&self.lift.stiffness(lifted));
        at(self.lifted).max(at(&ahead)).max(if between.is_finite() { between } else { 0.0 })
    }

    /// Newton's method with a line search, on the potential whose gradient is the step's equation.
    fn minimize(&self, theta: f64, factored: &Factored) -> Six {
        let potential = |velocity: Six, lifted: &Lifted| {
            self.matrix.energy(velocity) - self.right.dot(velocity) + lifted.energy / theta
        };
        let (mut velocity, mut lifted) = (self.surface, *self.lifted);
        // The squared size of the impulses at play, which the error is measured against.
        let weight = lifted.force * self.dt;
        let scale = self.right.dot(factored.solve(self.right)) + weight.dot(factored.solve(weight));
        for _ in 0..40 {
            let downhill = self.right + lifted.force * self.dt - self.matrix.times(velocity);
            let mut hessian = self.matrix;
            hessian.add_scaled(&self.lift.stiffness(&lifted), theta * self.dt * self.dt);
            let step = hessian.factored().solve(downhill);
            let promised = step.dot(downhill);
            if promised <= 1e-10 * scale {
                return velocity + step;
            }
            let start = potential(velocity, &lifted);
            let better = (0..20).map(|halvings| 1.0 / f64::from(1 << halvings)).find_map(|share| {
                let trial = velocity + step * share;
                let there = self.lift.at((trial - self.surface) * (theta * self.dt));
                (potential(trial, &there) <= start - 0.1 * share * promised).then_some((trial, there))
            });
            let Some(better) = better else { break };
            (velocity, lifted) = better;
        }
        velocity
    }
}
