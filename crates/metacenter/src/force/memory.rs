//! What a body remembers from one step to the next. Vectors are kept in the world's axes.

use super::spatial::{Six, Symmetric};
use glam::DVec3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory {
    pub last: Option<LastStep>,
    pub wake: Wake,
    /// See the ledger.
    pub slack: f64,
    /// The path through the water since the body last turned back. `None` before the first step, when a
    /// body that is moving is taken to have come a long way.
    pub run: Option<DVec3>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LastStep {
    pub dt: f64,
    /// The velocity that what it carries would have ended with, had it not been pushed by the body.
    pub start: Six,
    /// The velocity that it would have ended with, had only the known forces acted.
    pub free: Six,
    /// The force that the unknown ones came to, with the inertia of what the body carries taken out.
    pub unknown: Six,
}

/// The water that moves with the body: its added mass.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wake {
    /// Relative to the water around it.
    pub velocity: Six,
    pub energy: f64,
    pub sizes: Sizes,
}

/// The added mass in heave, across, and in rotation: none of them changes as the body yaws.
pub(crate) type Sizes = [f64; 3];

#[inline]
pub(crate) fn sizes_of(added: &Symmetric, up: DVec3) -> Sizes {
    let ((linear, angular), heave) = (added.traces(), 2.0 * added.energy(Six::along(up)));
    [heave, linear - heave, angular]
}

impl Wake {
    /// The velocity of the wake once it has become `added`, given its old one in the body's axes. Water that
    /// joins was at rest, so it takes a share of the momentum: that is the slam of entry. Water that leaves
    /// keeps its own. Neither adds energy.
    #[inline]
    pub fn carried_into(
        &self,
        mut velocity: Six,
        turn: DVec3,
        added: &Symmetric,
        sizes: Sizes,
        up: DVec3,
    ) -> Six {
        // The wake keeps its momentum as the body turns, so a slender hull that swings its bow round has
        // only the little water ahead of it to swing too, and not the much beside it.
        let swing = turn.cross(velocity.linear);
        let ahead = added.energy(Six::along(velocity.linear)) * swing.length_squared();
        let beside = added.energy(Six::along(swing)) * velocity.linear.length_squared();
        if beside > ahead.max(0.0) {
            velocity.linear += swing * (1.0 - ahead.max(0.0) / beside);
        }
        let kept = |index: usize| {
            if sizes[index] > self.sizes[index] { self.sizes[index] / sizes[index] } else { 1.0 }
        };
        let rising = up * up.dot(velocity.linear);
        let velocity = Six {
            linear: rising * kept(0) + (velocity.linear - rising) * kept(1),
            angular: velocity.angular * kept(2),
        };
        let energy = added.energy(velocity);
        if energy > self.energy.max(0.0) {
            velocity * (self.energy.max(0.0) / energy).sqrt()
        } else {
            velocity
        }
    }
}

/// The part of `now` that was there `before` too. A load goes on pressing; a knock does not come again.
#[inline]
pub(crate) fn lasting(now: Six, before: Six) -> Six {
    let part = |now: DVec3, before: DVec3| {
        let (shared, square) = (now.dot(before), now.length_squared());
        if shared >= square { now } else { now * (shared.max(0.0) / square.max(f64::MIN_POSITIVE)) }
    };
    Six { linear: part(now.linear, before.linear), angular: part(now.angular, before.angular) }
}
