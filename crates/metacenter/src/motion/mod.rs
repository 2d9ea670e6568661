//! What users hold to move bodies in water, whatever their engine.

mod crowd;
mod motions;

pub use crowd::Crowd;
pub use motions::Motions;
