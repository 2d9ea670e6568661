//! The adapter in a user's own Rapier world, and the tank.

mod adapter;
mod boat;
mod cargo;
mod games;
mod loads;
mod planar;
mod stress;
mod support;
mod tank;
