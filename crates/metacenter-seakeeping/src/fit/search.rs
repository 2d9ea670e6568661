//! Picks the oscillators one at a time, each the one that then leaves the least error.

use super::{Pole, RIDGE, design};
use nalgebra::{DMatrix, Matrix2};

const POLES: std::ops::RangeInclusive<usize> = 4..=10;
/// Poles are added until the root mean square of the error is this share of the inertia.
const TOLERANCE: f64 = 5e-4;
const FREQUENCIES: u32 = 120;
const DAMPING_RATIOS: [f64; 9] = [0.01, 0.018, 0.032, 0.056, 0.1, 0.18, 0.32, 0.56, 0.9];

struct Search {
    candidates: Vec<Pole>,
    /// Has two rows for each candidate.
    columns: DMatrix<f64>,
    data: DMatrix<f64>,
}

pub(super) fn poles(data: &DMatrix<f64>) -> Vec<Pole> {
    let samples = data.nrows() / 2;
    let candidates: Vec<Pole> = (1..=FREQUENCIES)
        .map(|step| 1.25 * (f64::from(step) / f64::from(FREQUENCIES)).powf(1.3))
        .flat_map(|frequency| DAMPING_RATIOS.map(|damping_ratio| Pole { frequency, damping_ratio }))
        // A sharper peak could hide between two samples, or past the last.
        .filter(|pole| {
            pole.damping_ratio * pole.frequency >= (0.2 / samples as f64).max(pole.frequency - 1.0)
        })
        .collect();
    // The entries that are zero, or that the matrix has twice, would only cost time.
    let entries: Vec<usize> =
        (0..36).filter(|&entry| entry / 6 <= entry % 6 && data.column(entry).amax() > 1e-9).collect();
    let search = Search {
        columns: design(&candidates, samples).transpose(),
        candidates,
        data: data.select_columns(&entries),
    };
    let mut poles = Vec::new();
    while poles.len() < *POLES.end() {
        let (pole, error) = search.best_beside(&poles);
        poles.push(pole);
        if poles.len() >= *POLES.start() && error <= TOLERANCE {
            break;
        }
    }
    // An early choice was made without the later ones, so each is picked twice more.
    for _ in 0..2 * poles.len() {
        poles.remove(0);
        poles.push(search.best_beside(&poles).0);
    }
    poles
}

impl Search {
    /// The candidate that best fits what these poles leave, and the error that then remains.
    fn best_beside(&self, poles: &[Pole]) -> (Pole, f64) {
        let rows = self.data.nrows();
        let known = design(poles, rows / 2);
        let basis = if poles.is_empty() { known } else { known.qr().q() };
        let residual = &self.data - &basis * basis.tr_mul(&self.data);
        let (shared, matched) = (&self.columns * basis, &self.columns * &residual);
        let gain = |index: usize| {
            let [own, shared, matched] = [&self.columns, &shared, &matched].map(|matrix| {
                let product = |i: usize, j: usize| matrix.row(2 * index + i).dot(&matrix.row(2 * index + j));
                let across = product(0, 1);
                Matrix2::new(product(0, 0), across, across, product(1, 1))
            });
            let fresh = own - shared + Matrix2::identity() * (RIDGE * rows as f64);
            fresh.try_inverse().map_or(0.0, |inverse| inverse.dot(&matched))
        };
        let gains = (0..self.candidates.len()).map(|index| (self.candidates[index], gain(index)));
        let (pole, gain) =
            gains.fold((self.candidates[0], 0.0), |best, next| if next.1 > best.1 { next } else { best });
        (pole, ((residual.norm_squared() - gain).max(0.0) / rows as f64).sqrt())
    }
}
