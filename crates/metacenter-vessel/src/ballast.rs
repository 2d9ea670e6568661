//! The least ballast that gives a wanted heel, trim and draft.
//!
//! Held at that heel and trim, the ship has to have no moment about either level axis. A little more liquid acts at the
//! middle of its surface, and the buoyancy that it calls up acts at the centre of flotation. So each round solves a
//! linear programme for the change in the fills, as Newton's method would.

use crate::compartment::Compartment;
use crate::error::{Error, require};
use crate::vessel::{Condition, FreeSurface, Vessel};
use glam::{DQuat, DVec3};
use metacenter::solid::Plane;
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use std::f64::consts::FRAC_PI_4;

const MOST_ROUNDS: u32 = 80;
/// What it costs to miss the target, beside the mass that would make up the miss at a lever of the ship's own size.
const PENALTY: f64 = 1e4;
/// In radians, and in lengths of the ship.
const MET: f64 = 1e-6;

/// How a ship should float. The default is level, at any draft.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// Starboard down.
    pub heel: f64,
    /// Bow down.
    pub trim: f64,
    /// Half way between the perpendiculars.
    pub draft: Option<f64>,
}

/// The answer to a [`Target`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ballast {
    /// Whether the ship rests as was asked. If not, the fills are the nearest that were found.
    pub solved: bool,
    /// The condition, with the new fills.
    pub condition: Condition,
}

/// The ship, held at the target's heel and trim.
#[derive(Clone, Copy)]
struct Held<'a> {
    vessel: &'a Vessel,
    up: DVec3,
    /// The level axes, each over the size of the ship.
    levers: [DVec3; 2],
    /// That which gives the draft.
    mass: Option<f64>,
}

impl Vessel {
    /// The least mass in the compartments named, in place of their fills, that meets the target.
    pub fn ballast(&self, condition: &Condition, using: &[&str], target: Target) -> Result<Ballast, Error> {
        let mut tanks = using.iter().map(|name| self.place_of(name)).collect::<Result<Vec<_>, _>>()?;
        tanks.sort_unstable();
        tanks.dedup();
        require!(!tanks.is_empty(), "name at least one compartment to ballast with");
        let (held, mut empty) = (Held::new(self, target)?, self.fills_of(condition)?);
        tanks.iter().for_each(|&tank| empty[tank] = 0.0);
        let attempt = |mass: Option<f64>| {
            let condition = Held { mass, ..held }.balanced(condition, empty.clone(), &tanks)?;
            Ok(Ballast { solved: self.rests_at(&condition, target)?, condition })
        };
        let least = attempt(held.mass)?;
        if least.solved || target.draft.is_some() {
            return Ok(least);
        }
        // The least mass may balance a ship that lolls away from that balance, and more may steady it.
        let room: f64 = tanks
            .iter()
            .map(|&tank| self.compartments[tank].capacity() * self.compartments[tank].density())
            .sum();
        Ok(lightest(self.load(&least.condition)?.body().mass(), room, |mass| attempt(Some(mass)))?
            .unwrap_or(least))
    }

    fn rests_at(&self, condition: &Condition, target: Target) -> Result<bool, Error> {
        Ok(self.load(condition)?.body().rest_in(self.fluid).is_ok_and(|rest| {
            let draft = rest
                .surface
                .and_then(|surface| self.hull().drafts(&surface))
                .map_or(f64::MAX, |drafts| drafts.mid);
            let deeper = target.draft.map_or(0.0, |wanted| (draft - wanted) / self.hull().size());
            DVec3::new(rest.heel - target.heel, rest.trim - target.trim, deeper).abs().max_element() < MET
                && !rest.swamped
        }))
    }
}

/// The attempt that is solved with the least mass above `start`, within `room` of it.
fn lightest(
    start: f64,
    room: f64,
    attempt: impl Fn(f64) -> Result<Ballast, Error>,
) -> Result<Option<Ballast>, Error> {
    let (mut mass, mut step, mut best) = (start, room / 16.0, None);
    // Even steps until one is solved, and then ever shorter ones.
    while mass < start + room * (1.0 - 1e-9) && step > 1e-5 * room {
        let next = attempt(mass + step)?;
        (mass, best) = if next.solved { (mass, Some(next)) } else { (mass + step, best) };
        step *= if best.is_some() { 0.5 } else { 1.0 };
    }
    Ok(best)
}

impl<'a> Held<'a> {
    fn new(vessel: &'a Vessel, Target { heel, trim, draft }: Target) -> Result<Self, Error> {
        require!(
            heel.abs() < FRAC_PI_4 && trim.abs() < FRAC_PI_4,
            "the heel and the trim must each be under 45°"
        );
        let hull = vessel.hull();
        let to_ship = DQuat::from_axis_angle(hull.forward, -heel) * DQuat::from_axis_angle(hull.port, -trim);
        let (up, [aft, forward]) = (to_ship * hull.up, hull.perpendiculars());
        let mass_at = |draft: f64| {
            let surface =
                Plane::new(up.into(), up.dot(hull.point([aft.midpoint(forward), 0.0, draft]).into()))?;
            let wet = hull.shape().immerse(&surface);
            require!(
                wet.waterplane_area > 0.0,
                "at a draft of {draft} m the hull is wholly under, or clear of the water"
            );
            Ok(wet.volume * vessel.fluid.density())
        };
        let levers = [hull.port, hull.forward].map(|axis| to_ship * axis / hull.size());
        Ok(Self { vessel, up, levers, mass: draft.map(mass_at).transpose()? })
    }

