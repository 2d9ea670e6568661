//! Faces that lie close against others, as those between the parts of one body do. The water between them moves with
//! the body, so they meet no drag and carry nothing.

use super::facets::{Facet, skin, vector_area};
use crate::shape::form::Form;
use crate::shape::form::mesh::Mesh;
use crate::shape::geometry::Geometry;
use crate::shape::ray::{Crossing, Ray};
use glam::DVec3;

/// The widest gap that hides a face, over the side of the cube with the shape's ratio of volume to area. Fitted:
/// the drag of bluff bodies in a row hardly changes until the gaps are several times this.
const GAP: f64 = 0.1;
/// This many points are tried first, and a shape with no more than two of them hidden is left whole.
const TRIED: usize = 128;
/// Large facets are halved until each is under this share of the surface, and then judged by their middles.
const FINEST: f64 = 1.0 / 2048.0;

/// A mark for each of the [`fine`] facets, or none if nothing is hidden.
pub(super) struct Hidden(Vec<bool>);

impl Hidden {
    pub fn of(geometry: &Geometry) -> Self {
        let built;
        let (mesh, offset) = match &geometry.parts[..] {
            [part] if let Form::Mesh(mesh) = &part.form => (&**mesh, part.offset),
            [part] if !matches!(part.form, Form::Polygon(_)) => return Self(Vec::new()),
            _ => {
                let corners: Vec<DVec3> = skin(geometry).flatten().collect();
                let triangles = (0..corners.len() as u32 / 3).map(|face| [0, 1, 2].map(|at| 3 * face + at));
                built = Mesh::centered(corners, triangles.collect());
                (&built.0, built.1)
            }
        };
        // In 2D, that of the square.
        let gap =
            GAP * if geometry.is_planar() { 4.0 } else { 6.0 } * geometry.bulk.volume / geometry.bulk.area;
        let is_hidden = |[a, b, c]: Facet, [s, t]: [f64; 2]| {
            let direction = vector_area([a, b, c]).normalize_or_zero();
            // From just inside, so that a face which touches this one is ahead.
            let origin = a + (b - a) * s + (c - a) * t - offset - direction * (1e-4 * gap);
            Ray { origin, direction }.to_mesh(mesh, Crossing::Entering, gap) < gap
        };
        let (mut passed, mut tried, mut found) = (0.0, 0, 0);
        for facet in skin(geometry) {
            passed += vector_area(facet).length() / geometry.bulk.area * TRIED as f64;
            while f64::from(tried) + 0.5 < passed {
                tried += 1;
                // Roberts's sequence, folded into the triangle.
                let [s, t] = [0.754_877_666, 0.569_840_291].map(|step| (f64::from(tried) * step).fract());
                found += usize::from(is_hidden(facet, if s + t > 1.0 { [1.0 - s, 1.0 - t] } else { [s, t] }));
            }
        }
        Self(if found <= 2 {
            Vec::new()
        } else {
            fine(geometry).map(|facet| is_hidden(facet, [1.0 / 3.0; 2])).collect()
        })
    }

    /// Calls `visit` with each facet that is not hidden, and returns the area of all, hidden or not.
    pub fn exposed(&self, geometry: &Geometry, mut visit: impl FnMut(Facet)) -> f64 {
        let mut area = 0.0;
        let mut add = |(facet, is_hidden): (Facet, &bool)| {
            area += vector_area(facet).length();
            if !is_hidden {
                visit(facet);
            }
        };
        if self.0.is_empty() {
            skin(geometry).for_each(|facet| add((facet, &false)));
        } else {
            fine(geometry).zip(&self.0).for_each(add);
        }
        area
    }
}

fn fine(geometry: &Geometry) -> impl Iterator<Item = Facet> {
    let (mut coarse, mut waiting) = (skin(geometry), Vec::new());
    // Halving the height of a prism's wall would gain nothing.
    let in_plane = DVec3::new(1.0, 1.0, if geometry.is_planar() { 0.0 } else { 1.0 });
    std::iter::from_fn(move || {
        let mut facet: Facet = waiting.pop().or_else(|| coarse.next())?;
        while vector_area(facet).length() > FINEST * geometry.bulk.area {
            let lengths = [0, 1, 2].map(|at| ((facet[(at + 1) % 3] - facet[at]) * in_plane).length());
            facet.rotate_left(DVec3::from(lengths).max_position());
            let middle = facet[0].midpoint(facet[1]);
            waiting.push([middle, facet[1], facet[2]]);
            facet[1] = middle;
        }
        Some(facet)
    })
}
