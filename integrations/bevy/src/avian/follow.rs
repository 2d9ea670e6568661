//! Keeps the crowd in step with the world: which bodies float, their shapes and masses, and which are awake.

use super::avian::dynamics::solver::islands::WakeBody;
use super::avian::prelude::*;
use super::buoyancy::{Entry, failure};
use super::floats::Hull;
use super::hulls::{Fingerprint, Refusal, Sources};
use super::state::{Bodies, Rigid, RigidItem, lift, lower, step_of};
use super::{Buoyancy, D, Floats, FloatsAt, convert};
use crate::{Water, WaterEvent};
use bevy::prelude::*;
use metacenter::{Body, BodyState, Floater, Shape, Sleep};

pub fn follow_gravity(gravity: Res<Gravity>, mut water: ResMut<Water>, mut buoyancy: ResMut<Buoyancy>) {
    let gravity = convert::vector(gravity.0);
    let vertical = metacenter::Water::vertical(gravity.into());
    buoyancy.fault =
        vertical.is_none().then(|| format!("gravity is {gravity}, but water needs it along -y, or -z in 3D"));
    if let Some((strength, z_up)) = vertical.filter(|&found| found != (water.gravity(), water.is_z_up())) {
        match water.0.clone().with_gravity(strength).and_then(|water| water.with_z_up(z_up)) {
            Ok(changed) => water.0 = changed,
            Err(error) => buoyancy.fault = Some(error.to_string()),
        }
    }
}

type Floating<'a> = (Entity, Ref<'a, Floats>, Option<Ref<'a, FloatsAt>>, Rigid);

pub fn follow_bodies(
    mut buoyancy: ResMut<Buoyancy>,
    bodies: Bodies<Floating>,
    sources: Sources,
    water: Res<Water>,
    mut events: MessageWriter<WaterEvent>,
    mut commands: Commands,
) {
    let gone: Vec<Entity> = buoyancy.places.keys().copied().filter(|&body| !bodies.contains(body)).collect();
    gone.into_iter().for_each(|body| buoyancy.remove(body, &mut commands));
    buoyancy.shapeless.retain(|&body, _| bodies.contains(body));
    for (body, floats, floats_at, rigid) in bodies.iter().filter(|(.., rigid)| !rigid.is_hidden) {
        let is_reloaded = floats_at.as_ref().is_some_and(|it| it.is_changed());
        let is_known = |known: &Fingerprint| {
            !floats.is_changed() && !is_reloaded && sources.is_unchanged(body, &floats, known)
        };
        if !buoyancy.fingerprint(body).is_some_and(is_known) {
            let Some(fingerprint) = sources.fingerprint(body, &floats) else { continue };
            let admitted =
                buoyancy.floater_for(body, &floats, &fingerprint, &water, &sources).and_then(|floater| {
                    match &floats_at {
                        Some(given) => weigh(commands.entity(body), floater.shape(), given, &water)?,
                        None if buoyancy.fingerprint(body).is_none() => {
                            warn_of_mass(body, &floater, &rigid, &water)
                        }
                        None => {}
                    }
                    buoyancy.admit(body, floater, fingerprint.clone())
                });
            if let Err(error) = admitted {
                buoyancy.remove(body, &mut commands);
                buoyancy.shapeless.insert(body, fingerprint);
                events.write(failure(body, error.to_string()));
            }
        }
    }
}

impl Buoyancy {
    fn fingerprint(&self, body: Entity) -> Option<&Fingerprint> {
        let entry = self.places.get(&body).and_then(|&place| self.entries[place].as_ref());
        entry.map(|entry| &entry.fingerprint).or_else(|| self.shapeless.get(&body))
    }

