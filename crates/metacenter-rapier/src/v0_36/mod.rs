//! The adapter for Rapier 0.36. A later Rapier gets a module beside this one.
//!
//! Rapier's 2D and 3D crates have the same names but no shared traits, so the files that serve both are
//! compiled once for each, against that dimension's `convert`.
#![allow(clippy::duplicate_mod)]

#[cfg(feature = "rapier2d-0_36")]
pub mod planar;
#[cfg(feature = "rapier3d-0_36")]
pub mod solid;
