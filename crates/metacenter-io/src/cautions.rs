//! Finds what a stability figure takes for granted. The command and the bindings each put it in their own words.

use glam::DVec3;
use metacenter::{Body, Dimension, Embed, Error, Fluid, Hollow, Plane, Shape, Trim};

/// From a grain of rice to the longest ship, in metres.
pub const PLAUSIBLE_SIZES: std::ops::Range<f64> = 0.002..460.0;
/// In metres. A file with no unit is unlikely to hold one solid piece that is larger.
pub const LARGEST_SOLID: f64 = 20.0;
/// The criteria look no further, so an opening that is still dry here does not change them.
const LAST_HEEL: f64 = 40f64.to_radians();
/// A keel this far above the lowest point, as a share of the draft, makes the draft from that point misleading.
const RAISED_KEEL: f64 = 0.05;
/// The cosine of 30°. Past that, the lowest point is no longer taken for a keel.
const NEARLY_UPRIGHT: f64 = 0.866;

fn point(vector: impl Embed<[f64; 3]>) -> DVec3 {
    vector.to_3d().into()
}

fn dip<D: Dimension>(
    body: &Body<D>,
    points: Vec<D::Vector>,
    fluid: Fluid,
    trim: Trim,
) -> Result<Option<f64>, Error> {
    let heel = if points.is_empty() { None } else { body.immersion_angle_in(fluid, &points, trim)? };
    Ok(heel.filter(|heel| heel.abs() < LAST_HEEL))
}

/// The heel at which the rim of a puddle goes under, which a righting curve does not count.
pub fn puddle_heel<D: Dimension>(
    body: &Body<D>,
    hollows: &[Hollow<D>],
    fluid: Fluid,
    trim: Trim,
) -> Result<Option<f64>, Error> {
    let puddles = hollows.iter().filter(|hollow| hollow.is_puddle);
    dip(body, puddles.flat_map(|puddle| puddle.rim.iter().copied()).collect(), fluid, trim)
}

/// The same for the corners of holes that repair closed, unless one is under already.
pub fn patch_heel<D: Dimension>(
    body: &Body<D>,
    patched: &[[f64; 3]],
    fluid: Fluid,
    trim: Trim,
) -> Result<Option<f64>, Error> {
    Ok(dip(body, patched.iter().map(|&corner| Embed::from_3d(corner)).collect(), fluid, trim)?
        .filter(|&heel| heel != 0.0))
}

/// One of those corners that lies under this surface.
pub fn patch_under<D: Dimension>(patched: &[[f64; 3]], surface: &Plane<D>) -> Option<[f64; 3]> {
    patched.iter().copied().find(|&corner| point(corner).dot(point(surface.up())) < surface.waterline())
}

/// How far the keel amidships is above the lowest point, and the draft from that point, if the draft would mislead.
pub fn keel_rise<D: Dimension>(shape: &Shape<D>, keel: f64, surface: &Plane<D>) -> Option<(f64, f64)> {
    let up = DVec3::from(shape.up().to_array());
    let bottom = point(shape.bounds()[0]).dot(up);
    let (rise, draft) = (keel - bottom, shape.draft_amidships(surface, bottom)?);
    (point(surface.up()).dot(up) > NEARLY_UPRIGHT && draft > 0.0 && rise > RAISED_KEEL * draft)
        .then_some((rise, draft))
}

/// Whether its mass is less than that of the air that it displaces.
pub fn is_lighter_than_air<D: Dimension>(body: &Body<D>) -> bool {
    body.mass() < metacenter::AIR_DENSITY * body.shape().volume()
}

/// A hollow that is wide and open.
struct Well<'a, D: Dimension> {
    hollow: &'a Hollow<D>,
    /// The coordinates along up of its floor and of its lowest rim.
    floor: f64,
    rim: f64,
    /// Whether its floor is in the upper half of the hull, where an open boat's is not.
    is_high: bool,
}

fn wells<'a, D: Dimension>(shape: &Shape<D>, hollows: &'a [Hollow<D>]) -> impl Iterator<Item = Well<'a, D>> {
    let up = DVec3::from(shape.up().to_array());
    let bottom = point(shape.bounds()[0]).dot(up);
    hollows.iter().filter(|hollow| !hollow.is_puddle && !hollow.is_vent).filter_map(move |hollow| {
        let (floor, rim) =
            (hollow.floor?, hollow.rim.iter().map(|&at| point(at).dot(up)).fold(f64::MAX, f64::min));
        Some(Well { hollow, floor, rim, is_high: floor > bottom.midpoint(rim) })
    })
}

/// A hollow that looks like a deck inside bulwarks, since its floor is above the water or high in the hull.
pub fn deck<'a, D: Dimension>(
    body: &Body<D>,
    hollows: &'a [Hollow<D>],
    fluid: Fluid,
) -> Result<Option<&'a Hollow<D>>, Error> {
    let up = DVec3::from(body.shape().up().to_array());
    for Well { hollow, floor, is_high, .. } in wells(body.shape(), hollows) {
        let on_floor = point(hollow.center).reject_from_normalized(up) + up * floor;
        if is_high
            || body.immersion_angle_in(fluid, &[Embed::from_3d(on_floor.to_array())], Trim::Free)?
                != Some(0.0)
        {
            return Ok(Some(hollow));
        }
    }
    Ok(None)
}

/// The same for a shape with no load, where one of these waterlines is above such a deck.
pub fn deck_under<'a, D: Dimension>(
    shape: &Shape<D>,
    hollows: &'a [Hollow<D>],
    waterlines: &[f64],
) -> Option<&'a Hollow<D>> {
    let is_awash =
        |well: &Well<D>| well.is_high && waterlines.iter().any(|line| (well.floor..=well.rim).contains(line));
    wells(shape, hollows).find(is_awash).map(|well| well.hollow)
}
