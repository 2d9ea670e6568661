//! Where a plane crosses a part's surface. A mesh's tree leaves out the faces that cannot matter.

use crate::shape::cut::Below;
use crate::shape::form::Form;
use crate::shape::form::polygon::{crossing, edges};
use crate::shape::part::Part;
use glam::DVec3;
use std::cell::RefCell;

fn crosses_box(plane: &Below, center: DVec3, half: DVec3) -> bool {
    plane.depth(center).abs() <= half.dot(plane.up.abs()) + 1e-9 * half.max_element()
}

pub(super) fn crossings([a, b, c]: [DVec3; 3], plane: &Below) -> impl Iterator<Item = DVec3> {
    [[a, b], [b, c], [c, a]].into_iter().filter_map(|edge| crossing(edge, plane))
}

/// Calls `visit` with every face of `part` that the plane crosses, and some that it does not. A round part has this
/// many `sides`.
pub(super) fn faces_near(part: &Part, plane: &Below, sides: u32, visit: impl FnMut([DVec3; 3])) {
    let Form::Mesh(mesh) = &part.form else { return part.faces(sides).for_each(visit) };
    let (local, visit) = (plane.about(part.offset), RefCell::new(visit));
    // The search opens each box that scores more than any face so far. Faces score 0, and boxes that are crossed 1.
    let of_box = |center, half| f64::from(crosses_box(&local, center, half));
    mesh.greatest(0.0, of_box, |face| {
        visit.borrow_mut()(face.map(|corner| corner + part.offset));
        0.0
    });
}

/// How far the plane's trace on `part` reaches in each direction; `f64::MIN` if there is no trace.
pub(super) fn reaches(part: &Part, plane: &Below, sides: u32, directions: [DVec3; 4]) -> [f64; 4] {
    let Form::Mesh(mesh) = &part.form else {
        let mut points: Vec<DVec3> = part.faces(sides).flat_map(|face| crossings(face, plane)).collect();
        for ring in part.rings(sides) {
            points.extend(edges(&ring).filter_map(|edge| crossing(edge, plane)));
        }
        return directions.map(|way| points.iter().map(|point| way.dot(*point)).fold(f64::MIN, f64::max));
    };
    let local = plane.about(part.offset);
    directions.map(|way| {
        let of_box = |center: DVec3, half: DVec3| match crosses_box(&local, center, half) {
            true => way.dot(center + part.offset) + way.abs().dot(half),
            false => f64::MIN,
        };
        mesh.greatest(f64::MIN, of_box, |face| {
            let points = crossings(face.map(|corner| corner + part.offset), plane);
            points.map(|point| way.dot(point)).fold(f64::MIN, f64::max)
        })
    })
}
