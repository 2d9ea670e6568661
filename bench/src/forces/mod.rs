//! The water's whole force on many bodies, at 60 Hz.

mod cases;
mod game;
mod jolt;
mod probes;
mod race;
mod reference;
mod scene;
mod solid;
mod steppers;
mod world;

pub use cases::*;
pub use reference::integrated;
pub use scene::{CRATE, sea};
pub use solid::{Solid, on_sphere};
