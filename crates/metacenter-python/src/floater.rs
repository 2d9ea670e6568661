//! What a crowd and a tank share: how a body is added, its state, and the forces on it.

use crate::body::{Body, Loaded};
use crate::convert::{Numbers, fields};
use crate::fittings::GivenFittings;
use crate::solver::WaveModel;
use anyhow::bail;
use metacenter::body_options::{BodyOptions, ModelName, ProbeLayout, RESISTANCES};
use metacenter::{
    BodyState, Dimension, Embed, Fittings, Floater, Forces, MassProperties, Resistance, Wrench,
};
use metacenter_io::notation::quantity::lookup;
use pyo3::prelude::*;
use serde_json::Value;
use std::collections::BTreeMap;

macro_rules! mass_data {
    ($properties:expr) => {{
        let properties = $properties;
        $crate::convert::fields!(properties => mass, center_of_gravity, inertia)
    }};
}
pub(crate) use mass_data;

#[derive(FromPyObject)]
enum GivenResistance {
    #[pyo3(annotation = "a name")]
    Named(String),
    #[pyo3(annotation = "a dictionary of terms")]
    Terms(BTreeMap<String, f64>),
}

impl GivenResistance {
    fn resistance(&self) -> anyhow::Result<Resistance> {
        type Term = fn(&mut Resistance) -> &mut f64;
        const TERMS: &[(&str, Term)] = &[
            ("pressure_drag", |it| &mut it.pressure_drag),
            ("skin_friction", |it| &mut it.skin_friction),
            ("added_mass", |it| &mut it.added_mass),
            ("wave_damping", |it| &mut it.wave_damping),
            ("under_way", |it| &mut it.under_way),
            ("linear_drag", |it| &mut it.linear_drag),
            ("heave_added_mass", |it| &mut it.heave_added_mass),
            ("heave_damping", |it| &mut it.heave_damping),
        ];
        match self {
            Self::Named(name) => lookup("resistance", name, RESISTANCES),
            Self::Terms(terms) => terms.iter().try_fold(Resistance::SHAPE, |mut all, (name, &value)| {
                *lookup("term", name, TERMS)?(&mut all) = value;
                Ok(all)
            }),
        }
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GivenFloater {
    body: Body,
    model: Option<String>,
    probes: Option<usize>,
    resistance: Option<GivenResistance>,
    wave_model: Option<WaveModel>,
    fittings: Option<GivenFittings>,
}

impl GivenFloater {
    /// With its body at rest at the origin. Its lines are left for the first step, which knows the other bodies.
    pub fn floater<D: Dimension>(&self) -> anyhow::Result<(Floater<D>, BodyState<D>)> {
        let loaded: &Loaded<D> = self.body.0.get()?;
        let options = BodyOptions::<D> {
            model: self.model.as_ref().map(|name| lookup("model", name, ModelName::ALL)).transpose()?,
            probes: self.probes.map(ProbeLayout::Grid),
            resistance: self.resistance.as_ref().map(GivenResistance::resistance).transpose()?,
            ..BodyOptions::default()
        };
        let mut floater = options.floater(loaded.body.shape())?.with_liquids(&loaded.liquids)?;
        if let Some(model) = &self.wave_model {
            floater = floater.with_wave_model(&model.0, &loaded.body, loaded.fluid)?;
        }
        if let Some(given) = &self.fittings {
            let mut fittings = given.over(Fittings::default())?;
            fittings.lines.retain(|line| line.to_body.is_none());
            floater = floater.with_fittings(fittings)?;
        }
        Ok((floater, BodyState::new(loaded.dry)))
    }
}

#[derive(FromPyObject)]
enum GivenInertia {
    #[pyo3(annotation = "three rows of three numbers")]
    Tensor([[f64; 3]; 3]),
    #[pyo3(annotation = "a number")]
    Moment(f64),
}

#[derive(FromPyObject)]
struct GivenMass {
    mass: f64,
    center_of_gravity: Numbers,
    inertia: GivenInertia,
}

impl GivenMass {
    fn properties<D: Dimension>(&self) -> anyhow::Result<MassProperties<D>> {
        let inertia = match (D::PLANAR, &self.inertia) {
            (true, GivenInertia::Moment(moment)) => (*moment).to_3d(),
            (false, GivenInertia::Tensor(tensor)) => *tensor,
            _ => bail!("inertia: this takes three rows of three numbers in 3D, and one number in 2D"),
        };
        let center_of_gravity = self.center_of_gravity.vector::<D>("center_of_gravity")?;
        Ok(MassProperties { mass: self.mass, center_of_gravity, inertia: Embed::from_3d(inertia) })
    }
}

/// Changes to a body's state. What is `None` stays as it is.
#[derive(FromPyObject)]
pub struct Changes {
    position: Option<Numbers>,
    rotation: Option<Numbers>,
    velocity: Option<Numbers>,
    angular_velocity: Option<Numbers>,
    force: Option<Numbers>,
    torque: Option<Numbers>,
    mass_properties: Option<GivenMass>,
    gravity_scale: Option<f64>,
    locked_translation: Option<[bool; 3]>,
    locked_rotation: Option<[bool; 3]>,
}

impl Changes {
    pub fn to<D: Dimension>(&self, mut state: BodyState<D>) -> anyhow::Result<BodyState<D>> {
        let vector =
            |given: &Option<Numbers>, name, old| given.as_ref().map_or(Ok(old), |it| it.vector::<D>(name));
        let angular =
            |given: &Option<Numbers>, name, old| given.as_ref().map_or(Ok(old), |it| it.angular::<D>(name));
        state.position = vector(&self.position, "position", state.position)?;
        state.rotation = self.rotation.as_ref().map_or(Ok(state.rotation), Numbers::rotation::<D>)?;
        state.velocity = vector(&self.velocity, "velocity", state.velocity)?;
        state.angular_velocity = angular(&self.angular_velocity, "angular_velocity", state.angular_velocity)?;
        state.applied.force = vector(&self.force, "force", state.applied.force)?;
        state.applied.torque = angular(&self.torque, "torque", state.applied.torque)?;
        state.mass_properties =
            self.mass_properties.as_ref().map_or(Ok(state.mass_properties), GivenMass::properties)?;
        state.gravity_scale = self.gravity_scale.unwrap_or(state.gravity_scale);
        state.locked_translation = self.locked_translation.unwrap_or(state.locked_translation);
        state.locked_rotation = self.locked_rotation.unwrap_or(state.locked_rotation);
        Ok(state)
    }
}

pub fn forces_data<D: Dimension>(forces: &Forces<D>) -> Value {
    let wrench = |term: Wrench<D>| {
        let torque = term.torque.to_3d();
        let torque: Value = if D::PLANAR { torque[2].into() } else { torque.into() };
        serde_json::json!({ "force": term.force.as_ref(), "torque": torque })
    };
    fields!(forces => submerged_fraction;
        "center_of_buoyancy": forces.center_of_buoyancy.as_ref().map(AsRef::as_ref),
        "total": wrench(forces.total),
        "buoyancy": wrench(forces.buoyancy),
        "pressure_drag": wrench(forces.pressure_drag),
        "skin_friction": wrench(forces.skin_friction),
        "linear_drag": wrench(forces.linear_drag),
        "wave_damping": wrench(forces.wave_damping),
        "added_mass": wrench(forces.added_mass),
        "wind": wrench(forces.wind),
        "fittings": wrench(forces.fittings),
        "water_aboard": wrench(forces.water_aboard),
    )
}
