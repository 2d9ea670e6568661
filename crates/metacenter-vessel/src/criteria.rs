//! Criteria as data: what is measured, and its bound.

use crate::arms::HeelCause;
use std::path::{Path, PathBuf};

/// A named list of criteria. [`Self::open`] gives a built-in one or reads a file, and text can be `parse`d.
#[derive(Clone, Debug, PartialEq)]
pub struct CriteriaSet {
    pub(crate) name: String,
    pub(crate) file: Option<PathBuf>,
    pub(crate) criteria: Vec<Criterion>,
}

/// Angles are in radians, bounds on them included.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Criterion {
    pub id: String,
    pub name: String,
    pub measure: Measure,
    pub from: f64,
    /// By default, where stability vanishes.
    pub to: Option<f64>,
    pub arm: Option<HeelCause>,
    pub required: f64,
    pub is_maximum: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Gm,
    Freeboard,
    Area,
    MaxGz,
    MaxGzAngle,
    Heel,
    Range,
    DeckEdgeShare,
    WeatherRatio,
}

/// One criterion, and how a vessel meets it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Check {
    /// For programs.
    pub id: String,
    /// For people.
    pub name: String,
    /// `"m·rad"`, `"m"`, `"rad"`, or nothing for a ratio.
    pub unit: &'static str,
    /// The least that passes, or the most.
    pub required: f64,
    /// Whether it is the most.
    pub is_maximum: bool,
    /// On the worse side. There is none where the ship finds no balance, and that fails.
    pub actual: Option<f64>,
    /// Whether it is met.
    pub pass: bool,
}

impl CriteriaSet {
    /// For people.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it was read from, unless it is built in.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}

impl Measure {
    pub fn unit(self) -> &'static str {
        match self {
            Self::Gm | Self::Freeboard | Self::MaxGz => "m",
            Self::Area => "m·rad",
            Self::MaxGzAngle | Self::Heel | Self::Range => "rad",
            Self::DeckEdgeShare | Self::WeatherRatio => "",
        }
    }

    pub fn is_over_a_stretch(self) -> bool {
        matches!(self, Self::Area | Self::MaxGz | Self::MaxGzAngle)
    }
}

impl Criterion {
    pub fn checked(&self, actual: Option<f64>) -> Check {
        let Self { id, name, required, is_maximum, .. } = self.clone();
        let check = Check { id, name, unit: self.measure.unit(), required, is_maximum, actual, pass: false };
        Check { pass: check.margin().is_some_and(|margin| margin >= 0.0), ..check }
    }
}

impl Check {
    /// By how much it passes; negative where it fails.
    pub fn margin(&self) -> Option<f64> {
        self.actual
            .map(|actual| if self.is_maximum { self.required - actual } else { actual - self.required })
    }
}

impl From<metacenter::Criterion> for Check {
    fn from(
        metacenter::Criterion { id, name, unit, required, actual, pass, .. }: metacenter::Criterion,
    ) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            unit,
            required,
            is_maximum: false,
            actual: Some(actual),
            pass,
        }
    }
}
