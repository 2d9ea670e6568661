//! glTF as its makers' tools compress it: glTF Transform 4.5 with Draco 1.5, and gltfpack 1.3.
//!
//! Each file holds a torus of radii 2 and 0.7, of 12 by 6 flat faces. A skin, a morph target or a second instance
//! doubles its volume.

use std::collections::HashSet;

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::json;

use crate::*;

/// Each with its number of tori, and the bits of its coordinates.
const FILES: [(&[u8], f64, i32); 8] = [
    // Edgebreaker, in three primitives that are each rounded to a grid of their own.
    (include_bytes!("compressed/draco_primitives.glb"), 1.0, 11),
    // Valence coding.
    (include_bytes!("compressed/draco_skin.glb"), 2.0, 16),
    // Sequential coding.
    (include_bytes!("compressed/draco_morph.glb"), 2.0, 14),
    // Normalised integers.
    (include_bytes!("compressed/draco_instances.glb"), 2.0, 14),
    // The EXT extension, in three meshes.
    (include_bytes!("compressed/meshopt_meshes.glb"), 1.0, 14),
    (include_bytes!("compressed/meshopt_skin.glb"), 2.0, 14),
    // The KHR extension, with version 1 of the codec, and the exponential and quaternion filters.
    (include_bytes!("compressed/meshopt_instances.glb"), 2.0, 14),
    (include_bytes!("compressed/meshopt_morph.glb"), 2.0, 14),
];

#[test]
fn compressed_torus_is_closed_and_has_its_volume() {
    let section = 1.5 * 3f64.sqrt() * 0.7 * 0.7;
    for (bytes, tori, bits) in FILES {
        let file = parse("a.glb", bytes).unwrap();
        assert!(file.warnings.is_empty() && file.to_shape().unwrap().repairs.is_empty());
        // Rounding moves the surface by up to half a step, of a grid 5.4 across, on a tube of radius 0.6.
        assert_solid(&file, tori * 12.0 * section, 5.4 / 0.6 / 2f64.powi(bits));
    }
}

#[test]
fn cracks_are_closed_also_where_doubled_faces_hide_them() {
    let file = parse("a.glb", include_bytes!("compressed/draco_two_sided.glb")).unwrap();
    let distinct: HashSet<_> = file.mesh.vertices.iter().map(|vertex| vertex.map(f64::to_bits)).collect();
    assert_eq!(distinct.len(), 12 * 6);
}

#[test]
fn meshopt_index_sequence_is_read_and_its_fallback_is_not() {
    let sequence = [209, 0, 8, 2, 2, 4, 8, 6, 4, 4, 10, 12, 2, 0, 0, 0, 0];
    let mut document = samples::gltf(json!([{"mesh": 0}]), &sequence);
    let meshopt = json!({"buffer": 0, "byteOffset": 60, "byteLength": sequence.len(), "byteStride": 2, "count": 12, "mode": "INDICES"});
    document["bufferViews"][1] =
        json!({"buffer": 1, "byteLength": 24, "extensions": {"KHR_meshopt_compression": meshopt}});
    document["buffers"].as_array_mut().unwrap().push(json!({"byteLength": 24, "uri": "missing.bin"}));
    document["accessors"][1]["componentType"] = 5123.into();
    assert_volume(&mesh("a.gltf", document.to_string()), 1.0);

    document["bufferViews"][1]["byteLength"] = 1_800_000_000.into();
    document["bufferViews"][1]["extensions"]["KHR_meshopt_compression"]["count"] = 900_000_000.into();
    assert_refused("a.gltf", document.to_string(), "meshopt data is damaged");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::with_cases(300) })]

    #[test]
    fn damaged_data_is_refused_or_sound(edits in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4)) {
        for (bytes, ..) in FILES {
            let (mut bytes, start) = (bytes.to_vec(), 28 + usize::from(u16::from_le_bytes([bytes[12], bytes[13]])));
            let data = &mut bytes[start..];
            edits.iter().for_each(|(at, byte)| data[at.index(data.len())] = *byte);
            damage::check("a.glb", &bytes);
        }
    }
}
