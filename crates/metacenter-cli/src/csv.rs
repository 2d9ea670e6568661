//! Rows of JSON as a table for a spreadsheet.

use serde_json::{Map, Value};

/// The keys become columns, with one for each coordinate of a point. The values must be numbers, switches or null.
pub fn table(rows: &[Value]) -> String {
    let cells = |row: &Value| -> Vec<(String, String)> {
        let text = |value: &Value| if value.is_null() { String::new() } else { value.to_string() };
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
