use crate::shape::cut::Below;
use crate::shape::form::Form;
use crate::shape::part::Part;
use glam::DVec3;
use std::cell::RefCell;

/// Calls `visit` with every face of `part` that the plane crosses, and some that it does not. A round part has this
/// many `sides`.
pub(super) fn faces_near(part: &Part, plane: &Below, sides: u32, visit: impl FnMut([DVec3; 3])) {
    let Form::Mesh(mesh) = &part.form else { return part.faces(sides).for_each(visit) };
    let (local, visit) = (plane.about(part.offset), RefCell::new(visit));
    // The search opens each box that scores more than any face so far. Faces score 0, and boxes that are crossed 1.
    let of_box = |center: DVec3, half: DVec3| {
        f64::from(local.depth(center).abs() <= half.dot(local.up.abs()) + 1e-9 * half.max_element())
    };
    mesh.greatest(0.0, of_box, |face| {
        visit.borrow_mut()(face.map(|corner| corner + part.offset));
        0.0
    });
}
