//! Shapes in 2D. Each is a prism of some thickness, so volumes and forces keep their units.

mod check;

use super::Shape;
use super::bounds::Bounds;
use super::form::Form;
use super::form::polygon::{self, signed_area};
use super::form::stadium::Stadium;
use super::part::{Part, SIDES};
use crate::dimension::{Planar, lower};
use crate::error::{Error, length};
use crate::math::order::sort_by_number;
use glam::{DMat3, DVec3};

impl Shape<Planar> {
    /// A rectangle of this full size, centred on the origin.
    pub fn rectangle([width, height]: [f64; 2]) -> Result<Self, Error> {
        let (x, y) = (0.5 * length("the width", width)?, 0.5 * length("the height", height)?);
        Self::polygon(&[[-x, -y], [x, -y], [x, y], [-x, y]])
    }

    /// A circle centred on the origin.
    pub fn circle(radius: f64) -> Result<Self, Error> {
        Self::stadium(radius, 0.0)
    }

    /// The capsule of 2D: two half circles, and `height` of straight side along y between them.
    pub fn stadium(radius: f64, height: f64) -> Result<Self, Error> {
        let half_height = if height == 0.0 { 0.0 } else { 0.5 * length("the height", height)? };
        Self::of_form(Form::Stadium(Stadium {
            radius: length("the radius", radius)?,
            half_height,
            thickness: 1.0,
        }))
    }

    /// Any outline that does not cross or touch itself, wound either way.
    pub fn polygon(points: &[[f64; 2]]) -> Result<Self, Error> {
        Self::polygon_with_holes(points, &[] as &[&[[f64; 2]]])
    }

    /// An outline with holes inside it, each wound either way.
    pub fn polygon_with_holes(outline: &[[f64; 2]], holes: &[impl AsRef<[[f64; 2]]>]) -> Result<Self, Error> {
        let given = || std::iter::once(outline).chain(holes.iter().map(AsRef::as_ref));
        let count = given().map(<[_]>::len).sum();
        if count > check::MAX_POINTS {
            return Err(Error::TooMany { what: "points", count, limit: check::MAX_POINTS });
        }
        let mut rings = given().map(check::tidy).collect::<Result<Vec<_>, _>>()?;
        check::simple(&rings)?;
        for (index, ring) in rings.iter_mut().enumerate() {
            if (signed_area(ring) > 0.0) != (index == 0) {
                ring.reverse();
            }
        }
        check::holes_inside(&rings)?;
        Self::of_parts(vec![Part::polygon(rings, 1.0)], DVec3::ZERO)
    }

    /// The same outline, this many metres thick.
    pub fn with_thickness(&self, thickness: f64) -> Result<Self, Error> {
        let ratio = length("the thickness", thickness)? / self.thickness();
        self.transformed(DMat3::from_diagonal(DVec3::new(1.0, 1.0, ratio)), DVec3::ZERO)
    }

    /// In metres: 1 by default.
    pub fn thickness(&self) -> f64 {
        self.material().thickness()
    }

    /// The outline as rings with the material on their left. A circle gets 96 edges.
    pub fn to_rings(&self) -> Vec<Vec<[f64; 2]>> {
        let rings = self.material().parts.iter().flat_map(|part| part.rings(SIDES));
        rings.map(|ring| ring.into_iter().map(|point| lower(point + self.origin())).collect()).collect()
    }
}

/// Refuses two parts that share area within `region`, by the winding number along lines across it.
pub(crate) fn apart(parts: [&Part; 2], region: Bounds, origin: DVec3, area: f64) -> Result<(), Error> {
    const LINES: u32 = 256;
    let rings: Vec<_> = parts.into_iter().flat_map(|part| part.rings(SIDES)).collect();
    let spacing = region.size().y / f64::from(LINES);
    for y in (0..LINES).map(|line| region.min.y + spacing * (f64::from(line) + 0.5)) {
        let crossed =
            rings.iter().flat_map(|ring| polygon::edges(ring)).filter(|[a, b]| (a.y <= y) != (b.y <= y));
        let mut hits: Vec<_> =
            crossed.map(|[a, b]| (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), a.y > b.y)).collect();
        sort_by_number(&mut hits, |hit| hit.0);
        let mut winding = 0;
        for pair in hits.windows(2) {
            winding += if pair[0].1 { 1 } else { -1 };
            if winding > 1 && (pair[1].0 - pair[0].0) * region.size().y > 1e-6 * area {
                return Err(Error::Overlap {
                    at: vec![0.5 * (pair[0].0 + pair[1].0) + origin.x, y + origin.y],
                });
            }
        }
    }
    Ok(())
}
