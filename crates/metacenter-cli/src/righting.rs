//! A righting curve, in words, figures and a chart.

use crate::args::CurveArgs;
use crate::draw::chart::{Chart, Series};
use crate::figures::{fixed, significant};
use crate::quantity::{self, flag, lookup};
use crate::sheet::{Sheet, Table};
use crate::subject::Subject;
use anyhow::{Result, bail};
use metacenter::{Body, Criterion, Dimension, RightingCurve, Trim};

/// 20°: beyond it, the body is no longer in the pose that was meant.
const STEEP_TRIM: f64 = 0.35;

pub const NO_APPROVAL: &str = "This check is a design aid, and no approval.";

/// What was asked for, read before any work is done.
pub struct Request {
    pub degrees: Vec<f64>,
    pub trim: Trim,
    pub criteria: bool,
}

/// The library makes the same check, but speaks of radians.
fn heels(text: &str) -> Result<Vec<f64>> {
    let degrees = quantity::range(text, quantity::degrees)?;
    if let Some(heel) = degrees.iter().find(|heel| heel.abs() > 180.0 + 1e-11) {
        bail!("a heel must be between -180 and 180 degrees, but it is {heel}");
    }
    Ok(degrees)
}

impl Request {
    pub fn read(args: &CurveArgs, default: &str) -> Result<Self> {
        let angles = args.angles.clone().or(Some(default.to_owned()));
        Ok(Self {
            degrees: flag("angles", &angles, heels)?.unwrap_or_default(),
            trim: if args.fixed_trim { Trim::Fixed } else { Trim::Free },
            criteria: flag("criteria", &args.criteria, |name| {
                lookup("set of criteria", name, &[("imo", ())])
            })?
            .is_some(),
        })
    }
}

pub struct Righting<'a, D: Dimension> {
    subject: &'a Subject<D>,
    body: &'a Body<D>,
    request: &'a Request,
    pub curve: RightingCurve,
    pub criteria: Option<Vec<Criterion>>,
}

fn degrees(radians: f64) -> String {
    format!("{}°", fixed(radians.to_degrees(), 1))
}

/// A criterion's required and actual figures and their unit, with angles in degrees.
pub fn figures_of(criterion: &Criterion) -> (f64, f64, &'static str) {
    match criterion.unit {
        "rad" => (criterion.required.to_degrees().round(), criterion.actual.to_degrees(), "°"),
        unit => (criterion.required, criterion.actual, unit),
    }
}

impl<'a, D: Dimension> Righting<'a, D> {
    pub fn of(subject: &'a Subject<D>, body: &'a Body<D>, request: &'a Request) -> Result<Self> {
        let heels: Vec<f64> = request.degrees.iter().map(|angle| angle.to_radians()).collect();
        let curve = body.righting_curve_in(subject.fluid, &heels, request.trim)?;
        let criteria =
            request.criteria.then(|| body.imo_criteria_in(subject.fluid, request.trim)).transpose()?;
        Ok(Self { subject, body, request, curve, criteria })
    }

    pub fn fails(&self) -> usize {
        self.criteria.iter().flatten().filter(|criterion| !criterion.pass).count()
    }

    pub fn warning(&self) -> Option<String> {
        let (mut points, mut all) =
            (self.curve.points.iter(), self.curve.points.iter().chain(&self.curve.vanishing));
        if let Some(steep) = all.find(|point| point.trim.abs() > STEEP_TRIM) {
            let (heel, trim) = (degrees(steep.heel), degrees(steep.trim));
            return Some(format!(
                "at {heel} of heel it has pitched to a trim of {trim}, and the curve follows it there; --fixed-trim holds it"
            ));
        }
        let unstable = points.find(|point| !point.trim_is_stable)?;
        Some(format!(
            "at {} of heel its trim is an unstable balance, so it may go over endways first",
            degrees(unstable.heel)
        ))
    }

    pub fn verdict(&self) -> String {
        let (curve, figures) = (&self.curve, self.subject.figures);
        let mut lines = Vec::new();
        let rest =
            self.body.rest_in(self.subject.fluid).ok().filter(|rest| rest.heel.abs() > 1e-3 && !rest.swamped);
        if curve.gm < 0.0 {
            let fate = curve
                .loll_angle
                .map_or("rolls right over".to_owned(), |heel| format!("lolls to {}", degrees(heel)));
            lines.push(format!("Upright is unstable (GM {}), and it {fate}.", figures.length(curve.gm)));
        } else {
            lines.extend(
                rest.map(|rest| format!("Left alone it lists, to a heel of {}.", degrees(rest.heel))),
            );
        }
        let start = curve
            .equilibrium_angle
            .filter(|heel| heel.abs() > 1e-3)
            .map_or(String::new(), |heel| format!("from {} ", degrees(heel)));
        lines.push(
            match curve.maximum.map(|peak| format!("{} at {}", figures.length(peak.gz), degrees(peak.heel))) {
                None if curve.points.iter().all(|point| point.gz == 0.0) => {
                    "It is neutral: it stays at whatever heel it is given.".to_owned()
                }
                None => "At no heel on this side is it pushed back toward upright.".to_owned(),
                Some(peak) => match curve.vanishing.filter(|end| end.heel.abs().to_degrees() < 179.95) {
                    Some(end) => format!(
                        "It pushes back {start}up to {} of heel, and hardest with an arm of {peak}.",
                        degrees(end.heel)
                    ),
                    None => format!(
                        "It pushes back {start}all the way to upside down, and hardest with an arm of {peak}."
                    ),
                },
            },
        );
        lines.extend(curve.downflooding_angle.map(|heel| {
            format!(
                "It takes water over its rim at {}; the curve counts it as dry beyond that.",
                degrees(heel)
            )
        }));
        lines.extend(self.criteria.as_ref().map(|all| match self.fails() {
            0 => format!("It meets all {} IMO general criteria.", all.len()),
            fails => format!("It fails {fails} of the {} IMO general criteria.", all.len()),
        }));
        lines.join("\n")
    }

