//! The answers to regular waves, as JSON and CSV.

use super::modes::Mode;
use super::response::{Response, Row};
use crate::answer::coordinates;
use metacenter::Dimension;
use metacenter_seakeeping::Harmonic;
use serde_json::{Value, json};
use std::io::{self, Write};

/// The entries of added mass and damping that the CSV has: the diagonal, and a symmetric hull's couplings.
const ENTRIES: [[usize; 2]; 8] = [[1, 1], [2, 2], [3, 3], [4, 4], [5, 5], [6, 6], [1, 5], [2, 4]];

fn matrix(rows: [[f64; 6]; 6]) -> Value {
    rows.into_iter().map(coordinates).collect()
}

fn amplitudes(harmonics: &[Harmonic; 6]) -> [f64; 6] {
    harmonics.map(|harmonic| harmonic.amplitude)
}

fn phases(harmonics: &[Harmonic; 6]) -> [f64; 6] {
    harmonics.map(|harmonic| harmonic.phase.to_degrees() + 0.0)
}

/// Adds its keys to an object. A body that does not float has the same keys, with nothing in them.
pub fn add_json<D: Dimension>(object: &mut Value, response: Option<&Response<D>>) {
    let solver = response.map(|response| &response.solver);
    object["tilt_deg"] = json!(solver.map(|solver| solver.rest().tilt.to_degrees()));
    object["panels"] = json!(solver.map(|solver| solver.panels()));
    object["shortest_period"] = json!(solver.map(|solver| solver.shortest_period()));
    object["inertia"] = json!(solver.map(|solver| matrix(solver.inertia())));
    object["stiffness"] = json!(solver.map(|solver| matrix(solver.stiffness())));
    object["added_mass_infinite"] = json!(solver.map(|solver| matrix(solver.added_mass_infinite())));
    for mode in Mode::RESTORED {
        let natural = response.and_then(|response| response.natural(mode));
        object["natural"][mode.name()] =
            json!(natural.map(|it| json!({ "period": it.period, "damping_ratio": it.damping_ratio })));
    }
    let rows = response.iter().flat_map(|it| it.rows.iter().map(|row| row_json(row, &it.headings)));
    object["rows"] = rows.collect();
}

fn row_json(Row { coefficients, motions }: &Row, headings: &[f64]) -> Value {
    let heading = |((heading, forces), motions)| {
        json!({
            "heading_deg": heading,
            "force": amplitudes(forces),
            "force_phase_deg": phases(forces),
            "motion": amplitudes(motions),
            "motion_phase_deg": phases(motions),
        })
    };
    json!({
        "period": coefficients.period,
        "wavelength": coefficients.wavelength,
        "error": coefficients.error,
        "added_mass": matrix(coefficients.added_mass),
        "damping": matrix(coefficients.damping),
        "headings": headings.iter().zip(&coefficients.forces).zip(motions).map(heading).collect::<Value>(),
    })
}

/// A line for each period and heading. A body that does not float has the header alone.
pub fn write_csv<D: Dimension>(out: &mut impl Write, response: Option<&Response<D>>) -> io::Result<()> {
    let entries = |letter: char| ENTRIES.map(|[row, column]| format!("{letter}{row}{column}")).join(",");
    let modes =
        |letter: char, unit: &str| [1, 2, 3, 4, 5, 6].map(|mode| format!("{letter}{mode}{unit}")).join(",");
    let titles =
        [entries('a'), entries('b'), modes('f', ""), modes('f', "_deg"), modes('x', ""), modes('x', "_deg")];
    writeln!(out, "period,heading_deg,{}", titles.join(","))?;
    let Some(Response { rows, headings, .. }) = response else { return Ok(()) };
    for Row { coefficients, motions } in rows {
        let [added, damping] = [coefficients.added_mass, coefficients.damping]
            .map(|matrix| ENTRIES.map(|[row, column]| matrix[row - 1][column - 1]));
        for ((&heading, forces), motions) in headings.iter().zip(&coefficients.forces).zip(motions) {
            let answers = [amplitudes(forces), phases(forces), amplitudes(motions), phases(motions)].concat();
            write!(out, "{},{heading}", coefficients.period)?;
            // As in JSON, a very small figure gets an exponent.
            let mut figures = added.iter().chain(&damping).chain(&answers);
            figures.try_for_each(|figure| write!(out, ",{}", Value::from(figure + 0.0)))?;
            writeln!(out)?;
        }
    }
    Ok(())
}
