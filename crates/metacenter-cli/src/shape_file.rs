//! Reads a shape from a file, and repairs it.

use crate::args::ShapeArgs;
use crate::primitive::AnyShape;
use crate::subject::{Source, point};
use anyhow::{Result, anyhow, ensure};
use indicatif::ProgressBar;
use metacenter::Axis;
use metacenter_io::{Doubt, Fault, RepairError, RepairOptions, read_mesh, read_outline};
use std::path::Path;

/// A file this large takes long enough to need a sign of life.
const LONG_LOAD: u64 = 2_000_000;
/// From a grain of rice to the longest ship, in metres.
const PLAUSIBLE: std::ops::Range<f64> = 0.002..460.0;

/// `unit` and `up` are what the user gave; `up` becomes the format's own if they gave none.
pub fn read(
    path: &Path,
    args: &ShapeArgs,
    unit: Option<f64>,
    up: &mut Option<Axis>,
    source: &mut Source,
) -> Result<AnyShape> {
    source.files.push(path.to_owned());
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let (shape, [low, high]) = if extension == "svg" || extension == "csv" {
        ensure!(!args.mirror, "--mirror is for a mesh file");
        let file = read_outline(path)?;
        source.warnings.extend(file.warnings);
        settle_unit(source, args, unit.or(file.meters_per_unit));
        let shape = file.shape.scaled((source.scale.truncate() * source.meters_per_unit).into())?;
        (AnyShape::Planar(shape.clone()), shape.bounds().map(point))
    } else {
        let progress = if path.metadata().is_ok_and(|found| found.len() > LONG_LOAD) {
            crate::progress::spinner("reading")
        } else {
            ProgressBar::hidden()
        };
        let shape = mesh(path, args, unit, up, source, &progress);
        progress.finish_and_clear();
        shape.map(|shape| (AnyShape::Solid(shape.clone()), shape.bounds().map(point)))?
    };
    let size = (high - low).max_element();
    if unit.is_none() && args.scale.is_none() && !PLAUSIBLE.contains(&size) {
        let (flag, size) =
            (if size > 1.0 { "--units mm" } else { "--units m" }, crate::figures::significant(size));
        source.warnings.push(format!(
            "it is {size} m across, so its units may be wrong; --units or --scale sets them, as in {flag}"
        ));
        // One warning is enough.
        source.unit_is_assumed = false;
    }
    Ok(shape)
}

fn settle_unit(source: &mut Source, args: &ShapeArgs, declared: Option<f64>) {
    source.meters_per_unit = declared.unwrap_or(1.0);
    source.unit_is_assumed = declared.is_none() && args.scale.is_none();
}

fn mesh(
    path: &Path,
    args: &ShapeArgs,
    unit: Option<f64>,
    up: &mut Option<Axis>,
    source: &mut Source,
    progress: &ProgressBar,
) -> Result<metacenter::solid::Shape> {
    let file = read_mesh(path)?;
    source.warnings.extend(file.warnings);
    source.files.extend(file.siblings.iter().map(|name| path.with_file_name("").join(name)));
    settle_unit(source, args, unit.or(file.meters_per_unit));
    let mut options = RepairOptions::default();
    (options.up, options.mirror, options.strict) = (*up.get_or_insert(file.up), args.mirror, args.strict);
    progress.set_message(format!("checking and repairing {} triangles", file.mesh.triangles.len()));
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
    source.patched = repaired.patched;
    Ok(repaired.shape)
}
