//! Gathers faces into shells whose faces all point the same way.

use super::holes::{self, Hole};
use crate::triangle_mesh::bounds_of;
use glam::DVec3;
use std::collections::BTreeMap;

pub struct Shell {
    /// Each face, and whether it was turned from the way that it was given.
    faces: Vec<([u32; 3], bool)>,
    pub holes: Vec<Hole>,
    /// Of its own faces.
    pub area: f64,
    /// Signed, once it is closed.
    pub volume: f64,
    pub bounds: (DVec3, DVec3),
}

#[inline]
pub fn corners(points: &[DVec3], [a, b, c]: [u32; 3]) -> [DVec3; 3] {
    [points[a as usize], points[b as usize], points[c as usize]]
}

pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    0.5 * (b - a).cross(c - a)
}

/// Sets of faces, each of which knows whether it is turned against its set's root.
struct Sets(Vec<(usize, bool)>);

impl Sets {
    fn root(&mut self, face: usize) -> (usize, bool) {
        let (mut at, mut turned) = (face, false);
        while self.0[at].0 != at {
            let (parent, step) = self.0[at];
            self.0[at] = (self.0[parent].0, step != self.0[parent].1);
            (at, turned) = (self.0[at].0, turned != self.0[at].1);
        }
        (at, turned)
    }

    /// `clash` says that, as given, one of the two has to turn.
    fn join(&mut self, a: usize, b: usize, clash: bool) {
        let ((a, a_turned), (b, b_turned)) = (self.root(a), self.root(b));
        if a != b {
            self.0[a.max(b)] = (a.min(b), clash ^ a_turned ^ b_turned);
        }
    }
}

pub fn gather(points: &[DVec3], triangles: &[[u32; 3]]) -> Vec<Shell> {
    let sides = triangles.iter().enumerate().flat_map(|(face, &[a, b, c])| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| (from.min(to), from.max(to), face, from < to))
    });
    let mut sides: Vec<_> = sides.collect();
    sides.sort_unstable();
    let (mut sets, mut junctions) =
        (Sets((0..triangles.len()).map(|face| (face, false)).collect()), Vec::new());
    for edge in sides.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        match edge {
            [a, b] => sets.join(a.2, b.2, a.3 == b.3),
            [_, _, _, ..] => junctions.push(edge),
            _ => {}
        }
    }
    let area = |face: usize| area_vector(corners(points, triangles[face])).length();
    let mut areas = vec![0.0; triangles.len()];
    (0..triangles.len()).for_each(|face| areas[sets.root(face).0] += area(face));

    // Where three or more faces meet, the two largest surfaces that end there continue each other.
    for edge in junctions {
        let mut ends = BTreeMap::<usize, i32>::new();
        for &(.., face, forward) in edge {
            let (root, turned) = sets.root(face);
            *ends.entry(root).or_default() += if forward != turned { 1 } else { -1 };
        }
        let mut ends: Vec<_> = ends.into_iter().filter(|end| end.1 != 0).collect();
        ends.sort_by(|a, b| areas[b.0].total_cmp(&areas[a.0]));
        if let [(a, a_way), (b, b_way), ..] = ends[..] {
            sets.join(a, b, a_way * b_way > 0);
            areas[a.min(b)] = areas[a] + areas[b];
        }
    }

    let mut shells = BTreeMap::<usize, Vec<([u32; 3], bool)>>::new();
    for (face, &[a, b, c]) in triangles.iter().enumerate() {
        let (root, turned) = sets.root(face);
        shells.entry(root).or_default().push((if turned { [a, c, b] } else { [a, b, c] }, turned));
    }
    shells.into_values().map(|faces| Shell::new(points, faces)).collect()
}

