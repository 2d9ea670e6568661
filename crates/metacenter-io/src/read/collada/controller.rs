//! A COLLADA `instance_controller`: a geometry, posed by the joints of its skin.

use std::collections::{BTreeSet, HashMap};

use glam::{DAffine3, DVec3};
use usvg::roxmltree::{Node, NodeId};

use super::element::{Ids, child, children, input, integers, name, required, size, stride, words};
use super::{geometry, transform};
use crate::read::{
    Result, limits,
    scene::Part,
    skin::{Posed, turn_mirrored},
    xml::place,
};

/// What has been worked out about the nodes that serve as joints.
#[derive(Default)]
pub struct Joints<'a> {
    /// For the root of a skeleton, the nodes in it by their `sid`.
    skeletons: HashMap<NodeId, HashMap<&'a str, Node<'a, 'a>>>,
    transforms: HashMap<NodeId, DAffine3>,
}

impl<'a> Joints<'a> {
    fn find(&mut self, skeleton: Node<'a, 'a>, sid: &str) -> Option<Node<'a, 'a>> {
        let index = || {
            let nodes = skeleton.descendants().rev().filter(|&node| name(node) == "node");
            nodes.filter_map(|node| Some((node.attribute("sid")?, node))).collect()
        };
        self.skeletons.entry(skeleton.id()).or_insert_with(index).get(sid).copied()
    }

    /// From the frame of a node to that of the scene or library that holds it.
    fn world(&mut self, node: Option<Node>) -> Result<DAffine3> {
        let Some(node) = node.filter(|&node| name(node) == "node") else { return Ok(DAffine3::IDENTITY) };
        if let Some(&known) = self.transforms.get(&node.id()) {
            return Ok(known);
        }
        let world = self.world(node.parent())? * transform::local(node)?;
        Ok(*self.transforms.entry(node.id()).or_insert(world))
    }
}

/// Fills an empty part, in the frame of the node that holds `instance`.
pub fn read<'a>(
    instance: Node<'a, 'a>,
    ids: &Ids<'a>,
    joints: &mut Joints<'a>,
    part: &mut Part,
    warnings: &mut BTreeSet<&'static str>,
) -> Result<()> {
    let (mut source, mut skin) = (ids.follow(instance, "url", &["controller"])?, None);
    for depth in 0.. {
        if name(source) == "geometry" {
            break;
        }
        limits::DEPTH.check(depth)?;
        let control = child(source, "morph").map_or_else(|| required(source, "skin"), Ok)?;
        if name(control) == "skin" {
            if skin.replace(control).is_some() {
                return Err(place(control).malformed("a skin is the source of a skin"));
            }
        } else if ids
            .rows::<1>(input(required(control, "targets")?, "MORPH_WEIGHT")?)?
            .iter()
            .any(|w| w[0] != 0.0)
        {
            warnings.insert("its morph targets were left out, so a morphed part has its base shape");
        }
        source = ids.follow(control, "source", &["geometry", "controller"])?;
    }
    geometry::read(source, ids, part)?;
    let Some(skin) = skin.filter(|_| !part.mesh.vertices.is_empty()) else { return Ok(()) };
    let bind_shape = match child(skin, "bind_shape_matrix") {
        Some(matrix) => transform::matrix(transform::values(matrix)?, matrix)?,
        None => DAffine3::IDENTITY,
    };
    let bound: Vec<DVec3> =
        part.mesh.vertices.iter().map(|&at| bind_shape.transform_point3(at.into())).collect();
    let mut posed = vec![Posed::default(); bound.len()];
    if let Some(weights) = child(skin, "vertex_weights") {
        match matrices(instance, skin, ids, joints)? {
            Some(matrices) => pose(weights, ids, &matrices, &bound, &mut posed)?,
            None => _ = warnings.insert("the joints of a skin are not in the file, so it has its bind pose"),
        }
    }
    // Joints place a vertex in the scene, whatever node holds the instance.
    let to_node = joints.world(instance.parent())?.inverse();
    let mirrors = |transform: DAffine3| transform.matrix3.determinant() < 0.0;
    for ((vertex, posed), bound) in part.mesh.vertices.iter_mut().zip(&posed).zip(bound) {
        *vertex = posed.position().map_or(bound, |at| to_node.transform_point3(at)).into();
    }
    turn_mirrored(&mut part.mesh, 0, |vertex| {
        let posed = &posed[vertex];
        mirrors(bind_shape) ^ (posed.position().is_some() && posed.is_mirrored() ^ mirrors(to_node))
    });
    let warp = std::mem::take(&mut part.warp);
    part.warp.include(&warp, bind_shape.matrix3.determinant().abs());
    Ok(())
}

