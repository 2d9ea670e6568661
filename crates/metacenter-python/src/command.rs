//! What only the command has: itself, scenes and plots.

use crate::convert::{Data, Result, all_with_keywords};
use crate::threads::{at_length, briefly};
use metacenter_cli::embedded::{self, Answer, Curves};
use metacenter_io::notation::{AnyShape, Source};
use pyo3::prelude::*;
use std::ffi::OsString;
use std::path::PathBuf;

/// The command's JSON, and its warnings.
pub type Answered = (Data, Vec<String>);

pub fn answer(py: Python, words: Vec<OsString>, shape: Option<(AnyShape, Source)>) -> Result<Answered> {
    let Answer { json, warnings, .. } = at_length(py, move |_| embedded::answer(words, shape))?;
    Ok((Data(json), all_with_keywords(&warnings)))
}

#[pyfunction]
pub fn main(py: Python, words: Vec<OsString>) -> Result<u8> {
    briefly(py, || Ok(metacenter_cli::main(words)))
}

#[pyfunction]
pub fn simulate(py: Python, words: Vec<OsString>) -> Result<Answered> {
    answer(py, words, None)
}

#[pyfunction]
pub fn chart(
    title: &str,
    x_title: &str,
    charts: Vec<Curves>,
    limit: Option<(f64, String)>,
) -> Result<String> {
    Ok(embedded::chart(title, x_title, charts, limit)?)
}

#[pyfunction]
pub fn save_plot(path: PathBuf, svg: &str) -> Result<()> {
    Ok(embedded::save(&path, embedded::SVG, svg.as_bytes())?)
}