    pub fn sheet(&self) -> Sheet {
        let (curve, figures, mut sheet) = (&self.curve, self.subject.figures, Sheet::default());
        sheet.row("GM upright", figures.length(curve.gm));
        sheet.maybe("Angle of loll", curve.loll_angle.map(degrees));
        sheet.maybe(
            "Greatest GZ",
            curve.maximum.map(|peak| format!("{} at {}", figures.length(peak.gz), degrees(peak.heel))),
        );
        sheet.maybe("Downflooding angle", curve.downflooding_angle.map(degrees));
        sheet.maybe("Stability vanishes at", curve.vanishing.map(|end| degrees(end.heel)));
        sheet.maybe(
            "Area up to there",
            curve.vanishing.map(|end| format!("{}·rad", figures.length(end.area))),
        );
        sheet.maybe(
            "Trim",
            (!D::PLANAR).then(|| if self.request.trim == Trim::Free { "free" } else { "fixed" }.to_owned()),
        );
        sheet
    }

    pub fn table(&self) -> Table {
        let (points, figures, mut table) = (&self.curve.points, self.subject.figures, Table::default());
        table.column("Heel", "°", self.request.degrees.iter().map(|&heel| Some(significant(heel))));
        table.column(
            "GZ",
            figures.length.name,
            points.iter().map(|point| Some(figures.bare_length(point.gz))),
        );
        table.column(
            "Area",
            &format!("{}·rad", figures.length.name),
            points.iter().map(|point| Some(figures.bare_length(point.area))),
        );
        table.column(
            "Trim",
            "°",
            points.iter().map(|point| (!D::PLANAR).then(|| fixed(point.trim.to_degrees(), 2))),
        );
        table.column(
            "Rim",
            "",
            points.iter().map(|point| point.past_downflooding.then(|| "under".to_owned())),
        );
        table
    }

    pub fn criteria_table(&self) -> Option<Table> {
        let (criteria, mut table) = (self.criteria.as_ref()?, Table::default());
        let figure = |of: fn(f64, f64) -> f64| {
            criteria
                .iter()
                .map(figures_of)
                .map(move |(required, actual, _)| Some(fixed(of(required, actual), 3)))
        };
        table.column("IMO criterion", "", criteria.iter().map(|criterion| Some(criterion.name.to_owned())));
        table.column("Required", "", figure(|required, _| required));
        table.column("Actual", "", figure(|_, actual| actual));
        table.column("Margin", "", figure(|required, actual| actual - required));
        table.column("Unit", "", criteria.iter().map(|criterion| Some(figures_of(criterion).2.to_owned())));
        table.column(
            "Result",
            "",
            criteria.iter().map(|criterion| Some(if criterion.pass { "pass" } else { "FAIL" }.to_owned())),
        );
        Some(table)
    }

    /// Over the range asked for, and smooth however few points that has.
    pub fn chart(&self) -> Result<Chart> {
        let (unit, curve) = (self.subject.figures.length, &self.curve);
        let (from, to) = self
            .request
            .degrees
            .iter()
            .fold((f64::MAX, f64::MIN), |(from, to), &heel| (from.min(heel), to.max(heel)));
        let (from, to) =
            if from < to { (from, to) } else { (from.min(0.0), to.max(if to < 0.0 { 0.0 } else { 90.0 })) };
        let heels: Vec<f64> =
            (0..=180).map(|step| (from + (to - from) * f64::from(step) / 180.0).to_radians()).collect();
        let smooth = self.body.righting_curve_in(self.subject.fluid, &heels, self.request.trim)?.points;
        let points = smooth.iter().map(|point| [point.heel.to_degrees(), point.gz * unit.per_si]).collect();
        let mut chart = Chart::new(
            "Heel (°)",
            &format!("Righting arm GZ ({})", unit.name),
            vec![Series { name: String::new(), points }],
        );
        let peak = curve.maximum.map(|peak| {
            (
                peak.heel,
                peak.gz,
                format!("{} at {}", self.subject.figures.length(peak.gz), degrees(peak.heel)),
            )
        });
        let end = curve.vanishing.map(|end| (end.heel, 0.0, format!("vanishes at {}", degrees(end.heel))));
        let loll = curve.loll_angle.map(|heel| (heel, 0.0, format!("lolls to {}", degrees(heel))));
        let marks = [loll, peak, end]
            .into_iter()
            .flatten()
            .map(|(heel, gz, label)| ([heel.to_degrees(), gz * unit.per_si], label));
        chart.marks = marks.filter(|mark| (from - 1e-6..=to + 1e-6).contains(&mark.0[0])).collect();
        chart.limit = curve
            .downflooding_angle
            .map(|heel| (heel.to_degrees(), format!("takes water at {}", degrees(heel))));
        chart.is_angle = true;
        Ok(chart)
    }
}
