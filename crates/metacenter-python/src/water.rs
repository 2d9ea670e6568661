//! Water, from the fields of Python's classes.

use crate::convert::{Density, Numbers, Result};
use anyhow::ensure;
use metacenter::{AIR_DENSITY, HeightField, SeaState, Wave};
use metacenter_io::notation::quantity::{SPECTRA, lookup};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

#[pyclass(frozen, module = "metacenter._native")]
pub struct Water(pub metacenter::Water);

#[derive(FromPyObject)]
struct GivenWave {
    amplitude: f64,
    wavelength: f64,
    direction: f64,
    steepness: f64,
    phase: f64,
}

impl GivenWave {
    fn wave(&self) -> std::result::Result<Wave, metacenter::Error> {
        let wave = Wave::new(self.amplitude, self.wavelength)?.with_direction(self.direction)?;
        wave.with_phase(self.phase)?.with_steepness(self.steepness)
    }
}

#[derive(FromPyObject)]
pub struct GivenSea {
    significant_height: f64,
    peak_period: f64,
    spectrum: String,
    direction: f64,
    spread: Option<f64>,
    seed: Option<u64>,
    wave_count: Option<usize>,
}

impl GivenSea {
    pub fn sea(&self) -> anyhow::Result<SeaState> {
        let sea = SeaState::new(self.significant_height, self.peak_period)?.with_direction(self.direction)?;
        let sea = sea.with_spectrum(lookup("spectrum", &self.spectrum, SPECTRA)?);
        let sea = self.spread.into_iter().try_fold(sea, SeaState::with_spread)?;
        let sea = self.seed.into_iter().fold(sea, SeaState::with_seed);
        Ok(self.wave_count.into_iter().try_fold(sea, SeaState::with_wave_count)?)
    }
}

#[derive(FromPyObject)]
struct GivenField<'py> {
    heights: PyReadonlyArrayDyn<'py, f32>,
    spacing: f64,
    origin: [f64; 2],
    velocities: Option<PyReadonlyArrayDyn<'py, f32>>,
    tiled: bool,
}

impl GivenField<'_> {
    fn field(&self) -> anyhow::Result<HeightField> {
        let Self { heights, spacing, origin, velocities, tiled } = self;
        ensure!(heights.ndim() == 2, "heights must have the shape (rows, columns)");
        let field =
            HeightField::grid(*origin, *spacing, heights.shape()[1], heights.as_slice()?.to_vec(), *tiled)?;
        let Some(velocities) = velocities else { return Ok(field) };
        ensure!(matches!(velocities.shape(), [_, _, 2]), "velocities must have the shape (rows, columns, 2)");
        let pairs = velocities.as_slice()?.as_chunks().0.to_vec();
        Ok(field.with_velocity_grid(*origin, *spacing, velocities.shape()[1], pairs, *tiled)?)
    }
}

#[derive(FromPyObject)]
struct GivenWater<'py> {
    fluid: Density,
    level: f64,
    gravity: Option<f64>,
    z_up: bool,
    depth: Option<f64>,
    floor: Option<f64>,
    current: Option<Numbers>,
    wind: Option<Numbers>,
    air_density: Option<f64>,
    waves: Vec<GivenWave>,
    sea: Option<GivenSea>,
    ramp: Option<f64>,
    height_field: Option<GivenField<'py>>,
}

impl GivenWater<'_> {
    fn water(&self) -> anyhow::Result<metacenter::Water> {
        use metacenter::Water;
        let mut water = Water::new(self.fluid.fluid()?).with_level(self.level)?.with_z_up(self.z_up)?;
        water = self.gravity.into_iter().try_fold(water, Water::with_gravity)?;
        water = self.depth.into_iter().try_fold(water, Water::with_depth)?;
        water = self.floor.into_iter().try_fold(water, Water::with_floor)?;
        if let Some(current) = &self.current {
            water = water.with_current(current.in_space("current")?)?;
        }
        if let Some(wind) = &self.wind {
            water = water.with_wind(wind.in_space("wind")?, self.air_density.unwrap_or(AIR_DENSITY))?;
        }
        water = water.with_waves(
            &self.waves.iter().map(GivenWave::wave).collect::<std::result::Result<Vec<_>, _>>()?,
        )?;
        if let Some(sea) = &self.sea {
            water = water.with_sea(sea.sea()?)?;
        }
        if let Some(field) = &self.height_field {
            ensure!(water.waves().is_empty(), "give the water waves or a height field, and not both");
            water = water.with_height_field(field.field()?);
        }
        Ok(self.ramp.into_iter().try_fold(water, Water::with_ramp)?)
    }
}

#[pymethods]
impl Water {
    #[new]
    fn new(given: GivenWater) -> Result<Self> {
        Ok(Self(given.water()?))
    }

    /// Ten numbers for each point: the height, the depth, the pressure, the density, the normal and the velocity.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        points: PyReadonlyArray1<f64>,
        time: f64,
    ) -> Result<Bound<'py, PyArray1<f64>>> {
        let (points, mut found) = (points.as_slice()?.as_chunks::<3>().0, Vec::new());
        for &point in points {
            match self.0.sample(point, time)? {
                Some(it) => {
                    let figures = [it.height, it.depth, it.pressure, it.density];
                    found.extend(figures.into_iter().chain(it.normal).chain(it.velocity));
                }
                None => found.extend([f64::NAN; 10]),
            }
            py.check_signals()?;
        }
        Ok(found.into_pyarray(py))
    }
}
