//! Cross curves, limiting KG and strength, as tables and charts.

use crate::draw::chart::{Chart, Series};
use crate::figures::{Masses, Unit, fixed, significant};
use crate::sheet::{Sheet, Table};
use metacenter_vessel::{CrossCurve, Limit, Station, Strength};

fn displacements(table: &mut Table, all: impl Iterator<Item = f64> + Clone) {
    let masses = Masses::up_to(all.clone().fold(0.0, f64::max));
    table.column("Displacement", masses.name, all.map(|mass| Some(masses.bare(mass))));
}

/// A row for each displacement, and a column for each heel.
pub fn cross_curves(curves: &[CrossCurve], degrees: &[f64]) -> Table {
    let mut table = Table::default();
    displacements(&mut table, curves.iter().map(|curve| curve.displacement));
    for (place, &heel) in degrees.iter().enumerate() {
        let arms = curves.iter().map(|curve| Some(fixed(curve.points[place].kn, 3)));
        table.column(&format!("{}°", significant(heel)), "m", arms);
    }
    table
}

pub fn limits(rows: &[Limit]) -> Table {
    let (mut table, or_none) = (Table::default(), |height: Option<f64>| {
        Some(height.map_or("none".to_owned(), |height| fixed(height, 3)))
    });
    displacements(&mut table, rows.iter().map(|row| row.displacement));
    table.column("Draft", "m", rows.iter().map(|row| Some(fixed(row.draft, 3))));
    // Rounded to the safe side.
    table.column(
        "Highest KG",
        "m",
        rows.iter().map(|row| or_none(row.max_kg.map(|kg| (1e3 * kg).floor() / 1e3))),
    );
    table.column(
        "Least GM",
        "m",
        rows.iter().map(|row| or_none(row.min_gm.map(|gm| (1e3 * gm - 0.1).ceil() / 1e3))),
    );
    table.names("Governed by", rows.iter().map(|row| &*row.governing.name));
    table
}

/// Those of the shear and of the moment.
fn units(strength: &Strength) -> [Unit; 2] {
    [strength.max_shear.shear, strength.max_moment.moment].map(Unit::for_force)
}

pub fn strength_sheet(strength: &Strength) -> Sheet {
    let ([shear, moment], mut sheet) = (units(strength), Sheet::default());
    let (at, most) =
        (|station: &Station| format!("at {} m", fixed(station.x, 2)), strength.max_moment.moment);
    let bending = if most == 0.0 { "" } else { [" sagging", " hogging"][usize::from(most > 0.0)] };
    sheet.row(
        "Greatest shear",
        format!("{} {}", shear.write(strength.max_shear.shear), at(&strength.max_shear)),
    );
    sheet.row("Greatest moment", format!("{}·m{bending}, {}", moment.write(most), at(&strength.max_moment)));
    sheet
}

pub fn strength_table(strength: &Strength) -> Table {
    let ([shear, moment], stations, mut table) = (units(strength), &strength.stations, Table::default());
    table.column("Station", "m", stations.iter().map(|station| Some(fixed(station.x, 3))));
    table.amounts("Shear", shear, stations.iter().map(|station| Some(station.shear)).collect());
    table.amounts("Moment", moment, stations.iter().map(|station| Some(station.moment)).collect());
    table.columns.iter_mut().skip(2).for_each(|column| column.unit += "·m");
    table
}

pub fn strength_charts(strength: &Strength) -> [Chart; 2] {
    let [shear, moment] = units(strength);
    let chart = |title: String, of: &dyn Fn(&Station) -> f64| {
        let points = strength.stations.iter().map(|station| [station.x, of(station)]).collect();
        Chart {
            shows_zero: true,
            is_low: true,
            ..Chart::new("Station (m)", &title, vec![Series { name: String::new(), points }])
        }
    };
    [
        chart(format!("Shear ({})", shear.name), &|station| station.shear * shear.per_si),
        chart(format!("Moment ({}·m)", moment.name), &|station| station.moment * moment.per_si),
    ]
}

/// This many steps along the ship.
pub fn stations([low, high]: [f64; 2], steps: u32) -> Vec<f64> {
    (0..steps).map(|step| low + (high - low) * f64::from(step) / f64::from(steps)).chain([high]).collect()
}
