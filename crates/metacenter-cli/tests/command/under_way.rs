//! The `resistance` command, and hulls that are towed and driven in scenes.

use crate::support::*;
use serde_json::Value;

const BOAT: &str = "resistance examples/shapes/speedboat.obj --mass 3000 --cog 3,0.6,0";
const IN_A_SCENE: &str = "[[body]]\nshape = 'examples/shapes/speedboat.obj'\nmass = 3000\ncog = [3, 0.6, 0]\nposition = [0, -0.35, 0]\n";
const BARGE: &str = "[[body]]\nshape = 'box:4,1,2'\nmass = 4000\n";

fn figures(answer: &Value, key: &str) -> Vec<f64> {
    answer["rows"].as_array().unwrap().iter().map(|row| row[key].as_f64().unwrap()).collect()
}

fn has_resistance(answer: &Value, expected: [f64; 3]) {
    (0..3).for_each(|row| within(&answer["rows"][row]["resistance"], expected[row], 0.15));
}

#[test]
fn the_wigley_hull_has_its_measured_resistance() {
    let answer = json(
        "resistance examples/shapes/wigley.obj --scale 0.025 --mass 43.31 --cog 0,0.1,0 --speeds 1.238,1.565,2.021",
    );
    has_resistance(&answer, [3.51, 5.96, 11.04]);
    assert_eq!((answer["streamlining"].as_f64(), figures(&answer, "planing")), (Some(1.0), vec![0.0; 3]));
    within(&answer["rows"][1]["froude"], 0.316, 0.001);
}

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn the_dtmb_5415_has_its_measured_resistance() {
    let line = "resistance hulls/dtmb5415.stl --scale 0.04028 --mass 548.1 --cog 2.831,0,0.304 --speeds 0.749,2.097,3.071";
    has_resistance(&json(line), [5.34, 44.3, 146.7]);
}

#[test]
fn a_planing_boat_has_savitskys_resistance_and_trim() {
    let answer = json(&format!("{BOAT} --speeds 20kn:30kn:5kn"));
    has_resistance(&answer, [3851.0, 3972.0, 4228.0]);
    for (row, trim) in answer["rows"].as_array().unwrap().iter().zip([5.04, 4.24, 3.48]) {
        let [speed, friction, waves, pressure] =
            ["speed", "friction", "waves", "pressure"].map(|key| row[key].as_f64().unwrap());
        near(&row["trim_deg"], -trim, 1.0);
        within(&row["resistance"], friction + waves + pressure, 1e-12);
        within(&row["power"], (friction + waves + pressure) * speed, 1e-12);
    }
}

#[test]
fn a_boat_climbs_its_hump_with_no_jump() {
    let answer = json(&format!("{BOAT} --speeds 0:16:0.25"));
    let [resistance, trim, rise] = ["resistance", "trim_deg", "rise"].map(|key| figures(&answer, key));
    for (values, most) in [(&resistance, 600.0), (&trim, 0.75)] {
        assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= most), "{values:?}");
    }
    let steepest = (0..trim.len()).min_by(|&a, &b| trim[a].total_cmp(&trim[b])).unwrap() as f64 * 0.25;
    assert!((7.0..=12.0).contains(&steepest) && rise[64] > 0.1, "{steepest} {}", rise[64]);
    assert_eq!([resistance[0], rise[0]], [0.0; 2]);
}

#[test]
fn a_towed_boat_runs_as_the_command_says() {
    let row = &json(&format!("{BOAT} --speeds 13"))["rows"][0];
    for rate in [30, 120] {
        let boat = &ending(&format!("duration = 30\nrate = {rate}\n{IN_A_SCENE}tow = [[0, 0], [15, 13]]"))[0];
        within(&boat["tow_force"], row["resistance"].as_f64().unwrap(), 0.03);
        near(&boat["tilt_deg"], -row["trim_deg"].as_f64().unwrap(), 0.3);
        near(&boat["position"][0], 13.0 * 22.5, 0.5);
    }
}

