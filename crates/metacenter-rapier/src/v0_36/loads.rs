//! Finds what a floater carries. A light raft under a heavy load moves as the two together, and the
//! step has to know that to be both steady and right.

use super::entry::{lift, lower};
use super::rapier::prelude::{JointAxesMask, RigidBody, RigidBodyHandle, RigidBodySet};
use super::sets::Sets;
use super::{D, convert};
use glam::{DMat3, DVec3};
use metacenter::{BodyState, Embed, Forces, MassProperties};

/// The search through a stack or a chain stops at this many bodies.
const MOST_BODIES: usize = 32;

#[derive(Clone, Default)]
pub struct Load {
    /// Whether it touches, or is jointed to, something that does not move.
    pub grounded: bool,
    /// The bodies that it carried in the last step, itself first, and whether each moves as one with it.
    carried: Vec<(RigidBodyHandle, bool)>,
    /// How many floaters share that load.
    bearers: f64,
}

impl Load {
    pub fn has_lost_a_body(&self, sets: &Sets) -> bool {
        self.carried.iter().skip(1).any(|&(handle, _)| sets.bodies.get(handle).is_none_or(|body| !body.is_enabled()))
    }

    /// The force and torque that make each attached body follow the floater.
    pub fn shares<'a>(&'a self, bodies: &'a RigidBodySet, forces: &Forces<D>) -> impl Iterator<Item = (RigidBodyHandle, DVec3, DVec3)> + 'a {
        let (linear, angular) = (lift(forces.acceleration) / self.bearers, lift(forces.angular_acceleration) / self.bearers);
        self.carried.iter().skip(1).filter(|load| load.1).map(move |&(handle, _)| {
            let (body, turn) = (&bodies[handle], DMat3::from_quat(convert::rotation(*bodies[handle].rotation())));
            let arm = convert::vector(body.center_of_mass() - bodies[self.carried[0].0].center_of_mass());
            let inertia = turn * convert::inertia(&body.mass_properties().local_mprops) * turn.transpose();
            (handle, (linear + angular.cross(arm)) * f64::from(body.mass()), inertia * angular)
        })
    }

    /// `floats` tells the bodies that the water holds up, which share a load and are not part of one.
    pub fn find(&mut self, sets: &Sets, handle: RigidBodyHandle, state: &mut BodyState<D>, floats: impl Fn(RigidBodyHandle) -> bool) {
        self.carried.clear();
        self.carried.push((handle, true));
        self.grounded = false;
        let (mut next, mut bearers) = (0, 1.0);
        while let Some(&(here, firm)) = self.carried.get(next) {
            neighbors(sets, here, |other, holds| match other.filter(|&other| sets.bodies.get(other).is_some_and(RigidBody::is_dynamic)) {
                None => self.grounded |= next == 0,
                Some(other) if self.carried.len() == MOST_BODIES || self.carried.iter().any(|known| known.0 == other) => {}
                Some(other) if floats(other) => bearers += if next == 0 { 0.0 } else { 1.0 },
                Some(other) => self.carried.push((other, firm && holds)),
            });
            next += 1;
        }
        self.bearers = bearers;
        let to_body = convert::rotation(*sets.bodies[handle].rotation()).inverse();
        let (mut mass, mut moment, mut inertia) = (0.0, DVec3::ZERO, DMat3::ZERO);
        let of_point = |at: DVec3| DMat3::IDENTITY * at.length_squared() - DMat3::from_cols(at * at.x, at * at.y, at * at.z);
        for &(other, firm) in &self.carried[1..] {
            let body = &sets.bodies[other];
            let (properties, share) = (&body.mass_properties().local_mprops, f64::from(body.mass()) / bearers);
            if !firm {
                state.loose_mass += share;
                continue;
            }
            let center = to_body * convert::vector(body.center_of_mass() - sets.bodies[handle].translation());
            let turn = DMat3::from_quat(to_body * convert::rotation(*body.rotation()));
            (mass, moment) = (mass + share, moment + center * share);
            inertia += turn * convert::inertia(properties) * turn.transpose() / bearers + of_point(center) * share;
        }
        if mass > 0.0 {
            let inertia = Embed::from_3d((inertia - of_point(moment / mass) * mass).to_cols_array_2d());
            state.attached = Some(MassProperties { mass, center_of_gravity: lower(moment / mass), inertia });
        }
    }
}

/// Calls `visit` with each body that presses on `handle` or is jointed to it (`None` for a collider with
/// no body), and with whether the two move as one.
fn neighbors(sets: &Sets, handle: RigidBodyHandle, mut visit: impl FnMut(Option<RigidBodyHandle>, bool)) {
    let body = &sets.bodies[handle];
    let the_other = |a: RigidBodyHandle, b: RigidBodyHandle| Some(if a == handle { b } else { a });
    for (a, b, _, joint) in sets.impulse_joints.attached_joints(handle).filter(|joint| joint.3.data.is_enabled()) {
        visit(the_other(a, b), joint.data.locked_axes.contains(JointAxesMask::LOCKED_FIXED_AXES));
    }
    sets.multibody_joints.attached_joints(handle).for_each(|(a, b, _)| visit(the_other(a, b), false));
    for &collider in body.colliders() {
        for pair in sets.narrow_phase.contact_pairs_with(collider).filter(|pair| pair.total_impulse_magnitude() > 0.0) {
            let other = sets.colliders.get(if pair.collider1 == collider { pair.collider2 } else { pair.collider1 });
            let Some(other) = other.map(|collider| collider.parent()) else { continue };
            let points: usize = pair.solver_manifolds().iter().map(|manifold| manifold.data.num_active_contacts()).sum();
            let load = other.and_then(|other| sets.bodies.get(other));
            visit(other, points >= convert::FIRM_FOOTING && load.is_some_and(|load| keeps_its_place(load, body, convert::vector(pair.max_impulse().1))));
        }
    }
}

/// Whether a load neither slides nor tumbles, beside the speed of a fall through its own height.
fn keeps_its_place(load: &RigidBody, on: &RigidBody, normal: DVec3) -> bool {
    let reach = convert::vector(load.center_of_mass() - on.center_of_mass()).length();
    let slip = convert::vector(load.linvel() - on.velocity_at_point(load.center_of_mass())).reject_from_normalized(normal);
    slip.length() + 0.2 * reach * convert::angular(load.angvel() - on.angvel()).length() < 0.5 * reach.sqrt()
}
