//! The rows and cells of a CSV file, whatever separates them.

use super::figures::Figure;
use super::row::Row;
use crate::read::{Place, Result, limits, outline::units::meters_per, text};

pub struct Table {
    pub separator: char,
    /// Without blank rows and comments.
    pub rows: Vec<Row>,
    /// The first comments, without their mark. They may hold the headings or the unit.
    pub comments: Vec<Row>,
}

/// How many lines beyond the points themselves are looked at.
const NOTES: usize = 10_000;

impl Table {
    pub fn of(content: &str) -> Result<Self> {
        // Three quotes in a row hold a sign for inches.
        let is_blank = |line: &str| {
            line.chars().all(|c| c.is_whitespace() || ",;|\"\0\x1a".contains(c)) && !line.contains("\"\"\"")
        };
        let (mut lines, mut comments) = (Vec::new(), Vec::new());
        for (number, line) in text::lines(content).filter(|(_, line)| !is_blank(line)) {
            if has_lost_mark(line) {
                return Err(Place::Line(number)
                    .malformed("a unit or a number in it is not UTF-8; save the file as CSV UTF-8"));
            }
            match comment(line) {
                Some(comment) => comments.extend((comments.len() < NOTES).then_some((number, comment))),
                None => lines.push((number, line)),
            }
            limits::OUTLINE_POINTS.check(lines.len().saturating_sub(NOTES))?;
        }
        let separator = separator(&lines);
        // A comment need not balance its quotes.
        let comments =
            comments.chunks(1).filter_map(|comment| rows(comment, separator).ok()?.pop()).collect();
        Ok(Self { separator, rows: rows(&lines, separator)?, comments })
    }
}

/// In another encoding, the µ of µm and the space in 4 000 are lost, and the rest would be misread.
fn has_lost_mark(line: &str) -> bool {
    line.match_indices(char::REPLACEMENT_CHARACTER).any(|(at, lost)| {
        let (before, after) = (&line[..at], &line[at + lost.len()..]);
        let is_unit = !before.ends_with(char::is_alphabetic)
            && after.split(|c: char| !c.is_alphabetic()).next() == Some("m");
        is_unit || before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric)
    })
}

/// A spreadsheet's errors, such as `#N/A` and `#REF!`, start like comments and are not.
fn comment(line: &str) -> Option<&str> {
    let errors =
        ["N/A", "REF!", "DIV/0!", "VALUE!", "NUM!", "NAME?", "NULL!", "ERROR!", "SPILL!", "CALC!", "##"];
    line.trim_start()
        .strip_prefix('#')
        .filter(|rest| !errors.iter().any(|error| rest.starts_with(error)) || rest.starts_with("## "))
}

/// Where another separator is in use, a comma is part of a number.
fn separator(lines: &[(usize, &str)]) -> char {
    let starts_with_number = |line: &&str| {
        line.trim_start_matches([' ', '\t', '"', '+', '-', '−', '.']).starts_with(char::is_numeric)
    };
    let all = || lines.iter().map(|(_, line)| line.trim());
    let mut data: Vec<&str> = all().filter(starts_with_number).collect();
    if data.len() < 3 {
        data = all().collect();
    }
    let is_used =
        |&separator: &char| 2 * data.iter().filter(|line| line.contains(separator)).count() > data.len();
    let is_spaced = |line: &&str| {
        let is_number =
            |word: &str| !word.starts_with(',') && !word.ends_with(',') && Figure::of(word).is_some();
        text::words(line).all(is_number) && text::words(line).count() >= 2
    };
    match [';', '\t', '|', ','].into_iter().find(is_used) {
        Some(',') if data.iter().all(is_spaced) => ' ',
        found => found.unwrap_or(' '),
    }
}

fn rows(lines: &[(usize, &str)], separator: char) -> Result<Vec<Row>> {
    let is_padding = |c: char| c.is_whitespace() || "\0\x1a\u{feff}\u{200b}".contains(c);
    let tidy = |cell: &str| {
        let cell = cell.trim_matches(is_padding);
        // Quotes after a space are not the CSV reader's to remove.
        let unquoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        unquoted.unwrap_or(cell).trim_matches(is_padding).to_owned()
    };
    if separator == ' ' {
        return Ok(lines
            .iter()
            .map(|&(line, text)| Row {
                line,
                cells: spaced(text).into_iter().map(|cell| tidy(&cell)).collect(),
            })
            .collect());
    }
    if let [(line, text)] = *lines
        && !text.contains('"')
    {
        return Ok(vec![Row { line, cells: text.split(separator).map(tidy).collect() }]);
    }
    let joined = lines.iter().map(|(_, line)| *line).collect::<Vec<_>>().join("\n");
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8);
    let row = |record: csv::Result<csv::StringRecord>| {
        let record = record.map_err(|error| Place::item("the table").malformed(error))?;
        let line = lines[record.position().map_or(0, |position| position.line() as usize - 1)].0;
        Ok(Row { line, cells: record.iter().map(tidy).collect() })
    };
    builder.from_reader(joined.as_bytes()).records().map(row).collect()
}

/// Words, each with any unit that follows it, as in `x (mm)`, `x in mm` and `20 mm`.
fn spaced(line: &str) -> Vec<String> {
    let (mut cells, mut takes_unit, mut in_brackets) = (Vec::<String>::new(), false, false);
    for word in text::words(line) {
        let is_unit =
            word.starts_with(['(', '[']) || meters_per(word.trim_matches('"')).is_some() || word == "/";
        match cells.last_mut() {
            Some(cell) if in_brackets || (takes_unit && is_unit) => cell.extend([" ", word]),
            _ => {
                cells.push(word.to_owned());
                takes_unit = !is_unit;
            }
        }
        in_brackets = (in_brackets || word.contains(['(', '['])) && !word.contains([')', ']']);
    }
    cells
}
