//! Numbers as Fortran's list-directed input takes them.

use std::iter::Peekable;

use crate::read::{Place, Result, text};

pub struct Numbers<'a> {
    words: Peekable<Box<dyn Iterator<Item = (usize, &'a str)> + 'a>>,
    line: usize,
}

impl<'a> Numbers<'a> {
    /// Starts at the first of `lines` that starts with a number.
    pub fn new(lines: impl Iterator<Item = (usize, &'a str)> + 'a) -> Self {
        let words = |line: &'a str| {
            let data = line.split(['!', '#']).next().unwrap_or_default();
            data.split(',').flat_map(text::words).flat_map(repeated)
        };
        let lines = lines.skip_while(move |(_, line)| words(line).next().and_then(real).is_none());
        let all: Box<dyn Iterator<Item = _>> =
            Box::new(lines.flat_map(move |(number, line)| words(line).map(move |word| (number, word))));
        Self { words: all.peekable(), line: 1 }
    }

    /// The line of the last number that was taken.
    pub fn place(&self) -> Place {
        Place::Line(self.line)
    }

    /// The next `N` numbers, on one line or several. Text after them on their last line is a comment.
    pub fn take<const N: usize>(&mut self, what: &str) -> Result<[f64; N]> {
        let mut values = [0.0; N];
        for value in &mut values {
            let word;
            (self.line, word) = self.words.next().ok_or_else(|| self.place().cut_off(what))?;
            *value =
                real(word).ok_or_else(|| self.place().unexpected(&format!("a number for {what}"), word))?;
        }
        let starts_like_number =
            |word: &str| word.trim_start_matches(['+', '-', '.']).starts_with(char::is_numeric);
        if self.next_on_line().is_some_and(|word| !starts_like_number(word) && real(word).is_none()) {
            self.skip_line();
        }
        Ok(values)
    }

    pub fn next_on_line(&mut self) -> Option<&'a str> {
        self.words.peek().filter(|(line, _)| *line == self.line).map(|(_, word)| *word)
    }

    pub fn skip_line(&mut self) {
        while self.words.next_if(|(line, _)| *line == self.line).is_some() {}
    }

    /// The line of the next number, if any is left.
    pub fn surplus(&mut self) -> Option<Place> {
        while let Some((line, word)) = self.words.next() {
            self.line = line;
            if real(word).is_some() {
                return Some(self.place());
            }
            self.skip_line();
        }
        None
    }
}

/// `3*0.0` stands for three zeros.
fn repeated(word: &str) -> impl Iterator<Item = &str> {
    let repeat = word.split_once('*').and_then(|(count, value)| Some((count.parse::<u8>().ok()?, value)));
    let (count, value) = repeat.filter(|&(count, _)| count > 0).unwrap_or((1, word));
    std::iter::repeat_n(value, count.into())
}

/// The exponent's letter may be E, D or Q, or be left out before a sign: `1.5-03`.
fn real(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(['D', 'd', 'Q', 'q'], "e").parse()).ok().or_else(|| {
        let (digits, exponent) = word.split_at(word.rfind(['+', '-'])?);
        format!("{digits}e{exponent}").parse().ok()
    })
}
