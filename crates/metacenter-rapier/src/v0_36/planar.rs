//! For `rapier2d`. A body is one metre thick, so a collider's density is in kg/m³ as it is in 3D.

#[path = "buoyancy.rs"]
mod buoyancy;
#[path = "colliders.rs"]
mod colliders;
#[path = "convert_2d.rs"]
mod convert;
#[path = "engine.rs"]
pub(crate) mod engine;
#[path = "entry.rs"]
mod entry;
#[path = "links.rs"]
mod links;
#[path = "rows.rs"]
mod rows;
#[path = "sets.rs"]
mod sets;
#[path = "state.rs"]
mod state;
#[path = "tolerances.rs"]
mod tolerances;
#[path = "track.rs"]
mod track;
#[path = "users_forces.rs"]
mod users_forces;

pub use buoyancy::Buoyancy;
use rapier2d as rapier;
pub use sets::Sets;

type D = metacenter::Planar;
