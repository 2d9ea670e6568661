//! Sorts bodies into groups that can share the lanes, and steps each group with the processor's best instructions.

use super::advance::advance;
use super::group::{Job, KINDS};
use super::state::Step;
use super::surroundings::{Scratch, with_scratch};
use crate::water::Water;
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

fn in_groups<S: Simd>(simd: S, jobs: &mut [Job], water: &Water, step: Step, scratch: &mut Scratch) {
    let mut together = |jobs: &mut [Job], places: &[usize]| {
        let mut run = |places: &[usize]| apart!(simd, advance(simd, jobs, places, water, step, scratch));
        let set_aside = run(places);
        for lane in (0..places.len()).filter(|lane| set_aside & 1 << lane != 0) {
            run(&places[lane..=lane]);
        }
    };
    let mut waiting = [([0; MOST_LANES], 0); KINDS];
    for place in 0..jobs.len() {
        let Some(kind) = jobs[place].kind() else {
            together(jobs, &[place]);
            continue;
        };
        let (places, count) = &mut waiting[kind];
        (places[*count], *count) = (place, *count + 1);
        if *count == Wide::<S>::LANES {
            together(jobs, &places[..std::mem::take(count)]);
        }
    }
    for (places, count) in waiting.iter().filter(|group| group.1 > 0) {
        together(jobs, &places[..*count]);
    }
}
