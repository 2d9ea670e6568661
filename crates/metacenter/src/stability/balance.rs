//! Floats a body in a given orientation: finds the waterline at which it displaces its own weight.
//!
//! At that waterline its potential energy is its weight times `bg`, the height of G above B. Over
//! orientations, the gradient of `bg` is the level part of G − B, and its Hessian is I/V − `bg`.

use crate::error::Error;
use crate::shape::axes::Axes;
use crate::shape::cut::{Below, Cut};
use crate::shape::geometry::Geometry;
use crate::shape::hollow::{Flooded, Hollows};
use glam::DVec3;
use std::sync::Arc;

/// A mass within this share of the greatest displacement hovers.
pub(crate) const HOVER: f64 = 1e-9;

/// What is left of the error in volume is added as a slab at the waterplane, which squares it.
const VOLUME_TOLERANCE: f64 = 1e-8;

pub(crate) struct Balance {
    pub geometry: Arc<Geometry>,
    pub hollows: Arc<Hollows>,
    /// The state that `geometry` is for.
    pub flooded: Flooded,
    pub axes: Axes,
    /// The volume to displace.
    pub volume: f64,
    /// G.
    pub gravity: DVec3,
    pub size: f64,
    /// How far rounding can move B.
    pub noise: f64,
}

/// The body afloat in one orientation, which need not be a rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Afloat {
    pub below: Below,
    pub cut: Cut,
    /// G − B.
    pub lever: DVec3,
    pub bg: f64,
}

impl Afloat {
    /// The Hessian of `bg` between two level directions.
    pub fn curvature(&self, a: DVec3, b: DVec3) -> f64 {
        a.dot(self.cut.waterplane.spread * b) / self.cut.volume - self.bg * a.dot(b)
    }

    /// The metacentric height against tilts toward the level direction given.
    pub fn gm(&self, toward: DVec3) -> f64 {
        self.curvature(toward, toward)
    }

    /// A point that a nearby waterplane of the same displacement passes through.
    pub fn pivot(&self) -> DVec3 {
        if self.cut.waterplane.area > 0.0 {
            self.cut.waterplane.centroid
        } else {
            self.below.up * self.below.level
        }
    }
}

impl Balance {
    pub fn new(
        geometry: Arc<Geometry>,
        hollows: Arc<Hollows>,
        flooded: Flooded,
        axes: Axes,
        volume: f64,
        gravity: DVec3,
    ) -> Self {
        let size = geometry.size();
        let noise =
            1e-15 * (size * geometry.extents().element_product() / volume).max(size + gravity.length());
        Self {
            volume: volume.min(geometry.bulk.volume),
            geometry,
            hollows,
            flooded,
            axes,
            gravity,
            size,
            noise,
        }
    }

    pub fn hovers(&self) -> bool {
        self.volume >= self.geometry.bulk.volume * (1.0 - HOVER)
    }

    /// `near` is a solution in a nearby orientation.
    pub fn float(&self, up: DVec3, near: Option<&Afloat>) -> Afloat {
        if self.hovers() {
            return self.afloat(Below { up, level: self.size }, self.geometry.bulk.sunk());
        }
        let (below, cut) =
            self.geometry.level_for(up, self.volume, near.map(|near| up.dot(near.pivot())), VOLUME_TOLERANCE);
        self.topped_up(below, cut)
    }

    /// Makes up the last of the volume with a thin slab at the waterplane.
    pub fn topped_up(&self, mut below: Below, mut cut: Cut) -> Afloat {
        if cut.waterplane.area > 0.0 {
            let lacking = self.volume - cut.volume;
            let rise = (lacking / cut.waterplane.area).clamp(-0.05 * self.size, 0.05 * self.size);
            cut.moment += (cut.waterplane.centroid + below.up * (0.5 * rise)) * lacking;
            cut.volume = self.volume;
            cut.waterplane.centroid += below.up * rise;
            below.level += rise;
        }
        self.afloat(below, cut)
    }

    fn afloat(&self, below: Below, cut: Cut) -> Afloat {
        let lever = self.gravity - self.geometry.centroid(&cut);
        Afloat { below, cut, lever, bg: lever.dot(below.up) }
    }

    pub fn failure(&self, up: DVec3) -> Error {
        Error::NoConvergence { heel: self.axes.heel_and_trim(up).0 }
    }
}
