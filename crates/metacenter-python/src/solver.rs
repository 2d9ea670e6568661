//! The panel solver, and the model that it fits.

use crate::body::{Body, Loaded};
use crate::convert::{Data, Either, Numbers, Result, either, fields};
use crate::threads::{Stop, at_length};
use crate::water::{GivenSea, Water};
use metacenter::{Dimension, Planar, Solid};
use metacenter_cli::embedded;
use metacenter_seakeeping::{self as library, Coefficients, Harmonic, Natural, SolverOptions};
use pyo3::prelude::*;
use serde_json::{Value, json};
use std::sync::Arc;

#[pyclass(frozen, module = "metacenter._native")]
pub struct Solver(Arc<Either<library::Solver<Planar>, library::Solver<Solid>>>);

#[pyclass(frozen, from_py_object, module = "metacenter._native")]
#[derive(Clone)]
pub struct WaveModel(pub metacenter::WaveModel);

fn parts(headings: &[[Harmonic; 6]], part: fn(Harmonic) -> f64) -> Vec<[f64; 6]> {
    headings.iter().map(|modes| modes.map(part)).collect()
}

fn rows<D: Dimension>(
    solver: &library::Solver<D>,
    periods: Option<Vec<f64>>,
    headings: &[f64],
    stop: &Stop,
) -> anyhow::Result<Value> {
    let periods = match periods {
        Some(periods) => periods,
        None => embedded::default_periods(solver.shortest_period(), &solver.natural()?),
    };
    let row = |it: &Coefficients| {
        let motions = solver.motions(it)?;
        Ok(fields!(it => period, wavelength, error, is_too_short, added_mass, damping;
            "force": parts(&it.forces, |it| it.amplitude),
            "force_phase": parts(&it.forces, |it| it.phase),
            "motion": parts(&motions, |it| it.amplitude),
            "motion_phase": parts(&motions, |it| it.phase),
        ))
    };
    stop.in_pieces(&periods, |some| solver.coefficients(some, headings))?.iter().map(row).collect()
}

fn in_sea<D: Dimension>(
    solver: &library::Solver<D>,
    sea: &GivenSea,
    headings: &[f64],
    point: &Numbers,
) -> anyhow::Result<Value> {
    let found = solver.in_sea(&sea.sea()?, headings, point.vector::<D>("point")?)?;
    Ok(found.iter().map(|it| fields!(it => motion, acceleration, unresolved)).collect())
}

#[pymethods]
impl Solver {
    /// With its figures and its warnings.
    #[staticmethod]
    fn solve(
        py: Python,
        body: Body,
        water: &Water,
        panels: Option<usize>,
        least_damping: Option<f64>,
        use_symmetry: bool,
    ) -> Result<(Self, Data)> {
        let (water, mut options) = (water.0.clone(), SolverOptions::default());
        (options.panels, options.use_symmetry) = (panels, use_symmetry);
        options.least_damping = least_damping.unwrap_or(options.least_damping);
        fn describe<D: Dimension>(solver: &library::Solver<D>, loaded: &Loaded<D>) -> Value {
            let others = solver.warnings().iter().map(ToString::to_string);
            json!({
                "panels": solver.panels(),
                "shortest_period": solver.shortest_period(),
                "inertia": solver.inertia(),
                "stiffness": solver.stiffness(),
                "added_mass_infinite": solver.added_mass_infinite(),
                "warnings": others.chain(embedded::pose_cautions(solver, &loaded.body, loaded.fluid)).collect::<Value>(),
            })
        }
        at_length(py, move |_| {
            let figures;
            let solver = either!(map &body.0, it => {
                let solver = library::Solver::new(&it.body, &water, options)?;
                figures = describe(&solver, it);
                solver
            });
            Ok((Self(Arc::new(solver)), Data(figures)))
        })
    }

    fn natural(&self, py: Python) -> Result<Data> {
        let solver = self.0.clone();
        let natural = at_length(py, move |_| Ok(either!(&*solver, solver => solver.natural()?)))?;
        let mode = |mode: Option<Natural>| mode.map(|it| fields!(it => period, damping_ratio));
        Ok(Data(
            json!({ "heave": mode(natural.heave), "roll": mode(natural.roll), "pitch": mode(natural.pitch) }),
        ))
    }

    fn coefficients(&self, py: Python, periods: Option<Vec<f64>>, headings: Vec<f64>) -> Result<Data> {
        let solver = self.0.clone();
        at_length(py, move |stop| either!(&*solver, solver => rows(solver, periods, &headings, stop)))
            .map(Data)
    }

    fn in_sea(&self, py: Python, sea: GivenSea, headings: Vec<f64>, point: Numbers) -> Result<Data> {
        let solver = self.0.clone();
        at_length(py, move |_| either!(&*solver, solver => in_sea(solver, &sea, &headings, &point))).map(Data)
    }

    fn wave_model(&self, py: Python) -> Result<(WaveModel, Vec<String>)> {
        let solver = self.0.clone();
        let model = at_length(py, move |_| Ok(either!(&*solver, solver => solver.wave_model()?)))?;
        let warnings = embedded::poor_fit(&model).into_iter().collect();
        Ok((WaveModel(model), warnings))
    }
}

#[pymethods]
impl WaveModel {
    #[new]
    fn new(contents: &[u8]) -> Result<Self> {
        Ok(Self(metacenter::WaveModel::from_bytes(contents)?))
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn save(&self, path: std::path::PathBuf) -> Result<()> {
        Ok(embedded::save(&path, embedded::WAVES, &self.0.to_bytes())?)
    }

    fn fit_error(&self) -> f64 {
        self.0.fit_error()
    }
}
