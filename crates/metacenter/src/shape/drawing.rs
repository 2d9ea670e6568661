//! Outlines to draw. Round parts are faceted here, and only here.

use super::Shape;
use super::cut::Below;
use super::form::polygon::{clip_edge, crossing, edges};
use super::part::Part;
use super::part::SIDES;
use super::plane::Plane;
use crate::dimension::{Dimension, lower};
use crate::math::order::sort_by_number;
use glam::DVec3;

impl<D: Dimension> Shape<D> {
    /// What is displaced, as closed polygons: the clipped rings in 2D, the clipped faces in 3D.
    pub fn submerged_outline(&self, plane: &Plane<D>) -> Vec<Vec<D::Vector>> {
        let below = plane.below.about(self.origin());
        let clip = |polygon: Vec<DVec3>| {
            let mut wet: Vec<DVec3> =
                edges(&polygon).filter_map(|edge| clip_edge(edge, &below)).flatten().collect();
            wet.dedup();
            if wet.first() == wet.last() {
                wet.pop();
            }
            (wet.len() > 2).then(|| wet.into_iter().map(|point| lower(point + self.origin())).collect())
        };
        self.polygons(&below).filter_map(clip).collect()
    }

    /// The waterline as line segments: the waterplane itself in 2D, its edge in 3D.
    pub fn waterline_segments(&self, plane: &Plane<D>) -> Vec<[D::Vector; 2]> {
        let below = plane.below.about(self.origin());
        segments_across::<D>(&mut self.polygons(&below), &below, self.origin())
    }

    /// The surface of what is displaced: the material, with its dry hollows filled in.
    fn polygons(&self, below: &Below) -> impl Iterator<Item = Vec<DVec3>> {
        let (whole, cavities) = self.cavities().in_state(self.cavities().under(below));
        whole.parts.iter().chain(cavities.flat_map(|cavity| &cavity.geometry.parts)).flat_map(polygons_of)
    }
}

pub(crate) fn polygons_of(part: &Part) -> impl Iterator<Item = Vec<DVec3>> + use<> {
    part.rings(SIDES).into_iter().chain(part.faces(SIDES).map(Vec::from))
}

/// Where a plane crosses a surface that is kept about `origin`.
pub(crate) fn segments_across<D: Dimension>(
    polygons: &mut dyn Iterator<Item = Vec<DVec3>>,
    below: &Below,
    origin: DVec3,
) -> Vec<[D::Vector; 2]> {
    let mut points = Vec::new();
    for polygon in polygons {
        points.extend(edges(&polygon).filter_map(|edge| crossing(edge, below)));
    }
    if D::PLANAR {
        let along = below.up.cross(DVec3::Z);
        sort_by_number(&mut points, |&point| along.dot(point));
    }
    let segments = points.chunks_exact(2).filter(|ends| ends[0] != ends[1]);
    segments.map(|ends| [ends[0], ends[1]].map(|point| lower(point + origin))).collect()
}
