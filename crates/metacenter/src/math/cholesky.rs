use super::matrix::Symmetric3;
use super::real::Real;
use super::vector::Vector;

/// L·D·Lᵀ of a 3×3 matrix.
#[derive(Clone, Copy)]
pub(crate) struct Cholesky<R> {
    yx: R,
    zx: R,
    zy: R,
    per_pivot: Vector<R>,
}

impl<R: Real> Cholesky<R> {
    #[inline(always)]
    pub fn of(&Symmetric3 { diagonal, across }: &Symmetric3<R>) -> Self {
        let per_x = diagonal.x.recip();
        let (yx, zx) = (across.z * per_x, across.y * per_x);
        let (per_y, rest) = ((diagonal.y - yx * across.z).recip(), across.x - zx * across.z);
        let zy = rest * per_y;
        Self {
            yx,
            zx,
            zy,
            per_pivot: Vector::new(per_x, per_y, (diagonal.z - zx * across.y - zy * rest).recip()),
        }
    }

    /// Whether the matrix is positive definite and finite.
    #[inline(always)]
    pub fn is_definite(&self) -> R::Mask {
        let Vector { x, y, z } = self.per_pivot;
        x.is_above(0.0) & y.is_above(0.0) & z.is_above(0.0) & (x + y + z).is_below(f64::INFINITY)
    }

    #[inline(always)]
    pub fn solve(&self, right: Vector<R>) -> Vector<R> {
        let y = right.y - self.yx * right.x;
        let z = (right.z - self.zx * right.x - self.zy * y) * self.per_pivot.z;
        let y = y * self.per_pivot.y - self.zy * z;
        Vector::new(right.x * self.per_pivot.x - self.yx * y - self.zx * z, y, z)
    }

    #[inline(always)]
    pub fn inverse(&self) -> Symmetric3<R> {
        let (zero, one) = (self.yx.zero(), self.yx.splat(1.0));
        Symmetric3::of_diagonal(Vector::new(self.per_pivot.x, zero, zero))
            + Symmetric3::square(Vector::new(-self.yx, one, zero), self.per_pivot.y)
            + Symmetric3::square(Vector::new(self.yx * self.zy - self.zx, -self.zy, one), self.per_pivot.z)
    }
}
