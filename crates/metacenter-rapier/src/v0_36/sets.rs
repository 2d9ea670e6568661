use super::rapier::prelude::*;

/// The parts of a Rapier world that the water needs. A `&mut PhysicsWorld` turns into this by itself;
/// fill it in if you keep the sets apart.
#[allow(missing_docs, reason = "the fields are those of Rapier's `PhysicsWorld`")]
pub struct Sets<'a> {
    pub gravity: Vector,
    pub integration_parameters: &'a IntegrationParameters,
    pub bodies: &'a mut RigidBodySet,
    pub colliders: &'a mut ColliderSet,
    pub narrow_phase: &'a NarrowPhase,
    pub impulse_joints: &'a ImpulseJointSet,
    pub multibody_joints: &'a MultibodyJointSet,
}

impl<'a> From<&'a mut PhysicsWorld> for Sets<'a> {
    fn from(world: &'a mut PhysicsWorld) -> Self {
        Self {
            gravity: world.gravity,
            integration_parameters: &world.integration_parameters,
            bodies: &mut world.bodies,
            colliders: &mut world.colliders,
            narrow_phase: &world.narrow_phase,
            impulse_joints: &world.impulse_joints,
            multibody_joints: &world.multibody_joints,
        }
    }
}
