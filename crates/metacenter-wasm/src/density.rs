//! Densities, as numbers or by name.

use crate::Result;
use crate::options::{FromJs, choice};
use metacenter::{DENSITIES, Fluid};
use wasm_bindgen::JsValue;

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
