//! Hulls that are modelled on one side of their centre plane only, or as two halves that miss each other.

use super::holes::{Hole, ON_PLANE};
use super::shell::Shell;
use crate::edges::{Sets, area_vector, corners};
use crate::triangle_mesh::bounds_of;
use crate::weld::Surface;
use glam::DVec3;

/// A lesser shell than this share of the largest is a fitting.
pub const HULL: f64 = 0.2;
/// Two halves are one hull if the gap between them is under this share of their breadth.
const WIDEST_GAP: f64 = 0.02;

/// The share of a plane's tolerance that a file's rounding accounts for.
const ROUNDED: f64 = 0.01;

/// An upright plane at one side of a shell's bounds.
#[derive(Clone, Copy)]
pub struct Side {
    pub axis: usize,
    pub coordinate: f64,
    tolerance: f64,
}

impl Side {
    /// Those across the beam first. Only with `any` do those across the length count.
    fn all((low, high): (DVec3, DVec3), up: DVec3, any: bool) -> impl Iterator<Item = Self> {
        let (size, mut axes) = ((high - low) * (1.0 - up.abs()), [0, 1, 2]);
        axes.sort_by(|&a, &b| size[a].total_cmp(&size[b]));
        let across = axes
            .into_iter()
            .filter(move |&axis| up[axis] == 0.0 && (any || size[axis] <= 0.9 * size.max_element()));
        let tolerance = ON_PLANE * low.distance(high);
        across.flat_map(move |axis| {
            [low, high].map(|corner| Self { axis, coordinate: corner[axis], tolerance })
        })
    }

    fn holds(&self, point: DVec3) -> bool {
        (point[self.axis] - self.coordinate).abs() <= self.tolerance
    }

    fn is_at_zero(&self) -> bool {
        self.holds(DVec3::ZERO)
    }

    fn holes<'a>(self, points: &'a [DVec3], shell: &'a Shell) -> impl Iterator<Item = &'a Hole> {
        shell
            .holes
            .iter()
            .filter(move |hole| hole.corners.iter().all(|&corner| self.holds(points[corner as usize])))
    }

    fn open_corners<'a>(self, points: &'a [DVec3], shell: &'a Shell) -> impl Iterator<Item = u32> {
        self.holes(points, shell).flat_map(|hole| hole.corners.iter().copied())
    }

    /// Whether the shell looks cut here: this side of it is more hole than face.
    fn is_open(self, points: &[DVec3], shell: &Shell) -> bool {
        let open: f64 = self.holes(points, shell).map(|hole| hole.area).sum();
        let faces = shell.faces.iter().map(|face| corners(points, face.corners));
        let flat = || faces.filter(|face| face.iter().all(|&corner| self.holds(corner)));
        open > 0.0 && open > 4.0 * flat().map(|face| area_vector(face)[self.axis].abs()).sum::<f64>()
    }

    /// The plane through the middle of a cut that may be uneven, with the cut's corners if it is.
    fn fitted(self, points: &[DVec3], shells: &[Shell]) -> (Self, Vec<u32>) {
        let mut corners: Vec<u32> =
            shells.iter().flat_map(|shell| self.open_corners(points, shell)).collect();
        let offset = |corner: u32| points[corner as usize][self.axis];
        corners.sort_by(|&a, &b| offset(a).total_cmp(&offset(b)));
        let quartile = |index: usize| {
            corners.get(index * corners.len() / 4).map_or(self.coordinate, |&corner| offset(corner))
        };
        let is_even = quartile(3) - quartile(1) <= ROUNDED * self.tolerance;
        let is_about_zero = !is_even && quartile(1) <= 0.0 && quartile(3) >= 0.0;
        let side = Self { coordinate: if is_about_zero { 0.0 } else { quartile(2) }, ..self };
        (side, if is_even { Vec::new() } else { corners })
    }

    /// Whether no other part of the hull lies wholly beyond it, as the next section would.
    fn ends_the_model(self, shell: &Shell, shells: &[Shell], up: DVec3) -> bool {
        let offsets = |shell: &Shell| {
            [shell.bounds.0, shell.bounds.1].map(|corner| corner[self.axis] - self.coordinate)
        };
        let inward = offsets(shell).iter().sum::<f64>().signum();
        !hulls(shells, up).any(|other| offsets(other).iter().all(|offset| offset * inward <= self.tolerance))
    }

    /// Whether the opening spans most of the shell's length, and of its height.
    fn spans(self, points: &[DVec3], shell: &Shell, up: DVec3) -> [bool; 2] {
        let (low, high) = bounds_of(self.open_corners(points, shell).map(|corner| points[corner as usize]));
        let ahead = up.cross(DVec3::AXES[self.axis]);
        [ahead, up]
            .map(|way| (high - low).dot(way.abs()) > 0.6 * (shell.bounds.1 - shell.bounds.0).dot(way.abs()))
    }

    /// Whether it is a centre plane. A prism that lacks a side is more likely a box with a hole, and so is a hull
    /// that is as full on its other side and is not open from top to bottom.
    fn halves(self, points: &[DVec3], shell: &Shell, up: DVec3) -> bool {
        if !self.is_open(points, shell) {
            return false;
        }
        let (low, high) = (shell.bounds.0[self.axis], shell.bounds.1[self.axis]);
        let (mut shadow, mut moment) = (0.0, 0.0);
        for face in shell.triangles().map(|triangle| corners(points, triangle)) {
            let [a, b, c] = face.map(|corner| corner[self.axis] - low.midpoint(high));
            shadow += 0.5 * area_vector(face)[self.axis].abs();
            moment += area_vector(face)[self.axis] * (a * a + b * b + c * c + a * b + b * c + c * a) / 12.0;
        }
        let is_lopsided = moment.abs() > 0.02 * (high - low) * shell.volume;
        let [length, height] = self.spans(points, shell, up);
        shell.volume < 0.97 * shadow * (high - low)
            && (length && height || is_lopsided && (length || self.is_at_zero()))
    }
}

