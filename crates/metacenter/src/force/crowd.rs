//! Sorts bodies into groups that can share the lanes, and steps each group with the processor's best instructions.

use super::advance::advance;
use super::group::{BOXES, Job, KINDS};
use super::state::Step;
use super::surroundings::{Scratch, with_scratch};
use crate::error::Error;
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
            return match _level.as_avx512().filter(|_| jobs.len() > 4) {
                Some(wider) => in_groups(simd, wider, jobs, water, step, scratch),
                None => in_groups(simd, simd, jobs, water, step, scratch),
            };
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
            Some(simd) => in_groups(simd, simd, jobs, water, step, scratch),
            #[cfg(test)]
            None => {
                let scalar = fearless_simd::Fallback::new();
                in_groups(scalar, scalar, jobs, water, step, scratch)
            }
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

/// Returns a bit for each body that has to take its step again, alone.
#[inline(never)]
fn together<S: Simd, const CRATES: bool>(
    simd: S,
    jobs: &mut [Job],
    places: &[usize],
    water: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> Result<u64, Error> {
    apart!(simd, advance::<S, CRATES>(simd, jobs, places, water, step, scratch))
}

/// Only crates gain from registers wider than AVX2's: other bodies spend their time on their own panels.
fn in_groups<S: Simd, C: Simd>(
    simd: S,
    for_crates: C,
    jobs: &mut [Job],
    water: &Water,
    step: Step,
    scratch: &mut Scratch,
) {
    let is_calm = water.is_endless() && matches!(water.surface, Surface::Flat);
    let are_crates = |kind: usize| is_calm && kind & BOXES != 0;
    let alone = |jobs: &mut [Job], place: usize, scratch: &mut Scratch| {
        if let Err(error) = together::<S, false>(simd, jobs, &[place], water, step, scratch) {
            *jobs[place].result = Err(error);
        }
    };
    let as_group = |jobs: &mut [Job], places: &[usize], kind: usize, scratch: &mut Scratch| {
        let set_aside = match places {
            _ if const { has_crate_step::<C>() } && are_crates(kind) => {
                together::<C, true>(for_crates, jobs, places, water, step, scratch)
            }
            [_] => Ok(1),
            _ => together::<S, false>(simd, jobs, places, water, step, scratch),
        };
        let set_aside = set_aside.unwrap_or(u64::MAX);
        for lane in (0..places.len()).filter(|lane| set_aside & 1 << lane != 0) {
            alone(jobs, places[lane], scratch);
        }
    };
    let mut waiting = [([0; MOST_LANES], 0); KINDS];
    for place in 0..jobs.len() {
        let Some(kind) = jobs[place].kind() else {
            alone(jobs, place, scratch);
            continue;
        };
        let (places, count) = &mut waiting[kind];
        (places[*count], *count) = (place, *count + 1);
        if *count == if are_crates(kind) { Wide::<C>::LANES } else { Wide::<S>::LANES } {
            as_group(jobs, &places[..std::mem::take(count)], kind, scratch);
        }
    }
    for (kind, (places, count)) in waiting.iter().enumerate().filter(|(_, group)| group.1 > 0) {
        as_group(jobs, &places[..*count], kind, scratch);
    }
}
