//! The readers, held to closed forms on files that the tests generate.

mod collada;
mod compressed;
mod damage;
mod drawing;
mod gltf;
mod loading;
mod obj;
mod outline;
mod panels;
mod ply;
mod points;
mod samples;
mod slicer;
mod stl;
mod three_mf;

use std::io::ErrorKind;

use glam::DVec3;
use metacenter_io::{MeshFile, ReadError, TriangleMesh, parse_mesh};

fn parse(name: &str, bytes: impl AsRef<[u8]>) -> Result<MeshFile, ReadError> {
    parse_mesh(name, bytes.as_ref(), |_| Err(ErrorKind::NotFound.into()))
}

#[track_caller]
fn mesh(name: &str, bytes: impl AsRef<[u8]>) -> TriangleMesh {
    parse(name, bytes).unwrap().mesh
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, words: &str) {
    let message = parse(name, bytes).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

/// After repair, in the file's own numbers.
#[track_caller]
fn assert_solid(file: &MeshFile, expected: f64, share: f64) {
    let volume = file.to_shape().unwrap().shape.volume() / file.meters_per_unit.unwrap_or(1.0).powi(3);
    assert!((volume / expected - 1.0).abs() <= share, "{volume} is not {expected}");
}

#[track_caller]
fn assert_warns(warnings: &[String], words: &str) {
    assert!(matches!(warnings, [only] if only.contains(words)), "no `{words}` alone in {warnings:?}");
}

fn faces(mesh: &TriangleMesh) -> impl Iterator<Item = [DVec3; 3]> {
    mesh.triangles.iter().map(|triangle| triangle.map(|i| mesh.vertices[i as usize].into()))
}

fn area(mesh: &TriangleMesh) -> f64 {
    faces(mesh).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

#[track_caller]
fn assert_volume(mesh: &TriangleMesh, expected: f64) {
    let origin = DVec3::from(mesh.vertices[0]) - 0.5;
    let volume: f64 = faces(mesh).map(|[a, b, c]| (a - origin).dot((b - a).cross(c - a)) / 6.0).sum();
    assert!((volume - expected).abs() < 1e-9, "{volume} is not {expected}");
}

#[track_caller]
fn assert_bounds(mesh: &TriangleMesh, low: [f64; 3], high: [f64; 3]) {
    let all = || faces(mesh).flatten();
    let found = (all().reduce(DVec3::min).unwrap(), all().reduce(DVec3::max).unwrap());
    assert!(found.0.abs_diff_eq(low.into(), 1e-9) && found.1.abs_diff_eq(high.into(), 1e-9), "{found:?}");
}
