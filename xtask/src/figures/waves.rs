//! The panel solver, beside Hulme's series and Capytaine.

use super::plot::{Plot, save};
use super::table::{Row, measured, ours};
use crate::shell::{shared, target};
use anyhow::{Context, Result};
use std::f64::consts::{PI, TAU};

const HEMISPHERE: &str = "--density 500 --cog 0,-0.3,0 --gyradii 0.6,0.6,0.6";

/// The name of each body's table, its shape and its load.
const BODIES: [[&str; 3]; 9] = [
    ["hemisphere", "sphere:1", HEMISPHERE],
    ["barge", "box:4,1,2", "--mass 4000"],
    ["spar", "cylinder:1,10", "--density 800 --cog 0,-2,0 --gyradii 3,0.7,3"],
    ["catamaran", "catamaran.obj", "--up z --mass 2000 --gyradii 0.8,1.2,1.4"],
    ["wigley", "wigley.stl", "--floats-at 0 --gm 0.01 --gyradii 0.04,0.25,0.25"],
    ["rm3", "rm3_float.stl", "--mass 728382 --cog 0,0,0 --gyradii 5.4,5.4,7.1"],
    ["volturnus", "volturnus_semi.stl", "--floats-at 14.94 --gm 13 --fluid sea --gyradii 46,46,35"],
    ["circle", "circle:1", "--density 500 --cog 0,-0.3 --gyradii 0.6"],
    ["rect", "rect:2,1", "--density 500 --gyradii 0.7"],
];

pub fn draw() -> Result<()> {
    hulme()?;
    let mut plots = Vec::new();
    for [name, shape, load] in BODIES {
        let shape = match shape.rsplit_once('.') {
            Some((_, "stl")) => shared().join("hulls").join(shape),
            Some((_, "obj")) => catamaran()?,
            _ => shape.into(),
        };
        let theirs = measured(&format!("waves_{name}.csv"))?;
        let (first, last) = (theirs[0]["period"], theirs[theirs.len() - 1]["period"]);
        let headings: Vec<String> = theirs
            .iter()
            .take_while(|row| row["period"] == first)
            .map(|row| row["heading_deg"].to_string())
            .collect();
        let solve = |step: f64| {
            ours(
                "waves",
                &shape,
                &format!("{load} --periods {first}:{last}:{step} --headings {}", headings.join(",")),
            )
        };
        let step = theirs[headings.len()]["period"] - first;
        println!("{name}: {}", errors(&solve(step)?, &theirs));
        if ["barge", "catamaran", "rm3"].contains(&name) {
            let smooth = solve(step / 8.0)?;
            for (column, heading, title) in
                [("x3", 180.0, "heave, m/m"), ("x4", 90.0, "roll, rad/m"), ("x5", 180.0, "pitch, rad/m")]
            {
                let curve = |rows: &[Row]| {
                    rows.iter()
                        .filter(|row| row["heading_deg"] == heading)
                        .map(|row| [row["period"], row[column]])
                        .collect()
                };
                let title = format!("{}: {title}", if name == "rm3" { "ring" } else { name });
                plots.push(Plot {
                    title,
                    across: "Period (s)",
                    lines: vec![("ours", curve(&smooth))],
                    points: curve(&theirs),
                });
            }
        }
    }
    save("capytaine.svg", &plots, 3, "Capytaine 3.0")
}

/// Two boxes of 4 × 0.5 × 1 m, 1 m apart.
fn catamaran() -> Result<std::path::PathBuf> {
    const FACES: [[usize; 4]; 6] =
        [[1, 3, 4, 2], [5, 6, 8, 7], [1, 2, 6, 5], [3, 7, 8, 4], [1, 5, 7, 3], [2, 4, 8, 6]];
    let mut obj = String::new();
    for (first, side) in [(0, -1.0), (8, 0.5)] {
        let corner = |bits: u32| [1, 2, 4].map(|bit| f64::from(u8::from(bits & bit != 0)));
        obj.extend(
            (0..8).map(corner).map(|[x, y, z]| format!("v {} {} {z}\n", 4.0 * x - 2.0, side + 0.5 * y)),
        );
        obj.extend(
            FACES
                .map(|face| face.map(|index| index + first))
                .map(|[a, b, c, d]| format!("f {a} {b} {c} {d}\n")),
        );
    }
    let path = target()?.join("catamaran.obj");
    Ok(std::fs::write(&path, obj).map(|()| path)?)
}

