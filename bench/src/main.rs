//! Times Metacenter beside a baseline that does the same work in the same run.

mod boats;
mod forces;
mod games;
mod hulls;
mod immersion;
mod jolt_sources;
mod loading;
mod memory;
mod peer;
#[path = "../../crates/metacenter/src/shape/form/scan.rs"]
mod scan;
mod scenes;
mod ship;
mod timing;
mod vessels;
mod waves;

use anyhow::{Result, ensure};
use forces::{flat, rough};
use serde_json::json;

/// What was measured, on our side and on the baseline's, in seconds or in bytes.
pub struct Measured {
    pub ours: f64,
    pub baseline: f64,
}

struct Case {
    name: &'static str,
    what: &'static str,
    /// The least ratio of the baseline to ours that is aimed for.
    target: f64,
    unit: fn(f64) -> String,
    run: fn() -> Result<Measured>,
}

const fn timed(name: &'static str, what: &'static str, target: f64, run: fn() -> Result<Measured>) -> Case {
    Case { name, what, target, unit: timing::seconds, run }
}

const fn weighed(name: &'static str, what: &'static str, target: f64, run: fn() -> Result<Measured>) -> Case {
    Case { name, what, target, unit: memory::bytes, run }
}

#[rustfmt::skip]
const CASES: &[Case] = &[
    timed("box", "One immersion of a box; native Jolt", 5.0, immersion::cuboid),
    timed("hull", "One immersion of a convex hull of 250 points; native Jolt", 6.0, immersion::convex_hull),
    timed("crowd", "One of 10,000 crates in a Crowd; Jolt's ApplyBuoyancyImpulse", 4.0, || forces::crowd(flat()?)),
    timed("crowd-avx2", "The same, held to AVX2; the same", 2.5, forces::crowd_on_avx2),
    timed("mixed", "Boxes, spheres, capsules and hulls; the same", 1.5, forces::mixed),
    timed("waves", "`crowd` in 16 waves; one height and normal, and then the same", 1.5, || forces::crowd(rough()?)),
    timed("world", "What water adds to a Rapier step, for each crate; as `crowd`", 1.0, forces::world),
    timed("batch", "One of 10,000 crates in step_all; as `crowd`", 0.0, forces::batch),
    timed("batch-waves", "The same in 16 waves; a plain loop over 8 probes", 1.0, forces::batch_in_waves),
    timed("alone", "One Floater::step of a crate; as `crowd`", 0.0, || forces::lone_crate(flat()?)),
    timed("alone-waves", "The same in 16 waves; as `waves`", 0.0, || forces::lone_crate(rough()?)),
    timed("alone-mesh", "One Floater::step of a mesh of 60 triangles; as `crowd`", 0.0, || forces::lone_mesh(flat()?)),
    timed("alone-mesh-waves", "The same in 16 waves; as `waves`", 0.0, || forces::lone_mesh(rough()?)),
    timed("draft", "Hydrostatics and form coefficients at 219,904 triangles; NavalToolbox", 1000.0, ship::hydrostatics),
    timed("curve", "Its 19-point free-trim curve; NavalToolbox on two cores", 200.0, ship::righting_curve),
    timed("growth", "One immersion of it; 64 of ours at 3,436 triangles", 5.3, immersion::growth),
    timed("detail", "Its forces in waves; ours at 3,436 triangles", 0.33, ship::forces_in_waves),
    timed("threads", "`waves` on two threads; on one", 1.7, forces::threads),
    timed("wasm", "`crowd` with 1,000 crates in Node; npm jolt-physics", 4.0, || forces::crowd_in_node("jolt-physics")),
    timed("wasm-simd", "The same; its threaded build, which has SIMD", 1.5, || forces::crowd_in_node("jolt-physics/wasm-compat-multithread")),
    timed("wasm-batch", "1,000 crates in Floaters in Node; npm jolt-physics", 0.0, forces::batch_in_node),
    timed("js-adapter", "A whole step of 5,000 crates in Rapier, through the adapter; with four probes a body", 1.0, || games::step_in_node("probes")),
    timed("js-tank", "The same in the tank, with an InstancedMesh; npm jolt-physics", 1.5, || games::step_in_node("jolt-physics")),
    timed("js-tank-simd", "The same; its threaded build, which has SIMD, on one thread", 0.0, || games::step_in_node("jolt-physics/wasm-compat-multithread")),
    timed("python-curve", "`curve` from Python; NavalToolbox on two cores", 500.0, ship::righting_curve_in_python),
    timed("python-crowd", "One of 10,000 crates through NumPy; Crowd::step in Rust", 0.8, forces::crowd_in_python),
    timed("command", "The gz command, from file to answer; a NavalToolbox script", 10.0, ship::whole_command),
    weighed("command-memory", "Its peak memory; the script's", 0.0, ship::peak_memory),
    weighed("crowd-memory", "A crate in a Crowd, with its arrays; a body of Jolt's", 1.0, forces::memory),
    weighed("mesh-memory", "A prepared mesh, for each triangle; the budget", 1.0, immersion::memory),
    timed("scan", "One immersion at 219,904 triangles; our scalar scan", 25.0, immersion::against_scan),
    timed("load", "The slowest reference hull, file to shape; 3DBenchy.3mf", 0.33, loading::slowest_file),
    timed("repair", "Repair at 10 times the triangles; 15 at 1 times", 1.0, loading::repair_time),
    weighed("repair-memory", "Its peak memory; 12 at 1 times", 1.0, loading::repair_memory),
    timed("open", "A step of the dry example dinghy; the same with a deck", 0.67, boats::open_against_decked),
    timed("boat", "A step of a planing boat with a thruster and a rudder; the same hull adrift", 0.5, boats::driven_against_adrift),
    timed("panels", "30 periods on 1,000 panels with no symmetry; Capytaine, both on two cores", 5.0, waves::panels),
    weighed("panels-memory", "Its peak memory; three complex matrices a thread", 1.0, waves::panels_memory),
    timed("solve", "The waves command, from file to motions and a model; Capytaine on a ready mesh", 10.0, waves::whole_command),
    timed("solved-step", "A step of a solved barge in 16 waves; the same with the estimate", 0.5, waves::solved_step),
    timed("kn", "Cross curves for 10 displacements and 10 heels; NavalToolbox, both on two cores", 1000.0, vessels::cross_curves),
    timed("slack", "A 19-point curve with 10 slack tanks; NavalToolbox on two cores", 500.0, vessels::slack),
    timed("booklet", "The report command for 6 conditions; a NavalToolbox script for one curve", 1.0, vessels::booklet),
    timed("scenes", "The example scenes; the time that passes in them", 1.0, scenes::against_real_time),
];

