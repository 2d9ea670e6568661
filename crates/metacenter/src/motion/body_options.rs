//! The one place where a user's options become a body. The command, scenes and the bindings only read their own
//! syntax into [`BodyOptions`], and name the option that is refused in their own way.

use crate::dimension::{lift, lower};
use crate::{Body, Dimension, Error, Floater, Fluid, Model, Probes, Resistance, Shape, Solid};
use std::any::Any;

/// A body as a user describes it. Exactly one of `density`, `mass` and `floats_at` has to be given.
#[derive(Clone, Debug, Default)]
pub struct BodyOptions<D: Dimension> {
    /// Of its material, in kg/m³.
    pub density: Option<f64>,
    /// In kg.
    pub mass: Option<f64>,
    /// The waterline at which it floats level.
    pub floats_at: Option<f64>,
    /// With `density`: the wall and the infill of a [3D print](Body::printed).
    pub print: Option<(f64, f64)>,
    /// In the shape's axes.
    pub center_of_gravity: Option<D::Vector>,
    /// Moves G up or down from where the options above put it.
    pub gm: Option<f64>,
    /// Each mass and its place. They are added last.
    pub point_masses: Vec<(f64, D::Vector)>,
    /// About G, for the whole body.
    pub gyradii: Option<D::Angular>,
    /// By default the exact model, or the probe model if there are `probes`.
    pub model: Option<ModelName>,
    /// By default, four along each axis.
    pub probes: Option<ProbeLayout<D>>,
    /// By default, the model's own.
    pub resistance: Option<Resistance>,
}

/// A [`Model`] before it has a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelName {
    Exact,
    Probes,
    Vertical,
}

impl ModelName {
    /// As users write them.
    pub const ALL: &[(&str, Self)] =
        &[("exact", Self::Exact), ("probes", Self::Probes), ("vertical", Self::Vertical)];
}

/// The resistances that have a name.
pub const RESISTANCES: &[(&str, Resistance)] = &[("shape", Resistance::SHAPE), ("none", Resistance::NONE)];

/// Where the probes go.
#[derive(Clone, Debug)]
pub enum ProbeLayout<D: Dimension> {
    /// This many along each axis.
    Grid(usize),
    Given(Probes<D>),
}

/// What a [`Refusal`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyOption {
    /// None of the three weights was given, or more than one.
    Weight,
    Density,
    Mass,
    FloatsAt,
    Print,
    CenterOfGravity,
    Gm,
    /// With its place in the list.
    PointMass(usize),
    Gyradii,
    Shape,
    Model,
    Resistance,
}

/// An error, and the option that caused it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{error}")]
pub struct Refusal {
    pub option: BodyOption,
    pub error: Error,
}

impl BodyOption {
    fn blame<T>(self, result: Result<T, Error>) -> Result<T, Refusal> {
        result.map_err(|error| Refusal { option: self, error })
    }

    fn refuse<T>(self, reason: &'static str) -> Result<T, Refusal> {
        self.blame(Err(Error::Inconsistent { reason }))
    }
}

impl<D: Dimension> BodyOptions<D> {
    /// The shape with its load. `fluid` is what `floats_at` and `gm` refer to.
    pub fn body(&self, shape: &Shape<D>, fluid: Fluid) -> Result<Body<D>, Refusal> {
        let mut body = self.weighed(shape.clone(), fluid)?;
        if let Some(point) = self.center_of_gravity {
            body = BodyOption::CenterOfGravity.blame(body.with_center_of_gravity(point))?;
        }
        if let Some(gm) = self.gm {
            body = BodyOption::Gm.blame(body.with_gm(gm, fluid))?;
        }
        // What is taken off goes last, so that only the total has to be above zero.
        let masses = |is_taken_off: bool| {
            self.point_masses.iter().enumerate().filter(move |(_, (mass, _))| (*mass < 0.0) == is_taken_off)
        };
        body = [false, true].into_iter().flat_map(masses).try_fold(body, |body, (place, &(mass, at))| {
            BodyOption::PointMass(place).blame(body.with_point_mass(mass, at))
        })?;
        match self.gyradii {
            Some(gyradii) => BodyOption::Gyradii.blame(body.with_gyradii(gyradii)),
            None => Ok(body),
        }
    }

    fn weighed(&self, shape: Shape<D>, fluid: Fluid) -> Result<Body<D>, Refusal> {
        match (self.density, self.mass, self.floats_at, self.print) {
            (Some(density), None, None, None) => {
                BodyOption::Density.blame(Body::with_density(shape, density))
            }
            (None, Some(mass), None, None) => BodyOption::Mass.blame(Body::with_mass(shape, mass)),
            (None, None, Some(waterline), None) => {
                BodyOption::FloatsAt.blame(Body::floats_at(shape, waterline, fluid))
            }
            (Some(density), None, None, Some((wall, infill))) => {
                BodyOption::Print.blame(printed(shape, density, wall, infill))
            }
            (None, .., Some(_)) => BodyOption::Print.refuse("a wall and an infill need a density"),
            _ => BodyOption::Weight.refuse("give the body one of a density, a mass and a waterline"),
        }
    }

    /// The shape with its model and its resistance.
    pub fn floater(&self, shape: &Shape<D>) -> Result<Floater<D>, Refusal> {
        let floater =
            BodyOption::Shape.blame(Floater::new(shape.clone()))?.with_model(self.model_for(shape)?);
        match self.resistance {
            Some(resistance) => BodyOption::Resistance.blame(floater.with_resistance(resistance)),
            None => Ok(floater),
        }
    }

    fn model_for(&self, shape: &Shape<D>) -> Result<Model<D>, Refusal> {
        let grid = |count| BodyOption::Model.blame(Probes::automatic(shape, count)).map(Model::Probes);
        match (self.model, &self.probes) {
            (None | Some(ModelName::Exact), None) => Ok(Model::Exact),
            (Some(ModelName::Vertical), None) => Ok(Model::Vertical),
            (Some(ModelName::Probes), None) => grid(4),
            (None | Some(ModelName::Probes), Some(ProbeLayout::Grid(count))) => grid(*count),
            (None | Some(ModelName::Probes), Some(ProbeLayout::Given(probes))) => {
                Ok(Model::Probes(probes.clone()))
            }
            _ => BodyOption::Model.refuse("the model of a body with probes must be 'probes'"),
        }
    }
}

fn printed<D: Dimension>(shape: Shape<D>, density: f64, wall: f64, infill: f64) -> Result<Body<D>, Error> {
    let solid: Option<&Shape<Solid>> = (&shape as &dyn Any).downcast_ref();
    let solid = solid.ok_or(Error::Inconsistent { reason: "a wall and an infill are for 3D shapes" })?;
    let print = Body::printed(solid.clone(), density, wall, infill)?;
    Body::with_mass(shape, print.mass())?.with_center_of_gravity(lower(lift(print.center_of_gravity())))
}
