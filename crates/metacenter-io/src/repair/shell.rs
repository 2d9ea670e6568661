//! A surface whose faces all point the same way, with caps on its holes.

use super::holes::{self, Hole};
use super::rays;
use crate::edges::{area_vector, center, corners};
use crate::triangle_mesh::bounds_of;
use crate::weld::Copies;
use glam::DVec3;

#[derive(Clone, Copy)]
pub struct Face {
    pub corners: [u32; 3],
    /// From the way that it was given.
    pub is_turned: bool,
    pub copies: Copies,
}

impl Face {
    pub fn turned_if(self, turn: bool) -> Self {
        let [a, b, c] = self.corners;
        if turn { Self { corners: [a, c, b], is_turned: !self.is_turned, ..self } } else { self }
    }
}

pub struct Shell {
    pub faces: Vec<Face>,
    pub holes: Vec<Hole>,
    /// Of its own faces.
    pub area: f64,
    /// Signed.
    pub volume: f64,
    pub bounds: (DVec3, DVec3),
}

impl Shell {
    pub fn new(points: &[DVec3], faces: Vec<Face>, up: DVec3) -> Self {
        let triangles = || faces.iter().map(|face| face.corners);
        let bounds = bounds_of(triangles().flat_map(|triangle| corners(points, triangle)));
        let area = triangles().map(|triangle| area_vector(corners(points, triangle)).length()).sum();
        let holes = holes::close(points, triangles(), bounds, up);
        let mut shell = Self { faces, holes, area, volume: 0.0, bounds };
        let cone = |face: [DVec3; 3]| (face[0] - bounds.0.midpoint(bounds.1)).dot(area_vector(face)) / 3.0;
        shell.volume = shell.triangles().map(|triangle| cone(corners(points, triangle))).sum();
        shell
    }

    pub fn turn(&mut self) {
        self.faces.iter_mut().for_each(|face| *face = face.turned_if(true));
        for hole in &mut self.holes {
            hole.cap.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            hole.normal = -hole.normal;
        }
        self.volume = -self.volume;
    }

    pub fn outward(mut self) -> Self {
        if self.volume < 0.0 {
            self.turn();
        }
        self
    }

    /// Makes the caps of these holes faces like any other.
    pub fn adopt_caps(&mut self, which: impl FnMut(&mut Hole) -> bool) {
        let caps = self.holes.extract_if(.., which).flat_map(|hole| hole.cap);
        self.faces.extend(caps.map(|corners| Face { corners, is_turned: false, copies: Copies::BothWays }));
    }

    /// Its faces and its caps.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let caps = self.holes.iter().flat_map(|hole| hole.cap.iter().copied());
        self.faces.iter().map(|face| face.corners).chain(caps)
    }

    pub fn has_volume(&self) -> bool {
        self.volume > 1e-9 * self.area.powf(1.5)
    }

    pub fn cap_area(&self) -> f64 {
        self.holes.iter().map(|hole| hole.area).sum()
    }

    /// The area that was given wound as it is now, less the area that was not, among faces with up to so many copies.
    pub fn outward_area(&self, points: &[DVec3], most: Copies) -> f64 {
        let vote = |face: &Face| {
            area_vector(corners(points, face.corners)).length() * if face.is_turned { -1.0 } else { 1.0 }
        };
        self.faces.iter().filter(|face| face.copies <= most).map(vote).sum()
    }

    pub fn place(&self, points: &[DVec3]) -> DVec3 {
        center(points, self.faces[0].corners)
    }

    /// Whether a hole looks up, from the upper half, over more than half of the shell's plan.
    pub fn is_deck(&self, hole: &Hole, up: DVec3) -> bool {
        let (low, high) = self.bounds;
        let plan = ((high - low) * (1.0 - up.abs()) + up.abs()).element_product();
        hole.normal.dot(up) > 0.51 * plan.min(2.0 * self.volume / (high - low).dot(up.abs()))
            && (hole.center - low.midpoint(high)).dot(up) > 0.0
    }

    /// About how much the volume depends on the shape that a cap was given. A deck's does not count while its rim
    /// stays in the upper half, since all that matters is below the rim.
    pub fn guesswork(&self, points: &[DVec3], hole: &Hole, up: DVec3) -> f64 {
        let rim = || hole.corners.iter().map(|&corner| points[corner as usize]);
        let middle = self.bounds.0.midpoint(self.bounds.1);
        if self.is_deck(hole, up) && rim().all(|point| (point - middle).dot(up) > 0.0) {
            return 0.0;
        }
        let off_plane = rim().map(|point| (point - hole.center).dot(hole.normal.normalize_or_zero()).abs());
        hole.area * off_plane.sum::<f64>() / hole.corners.len() as f64
    }

    /// Whether it is more likely a curved sheet than a part with a hole: wide open, not upward, and either twisted
    /// at its edge or made to be seen from both sides.
    pub fn is_like_a_sail(&self, up: DVec3) -> bool {
        let [hole] = &self.holes[..] else { return false };
        let is_two_sided = self.faces.iter().all(|face| face.copies == Copies::BothWays);
        hole.area > 0.6 * self.area
            && !self.is_deck(hole, up)
            && (is_two_sided || hole.normal.length() < 0.9 * hole.area)
    }
}

/// Takes a hole that another shell covers for no hole, as where a cabin with no floor stands on a deck.
pub fn adopt_covered_caps(points: &[DVec3], shells: &mut [Shell], clearance: f64) {
    const PROBES: usize = 8;
    let probes = |hole: &Hole| {
        std::array::from_fn::<_, PROBES, _>(|probe| {
            let face = corners(points, hole.cap[probe * hole.cap.len() / PROBES]);
            face.iter().sum::<DVec3>() / 3.0 + area_vector(face).normalize_or_zero() * clearance
        })
    };
    let holes = shells.iter().flat_map(|shell| &shell.holes).filter(|hole| !hole.cap.is_empty());
    let probes: Vec<DVec3> = holes.flat_map(probes).collect();
    let (faces, mut windings) = (shells.iter().flat_map(Shell::triangles), vec![0; probes.len()]);
    rays::cast(faces.map(|face| corners(points, face)), &probes, rays::slanted(), |hit| {
        windings[hit.line] += if hit.distance < 0.0 { hit.step } else { 0 };
    });
    let mut is_covered = windings.chunks(PROBES).map(|windings| windings.iter().all(|&winding| winding > 0));
    for shell in shells {
        shell.adopt_caps(|hole| !hole.cap.is_empty() && is_covered.next() == Some(true));
    }
}
