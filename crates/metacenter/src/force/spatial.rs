//! Six-dimensional vectors and symmetric matrices: a velocity with its spin, or a force with its torque.

use super::lump::{Lump, Pair};
use crate::wide::{MOST_LANES, Mask, Operand, Tensor, Triple, Wide, across, apart};
use fearless_simd::prelude::*;
use std::ops::{Add, AddAssign, Mul, Sub};

#[derive(Clone, Copy)]
pub(crate) struct Six<S: Simd> {
    pub linear: Triple<S>,
    pub angular: Triple<S>,
}

impl<S: Simd> Six<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self::along(Triple::splat(simd, glam::DVec3::ZERO))
    }

    #[inline(always)]
    pub fn gather(simd: S, pairs: [Pair; MOST_LANES]) -> Self {
        Self {
            linear: Triple::gather(simd, across!(pairs, pair => pair.linear)),
            angular: Triple::gather(simd, across!(pairs, pair => pair.angular)),
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Pair {
        Pair { linear: self.linear.lane(lane), angular: self.angular.lane(lane) }
    }

    #[inline(always)]
    pub fn along(linear: Triple<S>) -> Self {
        Self { linear, angular: linear.zero() }
    }

    /// A force applied at `arm`.
    #[inline(always)]
    pub fn at(arm: Triple<S>, force: Triple<S>) -> Self {
        Self { linear: force, angular: arm.cross(force) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Wide<S> {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }

    #[inline(always)]
    pub fn plus(self, other: Option<Self>) -> Self {
        if let Some(other) = other { self + other } else { self }
    }

    #[inline(always)]
    pub fn turned(self, rotation: &Tensor<S>) -> Self {
        Self { linear: rotation.times(self.linear), angular: rotation.times(self.angular) }
    }

    #[inline(always)]
    pub fn turned_back(self, rotation: &Tensor<S>) -> Self {
        self.turned(&rotation.transposed())
    }

    #[inline(always)]
    pub fn when(self, mask: Mask<S>, other: Self) -> Self {
        Self { linear: self.linear.when(mask, other.linear), angular: self.angular.when(mask, other.angular) }
    }

    #[inline(always)]
    pub fn to_array(self) -> [Wide<S>; 6] {
        let (l, a) = (self.linear, self.angular);
        [l.x, l.y, l.z, a.x, a.y, a.z]
    }

    #[inline(always)]
    pub fn from_array([x, y, z, a, b, c]: [Wide<S>; 6]) -> Self {
        Self { linear: Triple::new(x, y, z), angular: Triple::new(a, b, c) }
    }
}

impl<S: Simd> Add for Six<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl<S: Simd> AddAssign for Six<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd> Sub for Six<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl<S: Simd, T: Operand<S>> Mul<T> for Six<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, by: T) -> Self {
        Self { linear: self.linear * by, angular: self.angular * by }
    }
}

pub(crate) const ENTRIES: usize = 21;

/// The lower triangle, row by row.
#[derive(Clone, Copy)]
pub(crate) struct Symmetric<S: Simd>(pub [Wide<S>; ENTRIES]);

#[inline(always)]
pub(crate) const fn entry(row: usize, column: usize) -> usize {
    if row >= column { row * (row + 1) / 2 + column } else { column * (column + 1) / 2 + row }
}

/// Runs a block for each index below six, unrolled, so that every [`entry`] is a constant.
macro_rules! each {
    ($index:ident, $body:block) => {
        $crate::force::spatial::each!($index, $body, 0 1 2 3 4 5);
    };
    ($index:ident, $body:block, $($value:literal)*) => {
        $(#[allow(non_upper_case_globals, clippy::absurd_extreme_comparisons)] { const $index: usize = $value; $body };)*
    };
}
pub(crate) use each;

/// A matrix from an expression for each entry's index.
macro_rules! entries {
    ($index:ident => $value:expr) => {
        entries!($index => $value, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20)
    };
    ($index:ident => $value:expr, $($at:literal)*) => {
        Symmetric([$({ let $index = $at; $value }),*])
    };
}

impl<S: Simd> Symmetric<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        entries!(_index => Wide::splat(simd, 0.0))
    }

    #[inline(always)]
    pub fn gather(simd: S, matrices: [&[f64; ENTRIES]; MOST_LANES]) -> Self {
        entries!(index => Wide::gather(simd, across!(matrices, matrix => matrix[index])))
    }

    /// The matrix of something that resists equally in every direction, in amount `total`, with first
    /// moment `moment` and inertia `inertia` about the origin: a rigid body, or an even drag.
    #[inline(always)]
    pub fn isotropic(total: Wide<S>, moment: Triple<S>, inertia: &Tensor<S>) -> Self {
        let (m, o, Triple { x, y, z }, Tensor { x: a, y: b, z: c }) = (total, total.zero(), moment, inertia);
        Self([m, o, m, o, o, m, o, -z, y, a.x, z, o, -x, a.y, b.y, -y, x, o, a.z, b.z, c.z])
    }

    #[inline(always)]
    pub fn of_lumps(simd: S, lumps: [&Lump; MOST_LANES]) -> Self {
        Self::isotropic(
            Wide::gather(simd, across!(lumps, lump => lump.total)),
            Triple::gather(simd, across!(lumps, lump => lump.moment)),
            &Tensor::gather_symmetric(simd, across!(lumps, lump => lump.inertia)),
        )
    }

    /// `weight · j jᵀ`.
    #[inline(always)]
    pub fn square(j: Six<S>, weight: Wide<S>) -> Self {
        let (j, weighted, mut matrix) = (j.to_array(), (j * weight).to_array(), Self::zero(weight.simd()));
        each!(row, {
            each!(column, {
                if const { column <= row } {
                    matrix.0[const { entry(row, column) }] = weighted[row] * j[column];
                }
            });
        });
        matrix
    }

    #[inline(always)]
    pub fn add_to_angular(&mut self, inertia: &Tensor<S>) {
        let (diagonal, across) = (inertia.diagonal(), inertia.across());
        self.0[entry(3, 3)] += diagonal.x;
        self.0[entry(4, 4)] += diagonal.y;
        self.0[entry(5, 5)] += diagonal.z;
        self.0[entry(4, 5)] += across.x;
        self.0[entry(3, 5)] += across.y;
        self.0[entry(3, 4)] += across.z;
    }

    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        entries!(index => self.0[index] + other.0[index])
    }

    #[inline(always)]
    pub fn scaled(&self, factor: impl Operand<S>) -> Self {
        entries!(index => self.0[index] * factor)
    }

    #[inline(always)]
    pub fn column(&self, index: usize) -> Six<S> {
        let mut column = [self.0[0]; 6];
        each!(row, { column[row] = self.0[entry(row, index)] });
        Six::from_array(column)
    }

    #[inline(always)]
    pub fn times(&self, vector: Six<S>) -> Six<S> {
        let mut product = vector.to_array();
        each!(row, { product[row] = self.column(row).dot(vector) });
        Six::from_array(product)
    }

    /// For the rarer paths, which share one copy of the code.
    #[inline(always)]
    pub fn times_apart(&self, vector: Six<S>) -> Six<S> {
        apart!(self.0[0].simd(), self.times(vector))
    }

    /// `vᵀ·self·v` for a velocity with no spin.
    #[inline(always)]
    pub fn along(&self, linear: Triple<S>) -> Wide<S> {
        linear.dot(
            Tensor { x: self.column(0).linear, y: self.column(1).linear, z: self.column(2).linear }
                .times(linear),
        )
    }

    /// The traces of the linear and of the angular block.
    #[inline(always)]
    pub fn traces(&self) -> (Wide<S>, Wide<S>) {
        let m = &self.0;
        (m[entry(0, 0)] + m[entry(1, 1)] + m[entry(2, 2)], m[entry(3, 3)] + m[entry(4, 4)] + m[entry(5, 5)])
    }

    /// L·D·Lᵀ, for a positive definite matrix.
    #[inline(always)]
    pub fn factored(&self) -> Factored<S> {
        let mut m = self.0;
        each!(pivot, {
            let (reciprocal, before) = (m[entry(pivot, pivot)].recip(), Self(m).column(pivot).to_array());
            m[entry(pivot, pivot)] = reciprocal;
            each!(row, {
                if const { row > pivot } {
                    let factor = before[row] * reciprocal;
                    m[entry(row, pivot)] = factor;
                    each!(column, {
                        if const { column > pivot && column <= row } {
                            m[entry(row, column)] = m[entry(row, column)] - factor * before[column];
                        }
                    });
                }
            });
        });
        Factored(m)
    }
}

