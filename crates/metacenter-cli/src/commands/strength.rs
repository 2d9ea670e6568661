use crate::answer::Answer;
use crate::args::StrengthArgs;
use crate::draw::chart;
use crate::flotation::sinking;
use crate::quantity::{self, flag};
use crate::subject::Subject;
use crate::vessel::afloat::loading_sheet;
use crate::vessel::{self, tables};
use crate::{output, spreadsheet};
use anyhow::Result;
use metacenter::Solid;
use metacenter_vessel::{Error, Vessel};
use serde_json::{Value, json};

pub fn run(subject: &Subject<Solid>, vessel: &Vessel, args: &StrengthArgs) -> Result<Answer> {
    let stations = flag("stations", &args.stations, |text| quantity::ranges(text, quantity::length))?;
    let mut files = subject.files(args.shape.json);
    let table = files.create("csv", args.csv.as_ref(), output::CSV)?;
    let plot = files.create("plot", args.plot.as_ref(), output::SVG)?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    let condition = vessel::condition(vessel, args.condition.as_ref())?;
    let loading = vessel.load(condition)?;
    let strength = match loading.strength(&stations.unwrap_or_else(|| tables::stations(loading.extent(), 20)))
    {
        Err(Error::Body(error)) => {
            answer.say(format!("{}\nSo it has no still-water loads.", sinking(error)?));
            answer.warnings.push("it sinks, so it has no still-water loads".to_owned());
            None
        }
        found => Some(found?),
    };
    let stations = strength.iter().flat_map(|strength| &strength.stations);
    let rows: Vec<Value> =
        stations.map(|at| json!({ "x": at.x, "shear": at.shear, "moment": at.moment })).collect();
    if let Some(table) = table {
        table.finish(spreadsheet::table(&rows)?)?;
    }
    let (shear, moment) = strength.as_ref().map(|found| (found.max_shear, found.max_moment)).unzip();
    answer.json = json!({
        "stations": rows,
        "max_shear": shear.map(|at| at.shear),
        "max_shear_x": shear.map(|at| at.x),
        "max_moment": moment.map(|at| at.moment),
        "max_moment_x": moment.map(|at| at.x),
    });
    if let Some(strength) = &strength {
        answer.say("In still water. Shear is weight less buoyancy aft of the station, and a hogging moment is positive.");
        answer.say(tables::strength_sheet(strength));
        answer.say(tables::strength_table(strength));
        if let Some(plot) = plot {
            let smooth = loading.strength(&tables::stations(loading.extent(), 400))?;
            let title = format!("{}: {}", vessel.name, condition.name);
            plot.finish(chart::document(&title, &tables::strength_charts(&smooth)).to_string())?;
        }
    }
    answer.say(loading_sheet(&loading, &condition.name));
    Ok(answer)
}
