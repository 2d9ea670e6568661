use super::memory::Memory;
use super::rig::Rig;
use super::solved::Solved;
use crate::dimension::Solid;
use crate::hull::probes::ProbeSet;
use crate::hull::{Hull, Loaded};
use crate::law::flooding::Aboard;
use crate::math::Spatial;
use crate::motion::fittings::Fittings;
use crate::motion::resistance::Resistance;
use crate::motion::state::BodyState;
use crate::shape::liquid::Held;
use std::sync::Arc;

/// A floater, free of its dimension.
#[derive(Clone)]
pub(crate) struct Core {
    pub hull: Arc<Hull>,
    pub resistance: Resistance,
    /// Whether the user has set that.
    pub has_own_resistance: bool,
    /// Whether the water may turn it.
    pub turns: bool,
    pub probes: Option<Arc<ProbeSet>>,
    pub memory: Memory<f64>,
    /// The velocity that its load would have ended the last step with, had the body not pushed it.
    pub load_velocity: Spatial<f64>,
    /// For each open hollow, and once it has had a leak, for all else that could flood too.
    pub aboard: Vec<Aboard>,
    /// In its closed compartments, if it has any.
    pub liquids: Option<Arc<[Held]>>,
    /// Only in the exact model. It is large, and few bodies have one.
    pub solved: Option<Box<Solved>>,
    /// Its form under way, and the added mass that each half of each planing strip had in the last step.
    pub loaded: Loaded,
    pub strip_masses: Vec<[f64; 2]>,
    /// If it has fittings, or is at the end of another's line.
    pub rig: Option<Box<Rig>>,
}

impl Core {
    pub fn new(hull: Arc<Hull>) -> Self {
        Self {
            aboard: vec![Aboard::default(); hull.hollows.holds().len()],
            hull,
            resistance: Resistance::SHAPE,
            has_own_resistance: false,
            turns: true,
            probes: None,
            memory: Memory::default(),
            load_velocity: Spatial::default(),
            liquids: None,
            solved: None,
            loaded: Loaded::default(),
            strip_masses: Vec::new(),
            rig: None,
        }
    }

    /// A copy that has no fittings and no wave model, and so takes no allocation for those.
    pub fn bare(&self) -> Self {
        let (hull, probes, aboard) = (self.hull.clone(), self.probes.clone(), self.aboard.clone());
        let (liquids, loaded, strip_masses) = (self.liquids.clone(), self.loaded.clone(), Vec::new());
        Self { hull, probes, aboard, liquids, solved: None, loaded, strip_masses, rig: None, ..*self }
    }

    #[inline(always)]
    pub fn fittings(&self) -> &Fittings {
        self.rig.as_ref().map_or(Fittings::NONE, |rig| &rig.fittings)
    }

    #[inline(always)]
    pub fn can_hold_liquid(&self) -> bool {
        let Fittings { leaks, ballast, .. } = self.fittings();
        !(self.aboard.is_empty() && self.liquids.is_none() && leaks.is_empty() && ballast.is_empty())
    }

    /// Whether the laws of a hull under way could act on it, at some draft.
    #[inline(always)]
    pub fn may_streamline(&self) -> bool {
        let is_wanted = self.resistance.under_way > 0.0 && self.resistance.uses_shape();
        self.hull.may_streamline && is_wanted && self.turns && self.probes.is_none()
    }

    /// Whether it has nothing rare, and so can share the lanes.
    #[inline(always)]
    pub fn is_plain(&self, state: &BodyState<Solid>) -> bool {
        let has_plain_model = self.turns && self.probes.is_none() && self.resistance.is_from_shape();
        has_plain_model
            && self.solved.is_none()
            && self.loaded.form.is_none()
            && self.rig.is_none()
            && !self.can_hold_liquid()
            && !state.is_locked()
            && !state.is_laden()
            && state.extra_substeps == 0
    }
}
