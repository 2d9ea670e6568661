//! Exact buoyancy and floating stability for any shape, in 2D and 3D.
//!
//! ```
//! use metacenter::{Body, Fluid, Shape};
//!
//! let hull = Shape::cuboid([1.0, 0.4, 1.0])?;
//! let rest = Body::with_density(hull, 650.0)?.rest_in(Fluid::FRESH_WATER)?;
//! assert!((rest.draft.unwrap() - 0.26).abs() < 1e-12 && rest.gm > 0.0);
//! # Ok::<(), metacenter::Error>(())
//! ```
//!
//! Units are SI, angles are radians, and vectors are plain arrays. Types take their [`Dimension`] as a
//! parameter, which is usually inferred; [`planar`] and [`solid`] name them for 2D and for 3D.

mod dimension;
mod error;
mod force;
mod lanes;
mod linear;
mod motion;
mod order;
mod quadrature;
mod shape;
mod simd;
mod stability;
mod threads;
mod water;
mod wide;

pub use dimension::{Dimension, Embed, Planar, Solid};
pub use error::Error;
pub use force::{BodyState, Floater, Forces, Model, Probes, Resistance, Slot, Step, Wrench};
#[doc(hidden)]
pub use motion::body_options;
pub use motion::{Crowd, Loads, Motions, Sleep};
pub use shape::{Axis, Hollow, Immersion, MassProperties, Plane, Primitive, Shape};
#[doc(hidden)]
pub use simd::hold_to_avx2;
pub use stability::{
    Body, Criterion, FormCoefficients, HydrostaticTable, Hydrostatics, Midship, Outcome, Rest, RightingCurve,
    RightingPoint, Stability, TableRow, Trim,
};
pub use water::{DENSITIES, Fluid, HeightField, SeaState, Spectrum, Water, WaterSample, Wave};

macro_rules! names_in {
    ($dimension:ident) => {
        names_in!($dimension: Body, BodyState, Floater, Forces, Hydrostatics, Immersion, MassProperties, Model, Plane);
        names_in!($dimension: Crowd, Hollow, HydrostaticTable, Loads, Probes, Rest, Shape, Slot, TableRow, Wrench);
    };
    ($dimension:ident: $($name:ident),*) => {$(
        #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), ") in this dimension.")]
        pub type $name = crate::$name<crate::$dimension>;
    )*};
}

/// The types for 2D.
pub mod planar {
    names_in!(Planar);
}

/// The types for 3D.
pub mod solid {
    names_in!(Solid);
}
