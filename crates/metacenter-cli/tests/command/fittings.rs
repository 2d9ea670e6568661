//! Fittings, wind and rivers in scenes.

use crate::support::*;

/// Towed at this speed and at this height, and too heavy to stir.
fn held(speed: f64, height: f64, rest: &str) -> serde_json::Value {
    let body = "[[body]]\nshape = 'box:1,1,1'\nmass = 20000\nlock = ['y', 'rz']";
    ending(&format!("duration = 0.2\n{body}\ntow = {speed}\nposition = [0, {height}, 0]\n{rest}"))[0].take()
}

fn track(scene: &str) -> Vec<std::collections::HashMap<String, f64>> {
    numbers_of(&run(&format!("simulate examples/scenes/{scene}.toml --csv -")).out)
}

#[test]
fn a_thruster_pushes_by_momentum_theory_and_by_its_wet_share() {
    let thruster =
        "[[body.thruster]]\nat = [0, 0, 0]\ndirection = [1, 0, 0]\nthrust = 2000\ndiameter = 0.4\n";
    for (speed, height, thrust) in
        [(0.0, -3.0, 2000.0), (5.0, -3.0, 991.0), (0.0, 0.0, 1000.0), (0.0, 3.0, 0.0)]
    {
        within(&held(speed, height, thruster)["thrusters"][0][0], thrust, 0.02);
    }
    let turned = held(0.0, -3.0, &format!("{thruster}throttle = -0.5\nangle_deg = 90"));
    within(&turned["thrusters"][0][2], 1000.0, 1e-9);
}

#[test]
fn a_rudder_and_a_sail_have_their_lift_and_drag() {
    for (angle, lift, drag, share) in [(5, 976.0, 55.1, 0.03), (45, 1728.0, 1757.0, 0.1)] {
        let foil = format!(
            "[[body.foil]]\nat = [0, 0, 0]\nspan = [0, 1.2, 0]\nchord = [0.3, 0, 0]\nangle_deg = {angle}"
        );
        let force = &held(4.0, -3.0, &foil)["foils"][0];
        within(&force[2], -lift, share);
        within(&force[0], -drag, share);
    }
    let sail = "[[body.foil]]\nat = [0, 5, 0]\nspan = [0, 6, 0]\nchord = [2, 0, 0]\nangle_deg = 15\n";
    let force = &held(0.0, 0.0, &format!("{sail}[wind]\nvelocity = [-8, 0, 0]"))["foils"][0];
    within(&force[2], -414.0, 0.03);
    within(&force[0], -43.4, 0.03);
    assert_eq!(held(8.0, 0.0, sail)["foils"][0], serde_json::json!([0.0, 0.0, 0.0]));
}

#[test]
fn a_hydrofoil_leaves_the_water_when_its_foils_carry_its_weight() {
    let foil = |[x, z]: [f64; 2]| {
        format!(
            "[[body.foil]]\nat = [{x}, -1, {z}]\nspan = [0, 0, 0.9]\nchord = [0.15, 0, 0]\nangle_deg = 5\n"
        )
    };
    let foils = [[1.5, 0.5], [1.5, -0.5], [-1.5, 0.5], [-1.5, -0.5]].map(foil).concat();
    let body = "[[body]]\nshape = 'box:4,0.4,1.6'\nmass = 400\ncog = [0, -1, 0]\nresistance = 'none'\nposition = [0, 0.1375, 0]";
    let scene = format!("duration = 70\nrate = 60\n{body}\ntow = [[0, 0], [70, 7]]\n{foils}");
    let rows = numbers_of(&scene_with(&scene, &[], "--csv -").out);
    let speed = rows.iter().find(|row| row["submerged_fraction"] == 0.0).unwrap()["vx"];
    assert!((speed / 6.06 - 1.0).abs() < 0.03, "{speed}");
}

#[test]
fn a_chain_to_the_floor_pulls_as_moorpy_says() {
    for (length, along, up) in [(170, 27_361.0, 44_638.0), (158, 393_643.0, 171_109.0)] {
        let line = format!(
            "[[body.line]]\nat = [0, 0, 0]\nto = [150, -50, 0]\nlength = {length}\nstiffness = 2e8\nweight = 500"
        );
        let force = &held(0.0, 0.0, &format!("{line}\n[water]\nfloor = -50"))["lines"][0];
        within(&force[0], along, 0.01);
        within(&force[1], -up, 0.01);
    }
}

