//! The ZIP archive of a 3MF file.

use std::{
    collections::HashMap,
    io::{Cursor, Read},
};

use percent_encoding::percent_decode_str;
use zip::{ZipArchive, result::ZipError};

use super::tag::for_each_tag;
use crate::read::{Place, ReadError, Result, error::quote, limits, text};

/// Part names ignore case, and may be percent-encoded or not.
pub fn normalize(path: &str) -> String {
    percent_decode_str(path)
        .decode_utf8_lossy()
        .replace('\\', "/")
        .trim_start_matches("./")
        .trim_start_matches('/')
        .to_lowercase()
}

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    entries: HashMap<String, usize>,
    unpacked: usize,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| match bytes {
            [b'P', b'K', ..] => Place::Byte(bytes.len()).cut_off("the end of the ZIP directory"),
            _ => Place::Byte(0).malformed("a 3MF file is a ZIP archive, and this is not"),
        })?;
        let entries =
            (0..archive.len()).filter_map(|i| Some((normalize(&archive.name_for_index(i)?.ok()?), i)));
        Ok(Self { entries: entries.collect(), archive, unpacked: 0 })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub fn unpack(&mut self, path: &str) -> Result<Vec<u8>> {
        let place = || Place::item(format!("the part {}", quote(path)));
        let index = *self.entries.get(path).ok_or_else(|| place().malformed("the archive lacks it"))?;
        let entry = self.archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                ReadError::Unsupported {
                    feature: format!("a ZIP feature ({error})"),
                    cure: "pack it again with plain deflate and no password",
                }
            }
            _ => place().malformed(error),
        })?;
        let size = entry.size();
        self.unpacked =
            limits::BYTES.check(self.unpacked.saturating_add(size.try_into().unwrap_or(usize::MAX)))?;
        let mut bytes = Vec::new();
        // One byte more, to reach the end, where the checksum is compared.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| place().malformed(error))?;
        if bytes.len() as u64 == size {
            Ok(bytes)
        } else {
            Err(place().malformed("its size is not as declared"))
        }
    }

    pub fn root_model(&mut self) -> Result<String> {
        const RELATIONSHIPS: &str = "_rels/.rels";
        let mut root = None;
        if self.entries.contains_key(RELATIONSHIPS) {
            for_each_tag(RELATIONSHIPS, &text::decode(&self.unpack(RELATIONSHIPS)?)?, |tag| {
                if root.is_none() && tag.attribute("Type")?.is_some_and(|kind| kind.ends_with("/3dmodel")) {
                    root = tag.attribute("Target")?;
                }
                Ok(())
            })?;
        }
        Ok(root.unwrap_or_else(|| "3D/3dmodel.model".into()))
    }
}
