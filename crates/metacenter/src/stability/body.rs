use super::interior::Interior;
use crate::dimension::{Dimension, Embed, Solid, lift, lower};
use crate::error::{Error, finite, finite_vector, length, positive, require};
use crate::shape::axes::Axes;
use crate::shape::{MassProperties, Shape};
use crate::water::Fluid;
use glam::{DMat3, DVec3};

/// A shape with a mass and a centre of gravity: all that decides how it floats.
///
/// ```
/// use metacenter::{Body, Fluid, Shape};
///
/// // A half-dense square log floats on its corner.
/// let log = Body::with_density(Shape::rectangle([1.0, 1.0])?, 500.0)?;
/// assert!((log.rest_in(Fluid::FRESH_WATER)?.heel.to_degrees() - 45.0).abs() < 1e-6);
/// assert_eq!(log.all_rests_in(Fluid::FRESH_WATER)?.len(), 4);
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Body<D: Dimension> {
    pub(super) shape: Shape<D>,
    pub(super) mass: f64,
    /// G, about the shape's own middle.
    pub(super) gravity: DVec3,
    /// About G, if they have been given.
    pub(super) gyradii: Option<DVec3>,
    pub(super) interior: Interior,
}

impl<D: Dimension> Body<D> {
    /// Made all through of a material of this density, in kg/m³.
    pub fn with_density(shape: Shape<D>, density: f64) -> Result<Self, Error> {
        let mass = positive("the density", density)? * shape.volume();
        Self::with_mass(shape, mass)
    }

    /// Of this mass in kg, with G at the centroid of the material.
    pub fn with_mass(shape: Shape<D>, mass: f64) -> Result<Self, Error> {
        let (mass, gravity) = (positive("the mass", mass)?, shape.material().bulk.centroid());
        Ok(Self { mass, gravity, shape, gyradii: None, interior: Interior::default() })
    }

    /// Loaded so that it floats level with the water at the coordinate `waterline` along its up axis. G is
    /// straight above or below B, at the height of the material's centroid; [`Self::with_gm`] moves it.
    pub fn floats_at(shape: Shape<D>, waterline: f64, fluid: Fluid) -> Result<Self, Error> {
        let (immersion, up) = (shape.hydrostatics(waterline, 0.0, 0.0)?.immersion, shape.axes().up);
        let floats = immersion.center_of_buoyancy.filter(|_| immersion.waterplane_area > 0.0);
        let expected = "between the bottom and the top of the shape";
        let buoyancy =
            lift(floats.ok_or(Error::InvalidValue { what: "the waterline", value: waterline, expected })?);
        let gravity = buoyancy + up * up.dot(lift(shape.centroid()) - buoyancy);
        Self::with_mass(shape, immersion.volume * fluid.density())?.with_center_of_gravity(lower(gravity))
    }

    /// The same body with G raised or lowered until it has this GM against heel when held level.
    pub fn with_gm(self, gm: f64, fluid: Fluid) -> Result<Self, Error> {
        let balance = self.balance(fluid)?;
        let Axes { up, starboard, .. } = balance.axes;
        let gravity = self.gravity + up * (balance.float(up, None).gm(starboard) - finite("GM", gm)?);
        self.with_gravity(gravity)
    }

    /// The same body with G at this point in the shape's axes.
    pub fn with_center_of_gravity(self, point: D::Vector) -> Result<Self, Error> {
        let gravity = finite_vector("the centre of gravity", lift(point))? - self.shape.origin();
        self.with_gravity(gravity)
    }

    /// The same body with a further mass in kg, such as ballast, at this point in the shape's axes. A negative one
    /// is taken off.
    pub fn with_point_mass(self, mass: f64, point: D::Vector) -> Result<Self, Error> {
        let total = self.mass + require(mass.is_finite(), "an added mass", mass, "a finite number")?;
        let total = positive("the total mass", total)?;
        let gravity = self.gravity.lerp(self.clone().with_center_of_gravity(point)?.gravity, mass / total);
        Self { mass: total, ..self }.with_gravity(gravity)
    }

    /// The same body with these radii of gyration about G, round the shape's own axes. In 2D there is one. They
    /// change how it moves, and not how it floats.
    pub fn with_gyradii(self, gyradii: D::Angular) -> Result<Self, Error> {
        let (gyradii, size) = (lift(gyradii), self.shape.material().size());
        for &radius in &gyradii.to_array()[if D::PLANAR { 2 } else { 0 }..] {
            let expected = "above zero and at most 10 lengths of the shape";
            require((1e-6 * size..=10.0 * size).contains(&radius), "a radius of gyration", radius, expected)?;
        }
        Ok(Self { gyradii: Some(gyradii), ..self })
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

    /// For a physics engine. Without [gyradii](Self::with_gyradii), the mass is taken to be spread about G as the
    /// material is about its centroid. Any [liquid](Self::with_liquid) is in it, as if frozen.
    pub fn mass_properties(&self) -> MassProperties<D> {
        let even = self.shape.mass_properties_at(self.mass);
        let given = |radii: DVec3| DMat3::from_diagonal(radii * radii * self.mass).to_cols_array_2d();
        MassProperties {
            center_of_gravity: self.center_of_gravity(),
            inertia: self.gyradii.map_or(even.inertia, |radii| Embed::from_3d(given(radii))),
            ..even
        }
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

impl Body<Solid> {
    /// A 3D print in a material of this density: solid within `wall` metres of its surface, and filled to the
    /// share `infill` inside that. A single skin has no wall where its deck is open. The mass is good to about 0.2%.
    pub fn printed(shape: Shape<Solid>, density: f64, wall: f64, infill: f64) -> Result<Self, Error> {
        require((0.0..=1.0).contains(&infill), "the infill", infill, "between 0 and 1")?;
        let bulk = shape.material().bulk;
        let (volume, moment) =
            shape.wall(length("the wall", wall)?.min(0.5 * shape.material().bounds.size().min_element()));
        // Within the sampling's error of solid, it is solid.
        let walled = if volume > 0.995 * bulk.volume { 0.0 } else { 1.0 - infill };
        let material = bulk.volume * (1.0 - walled) + volume * walled;
        let gravity = (bulk.moment * (1.0 - walled) + moment * walled) / material;
        // An offset within that error is dropped too, so that a symmetric print floats level.
        let offset = (gravity - bulk.centroid())
            .map(|x| if x.abs() < 5e-4 * shape.material().size() { 0.0 } else { x });
        let gravity = bulk.centroid() + offset;
        Self::with_mass(shape, positive("the density", density)? * material)?.with_gravity(gravity)
    }
}
