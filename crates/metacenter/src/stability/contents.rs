//! Gives a body its liquids, breached spaces and openings.

use super::body::Body;
use super::interior::Slack;
use crate::dimension::{Dimension, lift};
use crate::error::{Error, finite_vector, require};
use crate::shape::liquid::VOLUME_TOLERANCE;
use crate::shape::{Liquid, Shape};

impl<D: Dimension> Body<D> {
    /// The same body with a liquid aboard, which lies level at every heel and trim. Its mass is added, and G is given
    /// with the body level. Every GM and GZ is then net of its free surface.
    pub fn with_liquid(self, liquid: &Liquid<D>) -> Result<Self, Error> {
        let held = liquid.held_in(&self.shape)?;
        let cut = held.level(self.shape.axes().up, None, VOLUME_TOLERANCE).1;
        let mass = self.mass + liquid.mass();
        let gravity = (self.gravity * self.mass + cut.moment * held.density) / mass;
        let mut body = Self { mass, ..self }.with_gravity(gravity)?;
        if held.volume > 0.0 && !held.is_full() {
            body.interior.slack.push(Slack {
                liquid: held,
                moment: cut.moment,
                surface: cut.waterplane.centroid,
            });
        }
        Ok(body)
    }

    /// With the constant correction for a free surface of this moment in kg·m, whose mass is aboard already.
    #[doc(hidden)]
    pub fn with_free_surface_moment(mut self, moment: f64) -> Result<Self, Error> {
        self.interior.free_surface_moment +=
            require((0.0..1e40).contains(&moment), "a free-surface moment", moment, "zero or more")?;
        Ok(self)
    }

    /// With a space open to the sea, by lost buoyancy. It has to lie within the hull, and apart from any other.
    #[doc(hidden)]
    pub fn with_breach(mut self, space: Shape<D>, permeability: f64) -> Result<Self, Error> {
        require(
            permeability > 0.0 && permeability <= 1.0,
            "the permeability",
            permeability,
            "above 0 and at most 1",
        )?;
        self.interior.breached.push(Liquid::new(space, 1.0, permeability)?.held_in(&self.shape)?);
        Ok(self)
    }

    /// With a point that must stay dry, as a rim must. No water comes in through it.
    #[doc(hidden)]
    pub fn with_opening(mut self, point: D::Vector) -> Result<Self, Error> {
        self.interior.openings.push(finite_vector("an opening", lift(point))? - self.shape.origin());
        Ok(self)
    }
}
