//! The command, run as a user runs it.

mod bad_input;
mod basics;
mod charts;
mod fittings;
mod formats;
mod hulls;
mod manual;
mod motion;
mod outputs;
mod repair;
mod safe_side;
mod scenes;
mod solved_scenes;
mod stability;
mod support;
mod under_way;
mod vessel_files;
mod vessels;
mod waves;
