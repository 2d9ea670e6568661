//! Damping by the waves that a body makes as it bobs and rocks. This function is the whole interface
//! between the step and the estimate.
//!
//! By Haskind's relation, the damping in heave is ω³/(2ρg³) times the mean square, over directions, of the
//! force that a unit wave exerts. That force is taken as ρ·g·A·e^(−kT), where T is the depth of the displaced
//! and the added water spread under the waterplane A. At the natural frequency, kT = 1.

use super::section::Section;
use super::spatial::Symmetric;
use crate::wide::{Triple, Wide};
use fearless_simd::prelude::*;

/// e⁻².
const DECAY: f64 = 0.135_335_283_236_612_7;

/// The damping matrix, for a section about G and a fluid of this density. `added_volume` is the added mass in heave
/// over that density, and `thickness` is zero in 3D.
#[inline(always)]
pub(crate) fn wave_damping<S: Simd>(
    section: &Section<S>,
    up: Triple<S>,
    added_volume: Wide<S>,
    thickness: Wide<S>,
    gravity: f64,
    density: Wide<S>,
) -> Symmetric<S> {
    let (area, moving) = (section.area, section.volume + added_volume);
    let per_volume = moving.recip();
    let number = area * per_volume;
    // Waves from parts of a waterplane much longer than themselves cancel. With s = (k·σ)² each way, the root of
    // Π (1 + 2s + 3s²) / (1 + s) has the right limits for a small patch and for a long strip. It needs only the
    // sum and the product of the two.
    let spans = section.spread.scaled(number * per_volume);
    let (sum, product) = (spans.diagonal().sum().max(0.0), spans.adjugate().diagonal().sum().max(0.0));
    let cancelling = (sum * 3.0 + product * 6.0 + 2.0) * sum + (product * 9.0 - 2.0) * product + 1.0;
    let width = area * thickness.recip().when(thickness.gt(0.0), number * 0.5);
    let per_area = width * (number * gravity * (sum + product + 1.0) / cancelling).sqrt() * DECAY;
    // Every part of the waterplane is damped alike, as in strip theory. That is more than a slow roll
    // radiates, and stands for the eddies at the bilge as well.
    section.resisting(up, (per_area * density).when(area.gt(0.0) & moving.gt(0.0), 0.0))
}
