use crate::answer::Answer;
use crate::args::LimitsArgs;
use crate::criteria::{self, NO_APPROVAL};
use crate::figures::listed;
use crate::quantity::{self, flag};
use crate::subject::Subject;
use crate::vessel::{self, tables};
use crate::{output, progress, spreadsheet};
use anyhow::{Context, Result};
use metacenter::Dimension;
use metacenter_vessel::Limit;
use serde_json::{Value, json};

pub fn run<D: Dimension>(subject: &Subject<D>, args: &LimitsArgs) -> Result<Answer> {
    let masses = quantity::ranges(&args.displacements, quantity::mass)
        .with_context(|| format!("--displacements {}", args.displacements))?;
    let vessel = vessel::of(subject)?;
    let sets = flag("criteria", &args.criteria, criteria::sets)?.unwrap_or(vessel.criteria.clone());
    let mut files = subject.files(args.shape.json).and_criteria(&sets);
    let table = files.create("csv", args.csv.as_ref(), output::CSV)?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    let limits = {
        let _spinner = progress::spinner("finding the limits");
        vessel.limits(&masses, &sets)?
    };
    let names: Vec<String> = sets.iter().map(|set| set.name().to_owned()).collect();
    answer.say(format!(
        "The highest KG that meets {}, in {}.\nG is over the level centre of buoyancy. Compare it with KG plus the free-surface correction.\n{NO_APPROVAL}",
        listed(&names),
        subject.fluid_name()
    ));
    answer.say(tables::limits(&limits));
    let row = |row: &Limit| json!({ "displacement": row.displacement, "draft": row.draft, "max_kg": row.max_kg, "min_gm": row.min_gm, "governing": row.governing.id });
    let rows: Vec<Value> = limits.iter().map(row).collect();
    if let Some(table) = table {
        table.finish(spreadsheet::table(&rows)?)?;
    }
    answer.json = json!({ "rows": rows });
    Ok(answer)
}
