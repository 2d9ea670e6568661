//! Water and its waves.

use crate::pointer::{In, Out, growing};
use crate::status::{McStatus, status};
use anyhow::{Context, Result};
use metacenter::{AIR_DENSITY, Fluid, SeaState, Water, Wave};

/// A fluid with its surface, its current and its wind.
pub struct McWater(pub(crate) Water);

/// A regular wave. It travels at `direction` from +x: toward +z when y is up, and toward +y when z is up.
#[repr(C)]
pub struct McWave {
    pub size: usize,
    pub amplitude: f64,
    pub wavelength: f64,
    pub direction: f64,
    /// From 0, a sine, to 1, a Gerstner wave.
    pub steepness: f64,
    pub phase: f64,
}

/// By default, or if it is null, the water is fresh, flat and deep, with y up and a gravity of 9.81 m/s².
#[repr(C)]
pub struct McWaterOptions {
    pub size: usize,
    pub density: f64,
    pub level: f64,
    pub gravity: f64,
    pub depth: f64,
    pub z_up: bool,
    pub current: [f64; 3],
    /// The air's velocity, as three numbers. By default there is no air.
    pub wind: In<f64>,
    /// The height at which anchor lines lie. By default there is none.
    pub floor: In<f64>,
    pub waves: In<McWave>,
    pub wave_count: usize,
    /// A random JONSWAP sea, on top of those waves.
    pub significant_height: f64,
    pub peak_period: f64,
    pub sea_direction: f64,
    pub seed: u64,
}

/// The surface over or under a point, and the flow at it.
#[repr(C)]
pub struct McWaterSample {
    pub size: usize,
    pub height: f64,
    pub normal: [f64; 3],
    pub velocity: [f64; 3],
    pub pressure: f64,
}

growing!(McWave, McWaterOptions, McWaterSample);

/// Zero stands for a default.
pub fn given(value: f64) -> Option<f64> {
    Some(value).filter(|&value| value != 0.0)
}

pub fn fluid(density: f64) -> Result<Fluid> {
    Ok(given(density).map_or(Ok(Fluid::FRESH_WATER), Fluid::new)?)
}

fn wave(it: &McWave) -> Result<Wave> {
    let wave = Wave::new(it.amplitude, it.wavelength)?.with_direction(it.direction)?;
    Ok(wave.with_steepness(it.steepness)?.with_phase(it.phase)?)
}

fn water(options: &McWaterOptions) -> Result<Water> {
    let mut water = Water::new(fluid(options.density)?).with_level(options.level)?.with_z_up(options.z_up)?;
    water = given(options.gravity).into_iter().try_fold(water, Water::with_gravity)?;
    water = given(options.depth).into_iter().try_fold(water, Water::with_depth)?;
    water = options.floor.get().copied().into_iter().try_fold(water, Water::with_floor)?;
    if let Some(&wind) = options.wind.array::<3>() {
        water = water.with_wind(wind, AIR_DENSITY)?;
    }
    if let Some(height) = given(options.significant_height) {
        let sea = SeaState::new(height, options.peak_period)?.with_direction(options.sea_direction)?;
        water = water.with_sea(sea.with_seed(options.seed))?;
    }
    let waves = options.waves.each(options.wave_count)?.iter().map(wave).collect::<Result<Vec<_>>>()?;
    Ok(water.with_current(options.current)?.with_waves(&waves)?)
}

#[unsafe(no_mangle)]
pub extern "C" fn mc_water_new(options: In<McWaterOptions>, out: Out<*mut McWater>) -> McStatus {
    status(|| out.create(|| water(&options.options()?).map(McWater)))
}

/// At a point of three numbers.
#[unsafe(no_mangle)]
pub extern "C" fn mc_water_sample(
    water: In<McWater>,
    point: In<f64>,
    time: f64,
    out: Out<McWaterSample>,
) -> McStatus {
    status(|| {
        let point: [f64; 3] = *point.array().context("the point is null")?;
        let it = water.need("the water")?.0.sample(point, time)?.context("there is no water there")?;
        out.result(McWaterSample {
            size: 0,
            height: it.height,
            normal: it.normal,
            velocity: it.velocity,
            pressure: it.pressure,
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mc_water_free(water: Out<McWater>) {
    water.free();
}
