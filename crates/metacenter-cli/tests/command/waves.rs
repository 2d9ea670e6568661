//! The `waves` command, and the report's page on waves.

use crate::support::*;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::fs;

const BARGE: &str = "box:4,1,2 --mass 4000";
const CIRCLE: &str = "circle:1 --density 500 --cog 0,-0.3 --gyradii 0.6";
/// For tests of presentation, which need no accuracy.
const QUICK: &str = "waves box:4,1,2 --mass 4000 --panels 100";
const COLUMNS: &str = "period,heading_deg,a11,a22,a33,a44,a55,a66,a15,a24,b11,b22,b33,b44,b55,b66,b15,b24,\
    f1,f2,f3,f4,f5,f6,f1_deg,f2_deg,f3_deg,f4_deg,f5_deg,f6_deg,x1,x2,x3,x4,x5,x6,x1_deg,x2_deg,x3_deg,x4_deg,x5_deg,x6_deg";

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn json_and_csv_hold_the_same_figures_under_their_names() {
    let folder = folder_with(&[]);
    let answer = json_in(folder.path(), &format!("{QUICK} --periods 3:4:0.5 --headings 135,180 --csv a.csv"));
    assert_eq!((&answer["outcome"], &answer["warnings"]), (&json!("floats"), &json!([])));
    near(&answer["inertia"][3][3], 4000.0 * 5.0 / 12.0, 1e-6);
    near(&answer["stiffness"][2][2], 78_480.0, 1e-6);
    assert_eq!(keys(&answer["natural"]), "heave roll pitch");
    assert_eq!(keys(&answer["natural"]["roll"]), "period damping_ratio");
    let (row, oblique) = (&answer["rows"][2], &answer["rows"][2]["headings"][0]);
    assert_eq!(keys(row), "period wavelength error added_mass damping headings");
    assert_eq!(keys(oblique), "heading_deg force force_phase_deg motion motion_phase_deg");
    near(&row["wavelength"], 9.81 * 16.0 / std::f64::consts::TAU, 1e-9);
    for matrix in [&answer["added_mass_infinite"], &row["added_mass"], &row["damping"]] {
        assert_eq!(serde_json::from_value::<[[f64; 6]; 6]>(matrix.clone()).map(|_| ()).ok(), Some(()));
    }

    let csv = fs::read_to_string(folder.path().join("a.csv")).unwrap();
    assert_eq!((csv.lines().next(), csv.lines().count()), (Some(COLUMNS), 7));
    let line = &numbers_of(&csv)[4];
    for (title, value) in [
        ("period", &row["period"]),
        ("heading_deg", &oblique["heading_deg"]),
        ("a15", &row["added_mass"][0][4]),
        ("b24", &row["damping"][1][3]),
        ("f6", &oblique["force"][5]),
        ("f2_deg", &oblique["force_phase_deg"][1]),
        ("x4", &oblique["motion"][3]),
        ("x5_deg", &oblique["motion_phase_deg"][4]),
    ] {
        near(value, line[title], 1e-12 * line[title].abs());
    }
}

#[test]
fn text_leads_with_natural_periods_and_default_periods_span_them() {
    assert!(run(QUICK).out.starts_with("Its natural periods are 2."));
    let answer = json(QUICK);
    let periods: Vec<f64> =
        answer["rows"].as_array().unwrap().iter().map(|row| number(&row["period"])).collect();
    let (roll, shortest) = (number(&answer["natural"]["roll"]["period"]), number(&answer["shortest_period"]));
    assert!(periods.is_sorted() && (shortest..0.8 * roll).contains(&periods[0]), "{periods:?}");
    assert!(
        periods.iter().any(|period| (period - roll).abs() < 0.006) && periods[periods.len() - 1] > 2.5 * roll
    );
}

