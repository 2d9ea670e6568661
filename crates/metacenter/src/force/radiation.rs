//! Damping by the waves that a body makes as it bobs and rocks. This function is the whole interface
//! between the step and the estimate.
//!
//! By Haskind's relation, the damping in heave is ω³/(2ρg³) times the mean square, over directions, of the
//! force that a unit wave exerts. That force is taken as ρ·g·A·e^(−kT), where T is the depth of the displaced
//! and the added water spread under the waterplane A. At the natural frequency, kT = 1.

use super::spatial::Symmetric;
use crate::linear::eigen_2x2;
use crate::shape::cut::Cut;
use glam::DVec3;

/// e⁻².
const DECAY: f64 = 0.135_335_283_236_612_7;

/// The damping matrix about G, over the fluid's density. `added_volume` is the added mass in heave over
/// that density, and `thickness` is zero in 3D.
#[inline]
pub(crate) fn wave_damping(
    cut: &Cut,
    up: DVec3,
    gravity_point: DVec3,
    added_volume: f64,
    gravity: f64,
    thickness: f64,
) -> Symmetric {
    let waterplane = &cut.waterplane;
    let moving = cut.volume + added_volume;
    if waterplane.area <= 0.0 || moving <= 0.0 {
        return Symmetric::ZERO;
    }
    let number = waterplane.area / moving;
    let frequency = (gravity * number).sqrt();
    let (u, v) = up.any_orthonormal_pair();
    let (toward_u, toward_v) = (waterplane.spread * u, waterplane.spread * v);
    let (moments, _) = eigen_2x2(u.dot(toward_u), v.dot(toward_u), v.dot(toward_v));
    // (k·σ)² each way. Waves from parts of a waterplane much longer than themselves cancel; this form has
    // the right limits for a small patch and for a long strip.
    let spans = moments.map(|moment| moment.max(0.0) * number / moving);
    let [narrow, wide] = spans.map(|span| 1.0 + span * (1.0 + 3.0 * span) / (1.0 + span));
    let width = if thickness > 0.0 { waterplane.area / thickness } else { 0.5 * number * waterplane.area };
    let per_area = DECAY * frequency * width / (narrow * wide).sqrt();
    // Every part of the waterplane is damped alike, as in strip theory. That is more than a slow roll
    // radiates, and stands for the eddies at the bilge as well.
    Symmetric::over(waterplane, up, gravity_point).scaled(per_area)
}
