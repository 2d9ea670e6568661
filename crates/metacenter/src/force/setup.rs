use super::hull::Hull;
use super::options::Resistance;
use super::probes::ProbeSet;
use crate::shape::geometry::Geometry;
use crate::shape::hollow::Hollows;
use glam::DVec3;
use std::sync::Arc;

/// The part of a floater that does not change, free of its dimension.
#[derive(Clone)]
pub(crate) struct Setup {
    pub hollows: Arc<Hollows>,
    pub hull: Arc<Hull>,
    pub origin: DVec3,
    pub size: f64,
    pub resistance: Resistance,
    pub vertical: bool,
    pub probes: Option<Arc<ProbeSet>>,
    /// No part of the body, and no probe's share, is further from the shape's middle.
    pub radius: f64,
}

impl Setup {
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.hollows.dry
    }

    #[inline]
    pub fn probes(&self) -> Option<&ProbeSet> {
        self.probes.as_deref()
    }

    #[inline]
    pub fn radius_from(&self, gravity: DVec3) -> f64 {
        self.radius + gravity.length()
    }
}
