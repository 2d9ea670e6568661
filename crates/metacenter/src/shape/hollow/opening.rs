//! Tells a vent from a puddle, and the floor of a hollow from a sump in it.

use super::basins::Basin;
use crate::math::order::sort_by_number;
use crate::shape::cut::Below;
use crate::shape::form::polygon::{crossing, edges};
use crate::shape::geometry::Geometry;
use crate::shape::part::SIDES;
use glam::DVec3;

/// The heights at which a small basin's width is measured, so that a pipe in the bottom of a dish is found too.
const LEVELS: u32 = 16;
/// The cosine of the steepest slope that is still a floor.
const LEVEL: f64 = 0.97;
/// A floor covers this share of a hollow's plan.
const FLOOR: f64 = 0.3;

/// Whether a basin, or if it `is_small` any lower part of it, is deeper than its least width.
pub(super) fn is_vent<const N: usize>(
    basin: &Basin,
    points: &[DVec3],
    cells: &[[u32; N]],
    up: DVec3,
    is_small: bool,
) -> bool {
    let [floor, spill] = basin.heights;
    let is_narrow = |level: u32| {
        let depth = (spill - floor) * (f64::from(level) - 1e-3) / f64::from(LEVELS);
        let lining = basin.cells.iter().map(|&cell| cells[cell].map(|corner| points[corner as usize]));
        depth > least_width(lining, &Below { up, level: floor + depth })
    };
    // A pointed bottom is narrow at any small depth, but no narrower for its depth than it is higher up.
    (if is_small { 1 } else { LEVELS }..=LEVELS).rev().any(is_narrow)
}

/// Of the pool that a lining holds at a level.
fn least_width<const N: usize>(lining: impl Iterator<Item = [DVec3; N]>, water: &Below) -> f64 {
    let shore = |cell: [DVec3; N]| {
        let mut ends = [None; 2];
        for edge in edges(&cell) {
            let end = &mut ends[usize::from(water.depth(edge[0]) > 0.0)];
            *end = end.or(crossing(edge, water));
        }
        Some([ends[0]?, ends[1]?])
    };
    let shore: Vec<[DVec3; 2]> = lining.filter_map(shore).collect();
    let Some(&[origin, _]) = shore.first() else { return f64::MAX };
    let width = |across: DVec3| {
        let offsets = shore.iter().map(|side| side[0].dot(across));
        offsets.clone().fold(f64::MIN, f64::max) - offsets.fold(f64::MAX, f64::min)
    };
    if N == 2 {
        return width(DVec3::X);
    }
    // A convex pool is narrowest square to one of its sides. The hydraulic diameter serves for several, or a bent one.
    let sides = shore
        .iter()
        .step_by(1 + shore.len() / 64)
        .filter_map(|&[from, to]| (to - from).cross(water.up).try_normalize());
    let area: f64 =
        shore.iter().map(|&[from, to]| 0.5 * (from - origin).cross(to - origin).dot(water.up)).sum();
    let perimeter: f64 = shore.iter().map(|&[from, to]| from.distance(to)).sum();
    sides.map(width).fold(4.0 * area.abs() / perimeter, f64::min)
}

/// The height of a hollow's floor: the highest at or above which much of it is level, or else its lowest point.
pub(super) fn floor(hollow: &Geometry, up: DVec3) -> f64 {
    let mut undersides = Vec::new();
    for part in &hollow.parts {
        undersides.extend(part.faces(SIDES).map(|[a, b, c]| ((a + b + c) / 3.0, (c - a).cross(b - a))));
        for ring in part.rings(SIDES) {
            undersides.extend(edges(&ring).map(|[from, to]| (from.midpoint(to), DVec3::Z.cross(to - from))));
        }
    }
    undersides.retain(|(_, normal)| normal.dot(up) > 0.0);
    let mut lacking = FLOOR * undersides.iter().map(|(_, normal)| normal.dot(up)).sum::<f64>();
    undersides.retain(|(_, normal)| normal.dot(up) > LEVEL * normal.length());
    sort_by_number(&mut undersides, |(middle, _)| -middle.dot(up));
    let enough = undersides.into_iter().find(|(_, normal)| {
        lacking -= normal.dot(up);
        lacking <= 0.0
    });
    enough.map_or_else(|| -hollow.reach(-up), |(middle, _)| middle.dot(up))
}
