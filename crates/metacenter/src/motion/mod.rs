//! What users hold to move bodies in water, whatever their engine.

#[doc(hidden)]
pub mod body_options;
mod crowd;
mod loads;
mod motions;
mod partition;
mod recall;
mod rigid_body;
mod sleep;

pub use crowd::Crowd;
pub use loads::Loads;
pub use motions::Motions;
pub use sleep::Sleep;
