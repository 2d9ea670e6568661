//! A body at its rest, and its answers to regular waves.

use crate::algebra::{Complex, ComplexMatrix, ComplexVector, HEAVE, Matrix, PITCH, ROLL, complex, rows};
use crate::error::{Error, require};
use crate::flow::Flow;
use crate::mesh::Surface;
use crate::pose::Pose;
use crate::results::{Coefficients, Harmonic, NaturalPeriods, Warning};
use metacenter::{Body, Dimension, Rest, Water};
use rayon::prelude::*;
use std::f64::consts::TAU;
use std::sync::OnceLock;

/// A mode that moves next to no water has its error measured against this share of the body's own inertia.
const LEAST_ADDED_SHARE: f64 = 0.1;

/// Nothing here has to be set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolverOptions {
    /// About how many panels to cut, from 20 to 5,000. By default 500, or 100 in 2D.
    pub panels: Option<usize>,
    /// Heave, roll and pitch are given at least this share of critical damping, which stands for the eddies that the
    /// theory leaves out. By default 0.05. It changes the motions alone.
    pub least_damping: f64,
    /// Whether to look for planes of symmetry, which make a solution several times as quick. By default, yes.
    pub use_symmetry: bool,
}

impl Default for SolverOptions {
    fn default() -> Self {
        Self { panels: None, least_damping: 0.05, use_symmetry: true }
    }
}

/// A body at its rest, with its wet surface cut into panels. It works on rayon's threads.
pub struct Solver<D: Dimension> {
    pub(crate) pose: Pose<D>,
    pub(crate) options: SolverOptions,
    pub(crate) density: f64,
    pub(crate) gravity: f64,
    pub(crate) fine: Flow,
    /// With a third of the panels.
    pub(crate) coarse: Flow,
    pub(crate) added_mass_infinite: Matrix,
    warnings: Vec<Warning>,
    natural: OnceLock<Result<NaturalPeriods, Error>>,
}

impl<D: Dimension> Solver<D> {
    /// At the rest that the body rolls to from upright. Of `water` it takes the fluid and the gravity.
    pub fn new(body: &Body<D>, water: &Water, options: SolverOptions) -> Result<Self, Error> {
        let (panels, least) =
            (options.panels.unwrap_or(if D::PLANAR { 100 } else { 500 }), options.least_damping);
        require((20..=5000).contains(&panels), "the number of panels", panels as f64, "between 20 and 5000")?;
        require((0.0..=1.0).contains(&least), "the least damping", least, "between 0 and 1")?;
        let (pose, density, depth) = (Pose::of(body, water)?, water.fluid().density(), water.depth());
        let surface = surface(&pose, pose.waterline, options)?;
        let flow = |panels| Flow::new(&surface, panels, pose.height_of_g(pose.waterline), pose.thickness);
        let (fine, coarse) = rayon::join(|| flow(panels), || flow(panels / 3));
        Ok(Self {
            added_mass_infinite: fine.solve(f64::INFINITY)?.radiation.map(|entry| entry.re * density),
            warnings: depth.is_finite().then_some(Warning::Depth { depth }).into_iter().collect(),
            pose,
            options,
            density,
            gravity: water.gravity(),
            fine,
            coarse,
            natural: OnceLock::new(),
        })
    }

    /// The pose that it is solved at.
    pub fn rest(&self) -> &Rest<D> {
        &self.pose.rest
    }

    /// How many panels were cut.
    pub fn panels(&self) -> usize {
        self.fine.panels()
    }

    /// What a user should know about the answers.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The period of the shortest wave that the panels resolve, which is at least six mean panels long.
    pub fn shortest_period(&self) -> f64 {
        (TAU * self.fine.shortest_wave / self.gravity).sqrt()
    }

    /// M.
    pub fn inertia(&self) -> [[f64; 6]; 6] {
        rows(&self.pose.inertia)
    }

    /// C, from the exact hydrostatics.
    pub fn stiffness(&self) -> [[f64; 6]; 6] {
        rows(&self.pose.stiffness)
    }

    /// The added mass at infinite frequency, which is what a blow meets.
    pub fn added_mass_infinite(&self) -> [[f64; 6]; 6] {
        rows(&self.added_mass_infinite)
    }

    /// The longest periods at which it heaves, rolls and pitches freely. They are found on first use.
    pub fn natural(&self) -> Result<NaturalPeriods, Error> {
        // Not found inside the cell's lock, for a thread that waits on rayon may be given a task that asks too.
        let found = self.natural.get().cloned().unwrap_or_else(|| self.find_natural());
        self.natural.get_or_init(|| found).clone()
    }

    /// Added mass, damping and wave forces at each of these periods, in seconds, for waves of each heading.
    pub fn coefficients(&self, periods: &[f64], headings: &[f64]) -> Result<Vec<Coefficients>, Error> {
        headings.iter().try_for_each(|&heading| check_heading::<D>(heading))?;
        let shortest = self.shortest_period();
        for &period in periods {
            require(period > 0.0 && period.is_finite(), "a period", period, "a number above zero")?;
            require(
                period >= 0.01 * shortest,
                "a period",
                period,
                "that of a wave not far shorter than a panel",
            )?;
            require(period <= 1e4 * shortest, "a period", period, "that of a wave that the body can feel")?;
        }
        periods.par_iter().with_max_len(1).map(|&period| self.coefficients_at(period, headings)).collect()
    }

