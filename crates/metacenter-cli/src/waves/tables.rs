//! The answers to regular waves, as tables for people.

use super::modes::Mode;
use super::response::{Response, Row};
use crate::figures::{Unit, decimals_for, fixed, rounded, significant};
use crate::sheet::Table;
use metacenter::Dimension;

/// A column with four digits in its greatest figure, which is one more than the solver is good for.
fn column(table: &mut Table, title: &str, unit: &str, values: impl Iterator<Item = f64> + Clone) {
    let greatest = greatest(values.clone());
    let decimals = if greatest > 0.0 { decimals_for(greatest).saturating_sub(1).min(6) } else { 0 };
    table.column(title, unit, values.map(|value| Some(fixed(value, decimals))));
}

fn greatest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, |most, value| most.max(value.abs()))
}

/// The same, in the multiple of its unit that suits it. `suffix` completes the unit's name.
fn scaled_column(
    table: &mut Table,
    title: &str,
    (unit_for, suffix): (fn(f64) -> Unit, &str),
    values: impl Iterator<Item = f64> + Clone,
) {
    let unit = unit_for(greatest(values.clone()));
    column(table, title, &format!("{}{suffix}", unit.name), values.map(|value| value * unit.per_si));
}

/// Each mode that can resonate, with its damping and its greatest motion.
pub fn resonances<D: Dimension>(response: &Response<D>) -> Table {
    let modes = || Mode::RESTORED.into_iter().filter(|mode| mode.exists::<D>());
    let natural = || modes().map(|mode| response.natural(mode));
    let share = |ratio: f64| format!("{}%", fixed(100.0 * ratio, 1));
    let mut table = Table::default();
    table.column("Mode", "", modes().map(|mode| Some(mode.title().to_owned())));
    table.column("Natural period", "s", natural().map(|it| Some(rounded(it?.period, 3).to_string())));
    table.column("Wave damping", "of critical", natural().map(|it| Some(share(it?.damping_ratio))));
    let used = natural().map(|it| Some(share(it?.damping_ratio.max(response.least_damping))));
    table.column("Damping used", "of critical", used);
    let peaks: Vec<_> = modes().map(|mode| response.peak(mode)).collect();
    let motion = modes()
        .zip(&peaks)
        .map(|(mode, &peak)| Some(format!("{} {}/m", rounded(peak?.amplitude, 3), mode.unit())));
    table.column("Greatest motion", "in these waves", motion);
    table.column("At period", "s", peaks.iter().map(|&peak| Some(significant(peak?.period))));
    table.column("Heading", "°", peaks.iter().map(|&peak| Some(significant(peak?.heading))));
    table
}

/// A table that starts with the periods, written with the decimals that the longest of them needs.
fn by_period(rows: &[Row]) -> Table {
    let periods = || rows.iter().map(|row| row.coefficients.period);
    let decimals = |period: f64| significant(period).split_once('.').map_or(0, |parts| parts.1.len());
    let (decimals, mut table) = (periods().map(decimals).max().unwrap_or(0), Table::default());
    table.column("Period", "s", periods().map(|period| Some(fixed(period, decimals))));
    table
}

fn add_errors(table: &mut Table, rows: &[Row]) {
    table.column("Error", "%", rows.iter().map(|row| Some(fixed(100.0 * row.coefficients.error, 1))));
    let note = |row: &Row| Some(if row.coefficients.is_too_short { "too short" } else { "" }.to_owned());
    if rows.iter().any(|row| row.coefficients.is_too_short) {
        table.column("", "", rows.iter().map(note));
    }
}

/// For the heading at this place in the list. Modes that it does not move are left out.
pub fn motions<D: Dimension>(response: &Response<D>, heading: usize) -> Table {
    let (rows, mut table) = (&response.rows, by_period(&response.rows));
    let moves = |mode: &Mode| response.moves(*mode, heading);
    for mode in Mode::ALL.into_iter().filter(moves) {
        let amplitudes = rows.iter().map(|row| mode.in_unit(row.motions[heading][mode.index()].amplitude));
        match mode.is_turn() {
            true => column(&mut table, mode.title(), "°/m", amplitudes),
            false => table.column(mode.title(), "m/m", amplitudes.map(|amplitude| Some(fixed(amplitude, 3)))),
        }
    }
    for mode in Mode::RESTORED.into_iter().filter(moves) {
        let (kind, suffix) = if mode.is_turn() { ("moment", "·m/m") } else { ("force", "/m") };
        let forces = rows.iter().map(|row| row.coefficients.forces[heading][mode.index()].amplitude);
        scaled_column(&mut table, &format!("{} {kind}", mode.title()), (Unit::for_force, suffix), forces);
    }
    add_errors(&mut table, rows);
    table
}

/// Added mass and damping, in the modes that can resonate.
pub fn coefficients<D: Dimension>(response: &Response<D>) -> Table {
    let (rows, mut table) = (response.rows.iter().map(|row| &row.coefficients), by_period(&response.rows));
    column(&mut table, "Wavelength", "m", rows.clone().map(|row| row.wavelength));
    for mode in Mode::RESTORED.into_iter().filter(|mode| mode.exists::<D>()) {
        let (index, title, arm) = (mode.index(), mode.title(), if mode.is_turn() { "·m²" } else { "" });
        let added = rows.clone().map(|row| row.added_mass[index][index]);
        scaled_column(&mut table, &format!("{title} A"), (Unit::for_mass, arm), added);
        let damping = rows.clone().map(|row| row.damping[index][index]);
        scaled_column(&mut table, &format!("{title} B"), (Unit::for_mass, &format!("{arm}/s")), damping);
    }
    add_errors(&mut table, &response.rows);
    table
}
