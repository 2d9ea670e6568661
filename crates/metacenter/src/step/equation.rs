//! One linear equation for the change in a body's velocity over a step: theory.md, equation 1.
//!
//! ```text
//! (M + A + dt·D) · Δv = dt · (F − D·v₀ + P)
//! ```
//!
//! Damping D and added mass A are implicit. The force P of the potential is explicit while the motion is slow
//! beside the step, which keeps a bobbing body bobbing; [`super::stiff`] takes over where it is not.

use super::mass::Mass;
use super::timing::Step;
use crate::law::{Potential, Response};
use crate::math::{Factored, Mask, Matrix6, Real, Spatial, apart};

/// The values of (ω·dt)² at which θ leaves 0 and reaches 1. The explicit step holds up to 4, and these
/// are margins under that.
const SOFT: f64 = 0.5;
const STIFF: f64 = 2.0;

/// θ, for this (ω·dt)²: theory.md, equation 3.
#[inline(always)]
pub(crate) fn implicitness<R: Real>(stiffness: R) -> R {
    ((stiffness - SOFT) * (1.0 / (STIFF - SOFT))).clamp(0.0, 1.0)
}

/// In the body's axes, and drifting with the current.
pub(crate) struct Equation<'a, R, P> {
    pub potential: &'a P,
    pub mass: &'a Mass<R>,
    pub step: Step,
    /// v₀.
    pub start: Spatial<R>,
    /// The velocity of the frame in which the potential stands still.
    pub surface: Spatial<R>,
    /// Every force that does not come from the water.
    pub outside: Spatial<R>,
    /// The force of the other laws at v₀, and A + dt·D.
    resistance: Spatial<R>,
    resisting: Matrix6<R>,
    /// The energy that damping would take in this step at v₀.
    pub dissipation: R,
    /// M + A + dt·D, and any locks.
    pub matrix: Matrix6<R>,
}

impl<'a, R: Real, P: Potential<R>> Equation<'a, R, P> {
    #[inline(always)]
    pub fn new(
        potential: &'a P,
        laws: &Response<R>,
        mass: &'a Mass<R>,
        start: Spatial<R>,
        outside: Spatial<R>,
        step: Step,
    ) -> Self {
        let (zero, none) = (Spatial::zero(mass.mass), Matrix6::zero(mass.mass));
        let damping = laws.damping.unwrap_or(none);
        let (drag, resisting) = (damping.times(start), laws.added_mass.unwrap_or(none) + damping * step.dt);
        let (resistance, dissipation) = (laws.force.unwrap_or(zero) - drag, drag.dot(start) * step.dt);
        Self {
            potential,
            mass,
            step,
            start,
            surface: zero,
            outside,
            resistance,
            resisting,
            dissipation,
            matrix: mass.plus(resisting),
        }
    }

    /// The right-hand side, with this force of the potential.
    #[inline(always)]
    pub(super) fn impulse(&self, force: Spatial<R>) -> Spatial<R> {
        (self.resistance + self.outside + force) * self.step.dt
    }

    /// Δv with the potential explicit, and θ. Where θ is above zero, that Δv will not do.
    #[inline(always)]
    pub fn solve(&self, wanted: R::Mask) -> (Spatial<R>, R) {
        let (factored, dt) = (self.matrix.factored(), self.step.dt);
        let change = factored.solve(self.impulse(self.potential.force()));
        let stiffest = self.potential.greatest_stiffness() * self.mass.mobility * (dt * dt);
        let may_be_stiff = wanted & !stiffest.is_at_most(SOFT);
        if !may_be_stiff.any() {
            return (change, stiffest.zero());
        }
        // Copies, so that the usual path can keep its own in registers.
        let (potential, matrix, factored, closing) =
            (*self.potential, self.matrix, factored, self.start + change - self.surface);
        let stiffness =
            apart!(stiffest, stiffness_along(&potential, &matrix, &factored, closing, dt, may_be_stiff));
        (change, implicitness(stiffness).when(may_be_stiff))
    }

    /// The water's force over a step that changes the velocity by this much.
    #[inline(always)]
    pub fn force(&self, change: Spatial<R>) -> Spatial<R> {
        self.potential.force() + self.resistance - self.resisting.times(change) * self.step.dt.recip()
    }
}

/// (ω·dt)² here, where the explicit step would end, and on average between them: a body that is dry now may be deep
/// by then. The trace of `matrix⁻¹ · stiffness` bounds the greatest ω².
#[inline(always)]
fn stiffness_along<R: Real>(
    here: &impl Potential<R>,
    matrix: &Matrix6<R>,
    factored: &Factored<R>,
    closing: Spatial<R>,
    dt: f64,
    wanted: R::Mask,
) -> R {
    let (ahead, compliance) = (here.shifted(closing * dt, wanted), factored.inverse());
    let gained = ahead.force() - here.force();
    // A move that is lost in rounding says nothing of the stiffness.
    let noise = here.force().dot(compliance.times(here.force())) * (1e4 * R::EPSILON * R::EPSILON * dt * dt);
    let between =
        (gained.dot(compliance.times(gained)) / (closing.dot(matrix.times(closing)) + noise)).sqrt() * dt;
    let ends = compliance.dot(&here.stiffness()).max(compliance.dot(&ahead.stiffness()));
    between.when(between.is_below(f64::INFINITY)).max(ends * (dt * dt))
}
