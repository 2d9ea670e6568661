//! Limiting KG: how high G may be.

use crate::criteria::{Check, CriteriaSet};
use crate::error::{Error, require};
use crate::vessel::Vessel;
use glam::DVec3;
use metacenter::Trim;
use metacenter::inclining::root;
use rayon::prelude::*;

/// The search goes down from M in steps that grow from the first to the second of these shares of M's height.
const STEPS: [f64; 2] = [0.04, 0.1];
/// The share of that height to which the limit is found.
const TOLERANCE: f64 = 5e-6;

/// The highest G that passes at one displacement.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limit {
    /// In kg.
    pub displacement: f64,
    /// From the baseline, with the ship level.
    pub draft: f64,
    /// Compare it with KG plus the free-surface correction. There is none if no G above the keel passes.
    pub max_kg: Option<f64>,
    /// The GM that goes with it.
    pub min_gm: Option<f64>,
    /// The criterion that fails just above it; or, with no limit, the one that fails worst with G at the keel.
    pub governing: Check,
}

/// The criterion with the least margin, for one height of G.
struct Trial {
    kg: f64,
    worst: Check,
}

/// As a share of what is required, so that criteria can be compared.
fn relative_margin(check: &Check) -> f64 {
    check.margin().map_or(-1.0, |margin| margin / check.required.abs().max(1e-3))
}

impl Vessel {
    /// The limit at each of these displacements in kg, with G over the level B, free trim and no liquids.
    pub fn limits(&self, displacements: &[f64], sets: &[CriteriaSet]) -> Result<Vec<Limit>, Error> {
        self.criteria_of(sets)?;
        displacements.par_iter().map(|&mass| self.limit(mass, sets)).collect::<Vec<_>>().into_iter().collect()
    }

    fn limit(&self, displacement: f64, sets: &[CriteriaSet]) -> Result<Limit, Error> {
        let hull = self.hull();
        let (surface, level) = hull.displaced(displacement, self.fluid)?.level(hull.up.into())?;
        let [lcb, tcb, kb] = hull.locate(level.center_of_buoyancy.unwrap_or_default());
        let km = kb + level.waterplane_moment(hull.port.into(), hull.port.into()) / level.volume;
        let [low, high] = hull.shape().bounds().map(|corner| hull.locate(corner)[2]);
        let trial = |kg: f64| {
            let checks = self
                .load_solid(displacement, DVec3::from(hull.point([lcb, tcb, kg])))?
                .check(sets, Trim::Free)?;
            let worst = checks.into_iter().min_by(|a, b| relative_margin(a).total_cmp(&relative_margin(b)));
            Ok(Trial { kg, worst: worst.ok_or(Error::Invalid("there are no criteria to meet".into()))? })
        };
        // A very light raft has its M far above anything that could be aboard.
        let (keel, start) = (low.min(high), km.min(2.0 * hull.size()));
        let (passing, failing) = bracket([keel, start, 5.0 * hull.size()], &trial)?;
        let (max_kg, failing) = match passing {
            Some(passing) => narrow(passing, failing, TOLERANCE * (start - keel), &trial)
                .map(|(kg, above)| (Some(kg), above))?,
            None => (None, failing),
        };
        let draft = surface.waterline() - hull.baseline();
        Ok(Limit { displacement, draft, max_kg, min_gm: max_kg.map(|kg| km - kg), governing: failing.worst })
    }
}

/// The highest trial that passes, and the one above it. It goes down from `start` and not up from the keel, since a
/// ship can also be too stiff.
fn bracket(
    [keel, start, highest]: [f64; 3],
    trial: &impl Fn(f64) -> Result<Trial, Error>,
) -> Result<(Option<Trial>, Trial), Error> {
    let (mut last, [mut step, longest]) = (trial(start)?, STEPS.map(|share| share * (start - keel)));
    while last.worst.pass {
        require!(last.kg < highest, "these criteria are met however high G is, so they set no limit");
        let next = trial((last.kg + step).min(highest))?;
        if !next.worst.pass {
            return Ok((Some(last), next));
        }
        (last, step) = (next, 2.0 * step);
    }
    while last.kg > keel {
        let next = trial((last.kg - step).max(keel))?;
        if next.worst.pass {
            return Ok((Some(next), last));
        }
        (last, step) = (next, longest.min(2.0 * step));
    }
    Ok((None, last))
}

/// A height that passes, and a trial that fails within `tolerance` above it. False position is quick where the margin
/// is smooth, and halving closes in where it jumps.
fn narrow(
    mut passing: Trial,
    mut failing: Trial,
    tolerance: f64,
    trial: &impl Fn(f64) -> Result<Trial, Error>,
) -> Result<(f64, Trial), Error> {
    let [low, high] = [&passing, &failing].map(|end| (end.kg, relative_margin(&end.worst)));
    let guess =
        root(low, high, tolerance, |kg| Ok(trial(kg).map_or(-1.0, |found| relative_margin(&found.worst))))?;
    let mut guesses = [guess - 0.45 * tolerance, guess + 0.45 * tolerance].into_iter();
    while failing.kg - passing.kg > tolerance {
        let inside = guesses.find(|&kg| passing.kg < kg && kg < failing.kg);
        let next = trial(inside.unwrap_or(passing.kg.midpoint(failing.kg)))?;
        (passing, failing) = if next.worst.pass { (next, failing) } else { (passing, next) };
    }
    Ok((passing.kg, failing))
}
