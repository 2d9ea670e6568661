//! The kinds of collider that engines have and the library has not, as meshes and polygons.

use crate::repair::union::exported;
use crate::unite::filled;
use glam::{DVec2, DVec3, IVec3};
use manifold_rust::cross_section::CrossSection;
use manifold_rust::manifold::Manifold;
use metacenter::{Error, planar, solid};
use std::collections::BTreeSet;
use std::f64::consts::{PI, TAU};

/// Facets in a full turn around a rounded edge. They lose 0.6% of what that edge adds.
const SIDES: u32 = 32;

/// All that is within `radius` of the convex hull of these points.
pub fn rounded_solid(points: &[[f64; 3]], radius: f64) -> Result<solid::Shape, Error> {
    let mut offsets = vec![DVec3::ZERO];
    for ring in (0..=SIDES / 2).filter(|_| radius > 0.0) {
        let down = spoke(PI * f64::from(ring) / f64::from(SIDES / 2));
        let count = if ring % (SIDES / 2) == 0 { 1 } else { SIDES };
        let around = (0..count).map(|side| spoke(TAU * f64::from(side) / f64::from(SIDES)) * down.y);
        offsets.extend(around.map(|level| DVec3::new(level.x, down.x, level.y) * radius));
    }
    let spread = |&point: &[f64; 3]| {
        offsets.iter().map(move |&offset| (DVec3::from(point) + offset).to_array().into())
    };
    let hull = exported(&Manifold::hull(&points.iter().flat_map(spread).collect::<Vec<_>>()), DVec3::ZERO);
    solid::Shape::mesh(&hull.vertices, &hull.triangles)
}

/// The same in 2D.
pub fn rounded_planar(points: &[[f64; 2]], radius: f64) -> Result<planar::Shape, Error> {
    let spread = |&point: &[f64; 2]| {
        let offset = move |side: u32| spoke(TAU * f64::from(side) / f64::from(SIDES)) * radius;
        (0..SIDES).map(move |side| (DVec2::from(point) + offset(side)).to_array().into())
    };
    let hull = CrossSection::hull_points(&points.iter().flat_map(spread).collect::<Vec<_>>()).to_polygons();
    planar::Shape::polygon(&hull.iter().flatten().map(|corner| [corner.x, corner.y]).collect::<Vec<_>>())
}

/// With the same bits on every machine, and exact along the axes.
fn spoke(angle: f64) -> DVec2 {
    DVec2::new(libm::cos(angle), libm::sin(angle)).map(|part| if part.abs() < 1e-12 { 0.0 } else { part })
}

/// Boxes of one size. That of a cell reaches from `cell × size` to `(cell + 1) × size`.
pub fn voxels_solid(cells: &[[i32; 3]], size: [f64; 3]) -> Result<solid::Shape, Error> {
    let (cells, mut corners): (BTreeSet<[i32; 3]>, _) = (cells.iter().copied().collect(), Vec::new());
    for (&cell, axis) in cells.iter().flat_map(|cell| (0..3).map(move |axis| (cell, axis))) {
        let [out, u, v] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
        let cell = IVec3::from(cell);
        for (beyond, start, [u, v]) in [(out, out, [u, v]), (-out, IVec3::ZERO, [v, u])] {
            if !cells.contains(&cell.wrapping_add(beyond).to_array()) {
                let corner = |step: IVec3| {
                    ((cell.as_dvec3() + (start + step).as_dvec3()) * DVec3::from(size)).to_array()
                };
                corners.extend([IVec3::ZERO, u, u + v, IVec3::ZERO, u + v, v].map(corner));
            }
        }
    }
    let triangles: Vec<_> =
        (0..corners.len() as u32 / 3).map(|face| [0, 1, 2].map(|at| 3 * face + at)).collect();
    solid::Shape::mesh(&corners, &triangles)
}

/// The same in 2D.
pub fn voxels_planar(cells: &[[i32; 2]], [width, height]: [f64; 2]) -> Result<planar::Shape, Error> {
    let square = |cell: &[i32; 2]| {
        let [x, y] = cell.map(f64::from);
        [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]]
            .map(|[x, y]| [x * width, y * height])
            .to_vec()
    };
    filled(&cells.iter().map(square).collect())
}
