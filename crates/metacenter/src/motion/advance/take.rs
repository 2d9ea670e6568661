//! What is done with the step of one body: it is taken and remembered, or only tried.

use super::alone::{Found, find};
use super::core::Core;
use super::fitted::record;
use super::rig::{self, Haul};
use super::scratch::Scratch;
use super::tethers::Trial;
use crate::dimension::Solid;
use crate::error::Error;
use crate::motion::forces::Forces;
use crate::motion::state::BodyState;
use crate::step::Step;
use crate::water::Water;

/// For a body that is in no crowd, and so solves its own lines. An error leaves the floater as it was.
#[inline]
pub(crate) fn step_alone(
    core: &mut Core,
    state: &BodyState<Solid>,
    world: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> Result<Forces<Solid>, Error> {
    if core.rig.is_some() {
        moor(core, state, world, step, scratch)?;
    }
    step_hauled(core, state, world, step, scratch)
}

#[inline(never)]
fn moor(
    core: &mut Core,
    state: &BodyState<Solid>,
    world: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    let set_haul =
        |core: &mut Core, haul| core.rig.iter_mut().for_each(|rig| (rig.haul, rig.fault) = (haul, None));
    set_haul(core, Haul::default());
    let lines = &core.fittings().lines;
    if lines.is_empty() {
        return Ok(());
    }
    if lines.iter().any(|line| line.to_body.is_some()) {
        return Err(Error::Inconsistent { reason: "a line to another body needs both bodies in a crowd" });
    }
    state.check().and(rig::check(core.fittings(), &core.hull))?;
    let mut tethers = std::mem::take(&mut scratch.tethers);
    tethers.clear();
    tethers.add_body(state, step);
    lines.iter().for_each(|line| tethers.add_line(line, 0, None, world));
    let mut tried = Ok(());
    tethers.settle(world, step, &mut |_, haul| {
        set_haul(core, haul);
        try_step(core, state, world, step, scratch)
            .map_err(|error| tried = Err(error))
            .unwrap_or(Trial::Failed)
    });
    if let Some(rig) = core.rig.as_mut().filter(|_| tried.is_ok()) {
        rig.haul = tethers.haul(0);
        rig.fittings.lines.iter_mut().zip(tethers.answers()).for_each(|(line, answer)| line.remember(answer));
    }
    scratch.tethers = tethers;
    tried
}

/// For a body that has been given the haul of its lines.
#[inline(never)]
pub(crate) fn step_hauled(
    core: &mut Core,
    state: &BodyState<Solid>,
    world: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> Result<Forces<Solid>, Error> {
    let mut found = Found::default();
    find(core, state, world, step, scratch, &mut found)?;
    (core.memory, core.load_velocity) = (found.outcome.memory, found.load_velocity);
    if !scratch.aboard.is_empty() {
        core.aboard.clone_from(&scratch.aboard);
    }
    core.strip_masses.clone_from(&scratch.strip_masses);
    core.solved.iter_mut().for_each(|solved| solved.remember(found.radiated.as_ref()));
    if let Some(loaded) = found.loaded.take() {
        core.loaded = loaded;
    }
    if let Some(rig) = &mut core.rig {
        record(&mut rig.fittings, &scratch.acting, found.velocity, &found.rotation);
    }
    Ok(found.forces())
}

/// How a body with a rig would end its step.
pub(crate) fn try_step(
    core: &Core,
    state: &BodyState<Solid>,
    world: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> Result<Trial, Error> {
    let mut found = Found::default();
    find(core, state, world, step, scratch, &mut found)?;
    let mut velocity = found.velocity.turned(&found.rotation);
    velocity.linear += found.current;
    let compliance = found.matrix.factored().inverse().turned(&found.rotation) * step.dt;
    Ok(Trial::Free { velocity, compliance, is_stiff: found.is_stiff, current: found.current })
}

/// The forces on a body that is held as it is, and the share of it that planes.
pub(crate) fn steady_forces(
    core: &Core,
    state: &BodyState<Solid>,
    world: &Water,
    scratch: &mut Scratch,
) -> Result<(Forces<Solid>, f64), Error> {
    let mut found = Found::default();
    find(core, state, world, Step::new(0.0, 1e-6)?, scratch, &mut found)?;
    Ok((found.forces(), found.planing))
}
