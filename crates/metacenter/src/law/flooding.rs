//! Water that comes in over a rim or through a hole, and what it does to the body: theory.md, equations 19 and 40.
//!
//! The body always displaces as if it were dry, and the water aboard is a load with a level surface of its
//! own. A full hollow cancels its own displacement, so the forces pass smoothly from dry to sunk.

use crate::math::{Moments, Spatial};
use crate::shape::cut::{Below, Cut};
use crate::shape::hollow::{Cavity, RimPoint};
use glam::{DMat3, DVec3};

/// C_d of a sharp-edged hole, and ⅔ of it for a sharp-crested weir.
const DISCHARGE: f64 = 0.6;
const WEIR: f64 = 0.4;

/// The water in one hollow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aboard {
    pub volume: f64,
    /// A point on its surface in the last step, to start the next search from.
    pub surface: DVec3,
}

/// The water in all hollows and the liquid in all compartments, in the body's axes and about G.
#[derive(Default)]
pub(crate) struct Floodwater {
    pub mass: Moments<f64>,
    pub weight: Spatial<f64>,
    /// The mass that comes aboard in this step, and has to be brought up to the body's speed.
    pub arriving: Moments<f64>,
}

/// A leak, with its depth under the water outside.
pub(crate) struct Hole {
    pub point: DVec3,
    pub area: f64,
    pub depth: f64,
}

pub(crate) struct Pour {
    pub up: DVec3,
    pub center_of_gravity: DVec3,
    pub gravity: f64,
    pub density: f64,
    pub dt: f64,
}

impl Floodwater {
    /// Adds the weight and the inertia of a mass, which has this mean of r rᵀ about its centre.
    pub fn carry(&mut self, mass: f64, center: DVec3, covariance: DMat3, pour: &Pour) {
        let arm = (center - pour.center_of_gravity).into();
        self.mass += Moments::of(mass, arm, &covariance.into());
        self.weight += Spatial::at(arm, (pour.up * (-mass * pour.gravity)).into());
    }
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
        holes: &mut dyn Iterator<Item = &Hole>,
        pour: &Pour,
        floodwater: &mut Floodwater,
    ) -> Self {
        let geometry = &cavity.geometry;
        let (capacity, (inside, mut cut)) = (geometry.bulk.volume, self.level(cavity, pour.up));
        // No head or opening is larger than the hollow, so even far down it takes time to fill.
        let aperture = capacity / geometry.bulk.area * 4.0;
        let (mut rate, mut conductance, mut brim) = (0.0, 0.0, (f64::MAX, 0.0));
        let heads = |point: DVec3, depth: f64| {
            (depth.max(0.0), inside.map_or(0.0, |inside| inside.depth(point).max(0.0)))
        };
        let mut pass = |flow: f64, head: f64| {
            if head != 0.0 {
                (rate, conductance) = (rate + flow.copysign(head), conductance + flow / head.abs());
            }
        };
        for (at, depth) in rim {
            if pour.up.dot(at.point) < brim.0 {
                brim = (pour.up.dot(at.point), depth.max(0.0));
            }
            let (outer, inner) = heads(at.point, depth);
            let speed = (2.0 * pour.gravity * (outer - inner).abs().min(aperture)).sqrt();
            pass(WEIR * at.length * outer.max(inner).min(aperture) * speed, outer - inner);
        }
        for hole in holes {
            let (outer, inner) = heads(hole.point, hole.depth);
            pass(DISCHARGE * hole.area * (2.0 * pour.gravity * (outer - inner).abs()).sqrt(), outer - inner);
        }
        // Implicit in the inner level, so that the two levels meet and do not chatter. A dry or a full hollow has no
        // surface, and is given a small one.
        let area = cut.waterplane.area.max(0.1 * capacity / aperture);
        let mut volume =
            (self.volume + rate * pour.dt / (1.0 + conductance * pour.dt / area)).clamp(0.0, capacity);
        let mut held = self.volume;
        // What rises through the lid, like a cabin, counts against the capacity even while it is in the air. Such a
        // hollow, once past that, holds all that lies under its rim or under the water outside.
        if held >= capacity && !cavity.rim.is_empty() {
            let brimful = geometry.cut(&Below { up: pour.up, level: brim.0 + brim.1 });
            if brimful.volume > capacity * (1.0 + 1e-9) {
                (held, volume, cut) = (brimful.volume, brimful.volume, brimful);
            } else {
                held = capacity;
            }
        }
        let center = if cut.volume > 0.0 { geometry.centroid(&cut) } else { geometry.bulk.centroid() };
        if volume > 0.0 || held > 0.0 {
            let (arm, covariance) = ((center - pour.center_of_gravity).into(), geometry.bulk.covariance());
            floodwater.carry(held * pour.density, center, covariance, pour);
            floodwater.arriving +=
                Moments::of((volume - held).max(0.0) * pour.density, arm, &covariance.into());
        }
        Self { volume, surface: if cut.waterplane.area > 0.0 { cut.waterplane.centroid } else { center } }
    }

    /// Its surface, unless the hollow is dry, and what lies below that.
    pub fn level(&self, cavity: &Cavity, up: DVec3) -> (Option<Below>, Cut) {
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

#[test]
fn water_comes_over_a_rim_as_over_a_weir() {
    let geometry = crate::Shape::cuboid([10.0; 3]).unwrap().cavities().dry.clone();
    let cavity = Cavity::closed(geometry);
    let pour = Pour { up: DVec3::Y, center_of_gravity: DVec3::ZERO, gravity: 9.81, density: 1e3, dt: 1e-3 };
    let rim = (RimPoint { point: DVec3::Y * 5.0, length: 2.0 }, 0.1);
    let after = Aboard::default().after(
        &cavity,
        &mut std::iter::once(rim),
        &mut [].iter(),
        &pour,
        &mut Floodwater::default(),
    );
    let rate = 2.0 / 3.0 * 0.6 * 2.0 * (2.0 * 9.81_f64).sqrt() * 0.1_f64.powf(1.5);
    assert!((after.volume / (rate * 1e-3) - 1.0).abs() < 1e-3);
}
