//! A righting curve, in words, figures and a chart.

use crate::cautions;
use crate::draw::chart::{Chart, Series};
use crate::figures::{degrees, fixed, significant};
use crate::flotation::{capsize_warning, is_capsized};
use crate::heels::{LEAST_LIST, Request, Side, Sides};
use crate::sheet::{Sheet, Table};
use crate::subject::Subject;
use anyhow::Result;
use metacenter::{Body, Criterion, Dimension, Error, Rest, RightingCurve, RightingPoint, Trim};
use std::f64::consts::FRAC_PI_4;

/// 20°: beyond it, the body is no longer in the pose that was meant.
const STEEP_TRIM: f64 = 0.35;

pub const HOW_JUDGED: &str = "Each is taken on its worse side, with the curve ended where it takes water.";
pub const NO_APPROVAL: &str = "This check is a design aid, and no approval.";

pub struct Righting<'a, D: Dimension> {
    subject: &'a Subject<D>,
    body: &'a Body<D>,
    trim: Trim,
    gravity_is_assumed: bool,
    sides: Sides,
    /// The one that the curve's features are for.
    side: Side,
    /// The one that it rolls to from upright, unless it sinks on the way.
    rest: Result<Rest<D>, Error>,
    /// The heels of the curve's points, as they were asked for.
    pub degrees: Vec<f64>,
    pub curve: RightingCurve,
    /// On whichever side it is less, unless the angles asked for are all on one.
    pub downflooding_angle: Option<f64>,
    pub criteria: Option<Vec<Criterion>>,
}

/// A criterion's required and actual figures and their unit, with angles in degrees.
pub fn figures_of(criterion: &Criterion) -> (f64, f64, &'static str) {
    match criterion.unit {
        "rad" => (criterion.required.to_degrees().round(), criterion.actual.to_degrees(), "°"),
        unit => (criterion.required, criterion.actual, unit),
    }
}

impl<'a, D: Dimension> Righting<'a, D> {
    pub fn of(
        subject: &'a Subject<D>,
        body: &'a Body<D>,
        request: &Request,
        gravity_is_assumed: bool,
    ) -> Result<Self> {
        let (fluid, trim) = (subject.fluid, request.trim);
        let sides = Sides::of(body, fluid, trim)?;
        let side = request.side().or(sides.worse()).unwrap_or(Side::Starboard);
        let sign = if request.is_default { side.sign() } else { 1.0 };
        let degrees: Vec<f64> = request.degrees.iter().map(|heel| sign * heel + 0.0).collect();
        let heels: Vec<f64> = degrees.iter().map(|heel| heel.to_radians()).collect();
        let mut curve = sides.0[side as usize].clone();
        curve.points = body.righting_curve_in(fluid, &heels, trim)?.points;
        let floods_first =
            Some(side.other()).filter(|&other| request.side().is_none() && sides.floods_sooner(other));
        let downflooding_angle = sides.0[floods_first.unwrap_or(side) as usize].downflooding_angle;
        let criteria = request.criteria.then(|| body.imo_criteria_in(fluid, trim)).transpose()?;
        Ok(Self {
            subject,
            body,
            trim,
            gravity_is_assumed,
            sides,
            side,
            rest: body.rest_in(fluid),
            degrees,
            curve,
            downflooding_angle,
            criteria,
        })
    }

    pub fn capsizes(&self) -> bool {
        self.rest.as_ref().is_ok_and(is_capsized)
    }

    fn sinks(&self) -> bool {
        matches!(self.rest, Err(Error::Sinks { .. }))
    }

    fn arm_at(&self, point: RightingPoint) -> String {
        format!("{} at {}", self.subject.figures.length(point.gz), degrees(point.heel))
    }

    pub fn warnings(&self) -> Result<Vec<String>> {
        let (subject, body, other) = (self.subject, self.body, self.side.other());
        let mut warnings = Vec::from_iter(self.rest.as_ref().ok().and_then(capsize_warning));
        warnings.extend(
            self.sinks().then(|| "let go upright, it heels until it takes water, and sinks".to_owned()),
        );
        if self.gravity_is_assumed {
            warnings.push(format!(
                "G is assumed to be at {}, by the middle of the material, and every arm and criterion depends on it; give --cog, or --gm with --floats-at",
                subject.figures.point(body.center_of_gravity())
            ));
        }
        if self.sides.worse() == Some(other) {
            let (asked, worse) = (self.side.name::<D>(), other.name::<D>());
            warnings.push(format!("these angles heel it {asked}, which is its better side; leave out --angles to heel it {worse}"));
        }
        if let Some(heel) =
            self.sides.0[other as usize].downflooding_angle.filter(|_| self.sides.floods_sooner(other))
        {
            warnings.push(format!(
                "heeled {} it takes water sooner, at {}",
                other.name::<D>(),
                degrees(heel)
            ));
        }
        warnings.extend(
            cautions::bulwarks(subject, body)?
                .map(|warning| warning + &self.when_flooded().unwrap_or_default()),
        );
        warnings.extend(cautions::ignored_openings(subject, body, self.trim)?);
        warnings.extend(self.pitching());
        Ok(warnings)
    }

    fn when_flooded(&self) -> Option<String> {
        let flooded = Body::with_mass(self.subject.shape.flooded(), self.body.mass()).ok()?;
        let flooded = flooded.with_center_of_gravity(self.body.center_of_gravity()).ok()?;
        let curve = flooded
            .righting_curve_in(self.subject.fluid, &[self.side.sign() * LEAST_LIST], self.trim)
            .ok()?;
        Some(format!(", which leaves a greatest GZ of {}", self.arm_at(curve.maximum?)))
    }

