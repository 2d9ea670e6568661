//! From loose triangles to the solid that their author meant.
//!
//! Weld; gather the faces into consistently wound shells; close each shell's holes; drop those that
//! then enclose nothing; turn the rest outward, voids aside; and unite any that overlap or touch.

mod account;
mod fill;
mod grid;
mod half_hull;
mod holes;
mod shells;
mod touching;
pub(crate) mod union;

pub use account::{Fault, Repair, RepairError};

use crate::TriangleMesh;
use crate::weld::weld;
use glam::DVec3;
use holes::Hole;
use metacenter::{Axis, Dimension, Error, Shape, Solid};
use shells::Shell;

/// A sheet's cap is all but as large as the sheet. Even a tray 200 times as long as deep stays below this.
const SHEET: f64 = 0.97;
/// A lesser shell than this share of the largest is a fitting, whose open top is no deck.
const HULL: f64 = 0.2;

/// How to repair a mesh.
///
/// ```
/// use metacenter_io::{RepairOptions, TriangleMesh};
///
/// let vertices = vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// let holed = TriangleMesh { vertices, triangles: vec![[0, 2, 1], [0, 1, 3], [1, 2, 3]] };
/// let mut options = RepairOptions::default();
/// options.strict = true;
/// assert!(holed.to_shape().is_ok() && holed.to_shape_with(options).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RepairOptions {
    /// Which way is up, to tell a missing deck from a missing side: y unless told.
    pub up: Axis,
    /// Whether to complete a half hull.
    pub mirror: bool,
    /// Whether to refuse a mesh that needs any repair but that.
    pub strict: bool,
}

impl Default for RepairOptions {
    fn default() -> Self {
        Self { up: Axis::Y, mirror: false, strict: false }
    }
}

/// A shape, and what had to be done to get it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repaired<D: Dimension = Solid> {
    /// Ready to float.
    pub shape: Shape<D>,
    /// Empty for a clean mesh, which is left exactly as it is.
    pub repairs: Vec<Repair>,
    /// The edges of the open decks that were closed, which the shape has as [rims](Shape::with_rim).
    #[doc(hidden)]
    pub rims: Vec<Vec<[f64; 3]>>,
    /// The corners of the holes that were closed, a deck aside. One under water may be a real leak.
    pub patched: Vec<[f64; 3]>,
}

impl TriangleMesh {
    /// Repairs it if need be, with y up.
    pub fn to_shape(&self) -> Result<Repaired, RepairError> {
        self.to_shape_with(RepairOptions::default())
    }

    /// Repairs it if need be.
    pub fn to_shape_with(&self, options: RepairOptions) -> Result<Repaired, RepairError> {
        let in_range = self.triangles.iter().flatten().all(|&index| (index as usize) < self.vertices.len());
        if !in_range
            || self.triangles.is_empty()
            || self.triangles.len() > 20_000_000
            || !self.vertices.iter().flatten().all(|x| x.abs() <= 1e12)
        {
            // The library names which of these it is, before it does any work.
            Shape::mesh(&self.vertices, &self.triangles)?;
        }
        let (mut repairs, up) = (Vec::new(), DVec3::from(options.up.to_array()));
        let mut welded = weld(self);
        if options.mirror {
            let (whole, repair) = half_hull::mirrored(&welded.mesh, up).ok_or(RepairError::NoCenterPlane)?;
            welded.mesh = weld(&whole).mesh;
            repairs.push(repair);
        }
        let tidied = [
            (Fault::Gap, welded.joined_gaps, welded.first_gap),
            (Fault::ZeroArea, welded.zero_area, welded.first_zero_area),
            (Fault::Doubled, welded.doubled, welded.first_doubled),
        ];
        repairs
            .extend(tidied.into_iter().filter_map(|(fault, count, at)| Some(Repair::new(fault, count, at?))));
        let mut repaired = match Shape::mesh(&welded.mesh.vertices, &welded.mesh.triangles) {
            Ok(shape) => Repaired {
                shape: sealed(&welded.mesh, shape, &mut repairs),
                repairs,
                rims: Vec::new(),
                patched: Vec::new(),
            },
            Err(
                Error::OpenMesh { .. } | Error::InsideOut { .. } | Error::Overlap { .. } | Error::NoVolume,
            ) => {
                let (low, high) = self.bounds();
                rebuild(welded.mesh, up, !options.mirror, repairs)?
                    .ok_or(RepairError::Sheet { at: low.midpoint(high).into() })?
            }
            Err(other) => return Err(other.into()),
        };
        if let Some(&first) =
            repaired.repairs.iter().find(|repair| options.strict && repair.fault != Fault::HalfHull)
        {
            return Err(RepairError::Strict { first });
        }
        repaired.shape = repaired.shape.with_axes(options.up, None)?;
        Ok(repaired)
    }
}

