//! Six-dimensional vectors and symmetric matrices: a velocity with its spin, or a force with its torque.

use crate::linear::{outer, trace};
use crate::shape::cut::Waterplane;
use glam::{DMat3, DVec3};
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Six {
    pub linear: DVec3,
    pub angular: DVec3,
}

impl Six {
    pub const ZERO: Self = Self { linear: DVec3::ZERO, angular: DVec3::ZERO };

    #[inline]
    pub fn along(linear: DVec3) -> Self {
        Self { linear, angular: DVec3::ZERO }
    }

    #[inline]
    pub fn about(angular: DVec3) -> Self {
        Self { linear: DVec3::ZERO, angular }
    }

    /// A force applied at `arm`.
    #[inline]
    pub fn at(arm: DVec3, force: DVec3) -> Self {
        Self { linear: force, angular: arm.cross(force) }
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }

    #[inline]
    pub fn turned(self, rotation: &DMat3) -> Self {
        Self { linear: *rotation * self.linear, angular: *rotation * self.angular }
    }

    #[inline]
    pub fn to_array(self) -> [f64; 6] {
        let (l, a) = (self.linear, self.angular);
        [l.x, l.y, l.z, a.x, a.y, a.z]
    }

    #[inline]
    pub fn from_array([x, y, z, a, b, c]: [f64; 6]) -> Self {
        Self { linear: DVec3::new(x, y, z), angular: DVec3::new(a, b, c) }
    }
}

impl Add for Six {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl AddAssign for Six {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Six {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl Neg for Six {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Mul<f64> for Six {
    type Output = Self;
    #[inline]
    fn mul(self, by: f64) -> Self {
        Self { linear: self.linear * by, angular: self.angular * by }
    }
}

pub(crate) const ENTRIES: usize = 21;

/// The lower triangle, row by row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Symmetric(pub [f64; ENTRIES]);

#[inline(always)]
pub(crate) const fn entry(row: usize, column: usize) -> usize {
    if row >= column { row * (row + 1) / 2 + column } else { column * (column + 1) / 2 + row }
}

/// Runs a block for each index below six, unrolled, so that every [`entry`] is a constant.
macro_rules! each {
    ($index:ident, $body:block) => {
        $crate::force::spatial::each!($index, $body, 0 1 2 3 4 5)
    };
    ($index:ident, $body:block, $($value:literal)*) => {
        $({ let $index: usize = $value; $body })*
    };
}
pub(crate) use each;

impl Symmetric {
    pub const ZERO: Self = Self([0.0; ENTRIES]);

    /// The matrix of something that resists equally in every direction, in amount `total`, with first
    /// moment `moment` and inertia `inertia` about the origin: a rigid body, or an even drag.
    #[inline]
    pub fn isotropic(total: f64, moment: DVec3, inertia: DMat3) -> Self {
        let (m, DVec3 { x, y, z }, [a, b, c]) =
            (total, moment, [inertia.x_axis, inertia.y_axis, inertia.z_axis]);
        Self([m, 0.0, m, 0.0, 0.0, m, 0.0, -z, y, a.x, z, 0.0, -x, a.y, b.y, -y, x, 0.0, a.z, b.z, c.z])
    }

    /// The matrix, about `center`, of a unit resistance to motion along `up` at each point of a waterplane.
    #[inline]
    pub fn over(waterplane: &Waterplane, up: DVec3, center: DVec3) -> Self {
        let (spread, across) = (waterplane.spread, DMat3::IDENTITY - outer(up, up));
        let mut matrix = Self::isotropic(0.0, DVec3::ZERO, across * trace(spread) - spread);
        matrix.add_square(Six::at(waterplane.centroid - center, up), waterplane.area);
        matrix
    }

    /// Adds `weight · j jᵀ`.
    #[inline]
    pub fn add_square(&mut self, j: Six, weight: f64) {
        let (j, weighted) = (j.to_array(), (j * weight).to_array());
        each!(row, {
            each!(column, {
                if column <= row {
                    self.0[entry(row, column)] += weighted[row] * j[column];
                }
            });
        });
    }

    #[inline]
    pub fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, term)| *sum += term * factor);
    }

    #[inline]
    pub fn scaled(&self, factor: f64) -> Self {
        Self(self.0.map(|value| value * factor))
    }

    #[inline]
    pub fn times(&self, vector: Six) -> Six {
        let (vector, mut product) = (vector.to_array(), [0.0; 6]);
        each!(row, {
            let term = |column: usize| self.0[entry(row, column)] * vector[column];
            product[row] = (term(0) + term(1) + term(2)) + (term(3) + term(4) + term(5));
        });
        Six::from_array(product)
    }

    /// `½ vᵀ·self·v`.
    #[inline]
    pub fn energy(&self, vector: Six) -> f64 {
        0.5 * vector.dot(self.times(vector))
    }

    /// The traces of the linear and of the angular block.
    #[inline]
    pub fn traces(&self) -> (f64, f64) {
        let diagonal = |index: usize| self.0[entry(index, index)];
        (diagonal(0) + diagonal(1) + diagonal(2), diagonal(3) + diagonal(4) + diagonal(5))
    }

    /// L·D·Lᵀ, for a positive definite matrix.
    #[inline]
    pub fn factored(mut self) -> Factored {
        each!(pivot, {
            let reciprocal = 1.0 / self.0[entry(pivot, pivot)];
            self.0[entry(pivot, pivot)] = reciprocal;
            let before = self.0;
            each!(row, {
                if row > pivot {
                    self.0[entry(row, pivot)] *= reciprocal;
                    each!(column, {
                        if column > pivot && column <= row {
                            self.0[entry(row, column)] -=
                                self.0[entry(row, pivot)] * before[entry(column, pivot)];
                        }
                    });
                }
            });
        });
        Factored(self.0)
    }
}

/// L below the diagonal, and the reciprocals of D on it.
pub(crate) struct Factored([f64; ENTRIES]);

impl Factored {
    #[inline]
    pub fn solve(&self, right: Six) -> Six {
        let mut x = right.to_array();
        each!(row, {
            each!(column, {
                if column < row {
                    x[row] -= self.0[entry(row, column)] * x[column];
                }
            });
        });
        each!(from_end, {
            let row = 5 - from_end;
            x[row] *= self.0[entry(row, row)];
            each!(later, {
                if 5 - later > row {
                    x[row] -= self.0[entry(5 - later, row)] * x[5 - later];
                }
            });
        });
        Six::from_array(x)
    }

    /// The trace of `self⁻¹ · other`, which bounds its greatest eigenvalue.
    pub fn trace_with(&self, other: &Symmetric) -> f64 {
        let column = |index: usize| Six::from_array(std::array::from_fn(|row| other.0[entry(row, index)]));
        (0..6).map(|index| self.solve(column(index)).to_array()[index]).sum()
    }
}

/// A force that is linear in the body's velocity: `push − matrix · velocity`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Damper {
    pub matrix: Symmetric,
    pub push: Six,
}

impl Damper {
    /// One that pulls the body toward the velocity `ambient`.
    #[inline]
    pub fn toward(matrix: Symmetric, ambient: Six) -> Self {
        Self { push: if ambient == Six::ZERO { ambient } else { matrix.times(ambient) }, matrix }
    }

    #[inline]
    pub fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.matrix.add_scaled(&other.matrix, factor);
        self.push += other.push * factor;
    }

    #[inline]
    pub fn force(&self, velocity: Six) -> Six {
        self.push - self.matrix.times(velocity)
    }
}
