//! Keeps the promise that in still water a body never has more energy than it was given.
//!
//! The body's slack is the energy that it has lost since its release, or that the water around it holds.
//! A step may spend the slack and no more. One that would is slowed just enough, which a body at rest
//! relative to the water always allows.

use super::lift::{Lift, Lifted};
use super::spatial::{Six, Symmetric};

pub(crate) struct Ledger<'a> {
    pub lift: &'a Lift<'a>,
    pub lifted: &'a Lifted,
    pub mass: &'a Symmetric,
    pub start: Six,
    /// Gravity and every other force that is not the water's.
    pub outside: Six,
    pub dt: f64,
    /// β: the weight of the final velocity in the step's motion.
    pub beta: f64,
    /// The reach of the body from G.
    pub radius: f64,
    /// Whether the water may change the body's spin.
    pub turns: bool,
}

impl Ledger<'_> {
    /// The final velocity to use, and the slack that is left. `wanted` is the slack to leave if it is there,
    /// and `drag` the energy that resistance takes in this step.
    #[inline]
    pub fn settle(&self, velocity: Six, slack: f64, wanted: f64, drag: f64) -> (Six, f64) {
        let before = self.start * (-(1.0 - self.beta) * self.dt);
        if let Some((sinking, turning)) = self.lift.stiffest(self.radius) {
            // Most steps have slack to spare even if the lift stiffens as fast as it possibly can.
            let after = velocity * (self.beta * self.dt);
            let bend = |shift: Six| {
                let angle = shift.angular.length();
                let sink = shift.linear.dot(self.lift.below.up).abs() + self.radius * angle;
                0.5 * (sinking * sink * sink + turning * angle * angle)
            };
            let doubt = bend(after) + bend(before);
            let most = self.work(velocity) - self.lifted.force.dot(after - before) + doubt;
            // Slack that is written off as doubt must stay small, or it would act as damping.
            if slack - most >= wanted && doubt <= drag + 1e-3 * slack {
                return (velocity, slack - most);
            }
        }
        self.audit(velocity, slack, self.lift.at(before).energy)
    }

    /// The kinetic energy gained, less the work of the outside forces.
    #[inline]
    fn work(&self, velocity: Six) -> f64 {
        let moved = (self.start * (1.0 - self.beta) + velocity * self.beta) * self.dt;
        0.5 * (velocity - self.start).dot(self.mass.times(velocity + self.start)) - self.outside.dot(moved)
    }

    fn audit(&self, velocity: Six, slack: f64, stored: f64) -> (Six, f64) {
        let left = |velocity: Six| {
            slack + stored - self.lift.at(velocity * (self.beta * self.dt)).energy - self.work(velocity)
        };
        let rounding = 1e-14 * (stored.abs() + self.lifted.force.linear.length() * self.radius);
        let mut remaining = left(velocity);
        if remaining >= -rounding {
            return (velocity, remaining.max(0.0));
        }
        // This velocity ends the step where it began, and is no faster than the first.
        let mut safe = self.start * (-(1.0 - self.beta) / self.beta);
        if !self.turns {
            safe.angular = velocity.angular;
        }
        let (mut safe_share, mut unsafe_share) = (1.0, 0.0);
        remaining = 0.0;
        for _ in 0..16 {
            let share = 0.5 * (safe_share + unsafe_share);
            match left(velocity + (safe - velocity) * share) {
                spare if spare >= 0.0 => (safe_share, remaining) = (share, spare),
                _ => unsafe_share = share,
            }
        }
        (velocity + (safe - velocity) * safe_share, remaining)
    }
}
