//! Splits an edge at the corners of its neighbours that lie on it, so that both sides have the same edges.

use super::gaps::Vertices;
use super::{Cracks, Surface};
use crate::edges::Edges;
use foldhash::HashMap;
use glam::DVec3;
use rstar::{AABB, SelectionFunction, primitives::GeomWithData};
use std::collections::BTreeMap;

/// How far a curved seam may bow away from an edge, as a share of that edge: an arc of about 45°.
const BOW: f64 = 0.1;
/// The cosine of the greatest angle between the two sides of a seam.
const ALONGSIDE: f64 = 0.9;

/// For each edge, the vertices at which to split it, and how far along it each is.
type Splits = HashMap<[u32; 2], Vec<(f64, u32)>>;

/// Selects what may be within `reach` of a segment.
struct Beside {
    ends: [DVec3; 2],
    reach: f64,
}

impl SelectionFunction<GeomWithData<[f64; 3], u32>> for Beside {
    fn should_unpack_parent(&self, bounds: &AABB<[f64; 3]>) -> bool {
        let [low, high] = [bounds.lower(), bounds.upper()].map(DVec3::from);
        let (half, along) = (0.5 * (high - low) + self.reach, 0.5 * (self.ends[1] - self.ends[0]));
        let apart = self.ends[0] + along - low.midpoint(high);
        // The separating axes of a box and a segment.
        let parted_across = |axis: DVec3| {
            let normal = along.cross(axis);
            apart.dot(normal).abs() > half.dot(normal.abs())
        };
        apart.abs().cmple(half + along.abs()).all() && !DVec3::AXES.into_iter().any(parted_across)
    }
}

impl Surface {
    /// Whether any vertex lies within `reach` of a crack that it is no part of.
    pub(super) fn has_near_misses(&self, cracks: &Cracks, reach: f64) -> bool {
        if cracks.open.is_empty() {
            return false;
        }
        let (index, mut is_loose) =
            (self.index_of(&self.ends_of(cracks.edges.ends())), vec![false; self.points.len()]);
        cracks.open.iter().flatten().for_each(|&vertex| is_loose[vertex as usize] = true);
        let mut cracked = cracks.edges.ends().filter(|ends| ends.iter().all(|&end| is_loose[end as usize]));
        let is_crowded = |&end: &u32| {
            index.locate_within_distance(self.points[end as usize].into(), reach * reach).nth(1).is_some()
        };
        cracked.any(|edge| edge.iter().any(is_crowded) || self.beside(&index, edge, reach).next().is_some())
    }

    /// Stitches vertices that lie on an edge but for rounding. Returns whether there were any.
    pub(super) fn stitch_t_junctions(&mut self, edges: &Edges, reach: f64) -> bool {
        let index = self.index_of(&self.ends_of(edges.ends()));
        let splits_of = |edge: [u32; 2]| {
            (
                edge,
                self.beside(&index, edge, reach)
                    .map(|(vertex, share, _)| (share, vertex))
                    .collect::<Vec<_>>(),
            )
        };
        self.split(edges.ends().map(splits_of).filter(|found| !found.1.is_empty()).collect())
    }

    /// Stitches free edges that run side by side, as two meshes of one curve do. Returns whether there were any.
    pub(super) fn stitch_seams(&mut self, free: &[[u32; 2]], reach: f64) -> bool {
        let along = |[a, b]: [u32; 2]| self.points[b as usize] - self.points[a as usize];
        let mut leaving = HashMap::<u32, Vec<[u32; 2]>>::default();
        for &[a, b] in free {
            [[a, b], [b, a]].into_iter().for_each(|edge| leaving.entry(edge[0]).or_default().push(edge));
        }
        let (index, mut nearest) = (
            self.index_of(&self.ends_of(free.iter().copied())),
            BTreeMap::<u32, (f64, [u32; 2], f64)>::new(),
        );
        for &edge in free {
            let way = along(edge).normalize();
            let runs_alongside = |other: &[u32; 2]| along(*other).normalize().dot(way).abs() > ALONGSIDE;
            for (vertex, share, distance) in self.beside(&index, edge, reach.min(BOW * along(edge).length()))
            {
                if leaving[&vertex].iter().any(runs_alongside)
                    && nearest.get(&vertex).is_none_or(|known| distance < known.0)
                {
                    nearest.insert(vertex, (distance, edge, share));
                }
            }
        }
        let mut splits = Splits::default();
        for (vertex, (_, edge, share)) in nearest {
            splits.entry(edge).or_default().push((share, vertex));
        }
        self.split(splits)
    }

    /// The vertices within `reach` of an edge and between its ends, with how far along it and how far off they are.
    fn beside(&self, index: &Vertices, edge: [u32; 2], reach: f64) -> impl Iterator<Item = (u32, f64, f64)> {
        let [from, to] = edge.map(|end| self.points[end as usize]);
        index.locate_with_selection_function(Beside { ends: [from, to], reach }).filter_map(move |near| {
            let point = DVec3::from(*near.geom());
            let share = (point - from).dot(to - from) / from.distance_squared(to);
            let distance = point.distance(from.lerp(to, share));
            let is_between =
                share.min(1.0 - share) * from.distance(to) > distance && !edge.contains(&near.data);
            (is_between && distance <= reach).then_some((near.data, share, distance))
        })
    }

    fn split(&mut self, mut splits: Splits) -> bool {
        let mut vertices: Vec<u32> = splits.values().flatten().map(|split| split.1).collect();
        vertices.sort_unstable();
        vertices.dedup();
        let Some(&first) = vertices.first() else { return false };
        self.t_junctions.add(vertices.len(), self.points[first as usize]);
        splits.values_mut().for_each(|all| all.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))));
        let between = |from: u32, to: u32| {
            let found = splits.get(&[from.min(to), from.max(to)]).into_iter().flatten().map(|split| split.1);
            if from < to { found.collect() } else { found.rev().collect::<Vec<u32>>() }
        };
        let (mut triangles, mut copies) = (Vec::new(), Vec::new());
        for (&[a, b, c], &count) in self.triangles.iter().zip(&self.copies) {
            divide([a, b, c], [&between(a, b), &between(b, c), &between(c, a)], &mut triangles);
            copies.resize(triangles.len(), count);
        }
        (self.triangles, self.copies) = (triangles, copies);
        true
    }
}

/// Divides a triangle at the vertices on each of its sides. Every cut runs to the opposite corner, so no piece is flat.
fn divide([a, b, c]: [u32; 3], [ab, bc, ca]: [&[u32]; 3], pieces: &mut Vec<[u32; 3]>) {
    if ab.len() < bc.len().max(ca.len()) {
        divide([b, c, a], [bc, ca, ab], pieces);
    } else if ab.is_empty() {
        pieces.push([a, b, c]);
    } else {
        let middle = ab.len() / 2;
        divide([a, ab[middle], c], [&ab[..middle], &[], ca], pieces);
        divide([ab[middle], b, c], [&ab[middle + 1..], bc, &[]], pieces);
    }
}
