//! Removes the faces along which two parts of a shape touch. No water is there.

use super::facet::{Facet, bounds};
use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// Faces this near to each other touch. Files hold about seven digits.
const GAP: f64 = 1e-6;
/// Along no axis and no diagonal, so that different planes seldom share a key.
const SKEW: DVec3 = DVec3::new(0.213, 0.549, 0.808);

pub(super) fn without_contacts(mut facets: Vec<Facet>) -> Vec<Facet> {
    // This is the same for all facets in one plane, whichever way they face.
    let key = |facet: &Facet| facet.normal.dot(SKEW).abs() + facet.normal.dot(facet.center).abs();
    facets.sort_by(|a, b| key(a).total_cmp(&key(b)));
    let mut exposed = Vec::with_capacity(facets.len());
    for alike in facets.chunk_by(|a, b| key(b) - key(a) < GAP) {
        let (forward, backward): (Vec<_>, Vec<_>) =
            alike.iter().partition(|facet| facet.normal.dot(SKEW) > 0.0);
        if forward.is_empty() || backward.is_empty() {
            exposed.extend_from_slice(alike);
            continue;
        }
        for (facets, opposites) in [(&forward, &backward), (&backward, &forward)] {
            let boxed = |&facet| GeomWithData::new(Rectangle::from_aabb(envelope(facet)), facet);
            let opposites = RTree::bulk_load(opposites.iter().map(boxed).collect());
            for &facet in facets {
                let near = opposites.locate_in_envelope_intersecting(envelope(facet));
                let covers = near.map(|found| found.data).filter(|other| touches(facet, other));
                exposed.extend(covers.fold(vec![facet.clone()], |parts, cover| {
                    parts.into_iter().flat_map(|part| outside(part, cover)).collect()
                }));
            }
        }
    }
    exposed
}

fn envelope(facet: &Facet) -> AABB<[f64; 3]> {
    let [low, high] = bounds([facet]);
    AABB::from_corners((low - GAP).into(), (high + GAP).into())
}

fn touches(facet: &Facet, other: &Facet) -> bool {
    facet.normal.dot(other.normal) < GAP - 1.0 && facet.normal.dot(other.center - facet.center).abs() < GAP
}

/// What is left of `facet` around `cover`, which lies in its plane.
fn outside(facet: Facet, cover: &Facet) -> Vec<Facet> {
    let (mut parts, mut inside) = (Vec::new(), facet.clone());
    for (from, to) in cover.edges() {
        let Some(outward) = (to - from.point).cross(cover.normal).try_normalize() else { continue };
        let [within, beyond] = inside.split(outward, outward.dot(to));
        let Some(within) = within else { return vec![facet] };
        parts.extend(beyond);
        inside = within;
    }
    parts
}

#[test]
fn only_the_shared_part_of_two_faces_is_removed() {
    let square = |x: f64, side: f64| {
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|[a, b]| DVec3::new(x + a * side, b * side, -1.0))
    };
    let facets = [Facet::through(square(0.0, 2.0)), Facet::through(square(1.5, 1.0).into_iter().rev())];
    let exposed = without_contacts(facets.into_iter().flatten().collect());
    let facing =
        |sign: f64| exposed.iter().map(|facet| facet.area * (sign * facet.normal.z).max(0.0)).sum::<f64>();
    assert!((facing(1.0) - 3.5).abs() < 1e-12 && (facing(-1.0) - 0.5).abs() < 1e-12);
}
