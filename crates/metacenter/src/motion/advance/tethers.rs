//! Finds the pulls of lines at the end of a step, however stiff they are and whichever bodies they join: theory.md,
//! equation 39.
//!
//! Each body first tries its step with no pull, which tells where it would go and how a force would change that. The
//! lines are then [solved](super::tension) against those answers. All is in the world's axes.

use super::rig::Haul;
use super::tension::{self, Holder, Tether};
use crate::dimension::Solid;
use crate::law::catenary::Catenary;
use crate::math::{Matrix3, Matrix6, Quaternion, Spatial, Symmetric3, Vector};
use crate::motion::fittings::Line;
use crate::motion::state::BodyState;
use crate::step::Step;
use crate::water::Water;
use glam::DVec3;

/// The bodies try their steps again if their buoyancy is stiff, or if a new pull makes them stiff against turning. They
/// then give way less than they first said.
const MOST_ROUNDS: usize = 4;
/// An engine that works in `f32` leaves a body a little off where the step expected, and a stiff line would jerk it back.
/// So this share of the difference is put off until later, up to the second share of the line's length.
const PUT_OFF: f64 = 0.95;
const ROUNDING: f64 = 1e-4;
/// An anchor, which may stand on a block, counts as on the floor up to this share of its line's length above that.
const ON_THE_FLOOR: f64 = 0.05;

/// How a body would end its step.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "it is only returned, and a step allocates nothing")]
pub(crate) enum Trial {
    Free {
        velocity: Spatial<f64>,
        /// The change in that for each newton.
        compliance: Matrix6<f64>,
        is_stiff: bool,
        /// Of the water that it is in.
        current: Vector<f64>,
    },
    /// It goes on as it is, whatever pulls on it.
    Held,
    /// It gets no force, so its lines go slack.
    Failed,
}

/// For bodies that lines join to each other.
#[derive(Clone, Default)]
pub(crate) struct Tethers {
    /// The first of each is the world.
    ends: Vec<End>,
    holders: Vec<Holder>,
    lines: Vec<Tether>,
    /// The force of each line in the last step.
    guesses: Vec<Vector<f64>>,
}

/// A body, at the pose where its step takes forces.
#[derive(Clone, Copy, Default)]
struct End {
    center: Vector<f64>,
    rotation: Matrix3<f64>,
    /// In the shape's axes.
    center_of_gravity: Vector<f64>,
    current: Vector<f64>,
    /// As a [`Haul`] has them.
    stiffness: Symmetric3<f64>,
    energy: f64,
    has_failed: bool,
}

impl Tethers {
    pub fn clear(&mut self) {
        self.lines.clear();
        self.guesses.clear();
        self.ends.clear();
        self.holders.clear();
        self.ends.push(End::default());
        self.holders.push(Holder::default());
    }

    /// Bodies are numbered from 0 in the order that they are added.
    pub fn add_body(&mut self, state: &BodyState<Solid>, step: Step) {
        let step = step.with_extra_substeps(state.extra_substeps);
        let (turn, center_of_gravity) =
            (Quaternion::from(state.rotation), state.mass_properties.center_of_gravity.into());
        let velocity = Spatial { linear: state.velocity.into(), angular: state.angular_velocity.into() };
        self.ends.push(End {
            center: Vector::from(state.position)
                + turn.matrix().times(center_of_gravity)
                + velocity.linear * step.lead(),
            rotation: Quaternion::of_turn(step.lead_turn(velocity.angular)).after(turn).matrix(),
            center_of_gravity,
            ..End::default()
        });
        self.holders.push(Holder { motion: velocity * step.dt, ..Holder::default() });
    }

