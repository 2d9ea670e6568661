//! Takes a body through one step: from its state, by way of the laws and the equation, to the water's force on it.
//!
//! There are two ways through the same stages. `together` is the common case, with one body in each lane. `alone` is
//! in plain `f64`, and takes everything rare: stiff bodies, locks, loads, flooding, probes, short waves, wave models,
//! hulls under way, fittings and wind.

mod alone;
mod body;
mod burden;
mod core;
mod fitted;
mod given;
mod jobs;
mod liquids;
mod memory;
mod mounting;
mod outcome;
mod rig;
mod saved;
mod scratch;
mod sea;
mod situation;
mod solved;
mod solved_pose;
mod surroundings;
mod take;
mod tension;
mod tethers;
mod together;
mod under_way;
mod view;

pub(super) use self::core::Core;
pub(super) use body::{Body, Kinematics, Loading};
pub(super) use jobs::{Job, step_jobs};
pub(super) use memory::Memory;
pub(super) use outcome::{Outcome, Report};
pub(super) use rig::{Haul, Rig, check as check_fittings, check_place};
pub(super) use scratch::{Scratch, with_scratch};
pub(super) use sea::Sea;
pub(super) use situation::Situation;
pub(super) use solved::Solved;
pub(super) use take::{steady_forces, step_alone, step_hauled, try_step};
pub(super) use tethers::{Tethers, Trial};
pub(super) use together::{next_pool, step_together};
