//! The objects and the build in the model parts of a 3MF file.

use std::collections::{HashMap, HashSet};

use glam::DAffine3;

use super::namespaces::{CORE, Namespaces, PRODUCTION, SLICE};
use super::package::normalize;
use super::slicer::{is_cura_aid, is_printable};
use super::tag::{Tag, for_each_tag};
use crate::read::{
    Place, ReadError, Result,
    builder::vertex_index,
    error::quote,
    limits,
    scene::{self, Part},
    text,
};

/// The index of the build among the parts of the scene.
pub const BUILD: usize = 0;

/// The model parts read so far. The first is the root.
#[derive(Default)]
pub struct Models {
    pub paths: Vec<String>,
    by_path: HashMap<String, usize>,
    pub units: Vec<f64>,
    pub parts: Vec<Part>,
    /// From a model and an object's id to its index in `parts`.
    pub objects: HashMap<(usize, i64), usize>,
    pub references: Vec<Reference>,
    /// Parts that are supports, or that only steer a slicer.
    pub aids: HashSet<usize>,
    /// Parts whose shape is not in a plain mesh, with what it is in.
    unreadable: HashMap<usize, String>,
}

/// A build item or a component, whose object may not have been read yet.
pub struct Reference {
    pub holder: Holder,
    pub model: usize,
    pub id: i64,
    pub transform: DAffine3,
}

/// An object, or the build.
#[derive(Clone, Copy)]
pub struct Holder {
    pub model: usize,
    /// The build has none.
    pub id: Option<i64>,
    pub part: usize,
}

impl Models {
    pub fn new(root: &str) -> Self {
        let mut models = Self { parts: vec![Part::new(Place::item("the build"))], ..Self::default() };
        models.include(root);
        models
    }

    /// The parts that `root` places, each after its children. All of them must be readable.
    pub fn placed(&self, root: usize) -> Result<Vec<usize>> {
        let placed = scene::placed(&self.parts, root)?;
        match placed.iter().find_map(|&part| Some((self.unreadable.get(&part)?, &self.parts[part].place))) {
            Some((what, place)) => {
                let feature = format!("{what} ({place})");
                Err(ReadError::Unsupported { feature, cure: "export it as a plain mesh" })
            }
            None => Ok(placed),
        }
    }

    fn include(&mut self, path: &str) -> usize {
        *self.by_path.entry(normalize(path)).or_insert_with_key(|path| {
            self.paths.push(path.clone());
            self.paths.len() - 1
        })
    }

    pub fn read_next(&mut self, path: &str, xml: &str) -> Result<()> {
        let model = self.units.len();
        self.units.push(1e-3);
        let mut namespaces = Namespaces::default();
        // `None` outside an object, and inside one that cannot be read.
        let mut object = None::<Holder>;
        for_each_tag(path, xml, |tag| {
            let place = || tag.place();
            let is_core = tag.prefix().is_none_or(|prefix| namespaces.may_be(prefix, CORE));
            match (tag.name(), object) {
                ("vertex", Some(Holder { part, .. })) if is_core => {
                    let vertex = tag.triple(["x", "y", "z"], |word| text::number(word, place))?;
                    self.parts[part].mesh.push_vertex(vertex, place)?;
                }
                ("triangle", Some(Holder { part, .. })) if is_core => {
                    let mesh = &mut self.parts[part].mesh;
                    let index =
                        |word: &str| vertex_index(text::integer(word, place)?, mesh.vertices.len(), place);
                    mesh.push_face(&tag.triple(["v1", "v2", "v3"], index)?)?;
                }
                (name @ ("beamlattice" | "booleanshape" | "displacementmesh" | "levelset"), Some(holder)) => {
                    self.unreadable.insert(holder.part, format!("a 3MF `{name}`"));
                    object = None;
                }
                _ if !is_core => {}
                ("model", _) => (self.units[model], namespaces) = (tag.unit()?, Namespaces::of(tag)?),
                ("object", _) => object = Some(self.start_object(model, tag, &namespaces)?),
                ("metadata", Some(holder)) if is_cura_aid(tag)? => _ = self.aids.insert(holder.part),
                ("component", Some(holder)) => self.refer(holder, tag, &namespaces)?,
                ("build", _) => object = None,
                ("item", None) if model == 0 && is_printable(tag)? => {
                    self.refer(Holder { model, id: None, part: BUILD }, tag, &namespaces)?
                }
                _ => {}
            }
            Ok(())
        })
    }

    fn start_object(&mut self, model: usize, tag: &Tag, namespaces: &Namespaces) -> Result<Holder> {
        let (id, part) = (tag.id("id")?, self.parts.len());
        if self.objects.insert((model, id), part).is_some() {
            return Err(tag.place().malformed(format!("a second object has the id {id}")));
        }
        self.parts.push(Part::new(Place::item(format!("object {id} of {}", quote(&self.paths[model])))));
        // Slicers give the type "other" to modifiers and negative parts.
        if matches!(tag.attribute("type")?.as_deref(), Some("support" | "solidsupport" | "other")) {
            self.aids.insert(part);
        }
        if namespaces.attribute(tag, SLICE, "meshresolution")?.as_deref() == Some("lowres") {
            self.unreadable.insert(part, "a stack of slices for its shape, with only a rough mesh".into());
        }
        Ok(Holder { model, id: Some(id), part })
    }

    fn refer(&mut self, holder: Holder, tag: &Tag, namespaces: &Namespaces) -> Result<()> {
        limits::INSTANCES.check(self.references.len() + 1)?;
        let path = namespaces.attribute(tag, PRODUCTION, "path")?.filter(|path| !path.is_empty());
        let model = path.map_or(holder.model, |path| self.include(&path));
        self.references.push(Reference {
            holder,
            model,
            id: tag.id("objectid")?,
            transform: tag.transform()?,
        });
        Ok(())
    }
}
