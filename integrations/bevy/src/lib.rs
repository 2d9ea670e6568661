//! Water for [Bevy](https://bevy.org) and Avian. Add the plugin, insert the water, and put `Floats` on a rigid body.
//!
//! Use everything in [`solid`] with `avian3d`, or everything in `planar` with `avian2d`.

mod event;
mod fittings;
#[cfg(feature = "material")]
mod material;
#[cfg(feature = "2d")]
#[path = "avian/planar.rs"]
pub mod planar;
#[cfg(feature = "3d")]
#[path = "avian/solid.rs"]
pub mod solid;
mod water;

pub use event::WaterEvent;
pub use fittings::{Ballast, Foil, Leak, Line, Thruster, TiedTo};
#[cfg(feature = "material")]
pub use material::{WaterMaterial, WaterMaterialPlugin, Waves};
pub use metacenter;
pub use water::{Submerged, Water};
