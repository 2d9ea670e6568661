//! Vessels, and their loading conditions.

use crate::body::{Body, Loaded, checked, criteria};
use crate::command::{Answered, answer};
use crate::convert::{self, Data, Density, Either, Result, all_with_keywords, fields};
use crate::shape::Shape;
use crate::threads::{Stop, at_length};
use anyhow::Context;
use metacenter_cli::embedded;
use metacenter_io::notation::quantity::lookup;
use metacenter_vessel::{self as library, Condition, Hull, Side, Sounding, Station, Target, Weight};
use pyo3::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

#[pyclass(frozen, module = "metacenter._native")]
pub struct Vessel(Arc<library::Vessel>);

#[derive(FromPyObject)]
struct GivenWeight {
    name: String,
    mass: f64,
    center_of_gravity: [f64; 3],
    span: Option<[f64; 2]>,
}

#[derive(FromPyObject)]
struct GivenCondition {
    name: String,
    weights: Vec<GivenWeight>,
    fills: BTreeMap<String, f64>,
}

impl From<GivenCondition> for Condition {
    fn from(given: GivenCondition) -> Self {
        let weight = |given: GivenWeight| {
            let mut weight = Weight::new(&given.name, given.mass, given.center_of_gravity);
            weight.span = given.span;
            weight
        };
        let mut condition = Self::default();
        (condition.name, condition.fills) = (given.name, given.fills.into_iter().collect());
        condition.weights = given.weights.into_iter().map(weight).collect();
        condition
    }
}

fn weights(all: &[Weight]) -> Value {
    all.iter().map(|weight| fields!(weight => name, mass, center_of_gravity, span)).collect()
}

fn condition(condition: &Condition) -> Value {
    fields!(condition => name, fills; "weights": weights(&condition.weights))
}

fn sounding(name: &str, it: &Sounding) -> Value {
    let center = [0, 1, 2].map(|axis| it.center.map(|center| center[axis]));
    json!({
        "name": name, "depth": it.depth, "fill": it.fill, "volume": it.volume, "mass": it.mass, "center": center,
        "free_surface_moment": it.free_surface_moment,
    })
}

impl Vessel {
    fn work(
        &self,
        py: Python,
        work: impl FnOnce(&library::Vessel, &Stop) -> anyhow::Result<Value> + Send + 'static,
    ) -> Result<Data> {
        let vessel = self.0.clone();
        at_length(py, move |stop| work(&vessel, stop)).map(Data)
    }
}

#[pymethods]
impl Vessel {
    #[staticmethod]
    fn bare(shape: Shape, fluid: Density, baseline: Option<f64>) -> Result<Self> {
        let hull =
            baseline.into_iter().try_fold(Hull::new(shape.inner.get().cloned()?), Hull::with_baseline)?;
        let mut vessel = library::Vessel::new(hull, fluid.fluid()?);
        vessel.name.clone_from(&shape.source.name);
        Ok(Self(Arc::new(vessel)))
    }

    #[staticmethod]
    fn read(py: Python, path: PathBuf) -> Result<Self> {
        let read = move |_: &Stop| library::Vessel::read(&path).with_context(|| path.display().to_string());
        Ok(Self(Arc::new(at_length(py, read)?)))
    }

    fn describe(&self) -> Data {
        let vessel = &self.0;
        let compartment = |it: &library::Compartment| {
            json!({
                "name": it.name(), "capacity": it.capacity(), "height": it.height(), "density": it.density(),
                "permeability": it.permeability(),
            })
        };
        Data(fields!(vessel => name;
            "weights": weights(&vessel.weights),
            "conditions": vessel.conditions.iter().map(condition).collect::<Value>(),
            "compartments": vessel.compartments().iter().map(compartment).collect::<Value>(),
            "damage_cases": vessel.damage_cases.iter().map(|case| (&case.name, &case.compartments)).collect::<Vec<_>>(),
            "warnings": all_with_keywords(&vessel.warnings),
        ))
    }

    fn condition(&self, name: &str) -> Result<Data> {
        Ok(Data(condition(self.0.condition(name)?)))
    }

    fn load(&self, condition: GivenCondition, damage: Vec<String>) -> Loading {
        Loading { vessel: self.0.clone(), condition: condition.into(), damage }
    }

    fn soundings(&self, py: Python, name: String, depths: Option<Vec<f64>>) -> Result<Data> {
        self.work(py, move |vessel, stop| {
            let compartment = vessel.compartment(&name)?;
            let even = || (0..=20).map(|step| compartment.height() * f64::from(step) / 20.0).collect();
            let row = |&depth: &f64| compartment.sounding(depth).map(|found| sounding(&name, &found));
            Ok(stop.in_pieces(&depths.unwrap_or_else(even), |some| some.iter().map(row).collect())?.into())
        })
    }

    fn cross_curves(
        &self,
        py: Python,
        displacements: Vec<f64>,
        heels: Vec<f64>,
        lcg: Option<f64>,
        trim: &str,
    ) -> Result<Data> {
        let trim = convert::trim(trim)?;
        self.work(py, move |vessel, stop| {
            let curves = stop.in_pieces(&displacements, |some| vessel.cross_curves(some, &heels, lcg, trim))?;
            let points = curves.iter().flat_map(|curve| curve.points.iter().map(move |point| (curve, point)));
            Ok(points
                .map(|(curve, it)| fields!(curve => displacement; "heel": it.heel, "kn": it.kn, "trim": it.trim))
                .collect())
        })
    }