    /// From the body with the number `near`, to that with the number `other` or to the world.
    pub fn add_line(&mut self, line: &Line, near: usize, other: Option<usize>, world: &Water) {
        let (ends, up) =
            ([near + 1, other.map_or(0, |other| other + 1)], Vector::from(world.to_world(DVec3::Y)));
        let (mut points, mut arms, mut arcs) =
            ([line.at.into(), line.to.into()], [Vector::default(); 2], [Vector::default(); 2]);
        for side in 0..1 + usize::from(other.is_some()) {
            let (end, turn) = (&self.ends[ends[side]], self.holders[ends[side]].motion.angular);
            let arm = end.rotation.times(points[side] - end.center_of_gravity);
            (arms[side], points[side]) = (arm, end.center + arm);
            // The point swings on an arc, which its velocity alone does not show.
            arcs[side] = Quaternion::of_turn(turn).matrix().times(arm) - arm - turn.cross(arm);
        }
        let (Line { length, stiffness, weight, .. }, last) = (*line, Vector::from(line.force));
        self.holders[ends[1]].force += Spatial::at(arms[1], up * (-weight * length));
        // A line that only stretches can give back no more than it holds. One that is hauled on, or can sink, has more.
        let is_spring = line.is_as_rigged() && weight == 0.0;
        let energy = if is_spring { 0.5 * last.length_squared() * length / stiffness } else { f64::INFINITY };
        ends.iter().for_each(|&end| self.ends[end].energy += energy);
        let mut span = points[0] - points[1];
        if line.is_as_rigged() {
            span += ((Vector::from(line.span) - span) * PUT_OFF).no_longer_than(ROUNDING * length);
        }
        let is_grounded = other.is_none() && up.dot(points[1]) <= world.floor + ON_THE_FLOOR * length;
        let (catenary, span) =
            (Catenary { length, stiffness, weight, is_grounded }, span + arcs[0] - arcs[1]);
        self.lines.push(Tether {
            catenary,
            ends,
            arms,
            span,
            force: Vector::default(),
            is_cut: false,
            search: None,
        });
        self.guesses.push(last);
    }

    /// `try_step` is given a body's number and a haul.
    pub fn settle(&mut self, world: &Water, step: Step, try_step: &mut dyn FnMut(usize, Haul) -> Trial) {
        self.stiffen();
        for round in 1..=MOST_ROUNDS {
            let mut any_is_stiff = false;
            for body in 1..self.ends.len() {
                let (trial, holder) = (try_step(body - 1, self.haul(body - 1)), &mut self.holders[body]);
                if let Trial::Free { velocity, compliance, is_stiff, current } = trial {
                    (holder.motion, holder.compliance) = (velocity * step.dt, compliance * step.dt);
                    (self.ends[body].current, any_is_stiff) = (current, any_is_stiff || is_stiff);
                }
                self.ends[body].has_failed = matches!(trial, Trial::Failed);
            }
            for (line, &guess) in self.lines.iter_mut().zip(&self.guesses) {
                line.is_cut = line.ends.iter().any(|&end| self.ends[end].has_failed);
                line.set_force(guess, &mut self.holders);
            }
            tension::solve(&mut self.lines, &mut self.holders, world.to_world(DVec3::Y).into());
            let is_taut = self.lines.iter().any(|line| line.force != Vector::default());
            let has_stiffened =
                self.lines.iter().zip(&self.guesses).any(|(line, &guess)| self.swings_harder(line, guess));
            if round == MOST_ROUNDS || !(is_taut && any_is_stiff || has_stiffened) {
                break;
            }
            self.guesses.iter_mut().zip(&self.lines).for_each(|(guess, line)| *guess = line.force);
            self.stiffen();
        }
        for &Tether { ends, arms, force, .. } in &self.lines {
            for (side, force) in [force, -force].into_iter().enumerate() {
                // The far end does work on this one, as the drifting water sees it.
                let (far, near) = (
                    self.holders[ends[1 - side]].motion.of_point(arms[1 - side]),
                    &mut self.ends[ends[side]],
                );
                near.energy += force.dot(far - near.current * step.dt).max(0.0);
            }
        }
    }

    /// A pull at the end of an arm resists a turn as a pendulum's weight does.
    fn stiffen(&mut self) {
        self.ends.iter_mut().for_each(|end| end.stiffness = Symmetric3::default());
        for (line, guess) in self.lines.iter().zip(&self.guesses) {
            for (end, arm) in line.ends.into_iter().zip(line.arms).filter(|(_, arm)| arm.length() > 0.0) {
                self.ends[end].stiffness +=
                    Symmetric3::outer(arm, arm).inertia() * (guess.length() / arm.length());
            }
        }
    }

    /// Whether a line pulls so much harder than was guessed that a body would swing past it within the step.
    fn swings_harder(&self, line: &Tether, guess: Vector<f64>) -> bool {
        let gained = line.force.length() - guess.length();
        (0..2).any(|side| {
            gained * line.arms[side].length() * self.holders[line.ends[side]].compliance.angular.trace()
                > 0.25
        })
    }

    pub fn haul(&self, body: usize) -> Haul {
        let End { stiffness, energy, .. } = self.ends[body + 1];
        Haul { force: self.holders[body + 1].force, stiffness, energy }
    }

    /// The force on the near end of each line, and its span after the step, in the order that they were added.
    pub fn answers(&self) -> impl Iterator<Item = [[f64; 3]; 2]> {
        self.lines.iter().map(|line| [line.force, line.span_after(&self.holders)].map(Into::into))
    }
}
