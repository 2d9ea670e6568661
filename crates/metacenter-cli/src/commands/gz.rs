use crate::answer::Answer;
use crate::args::GzArgs;
use crate::criteria::{HOW_JUDGED, Judged, NO_APPROVAL};
use crate::draw::{chart, terminal};
use crate::flotation::sinking;
use crate::heels::Request;
use crate::load::Load;
use crate::righting::Righting;
use crate::subject::Subject;
use crate::vessel::heeling;
use crate::{output, spreadsheet};
use anyhow::Result;
use metacenter::{Dimension, Error, RightingPoint};
use serde_json::{Value, json};

pub fn run<D: Dimension>(subject: &Subject<D>, args: &GzArgs) -> Result<Answer> {
    let request = Request::read(&args.curve, "0:90:5")?;
    let mut files = subject.files(args.shape.json).and_criteria(&request.criteria);
    let table = files.create("csv", args.csv.as_ref(), output::CSV)?;
    let plot = files.create("plot", args.plot.as_ref(), output::SVG)?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    let load = Load::read(subject, &args.load, &mut answer.warnings)?;
    if let Err(error @ Error::Sinks { .. }) = load.body.upright_gm_in(subject.fluid) {
        answer.say(format!("{}\nSo it has no righting curve.", sinking(error)?));
        answer.warnings.push("it sinks, so it has no righting curve".to_owned());
        (answer.json, answer.criteria_failed) = (as_json(None, &load), !request.criteria.is_empty());
        // An earlier run's table must not pass for this one's.
        return table.map_or(Ok(()), |table| table.finish("")).map(|()| answer);
    }
    let righting = Righting::of(subject, &load, &request)?;
    answer.json = as_json(Some(&righting), &load);
    answer.criteria_failed = righting.fails();
    answer.warnings.extend(righting.warnings()?);
    if !args.shape.json || plot.is_some() {
        let drawn = righting.chart()?;
        answer.say(righting.verdict());
        answer.say(terminal::plot(&drawn));
        answer.say(righting.sheet());
        righting
            .criteria
            .iter()
            .for_each(|judged| answer.say(format!("{}  {HOW_JUDGED}\n  {NO_APPROVAL}", judged.table())));
        answer.say(righting.table());
        answer.say(load.sheet(subject));
        if let Some(plot) = plot {
            plot.finish(chart::document(subject.title(), &[drawn]).to_string())?;
        }
    }
    if let Some((table, points)) = table.zip(answer.json["points"].as_array()) {
        table.finish(spreadsheet::table(points)?)?;
    }
    Ok(answer)
}

fn as_json<D: Dimension>(righting: Option<&Righting<D>>, load: &Load<D>) -> Value {
    let (curve, criteria) = (righting.map(|it| &it.curve), righting.and_then(|it| it.criteria.as_ref()));
    let point = |(heel, point): (&f64, &RightingPoint)| {
        json!({
            "heel_deg": heel,
            "gz": point.gz,
            "trim_deg": (!D::PLANAR).then(|| point.trim.to_degrees()),
            "area": point.area,
            "past_downflooding": point.past_downflooding,
        })
    };
    let (maximum, vanishing) =
        (curve.and_then(|curve| curve.maximum), curve.and_then(|curve| curve.vanishing));
    let dry = curve.and_then(|curve| curve.dry_maximum);
    let mut all = json!({
        "points": righting.into_iter().flat_map(|it| it.degrees.iter().zip(&it.curve.points)).map(point).collect::<Vec<_>>(),
        "gm": curve.map(|curve| curve.gm),
        "max_gz": maximum.map(|peak| peak.gz),
        "max_gz_angle_deg": maximum.map(|peak| peak.heel.to_degrees()),
        "vanishing_angle_deg": vanishing.map(|end| end.heel.to_degrees()),
        "area_to_vanishing": vanishing.map(|end| end.area),
        "loll_angle_deg": curve.and_then(|curve| curve.loll_angle).map(f64::to_degrees),
        "downflooding_angle_deg": righting.and_then(|it| it.downflooding_angle).map(f64::to_degrees),
        "criteria": criteria.map(Judged::json),
        "criteria_note": criteria.map(|_| NO_APPROVAL),
        "max_dry_gz": dry.map(|peak| peak.gz),
        "max_dry_gz_angle_deg": dry.map(|peak| peak.heel.to_degrees()),
        "capsizes": righting.map(Righting::capsizes),
    });
    if let Some((loading, _)) = &load.loading {
        all["free_surface_correction"] = json!(loading.free_surface_correction());
        heeling::add_json(righting.and_then(|it| it.heeling.as_ref()), &mut all);
    }
    all
}
