use super::Shape;
use crate::dimension::{Dimension, Embed};
use crate::error::{Error, positive};
use crate::math::linear::inertia_of;

/// How much a body weighs and how that is spread, in its own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties<D: Dimension> {
    /// In kg.
    pub mass: f64,
    /// G, the centre of mass.
    pub center_of_gravity: D::Vector,
    /// About G, in kg·m².
    pub inertia: D::Inertia,
}

impl<D: Dimension> Shape<D> {
    /// The mass properties of its material at this density, in kg/m³.
    pub fn mass_properties(&self, density: f64) -> Result<MassProperties<D>, Error> {
        Ok(self.mass_properties_at(positive("the density", density)? * self.volume()))
    }

    pub(crate) fn mass_properties_at(&self, mass: f64) -> MassProperties<D> {
        let inertia = inertia_of(self.material().bulk.covariance() * mass).to_cols_array_2d();
        MassProperties { mass, center_of_gravity: self.centroid(), inertia: Embed::from_3d(inertia) }
    }
}
