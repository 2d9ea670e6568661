use crate::Result;
use crate::height_field::HeightGrid;
use crate::options::{FromJs, Options, choice};
use crate::value::{ToJs, object};
use js_sys::Reflect;
use metacenter::{AIR_DENSITY, Fluid, SeaState, Spectrum, Water, WaterSample, Wave};
use wasm_bindgen::prelude::*;

impl FromJs for Wave {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            let wave = Self::new(options.need("amplitude")?, options.need("wavelength")?)?;
            let wave = options.apply("direction", wave, Self::with_direction)?;
            let wave = options.apply("steepness", wave, Self::with_steepness)?;
            options.apply("phase", wave, Self::with_phase)
        })
    }
}

impl FromJs for Spectrum {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        choice(value, name, &[("jonswap", Self::Jonswap), ("pierson-moskowitz", Self::PiersonMoskowitz)])
    }
}

impl FromJs for SeaState {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            let sea = Self::new(options.need("significantHeight")?, options.need("peakPeriod")?)?;
            let sea = sea.with_spectrum(options.get("spectrum")?.unwrap_or_default());
            let sea = options.apply("direction", sea, Self::with_direction)?;
            let sea = options.apply("spread", sea, Self::with_spread)?;
            let sea = options.get::<u32>("seed")?.map_or(sea, |seed| sea.with_seed(seed.into()));
            options.apply("waveCount", sea, |sea, count: u32| sea.with_wave_count(count as usize))
        })
    }
}

/// A vector in 2D or 3D.
pub struct AnyVector(pub [f64; 3]);

impl FromJs for AnyVector {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if Reflect::has(value, &"z".into()).unwrap_or(true) {
            FromJs::from_js(value, name).map(Self)
        } else {
            FromJs::from_js(value, name).map(|[x, y]: [f64; 2]| Self([x, y, 0.0]))
        }
    }
}

struct Wind {
    velocity: AnyVector,
    density: f64,
}

impl FromJs for Wind {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            Ok(Self {
                velocity: options.need("velocity")?,
                density: options.get("density")?.unwrap_or(AIR_DENSITY),
            })
        })
    }
}

impl<V: ToJs> ToJs for WaterSample<V> {
    fn to_js(&self) -> JsValue {
        object! {
            height: self.height,
            depth: self.depth,
            normal: self.normal,
            velocity: self.velocity,
            pressure: self.pressure,
            density: self.density,
        }
    }
}

struct Pool(AnyVector, AnyVector, Water);

impl FromJs for Pool {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            Ok(Self(options.need("min")?, options.need("max")?, options.need("water")?))
        })
    }
}

struct Blend(Water, f64, f64);

impl FromJs for Blend {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            Ok(Self(options.need("from")?, options.need("start")?, options.need("seconds")?))
        })
    }
}

impl FromJs for Water {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            let fluid = options.get("fluid")?.unwrap_or(Fluid::FRESH_WATER);
            let water =
                if options.get("poolsOnly")? == Some(true) { Self::pools_only() } else { Self::new(fluid) };
            let water = options.apply("level", water, Self::with_level)?;
            let water = options.apply("gravity", water, Self::with_gravity)?;
            let water = options.apply("zUp", water, Self::with_z_up)?;
            let water = options.apply("depth", water, Self::with_depth)?;
            let water =
                options.apply("current", water, |water, flow: AnyVector| water.with_current(flow.0))?;
            let water = options.apply("waves", water, |water, waves: Vec<Wave>| water.with_waves(&waves))?;
            let water = options.apply("sea", water, Self::with_sea)?;
            let water = options.apply("ramp", water, Self::with_ramp)?;
            let water = options.apply("floor", water, Self::with_floor)?;
            let mut water = options
                .apply("wind", water, |water, wind: Wind| water.with_wind(wind.velocity.0, wind.density))?;
            let fields =
                [options.get("heightField")?, options.get("heightGrid")?.map(|HeightGrid(field)| field)];
            if fields.iter().flatten().count() + usize::from(!water.waves().is_empty()) > 1 {
                return Err(JsError::new(
                    "give the water waves or a height field or a height grid, and only one of those",
                ));
            }
            water = fields.into_iter().flatten().fold(water, Self::with_height_field);
            for Pool(min, max, pool) in options.get::<Vec<_>>("pools")?.unwrap_or_default() {
                water = water.with_pool(min.0, max.0, pool)?;
            }
            options.apply("blend", water, |water, Blend(earlier, start, seconds)| {
                earlier.blend_to(water, start, seconds)
            })
        })
    }
}

#[wasm_bindgen]
pub struct RawWater(pub(crate) Water);

#[wasm_bindgen]
impl RawWater {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Self> {
        Water::from_js(options, "the water").map(Self)
    }
}

#[cfg(feature = "core")]
impl ToJs for Wave {
    fn to_js(&self) -> JsValue {
        object! {
            amplitude: self.amplitude(),
            wavelength: self.wavelength(),
            direction: self.direction(),
            steepness: self.steepness(),
            phase: self.phase(),
        }
    }
}

#[cfg(feature = "core")]
#[wasm_bindgen]
impl RawWater {
    pub fn sample(&self, point: &JsValue, time: f64) -> Result<JsValue> {
        Ok(self.0.sample(AnyVector::from_js(point, "the point")?.0, time)?.to_js())
    }

    pub fn heights(&self, points: &[f64], time: f64) -> Result<Vec<f64>> {
        Ok(self.0.heights(crate::shape::triples(points, "the points")?, time)?)
    }

    pub fn waves_at(&self, time: f64) -> JsValue {
        self.0.waves_at(time).to_js()
    }

    /// The options of a water that does not change, and that is the same as this one at this time.
    pub fn held_at(&self, time: f64) -> JsValue {
        let now = self.0.at(time);
        let wind = now.wind().map_or(
            JsValue::UNDEFINED,
            |(velocity, density)| object! { velocity: velocity, density: density },
        );
        let depth =
            Some(now.depth()).filter(|depth| depth.is_finite()).map_or(JsValue::UNDEFINED, Into::into);
        object! {
            fluid: now.fluid().density(), level: now.level(), current: now.current(), wind: wind, depth: depth,
            ramp: now.ramp(), waves: now.waves().to_vec(), gravity: now.gravity(), zUp: now.is_z_up(),
        }
    }

    pub fn describe(&self) -> JsValue {
        let frequencies: Vec<f64> =
            self.0.waves().iter().map(|wave| self.0.angular_frequency(wave)).collect();
        object! {
            fluid: self.0.fluid().density(),
            level: self.0.level(),
            gravity: self.0.gravity(),
            ramp: self.0.ramp(),
            waves: self.0.waves().to_vec(),
            frequencies: frequencies,
        }
    }
}
