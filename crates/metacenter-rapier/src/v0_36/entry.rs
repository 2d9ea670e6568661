//! One floating body: reading its state from Rapier, and handing its force back.

use super::colliders::{Fingerprint, shape_of};
use super::loads::Load;
use super::rapier::prelude::{ColliderSet, RigidBody, RigidBodyHandle};
use super::{D, convert};
use crate::{Error, Event};
use glam::DVec3;
use metacenter::{BodyState, Embed, Forces, MassProperties, Slot, Water, Wrench};

#[derive(Clone)]
pub struct Entry {
    pub handle: RigidBodyHandle,
    pub slot: Slot<D>,
    pub fingerprint: Fingerprint,
    /// Whether the shape follows the colliders.
    pub from_colliders: bool,
    /// Why the colliders, as they now are, give no shape.
    pub shapeless: Option<Error>,
    pub load: Load,
    pub wet: bool,
    pub failed: bool,
    /// Whether the user has had the floater to change since the last step.
    pub disturbed: bool,
}

impl AsMut<Slot<D>> for Entry {
    fn as_mut(&mut self) -> &mut Slot<D> {
        &mut self.slot
    }
}

pub fn lower<V: Embed<[f64; 3]>>(vector: DVec3) -> V {
    V::from_3d(vector.into())
}

pub fn lift(vector: impl Embed<[f64; 3]>) -> DVec3 {
    vector.to_3d().into()
}

pub fn state_of(body: &RigidBody, origin: DVec3) -> BodyState<D> {
    let properties = &body.mass_properties().local_mprops;
    let (mass, mut inertia) = (f64::from(properties.mass()), convert::inertia(properties));
    let mut locks = convert::LOCKS.map(|axes| axes.map(|axis| body.locked_axes().intersects(axis)));
    if inertia.determinant() == 0.0 {
        // To Rapier a body with no inertia is one that cannot be turned.
        (inertia, locks[1]) = (glam::DMat3::IDENTITY * mass, [true; 3]);
    }
    let center_of_gravity = lower(convert::vector(properties.local_com));
    let mut state = BodyState::new(MassProperties { mass, center_of_gravity, inertia: Embed::from_3d(inertia.to_cols_array_2d()) });
    state.position = lower(convert::vector(body.translation()) + origin);
    state.rotation = Embed::from_3d(convert::rotation(*body.rotation()).to_array());
    state.velocity = lower(convert::vector(body.linvel()));
    state.angular_velocity = lower(convert::angular(body.angvel()));
    state.applied = Wrench { force: lower(convert::vector(body.user_force())), torque: lower(convert::angular(body.user_torque())) };
    state.gravity_scale = body.gravity_scale().into();
    [state.locked_translation, state.locked_rotation] = locks;
    state
}

impl Entry {
    pub fn forces(&self) -> Option<&Forces<D>> {
        self.slot.result.as_ref().ok()
    }

    pub fn is_stale(&self, body: &RigidBody, colliders: &ColliderSet) -> bool {
        !self.fingerprint.has_same_shape(body, colliders) || !self.fingerprint.has_same_mass(body, colliders)
    }

    /// Rapier itself would find the new mass only inside its step, after our force was fixed for the old one.
    pub fn refresh(&mut self, body: &mut RigidBody, colliders: &ColliderSet, z_up: bool) {
        body.recompute_mass_properties_from_colliders(colliders);
        body.wake_up(true);
        if self.from_colliders && !self.fingerprint.has_same_shape(body, colliders) {
            let floater = shape_of(body, colliders, z_up).and_then(|(shape, _)| Ok(self.slot.floater.clone().with_shape(shape)?));
            self.shapeless = floater.map(|floater| self.slot.floater = floater).err();
        }
        self.fingerprint = Fingerprint::of(body, colliders);
    }

    pub fn report(&mut self, events: &mut Vec<Event<RigidBodyHandle>>, trouble: Option<&Error>) {
        let error = trouble.or(self.shapeless.as_ref()).cloned().or_else(|| self.slot.result.clone().err().map(Error::from));
        if std::mem::replace(&mut self.failed, error.is_some()) != self.failed {
            events.extend(error.map(|error| Event::Failed { body: self.handle, error }));
        }
        let wet = if self.failed { self.wet } else { self.forces().is_some_and(|forces| forces.submerged_fraction > 0.0) };
        if std::mem::replace(&mut self.wet, wet) != wet {
            events.push(if wet { Event::Entered { body: self.handle } } else { Event::Left { body: self.handle } });
        }
    }

    /// Rapier lets a body sleep at speeds at which a floater is still well short of its rest.
    pub fn is_settled(&self, state: &BodyState<D>, water: &Water, height: f64, dt: f64, time: f64) -> bool {
        let [low, high] = self.slot.floater.shape().bounds().map(lift);
        let size = low.distance(high);
        let speed = |velocity: DVec3| velocity.length() + 0.5 * size * lift(state.angular_velocity).length();
        // Below this, `f32` cannot move the body at all.
        let rounding = f64::from(f32::EPSILON) * (4.0 * height.abs() + size) / dt;
        let slow = (3e-5 * (water.gravity() * size).sqrt()).max(rounding) * if self.load.grounded { 100.0 } else { 1.0 };
        let through = || state.water_at(water, state.mass_properties.center_of_gravity, time).ok().flatten().map_or(DVec3::ZERO, |at| lift(at.velocity));
        water.is_flat_at(state.position) && speed(lift(state.velocity)) < slow && (self.load.grounded || speed(through()) < slow)
    }
}
