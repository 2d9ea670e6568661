//! Stability figures never err on the unsafe side, and mean what a naval architect means.

use crate::support::*;
use serde_json::Value;

const BOX: &str = "box:50,6,10 --mass 1500t";
const LOAD: &str = "--up z --mass 1200t --cog 0,0,3";
const SHIP: &str = "hulls/dtmb5415.stl --fluid sea --mass 8635t --cog 71.67,0,7.555";

fn failing(folder: &std::path::Path, line: &str) -> Value {
    let run = run_in(folder, &format!("gz {line} --criteria imo --json"));
    assert_eq!(run.code, 3, "{line}: {}", run.err);
    serde_json::from_str(&run.out).unwrap()
}

fn report(line: &str) -> String {
    let run = run(&format!("report {line} -o -"));
    assert_eq!(run.code, 0, "{}", run.err);
    run.out
}

/// The box with the vent, with these of its coordinates changed.
fn vent_with(changes: &[(&str, &str)]) -> tempfile::TempDir {
    let text = include_str!("../inputs/stability_vent.obj").to_owned();
    folder_with(&[("a.obj", &changes.iter().fold(text, |text, (from, to)| text.replace(from, to)))])
}

#[test]
fn vent_is_an_opening_however_little_it_holds_and_on_either_side() {
    // The rim is 2 above the water and 4.8 off centre. The deck's edge dips a little sooner, so this is not exact.
    let angle = (2.0f64 / 4.8).atan().to_degrees();
    let narrow = [("0.5 ", "0.02 "), ("-3.8", "-4.76"), (" 3.5", " 4.8")];
    for (changes, sign) in [(&[][..], 1.0), (&narrow, 1.0), (&[("-3.8", "4.8"), ("-4.8", "3.8")], -1.0)] {
        let answer = failing(vent_with(changes).path(), &format!("a.obj {LOAD}"));
        near(&answer["downflooding_angle_deg"], sign * angle, 0.02);
    }
}

#[test]
fn vent_is_found_in_a_cambered_deck_and_at_the_bottom_of_a_dish() {
    for deck in
        ["0,5.2;-4.7,5.012;-4.7,3.5;-4.8,3.5;-4.8,5.008", "-2,5;-4.7,4.95;-4.7,4;-4.75,4;-4.75,4.95;-4.8,5"]
    {
        let answer = failing(&root(), &format!("polygon:-5,0;5,0;5,5;{deck};-5,5 --mass 30t --cog 0,3"));
        near(&answer["downflooding_angle_deg"], -22.6, 0.3);
    }
}

#[test]
fn downflooding_angle_is_the_lesser_also_when_it_lists_the_other_way() {
    let answer = failing(&root(), "inputs/stability_vent.obj --up z --mass 1200t --cog 0,0.05,3");
    assert!(answer["max_gz"].as_f64().unwrap() < 0.0);
    near(&answer["downflooding_angle_deg"], 22.6, 0.05);
}

#[test]
fn sump_in_a_deck_does_not_hide_the_lid_over_its_bulwarks() {
    let section = "polygon:-5,0;5,0;5,5.5;4.9,5.5;4.9,2.7;0.2,2.7;0.2,1;0,1;0,2.7;-4.9,2.7;-4.9,5.5;-5,5.5";
    assert!(warnings(&json(&format!("gz {section} --mass 25t --cog 0,3"))).contains("--flooded"));
}

#[test]
fn body_that_goes_over_endways_fails_the_criteria() {
    assert_eq!(failing(&root(), "box:4,6,12 --forward x --mass 144t --cog 0,0.3,0")["capsizes"], true);
    near(&failing(&root(), &format!("{BOX} --cog 15,0.5,0"))["gm"], 100.0 / 36.0 - 2.0, 1e-9);
}

