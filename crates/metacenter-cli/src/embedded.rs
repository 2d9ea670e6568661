//! The command's words, pictures and warnings, for the Python package. It is no part of the public API.
#![allow(missing_docs, reason = "it is hidden, and its names say enough")]

pub use crate::answer::Answer;
pub use crate::output::{SVG, WAVES};
pub use crate::waves::cautions::{poor_fit, pose as pose_cautions};
pub use crate::waves::periods::default as default_periods;
pub use crate::waves::response::LARGE_ERROR;
pub use crate::waves::sea::MUCH_UNRESOLVED;

use crate::args::Cli;
use crate::criteria::Judged;
use crate::draw::chart::{self, Chart, Series};
use crate::flotation::{Flotation, sinking};
use crate::load::Load;
use crate::output::{Files, Format};
use crate::subject::{self, AnySubject, Subject};
use crate::{cautions, draw};
use anyhow::{Result, ensure};
use metacenter::{Body, Dimension, Fluid, Shape, TableRow, Trim};
use metacenter_io::notation::{AnyShape, Source};
use metacenter_vessel::{Check, CriteriaSet, Loading};
use std::ffi::OsString;
use std::path::Path;

/// Runs a command and prints nothing. A `shape` takes the place of the one that the words name.
pub fn answer(words: Vec<OsString>, shape: Option<(AnyShape, Source)>) -> Result<Answer> {
    let cli = Cli::read(["metacenter".into()].into_iter().chain(words))?;
    let (answer, _) = crate::run::answer(&cli.command, false, |args| match shape {
        Some((shape, source)) => {
            let (fluid, baseline) = subject::water(args)?;
            AnySubject::new(shape, source, fluid.unwrap_or(Fluid::FRESH_WATER), baseline)
        }
        None => subject::open(args),
    })?;
    Ok(answer)
}

/// What the rests and the curves of this body take for granted.
pub fn body_cautions<D: Dimension>(body: &Body<D>, source: &Source, fluid: Fluid) -> Result<Vec<String>> {
    let subject = Subject::new(body.shape().clone(), source.clone(), fluid, None)?;
    // A body that sinks has nothing to be warned of.
    let others = cautions::ignored_openings(&subject, body, Trim::Free).unwrap_or_default();
    let deck = cautions::bulwarks(&subject, body).unwrap_or_default();
    Ok(cautions::leak(&subject, body).into_iter().chain(deck).chain(others).collect())
}

pub fn table_cautions<D: Dimension>(
    shape: &Shape<D>,
    source: &Source,
    baseline: Option<f64>,
    rows: &[TableRow<D>],
) -> Result<Vec<String>> {
    let subject = Subject::new(shape.clone(), source.clone(), Fluid::FRESH_WATER, baseline)?;
    let waterlines: Vec<f64> = rows.iter().map(|row| row.hydrostatics.surface.waterline()).collect();
    Ok(cautions::of_table(&subject, rows, &waterlines))
}

/// The checks, and what becomes of a ship that meets them all and is lost anyway.
pub fn judge<D: Dimension>(
    body: &Body<D>,
    fluid: Fluid,
    loading: Option<Loading>,
    sets: &[CriteriaSet],
    trim: Trim,
) -> Result<(Vec<Check>, Option<&'static str>)> {
    let subject = Subject::new(body.shape().clone(), Source::default(), fluid, None)?;
    let loading = loading.map(|loading| (loading, String::new()));
    let judged =
        Judged::of(&subject, &Load { body: body.clone(), loading, gravity_is_assumed: false }, sets, trim)?;
    Ok((judged.checks, judged.loss))
}

/// How a body floats, in words, and as SVG if it is to be drawn and does not sink.
pub fn afloat<D: Dimension>(
    body: &Body<D>,
    fluid: Fluid,
    baseline: Option<f64>,
    is_drawn: bool,
) -> Result<(String, Option<String>)> {
    let subject = Subject::new(body.shape().clone(), Source::default(), fluid, baseline)?;
    Ok(match Flotation::of(&subject, body) {
        Ok(found) if is_drawn => (found.verdict(), Some(draw::afloat::views(body, &found.rest)?.to_string())),
        Ok(found) => (found.verdict(), None),
        Err(error) => (sinking(error)?, None),
    })
}

/// One chart: the title of its y axis, and the name and the points of each line.
pub type Curves = (String, Vec<(String, Vec<[f64; 2]>)>);

/// SVG with the charts one above another, each shaded beyond the limit.
pub fn chart(
    title: &str,
    x_title: &str,
    charts: Vec<Curves>,
    limit: Option<(f64, String)>,
) -> Result<String> {
    ensure!(!charts.is_empty(), "name a column to plot");
    let chart = |(y_title, lines): Curves| {
        ensure!(lines.iter().any(|line| !line.1.is_empty()), "{y_title} has no figures to plot");
        let series = lines.into_iter().map(|(name, points)| Series { name, points }).collect();
        Ok(Chart {
            is_angle: x_title.ends_with("(°)"),
            limit: limit.clone(),
            ..Chart::new(x_title, &y_title, series)
        })
    };
    Ok(chart::document(title, &charts.into_iter().map(chart).collect::<Result<Vec<_>>>()?).to_string())
}

/// Writes a file whole or not at all.
pub fn save(path: &Path, format: Format, contents: &[u8]) -> Result<()> {
    let output = Files::reading(&[], false).create("path", Some(&path.to_owned()), format)?;
    output.map_or(Ok(()), |output| output.finish(contents))
}
