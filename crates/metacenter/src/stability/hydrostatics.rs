use crate::dimension::{Dimension, lift, lower};
use crate::error::{Error, finite};
use crate::shape::cut::Below;
use crate::shape::{Immersion, Plane, Shape};
use glam::DVec3;

/// One row of a hydrostatic table. Figures that need a volume or a length are `None` without one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hydrostatics<D: Dimension> {
    /// The water's surface, in the shape's axes.
    pub surface: Plane<D>,
    /// What lies below it.
    pub immersion: Immersion<D>,
    /// The depth of the lowest point; zero for a shape clear of the water.
    pub draft: f64,
    /// The height of the metacentre above B, against heel.
    pub bm_transverse: Option<f64>,
    /// The same against trim; none in 2D.
    pub bm_longitudinal: Option<f64>,
    /// Whether the water is over the rim of a hollow.
    pub swamped: bool,
}

impl<D: Dimension> Hydrostatics<D> {
    /// The metacentric height against heel, for G at this point.
    pub fn gm_transverse(&self, center_of_gravity: D::Vector) -> Option<f64> {
        Some(self.bm_transverse? - self.bg(center_of_gravity)?)
    }

    /// The metacentric height against trim, for G at this point.
    pub fn gm_longitudinal(&self, center_of_gravity: D::Vector) -> Option<f64> {
        Some(self.bm_longitudinal? - self.bg(center_of_gravity)?)
    }

    fn bg(&self, center_of_gravity: D::Vector) -> Option<f64> {
        Some((lift(center_of_gravity) - lift(self.immersion.center_of_buoyancy?)).dot(self.surface.below.up))
    }
}

impl<D: Dimension> Shape<D> {
    /// Its hydrostatics with the water at the coordinate `waterline` along its up axis.
    ///
    /// With heel or trim (in radians), the surface turns about the point at that waterline over the
    /// middle of the bounds.
    pub fn hydrostatics(&self, waterline: f64, heel: f64, trim: f64) -> Result<Hydrostatics<D>, Error> {
        if D::PLANAR && trim != 0.0 {
            return Err(Error::Inconsistent { reason: "a 2D shape has no trim" });
        }
        let axes = self.axes();
        let attitude = axes.attitude(finite("the heel", heel)?, finite("the trim", trim)?);
        let pivot = self.amidships_at(finite("the waterline", waterline)?);
        let surface = Plane::from_below(Below { up: attitude.up, level: attitude.up.dot(pivot) });
        let immersion = self.immerse(&surface);
        let bm = |toward| {
            let moment = immersion.waterplane_moment(lower(toward), lower(toward));
            immersion.center_of_buoyancy.map(|_| moment / immersion.volume)
        };
        Ok(Hydrostatics {
            surface,
            immersion,
            draft: self.deepest_under(&surface),
            swamped: self.cavities().is_swamped(self.cavities().under(&surface.below.about(self.origin()))),
            bm_transverse: bm(attitude.abeam),
            bm_longitudinal: bm(attitude.ahead).filter(|_| !D::PLANAR),
        })
    }

    /// The point over the middle of its bounds, at this coordinate along its up axis.
    pub(super) fn amidships_at(&self, height: f64) -> DVec3 {
        let (up, middle) = (self.axes().up, self.material().bounds.center() + self.origin());
        middle.reject_from_normalized(up) + up * height
    }

    /// The depth of its lowest point, or zero if that is dry.
    pub(super) fn deepest_under(&self, surface: &Plane<D>) -> f64 {
        (surface.below.depth(self.origin()) + self.material().reach(-surface.below.up)).max(0.0)
    }
}