    fn limits(&self, py: Python, displacements: Vec<f64>, sets: Option<Vec<PathBuf>>) -> Result<Data> {
        self.work(py, move |vessel, stop| {
            let sets = sets.map_or_else(|| Ok(vessel.criteria.clone()), |names| criteria(&names))?;
            let limits = stop.in_pieces(&displacements, |some| vessel.limits(some, &sets))?;
            Ok(limits
                .iter()
                .map(|it| fields!(it => displacement, draft, max_kg, min_gm; "governing": it.governing.id))
                .collect())
        })
    }

    fn ballast(
        &self,
        py: Python,
        given: GivenCondition,
        using: Vec<String>,
        wanted: (f64, f64, Option<f64>),
    ) -> Result<Data> {
        let mut target = Target::default();
        (target.heel, target.trim, target.draft) = wanted;
        self.work(py, move |vessel, _| {
            let using: Vec<&str> = using.iter().map(String::as_str).collect();
            let found = vessel.ballast(&given.into(), &using, target)?;
            Ok(fields!(found => solved; "condition": condition(&found.condition)))
        })
    }

    fn command(&self, py: Python, words: Vec<OsString>) -> Result<Answered> {
        answer(py, words, None)
    }
}

/// The library's borrows its vessel, so this one loads it again for each question.
#[pyclass(frozen, module = "metacenter._native")]
#[derive(Clone)]
pub struct Loading {
    vessel: Arc<library::Vessel>,
    condition: Condition,
    damage: Vec<String>,
}

impl Loading {
    fn work<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(library::Loading) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T> {
        let Self { vessel, condition, damage } = self.clone();
        at_length(py, move |_| {
            work(vessel.load_damaged(&condition, &damage.iter().map(String::as_str).collect::<Vec<_>>())?)
        })
    }
}

#[pymethods]
impl Loading {
    /// Its body, its figures, and what its answers take for granted.
    fn describe(&self, py: Python) -> Result<(Body, Data, Vec<String>)> {
        self.work(py, |loading| {
            let (body, vessel) = (loading.body().clone(), loading.vessel());
            let figures = json!({
                "kg": loading.kg(),
                "free_surface_correction": loading.free_surface_correction(),
                "weights": weights(loading.weights()),
                "liquids": loading.liquids().map(|(space, it)| sounding(space.name(), it)).collect::<Value>(),
                "extent": loading.extent(),
            });
            let cautions = embedded::body_cautions(&body, &vessel.source, vessel.fluid)?;
            let (dry, baseline) = (body.mass_properties(), vessel.hull().given_baseline());
            let loaded = Loaded { body, dry, liquids: Vec::new(), fluid: vessel.fluid, baseline };
            Ok((Body(Either::Solid(loaded)), Data(figures), all_with_keywords(&cautions)))
        })
    }

    fn drafts(&self, py: Python) -> Result<Data> {
        self.work(py, |loading| {
            let (hull, rest) = (loading.vessel().hull(), loading.body().rest_in(loading.vessel().fluid)?);
            let surface = rest.surface.context("it is wholly under water, so it has no drafts")?;
            let drafts =
                hull.drafts(&surface).context("it rests over 45° from upright, so it has no drafts")?;
            Ok(Data(fields!(drafts => aft, mid, forward;
                "deck_freeboard": hull.deck_freeboard(&surface),
                "flooded_volume": loading.flooded_volume(&surface)?,
            )))
        })
    }

    fn check(&self, py: Python, sets: Option<Vec<PathBuf>>, trim: &str) -> Result<(Data, Vec<String>)> {
        let trim = convert::trim(trim)?;
        self.work(py, move |loading| {
            let (body, vessel) = (loading.body().clone(), loading.vessel());
            let sets = sets.map_or_else(|| Ok(vessel.criteria.clone()), |names| criteria(&names))?;
            embedded::judge(&body, vessel.fluid, Some(loading), &sets, trim).map(checked)
        })
    }

    fn heeled(&self, py: Python, side: &str, trim: &str) -> Result<Data> {
        let side = lookup("side", side, &[("starboard", Side::Starboard), ("port", Side::Port)])?;
        let trim = convert::trim(trim)?;
        self.work(py, move |loading| {
            let heeled = loading.heeled(side, trim)?;
            let arm = |it: &library::HeelingArm| json!({ "cause": it.cause.name(), "arm": it.at(0.0), "heel": it.heel });
            let weather = |it: &library::Weather| {
                fields!(it => wind_area, wind_lever, gust_arm, roll_period, roll, area_a, area_b, warnings)
            };
            Ok(Data(fields!(heeled => deck_edge_angle, downflooding_angle, downflooding_opening;
                "arms": heeled.arms.iter().map(arm).collect::<Value>(),
                "weather": heeled.weather.as_ref().map(weather),
            )))
        })
    }

    fn strength(&self, py: Python, stations: Vec<f64>) -> Result<Data> {
        self.work(py, move |loading| {
            let (strength, station) =
                (loading.strength(&stations)?, |it: &Station| fields!(it => x, shear, moment));
            Ok(Data(json!({
                "stations": strength.stations.iter().map(station).collect::<Value>(),
                "max_shear": station(&strength.max_shear),
                "max_moment": station(&strength.max_moment),
            })))
        })
    }
}
