//! What a body needs in order to move as it was solved: its memory, its diffraction, and its added mass at each draft.

use crate::algebra::{Complex, ComplexMatrix, ComplexVector, Matrix, rows};
use crate::error::Error;
use crate::fit::{Sample, Term, evaluate, fit, gaps};
use crate::flow::{Excitation, Flow};
use crate::pose::{Pose, lift};
use crate::solver::{Solver, surface};
use metacenter::wave_model::{MemoryTerm, Parts};
use metacenter::{Dimension, WaveModel};
use nalgebra::Vector6;
use rayon::prelude::*;
use std::f64::consts::{PI, TAU};

const FREQUENCIES: usize = 40;
/// Around a resonance the memory is sampled more finely: this many times over, in up to this many places.
const REFINEMENTS: usize = 2;
const MOST_GAPS: usize = 8;
const HEADINGS: usize = 36;
/// The shortest wave is at least this share of the diagonal of the wet part. More panels would otherwise spread the
/// frequencies too thinly over the waves that move the body.
const SHORTEST_WAVE: f64 = 0.08;
/// The drafts below the rest displace these shares of its volume. Those above grow by equal ratios until it is awash.
const LIGHTER: [f64; 3] = [0.15, 0.4, 0.7];
const DEEPER: u32 = 4;

/// One frequency, for a density and a gravity of 1.
struct Solved {
    frequency: f64,
    radiation: ComplexMatrix,
    excitations: Vec<Excitation>,
}

type Rows = [[f64; 6]; 6];

impl<D: Dimension> Solver<D> {
    /// The model that [`Floater::with_wave_model`](metacenter::Floater::with_wave_model) takes.
    pub fn wave_model(&self) -> Result<WaveModel, Error> {
        if self.pose.rest.swamped {
            return Err(Error::Swamped);
        }
        let viscous_damping = self.viscous_damping()?;
        let resolved = TAU / self.shortest_period() / self.gravity.sqrt();
        let top_frequency = resolved.min((TAU / (SHORTEST_WAVE * self.fine.size())).sqrt());
        let headings: Vec<f64> = if D::PLANAR {
            vec![0.5 * PI, 1.5 * PI]
        } else {
            (0..HEADINGS).map(|index| TAU * index as f64 / HEADINGS as f64).collect()
        };
        let solve = |index: usize| {
            let frequency = top_frequency * (index + 1) as f64 / FREQUENCIES as f64;
            let solution = self.fine.solve(frequency * frequency)?;
            Ok(Solved {
                frequency,
                radiation: solution.radiation,
                excitations: headings.iter().map(|&heading| solution.excitation(heading)).collect(),
            })
        };
        let solved: Vec<Solved> =
            (0..FREQUENCIES).into_par_iter().map(solve).collect::<Result<_, Error>>()?;
        // The fit has one thread, so the rest goes on beside it.
        let (terms, added_masses) =
            rayon::join(|| self.memory(&solved, top_frequency), || self.added_masses());
        let terms = terms?;

        let term = |Term { pole, p, q }: &Term| MemoryTerm {
            frequency: pole.frequency,
            damping_ratio: pole.damping_ratio,
            p: rows(p),
            q: rows(q),
        };
        let diffraction =
            |excitation: &Excitation| excitation.diffraction.map(|part| [part.re, part.im]).into();
        let parts = Parts {
            axes: self.pose.axes.to_cols_array_2d(),
            waterline: self.pose.waterline,
            center_of_gravity: self.pose.center_of_gravity.into(),
            displaced: self.displaced(self.pose.waterline)?,
            added_masses: added_masses?,
            terms: terms.iter().map(term).collect(),
            viscous_damping: viscous_damping.map(|damping| damping / (self.density * self.gravity.sqrt())),
            top_frequency,
            headings: headings.len(),
            diffraction: solved.iter().flat_map(|one| &one.excitations).map(diffraction).collect(),
            fit_error: self.fit_error(&solved, &terms)?,
        };
        Ok(parts.into_model(&self.pose.shape)?)
    }

    /// The root of each mode's inertia, which makes the modes comparable. A mode that the body lacks has zero.
    fn scales(&self) -> Vector6<f64> {
        ((self.pose.inertia + self.added_mass_infinite).diagonal() / self.density).map(f64::sqrt)
    }

    /// The inertia that each entry of a matrix is measured against.
    fn inertias(&self) -> Matrix {
        self.scales() * self.scales().transpose()
    }