/// The shells that are large enough and low enough to be the hull. `shells` come largest first.
fn hulls(shells: &[Shell], up: DVec3) -> impl Iterator<Item = &Shell> {
    let heights = move |shell: &Shell| [shell.bounds.0, shell.bounds.1].map(|corner| corner.dot(up));
    let is_low = move |shell: &&Shell| {
        heights(shell).into_iter().any(|height| 2.0 * height < heights(&shells[0]).iter().sum())
    };
    shells.iter().take_while(|shell| shell.volume >= HULL * shells[0].volume).filter(is_low).take(16)
}

/// A side of the whole model that only open fittings reach, as the cut beams of half a catamaran do.
fn cut_beams(points: &[DVec3], shells: &[Shell], up: DVec3) -> Option<Side> {
    let bounds = bounds_of(shells.iter().flat_map(|shell| [shell.bounds.0, shell.bounds.1]));
    let reaches = |side: &Side, shell: &Shell| side.holds(shell.bounds.0) || side.holds(shell.bounds.1);
    let is_cut = |side: &Side| {
        !reaches(side, &shells[0])
            && shells.iter().all(|shell| !reaches(side, shell) || side.is_open(points, shell))
    };
    Side::all(bounds, up, false).filter(|_| shells.len() > 1).find(is_cut)
}

pub enum Halves {
    One(Side),
    /// The corners along both cuts, and the plane half way between them.
    Both(Vec<u32>, Side),
}

pub fn detect<'a>(points: &[DVec3], shells: &'a [Shell], up: DVec3) -> Option<Halves> {
    let cut = |shell: &'a Shell| {
        Some((shell, Side::all(shell.bounds, up, false).find(|side| side.halves(points, shell, up))?))
    };
    let Some((half, side)) = hulls(shells, up).find_map(cut) else {
        return cut_beams(points, shells, up).filter(Side::is_at_zero).map(Halves::One);
    };
    let extent =
        |shell: &Shell| shell.bounds.0[side.axis] + shell.bounds.1[side.axis] - 2.0 * side.coordinate;
    let lies_opposite = |other: &Shell, cut: &Side| {
        let its_extent = extent(other) + 2.0 * (side.coordinate - cut.coordinate);
        cut.axis == side.axis && its_extent * extent(half) < 0.0 && cut.is_open(points, other)
    };
    let opposite = |other: &'a Shell| {
        Some((other, Side::all(other.bounds, up, true).find(|cut| lies_opposite(other, cut))?))
    };
    let Some((other, cut)) = hulls(shells, up).find_map(opposite) else {
        return side.ends_the_model(half, shells, up).then(|| Halves::One(side.fitted(points, shells).0));
    };
    let corners = side.open_corners(points, half).chain(cut.open_corners(points, other)).collect();
    let middle = Side { coordinate: side.coordinate.midpoint(cut.coordinate), ..side };
    ((side.coordinate - cut.coordinate).abs() <= 2.0 * WIDEST_GAP * extent(half).abs())
        .then_some(Halves::Both(corners, middle))
}

