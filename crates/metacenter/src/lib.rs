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
mod linear;
mod quadrature;
mod shape;
mod simd;
mod stability;
mod water;

pub use dimension::{Dimension, Embed, Planar, Solid};
pub use error::Error;
pub use shape::{Axis, Immersion, MassProperties, Plane, Shape};
pub use stability::{Body, Hydrostatics, Outcome, Rest, Stability};
pub use water::{DENSITIES, Fluid};

macro_rules! names_in {
    ($dimension:ident) => {
        names_in!($dimension: Body, Hydrostatics, Immersion, MassProperties, Plane, Rest, Shape);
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
