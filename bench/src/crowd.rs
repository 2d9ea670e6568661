//! Whole forces for many crates.

use crate::Measured;
use crate::hulls::spread;
use crate::timing::race;
use anyhow::{Result, ensure};
use glam::{DQuat, DVec3};
use metacenter::solid::{BodyState, Floater, Shape, Slot};
use metacenter::{SeaState, Step, Water};

const CRATES: usize = 10_000;

/// A step of crates that lie on the water's surface, tilted and moving, on this many threads.
fn stepper(water: Water, threads: usize) -> Result<impl FnMut()> {
    let shape = Shape::cuboid([1.0, 0.4, 1.0])?;
    let body = |mix: DVec3| {
        let (mut slot, mut state) =
            (Slot::new(Floater::new(shape.clone())?), BodyState::new(shape.mass_properties(650.0)?));
        state.position = (200.0 * mix).into();
        state.position[1] = water.sample(state.position, 0.0)?.map_or(0.0, |here| here.height) + 0.1 * mix.y;
        (state.rotation, state.velocity, state.angular_velocity) =
            (DQuat::from_scaled_axis(0.4 * mix).into(), mix.into(), mix.into());
        slot.state = Some(state);
        Ok(slot)
    };
    let (mut bodies, step) =
        (spread(CRATES).map(body).collect::<Result<Vec<_>>>()?, Step::new(0.0, 1.0 / 120.0)?);
    Floater::step_all(&mut bodies, &water, step);
    ensure!(
        bodies.iter().all(|body| body.result.as_ref().is_ok_and(|forces| forces.submerged_fraction > 0.0)),
        "a crate is dry"
    );
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    Ok(move || pool.install(|| Floater::step_all(&mut bodies, &water, step)))
}

fn sea() -> Result<Water> {
    Ok(Water::default().with_sea(SeaState::new(1.0, 6.0)?.with_wave_count(16)?)?)
}

pub fn threads() -> Result<Measured> {
    Ok(race(stepper(sea()?, 2)?, stepper(sea()?, 1)?).each_of(CRATES))
}

pub fn waves_against_flat() -> Result<Measured> {
    Ok(race(stepper(sea()?, 1)?, stepper(Water::default(), 1)?).each_of(CRATES))
}
