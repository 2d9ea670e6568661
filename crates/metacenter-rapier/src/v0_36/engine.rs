//! The tank's world, on this Rapier.

use super::entry::{lift, lower, state_of};
use super::rapier::prelude::*;
use super::{Buoyancy, D, convert};
use crate::tank::{BodyId, Engine};
use crate::{Error, Event, Warning};
use glam::{DQuat, DVec3};
use metacenter::{BodyState, Embed, Floater, Forces, Water};

pub struct World {
    world: PhysicsWorld,
    buoyancy: Buoyancy,
    /// Rapier works in `f32`, so its origin is put on the water by the first body.
    origin: Option<DVec3>,
    barriers: Vec<(DVec3, DVec3)>,
    placed_barriers: usize,
}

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

fn meeting(member: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(member, meets, InteractionTestMode::And)
}

impl World {
    pub fn new(water: Water) -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.normalized_max_linear_velocity = 1e12;
        let mut new = Self { world, buoyancy: Buoyancy::new(water.clone()), origin: None, barriers: Vec::new(), placed_barriers: 0 };
        new.set_water(water);
        new
    }

    fn origin(&self) -> DVec3 {
        self.origin.unwrap_or_default()
    }
}

impl Engine<D> for World {
    fn water(&self) -> &Water {
        self.buoyancy.water()
    }

    fn set_water(&mut self, water: Water) {
        self.world.gravity = convert::to_vector(if water.is_z_up() { DVec3::NEG_Z } else { DVec3::NEG_Y } * water.gravity());
        self.buoyancy.set_water(water);
    }

    fn add_barrier(&mut self, point: DVec3, normal: DVec3) {
        self.barriers.push((point, normal));
    }

    fn add(&mut self, floater: Floater<D>, state: &BodyState<D>) -> Result<(BodyId, Vec<Warning>), Error> {
        let [low, high] = floater.shape().bounds().map(lift);
        let middle = low.midpoint(high);
        let shapes = convert::collision_shapes(floater.shape(), middle, convert::to_vector(0.5 * (high - low)));
        let (convex, concave) = shapes.ok_or(Error::BadCollider { index: 0, cause: "it is too thin to collide".into() })?;
        if self.origin.is_none() {
            let mut origin = lift(state.position).round();
            origin[if self.water().is_z_up() { 2 } else { 1 }] = self.water().level();
            self.origin = Some(origin);
            self.buoyancy.set_origin(lower(origin));
        }
        // Rapier's tolerances suit bodies a metre across.
        let unit = &mut self.world.integration_parameters.length_unit;
        *unit = unit.min((high - low).max_element() as f32);

        let body = self.world.insert_body(RigidBodyBuilder::dynamic());
        let hull = (convex, if concave.is_some() { BARRIERS } else { BARRIERS | BODIES });
        for (shape, meets) in std::iter::once(hull).chain(concave.map(|surface| (surface, BODIES))) {
            let collider = ColliderBuilder::new(shape).density(0.0).translation(convert::to_vector(middle));
            self.world.insert_collider(collider.collision_groups(meeting(BODIES, meets)), Some(body));
        }
        self.set_state(id(body), state);
        Ok((id(body), self.buoyancy.add_with(&mut self.world, body, floater)?))
    }

    fn remove(&mut self, id: BodyId) {
        self.buoyancy.remove(handle(id));
        self.world.remove_body(handle(id));
    }

    fn state(&self, id: BodyId) -> Option<BodyState<D>> {
        Some(state_of(self.world.bodies.get(handle(id))?, self.origin()))
    }

    fn set_state(&mut self, id: BodyId, state: &BodyState<D>) {
        let (origin, before) = (self.origin(), self.state(id));
        let Some(body) = self.world.bodies.get_mut(handle(id)) else { return };
        if before.is_none_or(|before| before.mass_properties != state.mass_properties) {
            body.set_additional_mass_properties(convert::to_mass(&state.mass_properties), true);
            body.recompute_mass_properties_from_colliders(&self.world.colliders);
        }
        let rotation = convert::to_rotation(DQuat::from_array(state.rotation.to_3d()).normalize());
        body.set_position(Pose::from_parts(convert::to_vector(lift(state.position) - origin), rotation), true);
        body.set_linvel(convert::to_vector(lift(state.velocity)), true);
        body.set_angvel(convert::to_angular(lift(state.angular_velocity)), true);
        body.set_gravity_scale(state.gravity_scale as f32, true);
        let locks = convert::LOCKS.as_flattened().iter().zip([state.locked_translation, state.locked_rotation].concat());
        body.set_locked_axes(locks.filter(|lock| lock.1).fold(LockedAxes::empty(), |all, lock| all | *lock.0), true);
        body.reset_forces(true);
        body.reset_torques(true);
        body.add_force(convert::to_vector(lift(state.applied.force)), true);
        body.add_torque(convert::to_angular(lift(state.applied.torque)), true);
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

    fn step(&mut self, time: f64, dt: f64, events: &mut Vec<Event<BodyId>>) {
        while let Some((origin, &(point, normal))) = self.origin.zip(self.barriers.get(self.placed_barriers)) {
            let barrier = ColliderBuilder::new(SharedShape::halfspace(convert::to_vector(normal)));
            let barrier = barrier.translation(convert::to_vector(normal * normal.dot(point - origin)));
            self.world.insert_collider(barrier.collision_groups(meeting(BARRIERS, BODIES)), None);
            self.placed_barriers += 1;
        }
        self.world.integration_parameters.dt = dt as f32;
        self.buoyancy.set_time(time);
        self.buoyancy.step(&mut self.world);
        events.extend(self.buoyancy.events().iter().map(|event| match event {
            Event::Entered { body } => Event::Entered { body: id(*body) },
            Event::Left { body } => Event::Left { body: id(*body) },
            Event::Failed { body, error } => Event::Failed { body: id(*body), error: error.clone() },
        }));
    }
}
