//! The library through its public API.

mod all_rests;
mod bearing;
mod body_options;
mod crowd;
mod energy;
mod fittings;
mod hollows;
mod hydrostatics;
mod liquids;
mod loads;
mod motion;
mod properties;
mod ramp;
mod refusals;
mod resistance;
mod rest;
mod righting;
mod round;
mod shelter;
mod support;
mod table;
mod under_way;
mod wave_file;
mod wave_model;
mod waves;
mod world;
