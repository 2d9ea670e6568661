//! Warnings about what a stability figure takes for granted.

use crate::figures::{counted, degrees, significant};
use crate::subject::Subject;
use anyhow::Result;
use metacenter::{Body, Dimension, Hollow, Plane, TableRow, Trim};
use metacenter_io::cautions::{deck, deck_under, keel_rise, patch_heel, puddle_heel};

/// About openings that the righting curve does not count: puddles, and holes that repair closed.
pub fn ignored_openings<D: Dimension>(
    subject: &Subject<D>,
    body: &Body<D>,
    trim: Trim,
) -> Result<Vec<String>> {
    let puddles: Vec<_> = subject.hollows.iter().filter(|hollow| hollow.is_puddle).collect();
    let puddle = puddle_heel(body, &subject.hollows, subject.fluid, trim)?.map(|heel| {
        format!(
            "at {} of heel the rim of a shallow hollow goes under; the curve ignores {}, of {} in all, but if one is a hatch or a vent it floods there",
            degrees(heel),
            counted(puddles.len(), "such puddle"),
            subject.figures.volume.write(puddles.iter().map(|puddle| puddle.volume).sum())
        )
    });
    let patch = patch_heel(body, &subject.source.patched, subject.fluid, trim)?.map(|heel| {
        format!("at {} of heel a hole that was patched goes under; the curve counts it as watertight, but if it is real it floods there", degrees(heel))
    });
    Ok(puddle.into_iter().chain(patch).collect())
}

fn lid<D: Dimension>(subject: &Subject<D>, well: &Hollow<D>) -> String {
    format!(
        "the hollow of {} around {} is counted as dry and buoyant up to its rim; if it is a deck inside bulwarks with freeing ports, give --flooded",
        subject.figures.volume.write(well.volume),
        subject.figures.point(well.center)
    )
}

/// About a hollow that looks like a deck, since its floor is above the water or high in the hull.
pub fn bulwarks<D: Dimension>(subject: &Subject<D>, body: &Body<D>) -> Result<Option<String>> {
    Ok(deck(body, &subject.hollows, subject.fluid)?.map(|well| lid(subject, well)))
}

/// About a hole that was patched, and lies under water at the body's rest.
pub fn leak<D: Dimension>(subject: &Subject<D>, body: &Body<D>) -> Option<String> {
    let rest = (!subject.source.patched.is_empty()).then(|| body.rest_in(subject.fluid))?;
    subject.leak_under(&rest.ok()?.surface?)
}

/// About a draft that is measured from something below the keel.
pub fn raised_keel<D: Dimension>(subject: &Subject<D>, surface: &Plane<D>) -> Option<String> {
    let keel = subject.midship().filter(|_| subject.baseline.is_none())?.keel;
    keel_rise(&subject.shape, keel, surface).map(|(rise, draft)| {
        format!(
            "draft, KB, KM and the form coefficients are measured from its lowest point, which is {} below its bottom amidships; --baseline {} measures them from there",
            subject.figures.length(rise),
            significant(if keel.abs() < 1e-5 * draft { 0.0 } else { keel })
        )
    })
}

/// About a hydrostatic table at these waterlines.
pub fn of_table<D: Dimension>(subject: &Subject<D>, rows: &[TableRow<D>], waterlines: &[f64]) -> Vec<String> {
    let surfaces = || rows.iter().map(|row| &row.hydrostatics.surface);
    let leak = surfaces().find_map(|surface| subject.leak_under(surface));
    let keel = surfaces().find_map(|surface| raised_keel(subject, surface));
    [leak, keel, deck_under(&subject.shape, &subject.hollows, waterlines).map(|well| lid(subject, well))]
        .into_iter()
        .flatten()
        .collect()
}
