//! What a vessel adds to the commands' words and figures.

pub mod afloat;
pub mod heeling;
pub mod tables;
pub mod weights;

use crate::subject::{AnySubject, Subject};
use anyhow::{Context, Result, bail};
use metacenter::{Dimension, Solid};
use metacenter_vessel::{Condition, Hull, Vessel};
use std::any::Any;
use std::borrow::Cow;

/// The subject's vessel, or else its shape as a bare hull.
pub fn of<D: Dimension>(subject: &Subject<D>) -> Result<Cow<'_, Vessel>> {
    if let Some(vessel) = &subject.vessel {
        return Ok(Cow::Borrowed(vessel));
    }
    let shape: &metacenter::solid::Shape =
        (&subject.shape as &dyn Any).downcast_ref().context("this needs a 3D hull, and the shape is 2D")?;
    let hull = Hull::new(shape.clone());
    Ok(Cow::Owned(Vessel::new(
        hull.clone().with_baseline(subject.baseline.unwrap_or(hull.baseline()))?,
        subject.fluid,
    )))
}

/// For a command that has no meaning for a bare shape.
pub fn needed(subject: &AnySubject) -> Result<(&Subject<Solid>, &Vessel)> {
    match subject {
        AnySubject::Solid(subject @ Subject { vessel: Some(vessel), .. }) => Ok((subject, vessel)),
        _ => bail!("this command needs the weights and compartments of a vessel; name a .toml vessel file"),
    }
}

/// The one that `--condition` names, or else the first.
pub fn condition<'a>(vessel: &'a Vessel, name: Option<&String>) -> Result<&'a Condition> {
    match name {
        Some(name) => vessel.condition(name).context("--condition"),
        None => vessel.conditions.first().context("the vessel has no condition"),
    }
}

/// Names that are separated by commas. One that has commas of its own is taken whole.
pub fn names<'a>(list: &'a str, vessel: &Vessel) -> Vec<&'a str> {
    let is_one = vessel.compartment(list).is_ok() || vessel.damage_cases.iter().any(|case| case.name == list);
    if is_one { vec![list] } else { list.split(',').map(str::trim).collect() }
}
