//! Numbers as spreadsheets write them: with decimal commas, thousands marks and units.

use super::row::Row;
use crate::read::{Place, ReadError, Result, error::quote, outline::units::meters_per};

/// A cell that holds a number.
pub struct Figure {
    /// With its commas and points, and no other marks.
    digits: String,
    pub unit: Option<f64>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Whole,
    /// The cell itself shows which is the decimal mark: `4,5`, `1,200.5`, `1,200,000`.
    Decimal(char),
    /// Its one mark could be either: `1,200`.
    Ambiguous(char),
}

fn other(mark: char) -> char {
    if mark == ',' { '.' } else { ',' }
}

/// Whether these are digits in groups of three, after a first group that may be shorter.
fn is_grouped(digits: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let mut groups = digits.trim_start_matches(['+', '-']).split(is_mark);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

impl Figure {
    pub fn of(cell: &str) -> Option<Self> {
        let (number, suffix) =
            cell.split_at(cell.trim_end_matches(|c: char| !c.is_ascii_digit() && c != '.').len());
        let unit = meters_per(suffix.trim()).filter(|_| !number.is_empty());
        let mut digits = if unit.is_some() { number } else { cell }.replace('−', "-");
        let is_space = |c: char| c.is_whitespace() || "'’".contains(c);
        if digits.contains(is_space) && is_grouped(digits.split(['.', ',']).next()?, is_space) {
            digits.retain(|c| !is_space(c));
        }
        let form = match digits.rfind(['.', ',']).map(|at| (char::from(digits.as_bytes()[at]), &digits[..at]))
        {
            None => Form::Whole,
            Some((mark, before)) if is_grouped(&digits, |c| c == mark) => {
                if before.contains(mark) {
                    Form::Decimal(other(mark))
                } else {
                    Form::Ambiguous(mark)
                }
            }
            Some((mark, before))
                if !before.contains(other(mark)) || is_grouped(before, |c| c == other(mark)) =>
            {
                Form::Decimal(mark)
            }
            Some(_) => return None,
        };
        let figure = Self { digits, unit, form };
        figure.parse(if let Form::Decimal(mark) = form { mark } else { '.' }).map(|_| figure)
    }

    fn parse(&self, decimal_mark: char) -> Option<f64> {
        self.digits.replace(other(decimal_mark), "").replace(',', ".").parse().ok()
    }
}

/// What the rest of a file says about the numbers that could be read two ways.
pub struct Marks {
    separator: char,
    /// The decimal marks that are beyond doubt: a comma, a point.
    shown: [bool; 2],
    /// Whether the other numbers look as if they could be beside thousands, and not beside three decimals.
    suggest_thousands: bool,
    has_hundreds: bool,
}

impl Marks {
    pub fn of(rows: &[&Row], columns: &[usize], separator: char) -> Self {
        let (mut shown, mut has_whole, mut has_hundreds, mut has_padding) = ([false; 2], false, false, false);
        let cells = rows.iter().flat_map(|row| columns.iter().filter_map(|&column| row.cells.get(column)));
        for figure in cells.filter_map(|cell| Figure::of(cell)) {
            match figure.form {
                Form::Decimal(mark) => shown[usize::from(mark == '.')] = true,
                Form::Ambiguous(_) => has_padding |= figure.digits.ends_with('0'),
                Form::Whole => {
                    has_whole = true;
                    has_hundreds |= figure.parse('.').is_some_and(|value| value.abs() >= 100.0);
                }
            }
        }
        // A program that pads 1.2 to three decimals pads whole numbers too.
        Self { separator, shown, suggest_thousands: has_hundreds || (has_whole && has_padding), has_hundreds }
    }

    pub fn value(&self, row: &Row, column: usize) -> Result<f64> {
        let (cell, place) = (row.cell(column), Place::Line(row.line));
        let invalid = || place.clone().malformed(format!("expected a number, found {}", quote(cell)));
        let figure = Figure::of(cell).ok_or_else(invalid)?;
        let mark = match (figure.form, self.shown) {
            (Form::Whole, _) => '.',
            (Form::Decimal(mark), _) => mark,
            (Form::Ambiguous(_), [true, false]) => ',',
            (Form::Ambiguous(_), [false, true]) | (Form::Ambiguous('.'), [true, true]) => '.',
            (Form::Ambiguous('.'), _) if !(self.separator == ';' && self.has_hundreds) => '.',
            (Form::Ambiguous(','), [false, false]) if self.separator != ',' && !self.suggest_thousands => ',',
            (Form::Ambiguous(mark), _) => {
                return Err(place.malformed(format!(
                    "does the {} in {} mark thousands or decimals? Write it as {} or as {}0",
                    if mark == ',' { "comma" } else { "point" },
                    quote(cell),
                    figure.digits.replace(mark, ""),
                    figure.digits.replace(',', "."),
                )));
            }
        };
        match figure.parse(mark).ok_or_else(invalid)? {
            value if value.is_finite() => Ok(value),
            _ => Err(ReadError::NotFinite { place }),
        }
    }
}