    /// What the fit takes, at this share of the top frequency.
    fn sample(&self, share: f64, top: f64, radiation: &ComplexMatrix) -> Result<Sample, Error> {
        let (inertias, frequency) = (self.inertias(), share * top * self.gravity.sqrt());
        let kernel =
            radiation.zip_zip_map(&self.added_mass_infinite, &inertias, |found, infinite, inertia| {
                let memory = Complex::new(found.im, found.re - infinite / self.density);
                if inertia > 0.0 { memory * (share / inertia) } else { Complex::ZERO }
            });
        let compliance = self.compliance(frequency, &radiation.scale(self.density))?;
        let yielding = compliance.zip_map(&inertias, |entry, inertia| entry.norm() * inertia).max();
        Ok(Sample {
            frequency: share,
            kernel,
            magnification: yielding * self.density * frequency * frequency,
        })
    }

    fn memory(&self, solved: &[Solved], top: f64) -> Result<Vec<Term>, Error> {
        let sample = |one: &Solved| self.sample(one.frequency / top, top, &one.radiation);
        let mut samples: Vec<Sample> = solved.iter().map(sample).collect::<Result<_, _>>()?;
        for _ in 0..REFINEMENTS {
            let solve =
                |share: f64| self.sample(share, top, &self.fine.solve((share * top).powi(2))?.radiation);
            let more =
                gaps(&samples, MOST_GAPS).into_par_iter().map(solve).collect::<Result<Vec<_>, Error>>()?;
            samples.extend(more);
            samples.sort_by(|a, b| a.frequency.total_cmp(&b.frequency));
        }
        let (mut terms, inertias) = (fit(&samples), self.inertias());
        for Term { pole, p, q } in &mut terms {
            pole.frequency *= top;
            (*p, *q) = (p.component_mul(&inertias) * (top * top), q.component_mul(&inertias) * top);
        }
        Ok(terms)
    }

    /// The greatest change that the fit makes to a motion, as a share of that mode's peak.
    fn fit_error(&self, solved: &[Solved], terms: &[Term]) -> Result<f64, Error> {
        let (mut peaks, mut errors) = (Vector6::<f64>::zeros(), Vector6::<f64>::zeros());
        for Solved { frequency, radiation, excitations } in solved {
            let fitted = evaluate(terms, *frequency)
                .zip_map(&self.added_mass_infinite, |kernel, infinite| {
                    Complex::new(kernel.im, kernel.re) * (self.density / frequency) + infinite
                });
            let compliance = |radiation| self.compliance(frequency * self.gravity.sqrt(), radiation);
            let (solved, fitted) = (compliance(&radiation.scale(self.density))?, compliance(&fitted)?);
            let sizes =
                |motion: ComplexVector| motion.zip_map(&self.scales(), |part, scale| part.norm() * scale);
            for force in excitations.iter().map(Excitation::total) {
                (peaks, errors) =
                    (peaks.sup(&sizes(solved * force)), errors.sup(&sizes((fitted - solved) * force)));
            }
        }
        // A mode that hardly moves is measured against the others.
        Ok(errors.zip_map(&peaks, |error, peak| error / peak.max(0.1 * peaks.max())).max())
    }

    /// A∞ for a density of 1, with the volume that is displaced at each draft.
    fn added_masses(&self) -> Result<Vec<(f64, Rows)>, Error> {
        let Pose { shape, rest, waterline, .. } = &self.pose;
        let [low, high] = shape.bounds().map(lift);
        let reach = low.distance(high);
        // An open boat is solved no deeper than its rim.
        let highest = waterline + rest.freeboard.map_or(reach, |freeboard| 0.999 * freeboard);
        let (resting, most) = (self.displaced(*waterline)?, 0.995 * self.displaced(highest)?);
        let deeper = (1..=DEEPER).map(|step| (most / resting).powf(f64::from(step) / f64::from(DEEPER)));
        let shares: Vec<f64> =
            LIGHTER.into_iter().chain([1.0]).chain(deeper.filter(|_| most > 1.001 * resting)).collect();
        let solve = |&share: &f64| {
            if share == 1.0 {
                return Ok((resting, rows(&(self.added_mass_infinite / self.density))));
            }
            let (mut under, mut over) = (waterline - reach, highest);
            for _ in 0..40 {
                let middle = under.midpoint(over);
                *(if self.displaced(middle)? < share * resting { &mut under } else { &mut over }) = middle;
            }
            let (surface, height) = (surface(&self.pose, over, self.options)?, self.pose.height_of_g(over));
            let flow = Flow::new(&surface, (self.panels() / 2).clamp(20, 400), height, self.pose.thickness);
            let added_mass: Matrix = flow.solve(f64::INFINITY)?.radiation.map(|entry| entry.re);
            Ok((share * resting, rows(&added_mass)))
        };
        shares.par_iter().map(solve).collect()
    }

    fn displaced(&self, waterline: f64) -> Result<f64, Error> {
        Ok(self.pose.shape.immerse(&self.pose.plane(waterline)?).volume)
    }
}
