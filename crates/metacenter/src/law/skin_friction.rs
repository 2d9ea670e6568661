//! The shear of the flow along the wetted surface: theory.md, equation 12.

use super::immersed::Immersed;
use super::response::Response;
use crate::math::Real;
use crate::math::elementary::log10;

/// Of water at 16 °C, in m²/s.
const VISCOSITY: f64 = 1.1e-6;

#[inline(always)]
pub(crate) fn skin_friction<R: Real>(wet: &Immersed<R>) -> Response<R> {
    let (surface, velocity) = (&wet.wetted_surface, wet.through_water(wet.velocity));
    let squares = surface.integral_of_square(velocity).max(0.0);
    let speed = (squares / surface.total.max(R::TINY)).sqrt();
    let shear = coefficient(speed, wet.size) * speed * (0.5 * wet.density);
    Response::damper((*surface * (shear * wet.factors.skin_friction)).matrix(), wet.flow)
}

/// C_f on this length: the greater of Blasius's laminar line and the ITTC 1957 line.
#[inline(always)]
pub(crate) fn coefficient<R: Real>(speed: R, length: R) -> R {
    let reynolds = speed * length * (1.0 / VISCOSITY);
    // The turbulent line has a pole at 100, so it is held below 10⁴. The laminar line then takes over at 5,000.
    let decades = log10(reynolds.max(1e4) * 1e-7) + 5.0;
    (reynolds.max(1.0).sqrt() * (1.0 / 1.328)).min(decades.squared() * (1.0 / 0.075)).recip()
}

#[test]
fn a_plate_has_the_friction_of_the_laminar_and_the_turbulent_line() {
    use crate::math::{Spatial, Vector};
    for (speed, expected) in [(0.0011, 1.328 / 1e3_f64.sqrt()), (11.0, 0.075 / 25.0), (1100.0, 0.075 / 49.0)]
    {
        let mut wet =
            Immersed { velocity: Spatial::along(Vector::new(speed, 0.0, 0.0)), ..Immersed::example() };
        wet.wetted_surface.total = 2.0;
        let drag = -skin_friction(&wet).at(wet.velocity, Spatial::default()).linear.x;
        assert!((drag / (1000.0 * speed * speed * expected) - 1.0).abs() < 1e-3);
    }
}
