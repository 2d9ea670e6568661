use crate::dimension::{Dimension, Embed, lift, lower};
use crate::error::{Error, finite, require};
use crate::shape::{MassProperties, unit_rotation};
use crate::water::{Water, WaterSample};

/// A rigid body at the start of a step, as its engine has it. Vectors are in the world's axes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BodyState<D: Dimension> {
    /// Of the shape's origin.
    pub position: D::Vector,
    /// From the shape's axes to the world's.
    pub rotation: D::Rotation,
    /// Of the centre of gravity.
    pub velocity: D::Vector,
    /// In rad/s.
    pub angular_velocity: D::Angular,
    /// In the shape's axes.
    pub mass: MassProperties<D>,
    /// What else is known to act in this step, gravity aside. Added mass resists it at once; a force
    /// that is left out is noticed two steps later.
    pub applied: Wrench<D>,
    /// The factor on the body's own weight. The water's weight stays the same.
    pub gravity_scale: f64,
    /// The world's axes along which the engine holds the body still.
    pub locked_translation: [bool; 3],
    /// The world's axes about which it does.
    pub locked_rotation: [bool; 3],
    /// Other bodies that move as one with it, such as cargo that is not sliding, in the shape's axes.
    /// A body much lighter than its load needs this to be steady. The water's force is then shared out: give
    /// each of those bodies the force that makes it follow [`Forces::acceleration`](crate::Forces::acceleration).
    pub attached: Option<MassProperties<D>>,
    /// The mass of other bodies that hang from it, or roll or slide on it.
    pub loose_mass: f64,
}

/// A force at the centre of gravity, and a torque about it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrench<D: Dimension> {
    /// In N.
    pub force: D::Vector,
    /// In N·m.
    pub torque: D::Angular,
}

impl<D: Dimension> BodyState<D> {
    /// At rest at the origin, unturned and free.
    pub fn new(mass: MassProperties<D>) -> Self {
        Self {
            position: Default::default(),
            rotation: Embed::from_3d([0.0, 0.0, 0.0, 1.0]),
            velocity: Default::default(),
            angular_velocity: Default::default(),
            mass,
            applied: Wrench::default(),
            gravity_scale: 1.0,
            locked_translation: [false; 3],
            locked_rotation: [false; 3],
            attached: None,
            loose_mass: 0.0,
        }
    }

    /// Refuses what a step would refuse: a NaN, a mass or an inertia that is not positive, and the like.
    pub fn check(&self) -> Result<(), Error> {
        super::rigid::Rigid::new(self, glam::DVec3::ZERO).map(drop)
    }

    /// The water at a point given in the shape's axes, with its velocity relative to that point of the
    /// body: what a propeller or a rudder there meets. Vectors come back in the world's axes.
    pub fn water_at(
        &self,
        water: &Water,
        point: D::Vector,
        time: f64,
    ) -> Result<Option<WaterSample<D::Vector>>, Error> {
        let rotation = unit_rotation(self.rotation.to_3d())?;
        let arm = rotation * (lift(point) - lift(self.mass.center_of_gravity));
        let own = crate::error::finite_vector(
            "the body's velocity",
            lift(self.velocity) + lift(self.angular_velocity).cross(arm),
        )?;
        let sample = water.sample::<D::Vector>(lower(lift(self.position) + rotation * lift(point)), time)?;
        Ok(sample.map(|sample| WaterSample { velocity: lower(lift(sample.velocity) - own), ..sample }))
    }
}

/// One step of an engine that integrates by semi-implicit Euler.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub(crate) time: f64,
    pub(crate) dt: f64,
    /// The weight of the final velocity in the step's motion.
    pub(crate) beta: f64,
}

impl Step {
    /// The step of `dt` seconds that starts at `time`.
    pub fn new(time: f64, dt: f64) -> Result<Self, Error> {
        let dt = require((1e-9..=10.0).contains(&dt), "the step", dt, "between 1e-9 s and 10 s")?;
        Ok(Self { time: finite("the time", time)?, dt, beta: 1.0 })
    }

    /// For an engine that holds the force while it takes this many substeps, as Rapier does.
    pub fn with_substeps(self, count: u32) -> Self {
        Self { beta: 0.5 + 0.5 / f64::from(count.max(1)), ..self }
    }
}
