use crate::answer::Answer;
use crate::args::HydrostaticsArgs;
use crate::quantity::{self, flag};
use crate::subject::Subject;
use crate::table::Curves;
use crate::{cautions, output, spreadsheet};
use anyhow::{Context, Result};
use metacenter::Dimension;
use serde_json::json;

pub fn run<D: Dimension>(subject: &Subject<D>, args: &HydrostaticsArgs) -> Result<Answer> {
    let waterlines = quantity::range(&args.waterline, quantity::length)
        .with_context(|| format!("--waterline {}", args.waterline))?;
    let heel = flag("heel", &args.heel, quantity::degrees)?.unwrap_or(0.0).to_radians();
    let trim = flag("trim", &args.trim, quantity::degrees)?.unwrap_or(0.0).to_radians();
    let mut files = subject.files(args.shape.json);
    let table = files.create("csv", args.csv.as_ref(), output::CSV)?;
    let curves =
        Curves::new(subject, &waterlines, [heel, trim], flag("cog", &args.cog, quantity::point::<D>)?)?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    answer.warnings.extend(cautions::of_table(subject, &curves.rows, &waterlines));
    answer.say(curves.verdict());
    match &curves.rows[..] {
        [only] => answer.say(curves.sheet(only)),
        _ => curves.tables().into_iter().for_each(|table| answer.say(table)),
    }
    let rows = curves.json();
    if let Some(table) = table {
        table.finish(spreadsheet::table(&rows)?)?;
    }
    answer.json = json!({ "rows": rows });
    Ok(answer)
}
