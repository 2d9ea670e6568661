//! A wave model's part in a step, in place of the estimates of added mass and wave damping: theory.md, equation 22.

use super::situation::Situation;
use super::solved_pose::{Frame, SolvedRest, fixed_axes};
use crate::archive::Archive;
use crate::dimension::Solid;
use crate::hull::Hull;
use crate::law::Waterline;
use crate::law::added_mass::swing_share;
use crate::law::diffraction::{Excitation, Incident};
use crate::law::radiation::{FluidMemory, impulse_of_change};
use crate::law::{Factors, Immersed, Response, Sum, Term};
use crate::math::elementary::ramp;
use crate::math::{Matrix6, Real, Spatial, Symmetric3, Vector};
use crate::motion::state::BodyState;
use crate::water::Surface;
use crate::wave_model::WaveModel;
use glam::{DVec3, Vec3Swizzles};
use std::f64::consts::TAU;

/// As the surface's standard deviation goes between these shares of the shape's, linear diffraction gives way to the
/// flow that was sampled. Waves that high are long beside the body, so it scatters little, and what linear theory
/// leaves out of their flow would push a light one along.
const DWARFING: [f64; 2] = [0.2, 0.6];

/// A body's wave model, and what that remembers from one step to the next, in its own level axes.
#[derive(Clone)]
pub(crate) struct Solved {
    pub model: WaveModel,
    rest: SolvedRest,
    /// A∞ as the last step had it, and its velocity through the water at the end of that.
    added_mass: Matrix6<f64>,
    velocity: Spatial<f64>,
    memory: FluidMemory,
}

/// A solved body that is near enough to its rest for the model to count.
pub(super) struct Seakeeping<'a> {
    solved: &'a Solved,
    at: &'a Situation<'a, f64>,
    /// w.
    weight: f64,
    /// The level axes that follow its heading.
    heading: Frame,
}

/// How the model has acted in a step. It gives the next state, once the step's change in velocity is known.
pub(super) struct Radiating {
    frame: Frame,
    added_mass: Matrix6<f64>,
    /// The body's velocity at the start, through the water as that is in the middle of the step and at its end.
    through_middle: Spatial<f64>,
    through_end: Spatial<f64>,
    /// s.
    share: f64,
    /// In the model's time.
    step: f64,
}

/// What a step leaves for [`Solved::remember`].
pub(super) struct Radiated {
    added_mass: Matrix6<f64>,
    velocity: Spatial<f64>,
    input: Spatial<f64>,
    step: f64,
}

impl Solved {
    /// In water that is at rest.
    pub fn new(model: WaveModel, hull: &Hull) -> Self {
        let (rest, (added_mass, velocity, memory)) =
            (SolvedRest::of(model.parts(), hull), Default::default());
        Self { model, rest, added_mass, velocity, memory }
    }

    /// What it remembers, for a snapshot.
    pub fn pass(&mut self, archive: &mut Archive) {
        self.added_mass = self.added_mass.map(&mut |&number| archive.passed(number));
        self.memory
            .vectors()
            .chain([&mut self.velocity])
            .for_each(|it| *it = it.map(&mut |&number| archive.passed(number)));
    }

    /// On another hull of the same shape.
    pub fn move_to(&mut self, hull: &Hull) {
        self.rest = SolvedRest::of(self.model.parts(), hull);
    }

    #[inline(never)]
    pub(super) fn near_rest<'a>(
        &'a self,
        at: &'a Situation<'a, f64>,
        state: &BodyState<Solid>,
        hull: &Hull,
        waterline: Waterline<f64>,
    ) -> Option<Seakeeping<'a>> {
        let (weight, heading) = self.rest.seen_from(at, state, hull, waterline)?;
        Some(Seakeeping { solved: self, at, weight, heading })
    }

    /// After a step in which the model had no part, the waves that the body made have left it.
    #[inline(never)]
    pub(super) fn remember(&mut self, step: Option<&Radiated>) {
        match step {
            Some(&Radiated { added_mass, velocity, input, step }) => {
                (self.added_mass, self.velocity) = (added_mass, velocity);
                self.memory.advance(self.model.radiation(), step, input);
            }
            None => (self.added_mass, self.velocity, self.memory) = Default::default(),
        }
    }

    /// The added mass's velocity once the axes have yawed by `turn`. As in the estimate, the water keeps its momentum,
    /// and gains no energy.
    fn velocity_after(&self, turn: Vector<f64>) -> Spatial<f64> {
        let Spatial { linear, angular } = self.velocity;
        let swing = turn.cross(linear);
        let after =
            Spatial { linear: linear - swing * swing_share(&self.added_mass, linear, swing), angular };
        after * energy(&self.added_mass, self.velocity).share_of(energy(&self.added_mass, after)).sqrt()
    }
}

