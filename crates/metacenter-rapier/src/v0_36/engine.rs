//! The tank's world, on this Rapier.

use super::rapier::prelude::*;
use super::state::{lift, lower, state_of};
use super::tolerances;
use super::track::{Track, center_of};
use super::users_forces::UsersForces;
use super::{Buoyancy, D, convert};
use crate::engine::{Engine, Push};
use crate::values::{self, BodyId, Material, SceneryId};
use crate::{Error, Event, Warning};
use glam::{DQuat, DVec3};
use metacenter::archive::Archive;
use metacenter::{BodyState, Embed, Fittings, Floater, Forces, Line, Splash, Water, Wrench};

/// Its fields, in order, are part of the format of a snapshot.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct World {
    world: PhysicsWorld,
    #[serde(skip, default = "unfilled")]
    buoyancy: Buoyancy,
    /// Rapier works in `f32`, so its origin is put on the water by the first body, and follows the bodies.
    origin: Option<DVec3>,
    /// A point and a normal of each, and the colliders of those that have been placed.
    barriers: Vec<(DVec3, DVec3)>,
    placed_barriers: Vec<ColliderHandle>,
    /// Each with the place of its collider's origin.
    scenery: Vec<(ColliderHandle, DVec3)>,
    /// A force and a torque for the next step alone.
    pushes: Vec<(RigidBodyHandle, Vector, AngVector)>,
    /// By the index of the body's handle.
    tracks: Vec<Track>,
    /// The bodies that have been given more iterations.
    laden: Vec<RigidBodyHandle>,
    /// The length of the smallest body so far, up to a metre.
    smallest: f64,
}

/// The origin moves when the middle of the bodies is this many times the smallest one's length from it. `f32` still
/// places them to 1e-5 of that length there.
const FARTHEST_MIDDLE: f64 = 128.0;

/// A concave body meets barriers with its convex hull, which is much quicker, and bodies with its surface.
const BARRIERS: Group = Group::GROUP_1;
const BODIES: Group = Group::GROUP_2;

fn handle(id: BodyId) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(id.0, id.1)
}

fn id(handle: RigidBodyHandle) -> BodyId {
    let (index, generation) = handle.into_raw_parts();
    BodyId(index, generation)
}

fn unfilled() -> Buoyancy {
    Buoyancy::new(Water::default())
}

fn scenery_id(handle: ColliderHandle) -> SceneryId {
    let (index, generation) = handle.into_raw_parts();
    SceneryId(index, generation)
}

fn give_material(collider: &mut Collider, material: Material) {
    collider.set_friction(material.friction as f32);
    collider.set_friction_combine_rule(CoefficientCombineRule::GeometricMean);
    collider.set_restitution(material.restitution as f32);
    collider.set_restitution_combine_rule(CoefficientCombineRule::Max);
}

fn meeting(member: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(member, meets, InteractionTestMode::And)
}

impl World {
    pub fn new(water: Water) -> Self {
        let (world, origin, barriers, placed_barriers, scenery, pushes, tracks, laden) = Default::default();
        let mut new = Self {
            world,
            buoyancy: Buoyancy::new(water.clone()),
            origin,
            barriers,
            placed_barriers,
            scenery,
            pushes,
            tracks,
            laden,
            smallest: 1.0,
        };
        new.set_water(water);
        new
    }

    fn origin(&self) -> DVec3 {
        self.origin.unwrap_or_default()
    }

    fn vertical(&self) -> usize {
        if self.water().is_z_up() { 2 } else { 1 }
    }

    /// For the newest body, which has this centroid and this length.
    fn warnings_at(&self, center: DVec3, length: f64) -> impl Iterator<Item = Warning> {
        let is_outside = self.barriers.iter().any(|&(point, normal)| normal.dot(center - point) < 0.0);
        let distance = center.distance(self.origin());
        // There the numbers of `f32` are a hundredth of its length apart.
        let is_far = self.world.bodies.len() > 1 && distance * f64::from(f32::EPSILON) > 0.01 * length;
        is_outside
            .then_some(Warning::OutsideTheTank)
            .into_iter()
            .chain(is_far.then_some(Warning::FarFromOthers { distance }))
    }

    fn place_barriers(&mut self) {
        while let Some((origin, &(point, normal))) =
            self.origin.zip(self.barriers.get(self.placed_barriers.len()))
        {
            let barrier = ColliderBuilder::new(SharedShape::halfspace(convert::to_vector(normal)));
            let barrier = barrier.translation(convert::to_vector(normal * normal.dot(point - origin)));
            let barrier = barrier.collision_groups(meeting(BARRIERS, BODIES));
            self.placed_barriers.push(self.world.insert_collider(barrier, None));
        }
    }

