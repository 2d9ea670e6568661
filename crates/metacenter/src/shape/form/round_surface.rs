//! The surface of a solid of revolution: as facets, and as the area it has once stretched.

use super::round::{Profile, Round};
use crate::math::order::sort_few;
use crate::math::quadrature::integrate;
use crate::shape::cut::Below;
use glam::{DMat3, DVec2, DVec3};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// A stretch of the profile, from the bottom of the axis toward the top; x is the radius.
enum Strip {
    Line(DVec2, DVec2),
    /// A quarter circle about the height given, starting at the latitude given.
    Quarter(f64, f64),
}

impl Round {
    fn strips(&self) -> Vec<Strip> {
        let (r, h) = (self.radius, self.half_height);
        let line = |x0, y0, x1, y1| Strip::Line(DVec2::new(x0, y0), DVec2::new(x1, y1));
        match self.profile {
            Profile::Cylinder => vec![line(0.0, -h, r, -h), line(r, -h, r, h), line(r, h, 0.0, h)],
            Profile::Cone => vec![line(0.0, -h, r, -h), line(r, -h, 0.0, h)],
            Profile::Capsule if h == 0.0 => vec![Strip::Quarter(0.0, -FRAC_PI_2), Strip::Quarter(0.0, 0.0)],
            Profile::Capsule => {
                vec![Strip::Quarter(-h, -FRAC_PI_2), line(r, -h, r, h), Strip::Quarter(h, 0.0)]
            }
        }
    }

    /// The point at `t` in 0..1 along a strip, and its derivative.
    fn along(&self, strip: &Strip, t: f64) -> (DVec2, DVec2) {
        match *strip {
            Strip::Line(from, to) => (from + (to - from) * t, to - from),
            Strip::Quarter(height, latitude) => {
                let (sin, cos) = libm::sincos(latitude + FRAC_PI_2 * t);
                let spoke = DVec2::new(cos, sin) * self.radius;
                (spoke + DVec2::Y * height, spoke.perp() * FRAC_PI_2)
            }
        }
    }

    /// An inscribed mesh with `sides` facets around, a multiple of four.
    pub fn facets(&self, sides: u32) -> (Vec<DVec3>, Vec<[u32; 3]>) {
        let mut rings = Vec::new();
        for strip in self.strips() {
            let steps = if matches!(strip, Strip::Line(..)) { 1 } else { sides / 4 };
            rings.extend((1..=steps).map(|step| self.along(&strip, f64::from(step) / f64::from(steps)).0));
        }
        rings.pop();
        let mut vertices = vec![DVec3::Y * -self.reach(-DVec3::Y), DVec3::Y * self.reach(DVec3::Y)];
        for ring in &rings {
            vertices.extend((0..sides).map(|side| {
                let (sin, cos) = libm::sincos(TAU * f64::from(side) / f64::from(sides));
                DVec3::new(ring.x * sin, ring.y, ring.x * cos)
            }));
        }
        let last = rings.len() as u32 - 1;
        let at = |ring: u32, side: u32| 2 + ring * sides + side % sides;
        let mut triangles = Vec::new();
        for side in 0..sides {
            triangles.extend([[0, at(0, side + 1), at(0, side)], [1, at(last, side), at(last, side + 1)]]);
            for ring in 0..last {
                triangles.push([at(ring, side), at(ring, side + 1), at(ring + 1, side + 1)]);
                triangles.push([at(ring, side), at(ring + 1, side + 1), at(ring + 1, side)]);
            }
        }
        (vertices, triangles)
    }

    /// The area, after `stretch`, of the surface that is wet before it. An ellipsoid's cap has no closed form.
    pub fn stretched_area(&self, stretch: DMat3, below: &Below) -> f64 {
        let cofactors = stretch.inverse().transpose() * stretch.determinant();
        let (lean, bearing) = (below.up.with_y(0.0).length(), libm::atan2(-below.up.z, -below.up.x));
        let mut area = 0.0;
        for strip in self.strips() {
            let ring = |t: f64| {
                let (at, tangent) = self.along(&strip, t);
                let depth = below.level - below.up.y * at.y;
                let half_chord = ((lean * at.x).powi(2) - depth * depth).max(0.0).sqrt();
                let half_angle =
                    if half_chord > 0.0 || depth > 0.0 { libm::atan2(half_chord, -depth) } else { 0.0 };
                let element = |angle: f64| {
                    let (sin, cos) = libm::sincos(angle);
                    (cofactors * DVec3::new(tangent.y * cos, -tangent.x, tangent.y * sin)).length()
                };
                at.x * integrate(bearing - half_angle, bearing + half_angle, element)
            };
            let mut breaks = vec![0.0, 1.0];
            for side in [lean, -lean] {
                breaks.extend(self.crossings(&strip, DVec2::new(side, below.up.y), below.level));
            }
            breaks.retain(|t| (0.0..=1.0).contains(t));
            sort_few(&mut breaks, |&t| t);
            for pair in breaks.windows(2) {
                // The wet angle has a square-root end at each break, which easing in and out removes.
                let width = pair[1] - pair[0];
                area += integrate(0.0, 1.0, |s| {
                    6.0 * s * (1.0 - s) * width * ring(pair[0] + width * s * s * (3.0 - 2.0 * s))
                });
            }
        }
        area
    }

    /// Where a strip meets the line `normal · x = level`; values off the strip, or NaN, where it does not.
    fn crossings(&self, strip: &Strip, normal: DVec2, level: f64) -> Vec<f64> {
        match *strip {
            Strip::Line(from, to) => vec![(level - normal.dot(from)) / normal.dot(to - from)],
            Strip::Quarter(height, latitude) => {
                let spread = libm::acos((level - normal.y * height) / self.radius);
                let middle = libm::atan2(normal.y, normal.x) - latitude;
                [spread, -spread].map(|turn| (middle + turn).rem_euclid(2.0 * PI) / FRAC_PI_2).to_vec()
            }
        }
    }
}
