//! The step of a crowd's body that cannot share the lanes.

use super::block::Block;
use super::scene::{Outputs, Scene};
use crate::dimension::Solid;
use crate::error::Error;
use crate::math::MOST_LANES;
use crate::motion::advance::{Scratch, step_hauled};
use crate::motion::forces::Forces;
use crate::motion::state::BodyState;
use crate::water::Water;

impl Block {
    pub(super) fn state(&self, body: usize, scene: &Scene) -> BodyState<Solid> {
        scene
            .motions
            .of(scene.is_planar, body)
            .applied_to(self.configuration(body % MOST_LANES), scene.origin)
    }

    /// Steps a body in this water, and writes its results at `place`. Its force there must be zero so far.
    #[inline(never)]
    pub(super) fn step_alone(
        &mut self,
        [body, place]: [usize; 2],
        water: &Water,
        scene: &Scene,
        outputs: &mut Outputs,
        scratch: &mut Scratch,
    ) -> Forces<Solid> {
        let (lane, state) = (body % MOST_LANES, self.state(body, scene));
        let result = self.with_core(lane, |core| {
            step_hauled(core, &state, water, scene.step, scratch).and_then(within_range)
        });
        let forces = result.map_err(|error| self.failures.push((body, error))).ok();
        self.set_terms(lane, forces);
        let forces = forces.unwrap_or_default();
        outputs.add(place, forces.total.force.into(), forces.total.torque.into(), scene.is_planar);
        outputs.fractions[place] = forces.submerged_fraction as f32;
        forces
    }
}

fn within_range(forces: Forces<Solid>) -> Result<Forces<Solid>, Error> {
    if forces.total.force.iter().chain(&forces.total.torque).all(|&part| (part as f32).is_finite()) {
        Ok(forces)
    } else {
        Err(Error::Inconsistent { reason: "the force on the body is too great for 32-bit numbers" })
    }
}
