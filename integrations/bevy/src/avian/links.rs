//! Copies the contacts and joints around the floaters into the library's search for loads.

use super::avian::dynamics::solver::joint_graph::JointGraph;
use super::avian::prelude::*;
use super::state::{Bodies, Rigid, lower};
use super::{Buoyancy, convert};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;

enum Link {
    Contact { points: usize, normal: DVec3 },
    Joint { is_fixed: bool },
}

#[derive(SystemParam)]
pub struct Links<'w, 's> {
    attached: Query<'w, 's, &'static RigidBodyColliders>,
    contacts: Res<'w, ContactGraph>,
    joints: Res<'w, JointGraph>,
    fixed: Query<'w, 's, (), With<FixedJoint>>,
}

impl Links<'_, '_> {
    /// Each joint of a body, and each contact that pressed on it in the last step, with the body at the other end.
    fn of(&self, body: Entity) -> impl Iterator<Item = (Option<Entity>, Link)> {
        let colliders = self.attached.get(body).into_iter().flat_map(|attached| attached.iter());
        let pairs = colliders.flat_map(|collider| self.contacts.contact_pairs_with(collider));
        let contacts = pairs.filter(|pair| pair.max_normal_impulse_magnitude() > 0.0).map(move |pair| {
            let points = pair.manifolds.iter().map(|manifold| manifold.points.len()).sum();
            let normal = convert::vector(pair.max_normal_impulse()).normalize();
            (if pair.body1 == Some(body) { pair.body2 } else { pair.body1 }, Link::Contact { points, normal })
        });
        let joints = self.joints.joints_of(body).map(move |joint| {
            let other = if joint.body1 == body { joint.body2 } else { joint.body1 };
            (Some(other), Link::Joint { is_fixed: self.fixed.contains(joint.entity) })
        });
        contacts.chain(joints)
    }
}

/// Walks out from the floaters, and visits each dynamic body once.
pub fn find(
    mut buoyancy: ResMut<Buoyancy>,
    bodies: Bodies<Rigid>,
    links: Links,
    mut numbers: Local<EntityHashMap<usize>>,
) {
    let Buoyancy { crowd, entries, places, loads, linked, .. } = &mut *buoyancy;
    let free = |body: Entity| bodies.get(body).ok().filter(|rigid| rigid.is_free());
    for (number, body) in linked.drain(..).enumerate() {
        if free(body).is_none() {
            loads.release(number, crowd);
        }
    }
    loads.clear();
    numbers.clear();
    for (place, body) in
        entries.iter().enumerate().filter_map(|(place, entry)| Some((place, entry.as_ref()?.body)))
    {
        // One that sleeps keeps its load, for a contact may wake it within the step.
        if free(body).is_some_and(|it| !it.is_sleeping || loads.is_laden(place))
            && links.of(body).next().is_some()
        {
            numbers.insert(body, linked.len());
            linked.push(body);
        }
    }
    let mut here = 0;
    while let Some((body, rigid)) = linked.get(here).and_then(|&body| Some((body, free(body)?))) {
        loads.add_body(&rigid.state(), places.get(&body).copied());
        for (other, link) in links.of(body) {
            let other = other.filter(|&other| free(other).is_some()).map(|other| {
                *numbers.entry(other).or_insert_with(|| {
                    linked.push(other);
                    linked.len() - 1
                })
            });
            // A link is added from its later end, when both bodies are in, so the library cannot refuse it.
            _ = match link {
                _ if other.is_some_and(|other| other >= here) => Ok(()),
                Link::Contact { points, normal } => loads.add_contact(here, other, points, lower(normal)),
                Link::Joint { is_fixed } => loads.add_joint(here, other, is_fixed),
            };
        }
        here += 1;
    }
}
