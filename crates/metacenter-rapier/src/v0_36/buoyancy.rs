use super::colliders::{Fingerprint, shape_of};
use super::entry::{Entry, lift, state_of};
use super::rapier::prelude::{self as r, PhysicsWorld, RigidBodyHandle, RigidBodySet};
use super::sets::Sets;
use super::{D, convert};
use crate::notice::warnings;
use crate::{Error, Event, Warning};
use glam::DVec3;
use metacenter::{Body, BodyState, Dimension, Floater, Fluid, Forces, Shape, Slot, Step, Water, WaterSample};
use std::collections::HashMap;

type ShapeAndRepairs = (Shape<D>, Vec<Warning>);
type Vector = <D as Dimension>::Vector;

/// Bodies made of the same colliders share one shape. Past this many kinds, the list starts afresh.
const REMEMBERED_SHAPES: usize = 1024;

/// Water for the bodies of one Rapier world. Clone it with the world to save both for a rollback.
///
/// The water takes the strength and the direction of its gravity from the world.
#[derive(Clone)]
pub struct Buoyancy {
    water: Water,
    water_changed: bool,
    time: f64,
    origin: DVec3,
    entries: Vec<Entry>,
    places: HashMap<RigidBodyHandle, usize>,
    /// The fingerprint keeps alive the meshes whose addresses are in the key.
    shapes: HashMap<String, (ShapeAndRepairs, Fingerprint)>,
    events: Vec<Event<RigidBodyHandle>>,
    /// Empty between steps, and kept for its room.
    pushes: Vec<(RigidBodyHandle, DVec3, DVec3)>,
    /// The user's own force and torque on each body, from before ours were added to them.
    users_forces: Vec<(RigidBodyHandle, r::Vector, r::AngVector)>,
}

impl Buoyancy {
    /// With no bodies yet, at time zero.
    pub fn new(water: Water) -> Self {
        let (entries, places, shapes, events, pushes, users_forces) = Default::default();
        Self { water, water_changed: false, time: 0.0, origin: DVec3::ZERO, entries, places, shapes, events, pushes, users_forces }
    }

