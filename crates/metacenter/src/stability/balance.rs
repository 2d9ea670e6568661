//! Floats a body in a given orientation: finds the waterline at which it displaces its own weight.
//!
//! At that waterline its potential energy is its weight times `bg`, the height of G above B. Over
//! orientations, the gradient of `bg` is the level part of G − B, and its Hessian is I/V − `bg`. A liquid aboard
//! keeps that so: G is where the liquid has run to, and I is less its free surface.

use super::body::Body;
use super::interior::Interior;
use crate::dimension::Dimension;
use crate::error::{Error, require};
use crate::shape::axes::Axes;
use crate::shape::cut::{Below, Cut};
use crate::shape::geometry::Geometry;
use crate::shape::hollow::{Flooded, Hollows};
use crate::shape::liquid::VOLUME_TOLERANCE;
use crate::water::Fluid;
use glam::{DMat3, DVec3};
use std::cell::Cell;
use std::sync::Arc;

/// A mass within this share of the greatest displacement hovers.
pub(crate) const HOVER: f64 = 1e-9;

pub(crate) struct Balance {
    pub geometry: Arc<Geometry>,
    pub hollows: Arc<Hollows>,
    /// The state that `geometry` is for.
    pub flooded: Flooded,
    pub axes: Axes,
    /// The volume to displace.
    pub volume: f64,
    /// All that it could displace.
    pub whole: Cut,
    mass: f64,
    /// G, when it is level.
    gravity: DVec3,
    pub interior: Interior,
    /// Where each liquid's surface was last found.
    surfaces: Vec<Cell<DVec3>>,
    pub size: f64,
    /// How far rounding can move B.
    pub noise: f64,
}

/// The body afloat in one orientation, which need not be a rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Afloat {
    pub below: Below,
    pub cut: Cut,
    /// G, with the liquids where they have run to.
    pub gravity: DVec3,
    /// The waterplane's second moments, less the liquids' free surfaces.
    pub spread: DMat3,
    /// G − B.
    pub lever: DVec3,
    pub bg: f64,
}

impl Afloat {
    /// The Hessian of `bg` between two level directions.
    pub fn curvature(&self, a: DVec3, b: DVec3) -> f64 {
        a.dot(self.spread * b) / self.cut.volume - self.bg * a.dot(b)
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
    pub fn new<D: Dimension>(body: &Body<D>, fluid: Fluid, flooded: Flooded) -> Result<Self, Error> {
        let Body { mass, gravity, ref interior, .. } = *body;
        let hollows = body.shape.cavities().clone();
        let (geometry, axes) = (hollows.displacer(flooded), body.shape.axes());
        // A breached space may lie in the hollow that has flooded, and its buoyancy cannot be lost twice.
        if interior.is_breached() && hollows.is_swamped(flooded) && !Arc::ptr_eq(&hollows.wet, &hollows.dry) {
            let reason = "it is holed and also takes water over a rim, and the two cannot be counted together; declare the hull flooded";
            return Err(Error::Inconsistent { reason });
        }
        let size = geometry.size();
        let whole = interior.intact(geometry.bulk.sunk(), &Below { up: axes.up, level: 2.0 * size });
        let capacity = whole.volume.max(0.0) * fluid.density();
        if mass > capacity * (1.0 + HOVER) {
            return Err(Error::Sinks { mass, capacity, swamped: hollows.is_swamped(flooded) });
        }
        let (what, share) = ("the share of the shape under water", mass / capacity);
        require(share >= 1e-7, what, share, "at least 1e-7 (are the mass and the size in the units meant?)")?;
        let volume = mass / fluid.density();
        let noise =
            1e-15 * (size * geometry.extents().element_product() / volume).max(size + gravity.length());
        let (volume, interior, surfaces) = (volume.min(whole.volume), interior.clone(), interior.surfaces());
        Ok(Self {
            geometry,
            hollows,
            flooded,
            axes,
            volume,
            whole,
            mass,
            gravity,
            interior,
            surfaces,
            size,
            noise,
        })
    }

    pub fn hovers(&self) -> bool {
        self.volume >= self.whole.volume * (1.0 - HOVER)
    }

    /// What it displaces below a plane.
    pub fn cut(&self, below: &Below) -> Cut {
        self.interior.intact(self.geometry.cut(below), below)
    }

    /// `near` is a solution in a nearby orientation.
    pub fn float(&self, up: DVec3, near: Option<&Afloat>) -> Afloat {
        if self.hovers() {
            return self.topped_up(Below { up, level: self.size }, self.whole, VOLUME_TOLERANCE);
        }
        let (volumes, guess) = ([self.volume, self.whole.volume], near.map(|near| up.dot(near.pivot())));
        let (below, cut) =
            self.geometry.level_by(up, volumes, guess, VOLUME_TOLERANCE, |below| self.cut(below));
        self.topped_up(below, cut, VOLUME_TOLERANCE)
    }

    /// Makes up the last of the volume with a thin slab at the waterplane, and levels the liquids to `tolerance`.
    pub fn topped_up(&self, below: Below, cut: Cut, tolerance: f64) -> Afloat {
        let (below, cut) = cut.topped_up(below, self.volume, self.size);
        let shift = self.interior.shift(below.up, &self.axes, &self.surfaces, tolerance);
        let gravity = self.gravity + shift.moment / self.mass;
        let spread = cut.waterplane.spread - shift.free_surface * (cut.volume / self.mass);
        let lever = gravity - self.geometry.centroid(&cut);
        Afloat { below, cut, gravity, spread, lever, bg: lever.dot(below.up) }
    }

    pub fn failure(&self, up: DVec3) -> Error {
        Error::NoConvergence { heel: self.axes.heel_and_trim(up).0 }
    }
}
