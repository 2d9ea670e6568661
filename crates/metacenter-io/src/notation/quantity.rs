//! Reads numbers, with their units, as people type them.

use crate::LENGTH_UNITS;
use anyhow::{Context, Result, anyhow, bail, ensure};
use metacenter::{DENSITIES, Dimension, Embed, Fluid, Spectrum};

const MASSES: &[(&str, f64)] = &[("kg", 1.0), ("g", 0.001), ("t", 1000.0), ("lb", 0.453_592_37)];
const DEGREES: &[(&str, f64)] = &[("deg", 1.0), ("°", 1.0)];
pub const SPECTRA: &[(&str, Spectrum)] =
    &[("jonswap", Spectrum::Jonswap), ("pierson-moskowitz", Spectrum::PiersonMoskowitz)];
const MOST_STEPS: f64 = 10_000.0;

/// Reads an optional flag's value, naming the flag if it is bad.
pub fn flag<T>(name: &str, text: &Option<String>, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    text.as_deref().map(|text| read(text).with_context(|| format!("--{name} {text}"))).transpose()
}

/// The value filed under `name`, or an error that lists the names and suggests the nearest.
pub fn lookup<T: Copy>(kind: &str, name: &str, table: &[(&str, T)]) -> Result<T> {
    let found = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found
        .map(|entry| entry.1)
        .ok_or_else(|| anyhow!(unknown(kind, name, &table.iter().map(|entry| entry.0).collect::<Vec<_>>())))
}

pub fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    let typed = name.to_lowercase();
    let slips = |candidate: &&&str| strsim::damerau_levenshtein(&typed, candidate);
    let close = |best: &&&str| {
        3 * slips(best) <= typed.len().max(best.len()) || strsim::jaro_winkler(&typed, best) > 0.85
    };
    if known.is_empty() {
        return format!("unknown {kind} '{name}'; there are none");
    }
    match known.iter().filter(close).min_by_key(slips) {
        Some(best) => {
            format!("unknown {kind} '{name}'; did you mean '{best}'? The choices are {}", known.join(", "))
        }
        None => format!("unknown {kind} '{name}'; the choices are {}", known.join(", ")),
    }
}

pub fn number(text: &str) -> Result<f64> {
    match text.trim().replace('−', "-").parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) => bail!("'{}' is not a finite number", text.trim()),
        Err(_) if text.contains(',') => {
            bail!("'{text}' is not a number: write decimals with a point, and no thousands separator")
        }
        Err(_) => bail!("'{}' is not a number", text.trim()),
    }
}

/// A number times its unit's value, or times `bare` when it has no unit.
fn with_unit(text: &str, units: &[(&str, f64)], bare: f64) -> Result<f64> {
    let digits = text.trim().trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '°');
    let unit = &text.trim()[digits.len()..];
    if unit.is_empty() || !digits.contains(|digit: char| digit.is_ascii_digit()) {
        return Ok(number(text)? * bare);
    }
    Ok(number(digits)? * lookup("unit", unit, units)?)
}

/// In metres. A number with no unit is in units of `bare` metres.
pub fn length_in(text: &str, bare: f64) -> Result<f64> {
    with_unit(text, LENGTH_UNITS, bare)
}

pub fn length(text: &str) -> Result<f64> {
    length_in(text, 1.0)
}

pub fn mass(text: &str) -> Result<f64> {
    with_unit(text, MASSES, 1.0)
}

pub fn degrees(text: &str) -> Result<f64> {
    with_unit(text, DEGREES, 1.0)
}

/// In m/s.
pub fn speed(text: &str) -> Result<f64> {
    const KNOT: f64 = 1852.0 / 3600.0;
    with_unit(text.trim().trim_end_matches("m/s"), &[("kn", KNOT), ("kt", KNOT), ("knots", KNOT)], 1.0)
}

