//! What the MuJoCo adapter needs for contacts and joints.

use crate::convert::{Either, Result};
use crate::crowd::Crowd;
use crate::floater::Changes;
use crate::water::Water;
use anyhow::bail;
use glam::DVec3;
use metacenter::{Step, solid};
use pyo3::prelude::*;

/// A body's number, and two vectors.
type Pair = (usize, [f64; 3], [f64; 3]);

#[pyclass(module = "metacenter._native")]
pub struct Loads(solid::Loads);

fn solid(crowd: &mut Crowd) -> anyhow::Result<&mut solid::Crowd> {
    match &mut crowd.0 {
        Either::Solid(crowd) => Ok(crowd),
        Either::Planar(_) => bail!("this needs a 3D crowd"),
    }
}

#[pymethods]
impl Loads {
    #[new]
    fn new() -> Self {
        Self(solid::Loads::new())
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn add_body(&mut self, state: Changes, floater: Option<usize>) -> Result<usize> {
        let weightless =
            solid::MassProperties { mass: 0.0, center_of_gravity: [0.0; 3], inertia: [[0.0; 3]; 3] };
        Ok(self.0.add_body(&state.to(solid::BodyState::new(weightless))?, floater))
    }

    fn add_contact(
        &mut self,
        body: usize,
        other: Option<usize>,
        points: usize,
        normal: [f64; 3],
    ) -> Result<()> {
        Ok(self.0.add_contact(body, other, points, normal)?)
    }

    fn add_joint(&mut self, body: usize, other: Option<usize>, is_fixed: bool) -> Result<()> {
        Ok(self.0.add_joint(body, other, is_fixed)?)
    }

    /// Returns the velocities to give the crowd.
    fn attach(&mut self, crowd: &mut Crowd, water: &Water) -> Result<Vec<Pair>> {
        self.0.attach(solid(crowd)?, &water.0);
        Ok(self.0.velocities().to_vec())
    }

    fn shares(&mut self, crowd: &mut Crowd) -> Result<Vec<Pair>> {
        Ok(self.0.shares(solid(crowd)?).map(|(body, share)| (body, share.force, share.torque)).collect())
    }
}

type Spatial = [f64; 6];
type Response = (Spatial, [Spatial; 6]);

fn acceleration(forces: solid::Forces) -> Spatial {
    std::array::from_fn(|axis| [forces.acceleration, forces.angular_acceleration][axis / 3][axis % 3])
}

/// For each of these watched bodies, in its last step: the acceleration that was expected, and then how much that
/// changes with a unit of each part of the force and the torque. It is `None` for one that failed.
#[pyfunction]
pub fn responses(
    py: Python,
    crowd: &Crowd,
    water: &Water,
    bodies: Vec<(usize, Changes)>,
    step: (f64, f64),
) -> Result<Vec<Option<Response>>> {
    let (crowd, step) = (crowd.0.get::<solid::Crowd>()?, Step::new(step.0, step.1)?);
    let response = |(body, changes): &(usize, Changes)| {
        let (mut floater, state) = (crowd.floater(*body)?, changes.to(crowd.configuration(*body)?).ok()?);
        floater.forget_contacts();
        if !floater.fittings().lines.is_empty() {
            floater.fittings_mut().lines.clear();
        }
        // Small beside its weight, so that the answer is linear.
        let inertia = state.mass_properties.inertia;
        let nudges = [state.mass_properties.mass, inertia[0][0] + inertia[1][1]].map(|it| 1e-3 * it);
        let nudged = |axis: usize, share: f64| {
            let (mut state, push) = (state, DVec3::AXES[axis % 3] * nudges[axis / 3] * share);
            *[&mut state.applied.force, &mut state.applied.torque][axis / 3] = push.into();
            floater.clone().step(&water.0, &state, step).ok().map(acceleration)
        };
        let (free, mut rows) = (nudged(0, 0.0)?, [[0.0; 6]; 6]);
        for (axis, row) in rows.iter_mut().enumerate() {
            let pushed = nudged(axis, 1.0)?;
            *row = std::array::from_fn(|part| (pushed[part] - free[part]) / nudges[axis / 3]);
        }
        Some((acceleration(crowd.terms(*body)?), rows))
    };
    crate::threads::briefly(py, || Ok(bodies.iter().map(response).collect()))
}