#[test]
fn puddle_or_patched_hole_that_dips_before_40_degrees_gets_a_warning() {
    let told = |changes| warnings(&json_in(vent_with(changes).path(), &format!("gz a.obj {LOAD}")));
    assert!(told(&[(" 3.5", " 4.5")]).contains("at 22.6° of heel the rim of a shallow hollow"));
    assert_eq!(told(&[(" 3.5", " 4.5"), ("-3.8", "0.5"), ("-4.8", "-0.5")]), "");
    let hatch = [("f 14 13 15\nf 14 15 16", ""), (" 3.5", " 5.3")];
    assert!(told(&hatch).contains("a hole that was patched goes under"), "{}", told(&hatch));
}

#[test]
fn every_criterion_ends_at_downflooding_and_a_lid_over_bulwarks_is_named() {
    let answer = failing(&root(), &format!("inputs/stability_bulwark.obj {LOAD}"));
    let (flooding, gm, bm) = ((2.0f64 / 4.9).atan(), 100.0 / 36.0 - 1.5, 100.0 / 36.0);
    let area = gm * (1.0 - flooding.cos()) + 0.5 * bm * (flooding.cos() + 1.0 / flooding.cos() - 2.0);
    for (index, actual) in [area, area, 0.0, 0.0, flooding.to_degrees(), gm].into_iter().enumerate() {
        // The outer edge of the bulwark dips 0.4° sooner, so the wall-sided forms are not exact.
        near(&answer["criteria"][index]["actual"], actual, 1e-3 * actual);
    }
    near(&answer["max_dry_gz_angle_deg"], flooding.to_degrees(), 0.02);
    assert!(warnings(&answer).contains("--flooded, which leaves a greatest GZ of 0.345 m at 19.7°"));
    for line in [
        format!("float inputs/stability_bulwark.obj {LOAD}"),
        "hydrostatics inputs/stability_bulwark.obj --up z --waterline 4.5".into(),
    ] {
        assert!(warnings(&json(&line)).contains("--flooded"), "{line}");
    }
    assert_eq!(warnings(&json("gz examples/shapes/dinghy.obj --density oak")), "");
}

#[test]
fn assumed_centre_of_gravity_is_said_to_be() {
    assert!(warnings(&json(&format!("gz {BOX} --criteria imo"))).contains("--cog, or --gm with --floats-at"));
    assert!(report("box:50,6,10 --floats-at 0").contains("only ASSUMED"));
    for given in ["--mass 1500t --cog 0,0,0", "--floats-at 0 --gm 1", "--density 500"] {
        assert_eq!(warnings(&json(&format!("gz box:50,6,10 {given} --criteria imo"))), "");
    }
}

#[test]
fn capsize_is_called_a_capsize() {
    for command in ["gz", "float"] {
        let line = format!("{command} {BOX} --cog 0,0.5,1.5");
        let (run, answer) = (run(&line), json(&line));
        assert!(run.out.starts_with("It capsizes") && run.err.contains("it capsizes"), "{}", run.out);
        assert!(answer["capsizes"] == true && answer["max_gz"].is_null());
    }
}

#[test]
fn curve_takes_the_side_of_the_list() {
    let line = format!("{BOX} --cog 0,0.5,-0.3");
    for angles in ["", "--angles -90:90:30"] {
        let answer = json(&format!("gz {line} {angles}"));
        near(&answer["max_gz"], -0.580, 5e-4);
        near(&answer["max_gz_angle_deg"], -41.3, 0.05);
        near(&answer["vanishing_angle_deg"], -72.3, 0.05);
        assert_eq!(warnings(&answer), "");
    }
    assert!(report(&line).contains("-0.580 m at -41.3°"));
    assert!(warnings(&json(&format!("gz {line} --angles 0:90:5"))).contains("better side"));
}

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn ship_tips_no_further_than_its_stability_lasts_and_is_measured_from_its_keel() {
    let tipping = json(&format!("float {SHIP}"))["rests"][0]["tipping_angle_deg"].as_f64().unwrap();
    assert!((70.0..77.35).contains(&tipping), "{tipping}");
    let plain = json("hydrostatics hulls/dtmb5415.stl --waterline 6.15");
    assert!(warnings(&plain).contains("--baseline 0 "));
    near(&plain["rows"][0]["draft"], 9.173, 5e-4);
    near(&plain["rows"][0]["draft_amidships"], 6.15, 1e-3);
    let based = json("hydrostatics hulls/dtmb5415.stl --waterline 6.15:15:8.85 --baseline 0");
    near(&based["rows"][0]["draft"], 6.15, 1e-9);
    near(&based["rows"][0]["km"], 9.485, 5e-4);
    assert!(warnings(&based).is_empty() && based["rows"][1]["block_coefficient"].is_null());

    let page = report(&format!("{SHIP} --baseline 0"));
    let (rests, table) =
        page.split_once("Every way it can float").unwrap().1.split_once("<h2>Hydrostatics").unwrap();
    assert!(rests.contains("<tr><td>1</td><td>0.28</td>"), "{rests}");
    assert!(table.contains("<tr><td>10.000</td>") && !table.contains("<tr><td>12.000</td>"));
}

