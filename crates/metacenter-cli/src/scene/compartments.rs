//! The `[[body.compartment]]`s of a scene's body.

use anyhow::{Context, Result, bail, ensure};
use metacenter::{Dimension, Fluid, Liquid, Shape, planar, solid};
use metacenter_io::notation::section::{Section, share, text};
use metacenter_io::notation::{AnyShape, SPACE_KEYS, ShapeRequest, quantity, space};
use metacenter_io::{Inside, cut_planar};
use std::any::Any;
use std::path::{Path, PathBuf};

const MOST_COMPARTMENTS: usize = 100;

/// Their liquids, each cut to the body's shape. The files that are read are added to `files`.
pub fn liquids<D: Dimension>(
    body: &Section,
    shape: &Shape<D>,
    fluid: Fluid,
    folder: &Path,
    files: &mut Vec<PathBuf>,
) -> Result<Vec<Liquid<D>>> {
    let (sections, request) = (body.children("compartment")?, ShapeRequest::of(body)?);
    if let Some(extra) = sections.get(MOST_COMPARTMENTS) {
        bail!("{}: a body can have at most {MOST_COMPARTMENTS} compartments", extra.line());
    }
    let mut spaces = Vec::new();
    let liquid = |section: &Section| {
        let (space, source) = space(
            &section.only(&format!("name {SPACE_KEYS} fill density permeability"))?,
            &request,
            shape.up(),
            folder,
        )?;
        files.extend(source.files);
        let density =
            section.get("density", |value| quantity::fluid(&text(value)?))?.unwrap_or(fluid).density();
        let permeability = section.get("permeability", |value| match share(value)? {
            share @ 1e-6..=1.0 => Ok(share),
            other => bail!("it must be above 0 and at most 1, but it is {other}"),
        })?;
        let inside = cut(&shape.enclosed(), space).with_context(|| section.line())?;
        let overlaps =
            spaces.iter().any(|other: &Shape<D>| Shape::compound(&[other.clone(), inside.clone()]).is_err());
        ensure!(
            !overlaps,
            "{}: this compartment overlaps another; make them meet at a bulkhead",
            section.line()
        );
        spaces.push(inside.clone());
        section.need("fill", |value| {
            Ok(Liquid::new(inside, share(value)?, density * permeability.unwrap_or(1.0))?)
        })
    };
    sections.iter().map(liquid).collect()
}

fn cut<D: Dimension>(hull: &Shape<D>, space: AnyShape) -> Result<Shape<D>> {
    let hull: &dyn Any = hull;
    let inside: Box<dyn Any> =
        match (space, hull.downcast_ref::<planar::Shape>(), hull.downcast_ref::<solid::Shape>()) {
            (AnyShape::Planar(space), Some(hull), _) => Box::new(cut_planar(hull, &space)?),
            (AnyShape::Solid(space), _, Some(hull)) => Box::new(Inside::of(hull).cut(&space)?),
            _ => bail!("a compartment must be 2D in a 2D body, and 3D in a 3D one"),
        };
    let inside = inside.downcast::<Option<Shape<D>>>().ok().and_then(|inside| *inside);
    inside.context("the compartment misses its body; give it in the axes of the body's shape")
}
