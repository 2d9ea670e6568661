//! From loose triangles to the solid that their author meant.
//!
//! Weld; sort the faces into solids, inner walls and sheets; close the solids' holes; find the voids; unite what
//! overlaps or touches; and audit the result against the faces that were given.

mod account;
mod audit;
mod bulkheads;
mod cells;
mod fill;
mod grid;
mod half_hull;
mod holes;
mod overlap;
mod rays;
mod shell;
mod touching;
pub(crate) mod union;
mod voids;

pub use account::{Doubt, Fault, Repair, RepairError};

use crate::TriangleMesh;
use crate::edges::center;
use crate::weld::{Copies, Surface, Tally, weld};
use cells::Sorted;
use glam::DVec3;
use half_hull::{HULL, Halves, Side};
use metacenter::{Axis, Dimension, Error, Shape, Solid};
use shell::Shell;

/// A guess that moves less than this share of the largest solid is only listed among the repairs.
const WORTH_A_DOUBT: f64 = 0.01;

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
    /// Which way is up, to tell a missing deck from a missing side: y by default.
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
    /// Where the result may not be what was meant. Show them to the user.
    pub doubts: Vec<Doubt>,
    /// The edges of the open decks that were closed, which the shape has as [rims](Shape::with_rim).
    #[doc(hidden)]
    pub rims: Vec<Vec<[f64; 3]>>,
    /// The corners of the holes that were closed, a deck aside. One under water may be a real leak.
    pub patched: Vec<[f64; 3]>,
}

impl<D: Dimension> Repaired<D> {
    /// With no hole closed, and nothing in doubt.
    pub(crate) fn sure(shape: Shape<D>, repairs: Vec<Repair>) -> Self {
        Self { shape, repairs, doubts: Vec::new(), rims: Vec::new(), patched: Vec::new() }
    }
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
        let (mut surface, up) = (weld(self), DVec3::from(options.up.to_array()));
        let mirrored = options.mirror.then(|| mirror(&mut surface, up)).transpose()?;
        let whole = options.mirror.then(|| surface.mesh(surface.triangles.clone()));
        let ((low, high), widest_gap) = (self.bounds(), surface.widest_gap);
        let mut repaired = match as_it_is(&surface)? {
            Some(repaired) => repaired,
            None => rebuild(surface, up, !options.mirror)?
                .ok_or(RepairError::Sheet { at: low.midpoint(high).into() })?,
        };
        if let Some(&first) = repaired.repairs.first().filter(|_| options.strict) {
            return Err(RepairError::Strict { first });
        }
        // Dropping faces that have no area changes nothing.
        if repaired.repairs.iter().any(|repair| repair.fault != Fault::ZeroArea) {
            let (vertices, triangles) = repaired.shape.to_mesh();
            let (given, result) = (whole.as_ref().unwrap_or(self), TriangleMesh { vertices, triangles });
            let is_explained = repaired.doubts.iter().any(|doubt| matches!(doubt, Doubt::OpenSide { .. }));
            let found = audit::doubts(given, &result, repaired.shape.volume(), widest_gap, up).into_iter();
            repaired
                .doubts
                .extend(found.filter(|doubt| !(is_explained && matches!(doubt, Doubt::Assumed { .. }))));
        }
        repaired.repairs.splice(..0, mirrored);
        repaired.shape = repaired.shape.with_axes(options.up, None)?;
        Ok(repaired)
    }
}

fn listed(tallies: impl IntoIterator<Item = (Fault, Tally)>) -> impl Iterator<Item = Repair> {
    tallies.into_iter().filter_map(|(fault, tally)| Some(Repair::new(fault, tally.count, tally.first?)))
}

fn welds(surface: &Surface) -> Vec<Repair> {
    let Surface { gaps, t_junctions, zero_area, doubled, .. } = *surface;
    listed([
        (Fault::Gap, gaps),
        (Fault::TJunction, t_junctions),
        (Fault::ZeroArea, zero_area),
        (Fault::Doubled, doubled),
    ])
    .collect()
}

/// The shape of a surface that is one already, and whose parts stand apart.
fn as_it_is(surface: &Surface) -> Result<Option<Repaired>, Error> {
    if !surface.is_manifold {
        return Ok(None);
    }
    let mesh = surface.mesh(surface.triangles.clone());
    match Shape::mesh(&mesh.vertices, &mesh.triangles) {
        Ok(shape) if overlap::at_a_tip(&mesh).is_none() && touching::pressed(&mesh, &shape).is_none() => {
            Ok(Some(Repaired::sure(shape, welds(surface))))
        }
        Ok(_) | Err(Error::InsideOut { .. } | Error::Overlap { .. } | Error::NoVolume) => Ok(None),
        Err(other) => Err(other),
    }
}

fn mirror(surface: &mut Surface, up: DVec3) -> Result<Repair, RepairError> {
    let shells = cells::sort(surface, up).solids;
    let plane = half_hull::center_plane(surface, &shells, up).ok_or(RepairError::NoCenterPlane)?;
    let (low, high) = surface.bounds();
    let mut at = low.midpoint(high);
    at[plane.axis] = plane.coordinate;
    let count = half_hull::mirror(surface, plane);
    // What the mirror's own seam needs is no fault of the mesh.
    let Surface { gaps, t_junctions, zero_area, doubled, .. } = *surface;
    surface.close_cracks();
    *surface =
        Surface { gaps, t_junctions, zero_area, doubled, is_manifold: false, ..std::mem::take(surface) };
    Ok(Repair::new(Fault::HalfHull, count, at))
}

