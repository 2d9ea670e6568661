//! Keeps one copy of each piece of surface. Whether it is skin or an inner wall is decided later, from its place.

use super::{Copies, Surface};
use crate::edges::{Edges, Folds, Sets, area_vector, by_vertex, center, corners, edges_of};
use foldhash::HashMap;
use std::hash::BuildHasher;

/// The cosine of the angle at which the two sides of a warped polygon may meet.
const FOLDED: f64 = 0.7;
/// The volume between twins, over their area to the power 1.5: a file's rounding for flat ones, and for two ways
/// to split one warped polygon, half that of a regular tetrahedron.
const BETWEEN_FLAT: f64 = 1e-5;
const BETWEEN_WARPED: f64 = 0.07;

/// Faces that are joined by smooth edges, turned so that any two patches with one rim run round it the same way.
struct Patch {
    faces: Vec<u32>,
    /// A hash of its rim.
    rim: u64,
    /// Whether its faces were given against that way.
    is_turned: bool,
    /// Whether all its corners are on its rim.
    is_polygon: bool,
    area: f64,
    /// Of the cone from the middle of the mesh.
    volume: f64,
}

impl Surface {
    /// Drops faces with no area, and those on the same corners as an earlier one.
    pub(super) fn drop_doubles(&mut self) {
        let mut kept = vec![true; self.triangles.len()];
        for (&triangle, kept) in self.triangles.iter().zip(&mut kept) {
            let [a, b, c] = corners(&self.points, triangle);
            let rounding = 4.0 * f64::EPSILON * (b - a).abs().max_element() * (c - a).abs().max_element();
            if (b - a).cross(c - a).abs().max_element() <= rounding {
                *kept = false;
                self.zero_area.add(1, center(&self.points, triangle));
            }
        }
        let keyed = (0u32..).zip(&self.triangles).filter(|(face, _)| kept[*face as usize]).map(
            |(face, &triangle)| {
                let mut sorted = triangle;
                sorted.sort_unstable();
                (sorted[0], ([sorted[1], sorted[2]], face))
            },
        );
        let (mut sorted, starts) = by_vertex(self.points.len(), keyed);
        let winding = |triangle| edges_of(triangle).iter().filter(|edge| edge.1).count();
        for range in starts.windows(2) {
            let around = &mut sorted[range[0]..range[1]];
            around.sort_unstable();
            for stack in around.chunk_by(|a, b| a.0 == b.0) {
                let first = stack[0].1 as usize;
                for face in stack[1..].iter().map(|entry| entry.1 as usize) {
                    let agrees = winding(self.triangles[face]) == winding(self.triangles[first]);
                    self.copies[first] = self.copies[first].with(self.copies[face], agrees);
                    kept[face] = false;
                    self.doubled.add(1, center(&self.points, self.triangles[face]));
                }
            }
        }
        self.keep_faces(&kept);
    }

    /// Drops patches that lie on another but are split into other triangles, such as the end faces of two sections.
    /// Returns whether there were any.
    pub(super) fn drop_twins(&mut self, edges: &Edges, folds: &Folds) -> bool {
        if edges.iter().all(|edge| edge.len() == 1 || folds.is_smooth(edge, FOLDED)) {
            return false;
        }
        let mut patches = self.patches_with_rims(edges, folds);
        patches.sort_by(|a, b| a.rim.cmp(&b.rim).then(a.volume.total_cmp(&b.volume)));
        let mut kept = vec![true; self.triangles.len()];
        for twins in patches.chunk_by(Patch::lies_on).filter(|twins| twins.len() > 1) {
            let Some(first) = twins.iter().min_by_key(|twin| twin.faces[0]) else { continue };
            let agree = twins.iter().all(|twin| twin.is_turned == first.is_turned);
            for &face in &first.faces {
                self.copies[face as usize] = self.copies[face as usize].with(Copies::One, agree);
            }
            for &face in
                twins.iter().filter(|twin| twin.faces[0] != first.faces[0]).flat_map(|twin| &twin.faces)
            {
                kept[face as usize] = false;
                self.doubled.add(1, center(&self.points, self.triangles[face as usize]));
            }
        }
        self.keep_faces(&kept);
        kept.contains(&false)
    }

    fn patches_with_rims(&self, edges: &Edges, folds: &Folds) -> Vec<Patch> {
        let is_smooth = |edge: &&[_]| folds.is_smooth(edge, FOLDED);
        let mut sets = Sets::of_faces(self.triangles.len(), edges.iter().filter(is_smooth));
        let (hasher, mut rims) = (foldhash::quality::FixedState::default(), HashMap::default());
        for edge in edges.iter().filter(|edge| !is_smooth(edge)) {
            for half in sets.ends_at(edge) {
                let (hash, (sum, count)) =
                    (hasher.hash_one(half.ends), rims.entry(sets.root(half.face).0).or_insert((0u64, 0)));
                *sum = sum.wrapping_add(if half.forward { hash } else { hash.wrapping_neg() });
                *count += 1;
            }
        }
        let (low, high) = self.bounds();
        let (middle, groups) = (low.midpoint(high), sets.groups());
        let patch = |faces: Vec<u32>| {
            let (rim, rim_edges): (u64, usize) = *rims.get(&faces[0])?;
            let (is_turned, (mut area, mut volume)) = (rim.wrapping_neg() < rim, (0.0, 0.0));
            for &face in &faces {
                let corners = corners(&self.points, self.triangles[face as usize]);
                let vector = area_vector(corners) * if sets.root(face).1 == is_turned { 1.0 } else { -1.0 };
                area += vector.length();
                volume += vector.dot(corners[0] - middle) / 3.0;
            }
            let is_polygon = faces.len() + 2 == rim_edges;
            Some(Patch { faces, rim: rim.min(rim.wrapping_neg()), is_turned, is_polygon, area, volume })
        };
        groups.into_iter().filter_map(patch).collect()
    }
}

impl Patch {
    fn lies_on(&self, other: &Self) -> bool {
        let share = if self.is_polygon && other.is_polygon { BETWEEN_WARPED } else { BETWEEN_FLAT };
        self.rim == other.rim
            && (self.volume - other.volume).abs() <= share * self.area.powf(1.5)
            && (self.area - other.area).abs() <= 10.0 * share * self.area
    }
}

impl Copies {
    fn with(self, other: Self, agrees: bool) -> Self {
        self.max(other).max(if agrees { Self::Several } else { Self::BothWays })
    }
}
