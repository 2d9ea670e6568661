//! The bytes of saved shapes and snapshots: eight that name the kind, a version, the contents and their XXH64. Every
//! number is little-endian. One function both writes a value and reads it back, so the two cannot drift apart.

use crate::error::{Error, require};
use glam::DVec3;
use twox_hash::XxHash64;

const VERSION: u32 = 1;

/// A kind of saved thing, and the words for its faults.
pub struct Format {
    magic: &'static [u8; 8],
    other_kind: &'static str,
    version: &'static str,
    damaged: &'static str,
}

macro_rules! named {
    ($magic:literal, $name:literal) => {
        Format {
            magic: $magic,
            other_kind: concat!("these bytes are not a ", $name),
            version: concat!("the version of the ", $name),
            damaged: concat!("the ", $name, " is damaged or cut short"),
        }
    };
}

impl Format {
    pub const SHAPE: Self = named!(b"MCSHAPE\n", "saved shape");
    pub const CROWD: Self = named!(b"MCCROWD\n", "snapshot of a crowd");
    pub const TANK: Self = named!(b"MCTANK\n\n", "snapshot of a tank");
    pub const JS_CROWD: Self = named!(b"MCJSCRD\n", "snapshot of a JavaScript crowd");
    pub const JS_TANK: Self = named!(b"MCJSTNK\n", "snapshot of a JavaScript tank");
    pub const JS_ADAPTER: Self = named!(b"MCJSRAP\n", "snapshot of a JavaScript Buoyancy");
}

/// Bytes that are being written, or being read. Each method writes its argument, or overwrites it with what it reads.
pub struct Archive<'a> {
    written: Vec<u8>,
    unread: Option<&'a [u8]>,
    is_sound: bool,
}

impl<'a> Archive<'a> {
    pub fn write(format: &Format, contents: impl FnOnce(&mut Self)) -> Vec<u8> {
        let written = [&format.magic[..], &VERSION.to_le_bytes()].concat();
        let mut archive = Self { written, unread: None, is_sound: true };
        contents(&mut archive);
        archive.written.extend(checksum(&archive.written));
        archive.written
    }

    /// `contents` returns `None` for what makes no sense.
    pub fn read<T>(
        format: &Format,
        bytes: &'a [u8],
        contents: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<T, Error> {
        let mut archive = Self::open(format, bytes)?;
        let whole = contents(&mut archive).filter(|_| archive.is_sound && archive.unread == Some(&[]));
        whole.ok_or(Error::Inconsistent { reason: format.damaged })
    }

    fn open(format: &Format, bytes: &'a [u8]) -> Result<Self, Error> {
        let damaged = || Error::Inconsistent { reason: format.damaged };
        let rest =
            bytes.strip_prefix(format.magic).ok_or(Error::Inconsistent { reason: format.other_kind })?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        let expected = "1 (a later one needs a later release of Metacenter)";
        require(version == VERSION, format.version, version.into(), expected)?;
        let is_right = |(_, sum): &(_, &[u8; 8])| **sum == checksum(&bytes[..bytes.len() - 8]);
        let (unread, _) = rest.split_last_chunk().filter(is_right).ok_or_else(damaged)?;
        Ok(Self { written: Vec::new(), unread: Some(unread), is_sound: true })
    }

    pub fn is_reading(&self) -> bool {
        self.unread.is_some()
    }

    #[inline]
    fn pass(&mut self, bytes: &mut [u8]) {
        match self.unread.map(|unread| unread.split_at_checked(bytes.len())) {
            None => self.written.extend_from_slice(bytes),
            Some(None) => self.is_sound = false,
            Some(Some((next, rest))) => {
                bytes.copy_from_slice(next);
                self.unread = Some(rest);
            }
        }
    }

    #[inline(never)]
    pub fn number(&mut self, number: &mut f64) {
        let mut bytes = number.to_le_bytes();
        self.pass(&mut bytes);
        *number = f64::from_le_bytes(bytes);
    }

    #[inline(never)]
    pub fn numbers(&mut self, numbers: &mut [f64]) {
        numbers.iter_mut().for_each(|number| self.number(number));
    }

    /// For the `map` of a record.
    #[inline(never)]
    pub fn passed(&mut self, mut number: f64) -> f64 {
        self.number(&mut number);
        number
    }

    pub fn vector(&mut self, vector: &mut DVec3) {
        self.numbers(vector.as_mut());
    }

    #[inline(never)]
    pub fn word(&mut self, word: &mut u32) {
        let mut bytes = word.to_le_bytes();
        self.pass(&mut bytes);
        *word = u32::from_le_bytes(bytes);
    }

    pub fn index(&mut self, index: &mut usize) {
        let mut word = *index as u32;
        self.word(&mut word);
        *index = word as usize;
    }

    #[inline(never)]
    pub fn flag(&mut self, flag: &mut bool) {
        let mut byte = [u8::from(*flag)];
        self.pass(&mut byte);
        *flag = byte != [0];
    }

    /// The length of a list. Every item takes a byte or more, which bounds what a false length can allocate.
    #[inline(never)]
    pub fn count(&mut self, mut count: usize) -> usize {
        self.index(&mut count);
        self.is_sound &= self.unread.is_none_or(|unread| count <= unread.len());
        if self.is_sound { count } else { 0 }
    }

    /// A list that is read starts as copies of `blank`.
    pub fn list<T: Clone>(&mut self, items: &mut Vec<T>, blank: T, each: impl Fn(&mut Self, &mut T)) {
        let count = self.count(items.len());
        items.resize(count, blank);
        items.iter_mut().for_each(|item| each(self, item));
    }

    #[inline(never)]
    pub fn indices(&mut self, indices: &mut Vec<usize>) {
        self.list(indices, 0, Self::index);
    }

    #[inline(never)]
    pub fn points(&mut self, points: &mut Vec<DVec3>) {
        self.list(points, DVec3::ZERO, Self::vector);
    }

    pub fn option<T>(
        &mut self,
        value: &mut Option<T>,
        blank: impl FnOnce() -> T,
        each: impl Fn(&mut Self, &mut T),
    ) {
        let mut is_there = value.is_some();
        self.flag(&mut is_there);
        if is_there { each(self, value.get_or_insert_with(blank)) } else { *value = None }
    }

    #[inline(never)]
    pub fn bytes(&mut self, bytes: &mut Vec<u8>) {
        let count = self.count(bytes.len());
        bytes.resize(count, 0);
        self.pass(bytes);
    }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    XxHash64::oneshot(0, bytes).to_le_bytes()
}
