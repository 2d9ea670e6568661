//! The step of plain bodies, one in each lane. In `f64` it gives the same bits as the step of a body alone.

use super::memory::Memory;
use super::outcome::{Outcome, Report};
use super::sea::Sea;
use super::situation::Situation;
use crate::hull::{Hulls, Surveyed};
use crate::law::buoyancy::Buoyancy;
use crate::law::{Factors, Immersed, Potential, Response, Sum, Term, add_laws};
use crate::math::{Mask, Real, Vector, each, lanes_in, select};
use crate::step::Equation;
use crate::water::Water;
use glam::DVec3;

/// Returns the outcome for the `wanted` lanes, and those of them that have to take their step again, alone.
#[inline(always)]
pub(crate) fn step_together<R: Real>(
    at: &Situation<R>,
    (sea, surveyed): (&Sea<R>, Option<Surveyed<R>>),
    hulls: &Hulls<R>,
    factors: Factors<R>,
    wanted: R::Mask,
    report: Option<&mut Report<R>>,
) -> (Outcome<R>, R::Mask) {
    let (body, unknown, lanes) = (at.body, at.unknown_force(), wanted & !at.is_clear);
    let mut dry = Outcome::zero(at.depth);
    if !lanes.any() {
        dry.memory = at.memory_after(dry.total, unknown);
        report.into_iter().for_each(each!(|report: &mut Report<R>| *report = Report::zero(at.depth)));
        return (dry, lanes);
    }

    let afloat = at.afloat(hulls, sea.waterline, sea.strength);
    let buoyancy = Buoyancy::new(&afloat, lanes);
    let (volume, moment) = at.displaced(&buoyancy.section, surveyed.map(|surveyed| surveyed.survey));
    let (fraction, run) = (volume / at.shape.volume, at.run(sea.surface_motion()));
    let mut wet = if let Some(surveyed) = surveyed {
        at.immersed_in_waves(surveyed, buoyancy.section, (at.velocity, run, fraction), factors, lanes)
    } else {
        let through = if let Some(flow) = sea.flow { at.velocity - flow } else { at.velocity };
        let wetted =
            hulls.wetted(&at.passage((sea.waterline, &buoyancy.section), through, run, fraction), lanes);
        Immersed { flow: sea.flow, ..at.immersed(sea.waterline.up, buoyancy.section, &wetted, factors) }
    };
    wet.surface_velocity = sea.surface_velocity;
    at.carry_momentum(&mut wet);

    let mut sum = Sum::NONE;
    add_laws(&mut sum, &wet);
    if let Some(Surveyed { survey, .. }) = surveyed {
        sum.add(Term::Buoyancy, Response::steady(at.wave_remainder(survey, &wet.added_mass)));
    }
    let outside = (body.known + at.memory.lasting(unknown)).turned_back(&at.rotation);
    let mut equation = Equation::new(&buoyancy, &sum.total(), &body.mass, at.velocity, outside, at.step);
    equation.surface = sea.surface_motion();
    let (change, theta) = equation.solve(lanes);
    let total = equation.force(change).turned(&at.rotation);
    let mut is_rare = theta.is_above(0.0) | !total.dot(total).is_below(f64::INFINITY);

    let (mut entrained, mut budget) = (at.entrained(&wet, change), theta.zero());
    if sea.surface_velocity.is_none() {
        let scale = at.energy_scale(volume);
        let (left, is_overdrawn) =
            equation.audit(change, at.memory.budget, entrained.energy, scale, lanes & !is_rare);
        (entrained, budget, is_rare) = (entrained.within(left), left, is_rare | is_overdrawn);
    }
    if let Some(report) = report {
        let found =
            Report::new(buoyancy.force(), &sum, at.velocity + change, change * wet.per_second, &at.rotation);
        *report = Report { center_of_buoyancy: at.center_of_buoyancy(volume, moment), ..found };
        if (wanted & at.is_clear).any() {
            *report = select(at.is_clear, Report::zero(volume), *report);
        }
    }
    let memory =
        Memory { entrained, budget, run, was_wet: budget.splat(1.0), ..at.memory_after(total, unknown) };
    let mut outcome = Outcome { total, fraction, memory };
    if (wanted & at.is_clear).any() {
        dry.memory = at.memory_after(dry.total, unknown);
        outcome = select(at.is_clear, dry, outcome);
    }
    (outcome, is_rare & lanes)
}

/// The water that the first of these lanes is in, and all of them that are in it too.
#[inline(always)]
pub(crate) fn next_pool<R: Real>(
    world: &Water,
    centers: Vector<R>,
    origin: DVec3,
    lanes: u32,
) -> (Option<&Water>, u32) {
    if world.is_endless() {
        return (Some(world), lanes);
    }
    let pool = |lane: usize| world.holding(DVec3::from(centers.lane(lane)) + origin);
    let first = pool(lanes.trailing_zeros() as usize);
    let is_there = |&lane: &usize| pool(lane).map(std::ptr::from_ref) == first.map(std::ptr::from_ref);
    (first, lanes_in(lanes).filter(is_there).map(|lane| 1 << lane).sum())
}
