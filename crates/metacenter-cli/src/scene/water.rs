//! The `[water]` part of a scene.

use crate::quantity::{self, SPECTRA, lookup};
use anyhow::{Context, Result};
use metacenter::{Dimension, Fluid, SeaState, Water, Wave};
use metacenter_io::notation::section::{Section, integer, number, numbers, text};
use metacenter_rapier::Tank;

pub fn tank<D: Dimension>(root: Section) -> Result<Tank<D>> {
    let Some(section) = root.child("water")? else {
        return Ok(Tank::new(root.adjust("gravity", Water::default(), Water::with_gravity)?)?);
    };
    let section = section.only("density level floor walls depth ramp current wave sea")?;
    let fluid = section.get("density", |value| quantity::fluid(&text(value)?))?.unwrap_or(Fluid::FRESH_WATER);
    let mut water = root.adjust("gravity", Water::new(fluid), Water::with_gravity)?;
    water = section.adjust("level", water, Water::with_level)?;
    water = section.adjust("depth", water, Water::with_depth)?;
    water = section.adjust("ramp", water, Water::with_ramp)?;
    water = section
        .get("current", |value| Ok(water.clone().with_current(quantity::vector::<D>(&numbers(value)?)?)?))?
        .unwrap_or(water);
    let waves = section.children("wave")?;
    if let Some(last) = waves.last() {
        water = water
            .with_waves(&waves.iter().map(wave).collect::<Result<Vec<_>>>()?)
            .with_context(|| last.line())?;
    }
    if let Some(random) = section.child("sea")? {
        water = water.with_sea(sea(random)?).with_context(|| random.line())?;
    }
    let mut tank = Tank::new(water)?;
    for (key, build) in [("floor", Tank::with_floor as fn(_, _) -> _), ("walls", Tank::with_walls)] {
        if let Some(distance) = section.get(key, number)? {
            tank = build(tank, distance).with_context(|| format!("{}: {key}", section.line()))?;
        }
    }
    Ok(tank)
}

fn wave(section: &Section) -> Result<Wave> {
    let section = section.only("amplitude wavelength direction_deg steepness phase_deg")?;
    let wavelength = section.need("wavelength", |value| Ok(Wave::new(0.0, number(value)?)?.wavelength()))?;
    let wave = section.need("amplitude", |value| Ok(Wave::new(number(value)?, wavelength)?))?;
    let wave =
        section.adjust("direction_deg", wave, |wave, angle| wave.with_direction(angle.to_radians()))?;
    let wave = section.adjust("phase_deg", wave, |wave, angle| wave.with_phase(angle.to_radians()))?;
    section.adjust("steepness", wave, Wave::with_steepness)
}

fn sea(section: Section) -> Result<SeaState> {
    let section = section.only("spectrum direction_deg spread_deg significant_height peak_period seed")?;
    let period = section
        .need("peak_period", |value| Ok(SeaState::new(0.0, number(value)?).and(Ok(number(value)))?))??;
    let sea = section.need("significant_height", |value| Ok(SeaState::new(number(value)?, period)?))?;
    let sea = sea.with_spectrum(
        section.get("spectrum", |value| lookup("spectrum", &text(value)?, SPECTRA))?.unwrap_or_default(),
    );
    let sea = section.get("seed", integer)?.map_or(sea, |seed| sea.with_seed(seed as u64));
    let sea = section.adjust("direction_deg", sea, |sea, angle| sea.with_direction(angle.to_radians()))?;
    section.adjust("spread_deg", sea, |sea, angle| sea.with_spread(angle.to_radians()))
}
