//! Repair hands back plain data, from which any module can make the shape.

use crate::Result;
use crate::options::Options;
use crate::shape::{mesh_of, triples};
use crate::value::{list, object};
use metacenter_io::{RepairError, RepairOptions, Repaired, TriangleMesh};
use wasm_bindgen::prelude::*;

pub fn described(repaired: &Repaired) -> JsValue {
    let doubts = repaired.doubts.iter().map(ToString::to_string);
    object! {
        mesh: mesh_of(&repaired.shape),
        rims: repaired.rims,
        volume: repaired.shape.volume(),
        up: repaired.shape.up(),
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
