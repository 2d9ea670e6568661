//! The DTMB 5415 at 219,904 triangles: against NavalToolbox, and in waves.

use crate::Measured;
use crate::forces::{integrated, sea};
use crate::hulls::{dtmb, dtmb_mesh, spread};
use crate::peer::{Peer, naval_toolbox, our_command, run, workshop};
use crate::timing::{race, race_timed, time};
use anyhow::{Context, Result, ensure};
use glam::{DQuat, DVec3};
use metacenter::solid::{Body, BodyState, Floater, Shape};
use metacenter::{Fluid, Resistance, Step, Trim};
use std::hint::black_box;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const MASS: f64 = 8_635_000.0;
const GRAVITY: [f64; 3] = [71.67, 0.0, 7.555];

pub fn degrees() -> impl Iterator<Item = f64> {
    (0..19).map(|step| f64::from(5 * step))
}

fn loaded(shape: Shape) -> Result<Body> {
    Ok(Body::with_mass(shape, MASS)?.with_center_of_gravity(GRAVITY)?)
}

pub fn as_stl() -> Result<PathBuf> {
    let (mesh, path) = (dtmb_mesh(3)?, workshop("dtmb5415.stl")?);
    let mut bytes = [&[0; 80][..], &(mesh.triangles.len() as u32).to_le_bytes()].concat();
    for triangle in &mesh.triangles {
        let corners = triangle.iter().flat_map(|&index| mesh.vertices[index as usize]);
        bytes.extend([0; 12].into_iter().chain(corners.flat_map(|x| (x as f32).to_le_bytes())).chain([0; 2]));
    }
    std::fs::write(&path, bytes)?;
    Ok(path)
}

pub fn hydrostatics() -> Result<Measured> {
    let (shape, mut naval) = (dtmb(3)?, Peer::naval_toolbox(&as_stl()?, 1)?);
    let drafts: Vec<f64> = spread(8).map(|mix| 6.0 + 2.0 * mix.x).collect();
    let mut theirs = || naval.ask("draft", drafts.iter().copied());
    let ours = |draft: f64| -> Result<_> {
        let row = shape.hydrostatics(draft, 0.0, 0.0)?;
        Ok((row, shape.form_coefficients(&row, draft).context("the ship has no form coefficients")?))
    };
    for (&draft, expected) in drafts.iter().zip(theirs()?.results.chunks(8)) {
        let (row, form) = ours(draft)?;
        let center = row.immersion.center_of_buoyancy.unwrap_or_default();
        // Its midship section is half way along the bounds, and ours along the waterline, so those are left out.
        let figures = [
            row.immersion.volume,
            center[0],
            center[2],
            row.immersion.waterplane_area,
            row.bm_transverse.unwrap_or(0.0),
            form.length,
            form.beam,
            form.block,
        ];
        ensure!(
            figures.iter().zip(expected).all(|(a, b)| (a / b - 1.0).abs() < 1e-3),
            "NavalToolbox finds {expected:?}, and we find {figures:?}"
        );
    }
    let ours = || Ok(time(|| drafts.iter().for_each(|&draft| _ = black_box(ours(draft)))));
    Ok(race_timed(ours, || Ok(theirs()?.seconds))?.each_of(drafts.len()))
}

fn request() -> impl Iterator<Item = f64> {
    [MASS].into_iter().chain(GRAVITY).chain(degrees())
}

/// NavalToolbox stops a little short of the exact balance, so its arms are allowed 1 mm. Past 70° they are up to
/// 0.15 m from those of a separate double-precision clipper, so ours are held to the clipper's there.
fn check_arms(ours: impl Iterator<Item = f64>, theirs: &[f64]) -> Result<()> {
    const PAST_70: [f64; 4] = [0.08092, -0.09466, -0.27970, -0.48131];
    ensure!(theirs.len() == 19, "NavalToolbox gave {} arms", theirs.len());
    let apart = ours.zip(theirs[..15].iter().chain(&PAST_70)).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    ensure!(apart < 0.001, "the righting arms are up to {apart} m apart: {theirs:?}");
    Ok(())
}

pub fn righting_curve() -> Result<Measured> {
    let (body, mut naval) = (loaded(dtmb(3)?)?, Peer::naval_toolbox(&as_stl()?, 2)?);
    let heels: Vec<f64> = degrees().map(f64::to_radians).collect();
    let curve = || body.righting_curve_in(Fluid::SEA_WATER, &heels, Trim::Free);
    let theirs = || {
        let answer = naval.ask("curve", request())?;
        check_arms(curve()?.points.iter().map(|point| point.gz), &answer.results).map(|()| answer.seconds)
    };
    race_timed(|| Ok(time(|| _ = black_box(curve()))), theirs)
}

