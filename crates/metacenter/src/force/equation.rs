//! Puts every force into one equation for the final velocity, and reads each term back from its solution.

use super::drag::Drags;
use super::flooding::Ballast;
use super::ledger::Ledger;
use super::lump::Pair;
use super::memory::{Wake, share, sizes_of};
use super::outcome::Terms;
use super::rigid::Mass;
use super::solve::{Problem, implicitness};
use super::spatial::{Damper, Six, Symmetric};
use super::wet::Wet;
use crate::wide::{MOST_LANES, Triple, Wide, apart};
use fearless_simd::prelude::*;

pub(crate) struct Equation<'a, S: Simd, const CRATES: bool> {
    wet: &'a Wet<'a, S, CRATES>,
    /// Of the body, what it carries, and the water aboard.
    mass: Mass<'a, S>,
    /// Every force that does not come from the water outside.
    outside: Six<S>,
    drags: &'a Drags<S>,
    /// The momentum of the added mass at the start, relative to the water around it.
    wake: Six<S>,
    sizes: Triple<S>,
    /// The part of the waves' pressure that the lift leaves out.
    remainder: Option<Six<S>>,
    /// One for each of the world's axes along which the water may act.
    free: Option<Pair>,
}

pub(crate) struct Solution<S: Simd> {
    /// The final velocity.
    end: Six<S>,
    /// Whether buoyancy was taken anywhere but at y, or the ledger slowed the body.
    is_adjusted: bool,
    /// Pressure drag, skin friction and wave damping.
    resisting: [Six<S>; 3],
    linear: Option<Six<S>>,
    added_mass: Six<S>,
    /// The sum of them all.
    others: Six<S>,
    pub wake: Wake<S>,
    pub slack: Wide<S>,
}

/// The water aboard, in the lanes.
pub(crate) struct Shipped<S: Simd> {
    pub mass: Symmetric<S>,
    pub weight: Six<S>,
}

impl<S: Simd> Shipped<S> {
    /// Adds its mass to what the body carries, and to its drag that of bringing new water up to speed.
    #[inline(always)]
    pub fn load<const CRATES: bool>(
        wet: &Wet<S, CRATES>,
        ballast: &Ballast,
        carried: &mut Option<Symmetric<S>>,
        pressure: &mut Damper<S>,
    ) -> Self {
        let simd = wet.size.simd();
        let (mass, arriving) = (
            Symmetric::of_lumps(simd, [&ballast.mass; MOST_LANES]),
            Symmetric::of_lumps(simd, [&ballast.arriving; MOST_LANES]),
        );
        *carried = Some(mass.plus(&carried.unwrap_or(Symmetric::zero(simd))));
        *pressure = pressure
            .plus(&Damper::toward(arriving.scaled(wet.step.dt.recip()), wet.around.surface_velocity()));
        Self { mass, weight: Six::gather(simd, [ballast.weight; MOST_LANES]) }
    }
}

impl<'a, S: Simd, const CRATES: bool> Equation<'a, S, CRATES> {
    #[inline(always)]
    pub fn new(
        wet: &'a Wet<S, CRATES>,
        drags: &'a Drags<S>,
        carried: Option<&'a Symmetric<S>>,
        outside: Six<S>,
    ) -> Self {
        let (body, around, dt, state) = (wet.body, wet.around, wet.step.dt, wet.group.first().state);
        let (sizes, old) = (sizes_of(&drags.added, around.up), Wake::of(wet.size.simd(), wet.group));
        let before = old.velocity.turned_back(&around.rotation);
        let wake = old.carried_into(before, wet.velocity.angular * dt, &drags.added, sizes, around.up);
        let weight = around.water.fluid.density() * around.water.gravity;
        let remainder = match wet.swell {
            None => None,
            Some(_) if !wet.lift.turns() => {
                Some(Six::along(wet.lift.up * ((wet.volume - wet.lifted.section.volume) * weight)))
            }
            // The remainder is explicit, so a body too stiff for that rides the fitted plane alone. Rocking is
            // about three times as stiff as heave.
            Some(swell) => {
                let stiffness = swell.shadow * (3.0 * dt * dt * weight) / (body.mass + sizes.x);
                Some(swell.remainder * ((-implicitness(stiffness) + 1.0) * weight))
            }
        };
        let turns = wet.group.turns();
        let free = (!CRATES && (state.is_locked() || !turns)).then(|| state.free_axes(turns));
        Self { wet, mass: Mass { body, other: carried }, outside, drags, wake, sizes, remainder, free }
    }

