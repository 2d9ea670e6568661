//! Any shape's surface as triangles, which planes can cut. A 2D shape is a prism about z = 0.

use crate::shape::cut::Below;
use crate::shape::form::polygon::{clip_edge, crossing, edges};
use crate::shape::geometry::Geometry;
use arrayvec::ArrayVec;
use glam::DVec3;

pub(super) type Facet = [DVec3; 3];

/// Facets around a round part. The panels' areas are scaled up to the true surface.
const SIDES: u32 = 48;

pub(super) fn vector_area([a, b, c]: Facet) -> DVec3 {
    0.5 * (b - a).cross(c - a)
}

fn outline(geometry: &Geometry) -> impl Iterator<Item = [DVec3; 2]> {
    let rings = geometry.parts.iter().flat_map(|part| part.rings(SIDES));
    rings.flat_map(|ring| edges(&ring).collect::<Vec<_>>())
}

/// What the water can touch.
pub(super) fn skin(geometry: &Geometry) -> impl Iterator<Item = Facet> {
    let half = DVec3::Z * (0.5 * geometry.thickness());
    let wall = move |[a, b]: [DVec3; 2]| [[a - half, b - half, b + half], [a - half, b + half, a + half]];
    geometry.parts.iter().flat_map(|part| part.faces(SIDES)).chain(outline(geometry).flat_map(wall))
}

/// The skin, and the ends of a prism. Facets may overlap and cancel, which integrals do not mind.
pub(super) fn closed(geometry: &Geometry) -> Vec<Facet> {
    let half = DVec3::Z * (0.5 * geometry.thickness());
    let ends = |[a, b]: [DVec3; 2]| [[half, a + half, b + half], [-half, b - half, a - half]];
    skin(geometry).chain(outline(geometry).flat_map(ends)).collect()
}

/// The part of a facet that lies below a plane.
pub(super) fn clipped(facet: Facet, below: &Below) -> ArrayVec<Facet, 2> {
    let corners = corners_below(&facet, below);
    (2..corners.len().min(4)).map(|index| [corners[0], corners[index - 1], corners[index]]).collect()
}

/// The corners of the part of a convex face that lies below a plane. There is room to cut a facet twice.
pub(super) fn corners_below(face: &[DVec3], below: &Below) -> ArrayVec<DVec3, 5> {
    let mut corners = ArrayVec::new();
    for [from, to] in edges(face).filter_map(|edge| clip_edge(edge, below)) {
        if corners.last() != Some(&from) && !corners.is_full() {
            corners.push(from);
        }
        if corners.last() != Some(&to) && corners[0] != to && !corners.is_full() {
            corners.push(to);
        }
    }
    corners
}

/// The part of a closed surface that lies below a plane, closed again by a fan in that plane.
pub(super) fn closed_below<'a>(facets: &'a [Facet], below: &'a Below) -> impl Iterator<Item = Facet> + 'a {
    let hub = facets.first().map_or(DVec3::ZERO, |&[corner, ..]| corner + below.up * below.depth(corner));
    facets.iter().flat_map(move |&facet| {
        let (mut leaves, mut enters) = (None, None);
        for edge in edges(&facet) {
            let end = if below.depth(edge[0]) > 0.0 { &mut leaves } else { &mut enters };
            *end = end.or(crossing(edge, below));
        }
        clipped(facet, below)
            .into_iter()
            .chain(enters.zip(leaves).map(|(enters, leaves)| [hub, enters, leaves]))
    })
}
