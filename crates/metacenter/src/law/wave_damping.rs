//! Damping by the waves that a body makes as it bobs and rocks: theory.md, equations 15 and 16.
//!
//! By Haskind's relation, the damping in heave is ω³/(2ρg³) times the mean square, over directions, of the
//! force that a unit wave exerts. That force is taken as ρ·g·A·e^(−kT), where T is the depth of the displaced
//! and the added water spread under the waterplane A. At the natural frequency, kT = 1.

use super::immersed::Immersed;
use super::response::Response;
use crate::math::{Mask, Real, Spatial, Symmetric3, select};

/// e⁻².
const DECAY: f64 = 0.135_335_283_236_612_7;
/// A body that is wide beside the waves meets more of their force than e^(−kT) says. Its damping gains this times
/// (k·σ)² across the waterplane, and the second figure more if that is slender. Both are fitted, to a panel solver's
/// damping of boxes, logs and buoys.
const WIDE: f64 = 0.5;
const SLENDER: f64 = 2.0;
/// The least share of that damping which a slow roll keeps, for the eddies at the bilge. Fitted, to give a ship a few
/// per cent of critical damping.
const EDDIES: f64 = 0.1;
/// A waterplane up to this many times as long as it is wide sheds eddies from every edge, and keeps all of the damping.
/// Fitted, to how soon dropped crates settle.
const STUBBY: f64 = 3.0;

#[inline(always)]
pub(crate) fn wave_damping<R: Real>(wet: &Immersed<R>) -> Response<R> {
    let (section, up) = (&wet.section, wet.up);
    let moving_volume = section.volume + wet.heave_volume;
    let is_afloat = section.area.is_above(R::TINY) & moving_volume.is_above(R::TINY);
    let per_volume = moving_volume.recip().when(is_afloat);
    let number = section.area * per_volume;

    // The waterplane's second moments along its length and across it, and the projections on those directions.
    let (level, mean) = (Symmetric3::projection(up), section.spread.trace().max(0.0) * 0.5);
    let uneven = (section.spread - level * mean) * mean.max(R::TINY).recip();
    let unevenness = (uneven.dot(&uneven) * 0.5).sqrt().min(1.0);
    let lengthwise = (level + uneven * (unevenness + 1e-3).recip()) * 0.5;
    let (along, across, crosswise) =
        (mean * (unevenness + 1.0), mean * unevenness.complement(), level - lengthwise);

    // Waves from parts of a waterplane much longer than themselves cancel. With s = (k·σ)² each way,
    // (1 + 2s + 3s²) / (1 + s) has the right limits for a small patch and for a long strip.
    let (long, wide) = (along * number * per_volume, across * number * per_volume);
    let uncancelled =
        (long + 1.0) * (wide + 1.0) / (((long * 3.0 + 2.0) * long + 1.0) * ((wide * 3.0 + 2.0) * wide + 1.0));
    let width = section.area * select(wet.thickness.is_above(0.0), wet.thickness.recip(), number * 0.5);
    let heave_rate = number * wet.gravity;
    let per_area =
        width * (heave_rate * uncancelled).sqrt() * wet.factors.wave_damping * (DECAY * wet.density);

    // One hull is never much wider, in that measure, than the added water's share of all that moves. Two can be.
    let (is_planar, slenderness) = (wet.thickness.is_above(0.0), unevenness.squared());
    let gain =
        select(is_planar, long, wide).min(wet.heave_volume * per_volume) * (slenderness * SLENDER + WIDE);
    let mut damping = section.against_heave(up, per_area * (gain + 1.0));
    let stubbiness = (across * (STUBBY * STUBBY)).share_of(along).squared();
    // The sections of a slender hull heave as it pitches.
    let heaving_sections = (gain * slenderness).when(!is_planar) + 1.0;
    let (mut rolling, mut pitching) = (stubbiness.max(EDDIES), stubbiness.max(EDDIES));
    if stubbiness.is_below(1.0).any() {
        rolling = rocking_share(wet, &lengthwise, across, heave_rate).max(rolling);
        pitching = rocking_share(wet, &crosswise, along, heave_rate).max(pitching);
    }
    damping.angular += lengthwise * (across * per_area * rolling)
        + crosswise * (along * per_area * pitching * heaving_sections);
    let flow = match (wet.surface_velocity, wet.flow) {
        (Some(linear), Some(flow)) => Some(Spatial { linear, ..flow }),
        (Some(linear), None) => Some(Spatial::along(linear)),
        (None, _) => None,
    };
    Response::damper(damping, flow)
}

/// The share of the heave's damping that rocking about `axis` has. It is slower, and its longer waves carry off less,
/// by the cube of the frequency. A wave's moment on the hull goes with GM and not with BM, which is all that the
/// waterplane knows of; that is left out in 2D, where it would leave a square log rocking for minutes.
#[inline(always)]
fn rocking_share<R: Real>(wet: &Immersed<R>, axis: &Symmetric3<R>, second_moment: R, heave_rate: R) -> R {
    let righting = (second_moment + wet.up.dot(wet.section.moment)).max(0.0);
    let as_quick_as_heave =
        axis.dot(&(wet.inertia + wet.added_mass.angular)) * heave_rate * (wet.density * wet.gravity).recip();
    let ratio = righting.share_of(as_quick_as_heave);
    let excited = select(wet.thickness.is_above(0.0), ratio.splat(1.0), righting.share_of(second_moment));
    ratio * ratio.sqrt() * excited.squared()
}

#[cfg(test)]
fn damping_of(spread: [f64; 2], inertia: f64) -> crate::math::Matrix6<f64> {
    let mut wet = Immersed { heave_volume: 1.0, ..Immersed::example() };
    wet.inertia = Symmetric3::of_diagonal([inertia; 3].into());
    (wet.section.volume, wet.section.area) = (3.0, 2.0);
    wet.section.spread = Symmetric3::of_diagonal([spread[0], 0.0, spread[1]].into());
    wave_damping(&wet).damping.unwrap()
}

#[test]
fn a_small_waterplane_obeys_haskinds_relation() {
    let (frequency, force) = ((9.81_f64 * 0.5).sqrt(), 9810.0 * 2.0 * (-1.0_f64).exp());
    let expected = frequency.powi(3) * force * force / (2000.0 * 9.81_f64.powi(3));
    assert!((damping_of([0.0; 2], 1.0).linear.diagonal.y / expected - 1.0).abs() < 1e-12);
}

#[test]
fn a_slow_roll_is_damped_by_the_cube_of_its_frequency() {
    let [quick, slow] =
        [1e-3, 4.0 * 1000.0 * 0.1 / 0.5].map(|inertia| damping_of([5.0, 0.1], inertia).angular.diagonal.x);
    assert!((slow / quick - 0.5_f64.powi(3)).abs() < 0.03, "{}", slow / quick);
}
