use crate::answer::Answer;
use crate::args::HydrostaticsArgs;
use crate::output::Output;
use crate::quantity::{self, flag};
use crate::subject::Subject;
use crate::table::Curves;
use anyhow::{Context, Result};
use metacenter::Dimension;
use serde_json::json;

pub fn run<D: Dimension>(subject: &Subject<D>, args: &HydrostaticsArgs) -> Result<Answer> {
    let waterlines = quantity::range(&args.waterline, quantity::length)
        .with_context(|| format!("--waterline {}", args.waterline))?;
    let heel = flag("heel", &args.heel, quantity::degrees)?.unwrap_or(0.0).to_radians();
    let trim = flag("trim", &args.trim, quantity::degrees)?.unwrap_or(0.0).to_radians();
    let curves =
        Curves::new(subject, &waterlines, [heel, trim], flag("cog", &args.cog, quantity::point::<D>)?)?;
    let mut answer = Answer::default();
    answer.warnings.extend(curves.rows.iter().find_map(|row| subject.leak_under(&row.at.surface)));
    answer.say(curves.verdict());
    match &curves.rows[..] {
        [only] => answer.say(curves.sheet(only)),
        _ => curves.tables().into_iter().for_each(|table| answer.say(table)),
    }
    answer.json = json!({ "rows": curves.rows.iter().map(|row| curves.json(row)).collect::<Vec<_>>() });
    if let Some(path) = &args.csv {
        let mut csv = Output::create(path, &args.shape.shape)?;
        answer.silent = csv.takes_stdout(args.shape.json)?;
        curves.write_csv(&mut csv)?;
        csv.finish()?;
    }
    Ok(answer)
}
