//! Mistakes in vessel files, and what is written from them.

use crate::support::{folder_with, json_in, refused, run_in, warnings};
use crate::vessels::barge_with;

#[test]
fn mistake_gets_its_line_and_its_cure() {
    for (from, to, words) in [
        ("version = 1", "version = 2", "line 1: version: this release reads version 1"),
        ("permeability", "permeabilty", "line 28: unknown key 'permeabilty'; did you mean 'permeability'?"),
        (
            "{ fuel = 0.5 }",
            "{ fule = 0.5 }",
            "line 51: fule: unknown compartment 'fule'; did you mean 'fuel'?",
        ),
        ("{ fuel = 0.5 }", "{ fuel = 50 }", "line 51: fuel: the fill of 'fuel' is a share from 0 to 1"),
        (
            "[[40, 3, 0], [50, 5, 6]]",
            "[[29, 3, 0], [50, 5, 6]]",
            "line 30: 'port' overlaps 'fuel' by 2.500 m³",
        ),
        ("[[40, 3, 0], [50, 5, 6]]", "[[40, 5, 0], [50, 7, 6]]", "line 30: 'port' misses the hull"),
        ("[[40, 3, 0], [50, 5, 6]]", "[[40, 3, 0], [50, 3, 6]]", "line 32: box: its corners are level"),
        (
            "cog = [25, 0, 3.5]",
            "cog = [35, 0, 3.5]",
            "line 17: cog: the cog of 'lightship' is at 35, outside the middle third",
        ),
        ("cog = [25, 0, 3.5]", "cog = [25, 3.5]", "line 17: cog: a point takes three numbers"),
        ("\"600t\"", "\"600 tons\"", "line 16: mass: unknown unit 'tons'"),
        (
            "perpendiculars = [0, 50]",
            "perpendiculars = [50, 0]",
            "line 10: perpendiculars: give the aft perpendicular and then",
        ),
        ("name = \"askew\"", "name = \"laden\"", "two conditions are named 'laden'"),
        ("name = \"port\"", "name = \"fuel\"", "two compartments are named 'fuel'"),
        (
            "\"imo-weather\"",
            "\"imo-wether\"",
            "line 5: criteria: unknown set of criteria 'imo-wether'; did you mean",
        ),
        ("[10, 11], [10, 6]", "[10, 6], [10, 11], [45, 8]", "wind_profile: the outline crosses itself"),
        ("speed = 6", "speed = nan", "speed: 'nan' is not a finite number"),
        ("[\"port\", \"starboard\"]", "[\"port\", \"bilge\"]", "compartments: unknown compartment 'bilge'"),
    ] {
        refused(run_in(barge_with(&[(from, to)]).path(), "float barge.toml"), words);
    }
}

#[test]
fn wrong_flag_names_what_there_is() {
    let folder = barge_with(&[("speed = 6", "")]);
    for (line, words) in [
        ("float barge.toml --condition light", "unknown condition 'light'; the choices are laden, askew"),
        ("gz barge.toml --damage peak", "the choices are fuel, hold, port, starboard, bow"),
        ("gz barge.toml --criteria imo-passenger", "the criterion 'turning_heel' needs `speed`"),
        ("gz box:4,1,2 --mass 4t --criteria imo-weather", "needs `wind_profile`"),
        ("gz barge.toml --criteria rules.toml --csv rules.toml", "it is the input"),
        ("kn barge.toml --displacements 4000t", "no freeboard: it can displace only 3000000 kg"),
        ("kn rect:1,1 --displacements 100", "needs a 3D hull"),
        ("soundings box:4,1,2", "name a .toml vessel file"),
        ("soundings barge.toml --depths -1", "a depth must be zero or more"),
        ("ballast barge.toml --using port --draft 9", "wholly under"),
        ("float rules.toml", "this is a criteria file"),
        ("simulate barge.toml", "this is a vessel"),
    ] {
        refused(run_in(folder.path(), line), words);
    }
    for line in [
        "float barge.toml --mass 1t",
        "gz barge.toml --add 1t@0,0,0",
        "float box:1,1,1 --mass 1 --damage hold",
        "report box:1,1,1 -o a.html",
    ] {
        assert_eq!(run_in(folder.path(), line).code, 2, "{line}");
    }
}

