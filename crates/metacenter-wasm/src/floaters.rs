//! Forces for the bodies of another engine, through typed arrays.

use crate::changes::{Changes, new_body};
use crate::fittings::adjusted;
use crate::height_field::failure;
use crate::load::Space;
use crate::options::{FromJs, Options, expected};
use crate::shape::{RawShape, triples};
use crate::value::{ToJs, list};
use crate::water::RawWater;
use crate::{Either, Result, either};
use js_sys::Float64Array;
use metacenter::solid::Probes;
use metacenter::{BodyState, Embed, Floater, Fluid, Planar, Shape, Slot, Solid, Step, Water};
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

#[wasm_bindgen]
pub struct RawFloaters(Either<Batch<Planar>, Batch<Solid>>);

/// A slot with no state is asleep, or free to be used again.
#[derive(Default)]
struct Batch<D: Space> {
    slots: Vec<Slot<D>>,
    asleep: Vec<Option<BodyState<D>>>,
    /// Room for one array on its way in or out.
    numbers: Vec<f64>,
}

impl<D: Space> Batch<D> {
    /// The axes that a vector and an angular vector have.
    const LINEAR: std::ops::Range<usize> = if D::PLANAR { 0..2 } else { 0..3 };
    const ANGULAR: std::ops::Range<usize> = if D::PLANAR { 2..3 } else { 0..3 };

    fn read(&mut self, array: &Float64Array, width: usize, set: impl Fn(&mut BodyState<D>, &[f64])) {
        self.numbers.resize(array.length() as usize, 0.0);
        array.copy_to(&mut self.numbers);
        for (slot, value) in self.slots.iter_mut().zip(self.numbers.chunks_exact(width)) {
            slot.state.iter_mut().for_each(|state| set(state, value));
        }
    }

    fn set_motion(&mut self, [positions, rotations, velocities, spins, forces, torques]: [&Float64Array; 6]) {
        fn spread<V: Embed<[f64; 3]>>(parts: &[f64], axes: std::ops::Range<usize>) -> V {
            let mut vector = [0.0; 3];
            vector[axes].copy_from_slice(parts);
            V::from_3d(vector)
        }
        let (linear, angular) = (Self::LINEAR.len(), Self::ANGULAR.len());
        self.read(positions, linear, |state, value| state.position = spread(value, Self::LINEAR));
        self.read(velocities, linear, |state, value| state.velocity = spread(value, Self::LINEAR));
        self.read(forces, linear, |state, value| state.applied.force = spread(value, Self::LINEAR));
        self.read(spins, angular, |state, value| state.angular_velocity = spread(value, Self::ANGULAR));
        self.read(torques, angular, |state, value| state.applied.torque = spread(value, Self::ANGULAR));
        self.read(rotations, if D::PLANAR { 1 } else { 4 }, |state, value| {
            state.rotation =
                Embed::from_3d(value.try_into().unwrap_or_else(|_| Embed::<[f64; 4]>::to_3d(value[0])));
        });
    }

    fn state(&self, index: usize) -> Result<BodyState<D>> {
        self.slots[index].state.or(self.asleep[index]).ok_or_else(|| expected("the index", "that of a body"))
    }

