//! Upright planes that a surface is symmetric about, however its facets are laid out.

use super::facet::{Facet, bounds};
use glam::DVec3;
use rayon::prelude::*;

const SAMPLES: usize = 400;
/// How far a point's mirror image may be from the surface, as a share of the half breadth. It lets the facets of a
/// curved hull differ from side to side.
const TOLERANCE: f64 = 0.004;

/// Whether the surface is its own image in the plane through the origin that faces along this axis.
pub(super) fn is_symmetric(facets: &[Facet], axis: usize) -> bool {
    let [low, high] = bounds(facets);
    let tolerance = TOLERANCE * high[axis].min(-low.z);
    let extents: Vec<_> = facets
        .iter()
        .map(|facet| bounds([facet]))
        .map(|[low, high]| [low - tolerance, high + tolerance])
        .collect();
    let is_on_surface = |point: DVec3| {
        facets.iter().zip(&extents).any(|(facet, &[low, high])| {
            point.cmpge(low).all()
                && point.cmple(high).all()
                && facet.nearest(point).distance(point) <= tolerance
        })
    };
    let mirror = DVec3::ONE - 2.0 * DVec3::AXES[axis];
    samples(facets).into_par_iter().all(|point| is_on_surface(point * mirror))
}

/// Points that are spread by area, over the whole of each facet.
fn samples(facets: &[Facet]) -> Vec<DVec3> {
    let each = facets.iter().map(|facet| facet.area).sum::<f64>() / SAMPLES as f64;
    let (mut points, mut covered) = (Vec::new(), 0.0);
    for facet in facets {
        covered += facet.area;
        while (points.len() as f64 + 0.5) * each < covered {
            let corner = facet.corners[points.len() % facet.corners.len()].point;
            points.push(facet.center.lerp(corner, crate::algebra::scattered(points.len(), 0.618_034)));
        }
    }
    points
}
