use crate::answer::Answer;
use crate::args::ResistanceArgs;
use crate::draw::chart::{self, Chart, Series};
use crate::figures::{Unit, decimals_for, fixed, listed, significant};
use crate::flotation::sinking;
use crate::load::Load;
use crate::quantity;
use crate::sheet::Table;
use crate::subject::Subject;
use crate::{output, spreadsheet};
use anyhow::{Context, Result, ensure};
use metacenter::{Dimension, Error, ResistanceRow, Running};
use serde_json::{Value, json};

type Figure = fn(&Running) -> f64;

const FORCES: [(&str, Figure); 4] = [
    ("Resistance", |run| run.resistance),
    ("Friction", |run| run.friction),
    ("Waves", |run| run.waves),
    ("Pressure", |run| run.pressure),
];

pub fn run<D: Dimension>(subject: &Subject<D>, args: &ResistanceArgs) -> Result<Answer> {
    let speeds = speeds(&args.speeds).with_context(|| format!("--speeds {}", args.speeds))?;
    let mut files = subject.files(args.shape.json);
    let table = files.create("csv", args.csv.as_ref(), output::CSV)?;
    let plot = files.create("plot", args.plot.as_ref(), output::SVG)?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    let load = Load::read(subject, &args.load, &mut answer.warnings)?;
    let curve = match load.body.resistance_curve(&speeds, subject.fluid) {
        Err(error @ Error::Sinks { .. }) => {
            answer.say(format!("{}\nSo it cannot be towed on the surface.", sinking(error)?));
            answer.warnings.push("it sinks, so it has no resistance curve".to_owned());
            answer.json = json!({ "mass": load.body.mass(), "streamlining": null, "rows": [] });
            // An earlier run's table must not pass for this one's.
            return table.map_or(Ok(()), |table| table.finish("")).map(|()| answer);
        }
        other => other?,
    };
    let rows = &curve.rows[..];
    answer.warnings.extend(warnings(subject, &load, rows));
    answer.say(format!(
        "Towed level through G in {}, upright, and free to sink and trim.\n{}",
        subject.fluid_name(),
        match curve.streamlining {
            0.0 if D::PLANAR => "A 2D shape is towed along x, and has the drag of a bluff body.".to_owned(),
            0.0 if subject.shape.primitive().is_some() => "It is blunt, so it has the drag of a bluff body.".to_owned(),
            0.0 => "It is blunt, so it has the drag of a bluff body. If it is going stern first, say where the bow is with --forward.".to_owned(),
            1.0 => "It is streamlined. Squat is left out, so it sinks and trims very little unless it planes.".to_owned(),
            share => format!("It is {:.0}% streamlined, and has the drag of a bluff body for the rest.", 100.0 * share),
        }
    ));
    answer.say(sheet(rows));
    answer.say(load.sheet(subject));
    let json_rows: Vec<Value> = rows.iter().map(as_json).collect();
    if let Some(table) = table {
        table.finish(spreadsheet::table(&json_rows)?)?;
    }
    plot.map_or(Ok(()), |plot| plot.finish(chart::document(subject.title(), &charts(rows)).to_string()))?;
    answer.json = json!({ "mass": load.body.mass(), "streamlining": curve.streamlining, "rows": json_rows });
    Ok(answer)
}

fn speeds(text: &str) -> Result<Vec<f64>> {
    let is_bare = |part: &str| quantity::number(part).is_ok_and(|speed| speed != 0.0);
    let is_mixed = |range: &str| range.contains('k') && range.split(':').any(is_bare);
    ensure!(
        !text.split(',').any(is_mixed),
        "only part of that range is in knots; give each number its unit, as in 10kn:30kn:5kn"
    );
    let speeds = quantity::ranges(text, quantity::speed)?;
    ensure!(
        speeds.iter().all(|speed| (0.0..=1000.0).contains(speed)),
        "a speed must be between 0 and 1000 m/s; to go astern, turn --forward round"
    );
    Ok(speeds)
}

