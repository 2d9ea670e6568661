//! What the adapter and the tank have to tell their user.

use metacenter::{Axis, Caution};
use std::fmt;

/// Why a body cannot be floated.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The handle names no body.
    #[error("there is no such body: it was removed, or never added")]
    NoSuchBody,
    /// There is nothing to take a shape from.
    #[error("the body has no solid collider to take a shape from: attach one, or give it a hull")]
    NoColliders,
    /// A collider is of a kind that has no volume, or none that is known.
    #[error(
        "the body's collider {index} is a {kind}, which cannot be floated: give the body a hull of its own"
    )]
    #[non_exhaustive]
    UnsupportedCollider {
        /// Its place among the body's colliders, from 0.
        index: usize,
        /// Its kind.
        kind: String,
    },
    /// A collider is of a kind that floats, but this one cannot.
    #[error("the body's collider {index} cannot be floated: {cause}")]
    #[non_exhaustive]
    BadCollider {
        /// Its place among the body's colliders, from 0.
        index: usize,
        /// Why.
        cause: String,
    },
    /// The world's gravity is not along a vertical axis.
    #[error("gravity is {gravity:?}, but water needs it to point along -y, or along -z in 3D")]
    #[non_exhaustive]
    SlantedGravity {
        /// In m/s².
        gravity: [f64; 3],
    },
    /// A floor or a wall is not at a finite place, or the walls leave no room.
    #[error(
        "a floor or a wall must be within 1e12 m of the origin, and a wall's distance above 0, but it is {distance}"
    )]
    #[non_exhaustive]
    BadBarrier {
        /// In metres.
        distance: f64,
    },
    /// A friction or a restitution is out of range.
    #[error(
        "friction must be from 0 to 1000 and restitution from 0 to 1, but they are {friction} and {restitution}"
    )]
    #[non_exhaustive]
    BadMaterial {
        /// As it was given.
        friction: f64,
        /// As it was given.
        restitution: f64,
    },
    /// A mesh cannot be a tank's scenery.
    #[error("the scenery {cause}")]
    #[non_exhaustive]
    BadScenery {
        /// Why.
        cause: &'static str,
    },
    /// A force, an impulse or its point is not a number, or is absurdly large.
    #[error("a force or an impulse and its point must be finite, and within 1e15")]
    BadPush,
    /// A snapshot is of a 2D tank and this one is 3D, or the other way round.
    #[error("the snapshot is of a tank of the other dimension")]
    OtherDimension,
    /// A tank was asked for in a dimension that was left out of the build.
    #[error("the crate was built without its Rapier feature for this dimension")]
    NoEngine,
    /// The library refused a value.
    #[error(transparent)]
    Physics(#[from] metacenter::Error),
}

/// Something about a new body that is probably not what was meant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// It is about as light as air, or denser than any metal.
    #[non_exhaustive]
    ImplausibleDensity {
        /// In kg/m³.
        density: f64,
    },
    /// It will roll away from upright.
    #[non_exhaustive]
    UnstableUpright {
        /// Its metacentric height there, in metres.
        gm: f64,
    },
    /// It starts unturned, and its shape's up axis is not the water's.
    #[non_exhaustive]
    NotUpright {
        /// The shape's.
        up: Axis,
    },
    /// Its thrusters push it toward what its shape calls the stern, and a hull that goes astern has a bluff body's drag.
    #[non_exhaustive]
    SternFirst {
        /// The shape's.
        forward: Axis,
    },
    /// It starts below a tank's floor or outside its walls.
    OutsideTheTank,
    /// It is so far from a tank's other bodies that `f32` finds contacts only roughly.
    #[non_exhaustive]
    FarFromOthers {
        /// In metres.
        distance: f64,
    },
    /// Its colliders were repaired, or united where they overlap.
    Repaired(metacenter_io::Repair),
    /// The repair of a collider's mesh may have changed its shape.
    Doubtful(metacenter_io::Doubt),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OutsideTheTank => {
                write!(f, "it starts below the floor or outside the walls, and will be pushed in")
            }
            Self::FarFromOthers { distance } => {
                write!(
                    f,
                    "it is {distance:.0} m from the others, too far for exact contacts; give it a tank of its own"
                )
            }
            Self::SternFirst { forward } => Caution::SternFirst(*forward).fmt(f),
            Self::Repaired(repair) => write!(f, "to float its colliders, {repair}"),
            Self::Doubtful(doubt) => write!(f, "in its colliders, {doubt}"),
            Self::ImplausibleDensity { density } => Caution::ImplausibleDensity(*density).fmt(f),
            Self::UnstableUpright { gm } => Caution::UnstableUpright(*gm).fmt(f),
            Self::NotUpright { up } => {
                write!(
                    f,
                    "it does not start upright, for its shape has {up:?} up; give it a rotation, or the shape other axes"
                )
            }
        }
    }
}

impl Warning {
    pub(crate) fn of(caution: Caution) -> Self {
        match caution {
            Caution::ImplausibleDensity(density) => Self::ImplausibleDensity { density },
            Caution::UnstableUpright(gm) => Self::UnstableUpright { gm },
            Caution::SternFirst(forward) => Self::SternFirst { forward },
        }
    }
}

/// What happened to the body with the handle `H` during a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<H> {
    /// It was dry, and is now wet.
    #[non_exhaustive]
    Entered {
        /// Which body.
        body: H,
    },
    /// It was wet, and is now dry.
    #[non_exhaustive]
    Left {
        /// Which body.
        body: H,
    },
    /// One of its lines is gone, because the body at the other end was removed.
    #[non_exhaustive]
    LineDropped {
        /// Which body.
        body: H,
        /// The index that the line had. Those after it have moved down by one.
        line: usize,
    },
    /// It gets no force from the water for as long as this lasts. Other bodies carry on.
    #[non_exhaustive]
    Failed {
        /// Which body.
        body: H,
        /// Why.
        error: Error,
    },
}
