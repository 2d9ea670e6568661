//! A `[[body]]` of a scene.

use super::section::{Section, number, numbers, switch, text};
use crate::args::ShapeArgs;
use crate::quantity::{self, lookup};
use crate::subject::{AnySubject, Subject, open_in, point};
use anyhow::{Result, anyhow, bail};
use glam::{DQuat, DVec3, EulerRot};
use metacenter::body_options::{BodyOption, BodyOptions, ModelName, RESISTANCES, Refusal};
use metacenter::{BodyState, Dimension, Embed, Floater, Fluid, Resistance};
use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;
use toml::de::DeValue;

const KEYS: &str = "name shape density mass floats_at gm cog position rotation_deg velocity angular_velocity_deg model \
    resistance units scale up flooded mirror";

/// Opens each shape once, however many bodies have it.
pub struct Shapes<'a> {
    pub folder: &'a Path,
    pub opened: HashMap<ShapeArgs, AnySubject>,
}

impl Shapes<'_> {
    pub fn open(&mut self, section: &Section) -> Result<&AnySubject> {
        let section = section.only(KEYS)?;
        let args = ShapeArgs {
            shape: section.need("shape", text)?,
            units: section.get("units", text)?,
            scale: section.get("scale", text)?,
            up: section.get("up", text)?,
            flooded: section.get("flooded", switch)?.unwrap_or(false),
            mirror: section.get("mirror", switch)?.unwrap_or(false),
            ..ShapeArgs::default()
        };
        Ok(match self.opened.entry(args) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let subject = section.need("shape", |_| open_in(self.folder, new.key()))?;
                new.insert(subject)
            }
        })
    }
}

pub fn read<D: Dimension>(
    section: &Section,
    subject: &Subject<D>,
    fluid: Fluid,
) -> Result<(Floater<D>, BodyState<D>)> {
    let vector = |value: &DeValue| quantity::vector::<D>(&numbers(value)?);
    let options = BodyOptions {
        density: section.get("density", |value| quantity::density(&text(value)?))?,
        mass: section.get("mass", |value| quantity::mass(&text(value)?))?,
        floats_at: section.get("floats_at", number)?,
        center_of_gravity: section.get("cog", vector)?,
        gm: section.get("gm", number)?,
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
    Ok((options.floater(&subject.shape).map_err(|refusal| blamed(refusal, section))?, state))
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

fn resistance(section: &Section) -> Result<Option<Resistance>> {
    if section.get("resistance", |value| Ok(value.is_str()))? == Some(true) {
        return section.get("resistance", |value| lookup("resistance", &text(value)?, RESISTANCES));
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
    ];
    let terms = terms.only(&fields.iter().map(|field| field.0).collect::<Vec<_>>().join(" "))?;
    for (key, field) in fields {
        *field = terms.get(key, number)?.unwrap_or(0.0);
    }
    Ok(Some(resistance))
}