pub fn righting_curve_in_python() -> Result<Measured> {
    let (mut naval, mut python) = (Peer::naval_toolbox(&as_stl()?, 2)?, Peer::our_python()?);
    let expected = naval.ask("curve", request())?.results;
    let ours = || {
        let answer = python.ask("curve", request())?;
        check_arms(answer.results.into_iter(), &expected).map(|()| answer.seconds)
    };
    race_timed(ours, || Ok(naval.ask("curve", request())?.seconds))
}

/// Our `gz` and a script for NavalToolbox, each ready to go from the file to the curve.
pub fn commands() -> Result<[Command; 2]> {
    let (file, mut ours) = (as_stl()?, our_command()?);
    ours.arg("gz").arg(&file).args(["--mass", "8635t", "--cog", "71.67,0,7.555", "--fluid", "sea", "--json"]);
    let script = workshop("curve.txt")?;
    writeln!(
        std::fs::File::create(&script)?,
        "curve {}",
        request().map(|x| x.to_string()).collect::<Vec<_>>().join(" ")
    )?;
    let mut theirs = naval_toolbox(&file)?;
    theirs.arg(script).stdin(Stdio::null());
    Ok([ours, theirs])
}

pub fn whole_command() -> Result<Measured> {
    let [mut ours, mut theirs] = commands()?;
    let json: serde_json::Value = serde_json::from_slice(&run(&mut ours)?)?;
    let arms = json["points"].as_array().context("no curve")?.iter().filter_map(|point| point["gz"].as_f64());
    let line = String::from_utf8(run(&mut theirs)?)?;
    check_arms(arms, &line.split_whitespace().skip(1).map(str::parse).collect::<Result<Vec<_>, _>>()?)?;
    race(|| _ = run(&mut ours), || _ = run(&mut theirs))
}

/// The most that each process has in memory.
pub fn peak_memory() -> Result<Measured> {
    const METER: &str = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); \
        print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == 'darwin' else 1024))";
    let peak = |command: Command| -> Result<f64> {
        let printed = run(Command::new("python3")
            .args(["-c", METER])
            .arg(command.get_program())
            .args(command.get_args()))?;
        Ok(String::from_utf8(printed)?.trim().parse()?)
    };
    let [ours, theirs] = commands()?;
    Ok(Measured { ours: peak(ours)?, baseline: peak(theirs)? })
}

pub fn forces_in_waves() -> Result<Measured> {
    const POSES: usize = 50;
    let (water, step) = (sea(8.0)?.with_z_up(true)?, Step::new(0.0, 1.0 / 60.0)?);
    let (fine, coarse, mesh) = (dtmb(3)?, dtmb(0)?, dtmb_mesh(3)?);
    let mass = loaded(coarse.clone())?.mass_properties();
    let state = |mix: DVec3| {
        let mut state = BodyState::new(mass);
        let rotation =
            DQuat::from_rotation_z(3.0 * mix.z) * DQuat::from_scaled_axis(mix * DVec3::new(0.3, 0.01, 0.0));
        state.position = (DVec3::new(300.0 * mix.y, 300.0 * mix.x, 1.4 + 0.5 * mix.z)
            - rotation * DVec3::from(GRAVITY))
        .into();
        (state.rotation, state.velocity) = (rotation.into(), mix.into());
        state
    };
    let states: Vec<_> = spread(POSES).map(state).collect();
    for state in &states[..8] {
        let ours = Floater::new(fine.clone())?
            .with_resistance(Resistance::NONE)?
            .step(&water, state, step)?
            .buoyancy;
        let (force, torque) = integrated(&mesh, &water, state, 0.0)?;
        // A torque is weighed against that of the force at half the beam.
        let error = force.distance(ours.force.into()).max(torque.distance(ours.torque.into()) / 10.0)
            / force.length();
        ensure!(error < 0.005, "the forces are {:.2}% from full integration", 100.0 * error);
    }
    let all = |floater: &Floater| {
        states.iter().for_each(|state| _ = black_box(floater.clone().step(&water, state, step)))
    };
    let (fine, coarse) = (Floater::new(fine)?, Floater::new(coarse)?);
    Ok(race(|| all(&fine), || all(&coarse))?.each_of(POSES))
}
