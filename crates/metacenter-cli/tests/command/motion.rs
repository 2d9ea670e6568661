//! Scenes whose right answers come from a boundary-element solver, or from a balance of weights.

use crate::support::*;

/// The rows of one body, as time, body, x, y, z, vx, vy, vz, tilt and submerged fraction.
fn rows(scene: &str, body: &str) -> Vec<Vec<f64>> {
    let csv = run_in(&shared().join("faults"), &format!("simulate {scene}.toml --csv -")).out;
    let lines = csv.lines().skip(1).filter(|line| line.split(',').nth(1) == Some(body));
    lines.map(|line| line.split(',').map(|cell| cell.parse().unwrap_or(0.0)).collect()).collect()
}

/// The rows at which a column is greater than just before and just after.
fn peaks(rows: &[Vec<f64>], column: usize) -> Vec<&Vec<f64>> {
    let is_peak =
        |three: &&[Vec<f64>]| three[1][column] > three[0][column] && three[1][column] >= three[2][column];
    rows.windows(3).filter(is_peak).map(|three| &three[1]).collect()
}

#[track_caller]
fn within(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() <= share, "{found} is not within {share} of {expected}");
}

#[test]
#[ignore = "needs the scenes in METACENTER_SHARED"]
fn ship_rolls_with_a_few_per_cent_of_critical_damping() {
    // The tilt has no sign, so its second peak ends the first whole swing.
    let damping = (5.0 / peaks(&rows("roll", "body 1"), 8)[1][8]).ln() / std::f64::consts::TAU;
    assert!((0.005..0.08).contains(&damping), "{damping}");
}

#[test]
#[ignore = "needs the scenes in METACENTER_SHARED"]
fn pontoons_have_the_period_and_the_added_mass_of_a_panel_solver() {
    let bobbing = rows("pontoons", "body 1");
    let rising = peaks(&bobbing, 6);
    within(rising[1][0] - rising[0][0], 1.52, 0.15);
    let deep = &rows("pontoons_deep", "body 1")[20];
    within(0.5 * 9.81 * deep[0] / deep[6] - 0.5, 1.14, 0.2);
}

#[test]
#[ignore = "needs the scenes in METACENTER_SHARED"]
fn blocks_and_plates_move_alike_however_they_are_made() {
    let [one, eight] = ["one", "eight"].map(|body| rows("blocks", body).last().unwrap()[5]);
    within(eight, one, 0.01);
    let [primitive, mesh] =
        ["primitive", "mesh"].map(|body| 0.572_958 - rows("plate", body).last().unwrap()[8]);
    within(mesh, primitive, 0.01);
}

#[test]
#[ignore = "needs the scenes in METACENTER_SHARED"]
fn cargo_lies_on_the_floor_of_a_dry_boat() {
    let [boat, cargo] = ["boat", "crate"].map(|body| rows("cargo", body).pop().unwrap());
    within(-boat[3], 2550.0 / 6000.0, 0.005);
    within(cargo[3] - boat[3], 0.2, 0.02);
    assert_eq!(cargo[9], 0.0);
}