    /// The condition with these tanks filled so that there is no moment, or else as little as can be.
    fn balanced(
        &self,
        condition: &Condition,
        mut fills: Vec<f64>,
        tanks: &[usize],
    ) -> Result<Condition, Error> {
        let with = |fills: &[f64]| {
            let named = self
                .vessel
                .compartments
                .iter()
                .zip(fills)
                .map(|(compartment, &fill)| (compartment.name().to_owned(), fill));
            Condition { fills: named.filter(|named| named.1 > 0.0).collect(), ..condition.clone() }
        };
        // A fill that swings to and fro has a best value in between, so its steps are shortened.
        let (mut longest, mut last) = (vec![1.0_f64; tanks.len()], vec![0.0; tanks.len()]);
        for _ in 0..MOST_ROUNDS {
            let Some(steps) = self.steps(&with(&fills), tanks, &longest)? else { break };
            for (index, (&tank, &step)) in tanks.iter().zip(&steps).enumerate() {
                longest[index] *= if step * last[index] < 0.0 { 0.5 } else { 1.0 };
                fills[tank] = Some((fills[tank] + step).min(1.0)).filter(|&fill| fill > 1e-10).unwrap_or(0.0);
            }
            if steps.iter().all(|step| step.abs() < 1e-10) {
                break;
            }
            last = steps;
        }
        Ok(with(&fills))
    }

    /// The change in the fill of each tank, or `None` if the ship sinks.
    fn steps(
        &self,
        condition: &Condition,
        tanks: &[usize],
        longest: &[f64],
    ) -> Result<Option<Vec<f64>>, Error> {
        let (vessel, loading) = (self.vessel, self.vessel.load(condition)?);
        let (hull, mass, shifts) =
            (vessel.hull(), loading.body().mass(), vessel.free_surface == FreeSurface::Shift);
        let Ok(displaced) = hull.displaced(mass, vessel.fluid) else { return Ok(None) };
        let afloat = displaced.level(self.up.into())?.1;
        let Some((buoyancy, flotation)) = afloat.center_of_buoyancy.zip(afloat.center_of_flotation) else {
            return Ok(None);
        };
        let level = |compartment: &Compartment, fill: f64| -> Result<_, Error> {
            Ok(compartment.liquid(fill)?.level(if shifts { self.up } else { hull.up }.into())?.1)
        };
        let mut gravity = DVec3::from(loading.body().center_of_gravity());
        for (compartment, liquid) in loading.liquids() {
            if let Some((from, to)) = liquid.center.zip(level(compartment, liquid.fill)?.center_of_buoyancy) {
                gravity += (DVec3::from(to) - DVec3::from(from)) * (liquid.mass / mass);
            }
        }
        gravity += vessel.virtual_shift(self.up) * loading.free_surface_correction();
        let [to_port, ahead] = self.levers.map(|lever| lever.dot(gravity - DVec3::from(buoyancy)));
        let misses = [to_port, ahead, self.mass.map_or(0.0, |wanted| 1.0 - wanted / mass)];

        let liquids: Vec<_> = loading.liquids().collect();
        let column = |(&tank, &longest): (&usize, &f64)| {
            let (compartment, fill) = (liquids[tank].0, liquids[tank].1.fill);
            let surface = level(compartment, fill.clamp(1e-6, 1.0 - 1e-6))?.center_of_flotation;
            let arm = DVec3::from(surface.unwrap_or(compartment.shape().centroid())) - DVec3::from(flotation);
            let share = compartment.capacity() * compartment.density() / mass;
            let effects = [self.levers[0].dot(arm), self.levers[1].dot(arm), f64::from(self.mass.is_some())];
            Ok(Column { share, effects, bounds: (-fill.min(longest), (1.0 - fill).min(longest)) })
        };
        Ok(least_change(&tanks.iter().zip(longest).map(column).collect::<Result<Vec<_>, Error>>()?, misses))
    }
}

/// One tank in the linear programme.
struct Column {
    /// The mass that fills it, over the ship's.
    share: f64,
    /// On each of the three misses, for a unit of that.
    effects: [f64; 3],
    /// On the change in its fill.
    bounds: (f64, f64),
}

/// The changes that cancel the misses with the least mass, or else leave the least of them.
fn least_change(columns: &[Column], misses: [f64; 3]) -> Option<Vec<f64>> {
    // The solver's tolerances are absolute, so masses are in millionths of the ship's.
    const UNIT: f64 = 1e6;
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let scale = |column: &Column| UNIT * column.share;
    let masses: Vec<_> = columns
        .iter()
        .map(|column| {
            problem.add_var(1.0, (column.bounds.0 * scale(column), column.bounds.1 * scale(column)))
        })
        .collect();
    for (row, miss) in misses.into_iter().enumerate() {
        let slack = [1.0, -1.0].map(|sign| (problem.add_var(PENALTY, (0.0, f64::INFINITY)), sign));
        let effects = masses.iter().zip(columns).map(|(&mass, column)| (mass, column.effects[row]));
        let terms: Vec<_> = effects.filter(|term| term.1.abs() > 1e-10).chain(slack).collect();
        problem.add_constraint(terms, ComparisonOp::Eq, -UNIT * miss);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    Some(masses.iter().zip(columns).map(|(&mass, column)| solution.var_value(mass) / scale(column)).collect())
}
