//! Tables for a spreadsheet.

use anyhow::Result;
use serde_json::{Map, Value};

/// The keys of the rows become columns, with one for each coordinate of a point.
pub fn table(rows: &[Value]) -> Result<Vec<u8>> {
    let cells = |row: &Value| -> Vec<(String, String)> {
        let written = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(name) => text(name),
            other => other.to_string(),
        };
        let parts = |(key, value): (&String, &Value)| match key.starts_with("center") {
            true => (0..)
                .zip(["x", "y", "z"])
                .map(|(axis, name)| (format!("{key}_{name}"), written(&value[axis])))
                .collect(),
            false => vec![(key.clone(), written(value))],
        };
        row.as_object().into_iter().flat_map(Map::iter).flat_map(parts).collect()
    };
    let mut table = csv::Writer::from_writer(Vec::new());
    if let Some(first) = rows.first() {
        table.write_record(cells(first).into_iter().map(|cell| cell.0))?;
    }
    rows.iter().try_for_each(|row| table.write_record(cells(row).into_iter().map(|cell| cell.1)))?;
    Ok(table.into_inner()?)
}

/// A user's text, as a cell that stays text. A spreadsheet would run one that starts like a formula, or, where it splits
/// rows at semicolons, any such part.
pub fn text(name: &str) -> String {
    let guarded =
        |part: &str| match part.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    name.split(';').map(guarded).collect::<Vec<_>>().join(";")
}
