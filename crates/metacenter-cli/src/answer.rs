use crate::subject::Subject;
use anyhow::Result;
use metacenter::{Dimension, Hollow};
use serde_json::{Value, json};
use std::io::Write;
use std::process::ExitCode;

/// What a command has to say, for a person and for a script.
#[derive(Default)]
pub struct Answer {
    /// Paragraphs, the verdict first.
    pub text: Vec<String>,
    pub json: Value,
    pub warnings: Vec<String>,
    pub criteria_failed: bool,
    /// Whether standard output is taken by a CSV file.
    pub silent: bool,
}

impl Answer {
    pub fn say(&mut self, paragraph: impl ToString) {
        self.text.push(paragraph.to_string().trim_end().to_owned());
    }

    /// Closes with how the shape was read.
    pub fn about<D: Dimension>(mut self, subject: &Subject<D>) -> Self {
        self.say(subject.sheet());
        let hollow = |hollow: &Hollow<D>| json!({ "volume": hollow.volume, "center": coordinates(hollow.center), "sealed": hollow.rim.is_empty() });
        self.json["hollows"] = subject.shape.hollows().iter().map(hollow).collect();
        self.json["repairs"] = json!(subject.source.repairs);
        self.warnings.splice(..0, subject.source.warnings.clone());
        self
    }

    pub fn print(mut self, as_json: bool) -> Result<ExitCode> {
        let mut out = std::io::stdout().lock();
        self.json["warnings"] = json!(self.warnings);
        match (self.silent, as_json) {
            (true, _) => {}
            (false, true) => writeln!(out, "{:#}", self.json)?,
            (false, false) => writeln!(out, "{}", self.text.join("\n\n"))?,
        }
        self.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(ExitCode::from(if self.criteria_failed { 3 } else { 0 }))
    }
}

pub fn coordinates(vector: impl AsRef<[f64]>) -> Value {
    vector.as_ref().iter().map(|x| x + 0.0).collect()
}
