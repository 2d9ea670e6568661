//! A shape with its load, at rest in still water.

use crate::convert::{
    self, Data, Density, Either, Numbers, Result, all_with_keywords, either, fields, variant,
};
use crate::floater::mass_data;
use crate::shape::Shape;
use crate::threads::{at_length, briefly};
use anyhow::{anyhow, ensure};
use metacenter::body_options::BodyOptions;
use metacenter::{
    Dimension, Fluid, HydrostaticTable, Liquid, MassProperties, Planar, ResistanceRow, Rest, RightingPoint,
    Running, Solid,
};
use metacenter_cli::embedded;
use metacenter_vessel::{Check, CriteriaSet};
use pyo3::prelude::*;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Clone)]
pub struct Loaded<D: Dimension> {
    pub body: metacenter::Body<D>,
    /// A moving body carries its liquids apart from its own mass.
    pub dry: MassProperties<D>,
    pub liquids: Vec<Liquid<D>>,
    /// The one that its load was given in.
    pub fluid: Fluid,
    pub baseline: Option<f64>,
}

#[pyclass(frozen, from_py_object, module = "metacenter._native")]
#[derive(Clone)]
pub struct Body(pub Either<Loaded<Planar>, Loaded<Solid>>);

#[derive(FromPyObject)]
struct Load {
    density: Option<Density>,
    mass: Option<f64>,
    floats_at: Option<f64>,
    center_of_gravity: Option<Numbers>,
    gm: Option<f64>,
    wall: Option<f64>,
    infill: Option<f64>,
    point_masses: Vec<(f64, Numbers)>,
    gyradii: Option<Numbers>,
    fluid: Density,
    baseline: Option<f64>,
}

/// The space, the fill and the density.
type GivenLiquid = (Shape, f64, Density);

impl Load {
    fn on<D: Dimension>(
        &self,
        shape: &metacenter::Shape<D>,
        liquids: &[GivenLiquid],
    ) -> anyhow::Result<Loaded<D>> {
        ensure!(self.wall.is_some() == self.infill.is_some(), "give a print both a wall and an infill");
        let point_mass = |(mass, at): &(f64, Numbers)| Ok((*mass, at.vector::<D>("point_masses")?));
        let center = self.center_of_gravity.as_ref().map(|point| point.vector::<D>("center_of_gravity"));
        let options = BodyOptions::<D> {
            density: self.density.as_ref().map(Density::of_material).transpose()?,
            mass: self.mass,
            floats_at: self.floats_at,
            print: self.wall.zip(self.infill),
            center_of_gravity: center.transpose()?,
            gm: self.gm,
            point_masses: self.point_masses.iter().map(point_mass).collect::<anyhow::Result<_>>()?,
            gyradii: self.gyradii.as_ref().map(|radii| radii.angular::<D>("gyradii")).transpose()?,
            ..BodyOptions::default()
        };
        let liquid = |(space, fill, density): &GivenLiquid| {
            Ok(Liquid::new(space.inner.get().cloned()?, *fill, density.fluid()?.density())?)
        };
        let liquids = liquids.iter().map(liquid).collect::<anyhow::Result<Vec<_>>>()?;
        let fluid = self.fluid.fluid()?;
        let dry = options.body(shape, fluid)?;
        Ok(Loaded {
            dry: dry.mass_properties(),
            body: liquids.iter().try_fold(dry, metacenter::Body::with_liquid)?,
            liquids,
            fluid,
            baseline: self.baseline,
        })
    }
}

impl<D: Dimension> Loaded<D> {
    fn rests(&self, rests: &[Rest<D>]) -> anyhow::Result<Value> {
        let table = HydrostaticTable::new(self.body.shape().clone(), self.fluid);
        let table = self.baseline.into_iter().try_fold(table, HydrostaticTable::with_baseline)?;
        let row = |rest: &Rest<D>| {
            fields!(rest => tilt, heel, trim, swamped, freeboard, submerged_fraction, bg, gm, gm_transverse, gm_longitudinal;
                "up": rest.up.as_ref(),
                "waterline": rest.surface.map(|surface| surface.waterline()),
                "draft": rest.surface.map(|surface| table.draft(&surface)),
                "draft_amidships": rest.surface.and_then(|surface| table.draft_amidships(&surface)),
                "center_of_buoyancy": rest.center_of_buoyancy.as_ref(),
                "metacenter": rest.metacenter.as_ref(),
                "stability": variant(rest.stability),
            )
        };
        Ok(rests.iter().map(row).collect())
    }

    /// At the rest that has this up, or else at the one that it rolls to.
    fn tipping_angle(&self, fluid: Fluid, up: Option<&[f64]>) -> anyhow::Result<f64> {
        let is_meant = |rest: &Rest<D>| {
            up.is_none_or(|up| rest.up.as_ref().iter().zip(up).all(|(a, b)| (a - b).abs() < 1e-6))
        };
        let rest = match Some(self.body.rest_in(fluid)?).filter(is_meant) {
            Some(rest) => rest,
            None => (self.body.all_rests_in(fluid)?.into_iter().find(is_meant))
                .ok_or_else(|| anyhow!("that is not a rest of this body in this fluid"))?,
        };
        Ok(self.body.tipping_angle_in(fluid, &rest)?)
    }
}

impl Body {
    /// Long work on a copy, in the fluid that is named.
    fn in_fluid<T: Send + 'static>(
        &self,
        py: Python,
        fluid: Density,
        work: impl FnOnce(Self, Fluid) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (body, fluid) = (self.clone(), fluid.fluid()?);
        at_length(py, move |_| work(body, fluid))
    }
}

