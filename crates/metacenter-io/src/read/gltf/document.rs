//! The geometry in glTF's JSON, and the GLB container.

use std::collections::BTreeMap;

use serde::{Deserialize, de::IgnoredAny};

use crate::read::{Place, ReadError, Result, error::quote, text};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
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

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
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
    pub extensions: BTreeMap<String, IgnoredAny>,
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
}

#[derive(Deserialize)]
pub struct Buffer {
    pub uri: Option<String>,
}

pub const DRACO: &str = "KHR_draco_mesh_compression";

/// Returns the document, and the binary chunk of a GLB file.
pub fn parse(bytes: &[u8]) -> Result<(Document, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let json = text::decode(json);
    let json = json.trim_end_matches('\0');
    let invalid = |error: serde_json::Error| match error.is_eof() {
        true => Place::Line(error.line()).cut_off("the end of the JSON"),
        false => Place::item("the glTF JSON").malformed(error),
    };
    let preamble: Preamble = serde_json::from_str(json).map_err(invalid)?;
    if !preamble.asset.version.starts_with('2') {
        return Err(other_version(&preamble.asset.version));
    }
    // Extensions that are read, or that change only how a surface looks.
    let harmless = ["mesh_gpu_instancing", "mesh_quantization", "material", "texture", "light", "technique"];
    if let Some(name) =
        preamble.extensions_required.iter().find(|name| !harmless.iter().any(|h| name.contains(h)))
    {
        return Err(unsupported(name));
    }
    Ok((serde_json::from_str(json).map_err(invalid)?, binary))
}

pub fn unsupported(extension: &str) -> ReadError {
    let decompress = "export without compression, or unpack it with `gltf-transform copy in.glb out.glb`";
    let (feature, cure) = match extension {
        DRACO => ("Draco compression".into(), decompress),
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => ("meshopt compression".into(), decompress),
        _ => (format!("the required extension {}", quote(extension)), "export without it"),
    };
    ReadError::Unsupported { feature, cure }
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
