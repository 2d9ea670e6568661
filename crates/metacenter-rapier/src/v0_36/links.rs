//! Copies the contacts and joints around the floaters into the library's search for loads.

use super::rapier::prelude::{JointAxesMask, RigidBody, RigidBodyHandle, RigidBodySet};
use super::sets::Sets;
use super::state::{lower, pass_handle, state_of};
use super::{D, convert};
use crate::Error;
use glam::DVec3;
use metacenter::archive::Archive;
use metacenter::{Crowd, Loads, Wrench};

#[derive(Clone, Default)]
pub struct Links {
    pub loads: Loads<D>,
    /// The bodies that were reached, by their numbers in `loads`.
    bodies: Vec<RigidBodyHandle>,
    /// Those numbers, by the index of the handle.
    numbers: Vec<Option<u32>>,
    /// The links of one body, with the body at the other end, if any.
    found: Vec<(Option<RigidBodyHandle>, Link)>,
}

#[derive(Clone, Copy)]
enum Link {
    Contact { points: usize, normal: DVec3 },
    Joint { is_fixed: bool },
}

fn index(handle: RigidBodyHandle) -> usize {
    handle.into_raw_parts().0 as usize
}

impl Links {
    /// Drops the last step's bodies, and releases the floaters from those that have been deleted.
    pub fn clear(&mut self, bodies: &RigidBodySet, crowd: &mut Crowd<D>) {
        for (number, handle) in self.bodies.drain(..).enumerate() {
            self.numbers.get_mut(index(handle)).into_iter().for_each(|number| *number = None);
            if bodies.get(handle).is_none_or(|body| !body.is_enabled()) {
                self.loads.release(number, crowd);
            }
        }
        self.loads.clear();
    }

    /// What it keeps from one step to the next.
    pub fn pass(&mut self, archive: &mut Archive) {
        self.loads.pass(archive);
        archive.list(&mut self.bodies, RigidBodyHandle::invalid(), pass_handle);
    }

    /// Starts the search from a floater too, if anything is linked to it or it has substeps of its own.
    #[inline]
    pub fn start_from(&mut self, handle: RigidBodyHandle, body: &RigidBody, sets: &Sets) {
        let mut is_linked = body.additional_solver_iterations() > 0;
        for_each_link(sets, handle, body, |_, _| is_linked = true);
        if is_linked {
            self.number(handle);
        }
    }

    fn number(&mut self, handle: RigidBodyHandle) -> usize {
        if self.numbers.len() <= index(handle) {
            self.numbers.resize(index(handle) + 1, None);
        }
        *self.numbers[index(handle)].get_or_insert_with(|| {
            self.bodies.push(handle);
            self.bodies.len() as u32 - 1
        }) as usize
    }

    /// Walks out from those floaters, and visits each dynamic body once. `place_of` gives its index in the crowd.
    pub fn find(
        &mut self,
        sets: &Sets,
        origin: DVec3,
        place_of: impl Fn(RigidBodyHandle) -> Option<usize>,
    ) -> Result<(), Error> {
        let mut here = 0;
        while let Some(&handle) = self.bodies.get(here) {
            let body = &sets.bodies[handle];
            self.loads.add_body(&state_of(body, origin), place_of(handle));
            for_each_link(sets, handle, body, |other, link| self.found.push((other, link)));
            while let Some((other, link)) = self.found.pop() {
                let other = other.filter(|&other| sets.bodies.get(other).is_some_and(RigidBody::is_dynamic));
                // A link is added from its later end, when both bodies are in.
                match (other.map(|other| self.number(other)), link) {
                    (Some(other), _) if other >= here => {}
                    (other, Link::Joint { is_fixed }) => self.loads.add_joint(here, other, is_fixed)?,
                    (other, Link::Contact { points, normal }) => {
                        self.loads.add_contact(here, other, points, lower(normal))?
                    }
                }
            }
            here += 1;
        }
        Ok(())
    }

    /// The force and torque that make each attached body follow its floater.
    pub fn shares(&mut self, crowd: &Crowd<D>) -> impl Iterator<Item = (RigidBodyHandle, Wrench<D>)> {
        self.loads.shares(crowd).map(|(number, share)| (self.bodies[number], share))
    }
}

/// Visits each joint of a body, and each contact that pressed on it in the last step.
#[inline]
fn for_each_link(
    sets: &Sets,
    handle: RigidBodyHandle,
    body: &RigidBody,
    mut visit: impl FnMut(Option<RigidBodyHandle>, Link),
) {
    let the_other = |a: RigidBodyHandle, b: RigidBodyHandle| Some(if a == handle { b } else { a });
    for (a, b, _, joint) in
        sets.impulse_joints.attached_joints(handle).filter(|joint| joint.3.data.is_enabled())
    {
        visit(
            the_other(a, b),
            Link::Joint { is_fixed: joint.data.locked_axes.contains(JointAxesMask::LOCKED_FIXED_AXES) },
        );
    }
    for (a, b, _) in sets.multibody_joints.attached_joints(handle) {
        visit(the_other(a, b), Link::Joint { is_fixed: false });
    }
    for &collider in body.colliders() {
        for pair in sets.narrow_phase.contact_pairs_with(collider) {
            let (impulse, normal) = pair.max_impulse();
            let other = if pair.collider1 == collider { pair.collider2 } else { pair.collider1 };
            let Some(other) = (impulse > 0.0).then(|| sets.colliders.get(other)).flatten() else { continue };
            let points =
                pair.solver_manifolds().iter().map(|manifold| manifold.data.num_active_contacts()).sum();
            visit(other.parent(), Link::Contact { points, normal: convert::vector(normal) });
        }
    }
}
