//! Turns the load on the command line into a body.

use crate::args::LoadArgs;
use crate::quantity::{self, flag};
use crate::subject::Subject;
use anyhow::{Context, Result};
use metacenter::{Body, Dimension};

pub fn body<D: Dimension>(subject: &Subject<D>, args: &LoadArgs) -> Result<Body<D>> {
    let shape = || subject.shape.clone();
    let by_density =
        flag("density", &args.density, |text| Ok(Body::with_density(shape(), quantity::density(text)?)?))?;
    let by_mass = flag("mass", &args.mass, |text| Ok(Body::with_mass(shape(), quantity::mass(text)?)?))?;
    let body = by_density.or(by_mass).context("give --density or --mass")?;
    let placed = flag("cog", &args.cog, |text| {
        Ok(body.clone().with_center_of_gravity(quantity::point::<D>(text)?)?)
    })?;
    Ok(placed.unwrap_or(body))
}
