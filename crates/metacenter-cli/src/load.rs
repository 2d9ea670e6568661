//! Turns the load on the command line, or a vessel's condition, into a body.

use crate::args::LoadArgs;
use crate::figures::mass;
use crate::quantity::{self, flag};
use crate::sheet::Sheet;
use crate::subject::{Subject, point};
use crate::vessel::{self, afloat::loading_sheet};
use anyhow::{Context, Result, anyhow};
use metacenter::body_options::{BodyOption, BodyOptions, Refusal};
use metacenter::{Body, Dimension};
use metacenter_io::cautions::{LARGEST_SOLID, is_lighter_than_air};
use metacenter_vessel::{Condition, Loading, Vessel};
use std::any::Any;

/// In metres.
const LARGEST_PRINT: f64 = 2.0;

pub struct Load<'a, D: Dimension> {
    pub body: Body<D>,
    /// For a vessel, with the name of its condition.
    pub loading: Option<(Loading<'a>, String)>,
    /// Whether nothing that was given says how high G is.
    pub gravity_is_assumed: bool,
}

impl<'a, D: Dimension> Load<'a, D> {
    pub fn read(subject: &'a Subject<D>, args: &LoadArgs, warnings: &mut Vec<String>) -> Result<Self> {
        let load = match &subject.vessel {
            Some(vessel) => Self::of_condition(
                vessel,
                vessel::condition(vessel, args.condition.as_ref())?,
                args.damage.as_deref(),
            )?,
            None => Self {
                body: body(subject, args, warnings)?,
                loading: None,
                gravity_is_assumed: args.density.is_none() && args.cog.is_none() && args.gm.is_none(),
            },
        };
        warnings.extend(crate::cautions::leak(subject, &load.body));
        Ok(load)
    }

    /// `damage` is as `--damage` has it.
    pub fn of_condition(vessel: &'a Vessel, condition: &Condition, damage: Option<&str>) -> Result<Self> {
        let damage = damage.map_or(Vec::new(), |list| vessel::names(list, vessel));
        Self::of_vessel(vessel.load_damaged(condition, &damage)?, &condition.name)
    }

    pub fn of_vessel(loading: Loading<'a>, condition: &str) -> Result<Self> {
        let body: &Body<D> = (loading.body() as &dyn Any).downcast_ref().context("a vessel is 3D")?;
        Ok(Self {
            body: body.clone(),
            loading: Some((loading, condition.to_owned())),
            gravity_is_assumed: false,
        })
    }

    pub fn sheet(&self, subject: &Subject<D>) -> Sheet {
        let mut sheet =
            self.loading.as_ref().map(|(loading, name)| loading_sheet(loading, name)).unwrap_or_default();
        sheet.row("Mass", mass(self.body.mass()));
        let note = if self.gravity_is_assumed { ", assumed" } else { "" };
        sheet.row("Centre of gravity, G", subject.figures.point(self.body.center_of_gravity()) + note);
        sheet.row("Fluid", subject.fluid_name());
        sheet
    }
}

fn body<D: Dimension>(subject: &Subject<D>, args: &LoadArgs, warnings: &mut Vec<String>) -> Result<Body<D>> {
    let (options, fluid) = (options(args)?, subject.fluid);
    if let Some((wall, _)) = options.print.filter(|(wall, _)| 2.0 * wall >= subject.size().min_element()) {
        warnings
            .push(format!("a wall of {wall} m makes the print solid; for millimetres write --wall {wall}mm"));
    }
    let body = options.body(&subject.shape, fluid).map_err(|refusal| blamed(refusal, args))?;
    warnings.extend(doubtful_unit(subject, args, &body));
    let ([low, high], center) = (subject.shape.bounds().map(point), point(body.center_of_gravity()));
    let outside = center.distance(center.clamp(low, high));
    if outside > 0.25 * subject.size().max_element() {
        let distance = subject.figures.length(outside);
        warnings.push(format!("the centre of gravity is {distance} outside the shape; points are in metres unless they carry a unit"));
    }
    let is_filled = args.density.is_some() && options.print.is_none_or(|(_, infill)| infill > 0.0);
    if is_filled && subject.hollows.iter().any(|hollow| hollow.is_inside_skin) {
        warnings.push("the hull is a single skin, and --density counts it as solid; give --mass or --floats-at for a real boat".to_owned());
    }
    Ok(body)
}

fn options<D: Dimension>(args: &LoadArgs) -> Result<BodyOptions<D>> {
    let point_mass = |text: &str| -> Result<_> {
        let (mass, at) = text.split_once('@').context("write a mass and its place, such as 80@0.5,0.3,0")?;
        Ok((quantity::mass(mass)?, quantity::point::<D>(at)?))
    };
    let point_masses = args.add.iter().map(|text| point_mass(text).with_context(|| format!("--add {text}")));
    Ok(BodyOptions {
        print: flag("wall", &args.wall, quantity::length)?.zip(flag(
            "infill",
            &args.infill,
            quantity::share,
        )?),
        density: flag("density", &args.density, quantity::density)?,
        mass: flag("mass", &args.mass, quantity::mass)?,
        floats_at: flag("floats-at", &args.floats_at, quantity::length)?,
        gm: flag("gm", &args.gm, quantity::length)?,
        center_of_gravity: flag("cog", &args.cog, quantity::point::<D>)?,
        point_masses: point_masses.collect::<Result<_>>()?,
        ..BodyOptions::default()
    })
}

/// The error, after the flag that caused it.
fn blamed(Refusal { option, error }: Refusal, args: &LoadArgs) -> anyhow::Error {
    let (name, text) = match option {
        BodyOption::Density => ("density", args.density.as_ref()),
        BodyOption::Mass => ("mass", args.mass.as_ref()),
        BodyOption::FloatsAt => ("floats-at", args.floats_at.as_ref()),
        BodyOption::CenterOfGravity => ("cog", args.cog.as_ref()),
        BodyOption::Gm => ("gm", args.gm.as_ref()),
        BodyOption::PointMass(place) => ("add", args.add.get(place)),
        BodyOption::Weight => return anyhow!("give --density, --mass or --floats-at"),
        _ => return error.into(),
    };
    anyhow!(error).context(format!("--{name} {}", text.map_or("", String::as_str)))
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
        None if is_lighter_than_air(body) => "lighter than air at this mass",
        _ => return None,
    };
    subject.source.unit_is_assumed.then(|| {
        format!(
            "the file gives no unit, and in metres it is {} across, which is {odd}; give --units mm if it is in millimetres, or --units m to confirm",
            subject.figures.length.write(size)
        )
    })
}
