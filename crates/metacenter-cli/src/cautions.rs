//! Warnings about what a stability figure takes for granted.

use crate::figures::{counted, degrees, significant};
use crate::subject::{Subject, point};
use anyhow::Result;
use metacenter::{Body, Dimension, Embed, Hollow, Plane, TableRow, Trim};

/// The criteria look no further, so an opening that is still dry here does not change them.
const LAST_HEEL: f64 = 40f64.to_radians();
/// A keel this far above the lowest point, as a share of the draft, makes the draft from that point misleading.
const RAISED_KEEL: f64 = 0.05;
/// The cosine of 30°. Past that, the lowest point is no longer taken for a keel.
const NEARLY_UPRIGHT: f64 = 0.866;

/// About openings that the righting curve does not count: puddles, and holes that repair closed.
pub fn ignored_openings<D: Dimension>(
    subject: &Subject<D>,
    body: &Body<D>,
    trim: Trim,
) -> Result<Vec<String>> {
    let dips = |points: Vec<D::Vector>| -> Result<Option<f64>> {
        let heel =
            if points.is_empty() { None } else { body.immersion_angle_in(subject.fluid, &points, trim)? };
        Ok(heel.filter(|heel| heel.abs() < LAST_HEEL))
    };
    let puddles: Vec<_> = subject.hollows.iter().filter(|hollow| hollow.is_puddle).collect();
    let puddle = dips(puddles.iter().flat_map(|puddle| puddle.rim.iter().copied()).collect())?.map(|heel| {
        format!(
            "at {} of heel the rim of a shallow hollow goes under; the curve ignores {}, of {} in all, but if one is a hatch or a vent it floods there",
            degrees(heel),
            counted(puddles.len(), "such puddle"),
            subject.figures.volume.write(puddles.iter().map(|puddle| puddle.volume).sum())
        )
    });
    // One that is under already has its own warning.
    let patch = dips(subject.source.patched.iter().map(|&corner| Embed::from_3d(corner)).collect())?.filter(|&heel| heel != 0.0).map(|heel| {
        format!("at {} of heel a hole that was patched goes under; the curve counts it as watertight, but if it is real it floods there", degrees(heel))
    });
    Ok(puddle.into_iter().chain(patch).collect())
}

/// The coordinates along up of the floor and the lowest rim of each hollow that is wide and open.
fn wells<D: Dimension>(subject: &Subject<D>) -> impl Iterator<Item = (&Hollow<D>, f64, f64)> {
    subject.hollows.iter().filter(|hollow| !hollow.is_puddle && !hollow.is_vent).filter_map(|hollow| {
        let rim = hollow.rim.iter().map(|&at| point(at).dot(subject.up())).fold(f64::MAX, f64::min);
        Some((hollow, hollow.floor?, rim))
    })
}

/// Whether a floor is in the upper half of the hull, where an open boat's is not.
fn is_high<D: Dimension>(subject: &Subject<D>, floor: f64, rim: f64) -> bool {
    floor > subject.bottom().midpoint(rim)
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
    for (well, floor, rim) in wells(subject) {
        let on_floor = point(well.center).reject_from_normalized(subject.up()) + subject.up() * floor;
        if is_high(subject, floor, rim)
            || body.immersion_angle_in(subject.fluid, &[Embed::from_3d(on_floor.to_array())], Trim::Free)?
                != Some(0.0)
        {
            return Ok(Some(lid(subject, well)));
        }
    }
    Ok(None)
}

/// The same for a table with no load, where one of its waterlines is above such a deck.
fn bulwarks_under<D: Dimension>(subject: &Subject<D>, waterlines: &[f64]) -> Option<String> {
    let is_awash = |&(_, floor, rim): &(_, f64, f64)| {
        is_high(subject, floor, rim) && waterlines.iter().any(|line| (floor..=rim).contains(line))
    };
    wells(subject).find(is_awash).map(|(well, ..)| lid(subject, well))
}

/// About a draft that is measured from something below the keel.
pub fn raised_keel<D: Dimension>(subject: &Subject<D>, surface: &Plane<D>) -> Option<String> {
    let keel = subject.midship().filter(|_| subject.baseline.is_none())?.keel;
    let (rise, draft) = (keel - subject.bottom(), subject.shape.draft_amidships(surface, subject.bottom())?);
    let is_upright = point(surface.up()).dot(subject.up()) > NEARLY_UPRIGHT;
    (is_upright && draft > 0.0 && rise > RAISED_KEEL * draft).then(|| {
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
    [leak, keel, bulwarks_under(subject, waterlines)].into_iter().flatten().collect()
}
