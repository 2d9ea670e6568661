//! What was repaired, what is still in doubt, and why a mesh could not be.

use glam::DVec3;
use metacenter::Axis;
use std::fmt;

/// A kind of fault in a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault {
    /// Vertices that were nearly at the same place.
    Gap,
    /// Faces with no area.
    ZeroArea,
    /// Faces that lay on others.
    Doubled,
    /// Faces that pointed inward.
    Flipped,
    /// Surfaces that enclosed nothing.
    Sheet,
    /// Holes in the surface.
    Hole,
    /// A missing deck.
    OpenDeck,
    /// Only one side of the centre plane.
    HalfHull,
    /// Parts that shared volume.
    Overlap,
    /// Planes in which parts touched.
    Touching,
    /// Round parts had to become facets, or a tangle had to be rebuilt on a grid.
    #[non_exhaustive]
    Approximated {
        /// A bound on the error, as a share of the volume.
        error: f64,
    },
    /// Vertices that lay on the edge of a neighbouring face.
    TJunction,
}

/// One fault that was put right. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// What was wrong.
    pub fault: Fault,
    /// How many vertices, faces, sheets, edges of a hole, or parts it concerned.
    pub count: usize,
    /// Where the first of them is.
    pub at: [f64; 3],
}

impl Repair {
    pub(crate) fn new(fault: Fault, count: usize, at: impl Into<[f64; 3]>) -> Self {
        Self { fault, count, at: at.into() }
    }
}

fn place(at: &[f64; 3]) -> String {
    let decimals = (3.0 - DVec3::from(*at).abs().max_element().max(1e-6).log10().floor()).max(0.0) as usize;
    let figure = |x: f64| format!("{x:.decimals$}").parse::<f64>().unwrap_or(x) + 0.0;
    format!("({}, {}, {})", figure(at[0]), figure(at[1]), figure(at[2]))
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (count, at) = (self.count, place(&self.at));
        let (s, first) = if count == 1 { ("", "") } else { ("s", ", the first") };
        match self.fault {
            Fault::Gap => write!(f, "welded {count} small gap{s}{first} at {at}"),
            Fault::TJunction => write!(f, "stitched {count} T-junction{s}{first} at {at}"),
            Fault::ZeroArea => write!(f, "dropped {count} face{s} with no area{first} at {at}"),
            Fault::Doubled => write!(f, "dropped {count} doubled face{s}{first} at {at}"),
            Fault::Flipped => write!(f, "turned {count} face{s} to point outward{first} at {at}"),
            Fault::Sheet => write!(f, "dropped {count} loose sheet{s} or inner wall{s}{first} at {at}"),
            Fault::Hole => write!(f, "closed a hole with {count} edges at {at}"),
            Fault::OpenDeck => {
                write!(f, "closed the open deck at {at}, and kept its {count} edges as the rim")
            }
            Fault::HalfHull => write!(f, "mirrored {count} face{s} across the centre plane through {at}"),
            Fault::Overlap if count == 1 => {
                write!(f, "counted once the volume where the surface crosses itself, as at {at}")
            }
            Fault::Overlap => write!(f, "united {count} parts, so that overlaps count once, as at {at}"),
            Fault::Touching => write!(
                f,
                "joined parts that touch, dropping the inner walls in {count} plane{s}{first} at {at}"
            ),
            Fault::Approximated { error } => write!(
                f,
                "approximated the surface near {at} with {count} facets: the volume is within {:.2}%",
                100.0 * error + 0.005
            ),
        }
    }
}

/// Where a repair may have changed the shape that was meant. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Doubt {
    /// Faces were dropped that shut in a space, or kept the water out of one.
    #[non_exhaustive]
    Lost {
        /// An estimate, in the mesh's units.
        volume: f64,
        /// A point in that space.
        at: [f64; 3],
    },
    /// A space counts as solid that was wide open until holes were closed.
    #[non_exhaustive]
    Assumed {
        /// An estimate, in the mesh's units.
        volume: f64,
        /// A point in that space.
        at: [f64; 3],
    },
    /// A large hole is far from flat, so its cap could have had many shapes.
    #[non_exhaustive]
    BentHole {
        /// Roughly how much depends on it, in the mesh's units.
        volume: f64,
        /// Its middle.
        at: [f64; 3],
    },
    /// A closed surface inside a solid is two-sided or wound both ways, so it may be a void or material.
    #[non_exhaustive]
    InnerShell {
        /// In the mesh's units; negative if it was taken for a void.
        volume: f64,
        /// A point on it.
        at: [f64; 3],
    },
    /// A whole upright side was closed as a hole, and may have been a plane of symmetry.
    #[non_exhaustive]
    OpenSide {
        /// The normal of that plane.
        axis: Axis,
        /// Where it is along the axis.
        coordinate: f64,
    },
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let about = |volume: &f64| format!("{volume:.1e}").parse().unwrap_or(*volume);
        match self {
            Self::Lost { volume, at } => write!(
                f,
                "repair dropped faces that enclosed about {} m³, as at {}; if that is part of the hull, make it a closed solid",
                about(volume),
                place(at)
            ),
            Self::Assumed { volume, at } => write!(
                f,
                "about {} m³, as at {}, counts as solid only because a large hole was closed; check that it should",
                about(volume),
                place(at)
            ),
            Self::BentHole { volume, at } => write!(
                f,
                "the hole at {} is large and not flat, so about {} m³ depends on how it was closed; close it in the model",
                place(at),
                about(volume)
            ),
            Self::InnerShell { volume, at } => write!(
                f,
                "a closed surface of {} m³ inside it, at {}, has no clear winding and was taken for {}; wind a void inward, and material outward",
                about(&volume.abs()),
                place(at),
                if *volume < 0.0 { "a void" } else { "material" }
            ),
            Self::OpenSide { axis, coordinate } => write!(
                f,
                "it was open at {} and is now closed flat there; if that is a plane of symmetry, only part of the hull is counted",
                plane(axis, coordinate)
            ),
        }
    }
}

fn plane(axis: &Axis, coordinate: &f64) -> String {
    format!("{axis:?} = {}", (coordinate * 1e9).round() / 1e9 + 0.0).to_lowercase()
}

/// Why a mesh gives no shape.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RepairError {
    /// Nothing in it encloses a volume.
    #[error("the mesh is only a sheet, around {}, and encloses nothing; give it a thickness", place(at))]
    #[non_exhaustive]
    Sheet {
        /// Its middle.
        at: [f64; 3],
    },
    /// It needs [`mirror`](crate::RepairOptions::mirror).
    #[error("it looks like a half hull, open along its centre plane at {}", plane(axis, coordinate))]
    #[non_exhaustive]
    HalfHull {
        /// The normal of its centre plane.
        axis: Axis,
        /// Where that plane is along the axis.
        coordinate: f64,
    },
    /// It was to be mirrored, and is no half hull.
    #[error(
        "there is no centre plane to mirror it across: it is not open along one side, and no side is at zero"
    )]
    NoCenterPlane,
    /// It needs a repair that [`strict`](crate::RepairOptions::strict) forbids.
    #[error("it needs repair, and strict mode allows none; the first would have {first}")]
    #[non_exhaustive]
    Strict {
        /// The first that it needs.
        first: Repair,
    },
    /// It is no mesh at all, or is past a limit.
    #[error(transparent)]
    Shape(#[from] metacenter::Error),
}
