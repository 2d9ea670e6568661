//! Making shapes, and making one from another.

use crate::options::FromJs;
use crate::shape::{RawShape, triples};
use crate::{Result, either};
use metacenter::{Axis, Shape};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl RawShape {
    pub fn cuboid(x: f64, y: f64, z: f64) -> Result<Self> {
        Ok(Shape::cuboid([x, y, z])?.into())
    }

    pub fn capsule(radius: f64, height: f64) -> Result<Self> {
        Ok(Shape::capsule(radius, height)?.into())
    }

    pub fn cylinder(radius: f64, height: f64) -> Result<Self> {
        Ok(Shape::cylinder(radius, height)?.into())
    }

    pub fn cone(radius: f64, height: f64) -> Result<Self> {
        Ok(Shape::cone(radius, height)?.into())
    }

    pub fn mesh(vertices: &[f64], triangles: &[u32]) -> Result<Self> {
        Ok(Shape::mesh(triples(vertices, "vertices")?, triples(triangles, "triangles")?)?.into())
    }

    pub fn rectangle(width: f64, height: f64) -> Result<Self> {
        Ok(Shape::rectangle([width, height])?.into())
    }

    pub fn stadium(radius: f64, height: f64) -> Result<Self> {
        Ok(Shape::stadium(radius, height)?.into())
    }

    pub fn polygon(outline: &JsValue, holes: &JsValue) -> Result<Self> {
        let (outline, holes) =
            (Vec::from_js(outline, "the points")?, Vec::<Vec<_>>::from_js(holes, "the holes")?);
        Ok(Shape::polygon_with_holes(&outline, &holes)?.into())
    }

    /// This takes the parts, which are no longer the caller's to free.
    pub fn compound(parts: Vec<Self>) -> Result<Self> {
        Ok(if parts.first().is_some_and(|first| first.planar().is_ok()) {
            Shape::compound(&parts.iter().map(|part| part.planar().cloned()).collect::<Result<Vec<_>>>()?)?
                .into()
        } else {
            Shape::compound(&parts.iter().map(|part| part.solid().cloned()).collect::<Result<Vec<_>>>()?)?
                .into()
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        either!(&self.0, shape => shape.to_bytes())
    }

    pub fn share(&self) -> Self {
        either!(&self.0, shape => shape.clone().into())
    }

    pub fn scaled(&self, factors: &JsValue) -> Result<Self> {
        Ok(either!(&self.0, shape => shape.scaled(FromJs::from_js(factors, "the scale")?)?.into()))
    }

    pub fn rotated(&self, rotation: &JsValue) -> Result<Self> {
        Ok(either!(&self.0, shape => shape.rotated(FromJs::from_js(rotation, "the rotation")?)?.into()))
    }

    pub fn translated(&self, offset: &JsValue) -> Result<Self> {
        Ok(either!(&self.0, shape => shape.translated(FromJs::from_js(offset, "the offset")?)?.into()))
    }

    pub fn flooded(&self) -> Self {
        either!(&self.0, shape => shape.flooded().into())
    }

    pub fn with_axes(&self, up: &JsValue, forward: Option<String>) -> Result<Self> {
        let forward = forward.map(|forward| Axis::from_js(&forward.into(), "forward")).transpose()?;
        Ok(self.solid()?.with_axes(Axis::from_js(up, "up")?, forward)?.into())
    }

    pub fn with_rim(&self, points: &JsValue) -> Result<Self> {
        Ok(self.solid()?.with_rim(&Vec::from_js(points, "the rim's points")?)?.into())
    }

    pub fn with_thickness(&self, thickness: f64) -> Result<Self> {
        Ok(self.planar()?.with_thickness(thickness)?.into())
    }
}
