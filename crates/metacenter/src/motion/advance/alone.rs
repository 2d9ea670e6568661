//! The step of one body in plain `f64`, with everything that a body can have. It is the reference for the lanes.

use super::body::{Body, Kinematics, Loading};
use super::burden::{Locks, carried};
use super::core::Core;
use super::given::{add_constant_drags, add_heave_mass};
use super::memory::Memory;
use super::outcome::{Outcome, Report};
use super::scratch::Scratch;
use super::situation::Situation;
use super::solved::{Radiated, Seakeeping};
use super::surroundings::Surroundings;
use crate::dimension::Solid;
use crate::error::Error;
use crate::hull::probes::Placed;
use crate::hull::{Hulls, Surveyed, Wetted};
use crate::law::buoyancy::{Afloat, Buoyancy, Displacer};
use crate::law::{Immersed, Potential, Response, Section, Sum, Term, Waterline, add_laws};
use crate::math::{Spatial, Vector};
use crate::motion::forces::Forces;
use crate::motion::state::BodyState;
use crate::step::{Equation, Mass, Step};
use crate::water::Water;
use glam::DVec3;

/// An error leaves the floater as it was.
#[inline(never)]
pub(crate) fn step_alone(
    core: &mut Core,
    state: &BodyState<Solid>,
    world: &Water,
    step: Step,
    scratch: &mut Scratch,
) -> Result<Forces<Solid>, Error> {
    let (hull, list) = (&*core.hull, [Some(&*core.hull)]);
    let hulls = Hulls::new(hull.cuboid.unwrap_or_default(), hull.cuboid.is_none().into(), &list);
    let mut shape = hulls.proportions;
    if let Some(probes) = &core.probes {
        (shape.volume, shape.radius) = (probes.volume, shape.radius.max(probes.reach(hull.middle)));
    }
    if core.probes.is_some() || state.attached.is_some() || core.liquids.is_some() {
        // Those are given in the shape's own axes, which therefore have to stay.
        shape.spoke = Vector::default();
    }
    let body = Body::new(&Kinematics::of(state), &Loading::of(state, hull.middle), &shape, world);
    if !body.is_sound || state.is_laden() {
        state.check()?;
    }
    let at = Situation::new(
        &body,
        &shape,
        &core.memory,
        (world, world.holding(body.center.into())),
        DVec3::ZERO,
        step,
    );
    let (mut unknown, mut mass) = (at.unknown_force(), body.mass);
    if state.is_laden() {
        mass.carried = Some(carried(&at, state, core.load_velocity, &mut unknown));
    }

    let (mut outcome, mut report, mut radiated) = (Outcome::default(), Report::default(), None);
    if at.is_clear && core.liquids.is_none() && core.aboard.iter().all(|water| water.volume == 0.0) {
        outcome.memory = at.memory_after(outcome.total, unknown);
    } else {
        let around = Surroundings::of(&at, core, scratch)?;
        (outcome, report) = Alone { at: &at, core, state, hulls: &hulls, around: &around, scratch }.solve(
            mass,
            unknown,
            &mut radiated,
        );
        if !outcome.total.dot(outcome.total).is_finite() {
            return Err(Error::Inconsistent { reason: "the body moves too fast for its forces to be found" });
        }
        core.aboard.iter_mut().zip(&scratch.aboard).for_each(|(water, next)| *water = *next);
    }
    core.memory = outcome.memory;
    core.solved.iter_mut().for_each(|solved| solved.remember(radiated.as_ref()));
    core.load_velocity =
        if state.attached.is_some() { body.velocity + report.acceleration * step.dt } else { body.velocity };
    let mut forces = Forces::default();
    report.write(0, &outcome, &mut forces);
    Ok(forces)
}

struct Alone<'a> {
    at: &'a Situation<'a, f64>,
    core: &'a Core,
    state: &'a BodyState<Solid>,
    hulls: &'a Hulls<'a, f64>,
    around: &'a Surroundings<'a>,
    scratch: &'a Scratch,
}

