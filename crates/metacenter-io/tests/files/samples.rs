//! One tetrahedron, of unit volume, in every format.

use std::io::{Cursor, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

pub const VERTICES: [[f64; 3]; 4] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
pub const FACES: [[usize; 3]; 4] = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [0, 3, 2]];

pub fn all() -> Vec<(&'static str, Vec<u8>)> {
    let nodes = json!([{"children": [1], "rotation": [0, 0, 0, 1]}, {"mesh": 0, "scale": [1, 1, 1]}]);
    let objects = object(1, "model") + &assembly(2, &[r#"objectid="1" transform="1 0 0 0 1 0 0 0 1 0 0 0""#]);
    let mut all: Vec<_> = texts(0.0).map(|(name, text)| (name, text.into_bytes())).into();
    all.extend([
        ("binary.stl", binary_stl()),
        ("little.ply", binary_ply(false)),
        ("big.ply", binary_ply(true)),
        ("a.gltf", gltf(nodes.clone(), &[]).to_string().into()),
        ("a.glb", glb(gltf(nodes, &[]))),
        ("a.3mf", three_mf(&objects, r#"<item objectid="2"/>"#)),
        ("a.dae", collada(&geometry("g", TRIANGLES), "<node><instance_geometry url='#g'/></node>").into()),
        ("a.gdf", gdf().into()),
        ("a.mar", nemoh().into()),
        ("a.stl.gz", gzip(&binary_stl())),
    ]);
    all
}

/// The text formats, moved by `offset` along x.
pub fn texts(offset: f64) -> [(&'static str, String); 3] {
    let points = VERTICES.map(|[x, y, z]| format!("{} {y} {z}\n", x + offset));
    let facet = |face: [usize; 3]| face.map(|i| format!("vertex {}", points[i])).concat();
    let stl = FACES.map(|face| format!("facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n", facet(face)));
    let obj = FACES.map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1)).concat();
    let ply = FACES.map(|[a, b, c]| format!("3 {a} {b} {c}\n")).concat();
    [
        ("a.stl", format!("solid Bjørn\n{}endsolid Bjørn\n", stl.concat())),
        ("a.obj", format!("o Bjørn\nv {}{obj}", points.join("v "))),
        ("a.ply", ply_header("ascii") + &points.concat() + &ply),
    ]
}

pub const TRIANGLES: &str = "<triangles count='4'><input semantic='VERTEX' source='#v' offset='0'/>\
                             <p>0 2 1 0 1 3 1 2 3 0 3 2</p></triangles>";

pub fn source(id: &str, stride: usize, values: &[f64]) -> String {
    let (count, values) = (values.len() / stride, values.iter().map(|x| format!("{x} ")).collect::<String>());
    format!(
        "<source id='{id}'><float_array id='{id}-a'>{values}</float_array><technique_common>\
         <accessor source='#{id}-a' count='{count}' stride='{stride}'/></technique_common></source>\n"
    )
}

pub fn geometry(id: &str, faces: &str) -> String {
    geometry_of(id, &VERTICES, faces)
}

pub fn geometry_of(id: &str, vertices: &[[f64; 3]], faces: &str) -> String {
    format!(
        "<library_geometries><geometry id='{id}'><mesh>{}<vertices id='v'><input semantic='POSITION' source='#p'/>\
         </vertices>{faces}</mesh></geometry></library_geometries>\n",
        source("p", 3, &vertices.concat())
    )
}

pub fn collada(libraries: &str, nodes: &str) -> String {
    format!(
        "<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema'>{libraries}<library_visual_scenes>\
         <visual_scene id='unused'/><visual_scene id='s'>{nodes}</visual_scene></library_visual_scenes>\
         <scene><instance_visual_scene url='#s'/></scene></COLLADA>"
    )
}

fn gdf() -> String {
    let panel = |[a, b, c]: [usize; 3]| {
        [a, b, c, c].map(|i| VERTICES[i].map(|x| format!("{x} ")).concat()).join("\n")
    };
    format!("Bjørn\n1 9.81\n0 0\n4\n{}", FACES.map(panel).join("\n"))
}

fn nemoh() -> String {
    let points =
        [0, 1, 2, 3].map(|i| format!("{} {}\n", i + 1, VERTICES[i].map(|x| format!("{x} ")).concat()));
    let panels = FACES.map(|[a, b, c]| format!("{0} {1} {2} {0}\n", a + 1, b + 1, c + 1));
    format!("2 0\n{}0 0 0 0\n{}0 0 0 0\n", points.concat(), panels.concat())
}

pub fn floats(values: &[f64]) -> Vec<u8> {
    values.iter().flat_map(|&x| (x as f32).to_le_bytes()).collect()
}

pub fn binary_stl() -> Vec<u8> {
    let records =
        FACES.map(|face| [vec![0; 12], floats(&face.map(|i| VERTICES[i]).concat()), vec![0; 2]].concat());
    [format!("{:80}", "solid but binary").as_bytes(), &4u32.to_le_bytes(), &records.concat()].concat()
}

fn ply_header(format: &str) -> String {
    format!(
        "ply\nformat {format} 1.0\ncomment Bjørn\nelement vertex 4\nproperty float x\nproperty double y\n\
         property short z\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n"
    )
}

pub fn binary_ply(big_endian: bool) -> Vec<u8> {
    let mut bytes =
        ply_header(if big_endian { "binary_big_endian" } else { "binary_little_endian" }).into_bytes();
    let mut put =
        |little: &[u8]| if big_endian { bytes.extend(little.iter().rev()) } else { bytes.extend(little) };
    for [x, y, z] in VERTICES {
        put(&(x as f32).to_le_bytes());
        put(&y.to_le_bytes());
        put(&(z as i16).to_le_bytes());
    }
    for face in FACES {
        put(&[3]);
        face.iter().for_each(|&i| put(&(i as i32).to_le_bytes()));
    }
    bytes
}

pub fn gltf_buffer(extra: &[u8]) -> Vec<u8> {
    [&floats(&VERTICES.concat()), &FACES.concat().iter().map(|&i| i as u8).collect::<Vec<_>>(), extra]
        .concat()
}

/// The scene is node 0. Buffer view 2 holds `extra`.
pub fn gltf(nodes: Value, extra: &[u8]) -> Value {
    let uri = format!("data:application/octet-stream;base64,{}", STANDARD.encode(gltf_buffer(extra)));
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 7}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5121, "count": 12, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 48, "byteStride": 12},
            {"buffer": 0, "byteOffset": 48, "byteLength": 12},
            {"buffer": 0, "byteOffset": 60, "byteLength": extra.len()},
        ],
        "buffers": [{"byteLength": 60 + extra.len(), "uri": uri}],
    })
}

