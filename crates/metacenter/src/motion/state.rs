use crate::dimension::{Dimension, Embed, Solid, lift, lower};
use crate::error::{Error, finite, finite_vector, positive, require};
use crate::math::{Matrix6, Moments, Spatial};
use crate::shape::{MassProperties, unit_rotation};
use crate::water::{Water, WaterSample};
use glam::DMat3;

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
    pub mass_properties: MassProperties<D>,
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
    /// How many more [substeps](crate::Step::with_substeps) the engine gives this body than the others.
    pub extra_substeps: u32,
}

/// A force at the centre of gravity, and a torque about it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrench<D: Dimension> {
    /// In N.
    pub force: D::Vector,
    /// In N·m.
    pub torque: D::Angular,
}

impl From<Spatial<f64>> for Wrench<Solid> {
    #[inline(always)]
    fn from(Spatial { linear, angular }: Spatial<f64>) -> Self {
        Self { force: linear.into(), torque: angular.into() }
    }
}

impl From<Wrench<Solid>> for Spatial<f64> {
    fn from(Wrench { force, torque }: Wrench<Solid>) -> Self {
        Self { linear: force.into(), angular: torque.into() }
    }
}

impl<D: Dimension> BodyState<D> {
    /// At rest at the origin, unturned and free.
    pub fn new(mass_properties: MassProperties<D>) -> Self {
        Self {
            position: Default::default(),
            rotation: Embed::from_3d([0.0, 0.0, 0.0, 1.0]),
            velocity: Default::default(),
            angular_velocity: Default::default(),
            mass_properties,
            applied: Wrench::default(),
            gravity_scale: 1.0,
            locked_translation: [false; 3],
            locked_rotation: [false; 3],
            attached: None,
            loose_mass: 0.0,
            extra_substeps: 0,
        }
    }

    /// Refuses what a step would refuse: a NaN, a mass or an inertia that is not positive, and the like.
    pub fn check(&self) -> Result<(), Error> {
        unit_rotation(self.rotation.to_3d())?;
        finite_vector("the body's position", lift(self.position))?;
        finite_vector("the body's centre of gravity", lift(self.mass_properties.center_of_gravity))?;
        finite_vector("the body's velocity", lift(self.velocity))?;
        finite_vector("the body's angular velocity", lift(self.angular_velocity))?;
        let applied = lift(self.applied.force).length_squared() + lift(self.applied.torque).length_squared();
        require(applied < 1e60, "the force or torque on the body", applied, "finite")?;
        positive("the body's mass", self.mass_properties.mass)?;
        // The step reads one half of the tensor.
        let [[xx, xy, xz], [_, yy, yz], [_, _, zz]] = self.mass_properties.inertia.to_3d();
        let determinant = DMat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz]).determinant();
        let definite = xx > 0.0 && xx * yy > xy * xy && determinant > 0.0 && determinant.is_finite();
        require(definite, "the body's inertia about every axis", determinant, "above zero")?;
        if let Some(load) = self.attached_mass() {
            let (mass, is_finite) = (load.linear.diagonal.x, load.dot(&load).is_finite());
            require(mass >= 0.0 && is_finite, "the attached mass", mass, "finite and not negative")?;
        }
        finite("the gravity scale", self.gravity_scale)?;
        require(self.loose_mass >= 0.0, "the loose mass", self.loose_mass, "zero or more").map(drop)
    }

    #[inline(always)]
    pub(crate) fn is_locked(&self) -> bool {
        self.locked_translation != [false; 3] || self.locked_rotation != [false; 3]
    }

    #[inline(always)]
    pub(crate) fn is_laden(&self) -> bool {
        self.attached.is_some() || self.loose_mass != 0.0
    }

    /// The mass matrix of the attached bodies, about the centre of gravity.
    pub(crate) fn attached_mass(&self) -> Option<Matrix6<f64>> {
        let load = self.attached.as_ref()?;
        let arm = lift(load.center_of_gravity) - lift(self.mass_properties.center_of_gravity);
        let mut matrix = Moments::of(load.mass, arm.into(), &Default::default()).matrix();
        matrix.angular += DMat3::from_cols_array_2d(&load.inertia.to_3d()).into();
        Some(matrix)
    }

    /// The same state in another dimension.
    #[inline(always)]
    pub(crate) fn to_dimension<E: Dimension>(self) -> BodyState<E> {
        let mass = |mass: MassProperties<D>| MassProperties {
            mass: mass.mass,
            center_of_gravity: lower(lift(mass.center_of_gravity)),
            inertia: Embed::from_3d(mass.inertia.to_3d()),
        };
        BodyState {
            position: lower(lift(self.position)),
            rotation: Embed::from_3d(self.rotation.to_3d()),
            velocity: lower(lift(self.velocity)),
            angular_velocity: lower(lift(self.angular_velocity)),
            mass_properties: mass(self.mass_properties),
            applied: Wrench {
                force: lower(lift(self.applied.force)),
                torque: lower(lift(self.applied.torque)),
            },
            gravity_scale: self.gravity_scale,
            locked_translation: self.locked_translation,
            locked_rotation: self.locked_rotation,
            attached: self.attached.map(mass),
            loose_mass: self.loose_mass,
            extra_substeps: self.extra_substeps,
        }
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
        let arm = rotation * (lift(point) - lift(self.mass_properties.center_of_gravity));
        let own = finite_vector(
            "the body's velocity",
            lift(self.velocity) + lift(self.angular_velocity).cross(arm),
        )?;
        let sample = water.sample::<D::Vector>(lower(lift(self.position) + rotation * lift(point)), time)?;
        Ok(sample.map(|sample| WaterSample { velocity: lower(lift(sample.velocity) - own), ..sample }))
    }
}
