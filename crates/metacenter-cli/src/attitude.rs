//! Words for how a body lies.

use crate::figures::angle;
use metacenter::{Dimension, Rest};
use metacenter_vessel::Side;
use std::f64::consts::FRAC_PI_2;

/// An angle that prints as zero.
pub const LEVEL: f64 = 5e-4 * std::f64::consts::PI / 180.0;

/// Whether a rest is past lying on its side.
pub fn is_capsized<D: Dimension>(rest: &Rest<D>) -> bool {
    rest.tilt > FRAC_PI_2 + 1e-5
}

pub fn leaning(radians: f64, positive: &str, negative: &str) -> String {
    match radians {
        _ if radians.abs() < LEVEL => "0°".to_owned(),
        _ => format!("{} {}", angle(radians.abs()), if radians > 0.0 { positive } else { negative }),
    }
}

pub fn side_name<D: Dimension>(side: Side) -> &'static str {
    [["to starboard", "to port"], ["clockwise", "anticlockwise"]][usize::from(D::PLANAR)][side as usize]
}
