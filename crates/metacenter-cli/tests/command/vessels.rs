//! A barge whose figures come from a separate clipper, and from closed forms where it is wall-sided.

use crate::support::{folder_with, json_in, near, run_in, shared, warnings};
use serde_json::Value;
use tempfile::TempDir;

pub const BARGE: &str = include_str!("../stored/vessel_v1.toml");
const RULES: &str = include_str!("../stored/criteria_v1.toml");

/// A folder with `barge.toml`, after these replacements, and `rules.toml`.
#[track_caller]
pub fn barge_with(changes: &[(&str, &str)]) -> TempDir {
    let changed = changes.iter().fold(BARGE.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "no {from}");
        text.replace(from, to)
    });
    folder_with(&[("barge.toml", &changed), ("rules.toml", RULES)])
}

/// The first word is the command.
#[track_caller]
fn changed(changes: &[(&str, &str)], line: &str) -> Value {
    let (command, flags) = line.split_once(' ').unwrap_or((line, ""));
    json_in(barge_with(changes).path(), &format!("{command} barge.toml {flags}"))
}

#[track_caller]
fn barge(line: &str) -> Value {
    changed(&[], line)
}

/// Angles to 0.02°, and the rest to 0.2 mm or 0.02%. Each is named by its path.
#[track_caller]
fn has(answer: &Value, figures: &[(&str, f64)]) {
    for &(path, expected) in figures {
        let found = answer.pointer(&format!("/{path}")).and_then(Value::as_f64);
        let tolerance = if path.ends_with("_deg") { 0.02 } else { (2e-4 * expected.abs()).max(2e-4) };
        assert!(
            found.is_some_and(|found| (found - expected).abs() <= tolerance),
            "{path} is {found:?}, and not {expected}"
        );
    }
}

#[test]
fn laden_barge_loses_gm_to_its_free_surface() {
    let float = barge("float");
    has(
        &float,
        &[
            ("mass", 1.5e6),
            ("center_of_gravity/2", 3.48333),
            ("free_surface_correction", 0.22756),
            ("upright_gm", 0.56689),
        ],
    );
    has(
        &float["rests"][0],
        &[("draft_mean", 3.0), ("gm", 0.56689), ("deck_freeboard", 3.0), ("flooded_volume", 0.0)],
    );
    has(
        &float["rests"][0],
        &[("metacenter/2", 1.5 + 100.0 / 36.0), ("center_of_buoyancy/2", 1.5), ("freeboard", 3.2)],
    );
    has(
        &float["compartments"][0],
        &[("volume", 100.0), ("mass", 8e4), ("center/2", 0.625), ("free_surface_moment", 341_333.3)],
    );
    assert!(float["compartments"][1]["center"].is_null() && warnings(&float).is_empty());
}

const ASKEW: [(&str, f64); 4] =
    [("heel_deg", 5.380), ("trim_deg", -0.465), ("draft_aft", 3.20362), ("draft_forward", 2.79638)];

#[test]
fn askew_barge_floats_the_same_whichever_way_it_is_modelled() {
    has(&barge("float --condition askew")["rests"][0], &ASKEW);
    // Each takes x, y and z as they are with z up and the bow at +x.
    type Turn = fn([f64; 3]) -> [f64; 3];
    let models: [(&str, Turn); 3] = [
        ("up = 'y'", |[x, y, z]| [x, z, -y]),
        ("forward = '-x'", |[x, y, z]| [7.0 - x, 2.0 - y, z - 4.0]),
        ("", |[x, y, z]| [-y, x, z]),
    ];
    for (axes, turn) in models {
        let corners = |a, b| format!("{:?}", [turn(a), turn(b)]);
        let station = |x: f64| turn([x, 0.0, 0.0])[usize::from(axes.is_empty())];
        let text = format!(
            "hull = {{ box = {}, perpendiculars = {:?}, {axes} }}\n\
             weight = [{{ name = 'ship', mass = '600t', cog = {:?}, span = {1:?} }}, {{ name = 'cargo', mass = '820t', cog = {:?}, span = {:?} }}]\n\
             compartment = [{{ name = 'fuel', box = {}, density = 800 }}]\ncondition = [{{ name = 'askew', fill.fuel = '50%' }}]",
            corners([0.0, -5.0, 0.0], [50.0, 5.0, 6.0]),
            [0.0, 50.0].map(station),
            turn([25.0, 0.0, 3.5]),
            turn([24.0, -0.1, 3.75]),
            [10.0, 40.0].map(station),
            corners([20.0, -4.0, 0.0], [30.0, 4.0, 2.5]),
        );
        let folder = folder_with(&[("ship.toml", &text)]);
        has(&json_in(folder.path(), "float ship.toml")["rests"][0], &ASKEW);
        let strength = json_in(folder.path(), "strength ship.toml");
        has(&strength, &[("max_moment", -24.1093e6)]);
        near(&strength["max_moment_x"], station(24.0), 0.05);
    }
}

