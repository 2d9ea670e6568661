use super::crossed::{crossings, faces_near};
use crate::dimension::Dimension;
use crate::shape::cut::Below;
use crate::shape::part::SIDES;
use crate::shape::{Plane, Shape};
use glam::DVec3;

/// The deck's edge is looked for outside this share of the breadth, which leaves out masts and most deckhouses.
const OUTBOARD: f64 = 0.75;

/// The section across a hull half way along its bounds. Heights are coordinates along its up axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Midship {
    /// Its lowest point, which a skeg or a sonar dome elsewhere does not change.
    pub keel: f64,
    /// Its highest corner near the sides.
    pub deck: f64,
}

impl<D: Dimension> Shape<D> {
    /// `None` if there is no hull half way along. In 2D it is the whole outline.
    pub fn midship(&self) -> Option<Midship> {
        let (axes, parts) = (self.axes(), &self.material().parts);
        let section = Below { up: axes.forward, level: self.material().bounds.center().dot(axes.forward) };
        let mut points: Vec<DVec3> = parts.iter().flat_map(|part| part.rings(SIDES)).flatten().collect();
        for part in parts {
            faces_near(part, &section, SIDES, |face| points.extend(crossings(face, &section)));
        }
        let reach = |way: DVec3| points.iter().map(|point| point.dot(way)).reduce(f64::max);
        let (port, starboard) = (-reach(-axes.starboard)?, reach(axes.starboard)?);
        let is_outboard = |point: &&DVec3| {
            (2.0 * point.dot(axes.starboard) - port - starboard).abs() >= OUTBOARD * (starboard - port)
        };
        let deck = points.iter().filter(is_outboard).map(|point| point.dot(axes.up)).reduce(f64::max)?;
        let height = self.origin().dot(axes.up);
        Some(Midship { keel: height - reach(-axes.up)?, deck: height + deck })
    }

    /// The draft as its marks amidships would show it: up the shape's own vertical, on its centre line, from the
    /// coordinate `baseline`. `None` when it is tilted by 45° or more.
    pub fn draft_amidships(&self, surface: &Plane<D>, baseline: f64) -> Option<f64> {
        let cosine = self.axes().up.dot(surface.below.up);
        (cosine > std::f64::consts::FRAC_1_SQRT_2 + 1e-6)
            .then(|| surface.below.depth(self.amidships_at(baseline)) / cosine)
    }
}
