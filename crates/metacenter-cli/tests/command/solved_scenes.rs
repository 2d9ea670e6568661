//! Scenes with solved bodies, saved wave models, gyradii, locks and ramps.

use crate::support::*;
use std::collections::HashMap;
use std::f64::consts::TAU;
use std::fs;

const BARGE: &str = "[[body]]\nshape = 'box:4,1,2'\nmass = 4000\nresistance = 'solved'\n";
/// In 2D a solution takes next to no time.
const PLANK: &str = "[[body]]\nshape = 'rect:2,1'\ndensity = 500\n";

type Rows = Vec<HashMap<String, f64>>;

fn simulate(scene: &str, options: &str) -> Run {
    run_in(folder_with(&[("s.toml", scene)]).path(), &format!("simulate s.toml {options}"))
}

#[track_caller]
fn rows(scene: &str) -> Rows {
    let run = simulate(scene, "--csv -");
    assert_eq!(run.code, 0, "{}", run.err);
    numbers_of(&run.out)
}

/// Half the range of a column, over the last of these seconds.
fn amplitude(rows: &Rows, column: &str, seconds: f64) -> f64 {
    let start = rows[rows.len() - 1]["time"] - seconds;
    let values = rows.iter().filter(|row| row["time"] >= start).map(|row| row[column]);
    0.5 * (values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min))
}

#[test]
fn a_saved_model_moves_a_body_as_solving_it_does_and_suits_no_other() {
    let scene = |body: &str| {
        format!("duration = 3\n[[water.wave]]\namplitude = 0.05\nwavelength = 9\n{body}rotation_deg = 5\n")
    };
    let loaded = format!("{PLANK}wave_model = 'a.waves'\n");
    let folder = folder_with(&[]);
    let simulate = |body: &str, options: &str| {
        fs::write(folder.path().join("s.toml"), scene(body)).unwrap();
        run_in(folder.path(), &format!("simulate s.toml {options}"))
    };
    let line = "waves rect:2,1 --density 500 --periods 3 --least-damping 0.1 --save a.waves";
    near(&json_in(folder.path(), line)["fit_error"], 0.0, 0.05);
    assert!(run_in(folder.path(), line).out.contains("Its fit error is"));
    let saved = simulate(&loaded, "--csv -");
    assert_eq!((saved.code, saved.err.as_str()), (0, ""));
    assert_eq!(
        saved.out,
        simulate(&format!("{PLANK}resistance = 'solved'\nleast_damping = 0.1\n"), "--csv -").out
    );
    assert_ne!(saved.out, simulate(&format!("{PLANK}resistance = 'solved'\n"), "--csv -").out);

    refused(
        simulate(&loaded.replace("2,1", "3,1"), ""),
        "line 8: wave_model: the wave model was solved for another shape",
    );
    refused(simulate(&loaded.replace("500", "400"), ""), "another draft");
    refused(simulate(&format!("{loaded}resistance = 'none'\n"), ""), "line 9: resistance: ");
    refused(simulate(&loaded, "--csv a.waves"), "it is the input");
    let bytes = fs::read(folder.path().join("a.waves")).unwrap();
    fs::write(folder.path().join("a.waves"), &bytes[..bytes.len() / 2]).unwrap();
    refused(simulate(&loaded, ""), "line 8: wave_model: a.waves: ");
}

#[test]
fn like_bodies_share_one_solution() {
    // There are more of them than a scene may have models.
    let bodies: String = (0..1200)
        .map(|index| format!("{PLANK}resistance = 'solved'\nposition = [{}, 0]\n", 3 * index))
        .collect();
    let run = simulate(&format!("duration = 0.01\n[water]\ndepth = 20\n{bodies}"), "");
    assert!(run.code == 0 && run.err.contains("deep water") && run.err.lines().count() == 1, "{}", run.err);
}

