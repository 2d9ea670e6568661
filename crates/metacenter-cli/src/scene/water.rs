//! The `[water]` and `[wind]` parts of a scene.

use crate::quantity::{self, SPECTRA, lookup};
use anyhow::{Context, Result, bail, ensure};
use metacenter::{AIR_DENSITY, Dimension, Fluid, HeightField, SeaState, Water, Wave};
use metacenter_io::notation::section::{Section, integer, list, number, numbers, text};
use metacenter_rapier::Tank;
use toml::de::DeValue;

pub fn tank<D: Dimension>(root: Section) -> Result<Tank<D>> {
    let Some(section) = root.child("water")? else {
        return Ok(Tank::new(wind::<D>(
            root,
            root.adjust("gravity", Water::default(), Water::with_gravity)?,
        )?)?);
    };
    let section = section.only("density level floor walls depth ramp current wave sea river")?;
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
    if let Some(grid) = section.child("river")? {
        ensure!(water.waves().is_empty(), "{}: a river cannot have waves too", grid.line());
        water = water.with_height_field(river::<D>(grid)?);
    }
    let mut tank = Tank::new(wind::<D>(root, water)?)?;
    for (key, build) in [("floor", Tank::with_floor as fn(_, _) -> _), ("walls", Tank::with_walls)] {
        if let Some(distance) = section.get(key, number)? {
            tank = build(tank, distance).with_context(|| format!("{}: {key}", section.line()))?;
        }
    }
    Ok(tank)
}

fn wind<D: Dimension>(root: Section, water: Water) -> Result<Water> {
    let Some(section) = root.child("wind")? else { return Ok(water) };
    let section = section.only("velocity density")?;
    let velocity = section.need("velocity", |value| quantity::vector::<D>(&numbers(value)?))?;
    water
        .with_wind(velocity, section.get("density", number)?.unwrap_or(AIR_DENSITY))
        .with_context(|| section.line())
}

fn river<D: Dimension>(section: Section) -> Result<HeightField> {
    let section = section.only("origin spacing heights velocities")?;
    let level = |value: &DeValue| match numbers(value)?[..] {
        [x] if D::PLANAR => Ok([x, 0.0]),
        [x, z] if !D::PLANAR => Ok([x, z]),
        _ => bail!(if D::PLANAR { "in 2D this takes x alone" } else { "in 3D this takes [x, z]" }),
    };
    let (origin, spacing) =
        (section.get("origin", level)?.unwrap_or_default(), section.need("spacing", number)?);
    let heights = section.get("heights", |value| rows::<D, _>(value, |height| Ok(number(height)? as f32)))?;
    let (columns, heights) = heights.unwrap_or((1, vec![0.0]));
    let field =
        HeightField::grid(origin, spacing, columns, heights, false).with_context(|| section.line())?;
    let flowing = section.get("velocities", |value| {
        let (columns, velocities) =
            rows::<D, _>(value, |velocity| Ok(level(velocity)?.map(|part| part as f32)))?;
        Ok(field.clone().with_velocity_grid(origin, spacing, columns, velocities, false)?)
    })?;
    Ok(flowing.unwrap_or(field))
}

/// The length of a row, and all the samples. In 2D there is just one row.
fn rows<D: Dimension, T>(value: &DeValue, sample: impl Fn(&DeValue) -> Result<T>) -> Result<(usize, Vec<T>)> {
    let rows = if D::PLANAR { vec![list(value, &sample)?] } else { list(value, |row| list(row, &sample))? };
    let columns = rows.first().map_or(0, Vec::len);
    ensure!(rows.iter().all(|row| row.len() == columns), "its rows must all be of one length");
    Ok((columns, rows.into_iter().flatten().collect()))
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
