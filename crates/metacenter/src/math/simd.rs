//! Chooses the instruction set. Kernels use fixed lane counts, a fixed order of summation and no
//! fused multiply-add, so the choice changes their speed and never their bits.

use fearless_simd::{Level, prelude::*};
use std::sync::atomic::{AtomicBool, Ordering};

static HELD_TO_AVX2: AtomicBool = AtomicBool::new(false);

/// Keeps every thread from using AVX-512, for benchmarks.
#[doc(hidden)]
pub fn hold_to_avx2(held: bool) {
    HELD_TO_AVX2.store(held, Ordering::Relaxed);
}

#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(forced) = testing::FORCED.get() {
        return forced;
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2().filter(|_| HELD_TO_AVX2.load(Ordering::Relaxed)) {
        return Level::Avx2(avx2);
    }
    Level::new()
}

/// Evaluates an expression with `$simd` as the best instruction set. The step is a great deal of code, so it is
/// compiled only for the sets that differ in speed; `up to avx2` is for work that is at most 256 bits wide.
macro_rules! with_simd {
    ($simd:ident => $work:expr) => {
        cfg_select! {
            target_arch = "x86_64" => {
                match $crate::math::simd::level().as_avx512() {
                    Some($simd) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
                    None => $crate::math::simd::with_simd!(up to avx2, $simd => $work),
                }
            }
            _ => { $crate::math::simd::with_simd!(up to avx2, $simd => $work) }
        }
    };
    (up to avx2, $simd:ident => $work:expr) => {
        cfg_select! {
            target_arch = "x86_64" => {{
                match ($crate::math::simd::level().as_avx2(), fearless_simd::Level::baseline().as_sse2()) {
                    (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
                    (_, Some($simd)) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
                    _ => unreachable!("every x86-64 processor has SSE2"),
                }
            }}
            _ => { fearless_simd::dispatch!($crate::math::simd::level(), $simd => $work) }
        }
    };
}
pub(crate) use with_simd;

/// Runs code that has no lanes. AVX2's instructions are simply fewer, and AVX-512 tempts the compiler to slow gathers.
#[inline(always)]
pub(crate) fn scalar<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level().as_avx2() {
        return avx2.vectorize(work);
    }
    work()
}

/// Asks for `item` to be brought into the cache, on processors that can be asked.
#[inline(always)]
pub(crate) fn prefetch<S: Simd, T>(simd: S, item: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        for offset in (0..size_of::<T>()).step_by(64) {
            prefetch_line(sse2, std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset));
        }
    }
    let _ = (simd, item);
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_line(_sse2: Sse2, line: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(line);
    }
);

#[cfg(test)]
pub(crate) mod testing {
    use fearless_simd::Level;
    use std::cell::Cell;

    thread_local! {
        pub(crate) static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
    }

    /// Every level that this processor can run, scalar first.
    pub(crate) fn levels() -> Vec<Level> {
        let best = Level::new();
        let mut levels = vec![Level::fallback()];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(best.as_sse2().map(Level::Sse2));
            levels.extend(best.as_sse4_2().map(Level::Sse4_2));
            levels.extend(best.as_avx2().map(Level::Avx2));
        }
        levels.push(best);
        levels
    }

    pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
        let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
        proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
    }

    pub(crate) fn at_level<T>(level: Level, work: impl FnOnce() -> T) -> T {
        FORCED.set(Some(level));
        let result = work();
        FORCED.set(None);
        result
    }
}
