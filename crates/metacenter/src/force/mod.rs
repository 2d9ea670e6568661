//! The water's force on a moving body, step by step.

mod advance;
mod batch;
#[cfg(test)]
mod determinism;
mod drag;
mod ellipsoid;
mod equation;
mod floater;
mod flooding;
mod forces;
mod hull;
mod ledger;
mod lift;
mod memory;
mod options;
mod panel_drag;
mod panels;
mod probes;
mod radiation;
mod rigid;
mod setup;
mod solve;
mod spatial;
mod state;
mod surroundings;
mod swell;
mod wet;

pub use batch::Slot;
pub use floater::Floater;
pub use forces::Forces;
pub use options::{Model, Resistance};
pub use probes::Probes;
pub use state::{BodyState, Step, Wrench};
