//! A shape with its load, from a body's options.

use crate::Result;
use crate::density::Density;
use crate::options::{FromJs, Options};
use crate::value::ToJs;
use metacenter::body_options::{BodyOption, BodyOptions};
use metacenter::{Body, Dimension, Fluid, Liquid, Planar, Shape, Solid};
use wasm_bindgen::{JsError, JsValue};

/// A dimension whose values pass both ways.
pub trait Space: Dimension<Vector: FromJs + ToJs, Rotation: FromJs + ToJs, Angular: FromJs + ToJs> {}
impl Space for Planar {}
impl Space for Solid {}

struct PointMass<D: Space>(f64, D::Vector);

impl<D: Space> FromJs for PointMass<D> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| Ok(Self(options.need("mass")?, options.need("at")?)))
    }
}

struct Print(f64, f64);

impl FromJs for Print {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| Ok(Self(options.need("wall")?, options.need("infill")?)))
    }
}

impl<D: Space> FromJs for Liquid<D> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            let (space, fill, Density(density)) =
                (options.need("space")?, options.need("fill")?, options.need("density")?);
            Ok(Self::new(space, fill, density)?)
        })
    }
}

/// The new mass properties, if the changes have a load. JavaScript has filled in what they leave of the old one.
#[cfg(any(feature = "core", feature = "tank"))]
pub fn reloaded<D: Space>(
    shape: &Shape<D>,
    changes: &Options,
    fluid: Fluid,
) -> Result<Option<metacenter::MassProperties<D>>> {
    let mut is_given = false;
    for key in ["density", "mass", "floatsAt", "print", "centerOfGravity", "gm", "pointMasses", "gyradii"] {
        is_given |= changes.get::<JsValue>(key)?.is_some();
    }
    is_given.then(|| Ok(loaded(shape, changes, fluid)?.mass_properties())).transpose()
}

/// `fluid` is what `floatsAt` and `gm` refer to.
pub fn loaded<D: Space>(shape: &Shape<D>, options: &Options, fluid: Fluid) -> Result<Body<D>> {
    let point_masses: Vec<PointMass<D>> = options.get("pointMasses")?.unwrap_or_default();
    let load = BodyOptions {
        density: options.get("density")?.map(|Density(density)| density),
        mass: options.get("mass")?,
        floats_at: options.get("floatsAt")?,
        print: options.get("print")?.map(|Print(wall, infill)| (wall, infill)),
        center_of_gravity: options.get("centerOfGravity")?,
        gm: options.get("gm")?,
        point_masses: point_masses.into_iter().map(|PointMass(mass, at)| (mass, at)).collect(),
        gyradii: options.get("gyradii")?,
        ..BodyOptions::default()
    };
    load.body(shape, fluid).map_err(|refusal| match refusal.option {
        BodyOption::Weight => JsError::new(&format!(
            "give the body one of density, mass and floatsAt; its keys are [{}]",
            options.keys().join(", ")
        )),
        _ => refusal.into(),
    })
}

/// From the arguments of JavaScript's `Body`.
#[cfg(any(feature = "core", feature = "files", feature = "seakeeping"))]
pub fn body_of<D: Space>(shape: &Shape<D>, load: &JsValue) -> Result<Body<D>> {
    Options::read(load, "the load", |options| {
        let body = loaded(shape, options, options.get("fluid")?.unwrap_or(Fluid::FRESH_WATER))?;
        let liquids: Vec<Liquid<D>> = options.get("liquids")?.unwrap_or_default();
        Ok(liquids.iter().try_fold(body, Body::with_liquid)?)
    })
}
