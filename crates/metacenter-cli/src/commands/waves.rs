use crate::answer::{Answer, coordinates};
use crate::args::WavesArgs;
use crate::draw::chart;
use crate::figures::percent;
use crate::flotation::{Flotation, outcome_name, sinking};
use crate::load::Load;
use crate::output::{self, Output};
use crate::progress;
use crate::quantity::{self, flag};
use crate::subject::Subject;
use crate::waves::modes::{Mode, heading_name};
use crate::waves::request::Request;
use crate::waves::response::Response;
use crate::waves::sea::{InSea, Sea};
use crate::waves::{cautions, charts, data, tables, words};
use anyhow::{Result, ensure};
use metacenter::{Dimension, Outcome};
use metacenter_seakeeping::Error;
use serde_json::json;

pub fn run<D: Dimension>(subject: &Subject<D>, args: &WavesArgs) -> Result<Answer> {
    let (request, sea) = (Request::read::<D>(&args.solver, subject.fluid)?, Sea::<D>::read(&args.sea)?);
    let mut files = subject.files(args.shape.json);
    let table = files.create("csv", args.csv.as_ref(), output::CSV)?;
    let plot = files.create("plot", args.plot.as_ref(), output::SVG)?;
    let save = files.create("save", args.save.as_ref(), output::WAVES)?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    ensure!(args.load.damage.is_none(), "the solver is for an intact hull; leave out --damage");
    let load = Load::read(subject, &args.load, &mut answer.warnings)?;
    let with_gyradii = |text: &str| {
        Ok(load
            .body
            .clone()
            .with_gyradii(quantity::gyradii::<D>(&quantity::list(text, quantity::length)?)?)?)
    };
    let body = flag("gyradii", &args.gyradii, with_gyradii)?.unwrap_or(load.body.clone());

    let (outcome, response) = match Response::of(&body, &request) {
        Ok(response) => (Outcome::Floats, Some(response)),
        Err(error) => (explain(error, args, &mut answer)?, None),
    };
    answer.json = json!({
        "outcome": outcome_name(outcome),
        "mass": body.mass(),
        "center_of_gravity": coordinates(body.center_of_gravity()),
        "sea": null,
        "fit_error": null,
    });
    if args.shape.json {
        data::add_json(&mut answer.json, response.as_ref());
    }
    if let Some(response) = &response {
        let sea =
            sea.map(|sea| sea.meet(&response.solver, &request, body.center_of_gravity())).transpose()?;
        answer.warnings.extend(cautions::pose(&response.solver, &body, subject.fluid));
        answer.warnings.extend(cautions::accuracy(response));
        answer.warnings.extend(sea.as_ref().and_then(|sea| sea.warning(response)));
        answer.json["sea"] = json!(sea.as_ref().map(InSea::json));
        if !args.shape.json && !answer.silent {
            describe(subject, &load, args, response, sea.as_ref(), &mut answer)?;
        }
        save.map_or(Ok(()), |file| save_model(response, file, args, &mut answer))?;
        plot.map_or(Ok(()), |file| draw(subject, response, file, &mut answer))?;
    }
    // It is written even for a body that sinks, so that an earlier run's table does not pass for this one's.
    if let Some(mut table) = table {
        data::write_csv(&mut table, response.as_ref())?;
        table.finish("")?;
    }
    let mut sheet = load.sheet(subject);
    if let Some(response) = &response {
        sheet.rows.extend(words::sheet(subject, response, body.mass(), args.gyradii.is_none()).rows);
    }
    answer.say(sheet);
    Ok(answer)
}

/// Says why a body has no waterline to be solved at. Any other error is passed on.
fn explain(error: Error, args: &WavesArgs, answer: &mut Answer) -> Result<Outcome> {
    let (outcome, verb, verdict) = match error {
        Error::Body(error) => (Outcome::Sinks, "sinks", sinking(error)?),
        Error::Hovers => {
            let verdict = "It hovers: it weighs just what it displaces, so it stays at any depth.";
            (Outcome::Neutral, "hovers", verdict.to_owned())
        }
        other => return Err(other.into()),
    };
    answer.say(format!("{verdict}\nSo it has no waterline at which to find its motion in waves."));
    let unwritten = match (&args.plot, &args.save) {
        (Some(_), Some(_)) => ", and nothing to plot or save",
        (Some(_), None) => ", and nothing to plot",
        (None, Some(_)) => ", and nothing to save",
        (None, None) => "",
    };
    answer.warnings.push(format!("it {verb}, so it has no waterline to be solved at{unwritten}"));
    Ok(outcome)
}

fn describe<D: Dimension>(
    subject: &Subject<D>,
    load: &Load<D>,
    args: &WavesArgs,
    response: &Response<D>,
    sea: Option<&InSea<D>>,
    answer: &mut Answer,
) -> Result<()> {
    let mut verdict = words::verdict(response);
    verdict += match (load.gravity_is_assumed, args.gyradii.is_none() && args.load.density.is_none()) {
        (true, true) => {
            "\nG and the gyradii are assumed, as for a uniform solid; --cog or --gm, and --gyradii, set them."
        }
        (true, false) => "\nG is assumed, as for a uniform solid; --cog or --gm sets it.",
        (false, true) => "\nThe gyradii are assumed, as for a uniform solid; --gyradii sets them.",
        (false, false) => "",
    };
    answer.say(verdict);
    if response.solver.rest().tilt >= cautions::UPRIGHT {
        answer.say(format!(
            "It is solved at its rest, which is not upright.\n{}",
            Flotation::of(subject, &load.body)?.verdict()
        ));
    }
    answer.say(tables::resonances(response));
    answer.say(format!("{}\n{}", words::damping(response), words::METHOD));
    if let Some(sea) = sea {
        answer.say(sea.introduction(subject.figures));
        answer.say(sea.table(subject.figures));
    }
    for (place, &heading) in response.headings.iter().enumerate() {
        let name = heading_name::<D>(heading);
        answer.say(format!(
            "Motions and wave forces for each metre of wave amplitude, at a heading of {name}:"
        ));
        answer.say(tables::motions(response, place));
    }
    answer.say("Added mass A and wave damping B, about G. --csv and --json have every mode, and the phases.");
    answer.say(tables::coefficients(response));
    Ok(())
}

fn save_model<D: Dimension>(
    response: &Response<D>,
    file: Output,
    args: &WavesArgs,
    answer: &mut Answer,
) -> Result<()> {
    let _spinner = progress::spinner("fitting the wave model");
    let model = match response.solver.wave_model() {
        Err(error @ Error::Swamped) => {
            answer.warnings.push(format!("nothing is saved: {error}"));
            return Ok(());
        }
        model => model?,
    };
    file.finish(model.to_bytes())?;
    answer.json["fit_error"] = json!(model.fit_error());
    answer.warnings.extend(cautions::poor_fit(&model));
    if let Some(path) = &args.save {
        let error = percent(model.fit_error());
        answer.say(format!(
            "The wave model is in {}. Its fit error is {error} of the peak motions.",
            path.display()
        ));
    }
    Ok(())
}

fn draw<D: Dimension>(
    subject: &Subject<D>,
    response: &Response<D>,
    file: Output,
    answer: &mut Answer,
) -> Result<()> {
    if response.headings.len() > charts::MOST_HEADINGS {
        answer.warnings.push(format!("the plot shows only the first {} headings", charts::MOST_HEADINGS));
    }
    let charts = charts::motions(response, &[Mode::RESTORED, Mode::FREE].concat());
    file.finish(chart::document(subject.title(), &charts).to_string())
}