#[test]
fn form_coefficient_over_one_is_null() {
    // Three quarters under, a sphere is fuller than the box on its waterline.
    let rows = &json("hydrostatics sphere:1 --waterline 0:0.9:0.9")["rows"];
    near(&rows[0]["block_coefficient"], std::f64::consts::PI / 6.0, 1e-3);
    assert!(
        ["block", "prismatic", "midship"].iter().all(|name| rows[1][format!("{name}_coefficient")].is_null())
    );
}

#[test]
fn draft_and_reserve_have_their_proper_names() {
    let line = format!("float {BOX} --cog 0,0.5,0.3");
    let text = run(&line).out;
    assert!(text.contains("3.000 m amidships (4.397 m at its deepest point)"), "{text}");
    assert!(text.contains("Reserve buoyancy        1500 t") && !text.contains("carry"));
    near(&json(&line)["rests"][0]["draft_amidships"], 3.0, 1e-9);
}

#[test]
fn trimmed_body_has_one_upright_gm() {
    let line = "box:20,8,8 --mass 640t --cog 2,-0.5,0";
    near(&json(&format!("float {line}"))["upright_gm"], 0.165, 5e-4);
    near(&json(&format!("gz {line} --fixed-trim"))["gm"], 0.165, 5e-4);
    let page = report(line);
    assert!(page.contains("0.165 m, at its own trim of 15.6°") && !page.contains("unstable (GM"));
}

#[test]
fn patched_deck_of_a_single_skin_weighs_nothing() {
    let answer = json("float inputs/stability_skin.obj --up z --density steel --wall 5mm --infill 0");
    let (outside, inside) = (1.0, 1.99 * 0.99 * 0.495);
    near(&answer["mass"], 7850.0 * (outside - inside), 0.002 * 194.7);
    near(&answer["center_of_gravity"][2], (0.25 * outside - 0.2525 * inside) / (outside - inside), 1e-3);
    assert_eq!(warnings(&answer), "");
}

#[test]
fn mass_can_be_taken_off() {
    let answer = json(&format!("float {BOX} --add -10t@0,3,0"));
    near(&answer["mass"], 1490e3, 1e-6);
    near(&answer["center_of_gravity"][1], -30.0 / 1490.0, 1e-12);
    near(&json(&format!("float {BOX} --add -1600t@0,0,0 --add 200t@0,0,0"))["mass"], 1e5, 1e-6);
    refused(run(&format!("float {BOX} --add -1500t@0,0,0")), "the total mass must be a number above zero");
}

#[test]
fn listed_angles_come_out_in_their_order_as_csv() {
    let csv = run(&format!("gz {BOX} --angles 0,25,10:20:10 --csv -")).out;
    let column = |index: usize| csv.lines().map(move |line| line.split(',').nth(index).unwrap());
    assert!(csv.starts_with("heel_deg,gz,trim_deg,area,past_downflooding\n"));
    assert_eq!(column(0).skip(1).collect::<Vec<_>>(), ["0.0", "25.0", "10.0", "20.0"]);
    let (heel, bm) = (10f64.to_radians(), 100.0 / 36.0);
    near(
        &column(1).nth(3).unwrap().parse().unwrap(),
        heel.sin() * (bm - 1.5 + 0.5 * bm * heel.tan().powi(2)),
        1e-8,
    );
}
