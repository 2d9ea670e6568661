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

    /// The velocity of the point at `arm`.
    #[inline(always)]
    pub fn of_point(self, arm: Vector<R>) -> Vector<R> {
        self.linear + self.angular.cross(arm)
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

impl Spatial<f64> {
    /// One for each of the six motions.
    pub const UNITS: [Self; 6] = {
        let zero = Vector::new(0.0, 0.0, 0.0);
        let (x, y, z) = (Vector { x: 1.0, ..zero }, Vector { y: 1.0, ..zero }, Vector { z: 1.0, ..zero });
        let none = Self { linear: zero, angular: zero };
        [
            Self { linear: x, ..none },
            Self { linear: y, ..none },
            Self { linear: z, ..none },
            Self { angular: x, ..none },
            Self { angular: y, ..none },
            Self { angular: z, ..none },
        ]
    };
}

impl From<[f64; 6]> for Spatial<f64> {
    #[inline(always)]
    fn from([x, y, z, about_x, about_y, about_z]: [f64; 6]) -> Self {
        Self { linear: Vector::new(x, y, z), angular: Vector::new(about_x, about_y, about_z) }
    }
}

impl From<Spatial<f64>> for [f64; 6] {
    #[inline(always)]
    fn from(Spatial { linear, angular }: Spatial<f64>) -> Self {
        [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z]
    }
}
