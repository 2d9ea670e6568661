//! A bulkhead that hangs from a deck and butts against the skin shares no edge with that skin. Left on, its edges would
//! join the rim of the open hull in one crooked hole.

use super::rays;
use crate::edges::{Edges, Folds, Sets, area_vector, center, corners};
use crate::weld::{SEAM, Surface, Tally};
use glam::DVec3;

/// Drops the flat pieces of a surface that are mostly bounded by free edges, all of which lie on other faces.
pub fn drop_butted(surface: &mut Surface) -> Tally {
    let (Surface { points, triangles, .. }, reach) = (&*surface, SEAM * surface.diagonal());
    let (edges, folds) = (Edges::new(points.len(), triangles), Folds::new(points, triangles));
    let mut flats = Sets::of_faces(triangles.len(), edges.iter().filter(|edge| folds.is_flat(edge)));
    // For the first face of each flat piece, the lengths of its free edges and of its others, and its area.
    let mut sizes = vec![[0.0; 3]; triangles.len()];
    for edge in edges.iter().filter(|edge| !folds.is_flat(edge)) {
        let [from, to] = edge[0].ends.map(|end| points[end as usize]);
        edge.iter().for_each(|half| {
            sizes[flats.root(half.face).0 as usize][usize::from(edge.len() > 1)] += from.distance(to)
        });
    }
    for (face, &triangle) in (0..).zip(triangles) {
        sizes[flats.root(face).0 as usize][2] += area_vector(corners(points, triangle)).length();
    }
    let mut is_wall: Vec<bool> = sizes
        .iter()
        .map(|&[free, held, area]| free > held && held > 0.0 && area > 100.0 * reach * reach)
        .collect();
    let flat_of: Vec<usize> = (0..triangles.len() as u32).map(|face| flats.root(face).0 as usize).collect();
    let free = edges.iter().filter(|edge| edge.len() == 1 && is_wall[flat_of[edge[0].face as usize]]);
    // Off the middle, where a modelled edge is likely to be.
    let probe = |[from, to]: [u32; 2]| points[from as usize].lerp(points[to as usize], 0.4713);
    let (owners, probes): (Vec<usize>, Vec<DVec3>) =
        free.map(|edge| (flat_of[edge[0].face as usize], probe(edge[0].ends))).unzip();
    let mut lies_on = vec![false; probes.len()];
    for way in DVec3::AXES.map(|axis| (axis + 0.01 * rays::slanted()).normalize()) {
        let faces = triangles.iter().map(|&triangle| corners(points, triangle));
        rays::cast(faces, &probes, way, |hit| {
            lies_on[hit.line] |= hit.distance.abs() <= reach && flat_of[hit.face] != owners[hit.line];
        });
    }
    owners.into_iter().zip(lies_on).for_each(|(owner, lies_on)| is_wall[owner] &= lies_on);
    let mut dropped = Tally::default();
    for (&triangle, _) in triangles.iter().zip(&is_wall).filter(|face| *face.1) {
        dropped.add(1, center(points, triangle));
    }
    surface.keep_faces(&flat_of.into_iter().map(|flat| !is_wall[flat]).collect::<Vec<_>>());
    dropped
}
