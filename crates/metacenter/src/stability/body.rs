use crate::dimension::{Dimension, lift, lower};
use crate::error::{Error, finite_vector, positive, require};
use crate::shape::Shape;
use glam::DVec3;

/// A shape with a mass and a centre of gravity: all that decides how it floats.
#[derive(Clone, Debug)]
pub struct Body<D: Dimension> {
    pub(super) shape: Shape<D>,
    pub(super) mass: f64,
    /// G, about the shape's own middle.
    pub(super) gravity: DVec3,
}

impl<D: Dimension> Body<D> {
    /// Made all through of a material of this density, in kg/m³.
    pub fn with_density(shape: Shape<D>, density: f64) -> Result<Self, Error> {
        let mass = positive("the density", density)? * shape.volume();
        Self::with_mass(shape, mass)
    }

    /// Of this mass in kg, with G at the centroid of the material.
    pub fn with_mass(shape: Shape<D>, mass: f64) -> Result<Self, Error> {
        Ok(Self { mass: positive("the mass", mass)?, gravity: shape.material().bulk.centroid(), shape })
    }

    /// The same body with G at this point in the shape's axes.
    pub fn with_center_of_gravity(self, point: D::Vector) -> Result<Self, Error> {
        let gravity = finite_vector("the centre of gravity", lift(point))? - self.shape.origin();
        self.with_gravity(gravity)
    }

    pub(super) fn with_gravity(self, gravity: DVec3) -> Result<Self, Error> {
        let away = gravity.length() / self.shape.material().size();
        let what = "the distance of the centre of gravity from the shape, in lengths of the shape,";
        require(away <= 10.0, what, away, "at most 10 (are its units and axes those of the shape?)")?;
        Ok(Self { gravity, ..self })
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape<D> {
        &self.shape
    }

    /// In kg.
    pub fn mass(&self) -> f64 {
        self.mass
    }

    /// G, in the shape's axes.
    pub fn center_of_gravity(&self) -> D::Vector {
        lower(self.gravity + self.shape.origin())
    }
}