#[test]
fn righting_arms_follow_the_liquid_or_take_the_constant_correction() {
    let shifting = barge("gz --angles 10,30,50");
    has(
        &shifting,
        &[
            ("points/0/gz", 0.10532),
            ("points/1/gz", 0.53470),
            ("points/2/gz", 0.62720),
            ("vanishing_angle_deg", 73.77),
        ],
    );
    has(&shifting, &[("deck_edge_angle_deg", 30.964), ("downflooding_angle_deg", 35.417), ("gm", 0.56689)]);
    assert_eq!(shifting["downflooding_opening"], "vent");
    let constant = changed(&[("\"shift\"", "\"constant\"")], "gz --angles 10,30,50");
    has(
        &constant,
        &[
            ("points/0/gz", 0.10594),
            ("points/1/gz", 0.51493),
            ("points/2/gz", 0.54095),
            ("vanishing_angle_deg", 69.04),
        ],
    );
    has(&constant, &[("gm", 0.56689), ("free_surface_correction", 0.22756)]);

    let nearly_full = ("fuel = 0.5", "fuel = 0.98");
    has(&changed(&[nearly_full, ("\"shift\"", "\"constant\"")], "gz"), &[("free_surface_correction", 0.0)]);
    has(&changed(&[nearly_full], "gz"), &[("free_surface_correction", 341_333.3 / 1_576_800.0)]);
    has(&changed(&[("fuel = 0.5", "fuel = 1")], "gz"), &[("free_surface_correction", 0.0)]);
}

#[test]
fn barge_meets_the_built_in_criteria_and_fails_its_owners() {
    let curve = barge("gz --criteria imo,imo-weather,imo-passenger");
    let expected =
        [0.10555, 0.16455, 0.05900, 0.68984, 35.417, 0.56689, 5.108, 0.16496, 4.3765, 3.993, 2.927];
    assert_eq!(curve["criteria"].as_array().unwrap().len(), expected.len());
    for (criterion, actual) in curve["criteria"].as_array().unwrap().iter().zip(expected) {
        has(
            criterion,
            &[("actual", actual), ("margin", (actual - criterion["required"].as_f64().unwrap()).abs())],
        );
    }
    for (arm, (size, heel)) in
        curve["arms"].as_array().unwrap().iter().zip([(0.05138, 5.108), (0.04, 3.993), (0.02911, 2.927)])
    {
        has(arm, &[("arm", size), ("heel_deg", heel)]);
    }
    let weather = [
        ("wind_area", 300.0),
        ("wind_lever", 5.0),
        ("roll_period", 11.3735),
        ("roll_deg", 15.228),
        ("area_a", 0.02789),
        ("area_b", 0.12206),
    ];
    has(&curve["weather"], &weather);

    let run = run_in(barge_with(&[]).path(), "gz barge.toml --criteria rules.toml --json");
    assert_eq!(run.code, 3);
    has(
        &serde_json::from_str(&run.out).unwrap(),
        &[("criteria/0/actual", 0.04391), ("criteria/0/margin", 0.04391 - 0.08)],
    );
}

#[test]
fn figures_to_port_are_for_that_side() {
    let port = barge("gz --angles -60:0:10");
    has(&port, &[("deck_edge_angle_deg", -30.964), ("arms/0/heel_deg", -5.108), ("weather/area_a", 0.02789)]);
    assert!(port["weather"]["area_b"].as_f64().unwrap() > 0.2);
}