#[test]
fn a_tow_that_gathers_speed_also_pulls_the_mass_along() {
    let barge = &ending(&format!("duration = 1\n{BARGE}resistance = 'none'\ntow = [[0, 0], [4, 2]]"))[0];
    within(&barge["tow_force"], 2000.0, 1e-4);
}

#[test]
fn a_driven_boat_reaches_its_speed_and_runs_steadily() {
    let motor = "[[body.thruster]]\nat = [0, -0.25, 0]\ndirection = [1, 0, 0]\nthrust = 9000\ndiameter = 0.4";
    let rows = numbers_of(
        &scene_with(&format!("duration = 50\nrate = 60\n{IN_A_SCENE}{motor}"), &[], "--csv -").out,
    );
    let last = &rows[3000];
    assert!((last["vx"] / 12.5 - 1.0).abs() < 0.15, "{last:?}");
    assert!(rows[2400..].iter().all(|row| (row["tilt_deg"] - last["tilt_deg"]).abs() < 0.25));
}

#[test]
fn a_barge_keeps_the_drag_of_a_bluff_body() {
    let answer = json("resistance box:4,1,2 --mass 4000 --speeds 1");
    within(&answer["rows"][0]["resistance"], 575.0, 0.05);
    assert_eq!(answer["streamlining"], 0.0);
    within(&ending(&format!("duration = 5\n{BARGE}velocity = [2, 0, 0]"))[0]["position"][0], 5.554, 0.01);
}

#[test]
fn a_scene_can_say_where_the_bow_is_and_can_turn_streamlining_off() {
    let pull = |keys: &str| {
        ending(&format!("duration = 20\nrate = 30\n{IN_A_SCENE}tow = 1.5\n{keys}"))[0]["tow_force"]
            .as_f64()
            .unwrap()
    };
    let terms = "pressure_drag = 1, skin_friction = 1, added_mass = 1, wave_damping = 1";
    let bluff = pull(&format!("resistance = {{ {terms} }}"));
    assert_eq!(pull(&format!("resistance = {{ {terms}, under_way = 1 }}")), pull(""));
    assert!((pull("forward = '-x'") / bluff - 1.0).abs() < 1e-4 && (pull("") / bluff - 1.0).abs() > 0.05);
}

#[test]
fn the_curve_is_written_as_a_table_and_a_plot() {
    let folder = folder_with(&[]);
    let run = run_in(folder.path(), &format!("{BOAT} --speeds 2:14:4 --csv run.csv --plot run.svg"));
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(
        read("run.csv")
            .starts_with("speed,froude,resistance,friction,waves,pressure,power,trim_deg,rise,planing\n2.0,")
    );
    assert!(numbers_of(&read("run.csv")).len() == 4 && read("run.svg").contains("Trim, bow down"));
    assert!(run.out.contains("It is streamlined") && run.out.contains("Planing"), "{}", run.out);
}

#[test]
fn what_cannot_be_towed_is_said() {
    let sunk = json("resistance box:4,1,2 --density steel --speeds 1");
    assert!(sunk["rows"] == serde_json::json!([]) && warnings(&sunk).contains("sinks"));
    let diving = json("resistance box:1,0.4,1 --density 600 --speeds 1,12");
    assert!(
        diving["rows"][0]["resistance"].is_f64() && diving["rows"][1]["resistance"].is_null(),
        "{diving}"
    );
    let swamped = json("resistance examples/shapes/dinghy.obj --mass 1000 --cog 0.1,0.2,0 --speeds 2");
    assert!(swamped["rows"][0]["trim_deg"].is_null() && warnings(&swamped).contains("ships water"));
    for (speeds, words) in [("-1", "--forward"), ("10:30:5kn", "knots"), ("3mph", "unit"), ("nan", "finite")]
    {
        refused(run(&format!("{BOAT} --speeds {speeds}")), words);
    }
}
