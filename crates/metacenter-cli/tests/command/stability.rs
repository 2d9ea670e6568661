use crate::support::*;
use std::fs;

const DTMB: &str = "hulls/dtmb5415.stl --mass 8635000 --cog 71.67,0,7.555 --fluid sea";

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn dtmb_5415_has_its_righting_curve() {
    let arms = [
        0.16380, 0.32474, 0.48691, 0.65216, 0.82354, 0.97149, 1.05057, 1.06018, 1.00993, 0.91159, 0.77598,
        0.61293, 0.43509, 0.25644, 0.08092, -0.09466, -0.27970, -0.48131,
    ];
    let answer = json(&format!("gz {DTMB} --criteria imo"));
    arms.into_iter().enumerate().for_each(|(index, gz)| near(&answer["points"][index + 1]["gz"], gz, 1e-4));
    near(&answer["vanishing_angle_deg"], 77.3, 0.05);
    near(&answer["criteria"][0]["actual"], 0.2567, 1e-4);
    near(&answer["criteria"][1]["actual"], 0.4380, 1e-4);
}

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn duck_rests_best_on_its_side() {
    let best = &json("float hulls/duck.glb --density 500 --all")["rests"][0];
    let sign = best["up"][2].as_f64().unwrap().signum();
    [0.0212, 0.0084, 0.9997]
        .into_iter()
        .enumerate()
        .for_each(|(axis, part)| near(&best["up"][axis], sign * part, 5e-5));
    near(&best["bg"], 0.203698, 5e-7);
}

#[test]
fn failed_criteria_exit_with_three() {
    let run = run("gz box:100,10,20 --density 800 --cog 0,1,0 --criteria imo");
    assert!(
        run.code == 3 && run.out.contains("It fails 1 of the 6") && run.out.contains("no approval"),
        "{}",
        run.out
    );
}

#[test]
fn loads_combine() {
    let answer = json("float box:4,1,2 --floats-at -0.025 --add 150@0,0,1 --add 0.05t@0,0,1");
    near(&answer["mass"], 4000.0, 1e-9);
    near(&answer["rests"][0]["heel_deg"], 6.7673, 1e-3);
    near(&json("gz box:4,1,2 --floats-at 0 --gm 30cm")["gm"], 0.3, 1e-12);
    near(
        &json("float box:60,20,30 --units mm --density pla --wall 2mm --infill 10%")["mass"],
        1240e-9 * (36000.0 - 0.9 * 23296.0),
        4e-5,
    );
}

#[test]
fn sinking_load_far_centre_and_empty_range_get_plain_messages() {
    let sunk = run("gz box:1,1,1 --mass 2t");
    assert!(
        sunk.code == 0 && sunk.out.starts_with("It sinks: it weighs 2000 kg and can displace only 1000 kg")
    );
    assert!(
        json("float box:1,1,1 --mass 500 --cog 0,-3,0")["warnings"][0]
            .as_str()
            .unwrap()
            .contains("2.5000 m outside")
    );
    refused(run("gz box:1,1,1 --mass 500 --angles 90:0:5"), "the range is empty");
    refused(run("gz box:1,1,1 --mass 500 --angles 0:200:50"), "between -180 and 180");
}

#[test]
fn table_of_a_box_has_its_closed_forms() {
    let row = &json("hydrostatics box:100,10,20 --waterline 0 --fluid sea")["rows"][0];
    for (key, value) in [
        ("kb", 2.5),
        ("km", 2.5 + 20.0 / 3.0),
        ("tonnes_per_cm", 20.5),
        ("moment_to_trim_tm_per_cm", 1025.0 / 6.0),
        ("block_coefficient", 1.0),
        ("prismatic_coefficient", 1.0),
    ] {
        near(&row[key], value, 1e-9);
    }
    let csv = run("hydrostatics box:100,10,20 --waterline -6:0:3 --csv -").out;
    assert!(
        csv.starts_with("waterline,draft,volume,displacement,center_of_buoyancy_x,")
            && csv.contains("\n-6.0,0.0,0.0,0.0,,,,")
            && csv.lines().count() == 4
    );
}

#[test]
#[cfg(unix)]
fn report_and_plots_are_self_contained_and_keep_a_name_as_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(root().join("examples/shapes/wigley.obj"), folder.path().join("<i>.obj")).unwrap();
    for (command, file) in [("report -o", "a.html"), ("gz --plot", "b.svg"), ("float --plot", "c.svg")] {
        json_in(folder.path(), &format!("{command} {file} <i>.obj --floats-at 6.25 --gm 1"));
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(
            text.contains("<svg")
                && !text.contains("<i>")
                && !text.contains("href=\"http")
                && !text.contains("NaN"),
            "{file}"
        );
    }
}
