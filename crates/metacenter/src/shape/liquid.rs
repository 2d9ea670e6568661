//! A liquid in a closed space. It lies level however the space is tilted.

use super::cut::{Below, Cut};
use super::geometry::Geometry;
use super::{Immersion, Plane, Shape};
use crate::dimension::{Dimension, lower};
use crate::error::{Error, positive, require};
use glam::DVec3;
use std::sync::Arc;

/// What is left of the error in a level is made up with a slab, which squares it.
pub(crate) const VOLUME_TOLERANCE: f64 = 1e-8;

/// The liquid in a compartment. It runs to the low side at once, and does not slosh.
///
/// ```
/// use metacenter::{Body, Fluid, Liquid, Shape};
///
/// let barge = Body::with_mass(Shape::cuboid([50.0, 6.0, 10.0])?, 1_400_000.0)?;
/// let fuel = Liquid::new(Shape::cuboid([10.0, 2.5, 8.0])?, 0.5, 1000.0)?;
/// let gm = barge.with_liquid(&fuel)?.upright_gm_in(Fluid::FRESH_WATER)?;
/// // KB + BM − KG, less the free surface's moment over the displacement.
/// assert!((gm - (1.5 + 25.0 / 9.0 - (3.0 - 0.625 / 15.0) - 10.0 * 512.0 / 12.0 / 1500.0)).abs() < 1e-9);
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Liquid<D: Dimension> {
    space: Shape<D>,
    fill: f64,
    density: f64,
}

impl<D: Dimension> Liquid<D> {
    /// Of this density in kg/m³, filling the share `fill` of a space, which is given in its body's axes. Where
    /// structure takes up some of the space, multiply the density by the permeability.
    pub fn new(space: Shape<D>, fill: f64, density: f64) -> Result<Self, Error> {
        require((0.0..=1.0).contains(&fill), "the fill", fill, "between 0 and 1")?;
        Ok(Self { space, fill, density: positive("the liquid's density", density)? })
    }

    /// The same, filling what lies below a plane.
    pub fn up_to(space: Shape<D>, surface: &Plane<D>, density: f64) -> Result<Self, Error> {
        let fill = space.material().cut(&surface.below.about(space.origin())).volume / space.volume();
        Self::new(space, if fill > 1.0 - 1e-12 { 1.0 } else { fill.max(0.0) }, density)
    }

    /// The share of the space that it fills.
    pub fn fill(&self) -> f64 {
        self.fill
    }

    /// In kg.
    pub fn mass(&self) -> f64 {
        self.fill * self.space.volume() * self.density
    }

    /// Its surface when `up` points at the sky, and what lies below that: the centre of buoyancy there is the
    /// liquid's centre, and the waterplane is its free surface. An empty or a full space has none.
    pub fn level(&self, up: D::Vector) -> Result<(Plane<D>, Immersion<D>), Error> {
        let (up, origin) = (Plane::<D>::new(up, 0.0)?.below.up, self.space.origin());
        let (below, cut) = self.held_about(origin).level(up, None, VOLUME_TOLERANCE);
        Ok((Plane::new(lower(up), below.level + up.dot(origin))?, self.space.immersion(&cut)))
    }

    /// For a body of this shape. It is refused if it lies clear of that.
    pub(crate) fn held_in(&self, shape: &Shape<D>) -> Result<Held, Error> {
        let away = self.space.origin().distance(shape.origin()) / shape.material().size();
        let what = "the distance of a liquid from the middle of its body, in lengths of the body,";
        require(away <= 1.0, what, away, "at most 1 (are its units and axes those of the shape?)")?;
        Ok(self.held_about(shape.origin()))
    }

    fn held_about(&self, origin: DVec3) -> Held {
        let (space, offset) = (self.space.shared_material(), self.space.origin() - origin);
        Held { volume: self.fill * space.bulk.volume, space, offset, density: self.density }
    }
}

/// A liquid, about the middle of the body that holds it.
#[derive(Clone)]
pub(crate) struct Held {
    /// About its own middle, which is at `offset`.
    pub space: Arc<Geometry>,
    pub offset: DVec3,
    pub volume: f64,
    pub density: f64,
}

impl Held {
    /// Its surface, and what lies below that. `near` is a point that is close to the surface.
    pub fn level(&self, up: DVec3, near: Option<DVec3>, tolerance: f64) -> (Below, Cut) {
        let (below, cut) = if self.volume <= 0.0 {
            (Below { up, level: -self.space.reach(-up) }, Cut::DRY)
        } else if self.is_full() {
            (Below { up, level: self.space.reach(up) }, self.space.bulk.sunk())
        } else {
            let guess = near.map(|near| up.dot(near - self.offset));
            let (below, cut) = self.space.level_for(up, self.volume, guess, tolerance);
            cut.topped_up(below, self.volume, self.space.size())
        };
        (below.about(-self.offset), cut.moved(self.offset))
    }

    pub fn is_full(&self) -> bool {
        self.volume >= self.space.bulk.volume
    }
}
