use super::float;
use crate::answer::Answer;
use crate::args::BallastArgs;
use crate::figures::{Masses, fixed, mass};
use crate::load::Load;
use crate::quantity::{self, flag};
use crate::sheet::Table;
use crate::subject::Subject;
use crate::{output, spreadsheet, vessel};
use anyhow::{Context, Result};
use metacenter::Solid;
use metacenter_vessel::{Target, Vessel};
use serde_json::{Value, json};

pub fn run(subject: &Subject<Solid>, vessel: &Vessel, args: &BallastArgs) -> Result<Answer> {
    let mut target = Target::default();
    target.heel = flag("heel", &args.heel, quantity::degrees)?.unwrap_or(0.0).to_radians();
    target.trim = flag("trim", &args.trim, quantity::degrees)?.unwrap_or(0.0).to_radians();
    target.draft = flag("draft", &args.draft, quantity::length)?;
    let mut files = subject.files(args.shape.json);
    let file = files.create("csv", args.csv.as_ref(), output::CSV)?;
    let mut using = vessel::names(&args.using, vessel);
    using.iter().try_for_each(|name| vessel.compartment(name).map(drop)).context("--using")?;
    let mut named = std::collections::HashSet::new();
    using.retain(|name| named.insert(*name));
    let ballast = vessel.ballast(vessel::condition(vessel, args.condition.as_ref())?, &using, target)?;

    let loading = vessel.load(&ballast.condition)?;
    let liquid_in = |name: &&str| {
        loading.liquids().find(|(compartment, _)| compartment.name() == *name).map(|found| *found.1)
    };
    let liquids: Vec<_> = using.iter().filter_map(liquid_in).collect();
    let load = Load::of_vessel(loading.clone(), &ballast.condition.name)?;
    let mut answer = float::describe(subject, &load, false, None)?;
    let total: f64 = liquids.iter().map(|liquid| liquid.mass).sum();
    let verdict = match ballast.solved {
        true => format!("It takes {} of ballast.", mass(total)),
        false => {
            "No ballast was found in those compartments that makes it rest as asked. This is the nearest."
                .to_owned()
        }
    };
    let (masses, mut table) = (Masses::up_to(total), Table::default());
    table.names("Compartment", using.iter().copied());
    table.column("Fill", "%", liquids.iter().map(|liquid| Some(fixed(100.0 * liquid.fill, 2))));
    table.column("Mass", masses.name, liquids.iter().map(|liquid| Some(masses.bare(liquid.mass))));
    answer.text.splice(..0, [verdict, table.to_string().trim_end().to_owned()]);
    let fills = using
        .iter()
        .zip(&liquids)
        .map(|(name, liquid)| json!({ "name": name, "fill": liquid.fill, "mass": liquid.mass }));
    let fills: Vec<Value> = fills.collect();
    if let Some(file) = file {
        file.finish(spreadsheet::table(&fills)?)?;
    }
    answer.json["solved"] = json!(ballast.solved);
    answer.json["fills"] = json!(fills);
    Ok(Answer { silent: files.take_stdout(), ..answer })
}