/// A side that was closed as a hole, and could as well have been a plane of symmetry.
pub fn doubtful_side(points: &[DVec3], shells: &[Shell], up: DVec3) -> Option<Side> {
    let is_cut = |side: &Side, shell| {
        side.is_open(points, shell)
            && side.spans(points, shell, up) == [true; 2]
            && side.ends_the_model(shell, shells, up)
    };
    hulls(shells, up)
        .find_map(|shell| Side::all(shell.bounds, up, true).find(|side| is_cut(side, shell)))
        .or_else(|| cut_beams(points, shells, up))
}

/// The plane to mirror across: the side where the hull is open, or else the side at zero. An uneven cut is moved
/// onto it.
pub fn center_plane(surface: &mut Surface, shells: &[Shell], up: DVec3) -> Option<Side> {
    let points = &surface.points;
    let sides = || {
        hulls(shells, up).flat_map(|shell| Side::all(shell.bounds, up, true).map(move |side| (shell, side)))
    };
    let open = || sides().filter(|(shell, side)| side.is_open(points, shell));
    let along_hull = open().find(|(shell, side)| side.spans(points, shell, up)[0]).map(|found| found.1);
    let found = along_hull.or_else(|| cut_beams(points, shells, up)).or_else(|| Some(open().next()?.1));
    let at_zero =
        || Side::all(surface.bounds(), up, true).chain(sides().map(|found| found.1)).find(Side::is_at_zero);
    let (plane, uneven) = found.or_else(at_zero)?.fitted(points, shells);
    uneven.into_iter().for_each(|corner| surface.points[corner as usize][plane.axis] = plane.coordinate);
    Some(plane)
}

/// Adds the mirror image of every part, but for one that lies evenly across the plane, such as a rudder, which is
/// whole already; a face in the plane goes. Returns the number of faces added.
pub fn mirror(surface: &mut Surface, plane: Side) -> usize {
    let Surface { points, triangles, copies, .. } = surface;
    let (axis, count) = (plane.axis, points.len() as u32);
    let mut parts = Sets::of_vertices(points.len(), triangles);
    let mut reach = vec![[0.0f64; 2]; points.len()];
    for vertex in 0..count {
        let (offset, [below, above]) =
            (points[vertex as usize][axis] - plane.coordinate, &mut reach[parts.root(vertex).0 as usize]);
        (*below, *above) = (below.max(-offset), above.max(offset));
    }
    let mut image: Vec<u32> = (0..count).collect();
    for vertex in 0..count as usize {
        let mut point = points[vertex];
        if (point[axis] - plane.coordinate).abs() <= ROUNDED * plane.tolerance {
            points[vertex][axis] = plane.coordinate;
        } else {
            point[axis] = 2.0 * plane.coordinate - point[axis];
            image[vertex] = points.len() as u32;
            points.push(point);
        }
    }
    let (mut whole, mut added) = (Vec::new(), 0);
    for (&[a, b, c], &count) in triangles.iter().zip(copies.iter()) {
        let ([below, above], mirrored) =
            (reach[parts.root(a).0 as usize], [a, c, b].map(|vertex| image[vertex as usize]));
        if below.min(above) >= 0.95 * below.max(above) {
            whole.push(([a, b, c], count));
        } else if mirrored != [a, c, b] {
            whole.extend([([a, b, c], count), (mirrored, count)]);
            added += 1;
        }
    }
    (*triangles, *copies) = whole.into_iter().unzip();
    added
}
