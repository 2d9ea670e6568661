//! Finds each pole's P and Q such that the memory takes energy at every frequency, and never gives any.
//!
//! That is a least-squares problem in which Re H must have no negative eigenvalue. The alternating direction method
//! of multipliers comes close, and one more broad term makes up what is left.

use super::{Pole, RIDGE, Term};
use crate::algebra::Matrix;
use nalgebra::{DMatrix, RowDVector};

const ROUNDS: usize = 150;
/// How hard each round pulls toward passivity, beside the data's weight of about 1 a sample.
const PULL: f64 = 4.0;
/// The method converges about twice as fast when it overshoots.
const RELAXATION: f64 = 1.6;
/// Its real part, with P = 2ΩQ, is above zero at every frequency, and rises as ω² just as the others' do.
const BROAD: Pole = Pole { frequency: 0.5, damping_ratio: 1.0 };
/// Covers what lies between the frequencies that are checked, and rounding to `f32`.
const MARGIN: [f64; 2] = [1.2, 1e-5];
/// A shortfall of this share of the inertia is left to the broad term.
const NEGLIGIBLE: f64 = 1e-4;

pub(super) fn terms(poles: &[Pole], design: &DMatrix<f64>, data: &DMatrix<f64>) -> Vec<Term> {
    let rows = |fineness| {
        frequencies(poles, fineness).map(|frequency| dampings(poles, frequency)).collect::<Vec<_>>()
    };
    let (checked, shortfall) = (DMatrix::from_rows(&rows(1)), |dampings: &DMatrix<f64>| {
        let least = |entries| Matrix::from_iterator(entries).symmetric_eigenvalues().min();
        dampings.row_iter().fold(0.0, |most, row| (-least(row.into_iter().copied())).max(most))
    });
    let pulled = DMatrix::from_rows(&checked.row_iter().map(|row| row.normalize()).collect::<Vec<_>>());
    let normal = design.tr_mul(design)
        + DMatrix::identity(design.ncols(), design.ncols()) * (RIDGE * data.nrows() as f64);
    // The ridge makes both of these positive definite.
    let inverse = |matrix: DMatrix<f64>| matrix.clone().try_inverse().unwrap_or(matrix * 0.0);
    let (matched, balance) = (design.tr_mul(data), inverse(&normal + pulled.tr_mul(&pulled) * PULL));
    let (unpulled, pull) = (&balance * &matched, balance * pulled.transpose() * PULL);

    let mut amounts = inverse(normal) * matched;
    let (mut target, mut excess) = (&pulled * &amounts, DMatrix::zeros(pulled.nrows(), 36));
    for round in 0..ROUNDS {
        if round % 25 == 0 && shortfall(&(&checked * &amounts)) < NEGLIGIBLE {
            break;
        }
        let wanted = &pulled * &amounts * RELAXATION + target * (1.0 - RELAXATION) + excess;
        target = wanted.clone();
        for mut row in target.row_iter_mut() {
            let passive = without_negative_part(Matrix::from_iterator(row.iter().copied()));
            row.copy_from_slice(passive.as_slice());
        }
        excess = wanted - &target;
        amounts = &unpulled + &pull * (&target - &excess);
    }

    let term = |(place, &pole): (usize, &Pole)| {
        let [p, q] = [0, 1].map(|part| {
            let matrix = Matrix::from_iterator(amounts.row(2 * place + part).iter().copied());
            matrix.symmetric_part() * pole.units()[part]
        });
        Term { pole, p, q }
    };
    let left = shortfall(&(DMatrix::from_rows(&rows(8)) * &amounts)) * MARGIN[0] + MARGIN[1];
    let broad = Term {
        pole: BROAD,
        p: Matrix::identity() * (2.0 * BROAD.frequency * left),
        q: Matrix::identity() * left,
    };
    poles.iter().enumerate().map(term).chain([broad]).collect()
}

/// From far below the poles to far above them, and closely around each.
fn frequencies(poles: &[Pole], fineness: i32) -> impl Iterator<Item = f64> {
    let steps = move |count: i32| {
        (-count * fineness..=count * fineness).map(move |step| f64::from(step) / f64::from(fineness))
    };
    let around = move |pole: &Pole| {
        let Pole { frequency, damping_ratio } = *pole;
        steps(3).map(move |step| frequency * (0.7 * step * damping_ratio).exp())
    };
    let wide = steps(18).map(|step| 0.4 * (0.1 * step + 0.0005 * step.powi(3)).exp());
    wide.chain(poles.iter().flat_map(around)).chain([1e-5, 1e5])
}

/// The real part of each pole's two responses, over that of the broad term.
fn dampings(poles: &[Pole], frequency: f64) -> RowDVector<f64> {
    let [of_p, of_q] = BROAD.responses(frequency);
    let broad = 2.0 * BROAD.frequency * of_p.re + of_q.re;
    RowDVector::from_iterator(
        2 * poles.len(),
        poles.iter().flat_map(|pole| pole.peaked(frequency)).map(|response| response.re / broad),
    )
}

fn without_negative_part(matrix: Matrix) -> Matrix {
    // Most have none, and this is much the quicker way to tell.
    if (matrix + Matrix::identity() * 1e-9).cholesky().is_some() {
        return matrix;
    }
    let mut parts = matrix.symmetric_eigen();
    parts.eigenvalues.apply(|value| *value = value.max(0.0));
    parts.recompose()
}