#[test]
fn ship_with_no_balance_fails_with_no_figure() {
    let folder = barge_with(&[("wind_pressure = 504", "wind_pressure = 9000")]);
    let run = run_in(folder.path(), "gz barge.toml --criteria imo-weather --json");
    let curve: Value = serde_json::from_str(&run.out).unwrap();
    assert!(run.code == 3 && curve["arms"][0]["heel_deg"].is_null() && curve["weather"]["area_b"].is_null());
    assert!(
        curve["criteria"].as_array().unwrap().iter().all(|it| it["actual"].is_null() && it["pass"] == false)
    );
}

#[test]
fn damage_loses_buoyancy_and_the_liquid() {
    has(
        &barge("float --damage fuel"),
        &[
            ("mass", 1.42e6),
            ("rests/0/draft_mean", 3.24),
            ("rests/0/gm", 0.96202),
            ("rests/0/flooded_volume", 200.0),
        ],
    );
    has(
        &barge("float --damage hold")["rests"][0],
        &[("draft_aft", 5.06755), ("draft_forward", 2.26266), ("flooded_volume", 332.55)],
    );
    has(&barge("gz --damage hold --angles 10,30"), &[("points/0/gz", 0.09297), ("points/1/gz", 0.36803)]);
    assert_eq!(changed(&[("820t", "2000t")], "float --damage hold")["outcome"], "sinks");
    has(&barge("float --damage starboard")["rests"][0], &[("heel_deg", 18.972), ("trim_deg", 1.068)]);
    assert_eq!(barge("float --damage bow"), barge("float --damage port,starboard,bow"));
}

#[test]
fn cross_curves_and_limits_are_those_of_the_bare_hull() {
    let curves = barge("kn --displacements 1000t,1500t --angles 10,30,60,-30");
    for (row, arms) in curves["rows"]
        .as_array()
        .unwrap()
        .iter()
        .zip([[0.90843, 2.72825, 3.73974], [0.75033, 2.37037, 3.49808]])
    {
        has(&row["points"], &[("0/kn", arms[0]), ("1/kn", arms[1]), ("2/kn", arms[2]), ("3/kn", -arms[1])]);
    }
    let folder = barge_with(&[]);
    has(
        &json_in(folder.path(), "kn box:50,6,10 --displacements 1000t --angles 30"),
        &[("rows/0/points/0/kn", 2.72825)],
    );

    let limits = barge("limits --displacements 1000t,1500t,2990t --criteria imo");
    for (row, (kg, draft, id)) in
        limits["rows"].as_array().unwrap().iter().zip([(4.9806, 2.0, "area_40"), (4.0821, 3.0, "area_30")])
    {
        near(&row["max_kg"], kg, 1e-3);
        near(&row["min_gm"], draft / 2.0 + 100.0 / (12.0 * draft) - kg, 1e-3);
        assert!(row["governing"] == id && (row["draft"].as_f64().unwrap() - draft).abs() < 1e-9);
    }
    assert!(limits["rows"][2]["max_kg"].is_null());
}

#[test]
fn soundings_count_only_what_is_inside_the_hull() {
    let hold = &barge("soundings --compartment hold --depths 2,0,7")["compartments"][0];
    has(
        hold,
        &[("capacity", 432.0), ("rows/0/volume", 144.0), ("rows/0/center/0", 8.0), ("rows/0/center/2", 1.0)],
    );
    has(
        &hold["rows"],
        &[("0/free_surface_moment", 6e5), ("1/mass", 0.0), ("2/fill", 1.0), ("2/free_surface_moment", 0.0)],
    );
}

#[test]
fn shear_and_bending_close_at_the_bow() {
    let laden = barge("strength --stations 10,25,50");
    has(&laden["stations"], &[("0/shear", -1.7658e6), ("1/shear", 0.0), ("2/shear", 0.0)]);
    has(&laden["stations"], &[("0/moment", -8.829e6), ("1/moment", -24.0345e6), ("2/moment", 0.0)]);
    has(
        &laden,
        &[
            ("max_moment", -24.0345e6),
            ("max_moment_x", 25.0),
            ("max_shear", -1.7658e6),
            ("max_shear_x", 10.0),
        ],
    );
    let askew = barge("strength --condition askew --stations 50");
    has(&askew, &[("max_moment", -24.1093e6)]);
    near(&askew["max_moment_x"], 24.0, 0.05);
    near(&askew["stations"][0]["moment"], 0.0, 1.0);

    // A point load amidships, on buoyancy of 16.4 t/m from it: the shear jumps from −410 t to 410 t.
    let pointed = changed(&[("fuel = 0.5", "fuel = 0"), (", span = [10, 40]", "")], "strength");
    near(&pointed["max_shear"].as_f64().map(f64::abs).into(), 410e3 * 9.81, 1.0);
    has(&pointed, &[("max_moment", -410e3 * 9.81 * 12.5), ("max_moment_x", 25.0)]);
}

