//! A shape in any module. Each has its own memory, so shapes pass between them as bytes.

use crate::options::{FromJs, choice, expected};
use crate::value::ToJs;
use crate::{Either, Result};
use metacenter::{Axis, planar, solid};
use wasm_bindgen::prelude::*;

const AXES: &[(&str, Axis)] = &[
    ("x", Axis::X),
    ("y", Axis::Y),
    ("z", Axis::Z),
    ("-x", Axis::NegX),
    ("-y", Axis::NegY),
    ("-z", Axis::NegZ),
];

impl FromJs for Axis {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        choice(value, name, AXES)
    }
}

impl ToJs for Axis {
    fn to_js(&self) -> JsValue {
        AXES.iter().find(|entry| entry.1 == *self).map(|entry| entry.0).to_js()
    }
}

#[wasm_bindgen]
pub struct RawShape(pub(crate) Either<planar::Shape, solid::Shape>);

impl From<planar::Shape> for RawShape {
    fn from(shape: planar::Shape) -> Self {
        Self(Either::Planar(shape))
    }
}

impl From<solid::Shape> for RawShape {
    fn from(shape: solid::Shape) -> Self {
        Self(Either::Solid(shape))
    }
}

#[cfg(any(feature = "core", feature = "tank", feature = "files"))]
pub fn triples<'a, T>(flat: &'a [T], name: &str) -> Result<&'a [[T; 3]]> {
    match flat.as_chunks() {
        (whole, []) => Ok(whole),
        _ => Err(expected(&format!("the length of {name}"), "a multiple of three")),
    }
}

#[cfg(any(feature = "core", feature = "tank", feature = "files"))]
impl RawShape {
    pub(crate) fn solid(&self) -> Result<&solid::Shape> {
        if let Either::Solid(shape) = &self.0 { Ok(shape) } else { Err(expected("the shape", "3D")) }
    }

    pub(crate) fn planar(&self) -> Result<&planar::Shape> {
        if let Either::Planar(shape) = &self.0 { Ok(shape) } else { Err(expected("the shape", "2D")) }
    }
}

#[wasm_bindgen]
impl RawShape {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let planar = |error| planar::Shape::from_bytes(bytes).map(Self::from).map_err(|_| error);
        Ok(solid::Shape::from_bytes(bytes).map(Self::from).or_else(planar)?)
    }
}

impl<D: metacenter::Dimension> FromJs for metacenter::Shape<D> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let bytes: &js_sys::Uint8Array = value.dyn_ref().ok_or_else(|| expected(name, "a Shape"))?;
        Ok(Self::from_bytes(&bytes.to_vec())?)
    }
}
