use super::state::Wrench;
use crate::dimension::{Dimension, Embed, Solid};

/// The force of the water, the wind and the fittings on a body during one step, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forces<D: Dimension> {
    /// What to apply: the sum of the terms below, less the share of any attached bodies. It leaves out the
    /// body's own weight.
    pub total: Wrench<D>,
    /// The water's pressure, the waves' included.
    pub buoyancy: Wrench<D>,
    /// Drag and lift from the pressure of the flow, a planing hull's included.
    pub pressure_drag: Wrench<D>,
    /// The shear of the flow.
    pub skin_friction: Wrench<D>,
    /// From [`Resistance::linear_drag`](crate::Resistance::linear_drag).
    pub linear_drag: Wrench<D>,
    /// From the waves that the body makes as it bobs and as it runs, and from [`Resistance::heave_damping`](crate::Resistance::heave_damping).
    pub wave_damping: Wrench<D>,
    /// The reaction of the water that the body speeds up, the slam of entry included.
    pub added_mass: Wrench<D>,
    /// On the dry part of the shape.
    pub wind: Wrench<D>,
    /// Of its thrusters and foils, and of all lines that are made fast to it.
    pub fittings: Wrench<D>,
    /// The weight and the inertia of the water in its hollows, and of its liquids and ballast.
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

impl Forces<Solid> {
    pub(crate) fn to_dimension<D: Dimension>(self) -> Forces<D> {
        let wrench = |term: Wrench<Solid>| Wrench {
            force: Embed::from_3d(term.force),
            torque: Embed::from_3d(term.torque),
        };
        Forces {
            total: wrench(self.total),
            buoyancy: wrench(self.buoyancy),
            pressure_drag: wrench(self.pressure_drag),
            skin_friction: wrench(self.skin_friction),
            linear_drag: wrench(self.linear_drag),
            wave_damping: wrench(self.wave_damping),
            added_mass: wrench(self.added_mass),
            wind: wrench(self.wind),
            fittings: wrench(self.fittings),
            water_aboard: wrench(self.water_aboard),
            acceleration: Embed::from_3d(self.acceleration),
            angular_acceleration: Embed::from_3d(self.angular_acceleration),
            submerged_fraction: self.submerged_fraction,
            center_of_buoyancy: self.center_of_buoyancy.map(Embed::from_3d),
        }
    }
}
