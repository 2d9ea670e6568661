//! One floating body: what the crowd has been told about it, and what the user has.

use super::D;
use super::colliders::{Change, Fingerprint, shape_of};
use super::rapier::prelude::{
    ColliderSet, LockedAxes, MassProperties, PhysicsWorld, RigidBody, RigidBodyHandle,
};
use super::state::{configuration_of, pass_handle};
use crate::{Error, Event};
use metacenter::archive::Archive;
use metacenter::{Crowd, Fittings, Floater, Forces};
use std::sync::OnceLock;

#[derive(Clone)]
pub struct Entry {
    pub handle: RigidBodyHandle,
    /// As the crowd has them, once it does.
    settings: Option<Settings>,
    fingerprint: Fingerprint,
    /// Whether the shape follows the colliders.
    from_colliders: bool,
    /// Why the colliders give no shape, and why the settings were refused.
    shapeless: Option<Box<Error>>,
    refused: Option<Box<Error>>,
    is_asleep: bool,
    is_wet: bool,
    has_failed: bool,
    /// Copies that are made when the user asks, and last until the next step.
    forces: OnceLock<Option<Box<Forces<D>>>>,
    floater: OnceLock<Option<Box<Floater<D>>>>,
    /// Whether the user has had that floater to change, and whether they have had one since the last step.
    is_edited: bool,
    has_to_wake: bool,
}

type Settings = (MassProperties, LockedAxes, f32);

fn settings_of(body: &RigidBody) -> Settings {
    (body.mass_properties().local_mprops, body.locked_axes(), body.gravity_scale())
}

impl Entry {
    pub fn new(
        handle: RigidBodyHandle,
        body: &RigidBody,
        colliders: &ColliderSet,
        from_colliders: bool,
    ) -> Self {
        let fingerprint = Fingerprint::of(body, colliders);
        let (settings, shapeless, refused, is_asleep, is_wet, has_failed, forces, floater, is_edited) =
            Default::default();
        Self {
            handle,
            settings,
            fingerprint,
            from_colliders,
            shapeless,
            refused,
            is_asleep,
            is_wet,
            has_failed,
            forces,
            floater,
            is_edited,
            has_to_wake: false,
        }
    }

    /// Of a tank's body, whose shape does not follow its colliders.
    pub fn write(&self, world: &PhysicsWorld, archive: &mut Archive) {
        let body = &world.bodies[self.handle];
        let is_configured = self.settings == Some(settings_of(body)) && self.refused.is_none();
        pass_handle(archive, &mut { self.handle });
        let flags = [
            self.is_asleep,
            self.is_wet,
            self.has_failed,
            self.is_stale(body, &world.colliders),
            is_configured,
        ];
        flags.into_iter().for_each(|mut flag| archive.flag(&mut flag));
    }

    pub fn read(world: &PhysicsWorld, archive: &mut Archive) -> Option<Self> {
        let (mut handle, mut flags) = (RigidBodyHandle::invalid(), [false; 5]);
        pass_handle(archive, &mut handle);
        flags.iter_mut().for_each(|flag| archive.flag(flag));
        let (body, [is_asleep, is_wet, has_failed, has_to_wake, is_configured]) =
            (world.bodies.get(handle)?, flags);
        let settings = is_configured.then(|| settings_of(body));
        Some(Self {
            is_asleep,
            is_wet,
            has_failed,
            has_to_wake,
            settings,
            ..Self::new(handle, body, &world.colliders, false)
        })
    }

    /// Why it cannot be stepped as it now is.
    #[inline]
    pub fn fault(&self) -> Option<&Error> {
        self.shapeless.as_deref().or(self.refused.as_deref())
    }

    #[inline]
    pub fn is_stale(&self, body: &RigidBody, colliders: &ColliderSet) -> bool {
        self.has_to_wake
            || self.settings != Some(settings_of(body))
            || self.fingerprint.change(body, colliders).is_some()
    }

