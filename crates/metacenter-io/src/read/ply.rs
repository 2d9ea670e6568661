//! PLY. Not through ply-rs-bw, which rounds text declared as `float` to `f32` and needs a UTF-8 header.

use metacenter::Axis;

use super::{MeshFile, Place, Result, builder::vertex_index, limits, scalar::Scalar, text, warp::Warp};
use crate::TriangleMesh;

struct Element<'a> {
    name: &'a str,
    line: usize,
    count: usize,
    properties: Vec<Property<'a>>,
}

struct Property<'a> {
    name: &'a str,
    /// The type of the length, for a list.
    length: Option<Scalar>,
    value: Scalar,
}

/// What follows the header.
enum Body<'a> {
    Text { lines: Box<dyn Iterator<Item = (usize, &'a str)> + 'a>, line: usize, words: Vec<&'a str> },
    Binary { bytes: &'a [u8], at: usize, record: usize, big_endian: bool },
}

pub fn read(bytes: &[u8]) -> Result<MeshFile> {
    let header_end = header_end(bytes);
    let header = text::decode(&bytes[..header_end])?;
    let (big_endian, elements, line) = read_header(&header)?;
    let text;
    let mut body = match big_endian {
        Some(big_endian) => Body::Binary { bytes, at: header_end, record: header_end, big_endian },
        None => {
            text = text::decode(bytes)?;
            Body::Text { lines: Box::new(text::lines(&text).skip(line)), line, words: Vec::new() }
        }
    };

    let vertex_count =
        elements.iter().find(|element| element.name == "vertex").map_or(0, |element| element.count);
    let mut mesh = TriangleMesh::default();
    // Faces may come before vertices, so they wait for the end: (is a strip, number of corners).
    let (mut faces, mut indices, mut triangles) = (Vec::new(), Vec::new(), 0);
    for element in &elements {
        let wanted = element.wanted()?;
        if element.properties.is_empty() {
            continue;
        }
        // Every value takes a byte at least.
        if element.count > bytes.len() / element.properties.len() {
            return Err(Place::Byte(bytes.len()).cut_off(element.last()));
        }
        let is_strip = element.name == "tristrips";
        for _ in 0..element.count {
            body.start_record(element)?;
            let (mut vertex, mut first) = ([0.0; 3], indices.len());
            for (i, property) in element.properties.iter().enumerate() {
                let slot = wanted.iter().position(|&wanted| wanted == i);
                let Some(length) = property.length else {
                    match slot {
                        Some(axis) => vertex[axis] = body.number(property.value, element)?,
                        None => body.skip(property.value, element)?,
                    }
                    continue;
                };
                for _ in 0..body.integer(length, element)? {
                    if slot.is_none() {
                        body.skip(property.value, element)?;
                        continue;
                    }
                    match body.integer(property.value, element)? {
                        -1 if is_strip => {
                            faces.push((true, indices.len() - std::mem::replace(&mut first, indices.len())))
                        }
                        index => indices.push(vertex_index(index, vertex_count, || body.place())?),
                    }
                }
            }
            body.end_record()?;
            if element.name == "vertex" {
                mesh.push_vertex(vertex, || body.place())?;
            } else if indices.len() > first {
                triangles = limits::TRIANGLES.check(triangles + (indices.len() - first).saturating_sub(2))?;
                faces.push((is_strip, indices.len() - first));
            }
        }
    }
    body.end()?;
    let (mut rest, mut warp) = (&indices[..], Warp::default());
    for (is_strip, count) in faces {
        let corners;
        (corners, rest) = rest.split_at(count);
        if is_strip { mesh.push_strip(corners) } else { mesh.push_polygon(corners, &mut warp) }?;
    }
    let warnings = warp.warning(&mesh).into_iter().collect();
    Ok(MeshFile::new(mesh, None, Axis::Z, warnings))
}

/// The offset past the line `end_header`. In UTF-16, which can only be text, it is the file's length.
fn header_end(bytes: &[u8]) -> usize {
    let mut end = 0;
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        let after_line_feed = bytes[..end].ends_with(b"\n");
        end += line.len();
        if line.trim_ascii() == b"end_header" {
            return end
                + usize::from(after_line_feed && line.ends_with(b"\r") && bytes.get(end) == Some(&b'\n'));
        }
    }
    end
}

/// Returns whether a binary body is big-endian (`None` for text), the elements, and the last line.
fn read_header(header: &str) -> Result<(Option<bool>, Vec<Element<'_>>, usize)> {
    let (mut format, mut elements, mut started, mut last) = (None, Vec::<Element>::new(), false, 1);
    for (line, content) in text::lines(header) {
        last = line;
        let place = Place::Line(line);
        let scalar = |name| scalar(name).ok_or_else(|| Place::Line(line).unexpected("a number type", name));
        let words: Vec<_> = text::words(content).collect();
        match (&words[..], elements.last_mut()) {
            ([], _) => {}
            (["ply" | "PLY"], _) => started = true,
            _ if !started => return Err(place.unexpected("`ply`", content)),
            (["format", "ascii", ..], _) => format = Some(None),
            (["format", "binary_little_endian", ..], _) => format = Some(Some(false)),
            (["format", "binary_big_endian", ..], _) => format = Some(Some(true)),
            (&["element", name, count], _) => {
                let count = count.parse().map_err(|_| place.unexpected("a count", count))?;
                elements.push(Element { name, line, count, properties: Vec::new() });
            }
            (&["property", "list", length, value, name], Some(element)) => {
                element.properties.push(Property {
                    name,
                    length: Some(scalar(length)?),
                    value: scalar(value)?,
                });
            }
            (&["property", value, name], Some(element)) => {
                element.properties.push(Property { name, length: None, value: scalar(value)? });
            }
            (["end_header"], _) => {
                return Ok((
                    format.ok_or_else(|| place.malformed("the header has no `format`"))?,
                    elements,
                    line,
                ));
            }
            (["format" | "element" | "property", ..], _) => {
                return Err(place.unexpected("a complete declaration", content));
            }
            // Comments, which some exporters write without the keyword.
            _ => {}
        }
    }
    Err(Place::Line(last).cut_off("`end_header`"))
}

fn scalar(name: &str) -> Option<Scalar> {
    Some(match name {
        "char" | "int8" => Scalar::I8,
        "uchar" | "uint8" => Scalar::U8,
        "short" | "int16" => Scalar::I16,
        "ushort" | "uint16" => Scalar::U16,
        "int" | "int32" => Scalar::I32,
        "uint" | "uint32" => Scalar::U32,
        "int64" => Scalar::I64,
        "uint64" => Scalar::U64,
        "float" | "float32" => Scalar::F32,
        "double" | "float64" => Scalar::F64,
        _ => return None,
    })
}

impl Element<'_> {
    /// The positions of x, y and z, or of the list of corners, among the properties.
    fn wanted(&self) -> Result<Vec<usize>> {
        let find = |names: &[&str], list: bool| {
            let matches = |p: &Property| {
                p.length.is_some() == list && names.iter().any(|n| p.name.eq_ignore_ascii_case(n))
            };
            let missing = || Place::Line(self.line).malformed(format!("the element has no `{}`", names[0]));
            self.properties.iter().position(matches).ok_or_else(missing)
        };
        match self.name {
            _ if self.count == 0 => Ok(Vec::new()),
            "vertex" => ["x", "y", "z"].iter().map(|axis| find(&[axis], false)).collect(),
            "face" | "tristrips" => Ok(vec![find(&["vertex_indices", "vertex_index"], true)?]),
            _ => Ok(Vec::new()),
        }
    }

    fn last(&self) -> String {
        format!("the last of the {} elements that line {} declares", self.count, self.line)
    }
}

