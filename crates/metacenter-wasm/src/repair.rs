//! Repair returns the bytes of a shape, and what was done to it.

use crate::Result;
use crate::options::Options;
use crate::shape::triples;
use crate::value::{Bytes, list, object};
use metacenter::Dimension;
use metacenter_io::{RepairError, RepairOptions, Repaired, TriangleMesh};
use wasm_bindgen::prelude::*;

pub fn described<D: Dimension>(repaired: &Repaired<D>) -> JsValue {
    let doubts = repaired.doubts.iter().map(ToString::to_string);
    object! {
        bytes: Bytes(repaired.shape.to_bytes()),
        doubts: list(doubts.clone().map(Into::into)),
        patched: repaired.patched,
        repairs: list(doubts.chain(repaired.repairs.iter().map(ToString::to_string)).map(Into::into)),
    }
}

pub fn update(options: &Options, repair: &mut RepairOptions) -> Result<()> {
    options.update("up", &mut repair.up)?;
    options.update("mirror", &mut repair.mirror)?;
    options.update("strict", &mut repair.strict)
}

pub fn repaired(mesh: &TriangleMesh, options: RepairOptions) -> Result<JsValue> {
    mesh.to_shape_with(options).map(|repaired| described(&repaired)).map_err(|error| match error {
        RepairError::HalfHull { .. } => JsError::new(&format!("{error}; the mirror option completes it")),
        other => other.into(),
    })
}

#[wasm_bindgen]
pub fn repair_mesh(vertices: &[f64], triangles: &[u32], options: &JsValue) -> Result<JsValue> {
    let (vertices, triangles) =
        (triples(vertices, "vertices")?.to_vec(), triples(triangles, "triangles")?.to_vec());
    let mut repair = RepairOptions::default();
    Options::read(options, "the options", |options| update(options, &mut repair))?;
    repaired(&TriangleMesh { vertices, triangles }, repair)
}
