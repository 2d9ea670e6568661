//! Moves whole structs of numbers into lanes and out of them.

/// A closure that is always inlined, so that it has the processor's features.
macro_rules! each {
    ($($closure:tt)*) => {
        &mut std::convert::identity(
            #[inline(always)]
            $($closure)*
        )
    };
}
pub(crate) use each;

/// For a struct that is generic over its number: list the fields that are numbers, and after `;` those that are
/// records themselves.
macro_rules! record {
    ($name:ident: $($number:ident),* $(; $($record:ident),*)?) => {
        #[allow(dead_code, reason = "few records need every method")]
        impl<T> $name<T> {
            #[inline(always)]
            pub(crate) fn map<U>(&self, to: &mut impl FnMut(&T) -> U) -> $name<U> {
                $name { $($number: to(&self.$number),)* $($($record: self.$record.map(to),)*)? }
            }

            #[inline(always)]
            pub(crate) fn zip<U>(&mut self, other: &$name<U>, with: &mut impl FnMut(&mut T, &U)) {
                $(with(&mut self.$number, &other.$number);)*
                $($(self.$record.zip(&other.$record, with);)*)?
            }
        }

        #[allow(dead_code, reason = "few records need every method")]
        impl<R: $crate::math::Real> $name<R> {
            #[inline(always)]
            pub(crate) fn zero(like: R) -> Self {
                Self::splat(like, &Default::default())
            }

            #[inline(always)]
            pub(crate) fn splat(like: R, plain: &$name<f64>) -> Self {
                plain.map($crate::math::each!(|number: &f64| like.splat(*number)))
            }

            #[inline(always)]
            pub(crate) fn lane(&self, lane: usize) -> $name<f64> {
                self.map($crate::math::each!(|number: &R| number.lane(lane)))
            }

            #[inline(always)]
            pub(crate) fn set_lane(&mut self, lane: usize, plain: &$name<f64>) {
                self.zip(plain, $crate::math::each!(|number: &mut R, plain: &f64| number.set_lane(lane, *plain)));
            }
        }

        /// Kept in rows of `f32`, with one body or one panel in each column.
        #[allow(dead_code, reason = "few records need every method")]
        impl<const N: usize> $name<[f32; N]> {
            #[inline(always)]
            pub(crate) fn load<R: $crate::math::Single>(&self, like: R, first: usize) -> $name<R> {
                self.map($crate::math::each!(|row: &[f32; N]| like.load(&row[first..])))
            }

            #[inline(always)]
            pub(crate) fn store<R: $crate::math::Single>(&mut self, first: usize, lanes: &$name<R>) {
                self.zip(lanes, $crate::math::each!(|row: &mut [f32; N], lanes: &R| lanes.store(&mut row[first..])));
            }

            pub(crate) fn column(&self, column: usize) -> $name<f64> {
                self.map(&mut |row| row[column].into())
            }

            pub(crate) fn set_column(&mut self, column: usize, plain: &$name<f64>) {
                self.zip(plain, &mut |row, &plain| row[column] = plain as f32);
            }
        }

        impl<R: $crate::math::Real> $crate::math::Select for $name<R> {
            type Mask = R::Mask;
            #[inline(always)]
            fn select(mask: R::Mask, mut set: Self, clear: Self) -> Self {
                set.zip(&clear, $crate::math::each!(|set: &mut R, clear: &R| *set = R::blend(mask, *set, *clear)));
                set
            }
        }
    };
    // With sums, and products with a number.
    (linear $name:ident: $($fields:tt)*) => {
        $crate::math::record!($name: $($fields)*);

        impl<R: $crate::math::Real> std::ops::AddAssign for $name<R> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                self.zip(&other, $crate::math::each!(|sum: &mut R, other: &R| *sum += *other));
            }
        }

        impl<R: $crate::math::Real> std::ops::Add for $name<R> {
            type Output = Self;
            #[inline(always)]
            fn add(mut self, other: Self) -> Self {
                self += other;
                self
            }
        }

        impl<R: $crate::math::Real> std::ops::Sub for $name<R> {
            type Output = Self;
            #[inline(always)]
            fn sub(mut self, other: Self) -> Self {
                self.zip(&other, $crate::math::each!(|rest: &mut R, other: &R| *rest = *rest - *other));
                self
            }
        }

        impl<R: $crate::math::Real + std::ops::Mul<T, Output = R>, T: Copy> std::ops::Mul<T> for $name<R> {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: T) -> Self {
                self.map($crate::math::each!(|number: &R| <R as std::ops::Mul<T>>::mul(*number, factor)))
            }
        }

        impl<R: $crate::math::Real> std::ops::Neg for $name<R> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                self.map($crate::math::each!(|number: &R| -*number))
            }
        }
    };
}
pub(crate) use record;
