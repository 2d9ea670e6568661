//! A body's position in `f64`. Rapier adds each substep's small move to a large `f32`, and the rounding does not
//! average out: at a steady speed it is the same every time. The tank keeps what was lost, and gives it back.

use super::convert;
use super::rapier::prelude::RigidBody;
use glam::DVec3;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Track {
    /// The true position less Rapier's.
    remainder: DVec3,
    /// The position and the velocity of G at the start of the step, unless the body is asleep.
    #[serde(skip)]
    start: Option<[DVec3; 2]>,
}

pub fn center_of(body: &RigidBody) -> DVec3 {
    convert::vector(body.translation()) + convert::vector(*body.rotation() * body.local_center_of_mass())
}

impl Track {
    pub fn remainder(&self) -> DVec3 {
        self.remainder
    }

    /// Puts the body as near to `position` as `f32` can.
    pub fn place(&mut self, body: &mut RigidBody, position: DVec3) {
        body.set_translation(convert::to_vector(position), false);
        self.remainder = position - convert::vector(body.translation());
    }

    pub fn shift(&mut self, body: &mut RigidBody, offset: DVec3) {
        self.place(body, convert::vector(body.translation()) + self.remainder + offset);
    }

    pub fn begin(&mut self, body: &RigidBody) {
        self.start = (!body.is_sleeping()).then(|| [center_of(body), convert::vector(body.linvel())]);
    }

    /// Returns whether the remainder has grown enough to be given back.
    pub fn end(&mut self, body: &RigidBody, dt: f64, substeps: usize) -> bool {
        let Some([start, start_velocity]) = self.start.filter(|_| !body.is_sleeping()) else { return false };
        // Under a constant force, this is the sum of the substeps of semi-implicit Euler.
        let velocity = start_velocity.lerp(convert::vector(body.linvel()), 0.5 + 0.5 / substeps as f64);
        let (center, spacing) = (center_of(body), start.abs() * f64::from(f32::EPSILON));
        let lost = start + velocity * dt - center;
        // Each substep rounds once, as do the two changes between G and the origin. Any more was done by a contact.
        let is_rounding = lost.abs().cmple(spacing * (0.5 * substeps as f64 + 1.0));
        self.remainder += DVec3::select(is_rounding, lost, DVec3::ZERO);
        // Moving a body wakes its neighbours, so a remainder far too small to see is left.
        self.remainder.abs().cmpgt((2.0 * spacing).max(DVec3::splat(1e-5))).any()
    }
}
