//! What a body has inside that bears on its stability: liquids, breached spaces and openings.

use crate::math::linear::outer;
use crate::shape::axes::Axes;
use crate::shape::cut::{Below, Cut};
use crate::shape::liquid::Held;
use glam::{DMat3, DVec3};
use std::cell::Cell;

/// All about the middle of the body's shape.
#[derive(Clone, Default)]
pub(crate) struct Interior {
    pub(super) slack: Vec<Slack>,
    /// Of the liquids that are taken not to move, in kg·m.
    pub(super) free_surface_moment: f64,
    /// Spaces that are open to the sea. Their `density` is the share that it can fill.
    pub(super) breached: Vec<Held>,
    pub openings: Vec<DVec3>,
}

#[derive(Clone)]
pub(super) struct Slack {
    pub(super) liquid: Held,
    /// ∫ x dV and the middle of its surface, when the body is level.
    pub(super) moment: DVec3,
    pub(super) surface: DVec3,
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
