use crate::error::{Error, finite, require};
use crate::math::{Real, Vector};

/// One step of an engine that integrates by semi-implicit Euler.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub(crate) time: f64,
    pub(crate) dt: f64,
    /// The weight of the final velocity in the step's motion.
    pub(crate) beta: f64,
}

impl Step {
    /// The step of `dt` seconds that starts at `time`.
    pub fn new(time: f64, dt: f64) -> Result<Self, Error> {
        let dt = require((1e-9..=10.0).contains(&dt), "the step", dt, "between 1e-9 s and 10 s")?;
        Ok(Self { time: finite("the time", time)?, dt, beta: 1.0 })
    }

    /// For an engine that holds the force while it takes this many substeps, as Rapier does.
    pub fn with_substeps(self, count: u32) -> Self {
        Self { beta: 0.5 + 0.5 / f64::from(count.max(1)), ..self }
    }

    #[inline]
    pub(crate) fn with_extra_substeps(self, extra: u32) -> Self {
        let count = (0.5 / (self.beta - 0.5)).round() as u32;
        if extra == 0 { self } else { self.with_substeps(count.saturating_add(extra)) }
    }

    /// How far ahead of the body's pose the forces are taken, in seconds: theory.md, equation 2.
    #[inline(always)]
    pub(crate) fn lead(self) -> f64 {
        (1.0 - self.beta) * self.dt
    }

    /// The turn over that time. It is left out as a spin goes from half a radian a step to one: the engine would meet
    /// the torque with the inertia of a quite different pose.
    #[inline(always)]
    pub(crate) fn lead_turn<R: Real>(self, spin: Vector<R>) -> Vector<R> {
        let share =
            ((spin.length_squared() * (self.dt * self.dt)).complement() * (1.0 / 0.75)).clamp(0.0, 1.0);
        spin * (share * self.lead())
    }
}
