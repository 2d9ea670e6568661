//! One step of a group of bodies, from their states to the water's force on them.

use super::equation::{Equation, Shipped};
use super::group::{Core, Group, Job, stage};
use super::outcome::{Outcome, Terms};
use super::rigid::Rigid;
use super::spatial::Six;
use super::state::Step;
use super::surroundings::{Scratch, Surroundings};
use super::wet::Wet;
use crate::error::Error;
use crate::simd::prefetch;
use crate::water::Water;
use crate::wide::{Triple, Wide, across};
use fearless_simd::prelude::*;
use glam::DVec3;

/// Steps the jobs at `places`, which are of one kind. Returns a bit for each that has to take its step again, alone.
/// An error changes none of them.
#[inline(always)]
pub(crate) fn advance<S: Simd, const CRATES: bool>(
    simd: S,
    jobs: &mut [Job],
    places: &[usize],
    world: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> Result<u64, Error> {
    let group = &Group::<CRATES>::of(jobs, places);
    let aboard = if CRATES { &[][..] } else { &jobs[places[0]].core.aboard };
    let coming = &jobs[places[places.len() - 1] + 1..];
    fetch(simd, coming, 0);
    // Borrowed where they lie: these are too large to move out of their wrappers.
    let body = stage!(simd, Rigid::of(simd, group));
    let body = body.as_ref().map_err(Error::clone)?;
    let laden = aboard.iter().any(|water| water.volume > 0.0);
    fetch(simd, coming, 1);
    let around = stage!(simd, Surroundings::of(group, world, laden, body, step, scratch));
    let around = around.as_ref().map_err(Error::clone)?;
    let weight =
        Triple::splat(simd, world.to_world(DVec3::Y) * -world.gravity) * (body.mass * body.gravity_scale);
    let known = Six { linear: body.applied.linear + weight, ..body.applied };
    let mut loaded = stage!(simd, body.loaded(group, world.gravity));
    let slack = Wide::gather(simd, across!(group.members, member => member.memory.slack));

    let Some(around) = around else {
        let (free, set_aside) = (body.motion + body.acceleration(known) * step.dt, group.set_aside());
        let outcome = Outcome {
            terms: Terms::none(simd),
            start: body.motion,
            free,
            unknown: loaded.unknown,
            slack,
            wake: None,
        };
        outcome.hand_out(jobs, places, set_aside, step.dt);
        return Ok(set_aside);
    };
    let ballast = match aboard {
        [] => None,
        _ => {
            Some(around.view(body, 0).flood(group.first().setup, aboard, around.moving, step.dt, scratch)?)
        }
    };
    fetch(simd, coming, 2);
    let wet = stage!(simd, Wet::new(group, body, around, step, &scratch.probed));
    fetch(simd, coming, 3);
    let mut drags = stage!(simd, wet.drags(scratch));
    let (mut outside, mut shipped) = ((known + loaded.expected).turned_back(&around.rotation), None);
    if let Some(ballast) = &ballast {
        outside +=
            shipped.insert(Shipped::load(&wet, ballast, &mut loaded.carried, &mut drags.pressure)).weight;
    }
    fetch(simd, coming, 4);
    let equation = stage!(simd, Equation::new(&wet, &drags, loaded.carried.as_ref(), outside));
    fetch(simd, coming, 5);
    let solution = stage!(simd, equation.solve(slack));
    fetch(simd, coming, 6);
    let terms = stage!(simd, equation.terms(&solution, loaded.attached.as_ref(), shipped.as_ref()));
    if group.meets_alone::<S>(!terms.total.dot(terms.total).lt(f64::INFINITY)) {
        return Err(Error::Inconsistent { reason: "the body moves too fast for its forces to be found" });
    }

    fetch(simd, coming, 7);
    let free = body.motion + body.acceleration(known + terms.total) * step.dt;
    let start =
        if loaded.attached.is_some() { body.motion + terms.acceleration * step.dt } else { body.motion };
    let (wake, set_aside) = (Some((solution.wake, wet.run)), group.set_aside());
    let outcome = Outcome { terms, start, free, unknown: loaded.unknown, slack: solution.slack, wake };
    outcome.hand_out(jobs, places, set_aside, step.dt);
    if !CRATES {
        jobs[places[0]].core.aboard.iter_mut().zip(&scratch.aboard).for_each(|(water, next)| *water = *next);
    }
    Ok(set_aside)
}

/// A large crowd does not fit in the cache, and the processor does not see the next group coming. It can wait for
/// only a dozen lines at once, so that group is asked for in eight parts, spread over the step.
#[inline(always)]
fn fetch<S: Simd>(simd: S, coming: &[Job], part: usize) {
    for half in part * Wide::<S>::LANES / 4..(part + 1) * Wide::<S>::LANES / 4 {
        let Some(Job { core, state, result }) = coming.get(half / 2) else { return };
        if half.is_multiple_of(2) {
            prefetch::<S, Core>(simd, core);
        } else {
            prefetch(simd, *state);
            prefetch(simd, &**result);
        }
    }
}
