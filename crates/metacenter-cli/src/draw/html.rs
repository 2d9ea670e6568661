//! A self-contained page that prints well.

use crate::sheet::{Sheet, Table};
use svg::Document;

pub struct Page(String);

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Page {
    pub fn new(title: &str) -> Self {
        let (title, style) = (escaped(title), include_str!("report.css"));
        Self(format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}: flotation and stability</title>\n<style>\n{style}</style>\n\
             <header><p>Flotation and stability</p><h1>{title}</h1></header>\n<section>\n"
        ))
    }

    pub fn verdict(&mut self, text: &str) {
        self.0 += &format!(
            "<p class=\"verdict\">{}</p>\n",
            escaped(text).replace('\n', "<br>").replace(" m.", "&nbsp;m.")
        );
    }

    pub fn section(&mut self, heading: &str, introduction: &str) {
        self.0 += &format!(
            "</section>\n<section>\n<h2>{}</h2>\n<p>{}</p>\n",
            escaped(heading),
            escaped(introduction)
        );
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
        let heads = table.columns.iter().map(|column| {
            format!("<th>{} <small>{}</small></th>", escaped(&column.title), escaped(&column.unit))
        });
        self.0 +=
            &format!("<div class=\"table\"><table>\n<thead><tr>{}</tr></thead>\n", heads.collect::<String>());
        for row in 0..table.columns.first().map_or(0, |column| column.cells.len()) {
            let cell = |text: &String| {
                format!("<td{}>{}</td>", if text == "FAIL" { " class=\"fail\"" } else { "" }, escaped(text))
            };
            self.0 += &format!(
                "<tr>{}</tr>\n",
                table.columns.iter().map(|column| cell(&column.cells[row])).collect::<String>()
            );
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