fn main() -> Result<()> {
    let (flags, names): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|arg| arg == "--json");
    let known: Vec<_> = CASES.iter().map(|case| case.name).collect();
    ensure!(names.iter().all(|name| known.contains(&name.as_str())), "the cases are {}", known.join(", "));
    let mut ratios = Vec::new();
    if flags.is_empty() {
        println!(
            "{:<17}{:>11}{:>11}{:>10}{:>8}  ours; baseline",
            "case", "ours", "baseline", "ratio", "target"
        );
    }
    for case in CASES.iter().filter(|case| names.is_empty() || names.iter().any(|name| name == case.name)) {
        match (case.run)() {
            Ok(Measured { ours, baseline }) if flags.is_empty() => {
                let (ratio, ours, baseline) = (baseline / ours, (case.unit)(ours), (case.unit)(baseline));
                let mark = if ratio < case.target { '!' } else { ' ' };
                println!(
                    "{:<17}{ours:>11}{baseline:>11}{ratio:>10.2}{:>8.2}{mark} {}",
                    case.name, case.target, case.what
                );
            }
            Ok(Measured { ours, baseline }) => {
                ratios.push(json!({ "case": case.name, "ratio": baseline / ours }))
            }
            Err(error) if error.is::<hulls::Skipped>() => eprintln!("{:<17}skipped: {error}", case.name),
            Err(error) => return Err(error.context(case.name)),
        }
    }
    if !flags.is_empty() {
        println!("{:#}", json!(ratios));
    }
    Ok(())
}
