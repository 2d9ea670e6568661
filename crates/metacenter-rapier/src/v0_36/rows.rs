//! The flat arrays between Rapier and the crowd.

use super::D;
use super::convert::{self, AngularRow, RotationRow};
use super::rapier::prelude::{AngVector, DIM, RigidBody, Vector};
use super::state::lower;
use metacenter::{Crowd, Dimension, Motions};

#[derive(Clone, Default)]
pub struct Rows {
    positions: Vec<[f32; DIM]>,
    rotations: Vec<RotationRow>,
    velocities: Vec<[f32; DIM]>,
    angular_velocities: Vec<AngularRow>,
    forces: Vec<[f32; DIM]>,
    torques: Vec<AngularRow>,
}

impl Rows {
    pub fn resize(&mut self, bodies: usize) {
        for array in [&mut self.positions, &mut self.velocities, &mut self.forces] {
            array.resize(bodies, Default::default());
        }
        for array in [&mut self.angular_velocities, &mut self.torques] {
            array.resize(bodies, Default::default());
        }
        self.rotations.resize(bodies, convert::rotation_row(Default::default()));
    }

    #[inline]
    pub fn set(&mut self, place: usize, body: &RigidBody) {
        self.positions[place] = body.translation().to_array();
        self.rotations[place] = convert::rotation_row(*body.rotation());
        self.set_velocity(place, body.linvel(), body.angvel());
        self.forces[place] = body.user_force().to_array();
        self.torques[place] = convert::angular_row(body.user_torque());
    }

    pub fn set_velocity(&mut self, place: usize, velocity: Vector, angular_velocity: AngVector) {
        self.velocities[place] = velocity.to_array();
        self.angular_velocities[place] = convert::angular_row(angular_velocity);
    }

    /// A body's position, velocity and angular velocity.
    #[inline]
    pub fn motion(&self, place: usize) -> ([f64; DIM], [f64; DIM], <D as Dimension>::Angular) {
        let spin = convert::angular(convert::from_angular_row(self.angular_velocities[place]));
        (self.positions[place].map(f64::from), self.velocities[place].map(f64::from), lower(spin))
    }

    pub fn motions(&self) -> Motions<'_> {
        Motions::new(
            self.positions.as_flattened(),
            self.rotations.as_flattened(),
            self.velocities.as_flattened(),
            self.angular_velocities.as_flattened(),
        )
        .with_applied(self.forces.as_flattened(), self.torques.as_flattened())
    }
}

/// The water's force and torque on a body, unless both are zero.
#[inline]
pub fn push_on(crowd: &Crowd<D>, place: usize) -> Option<(Vector, AngVector)> {
    let force = Vector::from_array(crowd.forces().as_chunks().0[place]);
    let torque = convert::from_angular_row(crowd.torques().as_chunks().0[place]);
    (force != Vector::ZERO || torque != AngVector::default()).then_some((force, torque))
}
