use super::matrix::Matrix3;
use super::real::Real;
use super::record::record;
use super::vector::Vector;

/// A rotation. Its length need not be one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quaternion<R> {
    pub axis: Vector<R>,
    pub w: R,
}
record!(Quaternion: w; axis);

impl From<[f64; 4]> for Quaternion<f64> {
    #[inline(always)]
    fn from([x, y, z, w]: [f64; 4]) -> Self {
        Self { axis: Vector::new(x, y, z), w }
    }
}

impl<R: Real> Quaternion<R> {
    /// About `turn` by its length in radians. Padé's fraction for the tangent of half the angle needs no sine, and
    /// is good to 1e-10 at one radian and to 1e-5 at half a turn.
    #[inline(always)]
    pub fn of_turn(turn: Vector<R>) -> Self {
        let s = turn.length_squared() * 0.25;
        let numerator = (s * (1.0 / 945.0) - 1.0 / 9.0) * s + 1.0;
        Self { axis: turn * (numerator * 0.5), w: (s * (1.0 / 63.0) - 4.0 / 9.0) * s + 1.0 }
    }

    #[inline(always)]
    pub fn length_squared(self) -> R {
        self.axis.length_squared() + self.w * self.w
    }

    /// The rotation by `first`, and then by this.
    #[inline(always)]
    pub fn after(self, first: Self) -> Self {
        Self {
            axis: first.axis * self.w + self.axis * first.w + self.axis.cross(first.axis),
            w: self.w * first.w - self.axis.dot(first.axis),
        }
    }

    #[inline(always)]
    pub fn matrix(self) -> Matrix3<R> {
        let twice = self.axis * (self.w.splat(2.0) / self.length_squared());
        let (square, product, turn) =
            (twice.scaled(self.axis), twice.scaled(self.axis.cycled()), twice * self.w);
        let (xy, yz, zx) = (product.x, product.y, product.z);
        Matrix3 {
            x: Vector::new((square.y + square.z).complement(), xy + turn.z, zx - turn.y),
            y: Vector::new(xy - turn.z, (square.z + square.x).complement(), yz + turn.x),
            z: Vector::new(zx + turn.y, yz - turn.x, (square.x + square.y).complement()),
        }
    }
}