#[test]
fn a_tow_line_bears_the_drag_of_its_barge_and_hands_it_to_the_tug() {
    let barge = "[[body]]\nshape = 'box:4,1,2'\nmass = 4000\nresistance = { linear_drag = 1 }";
    let line = "[[body.line]]\nat = [2, -0.25, 0]\nto = [0, -0.25, 0]\nto_body = 'tug'\nlength = 10\nstiffness = 1e9";
    let tug = "[[body]]\nname = 'tug'\nshape = 'box:2,1,2'\ndensity = 500\nresistance = 'none'\nposition = [11, 0, 0]\nlock = ['y', 'rz']\ntow = 2";
    for rate in [30, 240] {
        let bodies = ending(&format!("duration = 30\nrate = {rate}\n{barge}\n{line}\n{tug}"));
        within(&bodies[0]["lines"][0][0], 8000.0, 0.02);
        within(&bodies[1]["tow_force"], 8000.0, 0.02);
    }
}

#[test]
fn a_light_cube_rises_to_the_end_of_its_stiff_line_and_rests_there() {
    let cube = "[[body]]\nshape = 'box:0.5,0.5,0.5'\nmass = 10\nposition = [0, -8, 0]";
    let line = "[[body.line]]\nat = [0, -0.25, 0]\nto = [0, -10, 0]\nlength = 5\nstiffness = 1e9";
    let cube = &ending(&format!("duration = 10\nrate = 30\n{cube}\n{line}"))[0];
    near(&cube["position"][1], -4.75, 0.01);
    within(&cube["lines"][0][1], -1128.0, 0.02);
}

#[test]
fn wind_drifts_and_heels_a_box() {
    let body = &ending(
        "duration = 120\nrate = 30\n[wind]\nvelocity = [20, 0, 0]\n[[body]]\nshape = 'box:2,1,8'\ndensity = 400\nposition = [0, 0.1, 0]",
    )[0];
    within(&body["velocity"][0], 0.822, 0.07);
    within(&body["tilt_deg"], 1.02, 0.1);
}

#[test]
fn a_leak_fills_an_open_box_until_its_rim_dips_and_one_above_the_water_does_not() {
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
    let ring = |(inset, y): (f64, f64)| {
        corners.map(|(x, z)| format!("v {} {y} {}\n", x * (1.0 - inset), z * (0.5 - inset))).concat()
    };
    let wall = |face: u32| {
        format!(
            "f {} {} {} {}\n",
            face + 1,
            face / 4 * 4 + (face + 1) % 4 + 1,
            face / 4 * 4 + (face + 1) % 4 + 5,
            face + 5
        )
    };
    let obj = [(0.0, 0.0), (0.0, 0.5), (0.005, 0.5), (0.005, 0.005)].map(ring).concat()
        + &(0..12).map(wall).collect::<String>()
        + "f 4 3 2 1\nf 13 14 15 16\n";
    let [holed, dry] = ["0, 0, 0", "1, 0.4, 0"].map(|at| {
        let body = "[[body]]\nshape = 'box.obj'\ndensity = 'steel'\ncog = [0, -0.3, 0]\nposition = [0, -0.097342, 0]";
        let scene = format!("duration = 110\nrate = 30\n{body}\n[[body.leak]]\nat = [{at}]\narea = 0.01");
        numbers_of(&scene_with(&scene, &[("box.obj", &obj)], "--csv -").out)
    });
    let dips = holed.iter().find(|row| row["y"] < -0.5).unwrap()["time"];
    assert!(
        (holed[1200]["water_aboard"] / 0.321 - 1.0).abs() < 0.03 && (dips / 101.4 - 1.0).abs() < 0.03,
        "{:?} {dips}",
        holed[1200]
    );
    assert_eq!(dry[3300]["water_aboard"], 0.0);
}

#[test]
fn ballast_takes_a_body_down_and_blowing_it_brings_it_back() {
    let body = "[[body]]\nshape = 'box:8,1.5,1.5'\nmass = 16000\nresistance = { linear_drag = 1 }\nposition = [0, -0.583333, 0]";
    let tank = "[[body.ballast]]\nat = [0, 0, 0]\nvolume = 3\nfill = [[0, 0], [30, 1], [50, 1], [55, 0]]";
    let rows =
        numbers_of(&scene_with(&format!("duration = 90\nrate = 30\n{body}\n{tank}"), &[], "--csv -").out);
    let (deep, last) = (&rows[1500], &rows[2700]);
    assert!((deep["y"] / -13.82 - 1.0).abs() < 0.03 && (deep["vy"] / -0.545 - 1.0).abs() < 0.02, "{deep:?}");
    assert!((last["submerged_fraction"] - 16.0 / 18.0).abs() < 0.01, "{last:?}");
}

