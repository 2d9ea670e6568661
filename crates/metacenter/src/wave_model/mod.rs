//! What the panel solver hands to the library: a body's fitted answer to waves, and its file.

mod file;
mod fingerprint;
mod parts;

pub use parts::{MemoryTerm, Parts};

use crate::error::Error;
use file::Contents;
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
}

impl WaveModel {
    /// Loads what [`Self::to_bytes`] saved, in this release or an earlier one. A file that is cut short, damaged or
    /// from a later release is refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self { data: Arc::new(ModelData { contents: Contents::read(bytes)? }) })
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

    pub(crate) fn parts(&self) -> &Parts {
        &self.data.contents.parts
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
