//! glTF 2.0 and GLB. Not through the gltf crate, which rounds node transforms to `f32` and panics on
//! bad indices and empty accessors; guarding it takes as much code as reading the accessors here.

mod accessor;
mod buffers;
mod document;
mod draco;
mod meshopt;
mod primitive;
mod seams;
mod skeleton;

use std::collections::{HashMap, HashSet};

use glam::DAffine3;
use metacenter::Axis;

use super::{
    MeshFile, Place, ReadError, Result, Sibling, limits,
    scene::{self, Part},
};
use accessor::Accessors;
use buffers::Buffers;
use document::{Attributes, Document, Node, compose, lookup};
use primitive::{Pose, Primitives};
use seams::{Grid, stretch};
use skeleton::Skeletons;

pub fn read(bytes: &[u8], sibling: Sibling) -> Result<MeshFile> {
    let (document, binary) = document::parse(bytes)?;
    // The parts are the nodes, then the scene, then the meshes as they are met.
    let root = document.nodes.len();
    let places = (0..root).map(|i| Place::item(format!("node {i}"))).chain([Place::item("the scene")]);
    let mut reader = Reader {
        document: &document,
        accessors: Accessors::new(&document, Buffers::new(&document, binary, sibling)),
        skeletons: Skeletons::default(),
        primitives: Primitives::default(),
        parts: places.map(Part::new).collect(),
        meshes: HashMap::new(),
        grids: HashMap::new(),
        instances: 0,
    };
    let mut pending: Vec<_> = root_nodes(&document)?.into_iter().rev().map(|node| (root, node)).collect();
    let (mut seen, mut any_hidden) = (vec![false; root], false);
    while let Some((parent, index)) = pending.pop() {
        let node = lookup(&document.nodes, "node", index, &reader.parts[parent].place)?;
        if node.is_hidden() {
            any_hidden = true;
            continue;
        }
        reader.parts[parent].children.push((index, node.transform()));
        if std::mem::replace(&mut seen[index], true) {
            continue;
        }
        pending.extend(node.children.iter().rev().map(|&child| (index, child)));
        let Some(mesh) = node.mesh else { continue };
        let place = reader.parts[index].place.clone();
        let mesh = reader.mesh(mesh, node, &place)?;
        let instances = match &node.extensions.instancing {
            Some(instancing) => reader.instances(&instancing.attributes, mesh, &place)?,
            None => vec![DAffine3::IDENTITY],
        };
        // By the specification, a skinned mesh ignores the transforms of its node.
        let holder = if node.skin.is_some() { root } else { index };
        reader.parts[holder].children.extend(instances.into_iter().map(|transform| (mesh, transform)));
    }
    let mut mesh = scene::flatten(&reader.parts, root)?.mesh;
    if any_hidden && mesh.triangles.is_empty() {
        return Err(ReadError::AllLeftOut { marked: "hidden" });
    }
    let grids = reader.placed_grids(root);
    if grids.len() > 1 {
        seams::close(&mut mesh.vertices, grids);
    }
    Ok(MeshFile::new(mesh, Some(1.0), Axis::Y, reader.primitives.warning().into_iter().collect()))
}

/// The default scene, or else the first, or else every node without a parent.
fn root_nodes(document: &Document) -> Result<Vec<usize>> {
    if document.scenes.is_empty() {
        let children: HashSet<_> = document.nodes.iter().flat_map(|node| &node.children).collect();
        return Ok((0..document.nodes.len()).filter(|node| !children.contains(node)).collect());
    }
    Ok(lookup(&document.scenes, "scene", document.scene.unwrap_or(0), &Place::item("the file"))?
        .nodes
        .clone())
}

/// A mesh, a node's skin, and the bits of the node's own morph weights.
type PosedMesh = (usize, Option<usize>, Option<Vec<u64>>);

struct Reader<'a> {
    document: &'a Document,
    accessors: Accessors<'a>,
    skeletons: Skeletons,
    primitives: Primitives,
    parts: Vec<Part>,
    /// Indices in `parts`.
    meshes: HashMap<PosedMesh, usize>,
    /// Of the primitives that have one, by the index of their mesh in `parts`.
    grids: HashMap<usize, Vec<Grid>>,
    /// A running total, since many nodes can each claim the same large buffer.
    instances: usize,
}

impl Reader<'_> {
    fn mesh(&mut self, index: usize, node: &Node, user: &Place) -> Result<usize> {
        let bits =
            node.weights.as_ref().map(|weights| weights.iter().map(|weight| weight.to_bits()).collect());
        let key = (index, node.skin, bits);
        if let Some(&part) = self.meshes.get(&key) {
            return Ok(part);
        }
        let json = lookup(&self.document.meshes, "mesh", index, user)?;
        let has_joints =
            json.primitives.iter().any(|primitive| primitive.attributes.contains_key("JOINTS_0"));
        let skin = node.skin.filter(|_| has_joints);
        let pose = Pose {
            morph_weights: node.weights.as_ref().unwrap_or(&json.weights),
            joints: skin.map(|skin| self.skeletons.joints(skin, &mut self.accessors, user)).transpose()?,
        };
        let mut part = Part::new(Place::item(format!("mesh {index}")));
        for (i, primitive) in json.primitives.iter().enumerate() {
            let place = Place::item(format!("primitive {i} of mesh {index}"));
            let grid = self.primitives.read(primitive, &pose, &mut self.accessors, &place, &mut part.mesh)?;
            if let Some(grid) = grid.filter(|grid| !grid.vertices.is_empty()) {
                self.grids.entry(self.parts.len()).or_default().push(grid);
            }
        }
        self.meshes.insert(key, self.parts.len());
        self.parts.push(part);
        Ok(self.parts.len() - 1)
    }

    /// The grids as they lie in the flattened mesh.
    fn placed_grids(&self, root: usize) -> Vec<Grid> {
        let (mut placed, mut first) = (Vec::new(), 0);
        for (part, transform) in scene::instances(&self.parts, root).take_while(|_| !self.grids.is_empty()) {
            placed.extend(self.grids.get(&part).into_iter().flatten().map(|Grid { vertices, step }| Grid {
                vertices: first + vertices.start..first + vertices.end,
                step: step * stretch(&transform),
            }));
            first += self.parts[part].mesh.vertices.len();
        }
        placed
    }

    /// The transforms that `EXT_mesh_gpu_instancing` gives to the part `mesh`.
    fn instances(&mut self, attributes: &Attributes, mesh: usize, place: &Place) -> Result<Vec<DAffine3>> {
        let mut open =
            |name, width| attributes.get(name).map(|&i| self.accessors.open(i, width, place)).transpose();
        let (translations, rotations, scales) =
            (open("TRANSLATION", 3)?, open("ROTATION", 4)?, open("SCALE", 3)?);
        let mut counts =
            [&translations, &rotations, &scales].into_iter().flatten().map(|accessor| accessor.count);
        let count = counts.next().unwrap_or(1);
        if counts.any(|other| other != count) {
            return Err(place.clone().malformed("its instance attributes differ in length"));
        }
        limits::TRIANGLES.check(count.saturating_mul(self.parts[mesh].mesh.triangles.len()))?;
        self.instances = limits::INSTANCES.check(self.instances + count)?;
        let transform = |i| {
            let translation = translations.as_ref().map(|all| all.get(i));
            compose(
                translation,
                rotations.as_ref().map(|all| all.get(i)),
                scales.as_ref().map(|all| all.get(i)),
            )
        };
        Ok((0..count).map(transform).collect())
    }
}
