//! The water's force on a moving body, step by step.

mod advance;
#[cfg(test)]
mod determinism;
mod drag;
mod ellipsoid;
mod floater;
mod flooding;
mod hull;
mod ledger;
mod lift;
mod memory;
mod options;
mod panels;
mod probes;
mod radiation;
mod rigid;
mod solve;
mod spatial;
mod state;
mod surroundings;
mod swell;
mod wetted;

pub use floater::{Floater, Forces, Slot};
pub use options::{Model, Resistance};
pub use probes::Probes;
pub use state::{BodyState, Step, Wrench};
