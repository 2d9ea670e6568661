//! Nested, instanced parts, as glTF, 3MF and COLLADA have them, flattened into one mesh.

use foldhash::HashMap;
use glam::DAffine3;

use super::{Place, ReadError, Result, limits, warp::Warp};
use crate::TriangleMesh;

pub struct Part {
    pub place: Place,
    pub mesh: TriangleMesh,
    pub warp: Warp,
    /// Indices of other parts, in range, each with its transform into this part's frame.
    pub children: Vec<(usize, DAffine3)>,
}

impl Part {
    pub fn new(place: Place) -> Self {
        Self { place, mesh: TriangleMesh::default(), warp: Warp::default(), children: Vec::new() }
    }
}

/// What a part comes to with all its descendants.
#[derive(Clone, Copy, Default)]
struct Size {
    triangles: usize,
    vertices: usize,
    instances: usize,
    depth: usize,
}

#[derive(Clone, Copy)]
enum Visit {
    Open,
    Done(Size),
}

/// Measures before it copies, because a few nested parts can stand for billions of triangles.
pub fn flatten(parts: &[Part], root: usize) -> Result<Part> {
    let size = measure(parts, root, 0, &mut HashMap::default(), &mut Vec::new())?;
    let mut warp = Warp::default();
    let mut mesh = TriangleMesh {
        vertices: Vec::with_capacity(size.vertices),
        triangles: Vec::with_capacity(size.triangles),
    };
    for (index, transform) in instances(parts, root) {
        let part = &parts[index];
        let first = mesh.vertices.len() as u32;
        for &vertex in &part.mesh.vertices {
            let place = || Place::item(format!("{}, once transformed,", part.place));
            mesh.push_vertex(transform.transform_point3(vertex.into()).into(), place)?;
        }
        let determinant = transform.matrix3.determinant();
        warp.include(&part.warp, determinant.abs());
        let mirrored = determinant < 0.0;
        let wind = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] }.map(|i| first + i);
        mesh.triangles.extend(part.mesh.triangles.iter().map(wind));
    }
    Ok(Part { mesh, warp, ..Part::new(parts[root].place.clone()) })
}

/// Each placed part with its transform, in the order of the flattened mesh. The scene must have been measured.
pub fn instances(parts: &[Part], root: usize) -> impl Iterator<Item = (usize, DAffine3)> {
    let mut stack = vec![(root, DAffine3::IDENTITY)];
    std::iter::from_fn(move || {
        let (index, transform) = stack.pop()?;
        stack.extend(parts[index].children.iter().rev().map(|&(child, local)| (child, transform * local)));
        Some((index, transform))
    })
}

/// The parts that `root` places, and itself. Each comes after its children.
pub fn placed(parts: &[Part], root: usize) -> Result<Vec<usize>> {
    let mut order = Vec::new();
    measure(parts, root, 0, &mut HashMap::default(), &mut order)?;
    Ok(order)
}

fn measure(
    parts: &[Part],
    index: usize,
    depth: usize,
    visits: &mut HashMap<usize, Visit>,
    order: &mut Vec<usize>,
) -> Result<Size> {
    let Part { place, mesh, children, .. } = &parts[index];
    limits::DEPTH.check(depth)?;
    match visits.get(&index) {
        Some(&Visit::Done(size)) => return Ok(size),
        Some(Visit::Open) => return Err(ReadError::Cycle { place: place.clone() }),
        None => visits.insert(index, Visit::Open),
    };
    let mut size = Size { triangles: mesh.triangles.len(), vertices: mesh.vertices.len(), ..Size::default() };
    for &(child, _) in children {
        let child = measure(parts, child, depth + 1, visits, order)?;
        size = Size {
            triangles: limits::TRIANGLES.check(size.triangles + child.triangles)?,
            vertices: limits::VERTICES.check(size.vertices + child.vertices)?,
            instances: limits::INSTANCES.check(size.instances + child.instances + 1)?,
            depth: limits::DEPTH.check(size.depth.max(child.depth + 1))?,
        };
    }
    visits.insert(index, Visit::Done(size));
    order.push(index);
    Ok(size)
}
