//! Motion against period.

use super::modes::{Mode, heading_name};
use super::response::{Response, Row};
use crate::draw::chart::{COLORS, Chart, Series};
use crate::figures::{rounded, significant};
use metacenter::Dimension;

/// One line for each heading, as far as the colours go.
pub const MOST_HEADINGS: usize = COLORS.len();

/// A chart for each of these modes that moves, and always for heave.
pub fn motions<D: Dimension>(response: &Response<D>, modes: &[Mode]) -> Vec<Chart> {
    let headings = &response.headings[..response.headings.len().min(MOST_HEADINGS)];
    let mut rows: Vec<&Row> = response.rows.iter().collect();
    rows.sort_by(|a, b| a.coefficients.period.total_cmp(&b.coefficients.period));
    let chart = |&mode: &Mode| {
        let series = |(place, &heading): (usize, &f64)| {
            let point = |row: &&Row| {
                [row.coefficients.period, mode.in_unit(row.motions[place][mode.index()].amplitude)]
            };
            Series { name: heading_name::<D>(heading), points: rows.iter().map(point).collect() }
        };
        let peak = response.peak(mode).filter(|peak| headings.contains(&peak.heading)).map(|peak| {
            let text = format!("{} at {} s", rounded(peak.amplitude, 3), significant(peak.period));
            ([peak.period, peak.amplitude], text)
        });
        let title = format!("{} ({} per m of wave amplitude)", mode.title(), mode.unit());
        Chart {
            marks: peak.into_iter().collect(),
            limit: rows
                .iter()
                .any(|row| row.coefficients.is_too_short)
                .then(|| (response.solver.shortest_period(), "← too short".to_owned())),
            shades_toward_zero: true,
            shows_zero: true,
            ..Chart::new("Wave period (s)", &title, headings.iter().enumerate().map(series).collect())
        }
    };
    let is_shown =
        |&&mode: &&Mode| mode == Mode::Heave || (0..headings.len()).any(|place| response.moves(mode, place));
    modes.iter().filter(is_shown).map(chart).collect()
}