pub fn glb(mut document: Value) -> Vec<u8> {
    document["buffers"] = json!([{"byteLength": 60}]);
    let mut json = document.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |n: usize| (n as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(88 + json.len()), word(json.len()), *b"JSON"].concat();
    [header, json, [word(60), *b"BIN\0"].concat(), gltf_buffer(&[])].concat()
}

pub fn object(id: usize, kind: &str) -> String {
    let vertices = VERTICES.map(|[x, y, z]| format!(r#"<vertex x="{x}" y="{y}" z="{z}"/>"#)).concat();
    let faces = FACES.map(|[a, b, c]| format!(r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#)).concat();
    format!(
        "<object id='{id}' type='{kind}'><mesh>\n<vertices>{vertices}</vertices>\n\
         <triangles>{faces}</triangles></mesh></object>"
    )
}

pub fn assembly(id: usize, components: &[&str]) -> String {
    let components: String =
        components.iter().map(|attributes| format!("<component {attributes}/>")).collect();
    format!("<object id='{id}'><components>{components}</components></object>")
}

pub fn model(unit: &str, objects: &str, items: &str) -> String {
    format!(
        "<?xml version='1.0'?><model unit='{unit}'><resources>{objects}</resources><build>{items}</build></model>"
    )
}

pub fn three_mf(objects: &str, items: &str) -> Vec<u8> {
    zip(&[("3D/3dmodel.model", model("millimeter", objects, items).as_bytes())])
}

pub fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
