//! The shape that a command is about, in metres and with its axes settled.

use crate::args::ShapeArgs;
use crate::figures::Figures;
use crate::output::Files;
use crate::progress;
use crate::quantity::{self, flag};
use crate::sheet::Sheet;
use anyhow::{Context, Result};
use glam::DVec3;
use metacenter::{
    Axis, Dimension, Embed, Fluid, Hollow, HydrostaticTable, Midship, Planar, Plane, Shape, Solid,
};
use metacenter_io::LENGTH_UNITS;
use metacenter_io::notation::{AXES, AnyShape, ShapeRequest, Source};
use metacenter_vessel::{Overrides, Vessel};
use std::path::Path;
use std::sync::OnceLock;

pub struct Subject<D: Dimension> {
    pub shape: Shape<D>,
    pub source: Source,
    pub fluid: Fluid,
    pub baseline: Option<f64>,
    pub table: HydrostaticTable<D>,
    pub figures: Figures,
    pub hollows: Vec<Hollow<D>>,
    /// If the shape is the hull of one.
    pub vessel: Option<Vessel>,
    midship: OnceLock<Option<Midship>>,
}

pub enum AnySubject {
    Planar(Subject<Planar>),
    Solid(Subject<Solid>),
}

impl AnySubject {
    pub fn new(shape: AnyShape, source: Source, fluid: Fluid, baseline: Option<f64>) -> Result<Self> {
        Ok(match shape {
            AnyShape::Planar(shape) => Self::Planar(Subject::new(shape, source, fluid, baseline)?),
            AnyShape::Solid(shape) => Self::Solid(Subject::new(shape, source, fluid, baseline)?),
        })
    }
}

/// The fluid and the baseline, where they are given.
pub fn water(args: &ShapeArgs) -> Result<(Option<Fluid>, Option<f64>)> {
    Ok((flag("fluid", &args.fluid, quantity::fluid)?, flag("baseline", &args.baseline, quantity::length)?))
}

pub fn open(args: &ShapeArgs) -> Result<AnySubject> {
    let (fluid, baseline) = water(args)?;
    if !args.is_vessel() {
        return open_shape(Path::new(""), &args.request(), fluid.unwrap_or(Fluid::FRESH_WATER), baseline);
    }
    let overrides = Overrides { shape: args.request(), baseline, fluid, progress: &progress::stages() };
    let vessel = Vessel::read_with(Path::new(&args.shape), &overrides).context(args.shape.clone())?;
    let (hull, files, warnings) = (vessel.hull(), vessel.files.clone(), vessel.warnings.clone());
    let source = Source { files, warnings, doubts: Vec::new(), ..vessel.source.clone() };
    let subject = Subject::new(hull.shape().clone(), source, vessel.fluid, hull.given_baseline())?;
    Ok(AnySubject::Solid(Subject { vessel: Some(vessel), ..subject }))
}

/// A relative path is taken from `folder`.
pub fn open_shape(
    folder: &Path,
    request: &ShapeRequest,
    fluid: Fluid,
    baseline: Option<f64>,
) -> Result<AnySubject> {
    let (shape, source) = request.open(folder, &progress::stages())?;
    AnySubject::new(shape, source, fluid, baseline)
}

pub fn point(vector: impl Embed<[f64; 3]>) -> DVec3 {
    vector.to_3d().into()
}

pub fn axis_name(axis: Axis) -> &'static str {
    AXES.iter().find(|entry| entry.1 == axis).map_or("", |entry| entry.0)
}

impl<D: Dimension> Subject<D> {
    pub fn new(shape: Shape<D>, source: Source, fluid: Fluid, baseline: Option<f64>) -> Result<Self> {
        let [low, high] = shape.bounds().map(point);
        let (figures, hollows) = (Figures::for_size((high - low).max_element()), shape.hollows());
        let mut table = HydrostaticTable::new(shape.clone(), fluid);
        if let Some(baseline) = baseline {
            table = table.with_baseline(baseline)?;
        }
        Ok(Self {
            figures,
            hollows,
            vessel: None,
            midship: OnceLock::new(),
            shape,
            source,
            fluid,
            baseline,
            table,
        })
    }

