//! One step of one body, from its state to the water's force on it.

use super::drag::Wet;
use super::floater::Setup;
use super::flooding::Aboard;
use super::ledger::Ledger;
use super::lift::{Lift, Source};
use super::memory::{LastStep, Memory, Wake, sizes_of};
use super::rigid::Rigid;
use super::solve::{Problem, implicitness};
use super::spatial::{Damper, Six};
use super::state::Step;
use super::surroundings::{Scratch, Surroundings};
use crate::error::Error;
use crate::water::Water;
use glam::DVec3;

/// In the world's axes, about G.
#[derive(Default)]
pub(crate) struct Terms {
    pub total: Six,
    pub buoyancy: Six,
    pub pressure_drag: Six,
    pub skin_friction: Six,
    pub linear_drag: Six,
    pub wave_damping: Six,
    pub added_mass: Six,
    pub water_aboard: Six,
    pub acceleration: Six,
    pub fraction: f64,
    pub center_of_buoyancy: Option<DVec3>,
}

/// Returns the forces and the next memory, so that a step that fails changes nothing.
#[inline]
pub(crate) fn advance(
    setup: &Setup,
    memory: &Memory,
    aboard: &[Aboard],
    world: &Water,
    body: &Rigid,
    step: Step,
    scratch: &mut Scratch,
) -> Result<(Terms, Memory), Error> {
    let (dt, to_body) = (step.dt, body.rotation.transpose());
    let radius = setup.radius_from(body.gravity);
    let weight = to_body * world.to_world(DVec3::Y) * (-body.mass * world.gravity * body.gravity_scale);
    let known = body.applied + Six::along(weight);
    let (mut mass, unknown, expected) = body.loaded(memory.last.as_ref(), world.gravity);
    let record = |water_force: Six, shared: Six| {
        let free = body.velocity + body.acceleration(known + water_force) * dt;
        let [start, free, unknown] =
            [body.velocity + shared * dt, free, unknown].map(|vector| vector.turned(&body.rotation));
        Some(LastStep { dt, start, free, unknown })
    };
    let laden = aboard.iter().any(|water| water.volume > 0.0);
    scratch.aboard.clear();
    let Some(around) = Surroundings::of(setup, world, laden, body, step, radius, scratch)? else {
        let last = record(Six::ZERO, Six::ZERO);
        return Ok((
            Terms::default(),
            Memory { last, wake: Wake::default(), run: None, slack: memory.slack },
        ));
    };
    let water = around.water;
    let ballast =
        (!aboard.is_empty()).then(|| around.flood(setup, aboard, body.gravity, dt, scratch)).transpose()?;

    // From here on the axes are the body's at y, and velocities are those in the drifting water.
    let at_y = around.rotation.transpose();
    let ahead = |vector: Six| if step.beta == 1.0 { vector } else { vector.turned(&(at_y * body.rotation)) };
    let (start, mut outside) =
        (ahead(body.velocity) - Six::along(at_y * water.current), ahead(known + expected));
    let specific_weight = water.fluid.density() * water.gravity;
    let (lift, swell) = setup.lift(&around, body.gravity, specific_weight, &scratch.probed);
    let lifted = lift.at(Six::ZERO);
    let capacity = setup.probes().map_or(setup.geometry().bulk.volume, |set| set.volume);
    let volume = (lifted.cut.volume + swell.map_or(0.0, |swell| swell.extra_volume)).clamp(0.0, capacity);

    let through = around.rotation * (start.linear - around.surface.linear);
    let run = match memory.run {
        Some(run) if run.dot(through) >= 0.0 => (run + through * dt).clamp_length_max(setup.size),
        Some(_) => through * dt,
        None => through.normalize_or_zero() * setup.size,
    };
    let fraction = volume / capacity;
    let wet = Wet {
        setup,
        water,
        body,
        around: &around,
        lift: &lift,
        lifted: &lifted,
        fraction,
        velocity: start,
        run: run.length(),
    };
    let mut drags = wet.drags(&scratch.sampled);
    if let Some(ballast) = &ballast {
        mass.add_scaled(&ballast.mass, 1.0);
        outside += ballast.weight;
        drags.pressure.add_scaled(&Damper::toward(ballast.arriving, around.surface), dt.recip());
    }

    let sizes = sizes_of(&drags.added, around.still.up);
    let wake = memory.wake.carried_into(
        memory.wake.velocity.turned(&at_y),
        start.angular * dt,
        &drags.added,
        sizes,
        around.still.up,
    );
    let inertial = Damper::toward(drags.added, wake + drags.ambient);
    let remainder = match (swell, lift.source) {
        (Some(_), Source::Vertical(_)) => {
            Six::along(lift.below.up * ((volume - lifted.cut.volume) * specific_weight))
        }
        // The remainder is explicit, so a body too stiff for that rides the fitted plane alone.
        (Some(swell), _) => {
            let stiffness = 3.0 * dt * dt * specific_weight * swell.shadow / (body.mass + sizes[0]);
            swell.remainder * (specific_weight * (1.0 - implicitness(stiffness)))
        }
        (None, _) => Six::ZERO,
    };

    let mut system = Damper { matrix: mass, push: mass.times(start) + (outside + remainder) * dt };
    system.add_scaled(&inertial, 1.0);
    for damper in [&drags.pressure, &drags.friction, &drags.linear, &drags.waves] {
        system.add_scaled(damper, dt);
    }
    let turns = !matches!(lift.source, Source::Vertical(_));
    let free =
        if turns { body.free } else { Some(Six::along(body.free.map_or(DVec3::ONE, |free| free.linear))) };
    if let Some(free) = free {
        body.lock(free, start, &mut system.matrix, &mut system.push);
    }
    let bound = |(sinking, turning): (f64, f64)| {
        dt * dt * (sinking + turning / (radius * radius)) * body.mobility(radius)
    };
    let stiffest = lift.stiffest(radius).map_or(f64::INFINITY, bound);
    let problem = Problem {
        lift: &lift,
        lifted: &lifted,
        matrix: system.matrix,
        right: system.push,
        dt,
        surface: around.surface,
        stiffest,
    };
    let (solved, implicit) = problem.solve();

    let resisting =
        [&drags.pressure, &drags.friction, &drags.linear, &drags.waves].map(|damper| damper.force(solved));
    let resistance = resisting.into_iter().fold(Six::ZERO, |sum, term| sum + term);
    let mut wake_velocity = solved - drags.ambient;
    let mut wake_energy = drags.added.energy(wake_velocity);
    let (mut end, mut slack) = (solved, 0.0);
    if !around.moving {
        let ledger = Ledger {
            lift: &lift,
            lifted: &lifted,
            mass: &mass,
            start,
            outside,
            dt,
            beta: step.beta,
            radius,
            turns,
        };
        (end, slack) = ledger.settle(solved, memory.slack, wake_energy, -resistance.dot(solved) * dt);
        if wake_energy > slack {
            (wake_velocity, wake_energy) = (wake_velocity * (slack / wake_energy).sqrt(), slack);
        }
    }

    let added_mass = inertial.force(solved) * dt.recip();
    let others = resistance + added_mass;
    let mut buoyancy = lifted.force + remainder;
    if implicit || end != solved {
        // Whatever brings the body to that velocity is the buoyancy averaged over the step.
        let missing = mass.times(end - start) * dt.recip() - outside - others - buoyancy;
        buoyancy += body.along_free(free, missing);
    }
    let to_world = |term: Six| {
        if turns { term.turned(&around.rotation) } else { Six::along(around.rotation * term.linear) }
    };
    let [pressure_drag, skin_friction, linear_drag, wave_damping] = resisting.map(to_world);
    let acceleration = (end - start) * dt.recip();
    let water_aboard = ballast.map_or(Six::ZERO, |ballast| ballast.weight - ballast.mass.times(acceleration));
    // Attached bodies get their share directly. Were it sent through a contact that then slipped, it would
    // fling a light body away.
    let total = to_world(
        buoyancy + others + water_aboard - body.attached.map_or(Six::ZERO, |load| load.times(acceleration)),
    );
    if !total.dot(total).is_finite() {
        return Err(Error::Inconsistent { reason: "the body moves too fast for its forces to be found" });
    }
    let arm = lifted.cut.moment - body.gravity * lifted.cut.volume
        + swell.map_or(DVec3::ZERO, |swell| swell.extra_moment);
    let center_of_buoyancy =
        (volume > 0.0).then(|| body.center + body.rotation * (arm / volume).clamp_length_max(radius));
    let [buoyancy, added_mass, water_aboard] = [buoyancy, added_mass, water_aboard].map(to_world);
    let last = record(total.turned(&to_body), if body.attached.is_some() { acceleration } else { Six::ZERO });
    let acceleration = acceleration.turned(&around.rotation);
    let terms = Terms {
        total,
        buoyancy,
        pressure_drag,
        skin_friction,
        linear_drag,
        wave_damping,
        added_mass,
        water_aboard,
        acceleration,
        fraction,
        center_of_buoyancy,
    };
    let wake = Wake { velocity: wake_velocity.turned(&around.rotation), energy: wake_energy, sizes };
    Ok((terms, Memory { last, wake, slack, run: Some(run) }))
}

