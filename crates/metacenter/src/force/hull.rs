//! What the force models work out about a shape once, and share among all bodies that have it.

use super::ellipsoid::Ellipsoid;
use super::panels::Panels;
use crate::shape::geometry::Geometry;
use glam::DVec3;
use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::OnceLock;

/// Bounds the cost of a big ship in a short sea. Waves under four panels long then fade out.
const MOST_PANELS: f64 = 4096.0;
const LEVELS: usize = 20;

pub(crate) struct Hull {
    pub ellipsoid: Ellipsoid,
    /// The size of the bounds, and the thickness in 2D.
    pub extents: DVec3,
    pub thickness: f64,
    pub cuboid: Option<Cuboid>,
    /// The cells across the bounds at each level of detail, and their longest side.
    grids: Vec<(DVec3, f64)>,
    levels: [OnceLock<Panels>; LEVELS],
}

/// For each axis of a box: the water that its faces carry, and the square of the share of their normal that lifts.
pub(crate) struct Cuboid {
    pub layers: DVec3,
    pub lifts: DVec3,
}

impl Cuboid {
    pub const NONE: Self = Self { layers: DVec3::ZERO, lifts: DVec3::ZERO };
}

impl Hull {
    pub fn new(geometry: &Geometry) -> Self {
        // A box's faces are flat and square to the grid, so a quarter of a face is an exact panel.
        let is_box = geometry.as_cuboid().is_some();
        let (coarsest, least) = if is_box { (2.0, 2.0) } else { (4.0, 8.0) };
        let (extents, thickness) = (geometry.bounds.size(), geometry.thickness());
        let mut grids = vec![(DVec3::splat(coarsest), extents.max_element() / coarsest)];
        let mut side = extents.max_element() / least * if is_box { FRAC_1_SQRT_2 } else { 1.0 };
        while grids.len() < LEVELS {
            let panels = geometry.bulk.area / (side * if thickness > 0.0 { thickness } else { side });
            if panels > MOST_PANELS && grids.len() > 1 {
                break;
            }
            let counts = (extents / side - 1e-9).ceil().max(DVec3::splat(least));
            grids.push((counts, (extents / counts).max_element()));
            side *= FRAC_1_SQRT_2;
        }
        let ellipsoid = Ellipsoid::like(geometry);
        let cuboid = is_box.then(|| Cuboid {
            layers: DVec3::AXES.map(|axis| ellipsoid.layer(axis)).into(),
            lifts: DVec3::AXES.map(|axis| ellipsoid.lifting_normal(axis).length_squared()).into(),
        });
        Self { ellipsoid, extents, thickness, cuboid, grids, levels: Default::default() }
    }

    /// The coarsest panels no larger than `size`, or else the finest. Each level is built on first use.
    #[inline]
    pub fn panels(&self, geometry: &Geometry, size: f64) -> &Panels {
        let level = self.grids.iter().position(|grid| grid.1 <= size).unwrap_or(self.grids.len() - 1);
        self.levels[level].get_or_init(|| Panels::new(geometry, &self.ellipsoid, self.grids[level].0))
    }
}
