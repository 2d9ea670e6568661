//! The flat arrays that a crowd reads.

use crate::dimension::{Dimension, Embed};
use crate::error::Error;

/// How the bodies of a [`Crowd`](crate::Crowd) are placed and moving, as flat arrays in the order of their indices.
/// Vectors are in the world's axes.
///
/// | Numbers for each body | 3D | 2D |
/// |---|---|---|
/// | A position, a velocity or a force | x, y, z | x, y |
/// | A rotation | A quaternion: x, y, z, w | An anticlockwise angle |
/// | An angular velocity or a torque | x, y, z | One |
#[derive(Clone, Copy, Debug)]
pub struct Motions<'a> {
    positions: &'a [f32],
    rotations: &'a [f32],
    velocities: &'a [f32],
    angular_velocities: &'a [f32],
    applied: Option<[&'a [f32]; 2]>,
}

/// One body's numbers, in 3D.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub velocity: [f32; 3],
    pub angular_velocity: [f32; 3],
    pub force: [f32; 3],
    pub torque: [f32; 3],
}

/// The numbers in a vector, in a rotation and in an angular velocity.
pub(super) const fn widths<D: Dimension>() -> [usize; 3] {
    if D::PLANAR { [2, 1, 1] } else { [3, 4, 3] }
}

impl<'a> Motions<'a> {
    /// `positions` are those of the shapes' origins, and `velocities` those of the centres of gravity.
    pub fn new(
        positions: &'a [f32],
        rotations: &'a [f32],
        velocities: &'a [f32],
        angular_velocities: &'a [f32],
    ) -> Self {
        Self { positions, rotations, velocities, angular_velocities, applied: None }
    }

    /// With what else is known to act on each body in this step, gravity aside: see
    /// [`BodyState::applied`](crate::BodyState::applied).
    pub fn with_applied(self, forces: &'a [f32], torques: &'a [f32]) -> Self {
        Self { applied: Some([forces, torques]), ..self }
    }

    /// Refuses an array that is too short for this many bodies.
    pub(super) fn check<D: Dimension>(&self, bodies: usize) -> Result<(), Error> {
        let [vector, rotation, angular] = widths::<D>();
        let [forces, torques] = self.applied.unwrap_or([self.velocities, self.angular_velocities]);
        let arrays = [
            ("the length of the positions", self.positions, vector),
            ("the length of the rotations", self.rotations, rotation),
            ("the length of the velocities", self.velocities, vector),
            ("the length of the angular velocities", self.angular_velocities, angular),
            ("the length of the applied forces", forces, vector),
            ("the length of the applied torques", torques, angular),
        ];
        arrays.into_iter().try_for_each(|(name, array, width)| {
            let is_enough = array.len() >= bodies * width;
            crate::error::require(is_enough, name, array.len() as f64, "enough for every body of the crowd")
                .map(drop)
        })
    }

    #[inline(always)]
    pub(super) fn row<D: Dimension>(&self, body: usize) -> Row {
        let (force, torque) = match self.applied {
            Some([forces, torques]) => (vector::<D>(forces, body), angular::<D>(torques, body)),
            None => Default::default(),
        };
        Row {
            position: vector::<D>(self.positions, body),
            rotation: if D::PLANAR {
                Embed::<[f64; 4]>::to_3d(f64::from(self.rotations[body])).map(|part| part as f32)
            } else {
                self.rotations.as_chunks().0[body]
            },
            velocity: vector::<D>(self.velocities, body),
            angular_velocity: angular::<D>(self.angular_velocities, body),
            force,
            torque,
        }
    }
}

#[inline(always)]
fn vector<D: Dimension>(array: &[f32], body: usize) -> [f32; 3] {
    if D::PLANAR { [array[2 * body], array[2 * body + 1], 0.0] } else { array.as_chunks().0[body] }
}

#[inline(always)]
fn angular<D: Dimension>(array: &[f32], body: usize) -> [f32; 3] {
    if D::PLANAR { [0.0, 0.0, array[body]] } else { array.as_chunks().0[body] }
}
