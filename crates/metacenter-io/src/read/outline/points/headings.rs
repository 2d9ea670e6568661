//! What the rows above the points say about the columns: their axes and their units.

use super::figures::Figure;
use super::row::Row;
use super::table::Table;
use crate::read::{error::quote, outline::units::meters_per};

const AXES: [&str; 3] = ["x", "y", "z"];
/// Words of a heading that are known not to be a unit.
const PLAIN: [&str; 24] = [
    "axis",
    "coord",
    "coords",
    "coordinate",
    "coordinates",
    "pos",
    "position",
    "point",
    "points",
    "value",
    "values",
    "offset",
    "offsets",
    "half",
    "breadth",
    "width",
    "beam",
    "height",
    "length",
    "up",
    "across",
    "unit",
    "units",
    "in",
];

pub struct Headings<'a> {
    /// The row that names the columns.
    names: Option<&'a Row>,
    /// A row of units under it.
    units: Option<&'a Row>,
    /// The columns headed x, y and z, if two or more are.
    axes: Vec<usize>,
    unit_column: Option<usize>,
    /// The index of the row where the points must start, if the headings settle it.
    pub end: Option<usize>,
    first_line: usize,
}

impl<'a> Headings<'a> {
    /// `first` is the index of the first row that is surely a point.
    pub fn above(table: &'a Table, first: usize) -> Self {
        let (above, first_line) = (&table.rows[..first], table.rows[first].line);
        let has_no_number = |row: &&Row| row.cells.iter().all(|cell| Figure::of(cell).is_none());
        let is_units = |row: &&Row| has_no_number(row) && row.cells.iter().any(|cell| is_bare_unit(cell));
        let names_axes = |row: &&Row| axes(row).len() >= 2;
        let comments = || table.comments.iter().filter(|comment| comment.line < first_line);
        let (names, units, end) = match above.iter().rposition(|row| names_axes(&row)) {
            Some(at) => {
                let units = above.get(at + 1).filter(|row| is_units(row) || has_only_dashes(row));
                (Some(&above[at]), units, Some(at + 1 + usize::from(units.is_some())))
            }
            None => {
                // Other names count only if they stand right above the points, one for each column.
                let width = table.rows[first]
                    .cells
                    .iter()
                    .rposition(|cell| !cell.is_empty())
                    .map_or(0, |last| last + 1);
                let fits = |row: &&Row| {
                    has_no_number(row) && row.cells.len() >= width && !row.cell(width - 1).is_empty()
                };
                let units = above.last().filter(|row| {
                    is_units(row) && row.cells.iter().all(|cell| cell.is_empty() || is_bare_unit(cell))
                });
                let names = above[..first - usize::from(units.is_some())].last().filter(fits);
                let commented =
                    || comments().next_back().filter(|row| names_axes(row) && row.cells.len() == width);
                (commented().or(names), units, None)
            }
        };
        let is_unit_column =
            |cell: &String| matches!(&words(cell)[..], [word] if word == "unit" || word == "units");
        Self {
            names,
            units,
            axes: names.filter(names_axes).map(axes).unwrap_or_default(),
            unit_column: names.and_then(|row| row.cells.iter().position(is_unit_column)),
            end,
            first_line,
        }
    }

    pub fn name_axes(&self) -> bool {
        !self.axes.is_empty()
    }

    pub fn width(&self) -> Option<usize> {
        self.names.filter(|_| self.name_axes()).map(|row| row.cells.len())
    }

    /// As they are where two files were joined.
    pub fn are_repeated_in(&self, row: &Row) -> bool {
        self.names.iter().chain(&self.units).any(|heading| heading.cells == row.cells)
    }

    /// The columns that may be coordinates, in the order x, y, z.
    pub fn candidates(&self, first: &Row) -> Vec<usize> {
        if self.name_axes() {
            return self.axes.clone();
        }
        (0..first.cells.len()).filter(|&column| Figure::of(first.cell(column)).is_some()).collect()
    }

