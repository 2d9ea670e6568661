//! CSV: one point a row, in order round the outline.

mod figures;
mod headings;
pub mod offsets;
mod row;
mod table;

use metacenter::planar::Shape;

use super::OutlineFile;
use crate::read::{Place, ReadError, Result, limits};
use figures::{Figure, Marks};
use headings::Headings;
use row::Row;
use table::Table;

pub fn read(content: &str) -> Result<OutlineFile> {
    let table = Table::of(content)?;
    let found = Points::of(&table)?;
    let candidates = found.headings.candidates(found.first);
    limits::COLUMNS.check(candidates.len())?;
    let marks = Marks::of(&found.rows, &candidates, table.separator);
    let columns = upright(&found.rows, found.first, &candidates, &found.headings, &marks)?;
    let Read { mut points, meters_per_unit, warnings } = found.read(columns, &candidates)?;
    if points.first() == points.last() {
        points.pop();
    }
    limits::OUTLINE_POINTS.check(points.len())?;
    Ok(OutlineFile { shape: Shape::polygon(&points)?, meters_per_unit, warnings })
}

/// The rows of a table that are points, and what stands above them.
struct Points<'a> {
    table: &'a Table,
    headings: Headings<'a>,
    /// The first that is surely a point.
    first: &'a Row,
    rows: Vec<&'a Row>,
}

struct Read<const N: usize> {
    points: Vec<[f64; N]>,
    meters_per_unit: Option<f64>,
    warnings: Vec<String>,
}

impl<'a> Points<'a> {
    fn of(table: &'a Table) -> Result<Self> {
        let is_point = |row: &Row| row.cells.iter().filter(|cell| Figure::of(cell).is_some()).count() >= 2;
        let first = table.rows.iter().position(is_point);
        let first = first.ok_or(ReadError::NoOutline { cure: "write one point a row, as x,y" })?;
        let headings = Headings::above(table, first);
        // Under headings every row is a point, so one that is not is a fault and no title. With none, so is a row just
        // above the first point that has as many cells, and a number among them.
        let is_spoilt = |row: &&Row| {
            row.cells.len() == table.rows[first].cells.len()
                && row.cells.iter().any(|cell| Figure::of(cell).is_some())
        };
        let start = headings
            .end
            .unwrap_or_else(|| first - table.rows[..first].iter().rev().take_while(is_spoilt).count());
        let rows: Vec<&Row> =
            table.rows[start..].iter().filter(|row| !headings.are_repeated_in(row)).collect();
        if table.separator == ',' {
            check_widths(&rows, headings.width().unwrap_or(table.rows[first].cells.len()))?;
        }
        Ok(Self { table, headings, first: &table.rows[first], rows })
    }

    /// These columns, all in one unit. The `numeric` columns show how the file writes its numbers.
    fn read<const N: usize>(&self, columns: [usize; N], numeric: &[usize]) -> Result<Read<N>> {
        let Self { table, headings, rows, .. } = self;
        let (marks, mut warnings) = (Marks::of(rows, numeric, table.separator), Vec::new());
        let units = headings.units(columns, table, &mut warnings);
        // A cell may have a unit of its own, after its number or in a column of units.
        let own_unit =
            |row: &Row, column: usize| Figure::of(row.cell(column))?.unit.or(headings.unit_beside(row));
        let in_cells = columns.map(|column| rows.iter().find_map(|row| own_unit(row, column)));
        let units: [_; N] = std::array::from_fn(|axis| units[axis].or(in_cells[axis]));
        let meters_per_unit = units.into_iter().flatten().next();
        let point = |row: &&Row| {
            let mut point = [0.0; N];
            for (axis, column) in columns.into_iter().enumerate() {
                let unit = own_unit(row, column).or(units[axis]);
                point[axis] = marks.value(row, column)?
                    * unit.zip(meters_per_unit).map_or(1.0, |(own, file)| own / file);
            }
            Ok(point)
        };
        let points = rows.iter().map(point).collect::<Result<_>>()?;
        if meters_per_unit.is_none() {
            warnings.extend(headings.unknown_unit_beside(rows));
        }
        Ok(Read { points, meters_per_unit, warnings })
    }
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
