use super::rapier::prelude::{self as r, RigidBody, RigidBodyHandle, RigidBodySet};

/// The user's own force and torque on each body, from before ours were added to them.
#[derive(Clone, Default)]
pub struct UsersForces(Vec<(RigidBodyHandle, r::Vector, r::AngVector)>);

impl UsersForces {
    /// Ours are user forces too, which Rapier applies through its substeps as it does gravity.
    #[inline]
    pub fn add(
        &mut self,
        handle: RigidBodyHandle,
        body: &mut RigidBody,
        force: r::Vector,
        torque: r::AngVector,
    ) {
        self.0.push((handle, body.user_force(), body.user_torque()));
        body.add_force(force, false);
        body.add_torque(torque, false);
    }

    pub fn restore(&mut self, bodies: &mut RigidBodySet) {
        while let Some((handle, force, torque)) = self.0.pop() {
            if let Some(body) = bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
                body.add_force(force, false);
                body.add_torque(torque, false);
            }
        }
    }
}
