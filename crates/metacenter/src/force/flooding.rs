//! Water that comes in over a rim, and what it does to the body.
//!
//! The body always displaces as if it were dry, and the water aboard is a load with a level surface of its
//! own. A full hollow cancels its own displacement, so the forces pass smoothly from dry to sunk.

use super::lump::{Lump, Pair};
use crate::shape::cut::{Below, Cut};
use crate::shape::hollow::{Cavity, RimPoint};
use glam::DVec3;

/// ⅔·C_d for a sharp-crested weir, with C_d = 0.6.
const WEIR: f64 = 0.4;
/// In waves, a rim is read at no more than this many points.
pub(crate) const READINGS: usize = 64;

/// The water in one hollow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aboard {
    pub volume: f64,
    /// A point on its surface in the last step, to start the next search from.
    surface: DVec3,
}

/// The water in all hollows, in the body's axes and about G.
#[derive(Default)]
pub(crate) struct Ballast {
    pub mass: Lump,
    pub weight: Pair,
    /// The mass that comes aboard in this step, and has to be brought up to the body's speed.
    pub arriving: Lump,
}

pub(crate) struct Pour {
    pub up: DVec3,
    pub gravity_point: DVec3,
    pub gravity: f64,
    pub density: f64,
    pub dt: f64,
}

impl Aboard {
    pub fn holding(volume: f64) -> Self {
        Self { volume, surface: DVec3::ZERO }
    }

    /// `rim` gives points of the rim with their depth under the outside water.
    pub fn after(
        self,
        cavity: &Cavity,
        rim: &mut dyn Iterator<Item = (RimPoint, f64)>,
        pour: &Pour,
        ballast: &mut Ballast,
    ) -> Self {
        let geometry = &cavity.geometry;
        let (capacity, (inside, mut cut)) = (geometry.bulk.volume, self.level(cavity, pour.up));
        // No head or opening is larger than the hollow, so even far down it takes time to fill.
        let aperture = capacity / geometry.bulk.area * 4.0;
        let (mut rate, mut conductance, mut brim) = (0.0, 0.0, (f64::MAX, 0.0));
        for (at, depth) in rim {
            if pour.up.dot(at.point) < brim.0 {
                brim = (pour.up.dot(at.point), depth.max(0.0));
            }
            let (outer, inner) =
                (depth.max(0.0), inside.map_or(0.0, |inside| inside.depth(at.point).max(0.0)));
            if outer != inner {
                let flow = WEIR
                    * at.length
                    * outer.max(inner).min(aperture)
                    * (2.0 * pour.gravity * (outer - inner).abs().min(aperture)).sqrt();
                (rate, conductance) =
                    (rate + flow.copysign(outer - inner), conductance + flow / (outer - inner).abs());
            }
        }
        // Implicit in the inner level, so that the two levels meet and do not chatter.
        let area = cut.waterplane.area.max(0.1 * capacity / aperture);
        let mut volume =
            (self.volume + rate * pour.dt / (1.0 + conductance * pour.dt / area)).clamp(0.0, capacity);
        let mut held = self.volume;
        // What rises through the lid, like a cabin, counts against the capacity even while it is in the air. Such a
        // hollow, once past that, holds all that lies under its rim or under the water outside.
        if held >= capacity {
            let brimful = geometry.cut(&Below { up: pour.up, level: brim.0 + brim.1 });
            if brimful.volume > capacity * (1.0 + 1e-9) {
                (held, volume, cut) = (brimful.volume, brimful.volume, brimful);
            } else {
                held = capacity;
            }
        }
        let center = if cut.volume > 0.0 { geometry.centroid(&cut) } else { geometry.bulk.centroid() };
        let arm = center - pour.gravity_point;
        if volume > 0.0 || held > 0.0 {
            ballast.mass.add(held * pour.density, arm, geometry.bulk.covariance());
            ballast.arriving.add((volume - held).max(0.0) * pour.density, arm, geometry.bulk.covariance());
            ballast.weight.add_at(arm, pour.up * (-held * pour.density * pour.gravity));
        }
        Self { volume, surface: if cut.waterplane.area > 0.0 { cut.waterplane.centroid } else { center } }
    }

    /// Its surface, unless the hollow is dry, and what lies below that.
    fn level(&self, cavity: &Cavity, up: DVec3) -> (Option<Below>, Cut) {
        let geometry = &cavity.geometry;
        if self.volume <= 0.0 {
            return (None, Cut::DRY);
        }
        if self.volume >= geometry.bulk.volume {
            return (Some(Below { up, level: geometry.reach(up) }), geometry.bulk.sunk());
        }
        let (below, cut) = geometry.level_for(up, self.volume, Some(up.dot(self.surface)), 1e-6);
        (Some(below), cut)
    }
}
