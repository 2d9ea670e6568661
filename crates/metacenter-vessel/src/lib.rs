//! The stability of a vessel: loading conditions, slack tanks, openings, wind, damage, criteria and strength.
//!
//! ```
//! use metacenter::Trim;
//! use metacenter_vessel::Vessel;
//!
//! let barge: Vessel = r#"
//!     hull = { box = [[0, -5, 0], [50, 5, 6]] }
//!     weight = [{ name = "lightship", mass = "1420t", cog = [25, 0, 3.6] }]
//!     compartment = [{ name = "fuel", box = [[20, -4, 0], [30, 4, 2.5]], density = 800 }]
//!     condition = [{ name = "departure", fill = { fuel = 0.5 } }]
//! "#.parse()?;
//! let loading = barge.load(barge.condition("departure")?)?;
//! assert!((loading.free_surface_correction() - 0.22756).abs() < 1e-5);
//! assert!(loading.check(&barge.criteria, Trim::Free)?.iter().all(|check| check.pass));
//! # Ok::<(), metacenter_vessel::Error>(())
//! ```
//!
//! Units are SI and angles are radians. Points are in the hull's own axes. This is a design aid, and no approval.

mod arms;
mod ballast;
mod compartment;
mod criteria;
mod cross_curves;
mod curve;
mod error;
mod file;
mod heeling;
mod hull;
mod judge;
mod limits;
mod loading;
mod slices;
mod strength;
mod upright;
mod vessel;
mod weather;
mod weight;

pub use arms::{HeelCause, HeelingLoads, Passengers};
pub use ballast::{Ballast, Target};
pub use compartment::{Compartment, Sounding};
pub use criteria::{Check, CriteriaSet};
pub use cross_curves::{CrossCurve, CrossPoint};
pub use curve::Side;
pub use error::Error;
#[doc(hidden)]
pub use file::Overrides;
pub use heeling::{Heeled, HeelingArm};
pub use hull::{Bilge, Drafts, Hull};
pub use limits::Limit;
pub use loading::Loading;
pub use strength::{Station, Strength};
pub use vessel::{Condition, DamageCase, FreeSurface, Opening, Vessel};
pub use weather::Weather;
pub use weight::Weight;

/// In m/s², as the stability code has it.
const GRAVITY: f64 = 9.81;
