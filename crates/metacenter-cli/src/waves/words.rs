//! What the answers mean, in sentences.

use super::cautions::shortest_period;
use super::modes::Mode;
use super::response::Response;
use crate::figures::{listed, percent, rounded};
use crate::sheet::Sheet;
use crate::subject::Subject;
use metacenter::Dimension;
use metacenter_seakeeping::Coefficients;

pub const METHOD: &str = "Linear theory, for small waves in deep water and a body at zero speed.";

/// The natural periods.
pub fn verdict<D: Dimension>(response: &Response<D>) -> String {
    let (mut periods, mut lacking) = (Vec::new(), Vec::new());
    for mode in Mode::RESTORED.into_iter().filter(|mode| mode.exists::<D>()) {
        match response.natural(mode) {
            Some(natural) => periods.push(format!("{} s in {}", rounded(natural.period, 3), mode.name())),
            None => lacking.push(mode.name()),
        }
    }
    let has = match periods.len() {
        0 => return "It has no natural periods, because nothing restores it.".to_owned(),
        1 => format!("Its natural period is {}.", periods[0]),
        _ => format!("Its natural periods are {}.", listed(&periods)),
    };
    match lacking.is_empty() {
        true => has,
        false => format!("{has} It has none in {}, where nothing restores it.", listed(&lacking)),
    }
}

/// The convention on damping, in lines that fit a terminal.
pub fn damping<D: Dimension>(response: &Response<D>) -> String {
    match response.least_damping {
        0.0 => "Damping comes from making waves alone, so a real body's peaks are lower.".to_owned(),
        least => format!(
            "Where making waves gives under {} of critical damping, the motions use that much, to stand for eddies.\n\
             This least damping is a convention, and it sets the height of those peaks.",
            percent(least)
        ),
    }
}

/// What the solver took and made.
pub fn sheet<D: Dimension>(
    subject: &Subject<D>,
    response: &Response<D>,
    mass: f64,
    gyradii_are_assumed: bool,
) -> Sheet {
    let (solver, mut sheet) = (&response.solver, Sheet::default());
    let gyradius = |mode: Mode| {
        let radius = (solver.inertia()[mode.index()][mode.index()] / mass).sqrt();
        let length = subject.figures.length;
        format!("{} {} in {}", rounded(radius * length.per_si, 3), length.name, mode.name())
    };
    let turns = Mode::ALL.into_iter().filter(|mode| mode.is_turn() && mode.exists::<D>());
    let note = if gyradii_are_assumed { ", assumed" } else { "" };
    sheet.row("Gyradii", turns.map(gyradius).collect::<Vec<_>>().join(", ") + note);
    sheet.row("Panels", format!("{}, for periods from {} s", solver.panels(), shortest_period(solver)));
    let rows = response.rows.iter().map(|row| &row.coefficients).filter(|row| !row.is_too_short);
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|a, b| a.error.total_cmp(&b.error));
    let error = |worst: &&Coefficients| match rows.len() {
        1 => percent(worst.error),
        count => format!(
            "{} typically, and {} at worst, at {} s",
            percent(rows[(count - 1) / 2].error),
            percent(worst.error),
            worst.period
        ),
    };
    sheet.maybe("Estimated error", rows.last().map(error));
    sheet
}
