//! What the solver answers. Matrices are six rows of six, in SI units.

use crate::algebra::Complex;

/// An answer to a regular wave. Where the wave at G is cos ωt, it is `amplitude · cos(ωt − phase)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Harmonic {
    /// For each metre of the wave's amplitude.
    pub amplitude: f64,
    /// The lag behind the crest, from −π to π.
    pub phase: f64,
}

impl Harmonic {
    pub(crate) fn of(value: Complex) -> Self {
        let (amplitude, phase) = value.to_polar();
        Self { amplitude, phase: if amplitude > 0.0 { phase } else { 0.0 } }
    }

    pub(crate) fn complex(self) -> Complex {
        Complex::from_polar(self.amplitude, self.phase)
    }
}

/// What the water does at one period.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coefficients {
    /// In seconds.
    pub period: f64,
    /// In metres.
    pub wavelength: f64,
    /// A.
    pub added_mass: [[f64; 6]; 6],
    /// B, from the waves that the body makes.
    pub damping: [[f64; 6]; 6],
    /// The force of a wave on the body held still, in each mode, for each heading.
    pub forces: Vec<[Harmonic; 6]>,
    /// An estimate of the error in A and B, as a share of their size in the worst mode. It is their difference
    /// from a solution with a third of the panels.
    pub error: f64,
    /// Whether the wave is [too short](crate::Solver::shortest_period) for the panels, so that these cannot be trusted.
    pub is_too_short: bool,
}

/// A free oscillation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Natural {
    /// In seconds.
    pub period: f64,
    /// The share of critical damping that comes from making waves.
    pub damping_ratio: f64,
}

/// The free oscillations of a body that may drift. A mode with no stiffness has none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are the modes")]
pub struct NaturalPeriods {
    pub heave: Option<Natural>,
    pub roll: Option<Natural>,
    pub pitch: Option<Natural>,
}

/// Motion in a random sea. A significant amplitude is two standard deviations, and half a significant height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeaResponse {
    /// The significant amplitude of each mode, in metres and radians.
    pub motion: [f64; 6],
    /// That of the point's acceleration along x, y and z, in m/s². The tilt of gravity is not in it.
    pub acceleration: [f64; 3],
    /// The share of the sea's energy that is in waves too short for the panels. Those are left out.
    pub unresolved: f64,
}

/// Something that a user should know about the answers.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The water has a depth, which is ignored.
    #[error("the solver is for deep water, and ignores the depth of {depth} m")]
    #[non_exhaustive]
    Depth {
        /// In metres.
        depth: f64,
    },
}
