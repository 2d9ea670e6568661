//! A righting curve, in words, figures and a chart.

mod chart;

use crate::attitude::{is_capsized, side_name};
use crate::cautions;
use crate::criteria::Judged;
use crate::figures::{degrees, fixed, significant};
use crate::flotation::capsize_warning;
use crate::heels::{LEAST_LIST, Request, Sides};
use crate::load::Load;
use crate::sheet::{Sheet, Table};
use crate::subject::Subject;
use crate::vessel::{afloat::Afloat, heeling};
use anyhow::Result;
use metacenter::{Body, Dimension, Error, Rest, RightingCurve, RightingPoint, Trim};
use metacenter_vessel::{Heeled, Loading, Side};
use std::f64::consts::FRAC_PI_4;

/// 20°: beyond it, the body is no longer in the pose that was meant.
const STEEP_TRIM: f64 = 0.35;

pub struct Righting<'a, D: Dimension> {
    subject: &'a Subject<D>,
    body: &'a Body<D>,
    loading: Option<&'a Loading<'a>>,
    trim: Trim,
    gravity_is_assumed: bool,
    sides: Sides,
    /// The one that the curve's features are for.
    pub side: Side,
    /// The one that it rolls to from upright, unless it sinks on the way.
    rest: Result<Rest<D>, Error>,
    /// The heels of the curve's points, as they were asked for.
    pub degrees: Vec<f64>,
    pub curve: RightingCurve,
    /// On whichever side it is less, unless the angles asked for are all on one.
    pub downflooding_angle: Option<f64>,
    /// The opening that goes under there, unless it is a rim.
    opening: Option<String>,
    pub criteria: Option<Judged>,
    /// For a vessel, on the side of the curve.
    pub heeling: Option<Heeled>,
    /// Whether the chart may take in more heels than the points do.
    is_default: bool,
    /// −1 where heels and arms to port are shown as positive.
    shown: f64,
}

impl<'a, D: Dimension> Righting<'a, D> {
    pub fn of(subject: &'a Subject<D>, load: &'a Load<D>, request: &Request) -> Result<Self> {
        let (fluid, trim, body) = (subject.fluid, request.trim, &load.body);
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
        let criteria =
            (!request.criteria.is_empty()).then(|| Judged::of(subject, load, &request.criteria, trim));
        let heeled = |side| load.loading.as_ref().map(|(loading, _)| loading.heeled(side, trim)).transpose();
        let heeling = heeled(side)?;
        let flooding = floods_first.map_or(Ok(heeling.clone()), heeled)?;
        Ok(Self {
            subject,
            body,
            loading: load.loading.as_ref().map(|(loading, _)| loading),
            trim,
            gravity_is_assumed: load.gravity_is_assumed,
            sides,
            side,
            rest: body.rest_in(fluid),
            degrees,
            curve,
            downflooding_angle,
            opening: flooding.and_then(|it| it.downflooding_opening),
            criteria: criteria.transpose()?,
            heeling,
            is_default: request.is_default,
            shown: 1.0,
        })
    }

    /// As a booklet has it: with heels and arms positive toward the side of the curve.
    pub fn toward_its_side(self) -> Self {
        Self { shown: self.side.sign(), ..self }
    }

    fn heel(&self, radians: f64) -> String {
        degrees(self.shown * radians)
    }

    pub fn capsizes(&self) -> bool {
        self.rest.as_ref().is_ok_and(is_capsized)
    }

    fn sinks(&self) -> bool {
        matches!(self.rest, Err(Error::Sinks { .. }))
    }

    fn arm_at(&self, point: RightingPoint) -> String {
        format!("{} at {}", self.subject.figures.length(self.shown * point.gz), self.heel(point.heel))
    }

