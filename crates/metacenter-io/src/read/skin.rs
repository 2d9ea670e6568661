//! Linear blend skinning, as glTF and COLLADA have it.

use glam::{DAffine3, DVec3};

use crate::TriangleMesh;

/// A vertex in its pose.
#[derive(Clone, Copy, Default)]
pub struct Posed {
    sum: DVec3,
    weight: f64,
    /// Negative where the joints mirror it.
    handedness: f64,
}

impl Posed {
    /// Adds the pull of one joint. `joint` is its world transform times its inverse bind matrix.
    pub fn add(&mut self, vertex: DVec3, joint: &DAffine3, weight: f64) {
        self.sum += joint.transform_point3(vertex) * weight;
        self.weight += weight;
        self.handedness += joint.matrix3.determinant().signum() * weight;
    }

    /// `None` if no joint pulls on it. Rounded weights do not quite add up to one, so they are normalised.
    pub fn position(&self) -> Option<DVec3> {
        (self.weight != 0.0).then(|| self.sum / self.weight)
    }

    pub fn is_mirrored(&self) -> bool {
        self.handedness < 0.0
    }
}

/// Turns the triangles from `first` on whose corners are mostly mirrored, so that they still point outward.
pub fn turn_mirrored(mesh: &mut TriangleMesh, first: usize, is_mirrored: impl Fn(usize) -> bool) {
    for triangle in &mut mesh.triangles[first..] {
        if triangle.iter().filter(|&&corner| is_mirrored(corner as usize)).count() >= 2 {
            triangle.swap(1, 2);
        }
    }
}
