//! The water's force on a moving body, step by step.

mod advance;
mod batch;
mod box_cut;
mod box_drag;
mod crowd;
#[cfg(test)]
mod determinism;
mod drag;
mod ellipsoid;
mod equation;
mod floater;
mod flooding;
mod forces;
mod group;
mod hull;
mod ledger;
mod lift;
mod lump;
mod memory;
mod options;
mod outcome;
mod panel_drag;
mod panels;
mod probes;
mod radiation;
mod rigid;
mod section;
mod setup;
mod solve;
mod spatial;
mod state;
mod surroundings;
mod swell;
mod view;
mod wet;

pub use batch::Slot;
pub use floater::Floater;
pub use forces::Forces;
pub use options::{Model, Resistance};
pub use probes::Probes;
pub use state::{BodyState, Step, Wrench};
