//! Resistance and trim, against towing tanks and Savitsky's method. A language model transcribed these figures from
//! public copies, and not from the reports themselves.

use super::plot::{Plot, save};
use super::table::{Row, ours};
use crate::shapes::prism;
use crate::shell::{root, shared, target};
use anyhow::Result;
use std::path::PathBuf;

const KNOT: f64 = 1852.0 / 3600.0;

struct Hull {
    name: &'static str,
    file: PathBuf,
    load: &'static str,
    fastest: f64,
    /// Speeds, with the resistance in N and, for a planing hull, the trim in degrees bow up.
    references: Vec<(f64, f64, Option<f64>)>,
}

pub fn draw() -> Result<()> {
    let (examples, model) = (root().join("examples/shapes"), target()?.join("fridsma.obj"));
    std::fs::write(&model, prism("Fridsma's model", 1.143, 0.2286, 20.0))?;
    let fridsma = |name, load, speed, drag: f64, trim| Hull {
        name,
        file: model.clone(),
        load,
        fastest: 6.5,
        references: vec![(speed, drag * 9.81, Some(trim))],
    };
    let hulls = [
        Hull {
            name: "Wigley hull, 2.5 m",
            file: examples.join("wigley.obj"),
            load: "--scale 0.025 --mass 43.31 --cog 0,0.1,0",
            fastest: 2.3,
            references: vec![(1.238, 3.51, None), (1.565, 5.96, None), (2.021, 11.04, None)],
        },
        Hull {
            name: "DTMB 5415, 5.72 m",
            file: shared().join("hulls/dtmb5415.stl"),
            load: "--scale 0.04028 --mass 548.1 --cog 2.831,0,0.304",
            fastest: 3.3,
            references: vec![(0.749, 5.34, None), (2.097, 44.3, None), (3.071, 146.7, None)],
        },
        Hull {
            name: "Speedboat, 8 m",
            file: examples.join("speedboat.obj"),
            load: "--mass 3000 --cog 3,0.6,0",
            fastest: 17.0,
            references: vec![
                (20.0 * KNOT, 3851.0, Some(5.04)),
                (25.0 * KNOT, 3972.0, Some(4.24)),
                (30.0 * KNOT, 4228.0, Some(3.48)),
            ],
        },
        fridsma("Fridsma, light", "--mass 7.263 --cog 0.4686,0.0672,0", 3.985, 0.158 * 7.263, 4.0),
        fridsma("Fridsma, G aft", "--mass 7.263 --cog 0.4343,0.0672,0", 5.977, 0.206 * 7.263, 4.0),
        fridsma("Fridsma, heavy", "--mass 10.89 --cog 0.4801,0.0672,0", 3.985, 0.150 * 10.89, 6.0),
    ];
    let plots = hulls.iter().map(Hull::plots).collect::<Result<Vec<_>>>()?;
    save(
        "towing.svg",
        &plots.into_iter().flatten().collect::<Vec<_>>(),
        2,
        "towing tanks; for the speedboat, Savitsky's method",
    )
}

impl Hull {
    fn towed(&self, speeds: String) -> Result<Vec<Row>> {
        ours("resistance", &self.file, &format!("{} --speeds {speeds}", self.load))
    }

    fn plots(&self) -> Result<Vec<Plot>> {
        for &(speed, resistance, trim) in &self.references {
            let row = &self.towed(speed.to_string())?[0];
            let trim = trim.map(|trim| format!(", {:+.2}°", -row["trim_deg"] - trim)).unwrap_or_default();
            println!(
                "{} at {speed:.3} m/s: {:+.1}%{trim}",
                self.name,
                100.0 * (row["resistance"] / resistance - 1.0)
            );
        }
        let rows = self.towed(format!("0:{}:{}", self.fastest, self.fastest / 120.0))?;
        let plot = |what: &str, value: fn(&Row) -> f64, points: Vec<[f64; 2]>| Plot {
            title: format!("{}: {what}", self.name),
            across: "Speed (m/s)",
            lines: vec![("ours", rows.iter().map(|row| [row["speed"], value(row)]).collect())],
            points,
        };
        let resistances = self.references.iter().map(|&(speed, resistance, _)| [speed, resistance]).collect();
        let trims = self.references.iter().filter_map(|&(speed, _, trim)| Some([speed, trim?])).collect();
        let plots = [
            plot("resistance (N)", |row| row["resistance"], resistances),
            plot("trim, bow up (°)", |row| -row["trim_deg"], trims),
        ];
        Ok(plots.into_iter().filter(|plot| !plot.points.is_empty()).collect())
    }
}
