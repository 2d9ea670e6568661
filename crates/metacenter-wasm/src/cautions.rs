//! The command's warnings about a body, in words that suit JavaScript.

use crate::Result;
use crate::load::body_of;
use crate::options::{FromJs, Options};
use metacenter::{Fluid, Trim, solid};
use metacenter_io::cautions::{self, LARGEST_SOLID, PLAUSIBLE_SIZES};
use wasm_bindgen::prelude::*;

/// `source` says what reading and repair found.
#[wasm_bindgen]
pub fn warnings_about(
    shape: &[u8],
    load: &JsValue,
    fluid: &JsValue,
    source: &JsValue,
) -> Result<Vec<String>> {
    let (shape, fluid) = (solid::Shape::from_bytes(shape)?, Fluid::from_js(fluid, "the fluid")?);
    let (body, hollows, [low, high]) = (body_of(&shape, load)?, shape.hollows(), shape.bounds());
    let (patched, unit_is_assumed, is_solid): (Vec<[f64; 3]>, bool, bool) =
        Options::read(source, "the source", |source| {
            Ok((source.need("patched")?, source.need("unitIsAssumed")?, source.need("isSolid")?))
        })?;
    let size = (0..3).map(|axis| high[axis] - low[axis]).fold(0.0, f64::max);
    let odd = match () {
        () if !PLAUSIBLE_SIZES.contains(&size) => Some("unlikely"),
        () if is_solid && size > LARGEST_SOLID => Some("large for one solid piece"),
        () => cautions::is_lighter_than_air(&body).then_some("lighter than air at this mass"),
    };
    let unit = odd.filter(|_| unit_is_assumed).map(|odd| {
        format!(
            "the file gives no unit, and in metres it is {size:.3} m across, which is {odd}; set its units to correct or confirm that"
        )
    });
    let skin = (is_solid && hollows.iter().any(|hollow| hollow.is_inside_skin))
        .then(|| "the hull is a single skin, and a density counts it as solid; give a mass or a waterline for a real boat".to_owned());
    // A body that sinks has no rest and no curve to be warned of.
    let surface = body.rest_in(fluid).ok().and_then(|rest| rest.surface);
    let keel = surface.and_then(|surface| cautions::keel_rise(&shape, shape.midship()?.keel, &surface)).map(
        |(rise, _)| {
            format!(
                "its draft is measured from its lowest point, which is {rise:.3} m below its bottom amidships"
            )
        },
    );
    let leak = surface.and_then(|surface| cautions::patch_under(&patched, &surface)).map(|[x, y, z]| {
        format!("a hole that was patched lies below the waterline, at ({x:.3}, {y:.3}, {z:.3}); if it is real, the hull leaks")
    });
    let deck = cautions::deck(&body, &hollows, fluid).ok().flatten().map(|_| {
        "a hollow is counted as dry and buoyant up to its rim, but it may be a deck inside bulwarks with freeing ports".to_owned()
    });
    let puddle = cautions::puddle_heel(&body, &hollows, fluid, Trim::Free).ok().flatten().map(|heel| {
        format!("at {:.1}° of heel the rim of a shallow hollow goes under; the curve ignores it, but if it is a hatch or a vent it floods there", heel.to_degrees())
    });
    let patch = cautions::patch_heel(&body, &patched, fluid, Trim::Free).ok().flatten().map(|heel| {
        format!("at {:.1}° of heel a hole that was patched goes under; the curve counts it as watertight, but if it is real it floods there", heel.to_degrees())
    });
    Ok([unit, skin, keel, leak, deck, puddle, patch].into_iter().flatten().collect())
}
