//! A booklet's last pages: hydrostatics, capacities, cross curves and limiting KG.

use crate::draw::chart::{self, Chart, Series, round_step, ticks};
use crate::draw::html::Page;
use crate::figures::{Masses, fixed, rounded};
use crate::load::Load;
use crate::sheet::Table;
use crate::subject::Subject;
use crate::table::{deck, waterlines};
use crate::vessel::{tables, weights};
use anyhow::Result;
use metacenter::solid::{HydrostaticTable, TableRow};
use metacenter::{Solid, Trim};
use metacenter_vessel::{CriteriaSet, Limit, Vessel};

const KN_DEGREES: [f64; 10] = [5.0, 10.0, 15.0, 20.0, 30.0, 40.0, 50.0, 60.0, 75.0, 90.0];

pub fn write(
    subject: &Subject<Solid>,
    vessel: &Vessel,
    criteria: &[CriteriaSet],
    loads: &[Load<Solid>],
) -> Result<Page> {
    let (hull, mut page) = (vessel.hull(), Page::default());
    let table = HydrostaticTable::new(hull.shape().clone(), vessel.fluid).with_baseline(hull.baseline())?;
    // A deck that lies in the water's surface is dry only to within rounding.
    let top = deck(subject) - 1e-9 * subject.size().max_element();
    let mut heights = waterlines(subject);
    let is_apart = heights.last().is_none_or(|last| top - last > 0.01 * (top - hull.baseline()));
    heights.extend(is_apart.then_some(top));
    let rows = heights.into_iter().map(|waterline| table.row(waterline, 0.0, 0.0));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    page.chapter("Hydrostatics");
    page.paragraph("On an even keel, for the intact hull. The moment to trim is for G at B, over the waterline's length.");
    page.table(&hydrostatics(vessel, &rows));
    if !vessel.compartments().is_empty() {
        page.section(
            "Capacities",
            "Each compartment when it is full. FSM is the greatest that it has at 40 even depths.",
        );
        page.table(&weights::capacities(vessel)?);
    }

    let displacements = displacements(loads, rows.last().map_or(0.0, |row| row.displacement));
    let curves = vessel.cross_curves(&displacements, &KN_DEGREES.map(f64::to_radians), None, Trim::Free)?;
    page.section(
        "Cross curves",
        "KN, with free trim, for G on the baseline under the level B. For any KG, GZ = KN − KG·sin(heel).",
    );
    page.table(&tables::cross_curves(&curves, &KN_DEGREES));
    if !criteria.is_empty() {
        let limits = vessel.limits(&displacements, criteria)?;
        page.section(
            "Limiting KG",
            "The highest corrected KG that meets every criterion, for an intact ship on an even keel with no list. The dots are the conditions.",
        );
        limits_chart(&limits, loads)
            .into_iter()
            .for_each(|drawn| page.figure(&chart::document("", &[drawn])));
        page.table(&tables::limits(&limits));
    }
    Ok(page)
}

fn hydrostatics(vessel: &Vessel, rows: &[TableRow]) -> Table {
    let (masses, mut table) =
        (Masses::up_to(rows.last().map_or(0.0, |row| row.displacement)), Table::default());
    let lengths = |of: &dyn Fn(&TableRow) -> Option<f64>| {
        rows.iter().map(|row| Some(fixed(of(row)?, 3))).collect::<Vec<_>>()
    };
    let station = |point: Option<[f64; 3]>| Some(vessel.hull().locate(point?)[0]);
    table.column("Draft", "m", lengths(&|row| Some(row.draft)));
    table.column("Displacement", masses.name, rows.iter().map(|row| Some(masses.bare(row.displacement))));
    table.column("LCB", "m", lengths(&|row| station(row.hydrostatics.immersion.center_of_buoyancy)));
    table.column("LCF", "m", lengths(&|row| station(row.hydrostatics.immersion.center_of_flotation)));
    table.column("KB", "m", lengths(&|row| row.kb));
    table.column("KM", "m", lengths(&|row| row.km));
    table.column(
        "Immersion",
        &format!("{}/cm", masses.name),
        lengths(&|row| Some(row.mass_per_centimeter * masses.per_si)),
    );
    table.column(
        "Moment to trim",
        &format!("{}/cm", masses.moment()),
        lengths(&|row| Some(row.moment_to_trim? * masses.per_si)),
    );
    table.column("Cb", "", lengths(&|row| Some(row.form?.block).filter(|&block| block <= 1.0005)));
    table
}

/// Up to about ten round ones, which span the conditions and stay under `most`.
fn displacements(loads: &[Load<Solid>], most: f64) -> Vec<f64> {
    let masses = || loads.iter().map(|load| load.body.mass().min(0.8 * most));
    let (low, high) = (0.85 * masses().fold(f64::MAX, f64::min), 1.15 * masses().fold(0.0, f64::max));
    let step = round_step((high - low) / 10.0);
    let all = ticks([(low - 0.99 * step).max(step), high + 0.99 * step], step);
    all.filter(|&mass| mass < 0.98 * most).map(|mass| rounded(mass, 12)).collect()
}

fn limits_chart(limits: &[Limit], loads: &[Load<Solid>]) -> Option<Chart> {
    let masses = Masses::up_to(limits.last()?.displacement);
    let points: Vec<_> =
        limits.iter().filter_map(|limit| Some([limit.displacement * masses.per_si, limit.max_kg?])).collect();
    let mark = |(loading, name): &(metacenter_vessel::Loading, String)| {
        (
            [loading.body().mass() * masses.per_si, loading.kg() + loading.free_surface_correction()],
            name.chars().take(24).collect(),
        )
    };
    let marks = loads.iter().filter_map(|load| load.loading.as_ref()).map(mark).collect();
    let (title, series) = (format!("Displacement ({})", masses.name), Series { name: String::new(), points });
    (series.points.len() > 1).then(|| Chart { marks, ..Chart::new(&title, "Corrected KG (m)", vec![series]) })
}
