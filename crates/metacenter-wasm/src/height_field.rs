//! A surface of the user's own: from functions, or from a grid.

use crate::Result;
use crate::options::{FromJs, Options, expected};
use js_sys::{Float32Array, Function, Reflect};
use metacenter::HeightField;
use wasm_bindgen::prelude::*;

/// JavaScript keeps a list of what a height function has thrown. The place in that list travels in the spare bits
/// of a NaN, which the library returns in the error of the body that asked, in whatever order it steps them.
const THROWN: u64 = 0x7ff8_0001 << 32;

fn marked_nan(place: u32) -> f64 {
    f64::from_bits(THROWN | u64::from(place))
}

/// Why a body failed, with the place of what the height function threw for it, if it did.
#[cfg(feature = "core")]
pub fn failure(body: usize, error: &metacenter::Error) -> JsValue {
    let bits = if let metacenter::Error::InvalidValue { value, .. } = error { value.to_bits() } else { 0 };
    let thrown = (bits >> 32 == THROWN >> 32).then_some(bits as u32);
    crate::value::object! { index: body as u32, message: error.to_string(), thrown: thrown }
}

impl FromJs for Function {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        value.clone().dyn_into().map_err(|_| expected(name, "a function"))
    }
}

/// A NaN fails only the body that asked.
fn number_from(function: &Function, [x, z, time]: [f64; 3]) -> impl Fn(Option<&str>) -> f64 {
    let result = function.call3(&JsValue::UNDEFINED, &x.into(), &z.into(), &time.into());
    move |key| match &result {
        Ok(value) => {
            let part = key.map_or(value.clone(), |key| Reflect::get(value, &key.into()).unwrap_or_default());
            // A 2D velocity has no z.
            let absent = if key == Some("z") && part.is_undefined() { 0.0 } else { f64::NAN };
            part.as_f64().filter(|number| !number.is_nan()).unwrap_or(absent)
        }
        Err(place) => place.as_f64().map_or(f64::NAN, |place| marked_nan(place as u32)),
    }
}

impl FromJs for HeightField {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            let height: Function = options.need("height")?;
            let mut field = Self::timed(move |x, z, time| number_from(&height, [x, z, time])(None));
            if let Some(velocity) = options.get::<Function>("velocity")? {
                field = field.with_velocity(move |x, z, time| {
                    ["x", "y", "z"].map(Some).map(number_from(&velocity, [x, z, time]))
                });
            }
            options.apply("featureLength", field, Self::with_feature_length)
        })
    }
}

pub struct HeightGrid(pub HeightField);

struct Samples(Vec<f32>);

impl FromJs for Samples {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if !js_sys::Array::is_array(value) && !js_sys::ArrayBuffer::is_view(value) {
            return Err(expected(name, "a flat list of numbers, such as a Float32Array"));
        }
        Ok(Self(Float32Array::new(value).to_vec()))
    }
}

impl FromJs for HeightGrid {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            let (Samples(heights), columns) =
                (options.need("heights")?, options.need::<u32>("columns")? as usize);
            let (spacing, is_tiled, count) =
                (options.need("spacing")?, options.get("tiled")?.unwrap_or(false), heights.len());
            let origin = match options.get::<Vec<f64>>("origin")? {
                Some(origin) => origin.try_into().map_err(|_| expected("origin", "two numbers"))?,
                None => [0.0; 2],
            };
            let field = HeightField::grid(origin, spacing, columns, heights, is_tiled)?;
            let Some(Samples(velocities)) = options.get("velocities")? else { return Ok(Self(field)) };
            if velocities.len() != 2 * count {
                return Err(expected("velocities", "two numbers for each of the heights"));
            }
            Ok(Self(field.with_velocity_grid(
                origin,
                spacing,
                columns,
                velocities.as_chunks().0.to_vec(),
                is_tiled,
            )?))
        })
    }
}
