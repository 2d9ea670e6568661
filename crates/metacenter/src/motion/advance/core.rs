use super::memory::Memory;
use super::solved::Solved;
use crate::dimension::Solid;
use crate::hull::Hull;
use crate::hull::probes::ProbeSet;
use crate::law::flooding::Aboard;
use crate::math::Spatial;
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
    /// For each open hollow.
    pub aboard: Vec<Aboard>,
    /// In its closed compartments, if it has any.
    pub liquids: Option<Arc<[Held]>>,
    /// Only in the exact model. It is large, and few bodies have one.
    pub solved: Option<Box<Solved>>,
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
        }
    }

    /// A copy that has the estimate in place of any wave model, and so takes no allocation for that.
    pub fn estimated(&self) -> Self {
        let (hull, probes, aboard) = (self.hull.clone(), self.probes.clone(), self.aboard.clone());
        Self { hull, probes, aboard, liquids: self.liquids.clone(), solved: None, ..*self }
    }

    #[inline(always)]
    pub fn can_hold_liquid(&self) -> bool {
        !self.aboard.is_empty() || self.liquids.is_some()
    }

    /// Whether it has nothing rare, and so can share the lanes.
    #[inline(always)]
    pub fn is_plain(&self, state: &BodyState<Solid>) -> bool {
        let has_plain_model = self.turns && self.probes.is_none() && self.resistance.is_from_shape();
        has_plain_model
            && self.solved.is_none()
            && !self.can_hold_liquid()
            && !state.is_locked()
            && !state.is_laden()
    }
}
