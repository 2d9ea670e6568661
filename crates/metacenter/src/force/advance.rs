//! One step of a group of bodies, from their states to the water's force on them.

use super::equation::{Equation, Shipped};
use super::flooding::Aboard;
use super::forces::Terms;
use super::group::{Group, Job};
use super::memory::{LastStep, Memory, Wake};
use super::rigid::Rigid;
use super::spatial::Six;
use super::state::Step;
use super::surroundings::{Scratch, Surroundings};
use super::wet::Wet;
use crate::error::Error;
use crate::water::Water;
use crate::wide::{Triple, Wide, across};
use fearless_simd::prelude::*;
use glam::DVec3;

/// What a step has found. Nothing is changed until all of it is there, so a step that fails changes nothing.
struct Found<S: Simd> {
    terms: Terms<S>,
    /// The parts of a [`LastStep`].
    start: Six<S>,
    free: Six<S>,
    unknown: Six<S>,
    slack: Wide<S>,
    /// With the run, unless the bodies are clear of the water.
    wake: Option<(Wake<S>, Triple<S>)>,
}

/// Steps the jobs at `places`, which are of one kind. Returns a bit for each that has to take its step again, alone.
#[inline(always)]
pub(crate) fn advance<S: Simd>(
    simd: S,
    jobs: &mut [Job],
    places: &[usize],
    water: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> u64 {
    let group = Group::of(jobs, places);
    let found = find(simd, &group, &jobs[places[0]].core.aboard, water, step, scratch);
    let set_aside = group.set_aside();
    match found {
        Ok(found) => {
            for (lane, &place) in places.iter().enumerate() {
                if set_aside & 1 << lane == 0 {
                    found.hand_to(&mut jobs[place], lane, step.dt, scratch);
                }
            }
            set_aside
        }
        Err(_) if places.len() > 1 => u64::MAX,
        Err(error) => {
            *jobs[places[0]].result = Err(error);
            0
        }
    }
}

#[inline(always)]
fn find<S: Simd>(
    simd: S,
    group: &Group,
    aboard: &[Aboard],
    world: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> Result<Found<S>, Error> {
    let body = Rigid::of(simd, group)?;
    let weight =
        Triple::splat(simd, world.to_world(DVec3::Y) * -world.gravity) * (body.mass * body.gravity_scale);
    let known = Six { linear: body.applied.linear + weight, ..body.applied };
    let mut loaded = body.loaded(group, world.gravity);
    let mut slack = Wide::gather(simd, across!(group.members, member => member.memory.slack));
    let (mut terms, mut wake) = (Terms::none(simd), None);

    scratch.aboard.clear();
    let laden = aboard.iter().any(|water| water.volume > 0.0);
    if let Some(around) = Surroundings::of(group, world, laden, &body, step, scratch)? {
        let ballast = match aboard {
            [] => None,
            _ => Some(around.view(&body, 0).flood(
                group.first().setup,
                aboard,
                around.moving,
                step.dt,
                scratch,
            )?),
        };
        let wet = Wet::new(group, &body, &around, step, &scratch.probed);
        let (mut drags, mut outside) =
            (wet.drags(scratch), (known + loaded.expected).turned_back(&around.rotation));
        let mut shipped = None;
        if let Some(ballast) = &ballast {
            outside +=
                shipped.insert(Shipped::load(&wet, ballast, &mut loaded.carried, &mut drags.pressure)).weight;
        }
        let equation = Equation::new(&wet, &drags, loaded.carried.as_ref(), outside);
        let solution = equation.solve(slack);
        terms = equation.terms(&solution, loaded.attached.as_ref(), shipped.as_ref());
        if group.meets_alone::<S>(!terms.total.dot(terms.total).lt(f64::INFINITY)) {
            return Err(Error::Inconsistent { reason: "the body moves too fast for its forces to be found" });
        }
        (slack, wake) = (solution.slack, Some((solution.wake, wet.run)));
    }
    let free = body.motion + body.acceleration(known + terms.total) * step.dt;
    let start =
        if loaded.attached.is_some() { body.motion + terms.acceleration * step.dt } else { body.motion };
    Ok(Found { terms, start, free, unknown: loaded.unknown, slack, wake })
}

impl<S: Simd> Found<S> {
    #[inline(always)]
    fn hand_to(&self, job: &mut Job, lane: usize, dt: f64, scratch: &Scratch) {
        let (start, free, unknown) = (self.start.lane(lane), self.free.lane(lane), self.unknown.lane(lane));
        let (last, slack) = (Some(LastStep { dt, start, free, unknown }), self.slack.lane(lane));
        job.core.memory = match &self.wake {
            Some((wake, run)) => Memory {
                last,
                wake_velocity: wake.velocity.lane(lane),
                wake_energy: wake.energy.lane(lane),
                wake_sizes: wake.sizes.lane(lane),
                slack,
                run: Some(run.lane(lane)),
            },
            None => Memory { last, slack, ..Memory::default() },
        };
        job.core.aboard.iter_mut().zip(&scratch.aboard).for_each(|(water, next)| *water = *next);
        *job.result = Ok(self.terms.lane(lane));
    }
}
