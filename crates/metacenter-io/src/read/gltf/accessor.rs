//! Bounds-checked access to the numbers in glTF buffers.

use std::{collections::HashMap, rc::Rc};

use super::buffers::{Buffers, Bytes};
use super::document::{self, Document, lookup};
use crate::read::{Place, Result, limits, scalar::Scalar};

/// Opens accessors on first use.
pub struct Accessors<'a> {
    pub document: &'a Document,
    pub buffers: Buffers<'a>,
    opened: HashMap<usize, Rc<Accessor<'a>>>,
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
    bytes: Bytes<'a>,
    start: usize,
    stride: usize,
    scalar: Scalar,
}

impl Rows<'_> {
    fn get<const N: usize>(&self, row: usize) -> [f64; N] {
        let bytes = &self.bytes.get()[self.start + row * self.stride..];
        std::array::from_fn(|i| self.scalar.read(&bytes[i * self.scalar.size()..], false))
    }
}

impl Accessor<'_> {
    /// Of elements that were decompressed into `bytes`, one after another.
    pub fn packed(bytes: Vec<u8>, scalar: Scalar, width: usize, normalized: bool) -> Self {
        let stride = width * scalar.size();
        Self {
            count: bytes.len() / stride,
            full_scale: full_scale(scalar).filter(|_| normalized),
            dense: Some(Rows { bytes: Bytes::owned(bytes), start: 0, stride, scalar }),
            sparse: None,
        }
    }

    /// `index` must be below `count`, and `N` the width that the accessor was opened with.
    pub fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let replaced = self.sparse.as_ref().and_then(|(rows, values)| Some(values.get(*rows.get(&index)?)));
        let raw = replaced.or_else(|| Some(self.dense.as_ref()?.get(index))).unwrap_or([0.0; N]);
        self.full_scale.map_or(raw, |full| raw.map(|x| (x / full).max(-1.0)))
    }

    /// The step of normalised 16-bit positions, which quantizers fill with 14 bits by default.
    pub fn step(&self) -> Option<f64> {
        self.full_scale.filter(|&full| full > 255.0).map(|full| 4.0 / full)
    }

    pub fn has_data(&self) -> bool {
        self.dense.is_some() || self.sparse.is_some()
    }
}

impl<'a> Accessors<'a> {
    pub fn new(document: &'a Document, buffers: Buffers<'a>) -> Self {
        Self { document, buffers, opened: HashMap::new() }
    }

    /// The JSON of an accessor whose elements must have `width` components.
    pub fn declared(&self, index: usize, width: usize, user: &Place) -> Result<&'a document::Accessor> {
        let json = lookup(&self.document.accessors, "accessor", index, user)?;
        let shape = if width == 16 { "MAT4" } else { ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1] };
        if json.shape == shape {
            Ok(json)
        } else {
            Err(Place::item(format!("accessor {index}")).unexpected(shape, &json.shape))
        }
    }

    /// Opens an accessor whose elements must have `width` components.
    pub fn open(&mut self, index: usize, width: usize, user: &Place) -> Result<Rc<Accessor<'a>>> {
        let json = self.declared(index, width, user)?;
        let place = Place::item(format!("accessor {index}"));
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
            full_scale: full_scale(scalar).filter(|_| json.normalized),
        };
        limits::VERTICES.check(json.count)?;
        if let Some(sparse) = &json.sparse {
            let (indices, values) = (&sparse.indices, &sparse.values);
            let index_type = component(indices.component_type, &place)?;
            let indices =
                self.rows(indices.buffer_view, indices.byte_offset, sparse.count, index_type, 1, &place)?;
            let values =
                self.rows(values.buffer_view, values.byte_offset, sparse.count, scalar, width, &place)?;
            self.buffers.count_bytes(sparse.count.saturating_mul(size_of::<[u64; 2]>()))?;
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
        let bytes = self.buffers.view(index, user)?;
        let (view, place) = (&self.document.buffer_views[index], Place::item(format!("buffer view {index}")));
        let size = width * scalar.size();
        let stride = view.byte_stride.filter(|&stride| stride > 0).unwrap_or(size);
        if stride < size {
            return Err(place.malformed(format!("its stride is less than the {size} bytes of an element")));
        }
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        if offset.saturating_add(length) > bytes.get().len() {
            let end = Place::item(format!("byte {} of {place}", bytes.get().len()));
            return Err(end.cut_off(format!("the last of the {count} elements of {user}")));
        }
        Ok(Rows { bytes, start: offset, stride, scalar })
    }
}

fn full_scale(scalar: Scalar) -> Option<f64> {
    match scalar {
        Scalar::I8 => Some(127.0),
        Scalar::U8 => Some(255.0),
        Scalar::I16 => Some(32767.0),
        Scalar::U16 => Some(65535.0),
        _ => None,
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
