//! Criteria: which were asked for, and how they came out.

use crate::attitude::is_capsized;
use crate::figures::{fixed, rounded};
use crate::load::Load;
use crate::sheet::Table;
use crate::subject::Subject;
use crate::vessel;
use anyhow::{Context, Result};
use metacenter::{Dimension, Embed, Trim};
use metacenter_vessel::{Check, Condition, CriteriaSet, Weight};
use serde_json::{Value, json};

pub const HOW_JUDGED: &str = "Each is taken on its worse side, with the curve ended where it takes water.";
pub const NO_APPROVAL: &str = "This check is a design aid, and no approval.";

/// Built-in sets and files, separated by commas. One that is named twice counts once.
pub fn sets(list: &str) -> Result<Vec<CriteriaSet>> {
    let mut sets = Vec::new();
    for name in list.split(',') {
        let set = CriteriaSet::open(name.trim())?;
        sets.extend((!sets.contains(&set)).then_some(set));
    }
    Ok(sets)
}

pub struct Judged {
    pub checks: Vec<Check>,
    /// Whether they are the IMO general criteria and no others.
    is_general: bool,
    /// What becomes of a ship that meets them all and is lost anyway.
    pub loss: Option<&'static str>,
}

/// Angles in degrees.
fn figures_of(check: &Check) -> ([Option<f64>; 3], &'static str) {
    match check.unit {
        "rad" => {
            let (required, actual) =
                (rounded(check.required.to_degrees(), 12), check.actual.map(f64::to_degrees));
            ([Some(required), actual, check.margin().map(f64::to_degrees)], "°")
        }
        unit => ([Some(check.required), check.actual, check.margin()], unit),
    }
}

impl Judged {
    pub fn of<D: Dimension>(
        subject: &Subject<D>,
        load: &Load<D>,
        sets: &[CriteriaSet],
        trim: Trim,
    ) -> Result<Self> {
        let is_general = *sets == [CriteriaSet::open("imo")?];
        let checks = match &load.loading {
            Some((loading, _)) => loading.check(sets, trim)?,
            None if is_general => {
                load.body.imo_criteria_in(subject.fluid, trim)?.into_iter().map(Check::from).collect()
            }
            None => {
                let mut bare = vessel::of(subject).context("--criteria, other than imo")?.into_owned();
                bare.weights.push(Weight::new(
                    "load",
                    load.body.mass(),
                    load.body.center_of_gravity().to_3d(),
                ));
                bare.load(&Condition::default())?.check(sets, trim)?
            }
        };
        let loss = match load.body.rest_in(subject.fluid) {
            Ok(rest) if is_capsized(&rest) => Some("capsizes"),
            Ok(rest) if rest.surface.is_none() && load.loading.is_some() => Some("is awash"),
            Ok(rest) if rest.swamped || rest.freeboard.is_some_and(|height| height < 0.0) => Some("floods"),
            Err(metacenter::Error::Sinks { .. }) => Some("sinks"),
            _ => None,
        };
        Ok(Self { loss: loss.filter(|_| checks.iter().all(|check| check.pass)), checks, is_general })
    }

    pub fn fails(&self) -> usize {
        self.checks.iter().filter(|check| !check.pass).count()
    }

    pub fn passes(&self) -> bool {
        self.fails() == 0 && self.loss.is_none()
    }

    /// With no full stop.
    pub fn verdict(&self) -> String {
        let kind = if self.is_general { "IMO general criteria" } else { "criteria" };
        if let Some(loss) = self.loss {
            return format!("It FAILS because it {loss}, which these criteria do not measure");
        }
        match (self.fails(), self.checks.len()) {
            (0, 1) => "It meets the criterion".to_owned(),
            (_, 1) => "It fails the criterion".to_owned(),
            (0, all) => format!("It meets all {all} {kind}"),
            (fails, all) => format!("It fails {fails} of the {all} {kind}"),
        }
    }

    pub fn table(&self) -> Table {
        let (checks, mut table) = (&self.checks, Table::default());
        let figure = |check: &Check, place: usize| figures_of(check).0[place].map(|value| fixed(value, 3));
        let has_maximum = checks.iter().any(|check| check.is_maximum);
        let bound =
            |check: &Check| if has_maximum { ["≥ ", "≤ "][usize::from(check.is_maximum)] } else { "" };
        table.names(
            if self.is_general { "IMO criterion" } else { "Criterion" },
            checks.iter().map(|check| &*check.name),
        );
        table.column(
            "Required",
            "",
            checks.iter().map(|check| Some(bound(check).to_owned() + &figure(check, 0)?)),
        );
        table.column(
            "Actual",
            "",
            checks.iter().map(|check| figure(check, 1).or(Some("no balance".to_owned()))),
        );
        table.column("Margin", "", checks.iter().map(|check| figure(check, 2)));
        table.column("Unit", "", checks.iter().map(|check| Some(figures_of(check).1.to_owned())));
        table.column(
            "Result",
            "",
            checks.iter().map(|check| Some(if check.pass { "pass" } else { "FAIL" }.to_owned())),
        );
        table
    }

    pub fn json(&self) -> Value {
        let row = |check: &Check| {
            let ([required, actual, margin], unit) = figures_of(check);
            json!({
                "id": check.id,
                "name": check.name,
                "required": required,
                "actual": actual,
                "margin": margin,
                "unit": unit.replace('°', "deg"),
                "pass": check.pass,
                "is_maximum": check.is_maximum,
            })
        };
        self.checks.iter().map(row).collect()
    }
}
