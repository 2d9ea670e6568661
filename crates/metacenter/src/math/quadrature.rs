//! Rules for the smooth integrals that round shapes lead to.

use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

/// A sample of the interval 0..1. `rest` is 1 − `at`, kept apart so that neither end loses digits.
pub(crate) struct Node {
    pub at: f64,
    pub rest: f64,
    pub weight: f64,
}

/// Samples beyond ±REACH·STEP weigh under 1e-16.
const STEP: f64 = 0.1;
const REACH: i32 = 32;

/// The tanh-sinh rule, which stays exact to rounding when the integrand has a square-root end, as a
/// chord of a circle does.
pub(crate) static NODES: LazyLock<Vec<Node>> = LazyLock::new(|| {
    let node = |index: i32| {
        let t = STEP * f64::from(index);
        let odds = libm::exp(2.0 * FRAC_PI_2 * libm::sinh(t));
        let (at, rest) = (odds / (1.0 + odds), 1.0 / (1.0 + odds));
        Node { at, rest, weight: STEP * 2.0 * FRAC_PI_2 * libm::cosh(t) * at * rest }
    };
    (-REACH..=REACH).map(node).collect()
});

/// The integral of a function that keeps its sign, to about 1e-9, by halving Gauss's five-point rule.
pub(crate) fn integrate(from: f64, to: f64, integrand: impl Fn(f64) -> f64) -> f64 {
    if from == to {
        return 0.0;
    }
    let whole = gauss(from, to, &integrand);
    refine(from, to, whole, 1e-8 * whole.abs(), 10, &integrand)
}

fn refine(
    from: f64,
    to: f64,
    whole: f64,
    tolerance: f64,
    depth: u32,
    integrand: &impl Fn(f64) -> f64,
) -> f64 {
    let middle = 0.5 * (from + to);
    let (left, right) = (gauss(from, middle, integrand), gauss(middle, to, integrand));
    if depth == 0 || (left + right - whole).abs() <= tolerance {
        return left + right;
    }
    refine(from, middle, left, tolerance, depth - 1, integrand)
        + refine(middle, to, right, tolerance, depth - 1, integrand)
}

fn gauss(from: f64, to: f64, integrand: &impl Fn(f64) -> f64) -> f64 {
    let (middle, half) = (0.5 * (from + to), 0.5 * (to - from));
    let pair = |at: f64| integrand(middle - half * at) + integrand(middle + half * at);
    let inner = 0.478_628_670_499_366_5 * pair(0.538_469_310_105_683_1);
    let outer = 0.236_926_885_056_189_1 * pair(0.906_179_845_938_664);
    half * (128.0 / 225.0 * integrand(middle) + inner + outer)
}
