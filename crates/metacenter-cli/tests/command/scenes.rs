use crate::support::*;
use std::fs;

fn scene(text: &str, options: &str) -> (Run, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scene.toml"), text).unwrap();
    (run_in(folder.path(), &format!("simulate scene.toml {options}")), folder)
}

const CRATE: &str = "duration = 0.5\n[[body]]\nshape = \"box:1,0.4,1\"\ndensity = 650\n";

#[test]
fn example_scenes_end_as_they_say() {
    let crates = json("simulate examples/scenes/crates.toml");
    [-0.06, -1.5, -2.8]
        .into_iter()
        .enumerate()
        .for_each(|(index, y)| near(&crates["bodies"][index]["position"][1], y, 1e-3));
    let logs = json("simulate examples/scenes/square.toml");
    [45.0, 0.0]
        .into_iter()
        .enumerate()
        .for_each(|(index, tilt)| near(&logs["bodies"][index]["tilt_deg"], tilt, 0.1));
    let sea = json("simulate examples/scenes/sea.toml");
    [0.527, 0.606, 0.0786]
        .into_iter()
        .enumerate()
        .for_each(|(index, share)| near(&sea["bodies"][index]["submerged_fraction"], share, 0.15 * share));
}

#[test]
#[ignore = "needs the measurements in METACENTER_SHARED"]
fn sphere_decays_as_measured() {
    let measured = fs::read_to_string(shared().join("measured/sphere_decay_30mm.csv")).unwrap();
    let csv = run("simulate examples/scenes/sphere.toml --csv -").out;
    let figure = |line: &str, column: usize| line.split(',').nth(column).unwrap().parse::<f64>().unwrap();
    for (body, allowed) in [(",coefficients,", 0.12), (",shape,", 0.25)] {
        let heights: Vec<f64> =
            csv.lines().filter(|line| line.contains(body)).map(|line| figure(line, 3) / 0.03).collect();
        let errors = measured
            .lines()
            .skip(1)
            .map(|line| (heights[(figure(line, 0) * 756.1).round() as usize] - figure(line, 1)).abs());
        let worst = errors.reduce(f64::max).unwrap();
        assert!(worst <= allowed, "{body} is off by {worst}");
    }
}

#[test]
fn csv_has_a_row_at_time_zero_and_after_each_step() {
    let out = scene(CRATE, "--csv -").0.out;
    assert!(
        out.starts_with("time,body,x,y,z,vx,vy,vz,tilt_deg,submerged_fraction") && out.lines().count() == 62
    );
    assert!(
        out.lines().nth(1).unwrap().starts_with("0,body 1,0,0,0,0,0,0,0,0.5,")
            && out.lines().last().unwrap().starts_with("0.5,")
    );
}

