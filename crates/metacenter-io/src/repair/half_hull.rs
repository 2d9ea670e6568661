//! Hulls that are modelled on one side of their centre plane only.

use super::shells::{self, Shell, area_vector, corners};
use super::{Fault, Repair};
use crate::TriangleMesh;
use crate::triangle_mesh::bounds_of;
use glam::DVec3;

/// The sides of the bounds that could be a centre plane, those across the beam first. Only with `any` do those
/// across the length count.
fn sides((low, high): (DVec3, DVec3), up: DVec3, any: bool) -> impl Iterator<Item = (usize, f64)> {
    let (size, mut axes) = ((high - low) * (1.0 - up.abs()), [0, 1, 2]);
    axes.sort_by(|&a, &b| size[a].total_cmp(&size[b]));
    let across = axes
        .into_iter()
        .filter(move |&axis| up[axis] == 0.0 && (any || size[axis] <= 0.9 * size.max_element()));
    across.flat_map(move |axis| [(axis, low[axis]), (axis, high[axis])])
}

/// The side along which the shell is open from end to end, keel included, and by how large an area.
fn open_side(points: &[DVec3], shell: &Shell, up: DVec3, any: bool) -> Option<(usize, f64, f64)> {
    let size = shell.bounds.1 - shell.bounds.0;
    sides(shell.bounds, up, any).find_map(|(axis, coordinate)| {
        let on_plane = |point: &DVec3| (point[axis] - coordinate).abs() <= 1e-5 * size.length();
        let open = || shell.holes.iter().flat_map(|hole| &hole.corners).map(|&index| points[index as usize]);
        let (low, high) = bounds_of(open().filter(on_plane));
        let reaches_keel = (low - shell.bounds.0).dot(up).abs().min((high - shell.bounds.1).dot(up).abs())
            < 0.1 * size.dot(up.abs());
        let spans = (0..3).all(|other| other == axis || high[other] - low[other] > 0.7 * size[other]);
        let area: f64 = shell.holes.iter().map(|hole| hole.normal[axis].abs()).sum();
        (reaches_keel && spans && area > 0.0).then_some((axis, coordinate, area))
    })
}

/// The centre plane's axis and coordinate. A prism that lacks a side is more likely a box with a hole, and so
/// is a shape that has much of that side left.
pub fn detect(points: &[DVec3], shell: &Shell, up: DVec3) -> Option<(usize, f64)> {
    let (axis, coordinate, area) = open_side(points, shell, up, false)?;
    let shadow = 0.5
        * shell.triangles().map(|triangle| area_vector(corners(points, triangle))[axis].abs()).sum::<f64>();
    let prism = shadow * (shell.bounds.1 - shell.bounds.0)[axis];
    let on_plane = |face: &[DVec3; 3]| {
        face.iter()
            .all(|corner| (corner[axis] - coordinate).abs() <= 1e-5 * shell.bounds.0.distance(shell.bounds.1))
    };
    let whole_side: f64 = shell
        .triangles()
        .map(|triangle| corners(points, triangle))
        .filter(on_plane)
        .map(|face| area_vector(face).length())
        .sum();
    (area > 0.8 * whole_side && shell.volume.abs() < 0.97 * prism).then_some((axis, coordinate))
}

/// The mesh with its mirror image, across the side where it is open or else the side at zero.
pub fn mirrored(mesh: &TriangleMesh, up: DVec3) -> Option<(TriangleMesh, Repair)> {
    let points: Vec<DVec3> = mesh.vertices.iter().map(|&vertex| vertex.into()).collect();
    let bounds = mesh.bounds();
    let tolerance = 1e-5 * bounds.0.distance(bounds.1);
    let mut largest =
        shells::gather(&points, &mesh.triangles).into_iter().max_by(|a, b| a.area.total_cmp(&b.area))?;
    largest.close(&points);
    let open = open_side(&points, &largest, up, true).map(|(axis, coordinate, _)| (axis, coordinate));
    let (axis, coordinate) =
        open.or_else(|| sides(bounds, up, true).find(|side| side.1.abs() <= tolerance))?;
    let side = |sign: f64| {
        points.iter().map(move |&(mut point)| {
            let offset = point[axis] - coordinate;
            point[axis] = coordinate + if offset.abs() <= tolerance { 0.0 } else { sign * offset };
            point.into()
        })
    };
    let image = mesh.triangles.iter().map(|&[a, b, c]| [a, c, b].map(|index| index + points.len() as u32));
    let mut at = bounds.0.midpoint(bounds.1);
    at[axis] = coordinate;
    let whole = TriangleMesh {
        vertices: side(1.0).chain(side(-1.0)).collect(),
        triangles: mesh.triangles.iter().copied().chain(image).collect(),
    };
    Some((whole, Repair::new(Fault::HalfHull, mesh.triangles.len(), at)))
}