fn warnings<D: Dimension>(subject: &Subject<D>, load: &Load<D>, rows: &[ResistanceRow]) -> Vec<String> {
    let mut lost: Vec<String> =
        rows.iter().filter(|row| row.running.is_none()).map(|row| significant(row.speed)).collect();
    if lost.len() > 4 {
        lost.splice(3.., [format!("{} more speeds up to {}", lost.len() - 3, lost[lost.len() - 1])]);
    }
    let is_unstable = !D::PLANAR && load.body.upright_gm_in(subject.fluid).is_ok_and(|gm| gm < 0.0);
    let is_planing = rows.iter().any(|row| row.running.is_some_and(|run| run.planing > 0.0));
    [
        (!lost.is_empty())
            .then(|| format!("it finds no steady trim, or ships water, at {} m/s", listed(&lost))),
        is_unstable
            .then(|| "it is unstable upright, and is held there; left free, it would roll over".to_owned()),
        (is_planing && load.gravity_is_assumed).then(|| {
            "G was put at the centroid, and a planing hull's trim depends on it; give --cog".to_owned()
        }),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn values(rows: &[ResistanceRow], figure: Figure) -> Vec<Option<f64>> {
    rows.iter().map(|row| row.running.as_ref().map(figure)).collect()
}

fn units(rows: &[ResistanceRow]) -> [Unit; 2] {
    let greatest = |figure| values(rows, figure).into_iter().flatten().fold(0.0, f64::max);
    [Unit::for_force(greatest(|run| run.resistance)), Unit::for_power(greatest(|run| run.power))]
}

fn sheet(rows: &[ResistanceRow]) -> Table {
    let ([force, power], mut table) = (units(rows), Table::default());
    let cells =
        |figure, decimals| values(rows, figure).into_iter().map(move |value| Some(fixed(value?, decimals)));
    table.column("Speed", "m/s", rows.iter().map(|row| Some(fixed(row.speed, 3))));
    table.column("", "kn", rows.iter().map(|row| Some(fixed(row.speed * 3600.0 / 1852.0, 2))));
    table.column("Froude", "", rows.iter().map(|row| Some(fixed(row.froude, 3))));
    // The parts have the digits of the whole.
    let greatest =
        values(rows, |run| run.resistance).into_iter().flatten().fold(0.0, f64::max) * force.per_si;
    let decimals = if greatest > 0.0 { decimals_for(greatest) } else { 0 };
    for (title, figure) in FORCES {
        let cells =
            values(rows, figure).into_iter().map(|value| Some(fixed(value? * force.per_si, decimals)));
        table.column(title, force.name, cells);
    }
    table.amounts("Power", power, values(rows, |run| run.power));
    table.column("Trim", "° bow down", cells(|run| run.trim.to_degrees(), 2));
    table.column("Rise", "m", cells(|run| run.rise, 4));
    table.column("Planing", "%", cells(|run| 100.0 * run.planing, 0));
    table
}

fn charts(rows: &[ResistanceRow]) -> [Chart; 4] {
    let mut rows = rows.to_vec();
    rows.sort_by(|a, b| a.speed.total_cmp(&b.speed));
    let series = |name: &str, figure: Figure, scale: f64| {
        let points = rows.iter().filter_map(|row| Some([row.speed, figure(row.running.as_ref()?) * scale]));
        Series { name: name.to_owned(), points: points.collect() }
    };
    let chart = |title: &str, series, is_low| Chart {
        is_low,
        shows_zero: true,
        ..Chart::new("Speed (m/s)", title, series)
    };
    let [force, power] = units(&rows);
    let forces = FORCES.map(|(name, figure)| series(name, figure, force.per_si));
    [
        chart(&format!("Resistance ({})", force.name), forces.into(), false),
        chart(&format!("Power ({})", power.name), vec![series("", |run| run.power, power.per_si)], true),
        chart("Trim, bow down (°)", vec![series("", |run| run.trim.to_degrees(), 1.0)], true),
        chart("Rise of G (m)", vec![series("", |run| run.rise, 1.0)], true),
    ]
}

fn as_json(&ResistanceRow { speed, froude, running, .. }: &ResistanceRow) -> Value {
    let figure = |figure: Figure| running.as_ref().map(figure);
    json!({
        "speed": speed,
        "froude": froude,
        "resistance": figure(|run| run.resistance),
        "friction": figure(|run| run.friction),
        "waves": figure(|run| run.waves),
        "pressure": figure(|run| run.pressure),
        "power": figure(|run| run.power),
        "trim_deg": figure(|run| run.trim.to_degrees()),
        "rise": figure(|run| run.rise),
        "planing": figure(|run| run.planing),
    })
}
