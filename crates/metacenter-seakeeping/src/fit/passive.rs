//! Finds each pole's P and Q such that the memory takes energy at every frequency, and never gives any.
//!
//! That is a least-squares problem in which Re H must have no negative eigenvalue. The alternating direction method
//! of multipliers comes close, and what it leaves is made up where that costs least.

use super::{Pole, RIDGE, Term};
use crate::algebra::Matrix;
use nalgebra::{DMatrix, RowDVector};

const ROUNDS: usize = 60;
/// How hard each round pulls toward passivity, beside the data's weight of about 1 a sample.
const PULL: f64 = 2.0;
/// The method converges about twice as fast when it overshoots.
const RELAXATION: f64 = 1.6;
/// With P = 2ΩQ, its real part is above zero at every frequency, infinity included.
const BROAD: Pole = Pole { frequency: 0.5, damping_ratio: 1.0 };
/// Of the broad term, to cover what lies between the frequencies that are checked, and rounding to `f32`.
const MARGIN: f64 = 5e-5;

pub(super) fn terms(poles: &[Pole], design: &DMatrix<f64>, data: &DMatrix<f64>) -> Vec<Term> {
    let amounts = nearly_passive(poles, design, data);
    let term = |(place, &pole): (usize, &Pole)| {
        let [p, q] = [0, 1].map(|part| {
            Matrix::from_iterator(amounts.row(2 * place + part).iter().copied()).symmetric_part()
                * pole.units()[part]
        });
        Term { pole, p, q }
    };
    let mut terms: Vec<Term> = poles.iter().enumerate().map(term).collect();
    // More P adds damping at every frequency, so one that is mended stays so.
    let costs: Vec<f64> =
        (0..poles.len()).map(|place| design.column(2 * place).norm() / poles[place].units()[0]).collect();
    let (broad_cost, mut broad) = (2.0 * (data.nrows() as f64).sqrt(), Matrix::zeros());
    for frequency in frequencies(poles, 16) {
        let damping = terms.iter().map(|term| term.damping(frequency)).sum::<Matrix>()
            + broad * broad_damping(frequency);
        let Some(lacking) = negative_part(damping) else { continue };
        let gains = terms
            .iter_mut()
            .zip(&costs)
            .map(|(term, cost)| (term.pole.responses(frequency)[0].re, cost, &mut term.p));
        let all = gains.chain([(broad_damping(frequency), &broad_cost, &mut broad)]);
        if let Some((gain, _, matrix)) = all.max_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1))) {
            *matrix += lacking * (1.1 / gain);
        }
    }
    broad += Matrix::identity() * MARGIN;
    terms.push(Term { pole: BROAD, p: broad * (2.0 * BROAD.frequency), q: broad });
    terms
}

/// Each pole's two rows have the 36 entries of its P and its Q, in its own units.
fn nearly_passive(poles: &[Pole], design: &DMatrix<f64>, data: &DMatrix<f64>) -> DMatrix<f64> {
    let dampings = |frequency: f64| {
        let each = poles.iter().flat_map(|pole| pole.peaked(frequency)).map(|response| response.re);
        RowDVector::from_iterator(2 * poles.len(), each).normalize()
    };
    let checked = DMatrix::from_rows(&frequencies(poles, 1).map(dampings).collect::<Vec<_>>());
    let normal = design.tr_mul(design)
        + DMatrix::identity(design.ncols(), design.ncols()) * (RIDGE * data.nrows() as f64);
    // The ridge makes both of these positive definite.
    let inverse = |matrix: DMatrix<f64>| matrix.clone().try_inverse().unwrap_or(matrix * 0.0);
    let (matched, balance) = (design.tr_mul(data), inverse(&normal + checked.tr_mul(&checked) * PULL));
    let (unpulled, pull) = (&balance * &matched, balance * checked.transpose() * PULL);

    let mut amounts = inverse(normal) * matched;
    let (mut target, mut excess) = (&checked * &amounts, DMatrix::zeros(checked.nrows(), 36));
    for _ in 0..ROUNDS {
        target = &checked * &amounts * RELAXATION + target * (1.0 - RELAXATION) + &excess;
        for (wanted, mut excess) in target.row_iter().zip(excess.row_iter_mut()) {
            let lacking = negative_part(Matrix::from_iterator(wanted.iter().copied())).unwrap_or_default();
            excess.copy_from_slice((-lacking).as_slice());
        }
        target -= &excess;
        amounts = &unpulled + &pull * (&target - &excess);
    }
    amounts
}

/// From far below the poles to far above them, and closely around each.
fn frequencies(poles: &[Pole], fineness: i32) -> impl Iterator<Item = f64> {
    let steps = move |count: i32| {
        (-count * fineness..=count * fineness).map(move |step| f64::from(step) / f64::from(fineness))
    };
    let around = move |&Pole { frequency, damping_ratio }: &Pole| {
        let reach = if damping_ratio < 0.15 { 5 } else { 0 };
        steps(reach).map(move |step| frequency * ((0.65 * step).sinh() * damping_ratio).exp())
    };
    let wide = steps(18).map(|step| 0.4 * (0.1 * step + 0.0005 * step.powi(3)).exp());
    poles.iter().flat_map(around).chain(wide).chain([1e-5, 1e5])
}

fn broad_damping(frequency: f64) -> f64 {
    let [of_p, of_q] = BROAD.responses(frequency);
    2.0 * BROAD.frequency * of_p.re + of_q.re
}

/// What has to be added to a matrix to leave it no negative eigenvalue, if anything.
fn negative_part(matrix: Matrix) -> Option<Matrix> {
    // Most have none, and this is much the quicker way to tell.
    if (matrix + Matrix::identity() * (1e-9 * matrix.amax())).cholesky().is_some() {
        return None;
    }
    let mut parts = matrix.try_symmetric_eigen(1e-9, 200)?;
    parts.eigenvalues.apply(|value| *value = (-*value).max(0.0));
    Some(parts.recompose())
}
