//! Form drag and lift on the wet panels: theory.md, equations 10 and 11.

use super::immersed::Immersed;
use super::response::Response;
use crate::math::{Real, Vector, record, select};

/// Pressure coefficients on the normal speed squared. Their sum, 1.1, is the measured drag coefficient of a face-on
/// plate or cube, which has a mean of 0.75 on its front.
const WINDWARD: f64 = 0.75;
const LEEWARD: f64 = 0.35;
/// A face carries this much more pressure at the body's leading end, and less at its trailing end, which turns a
/// falling plank broadside. Fitted: it puts a plate's centre of pressure at 37% of its chord, between the 25% of a
/// small angle of attack and the 50% of a right angle.
const LEADING_BIAS: f64 = 0.8;
/// The lift slope of each side of a fin, for each radian: half that of a plate of aspect ratio 1.5 by Helmbold's formula.
const LIFT_SLOPE: f64 = 1.0;
/// The share of its speed that a very short swing is spared. Fitted: with no wake, only a little drag is left.
const SPARED: f64 = 0.75;

/// How a whole body meets the water.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stream<R> {
    /// The part of its velocity that is too short a swing to shed a wake.
    pub wakeless: Vector<R>,
    /// The direction of travel, over the body's half length that way.
    pub leading: Vector<R>,
    /// How much of the leading bias the lift has too. A floating hull has none, so that it holds its course.
    /// It comes in over the last tenth of the volume, which is fitted only to be smooth.
    pub lift_bias: R,
}
record!(Stream: lift_bias; wakeless, leading);

impl<R: Real> Stream<R> {
    /// `variance` is the shape's along `velocity`, times the speed squared. A wake takes about a breadth of travel to
    /// form, and `breadths` have been run since the body last turned back.
    #[inline(always)]
    pub fn new(velocity: Vector<R>, variance: R, breadths: R, submerged_fraction: R) -> Self {
        let half_length = (variance * 3.0).sqrt();
        Self {
            wakeless: velocity * (breadths.complement().max(0.0) * SPARED),
            leading: velocity * half_length.recip().when(half_length.is_above(1e-15)),
            lift_bias: (submerged_fraction * 10.0 - 9.0).max(0.0),
        }
    }
}

/// A resistance to a panel's motion, for each square metre and over the density.
pub(crate) struct Pressure<R> {
    pub resistance: R,
    /// Its centre, and how much its variance exceeds that of an even one, on the strip of the closing speed.
    pub shift: R,
    pub spread: R,
    /// It also lies forward, by this times the panel's covariance times [`Stream::leading`].
    pub lead: R,
}

/// Along the normal of a panel whose speed into the water runs evenly from `closing − range` to `closing + range`.
/// `ahead` is the panel's place, from −1 at the trailing end to 1 at the leading end.
#[inline(always)]
pub(crate) fn form_drag<R: Real>(closing: R, range: R, per_range: R, ahead: R) -> Pressure<R> {
    // The moments over the strip of ½·C·|speed|, which is `even·|speed| + odd·speed`.
    let (even, odd) = (0.25 * (WINDWARD + LEEWARD), 0.25 * (WINDWARD - LEEWARD));
    let t = (closing * per_range).clamp(-1.0, 1.0);
    let (square, cube) =
        (t.squared().complement() * (0.5 * even), (t.squared() * t * even + odd) * (1.0 / 3.0));
    let total = closing * (t * even + odd) + range * square;
    let first = closing * square + range * cube;
    let second = closing * cube + range * t.squared().squared().complement() * (0.25 * even);
    let per_total = select(total.is_above(R::TINY), total, total.splat(1.0)).recip();
    let shift = first * per_total;
    Pressure {
        resistance: total * (ahead.clamp(-1.0, 1.0) * LEADING_BIAS + 1.0),
        shift,
        spread: second * per_total - shift.squared() - 1.0 / 3.0,
        lead: total.splat(LEADING_BIAS),
    }
}

/// Along the lifting normal of a panel that slides through the water at this speed.
#[inline(always)]
pub(crate) fn lift<R: Real>(sliding: R, ahead: R, lift_bias: R) -> Pressure<R> {
    let lead = lift_bias * LEADING_BIAS;
    let resistance = sliding * (0.5 * LIFT_SLOPE) * (ahead.clamp(-1.0, 1.0) * lead + 1.0);
    Pressure { resistance, shift: lead.zero(), spread: lead.zero(), lead }
}

/// Both, summed over the panels.
#[inline(always)]
pub(crate) fn pressure_drag<R: Real>(wet: &Immersed<R>) -> Response<R> {
    let density = wet.factors.pressure_drag * wet.density;
    match wet.push {
        Some(push) => {
            Response { force: Some(push * density), ..Response::damper(wet.pressure * density, None) }
        }
        None => Response::damper(wet.pressure * density, wet.flow),
    }
}

#[test]
fn form_drag_has_the_moments_of_its_strips() {
    for closing in [-3.0, -0.4, 0.0, 0.7, 2.0] {
        let moment = |power: i32| {
            let strip =
                |s: f64| (closing + s).abs() * if closing + s > 0.0 { 0.375 } else { 0.175 } * s.powi(power);
            (0..2000).map(|index| strip((f64::from(index) + 0.5) / 1000.0 - 1.0)).sum::<f64>() / 2000.0
        };
        let Pressure { resistance, shift, spread, .. } = form_drag(closing, 1.0, 1.0, 0.0);
        let found = [resistance, resistance * shift, resistance * (spread + 1.0 / 3.0 + shift * shift)];
        assert!((0..3).all(|power| (found[power] - moment(power as i32)).abs() < 1e-6), "{closing}");
    }
}

#[test]
fn a_fin_at_a_small_angle_lifts_by_its_slope() {
    // At 5 m/s and 0.02 rad, the two sides bear ½·v²·C_L with C_L = 2·0.02.
    assert!((2.0 * lift(5.0, 0.0, 0.0).resistance * (5.0 * 0.02) - 0.5 * 25.0 * 0.04_f64).abs() < 1e-15);
}