    pub fn fails(&self) -> usize {
        self.criteria.iter().flatten().filter(|criterion| !criterion.pass).count()
    }

    fn pitching(&self) -> Option<String> {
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
        let upright =
            (curve.gm < 0.0).then(|| format!("Upright is unstable (GM {})", figures.length(curve.gm)));
        match (&self.rest, upright) {
            (Ok(rest), upright) if self.capsizes() => {
                lines.push(format!("It capsizes, and comes to rest {} from upright.", degrees(rest.tilt)));
                lines.extend(upright.map(|upright| upright + "."));
            }
            (_, Some(upright)) => {
                let fate = curve
                    .loll_angle
                    .map_or("rolls right over".to_owned(), |heel| format!("lolls to {}", degrees(heel)));
                lines.push(format!("{upright}, and it {fate}."));
            }
            (Ok(rest), None) if rest.heel.abs() > LEAST_LIST && !rest.swamped => {
                lines.push(format!("Left alone it lists, to a heel of {}.", degrees(rest.heel)));
            }
            _ => {}
        }
        lines.extend(self.sinks().then(|| "Left alone it takes water and sinks.".to_owned()));
        let start = curve
            .equilibrium_angle
            .filter(|heel| heel.abs() > LEAST_LIST)
            .map_or(String::new(), |heel| format!("from {} ", degrees(heel)));
        let end = curve.vanishing.filter(|end| end.heel.abs().to_degrees() < 179.95);
        let end = end.map_or("all the way to upside down".to_owned(), |end| {
            format!("up to {} of heel", degrees(end.heel))
        });
        lines.push(match curve.maximum {
            None if curve.points.iter().all(|point| point.gz == 0.0) && curve.gm == 0.0 => {
                "It is neutral: it stays at whatever heel it is given.".to_owned()
            }
            None => "At no heel on this side is it pushed back toward upright.".to_owned(),
            Some(peak) => {
                let it = if curve.downflooding_angle.is_some() { "If kept dry, it" } else { "It" };
                format!("{it} pushes back {start}{end}, and hardest with an arm of {}.", self.arm_at(peak))
            }
        });
        lines.extend(self.downflooding_angle.map(|heel| {
            format!(
                "It takes water over its rim at {}; the curve counts it as dry beyond that.",
                degrees(heel)
            )
        }));
        let proviso = if self.gravity_is_assumed { ", for a G that is only ASSUMED" } else { "" };
        lines.extend(self.criteria.as_ref().map(|all| match self.fails() {
            0 => format!("It meets all {} IMO general criteria{proviso}.", all.len()),
            fails => format!("It fails {fails} of the {} IMO general criteria{proviso}.", all.len()),
        }));
        lines.join("\n")
    }

    pub fn sheet(&self) -> Sheet {
        let (curve, figures, mut sheet) = (&self.curve, self.subject.figures, Sheet::default());
        let trim = self.sides.0[0].points[0].trim;
        let pose = match trim.abs() {
            ..0.01 => String::new(),
            ..FRAC_PI_4 => format!(", at its own trim of {}", degrees(trim)),
            _ => ", held level".to_owned(),
        };
        sheet.row("GM upright", figures.length(curve.gm) + &pose);
        sheet.maybe("Angle of loll", curve.loll_angle.map(degrees));
        if curve.dry_maximum == curve.maximum {
            sheet.maybe("Greatest GZ", curve.maximum.map(|peak| self.arm_at(peak)));
        } else {
            sheet.row(
                "Greatest GZ while dry",
                curve.dry_maximum.map_or("none".to_owned(), |peak| self.arm_at(peak)),
            );
            sheet.maybe("Greatest GZ under a lid", curve.maximum.map(|peak| self.arm_at(peak)));
        }
        sheet.maybe("Downflooding angle", self.downflooding_angle.map(degrees));
        sheet.maybe("Stability vanishes at", curve.vanishing.map(|end| degrees(end.heel)));
        sheet.maybe(
            "Area up to there",
            curve.vanishing.map(|end| format!("{}·rad", figures.length(end.area))),
        );
        sheet.maybe(
            "Trim",
            (!D::PLANAR).then(|| if self.trim == Trim::Free { "free" } else { "fixed" }.to_owned()),
        );
        sheet
    }

    pub fn table(&self) -> Table {
        let (points, figures, mut table) = (&self.curve.points, self.subject.figures, Table::default());
        table.column("Heel", "°", self.degrees.iter().map(|&heel| Some(significant(heel))));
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
            .degrees
            .iter()
            .fold((f64::MAX, f64::MIN), |(from, to), &heel| (from.min(heel), to.max(heel)));
        let (from, to) =
            if from < to { (from, to) } else { (from.min(0.0), to.max(if to < 0.0 { 0.0 } else { 90.0 })) };
        let heels: Vec<f64> =
            (0..=180).map(|step| (from + (to - from) * f64::from(step) / 180.0).to_radians()).collect();
        let smooth = self.body.righting_curve_in(self.subject.fluid, &heels, self.trim)?.points;
        let points = smooth.iter().map(|point| [point.heel.to_degrees(), point.gz * unit.per_si]).collect();
        let mut chart = Chart::new(
            "Heel (°)",
            &format!("Righting arm GZ ({})", unit.name),
            vec![Series { name: String::new(), points }],
        );
        let peak = curve.maximum.map(|peak| (peak.heel, peak.gz, self.arm_at(peak)));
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
