//! Sorts bodies into groups that can share the lanes, and steps each group with the processor's best instructions.

use super::advance::advance;
use super::group::{BOXES, Core, Job, KINDS};
use super::state::Step;
use super::surroundings::{Scratch, with_scratch};
use crate::simd::prefetch;
use crate::water::{Surface, Water};
use crate::wide::{MOST_LANES, Wide, apart};
use fearless_simd::prelude::*;

#[inline(never)]
pub(crate) fn step_jobs(jobs: &mut [Job], water: &Water, step: Step) {
    with_scratch(|scratch| {
        // The step is a great deal of code, so it is compiled only for the levels that differ in speed.
        let _level = crate::simd::level();
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = _level.as_avx2() {
            return in_groups(simd, jobs, water, step, scratch);
        }
        #[cfg(target_arch = "x86_64")]
        let simd = _level.as_sse2();
        #[cfg(target_arch = "aarch64")]
        let simd = _level.as_neon();
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        let simd = _level.as_wasm_simd128();
        #[cfg(not(any(
            target_arch = "x86_64",
            target_arch = "aarch64",
            all(target_arch = "wasm32", target_feature = "simd128")
        )))]
        let simd = Some(fearless_simd::Fallback::new());
        match simd {
            Some(simd) => in_groups(simd, jobs, water, step, scratch),
            #[cfg(test)]
            None => in_groups(fearless_simd::Fallback::new(), jobs, water, step, scratch),
            #[cfg(not(test))]
            None => unreachable!("every processor of this kind has its basic SIMD"),
        }
    });
}

/// A second copy of the step does not repay its compiling on a processor too old for AVX2, nor its download in
/// WebAssembly.
const fn has_crate_step<S: Simd>() -> bool {
    Wide::<S>::LANES > 2 || cfg!(target_arch = "aarch64")
}

fn in_groups<S: Simd>(simd: S, jobs: &mut [Job], water: &Water, step: Step, scratch: &mut Scratch) {
    let is_calm = water.is_endless() && matches!(water.surface, Surface::Flat);
    let any = |jobs: &mut [Job], places: &[usize], scratch: &mut Scratch| {
        apart!(simd, advance::<S, false>(simd, jobs, places, water, step, scratch))
    };
    let alone = |jobs: &mut [Job], place: usize, scratch: &mut Scratch| {
        if let Err(error) = any(jobs, &[place], scratch) {
            *jobs[place].result = Err(error);
        }
    };
    let together = |jobs: &mut [Job], places: &[usize], kind: usize, scratch: &mut Scratch| {
        let set_aside = match places {
            _ if const { has_crate_step::<S>() } && is_calm && kind & BOXES != 0 => {
                apart!(simd, advance::<S, true>(simd, jobs, places, water, step, scratch))
            }
            [_] => Ok(1),
            _ => any(jobs, places, scratch),
        };
        let set_aside = set_aside.unwrap_or(u64::MAX);
        for lane in (0..places.len()).filter(|lane| set_aside & 1 << lane != 0) {
            alone(jobs, places[lane], scratch);
        }
    };
    let mut waiting = [([0; MOST_LANES], 0); KINDS];
    for place in 0..jobs.len() {
        // A large crowd does not fit in the cache, and the processor does not see the next group coming.
        if let Some(Job { core, state, result }) = jobs.get(place + MOST_LANES) {
            prefetch::<S, Core>(simd, core);
            prefetch(simd, *state);
            prefetch(simd, &**result);
        }
        let Some(kind) = jobs[place].kind() else {
            alone(jobs, place, scratch);
            continue;
        };
        let (places, count) = &mut waiting[kind];
        (places[*count], *count) = (place, *count + 1);
        if *count == Wide::<S>::LANES {
            together(jobs, &places[..std::mem::take(count)], kind, scratch);
        }
    }
    for (kind, (places, count)) in waiting.iter().enumerate().filter(|(_, group)| group.1 > 0) {
        together(jobs, &places[..*count], kind, scratch);
    }
}
