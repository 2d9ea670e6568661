//! Copies each body's motion to the crowd, steps it, and gives Avian the forces.

use super::avian::dynamics::integrator::VelocityIntegrationData;
use super::avian::dynamics::rigid_body::forces::AccumulatedLocalAcceleration;
use super::avian::dynamics::solver::solver_body::SolverBodyInertia;
use super::avian::prelude::*;
use super::buoyancy::failure;
use super::state::{Rigid, RigidItem, lift, lower, step_of};
use super::{Buoyancy, D, WaterForces, convert};
use crate::{Submerged, Water, WaterEvent};
use bevy::math::DVec3;
use bevy::prelude::*;
use metacenter::{Motions, Sleep, Splash};

/// The flat arrays that the crowd reads.
#[derive(Default)]
pub struct Rows {
    positions: Vec<convert::VectorRow>,
    rotations: Vec<convert::RotationRow>,
    velocities: Vec<convert::VectorRow>,
    spins: Vec<convert::AngularRow>,
    forces: Vec<convert::VectorRow>,
    torques: Vec<convert::AngularRow>,
}

/// Avian has this only for a body that takes part in the step.
type Pushed<'a> = (&'a mut VelocityIntegrationData, &'a AccumulatedLocalAcceleration, &'a SolverBodyInertia);

impl Rows {
    fn resize(&mut self, bodies: usize) {
        for array in [&mut self.positions, &mut self.velocities, &mut self.forces] {
            array.resize(bodies, default());
        }
        for array in [&mut self.spins, &mut self.torques] {
            array.resize(bodies, default());
        }
        self.rotations.resize(bodies, convert::rotation_row(&default()));
    }

    fn set(
        &mut self,
        place: usize,
        body: &RigidItem,
        given: Option<(&VelocityIntegrationData, &AccumulatedLocalAcceleration)>,
    ) {
        (self.positions[place], self.rotations[place]) =
            (body.position.to_array(), convert::rotation_row(body.rotation));
        (self.velocities[place], self.spins[place]) =
            (body.velocity.to_array(), convert::angular_row(body.spin.0));
        // Until Avian adds gravity, the increments are the accelerations that the user has asked for.
        (self.forces[place], self.torques[place]) = given.map_or(default(), |(world, local)| {
            let force = body.mass.value() * (world.linear_increment + body.rotation * local.linear);
            let torque = convert::torque(body.inertia, body.rotation, world.angular_increment, local);
            (force.to_array(), convert::angular_row(torque))
        });
    }

    fn motions(&self) -> Motions<'_> {
        let Self { positions, rotations, velocities, spins, forces, torques } = self;
        Motions::new(
            positions.as_flattened(),
            rotations.as_flattened(),
            velocities.as_flattened(),
            spins.as_flattened(),
        )
        .with_applied(forces.as_flattened(), torques.as_flattened())
    }
}

fn push(bodies: &mut Query<Pushed>, body: Entity, force: DVec3, torque: DVec3) {
    if let Ok((mut integration, _, inertia)) = bodies.get_mut(body) {
        integration.linear_increment += inertia.effective_inv_mass() * convert::to_vector(force);
        integration.angular_increment +=
            inertia.effective_inv_angular_inertia() * convert::to_angular(torque);
    }
}

