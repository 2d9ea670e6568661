//! Water for your own [Rapier](https://rapier.rs) world, and [`Tank`], a world that is ready made.
//!
//! ```
//! use metacenter::Water;
//! use metacenter_rapier::v0_36::solid::Buoyancy;
//! use rapier3d::prelude::*;
//!
//! let mut world = PhysicsWorld::new();
//! let (body, _) = world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::cuboid(0.5, 0.2, 0.5).density(650.0));
//!
//! let mut buoyancy = Buoyancy::new(Water::default());
//! buoyancy.add(&mut world, body)?;
//! for _ in 0..1200 {
//!     buoyancy.step(&mut world); // in place of world.step()
//! }
//! assert!((world.bodies[body].translation().y + 0.06).abs() < 1e-3);
//!
//! // The same around a step of your own:
//! buoyancy.before_step(&mut world);
//! world.step();
//! buoyancy.after_step(&mut world.bodies);
//! # Ok::<(), metacenter_rapier::Error>(())
//! ```

mod engine;
mod notice;
#[cfg(feature = "rapier2d-0_36")]
mod outline;
mod tank;
pub mod v0_36;
mod values;

pub use notice::{Error, Event, Warning};
pub use tank::Tank;
pub use values::{BodyId, Material, Pose, SceneryId};
