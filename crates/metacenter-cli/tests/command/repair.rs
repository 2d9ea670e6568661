//! Files that need repair, and open boats.

use crate::support::*;

const NEEDS: &str = "wigley.stl wamv_base.stl ship_light.gltf kenney_boat_large.obj rm3_float.stl volturnus_semi.stl \
    dave_cheetah.obj 3DBenchy.3mf";
const CLEAN: &str = "dtmb5415.stl duck.glb fuze.ply kenney_canoe.glb";

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn damaged_and_open_hulls_have_their_volumes() {
    for (line, volume, share) in [
        ("wigley.stl --waterline 0", 0.00276892, 2e-6),
        ("wamv_base.stl --waterline 0.2", 0.483, 0.02),
        ("ship_light.gltf --waterline 0.6 --flooded", 3.52, 0.02),
        ("kenney_boat_large.obj --waterline 1.5 --flooded", 152.4, 0.02),
        ("kenney_canoe.glb --waterline 0.08", 0.0194998, 3e-6),
        ("kenney_canoe.glb --waterline 0.08 --flooded", 0.0150272, 4e-6),
        ("3DBenchy.3mf --waterline 0.010", 8.876559e-6, 1e-6),
    ] {
        near(&json(&format!("hydrostatics hulls/{line}"))["rows"][0]["volume"], volume, share * volume);
    }
}

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn single_skin_floats_as_if_decked_and_takes_water_at_its_gunwale() {
    let answer = json("gz hulls/wigley.stl --floats-at 0 --gm 0.005");
    let repairs = answer["repairs"].to_string();
    assert!(repairs.contains("to point outward") && repairs.contains("closed the open deck"), "{repairs}");
    // The gunwale is 0.04 above the water and 0.05 from the centre line, and the sides are nearly upright.
    near(&answer["downflooding_angle_deg"], 0.8f64.atan().to_degrees(), 1.5);
    assert!(
        json("float hulls/wigley.stl --density 400")["warnings"].to_string().contains("counts it as solid")
    );
}

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn every_hull_loads_with_its_repairs_and_has_a_continuous_curve() {
    for name in [NEEDS, CLEAN].join(" ").split(' ') {
        let up = if name.starts_with("dave") { "--up z" } else { "" };
        let answer = json(&format!("gz hulls/{name} {up} --density 400 --fixed-trim --angles 0:180:0.5"));
        assert!(answer["repairs"].as_array().unwrap().is_empty() == CLEAN.contains(name), "{name}");
        let arms: Vec<f64> =
            answer["points"].as_array().unwrap().iter().map(|point| point["gz"].as_f64().unwrap()).collect();
        let greatest = arms.iter().fold(0.0, |most: f64, gz| most.max(gz.abs()));
        assert!(arms.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.2 * greatest), "{name}");
    }
}

const LEAKY: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 4 3\nf 2 3 4\n";

#[test]
fn repaired_mesh_is_written_and_then_needs_no_repair() {
    let folder = folder_with(&[("leaky.obj", LEAKY)]);
    refused(run_in(folder.path(), "inspect leaky.obj --strict"), "would have closed a hole with 3 edges");
    assert!(
        json_in(folder.path(), "hydrostatics leaky.obj --waterline 0.1")["warnings"][0]
            .as_str()
            .unwrap()
            .contains("below the waterline")
    );
    for name in ["a.obj", "a.STL", "a.ply"] {
        json_in(folder.path(), &format!("inspect leaky.obj --write {name}"));
        near(&json_in(folder.path(), &format!("inspect {name} --strict"))["volume"], 1.0 / 6.0, 1e-12);
    }
}

#[test]
fn written_boat_is_upright_in_its_new_format() {
    let folder = tempfile::tempdir().unwrap();
    let draft = |shape: &str| {
        json_in(folder.path(), &format!("float {shape} --density 1400"))["rests"][0]["draft"].clone()
    };
    json_in(folder.path(), "inspect examples/shapes/dinghy.obj --write a.ply");
    json_in(folder.path(), "inspect a.ply --write b.obj");
    ["a.ply", "b.obj"]
        .into_iter()
        .for_each(|name| near(&draft(name), draft("examples/shapes/dinghy.obj").as_f64().unwrap(), 1e-9));
}