/// Each joint's world transform times its inverse bind matrix. `None` if a joint is missing.
fn matrices<'a>(
    instance: Node<'a, 'a>,
    skin: Node<'a, 'a>,
    ids: &Ids<'a>,
    joints: &mut Joints<'a>,
) -> Result<Option<Vec<DAffine3>>> {
    let list = required(skin, "joints")?;
    let source = ids.follow(input(list, "JOINT")?, "source", &["source"])?;
    let names = child(source, "IDREF_array").map_or_else(|| required(source, "Name_array"), Ok)?;
    let inverse_binds = ids.rows::<16>(input(list, "INV_BIND_MATRIX")?)?;
    if inverse_binds.len() != words(names).count() {
        return Err(place(list).malformed("it does not have one inverse bind matrix for each joint"));
    }
    let skeletons =
        children(instance, "skeleton").filter_map(|root| ids.find(root, root.text()?.trim(), &["node"]));
    let roots: Vec<Node> = skeletons.chain([instance.document().root()]).collect();
    let mut matrices = Vec::new();
    for (joint, inverse_bind) in words(names).zip(inverse_binds) {
        let by_id = ids.find(names, joint, &["node"]);
        let by_sid = roots.iter().find_map(|&root| joints.find(root, joint));
        let Some(node) = (if name(names) == "IDREF_array" { by_id } else { by_sid.or(by_id) }) else {
            return Ok(None);
        };
        matrices.push(joints.world(Some(node))? * transform::matrix(inverse_bind, list)?);
    }
    Ok(Some(matrices))
}

fn pose(list: Node, ids: &Ids, joints: &[DAffine3], bound: &[DVec3], posed: &mut [Posed]) -> Result<()> {
    let (joint_input, weight_input) = (input(list, "JOINT")?, input(list, "WEIGHT")?);
    let offsets =
        [size(joint_input, "offset")?, size(weight_input, "offset")?].map(Option::unwrap_or_default);
    let (weights, counts) = (ids.rows::<1>(weight_input)?, integers(required(list, "vcount")?)?);
    if counts.len() != bound.len() {
        return Err(place(list).malformed("it does not give weights for each vertex"));
    }
    let indices = integers(required(list, "v")?)?;
    let mut sets = indices.chunks_exact(stride(list)?);
    for ((count, &vertex), posed) in counts.into_iter().zip(bound).zip(posed) {
        for _ in 0..count {
            let set = sets.next().ok_or_else(|| place(list).cut_off("the last of its weights"))?;
            let [joint, weight] = offsets.map(|offset| set[offset]);
            let checked = |what, index: i64, count| {
                let in_range = usize::try_from(index).ok().filter(|&index| index < count);
                in_range.ok_or_else(|| place(list).out_of_range(what, index, count))
            };
            // Joint −1 is the bind shape itself.
            let joint =
                if joint == -1 { DAffine3::IDENTITY } else { joints[checked("joint", joint, joints.len())?] };
            posed.add(vertex, &joint, weights[checked("weight", weight, weights.len())?][0]);
        }
    }
    Ok(())
}
