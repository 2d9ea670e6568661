//! CSV: one point a row, in order round the outline.

use super::OutlineFile;
use crate::read::{Place, ReadError, Result, error::quote, limits, text};
use metacenter::planar::Shape;

const UNITS: [(&str, f64); 5] = [("mm", 0.001), ("cm", 0.01), ("m", 1.0), ("in", 0.0254), ("ft", 0.3048)];

pub fn read(content: &str) -> Result<OutlineFile> {
    let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;|\"\0\x1a".contains(c));
    let lines: Vec<(usize, &str)> =
        text::lines(content).filter(|(_, line)| !is_blank(line) && !is_comment(line)).collect();
    limits::OUTLINE_POINTS.check(lines.len())?;
    // Where another separator is in use, a comma is a decimal one.
    let used = |separator: &char| {
        2 * lines.iter().filter(|(_, line)| line.trim().contains(*separator)).count() > lines.len()
    };
    let separator = [';', '\t', '|', ','].into_iter().find(used).unwrap_or(' ');
    let rows: Vec<(usize, Vec<String>)> =
        lines.iter().map(|&(number, line)| (number, cells(line, separator))).collect();
    let first =
        rows.iter().position(|(_, cells)| cells.iter().filter(|cell| figure(cell).is_some()).count() >= 2);
    let first = first.ok_or(ReadError::NoOutline { cure: "write one point a row, as x,y" })?;

    let words = |cell: &str| {
        cell.to_lowercase()
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let named = |header: &[String], name: &str| {
        header.iter().position(|cell| words(cell).first().is_some_and(|word| word == name))
    };
    let header = rows[..first]
        .iter()
        .rev()
        .find_map(|(_, cells)| Some((cells, [named(cells, "x")?, named(cells, "y")?])));
    let columns = match header {
        Some((_, columns)) => columns,
        None => unnamed_columns(&rows[first..])?,
    };
    let unit = |column: usize| {
        header.and_then(|(cells, _)| {
            UNITS.into_iter().find(|unit| words(&cells[column]).get(1).is_some_and(|word| word == unit.0))
        })
    };
    let [x_unit, y_unit] = columns.map(|column| unit(column).map(|unit| unit.1));

    // Under a header, every row is a point, so one that is not is a fault and no title.
    // With no header, so is a row above the first point that has a number where a coordinate belongs.
    let has_coordinate = |cells: &[String]| {
        columns.iter().any(|&column| cells.get(column).is_some_and(|cell| figure(cell).is_some()))
    };
    let is_spoilt =
        |row: &&(usize, Vec<String>)| row.1.len() == rows[first].1.len() && has_coordinate(&row.1);
    let first = first - rows[..first].iter().rev().take_while(is_spoilt).count();
    let start = header
        .and_then(|(cells, _)| rows.iter().position(|row| std::ptr::eq(&row.1, cells)))
        .map_or(first, |place| place + 1);
    let point = |(number, cells): &(usize, Vec<String>)| {
        let [x, y] = columns.map(|column| {
            let cell = cells.get(column).map_or("", String::as_str);
            let value = figure(cell).ok_or_else(|| {
                Place::Line(*number).malformed(format!("expected a number, found {}", quote(cell)))
            })?;
            if value.is_finite() {
                Ok(value)
            } else {
                Err(ReadError::NotFinite { place: Place::Line(*number) })
            }
        });
        Ok([x?, y? * y_unit.zip(x_unit).map_or(1.0, |(y, x)| y / x)])
    };
    let points = rows[start..]
        .iter()
        .filter(|row| header.is_none_or(|(cells, _)| row.1 != *cells))
        .map(point)
        .collect::<Result<Vec<_>>>()?;
    Ok(OutlineFile {
        shape: Shape::polygon(&points)?,
        meters_per_unit: x_unit.or(y_unit),
        warnings: Vec::new(),
    })
}

/// The two columns of numbers that vary.
fn unnamed_columns(rows: &[(usize, Vec<String>)]) -> Result<[usize; 2]> {
    let (line, first) = &rows[0];
    let numeric: Vec<usize> = (0..first.len()).filter(|&column| figure(&first[column]).is_some()).collect();
    let varies = |&column: &usize| {
        numeric.len() == 2 || rows.iter().any(|row| row.1.get(column) != Some(&first[column]))
    };
    let varying: Vec<usize> = numeric.iter().copied().filter(varies).collect();
    varying.try_into().map_err(|_| {
        Place::Line(*line).malformed("it is not clear which two columns are the points: head them x and y")
    })
}

/// A spreadsheet's errors, such as `#N/A` and `#REF!`, start like comments and are not.
fn is_comment(line: &str) -> bool {
    let errors =
        ["N/A", "REF!", "DIV/0!", "VALUE!", "NUM!", "NAME?", "NULL!", "ERROR!", "SPILL!", "CALC!", "##"];
    line.trim_start()
        .strip_prefix('#')
        .is_some_and(|rest| !errors.iter().any(|error| rest.starts_with(error)) || rest.starts_with("## "))
}

fn cells(line: &str, separator: char) -> Vec<String> {
    if separator == ' ' {
        return text::words(line).map(str::to_owned).collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator as u8)
        .buffer_capacity(256)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(|record| record.ok()).unwrap_or_default();
    record
        .iter()
        .map(|cell| {
            cell.trim_matches(|c: char| c.is_whitespace() || "\"\0\x1a\u{feff}\u{200b}".contains(c))
                .to_owned()
        })
        .collect()
}

/// A lone comma is a decimal point. A cell with both marks is refused, as either could group thousands.
fn figure(cell: &str) -> Option<f64> {
    cell.replace('−', "-").replace(',', ".").parse().ok()
}
