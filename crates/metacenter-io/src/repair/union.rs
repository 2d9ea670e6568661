//! The outer surface of closed shells that cross.

use super::{Fault, Repair, grid};
use crate::TriangleMesh;
use glam::DVec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{MeshGL64, WindingRule};
use metacenter::{Error, solid::Shape};

/// Past this, the exact union would take minutes and gigabytes.
const MOST_TRIANGLES: usize = 2_000_000;

/// Exactly if that can be done, and else on a grid, which is noted in `repairs`.
pub fn counted_once(mesh: &TriangleMesh, at: [f64; 3], repairs: &mut Vec<Repair>) -> Result<Shape, Error> {
    if let Some(shape) = exact_union(mesh) {
        return Ok(shape);
    }
    let (united, doubt) = grid::resampled(mesh);
    let shape = Shape::mesh(&united.vertices, &united.triangles)?;
    repairs.push(Repair::new(
        Fault::Approximated { error: doubt / shape.volume() },
        united.triangles.len(),
        at,
    ));
    Ok(shape)
}

/// `None` if the mesh is too large, or the library fails on it.
pub fn exact_union(mesh: &TriangleMesh) -> Option<Shape> {
    let united =
        (mesh.triangles.len() <= MOST_TRIANGLES).then(|| std::panic::catch_unwind(|| exact(mesh)))?.ok()?;
    Shape::mesh(&united.vertices, &united.triangles).ok()
}

fn exact(mesh: &TriangleMesh) -> TriangleMesh {
    // The library's tolerances grow with the distance from the origin.
    let (low, high) = mesh.bounds();
    let middle = low.midpoint(high);
    let shift = if middle.length() > low.distance(high) { middle } else { DVec3::ZERO };
    let given = MeshGL64 {
        num_prop: 3,
        vert_properties: mesh
            .vertices
            .iter()
            .flat_map(|&vertex| (DVec3::from(vertex) - shift).to_array())
            .collect(),
        tri_verts: mesh.triangles.iter().flatten().map(|&index| index.into()).collect(),
        ..MeshGL64::default()
    };
    let united =
        Manifold::from_mesh_gl64_robust(&given).rebuild_solid(WindingRule::Positive).get_mesh_gl64(-1);
    TriangleMesh {
        vertices: united
            .vert_properties
            .chunks_exact(united.num_prop.max(3) as usize)
            .map(|vertex| (DVec3::from_slice(vertex) + shift).into())
            .collect(),
        triangles: united
            .tri_verts
            .as_chunks::<3>()
            .0
            .iter()
            .map(|triangle| triangle.map(|index| index as u32))
            .collect(),
    }
}