    fn add(&mut self, index: usize, shape: &Shape<D>, options: &JsValue, water: &RawWater) -> Result<()> {
        let (floater, state) = new_body(shape, options, water.0.fluid())?;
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

    /// A small stand-in lets go of the body's own shape.
    fn remove(&mut self, index: usize, stand_in: Shape<D>) -> Result<()> {
        (self.slots[index], self.asleep[index]) = (Slot::new(Floater::new(stand_in)?), None);
        Ok(())
    }

    fn set(&mut self, index: usize, changes: &JsValue, fluid: Fluid) -> Result<Option<String>> {
        let (mut state, mut warning, slot) = (self.state(index)?, None, &mut self.slots[index]);
        // The last step's motion may have been refused, and is given afresh in the next.
        let fresh = BodyState::new(state.mass_properties);
        (state.position, state.rotation, state.applied) = (fresh.position, fresh.rotation, fresh.applied);
        (state.velocity, state.angular_velocity) = (fresh.velocity, fresh.angular_velocity);
        let Changes { state, is_asleep, refit } = Changes::read(changes, slot.floater.shape(), state, fluid)?;
        if let Some(refit) = refit {
            (slot.floater, warning) = refit.of(slot.floater.clone())?;
        }
        let asleep = is_asleep.unwrap_or(self.asleep[index].is_some());
        (slot.state, self.asleep[index]) = if asleep { (None, Some(state)) } else { (Some(state), None) };
        Ok(warning)
    }

    fn step(&mut self, water: &Water, step: Step, results: &Float64Array) -> u32 {
        Floater::step_all(&mut self.slots, water, step);
        let (linear, angular) = (Self::LINEAR.len(), Self::ANGULAR.len());
        let (room, mut failed) = (results.length() as usize / (linear + angular + 1), 0);
        self.numbers.clear();
        self.numbers.resize(results.length() as usize, 0.0);
        for (index, slot) in self.slots.iter().enumerate().filter(|(_, slot)| slot.state.is_some()) {
            let Ok(forces) = &slot.result else {
                failed += 1;
                continue;
            };
            self.numbers[linear * index..][..linear].copy_from_slice(forces.total.force.as_ref());
            self.numbers[linear * room + angular * index..][..angular]
                .copy_from_slice(&forces.total.torque.to_3d()[Self::ANGULAR]);
            self.numbers[(linear + angular) * room + index] = forces.submerged_fraction;
        }
        results.copy_from(&self.numbers);
        failed
    }
}

#[wasm_bindgen]
impl RawFloaters {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Self> {
        Ok(Self(match Options::read(options, "the options", Either::dimension)? {
            Either::Planar(()) => Either::Planar(Batch::default()),
            Either::Solid(()) => Either::Solid(Batch::default()),
        }))
    }

    /// `index` is a free slot, or the one past the last.
    pub fn add(&mut self, index: usize, shape: &RawShape, options: &JsValue, water: &RawWater) -> Result<()> {
        match &mut self.0 {
            Either::Planar(batch) => batch.add(index, shape.planar()?, options, water),
            Either::Solid(batch) => batch.add(index, shape.solid()?, options, water),
        }
    }

    pub fn remove(&mut self, index: usize) -> Result<()> {
        match &mut self.0 {
            Either::Planar(batch) => batch.remove(index, Shape::rectangle([1.0; 2])?),
            Either::Solid(batch) => batch.remove(index, Shape::cuboid([1.0; 3])?),
        }
    }

    /// Returns a warning, if there is one.
    pub fn set(&mut self, index: usize, changes: &JsValue, water: &RawWater) -> Result<Option<String>> {
        either!(&mut self.0, batch => batch.set(index, changes, water.0.fluid()))
    }

    pub fn set_fitting(
        &mut self,
        body: usize,
        kind: &JsValue,
        index: &JsValue,
        changes: &JsValue,
    ) -> Result<()> {
        either!(&mut self.0, batch => {
            batch.slots[body].floater = adjusted(batch.slots[body].floater.clone(), kind, index, changes)?;
        });
        Ok(())
    }

    pub fn fittings(&self, body: usize) -> JsValue {
        either!(&self.0, batch => batch.slots[body].floater.fittings()).to_js()
    }

    pub fn forget_contacts(&mut self, index: usize) {
        either!(&mut self.0, batch => batch.slots[index].floater.forget_contacts());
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
        either!(&mut self.0, batch => batch.set_motion([positions, rotations, velocities, angular_velocities, forces, torques]));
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
        Ok(either!(&mut self.0, batch => batch.step(&water.0, step, results)))
    }

    pub fn failures(&self) -> JsValue {
        either!(&self.0, batch => {
            let awake = batch.slots.iter().enumerate().filter(|(_, slot)| slot.state.is_some());
            list(awake.filter_map(|(index, slot)| Some(failure(index, slot.result.as_ref().err()?))))
        })
    }

    pub fn forces(&self, index: usize) -> JsValue {
        either!(&self.0, batch => batch.slots[index].result.clone().ok().to_js())
    }

    pub fn mass_properties(&self, index: usize) -> Result<JsValue> {
        Ok(either!(&self.0, batch => batch.state(index)?.mass_properties.to_js()))
    }

    pub fn water_aboard(&self, index: usize) -> f64 {
        either!(&self.0, batch => batch.slots[index].floater.water_aboard())
    }
}
