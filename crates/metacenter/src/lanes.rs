//! Eight points at a time, in `f32`. Sine and exponential are our own polynomials, so that every
//! platform gives the same bits.

use fearless_simd::{f32x8, prelude::*};
use glam::{DMat3, DVec3};
use std::ops::{Add, AddAssign, Mul, Sub};

pub(crate) const LANES: usize = 8;
pub(crate) type Stored = [f32; LANES];

/// Adding and taking away this rounds to a whole number, which is left in the low bits of the sum.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: DVec3) -> Self {
        Self { x: splat(simd, vector.x), y: splat(simd, vector.y), z: splat(simd, vector.z) }
    }

    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &[Stored; 3]) -> Self {
        Self { x: load(simd, x), y: load(simd, y), z: load(simd, z) }
    }

    #[inline(always)]
    pub fn store(self) -> [Stored; 3] {
        [self.x.to_array(), self.y.to_array(), self.z.to_array()]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub fn total(self) -> DVec3 {
        DVec3::new(total(self.x), total(self.y), total(self.z))
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> AddAssign for Vectors<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<f32x8<S>> for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, by: f32x8<S>) -> Self {
        Self { x: self.x * by, y: self.y * by, z: self.z * by }
    }
}

/// One matrix for all lanes.
#[derive(Clone, Copy)]
pub(crate) struct Matrix([f32; 9]);

impl Matrix {
    pub fn new(matrix: DMat3) -> Self {
        Self(matrix.to_cols_array().map(|entry| entry as f32))
    }

    #[inline(always)]
    pub fn times<S: Simd>(&self, v: Vectors<S>) -> Vectors<S> {
        let m = &self.0;
        Vectors {
            x: v.x * m[0] + v.y * m[3] + v.z * m[6],
            y: v.x * m[1] + v.y * m[4] + v.z * m[7],
            z: v.x * m[2] + v.y * m[5] + v.z * m[8],
        }
    }
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: f64) -> f32x8<S> {
    f32x8::splat(simd, value as f32)
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, stored: &Stored) -> f32x8<S> {
    f32x8::load_array_ref(simd, stored)
}

#[inline(always)]
pub(crate) fn total<S: Simd>(lanes: f32x8<S>) -> f64 {
    let (low, high) = lanes.split();
    let [a, b, c, d] = (low + high).to_array();
    f64::from((a + c) + (b + d))
}

/// [`total`] of each of eight, in half the instructions.
#[inline(always)]
pub(crate) fn totals<S: Simd>([a, b, c, d, e, f, g, h]: [f32x8<S>; 8]) -> [f64; 8] {
    let (low, high) = folded(folded(folded(a, e), folded(c, g)), folded(folded(b, f), folded(d, h))).widen();
    low.combine(high).to_array()
}

/// The sums of the two halves of each, by turns.
#[inline(always)]
fn folded<S: Simd>(first: f32x8<S>, second: f32x8<S>) -> f32x8<S> {
    let (low, high) = first.interleave(second);
    low + high
}

/// The platforms' own `max` differ over the sign of zero; a comparison does not.
#[inline(always)]
pub(crate) fn max<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
pub(crate) fn min<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_lt(b).select(a, b)
}

/// Sine and cosine of an angle in turns, to 3e-6: minimax polynomials for half the angle, then doubled.
#[inline(always)]
pub(crate) fn sin_cos_turns<S: Simd>(turns: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    let r = turns - ((turns + ROUNDER) - ROUNDER);
    let s = r * r;
    // Each is √2 times that of the half angle.
    let sin = r * (((s * -0.784_373_94 + 3.594_788) * s - 7.307_443_6) * s + 4.442_867_8);
    let cos = s * (((s * 0.311_241_03 - 1.883_865_2) * s + 5.739_516_7) * s - 6.978_854_7)
        + std::f32::consts::SQRT_2;
    (sin * cos, sin * -sin + 1.0)
}

/// Two to a power of at most zero, to 4e-6.
#[inline(always)]
pub(crate) fn exp2<S: Simd>(simd: S, power: f32x8<S>) -> f32x8<S> {
    // The floor keeps the products that follow clear of slow subnormal numbers.
    let power = max(power, splat(simd, -40.0));
    let rounded = power + ROUNDER;
    let f = power - (rounded - ROUNDER);
    let fraction = f * (((f * 0.009_582_853 + 0.055_906_426) * f + 0.240_240_99) * f + 0.693_124_2) + 1.0;
    f32x8::from_bits(fraction.to_bits() + (rounded.to_bits() << 23))
}

#[test]
fn polynomials_are_within_their_bounds() {
    let simd = fearless_simd::Fallback::new();
    for x in (-3000..=0).map(|step| f64::from(step) / 1024.0) {
        let ((sin, cos), angle) = (sin_cos_turns(splat(simd, x)), std::f64::consts::TAU * x);
        assert!(
            (f64::from(sin[0]) - angle.sin()).abs() < 3e-6 && (f64::from(cos[0]) - angle.cos()).abs() < 3e-6
        );
        assert!((f64::from(exp2(simd, splat(simd, x))[0]) / x.exp2() - 1.0).abs() < 4e-6);
    }
}