#[test]
fn rotations_go_about_x_then_y_then_z_and_a_z_up_shape_is_stood_up() {
    let first = |extra: &str| {
        scene(&format!("{CRATE}{extra}"), "--csv -")
            .0
            .out
            .lines()
            .nth(1)
            .unwrap()
            .split(',')
            .nth(8)
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert!(first("rotation_deg = [90, 90, 90]").abs() < 1e-4 && first("up = \"z\"").abs() < 1e-4);
    assert!((first("rotation_deg = [0, 90, 30]") - 30.0).abs() < 1e-4);
}

#[test]
fn names_stay_text_in_csv_and_svg() {
    let (run, folder) = scene(&format!("{CRATE}name = '=1+1,\"<b>'"), "--csv - --plot plot.svg");
    assert!(run.out.contains("\n0,\"'=1+1,\"\"<b>\",0,"), "{}", run.out);
    let plot = fs::read_to_string(folder.path().join("plot.svg")).unwrap();
    assert!(plot.contains("&lt;b&gt;") && !plot.contains("<b>"));
}

#[test]
fn scene_saved_on_windows_runs_the_same() {
    assert_eq!(
        scene(&format!("\u{feff}{}", CRATE.replace('\n', "\r\n")), "--csv -").0.out,
        scene(CRATE, "--csv -").0.out
    );
}

#[test]
fn bad_scene_gets_its_line_and_the_cure_and_writes_nothing() {
    for (extra, words) in [
        ("positon = [0, 1, 0]", "line 5: unknown key 'positon'; did you mean 'position'?"),
        ("position = [0, 1]", "line 5: position: in 3D this takes three numbers"),
        ("velocity = [0, nan, 0]", "line 5: velocity: 'nan' is not a finite number"),
        ("mass = 3", "line 2: give the body one of density, mass and floats_at"),
        ("model = \"probe\"", "did you mean 'probes'?"),
        ("resistance = { linear_drag = -1 }", "line 5: resistance: linear_drag must be between 0"),
        ("name = ", "line 5: this is not valid TOML"),
        ("[[body]]\nshape = \"circle:1\"\ndensity = 1", "line 5: a scene's shapes must be all 2D or all 3D"),
        ("[[water.wave]]\namplitude = 5\nwavelength = 3", "line 6: amplitude: a wave's amplitude must be"),
    ] {
        let (run, folder) = scene(&format!("{CRATE}{extra}"), "--csv out.csv");
        refused(run, words);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
    refused(scene(&CRATE.replace("0.5", "1e12"), "").0, "over the limit");
    refused(scene(&format!("version = 2\n{CRATE}"), "").0, "update metacenter");
    refused(scene(CRATE, "--csv scene.toml").0, "it is the input");
}

#[test]
fn a_scene_stored_with_version_1_opens_whole() {
    let answer = json("simulate crates/metacenter-cli/tests/stored/scene_v1.toml");
    // Each floats at its own share of 0.4 m under the level of 0.5 m, and the last lies on the floor.
    for (index, y) in [0.46, 0.5, 0.4, -2.5].into_iter().enumerate() {
        near(&answer["bodies"][index]["position"][1], y, 5e-3);
    }
    near(&answer["bodies"][1]["velocity"][0], 0.2, 5e-3);
}

#[test]
fn body_outside_the_walls_is_refused_and_one_that_rests_on_another_is_no_overlap() {
    let body =
        |position: &str| format!("[[body]]\nshape = 'box:1,1,1'\ndensity = 100\nposition = [{position}]\n");
    let scene =
        |bodies: String| folder_with(&[("s.toml", &format!("duration = 0.1\n[water]\nwalls = 2\n{bodies}"))]);
    for position in ["30, 0, 0", "0, 0, -2.1"] {
        refused(run_in(scene(body(position)).path(), "simulate s.toml"), "starts outside the walls");
    }
    assert!(
        warnings(&json_in(scene(body("1.9, 0, 0")).path(), "simulate s.toml")).contains("partly in a wall")
    );
    assert_eq!(warnings(&json_in(scene(body("0, 0, 0") + &body("0, 1, 0")).path(), "simulate s.toml")), "");
}

#[test]
fn curved_outlines_are_simulated() {
    let svg = |shape: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='1000mm' viewBox='0 0 100 100' height='1000mm'>{shape}</svg>"
        )
    };
    let turn = |index: u32| f64::from(index) * std::f64::consts::TAU / 600.0;
    let ellipse: String =
        (0..600).map(|index| format!("{},{}\n", turn(index).cos(), 0.4 * turn(index).sin())).collect();
    for (name, text) in [
        ("a.svg", svg("<circle cx='50' cy='50' r='40'/>")),
        ("a.svg", svg("<path d='M10 20 C10 60 40 50 50 70 C60 50 90 60 90 20 Z'/>")),
        (
            "a.svg",
            svg(
                "<path fill-rule='evenodd' d='M10 50 a40 40 0 1 0 80 0 a40 40 0 1 0 -80 0 M30 50 a20 20 0 1 0 40 0 a20 20 0 1 0 -40 0'/>",
            ),
        ),
        ("a.csv", ellipse),
    ] {
        // It sinks to the floor, and stops there.
        let scene =
            format!("duration = 8\n[water]\nfloor = -2\n[[body]]\nshape = '{name}'\ndensity = 3000\n");
        let answer = json_in(folder_with(&[(name, &text), ("s.toml", &scene)]).path(), "simulate s.toml");
        near(&answer["bodies"][0]["position"][1], -1.7, 1.2);
        near(&answer["bodies"][0]["velocity"][1], 0.0, 0.2);
    }
}

#[test]
fn cargo_in_a_dry_boat_is_reported_dry() {
    let boat = "polygon:-1,0;1,0;1,1;0.95,1;0.95,0.05;-0.95,0.05;-0.95,1;-1,1";
    let text = format!(
        "duration = 30\n[[body]]\nshape = '{boat}'\ndensity = 5000\nposition = [0, -0.5]\n\
         [[body]]\nshape = 'rect:0.8,0.2'\ndensity = 500\nposition = [0, -0.35]\n"
    );
    let folder = folder_with(&[("s.toml", &text)]);
    let answer = json_in(folder.path(), "simulate s.toml");
    near(&answer["bodies"][0]["position"][1], -0.5275, 1e-3);
    near(&answer["bodies"][0]["submerged_fraction"], 0.5275, 1e-3);
    near(&answer["bodies"][1]["position"][1], -0.3775, 1e-3);
    near(&answer["bodies"][1]["submerged_fraction"], 0.0, 0.0);
    let csv = run_in(folder.path(), "simulate s.toml --csv -").out;
    let fractions: Vec<_> =
        csv.lines().filter(|row| row.contains("body 2")).map(|row| row.split(',').nth(9)).collect();
    assert_eq!(fractions, [Some("0"); 3601]);
}
