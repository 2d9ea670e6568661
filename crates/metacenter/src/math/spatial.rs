use super::matrix::Matrix3;
use super::real::Real;
use super::record::record;
use super::vector::Vector;

/// A spatial vector about the centre of gravity: a velocity with its spin, or a force with its torque.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spatial<R> {
    pub linear: Vector<R>,
    pub angular: Vector<R>,
}
record!(linear Spatial: ; linear, angular);

impl<R: Real> Spatial<R> {
    /// With no spin, or no torque.
    #[inline(always)]
    pub fn along(linear: Vector<R>) -> Self {
        Self { linear, angular: Vector::zero(linear.x) }
    }

    /// A force applied at `arm`.
    #[inline(always)]
    pub fn at(arm: Vector<R>, force: Vector<R>) -> Self {
        Self { linear: force, angular: arm.cross(force) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }

    #[inline(always)]
    pub fn turned(self, rotation: &Matrix3<R>) -> Self {
        Self { linear: rotation.times(self.linear), angular: rotation.times(self.angular) }
    }

    #[inline(always)]
    pub fn turned_back(self, rotation: &Matrix3<R>) -> Self {
        Self { linear: rotation.undo(self.linear), angular: rotation.undo(self.angular) }
    }
}
