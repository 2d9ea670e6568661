//! A body's load, model and state from their options, and its forces back.

use crate::Result;
use crate::options::{FromJs, Options, choice, expected};
use crate::value::{ToJs, object};
use crate::water::Density;
use metacenter::{
    Body, BodyState, Dimension, Embed, Floater, Fluid, Forces, MassProperties, Model, Planar, Probes,
    Resistance, Shape, Solid, Wrench,
};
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
    let body = match (options.get("density")?, options.get("mass")?, options.get("floatsAt")?) {
        (Some(Density(density)), None, None) => Body::with_density(shape.clone(), density)?,
        (None, Some(mass), None) => Body::with_mass(shape.clone(), mass)?,
        (None, None, Some(waterline)) => Body::floats_at(shape.clone(), waterline, fluid)?,
        _ => {
            return Err(JsError::new(&format!(
                "give the body one of density, mass and floatsAt; its keys are [{}]",
                options.keys().join(", ")
            )));
        }
    };
    let body = options.apply("centerOfGravity", body, Body::with_center_of_gravity)?;
    let body = options.apply("gm", body, |body, gm| body.with_gm(gm, fluid))?;
    options.apply("pointMasses", body, |body, masses: Vec<PointMass<D>>| {
        masses.into_iter().try_fold(body, |body, PointMass(mass, at)| body.with_point_mass(mass, at))
    })
}

impl FromJs for Resistance {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if value.is_string() {
            return choice(value, name, &[("shape", Self::SHAPE), ("none", Self::NONE)]);
        }
        Options::read(value, name, |options| {
            let mut terms = Self::NONE;
            options.update("pressureDrag", &mut terms.pressure_drag)?;
            options.update("skinFriction", &mut terms.skin_friction)?;
            options.update("addedMass", &mut terms.added_mass)?;
            options.update("waveDamping", &mut terms.wave_damping)?;
            options.update("linearDrag", &mut terms.linear_drag)?;
            options.update("heaveAddedMass", &mut terms.heave_added_mass)?;
            options.update("heaveDamping", &mut terms.heave_damping)?;
            Ok(terms)
        })
    }
}

/// Probes along each axis, unless told.
const PROBE_COUNT: u32 = 4;

fn probes<D: Space>(shape: &Shape<D>, given: Option<JsValue>) -> Result<Probes<D>> {
    match given.unwrap_or(PROBE_COUNT.into()) {
        count if count.as_f64().is_some() => {
            Ok(Probes::automatic(shape, u32::from_js(&count, "probes")? as usize)?)
        }
        given => Options::read(&given, "probes", |options| {
            Ok(Probes::new(
                &options.need::<Vec<_>>("points")?,
                options.need("volume")?,
                options.need("height")?,
            )?)
        }),
    }
}

pub fn floater<D: Space>(shape: &Shape<D>, options: &Options) -> Result<Floater<D>> {
    const MODELS: [(&str, u8); 3] = [("exact", 0), ("vertical", 1), ("probes", 2)];
    let name = options.get("model")?.map(|name| choice(&name, "model", &MODELS)).transpose()?;
    let model = match (name, options.get("probes")?) {
        (None | Some(0), None) => Model::Exact,
        (Some(1), None) => Model::Vertical,
        (None | Some(2), given) => Model::Probes(probes(shape, given)?),
        _ => return Err(expected("the model of a body with probes", "'probes'")),
    };
    options.apply("resistance", Floater::new(shape.clone())?.with_model(model), Floater::with_resistance)
}

impl<D: Space> ToJs for Wrench<D> {
    fn to_js(&self) -> JsValue {
        object! { force: self.force, torque: self.torque }
    }
}

impl<D: Space> FromJs for MassProperties<D> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| {
            let inertia = if D::PLANAR {
                options.need::<f64>("inertia")?.to_3d()
            } else {
                let entries: Vec<f64> = options.need("inertia")?;
                let columns = entries.as_chunks().0.try_into().ok().filter(|_| entries.len() == 9);
                columns.ok_or_else(|| expected("inertia", "nine numbers"))?
            };
            let (mass, center_of_gravity) = (options.need("mass")?, options.need("centerOfGravity")?);
            Ok(Self { mass, center_of_gravity, inertia: Embed::from_3d(inertia) })
        })
    }
}

impl<D: Space> ToJs for MassProperties<D> {
    fn to_js(&self) -> JsValue {
        let tensor = self.inertia.to_3d();
        let inertia = if D::PLANAR { tensor[2][2].to_js() } else { tensor.as_flattened().to_vec().to_js() };
        object! { mass: self.mass, centerOfGravity: self.center_of_gravity, inertia: inertia }
    }
}

fn update_locks(options: &Options, key: &'static str, locks: &mut [bool; 3]) -> Result<()> {
    let Some(value) = options.get(key)? else { return Ok(()) };
    Options::read(&value, key, |axes| {
        ["x", "y", "z"].into_iter().zip(locks).try_for_each(|(axis, lock)| axes.update(axis, lock))
    })
}

/// What seldom changes: everything but the pose, the velocity and the forces.
pub fn update_settings<D: Space>(options: &Options, state: &mut BodyState<D>) -> Result<()> {
    options.update("massProperties", &mut state.mass_properties)?;
    options.update("gravityScale", &mut state.gravity_scale)?;
    update_locks(options, "lockedTranslation", &mut state.locked_translation)?;
    update_locks(options, "lockedRotation", &mut state.locked_rotation)
}

impl<D: Space> ToJs for Forces<D> {
    fn to_js(&self) -> JsValue {
        object! {
            total: self.total,
            buoyancy: self.buoyancy,
            pressureDrag: self.pressure_drag,
            skinFriction: self.skin_friction,
            linearDrag: self.linear_drag,
            waveDamping: self.wave_damping,
            addedMass: self.added_mass,
            waterAboard: self.water_aboard,
            acceleration: self.acceleration,
            angularAcceleration: self.angular_acceleration,
            submergedFraction: self.submerged_fraction,
            centerOfBuoyancy: self.center_of_buoyancy,
        }
    }
}