#[test]
fn a_river_carries_a_crate_down_its_slope_in_2d_and_in_3d() {
    let flat = ("rect:1,0.4", "heights = [0, -1]\nvelocities = [2]");
    for (shape, grids) in [flat, ("box:1,0.4,1", "heights = [[0, -1]]\nvelocities = [[[2, 0]]]")] {
        let body = format!("[[body]]\nshape = '{shape}'\ndensity = 500\nresistance = {{ linear_drag = 2 }}");
        let body = &ending(&format!("duration = 20\n[water.river]\nspacing = 200\n{grids}\n{body}"))[0];
        near(&body["velocity"][0], 2.0 + 9.81 * 0.005 / 2.0, 2e-3);
        near(&body["position"][1], -0.005 * body["position"][0].as_f64().unwrap(), 2e-3);
    }
}

#[test]
fn a_bad_fitting_is_refused_by_its_line_and_its_name() {
    let thruster = "[[body.thruster]]\nat = [0, 0, 0]\ndirection = [1, 0, 0]\nthrust = 1\ndiameter = 1\n";
    let line = "[[body.line]]\nat = [0, 0, 0]\nto = [0, 0, 0]\nlength = 1\nstiffness = 1\n";
    for (text, words) in [
        (thruster.replace("diameter = 1", "diameter = 0"), "line 6: a thruster's diameter"),
        (thruster.replace("at = [0,", "at = [500,"), "line 6: the distance of a thruster from its body"),
        (thruster.replace("thrust = 1", "thrust = nan"), "line 9: thrust"),
        (thruster.replace("at = [0, 0, 0]\n", ""), "needs a line `at"),
        (format!("{thruster}throttle = [[0, 0], [5, 2]]"), "line 11: throttle: a thruster's throttle"),
        (format!("{thruster}throttle = [[5, 0], [0, 1]]"), "must not go down"),
        (format!("{line}to_body = 'barg'"), "did you mean 'barge'"),
        (format!("{line}to_body = 'barge'"), "another body"),
        ("[[body.leak]]\nat = [0, 0, 0]\narea = 0.1".to_owned(), "make it floodable"),
        ("floodable = true\n[[body.leak]]\nat = [0, 0, 0]\narea = 0".to_owned(), "a leak's area"),
        (
            "[[body.ballast]]\nat = [0, 0, 0]\nvolume = 9\nfill = 0".to_owned(),
            "the volume of a body's ballast",
        ),
        ("tow = 1\nvelocity = [0, 0, 1]".to_owned(), "a towed body"),
        ("[wind]\nvelocity = [1, 0, 0]\ndensity = 0".to_owned(), "the air's density"),
    ] {
        let scene =
            format!("duration = 1\n[[body]]\nname = 'barge'\nshape = 'box:4,1,2'\nmass = 4000\n{text}");
        refused(scene_with(&scene, &[], ""), words);
    }
}

#[test]
fn the_example_speedboat_planes_and_turns_to_port() {
    let rows = track("speedboat");
    assert!(
        rows[2100]["vx"] > 10.0 && rows[2100]["z"].abs() < 0.5 && rows[2700]["z"] < -10.0,
        "{:?}",
        rows[2700]
    );
}

#[test]
fn the_example_yacht_makes_way_to_windward() {
    let rows = track("sailing");
    assert!(
        rows[3600..].iter().all(|row| row["vx"] > 1.0 && (5.0..30.0).contains(&row["tilt_deg"])),
        "{:?}",
        rows[7200]
    );
}

#[test]
fn the_example_buoy_stays_within_the_reach_of_its_chain() {
    let rows = track("buoy");
    assert!(
        rows[1800..]
            .iter()
            .all(|row| (13.0..23.5).contains(&row["x"].hypot(row["z"])) && row["y"].abs() < 1.5)
    );
}

#[test]
fn the_example_submarine_dives_and_surfaces() {
    let rows = track("submarine");
    assert!(
        rows[4800]["y"] < -5.0 && rows[9000]["submerged_fraction"] < 0.95,
        "{:?} {:?}",
        rows[4800],
        rows[9000]
    );
}

#[test]
fn the_example_ship_floats_until_it_is_holed_and_ends_on_the_floor() {
    let rows = track("holed");
    assert!(rows[300]["water_aboard"] == 0.0 && rows[5400]["y"] < -45.0, "{:?}", rows[5400]);
}
