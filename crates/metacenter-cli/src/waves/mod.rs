//! How a body moves in waves, in words, figures and pictures.

pub mod cautions;
pub mod charts;
pub mod data;
pub mod modes;
pub mod periods;
pub mod request;
pub mod response;
pub mod sea;
pub mod tables;
pub mod words;
