//! Splits a shape into pieces that are each roughly an ellipsoid: the hulls of a catamaran, or the columns of a rig.
//! Every choice is made in the shape's principal axes, so that none depends on how it is turned or meshed.

use super::ellipsoid::Ellipsoid;
use super::facets::{Facet, closed, closed_below, skin, vector_area};
use crate::math::linear::{congruent, eigen_3x3};
use crate::shape::bounds::Bounds;
use crate::shape::bulk::Bulk;
use crate::shape::cut::Below;
use crate::shape::form::Form;
use crate::shape::form::mesh::bulk_of;
use crate::shape::geometry::Geometry;
use crate::shape::part::Frame;
use glam::{DMat3, DVec3};

/// A piece that fills this share of its ellipsoid is left whole. No convex solid fills less: a tetrahedron has 0.69.
const COMPACT: f64 = 0.6;
/// A split is kept if the ellipsoids of the parts take up less than this share of that of the whole. Fitted:
/// it parts a catamaran, and leaves a bent bar whole.
const WORTHWHILE: f64 = 0.75;
const MOST_SPLITS: u32 = 6;
/// Variances this close do not say where the axes are.
const ALIKE: f64 = 0.98;

pub(super) struct Piece {
    /// It is the part of the shape that lies below all of these.
    pub walls: Vec<Below>,
    pub volume: f64,
    pub centroid: DVec3,
    /// Its principal axes, as columns.
    pub axes: DMat3,
    /// Along those axes, about the centroid.
    pub bounds: Bounds,
    pub ellipsoid: Ellipsoid,
    /// Whether the shape has more than four, so that each needs few panels.
    pub is_one_of_many: bool,
}

/// A piece before its ellipsoid is worked out.
struct Portion {
    walls: Vec<Below>,
    bulk: Bulk,
    axes: DMat3,
    bounds: Bounds,
}

impl Piece {
    pub fn all_of(geometry: &Geometry) -> Vec<Self> {
        let thickness = geometry.thickness();
        let portions = if geometry.bulk.volume >= COMPACT * room(&geometry.bulk, thickness) {
            vec![Portion::whole(geometry)]
        } else {
            Portion::split(&closed(geometry), Vec::new(), thickness, MOST_SPLITS)
        };
        let is_one_of_many = portions.len() > 4;
        let piece = |Portion { walls, bulk, axes, bounds }| {
            let ellipsoid = Ellipsoid::new(variances(&bulk, axes), thickness > 0.0);
            Self {
                walls,
                volume: bulk.volume,
                centroid: bulk.centroid(),
                axes,
                bounds,
                ellipsoid,
                is_one_of_many,
            }
        };
        portions.into_iter().map(piece).collect()
    }

    /// Its size, with none along z in 2D.
    pub fn extents(&self, is_planar: bool) -> DVec3 {
        if is_planar { self.bounds.size().with_z(0.0) } else { self.bounds.size() }
    }

    /// The longest side of a cell, with these numbers of them across it.
    pub fn spacing(&self, counts: DVec3, is_planar: bool) -> f64 {
        (self.extents(is_planar) / counts).max_element()
    }

    /// Whether it is as good as a box, so that one panel does for each face.
    pub fn is_box(&self) -> bool {
        self.volume >= 0.98 * self.bounds.size().element_product()
    }
}

fn variances(bulk: &Bulk, axes: DMat3) -> DVec3 {
    let covariance = congruent(axes.transpose(), bulk.covariance());
    DVec3::new(covariance.x_axis.x, covariance.y_axis.y, covariance.z_axis.z).max(DVec3::ZERO)
}

/// The volume of the ellipsoid, or in 2D of the elliptic prism, with the same covariance.
fn room(bulk: &Bulk, thickness: f64) -> f64 {
    let (covariance, sphere) = (bulk.covariance(), 4.0 * std::f64::consts::PI);
    if thickness > 0.0 {
        sphere * thickness * covariance.x_axis.cross(covariance.y_axis).z.max(0.0).sqrt()
    } else {
        sphere / 3.0 * (125.0 * covariance.determinant().max(0.0)).sqrt()
    }
}

/// Where the covariance leaves a choice, the axes follow the largest facets.
fn principal_axes<I: Iterator<Item = Facet>>(bulk: &Bulk, is_planar: bool, facets: impl Fn() -> I) -> DMat3 {
    let mut covariance = bulk.covariance();
    if is_planar {
        (covariance.x_axis.z, covariance.y_axis.z, covariance.z_axis) = (0.0, 0.0, DVec3::ZERO);
    }
    let (variances, axes) = eigen_3x3(covariance);
    let are_alike =
        |a: usize, b: usize| variances[a].min(variances[b]) > ALIKE * variances[a].max(variances[b]);
    let largest = |across: DVec3| {
        let normals = facets().map(vector_area).map(|normal| normal - across * across.dot(normal));
        let longer = |best: DVec3, next: DVec3| {
            if next.length_squared() > 1.001 * best.length_squared() { next } else { best }
        };
        normals.fold(DVec3::ZERO, longer).normalize()
    };
    let third = match [are_alike(1, 2), are_alike(2, 0), are_alike(0, 1)] {
        [false, false, false] => return axes,
        [true, false, false] => axes.x_axis,
        [false, true, false] => axes.y_axis,
        [false, false, true] => axes.z_axis,
        _ => largest(DVec3::ZERO),
    };
    let first = largest(third);
    DMat3::from_cols(first, third.cross(first), third)
}

