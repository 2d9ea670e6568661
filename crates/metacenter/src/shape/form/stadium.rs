//! A circle, or two half circles joined by straight sides along y.

use super::polygon::{Boundary, clip_edge};
use crate::math::quadrature::integrate;
use crate::shape::bulk::Bulk;
use crate::shape::cut::{Below, Cut};
use crate::shape::segment::Segment;
use glam::{DMat3, DVec3};
use std::f64::consts::{PI, TAU};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stadium {
    pub radius: f64,
    pub half_height: f64,
    pub thickness: f64,
}

fn spoke(angle: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(angle);
    DVec3::new(cos, sin, 0.0)
}

impl Stadium {
    pub fn bulk(&self) -> Bulk {
        let (r, h, t) = (self.radius, self.half_height, self.thickness);
        let squares = DVec3::new(r * r / 4.0, r * r / 4.0 + h * h + 8.0 * h * r / (3.0 * PI), 0.0);
        let mut bulk = Bulk::symmetric(PI * r * r * t, squares, TAU * r * t);
        bulk.add(&Bulk::symmetric(4.0 * r * h * t, DVec3::new(r * r, h * h, 0.0) / 3.0, 4.0 * h * t));
        bulk
    }

    pub fn reach(&self, direction: DVec3) -> f64 {
        self.radius * direction.truncate().length() + self.half_height * direction.y.abs()
    }

    fn sides(&self) -> [[DVec3; 2]; 2] {
        let (across, along) = (DVec3::X * self.radius, DVec3::Y * self.half_height);
        [[across - along, across + along], [along - across, -across - along]]
    }

    /// Each wet stretch of the two ends: its centre, and the angles that it runs between.
    fn wet_arcs(&self, below: &Below) -> impl Iterator<Item = (DVec3, f64, f64)> {
        let lowest = libm::atan2(-below.up.y, -below.up.x);
        [(self.half_height, 0.0), (-self.half_height, -PI)].into_iter().flat_map(move |(y, start)| {
            let reach = Segment::of_disc(self.radius, below.depth(DVec3::Y * y)).half_angle;
            [-TAU, 0.0, TAU]
                .map(|lap| {
                    (DVec3::Y * y, (lowest + lap - reach).max(start), (lowest + lap + reach).min(start + PI))
                })
                .into_iter()
                .filter(|(_, from, to)| from < to)
        })
    }

    pub fn cut(&self, below: &Below) -> Cut {
        if below.level >= self.reach(below.up) && (below.level > self.reach(below.up) || below.up.y != 0.0) {
            return self.bulk().sunk();
        }
        let mut boundary = Boundary::new(below);
        // Where two pieces meet under water, their crossings cancel.
        let add_piece = |boundary: &mut Boundary, ends: [DVec3; 2], length: f64| {
            boundary.add_chord(ends);
            boundary.add_crossing(ends[0], -1.0);
            boundary.add_crossing(ends[1], 1.0);
            boundary.length += length;
        };
        for wet in self.sides().into_iter().filter_map(|side| clip_edge(side, below)) {
            add_piece(&mut boundary, wet, wet[0].distance(wet[1]));
        }
        for (center, from, to) in self.wet_arcs(below) {
            add_piece(
                &mut boundary,
                [from, to].map(|angle| center + spoke(angle) * self.radius),
                self.radius * (to - from),
            );
            let corner = spoke(0.5 * (to - from)) * self.radius;
            let bulge = Segment::with_corner(-corner.x, corner.y);
            boundary.area += bulge.area;
            boundary.moment += center * bulge.area - spoke(0.5 * (from + to)) * bulge.u;
        }
        boundary.finish(self.thickness)
    }

    /// The area, after `stretch`, of the edge that is wet before it.
    pub fn stretched_area(&self, stretch: DMat3, below: &Below) -> f64 {
        let wet_sides = self.sides().into_iter().filter_map(|side| clip_edge(side, below));
        let straight: f64 = wet_sides.map(|[from, to]| (stretch * (to - from)).length()).sum();
        let speed = |angle: f64| (stretch * DVec3::Z.cross(spoke(angle))).length() * self.radius;
        let curved: f64 = self.wet_arcs(below).map(|(_, from, to)| integrate(from, to, speed)).sum();
        (straight + curved) * self.thickness * stretch.z_axis.z.abs()
    }

    /// An inscribed ring with `sides` edges around its ends, an even number.
    pub fn ring(&self, sides: u32) -> Vec<DVec3> {
        let steps = if self.half_height == 0.0 { sides / 2 } else { sides / 2 + 1 };
        let end = (0..steps).map(|step| {
            spoke(TAU * f64::from(step) / f64::from(sides)) * self.radius + DVec3::Y * self.half_height
        });
        end.clone().chain(end.map(|point| -point)).collect()
    }
}
