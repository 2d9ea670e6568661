//! Nested, instanced parts, as glTF and 3MF have them, flattened into one mesh.

use glam::DAffine3;

use super::{Place, ReadError, Result, limits};
use crate::TriangleMesh;

pub struct Part {
    pub place: Place,
    pub mesh: TriangleMesh,
    /// Indices of other parts, in range, each with its transform into this part's frame.
    pub children: Vec<(usize, DAffine3)>,
}

impl Part {
    pub fn new(place: Place) -> Self {
        Self { place, mesh: TriangleMesh::default(), children: Vec::new() }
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
    Pending,
    Open,
    Done(Size),
}

/// Measures before it copies, because a few nested parts can stand for billions of triangles.
pub fn flatten(parts: &[Part], root: usize) -> Result<TriangleMesh> {
    let size = measure(parts, root, 0, &mut vec![Visit::Pending; parts.len()])?;
    let mut mesh = TriangleMesh {
        vertices: Vec::with_capacity(size.vertices),
        triangles: Vec::with_capacity(size.triangles),
    };
    let mut stack = vec![(root, DAffine3::IDENTITY)];
    while let Some((index, transform)) = stack.pop() {
        let part = &parts[index];
        let first = mesh.vertices.len() as u32;
        for &vertex in &part.mesh.vertices {
            let place = || Place::item(format!("{}, once transformed,", part.place));
            mesh.push_vertex(transform.transform_point3(vertex.into()).into(), place)?;
        }
        let mirrored = transform.matrix3.determinant() < 0.0;
        let wind = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] }.map(|i| first + i);
        mesh.triangles.extend(part.mesh.triangles.iter().map(wind));
        stack.extend(part.children.iter().rev().map(|&(child, local)| (child, transform * local)));
    }
    Ok(mesh)
}

fn measure(parts: &[Part], index: usize, depth: usize, visits: &mut [Visit]) -> Result<Size> {
    let Part { place, mesh, children } = &parts[index];
    limits::DEPTH.check(depth)?;
    match visits[index] {
        Visit::Done(size) => return Ok(size),
        Visit::Open => return Err(ReadError::Cycle { place: place.clone() }),
        Visit::Pending => visits[index] = Visit::Open,
    }
    let mut size = Size { triangles: mesh.triangles.len(), vertices: mesh.vertices.len(), ..Size::default() };
    for &(child, _) in children {
        let child = measure(parts, child, depth + 1, visits)?;
        size = Size {
            triangles: limits::TRIANGLES.check(size.triangles + child.triangles)?,
            vertices: limits::VERTICES.check(size.vertices + child.vertices)?,
            instances: limits::INSTANCES.check(size.instances + child.instances + 1)?,
            depth: limits::DEPTH.check(size.depth.max(child.depth + 1))?,
        };
    }
    visits[index] = Visit::Done(size);
    Ok(size)
}
