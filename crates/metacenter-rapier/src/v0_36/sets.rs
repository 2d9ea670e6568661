use super::rapier::prelude::*;

/// The parts of a Rapier world that the water needs. A `&mut PhysicsWorld` turns into this by itself.
pub struct Sets<'a> {
    pub(super) gravity: Vector,
    pub(super) integration_parameters: &'a IntegrationParameters,
    pub(super) bodies: &'a mut RigidBodySet,
    pub(super) colliders: &'a mut ColliderSet,
    pub(super) narrow_phase: &'a NarrowPhase,
    pub(super) impulse_joints: &'a ImpulseJointSet,
    pub(super) multibody_joints: &'a MultibodyJointSet,
}

impl<'a> Sets<'a> {
    /// For a world whose sets are kept apart, in the order that Rapier's own step takes them.
    pub fn new(
        gravity: Vector,
        integration_parameters: &'a IntegrationParameters,
        narrow_phase: &'a NarrowPhase,
        bodies: &'a mut RigidBodySet,
        colliders: &'a mut ColliderSet,
        impulse_joints: &'a ImpulseJointSet,
        multibody_joints: &'a MultibodyJointSet,
    ) -> Self {
        Self {
            gravity,
            integration_parameters,
            bodies,
            colliders,
            narrow_phase,
            impulse_joints,
            multibody_joints,
        }
    }
}

impl<'a> From<&'a mut PhysicsWorld> for Sets<'a> {
    fn from(world: &'a mut PhysicsWorld) -> Self {
        let PhysicsWorld {
            gravity,
            integration_parameters,
            narrow_phase,
            bodies,
            colliders,
            impulse_joints,
            multibody_joints,
            ..
        } = world;
        Self::new(
            *gravity,
            integration_parameters,
            narrow_phase,
            bodies,
            colliders,
            impulse_joints,
            multibody_joints,
        )
    }
}
