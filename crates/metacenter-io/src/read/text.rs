//! Encodings, lines, words and numbers of the text formats.

use std::borrow::Cow;

use super::{Place, Result};

/// UTF-8, or UTF-16 after a byte-order mark. Any other byte becomes U+FFFD, which does no harm in a name or a comment.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // Its zeros would split "13" into two numbers.
    if matches!(text.as_bytes(), [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..]) {
        return Err(Place::Line(1).malformed("it is UTF-16 with no byte-order mark; save it as UTF-8"));
    }
    Ok(text)
}

/// Lines ended by LF, CRLF or CR, numbered from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// Padding, DOS end-of-file marks and the byte-order marks of joined files count as space.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let space = |c: char| c.is_whitespace() || matches!(c, '\0' | '\x1a' | '\u{feff}');
    line.split(space).filter(|word| !word.is_empty())
}

pub fn number(word: &str, place: impl FnOnce() -> Place) -> Result<f64> {
    // Fortran writes 1.5D+00.
    word.parse().or_else(|_| word.replace(['D', 'd'], "e").parse()).map_err(|_| {
        let expected =
            if word.contains(',') { "a number with a decimal point and no comma" } else { "a number" };
        place().unexpected(expected, word)
    })
}

pub fn integer(word: &str, place: impl FnOnce() -> Place) -> Result<i64> {
    word.parse().map_err(|_| place().unexpected("a whole number", word))
}
