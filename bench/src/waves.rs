//! The panel solver on the DTMB 5415, against Capytaine, and what a solved body costs in motion.

use crate::Measured;
use crate::forces::sea;
use crate::hulls::{dtmb, dtmb_mesh, path, spread};
use crate::memory;
use crate::peer::{Peer, capytaine, our_command, run, workshop};
use crate::timing::{race, race_timed, time};
use anyhow::{Context, Result, ensure};
use glam::{DQuat, DVec3};
use metacenter::solid::{Body, BodyState, Floater, Shape};
use metacenter::{Fluid, Solid, Step, Water};
use metacenter_seakeeping::{Coefficients, Solver, SolverOptions};
use std::hint::black_box;
use std::process::Stdio;

const DRAFT: f64 = 6.15;
const GM: f64 = 1.95;
const HEADINGS: [f64; 2] = [135.0, 180.0];
/// Capytaine's meshes for half the hull, from coarse to fine: panels along it, and around it.
const MESHES: [[u32; 2]; 6] = [[25, 5], [31, 6], [36, 7], [42, 9], [50, 10], [62, 12]];

/// For each period: the diagonals of A and B, and the sizes of the six forces of the first heading.
type Figures = Vec<f64>;

fn ship() -> Result<Body> {
    Ok(Body::floats_at(dtmb(0)?, DRAFT, Fluid::SEA_WATER)?.with_gm(GM, Fluid::SEA_WATER)?)
}

fn periods(count: u32) -> Vec<f64> {
    (0..count).map(|step| 4.0 + 0.4 * f64::from(step)).collect()
}

fn solver(ship: &Body, panels: usize, use_symmetry: bool) -> Result<Solver<Solid>> {
    let mut options = SolverOptions::default();
    (options.panels, options.use_symmetry) = (Some(panels), use_symmetry);
    Ok(Solver::new(ship, &Water::new(Fluid::SEA_WATER), options)?)
}

fn ours(ship: &Body, panels: usize, use_symmetry: bool, periods: &[f64]) -> Result<Figures> {
    let solver = solver(ship, panels, use_symmetry)?;
    let figures = |row: Coefficients| {
        let diagonal = |matrix: [[f64; 6]; 6]| std::array::from_fn(|mode| matrix[mode][mode]);
        [diagonal(row.added_mass), diagonal(row.damping), row.forces[0].map(|force| force.amplitude)].concat()
    };
    Ok(solver.coefficients(periods, &[HEADINGS[0].to_radians()])?.into_iter().flat_map(figures).collect())
}

/// The mean over the 18 figures of the greatest difference, as a share of that figure's peak.
fn apart(found: &[f64], expected: &[f64]) -> Result<f64> {
    ensure!(found.len() == expected.len(), "there are {} figures, and not {}", found.len(), expected.len());
    let of_figure = |figure: usize| {
        let pairs = || found.iter().zip(expected).skip(figure).step_by(18);
        pairs().map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
            / pairs().map(|(_, b)| b.abs()).fold(0.0, f64::max)
    };
    Ok((0..18).map(of_figure).sum::<f64>() / 18.0)
}

fn loft(peer: &mut Peer, counts: [u32; 2]) -> Result<()> {
    let mesh = dtmb_mesh(0)?;
    let corners = mesh.triangles.iter().flatten().map(|&index| mesh.vertices[index as usize]);
    peer.ask("loft", counts.map(f64::from).into_iter().chain(corners.flat_map(|[x, y, z]| [x, y, z - DRAFT])))
        .map(drop)
}

fn request(ship: &Body, use_symmetry: bool, headings: &[f64], periods: &[f64]) -> Vec<f64> {
    let [x, _, z] = ship.center_of_gravity();
    let headings: Vec<f64> = headings.iter().map(|degrees| degrees.to_radians()).collect();
    [&[use_symmetry.into(), x, z - DRAFT, headings.len() as f64], &headings[..], periods].concat()
}

pub fn panels() -> Result<Measured> {
    let (ship, periods, mut peer) = (ship()?, periods(30), Peer::capytaine()?);
    loft(&mut peer, [50, 10])?;
    let expected = ours(&ship, 1000, false, &periods)?;
    let theirs = || {
        let answer = peer.ask("solve", request(&ship, false, &HEADINGS[..1], &periods))?;
        let apart = apart(&answer.results, &expected)?;
        ensure!(apart < 0.05, "Capytaine's figures are {apart:.3} from ours");
        Ok(answer.seconds)
    };
    race_timed(|| Ok(time(|| _ = black_box(ours(&ship, 1000, false, &periods)))), theirs)
}

