//! The library through its public API.

mod all_rests;
mod bearing;
mod body_options;
mod crowd;
mod energy;
mod hollows;
mod hydrostatics;
mod loads;
mod motion;
mod properties;
mod refusals;
mod resistance;
mod rest;
mod righting;
mod round;
mod shelter;
mod support;
mod table;
mod waves;
mod world;
