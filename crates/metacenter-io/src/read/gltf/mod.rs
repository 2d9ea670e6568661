//! glTF 2.0 and GLB. Not through the gltf crate, which rounds node transforms to `f32` and panics on
//! bad indices and empty accessors; guarding it takes as much code as reading the accessors here.

mod accessor;
mod document;

use std::collections::{HashMap, HashSet};

use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::{
    Place, Result, Sibling,
    builder::vertex_index,
    limits,
    scene::{self, Part},
};
use crate::TriangleMesh;
use accessor::Accessors;
use document::{Attributes, DRACO, Document, Primitive, lookup};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub fn read(bytes: &[u8], sibling: Sibling) -> Result<TriangleMesh> {
    let (document, binary) = document::parse(bytes)?;
    // The parts are the nodes, then the scene, then the meshes as they are met.
    let root = document.nodes.len();
    let places = (0..root).map(|i| Place::item(format!("node {i}"))).chain([Place::item("the scene")]);
    let mut reader = Reader {
        document: &document,
        accessors: Accessors::new(&document, binary, sibling),
        parts: places.map(Part::new).collect(),
        meshes: HashMap::new(),
        triangles: 0,
        instances: 0,
        morphed_bytes: 0,
    };
    let mut pending: Vec<_> = root_nodes(&document)?.into_iter().rev().map(|node| (root, node)).collect();
    let mut seen = vec![false; root];
    while let Some((parent, index)) = pending.pop() {
        let node = lookup(&document.nodes, "node", index, &reader.parts[parent].place)?;
        let transform = match node.matrix {
            Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(&matrix)),
            None => compose(node.translation, node.rotation, node.scale),
        };
        reader.parts[parent].children.push((index, transform));
        if std::mem::replace(&mut seen[index], true) {
            continue;
        }
        pending.extend(node.children.iter().rev().map(|&child| (index, child)));
        let Some(mesh) = node.mesh else { continue };
        let place = reader.parts[index].place.clone();
        let mesh = reader.mesh(mesh, node.weights.as_deref(), &place)?;
        let instances = match &node.extensions.instancing {
            Some(instancing) => reader.instances(&instancing.attributes, mesh, &place)?,
            None => vec![DAffine3::IDENTITY],
        };
        // By the specification, a skinned mesh ignores the transforms of its node.
        let holder = if node.skin.is_some() { root } else { index };
        reader.parts[holder].children.extend(instances.into_iter().map(|transform| (mesh, transform)));
    }
    scene::flatten(&reader.parts, root)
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

fn compose(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DAffine3 {
    // Rounded quaternions are not quite of unit length, and would scale the mesh.
    let rotation = rotation.map_or(DQuat::IDENTITY, |q| DQuat::from_array(q).normalize());
    let translation = translation.map_or(DVec3::ZERO, DVec3::from);
    DAffine3::from_scale_rotation_translation(scale.map_or(DVec3::ONE, DVec3::from), rotation, translation)
}

struct Reader<'a> {
    document: &'a Document,
    accessors: Accessors<'a>,
    parts: Vec<Part>,
    /// From a mesh and the bits of a node's own morph weights to the index in `parts`.
    meshes: HashMap<(usize, Option<Vec<u64>>), usize>,
    // Running totals, since many small objects can each claim the same large buffer.
    triangles: usize,
    instances: usize,
    morphed_bytes: usize,
}

impl Reader<'_> {
    fn mesh(&mut self, index: usize, weights: Option<&[f64]>, user: &Place) -> Result<usize> {
        let key = (index, weights.map(|weights| weights.iter().map(|weight| weight.to_bits()).collect()));
        if let Some(&part) = self.meshes.get(&key) {
            return Ok(part);
        }
        let json = lookup(&self.document.meshes, "mesh", index, user)?;
        let mut part = Part::new(Place::item(format!("mesh {index}")));
        for (i, primitive) in json.primitives.iter().enumerate() {
            let place = Place::item(format!("primitive {i} of mesh {index}"));
            self.primitive(primitive, weights.unwrap_or(&json.weights), &place, &mut part.mesh)?;
        }
        self.meshes.insert(key, self.parts.len());
        self.parts.push(part);
        Ok(self.parts.len() - 1)
    }

    fn primitive(
        &mut self,
        json: &Primitive,
        weights: &[f64],
        place: &Place,
        mesh: &mut TriangleMesh,
    ) -> Result<()> {
        let mode = json.mode.unwrap_or(TRIANGLES);
        let (TRIANGLES.., Some(&positions)) = (mode, json.attributes.get("POSITION")) else { return Ok(()) };
        let positions = self.accessors.open(positions, 3, place)?;
        let indices = json.indices.map(|indices| self.accessors.open(indices, 1, place)).transpose()?;
        let count = indices.as_ref().unwrap_or(&positions).count;
        if count > 0 && !(positions.has_data() && indices.as_ref().is_none_or(|indices| indices.has_data())) {
            let is_draco = json.extensions.contains_key(DRACO);
            return Err(if is_draco {
                document::unsupported(DRACO)
            } else {
                place.clone().malformed("it has no data")
            });
        }
        let triangles = match mode {
            TRIANGLES if count % 3 == 0 => count / 3,
            TRIANGLES => {
                return Err(place.clone().malformed(format!("{count} corners do not make whole triangles")));
            }
            STRIP | FAN => count.saturating_sub(2),
            _ => return Err(place.clone().unexpected("a mode from 0 to 6", &mode.to_string())),
        };
        self.triangles = limits::TRIANGLES.check(self.triangles + triangles)?;

        let mut targets = Vec::new();
        for (target, &weight) in json.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            let Some(&offsets) = target.get("POSITION") else { continue };
            let offsets = self.accessors.open(offsets, 3, place)?;
            if offsets.count != positions.count {
                return Err(place.clone().malformed("a morph target has another number of vertices"));
            }
            self.morphed_bytes = limits::BYTES.check(self.morphed_bytes + 12 * count.min(positions.count))?;
            targets.push((offsets, weight));
        }

        // Primitives often share one long list of positions, so copy only those in use.
        let mut copied = foldhash::HashMap::default();
        let mut corners = Vec::with_capacity(count);
        for i in 0..count {
            let index = indices.as_ref().map_or(i as i64, |indices| indices.get::<1>(i)[0] as i64);
            let index = vertex_index(index, positions.count, || place.clone())?;
            corners.push(match copied.get(&index) {
                Some(&corner) => corner,
                None => {
                    let at = index as usize;
                    let offsets =
                        targets.iter().map(|(offsets, weight)| DVec3::from(offsets.get(at)) * *weight);
                    let vertex = offsets.fold(DVec3::from(positions.get(at)), |sum, offset| sum + offset);
                    let corner = mesh
                        .push_vertex(vertex.into(), || Place::item(format!("vertex {index} of {place}")))?;
                    *copied.entry(index).or_insert(corner)
                }
            });
        }
        match mode {
            STRIP => mesh.push_strip(&corners),
            FAN => corners
                .windows(2)
                .skip(1)
                .try_for_each(|edge| mesh.push_face(&[corners[0], edge[0], edge[1]])),
            _ => corners.chunks(3).try_for_each(|triangle| mesh.push_face(triangle)),
        }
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
