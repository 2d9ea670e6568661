use super::spatial::Six;
use super::state::Wrench;
use crate::dimension::{Dimension, lower};
use glam::DVec3;

/// The water's force on a body during one step, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forces<D: Dimension> {
    /// What to apply: the sum of the terms below, less the share of any attached bodies. It leaves out the
    /// body's own weight.
    pub total: Wrench<D>,
    /// The water's pressure, the waves' included.
    pub buoyancy: Wrench<D>,
    /// Drag and lift from the pressure of the flow.
    pub pressure_drag: Wrench<D>,
    /// The shear of the flow.
    pub skin_friction: Wrench<D>,
    /// From [`Resistance::linear_drag`](crate::Resistance::linear_drag).
    pub linear_drag: Wrench<D>,
    /// From the waves that the body makes, and from [`Resistance::heave_damping`](crate::Resistance::heave_damping).
    pub wave_damping: Wrench<D>,
    /// The reaction of the water that the body speeds up, the slam of entry included.
    pub added_mass: Wrench<D>,
    /// The weight and the inertia of the water in its hollows.
    pub water_aboard: Wrench<D>,
    /// The acceleration of G that the step expects. [`attached`](crate::BodyState::attached) says what it is for.
    pub acceleration: D::Vector,
    /// The angular acceleration that the step expects.
    pub angular_acceleration: D::Angular,
    /// The displaced volume, as a share of the most that the body could displace.
    pub submerged_fraction: f64,
    /// In the world, unless the body is dry.
    pub center_of_buoyancy: Option<D::Vector>,
}

/// [`Forces`], free of its dimension.
#[derive(Default)]
pub(crate) struct Terms {
    pub total: Six,
    pub buoyancy: Six,
    /// Pressure drag, skin friction, linear drag and wave damping.
    pub resisting: [Six; 4],
    pub added_mass: Six,
    pub water_aboard: Six,
    pub acceleration: Six,
    pub fraction: f64,
    pub center_of_buoyancy: Option<DVec3>,
}

impl Terms {
    #[inline]
    pub fn into_forces<D: Dimension>(self) -> Forces<D> {
        let wrench = |term: Six| Wrench { force: lower(term.linear), torque: lower(term.angular) };
        let [pressure_drag, skin_friction, linear_drag, wave_damping] = self.resisting.map(wrench);
        Forces {
            total: wrench(self.total),
            buoyancy: wrench(self.buoyancy),
            pressure_drag,
            skin_friction,
            linear_drag,
            wave_damping,
            added_mass: wrench(self.added_mass),
            water_aboard: wrench(self.water_aboard),
            acceleration: lower(self.acceleration.linear),
            angular_acceleration: lower(self.acceleration.angular),
            submerged_fraction: self.fraction,
            center_of_buoyancy: self.center_of_buoyancy.map(lower),
        }
    }
}
