//! How a body floats: its resting poses, and what keeps it in them.

mod balance;
mod body;
mod descent;
mod hydrostatics;
mod rest;

pub use body::Body;
pub use hydrostatics::Hydrostatics;
pub use rest::{Outcome, Rest, Stability};