    /// For the top of a plot.
    pub fn title(&self) -> &str {
        self.vessel.as_ref().map_or(&self.source.name, |vessel| &vessel.name)
    }

    pub fn files(&self, json: bool) -> Files {
        Files::reading(&self.source.files, json)
    }

    pub fn up(&self) -> DVec3 {
        self.shape.up().to_array().into()
    }

    /// The coordinate along up of its lowest point.
    pub fn bottom(&self) -> f64 {
        point(self.shape.bounds()[0]).dot(self.up())
    }

    pub fn midship(&self) -> Option<Midship> {
        *self.midship.get_or_init(|| self.shape.midship())
    }

    pub fn size(&self) -> DVec3 {
        let [low, high] = self.shape.bounds().map(point);
        high - low
    }

    /// The coordinate along up that drafts, KB and KM are measured from when it is upright.
    pub fn keel(&self) -> f64 {
        self.baseline.unwrap_or_else(|| self.bottom())
    }

    pub fn unit_name(&self) -> String {
        let known = LENGTH_UNITS.iter().find(|unit| unit.1 == self.source.meters_per_unit);
        known.map_or_else(|| format!("units of {} m", self.source.meters_per_unit), |unit| unit.0.to_owned())
    }

    /// What was assumed about the shape, so that a wrong unit or axis shows at a glance.
    pub fn sheet(&self) -> Sheet {
        let mut read_as = format!("in {}", self.unit_name());
        match self.source.scale {
            DVec3::ONE => {}
            scale if scale == DVec3::splat(scale.x) => read_as += &format!(", scaled by {}", scale.x),
            scale => read_as += &format!(", scaled by {}, {}, {}", scale.x, scale.y, scale.z),
        }
        read_as += &match D::PLANAR {
            true => ", y up, 2D and 1 m thick".to_owned(),
            false => {
                format!(", {} up, {} forward", axis_name(self.shape.up()), axis_name(self.shape.forward()))
            }
        };
        let mut sheet = Sheet::default();
        sheet.row("Shape", &self.source.name);
        sheet.row("Read", read_as);
        sheet.row("Size", self.figures.size(D::Vector::from_3d(self.size().into()).as_ref()));
        for hollow in self.hollows.iter().take(8) {
            let kind = if hollow.rim.is_empty() {
                "Sealed void"
            } else if hollow.is_inside_skin {
                "Open inside"
            } else if hollow.is_vent {
                "Deep opening"
            } else if hollow.is_puddle {
                "Puddle"
            } else {
                "Open hollow"
            };
            sheet.row(
                kind,
                format!(
                    "{} around {}",
                    self.figures.volume.write(hollow.volume),
                    self.figures.point(hollow.center)
                ),
            );
        }
        sheet.maybe(
            "Repairs",
            Some(self.source.repairs.len())
                .filter(|&count| count > 0)
                .map(|count| format!("{count}, which `metacenter inspect` lists")),
        );
        if let Some(baseline) = self.baseline {
            sheet.row("Baseline", self.figures.length(baseline));
        }
        sheet
    }

    /// A warning if a hole that was closed lies under this surface.
    pub fn leak_under(&self, surface: &Plane<D>) -> Option<String> {
        let under = metacenter_io::cautions::patch_under(&self.source.patched, surface)?;
        Some(format!(
            "a hole that was patched lies below the waterline, at {}; if it is real, the hull leaks",
            self.figures.point(under)
        ))
    }

    pub fn fluid_name(&self) -> String {
        let name = [(Fluid::FRESH_WATER, "fresh water, "), (Fluid::SEA_WATER, "sea water, ")];
        format!(
            "{}{} kg/m³",
            name.iter().find(|known| known.0 == self.fluid).map_or("", |known| known.1),
            self.fluid.density()
        )
    }
}
