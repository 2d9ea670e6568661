//! The shapes of an engine's colliders, where the core cannot make them.

use crate::Result;
use crate::repair::described;
use crate::shape::{RawShape, triples};
use metacenter_io::colliders::{rounded_planar, rounded_solid, voxels_planar, voxels_solid};
use metacenter_io::{unite_planar, unite_solid};
use wasm_bindgen::prelude::*;

/// This takes the parts.
#[wasm_bindgen]
pub fn unite(parts: Vec<RawShape>, is_planar: bool) -> Result<JsValue> {
    Ok(if is_planar {
        described(&unite_planar(
            &parts.iter().map(|part| part.planar().cloned()).collect::<Result<Vec<_>>>()?,
        )?)
    } else {
        described(&unite_solid(&parts.iter().map(|part| part.solid().cloned()).collect::<Result<Vec<_>>>()?)?)
    })
}

#[wasm_bindgen]
pub fn rounded(points: &[f64], radius: f64, is_planar: bool) -> Result<Vec<u8>> {
    Ok(if is_planar {
        rounded_planar(points.as_chunks().0, radius)?.to_bytes()
    } else {
        rounded_solid(triples(points, "the points")?, radius)?.to_bytes()
    })
}

#[wasm_bindgen]
pub fn voxels(cells: &[i32], x: f64, y: f64, z: Option<f64>) -> Result<Vec<u8>> {
    Ok(match z {
        Some(z) => voxels_solid(cells.as_chunks().0, [x, y, z])?.to_bytes(),
        None => voxels_planar(cells.as_chunks().0, [x, y])?.to_bytes(),
    })
}
