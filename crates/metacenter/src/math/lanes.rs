//! [`Real`] for the SIMD vectors of `fearless_simd`.

use super::real::{Mask, Operand, Real};
use fearless_simd::prelude::*;
use fearless_simd::{SimdFloatElement, f32x8, f64x4};
use std::ops::{Add, AddAssign, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

#[derive(Clone, Copy)]
pub(crate) struct Lanes<S, V>(V, S);

/// As many as fit in a register, for work with one body in each lane.
pub(crate) type Singles<S> = Lanes<S, <S as Simd>::f32s>;
pub(crate) type Doubles<S> = Lanes<S, <S as Simd>::f64s>;
/// Fixed widths, for sums within one body: the order of a sum must not depend on the processor.
pub(crate) type Eight<S> = Lanes<S, f32x8<S>>;
pub(crate) type Four<S> = Lanes<S, f64x4<S>>;

pub(crate) trait Element: SimdFloatElement + Into<f64> {
    const EPSILON: f64;
    fn rounded(value: f64) -> Self;
}

impl Element for f32 {
    const EPSILON: f64 = f32::EPSILON as f64;
    #[inline(always)]
    fn rounded(value: f64) -> f32 {
        value as f32
    }
}

impl Element for f64 {
    const EPSILON: f64 = f64::EPSILON;
    #[inline(always)]
    fn rounded(value: f64) -> f64 {
        value
    }
}

pub(crate) trait Floats<S: Simd>: SimdFloat<S, Element: Element> {}
impl<S: Simd, V: SimdFloat<S, Element: Element>> Floats<S> for V {}

impl<S: Simd, V: Floats<S>> Lanes<S, V> {
    /// Zero, to make other values from.
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(V::splat(simd, Element::rounded(0.0)), simd)
    }
}

macro_rules! arithmetic {
    ($($kind:ident $name:ident),*) => {$(
        impl<S: Simd, V: Floats<S>, T: Operand<Self>> $kind<T> for Lanes<S, V> {
            type Output = Self;
            #[inline(always)]
            fn $name(self, other: T) -> Self {
                Self(<V as $kind<V>>::$name(self.0, other.like(self).0), self.1)
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd, V: Floats<S>> AddAssign for Lanes<S, V> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd, V: Floats<S>> Neg for Lanes<S, V> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, self.1)
    }
}

impl<S: Simd, V: Floats<S>> Operand<Self> for Lanes<S, V> {
    #[inline(always)]
    fn like(self, _: Self) -> Self {
        self
    }
}

impl<S: Simd, V: Floats<S>> Real for Lanes<S, V> {
    type Mask = LaneMask<S, V>;
    const LANES: usize = V::LEN;
    const EPSILON: f64 = <V::Element as Element>::EPSILON;

    #[inline(always)]
    fn splat(self, value: f64) -> Self {
        Self(V::splat(self.1, Element::rounded(value)), self.1)
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> f64 {
        self.0.as_slice()[lane % V::LEN].into()
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, value: f64) {
        self.0.as_mut_slice()[lane % V::LEN] = Element::rounded(value);
    }

    #[inline(always)]
    fn is_above(self, other: impl Operand<Self>) -> LaneMask<S, V> {
        LaneMask(self.0.simd_gt(other.like(self).0), self.1)
    }

    #[inline(always)]
    fn is_at_least(self, other: impl Operand<Self>) -> LaneMask<S, V> {
        LaneMask(self.0.simd_ge(other.like(self).0), self.1)
    }

    #[inline(always)]
    fn blend(mask: LaneMask<S, V>, set: Self, clear: Self) -> Self {
        Self(mask.0.select(set.0, clear.0), mask.1)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs(), self.1)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt(), self.1)
    }

    #[inline(always)]
    fn copysign(self, sign: Self) -> Self {
        Self(self.0.copysign(sign.0), self.1)
    }

    #[inline(never)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        self.1.vectorize(work)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LaneMask<S: Simd, V: Floats<S>>(V::Mask, S);

impl<S: Simd, V: Floats<S>> BitAnd for LaneMask<S, V> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1)
    }
}

impl<S: Simd, V: Floats<S>> BitOr for LaneMask<S, V> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1)
    }
}

impl<S: Simd, V: Floats<S>> BitXor for LaneMask<S, V> {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1)
    }
}

impl<S: Simd, V: Floats<S>> Not for LaneMask<S, V> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, self.1)
    }
}

impl<S: Simd, V: Floats<S>> Mask for LaneMask<S, V> {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.0.to_bitmask() as u32
    }

    #[inline(always)]
    fn with_bits(self, bits: u32) -> Self {
        Self(SimdMask::from_bitmask(self.1, bits.into()), self.1)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.any_true()
    }

    #[inline(always)]
    fn all(self) -> bool {
        self.0.all_true()
    }
}

/// Lanes of `f32`, which can be kept in plain arrays.
pub(crate) trait Single: Real {
    /// `value` in every lane.
    fn of(self, value: f32) -> Self;
    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        self * self.of(factor)
    }
    /// From the start of `row`.
    fn load(self, row: &[f32]) -> Self;
    fn store(self, row: &mut [f32]);
    /// Times two to the whole number that is in the low bits of `power`.
    fn with_exponent_added(self, power: Self) -> Self;
}

impl<S: Simd, V: Floats<S, Element = f32>> Single for Lanes<S, V> {
    #[inline(always)]
    fn of(self, value: f32) -> Self {
        Self(V::splat(self.1, value), self.1)
    }

    #[inline(always)]
    fn load(self, row: &[f32]) -> Self {
        Self(V::from_slice(self.1, &row[..V::LEN]), self.1)
    }

    #[inline(always)]
    fn store(self, row: &mut [f32]) {
        self.0.store_slice(&mut row[..V::LEN]);
    }

    #[inline(always)]
    fn with_exponent_added(self, power: Self) -> Self {
        Self(V::from_bits(self.0.to_bits() + (power.0.to_bits() << 23)), self.1)
    }
}

impl<S: Simd> LaneMask<S, f32x8<S>> {
    /// The first four lanes, and the last four.
    #[inline(always)]
    pub fn halves(self) -> [LaneMask<S, f64x4<S>>; 2] {
        let (low, high) = self.0.widen();
        [LaneMask(low, self.1), LaneMask(high, self.1)]
    }
}

impl<S: Simd> Eight<S> {
    /// [`Self::total`] of each of eight, in half the instructions.
    #[inline(always)]
    pub fn totals([a, b, c, d, e, f, g, h]: [Self; 8]) -> [f64; 8] {
        let (low, high) = a.folded(e).folded(c.folded(g)).folded(b.folded(f).folded(d.folded(h))).0.widen();
        low.combine(high).to_array()
    }

    /// The sums of the two halves of each, by turns.
    #[inline(always)]
    fn folded(self, other: Self) -> Self {
        let (low, high) = self.0.interleave(other.0);
        Self(low + high, self.1)
    }
    #[inline(always)]
    pub fn total(self) -> f64 {
        let (low, high) = self.0.split();
        let [a, b, c, d] = (low + high).to_array();
        f64::from((a + c) + (b + d))
    }
}

impl<S: Simd> Four<S> {
    #[inline(always)]
    pub fn load(self, row: &[f64; 4]) -> Self {
        Self(f64x4::load_array_ref(self.1, row), self.1)
    }

    #[inline(always)]
    pub fn total(self) -> f64 {
        let [a, b, c, d] = self.0.to_array();
        (a + c) + (b + d)
    }
}
