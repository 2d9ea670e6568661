//! A constant damping in heave, as a user has measured it: theory.md, equation 18.

use super::response::Response;
use crate::math::{Matrix6, Real, Spatial, Vector};

/// Relative to a surface that moves at `surface_velocity`.
#[inline(always)]
pub(crate) fn heave_damping<R: Real>(damping: R, up: Vector<R>, surface_velocity: Vector<R>) -> Response<R> {
    Response::damper(Matrix6::square(Spatial::along(up), damping), Some(Spatial::along(surface_velocity)))
}

#[test]
fn only_heave_relative_to_the_surface_is_damped() {
    let response = heave_damping(10.0, Vector::new(0.0, 1.0, 0.0), Vector::new(4.0, 1.0, 0.0));
    let force = response.at(Spatial::along(Vector::new(7.0, 3.0, 0.0)), Spatial::default());
    assert_eq!(force, Spatial::along(Vector::new(0.0, -20.0, 0.0)));
}
