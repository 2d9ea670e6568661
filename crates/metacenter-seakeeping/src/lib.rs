//! How a floating body moves in waves, by a panel method: linear potential flow in deep water, at zero speed.
//!
//! ```
//! use metacenter::{Body, Shape, Water};
//! use metacenter_seakeeping::{Solver, SolverOptions};
//!
//! let barge = Body::with_mass(Shape::cuboid([4.0, 1.0, 2.0])?, 4000.0)?;
//! let solver = Solver::new(&barge, &Water::default(), SolverOptions::default())?;
//! assert!((solver.natural()?.heave.unwrap().period - 2.16).abs() < 0.03);
//!
//! // In a long head sea it rises and falls with the surface.
//! let swell = &solver.coefficients(&[10.0], &[180_f64.to_radians()])?[0];
//! assert!((solver.motions(swell)?[0][2].amplitude - 1.0).abs() < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Axes are level, with x forward, y to port and z up. The six modes are surge, sway, heave, roll, pitch and yaw,
//! about the centre of gravity. A heading is the direction in which waves travel, from forward toward port, so π is
//! a head sea. In 2D port is −x, the headings are π/2 and 3π/2, and surge, pitch and yaw are zero.

mod algebra;
mod equations;
mod error;
mod fit;
mod flow;
mod green;
mod least_squares;
mod mesh;
mod model;
mod natural;
mod pose;
mod results;
mod sea;
mod solver;

pub use error::Error;
pub use results::{Coefficients, Harmonic, Natural, NaturalPeriods, SeaResponse, Warning};
pub use solver::{Solver, SolverOptions};
