//! Where the joints of glTF's skins stand.

use std::collections::HashMap;

use glam::{DAffine3, DMat4};

use super::accessor::Accessors;
use super::document::{Document, lookup};
use crate::read::{Place, ReadError, Result, limits};

#[derive(Default)]
pub struct Skeletons {
    /// Of all nodes, since a joint need not be in the scene. Filled on first use.
    parents: Option<HashMap<usize, usize>>,
    /// World transforms by node, which are `None` while they are being worked out.
    transforms: HashMap<usize, Option<DAffine3>>,
    skins: HashMap<usize, Vec<DAffine3>>,
}

impl Skeletons {
    /// Each joint's world transform times its inverse bind matrix.
    pub fn joints(&mut self, skin: usize, accessors: &mut Accessors, user: &Place) -> Result<&[DAffine3]> {
        if !self.skins.contains_key(&skin) {
            let (document, place) = (accessors.document, Place::item(format!("skin {skin}")));
            let json = lookup(&document.skins, "skin", skin, user)?;
            let inverse_binds =
                json.inverse_bind_matrices.map(|i| accessors.open(i, 16, &place)).transpose()?;
            if inverse_binds.as_ref().is_some_and(|all| all.count < json.joints.len() || !all.has_data()) {
                return Err(place.malformed("it has fewer inverse bind matrices than joints"));
            }
            let mut joints = Vec::new();
            for (i, &node) in json.joints.iter().enumerate() {
                lookup(&document.nodes, "node", node, &place)?;
                let inverse_bind =
                    inverse_binds.as_ref().map_or(DMat4::IDENTITY, |all| DMat4::from_cols_array(&all.get(i)));
                joints.push(self.world(document, node, 0)? * DAffine3::from_mat4(inverse_bind));
            }
            self.skins.insert(skin, joints);
        }
        Ok(&self.skins[&skin])
    }

    fn world(&mut self, document: &Document, node: usize, depth: usize) -> Result<DAffine3> {
        limits::DEPTH.check(depth)?;
        if let Some(known) = self.transforms.get(&node) {
            return known.ok_or_else(|| ReadError::Cycle { place: Place::item(format!("node {node}")) });
        }
        self.transforms.insert(node, None);
        let parents = self.parents.get_or_insert_with(|| {
            let nodes = document.nodes.iter().enumerate();
            nodes.flat_map(|(parent, node)| node.children.iter().map(move |&child| (child, parent))).collect()
        });
        let above = match parents.get(&node) {
            Some(&parent) => self.world(document, parent, depth + 1)?,
            None => DAffine3::IDENTITY,
        };
        let world = above * document.nodes[node].transform();
        self.transforms.insert(node, Some(world));
        Ok(world)
    }
}
