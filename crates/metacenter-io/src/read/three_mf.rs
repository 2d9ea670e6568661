//! 3MF. Not through threemf, which drops the part names and `p:path` that slicers' files depend on.

use std::{
    collections::HashMap,
    io::{Cursor, Read},
};

use glam::{DAffine3, DVec3};
use percent_encoding::percent_decode_str;
use quick_xml::{
    XmlVersion,
    events::{BytesStart, Event},
};
use zip::{ZipArchive, result::ZipError};

use super::{
    Place, ReadError, Result,
    builder::vertex_index,
    error::quote,
    limits,
    scene::{self, Part},
    text,
};
use crate::TriangleMesh;

/// The index of the build among the parts of the scene.
const BUILD: usize = 0;

/// Returns the mesh and its metres per unit.
pub fn read(bytes: &[u8]) -> Result<(TriangleMesh, f64)> {
    let mut package = Package::open(bytes)?;
    let mut models = Models { parts: vec![Part::new(Place::item("the build"))], ..Models::default() };
    models.include(&package.root_model()?);
    while let Some(path) = models.paths.get(models.units.len()).cloned() {
        models.read_next(&path, &text::decode(&package.unpack(&path)?))?;
    }
    for Reference { parent, model, id, transform, place } in models.references {
        let missing = || place.malformed(format!("{} has no object {id}", quote(&models.paths[model])));
        let child = *models.objects.get(&(model, id)).ok_or_else(missing)?;
        let scale = DAffine3::from_scale(DVec3::splat(models.units[model] / models.units[parent.0]));
        models.parts[parent.1].children.push((child, transform * scale));
    }
    Ok((scene::flatten(&models.parts, BUILD)?, models.units[0]))
}

/// Part names ignore case, and may be percent-encoded or not.
fn normalize(path: &str) -> String {
    percent_decode_str(path)
        .decode_utf8_lossy()
        .replace('\\', "/")
        .trim_start_matches("./")
        .trim_start_matches('/')
        .to_lowercase()
}

struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    entries: HashMap<String, usize>,
    unpacked: usize,
}

impl<'a> Package<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| match bytes {
            [b'P', b'K', ..] => Place::Byte(bytes.len()).cut_off("the end of the ZIP directory"),
            _ => Place::Byte(0).malformed("a 3MF file is a ZIP archive, and this is not"),
        })?;
        let entries =
            (0..archive.len()).filter_map(|i| Some((normalize(&archive.name_for_index(i)?.ok()?), i)));
        Ok(Self { entries: entries.collect(), archive, unpacked: 0 })
    }

    fn unpack(&mut self, path: &str) -> Result<Vec<u8>> {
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

    fn root_model(&mut self) -> Result<String> {
        const RELATIONSHIPS: &str = "_rels/.rels";
        let mut root = None;
        if self.entries.contains_key(RELATIONSHIPS) {
            for_each_tag(RELATIONSHIPS, &text::decode(&self.unpack(RELATIONSHIPS)?), |tag| {
                if root.is_none() && tag.attribute("Type")?.is_some_and(|kind| kind.ends_with("/3dmodel")) {
                    root = tag.attribute("Target")?;
                }
                Ok(())
            })?;
        }
        Ok(root.unwrap_or_else(|| "3D/3dmodel.model".into()))
    }
}

/// The model parts read so far. The first is the root.
#[derive(Default)]
struct Models {
    paths: Vec<String>,
    by_path: HashMap<String, usize>,
    units: Vec<f64>,
    parts: Vec<Part>,
    /// From a model and an object's id to its index in `parts`.
    objects: HashMap<(usize, i64), usize>,
    references: Vec<Reference>,
}

/// A build item or a component, whose object may not have been read yet.
struct Reference {
    /// The model that holds the reference, and the index in `parts` of what holds it.
    parent: (usize, usize),
    model: usize,
    id: i64,
    transform: DAffine3,
    place: Place,
}

impl Models {
    fn include(&mut self, path: &str) -> usize {
        *self.by_path.entry(normalize(path)).or_insert_with_key(|path| {
            self.paths.push(path.clone());
            self.paths.len() - 1
        })
    }