#[test]
fn a_2d_shape_has_one_heading_and_three_modes() {
    let answer = json(&format!("waves {CIRCLE} --periods 3"));
    let headings = answer["rows"][0]["headings"].as_array().unwrap();
    assert_eq!((headings.len(), &headings[0]["heading_deg"]), (1, &json!(90.0)));
    let moves = [0, 1, 2, 3, 4, 5].map(|mode| number(&headings[0]["motion"][mode]) > 0.0);
    assert_eq!(moves, [false, true, true, true, false, false]);
    assert!(answer["natural"]["pitch"].is_null());
    assert!(run("waves circle:1 --density 500").out.contains("It has none in roll"));
}

#[test]
fn least_damping_changes_the_motion_alone() {
    let beam = |more: &str| {
        json(&format!("{QUICK} --periods 2.47 --headings 90 {more}"))["rows"][0]["headings"][0].take()
    };
    let (usual, pure) = (beam(""), beam("--least-damping 0"));
    assert_eq!(usual["force"], pure["force"]);
    assert!(number(&pure["motion"][3]) > 1.5 * number(&usual["motion"][3]));
}

#[test]
fn a_body_with_no_waterline_gets_the_cause_and_no_rows() {
    for (density, outcome, cause) in [(1500, "sinks", "it sinks"), (1000, "neutral", "it hovers")] {
        let folder = folder_with(&[("a.csv", "old")]);
        let line =
            format!("waves box:1,1,1 --density {density} --sea 1,5 --csv a.csv --plot a.svg --save a.waves");
        let answer = json_in(folder.path(), &line);
        assert_eq!((&answer["outcome"], &answer["rows"]), (&json!(outcome), &json!([])));
        assert_eq!(keys(&answer), keys(&json("waves rect:2,1 --density 500 --periods 3")));
        assert!(warnings(&answer).contains(cause));
        assert!(run_in(folder.path(), &line).out.to_lowercase().starts_with(cause));
        assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap().trim(), COLUMNS);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn doubts_are_warned_of_once() {
    for (line, words) in [
        (
            "rect:1,1 --density 500 --periods 3",
            "unstable upright, so it is solved at the rest that `float` gives, 45.0°",
        ),
        ("rect:2,1 --density 500 --periods 3 --depth 12", "deep water"),
        ("box:4,1,2 --mass 4000 --panels 100 --periods 0.1:0.3:0.1", "more than the limit of 5000 panels"),
        ("box:4,1,2 --mass 4000 --panels 100 --periods 4 --sea 0.2,2", "of the sea's energy"),
        ("box:4,1,2 --mass 4000 --panels 40 --periods 2:3:0.25", "estimated error"),
    ] {
        let said = warnings(&json(&format!("waves {line}")));
        assert_eq!(said.matches(words).count(), 1, "{line}: {said}");
    }
}

#[test]
fn the_panels_that_a_warning_suggests_are_enough() {
    for body in ["box:4,1,2 --mass 4000 --periods 1,1.1", "rect:2,1 --density 500 --periods 0.25"] {
        let said = warnings(&json(&format!("waves {body} --panels 100")));
        let panels = said.split_once("needs about --panels ").unwrap().1.lines().next().unwrap();
        assert!(!warnings(&json(&format!("waves {body} --panels {panels}"))).contains("too short"), "{said}");
    }
}

#[test]
fn in_a_long_sea_it_follows_the_surface() {
    let sea = |more: &str| json(&format!("{QUICK} --periods 9 --headings 180 {more}"))["sea"].take();
    let long = sea("--sea 2,20 --spread 0");
    assert_eq!(keys(&long), "significant_height peak_period spectrum spread_deg point unresolved headings");
    // A significant amplitude is half a significant height.
    near(&long["headings"][0]["motion"][2], 1.0, 0.02);
    near(&long["headings"][0]["motion"][3], 0.0, 1e-9);
    let [middle, bow] =
        ["", "--at 2,0.5,0"].map(|at| sea(&format!("--sea 0.5,3 --spectrum pierson-moskowitz {at}")));
    assert!(number(&middle["headings"][0]["motion"][3]) > 0.0);
    assert!(
        number(&bow["headings"][0]["acceleration"][2])
            > 1.2 * number(&middle["headings"][0]["acceleration"][2])
    );
}

#[test]
fn plot_has_the_modes_that_move_and_keeps_a_name_as_text() {
    let folder = folder_with(&[("<b>&.csv", "x,y\n-1,0\n1,0\n1,1\n-1,1\n")]);
    let svg = run_in(folder.path(), "waves <b>&.csv --density 500 --plot -").out;
    assert!(svg.contains("&lt;b&gt;&amp;") && svg.contains("Roll (") && !svg.contains("Pitch ("), "{svg}");
    assert!(!run(&format!("{QUICK} --periods 3 --plot -")).out.contains("NaN"));
}

#[test]
fn report_has_a_page_on_waves_whenever_it_has_a_waterline() {
    let page = run(&format!("report {BARGE} -o -")).out;
    for words in
        ["<h2>In waves</h2>", "Its natural periods are 2.1", "Pitch (", "Estimated error", "convention"]
    {
        assert!(page.contains(words), "no {words}");
    }
    let hovering = run("report box:4,1,2 --density 1000 -o -");
    assert!(hovering.code == 0 && hovering.out.contains("This is left out: it hovers"));
}

#[test]
fn bad_values_get_one_clear_message() {
    for (flags, words) in [
        (
            "--panels 1000000",
            "--panels 1000000: the number of panels must be a whole number between 20 and 5000",
        ),
        ("--panels 100.5", "a whole number"),
        ("--periods 0:4:1", "--periods 0:4:1: a period must be above zero"),
        ("--periods 1:9:0.001", "more than 1000 periods"),
        ("--periods 1e-9 --panels 20", "a period must be"),
        ("--periods 1e300 --panels 20", "a period must be"),
        ("--headings 0:360:0.5", "more than 361 headings"),
        ("--headings 0:360:1 --periods 1:9:0.01", "more than 50000 pairs"),
        ("--headings north", "'north' is not a number"),
        ("--gyradii 1", "--gyradii 1: in 3D this takes three radii"),
        ("--gyradii 1,0,1", "a radius of gyration must be above zero"),
        ("--least-damping 5", "between 0 and 1"),
        ("--depth -3", "--depth -3: "),
        ("--sea 2", "the significant height and the peak period"),
        ("--sea 2,0", "the peak period must be"),
        ("--sea 0.01,0.2 --panels 20 --periods 3", "too short for the panels"),
        ("--sea 2,8 --spectrum jonswop", "did you mean 'jonswap'"),
        ("--sea 2,8 --spread 200", "between 0 and 180"),
        ("--sea 2,8 --at 1,2", "three numbers"),
        ("--save a.json", "end the name in .waves"),
        ("--csv a --save a", "where --csv goes"),
    ] {
        let folder = folder_with(&[]);
        refused(run_in(folder.path(), &format!("waves {BARGE} {flags}")), words);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
    refused(run(&format!("waves {CIRCLE} --headings 180")), "in 2D a heading must be 90 or 270");
    assert_eq!(run(&format!("waves {BARGE} --at 0,0,0")).code, 2);
}

/// Two hulls 4 by 0.5 and 1 high, 1 m apart, with z up.
fn catamaran() -> String {
    let hull = |middle: f64| {
        let corner = |bits: u8| {
            let side = |bit: u8| f64::from(bits >> bit & 1) - 0.5;
            format!("v {} {} {}\n", 4.0 * side(0), middle + 0.5 * side(1), side(2))
        };
        (0..8).map(corner).collect::<String>()
            + "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n"
    };
    hull(0.75) + &hull(-0.75)
}

#[test]
#[ignore = "needs the hulls and tables in METACENTER_SHARED"]
fn reference_bodies_have_their_natural_periods() {
    let (folder, bodies) = (folder_with(&[("catamaran.obj", &catamaran())]), measured("waves_bodies.csv"));
    for (name, line, share) in [
        ("hemisphere", "sphere:1 --density 500 --cog 0,-0.3,0 --gyradii 0.6,0.6,0.6", 0.02),
        ("barge", BARGE, 0.02),
        ("spar", "cylinder:1,10 --density 800 --cog 0,-2,0 --gyradii 3,0.7,3", 0.02),
        ("catamaran", "catamaran.obj --up z --mass 2000 --gyradii 0.8,1.2,1.4", 0.02),
        ("wigley", "hulls/wigley.stl --floats-at 0 --gm 0.01 --gyradii 0.04,0.25,0.25", 0.02),
        ("rm3", "hulls/rm3_float.stl --mass 728382 --cog 0,0,0 --gyradii 5.4,5.4,7.1", 0.02),
        (
            "volturnus",
            "hulls/volturnus_semi.stl --floats-at 14.94 --gm 13 --fluid sea --gyradii 46,46,35",
            0.05,
        ),
        ("circle", CIRCLE, 0.02),
        ("rect", "rect:2,1 --density 500 --gyradii 0.7", 0.02),
    ] {
        let place = bodies.lines().skip(1).position(|line| line.starts_with(name)).unwrap();
        let expected = &numbers_of(&bodies)[place];
        let answer = json_in(folder.path(), &format!("waves {line} --periods {}", expected["heave_period"]));
        for (mode, found) in answer["natural"].as_object().unwrap() {
            let period = expected.get(&format!("{mode}_period"));
            assert_eq!(found.is_null(), period.is_none(), "{name} in {mode}");
            if let Some(&period) = period {
                near(&found["period"], period, share * period);
                near(&found["damping_ratio"], expected[&format!("{mode}_damping_ratio")], 0.01);
            }
        }
    }
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn csv_matches_the_tables_of_the_barge_and_the_circle() {
    for (name, body) in [("barge", BARGE), ("circle", CIRCLE)] {
        let table = measured(&format!("waves_{name}.csv"));
        assert_eq!(table.lines().next(), Some(COLUMNS));
        let theirs = numbers_of(&table);
        let [periods, headings] = ["period", "heading_deg"].map(|title| {
            let mut values: Vec<f64> = theirs.iter().map(|row| row[title]).collect();
            values.sort_by(f64::total_cmp);
            values.dedup();
            values.iter().map(f64::to_string).collect::<Vec<_>>().join(",")
        });
        let ours =
            numbers_of(&run(&format!("waves {body} --periods {periods} --headings {headings} --csv -")).out);
        assert_eq!(ours.len(), theirs.len());
        let peak = |title: &str| theirs.iter().fold(0.0, |most, row| row[title].abs().max(most));
        for title in COLUMNS.split(',').filter(|title| !title.ends_with("_deg") && peak(title) > 0.0) {
            // A coupling is measured against its diagonals.
            let scale = match title.as_bytes() {
                &[letter, i, j] => [i, j]
                    .map(|mode| peak(str::from_utf8(&[letter, mode, mode]).unwrap()).sqrt())
                    .iter()
                    .product(),
                _ => peak(title),
            };
            let tolerance = match title {
                "b44" => 0.25,
                "b24" => 0.15,
                "f4" => 0.1,
                _ if title.starts_with('x') => 0.07,
                _ => 0.05,
            };
            let complex = |row: &HashMap<String, f64>| {
                let phase = row.get(&format!("{title}_deg")).map_or(0.0, |degrees| degrees.to_radians());
                glam::DVec2::from_angle(phase) * row[title]
            };
            let errors =
                ours.iter().zip(&theirs).map(|(ours, theirs)| complex(ours).distance(complex(theirs)));
            let error = errors.fold(0.0, f64::max) / scale;
            assert!(error <= tolerance, "{name}: {title} is off by {error}");
        }
    }
}
