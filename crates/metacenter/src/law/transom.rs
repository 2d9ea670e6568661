//! The suction behind a hull's blunt end, which runs dry by itself: theory.md, equation 34.

use super::section::Waterline;
use super::strip::Strip;
use crate::math::{Spatial, Symmetric3, Vector};

/// The base pressure of a bluff body, over the dynamic pressure: the leeward coefficient of form drag.
const SUCTION: f64 = 0.35;

/// A piece of the faces that look aft.
pub(crate) struct TransomPatch {
    /// Its area, along its outward normal.
    pub outward: Vector<f64>,
    pub center: Vector<f64>,
    pub covariance: Symmetric3<f64>,
}

/// The force and its torque about `origin`, over ρ·g. `velocity_head` is u²/2g.
pub(crate) fn suction(
    patches: &[TransomPatch],
    Waterline { up, level }: Waterline<f64>,
    origin: Vector<f64>,
    velocity_head: f64,
    sharpest: f64,
) -> Spatial<f64> {
    let (most, mut force) = (SUCTION * velocity_head, Spatial::default());
    for patch in patches {
        let (lean, depth) = (-patch.covariance.times(up), level - up.dot(patch.center));
        let strip = Strip::new(lean.dot(up), sharpest);
        // The head of the water outside, less what lies deeper than the suction can reach.
        let head = strip.mean_head(depth) - strip.mean_head(depth - most);
        if head > 0.0 {
            let shift = lean * (strip.head_moment(depth) - strip.head_moment(depth - most));
            let moment = (patch.center - origin) * head + shift;
            force += Spatial { linear: patch.outward * head, angular: moment.cross(patch.outward) };
        }
    }
    force
}

#[test]
fn a_fast_transom_loses_its_whole_hydrostatic_push_and_a_slow_one_has_base_drag() {
    // 2 wide, from 1 above the water to 1 below.
    let covariance = Symmetric3::of_diagonal(Vector::new(0.0, 1.0 / 3.0, 1.0 / 3.0));
    let wall = [TransomPatch { outward: Vector::new(-4.0, 0.0, 0.0), center: Vector::default(), covariance }];
    let waterline = Waterline { up: Vector::new(0.0, 0.0, 1.0), level: 0.0 };
    let [fast, slow] = [100.0, 1e-4].map(|head| suction(&wall, waterline, Vector::default(), head, 0.0));
    assert!((fast.linear.x + 1.0).abs() < 1e-12 && (fast.angular.y - 2.0 / 3.0).abs() < 1e-12);
    assert!((slow.linear.x / (-0.35e-4 * 2.0) - 1.0).abs() < 1e-4);
}
