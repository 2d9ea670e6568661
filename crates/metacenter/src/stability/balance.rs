//! Floats a body in a given orientation: finds the waterline at which it displaces its own weight.
//!
//! At that waterline its potential energy is its weight times `bg`, the height of G above B. Over
//! orientations, the gradient of `bg` is the level part of G − B, and its Hessian is I/V − `bg`.

use crate::error::Error;
use crate::shape::axes::Axes;
use crate::shape::cut::{Below, Cut};
use crate::shape::geometry::Geometry;
use glam::DVec3;

/// A mass within this share of the greatest displacement hovers.
pub(crate) const HOVER: f64 = 1e-9;

/// What is left of the error in volume is added as a slab at the waterplane, which squares it.
const VOLUME_TOLERANCE: f64 = 1e-8;

pub(crate) struct Balance<'a> {
    pub geometry: &'a Geometry,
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

impl<'a> Balance<'a> {
    pub fn new(geometry: &'a Geometry, axes: Axes, volume: f64, gravity: DVec3) -> Self {
        let size = geometry.size();
        let noise =
            1e-15 * (size * geometry.extents().element_product() / volume).max(size + gravity.length());
        Self { geometry, axes, volume: volume.min(geometry.bulk.volume), gravity, size, noise }
    }

    pub fn hovers(&self) -> bool {
        self.volume >= self.geometry.bulk.volume * (1.0 - HOVER)
    }

    /// The least and the greatest level that the bounds have along `up`.
    fn span(&self, up: DVec3) -> (f64, f64) {
        let bounds = &self.geometry.bounds;
        let (middle, reach) = (up.dot(bounds.center()), 0.5 * up.abs().dot(bounds.size()));
        (middle - reach, middle + reach)
    }

    /// Newton's method on the level, since dV/dh is the waterplane's area, kept safe by a bracket.
    pub fn float(&self, up: DVec3, near: Option<&Afloat>) -> Result<Afloat, Error> {
        let (mut low, mut high) = self.span(up);
        if self.hovers() {
            return Ok(self.afloat(Below { up, level: high }, self.geometry.bulk.sunk()));
        }
        let by_share = low + (high - low) * self.volume / self.geometry.bulk.volume;
        let mut level = near
            .map(|near| up.dot(near.pivot()))
            .filter(|level| (low..high).contains(level))
            .unwrap_or(by_share);
        let scale = self.volume.min(self.geometry.bulk.volume - self.volume);
        let mut last_step = high - low;
        for _ in 0..200 {
            let cut = self.geometry.cut(&Below { up, level });
            let lacking = self.volume - cut.volume;
            *(if lacking > 0.0 { &mut low } else { &mut high }) = level;
            let step = lacking / cut.waterplane.area;
            if lacking.abs() <= VOLUME_TOLERANCE * scale || high - low <= 1e-15 * self.size {
                return Ok(self.topped_up(Below { up, level }, cut));
            }
            let trusted = level + step > low && level + step < high && step.abs() < 0.9 * last_step;
            let next = if trusted { level + step } else { 0.5 * (low + high) };
            (last_step, level) = ((next - level).abs().max(if trusted { 0.0 } else { high - low }), next);
        }
        Err(self.failure(up))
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