    /// Moves the origin along the water to the middle of the bodies, once they have sailed away from it.
    fn follow_bodies(&mut self) {
        let places = self.world.bodies.iter().map(|(_, body)| convert::vector(body.translation()));
        let [low, high] =
            places.fold([DVec3::MAX, DVec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        let mut shift = convert::vector(convert::to_vector(0.5 * low + 0.5 * high));
        shift[self.vertical()] = 0.0;
        if shift.length() < (FARTHEST_MIDDLE * self.smallest).max(0.25 * (high - low).max_element()) {
            return;
        }
        for (handle, body) in self.world.bodies.iter_mut() {
            self.tracks[id(handle).0 as usize].shift(body, -shift);
        }
        self.set_origin(self.origin() + shift);
    }

    fn set_origin(&mut self, origin: DVec3) {
        for &(collider, place) in &self.scenery {
            self.world.colliders[collider].set_translation(convert::to_vector(place - origin));
        }
        for (&(point, normal), &barrier) in self.barriers.iter().zip(&self.placed_barriers) {
            self.world.colliders[barrier]
                .set_translation(convert::to_vector(normal * normal.dot(point - origin)));
        }
        self.origin = Some(origin);
        self.buoyancy.set_origin(lower(origin));
    }

    fn iterate_more_under_loads(&mut self) {
        for handle in self.laden.drain(..) {
            self.world
                .bodies
                .get_mut(handle)
                .into_iter()
                .for_each(|body| body.set_additional_pgs_iterations(0));
        }
        for (handle, load_over_mass) in self.buoyancy.laden() {
            let iterations = tolerances::extra_iterations(load_over_mass);
            if iterations > 0 {
                self.world.bodies[handle].set_additional_pgs_iterations(iterations);
                self.laden.push(handle);
            }
        }
        self.world.integration_parameters.friction_in_bias_pass = !self.laden.is_empty();
    }

    /// Rapier looks for contacts ahead of a body only if asked to, and from its bounds at the end of the last step.
    fn look_ahead_of_fast_bodies(&mut self) {
        let limit = tolerances::fast_speed(&self.world.integration_parameters);
        for (index, _) in (0..).zip(&self.tracks) {
            let Some((body, handle)) = self.world.bodies.get_unknown_gen(index) else { continue };
            let is_fast = body.linvel().length_squared() > limit * limit;
            if is_fast != (body.soft_ccd_prediction() > 0.0) {
                let body = &mut self.world.bodies[handle];
                body.set_soft_ccd_prediction(if is_fast { tolerances::LONGEST_LOOK_AHEAD } else { 0.0 });
                for &collider in body.colliders().iter().filter(|_| is_fast) {
                    let collider = &mut self.world.colliders[collider];
                    collider.set_position(*collider.position());
                }
            }
        }
    }
}

impl Engine<D> for World {
    fn water(&self) -> &Water {
        self.buoyancy.water()
    }

    fn set_water(&mut self, water: Water) {
        self.world.gravity =
            convert::to_vector(if water.is_z_up() { DVec3::NEG_Z } else { DVec3::NEG_Y } * water.gravity());
        self.buoyancy.set_water(water);
    }

    fn add_barrier(&mut self, point: DVec3, normal: DVec3) {
        self.barriers.push((point, normal));
    }

    fn add_scenery(
        &mut self,
        vertices: &[DVec3],
        corners: &[u32],
        material: Material,
    ) -> Result<SceneryId, Error> {
        let [low, high] =
            vertices.iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], &at| [low.min(at), high.max(at)]);
        let middle = low.midpoint(high);
        let points = vertices.iter().map(|&vertex| convert::to_vector(vertex - middle)).collect();
        let shape = convert::scenery(points, corners)
            .ok_or(Error::BadScenery { cause: "has no face with any size" })?;
        let placed = ColliderBuilder::new(shape).translation(convert::to_vector(middle - self.origin()));
        let mut collider = placed.collision_groups(meeting(BODIES, BODIES)).build();
        give_material(&mut collider, material);
        let handle = self.world.insert_collider(collider, None);
        self.scenery.push((handle, middle));
        Ok(scenery_id(handle))
    }

    fn remove_scenery(&mut self, id: SceneryId) {
        for (handle, _) in self.scenery.extract_if(.., |piece| scenery_id(piece.0) == id) {
            self.world.remove_collider(handle);
            // Rapier wakes only the collider's own body, and not what sleeps on it.
            self.world.bodies.iter_mut().for_each(|(_, body)| body.wake_up(true));
        }
    }

