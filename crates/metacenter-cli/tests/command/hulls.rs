//! Real meshes made by other people, against a separate double-precision clipper.

use crate::support::*;

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn real_hulls_have_their_reference_hydrostatics() {
    let cases = [
        ("dtmb5415.stl --waterline 6.15", "8386.46512 70.282339 0 3.6629556 2092.62642 5.8223896 299.42028"),
        ("rm3_float.stl --waterline 0.72", "728.381652 0 0 -0.5819129 284.763343 10.654861 10.654861"),
        (
            "volturnus_semi.stl --waterline 14.94",
            "19980.9788 0.000227 -0.013661 1.253312 432.264808 24.057875 24.085441",
        ),
        (
            "dave_cheetah.obj --up z --waterline 6.75",
            "53278.0584 103.57736 0 3.5783162 8821.4267 26.708961 526.14279",
        ),
        (
            "duck.glb --waterline 0.5",
            "0.48463166 0.0989388 0.3213050 -0.0366547 1.4413689 0.2510317 0.4647408",
        ),
        ("fuze.ply --waterline 0.1", "3.8443149e-4 -0.0001089 -0.0000893 0.0520036 3.9325144e-3"),
        (
            "3DBenchy.3mf --flooded --waterline 0.010",
            "7.8840947e-6 -0.0044390 -0.0000011 0.0053008 6.4016339e-4",
        ),
    ];
    let keys = "volume center_of_buoyancy/0 center_of_buoyancy/1 center_of_buoyancy/2 waterplane_area bm_transverse bm_longitudinal";
    for (line, figures) in cases {
        let answer = json(&format!("hydrostatics hulls/{line}"));
        for (key, figure) in keys.split(' ').zip(figures.split(' ')) {
            let actual = answer.pointer(&format!("/rows/0/{key}")).unwrap();
            // On the centre plane, the error is relative to the distance of B from the origin.
            let reach = answer["rows"][0]["center_of_buoyancy"]
                .as_array()
                .unwrap()
                .iter()
                .map(|x| x.as_f64().unwrap().abs())
                .sum::<f64>();
            if figure == "0" { near(actual, 0.0, 1e-6 * reach) } else { as_written(actual, figure) }
        }
    }
}

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn dtmb_5415_has_its_gm_and_trims_by_the_bow() {
    let row = &json("hydrostatics hulls/dtmb5415.stl --waterline 6.15 --cog 71.67,0,7.555")["rows"][0];
    as_written(&row["wetted_area"], "2985.37778");
    as_written(&row["gm_transverse"], "1.93035");
    let answer = json("float hulls/dtmb5415.stl --mass 8635000 --cog 71.67,0,7.555 --fluid sea");
    near(&answer["rests"][0]["trim_deg"], 0.276, 5e-4);
    near(&answer["rests"][0]["gm"], 1.9, 0.05);
}
