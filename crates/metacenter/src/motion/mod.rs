//! What users hold to move bodies in water, whatever their engine.

#[doc(hidden)]
pub mod body_options;
mod crowd;
mod motions;

pub use crowd::Crowd;
pub use motions::Motions;
