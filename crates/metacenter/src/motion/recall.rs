//! The terms of a body that was not watched, found after the step.

use crate::dimension::{lift, lower};
use crate::{Crowd, Dimension, Forces, Motions, Step, Water, Wrench};
use glam::{DVec3, Vec3};

impl<D: Dimension> Crowd<D> {
    /// For adapters: a body's terms in the last step, which was given these arguments, or `None` if it failed. Those
    /// of a body that was not watched come from taking that step again on a copy. The copy already remembers the
    /// step, so the added mass is found as what the other terms leave of the true total.
    #[doc(hidden)]
    pub fn recall(
        &self,
        body: usize,
        water: &Water,
        motions: &Motions,
        origin: D::Vector,
        step: Step,
    ) -> Option<Forces<D>> {
        if self.failures().binary_search_by_key(&body, |failure| failure.0).is_ok() {
            return None;
        }
        if let Some(terms) = self.terms(body) {
            return Some(terms);
        }
        let total = self.total_on(body);
        let fraction = f64::from(self.submerged_fractions()[body]);
        if fraction == 0.0 && total == Wrench::default() {
            return Some(Forces::default());
        }
        motions.check::<D>(body + 1).ok()?;
        let terms = if self.is_sheltered(body) {
            let mut copy = self.clone();
            copy.watch(body, true).and(copy.set_asleep(body, false)).ok()?;
            copy.step(water, motions, step).ok()?;
            copy.terms(body)
        } else {
            let state = motions
                .of(D::PLANAR, body)
                .applied_to(self.configuration(body)?.to_dimension(), lift(origin));
            self.floater(body)?.step(water, &state.to_dimension(), step).ok()
        };
        let mut terms = terms?;
        // A sleeping body has no total to match.
        if total != Wrench::default() {
            let Forces { added_mass, total: again, .. } = terms;
            terms.added_mass = Wrench {
                force: lower(lift(added_mass.force) + lift(total.force) - lift(again.force)),
                torque: lower(lift(added_mass.torque) + lift(total.torque) - lift(again.torque)),
            };
            terms.total = total;
        }
        Some(Forces { submerged_fraction: fraction, ..terms })
    }

    /// The force and torque of the last step on one of its bodies.
    #[doc(hidden)]
    pub fn total_on(&self, body: usize) -> Wrench<D> {
        let (forces, torques) = (self.forces(), self.torques());
        let [force, torque]: [DVec3; 2] = if D::PLANAR {
            [Vec3::new(forces[2 * body], forces[2 * body + 1], 0.0), Vec3::Z * torques[body]]
        } else {
            [forces, torques].map(|array| Vec3::from_slice(&array[3 * body..]))
        }
        .map(|part| part.as_dvec3());
        Wrench { force: lower(force), torque: lower(torque) }
    }
}
