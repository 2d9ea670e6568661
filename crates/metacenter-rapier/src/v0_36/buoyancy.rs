use super::colliders::Shapes;
use super::entry::Entry;
use super::links::Links;
use super::rapier::prelude::{PhysicsWorld, RigidBodyHandle, RigidBodySet};
use super::rows::{Rows, push_on};
use super::sets::Sets;
use super::state::{lift, lower, state_of};
use super::users_forces::UsersForces;
use super::{D, convert};
use crate::{Error, Event, Warning};
use glam::DVec3;
use metacenter::archive::Archive;
use metacenter::{
    Body, BodyState, Crowd, Dimension, Fittings, Floater, Fluid, Forces, Line, Shape, Sleep, Splash, Step,
    Water, WaterSample, Wrench,
};
use std::collections::HashMap;

type Vector = <D as Dimension>::Vector;

/// Water for the bodies of one Rapier world. Clone it with the world to save both for a rollback.
///
/// The water takes the strength and the direction of its gravity from the world.
#[derive(Clone)]
pub struct Buoyancy {
    water: Water,
    time: f64,
    origin: DVec3,
    /// Whether the water or the origin has changed since the last step.
    is_disturbed: bool,
    crowd: Crowd<D>,
    /// In the order of the crowd.
    entries: Vec<Option<Entry>>,
    rows: Rows,
    places: HashMap<RigidBodyHandle, usize>,
    links: Links,
    shapes: Shapes,
    /// The crowd's last step, with its water and its origin.
    last: Option<(Step, Water, DVec3)>,
    events: Vec<Event<RigidBodyHandle>>,
    splashes: Vec<Splash<RigidBodyHandle>>,
    users_forces: UsersForces,
    /// The places of the floaters that the user has had to change since the last step.
    edited: Vec<usize>,
}

impl Buoyancy {
    /// With no bodies yet, at time zero.
    pub fn new(water: Water) -> Self {
        let (time, origin, is_disturbed, crowd, entries, rows, places) = Default::default();
        let (links, shapes, last, events, splashes, users_forces, edited) = Default::default();
        Self {
            water,
            time,
            origin,
            is_disturbed,
            crowd,
            entries,
            rows,
            places,
            links,
            shapes,
            last,
            events,
            splashes,
            users_forces,
            edited,
        }
    }