    fn scenery(&self) -> Vec<SceneryId> {
        self.scenery.iter().map(|piece| scenery_id(piece.0)).collect()
    }

    fn add(&mut self, floater: Floater<D>, state: &BodyState<D>) -> Result<(BodyId, Vec<Warning>), Error> {
        let [low, high] = floater.shape().bounds().map(lift);
        let middle = low.midpoint(high);
        let half = convert::to_vector(0.5 * (high - low));
        let (convex, concave) = convert::collision_shapes(floater.shape(), middle, half);
        if self.origin.is_none() {
            let mut origin = lift(state.position);
            origin[self.vertical()] = self.water().level();
            self.set_origin(origin);
        }
        self.smallest = self.smallest.min((high - low).max_element());

        let body = self.world.insert_body(RigidBodyBuilder::dynamic().allow_fast_rotation(true));
        self.tracks.resize(self.tracks.len().max(id(body).0 as usize + 1), Track::default());
        let hull = (convex, if concave.is_some() { BARRIERS } else { BARRIERS | BODIES });
        for (shape, meets) in std::iter::once(hull).chain(concave.map(|surface| (surface, BODIES))) {
            let collider = ColliderBuilder::new(shape).density(0.0).translation(convert::to_vector(middle));
            self.world.insert_collider(collider.collision_groups(meeting(BODIES, meets)), Some(body));
        }
        self.set_material(id(body), Material::default());
        self.set_state(id(body), state);
        let rotation = DQuat::from_array(state.rotation.to_3d()).normalize();
        let center = lift(state.position) + rotation * lift(floater.shape().centroid());
        let mut warnings = self.buoyancy.add_with(&mut self.world, body, floater)?;
        warnings.extend(self.warnings_at(center, (high - low).max_element()));
        Ok((id(body), warnings))
    }

    fn remove(&mut self, id: BodyId) {
        self.buoyancy.remove(handle(id));
        self.world.remove_body(handle(id));
    }

    fn state(&self, id: BodyId) -> Option<BodyState<D>> {
        Some(state_of(
            self.world.bodies.get(handle(id))?,
            self.origin() + self.tracks[id.0 as usize].remainder(),
        ))
    }

    fn set_state(&mut self, id: BodyId, state: &BodyState<D>) {
        let (origin, before) = (self.origin(), self.state(id));
        let Some(body) = self.world.bodies.get_mut(handle(id)) else { return };
        if before.is_none_or(|before| before.mass_properties != state.mass_properties) {
            body.set_additional_mass_properties(convert::to_mass(&state.mass_properties), true);
            body.recompute_mass_properties_from_colliders(&self.world.colliders);
        }
        let rotation = convert::to_rotation(DQuat::from_array(state.rotation.to_3d()).normalize());
        body.set_rotation(rotation, true);
        self.tracks[id.0 as usize].place(body, lift(state.position) - origin);
        body.wake_up(true);
        // So that its bounds are found again for its new velocity.
        body.set_soft_ccd_prediction(0.0);
        body.set_linvel(convert::to_vector(lift(state.velocity)), true);
        body.set_angvel(convert::to_angular(lift(state.angular_velocity)), true);
        body.set_additional_solver_iterations(state.extra_substeps as usize);
        body.set_gravity_scale(state.gravity_scale as f32, true);
        let locks = convert::LOCKS
            .as_flattened()
            .iter()
            .zip([state.locked_translation, state.locked_rotation].concat());
        body.set_locked_axes(
            locks.filter(|lock| lock.1).fold(LockedAxes::empty(), |all, lock| all | *lock.0),
            true,
        );
        body.reset_forces(true);
        body.reset_torques(true);
        body.add_force(convert::to_vector(lift(state.applied.force)), true);
        body.add_torque(convert::to_angular(lift(state.applied.torque)), true);
    }

    fn pose(&self, id: BodyId) -> Option<values::Pose<D>> {
        let body = self.world.bodies.get(handle(id))?;
        let origin = self.origin() + self.tracks[id.0 as usize].remainder();
        let rotation = Embed::from_3d(convert::rotation(*body.rotation()).to_array());
        Some(values::Pose { position: lower(convert::vector(body.translation()) + origin), rotation })
    }

    fn material(&self, id: BodyId) -> Option<Material> {
        let collider = &self.world.colliders[*self.world.bodies.get(handle(id))?.colliders().first()?];
        Some(Material::new(collider.friction().into(), collider.restitution().into()))
    }