    fn coefficients_at(&self, period: f64, headings: &[f64]) -> Result<Coefficients, Error> {
        let (frequency, number) = (TAU / period, self.number(TAU / period));
        let (fine, coarse) = (self.fine.solve(number)?, self.coarse.solve(number)?);
        let error = |mode: usize| {
            let (found, rough) = (fine.radiation[(mode, mode)], coarse.radiation[(mode, mode)]);
            let usual = self.added_mass_infinite[(mode, mode)]
                .max(LEAST_ADDED_SHARE * self.pose.inertia[(mode, mode)]);
            (found - rough).norm() / found.norm().max(usual / self.density)
        };
        let force =
            |&heading: &f64| harmonics(&fine.excitation(heading).total().scale(self.density * self.gravity));
        Ok(Coefficients {
            period,
            wavelength: TAU / number,
            added_mass: rows(&fine.radiation.map(|entry| entry.re * self.density)),
            damping: rows(&fine.radiation.map(|entry| entry.im * self.density * frequency)),
            forces: headings.iter().map(force).collect(),
            error: (0..6).filter(|&mode| Pose::<D>::has(mode)).map(error).fold(0.0, f64::max),
            is_too_short: period < self.shortest_period(),
        })
    }

    /// The motion in each mode, in metres and radians, for each heading of these coefficients: the response amplitude
    /// operators.
    pub fn motions(&self, coefficients: &Coefficients) -> Result<Vec<[Harmonic; 6]>, Error> {
        let frequency = TAU / coefficients.period;
        let radiation =
            complex(&coefficients.added_mass.into(), &(Matrix::from(coefficients.damping) / frequency));
        let compliance = self.compliance(frequency, &radiation)?;
        let motion = |forces: &[Harmonic; 6]| {
            harmonics(&(compliance * ComplexVector::from(forces.map(Harmonic::complex))))
        };
        Ok(coefficients.forces.iter().map(motion).collect())
    }

    /// K.
    pub(crate) fn number(&self, frequency: f64) -> f64 {
        frequency * frequency / self.gravity
    }

    /// M + A∞. A mode that the body lacks has 1, which keeps the matrix regular.
    pub(crate) fn virtual_inertia(&self) -> Matrix {
        self.pose.inertia + self.added_mass_infinite + lacking::<D>()
    }

    /// Z = C − ω²·(M + A + iB/ω), which takes a motion to the force that drives it.
    pub(crate) fn impedance(&self, frequency: f64, radiation: &ComplexMatrix) -> ComplexMatrix {
        let inertia = (self.pose.inertia + lacking::<D>()).map(Complex::from) + radiation;
        self.pose.stiffness.map(Complex::from) - inertia.scale(frequency * frequency)
    }

    /// The diagonal of B_v: what heave, roll and pitch lack of the least damping.
    pub(crate) fn viscous_damping(&self) -> Result<[f64; 6], Error> {
        let mut damping = [0.0; 6];
        if self.options.least_damping > 0.0 {
            let NaturalPeriods { heave, roll, pitch } = self.natural()?;
            for (mode, natural) in [(HEAVE, heave), (ROLL, roll), (PITCH, pitch)] {
                let Some(natural) = natural else { continue };
                let critical = 2.0 * self.pose.stiffness[(mode, mode)] * natural.period / TAU;
                damping[mode] = (self.options.least_damping - natural.damping_ratio).max(0.0) * critical;
            }
        }
        Ok(damping)
    }

    /// The inverse of Z with B_v, which takes a force to a motion.
    pub(crate) fn compliance(
        &self,
        frequency: f64,
        radiation: &ComplexMatrix,
    ) -> Result<ComplexMatrix, Error> {
        let viscous = complex(&Matrix::zeros(), &Matrix::from_diagonal(&self.viscous_damping()?.into()));
        (self.impedance(frequency, radiation) - viscous.scale(frequency))
            .lu()
            .try_inverse()
            .ok_or(Error::Singular)
    }
}

/// The wet surface under this waterline.
pub(crate) fn surface<D: Dimension>(
    pose: &Pose<D>,
    waterline: f64,
    options: SolverOptions,
) -> Result<Surface, Error> {
    let surface = Surface::new(pose.wet_outline(waterline)?, D::PLANAR)?;
    Ok(if options.use_symmetry { surface.with_symmetry() } else { surface })
}

pub(crate) fn check_heading<D: Dimension>(heading: f64) -> Result<(), Error> {
    let (what, degrees) = ("a heading in degrees", heading.to_degrees());
    require(degrees.abs() <= 1e6, what, degrees, "a number between -1e6 and 1e6")?;
    require(!D::PLANAR || heading.cos().abs() < 1e-6, what, (degrees * 1e6).round() / 1e6, "90 or 270 in 2D")
}

fn lacking<D: Dimension>() -> Matrix {
    Matrix::from_fn(|row, column| if row == column && !Pose::<D>::has(row) { 1.0 } else { 0.0 })
}

/// What is only rounding beside the largest part has no phase, and is dropped.
fn harmonics(values: &ComplexVector) -> [Harmonic; 6] {
    let noise = 1e-12 * values.iter().fold(0.0, |most, value| value.norm().max(most));
    values.map(|value| if value.norm() > noise { Harmonic::of(value) } else { Harmonic::default() }).into()
}

impl<D: Dimension> std::fmt::Debug for Solver<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("rest", self.rest())
            .field("panels", &self.panels())
            .finish_non_exhaustive()
    }
}