    /// Floats a body in the exact model, with the shape of its colliders, now and as they change.
    pub fn add<'a>(
        &mut self,
        world: impl Into<Sets<'a>>,
        handle: RigidBodyHandle,
    ) -> Result<Vec<Warning>, Error> {
        let mut sets = world.into();
        let (shape, repairs) = self.shape_in(&sets, handle)?;
        let warnings = self.insert(&mut sets, handle, Floater::new(shape)?, true)?;
        Ok(warnings.into_iter().chain(repairs).collect())
    }

    /// Floats a body with a hull, a model or a resistance of your choosing. The hull is in the body's axes, and
    /// stays as it is when the colliders change.
    pub fn add_with<'a>(
        &mut self,
        world: impl Into<Sets<'a>>,
        handle: RigidBodyHandle,
        floater: Floater<D>,
    ) -> Result<Vec<Warning>, Error> {
        self.insert(&mut world.into(), handle, floater, false)
    }

    /// The shape of a body's colliders, to make a [`Floater`] from.
    pub fn shape_of<'a>(
        &mut self,
        world: impl Into<Sets<'a>>,
        handle: RigidBodyHandle,
    ) -> Result<Shape<D>, Error> {
        Ok(self.shape_in(&world.into(), handle)?.0)
    }

    fn shape_in(&mut self, sets: &Sets, handle: RigidBodyHandle) -> Result<(Shape<D>, Vec<Warning>), Error> {
        self.follow_gravity(sets)?;
        self.shapes.of(
            sets.bodies.get(handle).ok_or(Error::NoSuchBody)?,
            sets.colliders,
            self.water.is_z_up(),
        )
    }

    fn insert(
        &mut self,
        sets: &mut Sets,
        handle: RigidBodyHandle,
        floater: Floater<D>,
        from_colliders: bool,
    ) -> Result<Vec<Warning>, Error> {
        self.follow_gravity(sets)?;
        let body = sets.bodies.get_mut(handle).ok_or(Error::NoSuchBody)?;
        body.recompute_mass_properties_from_colliders(sets.colliders);
        body.wake_up(true);
        let state = state_of(body, self.origin);
        let warnings = floater.cautions(&state, self.fluid_at(&state)).into_iter().map(Warning::of).collect();
        // The body may have no mass yet. Its own is read in the first step.
        let stand_in = BodyState::new(floater.shape().mass_properties(1.0)?);
        self.remove(handle);
        let place = self.crowd.add(floater, &stand_in)?;
        self.entries.resize_with(self.crowd.places(), || None);
        self.rows.resize(self.crowd.places());
        self.entries[place] = Some(Entry::new(handle, body, sets.colliders, from_colliders));
        self.places.insert(handle, place);
        Ok(warnings)
    }

    /// Stops floating a body. One that is removed from the world is dropped without this.
    pub fn remove(&mut self, handle: RigidBodyHandle) {
        if let Some(place) = self.places.remove(&handle) {
            self.hand_in_edits();
            self.crowd.remove(place);
            self.entries[place] = None;
        }
    }

    /// Before a body leaves the crowd, so that no copy keeps a line to it.
    fn hand_in_edits(&mut self) {
        for place in self.edited.drain(..) {
            self.entries[place].iter_mut().for_each(|entry| entry.hand_in(&mut self.crowd, place));
        }
    }

    /// Sets the mass and G of a body that was added, so that it floats level with the water at `waterline`
    /// along its own up axis, with the metacentric height `gm`. Its colliders' densities become zero.
    pub fn set_floats_at<'a>(
        &mut self,
        world: impl Into<Sets<'a>>,
        handle: RigidBodyHandle,
        waterline: f64,
        gm: f64,
    ) -> Result<(), Error> {
        let sets = world.into();
        let (shape, body) = self
            .floater(handle)
            .map(Floater::shape)
            .zip(sets.bodies.get_mut(handle))
            .ok_or(Error::NoSuchBody)?;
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
        let mut sets = world.into();
        self.after_step(sets.bodies);
        self.events.clear();
        self.splashes.clear();
        let dt = f64::from(sets.integration_parameters.dt);
        if dt == 0.0 {
            return self.drop_the_deleted(sets.bodies);
        }
        if let Err(error) = self.take_step(&mut sets, dt) {
            self.drop_the_deleted(sets.bodies);
            self.entries
                .iter_mut()
                .flatten()
                .for_each(|entry| entry.report(Some(&error), false, &mut self.events));
        }
        self.time += dt;
    }

    fn drop_the_deleted(&mut self, bodies: &RigidBodySet) {
        for place in 0..self.entries.len() {
            if let Some(gone) = self.entries[place].as_ref().filter(|entry| !bodies.contains(entry.handle)) {
                self.remove(gone.handle);
            }
        }
    }

    fn take_step(&mut self, sets: &mut Sets, dt: f64) -> Result<(), Error> {
        self.follow_gravity(sets)?;
        let step =
            Step::new(self.time, dt)?.with_substeps(sets.integration_parameters.num_solver_iterations as u32);
        self.crowd.set_origin(lower(self.origin))?;
        self.hand_in_edits();
        self.read_bodies(sets, step);
        self.links.find(sets, self.origin, |handle| self.places.get(&handle).copied())?;
        self.links.loads.attach(&mut self.crowd, &self.water);
        for &(place, velocity, spin) in self.links.loads.velocities() {
            self.rows.set_velocity(
                place,
                convert::to_vector(lift(velocity)),
                convert::to_angular(lift(spin)),
            );
        }
        self.crowd.step(&self.water, &self.rows.motions(), step)?;
        self.push_bodies(sets.bodies, step);
        let mut splashes = Vec::new();
        self.crowd.find_splashes(&self.water, &self.rows.motions(), step, &mut splashes)?;
        let named = |splash: &Splash<usize>| Some(splash.of(self.entries[splash.body].as_ref()?.handle));
        self.splashes.extend(splashes.iter().filter_map(named));
        for &(place, line) in self.crowd.dropped_lines() {
            self.events.extend(
                self.entries[place].as_ref().map(|entry| Event::LineDropped { body: entry.handle, line }),
            );
        }
        match &mut self.last {
            Some(last) if !self.is_disturbed => last.0 = step,
            last => *last = Some((step, self.water.clone(), self.origin)),
        }
        self.is_disturbed = false;
        Ok(())
    }

    /// Copies each body's numbers in, and notes those that may have a load.
    fn read_bodies(&mut self, sets: &mut Sets, step: Step) {
        let sleep = Sleep::<D>::new(&self.water, step, lower(self.origin));
        self.links.clear(sets.bodies, &mut self.crowd);
        for (place, slot) in self.entries.iter_mut().enumerate() {
            let Some(entry) = slot else { continue };
            let Some(mut body) = sets.bodies.get(entry.handle) else {
                self.places.remove(&entry.handle);
                self.crowd.remove(place);
                *slot = None;
                continue;
            };
            let has_to_wake = self.is_disturbed || self.crowd.must_stay_awake(place) && body.is_sleeping();
            if has_to_wake || entry.is_stale(body, sets.colliders) {
                let changed = &mut sets.bodies[entry.handle];
                entry.refresh(changed, sets.colliders, self.water.is_z_up(), &mut self.crowd, place);
                changed.wake_up(true);
                body = &sets.bodies[entry.handle];
            }
            self.rows.set(place, body);
            let is_resting = body.is_sleeping() && sleep.may_last(lower(convert::vector(body.translation())));
            let is_free = body.is_dynamic() && body.is_enabled() && entry.fault().is_none();
            entry.set_asleep(is_resting || !is_free, &mut self.crowd, place);
            if is_free && (!is_resting || self.links.loads.is_laden(place)) {
                self.links.start_from(entry.handle, body, sets);
            }
        }
    }

    /// Copies each body's force out, and keeps it awake until it is at rest.
    fn push_bodies(&mut self, bodies: &mut RigidBodySet, step: Step) {
        let (crowd, sleep) = (&self.crowd, Sleep::<D>::new(&self.water, step, lower(self.origin)));
        let mut failures = crowd.failures().iter().peekable();
        for (place, entry) in self.entries.iter_mut().enumerate() {
            let Some(entry) = entry else { continue };
            let failure =
                failures.next_if(|failure| failure.0 == place).map(|failure| failure.1.clone().into());
            entry.report(failure.as_ref(), crowd.submerged_fractions()[place] > 0.0, &mut self.events);
            let Some(((force, torque), shape)) = push_on(crowd, place).zip(crowd.shape(place)) else {
                continue;
            };
            let body = &mut bodies[entry.handle];
            let (position, velocity, spin) = self.rows.motion(place);
            if crowd.must_stay_awake(place)
                || !sleep.may_begin(shape, position, velocity, spin, self.links.loads.is_grounded(place))
            {
                body.wake_up(true);
            }
            self.users_forces.add(entry.handle, body, force, torque);
        }
        for (handle, share) in self.links.shares(crowd) {
            let (force, torque) =
                (convert::to_vector(lift(share.force)), convert::to_angular(lift(share.torque)));
            self.users_forces.add(handle, &mut bodies[handle], force, torque);
        }
    }

    /// Each floater that had something attached in the last step, and the mass of its whole load over its own.
    pub(super) fn laden(&self) -> impl Iterator<Item = (RigidBodyHandle, f64)> {
        self.links.loads.velocities().iter().filter_map(|&(place, ..)| {
            let state = self.crowd.configuration(place)?;
            Some((
                self.entries[place].as_ref()?.handle,
                (state.attached?.mass + state.loose_mass) / state.mass_properties.mass,
            ))
        })
    }

    /// For a tank's snapshot, which holds this world too.
    pub(super) fn write(&self, world: &PhysicsWorld, archive: &mut Archive) {
        let mut edited = None;
        for &place in &self.edited {
            let crowd = edited.get_or_insert_with(|| self.crowd.clone());
            self.entries[place].clone().iter_mut().for_each(|entry| entry.hand_in(crowd, place));
        }
        archive.bytes(&mut edited.as_ref().unwrap_or(&self.crowd).snapshot());
        self.entries.iter().flatten().for_each(|entry| entry.write(world, archive));
        self.links.clone().pass(archive);
        archive.vector(&mut { self.origin });
        archive.flag(&mut { self.is_disturbed });
    }

    pub(super) fn read(&self, world: &mut PhysicsWorld, water: Water, archive: &mut Archive) -> Option<Self> {
        let (mut read, mut crowd) = (Self::new(water), Vec::new());
        read.follow_gravity(&(&mut *world).into()).ok()?;
        archive.bytes(&mut crowd);
        read.crowd = self.crowd.restored(&crowd).ok()?;
        read.rows.resize(read.crowd.places());
        for place in 0..read.crowd.places() {
            let entry =
                read.crowd.shape(place).map(|_| Entry::read(world, archive).ok_or(())).transpose().ok()?;
            read.places.extend(entry.as_ref().map(|entry| (entry.handle, place)));
            read.entries.push(entry);
        }
        read.links.pass(archive);
        archive.vector(&mut read.origin);
        archive.flag(&mut read.is_disturbed);
        Some(read)
    }

    /// Takes the water's forces off again, and leaves yours as they were.
    pub fn after_step(&mut self, bodies: &mut RigidBodySet) {
        self.users_forces.restore(bodies);
    }

    fn follow_gravity(&mut self, sets: &Sets) -> Result<(), Error> {
        let gravity = convert::vector(sets.gravity).into();
        let (strength, z_up) = Water::vertical(gravity).ok_or(Error::SlantedGravity { gravity })?;
        if strength != self.water.gravity() || z_up != self.water.is_z_up() {
            self.set_water(self.water.clone().with_gravity(strength)?.with_z_up(z_up)?);
        }
        Ok(())
    }

    /// The water.
    pub fn water(&self) -> &Water {
        &self.water
    }

    /// Changes the water, and wakes the bodies.
    pub fn set_water(&mut self, water: Water) {
        (self.water, self.is_disturbed) = (water, true);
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
        (self.origin, self.is_disturbed) = (lift(origin), true);
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event<RigidBodyHandle>] {
        &self.events
    }

    /// The splashes and slams of the last step.
    pub fn splashes(&self) -> &[Splash<RigidBodyHandle>] {
        &self.splashes
    }

    pub(super) fn total_force(&self, handle: RigidBodyHandle) -> Option<Wrench<D>> {
        Some(self.crowd.total_on(*self.places.get(&handle)?))
    }

    /// The water's force on a body in its last step, term by term. The terms are kept only for bodies that have been
    /// asked about, so the first answer for a body splits its true total by estimate.
    pub fn forces(&self, handle: RigidBodyHandle) -> Option<&Forces<D>> {
        let place = *self.places.get(&handle)?;
        self.entries[place].as_ref()?.forces(|| {
            let Some((step, water, origin)) = &self.last else { return Some(Forces::default()) };
            self.crowd.recall(place, water, &self.rows.motions(), lower(*origin), *step)
        })
    }

    /// The share of a body that was under water in its last step. Unlike [`Self::forces`], it adds nothing to a step.
    pub fn submerged_fraction(&self, handle: RigidBodyHandle) -> Option<f64> {
        Some(self.crowd.submerged_fractions()[*self.places.get(&handle)?].into())
    }

    /// A body's shape, model and memory.
    pub fn floater(&self, handle: RigidBodyHandle) -> Option<&Floater<D>> {
        let place = *self.places.get(&handle)?;
        self.entries[place].as_ref()?.floater(&self.crowd, place)
    }

    /// The same, to change: to bail it out, say. This wakes the body.
    pub fn floater_mut(&mut self, handle: RigidBodyHandle) -> Option<&mut Floater<D>> {
        let place = *self.places.get(&handle)?;
        if self.edited.last() != Some(&place) {
            self.edited.push(place);
        }
        self.entries[place].as_mut()?.floater_mut(&self.crowd, place)
    }

    /// A body's fittings, with their forces in the last step.
    pub fn fittings(&self, handle: RigidBodyHandle) -> Option<&Fittings> {
        let place = *self.places.get(&handle)?;
        self.entries[place].as_ref()?.fittings(&self.crowd, place)
    }

    /// The same, to change. A bad fitting makes its body [fail](Event::Failed). This wakes the body.
    pub fn fittings_mut(&mut self, handle: RigidBodyHandle) -> Option<&mut Fittings> {
        let place = *self.places.get(&handle)?;
        self.entries[place].as_mut()?.fittings_mut(&mut self.crowd, place)
    }

    /// Gives a body a line to another floating body, in whose axes [`Line::to`] is, and returns its index among the
    /// body's lines. It is [dropped](Event::LineDropped) when the other is removed.
    pub fn tie(
        &mut self,
        handle: RigidBodyHandle,
        mut line: Line,
        to_body: RigidBodyHandle,
    ) -> Result<usize, Error> {
        let (&place, &other) =
            self.places.get(&handle).zip(self.places.get(&to_body)).ok_or(Error::NoSuchBody)?;
        self.hand_in_edits();
        self.entries[place].iter_mut().for_each(|entry| entry.hand_in(&mut self.crowd, place));
        line.to_body = Some(other);
        Ok(self.crowd.add_line(place, line)?)
    }

    /// The water at a point in a body's own axes, with its velocity relative to that point: what a
    /// propeller or a rudder there meets. `None` where there is no water, or no such body.
    pub fn water_at(
        &self,
        bodies: &RigidBodySet,
        handle: RigidBodyHandle,
        point: Vector,
    ) -> Option<WaterSample<Vector>> {
        state_of(bodies.get(handle)?, self.origin).water_at(&self.water, point, self.time).ok()?
    }
}
