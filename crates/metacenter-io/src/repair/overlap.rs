//! The library looks for overlaps with an even grid of rays, between which the foot of a thin mast can slip. This
//! aims rays at the tips of every part.

use super::rays;
use crate::TriangleMesh;
use crate::edges::Sets;
use glam::DVec3;

/// How far inside its part each tip is tried, as a share of the way to the middle.
const INSET: f64 = 0.01;
/// Parts that share less than this share of the diagonal only touch.
const LEAST_DEPTH: f64 = 2e-5;

/// A place that a closed mesh winds round more than once, or backward.
pub fn at_a_tip(mesh: &TriangleMesh) -> Option<[f64; 3]> {
    let mut parts = Sets::of_vertices(mesh.vertices.len(), &mesh.triangles).groups();
    parts.retain(|part| part.len() > 1);
    if parts.len() < 2 {
        return None;
    }
    let points: Vec<DVec3> = mesh.vertices.iter().map(|&vertex| vertex.into()).collect();
    let mut tips = Vec::new();
    for part in parts {
        let own = || part.iter().map(|&vertex| points[vertex as usize]);
        let middle = own().sum::<DVec3>() / part.len() as f64;
        for way in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            tips.extend(
                own().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).map(|tip| tip.lerp(middle, INSET)),
            );
        }
    }
    let (low, high) = mesh.bounds();
    let least = LEAST_DEPTH * low.distance(high);
    // For each tip, the winding number just behind it and just ahead, and what is left of it at the line's end.
    let mut windings = vec![[0; 3]; tips.len()];
    rays::cast(mesh.faces(), &tips, rays::slanted(), |hit| {
        let beyond =
            windings[hit.line].iter_mut().zip([-least, least, f64::MAX]).filter(|(_, at)| hit.distance < *at);
        beyond.for_each(|(winding, _)| *winding += hit.step);
    });
    let is_wrong =
        |&[behind, ahead, end]: &[i32; 3]| end == 0 && (behind.min(ahead) > 1 || behind.max(ahead) < 0);
    Some(tips[windings.iter().position(is_wrong)?].into())
}
