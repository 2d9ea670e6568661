//! The sphere that Kramer et al. dropped.

use super::plot::{Plot, save};
use super::table::{measured, ours};
use crate::shell::target;
use anyhow::Result;

/// The measurements give time in natural periods, and heave in drop heights.
const PERIOD: f64 = 0.7561;

pub fn draw() -> Result<()> {
    save("sphere.svg", &[drop_from(30)?, drop_from(150)?], 1, "measured, Kramer et al. 2021")
}

fn drop_from(millimeters: u32) -> Result<Plot> {
    let rows = measured(&format!("sphere_decay_{millimeters}mm_full.csv"))?;
    let points: Vec<[f64; 2]> = rows.iter().map(|row| [row["t_over_Te0"] * PERIOD, row["mean"]]).collect();
    let (height, duration) =
        (f64::from(millimeters) / 1000.0, points.last().map_or(0.0, |last| last[0]) + 0.002);
    let simulated = |(legend, resistance): (&'static str, &str)| {
        let scene = target()?.join("drop.toml");
        let body = format!(
            "shape = 'sphere:0.15'\nmass = 7.056\ncog = [0, -0.0348, 0]\nposition = [0, {height}, 0]"
        );
        let world = format!("duration = {duration}\nrate = 1000\ngravity = 9.82\n[water]\ndensity = 998.2");
        std::fs::write(&scene, format!("{world}\n[[body]]\n{body}\nresistance = '{resistance}'\n"))?;
        let heaves: Vec<[f64; 2]> =
            ours("simulate", scene, "")?.iter().map(|row| [row["time"], row["y"] / height]).collect();
        let error = |&[time, heave]: &[f64; 2]| (heaves[(time * 1000.0).round() as usize][1] - heave).abs();
        println!(
            "{millimeters} mm, {legend}: {:.3} of the drop",
            points.iter().map(error).fold(0.0, f64::max)
        );
        Ok((legend, heaves.into_iter().step_by(15).collect()))
    };
    let lines = [("solved", "solved"), ("from the shape", "shape")]
        .into_iter()
        .map(simulated)
        .collect::<Result<_>>()?;
    Ok(Plot {
        title: format!("Heave / drop height, from {millimeters} mm"),
        across: "Time (s)",
        lines,
        points,
    })
}
