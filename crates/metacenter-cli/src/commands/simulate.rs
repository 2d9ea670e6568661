use crate::answer::{Answer, coordinates};
use crate::args::SimulateArgs;
use crate::draw::chart::{self, COLORS, Chart, Series};
use crate::figures::{counted, fixed, percent, significant};
use crate::output::{self, Files, Output};
use crate::scene::{self, AnyScene, Scene, shelter};
use crate::sheet::Table;
use crate::subject::point;
use anyhow::{Context, Result, bail};
use glam::{DQuat, DVec3};
use indicatif::ProgressBar;
use metacenter::{Dimension, Embed, Fittings, Foil, Resistance, Step, Thruster};
use metacenter_rapier::{BodyId, Event};
use serde_json::{Value, json};

const COLUMNS: &str =
    "time,body,x,y,z,vx,vy,vz,tilt_deg,submerged_fraction,qx,qy,qz,qw,wx,wy,wz,water_aboard";
/// A plotted line keeps the least and the greatest value in each of this many stretches of time.
const STRETCHES: u64 = 1000;

/// The lowest and the highest point of each stretch.
type Line = Vec<[[f64; 2]; 2]>;

/// One body at one time.
struct Reading {
    position: DVec3,
    velocity: DVec3,
    rotation: DQuat,
    spin: DVec3,
    tilt: f64,
    fraction: f64,
    aboard: f64,
}

/// With `warns_early`, the scene's warnings are printed before it runs.
pub fn run(args: &SimulateArgs, warns_early: bool) -> Result<Answer> {
    match scene::read(&args.scene).with_context(|| args.scene.display().to_string())? {
        AnyScene::Planar(scene) => play(scene, args, warns_early),
        AnyScene::Solid(scene) => play(scene, args, warns_early),
    }
}

fn play<D: Dimension>(mut scene: Scene<D>, args: &SimulateArgs, warns_early: bool) -> Result<Answer> {
    let mut files = Files::reading(&scene.files, args.json);
    let mut csv = files.create("csv", args.csv.as_ref(), output::CSV)?.map(csv::Writer::from_writer);
    let plot = files.create("plot", args.plot.as_ref(), output::SVG)?;
    let mut answer = Answer {
        warnings: std::mem::take(&mut scene.warnings),
        silent: files.take_stdout(),
        ..Answer::default()
    };
    if warns_early {
        answer.warn()?;
    }
    if let Some(csv) = &mut csv {
        csv.write_record(COLUMNS.split(','))?;
    }
    let plotted = if plot.is_some() { scene.bodies.len().min(COLORS.len()) } else { 0 };
    let mut lines = vec![[Vec::new(), Vec::new()]; plotted];
    let (started, mut progress) = (std::time::Instant::now(), None);
    for step in 0..=scene.steps {
        let time = step as f64 / scene.rate;
        let fractions = if csv.is_some() { shelter::submerged_fractions(&scene)? } else { Vec::new() };
        for (index, (name, id)) in
            scene.bodies.iter().enumerate().take(if csv.is_some() { usize::MAX } else { plotted })
        {
            let reading =
                read(&scene, *id, fractions.get(index)).with_context(|| format!("{name} at {time} s"))?;
            csv.as_mut().map_or(Ok(()), |csv| write_row(csv, time, name, &reading))?;
            for (line, value) in
                lines.get_mut(index).into_iter().flatten().zip([reading.position.y, reading.tilt])
            {
                keep(line, (step * STRETCHES.min(scene.steps) / scene.steps) as usize, [time, value]);
            }
        }
        if step < scene.steps {
            scene.step()?;
        }
        if let Some(Event::Failed { body: failed, error, .. }) =
            scene.tank.events().iter().find(|event| matches!(event, Event::Failed { .. }))
        {
            bail!(
                "{} at {time} s: {error}",
                scene.bodies.iter().find(|body| body.1 == *failed).map_or("", |body| &body.0)
            );
        }
        if step % 16 == 0 && started.elapsed().as_secs_f64() > 0.5 {
            progress
                .get_or_insert_with(|| crate::progress::bar("simulating", scene.steps))
                .set_position(step);
        }
    }
    progress.iter().for_each(ProgressBar::finish_and_clear);
    if let Some(csv) = csv {
        csv.into_inner().map_err(|failed| failed.into_error())?.finish("")?;
    }
    if let Some(plot) = plot {
        let chart = |which: usize, title: &str| {
            let series = |(body, lines): (&(String, BodyId), &[Line; 2])| {
                let in_order =
                    |&[low, high]: &[[f64; 2]; 2]| if low[0] <= high[0] { [low, high] } else { [high, low] };
                Series { name: body.0.clone(), points: lines[which].iter().flat_map(in_order).collect() }
            };
            Chart::new("Time (s)", title, scene.bodies.iter().zip(&lines).map(series).collect())
        };
        let title = args.scene.file_name().unwrap_or_default().to_string_lossy();
        plot.finish(chart::document(&title, &[chart(0, "Height (m)"), chart(1, "Tilt (°)")]).to_string())?;
        answer.warnings.extend(
            (plotted < scene.bodies.len()).then(|| format!("the plot shows only the first {plotted} bodies")),
        );
    }
    summarize(&scene, &mut answer)?;
    Ok(answer)
}

