//! Aligned text: labelled figures, and tables.

use crate::figures::{Unit, decimals_for, fixed};
use std::fmt::{self, Display};

#[derive(Default)]
pub struct Sheet {
    pub rows: Vec<(String, String)>,
}

impl Sheet {
    pub fn row(&mut self, label: &str, value: impl Display) {
        self.rows.push((label.to_owned(), value.to_string()));
    }

    /// A figure that does not exist gets no row.
    pub fn maybe(&mut self, label: &str, value: Option<String>) {
        self.rows.extend(value.map(|value| (label.to_owned(), value)));
    }
}

impl Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.iter().try_for_each(|(label, value)| writeln!(f, "  {label:<24}{value}"))
    }
}

#[derive(Default)]
pub struct Table {
    pub columns: Vec<Column>,
    /// Whether its last row is the sum of the others.
    pub has_total: bool,
}

pub struct Column {
    pub title: String,
    pub unit: String,
    pub cells: Vec<String>,
    /// Whether it is words, which are set to the left.
    pub is_text: bool,
}

impl Table {
    /// A column whose decimal points line up, with five digits in its greatest figure.
    pub fn amounts(&mut self, title: &str, unit: Unit, values: Vec<Option<f64>>) {
        let greatest =
            values.iter().flatten().fold(0.0, |most: f64, value| most.max(value.abs())) * unit.per_si;
        let decimals = if greatest > 0.0 { decimals_for(greatest) } else { 0 };
        self.column(
            title,
            unit.name,
            values.into_iter().map(|value| Some(fixed(value? * unit.per_si, decimals))),
        );
    }

    /// A column with no figure in it is left out.
    pub fn column(&mut self, title: &str, unit: &str, cells: impl IntoIterator<Item = Option<String>>) {
        let cells: Vec<_> = cells.into_iter().collect();
        if cells.iter().any(Option::is_some) {
            let cells = cells.into_iter().map(|cell| cell.unwrap_or_else(|| "–".to_owned())).collect();
            self.columns.push(Column {
                title: title.to_owned(),
                unit: unit.to_owned(),
                cells,
                is_text: false,
            });
        }
    }

    /// A column of users' own words.
    pub fn names<'a>(&mut self, title: &str, names: impl IntoIterator<Item = &'a str>) {
        let cells: Vec<String> = names.into_iter().map(|name| name.replace(char::is_control, " ")).collect();
        let column = Column { title: title.to_owned(), unit: String::new(), cells, is_text: true };
        self.columns.extend(Some(column).filter(|column| !column.cells.is_empty()));
    }

    /// With its columns as rows, unless it would then be too wide for a page.
    pub fn transposed(self) -> Self {
        const MOST_COLUMNS: usize = 13;
        let Some((first, others)) =
            self.columns.split_first().filter(|(first, _)| first.cells.len() <= MOST_COLUMNS)
        else {
            return self;
        };
        let titled = |column: &Column| {
            if column.unit.is_empty() {
                column.title.clone()
            } else {
                format!("{} ({})", column.title, column.unit)
            }
        };
        let (mut table, titles) = (Self::default(), others.iter().map(titled).collect::<Vec<_>>());
        table.names(&titled(first), titles.iter().map(String::as_str));
        for (row, title) in first.cells.iter().enumerate() {
            table.column(title, "", others.iter().map(|column| Some(column.cells[row].clone())));
        }
        table
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![String::new(); 2 + self.columns.first().map_or(0, |column| column.cells.len())];
        for column in &self.columns {
            let texts = || [&column.title, &column.unit].into_iter().chain(&column.cells);
            let width = texts().map(|text| text.chars().count()).max().unwrap_or(0);
            for (line, text) in lines.iter_mut().zip(texts()) {
                *line +=
                    &if column.is_text { format!("  {text:<width$}") } else { format!("  {text:>width$}") };
            }
        }
        lines
            .iter()
            .filter(|line| !line.trim().is_empty())
            .try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