impl Setup {
    /// The lift in this body's model, and the swell if that is what it rests on.
    #[inline]
    fn lift<'a>(
        &'a self,
        around: &'a Surroundings,
        gravity: DVec3,
        weight: f64,
        probed: &'a [super::lift::Probed],
    ) -> (Lift<'a>, Option<&'a super::swell::Swell>) {
        let (still, swell) = (around.still, around.swell.as_ref());
        let lift = |source, below, weight| Lift { source, below, gravity, weight };
        match (self.probes(), swell) {
            (Some(set), _) => (lift(Source::Probes(set, probed), still, weight), None),
            (None, None) if self.vertical => (lift(Source::Vertical(self.geometry()), still, weight), None),
            (None, None) => (lift(Source::Exact(self.geometry()), still, weight), None),
            (None, Some(fit)) if self.vertical => {
                let level = still.up.dot(gravity) + fit.below.depth(gravity) / fit.below.up.dot(still.up);
                (
                    lift(
                        Source::Vertical(self.geometry()),
                        crate::shape::cut::Below { level, ..still },
                        weight,
                    ),
                    swell,
                )
            }
            (None, Some(fit)) => {
                (lift(Source::Exact(self.geometry()), fit.below, weight * fit.strength), swell)
            }
        }
    }
}