    /// The columns of x, z and the half-breadth, if it has those.
    pub fn of_offsets(&self) -> Option<[usize; 3]> {
        let headed = |name: &str| {
            self.axes.iter().copied().find(|&column| words(self.name(column)).iter().any(|word| word == name))
        };
        let half_breadth =
            self.names?.cells.iter().position(|cell| words(cell).concat().contains("halfbreadth"));
        Some([headed("x")?, headed("z")?, half_breadth?])
    }

    fn name(&self, column: usize) -> &str {
        self.names.map_or("", |row| row.cell(column))
    }

    /// For columns that do not name two axes.
    pub fn is_vertical(&self, column: usize) -> bool {
        !self.name_axes() && words(self.name(column)).iter().any(|word| word == "z" || word == "height")
    }

    fn unit(&self, column: usize) -> Option<f64> {
        self.units.and_then(|row| unit_in(row.cell(column))).or_else(|| unit_in(self.name(column)))
    }

    /// The factor that makes a column comparable with the others.
    pub fn scale(&self, column: usize, all: &[usize]) -> f64 {
        self.unit(column).or_else(|| all.iter().take(3).find_map(|&other| self.unit(other))).unwrap_or(1.0)
    }

    /// Those of some columns, from their headings or else from a title.
    pub fn units<const N: usize>(
        &self,
        columns: [usize; N],
        table: &Table,
        warnings: &mut Vec<String>,
    ) -> [Option<f64>; N] {
        let own = columns.map(|column| self.unit(column));
        let is_title =
            |row: &&Row| self.names.iter().chain(&self.units).all(|heading| heading.line != row.line);
        let above = table.rows.iter().take_while(|row| row.line < self.first_line);
        let titles: Vec<String> =
            above.chain(&table.comments).filter(is_title).map(|row| row.cells.join(" ")).collect();
        let stated: Vec<f64> = titles.iter().filter_map(|title| unit_stated_in(title)).collect();
        let units = if own == [None; N] { [stated.first().copied(); N] } else { own };

        let texts = columns.map(|column| [self.units.map_or("", |row| row.cell(column)), self.name(column)]);
        let unclear =
            (0..N).flat_map(|axis| texts[axis].map(|text| (text, units[axis]))).find(|&(text, unit)| {
                match unit {
                    Some(_) => has_factor(text),
                    None => has_unknown_unit(text, self.name_axes()),
                }
            });
        let mentions_units =
            |title: &&String| words(title).iter().any(|word| word == "unit" || word == "units");
        let unclear = unclear.map(|(text, _)| text).or_else(|| {
            let is_unsettled =
                own == [None; N] && (stated.is_empty() || stated.iter().any(|&unit| unit != stated[0]));
            titles
                .iter()
                .find(|title| is_unsettled && (mentions_units(title) || unit_stated_in(title).is_some()))
                .map(String::as_str)
        });
        warnings.extend(unclear.map(|text| unclear_unit(text, units.into_iter().flatten().next())));
        units
    }

    pub fn unit_beside(&self, row: &Row) -> Option<f64> {
        unit_in(row.cell(self.unit_column?))
    }

    pub fn unknown_unit_beside(&self, rows: &[&Row]) -> Option<String> {
        let column = self.unit_column?;
        rows.iter()
            .map(|row| row.cell(column))
            .find(|cell| !cell.is_empty())
            .map(|cell| unclear_unit(cell, None))
    }
}

fn unclear_unit(text: &str, taken: Option<f64>) -> String {
    let taken = taken.map_or("metres".into(), |meters| format!("units of {meters} m"));
    format!("the unit in {} is not clear, so lengths are in {taken} unless you set the units", quote(text))
}

