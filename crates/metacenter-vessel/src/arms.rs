//! What heels a ship: wind, passengers and turning.

use crate::error::{Error, require};
use metacenter::planar;

/// The causes of heel that a vessel is to be checked against.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HeelingLoads {
    /// All that the wind meets from abeam, hull included: x is the station, and y the coordinate along the up axis.
    pub wind_profile: Option<planar::Shape>,
    /// In Pa; 504 by default.
    pub wind_pressure: f64,
    /// Those who may crowd to one side.
    pub passengers: Option<Passengers>,
    /// In m/s, for the heel in a turn.
    pub speed: Option<f64>,
}

/// People who are among the weights already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passengers {
    /// In kg.
    pub mass: f64,
    /// How far their centre moves sideways.
    pub shift: f64,
}

/// A cause of heel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeelCause {
    /// A steady wind from abeam.
    Wind,
    /// Passengers who crowd to one side. This arm alone falls with the cosine of the heel.
    Passengers,
    /// A turn at speed.
    Turning,
}

impl Default for HeelingLoads {
    fn default() -> Self {
        Self { wind_profile: None, wind_pressure: 504.0, passengers: None, speed: None }
    }
}

impl HeelingLoads {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let [mass, shift] = self.passengers.map_or([0.0; 2], |people| [people.mass, people.shift]);
        let figures = [
            ("wind_pressure", self.wind_pressure),
            ("speed", self.speed.unwrap_or(0.0)),
            ("passengers' mass", mass),
            ("passengers' shift", shift),
        ];
        for (name, value) in figures {
            require!((0.0..1e12).contains(&value), "the {name} must be zero or more, but it is {value}");
        }
        Ok(())
    }

    pub(crate) fn has(&self, arm: HeelCause) -> bool {
        match arm {
            HeelCause::Wind => self.wind_profile.is_some(),
            HeelCause::Passengers => self.passengers.is_some(),
            HeelCause::Turning => self.speed.is_some(),
        }
    }
}

impl HeelCause {
    pub(crate) const ALL: [Self; 3] = [Self::Wind, Self::Passengers, Self::Turning];

    /// As a criteria file has it.
    pub fn name(self) -> &'static str {
        ["wind", "passengers", "turning"][self as usize]
    }

    /// The key of `[heeling]` that it needs.
    pub(crate) fn key(self) -> &'static str {
        ["wind_profile", "passengers", "speed"][self as usize]
    }
}
