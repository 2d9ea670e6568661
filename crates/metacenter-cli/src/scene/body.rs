//! A `[[body]]` of a scene.

use super::driving::{self, Driver};
use super::fittings::{self, Mooring};
use super::schedule::Schedule;
use super::wave_models::{Claim, Requests};
use crate::quantity::{self, lookup};
use crate::subject::{AnySubject, Subject, open_shape, point};
use anyhow::{Result, anyhow, bail, ensure};
use glam::{DQuat, DVec3, EulerRot};
use metacenter::body_options::{BodyOption, BodyOptions, ModelName, RESISTANCES, Refusal};
use metacenter::{Body, BodyState, Dimension, Embed, Floater, Fluid, Liquid, Resistance};
use metacenter_io::notation::ShapeRequest;
use metacenter_io::notation::section::{Section, number, numbers, text};
use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;
use toml::de::DeValue;

const KEYS: &str = "name shape density mass floats_at gm cog position rotation_deg velocity angular_velocity_deg model \
    resistance wave_model least_damping gyradii lock units scale up forward flooded mirror compartment tow";

const SOLVED: &str = "solved";

/// Opens each shape once, however many bodies have it.
pub struct Shapes<'a> {
    pub folder: &'a Path,
    pub opened: HashMap<ShapeRequest, AnySubject>,
}

impl Shapes<'_> {
    pub fn open(&mut self, section: &Section) -> Result<&AnySubject> {
        let section = section.only(&format!("{KEYS} {}", fittings::KEYS))?;
        Ok(match self.opened.entry(ShapeRequest::of(&section)?) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let subject = section
                    .need("shape", |_| open_shape(self.folder, new.key(), Fluid::FRESH_WATER, None))?;
                new.insert(subject)
            }
        })
    }
}

/// A body that has been read, and lacks only its wave model.
pub struct Described<D: Dimension> {
    pub floater: Floater<D>,
    pub state: BodyState<D>,
    pub claim: Option<Claim<D>>,
    pub driver: Driver,
    pub lines: Vec<Mooring>,
    pub warnings: Vec<String>,
}

pub fn read<D: Dimension>(
    section: &Section,
    subject: &Subject<D>,
    fluid: Fluid,
    liquids: &[Liquid<D>],
    models: &mut Requests<D>,
) -> Result<Described<D>> {
    let is_solved =
        section.get("resistance", |value| Ok(value.as_str().is_some_and(is_solved)))? == Some(true);
    let vector = |value: &DeValue| quantity::vector::<D>(&numbers(value)?);
    let options = BodyOptions {
        density: section.get("density", |value| quantity::density(&text(value)?))?,
        mass: section.get("mass", |value| quantity::mass(&text(value)?))?,
        floats_at: section.get("floats_at", number)?,
        center_of_gravity: section.get("cog", vector)?,
        gm: section.get("gm", number)?,
        gyradii: section.get("gyradii", |value| quantity::gyradii::<D>(&numbers(value)?))?,
        model: section.get("model", |value| lookup("model", &text(value)?, ModelName::ALL))?,
        resistance: resistance(section)?,
        ..BodyOptions::default()
    };
    let body = options.body(&subject.shape, fluid).map_err(|refusal| blamed(refusal, section))?;

    let mut state = BodyState::new(body.mass_properties());
    state.position = section.get("position", vector)?.unwrap_or_default();
    state.velocity = section.get("velocity", vector)?.unwrap_or_default();
    state.angular_velocity =
        Embed::from_3d(section.get("angular_velocity_deg", radians::<D>)?.unwrap_or_default().to_array());
    let turn = section.get("rotation_deg", radians::<D>)?.unwrap_or_default();
    let stood_up = DQuat::from_rotation_arc(point(subject.shape.up().to_array()), DVec3::Y);
    state.rotation =
        Embed::from_3d((DQuat::from_euler(EulerRot::ZYX, turn.z, turn.y, turn.x) * stood_up).to_array());
    section.get("lock", |value| lock(value, &mut state))?;

    let floater = options.floater(&subject.shape).map_err(|refusal| blamed(refusal, section))?;
    let (floater, controls, lines) = fittings::read(section, floater.with_liquids(liquids)?)?;
    let driver = Driver { controls, tow: driving::tow(section, &mut state)?, tow_force: None };
    // It is solved at the rest that it has with them aboard.
    let body = liquids.iter().try_fold(body, Body::with_liquid)?;
    let mut warnings = [&subject.source.warnings[..], &subject.source.doubts].concat();
    let bow = DQuat::from_array(state.rotation.to_3d()) * point(subject.shape.forward().to_array());
    let is_stern_first =
        |tow: &Schedule| tow.extremes().iter().sum::<f64>() * bow.x < 0.0 && bow.x.abs() > 0.7;
    if subject.shape.primitive().is_none() && driver.tow.as_ref().is_some_and(is_stern_first) {
        warnings.push(
            "it is towed stern first; to tow it by the bow, change `forward` or `rotation_deg`".to_owned(),
        );
    }
    let claim = models.read(section, ShapeRequest::of(section)?, body, is_solved, &mut warnings)?;
    if claim.is_some() {
        ensure!(
            options.model.is_none_or(|model| model == ModelName::Exact),
            "{}: a solved body needs the exact model; leave this key out",
            section.place_of("model")
        );
        ensure!(
            is_solved || options.resistance.is_none(),
            "{}: a body with a wave_model is \"solved\"; write that, or leave this key out",
            section.place_of("resistance")
        );
    }
    Ok(Described { floater, state, claim, driver, lines, warnings })
}

