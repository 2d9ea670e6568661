//! Fluids and their surfaces.

mod fluid;

pub use fluid::{DENSITIES, Fluid};