/// In its model: by its probes if it has them, and else by its shape.
impl Displacer<f64> for Alone<'_> {
    #[inline(always)]
    fn under(&self, waterline: Waterline<f64>, _: bool) -> (Section<f64>, f64) {
        let Some(probes) = self.probes() else { return self.hulls.under(waterline, true) };
        let (cut, depth_integral) = probes.under(&waterline.into());
        (cut.into(), depth_integral)
    }

    fn limits(&self) -> (f64, f64) {
        if self.core.probes.is_some() { (f64::INFINITY, f64::INFINITY) } else { self.hulls.limits() }
    }
}

impl Alone<'_> {
    #[inline(always)]
    fn probes(&self) -> Option<Placed<'_>> {
        let set = self.core.probes.as_deref()?;
        Some(Placed {
            set,
            each: &self.scratch.probed,
            center_of_gravity: self.at.body.center_of_gravity.into(),
        })
    }

    /// Leaves in `radiated` what a wave model has to remember, if one has had a part.
    #[inline(always)]
    fn solve(
        &self,
        mut mass: Mass<f64>,
        unknown: Spatial<f64>,
        radiated: &mut Option<Radiated>,
    ) -> (Outcome<f64>, Report<f64>) {
        let Self { at, core, state, around, .. } = *self;
        let (sea, per_second) = (&around.sea, at.step.dt.recip());
        let afloat = Afloat { turns: core.turns, ..at.afloat(self, sea.waterline, sea.strength) };
        let buoyancy = Buoyancy::new(&afloat, true);
        let survey = around.survey.as_ref();
        let (volume, moment) = at.displaced(&buoyancy.section, survey.filter(|_| core.probes.is_none()));
        let (fraction, run) = (volume / at.shape.volume, at.run(sea.surface_motion()));
        let seakeeping =
            core.solved.as_ref().and_then(|solved| solved.near_rest(at, state, &core.hull, around));
        let wet = self.immersed(buoyancy.section, run, fraction, seakeeping.as_ref());

        let mut sum = Sum::NONE;
        add_laws(&mut sum, &wet);
        let radiating =
            seakeeping.map(|model| model.add_laws(&mut sum, &wet, core.resistance.factors(), volume));
        if !core.resistance.is_from_shape() && fraction > 0.0 {
            let mean_flow = survey.map(|survey| survey.mean_flow).unwrap_or_default();
            add_constant_drags(&mut sum, (at, &wet, core), self.probes(), fraction, mean_flow);
        }
        let mut outside = (at.body.known + at.memory.lasting(unknown)).turned_back(&at.rotation);
        if let Some(flood) = &around.floodwater {
            // Water that comes aboard has to be brought up to the body's speed.
            sum.add(
                Term::PressureDrag,
                Response::damper((flood.arriving * per_second).matrix(), Some(sea.surface_motion())),
            );
            (mass.carried, outside) =
                (Some(flood.mass.matrix() + mass.carried.unwrap_or_default()), outside + flood.weight);
        }

        if let Some(survey) = survey.filter(|_| core.probes.is_none()) {
            let extra = at.waterline.up * ((volume - buoyancy.section.volume) * wet.density * wet.gravity);
            let added_mass = sum.term(Term::AddedMass).added_mass.unwrap_or_default();
            let remainder =
                if core.turns { at.wave_remainder(survey, &added_mass) } else { Spatial::along(extra) };
            sum.add(Term::Buoyancy, Response::steady(remainder));
        }

        let mut equation = Equation::new(&buoyancy, &sum.total(), &mass, at.velocity, outside, at.step);
        equation.surface = sea.surface_motion();
        let locks = (state.is_locked() || !core.turns).then(|| Locks::of(state, core.turns, &at.rotation));
        locks.iter().for_each(|locks| locks.hold(&mut equation.matrix));
        let (explicit, theta) = equation.solve(true);
        let solved = if theta > 0.0 { equation.solve_stiff(theta) } else { explicit };
        let (mut entrained, mut change, mut budget, mut is_overdrawn) =
            (at.entrained(&wet, solved), solved, 0.0, false);
        if !around.is_moving {
            let held =
                radiating.as_ref().map_or(entrained.energy, |model| entrained.energy + model.energy(solved));
            (budget, is_overdrawn) =
                equation.audit(solved, at.memory.budget, held, at.energy_scale(volume), true);
            if is_overdrawn {
                (change, budget) = equation.slowed(solved, at.memory.budget);
            }
            entrained = entrained.within(budget);
        }
        if let Some(model) = &radiating {
            let spare = if around.is_moving { f64::INFINITY } else { budget - entrained.energy };
            *radiated = Some(model.after(change, spare));
        }

        let (mut total, acceleration) = (equation.force(solved), change * per_second);
        let mut buoyant = buoyancy.force();
        if theta > 0.0 || is_overdrawn {
            // Whatever brings the body to that velocity is the buoyancy averaged over the step.
            let lacking = mass.times(acceleration) - outside - total;
            let lacking = locks.map_or(lacking, |locks| locks.free_part(lacking));
            (total, buoyant) = (total + lacking, buoyant + lacking);
        }
        let mut report = Report::new(buoyant, &sum, at.velocity + solved, solved * per_second, &at.rotation);
        (report.acceleration, report.center_of_buoyancy) =
            (acceleration.turned(&at.rotation), at.center_of_buoyancy(volume, moment));
        if let Some(flood) = &around.floodwater {
            let aboard = flood.weight - flood.mass.matrix().times(acceleration);
            (total, report.water_aboard) = (total + aboard, aboard.turned(&at.rotation));
        }
        // Attached bodies get their share directly. Were it sent through a contact that then slipped, it would
        // fling a light body away.
        if let Some(load) = state.attached_mass() {
            total = total - load.times(acceleration);
        }
        total = total.turned(&at.rotation);
        if !core.turns {
            total.angular = Vector::default();
            report.drop_torques();
        }
        let memory = Memory { entrained, budget, run, was_wet: 1.0, ..at.memory_after(total, unknown) };
        (Outcome { total, fraction, memory }, report)
    }

    #[inline(always)]
    fn immersed(
        &self,
        mut section: Section<f64>,
        run: Vector<f64>,
        fraction: f64,
        seakeeping: Option<&Seakeeping>,
    ) -> Immersed<f64> {
        let Self { at, core, around, .. } = *self;
        let waterline = around.survey.map_or(at.waterline, |survey| survey.waterline);
        let (factors, velocity) = match seakeeping {
            Some(model) => (model.leaves(core.resistance.factors()), model.drag_velocity(around)),
            None => (core.resistance.factors(), at.velocity),
        };
        if core.probes.is_some() && core.resistance.uses_shape() {
            section = self.hulls.under(waterline, true).0.about(at.body.center_of_gravity);
        }
        let mut wet = match &around.survey {
            _ if !core.resistance.uses_shape() => {
                at.immersed(waterline.up, section, &Wetted::default(), factors)
            }
            Some(survey) => {
                let surveyed = Surveyed { survey, panels: &around.panels, sampled: &self.scratch.sampled };
                at.immersed_in_waves(surveyed, section, (velocity, run, fraction), factors, true)
            }
            None => at.immersed(
                waterline.up,
                section,
                &self.hulls.wetted(&at.passage((waterline, &section), velocity, run, fraction), true),
                factors,
            ),
        };
        wet.surface_velocity = around.sea.surface_velocity;
        if core.resistance.heave_added_mass > 0.0 && fraction > 0.0 {
            add_heave_mass(&mut wet, core.resistance.heave_added_mass, at.waterline.up);
        }
        at.carry_momentum(&mut wet);
        wet
    }
}
