//! The few bodies that take a step together, one in each lane.

use super::flooding::Aboard;
use super::forces::Forces;
use super::memory::Memory;
use super::probes::ProbeSet;
use super::setup::Setup;
use super::state::BodyState;
use crate::dimension::Solid;
use crate::error::Error;
use crate::wide::{EVERY_LANE, MOST_LANES, Mask};
use fearless_simd::prelude::*;
use std::cell::Cell;

/// A floater, free of its dimension.
#[derive(Clone)]
pub(crate) struct Core {
    pub setup: Setup,
    pub memory: Memory,
    /// For each open hollow.
    pub aboard: Vec<Aboard>,
}

pub(crate) struct Job<'a> {
    pub core: &'a mut Core,
    pub state: &'a BodyState<Solid>,
    pub result: &'a mut Result<Forces<Solid>, Error>,
}

pub(crate) const KINDS: usize = 8;
/// The bit of a kind that says that its bodies are boxes.
pub(crate) const BOXES: usize = 1;

impl Job<'_> {
    /// Bodies of one kind take the same branches, and so can share a group. One with none goes alone.
    #[inline(always)]
    pub fn kind(&self) -> Option<usize> {
        let (Core { setup, memory, aboard }, state) = (&*self.core, self.state);
        let is_plain = setup.probes.is_none()
            && !setup.vertical
            && aboard.is_empty()
            && setup.resistance.is_from_shape();
        (is_plain && !state.is_locked() && !state.is_laden()).then_some(
            BOXES * usize::from(setup.hull.cuboid.is_some())
                + 2 * usize::from(memory.last.is_some())
                + 4 * usize::from(memory.run.is_some()),
        )
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub setup: &'a Setup,
    pub memory: &'a Memory,
    pub state: &'a BodyState<Solid>,
}

/// What only a body that goes alone can have is read from the first member.
///
/// The step is compiled twice. With `CRATES` it is for plain boxes on endless, flat water, and all that they cannot
/// need drops out, which halves the time that they take. The results are the same bits.
pub(crate) struct Group<'a, const CRATES: bool> {
    /// Spare lanes repeat the last body.
    pub members: [Member<'a>; MOST_LANES],
    pub len: usize,
    /// A bit for each body that has met something which it needs the group to itself for.
    set_aside: Cell<u64>,
}

impl<'a, const CRATES: bool> Group<'a, CRATES> {
    #[inline(always)]
    pub fn of(jobs: &'a [Job], places: &[usize]) -> Self {
        let members = crate::wide::across!(EVERY_LANE, &lane => {
            let job = &jobs[places[(places.len() - 1).min(lane)]];
            Member { setup: &job.core.setup, memory: &job.core.memory, state: job.state }
        });
        Self { members, len: places.len(), set_aside: Cell::new(0) }
    }

    #[inline(always)]
    pub fn first(&self) -> Member<'a> {
        self.members[0]
    }

    #[inline(always)]
    pub fn is_alone(&self) -> bool {
        !CRATES && self.len == 1
    }

    #[inline(always)]
    pub fn probes(&self) -> Option<&'a ProbeSet> {
        if CRATES { None } else { self.first().setup.probes.as_deref() }
    }

    /// Whether the water may turn the bodies.
    #[inline(always)]
    pub fn turns(&self) -> bool {
        CRATES || !self.first().setup.vertical
    }

    #[inline(always)]
    pub fn are_boxes(&self) -> bool {
        CRATES || self.first().setup.hull.cuboid.is_some()
    }

    /// Whether the caller is to deal with a rare case, which it does only for a body that is alone. In company,
    /// the bodies that have met it are set aside, to take their step again alone.
    #[inline(always)]
    pub fn meets_alone<S: Simd>(&self, rare: Mask<S>) -> bool {
        if !self.is_alone() {
            self.put_aside(rare.to_bitmask());
        }
        self.is_alone() && rare.any_true()
    }

    #[inline(always)]
    pub fn put_aside(&self, lanes: u64) {
        self.set_aside.set(self.set_aside.get() | lanes);
    }

    #[inline(always)]
    pub fn set_aside(&self) -> u64 {
        self.set_aside.get()
    }

    /// One result for each lane, from work that is done once for each body.
    #[inline(always)]
    pub fn each<T: Copy>(&self, mut work: impl FnMut(usize) -> T) -> [T; MOST_LANES] {
        let mut results = [work(0); MOST_LANES];
        for lane in 1..MOST_LANES {
            results[lane] = if lane < self.len { work(lane) } else { results[lane - 1] };
        }
        results
    }
}

/// Part of the step: in line for crates, and else a function of its own, which compiles much more quickly.
macro_rules! stage {
    ($simd:expr, $work:expr) => {
        if const { CRATES } { $work } else { $crate::wide::apart!($simd, $work) }
    };
}
pub(crate) use stage;
