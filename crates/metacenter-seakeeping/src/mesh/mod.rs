//! Panels for any shape. They are patches of its own facets, so nothing is remeshed.
//!
//! Lengths are in units of the body's size. The surface is z = 0, and the planes of symmetry pass through the origin.
//! A 2D shape is a prism one unit long in x.

mod contacts;
mod cutting;
pub(crate) mod facet;
mod panel;
mod regions;
mod symmetry;
mod waterplane;
mod weights;

pub(crate) use panel::Panel;
pub(crate) use weights::{parity, weights};

use crate::error::Error;
use facet::{Facet, TOUCHING, bounds, halves};
use glam::DVec3;

const MEAN_PANELS_TO_A_WAVE: f64 = 6.0;
/// The wide panels in the middle of a raft's bottom feel short waves too, and resonate with one that spans two.
const SHALLOW_PANELS_TO_A_WAVE: f64 = 2.7;

/// A wet surface, ready to be cut.
pub(crate) struct Surface {
    /// The unit of length in metres, and the origin in the caller's coordinates.
    pub unit: f64,
    pub origin: DVec3,
    pub is_planar: bool,
    /// The signs that take the part that is kept to each of its images. The first is itself.
    pub mirrors: Vec<DVec3>,
    facets: Vec<Facet>,
}

/// One of the mirror images of a surface, cut into panels.
pub(crate) struct Mesh {
    pub patches: Vec<Vec<Facet>>,
    pub inner_points: Vec<DVec3>,
    /// The length of the shortest wave that the panels resolve.
    pub shortest_wave: f64,
    pub draft: f64,
}

impl Surface {
    /// From faces, or in 2D from rings. It is taken to have no symmetry so far.
    pub fn new(outline: Vec<Vec<DVec3>>, is_planar: bool) -> Result<Self, Error> {
        let points = outline.iter().flatten();
        let [low, high] =
            points.fold([DVec3::MAX, DVec3::MIN], |[low, high], &at| [low.min(at), high.max(at)]);
        let (unit, origin) = (low.distance(high), low.midpoint(high).with_z(0.0));
        let placed = |point: DVec3| {
            let point = (point - origin) / unit;
            if point.z > -TOUCHING { point.with_z(0.0) } else { point }
        };
        let wall = |(&from, &to): (&DVec3, &DVec3)| {
            let [from, to] = [from, to].map(placed);
            Facet::through([from.with_x(0.5), to.with_x(0.5), to.with_x(-0.5), from.with_x(-0.5)])
        };
        let mut facets: Vec<Facet> = if is_planar {
            outline
                .iter()
                .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
                .filter_map(wall)
                .collect()
        } else {
            outline.into_iter().filter_map(|face| Facet::through(face.into_iter().map(placed))).collect()
        };
        facets.retain(|facet| facet.center.z < 0.0);
        let facets = contacts::without_contacts(facets);
        if facets.is_empty() {
            return Err(Error::Singular);
        }
        Ok(Self { unit, origin, is_planar, mirrors: vec![DVec3::ONE], facets })
    }

    /// Each plane of symmetry makes the equations four times as quick to solve.
    pub fn with_symmetry(mut self) -> Self {
        for axis in usize::from(self.is_planar)..2 {
            if symmetry::is_symmetric(&self.facets, axis) {
                let flip = DVec3::ONE - 2.0 * DVec3::AXES[axis];
                self.mirrors = self.mirrors.iter().flat_map(|&mirror| [mirror, mirror * flip]).collect();
            }
        }
        self
    }

    /// With about `count` panels in all its images.
    pub fn mesh(&self, count: usize) -> Mesh {
        let mut regions = regions::regions(self.facets.clone(), self.is_planar, count / 4);
        for axis in (0..2).filter(|&axis| self.mirrors.iter().any(|mirror| mirror[axis] < 0.0)) {
            let kept = |region: Vec<Facet>| {
                let [_, kept] = halves(region, axis, 0.0);
                kept
            };
            regions = regions.into_iter().map(kept).collect();
        }
        let patches = cutting::cut(regions, count.div_ceil(self.mirrors.len()), self.is_planar);
        let mean_area = patches.iter().flatten().map(|facet| facet.area).sum::<f64>() / patches.len() as f64;
        let (spacing, points) = if self.is_planar { (mean_area, 5) } else { (mean_area.sqrt(), 16) };
        let inner_points = waterplane::inner_points(&self.facets, points, 0.5 * spacing);
        let widest = patches.iter().map(|patch| self.shallow_width(patch)).fold(0.0, f64::max);
        let shortest_wave = (MEAN_PANELS_TO_A_WAVE * spacing).max(SHALLOW_PANELS_TO_A_WAVE * widest);
        Mesh { patches, inner_points, shortest_wave, draft: -bounds(&self.facets)[0].z }
    }

    /// The width of a patch that lies flat and just under the surface, and else zero.
    fn shallow_width(&self, patch: &[Facet]) -> f64 {
        let [low, high] = bounds(patch);
        let width = (high.y - low.y).max(if self.is_planar { 0.0 } else { high.x - low.x });
        let is_flat = patch.iter().map(|facet| facet.area * (facet.normal.z.abs() - 0.5)).sum::<f64>() > 0.0;
        if is_flat && -high.z < 0.5 * width { width } else { 0.0 }
    }
}
