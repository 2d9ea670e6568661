//! Steps a list of floaters: the plain ones together, in lanes of `f64`, and the rest alone.

use super::body::{Body, Kinematics, Loading};
use super::core::Core;
use super::memory::Memory;
use super::outcome::Report;
use super::scratch::{Scratch, with_scratch};
use super::sea::Sea;
use super::situation::Situation;
use super::take::step_alone;
use super::together::{next_pool, step_together};
use super::view::View;
use crate::dimension::Solid;
use crate::error::Error;
use crate::hull::{Cuboid, Hulls, Survey, Surveyed};
use crate::law::Factors;
use crate::math::simd::{prefetch, with_simd};
use crate::math::{Doubles, Mask, Real, Vector, each, lanes_in};
use crate::motion::forces::Forces;
use crate::motion::state::BodyState;
use crate::step::Step;
use crate::water::Water;
use arrayvec::ArrayVec;
use fearless_simd::Simd;
use glam::DVec3;

/// The lanes of `f64` in the widest register.
const WIDEST: usize = 8;

pub(crate) struct Job<'a> {
    pub core: &'a mut Core,
    pub state: &'a BodyState<Solid>,
    pub result: &'a mut Result<Forces<Solid>, Error>,
}

/// For no more than 64.
#[inline(never)]
pub(crate) fn step_jobs(jobs: &mut [Job], world: &Water, step: Step) {
    with_scratch(|scratch| {
        // WebAssembly has only two lanes of `f64`, which do not repay a third copy of the step in every download.
        let has_lanes = !cfg!(target_family = "wasm") && jobs.len() > 1 && world.wind.is_none();
        let done =
            if has_lanes { with_simd!(simd => step_plain(simd, jobs, world, step, scratch)) } else { 0 };
        for (_, job) in jobs.iter_mut().enumerate().filter(|(place, _)| done >> place & 1 == 0) {
            *job.result = step_alone(job.core, job.state, world, step, scratch);
        }
    });
}

/// Returns a bit for each job that it has done.
#[inline(always)]
fn step_plain<S: Simd>(simd: S, jobs: &mut [Job], world: &Water, step: Step, scratch: &mut Scratch) -> u64 {
    let (mut done, count, mut group, mut places) = (0, jobs.len(), ArrayVec::<_, WIDEST>::new(), [0; WIDEST]);
    let (mut rest, mut place) = (jobs, 0);
    while let [job, later @ ..] = rest {
        // A large batch does not fit in the cache, and the processor does not see the next jobs coming.
        if let Some(coming) = later.get(WIDEST) {
            prefetch::<S, Core>(simd, coming.core);
            prefetch(simd, coming.state);
            prefetch(simd, &*coming.result);
        }
        if job.core.is_plain(job.state) {
            places[group.len()] = place;
            group.push(job);
        }
        (rest, place) = (later, place + 1);
        if group.len() == Doubles::<S>::LANES || place == count && group.len() > 1 {
            let lanes = step_group(Doubles::<S>::new(simd), &mut group, world, step, scratch);
            done |= lanes_in(lanes).fold(0, |bits, lane| bits | 1 << places[lane]);
            group.clear();
        }
    }
    done
}

/// Returns a bit for each lane that it has done.
#[inline(always)]
fn step_group<R: Real>(
    like: R,
    jobs: &mut [&mut Job],
    world: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> u32 {
    let (mut moving, mut loading, mut memory) =
        (Kinematics::zero(like), Loading::zero(like), Memory::zero(like));
    let (mut cuboid, mut factors, mut others) = (Cuboid::zero(like), Factors::zero(like), 0);
    let (mut slender, mut known_volume) = (0, like.zero());
    let (mut list, mut targets) = ([None; WIDEST], ArrayVec::<_, WIDEST>::new());
    for (lane, Job { core, state, result }) in jobs.iter_mut().enumerate() {
        if core.may_streamline() {
            slender |= 1 << lane;
            known_volume.set_lane(lane, core.loaded.volume);
        }
        let Core { hull, resistance, memory: remembered, load_velocity, .. } = &mut **core;
        moving.set_lane(lane, &Kinematics::of(state));
        loading.set_lane(lane, &Loading::of(state, hull.middle));
        memory.set_lane(lane, remembered);
        factors.set_lane(lane, &resistance.factors());
        match &hull.cuboid {
            Some(plain) => cuboid.set_lane(lane, plain),
            None => others |= 1 << lane,
        }
        list[lane] = Some(&**hull);
        targets.push((result, remembered, load_velocity));
    }
    let hulls = Hulls::new(cuboid, others, &list);
    let body = Body::new(&moving, &loading, &hulls.proportions, world);
    let (mut pending, mut done) = (body.is_sound.bits() & ((1 << targets.len()) - 1), 0);
    while pending != 0 {
        let (pool, mut lanes) = next_pool(world, body.center, DVec3::ZERO, pending);
        pending &= !lanes;
        let at = Situation::new(&body, &hulls.proportions, &memory, (world, pool), DVec3::ZERO, step);
        if slender != 0 {
            lanes &= !(slender & at.has_outgrown(known_volume).bits());
        }
        let (mut sea, mut survey, mut panels, mut surveyed) =
            (Sea::still(&at), Survey::zero(like), [None; WIDEST], None);
        let stirred = at.is_stirred().bits() & lanes;
        if stirred != 0 {
            let mut surface = Vector::zero(like);
            lanes &= at.is_clear.bits();
            for lane in lanes_in(stirred) {
                let (view, sampled) = (View::of(&at, lane), &mut scratch.sampled[lane]);
                // A body whose water cannot be read goes alone, to get its error.
                if let (Some(Ok((found, used))), Ok(rise)) =
                    (list[lane].map(|hull| view.survey(hull, &mut scratch.waves, sampled)), view.rise())
                {
                    survey.set_lane(lane, &found);
                    surface.set_lane(lane, &rise.unwrap_or(found.mean_flow));
                    (panels[lane], lanes) = (Some(used), lanes | 1 << lane);
                }
            }
            sea = Sea {
                waterline: survey.waterline,
                strength: survey.strength,
                flow: None,
                surface_velocity: Some(surface),
            };
            surveyed =
                Some(Surveyed { survey: &survey, panels: &panels, sampled: &scratch.sampled, fairing: None });
        }
        let (wanted, mut report) = (body.is_sound.with_bits(lanes), Report::zero(like));
        let (outcome, is_rare) =
            step_together(&at, (&sea, surveyed), &hulls, factors, wanted, Some(&mut report));
        for lane in lanes_in(lanes & !is_rare.bits()) {
            let (result, remembered, load_velocity) = &mut targets[lane];
            if result.is_err() {
                ***result = Ok(Forces::default());
            }
            if let Ok(forces) = result {
                report.write(lane, &outcome, forces);
            }
            remembered.zip(&outcome.memory, each!(|kept: &mut f64, lanes: &R| *kept = lanes.lane(lane)));
            **load_velocity = body.velocity.lane(lane);
            done |= 1 << lane;
        }
    }
    done
}