/// Sorts the faces, with the two halves of a hull made one.
fn sorted_whole(surface: &mut Surface, up: DVec3) -> Result<Sorted, RepairError> {
    let sorted = cells::sort(surface, up);
    match half_hull::detect(&surface.points, &sorted.solids, up) {
        None => Ok(sorted),
        Some(Halves::One(side)) => {
            Err(RepairError::HalfHull { axis: axis_of(side), coordinate: side.coordinate })
        }
        Some(Halves::Both(corners, middle)) => {
            corners
                .into_iter()
                .for_each(|corner| surface.points[corner as usize][middle.axis] = middle.coordinate);
            surface.close_cracks();
            Ok(cells::sort(surface, up))
        }
    }
}

fn axis_of(side: Side) -> Axis {
    [Axis::X, Axis::Y, Axis::Z][side.axis]
}

/// `None` if nothing encloses a volume.
fn rebuild(mut surface: Surface, up: DVec3, may_be_half: bool) -> Result<Option<Repaired>, RepairError> {
    let mut sheets = bulkheads::drop_butted(&mut surface);
    let sorted = if may_be_half { sorted_whole(&mut surface, up)? } else { cells::sort(&surface, up) };
    sorted.sheets.first.into_iter().for_each(|at| sheets.add(sorted.sheets.count, at));
    let Sorted { mut solids, walls, .. } = sorted;
    let (points, mut repairs) = (&surface.points, welds(&surface));
    let Some(largest) = solids.first().map(|shell| shell.volume) else { return Ok(None) };
    let doubts = guesses(points, &mut solids, up);

    let mut flipped = Tally::default();
    for face in solids
        .iter()
        .flat_map(|shell| &shell.faces)
        .filter(|face| face.is_turned && face.copies != Copies::BothWays)
    {
        flipped.add(1, center(points, face.corners));
    }
    repairs.extend(listed([(Fault::Flipped, flipped), (Fault::Sheet, sheets), (Fault::Touching, walls)]));
    let (mut rims, mut patched) = (Vec::new(), Vec::new());
    for (shell, hole) in solids.iter().flat_map(|shell| shell.holes.iter().map(move |hole| (shell, hole))) {
        let is_deck = shell.volume >= HULL * largest && shell.is_deck(hole, up);
        let corners = hole.corners.iter().map(|&corner| points[corner as usize].to_array());
        if is_deck {
            rims.push(corners.collect::<Vec<_>>())
        } else {
            patched.extend(corners)
        }
        repairs.push(Repair::new(
            if is_deck { Fault::OpenDeck } else { Fault::Hole },
            hole.corners.len(),
            hole.center,
        ));
    }
    let closed = surface.mesh(solids.iter().flat_map(Shell::triangles).collect());
    let shape = united(closed, solids.len(), &mut repairs)?;
    Ok(Some(Repaired {
        shape: rims.iter().try_fold(shape, |shape, rim| shape.with_rim(rim))?,
        repairs,
        doubts,
        rims,
        patched,
    }))
}

/// Settles which shells are voids, and returns what closing the solids had to guess.
fn guesses(points: &[DVec3], solids: &mut [Shell], up: DVec3) -> Vec<Doubt> {
    let open_side = half_hull::doubtful_side(points, solids, up)
        .map(|side| Doubt::OpenSide { axis: axis_of(side), coordinate: side.coordinate });
    let least = WORTH_A_DOUBT * solids[0].volume;
    let caps = solids.iter().flat_map(|shell| {
        shell.holes.iter().map(move |hole| (shell.guesswork(points, hole, up), hole.center))
    });
    let bent = caps
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|cap| cap.0 > least)
        .map(|(volume, at)| Doubt::BentHole { volume, at: at.into() });
    let inner = voids::turn_inward(points, solids)
        .map(|index| &solids[index])
        .filter(|shell| shell.volume.abs() > least);
    let inner = inner.map(|shell| Doubt::InnerShell { volume: shell.volume, at: shell.place(points).into() });
    [open_side, bent, inner].into_iter().flatten().collect()
}

/// The shape of a closed mesh of so many parts, with any that overlap or touch made one.
fn united(mut mesh: TriangleMesh, parts: usize, repairs: &mut Vec<Repair>) -> Result<Shape<Solid>, Error> {
    let apart = Shape::mesh(&mesh.vertices, &mesh.triangles);
    let overlap = match &apart {
        Err(Error::Overlap { at, .. } | Error::InsideOut { at, .. }) => Some([at[0], at[1], at[2]]),
        _ => overlap::at_a_tip(&mesh),
    };
    let shape = match overlap {
        Some(at) => {
            repairs.push(Repair::new(Fault::Overlap, parts, at));
            let shape = union::counted_once(&mesh, at, repairs)?;
            (mesh.vertices, mesh.triangles) = shape.to_mesh();
            shape
        }
        None => apart?,
    };
    let Some((joined, repair)) = touching::joined(&mesh, &shape) else { return Ok(shape) };
    match repairs.iter_mut().find(|earlier| earlier.fault == Fault::Touching) {
        Some(earlier) => earlier.count += repair.count,
        None => repairs.push(repair),
    }
    Ok(joined)
}