#[test]
fn ballast_rights_the_askew_barge_with_two_tanks_and_not_with_one() {
    let both = barge("ballast --condition askew --using port,starboard");
    has(
        &both,
        &[
            ("fills/0/mass", 30_750.0),
            ("fills/1/mass", 10_250.0),
            ("rests/0/heel_deg", 0.0),
            ("rests/0/trim_deg", 0.0),
        ],
    );
    assert_eq!(
        (&both["solved"], &barge("ballast --condition askew --using port")["solved"]),
        (&true.into(), &false.into())
    );
    has(&barge("ballast --using port,starboard,hold"), &[("mass", 1.5e6)]);
    for method in ["\"shift\"", "\"constant\""] {
        let deeper = changed(
            &[("\"shift\"", method)],
            "ballast --using port,starboard,hold --draft 3.3 --heel 2 --trim -0.2",
        );
        has(&deeper["rests"][0], &[("draft_mean", 3.3), ("heel_deg", 2.0), ("trim_deg", -0.2)]);
        assert_eq!(deeper["solved"], true);
    }
}

#[test]
fn table_of_offsets_is_a_hull() {
    let mut table = String::from("x,z,half_breadth\n");
    for x in (0..=20).map(|station| 5.0 * f64::from(station)) {
        for z in (0..=10).map(|row| 0.625 * f64::from(row)).chain([10.0]) {
            let depth = 1.0 - z.min(6.25) / 6.25;
            table += &format!("{x},{z},{}\n", 5.0 * (1.0 - (x / 50.0 - 1.0).powi(2)) * (1.0 - depth * depth));
        }
    }
    let european = table.replace(',', ";").replace('.', ",").replace("half_breadth", "Half-breadth");
    let folder = folder_with(&[("hull.csv", &table), ("european.csv", &european)]);
    for name in ["hull.csv", "european.csv"] {
        let answer = json_in(folder.path(), &format!("hydrostatics {name} --waterline 6.25 --strict"));
        has(&answer["rows"][0], &[("volume", 2763.906), ("waterplane_area", 665.0)]);
    }
}

#[test]
#[ignore = "needs METACENTER_SHARED"]
fn warship_with_a_slack_tank_has_the_clippers_curve() {
    let text = format!(
        "fluid = 'sea'\nhull = {{ shape = {:?}, baseline = 0, perpendiculars = [0, 142] }}\n\
         weight = {{ name = 'ship', mass = '8200t', cog = [70.5, 0, 7.5] }}\n\
         compartment = {{ name = 'fuel', box = [[60, -20, -5], [76, 20, 4]], density = 850 }}\n\
         condition = {{ name = 'half', fill.fuel = 0.5 }}",
        shared().join("hulls/dtmb5415.stl")
    );
    let folder = folder_with(&[("ship.toml", &text)]);
    let float = json_in(folder.path(), "float ship.toml");
    has(
        &float,
        &[("compartments/0/volume", 442.143), ("free_surface_correction", 0.53454), ("upright_gm", 1.71584)],
    );
    has(&float["rests"][0], &[("draft_aft", 6.12036), ("draft_forward", 6.16501)]);
    let curve = json_in(folder.path(), "gz ship.toml --angles 10:60:10");
    for (point, gz) in
        curve["points"].as_array().unwrap().iter().zip([0.29732, 0.63608, 0.99415, 1.12668, 1.02348, 0.77109])
    {
        has(point, &[("gz", gz)]);
    }
}

