use serde_json::{Value, json};

use crate::{samples::gltf, *};

fn read(document: &Value) -> TriangleMesh {
    mesh("a.gltf", document.to_string())
}

fn plain(extra: &[u8]) -> Value {
    gltf(json!([{"mesh": 0}]), extra)
}

fn add_accessor(document: &mut Value, accessor: Value) {
    document["accessors"].as_array_mut().unwrap().push(accessor);
}

#[test]
fn nested_transforms_apply_in_full_precision() {
    let parent = json!({"children": [1], "translation": [100_000.001, 0, 0], "rotation": [0, 0, 0.6, 0.6]});
    let child = json!({"mesh": 0, "matrix": [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1]});
    assert_bounds(&read(&gltf(json!([parent, child]), &[])), [99_998.001, 1.0, 0.0], [100_000.001, 3.0, 3.0]);
}

#[test]
fn mirrored_nodes_keep_a_positive_volume() {
    let nodes = json!([{"mesh": 0, "scale": [-2, 1, 1], "children": [1]}, {"mesh": 0, "scale": [1, -3, 1]}]);
    assert_volume(&read(&gltf(nodes, &[])), 8.0);
}

#[test]
fn only_the_default_scene_is_read() {
    let mut document = gltf(json!([{"mesh": 0}, {"mesh": 0, "scale": [5, 1, 1]}]), &[]);
    document["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}]);
    document["scene"] = 1.into();
    assert_volume(&read(&document), 5.0);
}

#[test]
fn skinned_mesh_ignores_its_node_transform() {
    assert_volume(&read(&gltf(json!([{"mesh": 0, "skin": 0, "scale": [5, 1, 1]}]), &[])), 1.0);
}

/// Every vertex has these weights for joints 0 and 1, which are nodes 1 and 2, each in a set of its own.
fn skinned(nodes: Value, weights: [u8; 2]) -> Value {
    let sets = [0, 1].map(|set| [[set as u8, 9, 9, 9].repeat(4), [weights[set], 0, 0, 0].repeat(4)].concat());
    let mut document = gltf(nodes, &sets.concat());
    for i in 0..4 {
        let accessor = json!({"bufferView": 2, "byteOffset": 16 * i, "componentType": 5121, "normalized": i % 2 == 1, "count": 4, "type": "VEC4"});
        add_accessor(&mut document, accessor);
    }
    document["meshes"][0]["primitives"][0]["attributes"] =
        json!({"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3, "JOINTS_1": 4, "WEIGHTS_1": 5});
    document["skins"] = json!([{"joints": [1, 2]}]);
    document
}

#[test]
fn skin_blends_every_set_of_joints_also_outside_the_scene() {
    let nodes = json!([{"mesh": 0, "skin": 0, "scale": [7, 7, 7]}, {}, {"scale": [3, 1, 1]}, {"children": [2], "scale": [3, 1, 1]}]);
    // A quarter of 1 and three quarters of 9, from weights that do not add up to one.
    let mesh = read(&skinned(nodes, [50, 150]));
    assert_volume(&mesh, 7.0);
    assert_bounds(&mesh, [0.0; 3], [7.0, 2.0, 3.0]);
}

#[test]
fn mirroring_joint_keeps_a_positive_volume() {
    assert_volume(&read(&skinned(json!([{"mesh": 0, "skin": 0}, {"scale": [1, -2, 1]}, {}]), [255, 0])), 2.0);
}

#[test]
fn faulty_skins_are_named() {
    let nodes = json!([{"mesh": 0, "skin": 0}, {}, {}]);
    assert_warns(
        &parse("a.gltf", skinned(nodes.clone(), [0, 0]).to_string()).unwrap().warnings,
        "no weights",
    );
    for (pointer, value, words) in [
        ("/skins/0/joints", json!([1]), "refers to joint 1"),
        ("/skins/0/joints", json!([1, 8]), "skin 0 refers to node 8"),
        ("/nodes/2", json!({"children": [2]}), "node 2 contains itself"),
        ("/accessors/3/count", json!(3), "another number of vertices"),
    ] {
        let mut document = skinned(nodes.clone(), [1, 1]);
        *document.pointer_mut(pointer).unwrap() = value;
        assert_refused("a.gltf", document.to_string(), words);
    }
}

#[test]
fn hidden_node_hides_all_below_it() {
    let shown = |visible| json!({"KHR_node_visibility": {"visible": visible}});
    let nodes = json!([
        {"mesh": 0, "children": [1], "extensions": {"KHR_node_visibility": {}}},
        {"mesh": 0, "children": [2], "extensions": shown(false)},
        {"mesh": 0, "extensions": shown(true)},
    ]);
    let mut document = gltf(nodes, &[]);
    document["extensionsRequired"] = json!(["KHR_node_visibility"]);
    assert_volume(&read(&document), 1.0);
    document["nodes"][0]["extensions"] = shown(false);
    assert_refused("a.gltf", document.to_string(), "is hidden");
}

#[test]
fn gpu_instances_are_placed_inside_their_node() {
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2, "SCALE": 2}}});
    let nodes = json!([{"mesh": 0, "scale": [2, 1, 1], "extensions": instancing}]);
    let mut document = gltf(nodes, &samples::floats(&[1.0, 1.0, 1.0, -3.0, 1.0, 1.0]));
    add_accessor(&mut document, json!({"bufferView": 2, "componentType": 5126, "count": 2, "type": "VEC3"}));
    assert_volume(&read(&document), 8.0);
    assert_bounds(&read(&document), [-12.0, 1.0, 1.0], [4.0, 3.0, 4.0]);
}

