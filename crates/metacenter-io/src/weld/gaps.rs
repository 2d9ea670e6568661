//! Merges vertices that were meant to be one.

use super::Surface;
use rstar::{RTree, primitives::GeomWithData};

/// A seam's corners are this much nearer to each other than to the next along it.
pub const SHARE_OF_EDGE: f64 = 0.2;

/// Vertices, to be found by their place.
pub type Vertices = RTree<GeomWithData<[f64; 3], u32>>;

impl Surface {
    pub(super) fn index_of(&self, vertices: &[u32]) -> Vertices {
        let entry = |&vertex: &u32| GeomWithData::new(self.points[vertex as usize].into(), vertex);
        RTree::bulk_load(vertices.iter().map(entry).collect())
    }

    /// Moves the ends of `edges` to earlier ones that are within `reach`, and within this share of the shortest of
    /// those edges at each. A vertex that takes in others stays, so merges do not chain. Returns whether any moved.
    pub(super) fn join_gaps(&mut self, edges: &[[u32; 2]], reach: f64, share: f64) -> bool {
        if edges.is_empty() {
            return false;
        }
        let (at, ends) = (|vertex: u32| self.points[vertex as usize], self.ends_of(edges.iter().copied()));
        let mut reaches = vec![reach; self.points.len()];
        for &[a, b] in edges {
            let most = share * at(a).distance(at(b));
            [a, b].into_iter().for_each(|end| reaches[end as usize] = reaches[end as usize].min(most));
        }
        let (index, before) = (self.index_of(&ends), self.gaps.count);
        let mut targets: Vec<u32> = (0..self.points.len() as u32).collect();
        for &vertex in &ends {
            if targets[vertex as usize] != vertex {
                continue;
            }
            for near in index.locate_within_distance(at(vertex).into(), reaches[vertex as usize].powi(2)) {
                let (other, slot) = (near.data, near.data as usize);
                if other > vertex && targets[slot] == other && at(other).distance(at(vertex)) <= reaches[slot]
                {
                    targets[slot] = vertex;
                    self.gaps.add(1, at(other));
                    self.widest_gap = self.widest_gap.max(at(other).distance(at(vertex)));
                }
            }
        }
        self.triangles.iter_mut().flatten().for_each(|vertex| *vertex = targets[*vertex as usize]);
        self.gaps.count > before
    }

    /// In order, and each once.
    pub(super) fn ends_of(&self, edges: impl IntoIterator<Item = [u32; 2]>) -> Vec<u32> {
        let mut is_end = vec![false; self.points.len()];
        edges.into_iter().flatten().for_each(|end| is_end[end as usize] = true);
        (0..).zip(is_end).filter(|vertex| vertex.1).map(|vertex| vertex.0).collect()
    }
}
