//! Bounds-checked access to the numbers in glTF buffers.

use std::{borrow::Cow, collections::HashMap, io, rc::Rc};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use percent_encoding::percent_decode_str;

use super::document::{Document, lookup};
use crate::read::{Place, ReadError, Result, Sibling, error::quote, is_lfs_pointer, limits, scalar::Scalar};

/// Opens buffers and accessors on first use, so that what the geometry does not need may be missing.
pub struct Accessors<'a> {
    document: &'a Document,
    binary: Option<&'a [u8]>,
    sibling: Sibling<'a>,
    buffers: HashMap<usize, Rc<Cow<'a, [u8]>>>,
    opened: HashMap<usize, Rc<Accessor<'a>>>,
    loaded: usize,
}

pub struct Accessor<'a> {
    pub count: usize,
    /// What a normalised integer is divided by.
    full_scale: Option<f64>,
    /// Zeros if absent.
    dense: Option<Rows<'a>>,
    /// The row that replaces an element, by the element's index.
    sparse: Option<(HashMap<usize, usize>, Rows<'a>)>,
}

/// Evenly spaced elements, known to lie within their buffer.
struct Rows<'a> {
    buffer: Rc<Cow<'a, [u8]>>,
    start: usize,
    stride: usize,
    scalar: Scalar,
}

impl Rows<'_> {
    fn get<const N: usize>(&self, row: usize) -> [f64; N] {
        let bytes = &self.buffer[self.start + row * self.stride..];
        std::array::from_fn(|i| self.scalar.read(&bytes[i * self.scalar.size()..], false))
    }
}

impl Accessor<'_> {
    /// `index` must be below `count`, and `N` the width that the accessor was opened with.
    pub fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let replaced = self.sparse.as_ref().and_then(|(rows, values)| Some(values.get(*rows.get(&index)?)));
        let raw = replaced.or_else(|| Some(self.dense.as_ref()?.get(index))).unwrap_or([0.0; N]);
        self.full_scale.map_or(raw, |full| raw.map(|x| (x / full).max(-1.0)))
    }

    pub fn has_data(&self) -> bool {
        self.dense.is_some() || self.sparse.is_some()
    }
}

impl<'a> Accessors<'a> {
    pub fn new(document: &'a Document, binary: Option<&'a [u8]>, sibling: Sibling<'a>) -> Self {
        Self { document, binary, sibling, buffers: HashMap::new(), opened: HashMap::new(), loaded: 0 }
    }

    /// Opens an accessor whose elements must have `width` components.
    pub fn open(&mut self, index: usize, width: usize, user: &Place) -> Result<Rc<Accessor<'a>>> {
        let json = lookup(&self.document.accessors, "accessor", index, user)?;
        let place = Place::item(format!("accessor {index}"));
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1];
        if json.shape != shape {
            return Err(place.unexpected(shape, &json.shape));
        }
        if let Some(accessor) = self.opened.get(&index) {
            return Ok(accessor.clone());
        }
        let scalar = component(json.component_type, &place)?;
        let dense =
            json.buffer_view.map(|view| self.rows(view, json.byte_offset, json.count, scalar, width, &place));
        let mut accessor = Accessor {
            count: json.count,
            dense: dense.transpose()?,
            sparse: None,
            full_scale: match scalar {
                Scalar::I8 if json.normalized => Some(127.0),
                Scalar::U8 if json.normalized => Some(255.0),
                Scalar::I16 if json.normalized => Some(32767.0),
                Scalar::U16 if json.normalized => Some(65535.0),
                _ => None,
            },
        };
        limits::VERTICES.check(json.count)?;
        if let Some(sparse) = &json.sparse {
            let (indices, values) = (&sparse.indices, &sparse.values);
            let index_type = component(indices.component_type, &place)?;
            let indices =
                self.rows(indices.buffer_view, indices.byte_offset, sparse.count, index_type, 1, &place)?;
            let values =
                self.rows(values.buffer_view, values.byte_offset, sparse.count, scalar, width, &place)?;
            self.count_bytes(sparse.count.saturating_mul(size_of::<[u64; 2]>()))?;
            let rows = (0..sparse.count).map(|row| match indices.get(row) {
                [index] if (0.0..json.count as f64).contains(&index) => Ok((index as usize, row)),
                [index] => Err(place.clone().out_of_range("element", index as i64, json.count)),
            });
            accessor.sparse = Some((rows.collect::<Result<_>>()?, values));
        }
        Ok(self.opened.entry(index).or_insert(Rc::new(accessor)).clone())
    }

    fn rows(
        &mut self,
        index: usize,
        offset: usize,
        count: usize,
        scalar: Scalar,
        width: usize,
        user: &Place,
    ) -> Result<Rows<'a>> {
        let view = lookup(&self.document.buffer_views, "buffer view", index, user)?;
        let place = Place::item(format!("buffer view {index}"));
        let buffer = self.buffer(view.buffer, &place)?;
        if view.byte_offset.saturating_add(view.byte_length) > buffer.len() {
            let end = Place::item(format!("byte {} of buffer {}", buffer.len(), view.buffer));
            return Err(end.cut_off(format!("the end of {place}")));
        }
        let size = width * scalar.size();
        let stride = view.byte_stride.filter(|&stride| stride > 0).unwrap_or(size);
        if stride < size {
            return Err(place.malformed(format!("its stride is less than the {size} bytes of an element")));
        }
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        if offset.saturating_add(length) > view.byte_length {
            let end = Place::item(format!("byte {} of {place}", view.byte_length));
            return Err(end.cut_off(format!("the last of the {count} elements of {user}")));
        }
        Ok(Rows { buffer, start: view.byte_offset + offset, stride, scalar })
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

    fn count_bytes(&mut self, bytes: usize) -> Result<()> {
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

fn component(code: u32, place: &Place) -> Result<Scalar> {
    Ok(match code {
        5120 => Scalar::I8,
        5121 => Scalar::U8,
        5122 => Scalar::I16,
        5123 => Scalar::U16,
        5124 => Scalar::I32,
        5125 => Scalar::U32,
        5126 => Scalar::F32,
        _ => return Err(place.clone().unexpected("a component type", &code.to_string())),
    })
}
