//! Rows of JSON as a table for a spreadsheet.

use serde_json::{Map, Value};

/// The keys become columns, with one for each coordinate of a point.
pub fn table(rows: &[Value]) -> String {
    let cells = |row: &Value| -> Vec<(String, String)> {
        let text = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(name) => cell(name),
            other => other.to_string(),
        };
        let parts = |(key, value): (&String, &Value)| match key.starts_with("center") {
            true => (0..)
                .zip(["x", "y", "z"])
                .map(|(axis, name)| (format!("{key}_{name}"), text(&value[axis])))
                .collect(),
            false => vec![(key.clone(), text(value))],
        };
        row.as_object().into_iter().flat_map(Map::iter).flat_map(parts).collect()
    };
    let line = |cells: Vec<String>| cells.join(",") + "\n";
    let header = rows.first().map(|row| line(cells(row).into_iter().map(|cell| cell.0).collect()));
    header
        .into_iter()
        .chain(rows.iter().map(|row| line(cells(row).into_iter().map(|cell| cell.1).collect())))
        .collect()
}

/// A user's text, as a cell that stays text.
pub fn cell(text: &str) -> String {
    // A spreadsheet would run a cell that starts like a formula.
    let guard =
        if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    match text.contains([',', '"', '\n', '\r', ';']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}
