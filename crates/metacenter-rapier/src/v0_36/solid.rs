//! For `rapier3d`.

#[path = "buoyancy.rs"]
mod buoyancy;
#[path = "colliders.rs"]
mod colliders;
#[path = "convert_3d.rs"]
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
use rapier3d as rapier;
pub use sets::Sets;

type D = metacenter::Solid;
