//! What one step of a crowd reads and writes.

use crate::motion::motions::Motions;
use crate::step::Step;
use crate::water::Water;
use glam::DVec3;

pub(super) struct Scene<'a> {
    pub world: &'a Water,
    pub motions: &'a Motions<'a>,
    pub origin: DVec3,
    pub step: Step,
    pub is_planar: bool,
}

/// For a run of bodies.
pub(super) struct Outputs<'a> {
    pub forces: &'a mut [f32],
    pub torques: &'a mut [f32],
    pub fractions: &'a mut [f32],
}

impl Outputs<'_> {
    pub fn reborrow(&mut self) -> Outputs<'_> {
        Outputs { forces: self.forces, torques: self.torques, fractions: self.fractions }
    }

    #[cfg(feature = "parallel")]
    pub fn split_at(self, bodies: usize, is_planar: bool) -> (Self, Self) {
        let [vector, angular] = if is_planar { [2, 1] } else { [3, 3] };
        let (forces, torques) =
            (self.forces.split_at_mut(bodies * vector), self.torques.split_at_mut(bodies * angular));
        let fractions = self.fractions.split_at_mut(bodies);
        (
            Self { forces: forces.0, torques: torques.0, fractions: fractions.0 },
            Self { forces: forces.1, torques: torques.1, fractions: fractions.1 },
        )
    }

    /// Adds to the force and the torque on a body.
    pub fn add(&mut self, body: usize, force: DVec3, torque: DVec3, is_planar: bool) {
        let [vector, angular] = if is_planar { [2, 1] } else { [3, 3] };
        let (force, torque) = (force.as_vec3().to_array(), torque.as_vec3().to_array());
        self.forces[body * vector..][..vector].iter_mut().zip(force).for_each(|(sum, part)| *sum += part);
        self.torques[body * angular..][..angular]
            .iter_mut()
            .zip(&torque[3 - angular..])
            .for_each(|(sum, part)| *sum += part);
    }
}
