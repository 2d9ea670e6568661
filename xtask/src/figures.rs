//! Draws the pictures in `docs/images`.

use crate::shell::{cargo, root, run, shared};
use anyhow::{Context, Result};

/// The measurements give time in natural periods, and heave in drop heights.
const PERIOD: f64 = 0.7561;
const DROP: f64 = 0.03;

pub fn draw() -> Result<()> {
    run(&mut cargo(
        "run --quiet -- float examples/shapes/dinghy.obj --density oak --add 80@-0.5,0.4,0 --plot docs/images/dinghy.svg",
    ))?;
    let simulated = String::from_utf8(
        cargo("run --quiet -- simulate examples/scenes/sphere.toml --csv -").output()?.stdout,
    )?;
    let measured = std::fs::read_to_string(shared().join("measured/sphere_decay_30mm.csv"))
        .context("the plot needs METACENTER_SHARED")?;
    let pair = |line: &str, column: usize| {
        let cells: Vec<&str> = line.split(',').collect();
        Some((cells[0].parse::<f64>().ok()?, cells.get(column)?.parse::<f64>().ok()?))
    };
    let measured: Vec<(f64, f64)> = measured
        .lines()
        .filter_map(|line| pair(line, 1))
        .map(|(periods, heave)| (periods * PERIOD, heave))
        .collect();

    let place = |(time, heave): (f64, f64)| (60.0 + 425.0 * time, 170.0 - 125.0 * heave);
    let text = |(x, y): (f64, f64), anchor: &str, color: &str, words: &str| {
        format!("<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\" fill=\"{color}\">{words}</text>\n")
    };
    let line = |points: &[(f64, f64)], color: &str| {
        let points: String =
            points.iter().map(|&point| place(point)).map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        format!("<polyline points=\"{points}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"1.5\"/>\n")
    };
    let mut svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 760 345\" width=\"760\" font-family=\"sans-serif\" \
        font-size=\"12\">\n<rect width=\"760\" height=\"345\" fill=\"#fff\"/>\n"
        .to_owned();
    for heave in [-1.0, -0.5, 0.0, 0.5, 1.0] {
        svg += &(line(&[(0.0, heave), (1.6, heave)], "#e6eaee")
            + &text(place((-0.02, heave - 0.03)), "end", "#66737f", &heave.to_string()));
    }
    for time in [0.0, 0.4, 0.8, 1.2, 1.6] {
        svg += &text(place((time, -1.16)), "middle", "#66737f", &format!("{time} s"));
    }
    svg += &text((60.0, 24.0), "start", "#1c2733", "Heave / drop height");
    for (body, color, legend, x) in [
        ("shape", "#1f78b4", "— from the shape", 250.0),
        ("coefficients", "#e6820e", "— constant coefficients", 375.0),
    ] {
        let rows = simulated.lines().filter(|line| line.contains(&format!(",{body},")));
        let heaves: Vec<(f64, f64)> =
            rows.filter_map(|line| pair(line, 3)).map(|(time, y)| (time, y / DROP)).collect();
        let error = |&(time, heave): &(f64, f64)| {
            heaves.get((time * 1000.0).round() as usize).map_or(f64::MAX, |ours| (ours.1 - heave).abs())
        };
        println!(
            "{body}: the greatest error is {:.3} of the drop",
            measured.iter().map(error).fold(0.0, f64::max)
        );
        svg += &(line(&heaves.into_iter().step_by(8).collect::<Vec<_>>(), color)
            + &text((x, 24.0), "start", color, legend));
    }
    svg += &text((740.0, 24.0), "end", "#1c2733", "• measured, Kramer et al. 2021");
    svg.extend(
        measured
            .into_iter()
            .map(place)
            .map(|(x, y)| format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2.5\" fill=\"#1c2733\"/>\n")),
    );
    Ok(std::fs::write(root().join("docs/images/sphere.svg"), svg + "</svg>\n")?)
}
