use super::hull::Hull;
use super::options::Resistance;
use super::panels::Panels;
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
    /// The most that it displaces, in its model.
    pub capacity: f64,
}

impl Setup {
    #[inline(always)]
    pub fn geometry(&self) -> &Geometry {
        &self.hollows.dry
    }

    #[inline]
    pub fn probes(&self) -> Option<&ProbeSet> {
        self.probes.as_deref()
    }

    pub fn set_probes(&mut self, probes: Option<Arc<ProbeSet>>) {
        self.capacity = probes.as_ref().map_or(self.geometry().bulk.volume, |set| set.volume);
        if let Some(set) = &probes {
            let height = DVec3::AXES.map(|up| set.height(up).0).into_iter().fold(0.0, f64::max);
            let reaches = set.points.iter().map(|probe| probe.0.distance(self.origin) + height);
            self.radius = reaches.fold(self.radius, f64::max);
        }
        self.probes = probes;
    }

    /// The coarsest panels no larger than `size`.
    #[inline]
    pub fn panels(&self, size: f64) -> &Panels {
        self.hull.panels(self.geometry(), size)
    }
}
