//! A force at one point of a body.

use super::response::Response;
use crate::math::{Matrix6, Spatial, Symmetric3, Vector};

/// `force − damping · v`, where v is the velocity of that point.
#[derive(Clone, Copy, Default)]
pub(crate) struct PointForce {
    pub force: Vector<f64>,
    pub damping: Symmetric3<f64>,
}

impl PointForce {
    pub fn at(&self, velocity: Vector<f64>) -> Vector<f64> {
        self.force - self.damping.times(velocity)
    }

    /// On a body that has the point at `arm`.
    pub fn response(&self, arm: Vector<f64>) -> Response<f64> {
        let damping = Matrix6 { linear: self.damping, ..Matrix6::default() }.moved(arm);
        Response { force: Some(Spatial::at(arm, self.force)), damping: Some(damping), added_mass: None }
    }
}