    fn set_material(&mut self, id: BodyId, material: Material) {
        let body = &mut self.world.bodies[handle(id)];
        body.colliders()
            .iter()
            .for_each(|&collider| give_material(&mut self.world.colliders[collider], material));
        body.wake_up(true);
    }

    fn push(&mut self, id: BodyId, push: Push, vector: DVec3, point: DVec3) {
        let origin = self.origin() + self.tracks[id.0 as usize].remainder();
        let body = &mut self.world.bodies[handle(id)];
        let moment = (point - origin - center_of(body)).cross(vector);
        let (linear, angular) = (convert::to_vector(vector), convert::to_angular(moment));
        body.wake_up(true);
        match push {
            Push::Force => self.pushes.push((handle(id), linear, angular)),
            Push::Impulse => {
                body.apply_impulse(linear, true);
                body.apply_torque_impulse(angular, true);
                body.set_soft_ccd_prediction(0.0);
            }
        }
    }

    fn outcome(&self, id: BodyId) -> Option<(Wrench<D>, f64)> {
        self.buoyancy.total_force(handle(id)).zip(self.buoyancy.submerged_fraction(handle(id)))
    }

    fn forces(&self, id: BodyId) -> Option<&Forces<D>> {
        self.buoyancy.forces(handle(id))
    }

    fn floater(&self, id: BodyId) -> Option<&Floater<D>> {
        self.buoyancy.floater(handle(id))
    }

    fn floater_mut(&mut self, id: BodyId) -> Option<&mut Floater<D>> {
        self.buoyancy.floater_mut(handle(id))
    }

    fn fittings(&self, id: BodyId) -> Option<&Fittings> {
        self.buoyancy.fittings(handle(id))
    }

    fn fittings_mut(&mut self, id: BodyId) -> Option<&mut Fittings> {
        self.buoyancy.fittings_mut(handle(id))
    }

    fn tie(&mut self, id: BodyId, line: Line, to_body: BodyId) -> Result<usize, Error> {
        self.buoyancy.tie(handle(id), line, handle(to_body))
    }

    fn step(
        &mut self,
        time: f64,
        dt: f64,
        events: &mut Vec<Event<BodyId>>,
        splashes: &mut Vec<Splash<BodyId>>,
    ) {
        self.place_barriers();
        self.follow_bodies();
        self.world.integration_parameters = tolerances::fitted(self.smallest, self.water().gravity(), dt);
        self.look_ahead_of_fast_bodies();
        for (handle, body) in self.world.bodies.iter() {
            self.tracks[id(handle).0 as usize].begin(body);
        }
        let mut held = UsersForces::default();
        for (handle, force, torque) in self.pushes.drain(..) {
            self.world
                .bodies
                .get_mut(handle)
                .into_iter()
                .for_each(|body| held.add(handle, body, force, torque));
        }
        self.buoyancy.set_time(time);
        self.buoyancy.before_step(&mut self.world);
        self.iterate_more_under_loads();
        self.world.step();
        self.buoyancy.after_step(&mut self.world.bodies);
        held.restore(&mut self.world.bodies);
        let substeps = self.world.integration_parameters.num_solver_iterations;
        for (index, track) in (0..).zip(&mut self.tracks) {
            let Some((body, handle)) = self.world.bodies.get_unknown_gen(index) else { continue };
            if track.end(body, dt, substeps) {
                track.shift(&mut self.world.bodies[handle], DVec3::ZERO);
            }
        }
        events.extend(self.buoyancy.events().iter().map(|event| match event {
            Event::Entered { body } => Event::Entered { body: id(*body) },
            Event::Left { body } => Event::Left { body: id(*body) },
            Event::LineDropped { body, line } => Event::LineDropped { body: id(*body), line: *line },
            Event::Failed { body, error } => Event::Failed { body: id(*body), error: error.clone() },
        }));
        splashes.extend(self.buoyancy.splashes().iter().map(|splash| splash.of(id(splash.body))));
    }

    fn write(&self, archive: &mut Archive) {
        // Only a collider of a custom kind can fail, and a tank has none.
        archive.bytes(&mut postcard::to_allocvec(self).unwrap_or_default());
        self.buoyancy.write(&self.world, archive);
    }

    fn read(&self, archive: &mut Archive, water: Water) -> Option<Box<dyn Engine<D>>> {
        let mut bytes = Vec::new();
        archive.bytes(&mut bytes);
        let mut read: Self = postcard::from_bytes(&bytes).ok()?;
        read.buoyancy = self.buoyancy.read(&mut read.world, water, archive)?;
        Some(Box::new(read))
    }
}
