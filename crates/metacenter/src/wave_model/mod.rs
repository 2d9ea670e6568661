//! What the panel solver hands to the library: a body's fitted answer to waves, and its file.

mod file;
mod fingerprint;
mod parts;
mod suitability;

pub use parts::{MemoryTerm, Parts};

use crate::dimension::Dimension;
use crate::error::Error;
use crate::law::diffraction::{Diffraction, Grid};
use crate::law::radiation::{Oscillator, Radiation};
use crate::math::Matrix6;
use crate::shape::Shape;
use file::Contents;
use fingerprint::Fingerprint;
use std::sync::Arc;

/// How one body makes and scatters waves at its rest: its added mass, the water's memory, and diffraction. The
/// `metacenter-seakeeping` crate solves one, and a [`Floater`](crate::Floater) steps with it.
///
/// It serves any fluid and any gravity in which the body floats at the same draft. It is immutable, and a clone
/// shares its data.
#[derive(Clone)]
pub struct WaveModel {
    data: Arc<ModelData>,
}

struct ModelData {
    contents: Contents,
    /// The same figures, as the laws take them.
    radiation: Radiation,
    diffraction: Diffraction,
    is_isotropic: bool,
}

impl ModelData {
    fn new(contents: Contents) -> Self {
        let Contents { fingerprint, parts } = &contents;
        let oscillator = |term: &MemoryTerm| Oscillator {
            damping: 2.0 * term.damping_ratio * term.frequency,
            stiffness: term.frequency * term.frequency,
            p: Matrix6::of_rows(&term.p),
            q: Matrix6::of_rows(&term.q),
        };
        let radiation = Radiation {
            added_masses: parts
                .added_masses
                .iter()
                .map(|(volume, rows)| (*volume, Matrix6::of_rows(rows)))
                .collect(),
            oscillators: parts.terms.iter().map(oscillator).collect(),
        };
        let grid = Grid {
            frequencies: parts.diffraction.len() / parts.headings,
            top_frequency: parts.top_frequency,
            headings: parts.headings,
            is_planar: fingerprint.is_planar,
            variance: fingerprint.variance(),
        };
        let diffraction = Diffraction::new(grid, &parts.diffraction, &radiation, parts.displaced);
        let is_isotropic =
            !grid.is_planar && radiation.is_isotropic(parts.displaced, grid.variance, grid.top_frequency);
        Self { contents, radiation, diffraction, is_isotropic }
    }
}

impl WaveModel {
    /// Loads what [`Self::to_bytes`] saved, in this release or an earlier one. A file that is cut short, damaged or
    /// from a later release is refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self { data: Arc::new(ModelData::new(Contents::read(bytes)?)) })
    }

    /// The contents of a file, which are the same on every platform. A body steps with the same bits whether or not
    /// its model has been saved and loaded.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.data.contents.write()
    }

    /// How far the fitted memory is from the solver's added mass and damping, as a share: 0.01 is 1%.
    pub fn fit_error(&self) -> f64 {
        self.parts().fit_error
    }

    /// The same for all of its clones.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.data).addr()
    }

    pub(crate) fn parts(&self) -> &Parts {
        &self.data.contents.parts
    }

    pub(crate) fn radiation(&self) -> &Radiation {
        &self.data.radiation
    }

    pub(crate) fn diffraction(&self) -> &Diffraction {
        &self.data.diffraction
    }

    /// Whether its radiation is the same at every heading.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.data.is_isotropic
    }
}

impl std::fmt::Debug for WaveModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WaveModel")
            .field("displaced", &self.parts().displaced)
            .field("fit_error", &self.fit_error())
            .finish_non_exhaustive()
    }
}

impl Parts {
    /// The model of this shape. It goes through its file, so that it is checked and rounded just as a loaded one is.
    pub fn into_model<D: Dimension>(mut self, shape: &Shape<D>) -> Result<WaveModel, Error> {
        if !self.diffraction.len().is_multiple_of(self.headings) {
            return Err(Error::Inconsistent {
                reason: "a wave model needs every heading at every frequency",
            });
        }
        for (_, added_mass) in &mut self.added_masses {
            *added_mass = parts::semidefinite(added_mass, shape.material().size());
        }
        WaveModel::from_bytes(&Contents { fingerprint: Fingerprint::of(shape), parts: self }.write())
    }
}
