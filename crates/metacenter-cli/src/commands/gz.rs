use crate::answer::Answer;
use crate::args::GzArgs;
use crate::draw::{chart, terminal};
use crate::flotation::{load_sheet, sinking};
use crate::righting::{NO_APPROVAL, Request, Righting, figures_of};
use crate::subject::Subject;
use crate::{load, output};
use anyhow::Result;
use metacenter::{Criterion, Dimension, Error, RightingCurve, RightingPoint};
use serde_json::{Value, json};

pub fn run<D: Dimension>(subject: &Subject<D>, args: &GzArgs) -> Result<Answer> {
    let (request, mut answer) = (Request::read(&args.curve, "0:90:5")?, Answer::default());
    let body = load::body(subject, &args.load, &mut answer.warnings)?;
    if let Err(error @ Error::Sinks { .. }) = body.upright_gm_in(subject.fluid) {
        answer.say(format!("{}\nSo it has no righting curve.", sinking(error)?));
        answer.warnings.push("it sinks, so it has no righting curve".to_owned());
        (answer.json, answer.criteria_failed) = (as_json::<D>(&request, None, None), request.criteria);
        return Ok(answer);
    }
    let righting = Righting::of(subject, &body, &request)?;
    answer.json = as_json::<D>(&request, Some(&righting.curve), righting.criteria.as_deref());
    answer.criteria_failed = righting.fails() > 0;
    answer.warnings.extend(righting.warning());
    if !args.shape.json || args.plot.is_some() {
        let drawn = righting.chart()?;
        answer.say(righting.verdict());
        answer.say(terminal::plot(&drawn));
        answer.say(righting.sheet());
        righting.criteria_table().into_iter().for_each(|table| {
            answer.say(format!("{table}  Each is taken on its worse side, port or starboard. {NO_APPROVAL}"))
        });
        answer.say(righting.table());
        answer.say(load_sheet(subject, &body));
        if let Some(path) = &args.plot {
            output::write(
                path,
                &args.shape.shape,
                chart::document(&subject.source.name, &[drawn]).to_string(),
            )?;
        }
    }
    Ok(answer)
}

fn as_json<D: Dimension>(
    request: &Request,
    curve: Option<&RightingCurve>,
    criteria: Option<&[Criterion]>,
) -> Value {
    let point = |(heel, point): (&f64, &RightingPoint)| {
        json!({
            "heel_deg": heel,
            "gz": point.gz,
            "trim_deg": (!D::PLANAR).then(|| point.trim.to_degrees()),
            "area": point.area,
            "past_downflooding": point.past_downflooding,
        })
    };
    let criterion = |criterion: &Criterion| {
        let (required, actual, unit) = figures_of(criterion);
        json!({ "id": criterion.id, "name": criterion.name, "required": required, "actual": actual, "margin": actual - required, "unit": unit.replace('°', "deg"), "pass": criterion.pass })
    };
    let (maximum, vanishing) =
        (curve.and_then(|curve| curve.maximum), curve.and_then(|curve| curve.vanishing));
    json!({
        "points": request.degrees.iter().zip(curve.into_iter().flat_map(|curve| &curve.points)).map(point).collect::<Vec<_>>(),
        "gm": curve.map(|curve| curve.gm),
        "max_gz": maximum.map(|peak| peak.gz),
        "max_gz_angle_deg": maximum.map(|peak| peak.heel.to_degrees()),
        "vanishing_angle_deg": vanishing.map(|end| end.heel.to_degrees()),
        "area_to_vanishing": vanishing.map(|end| end.area),
        "loll_angle_deg": curve.and_then(|curve| curve.loll_angle).map(f64::to_degrees),
        "downflooding_angle_deg": curve.and_then(|curve| curve.downflooding_angle).map(f64::to_degrees),
        "criteria": criteria.map(|all| all.iter().map(criterion).collect::<Vec<_>>()),
        "criteria_note": criteria.map(|_| NO_APPROVAL),
    })
}
