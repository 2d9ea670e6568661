//! What a body has inside that bears on its stability: liquids, breached spaces and openings.

use super::body::Body;
use crate::dimension::{Dimension, lift};
use crate::error::{Error, finite_vector, require};
use crate::math::linear::outer;
use crate::shape::axes::Axes;
use crate::shape::cut::{Below, Cut};
use crate::shape::liquid::{Held, VOLUME_TOLERANCE};
use crate::shape::{Liquid, Shape};
use glam::{DMat3, DVec3};
use std::cell::Cell;

/// All about the middle of the body's shape.
#[derive(Clone, Default)]
pub(crate) struct Interior {
    slack: Vec<Slack>,
    /// Of the liquids that are taken not to move, in kg·m.
    free_surface_moment: f64,
    /// Spaces that are open to the sea. Their `density` is the share that it can fill.
    breached: Vec<Held>,
    pub openings: Vec<DVec3>,
}

#[derive(Clone)]
struct Slack {
    liquid: Held,
    /// ∫ x dV and the middle of its surface, when the body is level.
    moment: DVec3,
    surface: DVec3,
}

/// How the liquids have run in one orientation.
pub(super) struct Shift {
    /// What they have added to the body's ∫ x dm.
    pub moment: DVec3,
    /// Σ ρ·∫ r rᵀ dA over their surfaces, which is the rate at which a further tilt adds to it.
    pub free_surface: DMat3,
}

impl Interior {
    /// The middle of each liquid's surface, from which [`Self::shift`] starts its search.
    pub(super) fn surfaces(&self) -> Vec<Cell<DVec3>> {
        self.slack.iter().map(|slack| Cell::new(slack.surface)).collect()
    }

    pub(super) fn shift(&self, up: DVec3, axes: &Axes, surfaces: &[Cell<DVec3>], tolerance: f64) -> Shift {
        let mut shift = Shift { moment: DVec3::ZERO, free_surface: DMat3::ZERO };
        for (Slack { liquid, moment, .. }, surface) in self.slack.iter().zip(surfaces) {
            let cut = liquid.level(up, Some(surface.get()), tolerance).1;
            surface.set(cut.waterplane.centroid);
            shift.moment += (cut.moment - *moment) * liquid.density;
            shift.free_surface += cut.waterplane.spread * liquid.density;
        }
        // A constant moment acts as a weight on a hinge that runs fore and aft: it takes moment·sin(heel) from the
        // righting moment, and leaves the trim alone.
        let across = up.reject_from_normalized(axes.forward);
        if let Some(heeled) = across.try_normalize().filter(|_| self.free_surface_moment > 0.0) {
            let abeam = axes.forward.cross(heeled);
            shift.moment += (axes.up - heeled) * self.free_surface_moment;
            shift.free_surface += outer(abeam, abeam) * (self.free_surface_moment / across.length());
        }
        shift
    }

    pub(super) fn is_breached(&self) -> bool {
        !self.breached.is_empty()
    }

    /// What is left of a cut of the hull, once the breached spaces have lost their buoyancy.
    pub(super) fn intact(&self, mut cut: Cut, below: &Below) -> Cut {
        for lost in &self.breached {
            cut.remove(&lost.space.cut(&below.about(lost.offset)).moved(lost.offset), lost.density);
        }
        cut
    }
}

impl std::fmt::Debug for Interior {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Interior").field("slack", &self.slack.len()).finish_non_exhaustive()
    }
}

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
