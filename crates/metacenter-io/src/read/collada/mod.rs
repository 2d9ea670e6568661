//! COLLADA 1.4 and 1.5: the visual scene, as a tree of parts.

mod controller;
mod element;
mod geometry;
mod transform;

use std::collections::{BTreeSet, HashMap};

use glam::{DAffine3, DMat3, DVec3};
use metacenter::Axis;
use usvg::roxmltree::{Node, NodeId};

use super::{
    MeshFile, Place, Result,
    error::quote,
    limits,
    scene::{self, Part},
    text, xml,
};
use element::{Ids, child, children, name};

/// The index of the scene among the parts.
const SCENE: usize = 0;

pub fn read(bytes: &[u8]) -> Result<MeshFile> {
    let text = text::decode(bytes)?;
    let document = xml::parse(&text)?;
    let root = document.root_element();
    if name(root) != "COLLADA" {
        return Err(xml::place(root).unexpected("the element `COLLADA`", name(root)));
    }
    let (meters_per_unit, up) = frame(root, (1.0, Axis::Y))?;
    let mut reader = Reader {
        ids: Ids::of(root),
        frame: (meters_per_unit, up),
        parts: vec![Part::new(Place::item("the scene"))],
        known: HashMap::new(),
        pending: Vec::new(),
        joints: controller::Joints::default(),
        size: (0, 0),
        warnings: BTreeSet::new(),
    };
    // Nothing else here has x up, so such a file is turned to have y up, as the specification relates the two.
    let (turn, up) = match up {
        Axis::X => (DAffine3::from_mat3(DMat3::from_cols(DVec3::Y, -DVec3::X, DVec3::Z)), Axis::Y),
        _ => (DAffine3::IDENTITY, up),
    };
    for element in top_elements(root, &reader.ids)? {
        let part = reader.part(element);
        reader.parts[SCENE].children.push((part, turn));
    }
    while let Some((part, element)) = reader.pending.pop() {
        reader.fill(part, element)?;
    }
    let Part { mesh, warp, .. } = scene::flatten(&reader.parts, SCENE)?;
    let warnings = reader.warnings.into_iter().map(String::from).chain(warp.warning(&mesh)).collect();
    Ok(MeshFile::new(mesh, Some(meters_per_unit), up, warnings))
}

/// The metres per unit and the up axis that an element's `asset` gives, or else those that it inherits.
fn frame(element: Node, (mut meters, mut up): (f64, Axis)) -> Result<(f64, Axis)> {
    let Some(asset) = child(element, "asset") else { return Ok((meters, up)) };
    if let Some((unit, word)) = child(asset, "unit").and_then(|unit| Some((unit, unit.attribute("meter")?))) {
        meters = text::number(word.trim(), || xml::place(unit))?;
        if !(1e-12..=1e12).contains(&meters) {
            return Err(xml::place(unit).unexpected("the length of a unit in metres", word));
        }
    }
    if let Some(axis) = child(asset, "up_axis") {
        up = match axis.text().unwrap_or_default().trim().to_uppercase().as_str() {
            "X_UP" => Axis::X,
            "Y_UP" => Axis::Y,
            "Z_UP" => Axis::Z,
            other => return Err(xml::place(axis).unexpected("X_UP, Y_UP or Z_UP", other)),
        };
    }
    Ok((meters, up))
}

/// The scene that the file names, or else its first, or else every geometry.
fn top_elements<'a>(root: Node<'a, 'a>, ids: &Ids<'a>) -> Result<Vec<Node<'a, 'a>>> {
    if let Some(instance) = child(root, "scene").and_then(|scene| child(scene, "instance_visual_scene")) {
        return Ok(vec![ids.follow(instance, "url", &["visual_scene"])?]);
    }
    let all = |library, kind| children(root, library).flat_map(move |library| children(library, kind));
    Ok(match all("library_visual_scenes", "visual_scene").next() {
        Some(scene) => vec![scene],
        None => all("library_geometries", "geometry").collect(),
    })
}

struct Reader<'a> {
    ids: Ids<'a>,
    frame: (f64, Axis),
    parts: Vec<Part>,
    /// From an element to its index in `parts`.
    known: HashMap<NodeId, usize>,
    /// Parts that are still empty, with their elements.
    pending: Vec<(usize, Node<'a, 'a>)>,
    joints: controller::Joints<'a>,
    /// Running totals of vertices and triangles, since many elements can each claim the same large array.
    size: (usize, usize),
    warnings: BTreeSet<&'static str>,
}

impl<'a> Reader<'a> {
    fn part(&mut self, element: Node<'a, 'a>) -> usize {
        *self.known.entry(element.id()).or_insert_with(|| {
            let label = element.attribute("id").or(element.attribute("url"));
            let place = label.map_or("with no id".into(), quote);
            self.parts.push(Part::new(Place::item(format!("the {} {place}", name(element)))));
            self.pending.push((self.parts.len() - 1, element));
            self.parts.len() - 1
        })
    }

    fn fill(&mut self, part: usize, element: Node<'a, 'a>) -> Result<()> {
        if frame(element, self.frame)? != self.frame {
            self.warnings
                .insert("a part declares a unit or an up axis of its own, and the file's was used for it");
        }
        match name(element) {
            "geometry" => geometry::read(element, &self.ids, &mut self.parts[part])?,
            "instance_controller" => controller::read(
                element,
                &self.ids,
                &mut self.joints,
                &mut self.parts[part],
                &mut self.warnings,
            )?,
            _ => self.place_children(part, element)?,
        }
        let mesh = &self.parts[part].mesh;
        self.size = (
            limits::VERTICES.check(self.size.0 + mesh.vertices.len())?,
            limits::TRIANGLES.check(self.size.1 + mesh.triangles.len())?,
        );
        Ok(())
    }

    fn place_children(&mut self, part: usize, node: Node<'a, 'a>) -> Result<()> {
        let transform = transform::local(node)?;
        for element in node.children() {
            let placed = match name(element) {
                "node" | "instance_controller" => element,
                "instance_node" => self.ids.follow(element, "url", &["node", "visual_scene"])?,
                "instance_geometry" => self.ids.follow(element, "url", &["geometry"])?,
                _ => continue,
            };
            let placed = self.part(placed);
            self.parts[part].children.push((placed, transform));
        }
        Ok(())
    }
}
