use crate::answer::{Answer, coordinates};
use crate::args::FloatArgs;
use crate::draw::afloat;
use crate::figures::angle;
use crate::flotation::{
    Flotation, all_rests, capsize_warning, draft, is_capsized, load_sheet, outcome_name, rests_table, sinking,
};
use crate::subject::Subject;
use crate::{cautions, load, output};
use anyhow::Result;
use metacenter::{Dimension, Rest, Stability};
use serde_json::{Value, json};

pub fn run<D: Dimension>(subject: &Subject<D>, args: &FloatArgs) -> Result<Answer> {
    let mut files = subject.files(args.shape.json);
    let plot = files.create("plot", args.plot.as_ref(), output::SVG)?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    let body = load::body(subject, &args.load, &mut answer.warnings)?;
    answer.json = json!({
        "outcome": outcome_name(body.outcome_in(subject.fluid)),
        "mass": body.mass(),
        "center_of_gravity": coordinates(body.center_of_gravity()),
        "upright_gm": null,
        "spare_load": null,
        "rests": [],
        "capsizes": null,
    });
    match Flotation::of(subject, &body) {
        Ok(flotation) => {
            answer.warnings.extend(capsize_warning(&flotation.rest));
            answer.warnings.extend(cautions::bulwarks(subject, &body).ok().flatten());
            answer
                .warnings
                .extend(flotation.rest.surface.and_then(|surface| cautions::raised_keel(subject, &surface)));
            answer.json["capsizes"] = json!(is_capsized(&flotation.rest));
            let rests = if args.all {
                all_rests(subject, &body)?
            } else {
                vec![(flotation.rest, body.tipping_angle_in(subject.fluid, &flotation.rest)?)]
            };
            if args.all {
                answer.say(match rests.len() {
                    1 => "It has one rest.".to_owned(),
                    count => format!("It can rest in {count} ways. The first has the least energy."),
                });
                answer.say(rests_table(subject, &rests));
                answer.say(format!("Let go upright: {}", flotation.verdict().replacen("It", "it", 1)));
            } else {
                answer.say(flotation.verdict());
                let mut sheet = flotation.sheet();
                let tipping = format!(
                    "{} in any direction, and come back{}",
                    angle(rests[0].1),
                    if flotation.rest.freeboard.is_some() { " dry" } else { "" }
                );
                sheet.maybe("Can be tipped by", (rests[0].1 > 0.0).then_some(tipping));
                answer.say(sheet);
            }
            answer.json["upright_gm"] = json!(flotation.upright_gm);
            answer.json["spare_load"] = json!(flotation.spare_load);
            answer.json["rests"] =
                rests.iter().map(|(rest, tipping)| rest_json(subject, rest, *tipping)).collect();
            if let Some(plot) = plot {
                let picture = if args.all {
                    afloat::gallery(&body, &rests)?
                } else {
                    afloat::views(&body, &flotation.rest)?
                };
                plot.finish(picture.to_string())?;
            }
        }
        Err(error) => {
            answer.say(sinking(error)?);
            answer
                .warnings
                .extend(args.plot.as_ref().map(|_| "it sinks, so there is nothing to plot".to_owned()));
        }
    }
    answer.say(load_sheet(subject, &body, &args.load));
    Ok(answer)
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
