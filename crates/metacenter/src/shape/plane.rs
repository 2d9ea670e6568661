use super::cut::Below;
use crate::dimension::{Dimension, lift, lower};
use crate::error::{Error, finite, finite_vector, require};
use std::marker::PhantomData;

/// A flat water surface in a shape's own axes. A point exactly on it is dry.
#[derive(Clone, Copy, Debug)]
pub struct Plane<D: Dimension> {
    pub(crate) below: Below,
    dimension: PhantomData<D>,
}

impl<D: Dimension> Plane<D> {
    /// The surface that faces `up`, at the distance `waterline` from the origin in that direction.
    #[inline]
    pub fn new(up: D::Vector, waterline: f64) -> Result<Self, Error> {
        let up = finite_vector("the up direction", lift(up))?;
        let length =
            require(up.length() > 1e-100, "the length of the up direction", up.length(), "above zero")?;
        Ok(Self::from_below(Below { up: up / length, level: finite("the waterline", waterline)? }))
    }

    pub(crate) fn from_below(below: Below) -> Self {
        Self { below, dimension: PhantomData }
    }

    /// The unit vector that points at the sky.
    pub fn up(&self) -> D::Vector {
        lower(self.below.up)
    }

    /// The surface's distance from the origin, along [`Self::up`].
    pub fn waterline(&self) -> f64 {
        self.below.level
    }
}
