//! Motion in a random sea, summed from the answers to regular waves.

use crate::algebra::{Complex, ComplexMatrix, ComplexVector};
use crate::error::{Error, require};
use crate::pose::lift;
use crate::results::SeaResponse;
use crate::solver::{Solver, check_heading};
use metacenter::{Dimension, SeaState};
use nalgebra::{Vector3, Vector6};
use rayon::prelude::*;
use std::f64::consts::TAU;

/// The flow is solved at this many frequencies. It changes slowly between them, unlike the motion near a resonance.
const FREQUENCIES: usize = 48;
/// Directions of equal energy, across the sea's spread.
const DIRECTIONS: usize = 15;

/// The radiation at one frequency, and the force of a wave from each direction of each heading.
struct Solved {
    radiation: ComplexMatrix,
    forces: Vec<ComplexVector>,
}

impl<D: Dimension> Solver<D> {
    /// Significant motions in this sea, and the acceleration at a point in the shape's axes, for each heading. The
    /// heading takes the place of the sea's own direction. A 2D body meets a sea with no spread.
    pub fn in_sea(
        &self,
        sea: &SeaState,
        headings: &[f64],
        point: D::Vector,
    ) -> Result<Vec<SeaResponse>, Error> {
        headings.iter().try_for_each(|&heading| check_heading::<D>(heading))?;
        let away = lift(point).length();
        require(away <= 1e12, "the point's distance from the origin", away, "at most 1e12 m")?;
        let count = if D::PLANAR { 1 } else { DIRECTIONS };
        let offset =
            |index: usize| sea.direction_at((index as f64 + 0.5) / count as f64) - sea.direction_at(0.5);
        let directions: Vec<f64> = headings
            .iter()
            .flat_map(|heading| (0..count).map(move |index| heading + offset(index)))
            .collect();

        let (bands, top) = (sea.bands(), TAU / self.shortest_period());
        let (resolved, rest) = bands.split_at(bands.partition_point(|&(frequency, _)| frequency <= top));
        let variance = |bands: &[(f64, f64)]| bands.iter().map(|band| band.1).sum::<f64>();
        let unresolved = variance(rest) / variance(&bands).max(f64::MIN_POSITIVE);
        let (&[(low, _), .., (high, _)], true) = (resolved, unresolved < 0.5) else {
            let expected = "at most 0.5 (more panels resolve shorter waves)";
            return Err(Error::InvalidValue {
                what: "the share of the sea that is too short for the panels",
                value: (unresolved * 100.0).round() / 100.0,
                expected,
            });
        };
        let ratio = (high / low).ln() / (FREQUENCIES - 1) as f64;
        let solve = |index: usize| self.solved(low * (ratio * index as f64).exp(), &directions);
        let solved: Vec<Solved> = (0..FREQUENCIES).into_par_iter().map(solve).collect::<Result<_, _>>()?;

        let arm = Vector3::from(self.pose.arm(point).to_array()).map(Complex::from);
        let mut variances = vec![(Vector6::zeros(), Vector3::zeros()); headings.len()];
        for &(frequency, variance) in resolved {
            let place = (frequency / low).ln() / ratio;
            let index = (place as usize).min(FREQUENCIES - 2);
            let (from, to, share) = (&solved[index], &solved[index + 1], place - index as f64);
            let compliance =
                self.compliance(frequency, &(from.radiation.scale(1.0 - share) + to.radiation.scale(share)))?;
            for (direction, (from, to)) in from.forces.iter().zip(&to.forces).enumerate() {
                let motion = compliance * (from.scale(1.0 - share) + to.scale(share));
                let moved = motion.fixed_rows::<3>(0) + motion.fixed_rows::<3>(3).cross(&arm);
                let (sums, weight) = (&mut variances[direction / count], variance / count as f64);
                sums.0 += motion.map(|part| part.norm_sqr()) * weight;
                sums.1 += moved.map(|part| part.norm_sqr()) * (weight * frequency.powi(4));
            }
        }
        let significant = |variance: f64| 2.0 * variance.sqrt();
        let response = |(motion, acceleration): (Vector6<f64>, Vector3<f64>)| SeaResponse {
            motion: motion.map(significant).into(),
            acceleration: acceleration.map(significant).into(),
            unresolved,
        };
        Ok(variances.into_iter().map(response).collect())
    }

    fn solved(&self, frequency: f64, directions: &[f64]) -> Result<Solved, Error> {
        let (solution, weight) = (self.fine.solve(self.number(frequency))?, self.density * self.gravity);
        let force = |&direction: &f64| solution.excitation(direction).total().scale(weight);
        Ok(Solved {
            radiation: solution.radiation.scale(self.density),
            forces: directions.iter().map(force).collect(),
        })
    }
}
