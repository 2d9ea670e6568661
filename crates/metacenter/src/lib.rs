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

#[doc(hidden)]
pub mod archive;
mod dimension;
mod error;
mod hull;
mod law;
mod math;
mod motion;
mod shape;
mod stability;
mod step;
mod threads;
mod water;
#[doc(hidden)]
pub mod wave_model;

pub use dimension::{Dimension, Embed, Planar, Solid};
pub use error::Error;
#[doc(hidden)]
pub use math::simd::hold_to_avx2;
pub use motion::{
    Ballast, BodyState, Crowd, Fittings, Floater, Foil, Forces, Leak, Line, Loads, Model, Motions, Probes,
    Resistance, ResistanceCurve, ResistanceRow, Running, Sleep, Slot, Splash, Thruster, Wrench,
};
#[doc(hidden)]
pub use motion::{Caution, body_options};
pub use shape::{Axis, Hollow, Immersion, Liquid, MassProperties, Plane, Primitive, Shape};
#[doc(hidden)]
pub use stability::inclining;
pub use stability::{
    Body, Criterion, FormCoefficients, HydrostaticTable, Hydrostatics, Midship, Outcome, Rest, RightingCurve,
    RightingPoint, Stability, TableRow, Trim,
};
pub use step::Step;
pub use water::{AIR_DENSITY, DENSITIES, Fluid, HeightField, SeaState, Spectrum, Water, WaterSample, Wave};
#[doc(inline)]
pub use wave_model::WaveModel;

macro_rules! names_in {
    ($dimension:ident) => {
        names_in!($dimension: Body, BodyState, Floater, Forces, Hydrostatics, Immersion, MassProperties, Model, Plane);
        names_in!($dimension: Crowd, Hollow, HydrostaticTable, Liquid, Loads, Probes, Rest, Shape, Slot, TableRow, Wrench);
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
