//! The stable step: finds the body's velocity at the end of the step.
//!
//! An engine with n substeps moves a body by dt·((1 − β)·v₀ + β·v₁), where β = (n + 1)/2n. The pose
//! y = x + (1 − β)·dt·v therefore follows plain semi-implicit Euler, and all forces are taken there.
//! Drag and added mass are implicit. Buoyancy is taken at y + θ·dt·v₁: θ is 0 while the motion is slow
//! beside the step, which keeps a bobbing body bobbing, and rises to 1 as it becomes stiff.

use super::lift::{Lift, Lifted};
use super::spatial::{Factored, Six, Symmetric};
use crate::wide::{Wide, apart};
use fearless_simd::prelude::*;

/// The values of (ω·dt)² at which θ leaves 0 and reaches 1. The explicit step holds up to 4.
const SOFT: f64 = 0.5;
const STIFF: f64 = 2.0;

#[inline(always)]
pub(crate) fn implicitness<S: Simd>(stiffness: Wide<S>) -> Wide<S> {
    ((stiffness - SOFT) * (1.0 / (STIFF - SOFT))).max(0.0).min(1.0)
}

/// `matrix · v₁ = right + dt · lift`, in the body's axes and drifting with the current.
pub(crate) struct Problem<'a, S: Simd, const CRATES: bool> {
    pub lift: Lift<'a, S, CRATES>,
    /// At y.
    pub lifted: Lifted<S>,
    pub matrix: Symmetric<S>,
    pub right: Six<S>,
    pub dt: f64,
    /// The velocity of the surface.
    pub surface: Six<S>,
    /// No pose has a greater (ω·dt)².
    pub stiffest: Wide<S>,
}

impl<S: Simd, const CRATES: bool> Problem<'_, S, CRATES> {
    /// The velocity, and whether buoyancy was taken anywhere but at y.
    #[inline(always)]
    pub fn solve(self) -> (Six<S>, bool) {
        let explicit = self.matrix.factored().solve(self.right + self.lifted.force * self.dt);
        if self.stiffest.le(SOFT).all_true() {
            return (explicit, false);
        }
        // A copy, so that the usual path can keep its own in registers.
        let problem = Self { ..self };
        apart!(problem.stiffest.simd(), {
            let factored = factor(&problem.matrix);
            let theta =
                implicitness(problem.stiffness(&factored, explicit)).when(problem.stiffest.gt(SOFT), 0.0);
            match problem.lift.group.meets_alone::<S>(theta.gt(0.0)) {
                true => (problem.minimize(theta.lane(0), &factored), true),
                false => (explicit, false),
            }
        })
    }

    /// (ω·dt)² here, where the explicit step would end, and on average between them: a body that is dry
    /// now may be deep by then.
    #[inline(always)]
    fn stiffness(&self, factored: &Factored<S>, explicit: Six<S>) -> Wide<S> {
        let closing = explicit - self.surface;
        let ahead = self.lift.at(closing * self.dt);
        let between =
            (factored.yielding(ahead.force - self.lifted.force) / closing.dot(self.momentum(closing))).sqrt()
                * self.dt;
        let ends = self.lift.quickness(&self.lifted, factored).max(self.lift.quickness(&ahead, factored));
        between.when(between.lt(f64::MAX), 0.0).max(ends * (self.dt * self.dt))
    }

    #[inline(always)]
    fn momentum(&self, velocity: Six<S>) -> Six<S> {
        self.matrix.times_apart(velocity)
    }

    /// The potential whose gradient is the step's equation.
    #[inline(always)]
    fn potential(&self, theta: f64, velocity: Six<S>, lifted: &Lifted<S>) -> f64 {
        ((self.momentum(velocity) * 0.5 - self.right).dot(velocity) + lifted.energy / theta).lane(0)
    }

    /// Newton's method with a line search, for a body that is alone.
    #[inline(always)]
    fn minimize(&self, theta: f64, factored: &Factored<S>) -> Six<S> {
        let (mut velocity, mut lifted) = (self.surface, self.lifted);
        // The squared size of the impulses at play, which the error is measured against.
        let scale = (factored.yielding(self.right) + factored.yielding(lifted.force * self.dt)).lane(0);
        let mut potential = self.potential(theta, velocity, &lifted);
        'newton: for _ in 0..40 {
            let downhill = self.right + lifted.force * self.dt - self.momentum(velocity);
            let hessian = self.matrix.plus(&self.lift.stiffness(&lifted).scaled(theta * self.dt * self.dt));
            let step = factor(&hessian).solve(downhill);
            let promised = step.dot(downhill).lane(0);
            if promised <= 1e-10 * scale {
                return velocity + step;
            }
            for halvings in 0..20 {
                let share = 1.0 / f64::from(1 << halvings);
                let trial = velocity + step * share;
                let there = self.lift.at((trial - self.surface) * (theta * self.dt));
                let reached = self.potential(theta, trial, &there);
                if reached <= potential - 0.1 * share * promised {
                    (velocity, lifted, potential) = (trial, there, reached);
                    continue 'newton;
                }
            }
            break;
        }
        velocity
    }
}

/// For the rarer paths, which share one copy of the code.
#[inline(always)]
pub(crate) fn factor<S: Simd>(matrix: &Symmetric<S>) -> Factored<S> {
    apart!(matrix.0[0].simd(), matrix.factored())
}
