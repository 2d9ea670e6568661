//! One step of one body, from its state to the water's force on it.

use super::equation::Equation;
use super::flooding::Aboard;
use super::forces::Terms;
use super::memory::{LastStep, Memory};
use super::rigid::Rigid;
use super::setup::Setup;
use super::spatial::Six;
use super::state::Step;
use super::surroundings::{Scratch, Surroundings};
use super::wet::Wet;
use crate::error::Error;
use crate::water::Water;
use glam::DVec3;

/// Returns the forces and the next memory, so that a step that fails changes nothing.
#[inline]
pub(crate) fn advance(
    setup: &Setup,
    memory: &Memory,
    aboard: &[Aboard],
    world: &Water,
    body: &Rigid,
    step: Step,
    scratch: &mut Scratch,
) -> Result<(Terms, Memory), Error> {
    let (dt, to_body) = (step.dt, body.rotation.transpose());
    let weight = to_body * world.to_world(DVec3::Y) * (-body.mass * world.gravity * body.gravity_scale);
    let known = body.applied + Six::along(weight);
    let (mass, unknown, expected) = body.loaded(memory.last.as_ref(), world.gravity);
    let record = |terms: &Terms| {
        let free = body.velocity + body.acceleration(known + terms.total.turned(&to_body)) * dt;
        let shared = if body.attached.is_some() { terms.acceleration.turned(&to_body) } else { Six::ZERO };
        let [start, free, unknown] =
            [body.velocity + shared * dt, free, unknown].map(|vector| vector.turned(&body.rotation));
        Some(LastStep { dt, start, free, unknown })
    };

    scratch.aboard.clear();
    let laden = aboard.iter().any(|water| water.volume > 0.0);
    let Some(around) = Surroundings::of(setup, world, laden, body, step, scratch)? else {
        let terms = Terms::default();
        let memory = Memory { last: record(&terms), slack: memory.slack, ..Memory::default() };
        return Ok((terms, memory));
    };
    let ballast =
        (!aboard.is_empty()).then(|| around.flood(setup, aboard, body.gravity, dt, scratch)).transpose()?;
    let wet = Wet::new(setup, body, &around, step, memory.run, &scratch.probed);
    let equation =
        Equation::new(&wet, wet.drags(&scratch.sampled), mass, known + expected, ballast, &memory.wake);
    let solution = equation.solve(memory.slack);
    let terms = equation.terms(&solution);
    if !terms.total.dot(terms.total).is_finite() {
        return Err(Error::Inconsistent { reason: "the body moves too fast for its forces to be found" });
    }
    let memory =
        Memory { last: record(&terms), wake: solution.wake, slack: solution.slack, run: Some(wet.run) };
    Ok((terms, memory))
}