#[test]
fn a_body_that_cannot_be_solved_warns_and_takes_the_estimate() {
    let boat = "polygon:-1,0;1,0;1,1;0.7,1;0.7,0.3;-0.7,0.3;-0.7,1;-1,1";
    for (body, cause) in [
        ("shape = 'box:1,0.4,1'\ndensity = 1500".to_owned(), "sinks"),
        ("shape = 'box:1,0.4,1'\ndensity = 1000".to_owned(), "hovers"),
        (format!("shape = '{boat}'\nmass = 900\ncog = [0.9, 0.9]"), "swamped"),
    ] {
        let scene = |name: &str| {
            format!("duration = 8\n[water]\nfloor = -3\n[[body]]\n{body}\nresistance = '{name}'")
        };
        let solved = simulate(&scene("solved"), "--csv -");
        assert!(
            solved.err.contains("takes resistance = \"shape\"") && solved.err.contains(cause),
            "{}",
            solved.err
        );
        assert_eq!(solved.out, simulate(&scene("shape"), "--csv -").out);
        if cause == "sinks" {
            assert!((numbers_of(&solved.out).pop().unwrap()["y"] + 2.8).abs() < 2e-3);
        }
    }
}

#[test]
fn gyradii_set_the_period_of_roll() {
    let swing = |radius: f64| {
        let rows =
            rows(&format!("duration = 3\n{PLANK}resistance = 'none'\nrotation_deg = 1\ngyradii = {radius}"));
        4.0 * rows.iter().find(|row| row["qz"] < 0.0).unwrap()["time"]
    };
    // GM is 5/12 m.
    for radius in [0.7, 1.4] {
        assert!((swing(radius) - TAU * radius / (9.81f64 * 5.0 / 12.0).sqrt()).abs() < 0.05);
    }
}

#[test]
fn ramped_waves_start_gently_and_locks_hold_their_axes() {
    let scene = "duration = 12\n[water]\nramp = 8\n[[water.wave]]\namplitude = 0.1\nwavelength = 20\ndirection_deg = 40\n\
        [[body]]\nshape = 'box:4,1,2'\nmass = 4000\nlock = ['x', 'z', 'rx', 'ry', 'rz']";
    let rows = rows(scene);
    assert!(rows.iter().all(|row| ["x", "z", "qx", "qy", "qz"].iter().all(|&column| row[column] == 0.0)));
    assert!(rows[..60].iter().all(|row| row["y"].abs() < 1e-3) && amplitude(&rows, "y", 4.0) > 0.08);
}

#[test]
fn bad_keys_get_their_line_and_the_cure() {
    for (extra, words) in [
        ("resistance = 'solve'", "did you mean 'solved'?"),
        ("resistance = 'solved'\nmodel = 'probes'", "line 6: model: a solved body needs the exact model"),
        ("resistance = 'solved'\nleast_damping = -1", "line 6: least_damping: it must be a share"),
        ("gyradii = [1, 1, 1]", "line 5: gyradii: in 2D this takes one radius"),
        ("gyradii = 0", "line 5: gyradii: a radius of gyration must be above zero"),
        ("lock = ['roll']", "line 5: lock: unknown axis 'roll'"),
        ("lock = true", "line 5: lock: write a list of axes"),
        ("lock = ['x']\nvelocity = [1, 0]", "it is held in x"),
        ("wave_model = 'none.waves'", "line 5: wave_model: none.waves: it cannot be opened"),
        ("wave_model = 's.toml'", "line 5: wave_model: s.toml: "),
        ("[water]\nramp = -1", "line 6: ramp: "),
    ] {
        refused(simulate(&format!("duration = 1\n{PLANK}{extra}"), ""), words);
    }
    assert!(simulate(&format!("duration = 1\n{PLANK}least_damping = 0.1"), "").err.contains("is ignored"));
}

#[test]
fn the_example_barge_rides_its_waves() {
    let run = run("simulate examples/scenes/barge.toml --csv -");
    let solved: Rows = numbers_of(&run.out).into_iter().step_by(2).collect();
    assert!(run.err.is_empty() && (0.08..0.13).contains(&amplitude(&solved, "y", 6.0)), "{}", run.err);
}