#[test]
fn mistake_in_criteria_or_offsets_gets_its_line() {
    let criterion = |keys: &str| format!("[[criterion]]\nid = 'a'\n{keys}");
    for (text, words) in [
        (
            criterion("measure = 'aera'\nmin = 1"),
            "line 3: measure: unknown measure 'aera'; did you mean 'area'?",
        ),
        (criterion("measure = 'gm'"), "line 1: give 'a' either a `min` or a `max`"),
        (criterion("measure = 'gm'\nto_deg = 30\nmin = 1"), "line 4: to_deg: only area"),
        (
            criterion("measure = 'area'\nfrom_deg = 40\nto_deg = 30\nmin = 1"),
            "line 5: to_deg: it is less than from_deg",
        ),
    ] {
        refused(
            run_in(folder_with(&[("a.toml", &text)]).path(), "gz box:4,1,2 --mass 4t --criteria a.toml"),
            words,
        );
    }
    for (rows, words) in [
        ("0,0,1\n0,1,1\n5,0,1\n5,1,1\n5,2,1", "line 4 is not valid (the station at x = 5 has 3 rows"),
        ("0,0,1\n0,1,1\n5,1,1\n5,0,1", "line 5 is not valid (z falls here"),
        ("0,0,1\n0,1,1\n5,0,-1\n5,1,1", "line 4 is not valid (a half-breadth is negative"),
        (
            "0,0,1\n0,1,1\n5,0,1\n5,1,1\n3,0,1\n3,1,1",
            "line 6 is not valid (the station at x = 3 is out of order",
        ),
    ] {
        refused(
            run_in(folder_with(&[("a.csv", &format!("x,z,half_breadth\n{rows}"))]).path(), "inspect a.csv"),
            words,
        );
    }
}

#[test]
fn weight_or_opening_far_outside_gets_a_warning() {
    let folder = barge_with(&[("[30, -4.5, 6.2]", "[300, -4.5, 6.2]"), ("[25, 0, 3.5]", "[25, 0, 35]")]);
    let said = warnings(&json_in(folder.path(), "soundings barge.toml"));
    assert!(
        said.contains("line 14: the weight 'lightship' is 29.0 m outside")
            && said.contains("the opening 'vent' is 250.0 m outside"),
        "{said}"
    );
}

#[test]
fn names_stay_text_in_the_booklet_and_in_tables() {
    let name = "=<script>\"x\", y</script>";
    let quoted = format!("'{name}'");
    let changes = ["\"Barge\"", "\"Hull & deck\"", "\"lightship\"", "\"hold\"", "\"vent\"", "\"askew\""]
        .map(|from| (from, &*quoted));
    let folder = barge_with(&changes);
    json_in(folder.path(), "report barge.toml -o out.html");
    let page = std::fs::read_to_string(folder.path().join("out.html")).unwrap();
    assert!(!page.contains("<script") && page.matches("&lt;script&gt;").count() > 8);
    let table = run_in(folder.path(), "soundings barge.toml --depths 1 --csv").out;
    assert!(table.contains("\n\"'=<script>\"\"x\"\", y</script>\",1.0,"), "{table}");
}

