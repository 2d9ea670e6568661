use crate::answer::Answer;
use crate::args::SoundingsArgs;
use crate::draw::chart::{round_step, ticks};
use crate::figures::{rounded, significant};
use crate::quantity::{self, flag};
use crate::subject::Subject;
use crate::vessel::afloat::liquid_json;
use crate::vessel::weights::{CENTERS, sounding_table};
use crate::{output, spreadsheet};
use anyhow::{Context, Result, ensure};
use metacenter::Solid;
use metacenter_vessel::{Compartment, Vessel};
use serde_json::{Value, json};

pub fn run(subject: &Subject<Solid>, vessel: &Vessel, args: &SoundingsArgs) -> Result<Answer> {
    let depths = flag("depths", &args.depths, |text| quantity::ranges(text, quantity::length))?;
    let named = args
        .compartment
        .as_ref()
        .map(|name| vessel.compartment(name).context("--compartment"))
        .transpose()?;
    let compartments = named.map_or(vessel.compartments(), std::slice::from_ref);
    ensure!(
        !compartments.is_empty(),
        "the vessel has no compartments; add a [[compartment]] with a name and a box"
    );
    let mut files = subject.files(args.shape.json);
    let table = files.create("csv", args.csv.as_ref(), output::CSV)?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    answer.say(format!("With the ship level. Depths are from each compartment's lowest point, and FSM is the free-surface moment.\n{CENTERS}"));
    let (mut listed, mut lines) = (Vec::new(), Vec::new());
    for compartment in compartments {
        let (name, depths) =
            (compartment.name(), depths.clone().unwrap_or_else(|| round_depths(compartment)));
        let rows = depths
            .iter()
            .map(|&depth| compartment.sounding(depth))
            .collect::<Result<Vec<_>, _>>()
            .context("--depths")?;
        answer.say(format!(
            "{name}: {} m³, for a liquid of {} kg/m³",
            significant(compartment.capacity()),
            compartment.density()
        ));
        answer.say(sounding_table(vessel.hull(), compartment, &rows));
        lines.extend(rows.iter().map(|row| liquid_json(json!({ "name": name, "depth": row.depth }), row)));
        let rows: Value = rows.iter().map(|row| liquid_json(json!({ "depth": row.depth }), row)).collect();
        listed.push(json!({ "name": name, "capacity": compartment.capacity(), "rows": rows }));
    }
    if let Some(table) = table {
        table.finish(spreadsheet::table(&lines)?)?;
    }
    answer.json = json!({ "compartments": listed });
    Ok(answer)
}

/// From empty to full, in up to 20 steps.
fn round_depths(compartment: &Compartment) -> Vec<f64> {
    let (height, step) = (compartment.height(), round_step(compartment.height() / 20.0));
    ticks([0.0, height - 1e-3 * step], step).map(|depth| rounded(depth, 12)).chain([height]).collect()
}
