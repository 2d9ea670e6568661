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

pub(crate) use panel::Panel;

use crate::error::Error;
use facet::{Facet, TOUCHING, bounds};
use glam::DVec3;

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
    /// The side of a panel of the mean area; in 2D, the mean length.
    pub spacing: f64,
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
            Facet::through(
                [from.with_x(0.5), to.with_x(0.5), to.with_x(-0.5), from.with_x(-0.5)].into_iter().rev(),
            )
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
            let kept = |facet: Facet| facet.split(DVec3::AXES[axis], 0.0).into_iter().last().flatten();
            regions =
                regions.into_iter().map(|region| region.into_iter().filter_map(kept).collect()).collect();
        }
        let patches = cutting::cut(regions, count.div_ceil(self.mirrors.len()), self.is_planar);
        let mean_area = patches.iter().flatten().map(|facet| facet.area).sum::<f64>() / patches.len() as f64;
        let (spacing, points) = if self.is_planar { (mean_area, 5) } else { (mean_area.sqrt(), 16) };
        let inner_points = waterplane::inner_points(&self.facets, points, 0.5 * spacing);
        Mesh { patches, inner_points, spacing, draft: -bounds(&self.facets)[0].z }
    }
}
