//! A self-contained page that prints well.

use crate::sheet::{Column, Sheet, Table};
use svg::Document;

/// The default one is empty: a part, to be appended to another.
#[derive(Default)]
pub struct Page(String);

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Page {
    pub fn new(kind: &str, title: &str) -> Self {
        let (title, style) = (escaped(title), include_str!("report.css"));
        Self(format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}: {}</title>\n<style>\n{style}</style>\n\
             <header><p>{kind}</p><h1>{title}</h1></header>\n<section>\n",
            kind.to_lowercase()
        ))
    }

    pub fn verdict(&mut self, text: &str) {
        self.0 += &format!(
            "<p class=\"verdict\">{}</p>\n",
            escaped(text).replace('\n', "<br>").replace(" m.", "&nbsp;m.")
        );
    }

    pub fn append(&mut self, part: &Self) {
        self.0 += &part.0;
    }

    /// A section that starts a sheet of paper.
    pub fn chapter(&mut self, heading: &str) {
        self.0 += &format!("</section>\n<section class=\"chapter\">\n<h2>{}</h2>\n", escaped(heading));
    }

    pub fn section(&mut self, heading: &str, introduction: &str) {
        self.headed("h2", heading, introduction);
    }

    pub fn subsection(&mut self, heading: &str, introduction: &str) {
        self.headed("h3", heading, introduction);
    }

    fn headed(&mut self, tag: &str, heading: &str, introduction: &str) {
        self.0 += &format!("</section>\n<section>\n<{tag}>{}</{tag}>\n", escaped(heading));
        if !introduction.is_empty() {
            self.0 += &format!("<p class=\"lead\">{}</p>\n", escaped(introduction));
        }
    }

    pub fn paragraph(&mut self, text: &str) {
        self.0 += &format!("<p>{}</p>\n", escaped(text));
    }

    pub fn notes<'a>(&mut self, notes: impl Iterator<Item = &'a String>) {
        notes.for_each(|note| self.0 += &format!("<p class=\"note\">{}</p>\n", escaped(note)));
    }

    pub fn figure(&mut self, picture: &Document) {
        self.0 += &format!("<figure>{picture}</figure>\n");
    }

    pub fn sheets(&mut self, sheets: &[Sheet]) {
        let row = |(label, value): &(String, String)| {
            format!("<div><dt>{}</dt><dd>{}</dd></div>\n", escaped(label), escaped(value))
        };
        self.0 += &format!(
            "<dl>\n{}</dl>\n",
            sheets.iter().flat_map(|sheet| &sheet.rows).map(row).collect::<String>()
        );
    }

    pub fn table(&mut self, table: &Table) {
        if table.columns.is_empty() {
            return;
        }
        let class = |column: &Column, text: &str| match column.is_text {
            true => " class=\"text\"",
            false if text.starts_with("FAIL") => " class=\"fail\"",
            false => "",
        };
        let heads = table.columns.iter().map(|column| {
            format!(
                "<th{}>{} <small>{}</small></th>",
                class(column, ""),
                escaped(&column.title),
                escaped(&column.unit)
            )
        });
        let (heads, total) = (heads.collect::<String>(), if table.has_total { " total" } else { "" });
        self.0 += &format!("<div class=\"table{total}\"><table>\n<thead><tr>{heads}</tr></thead>\n");
        for row in 0..table.columns[0].cells.len() {
            let cell = |column: &Column| {
                format!("<td{}>{}</td>", class(column, &column.cells[row]), escaped(&column.cells[row]))
            };
            self.0 += &format!("<tr>{}</tr>\n", table.columns.iter().map(cell).collect::<String>());
        }
        self.0 += "</table></div>\n";
    }

    pub fn finish(self) -> String {
        let version = env!("CARGO_PKG_VERSION");
        format!(
            "{}</section>\n<footer>Metacenter {version}. A rigid body in calm water or small waves; a design aid, and no approval.</footer>\n</html>\n",
            self.0
        )
    }
}
