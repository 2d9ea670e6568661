//! What holds for every format.

use metacenter::Axis;
use metacenter_io::read_mesh;

use crate::*;

#[test]
fn every_format_gives_the_tetrahedron_also_gzipped_and_in_upper_case() {
    for (name, bytes) in samples::all() {
        let file = parse(&name.to_uppercase(), &bytes).unwrap();
        assert_volume(&file.mesh, 1.0);
        assert_bounds(&file.mesh, [0.0; 3], [1.0, 2.0, 3.0]);
        let conventions = match name {
            "a.gltf" | "a.glb" | "a.dae" => (Some(1.0), Axis::Y),
            "a.gdf" | "a.mar" => (Some(1.0), Axis::Z),
            "a.obj" => (None, Axis::Y),
            "a.3mf" => (Some(0.001), Axis::Z),
            _ => (None, Axis::Z),
        };
        assert_eq!((file.meters_per_unit, file.up), conventions);
        if !name.ends_with(".gz") {
            assert_eq!(parse(&format!("{name}.GZ"), samples::gzip(&bytes)).unwrap(), file);
        }
    }
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for (name, text) in samples::texts(0.0) {
        for end in ["\n", "\r\n", "\r", " \n\n"] {
            let text = text.replace('\n', end);
            let marked = format!("\u{feff}{text}");
            let mut encodings = vec![text.chars().map(|c| c as u8).collect::<Vec<_>>()];
            for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                encodings.push(marked.encode_utf16().flat_map(unit).collect());
                let unmarked = parse(name, text.encode_utf16().flat_map(unit).collect::<Vec<_>>());
                assert!(
                    unmarked.unwrap_err().to_string().contains("UTF-16 with no byte-order mark"),
                    "{name}"
                );
            }
            encodings.extend([text.into(), marked.into()]);
            encodings.iter().for_each(|bytes| assert_volume(&mesh(name, bytes), 1.0));
        }
    }
}

#[test]
fn part_100_km_from_the_origin_keeps_its_digits() {
    for (name, text) in samples::texts(100_000.123_456_7) {
        assert_bounds(&mesh(name, text), [100_000.123_456_7, 0.0, 0.0], [100_001.123_456_7, 2.0, 3.0]);
    }
}

#[test]
fn bad_coordinates_are_refused_with_their_line() {
    for ((name, text), line) in samples::texts(0.0).into_iter().zip([5, 4, 13]) {
        for bad in ["0 NaN 0", "0 -inf 0", "0 1e200 0"] {
            assert_refused(name, text.replace("0 2 0", bad), &format!("line {line} has a coordinate"));
        }
        assert_refused(name, text.replace("0 2 0", "0 2,5 0"), "decimal point");
    }
}

#[test]
fn files_that_hold_no_mesh_say_what_they_are() {
    for (name, _) in samples::all() {
        assert_refused(name, "", "empty");
        assert_refused(name, "version https://git-lfs.github.com/spec/v1\nsize 1\n", "git lfs pull");
    }
    assert_refused("a.step", "ISO", ".stl, .obj, .gltf, .glb, .ply or .3mf");
    assert_refused("v1.2/hull", "solid", "no extension");
    assert_refused("ring.svg", "<svg/>", "is read as a 2D outline");
    assert_refused("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", "no triangles");
}

#[test]
fn paths_lead_to_files_and_their_siblings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gltf");
    assert!(matches!(read_mesh(folder.path()), Err(ReadError::Folder)));
    assert!(matches!(read_mesh(&path), Err(ReadError::NotFound)));
    let mut document = samples::gltf(serde_json::json!([{"mesh": 0}]), &[]);
    document["buffers"][0]["uri"] = "my%20hull.bin".into();
    std::fs::write(&path, document.to_string()).unwrap();
    assert!(matches!(read_mesh(&path), Err(ReadError::Sibling { name, .. }) if name == "my hull.bin"));
    std::fs::write(folder.path().join("my hull.bin"), samples::gltf_buffer(&[])).unwrap();
    assert_volume(&read_mesh(&path).unwrap().mesh, 1.0);
}