#[test]
fn vessel_gives_every_key_that_a_shape_does() {
    fn assert_within(shape: &Value, vessel: &Value, path: &str) {
        for (key, value) in shape.as_object().into_iter().flatten() {
            assert!(vessel.get(key).is_some(), "{path}.{key} is missing");
            assert_within(value.get(0).unwrap_or(value), vessel[key].get(0).unwrap_or(&vessel[key]), key);
        }
    }
    let folder = barge_with(&[]);
    for (command, flags) in [
        ("float", ""),
        ("gz", "--criteria imo"),
        ("report", "-o out.html"),
        ("waves", "--periods 8 --panels 60"),
    ] {
        let shape =
            json_in(folder.path(), &format!("{command} box:50,6,10 --mass 1500t --cog 0,0,0 {flags}"));
        assert_within(&shape, &json_in(folder.path(), &format!("{command} barge.toml {flags}")), command);
    }
    has(&barge("hydrostatics --waterline 3 --fluid sea"), &[("rows/0/displacement", 1_537_500.0)]);
}

#[test]
fn slack_tank_in_a_scene_lolls_the_barge_as_at_rest() {
    let vessel = "hull.shape = 'box:8,2,3'\nweight = { name = 'barge', mass = '20t', cog = [0, 0, 0] }\n\
        compartment = { name = 'tank', box = [[-3, -1, -1.5], [3, 0.6, 1.5]] }\ncondition = { name = 'slack', fill.tank = 0.25 }";
    let float = json_in(folder_with(&[("barge.toml", vessel)]).path(), "float barge.toml");
    // KB + BM − KG − the correction, with 27.2 t aboard.
    let draft = 27.2 / 24.0;
    has(
        &float,
        &[("upright_gm", draft / 2.0 + 9.0 / (12.0 * draft) - (1.0 - 7.2 * 0.8 / 27.2) - 13.5 / 27.2)],
    );
    let bodies = &crate::support::json("simulate examples/scenes/slack.toml")["bodies"];
    near(&bodies[0]["tilt_deg"], float["rests"][0]["tilt_deg"].as_f64().unwrap(), 0.2);
    near(&bodies[1]["tilt_deg"], 0.0, 0.5);
}

#[test]
fn ballast_steadies_a_barge_that_lolls() {
    let vessel = "hull.box = [[0, -5, 0], [50, 5, 6]]\nweight = { name = 'ship', mass = '1500t', cog = [25, 0, 4.35] }\n\
        compartment = { name = 'bottom', box = [[15, -1.5, 0], [35, 1.5, 1.5]] }";
    let ballast = json_in(folder_with(&[("a.toml", vessel)]).path(), "ballast a.toml --using bottom");
    let tonnes = ballast["fills"][0]["mass"].as_f64().unwrap() / 1000.0;
    let (mass, draft) = (1500.0 + tonnes, 3.0 + tonnes / 500.0);
    let gm = draft / 2.0 + 100.0 / (12.0 * draft) - (1500.0 * 4.35 + tonnes * tonnes / 120.0 + 45.0) / mass;
    assert!(ballast["solved"] == true && (0.0..1e-4).contains(&gm), "{tonnes} t leave a GM of {gm} m");
}

#[test]
fn constant_correction_is_the_same_in_ballast_and_strength_as_at_rest() {
    let constant = [("\"shift\"", "\"constant\""), ("[24, -0.1, 3.75]", "[24, -0.5, 3.75]")];
    let rest = &changed(&[constant[0], ("fuel = 0.5", "fuel = 0.5, starboard = 0.7")], "float")["rests"][0];
    let line = format!("ballast --using starboard --heel {} --trim {}", rest["heel_deg"], rest["trim_deg"]);
    let ballast = changed(&constant[..1], &line);
    has(&ballast, &[("fills/0/fill", 0.7)]);
    assert_eq!(ballast["solved"], true);
    near(&changed(&constant, "strength --condition askew --stations 50")["stations"][0]["moment"], 0.0, 1.0);
}

#[test]
fn compartments_of_a_moving_body_may_not_overlap() {
    let scene = "duration = 1\n[[body]]\nshape = 'rect:4,2'\ndensity = 300\n\
        compartment = [{ box = [[-1, -1], [1, 1]], fill = 0.5 }, { box = [[0, -9], [9, 1]], fill = 0.5 }]";
    crate::support::refused(
        run_in(folder_with(&[("a.toml", scene)]).path(), "simulate a.toml"),
        "overlaps another",
    );
    json_in(folder_with(&[("a.toml", &scene.replace("[0, -9]", "[1, -9]"))]).path(), "simulate a.toml");
}
