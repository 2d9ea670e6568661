//! A booklet's tables of damage cases.

use crate::figures::fixed;
use crate::sheet::Table;
use crate::vessel::afloat::Afloat;
use anyhow::{Context, Result};
use metacenter::{Error, Trim};
use metacenter_vessel::{Condition, Loading, Vessel};

const COLUMNS: [(&str, &str); 7] = [
    ("Draft aft", "m"),
    ("Draft fwd", "m"),
    ("Heel", "°"),
    ("Freeboard", "m"),
    ("GM", "m"),
    ("Max GZ", "m"),
    ("Range", "°"),
];

/// Criteria that are only there to be measured, on the worse side.
const RESERVE: &str =
    "criterion = [{ id = 'arm', measure = 'max_gz', min = 0 }, { id = 'range', measure = 'range', min = 0 }]";

/// Its fate in a word or two, and a figure for each of the columns.
fn row(loading: &Loading, trim: Trim) -> Result<(&'static str, [Option<f64>; 7])> {
    let (body, fluid) = (loading.body(), loading.vessel().fluid);
    let rest = match body.rest_in(fluid) {
        Err(Error::Sinks { .. }) => return Ok(("FAIL: sinks", [None; 7])),
        rest => rest?,
    };
    let afloat = Afloat::of(loading, &rest)?;
    let Some(drafts) = afloat.drafts else { return Ok(("FAIL: capsizes", [None; 7])) };
    let reserve = loading.check(&[RESERVE.parse()?], trim)?;
    let (arm, range) = (reserve[0].actual, reserve[1].actual.map(f64::to_degrees));
    let [aft, forward, heel, gm] =
        [drafts.aft, drafts.forward, rest.heel.to_degrees(), rest.gm_transverse].map(Some);
    let floods = rest.swamped || rest.freeboard.is_some_and(|height| height < 0.0);
    Ok((
        if floods { "FAIL: floods" } else { "floats" },
        [aft, forward, heel, afloat.deck_freeboard, gm, arm, range],
    ))
}

/// What each case holes.
pub fn cases(vessel: &Vessel) -> Table {
    let (cases, mut table) = (&vessel.damage_cases, Table::default());
    let holed: Vec<String> = cases.iter().map(|case| case.compartments.join("; ")).collect();
    table.names("Case", cases.iter().map(|case| &*case.name));
    table.names("Open to the sea", holed.iter().map(String::as_str));
    table
}

/// A line for each case, in one condition.
pub fn table(vessel: &Vessel, condition: &Condition, trim: Trim) -> Result<Table> {
    let (names, mut table) = (vessel.damage_cases.iter().map(|case| &*case.name), Table::default());
    let of_case = |name: &str| {
        row(&vessel.load_damaged(condition, &[name])?, trim)
            .with_context(|| format!("the damage case '{name}'"))
    };
    let rows = names.clone().map(of_case).collect::<Result<Vec<_>>>()?;
    table.names("Case", names);
    for (place, (title, unit)) in COLUMNS.into_iter().enumerate() {
        table.column(
            title,
            unit,
            rows.iter().map(|row| Some(fixed(row.1[place]?, if unit == "m" { 3 } else { 1 }))),
        );
    }
    table.column("Outcome", "", rows.iter().map(|row| Some(row.0.to_owned())));
    Ok(table)
}
