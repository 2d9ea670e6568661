//! The DTMB 5415 at 219,904 triangles as a vessel, against NavalToolbox. Both sides have two cores.

use crate::Measured;
use crate::peer::{Peer, our_command, run, workshop};
use crate::ship::{as_stl, commands, degrees};
use crate::timing::{race, race_timed, time};
use anyhow::{Context, Result, ensure};
use metacenter::{Body, Trim};
use metacenter_vessel::Vessel;
use std::hint::black_box;
use std::path::PathBuf;

const LIGHTSHIP: [f64; 4] = [7_600_000.0, 70.8, 0.0, 7.7];
const FUEL: f64 = 850.0;
/// What the half-full tanks take off GZ at every 5° to 60°, from a separate sum over 176,000 upright columns of fuel.
const FREE_SURFACE: [f64; 13] = [
    0.0, 0.09056, 0.17709, 0.24266, 0.27368, 0.2879, 0.29255, 0.29098, 0.2848, 0.27491, 0.26192, 0.24624,
    0.22822,
];

/// Ten tanks that reach out through the bottom and both sides: the least and the greatest x, y and z of each. They go
/// right across because NavalToolbox does not close a tank that ends at the centre plane.
fn tanks() -> impl Iterator<Item = [f64; 6]> {
    (0..10).map(|tank| 37.0 + 6.5 * f64::from(tank)).map(|start| [start, start + 4.0, -20.0, 20.0, -5.0, 4.0])
}

/// With ten slack tanks in each of six conditions, and all that a booklet can show.
fn vessel_file() -> Result<PathBuf> {
    let ([mass, x, y, z], hull) = (LIGHTSHIP, as_stl()?);
    let mut text = format!(
        "fluid = 'sea'\ncriteria = ['imo', 'imo-weather']\n\
         hull = {{ shape = {hull:?}, baseline = 0, perpendiculars = [0, 142], deck_edge = [[0, 7, 11], [70, 10, 11], [140, 4, 16]] }}\n\
         weight = {{ name = 'lightship', mass = {mass}, cog = [{x}, {y}, {z}], span = [0, 142] }}\n\
         opening = [{{ name = 'port vent', at = [60, 7, 14] }}, {{ name = 'starboard vent', at = [60, -7, 14] }}]\n\
         heeling.wind_profile = [[0, 0], [142, 0], [150, 16], [100, 13], [100, 24], [40, 20], [40, 11], [0, 11]]\n"
    );
    for (tank, [x0, x1, y0, y1, z0, z1]) in tanks().enumerate() {
        text += &format!(
            "[[compartment]]\nname = 't{tank}'\nbox = [[{x0}, {y0}, {z0}], [{x1}, {y1}, {z1}]]\ndensity = {FUEL}\n"
        );
    }
    for fill in [0.5, 0.1, 0.25, 0.4, 0.7, 0.9] {
        text += &format!("[[condition]]\nname = 'at {fill}'\n");
        text.extend((0..10).map(|tank| format!("fill.t{tank} = {fill}\n")));
    }
    let path = workshop("vessel.toml")?;
    Ok(std::fs::write(&path, text).map(|()| path)?)
}

/// NavalToolbox stops a little short of the exact balance, and strays further at great heels.
fn check(ours: &[f64], theirs: &[f64], degrees: impl Iterator<Item = f64>, allowed: f64) -> Result<()> {
    ensure!(ours.len() == theirs.len(), "NavalToolbox gave {} arms", theirs.len());
    let compared = ours.iter().zip(theirs).zip(degrees).filter(|(_, heel)| *heel <= 60.0);
    let apart = compared.map(|((a, b), _)| (a - b).abs()).fold(0.0, f64::max);
    ensure!(apart < allowed, "the arms are up to {apart} m apart: {ours:?} and {theirs:?}");
    Ok(())
}

pub fn cross_curves() -> Result<Measured> {
    let (vessel, mut naval) = (Vessel::read(vessel_file()?)?, Peer::naval_toolbox(&as_stl()?, 2)?);
    let masses: Vec<f64> = (0..10).map(|step| 6e6 + 4e5 * f64::from(step)).collect();
    let degrees: Vec<f64> = degrees().step_by(2).collect();
    let heels: Vec<f64> = degrees.iter().map(|heel| heel.to_radians()).collect();
    let ours = || vessel.cross_curves(&masses, &heels, Some(LIGHTSHIP[1]), Trim::Free);
    let arms: Vec<f64> = ours()?.iter().flat_map(|curve| &curve.points).map(|point| point.kn).collect();
    let theirs = || {
        let answer = naval.ask("kn", [&LIGHTSHIP[1..2], &masses, &degrees].concat())?;
        check(&arms, &answer.results, degrees.iter().copied().cycle(), 0.002).map(|()| answer.seconds)
    };
    race_timed(|| Ok(time(|| _ = black_box(ours()))), theirs)
}

pub fn slack() -> Result<Measured> {
    let (vessel, mut naval) = (Vessel::read(vessel_file()?)?, Peer::naval_toolbox(&as_stl()?, 2)?);
    naval.ask("tanks", [FUEL].into_iter().chain(tanks().flatten()))?;
    let (loading, heels) =
        (vessel.load(&vessel.conditions[0])?, degrees().map(f64::to_radians).collect::<Vec<_>>());
    let ours = || loading.body().righting_curve_in(vessel.fluid, &heels, Trim::Free);
    let arms: Vec<f64> = ours()?.points.iter().map(|point| point.gz).collect();
    let body = loading.body();
    let frozen = Body::with_mass(body.shape().clone(), body.mass())?
        .with_center_of_gravity(body.center_of_gravity())?;
    let frozen = frozen.righting_curve_in(vessel.fluid, &heels, Trim::Free)?.points;
    let expected: Vec<f64> = frozen.iter().zip(FREE_SURFACE).map(|(point, loss)| point.gz - loss).collect();
    check(&arms[..expected.len()], &expected, degrees(), 1e-4)?;
    let theirs = || {
        let answer = naval.ask("slack", LIGHTSHIP.into_iter().chain(degrees()))?;
        // On this mesh it loses up to 45% of two of the tanks, so this only shows that it did the same work.
        check(&arms, &answer.results, degrees(), 0.03).map(|()| answer.seconds)
    };
    race_timed(|| Ok(time(|| _ = black_box(ours()))), theirs)
}

pub fn booklet() -> Result<Measured> {
    let ([_, mut theirs], mut ours, page) = (commands()?, our_command()?, workshop("booklet.html")?);
    ours.arg("report").arg(vessel_file()?).arg("--json").arg("-o").arg(&page);
    let json: serde_json::Value = serde_json::from_slice(&run(&mut ours)?)?;
    let conditions = json["conditions"].as_array().context("no conditions")?;
    ensure!(
        conditions.len() == 6 && conditions.iter().all(|condition| condition["pass"] == true),
        "the booklet says {json}"
    );
    ensure!(std::fs::read_to_string(page)?.contains("Limiting KG"));
    race(|| _ = run(&mut ours), || _ = run(&mut theirs))
}