/// In lower case. The signs for feet and inches are words, and so is a unit that is joined to its axis: `Xmm`.
fn words(text: &str) -> Vec<String> {
    let spaced = text.to_lowercase().replace("''", "\"");
    let mut words = Vec::new();
    for piece in spaced.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let (word, mark) = piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
        match word.split_at_checked(1) {
            Some((axis, unit)) if AXES.contains(&axis) && meters_per(unit).is_some() => {
                words.extend([axis, unit])
            }
            _ => words.push(word),
        }
        // After a letter it is an apostrophe, or a prime on an axis.
        if word.is_empty() && meters_per(mark).is_some() {
            words.push(mark);
        }
    }
    words.into_iter().filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The columns headed x, y and z, in that order. A heading that starts with its axis is preferred.
fn axes(row: &Row) -> Vec<usize> {
    let headings: Vec<Vec<String>> = row.cells.iter().map(|cell| words(cell)).collect();
    let column = |axis: &str| {
        let is_only_axis =
            |words: &Vec<String>| words.iter().filter(|word| AXES.contains(&word.as_str())).eq([axis]);
        headings
            .iter()
            .position(|words| words.first().is_some_and(|word| word == axis))
            .or_else(|| headings.iter().position(is_only_axis))
    };
    AXES.into_iter().filter_map(column).collect()
}

fn bracketed(text: &str) -> impl Iterator<Item = &str> {
    text.split(['(', '[', '{', '<']).skip(1).filter_map(|rest| rest.split([')', ']', '}', '>']).next())
}

/// A row of units that gives none.
fn has_only_dashes(row: &Row) -> bool {
    row.cells.iter().all(|cell| words(cell).is_empty())
}

fn is_bare_unit(cell: &str) -> bool {
    matches!(&words(cell)[..], [word] if meters_per(word).is_some())
        || matches!(&words(cell)[..], [a, b] if a == "in" && meters_per(b).is_some())
}

/// The unit in a heading. "in" means inches only where no word follows it, and `8 m` is a size.
fn unit_in(heading: &str) -> Option<f64> {
    let among = |text: &str| {
        let words = words(text);
        let is_preposition = |i: usize| words[i] == "in" && i + 1 < words.len();
        let is_size = |i: usize| i > 0 && words[i - 1].parse::<f64>().is_ok();
        (0..words.len()).filter(|&i| !is_preposition(i) && !is_size(i)).find_map(|i| meters_per(&words[i]))
    };
    bracketed(heading).find_map(among).or_else(|| among(heading))
}

/// The unit in a title such as `Units: mm`, `Frame 3 (mm)` or `All sizes in feet`, but not in `An 8 m hull`.
fn unit_stated_in(title: &str) -> Option<f64> {
    let words = words(title);
    let follows_cue =
        (1..words.len()).filter(|&i| ["in", "unit", "units", "are"].contains(&words[i - 1].as_str()));
    let mut named = follows_cue.filter(|&i| words[i] != "in" || i + 1 == words.len()).map(|i| &words[i]);
    let alone = bracketed(title).chain([title]).find(|text| is_bare_unit(text)).and_then(unit_in);
    alone.or_else(|| named.find_map(|word| meters_per(word)))
}

/// Whether other words qualify the unit, as in `x (mm x 10)` and `x (ft-in)`.
fn has_factor(heading: &str) -> bool {
    bracketed(heading).filter(|text| unit_in(text).is_some()).any(|text| !is_bare_unit(text))
}

/// Beside the name of an axis, any other word may be a unit. Beside other names, only one in a unit's place.
fn has_unknown_unit(heading: &str, names_axis: bool) -> bool {
    let is_unknown = |word: &String| !AXES.contains(&word.as_str()) && !PLAIN.contains(&word.as_str());
    let words = words(heading);
    if names_axis {
        return words.iter().any(is_unknown);
    }
    bracketed(heading).any(|text| self::words(text).iter().any(is_unknown))
        || words.iter().any(|word| word == "in")
}
