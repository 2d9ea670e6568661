//! The geometry in glTF's JSON, and the GLB container.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat4, DQuat, DVec3};
use serde::Deserialize;

use crate::read::{Place, ReadError, Result, error::quote, text};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Buffer>,
}

/// What says whether the rest can be read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Preamble {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
struct Asset {
    version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub weights: Option<Vec<f64>>,
    pub matrix: Option<[f64; 16]>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extensions: NodeExtensions,
}

impl Node {
    pub fn transform(&self) -> DAffine3 {
        match self.matrix {
            Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(&matrix)),
            None => compose(self.translation, self.rotation, self.scale),
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.extensions.visibility.as_ref().is_some_and(|visibility| visibility.visible == Some(false))
    }
}

pub fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DAffine3 {
    // Rounded quaternions are not quite of unit length, and would scale the mesh.
    let rotation = rotation.map_or(DQuat::IDENTITY, |q| DQuat::from_array(q).normalize());
    let translation = translation.map_or(DVec3::ZERO, DVec3::from);
    DAffine3::from_scale_rotation_translation(scale.map_or(DVec3::ONE, DVec3::from), rotation, translation)
}

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
    #[serde(rename = "KHR_node_visibility")]
    pub visibility: Option<Visibility>,
}

#[derive(Deserialize)]
pub struct Visibility {
    pub visible: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<usize>,
    pub inverse_bind_matrices: Option<usize>,
}

/// Accessors by the name of what they hold.
pub type Attributes = BTreeMap<String, usize>;

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
    pub weights: Vec<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub mode: Option<u32>,
    pub targets: Vec<Attributes>,
    pub extensions: PrimitiveExtensions,
}

#[derive(Default, Deserialize)]
pub struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Draco>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draco {
    pub buffer_view: usize,
    /// The ids that the attributes have in the compressed data.
    pub attributes: BTreeMap<String, u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<usize>,
    #[serde(default)]
    pub byte_offset: usize,
    pub component_type: u32,
    #[serde(default)]
    pub normalized: bool,
    pub count: usize,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: usize,
    pub indices: SparseData,
    pub values: SparseData,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseData {
    pub buffer_view: usize,
    #[serde(default)]
    pub byte_offset: usize,
    #[serde(default)]
    pub component_type: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
    #[serde(default)]
    pub extensions: ViewExtensions,
}

#[derive(Default, Deserialize)]
pub struct ViewExtensions {
    #[serde(rename = "KHR_meshopt_compression")]
    pub meshopt: Option<Meshopt>,
    #[serde(rename = "EXT_meshopt_compression")]
    pub older_meshopt: Option<Meshopt>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meshopt {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: usize,
    pub count: usize,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
pub struct Buffer {
    pub uri: Option<String>,
}

/// Extensions that are read, or that leave the surface where it is.
const KNOWN_EXTENSIONS: [&str; 10] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_node_visibility",
    "KHR_xmp_json_ld",
];
/// An extension with one of these in its name changes only how a surface looks.
const APPEARANCE: [&str; 4] = ["material", "texture", "light", "technique"];

/// Returns the document, and the binary chunk of a GLB file.
pub fn parse(bytes: &[u8]) -> Result<(Document, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let json = text::decode(json)?;
    let json = json.trim_end_matches('\0');
    let invalid = |error: serde_json::Error| match error.is_eof() {
        true => Place::Line(error.line()).cut_off("the end of the JSON"),
        false => Place::item("the glTF JSON").malformed(error),
    };
    let preamble: Preamble = serde_json::from_str(json).map_err(invalid)?;
    if !preamble.asset.version.starts_with('2') {
        return Err(other_version(&preamble.asset.version));
    }
    let is_known =
        |name: &str| KNOWN_EXTENSIONS.contains(&name) || APPEARANCE.iter().any(|word| name.contains(word));
    if let Some(name) = preamble.extensions_required.iter().find(|name| !is_known(name)) {
        let feature = format!("the required extension {}", quote(name));
        return Err(ReadError::Unsupported { feature, cure: "export without it" });
    }
    Ok((serde_json::from_str(json).map_err(invalid)?, binary))
}

fn other_version(version: &str) -> ReadError {
    ReadError::Unsupported { feature: format!("glTF version {}", quote(version)), cure: "export as glTF 2.0" }
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let slice = |at: usize, length: usize| {
        let slice = bytes.get(at..at.saturating_add(length));
        slice.ok_or_else(|| {
            Place::Byte(bytes.len()).cut_off(format!("the end of the {length} bytes from byte {at}"))
        })
    };
    let word = |at| slice(at, 4).map(|b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as usize);
    if word(4)? != 2 {
        return Err(other_version(&word(4)?.to_string()));
    }
    let length = slice(0, word(8)?)?.len();
    if slice(16, 4)? != b"JSON" {
        return Err(Place::Byte(16).malformed("the first chunk is not JSON"));
    }
    let json = slice(20, word(12)?)?;
    let next = 20 + json.len();
    let has_binary = next + 8 <= length && slice(next + 4, 4)? == b"BIN\0";
    Ok((json, if has_binary { Some(slice(next + 8, word(next)?)?) } else { None }))
}

/// Follows an index from `place` into one of the document's lists.
pub fn lookup<'a, T>(list: &'a [T], what: &'static str, index: usize, place: &Place) -> Result<&'a T> {
    list.get(index)
        .ok_or_else(|| place.clone().out_of_range(what, index.try_into().unwrap_or(i64::MAX), list.len()))
}
