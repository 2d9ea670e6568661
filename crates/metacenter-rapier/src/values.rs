//! The small values that a tank and its engine share.

use crate::Error;
use metacenter::{BodyState, Dimension};

/// Names a body in a [`Tank`](crate::Tank). It is never reused, except that a rollback gives out the same ones again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) u32, pub(crate) u32);

/// Names a piece of a tank's [scenery](crate::Tank::add_scenery).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SceneryId(pub(crate) u32, pub(crate) u32);

/// Where to draw a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<D: Dimension> {
    /// Of the shape's origin.
    pub position: D::Vector,
    /// From the shape's axes to the world's.
    pub rotation: D::Rotation,
}

impl<D: Dimension> Pose<D> {
    pub(crate) fn of(state: &BodyState<D>) -> Self {
        Self { position: state.position, rotation: state.rotation }
    }
}

/// How a surface grips and bounces. A contact has the geometric mean of the two frictions, and the greater restitution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Coulomb's coefficient: 0.5 by default.
    pub friction: f64,
    /// The share of its speed that a body bounces back with: 0 by default.
    pub restitution: f64,
}

impl Material {
    /// The tank refuses a friction past 1000, a restitution past 1, and either if it is negative.
    pub fn new(friction: f64, restitution: f64) -> Self {
        Self { friction, restitution }
    }

    #[doc(hidden)]
    pub fn checked(self) -> Result<Self, Error> {
        let Self { friction, restitution } = self;
        let is_sound = (0.0..=1000.0).contains(&friction) && (0.0..=1.0).contains(&restitution);
        if is_sound { Ok(self) } else { Err(Error::BadMaterial { friction, restitution }) }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new(0.5, 0.0)
    }
}
