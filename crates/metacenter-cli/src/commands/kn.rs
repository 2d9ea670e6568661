use crate::answer::Answer;
use crate::args::KnArgs;
use crate::quantity::{self, flag};
use crate::subject::Subject;
use crate::vessel::{self, tables};
use crate::{heels, output, spreadsheet};
use anyhow::{Context, Result, ensure};
use metacenter::{Dimension, Trim};
use metacenter_vessel::CrossCurve;
use serde_json::{Value, json};

const MOST_POINTS: usize = 1_000_000;

pub fn run<D: Dimension>(subject: &Subject<D>, args: &KnArgs) -> Result<Answer> {
    let masses = quantity::ranges(&args.displacements, quantity::mass)
        .with_context(|| format!("--displacements {}", args.displacements))?;
    let degrees =
        flag("angles", &args.angles.clone().or(Some("0:90:10".into())), heels::list)?.unwrap_or_default();
    ensure!(
        masses.len() * degrees.len() <= MOST_POINTS,
        "that is over the limit of {MOST_POINTS} points; take longer steps"
    );
    let (lcg, trim) =
        (flag("lcg", &args.lcg, quantity::length)?, if args.fixed_trim { Trim::Fixed } else { Trim::Free });
    let mut files = subject.files(args.shape.json);
    let table = files.create("csv", args.csv.as_ref(), output::CSV)?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    let heels: Vec<f64> = degrees.iter().map(|heel| heel.to_radians()).collect();
    let curves = vessel::of(subject)?.cross_curves(&masses, &heels, lcg, trim)?;

    let place =
        lcg.map_or("under the level centre of buoyancy".to_owned(), |lcg| format!("at station {lcg} m"));
    answer.say(format!(
        "KN at each displacement and heel, with {} trim, in {}.\nG is on the baseline and the centre plane, {place}. For any KG, GZ = KN − KG·sin(heel).",
        if args.fixed_trim { "fixed" } else { "free" },
        subject.fluid_name(),
    ));
    answer.say(tables::cross_curves(&curves, &degrees));
    let points = |curve: &CrossCurve, first: Value| -> Vec<Value> {
        let point = |(heel, point): (&f64, &metacenter_vessel::CrossPoint)| {
            let mut row = first.clone();
            row["heel_deg"] = json!(heel);
            row["kn"] = json!(point.kn);
            row["trim_deg"] = json!(point.trim.to_degrees());
            row
        };
        degrees.iter().zip(&curve.points).map(point).collect()
    };
    let rows = curves
        .iter()
        .map(|curve| json!({ "displacement": curve.displacement, "points": points(curve, json!({})) }));
    answer.json = json!({ "rows": rows.collect::<Value>() });
    if let Some(table) = table {
        let rows: Vec<Value> = curves
            .iter()
            .flat_map(|curve| points(curve, json!({ "displacement": curve.displacement })))
            .collect();
        table.finish(spreadsheet::table(&rows)?)?;
    }
    Ok(answer)
}
