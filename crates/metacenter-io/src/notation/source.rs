//! Opens the shape that a user names, in metres and with its axes settled.

use super::primitive::AnyShape;
use super::quantity::{self, flag, lookup};
use super::section::{Section, switch, text};
use crate::LENGTH_UNITS;
use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use metacenter::Axis;
use std::path::PathBuf;

pub const AXES: &[(&str, Axis)] = &[
    ("x", Axis::X),
    ("-x", Axis::NegX),
    ("y", Axis::Y),
    ("-y", Axis::NegY),
    ("z", Axis::Z),
    ("-z", Axis::NegZ),
];

/// A file or a primitive, and how to read it, as the user wrote them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShapeRequest {
    pub shape: String,
    pub units: Option<String>,
    pub scale: Option<String>,
    pub up: Option<String>,
    pub forward: Option<String>,
    pub flooded: bool,
    pub mirror: bool,
    pub strict: bool,
}

/// Where a shape came from, and how it was read.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub name: String,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// Whether neither the file nor the user gave its unit.
    pub unit_is_assumed: bool,
    pub meters_per_unit: f64,
    pub scale: DVec3,
    pub repairs: Vec<String>,
    pub warnings: Vec<String>,
    /// Where repair may have changed the shape.
    pub doubts: Vec<String>,
    /// The corners of holes that were closed.
    pub patched: Vec<[f64; 3]>,
    /// The edges of the open decks that were closed.
    pub rims: Vec<Vec<[f64; 3]>>,
}

impl ShapeRequest {
    /// From the keys of those names, each checked at its own line. With no `shape`, that is left empty.
    pub fn of(section: &Section) -> Result<Self> {
        let checked = |key, check: fn(&str) -> Result<()>| {
            section.get(key, |value| text(value).and_then(|written| check(&written).map(|()| written)))
        };
        Ok(Self {
            shape: section.get("shape", text)?.unwrap_or_default(),
            units: checked("units", |name| unit(name).map(drop))?,
            scale: checked("scale", |factors| scale(factors).map(drop))?,
            up: checked("up", |name| up(name).map(drop))?,
            forward: checked("forward", |name| forward(name).map(drop))?,
            flooded: section.get("flooded", switch)?.unwrap_or(false),
            mirror: section.get("mirror", switch)?.unwrap_or(false),
            strict: false,
        })
    }

    /// For a shape that has been made already, in the units that are asked for.
    pub fn apply_to(&self, shape: AnyShape) -> Result<(AnyShape, Source)> {
        self.read(|_, _, source| self.scaled(shape, source.scale * source.meters_per_unit))
    }

    pub(super) fn scaled(&self, shape: AnyShape, scale: DVec3) -> Result<AnyShape> {
        ensure!(!self.mirror, "--mirror is for a mesh file");
        Ok(match shape {
            AnyShape::Planar(shape) => AnyShape::Planar(shape.scaled([scale.x, scale.y])?),
            AnyShape::Solid(shape) => AnyShape::Solid(shape.scaled(scale.into())?),
        })
    }

    /// `make` is given the unit and the up axis, where the user named them.
    pub(super) fn read(
        &self,
        make: impl FnOnce(Option<f64>, &mut Option<Axis>, &mut Source) -> Result<AnyShape>,
    ) -> Result<(AnyShape, Source)> {
        let (unit, scale) = (flag("units", &self.units, unit)?, flag("scale", &self.scale, scale)?);
        let (mut up, forward) = (flag("up", &self.up, up)?, flag("forward", &self.forward, forward)?);
        let (name, scale) = (shortened(&self.shape), scale.unwrap_or(DVec3::ONE));
        let mut source =
            Source { name: name.clone(), meters_per_unit: unit.unwrap_or(1.0), scale, ..Source::default() };
        let shape = match make(unit, &mut up, &mut source).context(name)? {
            AnyShape::Planar(shape) => {
                ensure!(
                    up != Some(Axis::Z) && forward.is_none(),
                    "a 2D shape has y up and +x to starboard: drop --up and --forward"
                );
                AnyShape::Planar(if self.flooded { shape.flooded() } else { shape })
            }
            AnyShape::Solid(shape) => {
                let shape = shape.with_axes(up.unwrap_or(Axis::Y), forward)?;
                AnyShape::Solid(if self.flooded { shape.flooded() } else { shape })
            }
        };
        Ok((shape, source))
    }
}

fn unit(name: &str) -> Result<f64> {
    lookup("unit", name, LENGTH_UNITS)
}

fn up(name: &str) -> Result<Axis> {
    lookup("up axis", name, &[("y", Axis::Y), ("z", Axis::Z)])
}

fn forward(name: &str) -> Result<Axis> {
    lookup("axis", name.trim_start_matches('+'), AXES)
}

fn scale(text: &str) -> Result<DVec3> {
    let factors = match quantity::list(text, quantity::number)?[..] {
        [all] => DVec3::splat(all),
        [x, y] => DVec3::new(x, y, 1.0),
        [x, y, z] => DVec3::new(x, y, z),
        _ => bail!("give one factor, or one for each axis"),
    };
    ensure!(factors.abs().min_element() > 0.0, "a scale of zero leaves nothing to float");
    Ok(factors)
}

/// A polygon can be thousands of characters long.
fn shortened(name: &str) -> String {
    match name.char_indices().nth(60).filter(|_| name.starts_with("polygon:")) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}
