use crate::Result;
use crate::options::{FromJs, Options, choice, expected};
use crate::value::{ToJs, object};
use js_sys::{Function, Reflect};
use metacenter::{
    AIR_DENSITY, DENSITIES, Error, Fluid, HeightField, SeaState, Spectrum, Water, WaterSample, Wave,
};
use wasm_bindgen::prelude::*;

/// In kg/m³, given as a number or by name.
pub struct Density(pub f64);

fn number_or_name(value: &JsValue, name: &str, names: &[(&str, f64)]) -> Result<f64> {
    value.as_f64().map_or_else(|| choice(value, &format!("{name}, unless it is a number,"), names), Ok)
}

impl FromJs for Density {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        number_or_name(value, name, DENSITIES).map(Self)
    }
}

impl FromJs for Fluid {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let names = [("fresh", Self::FRESH_WATER.density()), ("sea", Self::SEA_WATER.density())];
        Ok(Self::new(number_or_name(value, name, &names)?)?)
    }
}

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

/// JavaScript keeps a list of what a height function has thrown. The place in that list travels in the spare bits
/// of a NaN, which the library returns in the error of the body that asked, in whatever order it steps them.
const THROWN: u64 = 0x7ff8_0001 << 32;

fn marked_nan(place: u32) -> f64 {
    f64::from_bits(THROWN | u64::from(place))
}

/// Why a body failed, with the place of what the height function threw for it, if it did.
#[cfg(feature = "core")]
pub fn failure(body: usize, error: &Error) -> JsValue {
    let bits = if let Error::InvalidValue { value, .. } = error { value.to_bits() } else { 0 };
    let thrown = (bits >> 32 == THROWN >> 32).then_some(bits as u32);
    object! { index: body as u32, message: error.to_string(), thrown: thrown }
}

impl FromJs for HeightField {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            let height: Function = options
                .need::<JsValue>("height")?
                .dyn_into()
                .map_err(|_| expected("height", "a function"))?;
            // A NaN fails only the body that asked.
            let field = Self::timed(move |x, z, time| {
                match height.call3(&JsValue::UNDEFINED, &x.into(), &z.into(), &time.into()) {
                    Ok(height) => height.as_f64().filter(|height| !height.is_nan()).unwrap_or(f64::NAN),
                    Err(place) => place.as_f64().map_or(f64::NAN, |place| marked_nan(place as u32)),
                }
            });
            options.apply("featureLength", field, Self::with_feature_length)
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

#[wasm_bindgen]
pub struct RawWater(pub(crate) Water);

#[wasm_bindgen]
impl RawWater {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Self> {
        Options::read(options, "the water", |options| {
            let water = Water::new(options.get("fluid")?.unwrap_or(Fluid::FRESH_WATER));
            let water = options.apply("level", water, Water::with_level)?;
            let water = options.apply("gravity", water, Water::with_gravity)?;
            let water = options.apply("zUp", water, Water::with_z_up)?;
            let water = options.apply("depth", water, Water::with_depth)?;
            let water =
                options.apply("current", water, |water, flow: AnyVector| water.with_current(flow.0))?;
            let water = options.apply("waves", water, |water, waves: Vec<Wave>| water.with_waves(&waves))?;
            let water = options.apply("sea", water, Water::with_sea)?;
            let water = options.apply("ramp", water, Water::with_ramp)?;
            let water = options.apply("floor", water, Water::with_floor)?;
            let water = options
                .apply("wind", water, |water, wind: Wind| water.with_wind(wind.velocity.0, wind.density))?;
            let is_wavy = !water.waves().is_empty();
            let water = options
                .apply("heightField", water, |water, field| Ok::<_, Error>(water.with_height_field(field)))?;
            if is_wavy && water.waves().is_empty() {
                return Err(JsError::new("give the water waves or a height field, and not both"));
            }
            Ok(Self(water))
        })
    }

    #[cfg(feature = "core")]
    pub fn sample(&self, point: &JsValue, time: f64) -> Result<JsValue> {
        Ok(self.0.sample(AnyVector::from_js(point, "the point")?.0, time)?.to_js())
    }

    #[cfg(feature = "core")]
    pub fn describe(&self) -> JsValue {
        let wave = |wave: &Wave| {
            object! {
                amplitude: wave.amplitude(),
                wavelength: wave.wavelength(),
                direction: wave.direction(),
                steepness: wave.steepness(),
                phase: wave.phase(),
                angularFrequency: self.0.angular_frequency(wave),
            }
        };
        object! {
            fluid: self.0.fluid().density(),
            level: self.0.level(),
            gravity: self.0.gravity(),
            ramp: self.0.ramp(),
            waves: crate::value::list(self.0.waves().iter().map(wave)),
        }
    }
}