#[test]
fn a_solved_barge_rolls_at_its_natural_period_with_the_least_damping() {
    let rows = rows(&format!("duration = 9\n{BARGE}rotation_deg = [5, 0, 0]"));
    let is_peak =
        |three: &&[HashMap<_, _>]| three[1]["qx"] > three[0]["qx"] && three[1]["qx"] >= three[2]["qx"];
    let third = &rows.windows(3).filter(is_peak).filter(|three| three[1]["time"] > 1.0).nth(2).unwrap()[1];
    let (period, damping) = (third["time"] / 3.0, (rows[0]["qx"] / third["qx"]).ln() / (3.0 * TAU));
    assert!((period / 2.47 - 1.0).abs() <= 0.03 && (0.04..=0.08).contains(&damping), "{period} s, {damping}");
}

#[test]
fn a_solved_barge_dropped_tumbling_never_gains_height_and_settles() {
    let rows = rows(&format!(
        "duration = 90\nrate = 30\n{BARGE}position = [0, 3, 0]\nrotation_deg = [25, 10, 40]\nangular_velocity_deg = [120, 40, 70]"
    ));
    assert!(rows.iter().all(|row| row["y"] <= 3.0));
    let last = &rows[rows.len() - 1];
    assert!(amplitude(&rows, "y", 5.0) < 1e-3 && last["y"].abs() < 1e-3, "{last:?}");
    assert!(last["tilt_deg"].min(180.0 - last["tilt_deg"]) < 0.1, "{last:?}");
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn a_solved_barge_in_small_waves_moves_as_its_table_says() {
    let table = numbers_of(&measured("waves_barge.csv"));
    // A quaternion holds half of a small angle.
    let cases = [
        (3.0, 180.0, "", &[("y", 1.0, "x3"), ("qz", 2.0, "x5")][..]),
        (2.25, 90.0, "lock = ['x', 'z', 'rx', 'ry', 'rz']", &[("y", 1.0, "x3")]),
    ];
    for (period, heading, lock, columns) in cases {
        let wave = format!(
            "amplitude = 0.005\nwavelength = {}\ndirection_deg = -{heading}",
            9.81 * period * period / TAU
        );
        let rows = rows(&format!("duration = 45\n[water]\nramp = 12\n[[water.wave]]\n{wave}\n{BARGE}{lock}"));
        let expected =
            table.iter().find(|row| row["period"] == period && row["heading_deg"] == heading).unwrap();
        for &(column, factor, title) in columns {
            let found = factor * amplitude(&rows, column, 2.0 * period) / 0.005;
            assert!((found / expected[title] - 1.0).abs() <= 0.1, "{title} at {period} s is {found}");
        }
    }
}

#[test]
#[ignore = "needs the measurements in METACENTER_SHARED"]
fn a_solved_sphere_decays_as_measured() {
    let sphere = |x: u32, drop: f64| {
        format!(
            "[[body]]\nshape = 'sphere:0.15'\nmass = 7.056\ncog = [0, -0.0348, 0]\nresistance = 'solved'\nposition = [{x}, {drop}, 0]\n"
        )
    };
    let rows = rows(&format!(
        "duration = 6.2\nrate = 1000\ngravity = 9.82\n[water]\ndensity = 998.2\n{}{}",
        sphere(0, 0.03),
        sphere(1, 0.15)
    ));
    for (body, (drop, allowed)) in [(30.0, 0.035), (150.0, 0.08)].into_iter().enumerate() {
        let error = |point: &HashMap<String, f64>| {
            let step = (point["t_over_Te0"] * 756.1).round() as usize;
            (rows[2 * step + body]["y"] * 1000.0 / drop - point["mean"]).abs()
        };
        let points = numbers_of(&measured(&format!("sphere_decay_{drop}mm_full.csv")));
        let worst = points.iter().map(error).fold(0.0, f64::max);
        assert!(worst <= allowed, "the drop of {drop} mm is off by {worst}");
    }
}