pub fn step(
    mut buoyancy: ResMut<Buoyancy>,
    mut bodies: Query<(Rigid, Option<&mut SleepTimer>)>,
    mut pushed: Query<Pushed>,
    water: Res<Water>,
    (time, substeps): (Res<Time<Physics>>, Res<SubstepCount>),
    mut rows: Local<Rows>,
    mut events: MessageWriter<WaterEvent>,
) {
    let Buoyancy { crowd, entries, loads, linked, fault, .. } = &mut *buoyancy;
    if fault.is_some() {
        return;
    }
    rows.resize(crowd.places());
    for (place, entry) in entries.iter().enumerate() {
        let Some((entry, (rigid, _))) = entry.as_ref().and_then(|it| Some((it, bodies.get(it.body).ok()?)))
        else {
            continue;
        };
        let given = pushed.get(entry.body).ok().map(|(world, local, _)| (world, local));
        // A contact, or another body of its island, may have woken it since the step began.
        if given.is_some() && rigid.is_free() && entry.refused.is_none() {
            _ = crowd.set_asleep(place, false);
        }
        rows.set(place, &rigid, given);
    }
    loads.attach(crowd, &water);
    for &(place, velocity, spin) in loads.velocities() {
        rows.velocities[place] = convert::to_vector(lift(velocity)).to_array();
        rows.spins[place] = convert::angular_row(convert::to_angular(lift(spin)));
    }
    let step = step_of(&time).map(|step| step.with_substeps(substeps.0));
    let step = match step.and_then(|step| crowd.step(&water, &rows.motions(), step).map(|()| step)) {
        Ok(step) => step,
        Err(error) => return *fault = Some(error.to_string()),
    };
    let mut splashes = Vec::new();
    // It has taken these arguments once already.
    _ = crowd.find_splashes(&water, &rows.motions(), step, &mut splashes);
    events.write_batch(splashes.into_iter().filter_map(|Splash { body, is_slam, point, speed, .. }| {
        let (body, point) = (entries[body].as_ref()?.body, DVec3::from(point).as_vec3());
        Some(WaterEvent::Splash { body, is_slam, point, speed: speed as f32 })
    }));
    let sleep = Sleep::<D>::new(&water, step, default());
    for (place, entry) in entries.iter_mut().enumerate() {
        let Some((entry, shape)) = entry.as_mut().zip(crowd.shape(place)) else { continue };
        let force = convert::vector(crowd.forces().as_chunks().0[place].into());
        let torque = convert::angular(convert::from_angular_row(crowd.torques().as_chunks().0[place]));
        if (force, torque) == (DVec3::ZERO, DVec3::ZERO) {
            continue;
        }
        push(&mut pushed, entry.body, force, torque);
        let [position, velocity] =
            [rows.positions[place], rows.velocities[place]].map(|row| row.map(f64::from));
        let spin = lower(convert::angular(convert::from_angular_row(rows.spins[place])));
        // Avian would let it sleep at a speed at which it is still well short of its rest.
        if crowd.must_stay_awake(place)
            || !sleep.may_begin(shape, position, velocity, spin, loads.is_grounded(place))
        {
            entry.has_to_wake = true;
            if let Ok((_, Some(mut timer))) = bodies.get_mut(entry.body) {
                timer.bypass_change_detection().0 = 0.0;
            }
        }
    }
    for (number, share) in loads.shares(crowd) {
        push(&mut pushed, linked[number], lift(share.force), lift(share.torque));
    }
}

pub fn report(
    mut buoyancy: ResMut<Buoyancy>,
    mut bodies: Query<(Rigid, &mut Submerged, Option<&mut WaterForces>)>,
    mut events: MessageWriter<WaterEvent>,
) {
    let Buoyancy { crowd, entries, fault, .. } = &mut *buoyancy;
    for (place, entry) in entries.iter_mut().enumerate() {
        let Some(entry) = entry else { continue };
        let (body, fraction) = (entry.body, crowd.submerged_fractions()[place]);
        let Ok((rigid, mut submerged, terms)) = bodies.get_mut(body) else { continue };
        let failed = crowd.failures().binary_search_by_key(&place, |failure| failure.0);
        let own =
            entry.refused.clone().or_else(|| failed.ok().map(|index| crowd.failures()[index].1.to_string()));
        let error = fault.clone().or(own).filter(|_| rigid.is_free());
        if !std::mem::replace(&mut entry.has_failed, error.is_some()) {
            events.write_batch(error.map(|error| failure(body, error)));
        }
        submerged.set_if_neq(Submerged(fraction));
        if let Some(mut terms) = terms {
            terms.0 = crowd.terms(place).unwrap_or_default();
            _ = crowd.watch(place, true);
        }
        if !entry.has_failed && std::mem::replace(&mut entry.is_wet, fraction > 0.0) != entry.is_wet {
            events.write(if entry.is_wet { WaterEvent::Entered { body } } else { WaterEvent::Left { body } });
        }
    }
}
