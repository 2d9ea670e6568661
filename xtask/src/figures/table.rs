//! Columns of numbers, from the command or from other people's files.

use crate::shell::{built_command, output, shared};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::process::Command;

pub type Row = HashMap<String, f64>;

fn rows(text: &str) -> Vec<Row> {
    let titles: Vec<&str> = text.lines().next().unwrap_or_default().split(',').collect();
    let number = |(title, cell): (&&str, &str)| Some((title.to_string(), cell.parse().ok()?));
    text.lines().skip(1).map(|line| titles.iter().zip(line.split(',')).filter_map(number).collect()).collect()
}

pub fn measured(name: &str) -> Result<Vec<Row>> {
    let text = std::fs::read_to_string(shared().join("measured").join(name));
    Ok(rows(&text.context("the plots need METACENTER_SHARED")?))
}

/// The CSV of one of our commands, for this file or shape.
pub fn ours(command: &str, subject: impl AsRef<std::ffi::OsStr>, flags: &str) -> Result<Vec<Row>> {
    let mut line = Command::new(built_command()?);
    Ok(rows(&output(line.arg(command).arg(subject).args(flags.split_whitespace()).args(["--csv", "-"]))?))
}
