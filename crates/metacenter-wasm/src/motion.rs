//! A body's load, model and state from their options, and its forces back.

use crate::Result;
use crate::options::{FromJs, Options, choice, expected};
use crate::value::{ToJs, object};
use crate::water::Density;
use metacenter::body_options::{BodyOption, BodyOptions, ModelName, ProbeLayout, RESISTANCES};
use metacenter::{
    Body, BodyState, Dimension, Embed, Floater, Fluid, Forces, MassProperties, Planar, Probes, Resistance,
    Shape, Solid, Wrench,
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
    let point_masses: Vec<PointMass<D>> = options.get("pointMasses")?.unwrap_or_default();
    let load = BodyOptions {
        density: options.get("density")?.map(|Density(density)| density),
        mass: options.get("mass")?,
        floats_at: options.get("floatsAt")?,
        center_of_gravity: options.get("centerOfGravity")?,
        gm: options.get("gm")?,
        point_masses: point_masses.into_iter().map(|PointMass(mass, at)| (mass, at)).collect(),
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

impl FromJs for Resistance {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if value.is_string() {
            return choice(value, name, RESISTANCES);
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

impl<D: Space> FromJs for ProbeLayout<D> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if value.as_f64().is_some() {
            return Ok(Self::Grid(u32::from_js(value, name)? as usize));
        }
        Options::read(value, name, |options| {
            let points: Vec<_> = options.need("points")?;
            Ok(Self::Given(Probes::new(&points, options.need("volume")?, options.need("height")?)?))
        })
    }
}

pub fn floater<D: Space>(shape: &Shape<D>, options: &Options) -> Result<Floater<D>> {
    let options = BodyOptions {
        model: options.get("model")?.map(|name| choice(&name, "model", ModelName::ALL)).transpose()?,
        probes: options.get("probes")?,
        resistance: options.get("resistance")?,
        ..BodyOptions::default()
    };
    Ok(options.floater(shape)?)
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
