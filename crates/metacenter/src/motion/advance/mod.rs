//! Takes a body through one step: from its state, by way of the laws and the equation, to the water's force on it.
//!
//! There are two ways through the same stages. `together` is the common case, with one body in each lane. `alone` is
//! in plain `f64`, and takes everything rare: stiff bodies, locks, loads, flooding, probes, short waves
//! and wave models.

mod alone;
mod body;
mod burden;
mod core;
mod given;
mod jobs;
mod memory;
mod outcome;
mod scratch;
mod sea;
mod situation;
mod solved;
mod solved_pose;
mod surroundings;
mod together;
mod view;

pub(super) use self::core::Core;
pub(super) use alone::step_alone;
pub(super) use body::{Body, Kinematics, Loading};
pub(super) use jobs::{Job, step_jobs};
pub(super) use memory::Memory;
pub(super) use outcome::{Outcome, Report};
pub(super) use scratch::{Scratch, with_scratch};
pub(super) use sea::Sea;
pub(super) use situation::Situation;
pub(super) use solved::Solved;
pub(super) use together::{next_pool, step_together};
