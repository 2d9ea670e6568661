use super::{MOST_LANES, Mask, Operand, Wide, across};
use fearless_simd::prelude::*;
use glam::DVec3;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// A vector for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Triple<S: Simd> {
    pub x: Wide<S>,
    pub y: Wide<S>,
    pub z: Wide<S>,
}

impl<S: Simd> Triple<S> {
    #[inline(always)]
    pub fn new(x: Wide<S>, y: Wide<S>, z: Wide<S>) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn splat(simd: S, vector: DVec3) -> Self {
        Self::new(Wide::splat(simd, vector.x), Wide::splat(simd, vector.y), Wide::splat(simd, vector.z))
    }

    #[inline(always)]
    pub fn gather(simd: S, vectors: [DVec3; MOST_LANES]) -> Self {
        Self {
            x: Wide::gather(simd, across!(vectors, vector => vector.x)),
            y: Wide::gather(simd, across!(vectors, vector => vector.y)),
            z: Wide::gather(simd, across!(vectors, vector => vector.z)),
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> DVec3 {
        DVec3::new(self.x.lane(lane), self.y.lane(lane), self.z.lane(lane))
    }

    #[inline(always)]
    pub fn zero(self) -> Self {
        Self::splat(self.x.simd(), DVec3::ZERO)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Wide<S> {
        self.scaled(other).sum()
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// Axis by axis.
    #[inline(always)]
    pub fn scaled(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y, self.z * by.z)
    }

    #[inline(always)]
    pub fn sum(self) -> Wide<S> {
        self.x + self.y + self.z
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline(always)]
    pub fn square(self) -> Wide<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> Wide<S> {
        self.square().sqrt()
    }

    /// Shortened to `most`, if it is longer.
    #[inline(always)]
    pub fn no_longer_than(self, most: Wide<S>) -> Self {
        let is_long = self.square().gt(most * most);
        if is_long.any_true() { (self * (most / self.length())).when(is_long, self) } else { self }
    }

    #[inline(always)]
    pub fn when(self, mask: Mask<S>, other: Self) -> Self {
        Self::new(self.x.when(mask, other.x), self.y.when(mask, other.y), self.z.when(mask, other.z))
    }
}

impl<S: Simd> Add for Triple<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<S: Simd> AddAssign for Triple<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd> Sub for Triple<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<S: Simd> Neg for Triple<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl<S: Simd, T: Operand<S>> Mul<T> for Triple<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, by: T) -> Self {
        Self::new(self.x * by, self.y * by, self.z * by)
    }
}