impl Shell {
    /// Wound the way that most of it was given.
    fn new(points: &[DVec3], faces: Vec<([u32; 3], bool)>) -> Self {
        let area = |face: &([u32; 3], bool)| area_vector(corners(points, face.0)).length();
        let (whole, turned): (f64, f64) =
            (faces.iter().map(area).sum(), faces.iter().filter(|face| face.1).map(area).sum());
        let bounds = bounds_of(faces.iter().flat_map(|face| corners(points, face.0)));
        let mut shell = Self { faces, holes: Vec::new(), area: whole, volume: 0.0, bounds };
        if turned > 0.5 * whole {
            shell.turn();
        }
        shell
    }

    pub fn close(&mut self, points: &[DVec3]) {
        self.holes = holes::close(points, self.faces.iter().map(|face| face.0));
        let middle = self.bounds.0.midpoint(self.bounds.1);
        self.volume = self
            .triangles()
            .map(|triangle| corners(points, triangle))
            .map(|face| (face[0] - middle).dot(area_vector(face)) / 3.0)
            .sum();
    }

    fn turn(&mut self) {
        for (triangle, turned) in &mut self.faces {
            triangle.swap(1, 2);
            *turned = !*turned;
        }
        for hole in &mut self.holes {
            hole.cap.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            hole.normal = -hole.normal;
        }
        self.volume = -self.volume;
    }

    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.faces
            .iter()
            .map(|face| face.0)
            .chain(self.holes.iter().flat_map(|hole| hole.cap.iter().copied()))
    }

    pub fn place(&self, points: &[DVec3]) -> DVec3 {
        center(points, self.faces[0].0)
    }

    pub fn flipped<'a>(&'a self, points: &'a [DVec3]) -> impl Iterator<Item = DVec3> {
        self.faces.iter().filter(|face| face.1).map(|face| center(points, face.0))
    }

    /// Whether a hole looks up, from the upper half, over more than half of the shell's plan.
    pub fn is_deck(&self, hole: &Hole, up: DVec3) -> bool {
        let (low, high) = self.bounds;
        let plan = ((high - low) * (1.0 - up.abs()) + up.abs()).element_product();
        hole.normal.dot(up) > 0.51 * plan.min(2.0 * self.volume / (high - low).dot(up.abs()))
            && (hole.center - low.midpoint(high)).dot(up) > 0.0
    }

    /// By the solid angle that the shell makes, at points spread over the other.
    fn encloses(&self, points: &[DVec3], other: &Self) -> bool {
        let solid_angle = |from: DVec3| -> f64 {
            let half_angle = |triangle| {
                let [a, b, c] = corners(points, triangle).map(|corner| (corner - from).normalize_or_zero());
                a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
            };
            2.0 * self.triangles().map(half_angle).sum::<f64>()
        };
        let mut samples =
            other.faces.iter().step_by(other.faces.len().div_ceil(8)).map(|face| center(points, face.0));
        self.bounds.0.cmplt(other.bounds.0).all()
            && self.bounds.1.cmpgt(other.bounds.1).all()
            && samples.all(|from| solid_angle(from).abs() > 9.0)
    }
}

fn center(points: &[DVec3], triangle: [u32; 3]) -> DVec3 {
    corners(points, triangle).iter().sum::<DVec3>() / 3.0
}

/// Turns each shell outward, but for a closed one that lies inside a solid and was wound against it: that is
/// a void. `shells` come largest first.
pub fn turn_outward(points: &[DVec3], shells: &mut [Shell]) {
    // Bounds the search in a mesh of very many parts. A void's parent is among the largest.
    const PARENTS: usize = 256;
    let given: Vec<bool> = shells.iter().map(|shell| shell.volume > 0.0).collect();
    let is_mixed = given.iter().any(|&outward| outward != given[0]);
    for index in 0..shells.len() {
        let parent =
            || (0..index.min(PARENTS)).rev().find(|&parent| shells[parent].encloses(points, &shells[index]));
        let is_void = is_mixed
            && shells[index].holes.is_empty()
            && parent().is_some_and(|parent| shells[parent].volume > 0.0 && given[parent] != given[index]);
        if given[index] == is_void {
            shells[index].turn();
        }
    }
}