impl<'a> Body<'a> {
    fn place(&self) -> Place {
        match *self {
            Self::Text { line, .. } => Place::Line(line),
            Self::Binary { record, .. } => Place::Byte(record),
        }
    }

    /// Moves to the next record, if anything but blank space is left.
    fn advance(&mut self) -> bool {
        match self {
            Self::Text { lines, line, words } => lines.any(|(number, content)| {
                *line = number;
                words.extend(text::words(content));
                words.reverse();
                !words.is_empty()
            }),
            Self::Binary { bytes, at, record, .. } => {
                *record = *at;
                *at < bytes.len()
            }
        }
    }

    fn start_record(&mut self, element: &Element) -> Result<()> {
        if self.advance() { Ok(()) } else { Err(self.place().cut_off(element.last())) }
    }

    fn end_record(&self) -> Result<()> {
        match self {
            Self::Text { words, .. } if let Some(word) = words.last() => {
                Err(self.place().unexpected("the end of the line", word))
            }
            _ => Ok(()),
        }
    }

    fn end(&mut self) -> Result<()> {
        let padding = |rest: &[u8]| rest.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
        if !self.advance() || matches!(*self, Self::Binary { bytes, at, .. } if padding(&bytes[at..])) {
            return Ok(());
        }
        Err(self.place().malformed("there is more data than the header declares"))
    }

    fn number(&mut self, scalar: Scalar, element: &Element) -> Result<f64> {
        match self {
            Self::Text { words, line, .. } => {
                text::number(words.pop().unwrap_or_default(), || Place::Line(*line))
            }
            Self::Binary { bytes, at, big_endian, .. } => {
                let value = bytes.get(*at..*at + scalar.size());
                *at += scalar.size();
                Ok(scalar.read(
                    value.ok_or_else(|| Place::Byte(bytes.len()).cut_off(element.last()))?,
                    *big_endian,
                ))
            }
        }
    }

    fn integer(&mut self, scalar: Scalar, element: &Element) -> Result<i64> {
        match self.number(scalar, element)? {
            whole if whole.fract() == 0.0 => Ok(whole as i64),
            other => Err(self.place().unexpected("a whole number", &other.to_string())),
        }
    }

    /// Unused text is not parsed, since exporters spell a NaN normal in many ways.
    fn skip(&mut self, scalar: Scalar, element: &Element) -> Result<()> {
        if let Self::Text { words, .. } = self
            && words.pop().is_some()
        {
            return Ok(());
        }
        self.number(scalar, element).map(drop)
    }
}
