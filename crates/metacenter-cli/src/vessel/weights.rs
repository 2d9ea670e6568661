//! Weight lists and tank tables.

use crate::figures::{Masses, fixed};
use crate::sheet::Table;
use metacenter_vessel::{Compartment, Hull, Loading, Sounding, Vessel};

pub const CENTERS: &str =
    "LCG is along the hull's own axis, TCG is to port of the centre plane, and VCG is above the baseline.";

struct Line<'a> {
    name: &'a str,
    fill: Option<f64>,
    mass: f64,
    center: Option<[f64; 3]>,
    free_surface_moment: Option<f64>,
}

/// Every weight and liquid aboard, and their total. `with_moments` is too wide for a terminal.
pub fn weight_list(loading: &Loading, with_moments: bool) -> Table {
    let (hull, mass) = (loading.vessel().hull(), loading.body().mass());
    let solid = |name, mass, cog| Line {
        name,
        fill: None,
        mass,
        center: Some(hull.locate(cog)),
        free_surface_moment: None,
    };
    let mut lines: Vec<Line> = loading
        .weights()
        .iter()
        .map(|weight| solid(&*weight.name, weight.mass, weight.center_of_gravity))
        .collect();
    lines.extend(loading.liquids().filter(|(_, liquid)| liquid.mass > 0.0).map(|(compartment, liquid)| {
        Line {
            name: compartment.name(),
            fill: Some(liquid.fill),
            mass: liquid.mass,
            center: liquid.center.map(|center| hull.locate(center)),
            free_surface_moment: Some(liquid.free_surface_moment),
        }
    }));
    let free_surface_moment = lines.iter().filter_map(|line| line.free_surface_moment).reduce(|a, b| a + b);
    lines.push(Line { free_surface_moment, ..solid("Total", mass, loading.body().center_of_gravity()) });

    let (masses, mut table) = (Masses::up_to(mass), Table { has_total: true, ..Table::default() });
    table.names("Item", lines.iter().map(|line| line.name));
    table.column("Fill", "%", lines.iter().map(|line| Some(fixed(100.0 * line.fill?, 1))));
    table.column("Mass", masses.name, lines.iter().map(|line| Some(masses.bare(line.mass))));
    for (axis, letter) in ["L", "T", "V"].into_iter().enumerate() {
        table.column(
            &format!("{letter}CG"),
            "m",
            lines.iter().map(|line| Some(fixed(line.center?[axis], 3))),
        );
        let moments = lines.iter().map(|line| Some(masses.bare(line.mass * line.center?[axis])));
        table.column(&format!("{letter}. moment"), &masses.moment(), moments.filter(|_| with_moments));
    }
    table.column(
        "FSM",
        &masses.moment(),
        lines.iter().map(|line| Some(masses.bare(line.free_surface_moment?))),
    );
    table
}

pub fn sounding_table(hull: &Hull, compartment: &Compartment, rows: &[Sounding]) -> Table {
    let mut table = Table::default();
    table.column("Depth", "m", rows.iter().map(|row| Some(fixed(row.depth, 3))));
    table.column("Fill", "%", rows.iter().map(|row| Some(fixed(100.0 * row.fill, 1))));
    add_liquids(&mut table, hull, rows, Masses::up_to(compartment.capacity() * compartment.density()));
    table
}

/// Each compartment when it is full, with the greatest moment that its surface has on the way.
pub fn capacities(vessel: &Vessel) -> anyhow::Result<Table> {
    let (all, mut table) = (vessel.compartments(), Table::default());
    let full = |compartment: &Compartment| {
        let mut full = compartment.filled(1.0)?;
        for step in 1..=40 {
            let row =
                compartment.sounding(compartment.height() * (f64::from(step) / 40.0).min(1.0 - 1e-6))?;
            full.free_surface_moment = full.free_surface_moment.max(row.free_surface_moment);
        }
        Ok(full)
    };
    let rows = all.iter().map(full).collect::<anyhow::Result<Vec<Sounding>>>()?;
    table.names("Compartment", all.iter().map(Compartment::name));
    table.column("Density", "kg/m³", all.iter().map(|one| Some(crate::figures::significant(one.density()))));
    table.column("Permeability", "", all.iter().map(|one| Some(fixed(one.permeability(), 2))));
    add_liquids(
        &mut table,
        vessel.hull(),
        &rows,
        Masses::up_to(rows.iter().map(|row| row.mass).fold(0.0, f64::max)),
    );
    Ok(table)
}

fn add_liquids(table: &mut Table, hull: &Hull, rows: &[Sounding], masses: Masses) {
    let cubic_meters = crate::figures::Figures::for_size(1.0).volume;
    table.amounts("Volume", cubic_meters, rows.iter().map(|row| Some(row.volume)).collect());
    table.column("Mass", masses.name, rows.iter().map(|row| Some(masses.bare(row.mass))));
    for (axis, title) in ["LCG", "TCG", "VCG"].into_iter().enumerate() {
        table.column(title, "m", rows.iter().map(|row| Some(fixed(hull.locate(row.center?)[axis], 3))));
    }
    table.column("FSM", &masses.moment(), rows.iter().map(|row| Some(masses.bare(row.free_surface_moment))));
}
