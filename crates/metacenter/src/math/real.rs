//! The one number trait: an `f64`, or a number in each SIMD lane.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// The lanes of the widest register.
pub(crate) const MOST_LANES: usize = 16;

/// Lanes never mix, and no operation is fused, so a lane gets the same bits at any width and beside any others.
///
/// Lanes cannot be made without proof of the processor's features. Each value carries that proof, so new values are
/// made from an old one, which is called `like`.
pub(crate) trait Real:
    Operand<Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + Neg<Output = Self>
    + AddAssign
{
    type Mask: Mask;
    const LANES: usize;
    const EPSILON: f64;
    /// Too small to matter, yet safe to divide by.
    const TINY: f64 = Self::EPSILON * Self::EPSILON * Self::EPSILON * Self::EPSILON;

    /// `value` in every lane.
    fn splat(self, value: f64) -> Self;
    fn lane(&self, lane: usize) -> f64;
    fn set_lane(&mut self, lane: usize, value: f64);
    fn is_above(self, other: impl Operand<Self>) -> Self::Mask;
    fn is_at_least(self, other: impl Operand<Self>) -> Self::Mask;
    fn blend(mask: Self::Mask, set: Self, clear: Self) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    /// Runs `work` in a function that has the processor's features.
    fn call<T>(self, work: impl FnOnce() -> T) -> T;

    #[inline(always)]
    fn zero(self) -> Self {
        self.splat(0.0)
    }

    #[inline(always)]
    fn is_below(self, other: impl Operand<Self>) -> Self::Mask {
        other.like(self).is_above(self)
    }

    #[inline(always)]
    fn is_at_most(self, other: impl Operand<Self>) -> Self::Mask {
        other.like(self).is_at_least(self)
    }

    /// Set in every lane.
    #[inline(always)]
    fn every_lane(self) -> Self::Mask {
        self.zero().is_at_least(0.0)
    }

    /// Zero where the mask is clear.
    #[inline(always)]
    fn when(self, mask: Self::Mask) -> Self {
        Self::blend(mask, self, self.zero())
    }

    /// The platforms' own `max` differ over NaN and the sign of zero; a comparison does not. A NaN gives `other`.
    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        Self::blend(self.is_above(other), self, other.like(self))
    }

    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        Self::blend(self.is_below(other), self, other.like(self))
    }

    #[inline(always)]
    fn clamp(self, least: f64, most: f64) -> Self {
        self.max(least).min(most)
    }

    #[inline(always)]
    fn recip(self) -> Self {
        self.splat(1.0) / self
    }

    #[inline(always)]
    fn squared(self) -> Self {
        self * self
    }

    /// `1 − self`.
    #[inline(always)]
    fn complement(self) -> Self {
        self.splat(1.0) - self
    }

    /// `self / whole`, and one where that would be more.
    #[inline(always)]
    fn share_of(self, whole: Self) -> Self {
        Self::blend(whole.is_above(self), self / whole, self.splat(1.0))
    }
}

/// An `R`, or an `f64` that stands for one.
pub(crate) trait Operand<R>: Copy {
    fn like(self, like: R) -> R;
}

impl<R: Real> Operand<R> for f64 {
    #[inline(always)]
    fn like(self, like: R) -> R {
        like.splat(self)
    }
}

/// A yes or no for each lane.
pub(crate) trait Mask:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// Lane 0 is the lowest bit.
    fn bits(self) -> u32;
    fn with_bits(self, bits: u32) -> Self;
    fn any(self) -> bool;
    fn all(self) -> bool;
}

/// The lanes whose bits are set, in order.
#[inline(always)]
pub(crate) fn lanes_in(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Something whose lanes can be chosen one by one.
pub(crate) trait Select {
    type Mask;
    fn select(mask: Self::Mask, set: Self, clear: Self) -> Self;
}

impl<R: Real> Select for R {
    type Mask = R::Mask;
    #[inline(always)]
    fn select(mask: R::Mask, set: R, clear: R) -> R {
        R::blend(mask, set, clear)
    }
}

/// `if mask { set } else { clear }`, lane by lane.
#[inline(always)]
pub(crate) fn select<T: Select>(mask: T::Mask, set: T, clear: T) -> T {
    T::select(mask, set, clear)
}

/// Compiles an expression as a function of its own. Large stages compile faster that way, and run no slower.
macro_rules! apart {
    ($like:expr, $work:expr) => {
        $crate::math::Real::call(
            $like,
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use apart;

impl Real for f64 {
    type Mask = bool;
    const LANES: usize = 1;
    const EPSILON: f64 = f64::EPSILON;

    #[inline(always)]
    fn splat(self, value: f64) -> f64 {
        value
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> f64 {
        *self
    }

    #[inline(always)]
    fn set_lane(&mut self, _: usize, value: f64) {
        *self = value;
    }

    #[inline(always)]
    fn is_above(self, other: impl Operand<f64>) -> bool {
        self > other.like(self)
    }

    #[inline(always)]
    fn is_at_least(self, other: impl Operand<f64>) -> bool {
        self >= other.like(self)
    }

    #[inline(always)]
    fn blend(mask: bool, set: f64, clear: f64) -> f64 {
        if mask { set } else { clear }
    }

    #[inline(always)]
    fn abs(self) -> f64 {
        f64::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> f64 {
        f64::sqrt(self)
    }

    #[inline(always)]
    fn copysign(self, sign: f64) -> f64 {
        f64::copysign(self, sign)
    }

    #[inline(never)]
    fn call<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

impl Mask for bool {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.into()
    }

    #[inline(always)]
    fn with_bits(self, bits: u32) -> bool {
        bits & 1 == 1
    }

    #[inline(always)]
    fn any(self) -> bool {
        self
    }

    #[inline(always)]
    fn all(self) -> bool {
        self
    }
}
