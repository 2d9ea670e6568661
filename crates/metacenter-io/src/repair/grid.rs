//! The last resort for a tangle: sample what is inside on a grid, and wrap that.

use crate::TriangleMesh;
use crate::edges::area_vector;
use glam::{DVec2, DVec3};
use std::collections::HashMap;

const CELLS: usize = 160;

/// A closed surface round the places that `mesh` winds round at least once, and a bound on the error in
/// its volume: each face may be off by half a cell.
pub fn resampled(mesh: &TriangleMesh) -> (TriangleMesh, f64) {
    let (low, high) = mesh.bounds();
    // One empty cell all round closes the surface, and the odd offset keeps samples off modelled edges.
    let cell = (high - low) / (CELLS - 2) as f64;
    let origin = low - cell * DVec3::new(0.500_123, 0.499_871, 0.500_057);
    let index = |[x, y, z]: [usize; 3]| (x * CELLS + y) * CELLS + z;
    let mut winding = vec![0i16; CELLS * CELLS * CELLS];
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|corner| (DVec3::from(mesh.vertices[corner as usize]) - origin) / cell);
        let (from, to) = (a.min(b).min(c).ceil(), a.max(b).max(c));
        for (x, y) in (from.x as usize..=to.x as usize)
            .flat_map(|x| (from.y as usize..=to.y as usize).map(move |y| (x, y)))
        {
            let [p, q, r] = [a, b, c].map(|corner| corner.truncate() - DVec2::new(x as f64, y as f64));
            let weights = DVec3::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
            if weights.min_element() > 0.0 || weights.max_element() < 0.0 {
                let above = (weights.dot(DVec3::new(a.z, b.z, c.z)) / weights.element_sum()).ceil() as usize;
                let change = &mut winding[index([x, y, above.min(CELLS - 1)])];
                *change = change.wrapping_add(if weights.x < 0.0 { 1 } else { -1 });
            }
        }
    }
    for column in winding.chunks_mut(CELLS) {
        (1..CELLS - 1).for_each(|z| column[z] = column[z].wrapping_add(column[z - 1]));
        column[CELLS - 1] = 0;
    }

    // A square between each two samples that differ, whose corners are drawn toward the squares around them.
    let (mut numbers, mut sums, mut triangles) = (HashMap::new(), Vec::<(DVec3, f64)>::new(), Vec::new());
    for (at, axis) in (0..winding.len()).flat_map(|flat| {
        (0..3).map(move |axis| ([flat / (CELLS * CELLS), flat / CELLS % CELLS, flat % CELLS], axis))
    }) {
        let (mut next, inside) = (at, winding[index(at)] > 0);
        next[axis] += 1;
        if next[axis] == CELLS || (winding[index(next)] > 0) == inside {
            continue;
        }
        let center = DVec3::from_array(at.map(|step| step as f64)) + 0.5 * DVec3::AXES[axis];
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(u, v)| {
            let mut corner = next;
            (corner[(axis + 1) % 3], corner[(axis + 2) % 3]) =
                (at[(axis + 1) % 3] + u, at[(axis + 2) % 3] + v);
            let number = *numbers.entry(corner).or_insert(sums.len());
            sums.resize(numbers.len(), (DVec3::ZERO, 0.0));
            sums[number] = (sums[number].0 + center, sums[number].1 + 1.0);
            number as u32
        });
        triangles.extend(if inside { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] });
    }
    let vertices: Vec<DVec3> = sums.into_iter().map(|(sum, count)| origin + sum / count * cell).collect();
    let given = mesh
        .triangles
        .iter()
        .map(|triangle| area_vector(triangle.map(|corner| mesh.vertices[corner as usize].into())));
    let doubt = given.map(|area| 0.5 * area.abs().dot(cell)).sum();
    (TriangleMesh { vertices: vertices.into_iter().map(Into::into).collect(), triangles }, doubt)
}

#[test]
fn resampled_union_of_two_spheres_is_within_its_stated_error() {
    use metacenter::Shape;
    let (mut vertices, mut triangles) = Shape::sphere(1.0).unwrap().to_mesh();
    let count = vertices.len() as u32;
    vertices.extend(vertices.clone().into_iter().map(|[x, y, z]| [x + 0.6, y + 0.8, z]));
    triangles.extend(triangles.clone().into_iter().map(|triangle| triangle.map(|index| index + count)));
    let (united, doubt) = resampled(&TriangleMesh { vertices, triangles });
    let (volume, exact) =
        (Shape::mesh(&united.vertices, &united.triangles).unwrap().volume(), 2.25 * std::f64::consts::PI);
    assert!((volume - exact).abs() < doubt && doubt < 0.05 * exact, "{volume} ± {doubt}");
}
