//! The outer surface of closed shells that cross.

use super::{Fault, Repair, grid, rays};
use crate::TriangleMesh;
use crate::edges::{Edges, Sets, area_vector, corners};
use glam::DVec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{MeshGL64, OpType, WindingRule};
use metacenter::{Error, solid::Shape};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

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

/// What a closed mesh winds round at least once. `None` if it is too large, or the library fails on it.
pub fn exact_union(mesh: &TriangleMesh) -> Option<Shape> {
    if mesh.triangles.len() > MOST_TRIANGLES {
        return None;
    }
    // The library's tolerances grow with the distance from the origin.
    let (low, high) = mesh.bounds();
    let middle = low.midpoint(high);
    let shift = if middle.length() > low.distance(high) { middle } else { DVec3::ZERO };
    let points: Vec<DVec3> = mesh.vertices.iter().map(|&vertex| DVec3::from(vertex) - shift).collect();
    let attempt = |unite: fn(&[DVec3], &[[u32; 3]]) -> Option<Manifold>| {
        std::panic::catch_unwind(|| Some(exported(&unite(&points, &mesh.triangles)?, shift))).ok()?
    };
    let shape = |united: TriangleMesh| Shape::mesh(&united.vertices, &united.triangles).ok();
    let quick = attempt(part_by_part).filter(|united| fills_the_same(mesh, united)).and_then(shape);
    quick
        .or_else(|| attempt(|points, triangles| Some(arranged(&imported(points, triangles)))).and_then(shape))
}

/// Whether lines through two closed meshes are inside both or neither. A union in floating point can cut a corner
/// where faces lie all but in one plane.
fn fills_the_same(given: &TriangleMesh, united: &TriangleMesh) -> bool {
    const LINES: usize = 128 * 128;
    let (low, high) = given.bounds();
    let starts: Vec<DVec3> =
        (0..LINES).map(rays::spread).map(|[x, y]| low + (high - low) * DVec3::new(x, y, 0.5)).collect();
    let mut lines = vec![Vec::new(); LINES];
    for (which, mesh) in [given, united].into_iter().enumerate() {
        rays::cast(mesh.faces(), &starts, rays::slanted(), |hit| {
            lines[hit.line].push((hit.distance, which, hit.step))
        });
    }
    // The lengths that are inside neither, one and both.
    let mut lengths = [0.0; 3];
    for mut line in lines {
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut windings = [0; 2];
        for pair in line.windows(2) {
            windings[pair[0].1] += pair[0].2;
            lengths[windings.iter().filter(|&&winding| winding > 0).count()] += pair[1].0 - pair[0].0;
        }
    }
    lengths[1] <= 1e-7 * lengths[2]
}

/// In rational arithmetic, which takes any closed surface and is ten times slower.
fn arranged(manifold: &Manifold) -> Manifold {
    manifold.rebuild_solid(WindingRule::Positive)
}

pub fn exported(manifold: &Manifold, shift: DVec3) -> TriangleMesh {
    let mesh = manifold.get_mesh_gl64(-1);
    let positions = mesh.vert_properties.chunks_exact(mesh.num_prop.max(3) as usize);
    let triangles = mesh.tri_verts.as_chunks::<3>().0.iter();
    TriangleMesh {
        vertices: positions.map(|vertex| (DVec3::from_slice(vertex) + shift).into()).collect(),
        triangles: triangles.map(|triangle| triangle.map(|index| index as u32)).collect(),
    }
}

pub fn imported(points: &[DVec3], triangles: &[[u32; 3]]) -> Manifold {
    let mut used = triangles.as_flattened().to_vec();
    used.sort_unstable();
    used.dedup();
    Manifold::from_mesh_gl64_robust(&MeshGL64 {
        num_prop: 3,
        vert_properties: used.iter().flat_map(|&vertex| points[vertex as usize].to_array()).collect(),
        tri_verts: triangles
            .iter()
            .flatten()
            .map(|vertex| used.partition_point(|other| other < vertex) as u64)
            .collect(),
        ..MeshGL64::default()
    })
}

/// In floating point, which needs each part to be a solid on its own. `None` if one is a void, or no manifold.
fn part_by_part(points: &[DVec3], triangles: &[[u32; 3]]) -> Option<Manifold> {
    let solid = |faces: Vec<u32>| {
        let faces: Vec<[u32; 3]> = faces.into_iter().map(|face| triangles[face as usize]).collect();
        let cone = |face: [DVec3; 3]| area_vector(face).dot(face[0] - points[faces[0][0] as usize]);
        let is_solid = faces.iter().map(|&face| cone(corners(points, face))).sum::<f64>() > 0.0;
        let part = is_solid.then(|| imported(points, &faces)).filter(|part| !part.is_empty())?;
        Some(if part.has_self_intersections() { arranged(&part) } else { part })
            .filter(|part| !part.as_impl().is_soup)
    };
    let parts: Vec<Manifold> =
        closed_parts(points.len(), triangles).into_iter().map(solid).collect::<Option<_>>()?;
    let mut layers: Vec<Manifold> = layers(parts).iter().map(|layer| Manifold::compose(layer)).collect();
    while layers.len() > 1 {
        layers = layers.chunks(2).map(|pair| Manifold::batch_boolean(pair, OpType::Add)).collect();
    }
    layers.pop()
}

/// The least sets of faces that are closed.
fn closed_parts(vertex_count: usize, triangles: &[[u32; 3]]) -> Vec<Vec<u32>> {
    let edges = Edges::new(vertex_count, triangles);
    let mut parts = Sets::of_faces(triangles.len(), edges.iter());
    for edge in edges.iter().filter(|edge| edge.len() > 2) {
        parts.ends_at(edge).windows(2).for_each(|pair| parts.join(pair[0].face, pair[1].face));
    }
    parts.groups()
}

/// Sorts parts into a few layers, in each of which no two have bounds that meet. So the number of unions
/// follows how deep the parts are heaped, and not how many there are.
fn layers(parts: Vec<Manifold>) -> Vec<Vec<Manifold>> {
    let envelope = |part: &Manifold| {
        let bounds = part.bounding_box();
        let [low, high] = [bounds.min, bounds.max].map(|corner| [corner.x, corner.y, corner.z]);
        AABB::from_corners(low, high)
    };
    let entries = parts
        .iter()
        .enumerate()
        .map(|(index, part)| GeomWithData::new(Rectangle::from(envelope(part)), index));
    let boxes = RTree::bulk_load(entries.collect());
    let (mut layers, mut layer_of) = (Vec::<Vec<Manifold>>::new(), Vec::new());
    for part in parts {
        let (mut is_taken, mut neighbors) = (vec![false; layers.len()], 0);
        for neighbor in boxes.locate_in_envelope_intersecting(envelope(&part)) {
            neighbors += 1;
            if let Some(&layer) = layer_of.get(neighbor.data) {
                is_taken[layer] = true;
            }
        }
        let layer = is_taken.iter().position(|taken| !taken).unwrap_or(layers.len());
        layers.resize_with(layers.len().max(layer + 1), Vec::new);
        layers[layer].push(divided(part, neighbors));
        layer_of.push(layer);
    }
    layers
}

/// Cutting holes in one face costs the square of their number, so a part that many others meet gets smaller faces.
fn divided(part: Manifold, neighbors: usize) -> Manifold {
    const ON_ONE_FACE: usize = 64;
    let faces = neighbors / ON_ONE_FACE;
    if faces < 8 { part } else { part.refine_to_length((part.surface_area() / faces as f64).sqrt()) }
}
