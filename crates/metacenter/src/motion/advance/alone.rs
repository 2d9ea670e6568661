//! The step of one body in plain `f64`, with everything that a body can have. It is the reference for the lanes.

use super::body::{Body, Kinematics, Loading};
use super::burden::{Locks, carried};
use super::core::Core;
use super::fitted::{Air, fittings_response, supplied};
use super::given::{add_constant_drags, add_heave_mass};
use super::memory::Memory;
use super::mounting::Mounting;
use super::outcome::{Outcome, Report};
use super::rig;
use super::scratch::Scratch;
use super::situation::Situation;
use super::solved::{Radiated, Seakeeping};
use super::surroundings::Surroundings;
use super::under_way::UnderWay;
use crate::dimension::Solid;
use crate::error::Error;
use crate::hull::probes::Placed;
use crate::hull::{Hulls, Loaded, Surveyed, Wetted, is_outgrown};
use crate::law::buoyancy::{Afloat, Buoyancy, Displacer};
use crate::law::{Immersed, Potential, Response, Section, Sum, Term, Waterline, add_laws};
use crate::math::{Matrix3, Matrix6, Spatial, Vector};
use crate::motion::forces::Forces;
use crate::motion::state::BodyState;
use crate::step::{Equation, Mass, Step};
use crate::water::Water;
use glam::DVec3;

/// What a step comes to. What it has of lists is in the scratch.
#[derive(Default)]
pub(super) struct Found {
    pub outcome: Outcome<f64>,
    report: Report<f64>,
    pub load_velocity: Spatial<f64>,
    /// What a wave model has to remember, if one has had a part.
    pub radiated: Option<Radiated>,
    /// The hull's form, if that has been found anew, and p.
    pub loaded: Option<Loaded>,
    pub planing: f64,
    /// The equation's matrix and its answer, in the body's axes and relative to the current.
    pub matrix: Matrix6<f64>,
    pub velocity: Spatial<f64>,
    pub rotation: Matrix3<f64>,
    pub current: Vector<f64>,
    pub is_stiff: bool,
}

impl Found {
    pub fn forces(&self) -> Forces<Solid> {
        let mut forces = Forces::default();
        self.report.write(0, &self.outcome, &mut forces);
        forces
    }
}

/// Works a step out, and leaves the floater as it is.
#[inline(never)]
pub(super) fn find(
    core: &Core,
    state: &BodyState<Solid>,
    world: &Water,
    step: Step,
    scratch: &mut Scratch,
    found: &mut Found,
) -> Result<(), Error> {
    let step = step.with_extra_substeps(state.extra_substeps);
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
    if let Some(rig) = &core.rig {
        rig.fault.clone().map_or_else(|| rig::check(&rig.fittings, hull), Err)?;
    }
    let pool = world.holding(body.center.into());
    let at = Situation::new(&body, &shape, &core.memory, (world, pool), DVec3::ZERO, step);
    let (mut unknown, mut mass) = (at.unknown_force(), body.mass);
    if state.is_laden() {
        mass.carried = Some(carried(&at, state, core.load_velocity, &mut unknown));
    }
    scratch.aboard.clear();
    scratch.strip_masses.clear();
    found.load_velocity = body.velocity;
    let is_bare = core.liquids.is_none() && core.rig.is_none() && world.wind.is_none();
    if at.is_clear && is_bare && core.aboard.iter().all(|water| water.volume == 0.0) {
        found.outcome.memory = at.memory_after(found.outcome.total, unknown);
        return Ok(());
    }

    let (mounting, mut sum) = (Mounting::new(&at, state, pool.is_some()), Sum::NONE);
    let around = Surroundings::of(&mounting, core, scratch)?;
    let (mut under_way, mut loaded) = (None, None);
    if core.may_streamline() && !at.is_clear {
        let liquids = around.floodwater.as_ref().map_or(0.0, |flood| flood.mass.total);
        let load = state.attached.map_or(0.0, |load| load.mass) + state.loose_mass + liquids;
        let volume = ((body.mass.mass + load) / at.water.fluid.density()).min(hull.proportions.volume);
        loaded =
            is_outgrown(core.loaded.volume, volume, hull.proportions.volume).then(|| hull.loaded(volume));
        under_way = UnderWay::of(
            loaded.as_ref().unwrap_or(&core.loaded),
            hull,
            &mounting,
            &around,
            core.resistance.under_way,
        );
    }
    if let Some(under_way) = &under_way {
        scratch.strip_masses.clone_from(&core.strip_masses);
        under_way.add_bottom(&mut sum, &mounting, core.resistance.factors(), scratch)?;
        found.planing = under_way.planing;
    }
    let air = world.wind.map(|wind| Air::of(wind, &at));
    if let Some(air) = air {
        sum.add(Term::Wind, air.drag(&at, hull, around.sea.waterline));
    }
    if let Some(rig) = &core.rig {
        sum.add(Term::Fittings, fittings_response(rig, hull, &mounting, air, scratch)?);
    }
    let under_way = under_way.as_ref();
    Alone { at: &at, core, state, hulls: &hulls, around: &around, under_way, air, scratch }
        .solve(&mut sum, mass, unknown, found);
    if !found.outcome.total.dot(found.outcome.total).is_finite() {
        return Err(Error::Inconsistent { reason: "the body moves too fast for its forces to be found" });
    }
    if state.attached.is_some() {
        found.load_velocity += found.report.acceleration * step.dt;
    }
    found.loaded = loaded;
    Ok(())
}

