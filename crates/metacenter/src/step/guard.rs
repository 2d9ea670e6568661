//! Keeps the promise that in still water a body never has more energy than it was given: theory.md, equation 4.
//!
//! The budget is the energy that the body has lost since its release, or that the water around it holds. A step may
//! spend the budget and no more. One that would is slowed just enough, which a body at rest relative to the water
//! always allows.

use super::equation::Equation;
use crate::law::Potential;
use crate::math::{Mask, Real, Spatial, select};

/// Rounding is forgiven, up to this many units in the last place of the energies at play: about one for each
/// operation that leads to them.
const ROUNDING: f64 = 45.0;

impl<R: Real, P: Potential<R>> Equation<'_, R, P> {
    /// What is left of the budget after a step that changes the velocity by this much, and whether it is overdrawn.
    /// `reserve` is what should be left if it can be, and `scale` is the size of the potential's energies.
    #[inline(always)]
    pub fn audit(
        &self,
        change: Spatial<R>,
        budget: R,
        reserve: R,
        scale: R,
        wanted: R::Mask,
    ) -> (R, R::Mask) {
        let (potential, [before, after]) = (self.potential, self.shifts(change));
        // Most steps have enough to spare even if the potential stiffens as fast as it possibly can.
        let (work, bend) =
            (self.work(change), potential.greatest_bend(after) + potential.greatest_bend(before));
        let at_least = budget - (work - potential.force().dot(after - before) + bend);
        // What is written off must stay small, or it would act as damping.
        let is_safe = at_least.is_at_least(reserve) & bend.is_at_most(self.dissipation + budget * 1e-3);
        let unsure = wanted & !is_safe;
        if !unsure.any() {
            return (at_least, unsure);
        }
        let stored = self.stored(before, unsure);
        // The difference comes first: far down, the stored energy would round the budget away.
        let left = budget + (stored - potential.energy_at(after, unsure)) - work;
        let is_overdrawn = unsure & !left.is_at_least(-(stored.abs() + scale) * (ROUNDING * R::EPSILON));
        #[cfg(test)]
        let is_overdrawn = testing::counted(is_overdrawn);
        (select(is_safe, at_least, left.max(0.0)), is_overdrawn)
    }

    /// From where the forces are taken, to the start of the step and to its end.
    #[inline(always)]
    fn shifts(&self, change: Spatial<R>) -> [Spatial<R>; 2] {
        let lead = Spatial {
            linear: self.start.linear * self.step.lead(),
            angular: self.step.lead_turn(self.start.angular),
        };
        [-lead, (self.start + change) * (self.step.beta * self.step.dt)]
    }

    /// The potential's energy at the start. With no substeps, the forces are taken there.
    #[inline(always)]
    fn stored(&self, before: Spatial<R>, wanted: R::Mask) -> R {
        if self.step.lead() == 0.0 {
            self.potential.energy()
        } else {
            self.potential.energy_at(before, wanted)
        }
    }

    /// The kinetic energy gained, less the work of the outside forces.
    #[inline(always)]
    fn work(&self, change: Spatial<R>) -> R {
        let [before, after] = self.shifts(change);
        change.dot(self.mass.times(self.start + change * 0.5)) - self.outside.dot(after - before)
    }
}

impl<P: Potential<f64>> Equation<'_, f64, P> {
    /// The work of a force over a step that changes the velocity by this much.
    pub fn work_of(&self, force: Spatial<f64>, change: Spatial<f64>) -> f64 {
        let [before, after] = self.shifts(change);
        force.dot(after - before)
    }

    /// The change that is nearest to this one and within the budget, and what it leaves of that.
    #[inline(never)]
    pub fn slowed(&self, change: Spatial<f64>, budget: f64) -> (Spatial<f64>, f64) {
        let budget = budget + self.stored(self.shifts(change)[0], true);
        // This ends the step where it began, and no faster.
        let mut safe = self.start * -self.step.beta.recip();
        if !self.potential.turns() {
            safe.angular = change.angular;
        }
        let (mut safe_share, mut unsafe_share, mut left) = (1.0, 0.0, 0.0);
        for _ in 0..16 {
            let share = 0.5 * (safe_share + unsafe_share);
            let trial = change + (safe - change) * share;
            match budget - self.potential.energy_at(self.shifts(trial)[1], true) - self.work(trial) {
                spare if spare >= 0.0 => (safe_share, left) = (share, spare),
                _ => unsafe_share = share,
            }
        }
        (change + (safe - change) * safe_share, left)
    }
}

#[cfg(test)]
pub(crate) mod testing {
    use crate::math::Mask;
    use std::cell::Cell;

    thread_local! {
        pub(crate) static IS_OFF: Cell<bool> = const { Cell::new(false) };
        pub(crate) static OVERDRAFTS: Cell<u32> = const { Cell::new(0) };
    }

    pub(super) fn counted<M: Mask>(is_overdrawn: M) -> M {
        OVERDRAFTS.set(OVERDRAFTS.get() + is_overdrawn.bits().count_ones());
        if IS_OFF.get() { is_overdrawn.with_bits(0) } else { is_overdrawn }
    }
}