    pub fn warnings(&self) -> Result<Vec<String>> {
        let (subject, body, other) = (self.subject, self.body, self.side.other());
        let mut warnings = Vec::from_iter(self.rest.as_ref().ok().and_then(capsize_warning));
        warnings.extend(
            self.sinks().then(|| "let go upright, it heels until it takes water, and sinks".to_owned()),
        );
        if let Some((loading, rest)) = self.loading.zip(self.rest.as_ref().ok()).filter(|_| !self.capsizes())
        {
            warnings.extend(Afloat::of(loading, rest)?.cautions());
        }
        if self.gravity_is_assumed {
            warnings.push(format!(
                "G is assumed to be at {}, by the middle of the material, and every arm and criterion depends on it; give --cog, or --gm with --floats-at",
                subject.figures.point(body.center_of_gravity())
            ));
        }
        if self.sides.worse() == Some(other) {
            let (asked, worse) = (side_name::<D>(self.side), side_name::<D>(other));
            warnings.push(format!("these angles heel it {asked}, which is its better side; leave out --angles to heel it {worse}"));
        }
        if let Some(heel) =
            self.sides.0[other as usize].downflooding_angle.filter(|_| self.sides.floods_sooner(other))
        {
            warnings.push(format!(
                "heeled {} it takes water sooner, at {}",
                side_name::<D>(other),
                degrees(heel)
            ));
        }
        warnings.extend(
            cautions::bulwarks(subject, body)?
                .map(|warning| warning + &self.when_flooded().unwrap_or_default()),
        );
        warnings.extend(cautions::ignored_openings(subject, body, self.trim)?);
        warnings.extend(self.pitching());
        warnings.extend(
            self.heeling.iter().flat_map(|it| &it.weather).flat_map(|weather| weather.warnings.clone()),
        );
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

    pub fn fails(&self) -> bool {
        self.criteria.as_ref().is_some_and(|judged| !judged.passes())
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
            let place =
                self.opening.as_ref().map_or("over its rim".to_owned(), |name| format!("through '{name}'"));
            format!("It takes water {place} at {}; the curve counts it as dry beyond that.", degrees(heel))
        }));
        let proviso = if self.gravity_is_assumed { ", for a G that is only ASSUMED" } else { "" };
        lines.extend(self.criteria.as_ref().map(|judged| format!("{}{proviso}.", judged.verdict())));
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
        sheet.maybe("Angle of loll", curve.loll_angle.map(|heel| self.heel(heel)));
        if curve.dry_maximum == curve.maximum {
            sheet.maybe("Greatest GZ", curve.maximum.map(|peak| self.arm_at(peak)));
        } else {
            sheet.row(
                "Greatest GZ while dry",
                curve.dry_maximum.map_or("none".to_owned(), |peak| self.arm_at(peak)),
            );
            let label =
                if self.heeling.is_some() { "Greatest GZ if sealed" } else { "Greatest GZ under a lid" };
            sheet.maybe(label, curve.maximum.map(|peak| self.arm_at(peak)));
        }
        let through = self.opening.as_ref().map_or(String::new(), |name| format!(", {name}"));
        sheet.maybe("Downflooding angle", self.downflooding_angle.map(|heel| self.heel(heel) + &through));
        sheet.maybe("Stability vanishes at", curve.vanishing.map(|end| self.heel(end.heel)));
        sheet.maybe(
            "Area up to there",
            curve.vanishing.map(|end| format!("{}·rad", figures.length(end.area))),
        );
        sheet.maybe(
            "Trim",
            (!D::PLANAR).then(|| if self.trim == Trim::Free { "free" } else { "fixed" }.to_owned()),
        );
        self.heeling.iter().for_each(|it| heeling::add_rows(it, self.shown, &mut sheet));
        sheet
    }

    pub fn table(&self) -> Table {
        let (points, figures, mut table) = (&self.curve.points, self.subject.figures, Table::default());
        table.column("Heel", "°", self.degrees.iter().map(|&heel| Some(significant(self.shown * heel))));
        table.column(
            "GZ",
            figures.length.name,
            points.iter().map(|point| Some(figures.bare_length(self.shown * point.gz))),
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
            if self.heeling.is_some() { "Opening" } else { "Rim" },
            "",
            points.iter().map(|point| point.past_downflooding.then(|| "under".to_owned())),
        );
        table
    }
}
