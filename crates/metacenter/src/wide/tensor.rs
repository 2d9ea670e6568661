use super::{EVERY_LANE, MOST_LANES, Operand, Triple, Wide, across};
use fearless_simd::prelude::*;
use glam::DMat3;

/// A 3 × 3 matrix for each lane, by columns.
#[derive(Clone, Copy)]
pub(crate) struct Tensor<S: Simd> {
    pub x: Triple<S>,
    pub y: Triple<S>,
    pub z: Triple<S>,
}

impl<S: Simd> Tensor<S> {
    /// `across` is yz, zx and xy.
    #[inline(always)]
    pub fn symmetric(diagonal: Triple<S>, across: Triple<S>) -> Self {
        Self {
            x: Triple::new(diagonal.x, across.z, across.y),
            y: Triple::new(across.z, diagonal.y, across.x),
            z: Triple::new(across.y, across.x, diagonal.z),
        }
    }

    #[inline(always)]
    pub fn diagonal(&self) -> Triple<S> {
        Triple::new(self.x.x, self.y.y, self.z.z)
    }

    #[inline(always)]
    pub fn across(&self) -> Triple<S> {
        Triple::new(self.y.z, self.x.z, self.x.y)
    }

    #[inline(always)]
    pub fn gather_symmetric(simd: S, matrices: [DMat3; MOST_LANES]) -> Self {
        Self::symmetric(
            Triple::gather(simd, across!(matrices, m => [m.x_axis.x, m.y_axis.y, m.z_axis.z].into())),
            Triple::gather(simd, across!(matrices, m => [m.y_axis.z, m.x_axis.z, m.x_axis.y].into())),
        )
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> DMat3 {
        DMat3::from_cols(self.x.lane(lane), self.y.lane(lane), self.z.lane(lane))
    }

    /// `a·bᵀ`, where that or the sum that it goes into is symmetric.
    #[inline(always)]
    pub fn outer(a: Triple<S>, b: Triple<S>) -> Self {
        Self::symmetric(a.scaled(b), Triple::new(a.y * b.z, a.x * b.z, a.x * b.y))
    }

    /// The inertia tensor of a distribution whose second moments ∫ r rᵀ are this.
    #[inline(always)]
    pub fn inertia(&self) -> Self {
        let Triple { x, y, z } = self.diagonal();
        Self::symmetric(Triple::new(y + z, z + x, x + y), -self.across())
    }

    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }

    #[inline(always)]
    pub fn scaled(&self, by: impl Operand<S>) -> Self {
        Self { x: self.x * by, y: self.y * by, z: self.z * by }
    }

    #[inline(always)]
    pub fn times(&self, vector: Triple<S>) -> Triple<S> {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    /// The transpose times the vector: for a rotation, the way back.
    #[inline(always)]
    pub fn undo(&self, vector: Triple<S>) -> Triple<S> {
        Triple::new(self.x.dot(vector), self.y.dot(vector), self.z.dot(vector))
    }

    #[inline(always)]
    pub fn after(&self, first: &Self) -> Self {
        Self { x: self.times(first.x), y: self.times(first.y), z: self.times(first.z) }
    }

    #[inline(always)]
    pub fn transposed(&self) -> Self {
        let Self { x, y, z } = self;
        Self { x: Triple::new(x.x, y.x, z.x), y: Triple::new(x.y, y.y, z.y), z: Triple::new(x.z, y.z, z.z) }
    }

    /// Of a symmetric matrix: its inverse times its determinant.
    #[inline(always)]
    pub fn adjugate(&self) -> Self {
        let (x, y, z) = (self.y.cross(self.z), self.z.cross(self.x), self.x.cross(self.y));
        Self::symmetric(Triple::new(x.x, y.y, z.z), Triple::new(y.z, x.z, x.y))
    }

    /// The rotation of the quaternion `(v, w)`, where `scale` is two over its squared length.
    #[inline(always)]
    pub fn of_quaternion(v: Triple<S>, w: Wide<S>, scale: impl Operand<S>) -> Self {
        let (products, swing) = (Self::outer(v, v * scale), v * scale * w);
        let (lost, across) = (products.inertia().diagonal(), products.across());
        Self {
            x: Triple::new(-lost.x + 1.0, across.z + swing.z, across.y - swing.y),
            y: Triple::new(across.z - swing.z, -lost.y + 1.0, across.x + swing.x),
            z: Triple::new(across.y + swing.y, across.x - swing.x, -lost.z + 1.0),
        }
    }

    /// The rotation about `turn` by its length.
    #[inline(always)]
    pub fn of_turn(turn: Triple<S>) -> Self {
        // Up to half a radian, these series for the half angle are exact to rounding.
        let s = turn.square() * 0.25;
        let sinc = ((((s * (-1.0 / 39_916_800.0) + 1.0 / 362_880.0) * s - 1.0 / 5040.0) * s + 1.0 / 120.0)
            * s
            - 1.0 / 6.0)
            * s
            + 1.0;
        let cos = ((((s * (-1.0 / 3_628_800.0) + 1.0 / 40_320.0) * s - 1.0 / 720.0) * s + 1.0 / 24.0) * s
            - 0.5)
            * s
            + 1.0;
        let (mut sinc, mut cos, is_large) = (sinc, cos, s.gt(0.0625));
        if is_large.any_true() {
            let half = s.sqrt();
            let exact = sines_and_cosines(across!(EVERY_LANE, &lane => half.lane(lane)));
            sinc = (Wide::gather(s.simd(), across!(exact, pair => pair.0)) / half).when(is_large, sinc);
            cos = Wide::gather(s.simd(), across!(exact, pair => pair.1)).when(is_large, cos);
        }
        Self::of_quaternion(turn * (sinc * 0.5), cos, 2.0)
    }
}

#[cold]
fn sines_and_cosines(angles: [f64; MOST_LANES]) -> [(f64, f64); MOST_LANES] {
    angles.map(libm::sincos)
}

#[test]
fn turns_equal_those_of_the_standard_sine() {
    for angle in (0..200).map(|step| 0.01 * f64::from(step)) {
        let turn = glam::DVec3::new(0.48, -0.6, 0.64) * angle;
        let ours = Tensor::of_turn(Triple::splat(fearless_simd::Fallback::new(), turn)).lane(0);
        assert!(ours.abs_diff_eq(DMat3::from_quat(glam::DQuat::from_scaled_axis(turn)), 1e-15));
    }
}