    /// Tells the crowd what has changed.
    #[cold]
    pub fn refresh(
        &mut self,
        body: &mut RigidBody,
        colliders: &ColliderSet,
        z_up: bool,
        crowd: &mut Crowd<D>,
        place: usize,
    ) {
        self.hand_in(crowd, place);
        self.has_to_wake = false;
        if let Some(change) = self.fingerprint.change(body, colliders) {
            // Rapier itself would find the new mass only inside its step, after our force was fixed for the old one.
            body.recompute_mass_properties_from_colliders(colliders);
            if self.from_colliders && change == Change::Shape {
                let reshaped = shape_of(body, colliders, z_up).and_then(|(shape, _)| {
                    let floater = crowd.floater(place).ok_or(Error::NoSuchBody)?.with_shape(shape)?;
                    Ok(crowd.set_floater(place, floater)?)
                });
                self.shapeless = reshaped.err().map(boxed);
            }
            self.fingerprint = Fingerprint::of(body, colliders);
        }
        if self.settings.replace(settings_of(body)) != self.settings {
            self.refused = crowd.configure(place, &configuration_of(body)).err().map(boxed);
        }
        self.drop_copies(crowd, place);
    }

    /// Gives the crowd the floater that the user has changed, if there is one.
    pub fn hand_in(&mut self, crowd: &mut Crowd<D>, place: usize) {
        if let Some(floater) = self.floater.take().flatten().filter(|_| std::mem::take(&mut self.is_edited)) {
            self.shapeless = crowd.set_floater(place, *floater).err().map(boxed).or(self.shapeless.take());
        }
    }

    pub fn fittings<'a>(&'a self, crowd: &'a Crowd<D>, place: usize) -> Option<&'a Fittings> {
        self.floater
            .get()
            .and_then(Option::as_deref)
            .filter(|_| self.is_edited)
            .map(Floater::fittings)
            .or(crowd.fittings(place))
    }

    pub fn fittings_mut<'a>(&mut self, crowd: &'a mut Crowd<D>, place: usize) -> Option<&'a mut Fittings> {
        self.hand_in(crowd, place);
        self.has_to_wake = true;
        crowd.fittings_mut(place)
    }

    /// Call it before each step.
    #[inline]
    pub fn set_asleep(&mut self, is_asleep: bool, crowd: &mut Crowd<D>, place: usize) {
        if std::mem::replace(&mut self.is_asleep, is_asleep) != is_asleep {
            _ = crowd.set_asleep(place, is_asleep);
        }
        if !is_asleep {
            self.drop_copies(crowd, place);
        }
    }

    /// A body whose forces were asked for is watched from now on.
    #[inline]
    fn drop_copies(&mut self, crowd: &mut Crowd<D>, place: usize) {
        if self.forces.take().is_some() {
            _ = crowd.watch(place, true);
        }
        self.floater.take();
    }

    #[inline]
    pub fn report(
        &mut self,
        failure: Option<&Error>,
        is_wet: bool,
        events: &mut Vec<Event<RigidBodyHandle>>,
    ) {
        let (body, error) = (self.handle, failure.or(self.fault()));
        if let Some(error) = error.filter(|_| !self.has_failed) {
            events.push(Event::Failed { body, error: error.clone() });
        }
        self.has_failed = error.is_some();
        if !self.has_failed && std::mem::replace(&mut self.is_wet, is_wet) != is_wet {
            events.push(if is_wet { Event::Entered { body } } else { Event::Left { body } });
        }
    }

    /// `find` is for a body that has been in a step.
    pub fn forces(&self, find: impl FnOnce() -> Option<Forces<D>>) -> Option<&Forces<D>> {
        let find = || match (&self.settings, &self.refused) {
            (None, _) => Some(Forces::default()),
            (_, Some(_)) => None,
            _ => find(),
        };
        self.forces.get_or_init(|| find().map(Box::new)).as_deref()
    }

    pub fn floater(&self, crowd: &Crowd<D>, place: usize) -> Option<&Floater<D>> {
        self.floater.get_or_init(|| crowd.floater(place).map(Box::new)).as_deref()
    }

    pub fn floater_mut(&mut self, crowd: &Crowd<D>, place: usize) -> Option<&mut Floater<D>> {
        if !self.is_edited {
            // A copy that was only read may have a line that has since been dropped.
            self.floater.take();
        }
        self.floater(crowd, place);
        (self.is_edited, self.has_to_wake) = (true, true);
        self.floater.get_mut()?.as_deref_mut()
    }
}

fn boxed(error: impl Into<Error>) -> Box<Error> {
    Box::new(error.into())
}
