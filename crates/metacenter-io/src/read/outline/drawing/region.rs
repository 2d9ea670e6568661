//! Areas of the plane, and their Boolean operations.

use glam::DVec2;
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::{simplify::SimplifyShape, single::SingleFloatOverlay};

pub type Ring = Vec<[f64; 2]>;
/// The places that these rings wind round. Outsides run anticlockwise and holes clockwise, so joining two lists
/// unites them.
pub type Region = Vec<Ring>;

pub fn filled(rings: &[Ring], rule: FillRule) -> Region {
    rings.simplify_shape_as::<i64>(rule).into_iter().flatten().collect()
}

/// The same region, with no overlaps.
pub fn union(region: &Region) -> Region {
    filled(region, FillRule::NonZero)
}

pub fn difference(a: &Region, b: &Region) -> Region {
    overlay(a, b, OverlayRule::Difference)
}

pub fn intersection(a: &Region, b: &Region) -> Region {
    overlay(a, b, OverlayRule::Intersect)
}

fn overlay(a: &Region, b: &Region, rule: OverlayRule) -> Region {
    a.overlay_as::<i64>(b, rule, FillRule::NonZero).into_iter().flatten().collect()
}

pub fn edges(ring: &[[f64; 2]]) -> impl Iterator<Item = [DVec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from.into(), to.into()])
}

/// Positive if it runs anticlockwise.
pub fn signed_area(ring: &[[f64; 2]]) -> f64 {
    edges(ring).map(|[from, to]| 0.5 * (from - DVec2::from(ring[0])).perp_dot(to - from)).sum()
}

/// Of a region with no overlaps.
pub fn area(region: &Region) -> f64 {
    region.iter().map(|ring| signed_area(ring)).sum()
}

/// The least and the greatest corner of the box around some points.
pub fn bounds<'a>(points: impl IntoIterator<Item = &'a [f64; 2]>) -> (DVec2, DVec2) {
    let points = points.into_iter().map(|&point| DVec2::from(point));
    points
        .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(low, high), point| (low.min(point), high.max(point)))
}

/// How far apart rounding can put one point that is drawn twice: SVG is parsed in single precision.
pub fn rounding((low, high): (DVec2, DVec2)) -> f64 {
    1e-6 * low.abs().max(high.abs()).max_element()
}
