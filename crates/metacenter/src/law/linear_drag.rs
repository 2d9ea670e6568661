//! The drag that games use, in proportion to a mass and to its velocity: theory.md, equation 17.

use super::response::Response;
use crate::math::{Moments, Real, Spatial};

/// On a mass that would have this momentum if it moved with the water. `rate` is in 1/s.
#[inline(always)]
pub(crate) fn linear_drag<R: Real>(rate: f64, mass: &Moments<R>, momentum: Spatial<R>) -> Response<R> {
    Response { force: Some(momentum * rate), ..Response::damper((*mass * rate).matrix(), None) }
}

#[test]
fn a_point_is_dragged_by_its_own_velocity_through_the_water() {
    use crate::math::Vector;
    let arm = Vector::new(3.0, 0.0, 0.0);
    let drag = linear_drag(
        2.0,
        &Moments::of(5.0, arm, &Default::default()),
        Spatial::at(arm, Vector::new(0.0, 5.0, 0.0)),
    );
    let spinning = Spatial { linear: Vector::default(), angular: Vector::new(0.0, 0.0, 1.0) };
    let expected = Spatial { linear: Vector::new(0.0, -20.0, 0.0), angular: Vector::new(0.0, 0.0, -60.0) };
    assert_eq!(drag.at(spinning, Spatial::default()), expected);
}
