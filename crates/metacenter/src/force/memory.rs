//! What a body remembers from one step to the next. Vectors are kept in the world's axes.

use super::group::Group;
use super::lump::Pair;
use super::spatial::{Six, Symmetric};
use crate::wide::{Triple, Wide, across};
use fearless_simd::prelude::*;
use glam::DVec3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory {
    pub last: Option<LastStep>,
    /// The parts of a [`Wake`].
    pub wake_velocity: Pair,
    pub wake_energy: f64,
    pub wake_sizes: DVec3,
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
    pub start: Pair,
    /// The velocity that it would have ended with, had only the known forces acted.
    pub free: Pair,
    /// The force that the unknown ones came to, with the inertia of what the body carries taken out.
    pub unknown: Pair,
}

/// The water that moves with the body: its added mass.
#[derive(Clone, Copy)]
pub(crate) struct Wake<S: Simd> {
    /// Relative to the water around it.
    pub velocity: Six<S>,
    pub energy: Wide<S>,
    /// The added mass in heave, across, and in rotation: none of them changes as the body yaws.
    pub sizes: Triple<S>,
}

#[inline(always)]
pub(crate) fn sizes_of<S: Simd>(added: &Symmetric<S>, up: Triple<S>) -> Triple<S> {
    let ((linear, angular), heave) = (added.traces(), added.along(up));
    Triple::new(heave, linear - heave, angular)
}

impl<S: Simd> Wake<S> {
    #[inline(always)]
    pub fn of<const CRATES: bool>(simd: S, group: &Group<CRATES>) -> Self {
        let memories = across!(group.members, member => member.memory);
        Self {
            velocity: Six::gather(simd, across!(memories, memory => memory.wake_velocity)),
            energy: Wide::gather(simd, across!(memories, memory => memory.wake_energy)),
            sizes: Triple::gather(simd, across!(memories, memory => memory.wake_sizes)),
        }
    }

    /// The momentum of the wake once it has become `added`, given its old velocity in the body's axes. Water that
    /// joins was at rest, so it takes a share of the momentum: that is the slam of entry. Water that leaves
    /// keeps its own. Neither adds energy.
    #[inline(always)]
    pub fn carried_into(
        &self,
        velocity: Six<S>,
        turn: Triple<S>,
        added: &Symmetric<S>,
        sizes: Triple<S>,
        up: Triple<S>,
    ) -> Six<S> {
        // The wake keeps its momentum as the body turns, so a slender hull that swings its bow round has
        // only the little water ahead of it to swing too, and not the much beside it.
        let swing = turn.cross(velocity.linear);
        let ahead = (added.along(velocity.linear) * swing.square()).max(0.0);
        let beside = added.along(swing) * velocity.linear.square();
        let linear = velocity.linear + swing * (-share(ahead, beside) + 1.0);
        let rising = up * up.dot(linear);
        let velocity = Six {
            linear: rising * share(self.sizes.x, sizes.x) + (linear - rising) * share(self.sizes.y, sizes.y),
            angular: velocity.angular * share(self.sizes.z, sizes.z),
        };
        let momentum = added.times(velocity);
        momentum * share(self.energy.max(0.0), momentum.dot(velocity) * 0.5).sqrt()
    }
}

/// `part / whole`, and one where that would be more.
#[inline(always)]
pub(crate) fn share<S: Simd>(part: Wide<S>, whole: Wide<S>) -> Wide<S> {
    (part / whole).when(whole.gt(part), 1.0)
}

/// The part of `now` that was there `before` too. A load goes on pressing; a knock does not come again.
#[inline(always)]
pub(crate) fn lasting<S: Simd>(now: Six<S>, before: Six<S>) -> Six<S> {
    Six {
        linear: now.linear * share(now.linear.dot(before.linear).max(0.0), now.linear.square()),
        angular: now.angular * share(now.angular.dot(before.angular).max(0.0), now.angular.square()),
    }
}