/// The worst column of each kind, as a share of its peak. An amplitude and its phase are one complex number.
fn errors(ours: &[Row], theirs: &[Row]) -> String {
    let value = |row: &Row, title: &str| {
        let (sin, cos) = row.get(&format!("{title}_deg")).map_or(0.0, |phase| phase.to_radians()).sin_cos();
        [row[title] * cos, row[title] * sin]
    };
    let error = |title: String| {
        let peak = theirs.iter().fold(0.0, |most, row| row[&title].abs().max(most));
        let apart = ours.iter().zip(theirs).map(|(a, b)| (value(a, &title), value(b, &title)));
        let most = apart.fold(0.0, |most, (a, b)| (a[0] - b[0]).hypot(a[1] - b[1]).max(most));
        (peak > 0.0).then(|| (most / peak, title))
    };
    let worst = |titles: Vec<String>| {
        let worst = titles.into_iter().filter_map(error).max_by(|a, b| a.0.total_cmp(&b.0));
        worst.map_or(String::new(), |(share, title)| format!("{title} {:.1}%", 100.0 * share))
    };
    let diagonal =
        |letter: char, modes: &[u32]| modes.iter().map(|mode| format!("{letter}{mode}{mode}")).collect();
    let single = |letter: char| (1..=6).map(|mode| format!("{letter}{mode}")).collect();
    [
        diagonal('a', &[1, 2, 3, 4, 5, 6]),
        diagonal('b', &[1, 2, 3, 5, 6]),
        diagonal('b', &[4]),
        single('f'),
        single('x'),
    ]
    .map(worst)
    .join(", ")
}

fn hulme() -> Result<()> {
    let mass = 2000.0 * PI / 3.0;
    let figures = |row: &Row| {
        let frequency = TAU / row["period"];
        [frequency * frequency / 9.81, row["a33"] / mass, row["b33"] / (mass * frequency)]
    };
    let solve = |periods: String| {
        ours("waves", "sphere:1", &format!("{HEMISPHERE} --headings 180 --periods {periods}"))
    };
    let smooth: Vec<[f64; 3]> = solve("0.89:6.4:0.02".to_owned())?.iter().map(figures).collect();
    let mut theirs = measured("hemisphere_heave.csv")?;
    theirs.retain(|row| (0.1..=5.0).contains(&row["ka"]));
    let at_theirs = |row: &Row| {
        let period = TAU / (9.81 * row["ka"]).sqrt();
        Ok(figures(solve(format!("{period}:{period}:1"))?.first().context("no row")?))
    };
    let found: Vec<[f64; 3]> = theirs.iter().map(at_theirs).collect::<Result<_>>()?;
    let plot = |(index, column, title): (usize, &str, &str)| {
        let points: Vec<[f64; 2]> = theirs.iter().map(|row| [row["ka"], row[column]]).collect();
        let error = points
            .iter()
            .zip(&found)
            .fold(0.0, |most, (theirs, ours)| (theirs[1] - ours[index]).abs().max(most));
        println!(
            "Hulme's {column}: {:.1}%",
            100.0 * error / points.iter().fold(0.0, |most, point| point[1].max(most))
        );
        let line = smooth.iter().map(|row| [row[0], row[index]]).collect();
        Plot { title: title.to_owned(), across: "Wave number × radius", lines: vec![("ours", line)], points }
    };
    let plots =
        [(1, "a33", "Added mass / displaced mass"), (2, "b33", "Damping / (displaced mass × ω)")].map(plot);
    save("hemisphere.svg", &plots, 2, "Hulme 1982")
}
