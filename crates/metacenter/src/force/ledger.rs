//! Keeps the promise that in still water a body never has more energy than it was given.
//!
//! The body's slack is the energy that it has lost since its release, or that the water around it holds.
//! A step may spend the slack and no more. One that would is slowed just enough, which a body at rest
//! relative to the water always allows.

use super::lift::{Lift, Lifted};
use super::rigid::Mass;
use super::spatial::Six;
use crate::wide::{Wide, apart};
use fearless_simd::prelude::*;

pub(crate) struct Ledger<'a, S: Simd, const CRATES: bool> {
    pub lift: &'a Lift<'a, S, CRATES>,
    pub lifted: &'a Lifted<S>,
    pub mass: &'a Mass<'a, S>,
    pub start: Six<S>,
    /// Gravity and every other force that is not the water's.
    pub outside: Six<S>,
    pub dt: f64,
    /// β: the weight of the final velocity in the step's motion.
    pub beta: f64,
    /// The reach of the body from G.
    pub radius: Wide<S>,
}

impl<S: Simd, const CRATES: bool> Ledger<'_, S, CRATES> {
    /// A final velocity to use in place of this one, if need be, and the slack that is left. `wanted` is the slack to
    /// leave if it is there, and `drag` the energy that resistance takes in this step.
    #[inline(always)]
    pub fn settle(
        self,
        velocity: Six<S>,
        slack: Wide<S>,
        wanted: Wide<S>,
        drag: Wide<S>,
    ) -> (Option<Six<S>>, Wide<S>) {
        let (before, after) = (self.start * (-(1.0 - self.beta) * self.dt), velocity * (self.beta * self.dt));
        let (work, mut is_safe, mut left) = (self.work(velocity), slack.lt(slack), slack);
        // Most steps have slack to spare even if the lift stiffens as fast as it possibly can. For a box, looking
        // costs hardly more than that bound.
        if let Some(stiffest) = self.lift.stiffest(self.radius)
            && !self.lift.group.are_boxes()
        {
            let doubt = self.bend(stiffest, after) + self.bend(stiffest, before);
            left = slack - (work - self.lifted.force.dot(after - before) + doubt);
            // Slack that is written off as doubt must stay small, or it would act as damping.
            is_safe = left.ge(wanted) & doubt.le(drag + slack * 1e-3);
            if is_safe.all_true() {
                return (None, left);
            }
        }
        let mut energies = [self.lifted.energy; 2];
        // With no substeps, the step starts at y.
        for (end, energy) in energies.iter_mut().enumerate().skip(usize::from(self.beta == 1.0)) {
            *energy = self.lift.energy_at(if end == 0 { before } else { after });
        }
        let (stored, remaining) = (energies[0], slack + energies[0] - energies[1] - work);
        let rounding = (stored.abs() + self.lifted.section.volume * self.lift.weight * self.radius) * 1e-14;
        if self.lift.group.meets_alone::<S>(!(is_safe | remaining.ge(-rounding))) {
            return apart!(slack.simd(), self.slowed(velocity, slack + stored));
        }
        (None, left.when(is_safe, remaining.max(0.0)))
    }

    /// The most that the lift's energy can gain over a shift, beyond what its force at y accounts for.
    #[inline(always)]
    fn bend(&self, (sinking, turning): (Wide<S>, Wide<S>), shift: Six<S>) -> Wide<S> {
        let angle = shift.angular.length();
        let sink = shift.linear.dot(self.lift.up).abs() + self.radius * angle;
        (sinking * sink * sink + turning * angle * angle) * 0.5
    }

    /// The kinetic energy gained, less the work of the outside forces.
    #[inline(always)]
    fn work(&self, velocity: Six<S>) -> Wide<S> {
        let moved = self.start * ((1.0 - self.beta) * self.dt) + velocity * (self.beta * self.dt);
        (velocity - self.start).dot(self.mass.times(velocity + self.start)) * 0.5 - self.outside.dot(moved)
    }

    /// For a body that is alone.
    #[inline(always)]
    fn slowed(&self, velocity: Six<S>, budget: Wide<S>) -> (Option<Six<S>>, Wide<S>) {
        // This velocity ends the step where it began, and is no faster than the first.
        let mut safe = self.start * (-(1.0 - self.beta) / self.beta);
        if !self.lift.turns() {
            safe.angular = velocity.angular;
        }
        let (mut safe_share, mut unsafe_share, mut remaining) = (1.0, 0.0, budget.zero());
        for _ in 0..16 {
            let share = 0.5 * (safe_share + unsafe_share);
            let trial = velocity + (safe - velocity) * share;
            match budget - self.lift.energy_at(trial * (self.beta * self.dt)) - self.work(trial) {
                spare if spare.lane(0) >= 0.0 => (safe_share, remaining) = (share, spare),
                _ => unsafe_share = share,
            }
        }
        (Some(velocity + (safe - velocity) * safe_share), remaining)
    }
}
