//! Picks the oscillators one at a time, each the one that then leaves the least error.

use super::{Pole, RIDGE, Sample, design, spacing};
use nalgebra::{DMatrix, Matrix2};

const POLES: std::ops::RangeInclusive<usize> = 4..=11;
/// Poles are added until the root mean square of the error is this share of the inertia.
const TOLERANCE: f64 = 1e-3;
const DAMPING_RATIOS: [f64; 7] = [0.004, 0.01, 0.025, 0.06, 0.15, 0.37, 0.9];
/// The least width of a peak at the highest frequency. The panels hardly resolve the waves there, so a sharp one is
/// most likely their error.
const BLUNT: f64 = 0.03;
/// How often each pole is picked again, each time among nearer neighbours.
const REVISIONS: i32 = 3;

/// Poles to choose from, with their columns of the design.
struct Candidates {
    poles: Vec<Pole>,
    columns: DMatrix<f64>,
}

/// What some poles leave of the data.
struct Remainder {
    /// Orthonormal, and spans their columns.
    basis: DMatrix<f64>,
    residual: DMatrix<f64>,
}

pub(super) fn poles(samples: &[Sample], data: &DMatrix<f64>) -> Vec<Pole> {
    // The entries that are zero, or that the matrix has twice, would only cost time.
    let is_needed = |&entry: &usize| entry / 6 <= entry % 6 && data.column(entry).amax() > 1e-9;
    let data = data.select_columns(&(0..36).filter(is_needed).collect::<Vec<_>>());
    let frequencies = samples.iter().map(|sample| sample.frequency).chain([1.1, 1.25]);
    let everywhere = Candidates::new(
        frequencies
            .flat_map(|frequency| DAMPING_RATIOS.map(|damping_ratio| Pole { frequency, damping_ratio })),
        samples,
    );
    let pick = |others: &[Pole], before: Option<Pole>, reach: f64| {
        let remainder = Remainder::of(&design(others, samples), &data);
        let (found, _) = everywhere.best(&remainder);
        let nearby = [found].into_iter().chain(before).flat_map(|pole| neighbors(pole, reach));
        Candidates::new(nearby, samples).best(&remainder)
    };
    let mut poles = Vec::new();
    while poles.len() < *POLES.end() {
        let (pole, error) = pick(&poles, None, 1.0);
        poles.push(pole);
        if poles.len() >= *POLES.start() && error <= TOLERANCE {
            break;
        }
    }
    // An early choice was made without the later ones.
    for revision in 0..REVISIONS {
        for _ in 0..poles.len() {
            let before = poles.remove(0);
            poles.push(pick(&poles, Some(before), 0.5_f64.powi(revision)).0);
        }
    }
    poles
}

/// The pole itself, and those around it.
fn neighbors(pole: Pole, reach: f64) -> impl Iterator<Item = Pole> {
    let shifts =
        (-3..=3).map(move |step| (0.3 * reach * f64::from(step) * pole.damping_ratio.min(0.3)).exp());
    shifts.flat_map(move |shift| {
        [-0.4, 0.0, 0.4].map(|step: f64| Pole {
            frequency: pole.frequency * shift,
            damping_ratio: (pole.damping_ratio * (step * reach).exp()).min(1.0),
        })
    })
}

impl Remainder {
    fn of(design: &DMatrix<f64>, data: &DMatrix<f64>) -> Self {
        let basis = if design.is_empty() { design.clone() } else { design.clone().qr().q() };
        Self { residual: data - &basis * (basis.transpose() * data), basis }
    }
}

impl Candidates {
    fn new(poles: impl Iterator<Item = Pole>, samples: &[Sample]) -> Self {
        // A sharper peak could hide between two samples, or past the last.
        let is_seen = |&Pole { frequency, damping_ratio }: &Pole| {
            let index = samples.partition_point(|sample| sample.frequency < frequency).min(samples.len() - 1);
            let least_width = (0.2 * spacing(samples, index)).max(BLUNT * frequency.powi(4));
            damping_ratio * frequency >= least_width.max(frequency - 1.0)
        };
        let poles: Vec<Pole> = poles.filter(is_seen).collect();
        Self { columns: design(&poles, samples), poles }
    }

    /// The one that best fits the remainder, and the error that it leaves.
    fn best(&self, Remainder { basis, residual }: &Remainder) -> (Pole, f64) {
        let rows = residual.nrows() as f64;
        let (shared, matched) = (basis.transpose() * &self.columns, residual.transpose() * &self.columns);
        let gain = |index: usize| {
            let [own, shared, matched] = [&self.columns, &shared, &matched].map(|matrix| {
                let (first, second) = (matrix.column(2 * index), matrix.column(2 * index + 1));
                let across = first.dot(&second);
                Matrix2::new(first.norm_squared(), across, across, second.norm_squared())
            });
            let fresh = own - shared + Matrix2::identity() * (RIDGE * rows);
            fresh.try_inverse().map_or(0.0, |inverse| inverse.dot(&matched))
        };
        let gains = self.poles.iter().enumerate().map(|(index, &pole)| (pole, gain(index)));
        let (pole, gain) =
            gains.fold((self.poles[0], 0.0), |best, next| if next.1 > best.1 { next } else { best });
        (pole, ((residual.norm_squared() - gain).max(0.0) / rows).sqrt())
    }
}
