//! The wave part W of the Green function, as two tables of smooth functions and a logarithm.
//!
//! ```text
//! W = 2πi·e^−Y·(J₀ + iY₀)(X) − 2L(X, Y)  =  local(X, Y) + e^−Y·(ripple(X) − 2·cut_log(d + Y))
//! ```
//!
//! The ripple oscillates and the local part does not, so one small table holds that for every X and Y.

use gauss_quad::GaussLegendre;
use std::f64::consts::TAU;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

/// The local part's axes are √(s / (s + `KNEE`)) and X / s, where s = X + Y. Both run from 0 to 1.
pub(super) const KNEE: f64 = 4.0;
pub(super) const RINGS: usize = 128;
pub(super) const SPOKES: usize = 48;
/// The ripple's axis is √X, in this many steps to a unit, up to `RIPPLE_END`. It repeats beyond that.
pub(super) const RIPPLE_STEPS: f64 = 256.0;
pub(super) const RIPPLE_END: f64 = 255.0;

pub(super) struct Tables {
    /// The value and the slope in X. Each axis has an entry to spare, for rounding.
    pub local: Vec<[f32; 2]>,
    /// The real and the imaginary part, then their slopes.
    pub ripple: Vec<[f32; 4]>,
}

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let rule = GaussLegendre::new(NonZeroUsize::MIN.saturating_add(31));
    let node = |index: usize| {
        let (ring, spoke) = (index / (SPOKES + 2), index % (SPOKES + 2));
        let radial = (ring as f64 / RINGS as f64).powi(2).clamp(1e-6, 1.0 - 1e-9);
        let (sum, share) = (KNEE * radial / (1.0 - radial), (spoke as f64 / SPOKES as f64).clamp(1e-3, 1.0));
        let [value, slope] = local(sum * share, sum * (1.0 - share), &rule);
        [value as f32, if spoke == 0 { 0.0 } else { slope as f32 }]
    };
    let ripple_at =
        |index: usize| ripple((index as f64 / RIPPLE_STEPS).powi(2).max(1e-7)).map(|part| part as f32);
    Tables {
        local: (0..(RINGS + 2) * (SPOKES + 2)).map(node).collect(),
        ripple: (0..(RIPPLE_STEPS * RIPPLE_END.sqrt()) as usize + 3).map(ripple_at).collect(),
    }
});

/// A logarithm that is bent to meet zero smoothly at 1 and stay there, and its slope.
fn cut_log(value: f64) -> [f64; 2] {
    let (value, short) = (value.min(1.0), (1.0 - value * value).max(0.0));
    [value.ln() + 0.5 * short + 0.25 * short * short, short * short / value]
}

fn ripple(x: f64) -> [f64; 4] {
    let [log, log_slope] = cut_log(x);
    [
        4.0 * log - TAU * libm::y0(x),
        TAU * libm::j0(x),
        4.0 * log_slope + TAU * libm::y1(x),
        -TAU * libm::j1(x),
    ]
}

fn local(x: f64, y: f64, rule: &GaussLegendre) -> [f64; 2] {
    let (distance, decay) = (x.hypot(y), (-y).exp());
    let ([value, slope], near, axial) = (integral(x, y, rule), cut_log(distance + y), cut_log(x));
    [
        decay * (2.0 * near[0] - 4.0 * axial[0]) - 2.0 * value,
        decay * (2.0 * near[1] * x / distance - 4.0 * axial[1]) - 2.0 * slope,
    ]
}

/// L = ∫ exp(X·sinh u − Y) du from −∞ to asinh(Y/X), and its slope in X.
fn integral(x: f64, y: f64, rule: &GaussLegendre) -> [f64; 2] {
    if x.hypot(y) > 20.0 {
        return far_series(x, y);
    }
    let (mut value, mut slope) = (0.0, 0.0);
    for end in [-(25.0 / x).asinh(), (y / x).asinh()] {
        for &(node, weight) in rule.as_node_weight_pairs() {
            let growth = (0.5 * (node + 1.0) * end).exp();
            let sinh = 0.5 * (growth - growth.recip());
            let part = 0.5 * weight * end.abs() * (x * sinh - y).exp();
            value += part;
            slope -= part / (x * (1.0 + sinh * sinh));
        }
    }
    [value, slope]
}

/// L = Σ n!·Pₙ(Y/d) / dⁿ⁺¹, by the recurrences of Legendre's polynomials.
fn far_series(x: f64, y: f64) -> [f64; 2] {
    let distance = x.hypot(y);
    let (cosine, mut factor, mut sums) = (y / distance, distance.recip(), [0.0; 2]);
    let (mut before, mut legendre, mut next_slope) = (0.0, 1.0, 1.0);
    for n in (0..6).map(f64::from) {
        sums = [sums[0] + factor * legendre, sums[1] - factor * next_slope * x / (distance * distance)];
        (before, legendre) = (legendre, ((2.0 * n + 1.0) * cosine * legendre - n * before) / (n + 1.0));
        next_slope = (n + 2.0) * legendre + cosine * next_slope;
        factor *= (n + 1.0) / distance;
    }
    sums
}

/// W and its slope in X, straight from the definition: the reference for the tables.
#[cfg(test)]
pub(super) fn reference(x: f64, y: f64) -> [crate::algebra::Complex; 2] {
    use crate::algebra::Complex;
    let [value, slope] = integral(x, y, &GaussLegendre::new(NonZeroUsize::new(96).unwrap()));
    let wave = Complex::i() * TAU * (-y).exp();
    [
        wave * Complex::new(libm::j0(x), libm::y0(x)) - 2.0 * value,
        -wave * Complex::new(libm::j1(x), libm::y1(x)) - 2.0 * slope,
    ]
}

#[test]
fn the_wave_part_has_its_known_value() {
    use crate::algebra::Complex;
    let [value, slope] = reference(2.0, 1.0);
    assert!((value - Complex::new(-2.106_440, 0.517_513)).norm() < 1e-6);
    assert!((slope - Complex::new(0.162_780, -1.333_073)).norm() < 1e-6);
}

#[test]
fn the_series_meets_the_integral() {
    let rule = GaussLegendre::new(NonZeroUsize::new(96).unwrap());
    for (x, y) in [(19.9, 0.1), (14.0, 14.0), (1.0, 19.9)] {
        let (near, far) = (integral(x, y, &rule), far_series(x, y));
        assert!((near[0] - far[0]).abs() < 2e-6 && (near[1] - far[1]).abs() < 2e-6, "{near:?} {far:?}");
    }
}
