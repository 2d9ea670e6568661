//! 3×3 matrices.

use super::real::Real;
use super::record::record;
use super::vector::Vector;
use glam::DMat3;

/// By columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Matrix3<R> {
    pub x: Vector<R>,
    pub y: Vector<R>,
    pub z: Vector<R>,
}
record!(linear Matrix3: ; x, y, z);

impl<R: Real> Matrix3<R> {
    #[inline(always)]
    pub fn times(&self, vector: Vector<R>) -> Vector<R> {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    /// The transpose times a vector. That undoes a rotation.
    #[inline(always)]
    pub fn undo(&self, vector: Vector<R>) -> Vector<R> {
        Vector::new(self.x.dot(vector), self.y.dot(vector), self.z.dot(vector))
    }

    /// The product: the map by `first`, and then by this.
    #[inline(always)]
    pub fn after(&self, first: &Self) -> Self {
        Self { x: self.times(first.x), y: self.times(first.y), z: self.times(first.z) }
    }

    /// The matrix of the cross product by this vector.
    #[inline(always)]
    pub fn crossing(Vector { x, y, z }: Vector<R>) -> Self {
        let zero = x.zero();
        Self { x: Vector::new(zero, z, -y), y: Vector::new(-z, zero, x), z: Vector::new(y, -x, zero) }
    }

    #[inline(always)]
    pub fn transposed(&self) -> Self {
        let Self { x, y, z } = self;
        Self { x: Vector::new(x.x, y.x, z.x), y: Vector::new(x.y, y.y, z.y), z: Vector::new(x.z, y.z, z.z) }
    }
}

/// A symmetric 3×3 matrix: an inertia tensor, or the second moments of something.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Symmetric3<R> {
    /// xx, yy and zz.
    pub diagonal: Vector<R>,
    /// yz, zx and xy.
    pub across: Vector<R>,
}
record!(linear Symmetric3: ; diagonal, across);

impl<R: Real> Symmetric3<R> {
    #[inline(always)]
    pub fn of_diagonal(diagonal: Vector<R>) -> Self {
        Self { diagonal, across: Vector::zero(diagonal.x) }
    }

    /// `weight · v vᵀ`.
    #[inline(always)]
    pub fn square(vector: Vector<R>, weight: R) -> Self {
        Self::outer(vector * weight, vector)
    }

    /// One half of `a bᵀ`. It is the whole when that, or the sum that it is part of, is symmetric.
    #[inline(always)]
    pub fn outer(a: Vector<R>, b: Vector<R>) -> Self {
        Self { diagonal: a.scaled(b), across: Vector::new(a.y * b.z, a.z * b.x, a.x * b.y) }
    }

    /// The projection on the plane with this unit normal.
    #[inline(always)]
    pub fn projection(normal: Vector<R>) -> Self {
        Self::outer(normal, normal).inertia()
    }

    #[inline(always)]
    pub fn full(&self) -> Matrix3<R> {
        let Self { diagonal: d, across: a } = self;
        Matrix3 {
            x: Vector::new(d.x, a.z, a.y),
            y: Vector::new(a.z, d.y, a.x),
            z: Vector::new(a.y, a.x, d.z),
        }
    }

    #[inline(always)]
    pub fn times(&self, vector: Vector<R>) -> Vector<R> {
        self.full().times(vector)
    }

    /// `vᵀ · self · v`.
    #[inline(always)]
    pub fn along(&self, vector: Vector<R>) -> R {
        vector.dot(self.times(vector))
    }

    #[inline(always)]
    pub fn trace(&self) -> R {
        self.diagonal.sum()
    }

    /// The trace of the product.
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> R {
        self.diagonal.dot(other.diagonal) + self.across.dot(other.across) * 2.0
    }

    /// The inertia tensor of a distribution with these second moments.
    #[inline(always)]
    pub fn inertia(&self) -> Self {
        Self { diagonal: self.diagonal.cycled() + self.diagonal.cycled().cycled(), across: -self.across }
    }

    /// `map · self · mapᵀ`.
    #[inline(always)]
    pub fn mapped(&self, map: &Matrix3<R>) -> Self {
        let full = self.full();
        Self::outer(map.times(full.x), map.x)
            + Self::outer(map.times(full.y), map.y)
            + Self::outer(map.times(full.z), map.z)
    }
}

impl From<DMat3> for Matrix3<f64> {
    #[inline(always)]
    fn from(matrix: DMat3) -> Self {
        Self { x: matrix.x_axis.into(), y: matrix.y_axis.into(), z: matrix.z_axis.into() }
    }
}

/// Reads the half below the diagonal.
impl From<DMat3> for Symmetric3<f64> {
    #[inline(always)]
    fn from(DMat3 { x_axis: x, y_axis: y, z_axis: z }: DMat3) -> Self {
        Self { diagonal: Vector::new(x.x, y.y, z.z), across: Vector::new(y.z, x.z, x.y) }
    }
}
