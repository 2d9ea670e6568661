//! Compression rounds each primitive to a grid of its own, which opens cracks where primitives meet.

use std::{collections::BTreeMap, ops::Range};

use foldhash::HashMap;
use glam::{DAffine3, DVec3};
use rstar::{RTree, primitives::GeomWithData};

use crate::triangle_mesh::bounds_of;

/// Vertices that were rounded to one grid.
pub struct Grid {
    pub vertices: Range<usize>,
    pub step: f64,
}

/// The step of Draco's grid, which divides the longest side of the points' box into 2ⁿ − 1. The library does not
/// report it, so this finds the coarsest that they lie on.
pub fn draco_step(points: impl Iterator<Item = DVec3> + Clone) -> f64 {
    let (low, high) = bounds_of(points.clone());
    let side = (high - low).max_element();
    let noise = 2.0 * f64::from(f32::EPSILON) * low.abs().max(high.abs()).max_element().max(side);
    let fits = |&step: &f64| {
        points.clone().all(|point| (point - low).abs_diff_eq(((point - low) / step).round() * step, noise))
    };
    // Points at the corners of their box lie on every grid.
    let step = (8..24).map(|bits| side / f64::from((1 << bits) - 1)).find(fits).filter(|_| !fits(&side));
    step.unwrap_or(0.0) + noise
}

/// The most that a transform stretches an axis.
pub fn stretch(transform: &DAffine3) -> f64 {
    (0..3).map(|axis| transform.matrix3.col(axis).length()).fold(0.0, f64::max)
}

/// Moves together the vertices of different grids that rounding alone could have parted.
pub fn close(vertices: &mut [[f64; 3]], mut grids: Vec<Grid>) {
    grids.sort_by(|a, b| b.step.total_cmp(&a.step));
    let error = |grid: usize| 0.5 * 3f64.sqrt() * grids[grid].step;
    // The distinct points of each grid, from the coarsest to the finest, and which of them each vertex is.
    let (mut points, mut point_of) = (Vec::new(), Vec::new());
    for (grid, Grid { vertices: range, .. }) in grids.iter().enumerate() {
        let mut known = HashMap::default();
        for vertex in range.clone() {
            let point = *known.entry(vertices[vertex].map(f64::to_bits)).or_insert_with(|| {
                points.push((vertices[vertex], grid));
                points.len() - 1
            });
            point_of.push((vertex, point));
        }
    }
    let tree =
        RTree::bulk_load(points.iter().enumerate().map(|(i, point)| GeomWithData::new(point.0, i)).collect());
    let mut targets = vec![None; points.len()];
    for (point, &(at, grid)) in points.iter().enumerate() {
        if targets[point].is_some() {
            continue;
        }
        let mut nearest = BTreeMap::from([(grid, (0.0, point))]);
        for other in tree.locate_within_distance(at, 4.0 * error(grid) * error(grid)).map(|found| found.data)
        {
            let (distance, other_grid) = (DVec3::from(at).distance(points[other].0.into()), points[other].1);
            if targets[other].is_none() && distance <= error(grid) + error(other_grid) {
                let best = nearest.entry(other_grid).or_insert((distance, other));
                *best = if distance < best.0 { (distance, other) } else { *best };
            }
        }
        // The last is from the finest grid, so it is the least rounded.
        let target = nearest.values().next_back().map(|&(_, finest)| points[finest].0);
        nearest.values().for_each(|&(_, member)| targets[member] = target);
    }
    for (vertex, point) in point_of {
        vertices[vertex] = targets[point].unwrap_or(vertices[vertex]);
    }
}
