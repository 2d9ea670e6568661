//! The plain forms of a six-vector and of a rigid mass, for one body.

use crate::linear::{inertia_of, outer};
use glam::{DMat3, DVec3};

/// A velocity with its spin, or a force with its torque.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pair {
    pub linear: DVec3,
    pub angular: DVec3,
}

impl Pair {
    #[inline(always)]
    pub fn new(linear: [f64; 3], angular: [f64; 3]) -> Self {
        Self { linear: linear.into(), angular: angular.into() }
    }

    /// Adds a force that is applied at `arm`.
    pub fn add_at(&mut self, arm: DVec3, force: DVec3) {
        self.linear += force;
        self.angular += arm.cross(force);
    }
}

/// Something that resists equally in every direction, about G: a mass, or an even drag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lump {
    pub total: f64,
    pub moment: DVec3,
    pub inertia: DMat3,
}

impl Default for Lump {
    fn default() -> Self {
        Self { total: 0.0, moment: DVec3::ZERO, inertia: DMat3::ZERO }
    }
}

impl Lump {
    /// Adds an amount that is spread about `arm` with this mean of r·rᵀ.
    pub fn add(&mut self, amount: f64, arm: DVec3, covariance: DMat3) {
        self.total += amount;
        self.moment += arm * amount;
        self.inertia += inertia_of(covariance + outer(arm, arm)) * amount;
    }
}
