//! The shape that a command is about, in metres and with its axes settled.

use crate::args::ShapeArgs;
use crate::figures::Figures;
use crate::output::Files;
use crate::primitive::{self, AnyShape};
use crate::quantity::{self, flag, lookup};
use crate::shape_file;
use crate::sheet::Sheet;
use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use metacenter::{
    Axis, Dimension, Embed, Fluid, Hollow, HydrostaticTable, Midship, Planar, Plane, Shape, Solid,
};
use metacenter_io::LENGTH_UNITS;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

const AXES: &[(&str, Axis)] = &[
    ("x", Axis::X),
    ("-x", Axis::NegX),
    ("y", Axis::Y),
    ("-y", Axis::NegY),
    ("z", Axis::Z),
    ("-z", Axis::NegZ),
];

pub struct Subject<D: Dimension> {
    pub shape: Shape<D>,
    pub source: Source,
    pub fluid: Fluid,
    pub baseline: Option<f64>,
    pub table: HydrostaticTable<D>,
    pub figures: Figures,
    pub hollows: Vec<Hollow<D>>,
    midship: OnceCell<Option<Midship>>,
}

/// Where the shape came from, and how it was read.
#[derive(Default)]
pub struct Source {
    pub name: String,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// Whether neither the file nor the user gave its unit.
    pub unit_is_assumed: bool,
    pub meters_per_unit: f64,
    pub scale: DVec3,
    pub repairs: Vec<String>,
    pub warnings: Vec<String>,
    /// Where repair may have changed the shape.
    pub doubts: Vec<String>,
    /// The corners of holes that were closed.
    pub patched: Vec<[f64; 3]>,
}

pub enum AnySubject {
    Planar(Subject<Planar>),
    Solid(Subject<Solid>),
}

pub fn open(args: &ShapeArgs) -> Result<AnySubject> {
    open_in(Path::new(""), args)
}

/// A relative path is taken from `folder`.
pub fn open_in(folder: &Path, args: &ShapeArgs) -> Result<AnySubject> {
    let fluid = flag("fluid", &args.fluid, quantity::fluid)?.unwrap_or(Fluid::FRESH_WATER);
    let baseline = flag("baseline", &args.baseline, quantity::length)?;
    let unit = flag("units", &args.units, |name| lookup("unit", name, LENGTH_UNITS))?;
    let scale = flag("scale", &args.scale, scale)?.unwrap_or(DVec3::ONE);
    let mut up = flag("up", &args.up, |name| lookup("up axis", name, &[("y", Axis::Y), ("z", Axis::Z)]))?;
    let forward = flag("forward", &args.forward, |name| lookup("axis", name.trim_start_matches('+'), AXES))?;

    let name = shortened(&args.shape);
    let mut source =
        Source { name: name.clone(), meters_per_unit: unit.unwrap_or(1.0), scale, ..Source::default() };
    let mut read = || -> Result<AnyShape> {
        let Some(shape) = primitive::parse(&args.shape, source.meters_per_unit, folder)? else {
            return shape_file::read(&folder.join(&args.shape), args, unit, &mut up, &mut source);
        };
        ensure!(!args.mirror, "--mirror is for a mesh file");
        Ok(match shape {
            AnyShape::Planar(shape) => AnyShape::Planar(shape.scaled([scale.x, scale.y])?),
            AnyShape::Solid(shape) => AnyShape::Solid(shape.scaled(scale.into())?),
        })
    };
    Ok(match read().context(name)? {
        AnyShape::Planar(shape) => {
            ensure!(
                up != Some(Axis::Z) && forward.is_none(),
                "a 2D shape has y up and +x to starboard: drop --up and --forward"
            );
            AnySubject::Planar(Subject::new(shape, args.flooded, source, fluid, baseline)?)
        }
        AnyShape::Solid(shape) => AnySubject::Solid(Subject::new(
            shape.with_axes(up.unwrap_or(Axis::Y), forward)?,
            args.flooded,
            source,
            fluid,
            baseline,
        )?),
    })
}

fn scale(text: &str) -> Result<DVec3> {
    let factors = match quantity::list(text, quantity::number)?[..] {
        [all] => DVec3::splat(all),
        [x, y] => DVec3::new(x, y, 1.0),
        [x, y, z] => DVec3::new(x, y, z),
        _ => bail!("give one factor, or one for each axis"),
    };
    ensure!(factors.abs().min_element() > 0.0, "a scale of zero leaves nothing to float");
    Ok(factors)
}

/// A polygon can be thousands of characters long.
fn shortened(name: &str) -> String {
    match name.char_indices().nth(60).filter(|_| name.starts_with("polygon:")) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

pub fn point(vector: impl Embed<[f64; 3]>) -> DVec3 {
    vector.to_3d().into()
}

pub fn axis_name(axis: Axis) -> &'static str {
    AXES.iter().find(|entry| entry.1 == axis).map_or("", |entry| entry.0)
}

impl<D: Dimension> Subject<D> {
    fn new(
        shape: Shape<D>,
        flooded: bool,
        source: Source,
        fluid: Fluid,
        baseline: Option<f64>,
    ) -> Result<Self> {
        let shape = if flooded { shape.flooded() } else { shape };
        let [low, high] = shape.bounds().map(point);
        let (figures, hollows) = (Figures::for_size((high - low).max_element()), shape.hollows());
        let mut table = HydrostaticTable::new(shape.clone(), fluid);
        if let Some(baseline) = baseline {
            table = table.with_baseline(baseline)?;
        }
        Ok(Self { figures, hollows, midship: OnceCell::new(), shape, source, fluid, baseline, table })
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
        let under = self
            .source
            .patched
            .iter()
            .find(|&&corner| point(corner).dot(point(surface.up())) < surface.waterline())?;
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
