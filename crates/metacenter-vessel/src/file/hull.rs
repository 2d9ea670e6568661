//! The `[hull]` of a vessel file.

use super::values::{pair, points};
use crate::hull::{Bilge, Hull};
use anyhow::{Context, Result, bail, ensure};
use metacenter::Fluid;
use metacenter_io::notation::quantity::lookup;
use metacenter_io::notation::section::{Section, length, number, text};
use metacenter_io::notation::{AnyShape, ShapeRequest, Source, between_corners};
use std::path::Path;

const KEYS: &str =
    "box shape units scale up forward baseline mirror flooded perpendiculars deck_edge bilge bilge_keel_area";

/// What the command line gives in place of a file's own keys.
pub struct Overrides<'a> {
    /// How the hull is read.
    pub shape: ShapeRequest,
    /// The hull's.
    pub baseline: Option<f64>,
    /// The vessel's.
    pub fluid: Option<Fluid>,
    /// It is told of each stage of a long load.
    pub progress: &'a dyn Fn(&str),
}

impl Default for Overrides<'_> {
    fn default() -> Self {
        Self { shape: ShapeRequest::default(), baseline: None, fluid: None, progress: &|_| () }
    }
}

/// The hull, how it was asked for, and where it came from.
pub fn read(section: Section, folder: &Path, overrides: &Overrides) -> Result<(Hull, ShapeRequest, Source)> {
    let (section, given) = (section.only(KEYS)?, overrides.shape.clone());
    let own = ShapeRequest::of(&section)?;
    let request = ShapeRequest {
        units: given.units.or(own.units),
        scale: given.scale.or(own.scale),
        up: given.up.or(own.up),
        forward: given.forward.or(own.forward),
        flooded: given.flooded || own.flooded,
        mirror: given.mirror || own.mirror,
        strict: given.strict,
        shape: own.shape,
    };
    ensure!(
        section.has("box") != section.has("shape"),
        "{}: give the hull either a `box = [[…], […]]` or a `shape = \"…\"`",
        section.line()
    );
    let as_box = section.get("box", |value| {
        ShapeRequest { up: request.up.clone().or(Some("z".into())), shape: "box".into(), ..request.clone() }
            .apply_to(solid(between_corners(value)?).map(AnyShape::Solid)?)
    })?;
    let (shape, source) =
        as_box.map_or_else(|| section.need("shape", |_| request.open(folder, overrides.progress)), Ok)?;
    let mut hull = Hull::new(solid(shape).with_context(|| section.place_of("shape"))?);

    hull = section.get("baseline", |value| Ok(hull.clone().with_baseline(length(value)?)?))?.unwrap_or(hull);
    hull = overrides.baseline.map_or(Ok(hull.clone()), |baseline| hull.with_baseline(baseline))?;
    let between = |[aft, forward]: [f64; 2]| Ok(hull.clone().with_perpendiculars(aft, forward)?);
    hull = section.get("perpendiculars", |value| between(pair(value)?))?.unwrap_or(hull);
    hull =
        section.get("deck_edge", |value| Ok(hull.clone().with_deck_edge(&points(value)?)?))?.unwrap_or(hull);
    let is_sharp =
        section.get("bilge", |value| lookup("bilge", &text(value)?, &[("round", false), ("sharp", true)]))?;
    hull = section
        .get("bilge_keel_area", |value| Ok(hull.clone().with_bilge(Bilge::Round(number(value)?))?))?
        .unwrap_or(hull);
    Ok((if is_sharp == Some(true) { hull.with_bilge(Bilge::Sharp)? } else { hull }, request, source))
}

pub fn solid(shape: AnyShape) -> Result<metacenter::solid::Shape> {
    match shape {
        AnyShape::Solid(shape) => Ok(shape),
        AnyShape::Planar(_) => bail!(
            "this is 2D, and a vessel is 3D; give a mesh, a table of offsets, or a box whose corners have x, y and z"
        ),
    }
}