    /// `slack` is the ledger's, before the step.
    #[inline(always)]
    pub fn solve(&self, slack: Wide<S>) -> Solution<S> {
        let Self { wet, mass, outside, drags, .. } = self;
        let (lift, lifted, start, dt, radius) =
            (&wet.lift, &wet.lifted, wet.velocity, wet.step.dt, wet.around.radius);
        let mut dampers = drags.pressure.plus(&drags.friction).plus(&drags.waves);
        if let Some(linear) = &drags.linear {
            dampers = dampers.plus(linear);
        }
        let mut matrix = dampers.matrix.scaled(dt).plus(&drags.added);
        let mut right = mass.times(start) + outside.plus(dampers.push).plus(self.remainder) * dt + self.wake;
        mass.add_to(&mut matrix);
        if let Some(ambient) = drags.ambient {
            right += drags.added.times_apart(ambient);
        }
        if let Some(free) = &self.free {
            apart!(slack.simd(), wet.body.lock(free, start, &mut matrix, &mut right));
        }
        let stiffest = match lift.stiffest(radius) {
            Some((sinking, turning)) => {
                (sinking + turning / (radius * radius)) * wet.body.mobility(radius) * (dt * dt)
            }
            None => slack.zero() + f64::INFINITY,
        };
        let surface = wet.around.surface_velocity();
        let (solved, implicit) =
            Problem { lift: *lift, lifted: *lifted, matrix, right, dt, surface, stiffest }.solve();

        let resisting =
            [drags.pressure.force(solved), drags.friction.force(solved), drags.waves.force(solved)];
        let (mut drag, mut linear) = (resisting[0] + resisting[1] + resisting[2], None);
        if let Some(damper) = &drags.linear {
            let force = damper.matrix.times_apart(solved * -1.0).plus(damper.push);
            (drag, linear) = (drag + force, Some(force));
        }
        let mut velocity = match drags.ambient {
            Some(ambient) => solved - ambient,
            None => solved,
        };
        let momentum = drags.added.times(velocity);
        let (mut energy, mut slowed, mut left) = (momentum.dot(velocity) * 0.5, None, slack.zero());
        if !wet.around.moving {
            let ledger =
                Ledger { lift, lifted, mass, start, outside: *outside, dt, beta: wet.step.beta, radius };
            (slowed, left) = ledger.settle(solved, slack, energy, drag.dot(solved) * -dt);
            (velocity, energy) = (velocity * share(left, energy).sqrt(), energy.min(left));
        }
        let wake = Wake { velocity: velocity.turned(&wet.around.rotation), energy, sizes: self.sizes };
        let (added_mass, is_adjusted) = ((self.wake - momentum) * dt.recip(), implicit || slowed.is_some());
        let (end, others) = (slowed.unwrap_or(solved), drag + added_mass);
        Solution { end, is_adjusted, resisting, linear, added_mass, others, wake, slack: left }
    }

    /// `attached` is the mass matrix of the bodies that move as one with it.
    #[inline(always)]
    pub fn terms(
        &self,
        solution: &Solution<S>,
        attached: Option<&Symmetric<S>>,
        shipped: Option<&Shipped<S>>,
    ) -> Terms<S> {
        let (wet, zero) = (self.wet, Six::zero(self.sizes.x.simd()));
        let acceleration = (solution.end - wet.velocity) * wet.step.dt.recip();
        let mut buoyancy = wet.lifted.force.plus(self.remainder);
        if solution.is_adjusted {
            // Whatever brings the body to that velocity is the buoyancy averaged over the step.
            let lacking = self.mass.times(acceleration) - self.outside - solution.others - buoyancy;
            buoyancy +=
                if let Some(free) = &self.free { wet.body.along_free(free, lacking) } else { lacking };
        }
        let [pressure, friction, waves] = solution.resisting;
        let mut terms = Terms {
            total: zero,
            buoyancy: self.in_world(buoyancy),
            pressure_drag: self.in_world(pressure),
            skin_friction: self.in_world(friction),
            linear_drag: zero,
            wave_damping: self.in_world(waves),
            added_mass: self.in_world(solution.added_mass),
            water_aboard: zero,
            acceleration: acceleration.turned(&wet.around.rotation),
            fraction: wet.fraction,
            center_of_buoyancy: wet.center_of_buoyancy(),
        };
        terms.total = terms.buoyancy
            + terms.pressure_drag
            + terms.skin_friction
            + terms.wave_damping
            + terms.added_mass;
        if let Some(linear) = solution.linear {
            terms.linear_drag = self.in_world(linear);
            terms.total += terms.linear_drag;
        }
        if let Some(Shipped { mass, weight }) = shipped {
            terms.water_aboard = self.in_world(*weight - mass.times_apart(acceleration));
            terms.total += terms.water_aboard;
        }
        // Attached bodies get their share directly. Were it sent through a contact that then slipped, it would
        // fling a light body away.
        if let Some(load) = attached {
            terms.total = terms.total - self.in_world(load.times_apart(acceleration));
        }
        terms
    }

    #[inline(always)]
    fn in_world(&self, term: Six<S>) -> Six<S> {
        let turned = term.turned(&self.wet.around.rotation);
        if self.wet.lift.turns() { turned } else { Six::along(turned.linear) }
    }
}
