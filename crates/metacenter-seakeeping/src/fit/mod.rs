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

pub(crate) struct Term {
    pub pole: Pole,
    pub p: Matrix,
    pub q: Matrix,
}

/// A passive fit to H(iω) = B + iω·(A − A∞), which is given at evenly spaced frequencies up to 1.
pub(crate) fn fit(samples: &[ComplexMatrix]) -> Vec<Term> {
    let part = |row: usize, value: Complex| weight(row / 2, samples.len()) * [value.re, value.im][row % 2];
    let data = DMatrix::from_fn(2 * samples.len(), 36, |row, entry| part(row, samples[row / 2][entry]));
    let poles = search::poles(&data);
    passive::terms(&poles, &design(&poles, samples.len()), &data)
}

pub(crate) fn evaluate(terms: &[Term], frequency: f64) -> ComplexMatrix {
    let term = |Term { pole, p, q }: &Term| {
        let [of_p, of_q] = pole.responses(frequency);
        p.zip_map(q, |p, q| of_p * p + of_q * q)
    };
    terms.iter().map(term).sum()
}

fn frequency(sample: usize, samples: usize) -> f64 {
    (sample + 1) as f64 / samples as f64
}

/// An error in H counts against the force of inertia, which grows with the frequency.
fn weight(sample: usize, samples: usize) -> f64 {
    frequency(sample, samples).max(0.125).recip()
}

/// The weighted real and imaginary parts at each sample, with two columns for each pole.
fn design(poles: &[Pole], samples: usize) -> DMatrix<f64> {
    let mut design = DMatrix::zeros(2 * samples, 2 * poles.len());
    for (place, pole) in poles.iter().enumerate() {
        for sample in 0..samples {
            for (column, response) in (2 * place..).zip(pole.peaked(frequency(sample, samples))) {
                let weighted = response * weight(sample, samples);
                (design[(2 * sample, column)], design[(2 * sample + 1, column)]) = (weighted.re, weighted.im);
            }
        }
    }
    design
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sampled(terms: &[Term]) -> Vec<ComplexMatrix> {
        (0..40).map(|sample| evaluate(terms, frequency(sample, 40))).collect()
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
