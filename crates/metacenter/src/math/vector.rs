use super::real::Real;
use super::record::{each, record};
use glam::DVec3;

/// A 3-vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector<R> {
    pub x: R,
    pub y: R,
    pub z: R,
}
record!(linear Vector: x, y, z);

impl<R> Vector<R> {
    #[inline(always)]
    pub const fn new(x: R, y: R, z: R) -> Self {
        Self { x, y, z }
    }
}

impl<R: Real> Vector<R> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn length_squared(self) -> R {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> R {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn no_longer_than(self, most: R) -> Self {
        self * most.share_of(self.length())
    }

    /// The product of each pair of components.
    #[inline(always)]
    pub fn scaled(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y, self.z * by.z)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.map(each!(|part: &R| part.abs()))
    }

    #[inline(always)]
    pub fn sum(self) -> R {
        self.x + self.y + self.z
    }

    /// The components from least to greatest.
    #[inline(always)]
    pub fn sorted(self) -> Self {
        let Self { x, y, z } = self;
        Self::new(x.min(y).min(z), x.min(y).max(x.max(y).min(z)), x.max(y).max(z))
    }

    /// As y, z, x: the same vector in axes that are renamed, and still right-handed.
    #[inline(always)]
    pub fn cycled(self) -> Self {
        Self::new(self.y, self.z, self.x)
    }
}

impl From<DVec3> for Vector<f64> {
    #[inline(always)]
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vector<f64>> for DVec3 {
    #[inline(always)]
    fn from(Vector { x, y, z }: Vector<f64>) -> Self {
        Self { x, y, z }
    }
}

impl<R> From<[R; 3]> for Vector<R> {
    #[inline(always)]
    fn from([x, y, z]: [R; 3]) -> Self {
        Self { x, y, z }
    }
}

impl<R> From<Vector<R>> for [R; 3] {
    #[inline(always)]
    fn from(Vector { x, y, z }: Vector<R>) -> Self {
        [x, y, z]
    }
}
