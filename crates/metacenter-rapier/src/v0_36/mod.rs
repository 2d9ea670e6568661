//! The adapter for Rapier 0.36. A later Rapier gets a module beside this one.
//!
//! Rapier's 2D and 3D crates have the same names but no shared traits, so the files that serve both are
//! compiled once for each, against that dimension's `convert`.
#![allow(clippy::duplicate_mod)]

macro_rules! adapter {
    ($(#[$doc:meta])* $name:ident, $feature:literal, $rapier:ident, $dimension:ident, $convert:literal) => {
        $(#[$doc])*
        #[cfg(feature = $feature)]
        #[path = "."]
        pub mod $name {
            mod buoyancy;
            mod colliders;
            #[path = $convert]
            mod convert;
            pub(crate) mod engine;
            mod entry;
            mod loads;
            mod sets;

            pub use buoyancy::Buoyancy;
            pub use sets::Sets;
            use $rapier as rapier;
            type D = metacenter::$dimension;
        }
    };
}

adapter!(
    /// For `rapier2d`. A body is one metre thick, so a collider's density is in kg/m³ as it is in 3D.
    planar, "rapier2d-0_36", rapier2d, Planar, "convert_2d.rs"
);
adapter!(
    /// For `rapier3d`.
    solid, "rapier3d-0_36", rapier3d, Solid, "convert_3d.rs"
);
