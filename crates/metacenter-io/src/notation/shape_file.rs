//! Reads a shape from a file, and repairs it.

use super::primitive::{self, AnyShape};
use super::source::{ShapeRequest, Source};
use crate::cautions::PLAUSIBLE_SIZES;
use crate::{
    Doubt, Fault, MeshFile, ReadError, RepairError, RepairOptions, TriangleMesh, read_mesh, read_outline,
};
use anyhow::{Result, anyhow, ensure};
use glam::{DVec2, DVec3};
use metacenter::Axis;
use std::path::Path;

/// A file this large takes long enough to need a sign of life.
const LONG_LOAD: u64 = 2_000_000;

impl ShapeRequest {
    /// A relative path is taken from `folder`. `progress` is told of each stage of a long load.
    pub fn open(&self, folder: &Path, progress: &dyn Fn(&str)) -> Result<(AnyShape, Source)> {
        self.read(|unit, up, source| match primitive::parse(&self.shape, source.meters_per_unit, folder)? {
            Some(shape) => self.scaled(shape, source.scale),
            None => read(&folder.join(&self.shape), self, unit, up, source, progress),
        })
    }

    /// For a mesh that comes from no file. By default y is up.
    pub fn repair(&self, mesh: TriangleMesh) -> Result<(AnyShape, Source)> {
        let file = MeshFile::new(mesh, Some(1.0), Axis::Y, Vec::new());
        self.read(|unit, up, source| repaired(file, self, unit, up, source).map(AnyShape::Solid))
    }
}

/// `unit` and `up` are what the user gave; `up` becomes the format's own if they gave none.
fn read(
    path: &Path,
    args: &ShapeRequest,
    unit: Option<f64>,
    up: &mut Option<Axis>,
    source: &mut Source,
    progress: &dyn Fn(&str),
) -> Result<AnyShape> {
    source.files.push(path.to_owned());
    let is_long = path.metadata().is_ok_and(|found| found.len() > LONG_LOAD);
    let progress = if is_long { progress } else { &|_: &str| () };
    progress("reading");
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let (shape, size) = match read_mesh(path) {
        Err(ReadError::UnknownExtension { .. }) if extension == "svg" || extension == "csv" => {
            ensure!(!args.mirror, "--mirror is for a mesh file");
            let file = read_outline(path)?;
            source.warnings.extend(file.warnings);
            settle_unit(source, args, unit.or(file.meters_per_unit));
            let shape = file.shape.scaled((source.scale.truncate() * source.meters_per_unit).into())?;
            let [low, high] = shape.bounds().map(DVec2::from);
            (AnyShape::Planar(shape), (high - low).max_element())
        }
        file => {
            let file = file?;
            source.files.extend(file.siblings.iter().map(|name| path.with_file_name("").join(name)));
            progress(&format!("checking and repairing {} triangles", file.mesh.triangles.len()));
            let shape = repaired(file, args, unit, up, source)?;
            let [low, high] = shape.bounds().map(DVec3::from);
            (AnyShape::Solid(shape), (high - low).max_element())
        }
    };
    if unit.is_none() && args.scale.is_none() && !PLAUSIBLE_SIZES.contains(&size) {
        let (flag, size) =
            (if size > 1.0 { "--units mm" } else { "--units m" }, format!("{size:.4e}").parse::<f64>()?);
        source.warnings.push(format!(
            "it is {size} m across, so its units may be wrong; --units or --scale sets them, as in {flag}"
        ));
        // One warning is enough.
        source.unit_is_assumed = false;
    }
    Ok(shape)
}

fn settle_unit(source: &mut Source, args: &ShapeRequest, declared: Option<f64>) {
    source.meters_per_unit = declared.unwrap_or(1.0);
    source.unit_is_assumed = declared.is_none() && args.scale.is_none();
}

fn repaired(
    file: MeshFile,
    args: &ShapeRequest,
    unit: Option<f64>,
    up: &mut Option<Axis>,
    source: &mut Source,
) -> Result<metacenter::solid::Shape> {
    source.warnings.extend(file.warnings);
    settle_unit(source, args, unit.or(file.meters_per_unit));
    let mut options = RepairOptions::default();
    (options.up, options.mirror, options.strict) = (*up.get_or_insert(file.up), args.mirror, args.strict);
    let repaired =
        file.mesh.scaled((source.scale * source.meters_per_unit).into()).to_shape_with(options).map_err(
            |error| match error {
                RepairError::HalfHull { .. } => {
                    anyhow!("{error}; --mirror completes it (if that opening is its deck, set --up)")
                }
                RepairError::Strict { .. } => anyhow!("{error}; leave out --strict to allow it"),
                other => other.into(),
            },
        )?;
    source.repairs = repaired.repairs.iter().map(ToString::to_string).collect();
    let approximations =
        repaired.repairs.iter().filter(|repair| matches!(repair.fault, Fault::Approximated { .. }));
    source.warnings.extend(approximations.map(ToString::to_string));
    if args.flooded && repaired.repairs.iter().any(|repair| repair.fault == Fault::OpenDeck) {
        source.warnings.push("it is a single skin, with no material apart from its inside, so --flooded counts it as a decked solid".to_owned());
    }
    let advised = |doubt: &Doubt| match doubt {
        Doubt::OpenSide { .. } if !args.mirror => format!("{doubt}, and --mirror completes it"),
        _ => doubt.to_string(),
    };
    source.doubts = repaired.doubts.iter().map(advised).collect();
    (source.patched, source.rims) = (repaired.patched, repaired.rims);
    Ok(repaired.shape)
}