#[test]
fn strips_and_fans_keep_their_winding() {
    let mut document = plain(&[0, 2, 1, 3, 0, 2, 0, 2, 1, 3, 2]);
    let indices = |offset, count| json!({"bufferView": 2, "byteOffset": offset, "componentType": 5121, "count": count, "type": "SCALAR"});
    [indices(0, 6), indices(6, 5)].into_iter().for_each(|json| add_accessor(&mut document, json));
    let primitive = |mode, indices| json!({"attributes": {"POSITION": 0}, "mode": mode, "indices": indices});
    document["meshes"][0]["primitives"] = json!([primitive(5, 2), primitive(1, 1)]);
    assert_volume(&read(&document), 1.0);
    // The three faces at the origin balance the fourth, whose doubled area vector is (6, 3, 2).
    document["meshes"][0]["primitives"] = json!([primitive(6, 3)]);
    let normal: DVec3 = faces(&read(&document)).map(|[a, b, c]| (b - a).cross(c - a)).sum();
    assert_eq!(normal, DVec3::new(-6.0, -3.0, -2.0));
}

#[test]
fn sparse_values_replace_positions_and_morph_them() {
    let sparse = json!({"count": 1, "values": {"bufferView": 2}, "indices": {"bufferView": 2, "byteOffset": 12, "componentType": 5121}});
    let mut document = plain(&[samples::floats(&[0.0, 0.0, 6.0]), vec![3]].concat());
    document["accessors"][0]["sparse"] = sparse.clone();
    assert_volume(&read(&document), 2.0);
    add_accessor(&mut document, json!({"componentType": 5126, "count": 4, "type": "VEC3", "sparse": sparse}));
    document["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 2}]);
    document["meshes"][0]["weights"] = json!([0.5]);
    assert_volume(&read(&document), 3.0);
}

#[test]
fn quantized_positions_are_normalized() {
    let mut document = plain(&[0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 51]);
    document["accessors"][0] =
        json!({"bufferView": 2, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC3"});
    assert_bounds(&read(&document), [0.0; 3], [1.0, 1.0, 0.2]);
}

#[test]
fn faults_are_named() {
    for (pointer, value, words) in [
        ("/nodes/0", json!({"children": [0]}), "node 0 contains itself"),
        ("/nodes/0", json!({"mesh": 0, "rotation": [0, 0, 0, 0]}), "NaN"),
        ("/nodes/0/mesh", json!(3), "node 0 refers to mesh 3"),
        ("/accessors/0/count", json!(3), "refers to vertex 3"),
        ("/accessors/0/count", json!(u32::MAX), "cut off"),
        ("/asset/version", json!("1.0"), "glTF 2.0"),
        ("/extensionsRequired", json!(["EXT_mesh_hollowing"]), "`EXT_mesh_hollowing`"),
        ("/buffers/0/uri", json!("https://example.invalid/a.bin"), "a URL"),
        ("/buffers/0/uri", json!("%2Fa.bin"), "absolute path"),
    ] {
        let mut document = plain(&[]);
        document["extensionsRequired"] = json!(["KHR_texture_transform"]);
        *document.pointer_mut(pointer).unwrap() = value;
        assert_refused("a.gltf", document.to_string(), words);
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let nodes = (1..10_000).map(|i| json!({"children": [i]})).chain([json!({"mesh": 0})]).collect();
    assert_refused("a.gltf", gltf(nodes, &[]).to_string(), "256 levels");
}
