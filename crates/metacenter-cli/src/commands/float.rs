use crate::answer::{Answer, coordinates};
use crate::args::FloatArgs;
use crate::attitude::is_capsized;
use crate::draw::afloat;
use crate::figures::angle;
use crate::flotation::{Flotation, all_rests, capsize_warning, draft, outcome_name, rests_table, sinking};
use crate::load::Load;
use crate::output::Output;
use crate::sheet::Sheet;
use crate::subject::Subject;
use crate::vessel::afloat::{Afloat, add_json};
use crate::vessel::weights::weight_list;
use crate::{cautions, output};
use anyhow::Result;
use metacenter::{Dimension, Rest, Stability, Trim};
use serde_json::{Value, json};

pub fn run<D: Dimension>(subject: &Subject<D>, args: &FloatArgs) -> Result<Answer> {
    let (mut files, mut warnings) = (subject.files(args.shape.json), Vec::new());
    let plot = files.create("plot", args.plot.as_ref(), output::SVG)?;
    let answer = describe(subject, &Load::read(subject, &args.load, &mut warnings)?, args.all, plot)?;
    Ok(Answer { silent: files.take_stdout(), warnings: [warnings, answer.warnings].concat(), ..answer })
}

/// With `all`, every rest.
pub fn describe<D: Dimension>(
    subject: &Subject<D>,
    load: &Load<D>,
    all: bool,
    plot: Option<Output>,
) -> Result<Answer> {
    let (body, loading) = (&load.body, load.loading.as_ref().map(|(loading, _)| loading));
    let json = json!({
        "outcome": outcome_name(body.outcome_in(subject.fluid)),
        "mass": body.mass(),
        "center_of_gravity": coordinates(body.center_of_gravity()),
        "upright_gm": null,
        "spare_load": null,
        "rests": [],
        "capsizes": null,
    });
    let mut answer = Answer { json, ..Answer::default() };
    match Flotation::of(subject, body) {
        Ok(flotation) => {
            let rests = match all {
                true => all_rests(subject, body)?,
                false => vec![(flotation.rest, body.tipping_angle_in(subject.fluid, &flotation.rest)?)],
            };
            let (verdict, sheet) = in_words(&flotation, load, rests[0].1, &mut answer.warnings)?;
            if all {
                answer.say(match rests.len() {
                    1 => "It has one rest.".to_owned(),
                    count => format!("It can rest in {count} ways. The first has the least energy."),
                });
                answer.say(rests_table(subject, &rests));
                answer.say(format!("Let go upright: {}", verdict.replacen("It", "it", 1)));
            } else {
                answer.say(verdict);
                answer.say(sheet);
            }
            let with_marks = |(rest, tipping): &(Rest<D>, f64)| {
                let mut row = rest_json(subject, rest, *tipping);
                loading
                    .map(|loading| Afloat::of(loading, rest))
                    .transpose()?
                    .inspect(|afloat| afloat.add_json(&mut row));
                Ok(row)
            };
            answer.json["capsizes"] = json!(is_capsized(&flotation.rest));
            answer.json["upright_gm"] = json!(flotation.upright_gm);
            answer.json["spare_load"] = json!(flotation.spare_load);
            answer.json["rests"] = rests.iter().map(with_marks).collect::<Result<_>>()?;
            if let Some(plot) = plot {
                let picture =
                    if all { afloat::gallery(body, &rests)? } else { afloat::views(body, &flotation.rest)? };
                plot.finish(picture.to_string())?;
            }
        }
        Err(error) => {
            answer.say(sinking(error)?);
            answer.warnings.extend(plot.map(|_| "it sinks, so there is nothing to plot".to_owned()));
        }
    }
    if let Some(loading) = loading {
        add_json(loading, &mut answer.json);
        answer.say(weight_list(loading, false));
    }
    answer.say(load.sheet(subject));
    Ok(answer)
}

/// The verdict and the figures of the rest that it rolls to from upright.
fn in_words<D: Dimension>(
    flotation: &Flotation<D>,
    load: &Load<D>,
    tipping: f64,
    warnings: &mut Vec<String>,
) -> Result<(String, Sheet)> {
    let (subject, rest) = (flotation.subject, &flotation.rest);
    warnings.extend(capsize_warning(rest));
    warnings.extend(cautions::bulwarks(subject, &load.body).ok().flatten());
    warnings.extend(rest.surface.and_then(|surface| cautions::raised_keel(subject, &surface)));
    if let Some((loading, _)) = &load.loading {
        let (afloat, gm) =
            (Afloat::of(loading, rest)?, load.body.righting_curve_in(subject.fluid, &[], Trim::Free)?.gm);
        warnings.extend(afloat.cautions());
        let lines: Vec<String> = [afloat.verdict()].into_iter().chain(flotation.instability()).collect();
        return Ok((lines.join("\n"), afloat.sheet(gm)));
    }
    let (mut sheet, dry) = (flotation.sheet(), if rest.freeboard.is_some() { " dry" } else { "" });
    sheet.maybe(
        "Can be tipped by",
        (tipping > 0.0).then(|| format!("{} in any direction, and come back{dry}", angle(tipping))),
    );
    Ok((flotation.verdict(), sheet))
}

fn rest_json<D: Dimension>(subject: &Subject<D>, rest: &Rest<D>, tipping: f64) -> Value {
    json!({
        "up": coordinates(rest.up),
        "tilt_deg": rest.tilt.to_degrees(),
        "heel_deg": rest.heel.to_degrees(),
        "trim_deg": (!D::PLANAR).then(|| rest.trim.to_degrees()),
        "waterline": rest.surface.map(|surface| surface.waterline()),
        "draft": draft(subject, rest),
        "swamped": rest.swamped,
        "freeboard": rest.freeboard,
        "submerged_fraction": rest.submerged_fraction,
        "center_of_buoyancy": coordinates(rest.center_of_buoyancy),
        "metacenter": coordinates(rest.metacenter),
        "bg": rest.bg,
        "gm": rest.gm,
        "gm_transverse": rest.gm_transverse,
        "gm_longitudinal": rest.gm_longitudinal,
        "tipping_angle_deg": tipping.to_degrees(),
        "stability": if rest.stability == Stability::Neutral { "neutral" } else { "stable" },
        "draft_amidships": rest.surface.and_then(|surface| subject.table.draft_amidships(&surface)),
    })
}
