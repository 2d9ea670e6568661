//! What users hold to move bodies in water, whatever their engine. `advance` takes a body through one step.

mod advance;
mod batch;
#[doc(hidden)]
pub mod body_options;
mod caution;
mod crowd;
#[cfg(test)]
mod determinism;
mod fittings;
mod floater;
mod forces;
mod loads;
mod model;
mod motions;
mod partition;
mod probes;
mod recall;
mod resistance;
mod rigid_body;
mod sleep;
mod state;
mod towing;

#[cfg(test)]
mod unguarded;

pub use batch::Slot;
pub use caution::Caution;
pub use crowd::{Crowd, Splash};
pub use fittings::{Ballast, Fittings, Foil, Leak, Line, Thruster};
pub use floater::Floater;
pub use forces::Forces;
pub use loads::Loads;
pub use model::Model;
pub use motions::Motions;
pub use probes::Probes;
pub use resistance::Resistance;
pub use sleep::Sleep;
pub use state::{BodyState, Wrench};
pub use towing::{ResistanceCurve, ResistanceRow, Running};
