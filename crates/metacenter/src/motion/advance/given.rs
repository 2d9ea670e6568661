//! The terms of resistance that a user gives as constants.

use super::core::Core;
use super::situation::Situation;
use crate::hull::probes::Placed;
use crate::law::heave::heave_damping;
use crate::law::linear_drag::linear_drag;
use crate::law::{Immersed, Sum, Term};
use crate::math::{Matrix6, Moments, Spatial, Symmetric3, Vector};
use glam::DVec3;

/// In the vertical model, drag acts on at least this share of the displaced mass, so that a light body settles too.
const LEAST_DRAGGED: f64 = 0.5;

/// Adds a constant mass in heave to the estimate. That water moves with the surface.
pub(super) fn add_heave_mass(wet: &mut Immersed<f64>, mass: f64, up: Vector<f64>) {
    wet.added_mass += Matrix6::square(Spatial::along(up), mass);
    if let Some(surface) = wet.surface_velocity {
        let flow = wet.flow.get_or_insert_default();
        flow.linear += up * up.dot(surface - flow.linear);
    }
}

/// `mean_flow` is the water's mean velocity over the hull.
pub(super) fn add_constant_drags(
    sum: &mut Sum<f64>,
    (at, wet, core): (&Situation<f64>, &Immersed<f64>, &Core),
    probes: Option<Placed>,
    fraction: f64,
    mean_flow: Vector<f64>,
) {
    let (rate, damping, point) =
        (core.resistance.linear_drag, core.resistance.heave_damping, Symmetric3::default());
    let displaced = wet.density * at.shape.volume;
    if damping > 0.0 {
        sum.add(
            Term::WaveDamping,
            heave_damping(damping, at.waterline.up, wet.surface_velocity.unwrap_or_default()),
        );
    }
    let drag = match probes {
        _ if rate == 0.0 => return,
        Some(probes) => {
            let (mut masses, mut momentum) = Default::default();
            probes.add_displaced(&at.waterline.into(), &mut masses, &mut momentum);
            linear_drag(rate * wet.density, &masses, momentum)
        }
        None if !core.turns => {
            let mass = at.body.mass.mass.max(LEAST_DRAGGED * displaced) * fraction;
            linear_drag(rate, &Moments::of(mass, Vector::default(), &point), Spatial::along(mean_flow * mass))
        }
        None => {
            // The wet part is taken to be spread about B as the whole shape is about its centroid.
            let (bounds, origin) = (core.hull.geometry().bounds, at.body.center_of_gravity);
            let center = DVec3::from(origin + wet.section.moment * wet.section.volume.recip());
            let arm = if center.is_finite() {
                Vector::from(center.clamp(bounds.min, bounds.max)) - origin
            } else {
                Vector::default()
            };
            let mass = displaced * fraction;
            linear_drag(
                rate,
                &Moments::of(mass, arm, &at.shape.covariance),
                Spatial::at(arm, mean_flow * mass),
            )
        }
    };
    sum.add(Term::LinearDrag, drag);
}
