//! A body in the water at y, the pose at which forces are taken. Axes are the body's there, and velocities are
//! those in the drifting water.

use super::group::Group;
use super::lift::{Lift, Lifted};
use super::probes::{Placed, Probed};
use super::rigid::Rigid;
use super::spatial::Six;
use super::state::Step;
use super::surroundings::{Surroundings, Swells};
use crate::wide::{Triple, Wide, across};
use fearless_simd::prelude::*;
use glam::DVec3;

pub(crate) struct Wet<'a, S: Simd, const CRATES: bool> {
    pub group: &'a Group<'a, CRATES>,
    pub body: &'a Rigid<S>,
    pub around: &'a Surroundings<'a, S>,
    pub step: Step,
    pub lift: Lift<'a, S, CRATES>,
    pub lifted: Lifted<S>,
    /// The swell, if that is what the lift rests on; probes read the surface for themselves.
    pub swell: Option<&'a Swells<S>>,
    /// The diagonal of the shape's bounds.
    pub size: Wide<S>,
    pub volume: Wide<S>,
    pub fraction: Wide<S>,
    pub velocity: Six<S>,
    /// The path through the water since the body last turned back, in the world's axes.
    pub run: Triple<S>,
}

impl<'a, S: Simd, const CRATES: bool> Wet<'a, S, CRATES> {
    #[inline(always)]
    pub fn new(
        group: &'a Group<CRATES>,
        body: &'a Rigid<S>,
        around: &'a Surroundings<S>,
        step: Step,
        probed: &'a [Probed],
    ) -> Self {
        let (simd, water, gravity, first) = (body.mass.simd(), around.water, body.gravity, group.first());
        let setups = across!(group.members, member => member.setup);
        let swell = if group.probes().is_none() { around.swell.as_ref() } else { None };
        let weight = Wide::splat(simd, water.fluid.density() * water.gravity);
        let (up, level, weight) = match swell {
            None => (around.up, around.level, weight),
            Some(fit) if !group.turns() => (
                around.up,
                around.up.dot(gravity) + (fit.level - fit.up.dot(gravity)) / fit.up.dot(around.up),
                weight,
            ),
            Some(fit) => (fit.up, fit.level, weight * fit.strength),
        };
        let half_size = Triple::gather(simd, across!(setups, setup => setup.hull.extents)) * 0.5;
        let at = gravity.lane(0);
        let probes = group.probes().map(|set| Placed { set, each: probed, gravity: at });
        let lift = Lift { group, probes, half_size, up, level, gravity, weight };
        let lifted = lift.here();
        let capacity = Wide::gather(simd, across!(setups, setup => setup.capacity));
        let volume = match swell {
            Some(swell) => lifted.section.volume + swell.extra_volume,
            None => lifted.section.volume,
        };
        let volume = volume.max(0.0).min(capacity);

        let drifting = body.motion.linear - Triple::splat(simd, water.current);
        let through = match around.surface {
            Some(surface) => drifting - around.rotation.times(surface),
            None => drifting,
        };
        let size = Wide::gather(simd, across!(setups, setup => setup.size));
        let run = if first.memory.run.is_some() {
            let run = Triple::gather(
                simd,
                across!(group.members, member => member.memory.run.unwrap_or(DVec3::ZERO)),
            );
            (run + through * step.dt).no_longer_than(size).when(run.dot(through).ge(0.0), through * step.dt)
        } else {
            through * (size / through.length()).when(through.square().gt(1e-200), 0.0)
        };
        let velocity = Six { linear: drifting, ..body.motion }.turned_back(&around.rotation);
        Self {
            group,
            body,
            around,
            step,
            lift,
            lifted,
            swell,
            size,
            volume,
            fraction: volume / capacity,
            velocity,
            run,
        }
    }

    /// In the world. It means nothing for a body that is dry.
    #[inline(always)]
    pub fn center_of_buoyancy(&self) -> Triple<S> {
        let moment = match self.swell {
            Some(swell) => self.lifted.section.moment + swell.extra_moment,
            None => self.lifted.section.moment,
        };
        self.body.center
            + self.body.rotation.times((moment * self.volume.recip()).no_longer_than(self.around.radius))
    }
}
