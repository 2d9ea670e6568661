//! How a body floats, in words and figures.

use crate::figures::{angle, fixed, mass, percent};
use crate::sheet::{Sheet, Table};
use crate::subject::Subject;
use metacenter::{Body, Dimension, Error, Rest, Stability};

/// An angle that prints as zero.
const LEVEL: f64 = 5e-4 * std::f64::consts::PI / 180.0;

/// How a body floats, from upright.
pub struct Flotation<'a, D: Dimension> {
    pub subject: &'a Subject<D>,
    pub body: &'a Body<D>,
    pub rest: Rest<D>,
    pub upright_gm: Option<f64>,
    pub spare_load: f64,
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

pub fn load_sheet<D: Dimension>(subject: &Subject<D>, body: &Body<D>) -> Sheet {
    let mut sheet = Sheet::default();
    sheet.row("Mass", mass(body.mass()));
    sheet.row("Centre of gravity, G", subject.figures.point(body.center_of_gravity()));
    sheet.row("Fluid", subject.fluid_name());
    sheet
}

pub fn draft<D: Dimension>(subject: &Subject<D>, rest: &Rest<D>) -> Option<f64> {
    Some(subject.draft(&rest.surface?, rest.draft?))
}

fn leaning(radians: f64, positive: &str, negative: &str) -> String {
    match radians {
        _ if radians.abs() < LEVEL => "0°".to_owned(),
        _ => format!("{} {}", angle(radians.abs()), if radians > 0.0 { positive } else { negative }),
    }
}

impl<'a, D: Dimension> Flotation<'a, D> {
    pub fn of(subject: &'a Subject<D>, body: &'a Body<D>) -> Result<Self, Error> {
        let (rest, spare_load) = (body.rest_in(subject.fluid)?, body.spare_load_in(subject.fluid)?);
        Ok(Self { subject, body, rest, spare_load, upright_gm: body.upright_gm_in(subject.fluid).ok() })
    }

    fn heel(&self) -> String {
        let (positive, negative) =
            if D::PLANAR { ("clockwise", "anticlockwise") } else { ("to starboard", "to port") };
        leaning(self.rest.heel, positive, negative)
    }

    fn trim(&self) -> String {
        leaning(self.rest.trim, "bow down", "stern down")
    }

    pub fn verdict(&self) -> String {
        let (rest, figures) = (&self.rest, self.subject.figures);
        let degrees = rest.tilt.to_degrees();
        let pose = match () {
            _ if degrees > 179.5 => "upside down".to_owned(),
            _ if degrees > 100.0 => format!("capsized, {} from upright", angle(rest.tilt)),
            _ if degrees > 80.0 => "on its side".to_owned(),
            _ if degrees < 0.5 => "upright".to_owned(),
            _ if rest.trim.abs() < 0.1 * rest.heel.abs() => format!("heeled {}", self.heel()),
            _ if rest.heel.abs() < 0.1 * rest.trim.abs() => format!("trimmed {}", self.trim()),
            _ => format!("tilted {} from upright", angle(rest.tilt)),
        };
        let floats = match draft(self.subject, rest) {
            Some(draft) => {
                format!(
                    "It floats {pose}, with a draft of {} and {} under water.",
                    figures.length(draft),
                    percent(rest.submerged_fraction)
                )
            }
            None => format!("It hovers {pose}: it weighs just what it displaces, so it stays at any depth."),
        };
        let floats = match rest.freeboard {
            _ if rest.swamped => format!("{floats}\nIt is swamped: water has come over its rim."),
            Some(freeboard) => format!(
                "{floats}\nIt is dry inside, with {} of freeboard, and can carry {} more.",
                figures.length(freeboard),
                mass(self.spare_load)
            ),
            None => floats,
        };
        let stability = match rest.stability {
            Stability::Stable => format!("is stable, with a GM of {}", figures.length(rest.gm)),
            Stability::Neutral => "is neutral: turned the right way, it stays there".to_owned(),
        };
        match self.upright_gm {
            Some(gm) if gm < 0.0 => format!(
                "{floats}\nUpright is unstable (GM {}). The pose it rolls to {stability}.",
                figures.length(gm)
            ),
            _ => format!("{floats}\nIt {stability}."),
        }
    }

    pub fn sheet(&self) -> Sheet {
        let (rest, figures) = (&self.rest, self.subject.figures);
        let mut sheet = Sheet::default();
        sheet.maybe("Draft", draft(self.subject, rest).map(|draft| figures.length(draft)));
        sheet.maybe("Freeboard to the rim", rest.freeboard.map(|height| figures.length(height)));
        sheet.row("Can carry a further", mass(self.spare_load));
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
        "Draft",
        figures.length.name,
        rests.iter().map(|(rest, _)| Some(figures.bare_length(draft(subject, rest)?))),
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