/// The shape of a closed mesh, with any parts that touch made one.
fn sealed(mesh: &TriangleMesh, shape: Shape<Solid>, repairs: &mut Vec<Repair>) -> Shape<Solid> {
    let Some((united, repair)) = touching::joined(mesh, &shape) else { return shape };
    repairs.push(repair);
    united
}

/// `None` if nothing encloses a volume.
fn rebuild(
    mesh: TriangleMesh,
    up: DVec3,
    may_be_half: bool,
    mut repairs: Vec<Repair>,
) -> Result<Option<Repaired>, RepairError> {
    let points: Vec<DVec3> = mesh.vertices.iter().map(|&vertex| vertex.into()).collect();
    let (mut solids, mut sheets): (Vec<Shell>, Vec<DVec3>) = Default::default();
    for mut shell in shells::gather(&points, &mesh.triangles) {
        shell.close(&points);
        let is_its_own_cap = matches!(&shell.holes[..], [only] if only.area > SHEET * shell.area);
        if is_its_own_cap || shell.volume.abs() <= 1e-9 * shell.area.powf(1.5) {
            sheets.push(shell.place(&points));
        } else {
            solids.push(shell);
        }
    }
    solids.sort_by(|a, b| b.volume.abs().total_cmp(&a.volume.abs()));
    let Some(largest) = solids.first() else { return Ok(None) };
    if let Some((axis, coordinate)) = half_hull::detect(&points, largest, up).filter(|_| may_be_half) {
        return Err(RepairError::HalfHull {
            axis: [Axis::X, Axis::Y, Axis::Z][axis],
            coordinate: (coordinate * 1e9).round() / 1e9 + 0.0,
        });
    }
    shells::turn_outward(&points, &mut solids);

    let flipped: Vec<DVec3> = solids.iter().flat_map(|shell| shell.flipped(&points)).collect();
    for (fault, places) in [(Fault::Flipped, flipped), (Fault::Sheet, sheets)] {
        repairs.extend(places.first().map(|&at| Repair::new(fault, places.len(), at)));
    }
    let corners =
        |hole: &Hole| hole.corners.iter().map(|&index| mesh.vertices[index as usize]).collect::<Vec<_>>();
    let (mut rims, mut patched) = (Vec::new(), Vec::new());
    for (shell, hole) in solids.iter().flat_map(|shell| shell.holes.iter().map(move |hole| (shell, hole))) {
        let is_deck = shell.volume >= HULL * solids[0].volume && shell.is_deck(hole, up);
        if is_deck {
            rims.push(corners(hole))
        } else {
            patched.extend(corners(hole))
        }
        repairs.push(Repair::new(
            if is_deck { Fault::OpenDeck } else { Fault::Hole },
            hole.corners.len(),
            hole.center,
        ));
    }
    let closed = TriangleMesh {
        triangles: solids.iter().flat_map(Shell::triangles).collect(),
        vertices: mesh.vertices,
    };
    let shape = match Shape::mesh(&closed.vertices, &closed.triangles) {
        Err(Error::Overlap { at, .. } | Error::InsideOut { at, .. }) => {
            let at = [at[0], at[1], at[2]];
            repairs.push(Repair::new(Fault::Overlap, solids.len(), at));
            union::counted_once(&closed, at, &mut repairs)?
        }
        other => sealed(&closed, other?, &mut repairs),
    };
    Ok(Some(Repaired {
        shape: rims.iter().try_fold(shape, |shape, rim| shape.with_rim(rim))?,
        repairs,
        rims,
        patched,
    }))
}
