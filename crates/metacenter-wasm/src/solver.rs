//! The panel solver. WebAssembly has no threads here, so rayon does its work on the caller's.

use crate::load::{Space, body_of};
use crate::options::{FromJs, Options};
use crate::shape::RawShape;
use crate::value::{ToJs, list, object, object_of};
use crate::water::RawWater;
use crate::{Either, Result, either};
use metacenter::{Planar, SeaState, Solid};
use metacenter_seakeeping::{Coefficients, Harmonic, Natural, SeaResponse, Solver, SolverOptions};
use wasm_bindgen::prelude::*;

fn modes<T: ToJs>(values: &[T; 6]) -> JsValue {
    let names = ["surge", "sway", "heave", "roll", "pitch", "yaw"];
    object_of(&names, &values.each_ref().map(|value| value as &dyn ToJs))
}

fn matrix(rows: &[[f64; 6]; 6]) -> JsValue {
    list(rows.iter().map(|row| row.to_vec().to_js()))
}

impl ToJs for Harmonic {
    fn to_js(&self) -> JsValue {
        object! { amplitude: self.amplitude, phase: self.phase }
    }
}

impl ToJs for Natural {
    fn to_js(&self) -> JsValue {
        object! { period: self.period, dampingRatio: self.damping_ratio }
    }
}

impl ToJs for SeaResponse {
    fn to_js(&self) -> JsValue {
        object! { motion: modes(&self.motion), acceleration: self.acceleration, unresolved: self.unresolved }
    }
}

impl FromJs for SolverOptions {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            let mut read = Self::default();
            read.panels = options.get::<u32>("panels")?.map(|panels| panels as usize);
            options.update("leastDamping", &mut read.least_damping)?;
            options.update("useSymmetry", &mut read.use_symmetry)?;
            Ok(read)
        })
    }
}

fn with_motions<D: Space>(solver: &Solver<D>, found: &Coefficients) -> Result<JsValue> {
    Ok(object! {
        period: found.period,
        wavelength: found.wavelength,
        addedMass: matrix(&found.added_mass),
        damping: matrix(&found.damping),
        forces: list(found.forces.iter().map(modes)),
        motions: list(solver.motions(found)?.iter().map(modes)),
        error: found.error,
        isTooShort: found.is_too_short,
    })
}

#[wasm_bindgen]
pub struct RawSolver(Either<Solver<Planar>, Solver<Solid>>);

#[wasm_bindgen]
impl RawSolver {
    #[wasm_bindgen(constructor)]
    pub fn new(shape: &RawShape, load: &JsValue, water: &JsValue, options: &JsValue) -> Result<Self> {
        let (RawWater(water), options) =
            (RawWater::new(water)?, SolverOptions::from_js(options, "the solver's options")?);
        Ok(Self(match &shape.0 {
            Either::Planar(shape) => Either::Planar(Solver::new(&body_of(shape, load)?, &water, options)?),
            Either::Solid(shape) => Either::Solid(Solver::new(&body_of(shape, load)?, &water, options)?),
        }))
    }

    pub fn describe(&self) -> JsValue {
        either!(&self.0, solver => object! {
            panels: solver.panels() as u32,
            warnings: list(solver.warnings().iter().map(|warning| warning.to_string().into())),
            shortestPeriod: solver.shortest_period(),
            inertia: matrix(&solver.inertia()),
            stiffness: matrix(&solver.stiffness()),
            addedMassInfinite: matrix(&solver.added_mass_infinite()),
        })
    }

    pub fn natural(&self) -> Result<JsValue> {
        let natural = either!(&self.0, solver => solver.natural())?;
        Ok(object! { heave: natural.heave, roll: natural.roll, pitch: natural.pitch })
    }

    pub fn coefficients(&self, periods: &[f64], headings: &[f64]) -> Result<Vec<JsValue>> {
        either!(&self.0, solver => {
            solver.coefficients(periods, headings)?.iter().map(|found| with_motions(solver, found)).collect()
        })
    }

    pub fn in_sea(&self, sea: &JsValue, headings: &[f64], point: &JsValue) -> Result<JsValue> {
        let sea = SeaState::from_js(sea, "the sea")?;
        Ok(either!(&self.0, solver => solver.in_sea(&sea, headings, FromJs::from_js(point, "the point")?))?
            .to_js())
    }

    /// As the bytes of its file.
    pub fn wave_model(&self) -> Result<Vec<u8>> {
        Ok(either!(&self.0, solver => solver.wave_model())?.to_bytes())
    }
}
