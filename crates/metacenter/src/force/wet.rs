//! A body in the water at y, the pose at which forces are taken. Axes are the body's there, and velocities are
//! those in the drifting water.

use super::lift::{Lift, Lifted, Probed, Source};
use super::rigid::Rigid;
use super::setup::Setup;
use super::spatial::Six;
use super::state::Step;
use super::surroundings::Surroundings;
use super::swell::Swell;
use crate::shape::cut::Below;
use crate::water::Water;
use glam::DVec3;

pub(crate) struct Wet<'a> {
    pub setup: &'a Setup,
    pub water: &'a Water,
    pub body: &'a Rigid,
    pub around: &'a Surroundings<'a>,
    pub step: Step,
    pub lift: Lift<'a>,
    pub lifted: Lifted,
    /// The swell, if that is what the lift rests on; probes read the surface for themselves.
    pub swell: Option<&'a Swell>,
    pub volume: f64,
    pub fraction: f64,
    pub velocity: Six,
    /// The path through the water since the body last turned back, in the world's axes.
    pub run: DVec3,
}

impl<'a> Wet<'a> {
    #[inline]
    pub fn new(
        setup: &'a Setup,
        body: &'a Rigid,
        around: &'a Surroundings,
        step: Step,
        run: Option<DVec3>,
        probed: &'a [Probed],
    ) -> Self {
        let (water, still, gravity) = (around.water, around.still, body.gravity);
        let swell = around.swell.as_ref().filter(|_| setup.probes().is_none());
        let source = match setup.probes() {
            Some(set) => Source::Probes(set, probed),
            None if setup.vertical => Source::Vertical(setup.geometry()),
            None => Source::Exact(setup.geometry()),
        };
        let (below, strength) = match swell {
            None => (still, 1.0),
            Some(fit) if setup.vertical => (
                Below {
                    level: still.up.dot(gravity) + fit.below.depth(gravity) / fit.below.up.dot(still.up),
                    ..still
                },
                1.0,
            ),
            Some(fit) => (fit.below, fit.strength),
        };
        let lift = Lift { source, below, gravity, weight: water.fluid.density() * water.gravity * strength };
        let lifted = lift.at(Six::ZERO);
        let capacity = setup.probes().map_or(setup.geometry().bulk.volume, |set| set.volume);
        let volume = (lifted.cut.volume + swell.map_or(0.0, |swell| swell.extra_volume)).clamp(0.0, capacity);

        let velocity = around.seen_from_y(body, step, body.velocity)
            - Six::along(around.rotation.transpose() * water.current);
        let through = around.rotation * (velocity.linear - around.surface.linear);
        let run = match run {
            Some(run) if run.dot(through) >= 0.0 => (run + through * step.dt).clamp_length_max(setup.size),
            Some(_) => through * step.dt,
            None => through.normalize_or_zero() * setup.size,
        };
        Self {
            setup,
            water,
            body,
            around,
            step,
            lift,
            lifted,
            swell,
            volume,
            fraction: volume / capacity,
            velocity,
            run,
        }
    }

    /// Whether the water may turn the body.
    #[inline]
    pub fn turns(&self) -> bool {
        !matches!(self.lift.source, Source::Vertical(_))
    }

    /// In the world.
    #[inline]
    pub fn center_of_buoyancy(&self) -> Option<DVec3> {
        let (cut, body) = (&self.lifted.cut, self.body);
        let moment = cut.moment - body.gravity * cut.volume
            + self.swell.map_or(DVec3::ZERO, |swell| swell.extra_moment);
        (self.volume > 0.0).then(|| {
            body.center + body.rotation * (moment / self.volume).clamp_length_max(self.around.radius)
        })
    }
}
