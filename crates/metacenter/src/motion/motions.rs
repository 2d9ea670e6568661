//! The flat arrays that a crowd reads.

use super::advance::Kinematics;
use crate::dimension::{Dimension, Embed};
use crate::error::Error;
use crate::math::{MOST_LANES, Quaternion, Spatial, Vector, each};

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

/// One number of each body in a block.
pub(super) type Row = [f32; MOST_LANES];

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

    /// Copies in the bodies from `first` on. What they do not give, such as z in 2D, is left as it was.
    #[inline(always)]
    pub(super) fn fill(&self, rows: &mut Kinematics<Row>, is_planar: bool, first: usize, count: usize) {
        let vector = each!(|array: &[f32], Vector { x, y, z }: &mut Vector<Row>| match is_planar {
            true => transpose(array, first, count, [x, y]),
            false => transpose(array, first, count, [x, y, z]),
        });
        let angular = each!(|array: &[f32], Vector { x, y, z }: &mut Vector<Row>| match is_planar {
            true => transpose(array, first, count, [z]),
            false => transpose(array, first, count, [x, y, z]),
        });
        vector(self.positions, &mut rows.position);
        vector(self.velocities, &mut rows.velocity.linear);
        angular(self.angular_velocities, &mut rows.velocity.angular);
        if let Some([forces, torques]) = self.applied {
            vector(forces, &mut rows.applied.linear);
            angular(torques, &mut rows.applied.angular);
        }
        let Quaternion { axis: Vector { x, y, z }, w } = &mut rows.rotation;
        if is_planar {
            for ((angle, z), w) in self.rotations[first..][..count].iter().zip(z).zip(w) {
                (*z, *w) = libm::sincosf(0.5 * angle);
            }
        } else {
            transpose(self.rotations, first, count, [x, y, z, w]);
        }
    }

    /// One body's numbers.
    pub(super) fn of(&self, is_planar: bool, body: usize) -> Kinematics<f64> {
        let wide = |array: &[f32], index: usize| f64::from(array[index]);
        let solid = |array: &[f32]| Vector::from([0, 1, 2].map(|axis| wide(array, 3 * body + axis)));
        let vector = |array: &[f32]| {
            if is_planar {
                Vector::new(wide(array, 2 * body), wide(array, 2 * body + 1), 0.0)
            } else {
                solid(array)
            }
        };
        let angular =
            |array: &[f32]| if is_planar { Vector::new(0.0, 0.0, wide(array, body)) } else { solid(array) };
        let spatial =
            |[linear, turning]: [&[f32]; 2]| Spatial { linear: vector(linear), angular: angular(turning) };
        let [x, y, z, w] = if is_planar {
            wide(self.rotations, body).to_3d()
        } else {
            [0, 1, 2, 3].map(|part| wide(self.rotations, 4 * body + part))
        };
        Kinematics {
            position: vector(self.positions),
            rotation: Quaternion { axis: Vector::new(x, y, z), w },
            velocity: spatial([self.velocities, self.angular_velocities]),
            applied: self.applied.map(spatial).unwrap_or_default(),
        }
    }
}

#[inline(always)]
fn transpose<const WIDTH: usize>(array: &[f32], first: usize, count: usize, mut rows: [&mut Row; WIDTH]) {
    let bodies = &array.as_chunks::<WIDTH>().0[first..][..count.min(MOST_LANES)];
    let copy = each!(|bodies: &[[f32; WIDTH]]| {
        for (column, body) in bodies.iter().enumerate() {
            rows.iter_mut().zip(body).for_each(|(row, number)| row[column] = *number);
        }
    });
    // With a known length, the compiler shuffles whole registers.
    match bodies.first_chunk::<MOST_LANES>() {
        Some(bodies) => copy(&{ *bodies }),
        None => copy(bodies),
    }
}
