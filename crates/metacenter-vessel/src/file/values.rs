//! The kinds of value in a vessel file.

use anyhow::{Context, Result, ensure};
use metacenter_io::notation::quantity;
use metacenter_io::notation::section::{lengths, list, text};
use toml::de::DeValue;

pub fn point(value: &DeValue) -> Result<[f64; 3]> {
    within_reach(value)?.try_into().ok().context("a point takes three numbers, as in [25, 0, 3.5]")
}

pub fn points(value: &DeValue) -> Result<Vec<[f64; 3]>> {
    list(value, point)
}

pub fn pair(value: &DeValue) -> Result<[f64; 2]> {
    within_reach(value)?.try_into().ok().context("this takes two numbers, as in [0, 50]")
}

fn within_reach(value: &DeValue) -> Result<Vec<f64>> {
    let lengths = lengths(value)?;
    ensure!(lengths.iter().all(|length| length.abs() <= 1e9), "a length must be within 1e9 m");
    Ok(lengths)
}

pub fn mass(value: &DeValue) -> Result<f64> {
    quantity::mass(&text(value)?)
}

/// One name, or a list of them.
pub fn names(value: &DeValue) -> Result<Vec<String>> {
    if value.is_array() { list(value, text) } else { Ok(vec![text(value)?]) }
}

/// Whatever may stand in a title block.
pub fn words(value: &DeValue) -> Result<String> {
    match value {
        DeValue::Datetime(date) => Ok(date.to_string()),
        DeValue::Float(float) => Ok(float.as_str().to_owned()),
        DeValue::Boolean(switch) => Ok(switch.to_string()),
        other => text(other).ok().context("write it as text, in quotes"),
    }
}
