//! What hinders a body besides the water: the loads that it carries, and the axes that its engine has locked.

use super::situation::Situation;
use crate::dimension::Solid;
use crate::math::{Matrix3, Matrix6, Spatial, Vector};
use crate::motion::state::BodyState;

/// A locked axis is given this many times the body's own resistance.
const LOCK: f64 = 1e8;
/// A loose load is taken to weigh up to this many times what it pulls with. Fitted: more than one, for too little
/// mass makes the step unstable and too much only slows it.
const LOOSE_MARGIN: f64 = 1.5;

/// The mass matrix of all that the body carries. The force that went into speeding that up is added to `unknown`,
/// so that it is the load's own pull: theory.md, equation 5. `load_velocity` is the [`Core`](super::Core)'s.
pub(super) fn carried(
    at: &Situation<f64>,
    state: &BodyState<Solid>,
    load_velocity: Spatial<f64>,
    unknown: &mut Spatial<f64>,
) -> Matrix6<f64> {
    let (rotation, pull) = (&at.body.rotation, unknown.linear.length());
    let mut load = state.attached_mass().unwrap_or_default();
    if pull > 0.0 {
        // A loose load acts along the line of its pull, and one that pulls little is hardly carried.
        let mass = pull.min(at.memory.unknown.linear.length()) * (LOOSE_MARGIN / at.water.gravity);
        load += Matrix6::square((*unknown * pull.recip()).turned_back(rotation), mass.min(state.loose_mass));
    }
    let gained = (at.body.velocity - load_velocity).turned_back(rotation);
    *unknown += load.times(gained).turned(rotation) * at.memory.per_second;
    load
}

/// The world's axes along which, and about which, the body is held, in its own axes.
pub(super) struct Locks([Option<Spatial<f64>>; 6]);

impl Locks {
    pub fn of(state: &BodyState<Solid>, turns: bool, rotation: &Matrix3<f64>) -> Self {
        let (Matrix3 { x, y, z }, zero) = (rotation.transposed(), Vector::default());
        Self(std::array::from_fn(|index| match (index < 3, index % 3) {
            (true, axis) => state.locked_translation[axis].then_some(Spatial::along([x, y, z][axis])),
            (false, axis) => (state.locked_rotation[axis] || !turns)
                .then_some(Spatial { linear: zero, angular: [x, y, z][axis] }),
        }))
    }

    /// Makes a mass matrix allow no change in velocity along them.
    pub fn hold(&self, matrix: &mut Matrix6<f64>) {
        let traces = [matrix.linear.trace(), matrix.angular.trace()];
        for (index, axis) in self.0.iter().enumerate() {
            if let Some(axis) = axis {
                *matrix += Matrix6::square(*axis, traces[index / 3] * LOCK);
            }
        }
    }

    /// The part of a vector that lies along the other axes.
    pub fn free_part(&self, vector: Spatial<f64>) -> Spatial<f64> {
        self.0.iter().flatten().fold(vector, |rest, &axis| rest - axis * axis.dot(vector))
    }
}
