//! Encodings, lines, words and numbers of the text formats.

use std::borrow::Cow;

use super::{Place, Result};

/// Decodes UTF-8, UTF-16 (with or without a byte-order mark) or, failing those, Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit));
        units.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, 1..=255, 0, ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, 0, 1..=255, ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map_or_else(|_| rest.iter().copied().map(char::from).collect(), Cow::from)
        }
    }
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