#[test]
fn booklet_has_every_condition_and_fails_only_when_asked() {
    let folder = barge_with(&[("\"820t\", cog = [24, -0.1, 3.75]", "\"820t\", cog = [24, -0.1, 9]")]);
    let answer = json_in(folder.path(), "report barge.toml -o out.html");
    assert_eq!(
        (&answer["conditions"][0]["pass"], &answer["conditions"][1]["pass"]),
        (&true.into(), &false.into())
    );
    let page = std::fs::read_to_string(folder.path().join("out.html")).unwrap();
    for words in [
        "Hull &amp; deck",
        "design aid",
        "Condition: askew",
        "FAIL: capsizes",
        "0.567 m",
        "Capacities",
        "Cross curves",
        "Limiting KG",
    ] {
        assert!(page.contains(words), "no {words}");
    }
    assert!(!page.contains("NaN") && !page.contains("comes to rest") && !page.contains("src="));
    assert_eq!(run_in(folder.path(), "report barge.toml -o out.html --criteria imo").code, 3);
    assert_eq!(
        run_in(folder.path(), "report barge.toml -o out.html --criteria imo --condition laden").code,
        0
    );
}

#[test]
fn example_ferry_passes_in_every_condition() {
    let folder = folder_with(&[]);
    let answer = json_in(folder.path(), "report examples/vessels/ferry.toml -o out.html");
    assert!(
        answer["conditions"].as_array().unwrap().iter().all(|condition| condition["pass"] == true),
        "{answer}"
    );
    assert_eq!(warnings(&answer), "");
}

#[test]
fn lines_and_profiles_that_miss_the_hull_get_a_warning() {
    let folder = barge_with(&[
        ("perpendiculars = [0, 50]", "perpendiculars = [0, 500]"),
        ("span = [0, 50]", "span = [-25, 75]"),
        (
            "[[0, 0], [50, 0], [50, 6], [40, 6], [40, 11], [10, 11], [10, 6], [0, 6]]",
            "[[0, 0], [50, 0], [50, 2], [0, 2]]",
        ),
    ]);
    let said = warnings(&json_in(folder.path(), "soundings barge.toml"));
    for words in
        ["perpendiculars: station 500 is 450.0 m outside", "span: station -25 is", "wind_profile leaves out"]
    {
        assert!(said.contains(words), "{said}");
    }
    refused(run_in(folder.path(), "gz barge.toml"), "the wind profile is wholly under water");
}

#[test]
fn ship_that_is_lost_fails_whatever_the_criteria_measure() {
    for (change, fate) in
        [(("[30, -4.5, 6.2]", "[30, -5, 2]"), "floods"), (("[25, 0, 3.75]", "[25, 2, 3.75]"), "capsizes")]
    {
        let folder = barge_with(&[change]);
        std::fs::write(folder.path().join("gm.toml"), "criterion = { id = 'gm', measure = 'gm', min = 0.1 }")
            .unwrap();
        let run = run_in(folder.path(), "gz barge.toml --criteria gm.toml");
        assert!(run.code == 3 && run.out.contains(&format!("FAILS because it {fate}")), "{}", run.out);
    }
}

#[test]
fn half_a_compartment_is_mirrored_in_the_hulls_axes() {
    // The starboard half of a box of 10 × 2 × 4 m, open on the centre plane, with y up.
    let corner = |bits: usize| format!("{} {} {}", 10 * (bits & 1), bits & 2, (bits & 4) / 2);
    let facet = |corners: [usize; 3]| {
        let [a, b, c] = corners.map(corner);
        format!("facet normal 0 0 0\nouter loop\nvertex {a}\nvertex {b}\nvertex {c}\nendloop\nendfacet\n")
    };
    let quads = [[4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let stl = format!(
        "solid a\n{}endsolid a\n",
        quads.map(|[a, b, c, d]| facet([a, b, c]) + &facet([a, c, d])).concat()
    );
    let vessel =
        "hull.shape = 'box:50,6,10'\ncompartment = { name = 'tank', shape = 'tank.stl', mirror = true }";
    let tank =
        json_in(folder_with(&[("a.toml", vessel), ("tank.stl", &stl)]).path(), "soundings a.toml --depths 2");
    crate::support::near(&tank["compartments"][0]["capacity"], 80.0, 1e-9);
    crate::support::near(&tank["compartments"][0]["rows"][0]["center"][2], 0.0, 1e-9);
}
