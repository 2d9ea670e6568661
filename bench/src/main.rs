//! Times Metacenter beside a baseline that does the same work in the same run.

mod boats;
mod crowd;
mod hulls;
mod immersion;
mod loading;
mod memory;
#[path = "../../crates/metacenter/src/shape/solid/scan.rs"]
mod scan;
mod scenes;
mod timing;

use anyhow::{Result, ensure};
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

const CASES: &[Case] = &[
    timed("scan", "One immersion at 219,904 triangles; the scalar scan", 25.0, immersion::against_scan),
    timed("growth", "The same; 64 of ours at 3,436 triangles", 64.0 / 12.0, immersion::growth),
    weighed("memory", "A prepared mesh, for each triangle; the budget", 1.0, immersion::memory),
    timed("gz", "Its 19-point free-trim curve; 100 immersions", 1.0, immersion::righting_curve),
    timed(
        "load",
        "The slowest reference hull, file to shape; 3DBenchy.3mf",
        1.0 / 3.0,
        loading::slowest_file,
    ),
    timed("repair", "Repair at 10 times the triangles; 15 at 1 times", 1.0, loading::repair_time),
    weighed("peak", "Its peak memory; 12 at 1 times", 1.0, loading::repair_memory),
    timed(
        "open",
        "A step of the dry example dinghy; the same with a deck",
        1.0 / 1.5,
        boats::open_against_decked,
    ),
    timed(
        "threads",
        "A step of 10,000 crates in 16 waves, each, on two threads; on one",
        1.7,
        crowd::threads,
    ),
    timed("swell", "The same on one thread; on flat water", 0.0, crowd::waves_against_flat),
    timed(
        "scenes",
        "The example scenes, by the command; the time that passes in them",
        1.0,
        scenes::against_real_time,
    ),
];

fn main() -> Result<()> {
    let (flags, names): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|arg| arg == "--json");
    let known: Vec<_> = CASES.iter().map(|case| case.name).collect();
    ensure!(names.iter().all(|name| known.contains(&name.as_str())), "the cases are {}", known.join(", "));
    let mut ratios = Vec::new();
    if flags.is_empty() {
        println!(
            "{:<9}{:>11}{:>11}{:>10}{:>8}  ours; baseline",
            "case", "ours", "baseline", "ratio", "target"
        );
    }
    for case in CASES.iter().filter(|case| names.is_empty() || names.iter().any(|name| name == case.name)) {
        match (case.run)() {
            Ok(Measured { ours, baseline }) if flags.is_empty() => {
                let (ratio, ours, baseline) = (baseline / ours, (case.unit)(ours), (case.unit)(baseline));
                let mark = if ratio < case.target { '!' } else { ' ' };
                println!(
                    "{:<9}{ours:>11}{baseline:>11}{ratio:>10.2}{:>8.2}{mark} {}",
                    case.name, case.target, case.what
                );
            }
            Ok(Measured { ours, baseline }) => {
                ratios.push(json!({ "case": case.name, "ratio": baseline / ours }))
            }
            Err(error) if error.is::<hulls::Skipped>() => eprintln!("{:<9}skipped: {error}", case.name),
            Err(error) => return Err(error.context(case.name)),
        }
    }
    if !flags.is_empty() {
        println!("{:#}", json!(ratios));
    }
    Ok(())
}
