//! The example in `docs/code.md`. No body has this law.

use super::{Immersed, Response};
use crate::math::Real;

/// Drag on weed, in proportion to the wetted surface: theory.md, equation 42.
#[inline(always)]
pub(crate) fn weed<R: Real>(wet: &Immersed<R>) -> Response<R> {
    let damping = (wet.wetted_surface * (0.02 * wet.density)).matrix();
    Response::damper(damping, wet.flow)
}

#[test]
fn weed_drags_in_proportion_to_area_and_speed() {
    use crate::math::{Spatial, Vector};
    let mut wet = Immersed { velocity: Spatial::along(Vector::new(3.0, 0.0, 0.0)), ..Immersed::example() };
    wet.wetted_surface.total = 2.0;
    let drag = -weed(&wet).at(wet.velocity, Spatial::default()).linear.x;
    assert!((drag - 0.02 * 1000.0 * 2.0 * 3.0).abs() < 1e-9);
}
