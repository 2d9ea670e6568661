//! Sine, exponential, logarithm and a smooth step by our own polynomials, so that every platform gives the same bits.

use super::lanes::Single;
use super::real::Real;
use std::f64::consts::{LOG10_E, SQRT_2};

/// Adding and taking away this rounds an `f32` to a whole number, which is left in the low bits of the sum.
const ROUNDER: f64 = 1.5 * (1 << 23) as f64;

/// Sine and cosine of an angle in turns, to 3e-6: minimax polynomials for half the angle, then doubled.
#[inline(always)]
pub(crate) fn sin_cos_turns<R: Single>(turns: R) -> (R, R) {
    sin_cos_of_half_turn(turns - ((turns + ROUNDER) - ROUNDER))
}

/// The same, for an angle between −½ and ½ a turn.
#[inline(always)]
pub(crate) fn sin_cos_of_half_turn<R: Real>(r: R) -> (R, R) {
    let s = r * r;
    // Each is √2 times that of the half angle.
    let sin = r * (((s * -0.784_373_94 + 3.594_788) * s - 7.307_443_6) * s + 4.442_867_8);
    let cos = s * (((s * 0.311_241_03 - 1.883_865_2) * s + 5.739_516_7) * s - 6.978_854_7) + SQRT_2;
    (sin * cos, sin.squared().complement())
}

/// Two to a power of at most zero, to 4e-6, by a minimax polynomial.
#[inline(always)]
pub(crate) fn exp2<R: Single>(power: R) -> R {
    // The floor keeps the products that follow clear of slow subnormal numbers.
    let power = power.max(-40.0);
    let rounded = power + ROUNDER;
    let f = power - (rounded - ROUNDER);
    let fraction = f * (((f * 0.009_582_853 + 0.055_906_426) * f + 0.240_240_99) * f + 0.693_124_2) + 1.0;
    fraction.with_exponent_added(rounded)
}

/// To 0.003 between 1e-3 and 1e3, and rising smoothly outside: the series of artanh, for the eighth root.
#[inline(always)]
pub(crate) fn log10<R: Real>(value: R) -> R {
    let root = value.sqrt().sqrt().sqrt();
    let z = (root - 1.0) / (root + 1.0);
    let s = z * z;
    z * ((s * 0.2 + 1.0 / 3.0) * s + 1.0) * (16.0 * LOG10_E)
}

/// From 0 to 1, and level at both ends.
pub(crate) fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// [`eased`], as `value` goes `from` one limit `to` the other.
pub(crate) fn ramp(value: f64, from: f64, to: f64) -> f64 {
    eased((value - from) / (to - from))
}

#[test]
fn polynomials_are_within_their_bounds() {
    let like = super::lanes::Eight::new(fearless_simd::Fallback::new());
    for x in (-3000..=0).map(|step| f64::from(step) / 1024.0) {
        let ((sin, cos), angle) = (sin_cos_turns(like.splat(x)), std::f64::consts::TAU * x);
        assert!((sin.lane(0) - angle.sin()).abs() < 3e-6 && (cos.lane(0) - angle.cos()).abs() < 3e-6);
        assert!((exp2(like.splat(x)).lane(0) / x.exp2() - 1.0).abs() < 4e-6);
        assert!([x, -x].into_iter().all(|power| (log10(10f64.powf(power)) - power).abs() < 0.003));
    }
}
