//! Gathers the terms of resistance that a body has asked for.

use super::lift::Source;
use super::panel_drag::{Motion, half_friction_coefficient, resistance};
use super::radiation::wave_damping;
use super::spatial::{Damper, Six, Symmetric};
use super::swell::Sampled;
use super::wet::Wet;
use crate::linear::{inertia_of, outer};
use glam::{DMat3, DVec3};

/// In the body's axes, about G, and drifting with the current.
#[derive(Default)]
pub(crate) struct Drags {
    pub pressure: Damper,
    pub friction: Damper,
    pub linear: Damper,
    pub waves: Damper,
    pub added: Symmetric,
    /// The velocity that the water in `added` would have with no body there.
    pub ambient: Six,
}

impl Drags {
    #[inline]
    pub fn dampers(&self) -> [&Damper; 4] {
        [&self.pressure, &self.friction, &self.linear, &self.waves]
    }
}

impl Wet<'_> {
    #[inline]
    pub fn drags(&self, sampled: &[Sampled]) -> Drags {
        let (asked, up, mut drags) = (&self.setup.resistance, self.around.still.up, Drags::default());
        if asked.uses_shape() {
            self.add_estimates(sampled, &mut drags);
        }
        if self.fraction > 0.0 && asked.linear_drag > 0.0 {
            drags.linear = self.linear();
        }
        if self.fraction > 0.0 && asked.heave_damping + asked.heave_added_mass > 0.0 {
            let mut heave = Symmetric::ZERO;
            heave.add_square(Six::along(up), 1.0);
            drags.waves.add_scaled(&Damper::toward(heave, self.around.surface), asked.heave_damping);
            drags.added.add_scaled(&heave, asked.heave_added_mass);
            drags.ambient.linear += up * up.dot(self.around.surface.linear - drags.ambient.linear);
        }
        drags
    }

    #[inline]
    fn add_estimates(&self, sampled: &[Sampled], drags: &mut Drags) {
        let (asked, geometry, density) =
            (&self.setup.resistance, self.setup.geometry(), self.water.fluid.density());
        let (swell, size) = (self.around.swell.as_ref(), self.setup.size);
        let through = self.velocity.linear - swell.map_or(DVec3::ZERO, |swell| swell.flow);
        let speed = through.length();
        let half_length = 0.5 * geometry.bounds.size().dot(through.abs());
        let motion = Motion {
            below: self.around.still,
            gravity: self.body.gravity,
            velocity: self.velocity,
            // A wake takes about a breadth of travel to form, so a shorter swing meets less drag.
            wakeless: through
                * (0.75 * (1.0 - self.run.length() / self.setup.hull.ellipsoid.breadth).max(0.0)),
            leading: if half_length > 0.0 { through / half_length } else { DVec3::ZERO },
            lift_bias: (10.0 * self.fraction - 9.0).max(0.0),
            size,
        };
        let wetted = resistance(self.around.panels, &motion, swell.map(|_| sampled));
        let rubbing = half_friction_coefficient(speed + 0.3 * size * self.velocity.angular.length(), size);
        drags.pressure.add_scaled(&wetted.pressure, density * asked.pressure_drag);
        drags.friction.add_scaled(&wetted.friction, density * asked.skin_friction * rubbing);
        drags.added = wetted.added.matrix.scaled(density * asked.added_mass);

        let (carried, _) = wetted.added.matrix.traces();
        if let Some(swell) = swell.filter(|_| carried > 0.0) {
            // The rigid motion that fits the flow best; in a direction that carries no water, the mean flow.
            let mut fit = wetted.added;
            let prior = Symmetric::isotropic(1.0, DVec3::ZERO, DMat3::IDENTITY * (size * size));
            fit.add_scaled(&Damper::toward(prior, Six::along(swell.flow)), 1e-4 * carried);
            drags.ambient = fit.matrix.factored().solve(fit.push);
        }
        if asked.wave_damping > 0.0 {
            let below = swell.map_or(self.around.still, |swell| swell.below);
            let cut = if let Source::Probes(..) = self.lift.source {
                geometry.cut(&below)
            } else {
                self.lifted.cut
            };
            let heave = 2.0 * wetted.added.matrix.energy(Six::along(below.up));
            let matrix = wave_damping(
                &cut,
                below.up,
                self.body.gravity,
                heave,
                self.water.gravity,
                geometry.thickness(),
            );
            let surface = Six { linear: self.around.surface.linear, angular: drags.ambient.angular };
            drags.waves = Damper::toward(matrix.scaled(density * asked.wave_damping), surface);
        }
    }

    fn linear(&self) -> Damper {
        let rate = self.setup.resistance.linear_drag;
        let flow = Six::along(self.around.swell.as_ref().map_or(DVec3::ZERO, |swell| swell.flow));
        let at_point = |mass: f64, arm: DVec3, spread: DMat3| {
            Symmetric::isotropic(
                mass * rate,
                arm * (mass * rate),
                inertia_of(spread + outer(arm, arm)) * (mass * rate),
            )
        };
        match self.lift.source {
            Source::Vertical(_) => {
                Damper::toward(at_point(self.body.mass * self.fraction, DVec3::ZERO, DMat3::ZERO), flow)
            }
            Source::Exact(geometry) => {
                // The wet part is taken to be spread about B as the whole shape is about its centroid.
                let cut = &self.lifted.cut;
                let center = if cut.volume > 0.0 { geometry.centroid(cut) } else { self.body.gravity };
                let mass = self.water.fluid.density() * geometry.bulk.volume * self.fraction;
                Damper::toward(at_point(mass, center - self.body.gravity, self.setup.hull.covariance), flow)
            }
            Source::Probes(set, probes) => probes.iter().fold(Damper::default(), |mut sum, probe| {
                let share = self.lift.reading(set, probe, &self.lift.below).clamp(0.0, 1.0);
                let matrix = at_point(self.water.fluid.density() * probe.volume, probe.arm, DMat3::ZERO);
                sum.add_scaled(&Damper::toward(matrix, Six::along(probe.flow)), share);
                sum
            }),
        }
    }
}