    /// A body that only changes its shape keeps its memory and its water aboard.
    fn floater_for(
        &mut self,
        body: Entity,
        floats: &Ref<Floats>,
        made_of: &Fingerprint,
        water: &Water,
        sources: &Sources,
    ) -> Result<Floater<D>, Refusal> {
        let earlier = self.floater(body).filter(|_| !floats.is_changed());
        let mut floater = match (&floats.hull, earlier) {
            (Hull::Given(given), earlier) => earlier.unwrap_or_else(|| Floater::clone(given)),
            (_, Some(earlier)) => {
                earlier.with_shape(self.hulls.of(made_of, floats, water.is_z_up(), sources)?)?
            }
            (_, None) => Floater::new(self.hulls.of(made_of, floats, water.is_z_up(), sources)?)?,
        };
        if floats.floodable {
            floater.fittings_mut().floodable = true;
        }
        Ok(floater)
    }

    fn admit(&mut self, body: Entity, floater: Floater<D>, fingerprint: Fingerprint) -> Result<(), Refusal> {
        self.shapeless.remove(&body);
        let place = match self.places.get(&body) {
            Some(&place) => self.crowd.set_floater(place, floater).map(|()| place)?,
            None => {
                // Its own mass is read before the step.
                let stand_in = BodyState::new(floater.shape().mass_properties(1.0)?);
                self.crowd.add(floater, &stand_in)?
            }
        };
        self.places.insert(body, place);
        self.entries.resize_with(self.crowd.places(), || None);
        let is_wet = self.entries[place].as_ref().is_some_and(|entry| entry.is_wet);
        let (settings, refused, has_failed) = Default::default();
        self.entries[place] =
            Some(Entry { body, fingerprint, settings, refused, has_to_wake: true, is_wet, has_failed });
        Ok(())
    }
}

/// The computed components are set too, for Avian would update them only after this step.
fn weigh(mut body: EntityCommands, shape: &Shape<D>, given: &FloatsAt, water: &Water) -> Result<(), Refusal> {
    let loaded =
        Body::floats_at(shape.clone(), given.waterline, water.fluid())?.with_gm(given.gm, water.fluid())?;
    let metacenter::MassProperties { mass, center_of_gravity, inertia } = loaded.mass_properties();
    let (mass, center) = (mass as f32, convert::to_vector(lift(center_of_gravity)));
    let own = (Mass(mass), CenterOfMass(center), NoAutoMass, NoAutoCenterOfMass, NoAutoAngularInertia);
    body.try_insert((
        own,
        ComputedMass::new(mass),
        ComputedCenterOfMass(center),
        convert::to_inertia(inertia),
    ));
    Ok(())
}

fn warn_of_mass(body: Entity, floater: &Floater<D>, rigid: &RigidItem, water: &Water) {
    let state = rigid.state();
    if rigid.is_free() && state.mass_properties.mass > 0.0 {
        floater.cautions(&state, water.fluid()).iter().for_each(|caution| warn!("{body}: {caution}"));
    }
}

/// Tells the crowd each body's mass and whether it rests, and wakes those that have to move.
pub fn wake(
    mut buoyancy: ResMut<Buoyancy>,
    bodies: Bodies<Rigid>,
    water: Res<Water>,
    time: Res<Time<Physics>>,
    mut commands: Commands,
) {
    let sleep = step_of(&time).map(|step| Sleep::<D>::new(&water, step, default()));
    let Buoyancy { crowd, entries, .. } = &mut *buoyancy;
    for (place, entry) in entries.iter_mut().enumerate() {
        let Some((entry, rigid)) =
            entry.as_mut().and_then(|entry| bodies.get(entry.body).ok().map(|it| (entry, it)))
        else {
            continue;
        };
        if entry.settings.replace(rigid.settings()) != entry.settings {
            entry.refused = crowd.configure(place, &rigid.state()).err().map(|error| error.to_string());
            entry.has_to_wake = true;
        }
        let has_to_wake =
            std::mem::take(&mut entry.has_to_wake) || water.is_changed() || crowd.must_stay_awake(place);
        if has_to_wake && rigid.is_sleeping {
            commands.queue_silenced(WakeBody(entry.body));
        }
        let position = lower(convert::vector(rigid.position.0));
        let is_resting =
            rigid.is_sleeping && !has_to_wake && sleep.as_ref().is_ok_and(|sleep| sleep.may_last(position));
        _ = crowd.set_asleep(place, is_resting || !rigid.is_free() || entry.refused.is_some());
    }
}
