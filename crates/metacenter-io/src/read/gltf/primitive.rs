//! The triangles of a glTF primitive, morphed and skinned.

use std::rc::Rc;

use glam::{DAffine3, DVec3};

use super::accessor::{Accessor, Accessors};
use super::document::Primitive;
use super::draco::Decoded;
use super::seams::{Grid, draco_step, stretch};
use crate::TriangleMesh;
use crate::read::{
    Place, Result,
    builder::vertex_index,
    limits,
    skin::{Posed, turn_mirrored},
};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// What a node does to the vertices of its mesh.
pub struct Pose<'a> {
    pub morph_weights: &'a [f64],
    pub joints: Option<&'a [DAffine3]>,
}

/// Running totals, since many small primitives can each claim the same large buffer.
#[derive(Default)]
pub struct Primitives {
    triangles: usize,
    deformed_bytes: usize,
    weightless_vertices: usize,
}

/// The attributes that place a primitive's vertices.
struct Vertices<'a> {
    positions: Rc<Accessor<'a>>,
    /// Offsets, each with its weight.
    targets: Vec<(Rc<Accessor<'a>>, f64)>,
    /// Four joints and their four weights, in each set.
    influences: Vec<[Rc<Accessor<'a>>; 2]>,
}

impl Primitives {
    pub fn warning(&self) -> Option<String> {
        let count = Some(self.weightless_vertices).filter(|&count| count > 0)?;
        Some(format!("a skin gives no weights to {count} of its vertices, so they follow their first joint"))
    }

    /// Returns the grid that its vertices were rounded to, if any.
    pub fn read(
        &mut self,
        json: &Primitive,
        pose: &Pose,
        accessors: &mut Accessors,
        place: &Place,
        mesh: &mut TriangleMesh,
    ) -> Result<Option<Grid>> {
        let mut mode = json.mode.unwrap_or(TRIANGLES);
        if mode < TRIANGLES || !json.attributes.contains_key("POSITION") {
            return Ok(None);
        }
        let (draco, indices) = match &json.extensions.draco {
            Some(draco) => {
                // Draco holds a list of triangles, even where they are to be drawn as a strip.
                mode = TRIANGLES;
                let declared = json.indices.map(|i| accessors.declared(i, 1, place)).transpose()?;
                let draco = Decoded::new(draco, declared.map(|indices| indices.count), accessors, place)?;
                let indices = Rc::new(draco.indices());
                (Some(draco), Some(indices))
            }
            None => (None, json.indices.map(|i| accessors.open(i, 1, place)).transpose()?),
        };
        let vertices = Vertices::open(json, draco.as_ref(), pose, accessors, place)?;
        let positions = &vertices.positions;
        let count = indices.as_ref().unwrap_or(positions).count;
        if count > 0 && !(positions.has_data() && indices.as_ref().is_none_or(|indices| indices.has_data())) {
            return Err(place.clone().malformed("it has no data"));
        }
        self.triangles = limits::TRIANGLES.check(self.triangles + triangle_count(mode, count, place)?)?;
        let deformed = (12 * (vertices.targets.len() + vertices.influences.len()))
            .saturating_mul(count.min(positions.count));
        self.deformed_bytes = limits::BYTES.check(self.deformed_bytes.saturating_add(deformed))?;

        // Primitives often share one long list of positions, so copy only those in use.
        let (mut copied, mut mirrored) = (foldhash::HashMap::default(), Vec::new());
        let (first_vertex, first_triangle) = (mesh.vertices.len(), mesh.triangles.len());
        let mut corners = Vec::with_capacity(count);
        for i in 0..count {
            let index = indices.as_ref().map_or(i as i64, |indices| indices.get::<1>(i)[0] as i64);
            let index = vertex_index(index, positions.count, || place.clone())?;
            corners.push(match copied.get(&index) {
                Some(&corner) => corner,
                None => {
                    let mut vertex = vertices.morphed(index as usize);
                    if let Some(joints) = pose.joints.filter(|_| !vertices.influences.is_empty()) {
                        let posed = self.skinned(vertex, index as usize, &vertices, joints, place)?;
                        vertex = posed.position().unwrap_or(DVec3::NAN);
                        mirrored.push(posed.is_mirrored());
                    }
                    let corner = mesh
                        .push_vertex(vertex.into(), || Place::item(format!("vertex {index} of {place}")))?;
                    *copied.entry(index).or_insert(corner)
                }
            });
        }
        match mode {
            STRIP => mesh.push_strip(&corners),
            FAN => mesh.push_fan(&corners),
            _ => corners.chunks(3).try_for_each(|triangle| mesh.push_face(triangle)),
        }?;
        if !mirrored.is_empty() {
            turn_mirrored(mesh, first_triangle, |vertex| mirrored[vertex - first_vertex]);
        }
        let points = (0..positions.count).map(|index| DVec3::from(positions.get(index)));
        let step = positions.step().or_else(|| draco.map(|_| draco_step(points)));
        let skin = pose.joints.filter(|_| step.is_some() && !mirrored.is_empty());
        let scale = skin.map_or(1.0, |joints| joints.iter().map(stretch).fold(0.0, f64::max));
        Ok(step.map(|step| Grid { vertices: first_vertex..mesh.vertices.len(), step: step * scale }))
    }

    fn skinned(
        &mut self,
        vertex: DVec3,
        index: usize,
        vertices: &Vertices,
        joints: &[DAffine3],
        place: &Place,
    ) -> Result<Posed> {
        let joint = |number: f64| {
            let missing = || place.clone().out_of_range("joint", number as i64, joints.len());
            joints.get(number as usize).filter(|_| number >= 0.0).ok_or_else(missing)
        };
        let mut posed = Posed::default();
        for [numbers, weights] in &vertices.influences {
            for (number, weight) in numbers.get::<4>(index).into_iter().zip(weights.get::<4>(index)) {
                if weight != 0.0 {
                    posed.add(vertex, joint(number)?, weight);
                }
            }
        }
        if posed.position().is_none() {
            self.weightless_vertices += 1;
            posed.add(vertex, joint(vertices.influences[0][0].get::<4>(index)[0])?, 1.0);
        }
        Ok(posed)
    }
}

fn triangle_count(mode: u32, corners: usize, place: &Place) -> Result<usize> {
    match mode {
        TRIANGLES if corners.is_multiple_of(3) => Ok(corners / 3),
        TRIANGLES => Err(place.clone().malformed(format!("{corners} corners do not make whole triangles"))),
        STRIP | FAN => Ok(corners.saturating_sub(2)),
        _ => Err(place.clone().unexpected("a mode from 0 to 6", &mode.to_string())),
    }
}

impl<'a> Vertices<'a> {
    fn open(
        json: &Primitive,
        draco: Option<&Decoded>,
        pose: &Pose,
        accessors: &mut Accessors<'a>,
        place: &Place,
    ) -> Result<Self> {
        let mut attribute = |name: &str, width| {
            let &index = json
                .attributes
                .get(name)
                .ok_or_else(|| place.clone().malformed(format!("it has no {name}")))?;
            let normalized = accessors.declared(index, width, place)?.normalized;
            match draco.map_or(Ok(None), |draco| draco.attribute(name, width, normalized, place))? {
                Some(decoded) => Ok(Rc::new(decoded)),
                None => accessors.open(index, width, place),
            }
        };
        let positions = attribute("POSITION", 3)?;
        let has_set =
            |set: &usize| pose.joints.is_some() && json.attributes.contains_key(&format!("JOINTS_{set}"));
        let influences = (0..)
            .take_while(has_set)
            .map(|set| {
                Ok([attribute(&format!("JOINTS_{set}"), 4)?, attribute(&format!("WEIGHTS_{set}"), 4)?])
            })
            .collect::<Result<Vec<_>>>()?;
        if influences.iter().flatten().any(|set| set.count != positions.count) {
            return Err(place.clone().malformed("its joints or weights are for another number of vertices"));
        }
        let mut targets = Vec::new();
        for (target, &weight) in
            json.targets.iter().zip(pose.morph_weights).filter(|(_, weight)| **weight != 0.0)
        {
            let Some(&offsets) = target.get("POSITION") else { continue };
            let offsets = accessors.open(offsets, 3, place)?;
            if offsets.count != positions.count {
                return Err(place.clone().malformed("a morph target has another number of vertices"));
            }
            targets.push((offsets, weight));
        }
        Ok(Self { positions, targets, influences })
    }

    fn morphed(&self, index: usize) -> DVec3 {
        let offsets = self.targets.iter().map(|(offsets, weight)| DVec3::from(offsets.get(index)) * *weight);
        offsets.fold(DVec3::from(self.positions.get(index)), |sum, offset| sum + offset)
    }
}
