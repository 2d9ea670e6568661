//! The lift and drag of a rudder, a keel, a hydrofoil or a sail: theory.md, equation 38.

use super::point::PointForce;
use crate::math::elementary::ramp;
use crate::math::{Symmetric3, Vector};
use std::f64::consts::PI;

/// The greatest lift coefficient, which is also the drag coefficient broadside.
const STALLED: f64 = 1.2;
const LATEST_STALL: f64 = 30.0 * PI / 180.0;
/// The angle over which the flow comes away.
const SEPARATION: f64 = 10.0 * PI / 180.0;
const PROFILE_DRAG: f64 = 0.01;

pub(crate) struct Wing {
    /// Unit vectors: toward the leading edge, and square to the foil.
    pub forward: Vector<f64>,
    pub normal: Vector<f64>,
    pub area: f64,
    /// Λ.
    pub aspect_ratio: f64,
}

/// The share of its lift slope that a foil keeps, this many chords under the surface. `rise` is the upward part of
/// its normal.
pub(crate) fn near_surface(chords: f64, rise: f64) -> f64 {
    1.0 - rise * rise / (2.0 + 16.0 * chords * chords)
}

impl Wing {
    /// C_L and C_D, at an angle of attack from 0 to 90° that has this sine and cosine.
    fn coefficients(&self, slope: f64, sin: f64, cos: f64) -> [f64; 2] {
        let (attack, stall) = (libm::atan2(sin, cos), (STALLED / slope).min(LATEST_STALL));
        let (lift, separated) = (slope * attack.min(stall), ramp(attack, stall, stall + SEPARATION));
        let drag = lift * lift / (PI * self.aspect_ratio);
        [
            lift + (STALLED * sin * cos - lift) * separated,
            drag + (STALLED * sin * sin - drag) * separated + PROFILE_DRAG,
        ]
    }

    /// Near this `velocity`, in a fluid that moves at `flow`. `slope_share` is from [`near_surface`].
    pub fn force(
        &self,
        velocity: Vector<f64>,
        flow: Vector<f64>,
        density: f64,
        slope_share: f64,
    ) -> PointForce {
        let [along, across] = [self.forward, self.normal].map(|axis| axis.dot(velocity - flow));
        let speed = (along * along + across * across).sqrt();
        if speed < 1e-12 {
            return PointForce::default();
        }
        let ratio = self.aspect_ratio;
        let slope = 2.0 * PI * ratio / (2.0 + (ratio * ratio + 4.0).sqrt()) * slope_share;
        let (cos, sin) = (along / speed, across / speed);
        let [lift, drag] = self.coefficients(slope, sin.abs(), cos.abs());
        let (course, aside) =
            (self.forward * cos + self.normal * sin, self.normal * cos - self.forward * sin);

        // This damping gives the lift and the drag at the present velocity, and at no other can it add energy. It is
        // at least as stiff across the course as the lift slope is, so a large foil does not overshoot.
        let resultant = course * drag + aside * lift.copysign(sin * cos);
        let coefficients = Symmetric3::square(resultant, drag.recip())
            + Symmetric3::square(aside, (slope - lift * lift / drag).max(0.0));
        let damping = coefficients * (0.5 * density * self.area * speed);
        PointForce { force: damping.times(flow), damping }
    }
}

#[test]
fn a_foil_lifts_against_its_sideways_motion_whichever_edge_leads() {
    let (forward, normal) = (Vector::new(1.0, 0.0, 0.0), Vector::new(0.0, 1.0, 0.0));
    let wing = Wing { forward, normal, area: 2.0, aspect_ratio: 1e9 };
    for (along, across) in [(1.0, 1e-3), (1.0, -1e-3), (-1.0, 1e-3), (-1.0, -1e-3)] {
        let velocity = Vector::new(along, across, 7.0);
        let force = wing.force(velocity, Vector::default(), 1.0, 1.0).at(velocity);
        // An endless thin foil has a slope of 2π.
        assert!((force.y / across + 2.0 * PI + PROFILE_DRAG).abs() < 1e-4 && force.z == 0.0, "{force:?}");
    }
}
