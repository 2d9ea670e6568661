//! The step of a body whose potential is stiff: that is taken a share θ of the step ahead. The equation is then the
//! gradient of a convex function of Δv, whose least value Newton's method finds.

use super::equation::Equation;
use crate::law::Potential;
use crate::math::Spatial;

impl<P: Potential<f64>> Equation<'_, f64, P> {
    /// Δv.
    #[inline(never)]
    pub fn solve_stiff(&self, theta: f64) -> Spatial<f64> {
        let (dt, matrix, factored) = (self.step.dt, &self.matrix, self.matrix.factored());
        let impulse = self.impulse(Spatial::default());
        let objective = |change: Spatial<f64>, there: &P| {
            (matrix.times(change) * 0.5 - impulse).dot(change) + there.energy() / theta
        };
        // The squared size of the impulses at play, which the error is measured against.
        let impulses = [impulse + self.mass.times(self.start), self.potential.force() * dt];
        let scale: f64 = impulses.iter().map(|&impulse| impulse.dot(factored.solve(impulse))).sum();

        let (mut change, mut there) = (self.surface - self.start, *self.potential);
        'newton: for _ in 0..40 {
            let downhill = self.impulse(there.force()) - matrix.times(change);
            let step = (*matrix + there.stiffness() * (theta * dt * dt)).factored().solve(downhill);
            let (promised, value) = (step.dot(downhill), objective(change, &there));
            if promised <= 1e-10 * scale {
                return change + step;
            }
            for halvings in 0..20 {
                let share = 1.0 / f64::from(1 << halvings);
                let trial = change + step * share;
                let shifted =
                    self.potential.shifted((self.start + trial - self.surface) * (theta * dt), true);
                if objective(trial, &shifted) <= value - 0.1 * share * promised {
                    (change, there) = (trial, shifted);
                    continue 'newton;
                }
            }
            break;
        }
        change
    }
}
