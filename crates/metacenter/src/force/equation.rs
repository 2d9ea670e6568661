//! Puts every force into one equation for the final velocity, and reads each term back from its solution.

use super::drag::Drags;
use super::flooding::Ballast;
use super::forces::Terms;
use super::ledger::Ledger;
use super::memory::{Sizes, Wake, sizes_of};
use super::solve::{Problem, implicitness};
use super::spatial::{Damper, Six, Symmetric};
use super::wet::Wet;
use glam::DVec3;

pub(crate) struct Equation<'a> {
    wet: &'a Wet<'a>,
    /// Of the body, what it carries, and the water aboard.
    mass: Symmetric,
    /// Every force that does not come from the water outside.
    outside: Six,
    drags: Drags,
    /// The added mass, which pulls toward the velocity of the wake. Its force is an impulse.
    inertial: Damper,
    sizes: Sizes,
    /// The part of the waves' pressure that the lift leaves out.
    remainder: Six,
    ballast: Option<Ballast>,
    /// One for each of the world's axes along which the water may act.
    free: Option<Six>,
}

pub(crate) struct Solution {
    /// The final velocity as solved, and as the ledger allows.
    solved: Six,
    end: Six,
    /// Whether buoyancy was taken anywhere but at y.
    implicit: bool,
    /// The force of each of [`Drags::dampers`].
    resisting: [Six; 4],
    pub wake: Wake,
    pub slack: f64,
}

impl<'a> Equation<'a> {
    /// `outside` is in the body's axes at the start of the step.
    #[inline]
    pub fn new(
        wet: &'a Wet,
        mut drags: Drags,
        mut mass: Symmetric,
        outside: Six,
        ballast: Option<Ballast>,
        wake: &Wake,
    ) -> Self {
        let (body, around, dt) = (wet.body, wet.around, wet.step.dt);
        let mut outside = around.seen_from_y(body, wet.step, outside);
        if let Some(ballast) = &ballast {
            mass.add_scaled(&ballast.mass, 1.0);
            outside += ballast.weight;
            drags.pressure.add_scaled(&Damper::toward(ballast.arriving, around.surface), dt.recip());
        }
        let (sizes, before) =
            (sizes_of(&drags.added, around.still.up), wake.velocity.turned(&around.rotation.transpose()));
        let carried =
            wake.carried_into(before, wet.velocity.angular * dt, &drags.added, sizes, around.still.up);
        let inertial = Damper::toward(drags.added, carried + drags.ambient);
        let weight = wet.water.fluid.density() * wet.water.gravity;
        let remainder = match wet.swell {
            None => Six::ZERO,
            Some(_) if !wet.turns() => {
                Six::along(wet.lift.below.up * ((wet.volume - wet.lifted.cut.volume) * weight))
            }
            // The remainder is explicit, so a body too stiff for that rides the fitted plane alone. Rocking is
            // about three times as stiff as heave.
            Some(swell) => {
                swell.remainder
                    * (weight
                        * (1.0
                            - implicitness(3.0 * dt * dt * weight * swell.shadow / (body.mass + sizes[0]))))
            }
        };
        let free = if wet.turns() {
            body.free
        } else {
            Some(Six::along(body.free.map_or(DVec3::ONE, |free| free.linear)))
        };
        Self { wet, mass, outside, drags, inertial, sizes, remainder, ballast, free }
    }

    /// `slack` is the ledger's, before the step.
    #[inline]
    pub fn solve(&self, slack: f64) -> Solution {
        let Self { wet, mass, outside, drags, .. } = self;
        let (lift, lifted, start, dt, radius) =
            (&wet.lift, &wet.lifted, wet.velocity, wet.step.dt, wet.around.radius);
        let mut system = Damper { matrix: *mass, push: mass.times(start) + (*outside + self.remainder) * dt };
        system.add_scaled(&self.inertial, 1.0);
        drags.dampers().into_iter().for_each(|damper| system.add_scaled(damper, dt));
        if let Some(free) = self.free {
            wet.body.lock(free, start, &mut system.matrix, &mut system.push);
        }
        let bound = |(sinking, turning): (f64, f64)| {
            dt * dt * (sinking + turning / (radius * radius)) * wet.body.mobility(radius)
        };
        let (stiffest, surface) = (lift.stiffest(radius).map_or(f64::INFINITY, bound), wet.around.surface);
        let (solved, implicit) =
            Problem { lift, lifted, matrix: system.matrix, right: system.push, dt, surface, stiffest }
                .solve();

        let resisting = drags.dampers().map(|damper| damper.force(solved));
        let (mut velocity, mut energy) = (solved - drags.ambient, drags.added.energy(solved - drags.ambient));
        let (mut end, mut left) = (solved, 0.0);
        if !wet.around.moving {
            let ledger = Ledger {
                lift,
                lifted,
                mass,
                start,
                outside: *outside,
                dt,
                beta: wet.step.beta,
                radius,
                turns: wet.turns(),
            };
            (end, left) = ledger.settle(solved, slack, energy, -sum(resisting).dot(solved) * dt);
            if energy > left {
                (velocity, energy) = (velocity * (left / energy).sqrt(), left);
            }
        }
        let wake = Wake { velocity: velocity.turned(&wet.around.rotation), energy, sizes: self.sizes };
        Solution { solved, end, implicit, resisting, wake, slack: left }
    }

    #[inline]
    pub fn terms(&self, solution: &Solution) -> Terms {
        let (wet, per_second) = (self.wet, self.wet.step.dt.recip());
        let (change, rotation) = (solution.end - wet.velocity, &wet.around.rotation);
        let added_mass = self.inertial.force(solution.solved) * per_second;
        let (others, mut buoyancy) =
            (sum(solution.resisting) + added_mass, wet.lifted.force + self.remainder);
        if solution.implicit || solution.end != solution.solved {
            // Whatever brings the body to that velocity is the buoyancy averaged over the step.
            buoyancy += wet.body.along_free(
                self.free,
                self.mass.times(change) * per_second - self.outside - others - buoyancy,
            );
        }
        let acceleration = change * per_second;
        let water_aboard = self
            .ballast
            .as_ref()
            .map_or(Six::ZERO, |ballast| ballast.weight - ballast.mass.times(acceleration));
        // Attached bodies get their share directly. Were it sent through a contact that then slipped, it would
        // fling a light body away.
        let total = buoyancy + others + water_aboard
            - wet.body.attached.map_or(Six::ZERO, |load| load.times(acceleration));
        let to_world =
            |term: Six| if wet.turns() { term.turned(rotation) } else { Six::along(*rotation * term.linear) };
        Terms {
            total: to_world(total),
            buoyancy: to_world(buoyancy),
            resisting: solution.resisting.map(to_world),
            added_mass: to_world(added_mass),
            water_aboard: to_world(water_aboard),
            acceleration: acceleration.turned(rotation),
            fraction: wet.fraction,
            center_of_buoyancy: wet.center_of_buoyancy(),
        }
    }
}

#[inline]
fn sum(terms: [Six; 4]) -> Six {
    terms.into_iter().fold(Six::ZERO, |sum, term| sum + term)
}
