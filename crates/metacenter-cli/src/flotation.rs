//! How a body floats, in words and figures.

use crate::attitude::{LEVEL, is_capsized, leaning, side_name};
use crate::figures::{angle, degrees, fixed, mass, percent};
use crate::sheet::{Sheet, Table};
use crate::subject::Subject;
use metacenter::{Body, Dimension, Error, Outcome, Rest, Stability, Trim};
use metacenter_vessel::Side;
use std::f64::consts::FRAC_PI_4;

/// How a body floats, from upright.
pub struct Flotation<'a, D: Dimension> {
    pub subject: &'a Subject<D>,
    pub body: &'a Body<D>,
    pub rest: Rest<D>,
    pub upright_gm: Option<f64>,
    pub spare_load: f64,
}

/// As JSON has it.
pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Floats => "floats",
        Outcome::Neutral => "neutral",
        Outcome::Sinks => "sinks",
    }
}

/// The verdict on a body that sinks; any other error is passed on.
pub fn sinking(error: Error) -> Result<String, Error> {
    let Error::Sinks { mass: weight, capacity, swamped, .. } = error else { return Err(error) };
    let (excess, weight, capacity) = (mass(weight - capacity), mass(weight), mass(capacity));
    Ok(match swamped {
        true => format!(
            "It takes water over its rim and sinks: it weighs {weight}, and once flooded can displace only {capacity}."
        ),
        false => format!(
            "It sinks: it weighs {weight} and can displace only {capacity}, so it is {excess} too heavy."
        ),
    })
}

pub fn capsize_warning<D: Dimension>(rest: &Rest<D>) -> Option<String> {
    is_capsized(rest)
        .then(|| format!("it capsizes: let go upright, it comes to rest {} from there", degrees(rest.tilt)))
}

pub fn draft<D: Dimension>(subject: &Subject<D>, rest: &Rest<D>) -> Option<f64> {
    Some(subject.table.draft(&rest.surface?))
}

impl<'a, D: Dimension> Flotation<'a, D> {
    pub fn of(subject: &'a Subject<D>, body: &'a Body<D>) -> Result<Self, Error> {
        let (rest, spare_load) = (body.rest_in(subject.fluid)?, body.spare_load_in(subject.fluid)?);
        Ok(Self { subject, body, rest, spare_load, upright_gm: body.upright_gm_in(subject.fluid).ok() })
    }

    fn heel(&self) -> String {
        leaning(self.rest.heel, side_name::<D>(Side::Starboard), side_name::<D>(Side::Port))
    }

    fn trim(&self) -> String {
        leaning(self.rest.trim, "bow down", "stern down")
    }

    /// The draft amidships and the depth of the lowest point, unless the two read the same.
    fn drafts(&self) -> Option<(Option<String>, String)> {
        let length = |value: f64| self.subject.figures.length(value);
        let (amidships, deepest) =
            (self.subject.table.draft_amidships(&self.rest.surface?).map(length), length(self.rest.draft?));
        Some((amidships.filter(|amidships| *amidships != deepest), deepest))
    }

    /// Why it does not stay upright. The GM is the righting curve's, unless it says which other it is.
    pub fn instability(&self) -> Option<String> {
        let least = self.upright_gm.filter(|&gm| gm < 0.0)?;
        let length = |gm: f64| self.subject.figures.length(gm);
        Some(match self.body.righting_curve_in(self.subject.fluid, &[0.0], Trim::Free) {
            Ok(curve) if curve.points[0].trim.abs() < FRAC_PI_4 => match curve.gm < 0.0 {
                true => format!("Upright is unstable (GM {}).", length(curve.gm)),
                false => format!("Upright is unstable in trim (GM against trim {}).", length(least)),
            },
            _ => format!("Upright is unstable (held level, its least GM is {}).", length(least)),
        })
    }

