//! The bytes of glTF's buffers and buffer views.

use std::{borrow::Cow, collections::HashMap, io, ops::Range, rc::Rc};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use percent_encoding::percent_decode_str;

use super::document::{Document, lookup};
use super::meshopt;
use crate::read::{Place, ReadError, Result, Sibling, error::quote, is_lfs_pointer, limits};

/// Loads and decompresses on first use, so that what the geometry does not need may be missing.
pub struct Buffers<'a> {
    document: &'a Document,
    binary: Option<&'a [u8]>,
    sibling: Sibling<'a>,
    buffers: HashMap<usize, Rc<Cow<'a, [u8]>>>,
    /// By the index of their view.
    decompressed: HashMap<usize, Bytes<'a>>,
    loaded: usize,
}

/// A range that is known to lie within its buffer.
#[derive(Clone)]
pub struct Bytes<'a> {
    buffer: Rc<Cow<'a, [u8]>>,
    range: Range<usize>,
}

impl Bytes<'_> {
    pub fn owned(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), buffer: Rc::new(bytes.into()) }
    }

    pub fn get(&self) -> &[u8] {
        &self.buffer[self.range.clone()]
    }
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, binary: Option<&'a [u8]>, sibling: Sibling<'a>) -> Self {
        Self { document, binary, sibling, buffers: HashMap::new(), decompressed: HashMap::new(), loaded: 0 }
    }

    pub fn view(&mut self, index: usize, user: &Place) -> Result<Bytes<'a>> {
        let view = lookup(&self.document.buffer_views, "buffer view", index, user)?;
        let place = Place::item(format!("buffer view {index}"));
        let Some(json) = view.extensions.meshopt.as_ref().or(view.extensions.older_meshopt.as_ref()) else {
            return self.range(view.buffer, view.byte_offset, view.byte_length, &place);
        };
        if let Some(bytes) = self.decompressed.get(&index) {
            return Ok(bytes.clone());
        }
        let source = self.range(json.buffer, json.byte_offset, json.byte_length, &place)?;
        let length = json.count.saturating_mul(json.byte_stride);
        if length > view.byte_length {
            return Err(place.malformed("its meshopt data is longer than the view"));
        }
        self.count_bytes(length)?;
        let bytes = Bytes::owned(meshopt::decode(json, source.get(), place)?);
        Ok(self.decompressed.entry(index).or_insert(bytes).clone())
    }

    fn range(&mut self, index: usize, offset: usize, length: usize, user: &Place) -> Result<Bytes<'a>> {
        let buffer = self.buffer(index, user)?;
        if offset.saturating_add(length) > buffer.len() {
            let end = Place::item(format!("byte {} of buffer {index}", buffer.len()));
            return Err(end.cut_off(format!("the end of {user}")));
        }
        Ok(Bytes { buffer, range: offset..offset + length })
    }

    fn buffer(&mut self, index: usize, user: &Place) -> Result<Rc<Cow<'a, [u8]>>> {
        if let Some(buffer) = self.buffers.get(&index) {
            return Ok(buffer.clone());
        }
        let place = Place::item(format!("buffer {index}"));
        let bytes = match (&lookup(&self.document.buffers, "buffer", index, user)?.uri, self.binary) {
            (Some(uri), _) => Cow::Owned(self.load(uri, place)?),
            (None, Some(binary)) if index == 0 => Cow::Borrowed(binary),
            (None, _) => return Err(place.malformed("it has neither a URI nor a binary chunk")),
        };
        self.count_bytes(bytes.len())?;
        Ok(self.buffers.entry(index).or_insert(Rc::new(bytes)).clone())
    }

    pub fn count_bytes(&mut self, bytes: usize) -> Result<()> {
        self.loaded = limits::BYTES.check(self.loaded.saturating_add(bytes))?;
        Ok(())
    }

    fn load(&mut self, uri: &str, place: Place) -> Result<Vec<u8>> {
        if let Some((header, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            let mut data: Vec<u8> = percent_decode_str(data).collect();
            if !header.ends_with(";base64") {
                return Ok(data);
            }
            data.retain(|&byte| byte != b'=' && !byte.is_ascii_whitespace());
            return STANDARD_NO_PAD.decode(data).map_err(|_| place.malformed("its base64 data is damaged"));
        }
        let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        if name.starts_with('/') || name.contains(':') {
            let feature = format!("a buffer at a URL or an absolute path ({})", quote(uri));
            return Err(ReadError::Unsupported {
                feature,
                cure: "give it a relative path, or export as .glb",
            });
        }
        match (self.sibling)(&name) {
            Ok(bytes) if is_lfs_pointer(&bytes) => Err(ReadError::Sibling {
                name,
                error: io::Error::other("it is a Git LFS pointer: run `git lfs pull`"),
            }),
            bytes => bytes.map_err(|error| ReadError::Sibling { name, error }),
        }
    }
}
