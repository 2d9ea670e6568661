//! The library's loads and sleep, for the crowd of a 3D engine's adapter. Lists cross as flat rows of numbers.

use crate::crowd::RawCrowd;
use crate::options::expected;
use crate::value::ToJs;
use crate::water::RawWater;
use crate::{Either, Result};
use metacenter::solid::{BodyState, Crowd, Forces, Loads, MassProperties};
use metacenter::{Motions, Sleep, Solid, Step, Water};
use wasm_bindgen::prelude::*;

const ORIGIN: [f64; 3] = [0.0; 3];

#[wasm_bindgen]
#[derive(Default)]
pub struct RawCoupling {
    loads: Loads,
    /// What the crowd was given in its last step.
    last: Option<(Water, Step)>,
    arrays: [Vec<f32>; 6],
}

fn solid(crowd: &mut RawCrowd) -> Result<&mut Crowd> {
    match &mut crowd.0 {
        Either::Solid(crowd) => Ok(crowd),
        Either::Planar(_) => Err(expected("the crowd", "a 3D one")),
    }
}

fn index(number: f64) -> Option<usize> {
    (number >= 0.0).then_some(number as usize)
}

fn at<const N: usize>(row: &[f64], start: usize) -> [f64; N] {
    std::array::from_fn(|offset| row[start + offset])
}

fn row_of(number: usize, linear: [f64; 3], angular: [f64; 3]) -> impl Iterator<Item = f64> {
    [number as f64].into_iter().chain(linear).chain(angular)
}

#[wasm_bindgen]
impl RawCoupling {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// For a body of the last step that has been deleted.
    pub fn release(&self, crowd: &mut RawCrowd, body: usize) -> Result<()> {
        self.loads.release(body, solid(crowd)?);
        Ok(())
    }

    /// Sets the crowd's loads, and returns rows of an index, a velocity and an angular velocity to give it.
    ///
    /// A body is its index in the crowd, its position, rotation, velocity and angular velocity, and its mass, G and
    /// inertia. A contact is two bodies, a count of points and a normal. A joint is two bodies, and 1 if it is fixed.
    /// −1 stands for no index, and for anything that is not dynamic.
    pub fn attach(
        &mut self,
        crowd: &mut RawCrowd,
        water: &RawWater,
        bodies: &[f64],
        contacts: &[f64],
        joints: &[f64],
    ) -> Result<Vec<f64>> {
        self.loads.clear();
        for row in bodies.as_chunks::<27>().0 {
            let inertia = [18, 21, 24].map(|start| at(row, start));
            let mut state =
                BodyState::new(MassProperties { mass: row[14], center_of_gravity: at(row, 15), inertia });
            (state.position, state.rotation) = (at(row, 1), at(row, 4));
            (state.velocity, state.angular_velocity) = (at(row, 8), at(row, 11));
            self.loads.add_body(&state, index(row[0]));
        }
        for &[body, other, points, x, y, z] in contacts.as_chunks().0 {
            self.loads.add_contact(body as usize, index(other), points as usize, [x, y, z])?;
        }
        for &[body, other, is_fixed] in joints.as_chunks().0 {
            self.loads.add_joint(body as usize, index(other), is_fixed != 0.0)?;
        }
        self.loads.attach(solid(crowd)?, &water.0);
        Ok(self
            .loads
            .velocities()
            .iter()
            .flat_map(|&(body, linear, angular)| row_of(body, linear, angular))
            .collect())
    }

    pub fn is_laden(&self, body: usize) -> bool {
        self.loads.is_laden(body)
    }

    /// Rows of a body's number, a force and a torque.
    pub fn shares(&mut self, crowd: &mut RawCrowd) -> Result<Vec<f64>> {
        let shares = self.loads.shares(solid(crowd)?);
        Ok(shares.flat_map(|(body, share)| row_of(body, share.force, share.torque)).collect())
    }

    /// Keeps what the crowd's step was given, for the questions below.
    #[allow(clippy::too_many_arguments, reason = "they are those of the crowd's step")]
    pub fn record(
        &mut self,
        water: &RawWater,
        time: f64,
        dt: f64,
        substeps: u32,
        positions: Vec<f32>,
        rotations: Vec<f32>,
        velocities: Vec<f32>,
        angular_velocities: Vec<f32>,
        applied_forces: Vec<f32>,
        applied_torques: Vec<f32>,
    ) -> Result<()> {
        self.last = Some((water.0.clone(), Step::new(time, dt)?.with_substeps(substeps)));
        self.arrays = [positions, rotations, velocities, angular_velocities, applied_forces, applied_torques];
        Ok(())
    }

    fn sleep(&self) -> Option<Sleep<'_, Solid>> {
        self.last.as_ref().map(|(water, step)| Sleep::new(water, *step, ORIGIN))
    }

    fn vector(&self, array: usize, body: usize) -> Option<[f64; 3]> {
        Some(self.arrays[array].as_chunks().0.get(body)?.map(f64::from))
    }

    pub fn may_sleep(&self, crowd: &mut RawCrowd, body: usize) -> Result<bool> {
        let crowd = solid(crowd)?;
        let answer = || {
            let [position, velocity, spin] = [0, 2, 3].map(|array| self.vector(array, body));
            Some(self.sleep()?.may_begin(
                crowd.shape(body)?,
                position?,
                velocity?,
                spin?,
                self.loads.is_grounded(body),
            ))
        };
        Ok(!crowd.must_stay_awake(body) && answer().unwrap_or(false))
    }

    /// By the last step's water: a change of water wakes every body.
    pub fn may_stay_asleep(&self, crowd: &mut RawCrowd, body: usize) -> Result<bool> {
        let may_last = |(sleep, position): (Sleep<Solid>, _)| sleep.may_last(position);
        Ok(!solid(crowd)?.must_stay_awake(body)
            && self.sleep().zip(self.vector(0, body)).is_some_and(may_last))
    }

    /// A body's terms in the last step, watched or not. `is_new` says that it has not been in a step.
    pub fn terms(&self, crowd: &mut RawCrowd, body: usize, is_new: bool) -> Result<JsValue> {
        let [positions, rotations, velocities, spins, forces, torques] = &self.arrays;
        let motions = Motions::new(positions, rotations, velocities, spins).with_applied(forces, torques);
        Ok(match self.last.as_ref().filter(|_| !is_new) {
            Some((water, step)) => solid(crowd)?.recall(body, water, &motions, ORIGIN, *step).to_js(),
            None => Forces::default().to_js(),
        })
    }
}
