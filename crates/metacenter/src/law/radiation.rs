//! The force of the waves that a solved body makes, in Cummins's form: theory.md, equations 23 and 24.
//!
//! Everything is in the model's level axes, for a density and a gravity of one. A time in seconds counts √g times.

use crate::math::{Matrix3, Matrix6, Moments, Spatial, Symmetric3, Vector};

pub(crate) const MOST_TERMS: usize = 12;
/// A body is taken to be the same at every heading if turning it changes its impedance by no more than this share.
/// That allows for panels that do not share the body's symmetry.
const ISOTROPY: f64 = 0.03;

pub(crate) struct Radiation {
    /// A∞ at each of some rising volumes.
    pub added_masses: Vec<(f64, Matrix6<f64>)>,
    pub oscillators: Vec<Oscillator>,
}

/// One term of the memory. Its state follows q̈ + `damping`·q̇ + `stiffness`·q = input, and its force is P·q̇ + Q·q̈.
pub(crate) struct Oscillator {
    pub damping: f64,
    pub stiffness: f64,
    pub p: Matrix6<f64>,
    pub q: Matrix6<f64>,
}

/// The water's memory of the body's motion: the state of each oscillator.
#[derive(Clone, Default)]
pub(crate) struct FluidMemory([State; MOST_TERMS]);

#[derive(Clone, Copy, Default)]
struct State {
    position: Spatial<f64>,
    velocity: Spatial<f64>,
}

impl Radiation {
    /// A∞, for this displaced volume.
    pub fn added_mass(&self, volume: f64) -> Matrix6<f64> {
        let mut below = &(0.0, Matrix6::default());
        for above in &self.added_masses {
            if volume < above.0 {
                let share = (volume - below.0) / (above.0 - below.0);
                return below.1 * (1.0 - share) + above.1 * share;
            }
            below = above;
        }
        below.1
    }

    /// The real and the imaginary part of B − iω·A, which takes a velocity that goes as e^(−iωt) to minus its force.
    pub fn impedance(&self, volume: f64, frequency: f64) -> [Matrix6<f64>; 2] {
        let (mut real, mut imaginary) = (Matrix6::default(), self.added_mass(volume) * -frequency);
        for Oscillator { damping, stiffness, p, q } in &self.oscillators {
            let (detuning, loss) = (stiffness - frequency * frequency, damping * frequency);
            let scale = frequency / (detuning * detuning + loss * loss);
            real += *p * (loss * scale) - *q * (frequency * detuning * scale);
            imaginary += *p * (-detuning * scale) - *q * (frequency * loss * scale);
        }
        [real, imaginary]
    }

    /// Whether the force is the same however the body is yawed, as on a buoy or a square raft. It is measured against
    /// the inertia of the added mass and the displaced water, which has this variance.
    pub fn is_isotropic(&self, volume: f64, variance: f64, top_frequency: f64) -> bool {
        let spread = Symmetric3::of_diagonal(Vector::new(variance, variance, variance) * (1.0 / 3.0));
        let mass = self.added_mass(volume) + Moments::of(volume, Vector::default(), &spread).matrix();
        let (x, y, z) = (Vector::new(0.6, 0.8, 0.0), Vector::new(-0.8, 0.6, 0.0), Vector::new(0.0, 0.0, 1.0));
        let (yaw, factored) = (Matrix3 { x, y, z }, mass.factored());
        [0.1, 0.2, 0.4, 0.8].map(|share| share * top_frequency).into_iter().all(|frequency| {
            self.impedance(volume, frequency).iter().all(|part| {
                let change = (part.turned(&yaw) - *part) * frequency.recip();
                Spatial::UNITS.iter().all(|&motion| {
                    let force = change.times(motion);
                    force.dot(factored.solve(force)) <= ISOTROPY * ISOTROPY * motion.dot(mass.times(motion))
                })
            })
        })
    }
}

impl Oscillator {
    /// By the trapezoid rule, the mean q̈ over a step is `gain · (input − restoring)`. Returns those two.
    #[inline(always)]
    fn over(&self, state: &State, half_step: f64) -> (f64, Spatial<f64>) {
        let damping = self.damping + self.stiffness * half_step;
        ((1.0 + damping * half_step).recip(), state.velocity * damping + state.position * self.stiffness)
    }
}

impl FluidMemory {
    /// All of its numbers.
    pub fn vectors(&mut self) -> impl Iterator<Item = &mut Spatial<f64>> {
        self.0.iter_mut().flat_map(|state| [&mut state.position, &mut state.velocity])
    }

    /// The mean of μ over a step is `force + damping · input`, for the mean input. Returns those two. The trapezoid
    /// rule keeps a passive memory passive, however long the step.
    pub fn over(&self, radiation: &Radiation, step: f64) -> (Spatial<f64>, Matrix6<f64>) {
        let (mut force, mut damping, half_step) = (Spatial::default(), Matrix6::default(), 0.5 * step);
        for (oscillator, state) in radiation.oscillators.iter().zip(&self.0) {
            let (gain, restoring) = oscillator.over(state, half_step);
            let direct = oscillator.p * (half_step * gain) + oscillator.q * gain;
            force += oscillator.p.times(state.velocity) - direct.times(restoring);
            damping += direct;
        }
        (force, damping)
    }

    /// Takes a step with this mean input.
    pub fn advance(&mut self, radiation: &Radiation, step: f64, input: Spatial<f64>) {
        for (oscillator, state) in radiation.oscillators.iter().zip(&mut self.0) {
            let (gain, restoring) = oscillator.over(state, 0.5 * step);
            let change = (input - restoring) * (gain * step);
            state.position += (state.velocity + change * 0.5) * step;
            state.velocity += change;
        }
    }
}

/// The impulse on a body of this mass as its added mass changes by `change` to `after`, while it moves through the
/// water at `velocity`: theory.md, equation 24. For a small change it is −½·ΔA·v, which conserves energy. Taken as it
/// stands, that would fling a light body out of the water; this form never adds energy.
pub(crate) fn impulse_of_change(
    mass: &Matrix6<f64>,
    after: &Matrix6<f64>,
    change: &Matrix6<f64>,
    velocity: Spatial<f64>,
) -> Spatial<f64> {
    let half = change.times(velocity) * -0.5;
    half + change.times((*mass + *after - *change * 0.5).factored().solve(half)) * 0.5
}

#[test]
fn a_change_of_added_mass_keeps_its_energy_if_small_and_never_adds_any() {
    let heave = Spatial::UNITS[2];
    let lump = Spatial::UNITS.iter().fold(Matrix6::default(), |sum, &unit| sum + Matrix6::square(unit, 1.0));
    for (before, after, least) in
        [(1.0, 1.01, 0.99999), (1.0, 0.99, 0.99999), (0.0, 1e3, 0.0), (1e3, 0.0, 0.0)]
    {
        let [added, change] = [after, after - before].map(|mass| Matrix6::square(heave, mass));
        let speed = 1.0 + impulse_of_change(&lump, &added, &change, heave).linear.z / (1.0 + after);
        let kept = (1.0 + after) * speed * speed / (1.0 + before);
        assert!(speed > 0.0 && speed < 2.0 && kept > least && kept <= 1.0, "{speed}, {kept}");
    }
}
