//! CSV: one point a row, in order round the outline.

mod figures;
mod headings;
mod table;

use metacenter::planar::Shape;

use super::OutlineFile;
use crate::read::{Place, ReadError, Result, limits};
use figures::{Figure, Marks};
use headings::Headings;
use table::{Row, Table};

pub fn read(content: &str) -> Result<OutlineFile> {
    let table = Table::of(content)?;
    let is_point = |row: &Row| row.cells.iter().filter(|cell| Figure::of(cell).is_some()).count() >= 2;
    let first = table.rows.iter().position(is_point);
    let first = first.ok_or(ReadError::NoOutline { cure: "write one point a row, as x,y" })?;
    let headings = Headings::above(&table, first);
    // Under headings every row is a point, so one that is not is a fault and no title. With none, so is a row just
    // above the first point that has as many cells, and a number among them.
    let is_spoilt = |row: &&Row| {
        row.cells.len() == table.rows[first].cells.len()
            && row.cells.iter().any(|cell| Figure::of(cell).is_some())
    };
    let start = headings
        .end
        .unwrap_or_else(|| first - table.rows[..first].iter().rev().take_while(is_spoilt).count());
    let rows: Vec<&Row> = table.rows[start..].iter().filter(|row| !headings.are_repeated_in(row)).collect();
    if table.separator == ',' {
        check_widths(&rows, headings.width().unwrap_or(table.rows[first].cells.len()))?;
    }

    let candidates = headings.candidates(&table.rows[first]);
    limits::COLUMNS.check(candidates.len())?;
    let marks = Marks::of(&rows, &candidates, table.separator);
    let mut warnings = Vec::new();
    let columns = upright(&rows, &table.rows[first], &candidates, &headings, &marks)?;
    let units = headings.units(columns, &table, &mut warnings);
    // A cell may have a unit of its own, after its number or in a column of units.
    let own_unit =
        |row: &Row, column: usize| Figure::of(row.cell(column))?.unit.or(headings.unit_beside(row));
    let in_cells = columns.map(|column| rows.iter().find_map(|row| own_unit(row, column)));
    let units = [0, 1].map(|axis| units[axis].or(in_cells[axis]));
    let meters_per_unit = units[0].or(units[1]);
    let coordinate = |row: &Row, axis: usize| -> Result<f64> {
        let unit = own_unit(row, columns[axis]).or(units[axis]);
        Ok(marks.value(row, columns[axis])? * unit.zip(meters_per_unit).map_or(1.0, |(own, file)| own / file))
    };
    let mut points =
        rows.iter().map(|row| Ok([coordinate(row, 0)?, coordinate(row, 1)?])).collect::<Result<Vec<_>>>()?;
    if meters_per_unit.is_none() {
        warnings.extend(headings.unknown_unit_beside(&rows));
    }
    if points.first() == points.last() {
        points.pop();
    }
    limits::OUTLINE_POINTS.check(points.len())?;
    Ok(OutlineFile { shape: Shape::polygon(&points)?, meters_per_unit, warnings })
}

/// A comma inside a number that has no quotes round it would split it, and move the later columns.
fn check_widths(rows: &[&Row], width: usize) -> Result<()> {
    match rows.iter().find(|row| row.cells.iter().skip(width).any(|cell| Figure::of(cell).is_some())) {
        Some(row) => Err(Place::Line(row.line).malformed(format!(
            "it has more than {width} columns: write numbers with no commas in them, and head every column"
        ))),
        None => Ok(()),
    }
}

/// The column that runs across and the one that runs up: of more than two, those that vary.
fn upright(
    rows: &[&Row],
    first: &Row,
    candidates: &[usize],
    headings: &Headings,
    marks: &Marks,
) -> Result<[usize; 2]> {
    let range = |column: usize| {
        let values = rows.iter().filter_map(|row| marks.value(row, column).ok());
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        (high - low).max(0.0) * headings.scale(column, candidates)
    };
    let mut columns = candidates.to_vec();
    if columns.len() > 2 {
        // A station's coordinate may differ in its last digits. With no headings, a row number may be far larger.
        let noise = if headings.name_axes() {
            1e-3 * columns.iter().map(|&c| range(c)).fold(0.0, f64::max)
        } else {
            0.0
        };
        columns.retain(|&column| range(column) > noise);
    }
    match columns[..] {
        [a, b] if headings.is_vertical(a) && !headings.is_vertical(b) => Ok([b, a]),
        [a, b] => Ok([a, b]),
        [_, _, _] if headings.name_axes() => Err(Place::Line(first.line).malformed(
            "x, y and z all vary from here on, and an outline needs two: delete the third column",
        )),
        _ if headings.name_axes() => Ok([candidates[0], candidates[1]]),
        _ => Err(Place::Line(first.line)
            .malformed("it is not clear which two columns are the points: head them x and y")),
    }
}
