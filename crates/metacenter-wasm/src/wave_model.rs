//! A solved model, which passes from module to module as the bytes of its file.

use crate::Result;
use crate::options::{FromJs, expected};
use metacenter::WaveModel;
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RawWaveModel(WaveModel);

#[wasm_bindgen]
impl RawWaveModel {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(WaveModel::from_bytes(bytes)?))
    }

    pub fn fit_error(&self) -> f64 {
        self.0.fit_error()
    }

    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }
}

/// This takes the `RawWaveModel`, which is no longer the caller's to free.
impl FromJs for WaveModel {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let raw = RawWaveModel::try_from_js_value(value.clone());
        raw.map(|raw| raw.0).map_err(|_| expected(name, "a WaveModel"))
    }
}
