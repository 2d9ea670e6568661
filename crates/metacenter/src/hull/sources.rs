//! A hull as the sheet of sources that makes its waves. The axes are the ship's: x forward, y to port and z up.

use super::facets::{Facet, corners_below};
use crate::law::wave_making::{COLUMNS, ROWS};
use crate::shape::bounds::Bounds;
use crate::shape::cut::Below;
use crate::shape::form::polygon::edges;
use glam::DVec3;

/// Σ nₓA in each cell of a grid over the bounds, from aft and from the top down. By Green's theorem that is ∮ y dz
/// around each facet's part of the cell. A level edge adds nothing, so facets are cut into columns but not into rows.
pub(super) fn sources(facets: impl Iterator<Item = Facet>, bounds: Bounds) -> Vec<[f64; ROWS]> {
    let cell = DVec3::new(bounds.size().x / COLUMNS as f64, 1.0, -bounds.size().z / ROWS as f64);
    let (origin, mut columns) = (bounds.min.with_z(bounds.max.z), vec![[0.0; ROWS]; COLUMNS]);
    for facet in facets.map(|facet| facet.map(|corner| (corner - origin) / cell)) {
        let reach = Bounds::of(facet);
        let [first, last] = [reach.min.x, reach.max.x].map(|x| (x as usize).min(COLUMNS - 1));
        for (index, column) in columns.iter_mut().enumerate().take(last + 1).skip(first) {
            // Its own ends are left uncut, or a face that lies in a wall would be lost.
            let aft = index as f64 - f64::from(index == first);
            let fore = (index + 1) as f64 + f64::from(index == last);
            let part = corners_below(&facet, &Below { up: DVec3::X, level: fore });
            let part = corners_below(&part, &Below { up: DVec3::NEG_X, level: -aft });
            edges(&part).for_each(|edge| add_edge(column, edge, cell.z));
        }
    }
    columns
}

/// Adds ∫ y dz along an edge whose z is in rows, each of this `height`.
fn add_edge(column: &mut [f64; ROWS], [from, to]: [DVec3; 2], height: f64) {
    if from.z == to.z {
        return;
    }
    let slope = (to.y - from.y) / (to.z - from.z);
    let [first, last] = [from.z.min(to.z), from.z.max(to.z)].map(|z| z as usize);
    for (row, source) in column.iter_mut().enumerate().take(last + 1).skip(first) {
        let [start, end] = [from.z, to.z].map(|z| z.max(row as f64).min(row as f64 + 1.0));
        *source += (from.y + slope * (0.5 * (start + end) - from.z)) * (end - start) * height;
    }
}

#[test]
fn a_wedge_has_sources_where_its_sides_close_in() {
    // Seen from above, a triangle 4 long and 2 wide at its flat stern. It is 1 deep.
    let corner = |x: f64, y: f64, z: f64| DVec3::new(x, y, z);
    let side = |[a, b]: [[f64; 2]; 2]| {
        let [low, high] = [-1.0, 0.0].map(|z| [corner(a[0], a[1], z), corner(b[0], b[1], z)]);
        [[low[0], low[1], high[1]], [low[0], high[1], high[0]]]
    };
    let walls = [[[0.0, -1.0], [4.0, 0.0]], [[4.0, 0.0], [0.0, 1.0]], [[0.0, 1.0], [0.0, -1.0]]];
    let facets = walls.map(side).concat();
    let found = sources(facets.iter().copied(), Bounds::of(facets.concat()));
    let (stern, sides) = (-2.0 / ROWS as f64, 2.0 / (ROWS * COLUMNS) as f64);
    for (index, column) in found.iter().enumerate() {
        let expected = if index == 0 { stern + sides } else { sides };
        assert!(column.iter().all(|source| (source - expected).abs() < 1e-12), "{index}: {column:?}");
    }
}
