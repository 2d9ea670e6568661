//! What a body remembers from one step to the next. Vectors are in the world's axes.

use crate::law::added_mass::Entrained;
use crate::math::{Real, Spatial, Vector, each, record, select};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory<R> {
    pub entrained: Entrained<R>,
    /// Of the energy guard.
    pub budget: R,
    /// The path through the water since the body last turned back; one if it was wet in the last step, or else zero.
    pub run: Vector<R>,
    pub was_wet: R,
    /// One over the length of the last step; zero if there was none.
    pub per_second: R,
    /// The velocity that the last step would have ended with, had only the known forces acted.
    pub free: Spatial<R>,
    /// What the other forces came to in the step before that: contacts, joints and the like.
    pub unknown: Spatial<R>,
}
record!(Memory: budget, was_wet, per_second; entrained, run, free, unknown);

impl<R: Real> Memory<R> {
    pub fn forget_contacts(&mut self) {
        self.per_second = self.per_second.zero();
    }

    /// The part of the unknown force that was there before too: theory.md, equation 5. A load goes on pressing; a
    /// knock does not come again.
    #[inline(always)]
    pub fn lasting(&self, unknown: Spatial<R>) -> Spatial<R> {
        let part =
            each!(|now: Vector<R>, before: Vector<R>| now
                * now.dot(before).max(0.0).share_of(now.length_squared()));
        Spatial {
            linear: part(unknown.linear, self.unknown.linear),
            angular: part(unknown.angular, self.unknown.angular),
        }
    }

    /// The run after a step at this velocity through the water. A body that arrives moving has come a long way.
    #[inline(always)]
    pub fn run_after(&self, velocity: Vector<R>, dt: f64, longest: R) -> Vector<R> {
        let onward = select(self.run.dot(velocity).is_at_least(0.0), self.run + velocity * dt, velocity * dt);
        select(self.was_wet.is_above(0.0), onward, velocity * 1e6).no_longer_than(longest)
    }
}