pub fn seconds(text: &str) -> Result<f64> {
    with_unit(text, &[("s", 1.0)], 1.0)
}

pub fn density(text: &str) -> Result<f64> {
    let is_name = text.trim().starts_with(char::is_alphabetic) && text.trim().parse::<f64>().is_err();
    if is_name { lookup("material", text, DENSITIES) } else { number(text) }
}

/// `15%`, `0.15`, or `15`, which can only mean per cent.
pub fn share(text: &str) -> Result<f64> {
    let value = number(text.trim().trim_end_matches('%'))?;
    Ok(if text.contains('%') || value > 1.0 { value / 100.0 } else { value })
}

pub fn fluid(text: &str) -> Result<Fluid> {
    let named = [("fresh", Fluid::FRESH_WATER), ("sea", Fluid::SEA_WATER)];
    if text.trim().starts_with(char::is_alphabetic) {
        lookup("fluid", text, &named)
    } else {
        Ok(Fluid::new(number(text)?)?)
    }
}

pub fn list(text: &str, read: impl Fn(&str) -> Result<f64>) -> Result<Vec<f64>> {
    text.split(',').map(read).collect()
}

pub fn vector<D: Dimension>(values: &[f64]) -> Result<D::Vector> {
    match (D::PLANAR, values) {
        (true, &[x, y] | &[x, y, 0.0]) => Ok(Embed::from_3d([x, y, 0.0])),
        (false, &[x, y, z]) => Ok(Embed::from_3d([x, y, z])),
        (true, _) => bail!("in 2D this takes two numbers, x and y"),
        (false, _) => bail!("in 3D this takes three numbers, x, y and z"),
    }
}

pub fn gyradii<D: Dimension>(values: &[f64]) -> Result<D::Angular> {
    match (D::PLANAR, values) {
        (true, &[z]) => Ok(Embed::from_3d([0.0, 0.0, z])),
        (false, &[x, y, z]) => Ok(Embed::from_3d([x, y, z])),
        (true, _) => bail!("in 2D this takes one radius"),
        (false, _) => bail!("in 3D this takes three radii, about x, y and z"),
    }
}

pub fn point<D: Dimension>(text: &str) -> Result<D::Vector> {
    vector::<D>(&list(text, length)?)
}

/// One value, or those from FROM to TO inclusive for `FROM:TO:STEP`.
pub fn range(text: &str, read: impl Fn(&str) -> Result<f64>) -> Result<Vec<f64>> {
    let (from, to, step) = match text.split(':').map(read).collect::<Result<Vec<_>>>()?[..] {
        [value] => return Ok(vec![value]),
        [from, to, step] => (from, to, step),
        _ => bail!("give one value, or FROM:TO:STEP"),
    };
    ensure!(step != 0.0, "the step is zero, so the range is empty");
    let steps = ((to - from) / step + 1e-9).floor();
    ensure!(steps >= 0.0, "the range is empty: steps of {step} lead away from {to}; write FROM:TO:STEP");
    ensure!(steps < MOST_STEPS, "the range has more than {MOST_STEPS} values; take a longer step");
    // Rounded to the digits of the range, so that 0.1 + 2 × 0.1 is the 0.3 that was meant.
    let digits = (12.0 - from.abs().max(step.abs()).log10().ceil()).clamp(0.0, 300.0) as usize;
    (0..=steps as u32)
        .map(|index| Ok(format!("{:.digits$}", from + step * f64::from(index)).parse::<f64>()? + 0.0))
        .collect()
}

/// Values and ranges, separated by commas, in the order given.
pub fn ranges(text: &str, read: impl Fn(&str) -> Result<f64>) -> Result<Vec<f64>> {
    let mut values = Vec::new();
    for part in text.split(',') {
        values.extend(range(part, &read)?);
        ensure!(values.len() as f64 <= MOST_STEPS, "the list has more than {MOST_STEPS} values");
    }
    Ok(values)
}
