use crate::args::ShapeArgs;
use crate::subject::Subject;
use anyhow::Result;
use metacenter::Dimension;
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
}

impl Answer {
    pub fn say(&mut self, paragraph: impl ToString) {
        self.text.push(paragraph.to_string().trim_end().to_owned());
    }

    pub fn print<D: Dimension>(mut self, subject: &Subject<D>, args: &ShapeArgs) -> Result<ExitCode> {
        let mut out = std::io::stdout().lock();
        if args.json {
            self.json["warnings"] = json!(self.warnings);
            writeln!(out, "{:#}", self.json)?;
        } else {
            self.say(subject.sheet());
            writeln!(out, "{}", self.text.join("\n\n"))?;
        }
        self.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(ExitCode::SUCCESS)
    }
}

pub fn coordinates(vector: impl AsRef<[f64]>) -> Value {
    vector.as_ref().iter().map(|x| x + 0.0).collect()
}
