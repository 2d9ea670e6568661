//! A shape with its load, from a body's options.

use crate::Result;
use crate::options::{FromJs, Options};
use crate::value::ToJs;
use crate::water::Density;
use metacenter::body_options::{BodyOption, BodyOptions};
use metacenter::{Body, Dimension, Fluid, Planar, Shape, Solid};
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

/// `fluid` is what `floatsAt` and `gm` refer to.
pub fn loaded<D: Space>(shape: &Shape<D>, options: &Options, fluid: Fluid) -> Result<Body<D>> {
    let point_masses: Vec<PointMass<D>> = options.get("pointMasses")?.unwrap_or_default();
    let load = BodyOptions {
        density: options.get("density")?.map(|Density(density)| density),
        mass: options.get("mass")?,
        floats_at: options.get("floatsAt")?,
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
#[cfg(any(feature = "core", feature = "seakeeping"))]
pub fn body_of<D: Space>(shape: &Shape<D>, load: &JsValue) -> Result<Body<D>> {
    Options::read(load, "the load", |options| {
        loaded(shape, options, options.get("fluid")?.unwrap_or(Fluid::FRESH_WATER))
    })
}
