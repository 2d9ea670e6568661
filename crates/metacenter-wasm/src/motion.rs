//! A body's model and state from their options, and its forces back.

use crate::Result;
use crate::fittings::refitted;
use crate::load::Space;
use crate::options::{FromJs, Options, choice, expected};
use crate::value::{ToJs, list, object};
use metacenter::body_options::{BodyOptions, ModelName, ProbeLayout, RESISTANCES};
use metacenter::{
    Body, BodyState, Embed, Floater, Fluid, Forces, Liquid, MassProperties, Probes, Resistance, Shape,
    Splash, Wrench,
};
use wasm_bindgen::{JsError, JsValue};

/// Adding a body cannot wait for the solver's module to be fetched.
const SOLVE_FIRST: &str = "in place of resistance: 'solved', write waveModel: (await Solver.create(new Body(shape, \
    load), water)).waveModel(), with Solver imported from 'metacenter/seakeeping'";

impl FromJs for Resistance {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if *value == "solved" {
            return Err(JsError::new(SOLVE_FIRST));
        }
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
            options.update("underWay", &mut terms.under_way)?;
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

/// `state` and `fluid` are what a wave model has to suit.
pub fn floater<D: Space>(
    shape: &Shape<D>,
    options: &Options,
    state: &BodyState<D>,
    fluid: Fluid,
) -> Result<Floater<D>> {
    let model = BodyOptions {
        model: options.get("model")?.map(|name| choice(&name, "model", ModelName::ALL)).transpose()?,
        probes: options.get("probes")?,
        resistance: options.get("resistance")?,
        ..BodyOptions::default()
    };
    let floater = refitted(model.floater(shape)?, options.get("fittings")?)?;
    let floater =
        options.apply("liquids", floater, |floater, liquids: Vec<_>| floater.with_liquids(&liquids))?;
    options.apply("waveModel", floater, |floater, wave_model| {
        // The mass properties may have been given in place of the load's, as an engine's are.
        let MassProperties { mass, center_of_gravity, .. } = state.mass_properties;
        let body = Body::with_mass(shape.clone(), mass)?.with_center_of_gravity(center_of_gravity)?;
        floater.with_wave_model(&wave_model, &body, fluid)
    })
}

/// What `set` may change about a floater.
pub struct Refit<D: Space> {
    fittings: Option<JsValue>,
    resistance: Option<Resistance>,
    liquids: Option<Vec<Liquid<D>>>,
    water_aboard: Option<f64>,
}

impl<D: Space> Refit<D> {
    /// `None` if the options have none of it.
    pub fn read(options: &Options) -> Result<Option<Self>> {
        let (fittings, resistance) = (options.get("fittings")?, options.get("resistance")?);
        let (liquids, water_aboard) = (options.get("liquids")?, options.get("waterAboard")?);
        let is_given =
            fittings.is_some() || resistance.is_some() || liquids.is_some() || water_aboard.is_some();
        Ok(is_given.then_some(Self { fittings, resistance, liquids, water_aboard }))
    }

    /// Also returns a warning, if there is one.
    pub fn of(self, floater: Floater<D>) -> Result<(Floater<D>, Option<String>)> {
        let mut floater = refitted(floater, self.fittings)?;
        if let Some(resistance) = self.resistance {
            floater = floater.with_resistance(resistance)?;
        }
        if let Some(liquids) = self.liquids {
            floater = floater.with_liquids(&liquids)?;
        }
        self.water_aboard.map_or(Ok(()), |volume| floater.set_water_aboard(volume))?;
        let held = floater.water_aboard();
        // Infinity is the way to ask for a full boat.
        let too_much = self.water_aboard.filter(|asked| asked.is_finite() && *asked > held * (1.0 + 1e-6));
        let warning = too_much
            .map(|asked| format!("waterAboard is {asked} m³, but its hollows hold only {held:.3} m³"));
        Ok((floater, warning))
    }
}

pub fn waterlines_aboard<D: Space>(floater: &Floater<D>, up: &JsValue) -> Result<JsValue> {
    let surfaces = floater.waterlines_aboard(FromJs::from_js(up, "up")?)?;
    Ok(list(surfaces.iter().map(|segments| list(segments.iter().map(|ends| ends.to_vec().to_js())))))
}

/// With its body as a number. In 2D the point has a z of 0.
impl ToJs for Splash<u32> {
    fn to_js(&self) -> JsValue {
        object! { isSlam: self.is_slam, body: self.body, point: self.point, speed: self.speed, time: self.time }
    }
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
            wind: self.wind,
            fittings: self.fittings,
            waterAboard: self.water_aboard,
            acceleration: self.acceleration,
            angularAcceleration: self.angular_acceleration,
            submergedFraction: self.submerged_fraction,
            centerOfBuoyancy: self.center_of_buoyancy,
        }
    }
}
