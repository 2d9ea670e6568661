//! Shapes written out on the command line or in a scene, such as `box:1,0.4,1`.

use super::quantity::{length_in, list, unknown};
use anyhow::{Result, bail};
use metacenter::{Shape, planar, solid};
use std::path::Path;

pub enum AnyShape {
    Planar(planar::Shape),
    Solid(solid::Shape),
}

const FORMS: &[(&str, &str)] = &[
    ("box", "X,Y,Z"),
    ("sphere", "R"),
    ("cylinder", "R,HEIGHT"),
    ("capsule", "R,HEIGHT"),
    ("cone", "R,HEIGHT"),
    ("rect", "W,H"),
    ("circle", "R"),
    ("polygon", "x,y;x,y;x,y;… in quotes"),
];

/// The primitive that `text` describes, or `None` if it is a path. Bare sizes are in `unit` metres.
pub fn parse(text: &str, unit: f64, folder: &Path) -> Result<Option<AnyShape>> {
    let Some((kind, sizes)) = text.split_once(':') else { return Ok(None) };
    // One letter is a Windows drive.
    if kind.len() < 2
        || !kind.chars().all(char::is_alphabetic)
        || sizes.contains('/')
        || folder.join(text).exists()
    {
        return Ok(None);
    }
    let Some((kind, form)) = FORMS.iter().find(|(known, _)| known.eq_ignore_ascii_case(kind)) else {
        bail!(unknown("shape", kind, &FORMS.iter().map(|form| form.0).collect::<Vec<_>>()));
    };
    let numbers = |text: &str| list(text, |size| length_in(size, unit));
    if *kind == "polygon" {
        let corner = |text: &str| match numbers(text)?[..] {
            [x, y] => Ok([x, y]),
            _ => bail!("'{text}' is not a point; write polygon:{form}"),
        };
        let corners = sizes
            .split(';')
            .filter(|text| !text.trim().is_empty())
            .map(corner)
            .collect::<Result<Vec<_>>>()?;
        return Ok(Some(AnyShape::Planar(Shape::polygon(&corners)?)));
    }
    Ok(Some(match (*kind, &numbers(sizes)?[..]) {
        ("box", &[x, y, z]) => AnyShape::Solid(Shape::cuboid([x, y, z])?),
        ("sphere", &[radius]) => AnyShape::Solid(Shape::sphere(radius)?),
        ("cylinder", &[radius, height]) => AnyShape::Solid(Shape::cylinder(radius, height)?),
        ("capsule", &[radius, height]) => AnyShape::Solid(Shape::capsule(radius, height)?),
        ("cone", &[radius, height]) => AnyShape::Solid(Shape::cone(radius, height)?),
        ("rect", &[width, height]) => AnyShape::Planar(Shape::rectangle([width, height])?),
        ("circle", &[radius]) => AnyShape::Planar(Shape::circle(radius)?),
        _ => bail!("write it as {kind}:{form}"),
    }))
}
