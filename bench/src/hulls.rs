//! The reference hulls, and the poses that they are measured in.

use anyhow::Result;
use glam::DVec3;
use metacenter::{Axis, solid::Shape};
use metacenter_io::{TriangleMesh, read_mesh};
use std::collections::HashMap;
use std::path::PathBuf;

/// Something that a case needs is not on this machine.
#[derive(Debug)]
pub struct Skipped(pub String);

impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Skipped {}

pub fn path(name: &str) -> Result<PathBuf> {
    let path = PathBuf::from(std::env::var_os("METACENTER_SHARED").unwrap_or_else(|| "../shared".into()))
        .join("hulls")
        .join(name);
    if path.exists() { Ok(path) } else { Err(Skipped(format!("needs {name} from METACENTER_SHARED")).into()) }
}

/// The DTMB 5415 with each of its 3,436 triangles split in four, `splits` times over.
pub fn dtmb_mesh(splits: u32) -> Result<TriangleMesh> {
    let (vertices, triangles) = read_mesh(&path("dtmb5415.stl")?)?.mesh.to_shape()?.shape.to_mesh();
    Ok((0..splits).fold(TriangleMesh { vertices, triangles }, |mesh, _| subdivided(mesh)))
}

pub fn dtmb(splits: u32) -> Result<Shape> {
    let mesh = dtmb_mesh(splits)?;
    Ok(Shape::mesh(&mesh.vertices, &mesh.triangles)?.with_axes(Axis::Z, None)?)
}

pub fn subdivided(TriangleMesh { mut vertices, triangles }: TriangleMesh) -> TriangleMesh {
    let mut middles = HashMap::new();
    let mut middle = |a: u32, b: u32| {
        *middles.entry((a.min(b), a.max(b))).or_insert_with(|| {
            vertices.push(DVec3::from(vertices[a as usize]).midpoint(vertices[b as usize].into()).into());
            vertices.len() as u32 - 1
        })
    };
    let split = |[a, b, c]: [u32; 3]| {
        let (ab, bc, ca) = (middle(a, b), middle(b, c), middle(c, a));
        [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
    };
    let triangles = triangles.into_iter().flat_map(split).collect();
    TriangleMesh { vertices, triangles }
}

/// Points spread evenly over -1..1 in three dimensions, the same in every run.
pub fn spread(count: usize) -> impl Iterator<Item = DVec3> {
    const STRIDES: DVec3 = DVec3::new(0.819_172_513_396, 0.671_043_606_704, 0.549_700_477_902);
    (1..=count).map(|index| (STRIDES * index as f64).fract() * 2.0 - 1.0)
}

/// Up vectors and levels for the DTMB 5415: heel to ±60°, trim to ±2°, and drafts from 4 m to 8 m.
pub fn ship_planes(count: usize) -> Vec<(DVec3, f64)> {
    let plane = |mix: DVec3| {
        let (heel, trim) = ((60.0 * mix.x).to_radians(), (2.0 * mix.y).to_radians());
        let up = DVec3::new(-trim.sin(), trim.cos() * heel.sin(), trim.cos() * heel.cos());
        (up, up.dot(DVec3::new(71.0, 0.0, 6.0 + 2.0 * mix.z)))
    };
    spread(count).map(plane).collect()
}
