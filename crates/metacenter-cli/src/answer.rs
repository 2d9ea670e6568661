use crate::subject::Subject;
use anyhow::Result;
use metacenter::{Dimension, Hollow};
use serde_json::{Value, json};
use std::io::{ErrorKind, Write};

/// What a command has to say, for a person and for a script.
#[derive(Default)]
pub struct Answer {
    /// Paragraphs, the verdict first.
    pub text: Vec<String>,
    /// For a script.
    pub json: Value,
    /// Each a sentence.
    pub warnings: Vec<String>,
    /// How many of them are on standard error already.
    pub warned: usize,
    pub(crate) criteria_failed: bool,
    /// Whether standard output is taken by a file.
    pub silent: bool,
}

impl Answer {
    pub(crate) fn say(&mut self, paragraph: impl ToString) {
        self.text.push(paragraph.to_string().trim_end().to_owned());
    }

    /// Closes with how the shape was read.
    pub(crate) fn about<D: Dimension>(mut self, subject: &Subject<D>) -> Self {
        self.say(subject.sheet());
        let hollow = |hollow: &Hollow<D>| json!({ "volume": hollow.volume, "center": coordinates(hollow.center), "sealed": hollow.rim.is_empty() });
        self.json["hollows"] = subject.hollows.iter().map(hollow).collect();
        self.json["repairs"] = json!(subject.source.repairs);
        self.warnings.splice(..0, subject.source.warnings.clone());
        self.warnings.extend(subject.source.doubts.clone());
        self
    }

    /// Shows the warnings so far, for a command that will take a while.
    pub(crate) fn warn(&mut self) -> std::io::Result<()> {
        let new = &self.warnings[std::mem::replace(&mut self.warned, self.warnings.len())..];
        new.iter().try_for_each(|warning| writeln!(std::io::stderr(), "warning: {warning}"))
    }

    /// Returns the exit code.
    pub(crate) fn print(mut self, as_json: bool) -> Result<u8> {
        let mut out = std::io::stdout().lock();
        self.json["warnings"] = json!(self.warnings);
        let printed = match (self.silent, as_json) {
            (true, _) => Ok(()),
            (false, true) => writeln!(out, "{:#}", self.json),
            (false, false) => writeln!(out, "{}", self.text.join("\n\n")),
        };
        // A reader that has left, as `head` does, changes neither the warnings nor the exit code.
        for written in [printed, self.warn()] {
            written
                .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
        }
        Ok(if self.criteria_failed { 3 } else { 0 })
    }
}

pub fn coordinates(vector: impl AsRef<[f64]>) -> Value {
    vector.as_ref().iter().map(|x| x + 0.0).collect()
}
