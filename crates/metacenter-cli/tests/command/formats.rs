//! Files in each format, as people save them.

use serde_json::Value;

use crate::support::{json, json_in, near, refused, run};

/// Of the chined hull that several files hold.
const HULL: f64 = 10.5792;

/// Inspects a file that must give this volume, to this share of it, and no warning.
#[track_caller]
fn inspected(name: &str, volume: f64, share: f64) -> Value {
    let found = json(&format!("inspect inputs/{name}"));
    near(&found["volume"], volume, share * volume);
    assert_eq!(found["warnings"], serde_json::json!([]), "{name}");
    found
}

#[track_caller]
fn assert_size(found: &Value, size: &[f64]) {
    let bound = |end: &str, axis: usize| found["bounds"][end][axis].as_f64().unwrap();
    for (axis, &length) in size.iter().enumerate() {
        near(&(bound("max", axis) - bound("min", axis)).into(), length, 1e-6);
    }
}

#[test]
fn compressed_gltf_is_read() {
    inspected("draco.glb", HULL, 1e-3);
    inspected("meshopt.glb", HULL, 1e-3);
}

#[test]
fn gltf_is_posed_by_its_skin_and_hidden_nodes_are_left_out() {
    assert_size(&inspected("skinned.glb", 1.5, 1e-9), &[3.0, 0.5, 1.0]);
    inspected("hidden_node.glb", HULL, 1e-6);
}

#[test]
fn only_the_material_of_a_slicers_project_counts() {
    for (name, volume) in
        [("negative_volume", 23.2), ("negative_part", 23.2), ("modifier", 36.0), ("not_printable", 36.0)]
    {
        inspected(&format!("{name}.3mf"), volume * 1e-6, 1e-9);
    }
}

#[test]
fn shape_that_needs_another_3mf_extension_is_refused() {
    refused(run("inspect inputs/required_extension.3mf"), "urn:example:hollowing");
    refused(run("inspect inputs/slice_stack.3mf"), "slices");
}

#[test]
fn drawings_give_the_section_that_they_show() {
    for (name, area) in [
        ("background", 0.0078),
        ("markers", 0.0078),
        ("strokes", 0.0066),
        ("height_only", 0.0078),
        ("touching_hole", 0.0072),
    ] {
        inspected(&format!("{name}.svg"), area, 1e-6);
    }
    // The gap of 1 µm leaves a sliver along a side that is 60 mm high.
    inspected("segments.svg", 0.0078, 1e-6 * 0.06 / 0.0078);
}

#[test]
fn lists_of_points_have_their_units_and_stand_upright() {
    for name in ["x_in_mm", "unit_row", "y_z", "z_y"] {
        assert_size(&inspected(&format!("{name}.csv"), 0.7, 1e-9), &[1.6, 0.5]);
    }
    inspected("inches.csv", 1120.0 * 0.0254 * 0.0254, 1e-9);
    refused(run("inspect inputs/thousands.csv"), "comma in `1,200` mark thousands");
}

#[test]
fn outline_of_the_most_points_is_read_under_a_heading() {
    let folder = tempfile::tempdir().unwrap();
    let step = std::f64::consts::TAU / 1e5;
    let point = |i: i32| format!("{},{}\n", (step * f64::from(i)).cos(), (step * f64::from(i)).sin());
    std::fs::write(
        folder.path().join("a.csv"),
        format!("x,y\n{}", (0..100_000).map(point).collect::<String>()),
    )
    .unwrap();
    near(&json_in(folder.path(), "inspect a.csv")["volume"], 5e4 * step.sin(), 1e-9);
}

#[test]
fn panel_meshes_need_no_flag_but_the_waterline() {
    for name in ["quarter.gdf", "half.mar", "whole.dat"] {
        assert_size(&inspected(name, HULL, 1e-9), &[8.0, 2.4, 1.0]);
        near(&json(&format!("hydrostatics inputs/{name} --waterline 0"))["rows"][0]["volume"], HULL, 1e-9);
    }
}

#[test]
fn collada_has_its_unit_and_its_up_axis() {
    let found = inspected("hull.dae", HULL, 1e-9);
    assert_size(&found, &[8.0, 2.4, 1.0]);
    assert_eq!(found["up"], "z");
}

#[test]
fn warped_face_gives_a_warning_with_the_volume_in_doubt() {
    // The fan gives 18, and the bilinear face 17.5.
    let found = json("inspect inputs/warped_quad.obj");
    let warning = found["warnings"][0].as_str().unwrap();
    assert!(warning.contains("not flat") && warning.contains("2.8%"), "{warning}");
}
