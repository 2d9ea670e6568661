//! All that is known about a ship, before it is loaded.

use crate::arms::HeelingLoads;
use crate::compartment::{Compartment, fitted};
use crate::criteria::CriteriaSet;
use crate::error::{Error, place_of, require};
use crate::hull::Hull;
use crate::weight::Weight;
use metacenter::Fluid;
use metacenter_io::notation::Source;
use std::path::PathBuf;

const MOST_COMPARTMENTS: usize = 1000;

/// A hull with its weights, compartments, openings and loading conditions. [Read](Self::read) one from a file, or
/// start from [`Self::new`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Vessel {
    /// For people.
    pub name: String,
    /// The lines of its booklet's title block, each a label and its text.
    pub title: Vec<(String, String)>,
    /// What it floats in.
    pub fluid: Fluid,
    /// How its liquids are counted.
    pub free_surface: FreeSurface,
    /// What it is to be judged by.
    pub criteria: Vec<CriteriaSet>,
    /// Those that are in every condition.
    pub weights: Vec<Weight>,
    /// Where water would come in.
    pub openings: Vec<Opening>,
    /// Wind, crowding and turning.
    pub heeling: HeelingLoads,
    /// The ways in which it is loaded.
    pub conditions: Vec<Condition>,
    /// The ways in which it may be holed.
    pub damage_cases: Vec<DamageCase>,
    /// What looked wrong in its file, each as a sentence.
    pub warnings: Vec<String>,
    /// Every file that it was read from.
    pub files: Vec<PathBuf>,
    /// How the hull's shape was read.
    #[doc(hidden)]
    pub source: Source,
    hull: Hull,
    pub(crate) compartments: Vec<Compartment>,
}

/// How the liquid in a slack compartment is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FreeSurface {
    /// It lies level at every heel and trim, so G moves.
    #[default]
    Shift,
    /// G stays. GM loses the correction, and GZ loses the correction × sin(heel). A fill of 98% or more has none.
    Constant,
}

/// A vent or a door that cannot be made watertight. The righting curve ends when it goes under.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opening {
    /// For people.
    pub name: String,
    /// It is not mirrored.
    pub at: [f64; 3],
}

/// What is aboard, besides the vessel's own weights.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Condition {
    /// For people, and for [`Vessel::condition`].
    pub name: String,
    /// Cargo, stores and crew.
    pub weights: Vec<Weight>,
    /// Compartments by name, each with the share of its capacity that is filled. The others are empty.
    pub fills: Vec<(String, f64)>,
}

/// Compartments that are holed together.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DamageCase {
    /// For people, and for [`Vessel::load_damaged`].
    pub name: String,
    /// By name.
    pub compartments: Vec<String>,
}

impl Opening {
    /// At this point.
    pub fn new(name: &str, at: [f64; 3]) -> Self {
        Self { name: name.to_owned(), at }
    }
}

impl Vessel {
    /// With nothing aboard, to be judged by the IMO general criteria.
    pub fn new(hull: Hull, fluid: Fluid) -> Self {
        Self {
            name: String::new(),
            title: Vec::new(),
            fluid,
            free_surface: FreeSurface::default(),
            criteria: Vec::from_iter(CriteriaSet::built_in("imo")),
            weights: Vec::new(),
            openings: Vec::new(),
            heeling: HeelingLoads::default(),
            conditions: Vec::new(),
            damage_cases: Vec::new(),
            warnings: Vec::new(),
            files: Vec::new(),
            source: Source::default(),
            hull,
            compartments: Vec::new(),
        }
    }

    /// With these compartments, at most 1,000, each cut to the hull. It refuses those that miss it, or overlap.
    pub fn with_compartments(self, compartments: &[Compartment]) -> Result<Self, Error> {
        self.fit(compartments).map_err(|(_, error)| error)
    }

    /// An error comes with the place of the compartment at fault.
    pub(crate) fn fit(self, compartments: &[Compartment]) -> Result<Self, (usize, Error)> {
        if compartments.len() > MOST_COMPARTMENTS {
            let message =
                format!("{} compartments is over the limit of {MOST_COMPARTMENTS}", compartments.len());
            return Err((MOST_COMPARTMENTS, Error::Invalid(message)));
        }
        Ok(Self { compartments: fitted(&self.hull, compartments)?, ..self })
    }

    /// Its hull.
    pub fn hull(&self) -> &Hull {
        &self.hull
    }

    /// As they were cut to the hull.
    pub fn compartments(&self) -> &[Compartment] {
        &self.compartments
    }

    /// The one of this name.
    pub fn compartment(&self, name: &str) -> Result<&Compartment, Error> {
        Ok(&self.compartments[self.place_of(name)?])
    }

    /// The one of this name.
    pub fn condition(&self, name: &str) -> Result<&Condition, Error> {
        Ok(&self.conditions[place_of("condition", name, self.conditions.iter().map(|known| &*known.name))?])
    }

    pub(crate) fn place_of(&self, compartment: &str) -> Result<usize, Error> {
        place_of("compartment", compartment, self.compartments.iter().map(Compartment::name))
    }

    /// For each compartment, whether one of these compartments or damage cases names it.
    pub(crate) fn holed_by(&self, damage: &[&str]) -> Result<Vec<bool>, Error> {
        let mut is_holed = vec![false; self.compartments.len()];
        let names = self
            .compartments
            .iter()
            .map(Compartment::name)
            .chain(self.damage_cases.iter().map(|case| &*case.name));
        let kind = if self.damage_cases.is_empty() { "compartment" } else { "compartment or damage case" };
        for name in damage {
            let place = place_of(kind, name, names.clone())?;
            let Some(case) = place.checked_sub(is_holed.len()).map(|case| &self.damage_cases[case]) else {
                is_holed[place] = true;
                continue;
            };
            require!(!case.compartments.is_empty(), "the damage case '{name}' names no compartment");
            for compartment in &case.compartments {
                is_holed[self.place_of(compartment)?] = true;
            }
        }
        Ok(is_holed)
    }
}
