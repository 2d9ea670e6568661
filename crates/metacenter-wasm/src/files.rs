use crate::Result;
use crate::options::{Options, choice};
use crate::repair::{repaired, update};
use crate::value::{Bytes, object};
use js_sys::{Function, Uint8Array};
use metacenter_io::{LENGTH_UNITS, ReadError, RepairOptions, parse_mesh, parse_outline};
use wasm_bindgen::prelude::*;

/// The factor from a file's numbers to metres.
fn meters(options: &Options, declared: Option<f64>) -> Result<f64> {
    let unit = options.get("units")?.map(|name| choice(&name, "units", LENGTH_UNITS)).transpose()?;
    let scale: f64 = options.get("scale")?.unwrap_or(1.0);
    if !(scale.is_finite() && scale != 0.0) {
        return Err(crate::options::expected("scale", "finite and not zero"));
    }
    Ok(unit.or(declared).unwrap_or(1.0) * scale)
}

/// `sibling` returns the bytes of a file beside this one, or `undefined`.
#[wasm_bindgen]
pub fn read_mesh(name: &str, bytes: &[u8], sibling: &Function, options: &JsValue) -> Result<JsValue> {
    let file = parse_mesh(name, bytes, |path| {
        let found =
            sibling.call1(&JsValue::UNDEFINED, &path.into()).ok().and_then(|bytes| bytes.dyn_into().ok());
        found.map(|bytes: Uint8Array| bytes.to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    })
    .map_err(|error| match error {
        ReadError::Sibling { name, .. } => {
            JsError::new(&format!("it needs the file `{name}` too; give it in siblings, or export as .glb"))
        }
        other => other.into(),
    })?;
    let mut repair = RepairOptions::default();
    repair.up = file.up;
    let scale = Options::read(options, "the options", |options| {
        update(options, &mut repair)?;
        meters(options, file.meters_per_unit)
    })?;
    let repaired = repaired(&file.mesh.scaled([scale; 3]), repair)?;
    Ok(object! { repaired: repaired, warnings: file.warnings, hasUnit: file.meters_per_unit.is_some() })
}

#[wasm_bindgen]
pub fn read_outline(name: &str, bytes: &[u8], options: &JsValue) -> Result<JsValue> {
    let file = parse_outline(name, bytes)?;
    let scale = Options::read(options, "the options", |options| meters(options, file.meters_per_unit))?;
    Ok(object! { bytes: Bytes(file.shape.scaled([scale; 2])?.to_bytes()), repairs: file.warnings })
}
