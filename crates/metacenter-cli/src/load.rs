//! Turns the load on the command line into a body.

use crate::args::LoadArgs;
use crate::quantity::{self, flag};
use crate::subject::{Subject, point};
use anyhow::{Context, Result};
use metacenter::{Body, Dimension, solid};
use std::any::Any;

/// In metres.
const LARGEST_PRINT: f64 = 2.0;
const LARGEST_SOLID: f64 = 20.0;
/// About the density of air, in kg/m³.
const LIGHTEST: f64 = 1.2;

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
    let mut masses = Vec::new();
    for text in &args.add {
        let read = || -> Result<_> {
            let (mass, at) =
                text.split_once('@').context("write a mass and its place, such as 80@0.5,0.3,0")?;
            Ok((text, quantity::mass(mass)?, quantity::point::<D>(at)?))
        };
        masses.push(read().with_context(|| format!("--add {text}"))?);
    }
    // What is taken off goes last, so that only the total has to be above zero.
    masses.sort_by_key(|added| added.1 < 0.0);
    for (text, mass, at) in masses {
        body = body.with_point_mass(mass, at).with_context(|| format!("--add {text}"))?;
    }
    warnings.extend(doubtful_unit(subject, args, &body));
    let ([low, high], center) = (subject.shape.bounds().map(point), point(body.center_of_gravity()));
    let outside = center.distance(center.clamp(low, high));
    if outside > 0.25 * subject.size().max_element() {
        let distance = subject.figures.length(outside);
        warnings.push(format!("the centre of gravity is {distance} outside the shape; points are in metres unless they carry a unit"));
    }
    let is_filled = args.density.is_some() && print.is_none_or(|(_, infill)| infill > 0.0);
    if is_filled && subject.hollows.iter().any(|hollow| hollow.is_inside_skin) {
        warnings.push("the hull is a single skin, and --density counts it as solid; give --mass or --floats-at for a real boat".to_owned());
    }
    if !subject.source.patched.is_empty() {
        warnings.extend(body.rest_in(fluid).ok().and_then(|rest| subject.leak_under(&rest.surface?)));
    }
    Ok(body)
}

/// Whether nothing that was given says how high G is.
pub fn gravity_is_assumed(args: &LoadArgs) -> bool {
    args.density.is_none() && args.cog.is_none() && args.gm.is_none()
}

/// A size that is plausible alone may not be with this load.
fn doubtful_unit<D: Dimension>(subject: &Subject<D>, args: &LoadArgs, body: &Body<D>) -> Option<String> {
    let material = args.density.as_deref().map(|name| name.trim().to_lowercase());
    let is_stl = subject.source.files.first()?.to_string_lossy().to_lowercase().contains(".stl");
    let size = subject.size().max_element();
    let odd = match material.as_deref() {
        Some("pla" | "petg" | "abs") if size > LARGEST_PRINT => "large for a print",
        Some("steel") if args.wall.is_some() => return None,
        Some(_) if args.wall.is_some() && size > LARGEST_SOLID => "large for a print",
        Some(name) if name != "ice" && is_stl && size > LARGEST_SOLID => "large for one solid piece",
        None if body.mass() < LIGHTEST * subject.shape.volume() => "lighter than air at this mass",
        _ => return None,
    };
    subject.source.unit_is_assumed.then(|| {
        format!(
            "the file gives no unit, and in metres it is {} across, which is {odd}; give --units mm if it is in millimetres, or --units m to confirm",
            subject.figures.length.write(size)
        )
    })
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
