//! Saves a solid's surface.

use crate::output::Output;
use anyhow::{Context, Result, bail};
use glam::DVec3;
use metacenter::{Axis, Dimension, Shape, solid};
use std::io::Write;
use std::path::Path;

/// Returns the axis that is up in the file: its format's own, so that it reads back upright.
pub fn write<D: Dimension>(shape: &Shape<D>, path: &Path, mut out: Output) -> Result<Axis> {
    let solid: &solid::Shape =
        (shape as &dyn std::any::Any).downcast_ref().context("--write is for 3D shapes")?;
    let (mut vertices, triangles) = solid.to_mesh();
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let up = if extension == "obj" { Axis::Y } else { Axis::Z };
    for vertex in vertices.iter_mut().filter(|_| up != shape.up()) {
        let [x, y, z] = *vertex;
        *vertex = if up == Axis::Y { [x, z, -y] } else { [x, -z, y] };
    }
    match extension.to_str() {
        Some("obj") => {
            vertices.iter().try_for_each(|[x, y, z]| writeln!(out, "v {x} {y} {z}"))?;
            triangles.iter().try_for_each(|[a, b, c]| writeln!(out, "f {} {} {}", a + 1, b + 1, c + 1))?;
        }
        Some("ply") => {
            writeln!(out, "ply\nformat ascii 1.0\nelement vertex {}", vertices.len())?;
            writeln!(out, "property double x\nproperty double y\nproperty double z")?;
            writeln!(
                out,
                "element face {}\nproperty list uchar uint vertex_indices\nend_header",
                triangles.len()
            )?;
            vertices.iter().try_for_each(|[x, y, z]| writeln!(out, "{x} {y} {z}"))?;
            triangles.iter().try_for_each(|[a, b, c]| writeln!(out, "3 {a} {b} {c}"))?;
        }
        Some("stl") => {
            write!(out, "{:80}", "Metacenter, in metres")?;
            out.write_all(&(triangles.len() as u32).to_le_bytes())?;
            for [a, b, c] in
                triangles.iter().map(|triangle| triangle.map(|index| DVec3::from(vertices[index as usize])))
            {
                let vectors = [(b - a).cross(c - a).normalize_or_zero(), a, b, c];
                vectors
                    .iter()
                    .flat_map(DVec3::to_array)
                    .try_for_each(|x| out.write_all(&(x as f32).to_le_bytes()))?;
                out.write_all(&[0, 0])?;
            }
        }
        _ => bail!("--write {}: end the name in .obj, .stl or .ply", path.display()),
    }
    out.finish("").map(|()| up)
}