    fn read_next(&mut self, path: &str, xml: &str) -> Result<()> {
        let model = self.units.len();
        self.units.push(1e-3);
        // `None` outside an object, and inside one that is left out.
        let mut object = None::<usize>;
        for_each_tag(path, xml, |tag| {
            let place = || tag.place();
            match (tag.name(), object) {
                ("vertex", Some(part)) => {
                    let vertex = tag.triple(["x", "y", "z"], |word| text::number(word, place))?;
                    self.parts[part].mesh.push_vertex(vertex, place)?;
                }
                ("triangle", Some(part)) => {
                    let mesh = &mut self.parts[part].mesh;
                    let index =
                        |word: &str| vertex_index(text::integer(word, place)?, mesh.vertices.len(), place);
                    mesh.push_face(&tag.triple(["v1", "v2", "v3"], index)?)?;
                }
                ("model", _) => self.units[model] = tag.unit()?,
                ("object", _) => {
                    let id = tag.id("id")?;
                    if self.objects.insert((model, id), self.parts.len()).is_some() {
                        return Err(place().malformed(format!("a second object has the id {id}")));
                    }
                    // Slicers give the type "other" to modifier volumes.
                    let kind = tag.attribute("type")?;
                    let left_out = matches!(kind.as_deref(), Some("support" | "solidsupport" | "other"));
                    object = (!left_out).then_some(self.parts.len());
                    self.parts.push(Part::new(Place::item(format!("object {id} of {}", quote(path)))));
                }
                ("component", Some(part)) => self.refer((model, part), tag)?,
                ("build", _) => object = None,
                ("item", None) if model == 0 => self.refer((model, BUILD), tag)?,
                (name @ ("beamlattice" | "booleanshape" | "displacementmesh" | "levelset"), Some(_)) => {
                    let feature = format!("a 3MF `{name}` ({})", place());
                    return Err(ReadError::Unsupported { feature, cure: "export it as a plain mesh" });
                }
                _ => {}
            }
            Ok(())
        })
    }

    fn refer(&mut self, parent: (usize, usize), tag: &Tag) -> Result<()> {
        limits::INSTANCES.check(self.references.len() + 1)?;
        let model = tag
            .attribute("path")?
            .filter(|path| !path.is_empty())
            .map_or(parent.0, |path| self.include(&path));
        let place = self.parts[parent.1].place.clone();
        self.references.push(Reference {
            parent,
            model,
            id: tag.id("objectid")?,
            transform: tag.transform()?,
            place,
        });
        Ok(())
    }
}

/// An opening tag, and where it stands.
struct Tag<'a> {
    start: BytesStart<'a>,
    path: &'a str,
    before: &'a [u8],
}

fn for_each_tag(path: &str, xml: &str, mut visit: impl FnMut(&Tag) -> Result<()>) -> Result<()> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let before = |offset: u64| &xml.as_bytes()[..xml.len().min(offset as usize)];
    let mut depth = 0;
    loop {
        let offset = reader.buffer_position();
        match reader.read_event().map_err(|error| line(path, before(offset)).malformed(error))? {
            Event::Start(start) => {
                depth += 1;
                visit(&Tag { start, path, before: before(offset) })?;
            }
            Event::Empty(start) => visit(&Tag { start, path, before: before(offset) })?,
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
    fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    fn place(&self) -> Place {
        line(self.path, self.before)
    }

    /// Matches on the local name, since a file chooses its own prefixes.
    fn attribute(&self, name: &str) -> Result<Option<String>> {
        for attribute in self.start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.place().malformed(error))?;
            if attribute.key.local_name().into_inner() == name
                && attribute.key.as_namespace_binding().is_none()
            {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                return Ok(Some(value.map_err(|error| self.place().malformed(error))?.trim().into()));
            }
        }
        Ok(None)
    }

    /// Three attributes in one pass and without allocating: nearly all of a file goes through here.
    fn triple<T>(&self, names: [&str; 3], parse: impl Fn(&str) -> Result<T>) -> Result<[T; 3]> {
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

    fn id(&self, name: &str) -> Result<i64> {
        let id =
            self.attribute(name)?.ok_or_else(|| self.place().malformed(format!("`{name}` is missing")))?;
        text::integer(&id, || self.place())
    }

    fn unit(&self) -> Result<f64> {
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

    fn transform(&self) -> Result<DAffine3> {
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