    /// Floats a body in the exact model, with the shape of its colliders, now and as they change.
    pub fn add<'a>(&mut self, world: impl Into<Sets<'a>>, handle: RigidBodyHandle) -> Result<Vec<Warning>, Error> {
        let mut sets = world.into();
        let (shape, repairs) = self.shape_in(&sets, handle)?;
        let warnings = self.insert(&mut sets, handle, Floater::new(shape)?, true)?;
        Ok(warnings.into_iter().chain(repairs).collect())
    }

    /// Floats a body with a hull, a model or a resistance of your choosing. The hull is in the body's axes, and
    /// stays as it is when the colliders change.
    pub fn add_with<'a>(&mut self, world: impl Into<Sets<'a>>, handle: RigidBodyHandle, floater: Floater<D>) -> Result<Vec<Warning>, Error> {
        self.insert(&mut world.into(), handle, floater, false)
    }

    /// The shape of a body's colliders, to make a [`Floater`] from.
    pub fn shape_of<'a>(&mut self, world: impl Into<Sets<'a>>, handle: RigidBodyHandle) -> Result<Shape<D>, Error> {
        Ok(self.shape_in(&world.into(), handle)?.0)
    }

    fn shape_in(&mut self, sets: &Sets, handle: RigidBodyHandle) -> Result<ShapeAndRepairs, Error> {
        self.follow_gravity(sets)?;
        let body = sets.bodies.get(handle).ok_or(Error::NoSuchBody)?;
        let fingerprint = Fingerprint::of(body, sets.colliders);
        let key = fingerprint.key();
        if let Some((shape, _)) = self.shapes.get(&key) {
            return Ok(shape.clone());
        }
        if self.shapes.len() == REMEMBERED_SHAPES {
            self.shapes.clear();
        }
        let shape = shape_of(body, sets.colliders, self.water.is_z_up())?;
        self.shapes.insert(key, (shape.clone(), fingerprint));
        Ok(shape)
    }

    fn insert(&mut self, sets: &mut Sets, handle: RigidBodyHandle, floater: Floater<D>, from_colliders: bool) -> Result<Vec<Warning>, Error> {
        self.follow_gravity(sets)?;
        let body = sets.bodies.get_mut(handle).ok_or(Error::NoSuchBody)?;
        body.recompute_mass_properties_from_colliders(sets.colliders);
        body.wake_up(true);
        let state = state_of(body, self.origin);
        let warnings = warnings(floater.shape(), &state.mass_properties, self.fluid_at(&state));
        let (slot, fingerprint) = (Slot::new(floater), Fingerprint::of(body, sets.colliders));
        let (load, shapeless, wet, failed, disturbed) = Default::default();
        self.remove(handle);
        self.places.insert(handle, self.entries.len());
        self.entries.push(Entry { handle, slot, fingerprint, from_colliders, shapeless, load, wet, failed, disturbed });
        Ok(warnings)
    }

    /// Stops floating a body. One that is removed from the world is dropped without this.
    pub fn remove(&mut self, handle: RigidBodyHandle) {
        if let Some(place) = self.places.remove(&handle) {
            self.entries.swap_remove(place);
            self.places.extend(self.entries.get(place).map(|moved| (moved.handle, place)));
        }
    }

    /// Sets the mass and G of a body that was added, so that it floats level with the water at `waterline`
    /// along its own up axis, with the metacentric height `gm`. Its colliders' densities become zero.
    pub fn set_floats_at<'a>(&mut self, world: impl Into<Sets<'a>>, handle: RigidBodyHandle, waterline: f64, gm: f64) -> Result<(), Error> {
        let sets = world.into();
        let (shape, body) = self.floater(handle).map(Floater::shape).zip(sets.bodies.get_mut(handle)).ok_or(Error::NoSuchBody)?;
        let fluid = self.fluid_at(&state_of(body, self.origin));
        let loaded = Body::floats_at(shape.clone(), waterline, fluid)?.with_gm(gm, fluid)?;
        body.colliders().iter().for_each(|&collider| sets.colliders[collider].set_density(0.0));
        body.set_additional_mass_properties(convert::to_mass(&loaded.mass_properties()), true);
        body.recompute_mass_properties_from_colliders(sets.colliders);
        Ok(())
    }

    fn fluid_at(&self, state: &BodyState<D>) -> Fluid {
        let here = self.water.sample(state.position, self.time).ok().flatten();
        here.and_then(|here| Fluid::new(here.density).ok()).unwrap_or(self.water.fluid())
    }

    /// Steps the world with the water's forces: call it in place of `world.step()`.
    pub fn step(&mut self, world: &mut PhysicsWorld) {
        self.before_step(&mut *world);
        world.step();
        self.after_step(&mut world.bodies);
    }

    /// Adds the water's forces, for those who call Rapier's step themselves. Apply your own forces first,
    /// and call [`Self::after_step`] when Rapier is done.
    pub fn before_step<'a>(&mut self, world: impl Into<Sets<'a>>) {
        let sets = world.into();
        self.after_step(sets.bodies);
        self.events.clear();
        while let Some(gone) = self.entries.iter().find(|entry| !sets.bodies.contains(entry.handle)) {
            self.remove(gone.handle);
        }
        let dt = f64::from(sets.integration_parameters.dt);
        if dt == 0.0 {
            return;
        }
        let step = self.follow_gravity(&sets).and_then(|()| Ok(Step::new(self.time, dt)?));
        let substeps = sets.integration_parameters.num_solver_iterations as u32;
        let sets = self.read_states(sets);
        match &step {
            Ok(step) => Floater::step_all(&mut self.entries, &self.water, step.with_substeps(substeps)),
            Err(_) => self.entries.iter_mut().for_each(|entry| entry.slot.state = None),
        }
        let pushes = &mut self.pushes;
        for entry in &mut self.entries {
            entry.report(&mut self.events, step.as_ref().err());
            let (Some(state), Some(forces)) = (&entry.slot.state, entry.forces()) else { continue };
            if forces.total != Default::default() {
                let height = convert::vector(sets.bodies[entry.handle].translation())[if self.water.is_z_up() { 2 } else { 1 }];
                if !entry.is_settled(state, &self.water, height, dt, self.time) {
                    sets.bodies[entry.handle].wake_up(true);
                }
                pushes.push((entry.handle, lift(forces.total.force), lift(forces.total.torque)));
                pushes.extend(entry.load.shares(sets.bodies, forces));
            }
        }
        // As user forces, which Rapier applies through its substeps as it does gravity.
        for (handle, force, torque) in pushes.drain(..) {
            let body = &mut sets.bodies[handle];
            self.users_forces.push((handle, body.user_force(), body.user_torque()));
            body.add_force(convert::to_vector(force), false);
            body.add_torque(convert::to_angular(torque), false);
        }
        (self.time, self.water_changed) = (self.time + dt, false);
    }

    fn read_states<'a>(&mut self, sets: Sets<'a>) -> Sets<'a> {
        for place in 0..self.entries.len() {
            let entry = &mut self.entries[place];
            let handle = entry.handle;
            if entry.is_stale(&sets.bodies[handle], sets.colliders) {
                entry.refresh(&mut sets.bodies[handle], sets.colliders, self.water.is_z_up());
            }
            if std::mem::take(&mut entry.disturbed) || self.water_changed {
                sets.bodies[handle].wake_up(true);
            }
            if entry.load.has_lost_a_body(&sets) {
                entry.slot.floater.forget_contacts();
            }
            let body = &sets.bodies[handle];
            let mut state = state_of(body, self.origin);
            // Waves may reach a body that fell asleep in the dry.
            let at_rest = body.is_sleeping() && self.water.is_flat_at(state.position);
            if at_rest || !body.is_dynamic() || !body.is_enabled() || entry.shapeless.is_some() {
                entry.slot.state = None;
                continue;
            }
            let mut load = std::mem::take(&mut entry.load);
            let floats = |other: RigidBodyHandle| {
                let weight = f64::from(sets.bodies[other].mass()) * self.water.gravity();
                self.forces(other).is_some_and(|forces| lift(forces.buoyancy.force).length() > 0.5 * weight)
            };
            load.find(&sets, handle, &mut state, floats);
            (self.entries[place].load, self.entries[place].slot.state) = (load, Some(state));
        }
        sets
    }

    /// Takes the water's forces off again, and leaves yours as they were.
    pub fn after_step(&mut self, bodies: &mut RigidBodySet) {
        while let Some((handle, force, torque)) = self.users_forces.pop() {
            if let Some(body) = bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
                body.add_force(force, false);
                body.add_torque(torque, false);
            }
        }
    }

    fn follow_gravity(&mut self, sets: &Sets) -> Result<(), Error> {
        let gravity = convert::vector(sets.gravity);
        let (strength, z_up) = (-gravity.min_element(), gravity.z < gravity.y);
        if strength <= 0.0 || gravity.length() > strength * (1.0 + 1e-9) || gravity.x < 0.5 * -strength {
            return Err(Error::SlantedGravity { gravity: gravity.into() });
        }
        if strength != self.water.gravity() || z_up != self.water.is_z_up() {
            self.set_water(self.water.clone().with_gravity(strength)?.with_z_up(z_up)?);
            self.shapes.clear();
        }
        Ok(())
    }

    /// The water.
    pub fn water(&self) -> &Water {
        &self.water
    }

    /// Changes the water, and wakes the bodies.
    pub fn set_water(&mut self, water: Water) {
        (self.water, self.water_changed) = (water, true);
    }

    /// The waves' clock, in seconds. Each step moves it on.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Sets the waves' clock.
    pub fn set_time(&mut self, time: f64) {
        self.time = time;
    }

    /// Places Rapier's origin in the water's coordinates, for worlds too large for `f32`.
    pub fn set_origin(&mut self, origin: Vector) {
        (self.origin, self.water_changed) = (lift(origin), true);
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event<RigidBodyHandle>] {
        &self.events
    }

    /// The water's force on a body in its last step, term by term.
    pub fn forces(&self, handle: RigidBodyHandle) -> Option<&Forces<D>> {
        self.entries[*self.places.get(&handle)?].forces()
    }

    /// A body's shape, model and memory.
    pub fn floater(&self, handle: RigidBodyHandle) -> Option<&Floater<D>> {
        Some(&self.entries[*self.places.get(&handle)?].slot.floater)
    }

    /// The same, to change: to bail it out, say. This wakes the body.
    pub fn floater_mut(&mut self, handle: RigidBodyHandle) -> Option<&mut Floater<D>> {
        let entry = &mut self.entries[*self.places.get(&handle)?];
        entry.disturbed = true;
        Some(&mut entry.slot.floater)
    }

    /// The water at a point in a body's own axes, with its velocity relative to that point: what a
    /// propeller or a rudder there meets. `None` where there is no water, or no such body.
    pub fn water_at(&self, bodies: &RigidBodySet, handle: RigidBodyHandle, point: Vector) -> Option<WaterSample<Vector>> {
        state_of(bodies.get(handle)?, self.origin).water_at(&self.water, point, self.time).ok()?
    }
}