impl Seakeeping<'_> {
    /// On a hull that planes or slams, and whose strips stand for this share. The model was solved for neither.
    pub fn beside_strips(self, stripwise: f64) -> Option<Self> {
        (stripwise < 1.0).then_some(Self { weight: self.weight * (1.0 - stripwise), ..self })
    }

    /// What is left of the user's factors for the estimates.
    pub fn leaves(&self, factors: Factors<f64>) -> Factors<f64> {
        let Factors { added_mass, wave_damping, .. } = factors;
        let rest = 1.0 - self.weight;
        Factors { added_mass: added_mass * rest, wave_damping: wave_damping * rest, ..factors }
    }

    /// The velocity that the coefficients of pressure drag are found at. Bobbing sheds no wake, so heave is left out,
    /// up to the greatest speed that a body bobs at: theory.md, equation 28.
    pub fn drag_velocity(&self, flow: Vector<f64>) -> Spatial<f64> {
        let at = self.at;
        let (up, most) = (self.heading.axes.z, (at.water.gravity * self.solved.rest.height).sqrt());
        at.velocity
            - Spatial::along(up * (up.dot(at.velocity.linear - flow).min(most).max(-most) * self.weight))
    }

    /// `factors` are the user's, and `volume` is what the body displaces.
    #[inline(never)]
    pub fn add_laws(
        &self,
        sum: &mut Sum<f64>,
        wet: &Immersed<f64>,
        factors: Factors<f64>,
        volume: f64,
    ) -> Radiating {
        let Self { solved, at, weight, heading } = *self;
        let (model, dt, root_gravity) = (&solved.model, at.step.dt, wet.gravity.sqrt());
        // A buoy that spins as it drifts does not swing the water round with it.
        let (frame, yaw) = match model.is_isotropic() {
            true => (Frame { axes: fixed_axes(at, heading.axes.z), ..heading }, 0.0),
            false => (heading, heading.axes.z.dot(at.velocity.angular) * dt),
        };
        let share = weight * solved.rest.wave_making(wet.section.area, volume);
        let (waves, sampled) = self.excitation(wet);
        let (flow, gained) = (frame.velocity(waves.flow), frame.velocity(waves.acceleration) * (0.5 * dt));
        let through_middle = frame.velocity(at.velocity) - flow;
        let through_end = through_middle - gained;

        let inertial = factors.added_mass * wet.density;
        let added_mass = model.radiation().added_mass(volume) * (weight * inertial);
        let before = solved.velocity_after(Vector::new(0.0, 0.0, yaw));
        let (on_body, change) =
            (frame.body_matrix(&added_mass), frame.body_matrix(&(added_mass - solved.added_mass)));
        let impulse = frame.body_force(added_mass.times(before - through_end))
            + impulse_of_change(
                &at.body.mass.plus(Matrix6::default()),
                &on_body,
                &change,
                frame.body_velocity(before),
            );
        let force = impulse * wet.per_second + waves.force * (share * inertial * wet.gravity);
        sum.add(Term::AddedMass, Response { force: Some(force), damping: None, added_mass: Some(on_body) });

        // The memory's input is the mean velocity, v₀ + ½·Δv. Its answer to Δv therefore acts as a mass does.
        let (resistive, step) = (factors.wave_damping * wet.density * root_gravity, dt * root_gravity);
        let (remembered, direct) = solved.memory.over(model.radiation(), step);
        let at_start =
            frame.body_force(remembered + direct.times(through_middle) * share) * (-share * resistive);
        let implicit = frame.body_matrix(&direct) * (0.5 * dt * share * share * resistive);
        sum.add(
            Term::WaveDamping,
            Response { force: Some(at_start), damping: None, added_mass: Some(implicit) },
        );

        // In low waves, viscous damping acts on the body's own velocity, as it does in the solver's response.
        let viscous = heading.body_matrix(&diagonal(model.parts().viscous_damping)) * (weight * resistive);
        sum.add(Term::WaveDamping, Response::damper(viscous, Some(sampled)));
        Radiating { frame, added_mass, through_middle, through_end, share, step }
    }

    /// In the body's axes, and about its centre of gravity. Also returns the part of its flow that is the water as it
    /// was sampled around the hull.
    fn excitation(&self, wet: &Immersed<f64>) -> (Excitation, Spatial<f64>) {
        let Self { at, heading, .. } = *self;
        let Surface::Waves(train) = &at.water.surface else {
            // A height field has no waves to scatter. Its water moves as it was sampled, and rises with its surface.
            let (mut flow, up) = (wet.flow.unwrap_or_default(), at.waterline.up);
            flow.linear += up * up.dot(wet.surface_velocity.unwrap_or_default() - flow.linear);
            return (Excitation { flow, ..Excitation::default() }, flow);
        };
        let (water, time) = (at.water, at.step.time + at.step.lead());
        let in_water = |vector: Vector<f64>| water.to_y_up(DVec3::from(at.rotation.times(vector)));
        let origin = water.drifted(water.to_y_up(at.center.into()) + in_water(heading.arm), time).xz();
        let [forward, port] = [heading.axes.x, heading.axes.y].map(|axis| in_water(axis).xz());
        let (bearing, growth) = (libm::atan2(forward.x, forward.y) / TAU, train.growth(time));
        let found = self.solved.model.diffraction().of(train.components.iter().map(|wave| Incident {
            amplitude: wave.amplitude * growth,
            number: wave.number,
            frequency: wave.frequency,
            orbit: wave.orbit,
            direction: [wave.heading.dot(forward), wave.heading.dot(port)],
            heading: wave.bearing - bearing,
            phase: wave.turns(origin, time),
        }));
        let [low, high] = DWARFING;
        let height = train.deviation * growth / at.shape.covariance.trace().sqrt();
        let dwarfed = ramp(height, low, high);
        let sampled = wet.flow.unwrap_or_default() * dwarfed;
        let excitation = Excitation {
            force: heading.body_force(found.force) * (1.0 - dwarfed),
            flow: heading.body_velocity(found.flow) * (1.0 - dwarfed) + sampled,
            acceleration: heading.body_velocity(found.acceleration),
        };
        (excitation, sampled)
    }
}

impl Radiating {
    /// That of the added mass, after the body's velocity has changed by this much.
    pub fn energy(&self, change: Spatial<f64>) -> f64 {
        energy(&self.added_mass, self.through_end + self.frame.velocity(change))
    }

    /// The added mass is slowed, if need be, to hold no more than `most_energy`.
    pub fn after(&self, change: Spatial<f64>, most_energy: f64) -> Radiated {
        let Self { added_mass, share, step, .. } = *self;
        let change = self.frame.velocity(change);
        let velocity = self.through_end + change;
        Radiated {
            added_mass,
            velocity: velocity * most_energy.max(0.0).share_of(energy(&added_mass, velocity)).sqrt(),
            input: (self.through_middle + change * 0.5) * share,
            step,
        }
    }
}

fn energy(added_mass: &Matrix6<f64>, velocity: Spatial<f64>) -> f64 {
    (0.5 * velocity.dot(added_mass.times(velocity))).max(0.0)
}

fn diagonal(entries: [f64; 6]) -> Matrix6<f64> {
    let Spatial { linear, angular } = entries.into();
    Matrix6 {
        linear: Symmetric3::of_diagonal(linear),
        angular: Symmetric3::of_diagonal(angular),
        ..Matrix6::default()
    }
}
