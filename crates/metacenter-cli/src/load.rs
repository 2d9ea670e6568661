//! Turns the load on the command line into a body.

use crate::args::LoadArgs;
use crate::quantity::{self, flag};
use crate::subject::{Subject, point};
use anyhow::{Context, Result};
use metacenter::{Body, Dimension, solid};
use std::any::Any;

pub fn body<D: Dimension>(
    subject: &Subject<D>,
    args: &LoadArgs,
    warnings: &mut Vec<String>,
) -> Result<Body<D>> {
    let (shape, fluid) = (|| subject.shape.clone(), subject.fluid);
    let print =
        flag("wall", &args.wall, quantity::length)?.zip(flag("infill", &args.infill, quantity::share)?);
    let by_density = match (flag("density", &args.density, quantity::density)?, print) {
        (Some(density), Some((wall, infill))) => {
            if 2.0 * wall >= subject.size().min_element() {
                warnings.push(format!(
                    "a wall of {wall} m makes the print solid; for millimetres write --wall {wall}mm"
                ));
            }
            Some(printed(&shape(), density, wall, infill)?)
        }
        (density, _) => density.map(|density| Body::with_density(shape(), density)).transpose()?,
    };
    let by_mass = flag("mass", &args.mass, |text| Ok(Body::with_mass(shape(), quantity::mass(text)?)?))?;
    let by_waterline = flag("floats-at", &args.floats_at, |text| {
        Ok(Body::floats_at(shape(), quantity::length(text)?, fluid)?)
    })?;
    let mut body =
        by_density.or(by_mass).or(by_waterline).context("give --density, --mass or --floats-at")?;
    body = flag("gm", &args.gm, |text| Ok(body.clone().with_gm(quantity::length(text)?, fluid)?))?
        .unwrap_or(body);
    body = flag("cog", &args.cog, |text| {
        Ok(body.clone().with_center_of_gravity(quantity::point::<D>(text)?)?)
    })?
    .unwrap_or(body);
    for text in &args.add {
        let add = || -> Result<Body<D>> {
            let (mass, at) =
                text.split_once('@').context("write a mass and its place, such as 80@0.5,0.3,0")?;
            Ok(body.clone().with_point_mass(quantity::mass(mass)?, quantity::point::<D>(at)?)?)
        };
        body = add().with_context(|| format!("--add {text}"))?;
    }
    let ([low, high], center) = (subject.shape.bounds().map(point), point(body.center_of_gravity()));
    let outside = center.distance(center.clamp(low, high));
    if outside > 0.25 * subject.size().max_element() {
        let distance = subject.figures.length(outside);
        warnings.push(format!("the centre of gravity is {distance} outside the shape; points are in metres unless they carry a unit"));
    }
    if args.density.is_some() && subject.shape.hollows().iter().any(|hollow| hollow.is_inside_skin) {
        warnings.push("the hull is a single skin, and --density counts it as solid; give --mass or --floats-at for a real boat".to_owned());
    }
    if !subject.source.patched.is_empty() {
        warnings.extend(body.rest_in(fluid).ok().and_then(|rest| subject.leak_under(&rest.surface?)));
    }
    Ok(body)
}

fn printed<D: Dimension>(
    shape: &metacenter::Shape<D>,
    density: f64,
    wall: f64,
    infill: f64,
) -> Result<Body<D>> {
    let solid: &solid::Shape =
        (shape as &dyn Any).downcast_ref().context("--wall and --infill are for 3D shapes")?;
    let print = Body::printed(solid.clone(), density, wall, infill)?;
    Ok(Body::with_mass(shape.clone(), print.mass())?
        .with_center_of_gravity(quantity::vector::<D>(&print.center_of_gravity())?)?)
}
