//! Reads typed values from a TOML table, and blames each fault on its line.

use super::quantity::{self, unknown};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Clone, Copy)]
pub struct Section<'a> {
    text: &'a str,
    table: &'a DeTable<'a>,
    start: usize,
}

const MOST_BYTES: u64 = 16_000_000;

/// The text of a TOML file. `kind` says what it should be: "scene", say.
pub fn read_text(path: &Path, kind: &str) -> Result<String> {
    let found =
        std::fs::metadata(path).map_err(|error| anyhow!("it cannot be opened ({error}); check the path"))?;
    ensure!(found.is_file(), "it is not a file; name a {kind} file");
    ensure!(found.len() <= MOST_BYTES, "it is over the limit of 16 MB for a {kind} file");
    let bytes = std::fs::read(path)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    Ok(if malformed { encoding_rs::WINDOWS_1252.decode(&bytes).0 } else { text }.into_owned())
}

/// The result of `read` on the top table of a file of version 1.
pub fn parse<T>(text: &str, read: impl FnOnce(Section) -> Result<T>) -> Result<T> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let text = text.trim_end_matches(['\0', '\x1a']);
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        anyhow!("{line}: this is not valid TOML: {}", error.message().replace('\n', "; "))
    })?;
    let root = Section { text, table: table.get_ref(), start: 0 };
    root.get("version", |value| match integer(value)? {
        1 => Ok(()),
        other => bail!("this release reads version 1 of the format, not {other}; update metacenter"),
    })?;
    read(root)
}

fn line_at(text: &str, offset: usize) -> String {
    format!("line {}", 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
}

impl<'a> Section<'a> {
    pub fn line(&self) -> String {
        line_at(self.text, self.start)
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// In the order of the file.
    pub fn keys(&self) -> Vec<&'a str> {
        let mut keys: Vec<_> = self.table.keys().collect();
        keys.sort_by_key(|key| key.span().start);
        keys.into_iter().map(|key| key.get_ref().as_ref()).collect()
    }

    /// Refuses any key but these, which are separated by spaces.
    pub fn only(self, keys: &str) -> Result<Self> {
        let keys: Vec<&str> = keys.split_whitespace().collect();
        match self
            .table
            .keys()
            .filter(|key| !keys.contains(&key.get_ref().as_ref()))
            .min_by_key(|key| key.span().start)
        {
            Some(key) => {
                bail!("{}: {}", line_at(self.text, key.span().start), unknown("key", key.get_ref(), &keys))
            }
            None => Ok(self),
        }
    }

    /// The line of a key's value and the key, with which an error about it starts.
    pub fn place_of(&self, key: &str) -> String {
        let start = self.table.get(key).map_or(self.start, |value| value.span().start);
        format!("{}: {key}", line_at(self.text, start))
    }

    /// The result of `read` on the key's value, if the key is there.
    pub fn get<T>(&self, key: &str, read: impl FnOnce(&'a DeValue<'a>) -> Result<T>) -> Result<Option<T>> {
        let read = |value: &'a Spanned<DeValue>| read(value.get_ref()).with_context(|| self.place_of(key));
        self.table.get(key).map(read).transpose()
    }

    pub fn need<T>(&self, key: &str, read: impl FnOnce(&'a DeValue<'a>) -> Result<T>) -> Result<T> {
        self.get(key, read)?.ok_or_else(|| anyhow!("{}: this part needs a line `{key} = …`", self.line()))
    }

    /// `value` as `change` leaves it, given the number under the key; or as it is, without the key.
    pub fn adjust<T: Clone, E: Into<anyhow::Error>>(
        &self,
        key: &str,
        value: T,
        change: impl FnOnce(T, f64) -> Result<T, E>,
    ) -> Result<T> {
        Ok(self.get(key, |found| change(value.clone(), number(found)?).map_err(Into::into))?.unwrap_or(value))
    }

    /// The tables under a key, whether it was written `[key]` or `[[key]]`.
    pub fn children(&self, key: &str) -> Result<Vec<Self>> {
        let Some(value) = self.table.get(key) else { return Ok(Vec::new()) };
        let child = |value: &'a Spanned<DeValue<'a>>| match value.get_ref() {
            DeValue::Table(table) => Ok(Self { text: self.text, table, start: value.span().start }),
            other => bail!(
                "{}: {key} must be a table, but it is of type {}",
                line_at(self.text, value.span().start),
                other.type_str()
            ),
        };
        value
            .get_ref()
            .as_array()
            .map_or(std::slice::from_ref(value), |all| &all[..])
            .iter()
            .map(child)
            .collect()
    }

    pub fn child(&self, key: &str) -> Result<Option<Self>> {
        match self.children(key)?[..] {
            [_, second, ..] => bail!("{}: there can be only one {key}", second.line()),
            ref one => Ok(one.first().copied()),
        }
    }
}

pub fn number(value: &DeValue) -> Result<f64> {
    match value {
        DeValue::Integer(_) => Ok(integer(value)? as f64),
        DeValue::Float(float) => quantity::number(float.as_str()),
        DeValue::String(text) => bail!("write a number, with no quotes and no unit, in place of {text:?}"),
        other => bail!("it must be a number, but it is of type {}", other.type_str()),
    }
}

pub fn integer(value: &DeValue) -> Result<i64> {
    let digits = value.as_integer().context("it must be a whole number")?;
    i64::from_str_radix(digits.as_str(), digits.radix()).context("it is too large")
}

/// A list of numbers, or one on its own.
pub fn numbers(value: &DeValue) -> Result<Vec<f64>> {
    value
        .as_array()
        .map_or_else(|| Ok(vec![number(value)?]), |all| all.iter().map(|one| number(one.get_ref())).collect())
}

/// In metres, or a string with its unit.
pub fn length(value: &DeValue) -> Result<f64> {
    value.as_str().map_or_else(|| number(value), quantity::length)
}

/// A number, or a percentage in quotes.
pub fn share(value: &DeValue) -> Result<f64> {
    let written = text(value)?;
    let percent = written.trim().strip_suffix('%');
    Ok(quantity::number(percent.unwrap_or(&written))? / if percent.is_some() { 100.0 } else { 1.0 })
}

pub fn lengths(value: &DeValue) -> Result<Vec<f64>> {
    list(value, length)
}

/// A list of lists of lengths, such as points.
pub fn rows(value: &DeValue) -> Result<Vec<Vec<f64>>> {
    list(value, lengths)
}

pub fn list<T>(value: &DeValue, read: impl Fn(&DeValue) -> Result<T>) -> Result<Vec<T>> {
    let items = value.as_array().context("it must be a list, in square brackets")?;
    items.iter().map(|item| read(item.get_ref())).collect()
}

/// A string, or numbers as the command line would have them.
pub fn text(value: &DeValue) -> Result<String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        other => Ok(numbers(other)?.iter().map(f64::to_string).collect::<Vec<_>>().join(",")),
    }
}

pub fn switch(value: &DeValue) -> Result<bool> {
    value.as_bool().context("it must be true or false, with no quotes")
}
