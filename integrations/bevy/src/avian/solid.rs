//! Water for `avian3d`.
#![allow(clippy::duplicate_mod, reason = "one adapter serves both dimensions")]

use avian3d as avian;
use metacenter::Solid as D;

mod buoyancy;
#[path = "convert_3d.rs"]
mod convert;
mod floats;
mod follow;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hulls;
mod links;
mod plugin;
mod rigging;
mod state;
mod step;

pub use crate::{Ballast, Foil, Leak, Line, Submerged, Thruster, TiedTo, Water, WaterEvent};
#[cfg(feature = "material")]
pub use crate::{WaterMaterial, WaterMaterialPlugin, Waves};
pub use buoyancy::Buoyancy;
pub use floats::{Floats, FloatsAt, WaterForces};
#[cfg(feature = "gizmos")]
pub use gizmos::BuoyancyGizmosPlugin;
pub use plugin::BuoyancyPlugin;
