//! One `f64` for each of a few bodies: as many as fit in a register. Lanes never mix, so a body gets the same bits
//! whatever the width, and whoever is beside it.
//!
//! Everything that touches these is `#[inline(always)]` and in no closure, or it would be compiled without the
//! processor's features. [`apart!`] makes a real function of code that is large or rare.

mod tensor;
mod triple;

pub(crate) use tensor::Tensor;
pub(crate) use triple::Triple;

use fearless_simd::prelude::*;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

#[cfg(target_arch = "x86_64")]
pub(crate) const EVERY_LANE: [usize; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
#[cfg(not(target_arch = "x86_64"))]
pub(crate) const EVERY_LANE: [usize; 2] = [0, 1];
pub(crate) const MOST_LANES: usize = EVERY_LANE.len();

pub(crate) type Mask<S> = <S as Simd>::mask64s;

#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd>(pub S::f64s);

/// A number, or one for each lane.
pub(crate) trait Operand<S: Simd>: Copy {
    fn widened(self, simd: S) -> Wide<S>;
}

impl<S: Simd> Operand<S> for f64 {
    #[inline(always)]
    fn widened(self, simd: S) -> Wide<S> {
        Wide::splat(simd, self)
    }
}

impl<S: Simd> Operand<S> for Wide<S> {
    #[inline(always)]
    fn widened(self, _: S) -> Self {
        self
    }
}

macro_rules! arithmetic {
    ($($kind:ident $name:ident),*) => {$(
        impl<S: Simd, T: Operand<S>> $kind<T> for Wide<S> {
            type Output = Self;
            #[inline(always)]
            fn $name(self, other: T) -> Self {
                Self(self.0.$name(other.widened(self.simd()).0))
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> AddAssign for Wide<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd> Neg for Wide<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

macro_rules! comparisons {
    ($($name:ident $method:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, other: impl Operand<S>) -> Mask<S> {
            self.0.$method(other.widened(self.simd()).0)
        }
    )*};
}

impl<S: Simd> Wide<S> {
    pub const LANES: usize = <S::f64s as SimdBase<S>>::LEN;

    comparisons!(lt simd_lt, le simd_le, gt simd_gt, ge simd_ge);

    #[inline(always)]
    pub fn splat(simd: S, value: f64) -> Self {
        Self(SimdBase::splat(simd, value))
    }

    /// Values past the last lane are left out.
    #[inline(always)]
    pub fn gather(simd: S, values: [f64; MOST_LANES]) -> Self {
        Self(SimdBase::from_slice(simd, &values[..Self::LANES]))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> f64 {
        self.0.as_slice()[lane % Self::LANES]
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub fn zero(self) -> Self {
        Self::splat(self.simd(), 0.0)
    }

    /// This where the mask is set, and `other` elsewhere.
    #[inline(always)]
    pub fn when(self, mask: Mask<S>, other: impl Operand<S>) -> Self {
        Self(mask.select(self.0, other.widened(self.simd()).0))
    }

    /// The platforms' own `max` differ over NaN and the sign of zero; a comparison does not. A NaN gives `other`.
    #[inline(always)]
    pub fn max(self, other: impl Operand<S>) -> Self {
        self.when(self.gt(other), other)
    }

    #[inline(always)]
    pub fn min(self, other: impl Operand<S>) -> Self {
        self.when(self.lt(other), other)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    pub fn recip(self) -> Self {
        Self::splat(self.simd(), 1.0) / self
    }

    /// For a positive number, to 1e-6: its exponent, and a series for the rest.
    #[inline(always)]
    pub fn log10(self) -> Self {
        const TWO_TO_52: f64 = (1u64 << 52) as f64;
        let bits = self.0.to_bits();
        let exponent = Self(SimdFloat::from_bits((bits >> 52) | TWO_TO_52.to_bits())) - (TWO_TO_52 + 1023.0);
        let fraction = Self(SimdFloat::from_bits((bits & ((1 << 52) - 1)) | 1f64.to_bits()));
        let z = (fraction - 1.0) / (fraction + 1.0);
        let s = z * z;
        let series = (((s * (1.0 / 9.0) + 1.0 / 7.0) * s + 0.2) * s + 1.0 / 3.0) * s + 1.0;
        exponent * std::f64::consts::LOG10_2 + z * series * (2.0 * std::f64::consts::LOG10_E)
    }
}

#[inline(never)]
pub(crate) fn call<S: Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

/// Compiles an expression as a function of its own, with the processor's features.
macro_rules! apart {
    ($simd:expr, $work:expr) => {
        $crate::wide::call(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use apart;

/// The same expression of each of [`MOST_LANES`] items, as an array.
macro_rules! across {
    ($items:expr, $item:pat => $value:expr) => {
        cfg_select! {
            target_arch = "x86_64" => { $crate::wide::across!($items, $item => $value, 0 1 2 3 4 5 6 7) }
            _ => { $crate::wide::across!($items, $item => $value, 0 1) }
        }
    };
    ($items:expr, $item:pat => $value:expr, $($lane:literal)*) => {
        [$({ let $item = &$items[$lane]; $value }),*]
    };
}
pub(crate) use across;

#[test]
fn logarithms_are_within_their_bound() {
    for value in (0..400).map(|step| 1.07f64.powi(step)) {
        assert!(
            (Wide::splat(fearless_simd::Fallback::new(), value).log10().lane(0) - value.log10()).abs() < 1e-6
        );
    }
}