#[test]
fn half_hull_names_the_flag_that_mirrors_it() {
    let folder =
        folder_with(&[("half.obj", "v -3 1 0\nv 3 1 0\nv 0 0 0\nv 0 1 1\nf 1 3 4\nf 3 2 4\nf 2 1 4\n")]);
    refused(
        run_in(folder.path(), "inspect half.obj"),
        "looks like a half hull, open along its centre plane at z = 0; --mirror",
    );
    near(&json_in(folder.path(), "inspect half.obj --mirror")["volume"], 2.0, 1e-12);
}

#[test]
fn files_with_no_solid_name_the_cause_and_the_place() {
    for (name, text, words) in [
        ("a.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n", "only a sheet, around (1, 1, 0)"),
        ("b.stl", "", "the file is empty"),
        ("c.stl", "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n", "cut off at line"),
        ("d.obj", &LEAKY.replace("v 1 0 0", "v 1 nan 0"), "line 2 has a coordinate that is NaN"),
    ] {
        refused(run_in(folder_with(&[(name, text)]).path(), &format!("inspect {name}")), words);
    }
}

#[test]
fn size_that_suggests_wrong_units_gets_a_warning() {
    let folder = folder_with(&[("big.csv", "0,0\n3000,0\n0,900\n")]);
    assert!(
        json_in(folder.path(), "inspect big.csv")["warnings"][0]
            .as_str()
            .unwrap()
            .contains("units may be wrong")
    );
    near(&json_in(folder.path(), "inspect big.csv --units mm")["volume"], 1.35, 1e-12);
}

#[test]
fn example_dinghy_floats_dry_and_the_iceberg_rolls_over() {
    let dinghy = json("float examples/shapes/dinghy.obj --density 1400");
    assert!(
        dinghy["rests"][0]["freeboard"].as_f64().unwrap() > 0.2
            && dinghy["hollows"].as_array().unwrap().len() == 1
    );
    let rows = &json("hydrostatics examples/shapes/dinghy.obj --waterline 0.45:0.5:0.05")["rows"];
    assert!(rows[0]["swamped"] == false && rows[1]["swamped"] == true);
    assert_eq!(json("float examples/shapes/dinghy.obj --density 1400 --flooded")["outcome"], "sinks");
    assert!(
        json("float examples/shapes/iceberg.csv --density ice --fluid sea")["rests"][0]["tilt_deg"]
            .as_f64()
            .unwrap()
            > 45.0
    );
}

#[test]
fn repair_keeps_the_boat() {
    for (line, volume) in [
        ("stepped_block.obj", 68.0),
        ("barge_patches.obj", 96.0),
        ("hull_sections.obj", 10.44),
        ("both_halves.stl", 10.5792),
        ("half_hull.stl --mirror", 10.5792),
        ("half_hull_rudder.stl --mirror", 10.6032),
        ("half_catamaran.obj --mirror", 15.84),
        ("many_parts.glb", 216.0 + 8825.0 * 0.04 * 0.04 * 0.03),
    ] {
        let answer = json(&format!("inspect inputs/{line}"));
        near(&answer["volume"], volume, 1e-6 * volume);
        assert_eq!(warnings(&answer), "", "{line}");
    }
    let rest = &json("float inputs/two_sided_hull.obj --mass 3000 --cog 3,0.3,-1")["rests"][0];
    near(&rest["draft"], 0.25, 1e-9);
    near(&rest["freeboard"], 0.75, 1e-9);
}

#[test]
fn part_of_a_hull_never_passes_for_the_whole() {
    for name in ["half_hull.stl", "half_hull_rudder.stl", "half_catamaran.obj", "quarter_hull.stl"] {
        refused(run(&format!("inspect inputs/{name}")), "--mirror");
    }
    assert!(warnings(&json("inspect inputs/quarter_hull.stl --mirror")).contains("open at x = 0"));
}

#[test]
fn size_that_is_doubtful_for_its_load_names_the_flag() {
    for load in ["--density pla", "--density 1240 --wall 1mm --infill 10", "--density oak", "--mass 10"] {
        let line = format!("float inputs/print_in_mm.stl {load}");
        assert!(warnings(&json(&line)).contains("--units mm"), "{load}");
        for unit in ["mm", "m"] {
            assert!(!warnings(&json(&format!("{line} --units {unit}"))).contains("--units"), "{load}");
        }
    }
    assert_eq!(
        warnings(&json("float inputs/print_in_mm.stl --floats-at 5 --gm 1")).matches("--units").count(),
        0
    );
}
