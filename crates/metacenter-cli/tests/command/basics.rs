use crate::support::*;
use serde_json::json;

#[test]
fn text_opens_with_the_verdict_and_says_how_the_shape_was_read() {
    let out = run("float rect:1,1 --density pine").out;
    assert!(out.starts_with("It floats heeled 45° clockwise, with a draft of 0.7071 m and 50% under water.\nUpright is unstable (GM -0.0833 m)"), "{out}");
    let out = run("inspect box:10,20,30 --units mm").out;
    assert!(out.contains("in mm, y up, z forward") && out.contains("10 × 20 × 30 mm"), "{out}");
}

#[test]
fn sinking_and_hovering_are_answers() {
    let sunk = json("float sphere:1 --density steel");
    assert_eq!(
        (&sunk["outcome"], &sunk["rests"], &sunk["upright_gm"]),
        (&json!("sinks"), &json!([]), &json!(null))
    );
    let hovering = json("float box:1,1,1 --mass 1.025t --fluid sea");
    assert!(hovering["outcome"] == "neutral" && hovering["rests"][0]["draft"].is_null());
}

#[test]
fn units_scale_and_negative_values_apply() {
    let rows = &json("hydrostatics box:100,50,1ft --units cm --scale -2 --waterline -0.3:100mm:0.2")["rows"];
    assert_eq!(
        rows.as_array().unwrap().iter().map(|row| row["waterline"].as_f64().unwrap()).collect::<Vec<_>>(),
        [-0.3, -0.1, 0.1]
    );
    near(&rows[2]["volume"], 2.0 * 0.6 * 0.6096, 1e-14);
    assert!(rows[2]["gm_transverse"].is_null());
}

#[test]
fn axes_give_heel_its_sign() {
    let heel = |options: &str| json(&format!("float {options} --mass 4000"))["rests"][0]["heel_deg"].clone();
    near(&heel("box:4,1,2 --cog 0,0,0.05"), 6.7673, 1e-3);
    near(&heel("box:4,1,2 --cog 0,0,0.05 --forward -x"), -6.7673, 1e-3);
    near(&heel("box:4,2,1 --cog 0,-0.05,0 --up z"), 6.7673, 1e-3);
}

#[test]
fn baseline_moves_the_draft() {
    near(&json("float box:4,1,2 --mass 4000 --baseline -0.4")["rests"][0]["draft"], 0.4, 1e-12);
}

#[test]
fn example_wigley_hull_has_its_closed_form_displacement() {
    let row = &json("hydrostatics examples/shapes/wigley.obj --waterline 6.25")["rows"][0];
    // 4/9 of length × beam × draft, less what the facets cut off the parabolas.
    near(&row["volume"], 4.0 / 9.0 * 6250.0 * 0.9975, 4.0 / 9.0 * 6250.0 * 0.0025);
    assert_eq!(json("inspect examples/shapes/wigley.obj")["repairs"], json!([]));
}
