//! Natural periods: where a mode's stiffness and inertia cancel, with the body free to drift.

use crate::algebra::{Complex, ComplexMatrix, HEAVE, PITCH, ROLL, SURGE, SWAY, YAW};
use crate::error::Error;
use crate::flow::Flow;
use crate::results::{Natural, NaturalPeriods};
use crate::solver::Solver;
use metacenter::Dimension;
use rayon::prelude::*;
use std::f64::consts::TAU;

/// The search goes up in steps this small, because a moon pool gives three roots close together.
const STEP: f64 = 1.05;
const MOST_STEPS: i32 = 200;

impl<D: Dimension> Solver<D> {
    pub(crate) fn find_natural(&self) -> Result<NaturalPeriods, Error> {
        let found: Vec<_> =
            [HEAVE, ROLL, PITCH].par_iter().map(|&mode| self.natural_of(mode)).collect::<Result<_, _>>()?;
        Ok(NaturalPeriods { heave: found[0], roll: found[1], pitch: found[2] })
    }

    fn natural_of(&self, mode: usize) -> Result<Option<Natural>, Error> {
        let stiffness = self.pose.stiffness[(mode, mode)];
        if stiffness <= 0.0 {
            return Ok(None);
        }
        let lowest = (stiffness / self.virtual_inertia()[(mode, mode)]).sqrt() / 3.0;
        let at = |flow: &Flow, frequency: f64| {
            Ok::<_, Error>((frequency, self.free_impedance(flow, mode, frequency)?))
        };
        // The coarse panels find the place, and the fine ones the root.
        let mut step = 0;
        while step < MOST_STEPS && at(&self.coarse, lowest * STEP.powi(step + 1))?.1.re > 0.0 {
            step += 1;
        }
        let start = lowest * STEP.powi(step);
        let (mut below, mut above) = (at(&self.fine, start)?, at(&self.fine, start * STEP)?);
        for _ in 0..MOST_STEPS {
            if below.1.re <= 0.0 {
                (below, above) = (at(&self.fine, below.0 / STEP)?, below);
            } else if above.1.re > 0.0 {
                (below, above) = (above, at(&self.fine, above.0 * STEP)?);
            } else {
                let middle = at(&self.fine, root(below, above).0)?;
                let (frequency, impedance) =
                    if middle.1.re > 0.0 { root(middle, above) } else { root(below, middle) };
                let damping_ratio = (-impedance.im / (2.0 * stiffness)).max(0.0);
                return Ok(Some(Natural { period: TAU / frequency, damping_ratio }));
            }
        }
        Err(Error::Singular)
    }

    /// The force in one mode for each unit of its motion, while surge, sway and yaw follow as they will.
    fn free_impedance(&self, flow: &Flow, mode: usize, frequency: f64) -> Result<Complex, Error> {
        let radiation = flow.solve(self.number(frequency))?.radiation.scale(self.density);
        let mut impedance: ComplexMatrix = self.impedance(frequency, &radiation);
        for free in [SURGE, SWAY, YAW] {
            impedance -= impedance.column(free) * impedance.row(free) / impedance[(free, free)];
        }
        Ok(impedance[(mode, mode)])
    }
}

/// Where the line through two frequencies and their impedances has no real part.
fn root(below: (f64, Complex), above: (f64, Complex)) -> (f64, Complex) {
    let share = below.1.re / (below.1.re - above.1.re);
    (below.0 + (above.0 - below.0) * share, below.1 + (above.1 - below.1) * share)
}
