//! The equation of motion and its solution: theory.md, equations 1 to 4. It knows no law by name.

mod equation;
pub(crate) mod guard;
mod mass;
mod stiff;
mod timing;

pub(crate) use equation::{Equation, implicitness};
pub(crate) use mass::Mass;
pub use timing::Step;
