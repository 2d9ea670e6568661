//! How a body floats: its resting poses, and what keeps it in them.

mod afloat;
mod balance;
mod body;
mod coefficients;
mod contents;
mod criteria;
mod crossed;
mod descent;
mod heeling;
mod hydrostatics;
#[doc(hidden)]
pub mod inclining;
mod interior;
mod midship;
mod orientations;
mod rest;
mod righting;
mod root;
mod search;
mod table;
mod tipping;

pub use body::Body;
pub use coefficients::FormCoefficients;
pub use criteria::Criterion;
pub use hydrostatics::Hydrostatics;
pub use midship::Midship;
pub use rest::{Outcome, Rest, Stability};
pub use righting::{RightingCurve, RightingPoint, Trim};
pub use table::{HydrostaticTable, TableRow};
