use super::crossed::{faces_near, reaches};
use super::hydrostatics::Hydrostatics;
use crate::dimension::Dimension;
use crate::shape::Shape;
use crate::shape::cut::Below;
use crate::shape::form::polygon::{clip_edge, crossing};
use glam::DVec3;

/// Facets around a round part, which put these figures within 2e-4.
const SIDES: u32 = 256;

/// How full a hull is below a waterline. In 2D its length is its thickness.
///
/// A coefficient over 1 describes no hull: the waterline is above the widest part, or the draft leaves some out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FormCoefficients {
    /// L, the length of the waterline.
    pub length: f64,
    /// B, its breadth.
    pub beam: f64,
    /// Volume / (L·B·draft).
    pub block: f64,
    /// Waterplane area / (L·B).
    pub waterplane: f64,
    /// The wet section half way along L, over B·draft.
    pub midship: f64,
    /// Volume / (L × that section), unless there is no hull there.
    pub prismatic: Option<f64>,
}

impl<D: Dimension> Shape<D> {
    /// The form coefficients for a row of its hydrostatics, with this draft: the row's own, or one from a
    /// baseline. `None` without a waterplane or a draft.
    pub fn form_coefficients(&self, row: &Hydrostatics<D>, draft: f64) -> Option<FormCoefficients> {
        let (below, axes, immersion) = (row.surface.below.about(self.origin()), self.axes(), &row.immersion);
        if immersion.waterplane_area <= 0.0 || immersion.volume <= 0.0 || draft.is_nan() || draft <= 0.0 {
            return None;
        }
        let ahead = axes.forward.reject_from_normalized(below.up).try_normalize()?;
        let geometry = self.cavities().displacer(self.cavities().under(&below));
        let (abeam, parts) = (ahead.cross(below.up), &geometry.parts);
        let [bow, astern, starboard, port] = parts.iter().fold([f64::MIN; 4], |most, part| {
            let own = reaches(part, &below, SIDES, [ahead, -ahead, abeam, -abeam]);
            std::array::from_fn(|way| most[way].max(own[way]))
        });
        let (length, beam) =
            (if D::PLANAR { self.material().thickness() } else { bow + astern }, starboard + port);
        let amidships = Below { up: ahead, level: 0.5 * (bow - astern) };
        let mut strips = 0.0;
        for part in parts {
            faces_near(part, &amidships, SIDES, |face| strips += wet_strip(face, &amidships, &below));
        }
        let section = if D::PLANAR { immersion.volume / length } else { strips.abs() };
        (length > 0.0 && beam > 0.0).then(|| FormCoefficients {
            length,
            beam,
            block: immersion.volume / (length * beam * draft),
            waterplane: immersion.waterplane_area / (length * beam),
            midship: section / (beam * draft),
            prismatic: (section > 0.0).then(|| immersion.volume / (length * section)),
        })
    }
}

/// The signed area between the water and the wet part of a face's trace on `section`.
fn wet_strip([a, b, c]: [DVec3; 3], section: &Below, water: &Below) -> f64 {
    let mut ends = [None; 2];
    for edge in [[a, b], [b, c], [c, a]] {
        if let Some(point) = crossing(edge, section) {
            ends[usize::from(section.depth(edge[0]) > 0.0)] = Some(point);
        }
    }
    let wet = ends[0].zip(ends[1]).and_then(|(from, to)| clip_edge([from, to], water));
    wet.map_or(0.0, |[from, to]| {
        0.5 * (water.depth(from) + water.depth(to)) * (to - from).dot(section.up.cross(water.up))
    })
}