/// Holds the body along or about each axis that is named.
fn lock<D: Dimension>(value: &DeValue, state: &mut BodyState<D>) -> Result<()> {
    const AXES: &[(&str, usize)] = &[("x", 0), ("y", 1), ("z", 2), ("rx", 3), ("ry", 4), ("rz", 5)];
    let speeds = [point(state.velocity).to_array(), point(state.angular_velocity).to_array()].concat();
    let Some(names) = value.as_array() else { bail!("write a list of axes, such as [\"x\", \"z\", \"ry\"]") };
    for name in names.iter() {
        let axis = lookup("axis", &text(name.get_ref())?, AXES)?;
        ensure!(
            speeds[axis] == 0.0,
            "it is held in {}, so it cannot start with a velocity there",
            AXES[axis].0
        );
        let locks = if axis < 3 { &mut state.locked_translation } else { &mut state.locked_rotation };
        locks[axis % 3] = true;
    }
    Ok(())
}

/// The error, after the line and the key that caused it.
fn blamed(Refusal { option, error }: Refusal, section: &Section) -> anyhow::Error {
    let key = match option {
        BodyOption::Density => "density",
        BodyOption::Mass => "mass",
        BodyOption::FloatsAt => "floats_at",
        BodyOption::CenterOfGravity => "cog",
        BodyOption::Gm => "gm",
        BodyOption::Gyradii => "gyradii",
        BodyOption::Model => "model",
        BodyOption::Resistance => "resistance",
        BodyOption::Weight => {
            return anyhow!("{}: give the body one of density, mass and floats_at", section.line());
        }
        BodyOption::Shape | BodyOption::Print | BodyOption::PointMass(_) => "shape",
    };
    anyhow!(error).context(section.place_of(key))
}

fn radians<D: Dimension>(value: &DeValue) -> Result<DVec3> {
    match (D::PLANAR, &numbers(value)?[..]) {
        (true, &[z] | &[0.0, 0.0, z]) => Ok(DVec3::Z * z.to_radians()),
        (false, &[x, y, z]) => Ok(DVec3::new(x, y, z).map(f64::to_radians)),
        (true, _) => bail!("in 2D this takes one angle"),
        (false, _) => bail!("in 3D this takes three angles, about x, y and z"),
    }
}

fn is_solved(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(SOLVED)
}

fn resistance(section: &Section) -> Result<Option<Resistance>> {
    if section.get("resistance", |value| Ok(value.is_str()))? == Some(true) {
        // A solved body keeps the estimate's drag, and falls back on the rest of it.
        let names = [RESISTANCES, &[(SOLVED, Resistance::SHAPE)]].concat();
        return section.get("resistance", |value| lookup("resistance", &text(value)?, &names));
    }
    let Some(terms) = section.child("resistance")? else { return Ok(None) };
    let mut resistance = Resistance::NONE;
    let fields = [
        ("pressure_drag", &mut resistance.pressure_drag),
        ("skin_friction", &mut resistance.skin_friction),
        ("added_mass", &mut resistance.added_mass),
        ("wave_damping", &mut resistance.wave_damping),
        ("linear_drag", &mut resistance.linear_drag),
        ("heave_added_mass", &mut resistance.heave_added_mass),
        ("heave_damping", &mut resistance.heave_damping),
        ("under_way", &mut resistance.under_way),
    ];
    let terms = terms.only(&fields.iter().map(|field| field.0).collect::<Vec<_>>().join(" "))?;
    for (key, field) in fields {
        *field = terms.get(key, number)?.unwrap_or(0.0);
    }
    Ok(Some(resistance))
}