fn keep(line: &mut Line, stretch: usize, point: [f64; 2]) {
    match line.get_mut(stretch) {
        Some([low, _]) if point[1] < low[1] => *low = point,
        Some([_, high]) if point[1] > high[1] => *high = point,
        Some(_) => {}
        None => line.push([point; 2]),
    }
}

/// `fraction` is given where the body may be sheltered.
fn read<D: Dimension>(scene: &Scene<D>, id: BodyId, fraction: Option<&f32>) -> Result<Reading> {
    let tank = &scene.tank;
    let (state, floater) = tank.state(id).zip(tank.floater(id)).context("the body is gone")?;
    // The last step's forces are those of the pose before it, so ask a copy about the present one.
    let now = floater.clone().with_resistance(Resistance::NONE)?.with_fittings(Fittings::default())?.step(
        tank.water(),
        &state,
        Step::new(tank.time(), 1e-9)?,
    )?;
    let rotation = DQuat::from_array(state.rotation.to_3d());
    let up = rotation * point(floater.shape().up().to_array());
    Ok(Reading {
        position: point(state.position),
        velocity: point(state.velocity),
        rotation,
        spin: point(state.angular_velocity),
        tilt: up.with_y(0.0).length().atan2(up.y).to_degrees(),
        fraction: fraction.map_or(now.submerged_fraction, |&fraction| fraction.into()),
        aboard: floater.water_aboard(),
    })
}

fn write_row(csv: &mut csv::Writer<Output>, time: f64, name: &str, reading: &Reading) -> std::io::Result<()> {
    let position = reading.position.to_array().map(|x| ((x * 1e9).round() / 1e9 + 0.0).to_string());
    // The engine works in `f32`, so further digits would be noise.
    let rest = [
        &reading.velocity.to_array()[..],
        &[reading.tilt, reading.fraction],
        &reading.rotation.to_array(),
        &reading.spin.to_array(),
        &[reading.aboard],
    ];
    let rest = rest
        .concat()
        .into_iter()
        .map(|value| if value.abs() < 1e-12 { 0.0 } else { value as f32 }.to_string());
    let cells = [time.to_string(), crate::spreadsheet::text(name)].into_iter().chain(position).chain(rest);
    // The error keeps its kind, so that a closed pipe is still known for one.
    csv.write_record(cells).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => std::io::Error::other(format!("{other:?}")),
    })
}

fn summarize<D: Dimension>(scene: &Scene<D>, answer: &mut Answer) -> Result<()> {
    let fractions = shelter::submerged_fractions(scene)?;
    let readings =
        scene.bodies.iter().enumerate().map(|(index, body)| read(scene, body.1, fractions.get(index)));
    let readings = readings.collect::<Result<Vec<_>>>()?;
    let time = scene.steps as f64 / scene.rate;
    answer.say(format!("After {} s, in {}:", significant(time), counted(scene.steps as usize, "step")));
    let mut table = Table::default();
    table.column("Body", "", scene.bodies.iter().map(|body| Some(body.0.replace(char::is_control, " "))));
    for (axis, title) in ["x", "y", "z"].into_iter().enumerate().take(if D::PLANAR { 2 } else { 3 }) {
        table.column(title, "m", readings.iter().map(|reading| Some(fixed(reading.position[axis], 4))));
    }
    table.column("Speed", "m/s", readings.iter().map(|reading| Some(fixed(reading.velocity.length(), 3))));
    table.column("Tilt", "°", readings.iter().map(|reading| Some(fixed(reading.tilt, 2))));
    table.column("Under water", "", readings.iter().map(|reading| Some(percent(reading.fraction))));
    table.column(
        "Water aboard",
        "m³",
        readings.iter().map(|reading| (reading.aboard > 0.0).then(|| significant(reading.aboard))),
    );
    table.column("Tow", "N", (0..readings.len()).map(|index| scene.tow_force(index).map(significant)));
    answer.say(table);
    let body = |(index, ((name, id), reading)): (usize, (&(String, BodyId), &Reading))| {
        let vector = |vector: [f64; 3]| coordinates(D::Vector::from_3d(vector));
        let fittings = scene.tank.fittings(*id).cloned().unwrap_or_default();
        json!({
            "name": name,
            "position": vector(reading.position.into()),
            "velocity": vector(reading.velocity.into()),
            "tilt_deg": reading.tilt,
            "submerged_fraction": reading.fraction,
            "water_aboard": reading.aboard,
            "tow_force": scene.tow_force(index),
            "thrusters": fittings.thrusters.iter().map(Thruster::force).map(vector).collect::<Value>(),
            "foils": fittings.foils.iter().map(Foil::force).map(vector).collect::<Value>(),
            "lines": fittings.lines.iter().map(metacenter::Line::force).map(vector).collect::<Value>(),
        })
    };
    let bodies = scene.bodies.iter().zip(&readings).enumerate().map(body);
    answer.json = json!({ "time": time, "bodies": bodies.collect::<Value>() });
    Ok(())
}
