//! Many bodies, stepped through NumPy's arrays.

use crate::convert::{Data, Either, Result, either};
use crate::fittings::GivenFittings;
use crate::floater::{Changes, GivenFloater, forces_data};
use crate::threads::briefly;
use crate::water::Water;
use anyhow::Context;
use metacenter::{Motions, Step, planar, solid};
use numpy::{PyArray1, PyReadonlyArrayDyn};
use pyo3::prelude::*;

const NO_SUCH_BODY: &str = "there is no such body: it was removed, or never added";

#[pyclass(module = "metacenter._native")]
pub struct Crowd(pub Either<planar::Crowd, solid::Crowd>);

type Given<'py> = PyReadonlyArrayDyn<'py, f32>;
type Found<'py> = Bound<'py, PyArray1<f32>>;

#[pymethods]
impl Crowd {
    #[new]
    fn new(dimension: u8) -> Result<Self> {
        Ok(Self(Either::with_dimensions(dimension, planar::Crowd::new, solid::Crowd::new)?))
    }

    fn add(&mut self, py: Python, given: GivenFloater) -> Result<usize> {
        briefly(py, || {
            either!(&mut self.0, crowd => {
                let (floater, state) = given.floater()?;
                Ok(crowd.add(floater, &state)?)
            })
        })
    }

    fn remove(&mut self, body: usize) {
        either!(&mut self.0, crowd => crowd.remove(body));
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn places(&self) -> usize {
        either!(&self.0, crowd => crowd.places())
    }

    fn configure(&mut self, body: usize, changes: Changes) -> Result<()> {
        either!(&mut self.0, crowd => {
            Ok(crowd.configure(body, &changes.to(crowd.configuration(body).context(NO_SUCH_BODY)?)?)?)
        })
    }

    fn set_asleep(&mut self, body: usize, is_asleep: bool) -> Result<()> {
        Ok(either!(&mut self.0, crowd => crowd.set_asleep(body, is_asleep))?)
    }

    fn watch(&mut self, body: usize, is_watched: bool) -> Result<()> {
        Ok(either!(&mut self.0, crowd => crowd.watch(body, is_watched))?)
    }

    fn terms(&self, body: usize) -> Option<Data> {
        either!(&self.0, crowd => crowd.terms(body).as_ref().map(forces_data)).map(Data)
    }

    fn water_aboard(&self, body: usize) -> Result<f64> {
        Ok(either!(&self.0, crowd => crowd.floater(body).context(NO_SUCH_BODY)?.water_aboard()))
    }

    fn set_water_aboard(&mut self, body: usize, volume: f64) -> Result<()> {
        either!(&mut self.0, crowd => {
            let mut floater = crowd.floater(body).context(NO_SUCH_BODY)?;
            floater.set_water_aboard(volume)?;
            Ok(crowd.set_floater(body, floater)?)
        })
    }

    fn set_fittings(&mut self, body: usize, given: GivenFittings) -> Result<()> {
        let fittings = either!(&mut self.0, crowd => crowd.fittings_mut(body)).context(NO_SUCH_BODY)?;
        *fittings = given.over(fittings.clone())?;
        Ok(())
    }

    fn fitting_forces(&self, body: usize) -> Vec<[f64; 3]> {
        either!(&self.0, crowd => crowd.fittings(body)).map(|all| all.forces().collect()).unwrap_or_default()
    }

    /// Returns the forces, the torques and the submerged fractions.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        water: &Water,
        motions: [Given; 4],
        applied: Option<[Given; 2]>,
        step: (f64, f64, u32),
    ) -> Result<[Found<'py>; 3]> {
        let [positions, rotations, velocities, spins] = &motions;
        let mut motions = Motions::new(
            positions.as_slice()?,
            rotations.as_slice()?,
            velocities.as_slice()?,
            spins.as_slice()?,
        );
        if let Some([forces, torques]) = &applied {
            motions = motions.with_applied(forces.as_slice()?, torques.as_slice()?);
        }
        let step = Step::new(step.0, step.1)?.with_substeps(step.2);
        briefly(py, || Ok(either!(&mut self.0, crowd => crowd.step(&water.0, &motions, step))?))?;
        let found = either!(&self.0, crowd => [crowd.forces(), crowd.torques(), crowd.submerged_fractions()]);
        Ok(found.map(|numbers| PyArray1::from_slice(py, numbers)))
    }

    fn failures(&self) -> Vec<(usize, String)> {
        either!(&self.0, crowd => crowd.failures())
            .iter()
            .map(|(body, why)| (*body, why.to_string()))
            .collect()
    }
}