    pub fn verdict(&self) -> String {
        let (rest, figures) = (&self.rest, self.subject.figures);
        let (degrees, it) =
            (rest.tilt.to_degrees(), if is_capsized(rest) { "It capsizes, and" } else { "It" });
        let pose = match () {
            _ if degrees > 179.5 => "upside down".to_owned(),
            _ if is_capsized(rest) => format!("{} from upright", angle(rest.tilt)),
            _ if degrees > 80.0 => "on its side".to_owned(),
            _ if degrees < 0.5 => "upright".to_owned(),
            _ if rest.trim.abs() < 0.1 * rest.heel.abs() => format!("heeled {}", self.heel()),
            _ if rest.heel.abs() < 0.1 * rest.trim.abs() => format!("trimmed {}", self.trim()),
            _ => format!("tilted {} from upright", angle(rest.tilt)),
        };
        let draft = |(amidships, deepest): (Option<String>, String)| match amidships {
            Some(amidships) => format!("{amidships} amidships ({deepest} at its deepest point)"),
            None => deepest,
        };
        let floats = match self.drafts().map(draft) {
            Some(draft) => format!(
                "{it} floats {pose}, with a draft of {draft} and {} under water.",
                percent(rest.submerged_fraction)
            ),
            None => {
                format!("{it} hovers {pose}: it weighs just what it displaces, so it stays at any depth.")
            }
        };
        let floats = match rest.freeboard {
            _ if rest.swamped => format!("{floats}\nIt is swamped: water has come over its rim."),
            Some(freeboard) => format!(
                "{floats}\nIt is dry inside, with {} of freeboard and {} of reserve buoyancy.",
                figures.length(freeboard),
                mass(self.spare_load)
            ),
            None => floats,
        };
        let stability = match rest.stability {
            Stability::Stable => format!("is stable, with a GM of {}", figures.length(rest.gm)),
            Stability::Neutral => "is neutral: turned the right way, it stays there".to_owned(),
        };
        match self.instability() {
            Some(upright) => format!("{floats}\n{upright} The pose it rolls to {stability}."),
            None => format!("{floats}\nIt {stability}."),
        }
    }

    pub fn sheet(&self) -> Sheet {
        let (rest, figures) = (&self.rest, self.subject.figures);
        let mut sheet = Sheet::default();
        if let Some((amidships, deepest)) = self.drafts() {
            let is_plain = amidships.is_none() && rest.tilt < LEVEL;
            sheet.maybe("Draft amidships", amidships);
            sheet.row(if is_plain { "Draft" } else { "Draft at deepest point" }, deepest);
        }
        sheet.maybe("Freeboard to the rim", rest.freeboard.map(|height| figures.length(height)));
        sheet.row("Reserve buoyancy", mass(self.spare_load));
        sheet.row("Heel", self.heel());
        sheet.maybe("Trim", (!D::PLANAR).then(|| self.trim()));
        sheet.row("Displaced volume", figures.volume.write(self.body.mass() / self.subject.fluid.density()));
        sheet.row("Centre of buoyancy, B", figures.point(rest.center_of_buoyancy));
        sheet.row("Metacentre, M", figures.point(rest.metacenter));
        sheet.row("Height of G above B", figures.length(rest.bg));
        sheet.row("GM against heel", figures.length(rest.gm_transverse));
        sheet.maybe("GM against trim", rest.gm_longitudinal.map(|gm| figures.length(gm)));
        sheet
    }
}

/// Every rest, each with how far it can be tipped.
pub fn all_rests<D: Dimension>(subject: &Subject<D>, body: &Body<D>) -> Result<Vec<(Rest<D>, f64)>, Error> {
    body.all_rests_in(subject.fluid)?
        .into_iter()
        .map(|rest| Ok((rest, body.tipping_angle_in(subject.fluid, &rest)?)))
        .collect()
}

pub fn rests_table<D: Dimension>(subject: &Subject<D>, rests: &[(Rest<D>, f64)]) -> Table {
    let (figures, mut table) = (subject.figures, Table::default());
    let degrees =
        |of: fn(&Rest<D>) -> f64| rests.iter().map(move |(rest, _)| Some(fixed(of(rest).to_degrees(), 2)));
    table.column("Rest", "", (1..=rests.len()).map(|rank| Some(rank.to_string())));
    table.column("Tilt", "°", degrees(|rest| rest.tilt).filter(|_| !D::PLANAR));
    table.column("Heel", "°", degrees(|rest| rest.heel));
    table.column("Trim", "°", degrees(|rest| rest.trim).filter(|_| !D::PLANAR));
    table.column(
        "Deepest",
        figures.length.name,
        rests.iter().map(|(rest, _)| Some(figures.bare_length(rest.draft?))),
    );
    table.column(
        "G above B",
        figures.length.name,
        rests.iter().map(|(rest, _)| Some(figures.bare_length(rest.bg))),
    );
    table.column("GM", figures.length.name, rests.iter().map(|(rest, _)| Some(figures.bare_length(rest.gm))));
    let tipping = |(rest, tipping): &(Rest<D>, f64)| {
        if rest.stability == Stability::Neutral {
            "neutral".to_owned()
        } else {
            fixed(tipping.to_degrees(), 2)
        }
    };
    table.column("Can be tipped", "°", rests.iter().map(|rest| Some(tipping(rest))));
    table.column("Swamped", "", rests.iter().map(|(rest, _)| rest.swamped.then(|| "yes".to_owned())));
    table
}
