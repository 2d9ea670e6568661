//! Fits the water's memory with a few damped oscillators: H(σ) = Σ σ·(P + σ·Q) / (σ² + 2ζΩσ + Ω²).
//!
//! Frequencies here are shares of the highest that was solved, and each mode is scaled to unit inertia.

mod passive;
mod pole;
mod search;

pub(crate) use pole::Pole;

use crate::algebra::{Complex, ComplexMatrix, Matrix};
use nalgebra::DMatrix;

/// Keeps terms from growing large only to cancel each other, which would show between the samples.
const RIDGE: f64 = 1e-6;
/// Below this frequency an error counts for no more than it does here.
const KNEE: f64 = 0.125;
/// Between two samples, the added mass should change by no more than this share of the inertia.
const STEEP: f64 = 0.15;
const WELL_RESOLVED: std::ops::Range<f64> = KNEE..0.65;

pub(crate) struct Term {
    pub pole: Pole,
    pub p: Matrix,
    pub q: Matrix,
}

impl Term {
    /// Its real part.
    fn damping(&self, frequency: f64) -> Matrix {
        let [of_p, of_q] = self.pole.responses(frequency);
        self.p * of_p.re + self.q * of_q.re
    }
}

/// H(iω) = B + iω·(A − A∞) at one frequency.
pub(crate) struct Sample {
    pub frequency: f64,
    pub kernel: ComplexMatrix,
    /// How far the body moves under a force, over how far its inertia alone would let it.
    pub magnification: f64,
}

/// A passive fit to samples of rising frequency.
pub(crate) fn fit(samples: &[Sample]) -> Vec<Term> {
    let part = |row: usize, value: Complex| weight(samples, row / 2) * [value.re, value.im][row % 2];
    let data =
        DMatrix::from_fn(2 * samples.len(), 36, |row, entry| part(row, samples[row / 2].kernel[entry]));
    let poles = search::poles(samples, &data);
    passive::terms(&poles, &design(&poles, samples), &data)
}

/// The frequencies at which more samples are most needed: half way across the steepest steps, which a resonance of
/// the water in a gap or a moon pool makes.
pub(crate) fn gaps(samples: &[Sample], most: usize) -> Vec<f64> {
    let step = |[low, high]: &[Sample; 2]| {
        ((high.kernel - low.kernel).camax() / high.frequency, low.frequency.midpoint(high.frequency))
    };
    let mut steps: Vec<_> = samples
        .array_windows()
        .map(step)
        .filter(|step| WELL_RESOLVED.contains(&step.1) && step.0 > STEEP)
        .collect();
    steps.sort_by(|a, b| b.0.total_cmp(&a.0));
    steps.into_iter().take(most).map(|step| step.1).collect()
}

pub(crate) fn evaluate(terms: &[Term], frequency: f64) -> ComplexMatrix {
    let term = |Term { pole, p, q }: &Term| {
        let [of_p, of_q] = pole.responses(frequency);
        p.zip_map(q, |p, q| of_p * p + of_q * q)
    };
    terms.iter().map(term).sum()
}

/// The span of frequencies that a sample stands for.
fn spacing(samples: &[Sample], index: usize) -> f64 {
    let (low, high) = (index.saturating_sub(1), (index + 1).min(samples.len() - 1));
    (samples[high].frequency - samples[low].frequency) / (high - low) as f64
}

/// An error in H counts by how much it changes the motion, and for less among the short waves, which cause little.
fn weight(samples: &[Sample], index: usize) -> f64 {
    let Sample { frequency, magnification, .. } = samples[index];
    let sensitivity = magnification.clamp(0.1, 10.0) / frequency.max(KNEE);
    sensitivity
        * (1.0 - 0.9 * frequency * frequency)
        * (spacing(samples, index) * samples.len() as f64).sqrt()
}

/// The weighted real and imaginary parts at each sample, with two columns for each pole.
fn design(poles: &[Pole], samples: &[Sample]) -> DMatrix<f64> {
    let mut design = DMatrix::zeros(2 * samples.len(), 2 * poles.len());
    for (index, sample) in samples.iter().enumerate() {
        let weight = weight(samples, index);
        for (column, response) in poles.iter().flat_map(|pole| pole.peaked(sample.frequency)).enumerate() {
            (design[(2 * index, column)], design[(2 * index + 1, column)]) =
                (response.re * weight, response.im * weight);
        }
    }
    design
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sampled(terms: &[Term]) -> Vec<Sample> {
        let frequencies = (1..=40).map(|step| f64::from(step) / 40.0);
        frequencies
            .map(|frequency| Sample { frequency, kernel: evaluate(terms, frequency), magnification: 1.0 })
            .collect()
    }

    fn term(frequency: f64, damping_ratio: f64, p: Matrix) -> Term {
        Term { pole: Pole { frequency, damping_ratio }, p, q: Matrix::zeros() }
    }

    #[test]
    fn known_oscillators_are_found_between_the_samples_too() {
        let known = [term(0.3, 0.4, Matrix::repeat(0.02)), term(0.61, 0.05, Matrix::identity() * 0.01)];
        let fitted = fit(&sampled(&known));
        for frequency in (1..400).map(|step| f64::from(step) / 400.0) {
            assert!(
                (evaluate(&fitted, frequency) - evaluate(&known, frequency)).camax() < 0.003,
                "{frequency}"
            );
        }
    }

    #[test]
    fn the_fit_never_gives_energy_even_where_the_data_do() {
        let fitted = fit(&sampled(&[
            term(0.3, 0.4, Matrix::identity() * 0.05),
            term(0.7, 0.1, Matrix::repeat(-0.004)),
        ]));
        for frequency in (-6000..6000).map(|step| 1.002_f64.powi(step)) {
            let damping = evaluate(&fitted, frequency).map(|entry| entry.re);
            assert!(damping.symmetric_eigenvalues().min() >= 0.0, "{frequency}");
        }
    }
}