impl Portion {
    fn whole(geometry: &Geometry) -> Self {
        let (bulk, half) = (geometry.bulk, DVec3::Z * (0.5 * geometry.thickness()));
        let axes = match &geometry.parts[..] {
            [part]
                if !matches!(
                    (&part.form, part.frame),
                    (Form::Mesh(_) | Form::Polygon(_), _) | (_, Frame::Stretched(_))
                ) =>
            {
                // A mirrored primitive is itself, and its axes have to be right-handed.
                let turn = part.frame.matrix();
                DMat3 { x_axis: turn.y_axis.cross(turn.z_axis), ..turn }
            }
            _ => principal_axes(&bulk, geometry.is_planar(), || skin(geometry)),
        };
        let far = |sign: f64| {
            let reach = |axis: DVec3| sign * geometry.reach(sign * axis) - axis.dot(bulk.centroid());
            DVec3::new(reach(axes.x_axis), reach(axes.y_axis), reach(axes.z_axis)) + half * sign
        };
        Self { walls: Vec::new(), bulk, axes, bounds: Bounds { min: far(-1.0), max: far(1.0) } }
    }

    fn split(facets: &[Facet], walls: Vec<Below>, thickness: f64, splits: u32) -> Vec<Self> {
        let bulk = bulk_of(facets.iter().copied());
        let axes = principal_axes(&bulk, thickness > 0.0, || facets.iter().copied());
        let bounds =
            Bounds::of(facets.iter().flatten().map(|&corner| axes.transpose() * (corner - bulk.centroid())));
        let (whole, whole_room) = (Self { walls, bulk, axes, bounds }, room(&bulk, thickness));
        let sides =
            (splits > 0 && bulk.volume < COMPACT * whole_room).then(|| whole.best_wall(facets, thickness));
        let side = |wall: Below| {
            let facets: Vec<Facet> = closed_below(facets, &wall).collect();
            Self::split(&facets, [&whole.walls[..], &[wall]].concat(), thickness, splits - 1)
        };
        let opposite = |wall: Below| [wall, Below { up: -wall.up, level: -wall.level }];
        let parts: Vec<Self> = sides.flatten().into_iter().flat_map(opposite).flat_map(side).collect();
        let parts_room: f64 = parts.iter().map(|part| room(&part.bulk, thickness)).sum();
        if !parts.is_empty() && parts_room < WORTHWHILE * whole_room { parts } else { vec![whole] }
    }

    /// Of a few walls across each axis, the one that leaves the smallest ellipsoids. A wall that cuts nothing wins.
    fn best_wall(&self, facets: &[Facet], thickness: f64) -> Option<Below> {
        let (deviations, mut best) = (variances(&self.bulk, self.axes).map(f64::sqrt), (f64::INFINITY, None));
        for axis in 0..if thickness > 0.0 { 2 } else { 3 } {
            let (up, gap) = (self.axes.col(axis), self.widest_gap(facets, axis));
            // Off the middle by a hair, so that no face of a symmetric shape lies in the wall; or a third
            // of the way along an even bar.
            let places = [1e-6, -0.7, 0.7].map(|share| (share * deviations[axis], 1.0));
            for (place, handicap) in gap.map(|place| (place, 0.5)).into_iter().chain(places) {
                let wall = Below { up, level: up.dot(self.bulk.centroid()) + place };
                let below = bulk_of(closed_below(facets, &wall));
                let Bulk { volume, moment, second, area } = self.bulk;
                let above = Bulk {
                    volume: volume - below.volume,
                    moment: moment - below.moment,
                    second: second - below.second,
                    area,
                };
                let score = (room(&below, thickness) + room(&above, thickness)) * handicap;
                if below.volume.min(above.volume) > 1e-3 * volume && score < 0.999 * best.0 {
                    best = (score, Some(wall));
                }
            }
        }
        best.1
    }

    /// The middle of the widest stretch of an axis that no facet reaches, nearest the centroid among equals.
    fn widest_gap(&self, facets: &[Facet], axis: usize) -> Option<f64> {
        const BINS: usize = 256;
        let (direction, width) = (self.axes.col(axis), self.bounds.size()[axis] / BINS as f64);
        let start = direction.dot(self.bulk.centroid()) + self.bounds.min[axis];
        let mut is_filled = [false; BINS];
        for facet in facets {
            let [a, b, c] =
                facet.map(|corner| (((direction.dot(corner) - start) / width) as usize).min(BINS - 1));
            is_filled[a.min(b).min(c)..=a.max(b).max(c)].fill(true);
        }
        let (mut passed, mut best) = (0, (0.0, None));
        for run in is_filled.chunk_by(|a, b| a == b) {
            let middle = self.bounds.min[axis] + width * (passed as f64 + 0.5 * run.len() as f64);
            let merit = run.len() as f64 - 4.0 * middle.abs() / self.bounds.size()[axis];
            if !run[0] && merit > best.0 {
                best = (merit, Some(middle));
            }
            passed += run.len();
        }
        best.1
    }
}
