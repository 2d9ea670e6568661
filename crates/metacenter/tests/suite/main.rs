//! The library through its public API.

mod hydrostatics;
mod properties;
mod refusals;
mod rest;
mod round;
mod support;
