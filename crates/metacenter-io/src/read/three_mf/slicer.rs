//! Which parts of a slicer's project are material.
//!
//! PrusaSlicer and its forks name runs of an object's triangles, and Bambu Studio and its forks name an object's
//! components. Both do so in a file of settings beside the model. Cura marks the object itself.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use super::package::Package;
use super::tag::{Tag, for_each_tag};
use crate::TriangleMesh;
use crate::read::{Result, error::quote, scene::Part, text};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Material,
    /// It is cut out of the material of its own object.
    Negative,
    /// It only steers the slicer.
    Aid,
}

/// A run of triangles, with both ends included.
pub struct Volume {
    first: i64,
    last: i64,
    role: Role,
}

#[derive(Default)]
pub struct Settings {
    /// By the id of their object.
    pub volumes: BTreeMap<i64, Vec<Volume>>,
    /// By the ids of an object and of its component. One mesh may serve as several components, in several roles.
    components: HashMap<(i64, i64), VecDeque<Role>>,
    unknown_kinds: BTreeSet<String>,
}

impl Settings {
    pub fn read(package: &mut Package) -> Result<Self> {
        // Forks write the same settings under their own name too.
        let runs =
            package.paths().filter(|path| path.starts_with("metadata/") && path.ends_with("_model.config"));
        let runs = runs.min_by_key(|&path| (path != "metadata/slic3r_pe_model.config", path));
        let components = package.paths().find(|&path| path == "metadata/model_settings.config");
        let paths: Vec<String> = runs.into_iter().chain(components).map(String::from).collect();
        let mut settings = Self::default();
        for path in paths {
            settings.read_file(&path, &text::decode(&package.unpack(&path)?)?)?;
        }
        Ok(settings)
    }

    fn read_file(&mut self, path: &str, xml: &str) -> Result<()> {
        // The object that is open, and whether its last volume is.
        let (mut object, mut in_volume) = (None, false);
        for_each_tag(path, xml, |tag| {
            match (tag.name(), object) {
                ("object", _) => (object, in_volume) = (Some(tag.id("id")?), false),
                ("volume" | "part", Some(object)) => {
                    let role = tag.attribute("subtype")?.map(|kind| self.role(&kind));
                    in_volume = tag.attribute("firstid")?.is_some();
                    if in_volume {
                        let (first, last) = (tag.id("firstid")?, tag.id("lastid")?);
                        let volume = Volume { first, last, role: role.unwrap_or(Role::Material) };
                        self.volumes.entry(object).or_default().push(volume);
                    } else if let Some(role) = role {
                        self.components.entry((object, tag.id("id")?)).or_default().push_back(role);
                    }
                }
                ("metadata", Some(object)) if in_volume => {
                    let value = || tag.attribute("value").map(Option::unwrap_or_default);
                    let is_kind = match tag.attribute("key")?.as_deref() {
                        Some("volume_type" | "part_type") => true,
                        // Older files have only this key. Newer ones have it too, for any volume but material.
                        Some("modifier") if value()? == "1" => false,
                        _ => return Ok(()),
                    };
                    let role = if is_kind { self.role(&value()?) } else { Role::Aid };
                    let volume = self.volumes.get_mut(&object).and_then(|volumes| volumes.last_mut());
                    if let Some(volume) = volume.filter(|volume| is_kind || volume.role == Role::Material) {
                        volume.role = role;
                    }
                }
                _ => {}
            }
            Ok(())
        })
    }

    fn role(&mut self, kind: &str) -> Role {
        match kind {
            "ModelPart" | "normal_part" => Role::Material,
            "NegativeVolume" | "negative_part" => Role::Negative,
            "ParameterModifier" | "SupportEnforcer" | "SupportBlocker" => Role::Aid,
            "modifier_part" | "support_enforcer" | "support_blocker" => Role::Aid,
            _ => {
                self.unknown_kinds.insert(quote(kind));
                Role::Aid
            }
        }
    }

    /// The role of an object's next component of this id, if the settings give one.
    pub fn next_role(&mut self, object: i64, component: i64) -> Option<Role> {
        let roles = self.components.get_mut(&(object, component))?;
        if roles.len() > 1 { roles.pop_front() } else { roles.front().copied() }
    }

    pub fn warnings(&self) -> Vec<String> {
        let warning = |kind| {
            format!("a slicer's part of the unknown kind {kind} was left out, as if it were a modifier")
        };
        self.unknown_kinds.iter().take(3).map(warning).collect()
    }
}

pub fn is_printable(item: &Tag) -> Result<bool> {
    Ok(!matches!(item.attribute("printable")?.as_deref(), Some("0" | "false")))
}

pub fn is_cura_aid(metadata: &Tag) -> Result<bool> {
    let aids = ["cura:anti_overhang_mesh", "cura:support_mesh", "cura:infill_mesh", "cura:cutting_mesh"];
    let is_set = || metadata.text().eq_ignore_ascii_case("true") || metadata.text() == "1";
    Ok(metadata.attribute("name")?.is_some_and(|name| aids.contains(&name.as_str()) && is_set()))
}

/// Leaves only the material in an object's mesh, and returns its negative volumes.
pub fn split(object: &mut Part, mut volumes: Vec<Volume>) -> Result<Vec<TriangleMesh>> {
    if volumes.iter().all(|volume| volume.role == Role::Material) {
        return Ok(Vec::new());
    }
    volumes.sort_by_key(|volume| volume.first);
    let (all, mut material, mut negatives, mut next) = (&object.mesh.triangles, Vec::new(), Vec::new(), 0);
    for Volume { first, last, role } in volumes {
        if !(next as i64 <= first && first <= last && last < all.len() as i64) {
            let count = all.len();
            let problem =
                format!("the slicer's volume of triangles {first} to {last} does not fit its {count}");
            return Err(object.place.clone().malformed(problem));
        }
        material.extend_from_slice(&all[next..first as usize]);
        next = last as usize + 1;
        match (role, &all[first as usize..next]) {
            (Role::Material, run) => material.extend_from_slice(run),
            (Role::Negative, run) => negatives.push(subset(&object.mesh, run)),
            (Role::Aid, _) => {}
        }
    }
    material.extend_from_slice(&all[next..]);
    object.mesh = subset(&object.mesh, &material);
    Ok(negatives)
}

/// Some of a mesh's triangles, with only the vertices that they use.
fn subset(mesh: &TriangleMesh, triangles: &[[u32; 3]]) -> TriangleMesh {
    let (mut vertices, mut copied) = (Vec::new(), foldhash::HashMap::default());
    let mut copy = |corner: u32| {
        *copied.entry(corner).or_insert_with(|| {
            vertices.push(mesh.vertices[corner as usize]);
            vertices.len() as u32 - 1
        })
    };
    let triangles = triangles.iter().map(|triangle| triangle.map(&mut copy)).collect();
    TriangleMesh { vertices, triangles }
}