struct Alone<'a> {
    at: &'a Situation<'a, f64>,
    core: &'a Core,
    state: &'a BodyState<Solid>,
    hulls: &'a Hulls<'a, f64>,
    around: &'a Surroundings<'a>,
    under_way: Option<&'a UnderWay<'a>>,
    air: Option<Air>,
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

    /// `sum` has the laws that need no wet panels.
    #[inline(always)]
    fn solve(&self, sum: &mut Sum<f64>, mut mass: Mass<f64>, unknown: Spatial<f64>, found: &mut Found) {
        let Self { at, core, state, around, .. } = *self;
        let (sea, per_second) = (&around.sea, at.step.dt.recip());
        let afloat = Afloat { turns: core.turns, ..at.afloat(self, sea.waterline, sea.strength) };
        let buoyancy = Buoyancy::new(&afloat, true);
        let survey = around.survey.as_ref();
        let (volume, moment) = at.displaced(&buoyancy.section, survey.filter(|_| core.probes.is_none()));
        let (fraction, run) = (volume / at.shape.volume, at.run(sea.surface_motion()));
        let stripwise = self.under_way.map_or(0.0, |under_way| under_way.stripwise);
        let seakeeping = core.solved.as_ref().and_then(|solved| {
            solved.near_rest(at, state, &core.hull, around.sea.waterline)?.beside_strips(stripwise)
        });
        let wet = self.immersed(buoyancy.section, run, fraction, seakeeping.as_ref());

        add_laws(sum, &wet);
        if let Some(under_way) = self.under_way {
            sum.add(Term::WaveDamping, under_way.wave_making(&wet, at.velocity));
        }
        let radiating = seakeeping.map(|model| model.add_laws(sum, &wet, core.resistance.factors(), volume));
        if !core.resistance.is_from_shape() && fraction > 0.0 {
            let mean_flow = survey.map(|survey| survey.mean_flow).unwrap_or_default();
            add_constant_drags(sum, (at, &wet, core), self.probes(), fraction, mean_flow);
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
            let mut allowed = at.memory.budget;
            let velocity = at.velocity + solved;
            if let Some(air) = self.air {
                allowed += air.supplied(sum.term(Term::Wind).at(velocity, Spatial::default()), at);
            }
            if let Some(rig) = &core.rig {
                allowed += supplied(rig, &self.scratch.acting, at, velocity, &|force| {
                    equation.work_of(force, solved)
                });
            }
            if let Some(locks) = &locks {
                // A body that is held at a speed is being towed.
                let lacking = mass.times(solved * per_second) - outside - equation.force(solved);
                allowed += equation.work_of(lacking - locks.free_part(lacking), solved).max(0.0);
            }
            (budget, is_overdrawn) = equation.audit(solved, allowed, held, at.energy_scale(volume), true);
            if is_overdrawn {
                (change, budget) = equation.slowed(solved, allowed);
            }
            entrained = entrained.within(budget);
        }
        if let Some(model) = &radiating {
            let spare = if around.is_moving { f64::INFINITY } else { budget - entrained.energy };
            found.radiated = Some(model.after(change, spare));
        }

        let (mut total, acceleration) = (equation.force(solved), change * per_second);
        let mut buoyant = buoyancy.force();
        if theta > 0.0 || is_overdrawn {
            // Whatever brings the body to that velocity is the buoyancy averaged over the step.
            let lacking = mass.times(acceleration) - outside - total;
            let lacking = locks.map_or(lacking, |locks| locks.free_part(lacking));
            (total, buoyant) = (total + lacking, buoyant + lacking);
        }
        let mut report = Report::new(buoyant, sum, at.velocity + solved, solved * per_second, &at.rotation);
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
        (found.outcome, found.report) = (Outcome { total, fraction, memory }, report);
        (found.matrix, found.velocity, found.is_stiff) = (equation.matrix, at.velocity + solved, theta > 0.0);
        (found.rotation, found.current) = (at.rotation, at.water.current.into());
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
            Some(model) => (model.leaves(core.resistance.factors()), model.drag_velocity(around.mean_flow())),
            None => (core.resistance.factors(), at.velocity),
        };
        if core.probes.is_some() && core.resistance.uses_shape() {
            section = self.hulls.under(waterline, true).0.about(at.body.center_of_gravity);
        }
        let fairing = self.under_way.map(|under_way| &under_way.fairing);
        let mut wet = match &around.survey {
            _ if !core.resistance.uses_shape() => {
                at.immersed(waterline.up, section, &Wetted::default(), factors)
            }
            Some(survey) => {
                let surveyed =
                    Surveyed { survey, panels: &around.panels, sampled: &self.scratch.sampled, fairing };
                at.immersed_in_waves(surveyed, section, (velocity, run, fraction), factors, true)
            }
            None => {
                let passage = at.passage((waterline, &section), velocity, run, fraction);
                let wetted = match fairing {
                    Some(fairing) => core.hull.faired(&passage, fairing),
                    None => self.hulls.wetted(&passage, true),
                };
                at.immersed(waterline.up, section, &wetted, factors)
            }
        };
        self.under_way.iter().for_each(|under_way| under_way.adjust(&mut wet));
        wet.surface_velocity = around.sea.surface_velocity;
        if core.resistance.heave_added_mass > 0.0 && fraction > 0.0 {
            add_heave_mass(&mut wet, core.resistance.heave_added_mass, at.waterline.up);
        }
        at.carry_momentum(&mut wet);
        wet
    }
}