/// The peak of `panels`, against three matrices of complex `f32` for each thread.
pub fn panels_memory() -> Result<Measured> {
    let (ship, periods) = (ship()?, periods(30));
    let peak = memory::kept_and_peak(|| ours(&ship, 1000, false, &periods)).1;
    let panels = solver(&ship, 1000, false)?.panels() as f64;
    Ok(Measured { ours: peak, baseline: 3.0 * 8.0 * panels * panels * rayon::current_num_threads() as f64 })
}

/// Leaves the coarsest mesh on which Capytaine is as near to its own answer at 3,600 panels as we are to ours.
fn loft_of_equal_accuracy(ship: &Body) -> Result<()> {
    let (periods, mut peer) = ([5.0, 7.0, 9.0, 12.0], Peer::capytaine()?);
    let mut theirs = |counts: [u32; 2]| -> Result<Figures> {
        loft(&mut peer, counts)?;
        Ok(peer.ask("solve", request(ship, true, &HEADINGS[..1], &periods))?.results)
    };
    let (our_best, their_best) = (ours(ship, 3600, true, &periods)?, theirs([100, 18])?);
    let (between, our_error) =
        (apart(&their_best, &our_best)?, apart(&ours(ship, 500, true, &periods)?, &our_best)?);
    ensure!(between < 0.03, "at 3,600 panels, Capytaine's figures are {between:.3} from ours");
    for counts in MESHES {
        let their_error = apart(&theirs(counts)?, &their_best)?;
        if their_error <= our_error || Some(&counts) == MESHES.last() {
            let panels = 2 * counts[0] * counts[1];
            eprintln!(
                "We err by {our_error:.3}, and Capytaine by {their_error:.3} on {panels} panels; the best of each differ by {between:.3}."
            );
            break;
        }
    }
    Ok(())
}

pub fn whole_command() -> Result<Measured> {
    let ship = ship()?;
    loft_of_equal_accuracy(&ship)?;
    let (mut ours, model) = (our_command()?, workshop("dtmb5415.waves")?);
    let flags = format!(
        "--floats-at {DRAFT} --gm {GM} --fluid sea --periods 4:19.6:0.4 --headings 135,180 --json --save"
    );
    ours.arg("waves").arg(path("dtmb5415.stl")?).args(flags.split(' ')).arg(&model);
    let json: serde_json::Value = serde_json::from_slice(&run(&mut ours)?)?;
    let rows = json["rows"].as_array().context("no rows")?;
    ensure!(
        rows.len() == 40 && metacenter::WaveModel::from_bytes(&std::fs::read(model)?)?.fit_error() < 0.05
    );

    let (script, mut theirs) = (workshop("solve.txt")?, capytaine()?);
    let numbers: Vec<String> =
        request(&ship, true, &HEADINGS, &periods(40)).iter().map(f64::to_string).collect();
    std::fs::write(&script, format!("solve {}\n", numbers.join(" ")))?;
    theirs.arg(script).stdin(Stdio::null());
    race_timed(
        || Ok(time(|| _ = run(&mut ours))),
        || {
            let mut outcome = Ok(Vec::new());
            let seconds = time(|| outcome = run(&mut theirs));
            outcome.map(|_| seconds)
        },
    )
}

pub fn solved_step() -> Result<Measured> {
    const STEPS: usize = 240;
    let (water, barge) = (sea(6.0)?, Body::with_mass(Shape::cuboid([4.0, 1.0, 2.0])?, 4000.0)?);
    let model = Solver::new(&barge, &water, SolverOptions::default())?.wave_model()?;
    let mut estimated = Floater::new(barge.shape().clone())?;
    let mut solved = estimated.clone().with_wave_model(&model, &barge, water.fluid())?;
    let pose = |(tick, mix): (u32, DVec3)| {
        let (mut state, step) =
            (BodyState::new(barge.mass_properties()), Step::new(f64::from(tick) / 60.0, 1.0 / 60.0)?);
        let height = water.sample([0.0; 3], f64::from(tick) / 60.0)?.context("no water")?.depth;
        (state.position[1], state.velocity) = (height + 0.1 * mix.y, (0.5 * mix).into());
        state.rotation = DQuat::from_scaled_axis(mix * DVec3::new(0.15, 3.0, 0.1)).into();
        Ok((state, step))
    };
    let poses: Vec<_> = (0..).zip(spread(STEPS)).map(pose).collect::<Result<_>>()?;
    for (state, step) in &poses {
        let [solved, estimated] = [solved.step(&water, state, *step)?, estimated.step(&water, state, *step)?];
        ensure!(solved.submerged_fraction == estimated.submerged_fraction && solved.total != estimated.total);
    }
    let all = |floater: &mut Floater| {
        poses.iter().for_each(|(state, step)| _ = black_box(floater.step(&water, state, *step)))
    };
    ensure!(memory::kept_and_peak(|| all(&mut solved)).1 == 0.0, "a step allocated");
    Ok(race(|| all(&mut solved), || all(&mut estimated))?.each_of(STEPS))
}
