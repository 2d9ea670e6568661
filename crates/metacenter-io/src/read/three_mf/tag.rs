//! The XML of a 3MF file, tag by tag: a model can be too large to hold as a tree.

use glam::DAffine3;
use quick_xml::{
    XmlVersion,
    events::{BytesStart, Event},
};

use crate::read::{Place, Result, error::quote, text};

/// An opening tag, and where it stands.
pub struct Tag<'a> {
    start: BytesStart<'a>,
    path: &'a str,
    before: &'a [u8],
    xml: &'a str,
}

pub fn for_each_tag(path: &str, xml: &str, mut visit: impl FnMut(&Tag) -> Result<()>) -> Result<()> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let before = |offset: u64| &xml.as_bytes()[..xml.len().min(offset as usize)];
    let mut depth = 0;
    loop {
        let offset = reader.buffer_position();
        match reader.read_event().map_err(|error| line(path, before(offset)).malformed(error))? {
            Event::Start(start) => {
                depth += 1;
                visit(&Tag { start, path, before: before(offset), xml })?;
            }
            Event::Empty(start) => visit(&Tag { start, path, before: before(offset), xml })?,
            Event::End(_) => depth -= 1,
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(line(path, xml.as_bytes()).cut_off("the closing tags")),
            _ => {}
        }
    }
}

fn line(path: &str, before: &[u8]) -> Place {
    Place::item(format!(
        "line {} of {}",
        1 + before.iter().filter(|&&byte| byte == b'\n').count(),
        quote(path)
    ))
}

impl Tag<'_> {
    pub fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    pub fn place(&self) -> Place {
        line(self.path, self.before)
    }

    pub fn prefix(&self) -> Option<&str> {
        self.start.name().prefix().map(|prefix| prefix.into_inner())
    }

    /// What stands between this tag and the next.
    pub fn text(&self) -> &str {
        let after = self.xml.get(self.before.len() + self.start.len() + "<>".len()..).unwrap_or_default();
        after.split('<').next().unwrap_or_default().trim()
    }

    /// The names, with their prefixes, and the values.
    pub fn attributes(&self) -> Result<Vec<(String, String)>> {
        let mut all = Vec::new();
        for attribute in self.start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.place().malformed(error))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            all.push((
                attribute.key.0.into(),
                value.map_err(|error| self.place().malformed(error))?.trim().into(),
            ));
        }
        Ok(all)
    }

    pub fn attribute(&self, name: &str) -> Result<Option<String>> {
        self.attribute_where(|key| key == name)
    }

    /// The first whose name, with its prefix, is wanted.
    pub fn attribute_where(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Option<String>> {
        for attribute in self.start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.place().malformed(error))?;
            if is_wanted(attribute.key.0) {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                return Ok(Some(value.map_err(|error| self.place().malformed(error))?.trim().into()));
            }
        }
        Ok(None)
    }

    /// Three attributes in one pass and without allocating: nearly all of a file goes through here.
    pub fn triple<T>(&self, names: [&str; 3], parse: impl Fn(&str) -> Result<T>) -> Result<[T; 3]> {
        let mut values = [None, None, None];
        for attribute in self.start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.place().malformed(error))?;
            if let Some(i) = names.iter().position(|&name| name == attribute.key.0) {
                values[i] = Some(parse(attribute.value.trim())?);
            }
        }
        match values {
            [Some(a), Some(b), Some(c)] => Ok([a, b, c]),
            _ => Err(self.place().malformed(format!("a {} needs {}", self.name(), names.join(", ")))),
        }
    }

    pub fn id(&self, name: &str) -> Result<i64> {
        let id =
            self.attribute(name)?.ok_or_else(|| self.place().malformed(format!("`{name}` is missing")))?;
        text::integer(&id, || self.place())
    }

    pub fn unit(&self) -> Result<f64> {
        Ok(match self.attribute("unit")?.as_deref() {
            Some("micron") => 1e-6,
            Some("millimeter") | None => 1e-3,
            Some("centimeter") => 1e-2,
            Some("inch") => 0.0254,
            Some("foot") => 0.3048,
            Some("meter") => 1.0,
            Some(unit) => {
                return Err(self
                    .place()
                    .unexpected("micron, millimeter, centimeter, inch, foot or meter", unit));
            }
        })
    }

    pub fn transform(&self) -> Result<DAffine3> {
        let text = self.attribute("transform")?.unwrap_or_default();
        let numbers: Vec<f64> =
            text::words(&text).map(|word| text::number(word, || self.place())).collect::<Result<_>>()?;
        match numbers.len() {
            0 => Ok(DAffine3::IDENTITY),
            // 3MF multiplies row vectors, so its rows are our columns.
            12 => Ok(DAffine3::from_cols_slice(&numbers)),
            _ => Err(self.place().unexpected("a transform of 12 numbers", &text)),
        }
    }
}
