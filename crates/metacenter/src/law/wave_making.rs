//! The resistance of the waves that a hull makes as it runs, by Michell's integral: theory.md, equation 35.

use std::f64::consts::PI;
use std::sync::OnceLock;

/// The cells along a hull, and down it.
pub(crate) const COLUMNS: usize = 64;
pub(crate) const ROWS: usize = 16;

/// Thin-ship theory runs high. Fitted, to towing tests of the Wigley hull and the DTMB 5415.
const THICK_SHIP: f64 = 0.8;
/// The table's Froude numbers, which go up in even ratios.
const SLOWEST: f64 = 0.1;
const FASTEST: f64 = 3.0;
const SPEEDS: usize = 128;
/// The integral is taken in this many steps of t, of this length.
const STEPS: u32 = 200;
const STEP: f64 = 0.02;

/// A hull as a sheet of sources.
pub(crate) struct WaveMaker {
    /// Σ nₓA in each cell, from aft and from the surface down.
    sources: Vec<[f64; ROWS]>,
    length: f64,
    draft: f64,
    /// R / ρu². Each entry is worked out on first use.
    table: Vec<OnceLock<f64>>,
}

impl WaveMaker {
    pub fn new(sources: Vec<[f64; ROWS]>, length: f64, draft: f64) -> Self {
        Self { sources, length, draft, table: vec![OnceLock::new(); SPEEDS] }
    }

    /// R / ρu², in m².
    pub fn drag_area(&self, speed: f64, gravity: f64) -> f64 {
        let (froude, range) = (speed / (gravity * self.length).sqrt(), libm::log(FASTEST / SLOWEST));
        let last = (SPEEDS - 1) as f64;
        let entry = |index: usize| {
            *self.table[index].get_or_init(|| self.michell(SLOWEST * libm::exp(range * index as f64 / last)))
        };
        if froude <= SLOWEST {
            let square = froude * froude / (SLOWEST * SLOWEST);
            return entry(0) * square * square;
        }
        if froude >= FASTEST {
            // The waves are far longer than the hull by now, and their resistance no longer grows.
            return entry(SPEEDS - 1) * (FASTEST * FASTEST) / (froude * froude);
        }
        let place = libm::log(froude / SLOWEST) / range * last;
        let index = (place as usize).min(SPEEDS - 2);
        entry(index) + (entry(index + 1) - entry(index)) * (place - index as f64)
    }

    fn michell(&self, froude: f64) -> f64 {
        let number = 1.0 / (froude * froude * self.length);
        let integrand = |step: u32| {
            let secant = libm::cosh((f64::from(step) + 0.5) * STEP);
            self.amplitude_squared(number * secant, number * secant * secant) * secant * secant
        };
        THICK_SHIP * number * number / PI * (0..STEPS).map(integrand).sum::<f64>() * STEP
    }

    /// |Σ nₓA·exp(−down·d + i·along·x)|², with the exponential's exact mean over each cell.
    fn amplitude_squared(&self, along: f64, down: f64) -> f64 {
        let (phase, decay) = (along * self.length / COLUMNS as f64, down * self.draft / ROWS as f64);
        let ((sin, cos), fading) = (libm::sincos(phase), libm::exp(-decay));
        let (mut real, mut imaginary) = (0.0, 0.0);
        for column in &self.sources {
            let strength = column.iter().rev().fold(0.0, |deeper, source| deeper * fading + source);
            (real, imaginary) = (real * cos - imaginary * sin + strength, real * sin + imaginary * cos);
        }
        let mean = libm::sin(0.5 * phase) / (0.5 * phase) * -libm::expm1(-decay) / decay;
        (real * real + imaginary * imaginary) * mean * mean
    }
}

#[test]
fn the_wigley_hull_has_michells_resistance() {
    // y = ±(B/2)(1 − ξ²)(1 − ζ²), with L = 1, B = 0.1 and T = 0.0625. Its wet area is 0.1487.
    let (breadth, draft) = (0.1, 0.0625);
    let waterline = |column: usize| breadth * (1.0 - (2.0 * column as f64 / COLUMNS as f64 - 1.0).powi(2));
    let above = |row: usize| draft * (row as f64 / ROWS as f64 - (row as f64 / ROWS as f64).powi(3) / 3.0);
    let column = |at: usize| {
        std::array::from_fn(|row| (waterline(at) - waterline(at + 1)) * (above(row + 1) - above(row)))
    };
    let hull = WaveMaker::new((0..COLUMNS).map(column).collect(), 1.0, draft);
    let coefficient = hull.drag_area(0.316, 1.0) / THICK_SHIP / (0.5 * 0.1487);
    assert!((coefficient / 0.00183 - 1.0).abs() < 0.02, "{coefficient}");
}