pub fn criteria(names: &[PathBuf]) -> anyhow::Result<Vec<CriteriaSet>> {
    Ok(names.iter().map(CriteriaSet::open).collect::<std::result::Result<_, _>>()?)
}

/// The rows, and a warning for a body that meets them all and is lost anyway.
pub fn checked((checks, loss): (Vec<Check>, Option<&str>)) -> (Data, Vec<String>) {
    let row = |check: &Check| fields!(check => id, name, required, actual, unit, is_maximum; "margin": check.margin(), "passes": check.pass);
    let warning = loss.map(|loss| format!("it meets every criterion, but it {loss}"));
    (Data(checks.iter().map(row).collect()), warning.into_iter().collect())
}

fn towed(row: &ResistanceRow) -> Value {
    let part = |pick: fn(Running) -> f64| row.running.map(pick);
    fields!(row => speed, froude;
        "resistance": part(|it| it.resistance),
        "friction": part(|it| it.friction),
        "waves": part(|it| it.waves),
        "pressure": part(|it| it.pressure),
        "power": part(|it| it.power),
        "trim": part(|it| it.trim),
        "rise": part(|it| it.rise),
        "planing": part(|it| it.planing),
    )
}

#[pymethods]
impl Body {
    /// With what its answers take for granted.
    #[staticmethod]
    fn load(py: Python, shape: Shape, load: Load, liquids: Vec<GivenLiquid>) -> Result<(Self, Vec<String>)> {
        at_length(py, move |_| {
            let loaded = either!(map &shape.inner, inner => load.on(inner, &liquids)?);
            let cautions =
                either!(&loaded, it => embedded::body_cautions(&it.body, &shape.source, it.fluid)?);
            Ok((Self(loaded), all_with_keywords(&cautions)))
        })
    }

    fn mass_properties(&self) -> Data {
        Data(either!(&self.0, it => mass_data!(it.body.mass_properties())))
    }

    fn fluid(&self) -> f64 {
        either!(&self.0, it => it.fluid.density())
    }

    fn outcome_in(&self, py: Python, fluid: Density) -> Result<String> {
        briefly(py, || Ok(variant(either!(&self.0, it => it.body.outcome_in(fluid.fluid()?)))))
    }

    fn upright_gm_in(&self, py: Python, fluid: Density) -> Result<f64> {
        briefly(py, || Ok(either!(&self.0, it => it.body.upright_gm_in(fluid.fluid()?)?)))
    }

    fn spare_load_in(&self, py: Python, fluid: Density) -> Result<f64> {
        briefly(py, || Ok(either!(&self.0, it => it.body.spare_load_in(fluid.fluid()?)?)))
    }

    fn rest_in(&self, py: Python, fluid: Density) -> Result<Data> {
        briefly(py, || either!(&self.0, it => it.rests(&[it.body.rest_in(fluid.fluid()?)?])).map(Data))
    }

    fn all_rests_in(&self, py: Python, fluid: Density) -> Result<Data> {
        self.in_fluid(py, fluid, |body, fluid| {
            either!(body.0, it => it.rests(&it.body.all_rests_in(fluid)?)).map(Data)
        })
    }

    fn tipping_angle_in(&self, py: Python, fluid: Density, up: Option<Vec<f64>>) -> Result<f64> {
        self.in_fluid(
            py,
            fluid,
            move |body, fluid| either!(body.0, it => it.tipping_angle(fluid, up.as_deref())),
        )
    }

    fn righting_curve_in(&self, py: Python, fluid: Density, heels: Vec<f64>, trim: &str) -> Result<Data> {
        let trim = convert::trim(trim)?;
        self.in_fluid(py, fluid, move |body, fluid| {
            let curve = either!(body.0, it => it.body.righting_curve_in(fluid, &heels, trim)?);
            let point =
                |it: RightingPoint| fields!(it => heel, gz, trim, area, past_downflooding, trim_is_stable);
            Ok(Data(fields!(curve => gm, loll_angle, equilibrium_angle, downflooding_angle;
                "points": curve.points.iter().copied().map(point).collect::<Value>(),
                "maximum": curve.maximum.map(point),
                "dry_maximum": curve.dry_maximum.map(point),
                "vanishing": curve.vanishing.map(point),
            )))
        })
    }

    fn check(&self, py: Python, sets: Vec<PathBuf>, trim: &str) -> Result<(Data, Vec<String>)> {
        let (body, sets, trim) = (self.clone(), criteria(&sets)?, convert::trim(trim)?);
        at_length(py, move |_| {
            either!(body.0, it => embedded::judge(&it.body, it.fluid, None, &sets, trim)).map(checked)
        })
    }

    fn resistance_curve(&self, py: Python, speeds: Vec<f64>, fluid: Density) -> Result<Data> {
        let (body, fluid) = (self.clone(), fluid.fluid()?);
        at_length(py, move |stop| {
            let curve = |speeds: &[f64]| either!(&body.0, it => it.body.resistance_curve(speeds, fluid));
            let rows = stop.in_pieces(&speeds, |some| curve(some).map(|curve| curve.rows))?;
            let rows: Value = rows.iter().map(towed).collect();
            Ok(Data(json!({ "streamlining": curve(&[])?.streamlining, "rows": rows })))
        })
    }

    /// How it floats, in words and as SVG.
    fn afloat(&self, py: Python, is_drawn: bool) -> Result<(String, Option<String>)> {
        let body = self.clone();
        at_length(
            py,
            move |_| either!(body.0, it => embedded::afloat(&it.body, it.fluid, it.baseline, is_drawn)),
        )
    }
}