/// L below the diagonal, and the reciprocals of D on it.
pub(crate) struct Factored<S: Simd>([Wide<S>; ENTRIES]);

impl<S: Simd> Factored<S> {
    #[inline(always)]
    fn forward(&self, right: Six<S>) -> [Wide<S>; 6] {
        let mut x = right.to_array();
        each!(row, {
            each!(column, {
                if const { column < row } {
                    x[row] = x[row] - self.0[entry(row, column)] * x[column];
                }
            });
        });
        x
    }

    #[inline(always)]
    pub fn solve(&self, right: Six<S>) -> Six<S> {
        let mut x = self.forward(right);
        each!(from_end, {
            let row = 5 - from_end;
            x[row] = x[row] * self.0[entry(row, row)];
            each!(later, {
                if const { later < from_end } {
                    x[row] = x[row] - self.0[entry(5 - later, row)] * x[5 - later];
                }
            });
        });
        Six::from_array(x)
    }

    /// `vᵀ·self⁻¹·v`.
    #[inline(always)]
    pub fn yielding(&self, vector: Six<S>) -> Wide<S> {
        let (x, mut sum) = (self.forward(vector), self.0[0].zero());
        each!(row, { sum += x[row] * x[row] * self.0[entry(row, row)] });
        sum
    }
}

/// A force that is linear in the body's velocity: `push − matrix · velocity`.
#[derive(Clone, Copy)]
pub(crate) struct Damper<S: Simd> {
    pub matrix: Symmetric<S>,
    /// None in water that is at rest.
    pub push: Option<Six<S>>,
}

impl<S: Simd> Damper<S> {
    #[inline(always)]
    pub fn still(matrix: Symmetric<S>) -> Self {
        Self { matrix, push: None }
    }

    /// One that pulls the body toward the velocity `ambient`.
    #[inline(always)]
    pub fn toward(matrix: Symmetric<S>, ambient: Six<S>) -> Self {
        Self { push: Some(matrix.times_apart(ambient)), matrix }
    }

    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        let push = match (self.push, other.push) {
            (Some(one), Some(another)) => Some(one + another),
            (one, another) => one.or(another),
        };
        Self { matrix: self.matrix.plus(&other.matrix), push }
    }

    #[inline(always)]
    pub fn scaled(&self, factor: impl Operand<S>) -> Self {
        let mut scaled = Self::still(self.matrix.scaled(factor));
        if let Some(push) = self.push {
            scaled.push = Some(push * factor);
        }
        scaled
    }

    #[inline(always)]
    pub fn force(&self, velocity: Six<S>) -> Six<S> {
        self.matrix.times(velocity * -1.0).plus(self.push)
    }
}
