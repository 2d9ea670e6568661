//! The crowd, and which entity each of its bodies is.

use super::D;
use super::avian::dynamics::solver::islands::WakeBody;
use super::hulls::{Fingerprint, Hulls};
use super::state::Settings;
use crate::{Submerged, WaterEvent};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use metacenter::{Crowd, Floater, Loads};

/// What the water remembers of the floating bodies.
#[derive(Resource, Default)]
pub struct Buoyancy {
    pub(super) crowd: Crowd<D>,
    /// In the order of the crowd.
    pub(super) entries: Vec<Option<Entry>>,
    pub(super) places: EntityHashMap<usize>,
    pub(super) hulls: Hulls,
    /// Those whose shape was refused, until it changes.
    pub(super) shapeless: EntityHashMap<Fingerprint>,
    /// In the order of their bodies.
    pub(super) mounts: Vec<Mount>,
    pub(super) loads: Loads<D>,
    /// The bodies that touch or are jointed, by their numbers in `loads`.
    pub(super) linked: Vec<Entity>,
    /// Why no body at all can be stepped.
    pub(super) fault: Option<String>,
}

/// An entity whose fittings are in the crowd.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mount {
    pub place: usize,
    pub entity: Entity,
    /// Which of a thruster, a foil, a line, a leak and a ballast tank it has.
    pub kinds: [bool; 5],
    /// The place of the body at the far end of its line.
    pub to_body: Option<usize>,
}

pub struct Entry {
    pub body: Entity,
    pub fingerprint: Fingerprint,
    /// As the crowd has them, once it does.
    pub settings: Option<Settings>,
    /// Why they were refused.
    pub refused: Option<String>,
    pub has_to_wake: bool,
    pub is_wet: bool,
    pub has_failed: bool,
}

impl Buoyancy {
    /// A copy of a body's floater, with its shape and its water aboard.
    pub fn floater(&self, body: Entity) -> Option<Floater<D>> {
        self.crowd.floater(*self.places.get(&body)?)
    }

    /// Bails a body out, or pours water in, until it has this many m³ aboard.
    pub fn set_water_aboard(&mut self, body: Entity, volume: f64) -> Result {
        let (&place, mut floater) =
            self.places.get(&body).zip(self.floater(body)).ok_or("that entity is not floating")?;
        floater.set_water_aboard(volume)?;
        self.wake(place);
        Ok(self.crowd.set_floater(place, floater)?)
    }

    pub(super) fn wake(&mut self, place: usize) {
        self.entries[place].iter_mut().for_each(|entry| entry.has_to_wake = true);
    }

    pub(super) fn remove(&mut self, body: Entity, commands: &mut Commands) {
        if let Some(place) = self.places.remove(&body) {
            self.crowd.remove(place);
            self.entries[place] = None;
            // If it is still there, it has to fall.
            commands.queue_silenced(WakeBody(body));
            commands.entity(body).try_insert(Submerged(0.0));
        }
    }
}

pub fn failure(body: Entity, error: String) -> WaterEvent {
    warn!("{body} gets no force from the water: {error}");
    WaterEvent::Failed { body, error }
}
