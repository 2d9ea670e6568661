//! The space that a compartment takes up, in a scene or in a vessel file.

use super::primitive::AnyShape;
use super::section::{Section, rows};
use super::source::{AXES, ShapeRequest, Source};
use anyhow::{Result, bail, ensure};
use glam::DVec3;
use metacenter::{Axis, Shape};
use std::path::Path;
use toml::de::DeValue;

/// The keys that [`space`] reads.
pub const SPACE_KEYS: &str = "box shape at units scale mirror";

/// A `box` between two corners, or a `shape` that is moved by `at`. That is in the units of `hull` unless it has its
/// own, and in its axes.
pub fn space(section: &Section, hull: &ShapeRequest, up: Axis, folder: &Path) -> Result<(AnyShape, Source)> {
    let own = ShapeRequest::of(section)?;
    if let Some(shape) = section.get("box", between_corners)? {
        let stray = ["shape", "at", "units", "scale", "mirror"].into_iter().find(|key| section.has(key));
        if let Some(key) = stray {
            bail!("{}: a box needs only its corners, in metres; leave this key out", section.place_of(key));
        }
        return Ok((shape, Source::default()));
    }
    ensure!(section.has("shape"), "{}: give it a `box = [[…], […]]` or a `shape = \"…\"`", section.line());
    let (units, scale) = (own.units.clone().or(hull.units.clone()), own.scale.clone().or(hull.scale.clone()));
    let up = AXES.iter().find(|axis| axis.1 == up).map(|axis| axis.0.to_owned());
    let request = ShapeRequest { units, scale, up, strict: hull.strict, ..own };
    let (shape, source) = section.need("shape", |_| request.open(folder, &|_| ()))?;
    let moved = section.get("at", |value| {
        Ok(match (&shape, &super::section::lengths(value)?[..]) {
            (AnyShape::Planar(shape), &[x, y]) => AnyShape::Planar(shape.translated([x, y])?),
            (AnyShape::Solid(shape), &[x, y, z]) => AnyShape::Solid(shape.translated([x, y, z])?),
            _ => bail!("give one number for each axis of the shape"),
        })
    })?;
    Ok((moved.unwrap_or(shape), source))
}

/// A box, or in 2D a rectangle.
pub fn between_corners(value: &DeValue) -> Result<AnyShape> {
    let corners = rows(value)?;
    let (is_planar, [a, b]) = match &corners.iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
        [[x0, y0], [x1, y1]] => (true, [DVec3::new(*x0, *y0, 0.0), DVec3::new(*x1, *y1, 1.0)]),
        [a @ [_, _, _], b @ [_, _, _]] => (false, [a, b].map(|corner| DVec3::from_slice(corner))),
        _ => bail!("write two opposite corners, such as [[0, -5, 0], [50, 5, 6]]"),
    };
    let (size, middle) = ((a - b).abs(), a.midpoint(b));
    ensure!(
        size.min_element() > 0.0,
        "its corners are level along one axis, so it is flat; give opposite ones"
    );
    Ok(match is_planar {
        true => AnyShape::Planar(Shape::rectangle([size.x, size.y])?.translated([middle.x, middle.y])?),
        false => AnyShape::Solid(Shape::cuboid(size.into())?.translated(middle.into())?),
    })
}
