//! Forces for the bodies of another engine, through typed arrays.

use crate::Result;
use crate::changes::{Changes, new_body};
use crate::fittings::adjusted;
use crate::options::{FromJs, expected};
use crate::shape::{RawShape, triples};
use crate::value::{ToJs, list};
use crate::water::{RawWater, failure};
use js_sys::Float64Array;
use metacenter::solid::{BodyState, Floater, Probes, Shape, Slot};
use metacenter::{Fluid, Step, Water};
use wasm_bindgen::prelude::*;

/// The explicit force on each probe, from its depth and velocity.
#[wasm_bindgen]
pub fn probe_forces(
    depths: &[f64],
    velocities: &[f64],
    volume: f64,
    height: f64,
    density: f64,
    gravity: f64,
    drag: f64,
) -> Result<Vec<f64>> {
    let probes = Probes::new(&vec![[0.0; 3]; depths.len()], volume, height)?;
    let water = Water::new(Fluid::new(density)?).with_gravity(gravity)?;
    let mut forces = Vec::new();
    for (&depth, &velocity) in depths.iter().zip(triples(velocities, "the velocities")?) {
        forces.extend(probes.force(&water, depth, velocity, drag)?);
    }
    Ok(forces)
}

/// A slot with no state is asleep, or free to be used again.
#[wasm_bindgen]
#[derive(Default)]
pub struct RawFloaters {
    slots: Vec<Slot>,
    asleep: Vec<Option<BodyState>>,
    /// Room for one array on its way in or out.
    numbers: Vec<f64>,
}

impl RawFloaters {
    fn read<const N: usize>(&mut self, array: &Float64Array, set: impl Fn(&mut BodyState, [f64; N])) {
        self.numbers.resize(array.length() as usize, 0.0);
        array.copy_to(&mut self.numbers);
        for (slot, &value) in self.slots.iter_mut().zip(self.numbers.as_chunks().0) {
            slot.state.iter_mut().for_each(|state| set(state, value));
        }
    }

    fn state_mut(&mut self, index: usize) -> Result<&mut BodyState> {
        let state = self.slots[index].state.as_mut().or(self.asleep[index].as_mut());
        state.ok_or_else(|| expected("the index", "that of a body"))
    }
}

#[wasm_bindgen]
impl RawFloaters {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `index` is a free slot, or the one past the last.
    pub fn add(&mut self, index: usize, shape: &RawShape, options: &JsValue, water: &RawWater) -> Result<()> {
        let (floater, state) = new_body(shape.solid()?, options, water.0.fluid())?;
        let mut slot = Slot::new(floater);
        slot.state = Some(state);
        if index == self.slots.len() {
            self.slots.push(slot);
            self.asleep.push(None);
        } else {
            self.slots[index] = slot;
        }
        Ok(())
    }

    pub fn remove(&mut self, index: usize) -> Result<()> {
        // A small stand-in lets go of the body's own shape.
        (self.slots[index], self.asleep[index]) = (Slot::new(Floater::new(Shape::cuboid([1.0; 3])?)?), None);
        Ok(())
    }

    pub fn set(&mut self, index: usize, changes: &JsValue) -> Result<()> {
        let mut state = *self.state_mut(index)?;
        // The last step's motion may have been refused, and is given afresh in the next.
        let fresh = BodyState::new(state.mass_properties);
        (state.position, state.rotation, state.applied) = (fresh.position, fresh.rotation, fresh.applied);
        (state.velocity, state.angular_velocity) = (fresh.velocity, fresh.angular_velocity);
        let Changes { state, is_asleep, refit } = Changes::read(changes, state)?;
        if let Some(refit) = refit {
            self.slots[index].floater = refit.of(self.slots[index].floater.clone())?;
        }
        let asleep = is_asleep.unwrap_or(self.asleep[index].is_some());
        (self.slots[index].state, self.asleep[index]) =
            if asleep { (None, Some(state)) } else { (Some(state), None) };
        Ok(())
    }

    pub fn set_fitting(
        &mut self,
        body: usize,
        kind: &JsValue,
        index: &JsValue,
        changes: &JsValue,
    ) -> Result<()> {
        self.slots[body].floater = adjusted(self.slots[body].floater.clone(), kind, index, changes)?;
        Ok(())
    }

    pub fn fittings(&self, body: usize) -> JsValue {
        self.slots[body].floater.fittings().to_js()
    }

    pub fn forget_contacts(&mut self, index: usize) {
        self.slots[index].floater.forget_contacts();
    }

    pub fn set_motion(
        &mut self,
        positions: &Float64Array,
        rotations: &Float64Array,
        velocities: &Float64Array,
        angular_velocities: &Float64Array,
        forces: &Float64Array,
        torques: &Float64Array,
    ) {
        self.read(positions, |state, value| state.position = value);
        self.read(rotations, |state, value| state.rotation = value);
        self.read(velocities, |state, value| state.velocity = value);
        self.read(angular_velocities, |state, value| state.angular_velocity = value);
        self.read(forces, |state, value| state.applied.force = value);
        self.read(torques, |state, value| state.applied.torque = value);
    }

    /// Fills `results` with every force, then every torque, then every submerged fraction. Returns how many
    /// bodies failed.
    pub fn step(
        &mut self,
        water: &RawWater,
        time: f64,
        dt: f64,
        substeps: &JsValue,
        results: &Float64Array,
    ) -> Result<u32> {
        let step = Step::new(time, dt)?.with_substeps(u32::from_js(substeps, "substeps")?);
        Floater::step_all(&mut self.slots, &water.0, step);
        let (room, mut failed) = (results.length() as usize / 7, 0);
        self.numbers.clear();
        self.numbers.resize(7 * room, 0.0);
        for (index, slot) in self.slots.iter().enumerate().filter(|(_, slot)| slot.state.is_some()) {
            let Ok(forces) = &slot.result else {
                failed += 1;
                continue;
            };
            self.numbers[3 * index..][..3].copy_from_slice(&forces.total.force);
            self.numbers[3 * (room + index)..][..3].copy_from_slice(&forces.total.torque);
            self.numbers[6 * room + index] = forces.submerged_fraction;
        }
        results.copy_from(&self.numbers);
        Ok(failed)
    }

    pub fn failures(&self) -> JsValue {
        let awake = self.slots.iter().enumerate().filter(|(_, slot)| slot.state.is_some());
        list(awake.filter_map(|(index, slot)| Some(failure(index, slot.result.as_ref().err()?))))
    }

    pub fn forces(&self, index: usize) -> JsValue {
        self.slots[index].result.clone().ok().to_js()
    }

    pub fn mass_properties(&mut self, index: usize) -> Result<JsValue> {
        Ok(self.state_mut(index)?.mass_properties.to_js())
    }

    pub fn water_aboard(&self, index: usize) -> f64 {
        self.slots[index].floater.water_aboard()
    }
}
