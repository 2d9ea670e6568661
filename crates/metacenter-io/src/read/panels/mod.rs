//! The meshes of panel methods: quads on the wetted surface, with z up, and perhaps only a half or a quarter.

pub mod nemoh;
mod numbers;
pub mod wamit;

use glam::DVec3;
use metacenter::Axis;

use super::{MeshFile, Place, Result, limits};
use crate::TriangleMesh;

/// A triangle repeats a corner. A warped quad is split about its centre, which gives the volume of the bilinear
/// surface whichever corner comes first.
fn push_panel(mesh: &mut TriangleMesh, corners: [u32; 4], place: impl FnOnce() -> Place) -> Result<()> {
    let points = corners.map(|corner| DVec3::from(mesh.vertices[corner as usize]));
    let distinct: Vec<u32> =
        (0..4).filter(|&i| !points[..i].contains(&points[i])).map(|i| corners[i]).collect();
    let center = points.iter().sum::<DVec3>() / 4.0;
    let normal = (points[2] - points[0]).cross(points[3] - points[1]);
    let is_flat =
        (points[0] - center).dot(normal).abs() <= 1e-9 * normal.length() * points[0].distance(center);
    let folds = |i: usize| (points[i] - center).cross(points[(i + 1) % 4] - center).dot(normal) <= 0.0;
    if distinct.len() < 4 || is_flat || (0..4).any(folds) {
        return mesh.push_face(&distinct);
    }
    let center = mesh.push_vertex(center.into(), place)?;
    (0..4).try_for_each(|i| mesh.push_face(&[center, corners[i], corners[(i + 1) % 4]]))
}

/// The whole body, given whether x = 0 and y = 0 are planes of symmetry.
fn completed(mut mesh: TriangleMesh, symmetry: [bool; 2], meters_per_unit: Option<f64>) -> Result<MeshFile> {
    let (mut warnings, (low, high)) = (Vec::new(), mesh.bounds());
    for axis in (0..2).filter(|&axis| symmetry[axis]) {
        if high[axis].min(-low[axis]) > 1e-3 * (high - low)[axis] {
            warnings.push(format!(
                "it is declared symmetric about {} = 0 and was mirrored, but has panels on both sides of that \
                 plane; check its symmetry flag",
                ["x", "y"][axis]
            ));
        }
        limits::TRIANGLES.check(2 * mesh.triangles.len())?;
        let first = limits::VERTICES.check(2 * mesh.vertices.len())? as u32 / 2;
        let image = mesh.clone().scaled([0, 1, 2].map(|other| if other == axis { -1.0 } else { 1.0 }));
        mesh.vertices.extend(image.vertices);
        mesh.triangles.extend(image.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
    }
    Ok(MeshFile::new(mesh, meters_per_unit, Axis::Z, warnings))
}
