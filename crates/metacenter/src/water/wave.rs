use crate::error::{Error, finite, length, require};
use glam::DVec2;
use std::f64::consts::TAU;

/// One regular wave. Its height is `amplitude · cos(k·x − ω·t + phase)`, so with no phase a crest is at
/// the origin at time 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    amplitude: f64,
    wavelength: f64,
    direction: f64,
    steepness: f64,
    phase: f64,
}

impl Wave {
    /// A sine wave that travels toward +x. The amplitude is half the height from trough to crest.
    pub fn new(amplitude: f64, wavelength: f64) -> Result<Self, Error> {
        let most = length("the wavelength", wavelength)? / TAU;
        require(
            (0.0..=most).contains(&amplitude),
            "a wave's amplitude",
            amplitude,
            "between 0 and its wavelength / 2π",
        )?;
        Ok(Self { amplitude, wavelength, direction: 0.0, steepness: 0.0, phase: 0.0 })
    }

    /// Travelling at this angle from +x: toward +z when y is up, and toward +y when z is up.
    pub fn with_direction(self, radians: f64) -> Result<Self, Error> {
        Ok(Self { direction: finite("a wave's direction", radians)?, ..self })
    }

    /// 0 is a sine; 1 is a Gerstner wave, whose surface moves in full circles and has sharper crests.
    pub fn with_steepness(self, steepness: f64) -> Result<Self, Error> {
        let steepness =
            require((0.0..=1.0).contains(&steepness), "a wave's steepness", steepness, "between 0 and 1")?;
        Ok(Self { steepness, ..self })
    }

    /// With this phase at the origin at time 0.
    pub fn with_phase(self, radians: f64) -> Result<Self, Error> {
        Ok(Self { phase: finite("a wave's phase", radians)?, ..self })
    }

    /// In metres.
    pub fn amplitude(&self) -> f64 {
        self.amplitude
    }

    /// In metres.
    pub fn wavelength(&self) -> f64 {
        self.wavelength
    }

    /// In radians from +x.
    pub fn direction(&self) -> f64 {
        self.direction
    }

    /// From 0 to 1.
    pub fn steepness(&self) -> f64 {
        self.steepness
    }

    /// In radians.
    pub fn phase(&self) -> f64 {
        self.phase
    }

    /// With this share of its amplitude, after its phase has fallen by `turned`.
    pub(super) fn frozen(self, growth: f64, turned: f64) -> Self {
        Self { amplitude: self.amplitude * growth, phase: (self.phase - turned).rem_euclid(TAU), ..self }
    }

    /// The caller keeps these within their limits.
    pub(super) fn reshaped(self, amplitude: f64, steepness: f64, phase: f64) -> Self {
        Self { amplitude, steepness, phase: phase.rem_euclid(TAU), ..self }
    }

    pub(crate) fn number(&self) -> f64 {
        TAU / self.wavelength
    }

    pub(crate) fn heading(&self) -> DVec2 {
        let (sin, cos) = libm::sincos(self.direction);
        DVec2::new(cos, sin)
    }
}

/// The dispersion relation ω² = g·k·tanh(k·h), where the depth may be infinite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dispersion {
    pub gravity: f64,
    pub depth: f64,
}

impl Dispersion {
    pub fn frequency(&self, number: f64) -> f64 {
        (self.gravity * number * libm::tanh(number * self.depth)).sqrt()
    }

    pub fn number(&self, frequency: f64) -> f64 {
        let deep = frequency * frequency / self.gravity;
        // The geometric mean with the plain iterate at least halves the error each time.
        (0..60).fold(deep, |number, _| (number * deep / libm::tanh(number * self.depth)).sqrt())
    }
}
