//! Joins loose triangles into a surface, on which each face is there once and neighbours share their edges.

mod doubles;
mod gaps;
mod stitch;
#[cfg(test)]
mod tests;

use glam::DVec3;
use hashbrown::HashTable;
use std::hash::BuildHasher;

use crate::TriangleMesh;
use crate::edges::{Edges, Folds, center, is_manifold};
use crate::triangle_mesh::bounds_of;

/// Cracks that are closed wherever they are, as fractions of the diagonal. The first is for rounding in
/// arithmetic, and spares small features where it is enough; the second is for text with six digits.
const ROUNDING: [f64; 2] = [1e-9, 1e-5];
/// The same for coordinates that were rounded to 14 bits. It must also be less than the edges along it.
const QUANTIZED: f64 = 1e-4;
/// The widest seam between surfaces that were meshed one by one, as a fraction of the diagonal. It must also be
/// narrow beside the edges along it, or it is a hole.
pub(crate) const SEAM: f64 = 2e-3;

/// How often a face was in the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Copies {
    One,
    /// All wound one way.
    Several,
    /// So its winding says nothing.
    BothWays,
}

/// How often something was done, and where first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub count: usize,
    pub first: Option<DVec3>,
}

impl Tally {
    pub fn add(&mut self, count: usize, at: DVec3) {
        self.count += count;
        self.first.get_or_insert(at);
    }
}

/// A welded surface, and what was done to get it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Surface {
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// One for each triangle.
    pub copies: Vec<Copies>,
    /// Whether it came closed, with two faces wound alike on every edge.
    pub is_manifold: bool,
    /// Vertices that were merged into one with other coordinates.
    pub gaps: Tally,
    /// The farthest that one of them moved.
    pub widest_gap: f64,
    /// Vertices at which a neighbour's edge was split.
    pub t_junctions: Tally,
    /// Faces dropped for having no area.
    pub zero_area: Tally,
    /// Faces dropped for lying on others.
    pub doubled: Tally,
}

/// Where a surface is not yet whole.
struct Cracks {
    edges: Edges,
    /// The edges that have an odd number of faces, or two that lie on each other.
    open: Vec<[u32; 2]>,
    /// Those with one face.
    free: Vec<[u32; 2]>,
}

/// Needs finite coordinates and indices in range. A closed mesh keeps exactly its own coordinates.
pub(crate) fn weld(mesh: &TriangleMesh) -> Surface {
    let mut surface = Surface::of(mesh);
    surface.is_manifold = is_manifold(surface.points.len(), &surface.triangles);
    if !surface.is_manifold {
        surface.close_cracks();
    }
    surface
}

impl Surface {
    /// With equal vertices merged, and without the faces that then repeat one.
    fn of(mesh: &TriangleMesh) -> Self {
        // A closed surface has about half as many vertices as faces. A table of their indices alone stays in the cache.
        let mut known = HashTable::with_capacity(mesh.triangles.len() / 2);
        let hasher = foldhash::fast::RandomState::default();
        // Adding zero turns -0.0 into 0.0.
        let bits = |x: f64| (x + 0.0).to_bits();
        let hash = |point: DVec3| hasher.hash_one((bits(point.x), bits(point.y), bits(point.z)));
        let mut triangles = mesh.triangles.clone();
        let points = renumber(&mesh.vertices, &mut triangles, |point, kept| {
            let found = known.entry(hash(point), |&i| kept[i as usize] == point, |&i| hash(kept[i as usize]));
            *found.or_insert(kept.len() as u32).get()
        });
        let mut zero_area = Tally::default();
        triangles.retain(|&[a, b, c]| {
            let is_triangle = a != b && b != c && c != a;
            if !is_triangle {
                zero_area.add(1, center(&points, [a, b, c]));
            }
            is_triangle
        });
        Self { copies: vec![Copies::One; triangles.len()], points, triangles, zero_area, ..Self::default() }
    }

    /// From the narrowest cracks to the widest, so that each vertex finds its nearest partner.
    pub fn close_cracks(&mut self) {
        let diagonal = self.diagonal();
        let mut cracks = self.tidy();
        for reach in ROUNDING.map(|share| share * diagonal) {
            if self.join_gaps(&cracks.open, reach, f64::INFINITY) {
                cracks = self.tidy();
            }
        }
        // Corners go before edges, or one that just misses its partner would be stitched to the edge beside it.
        for (reach, share) in [(QUANTIZED, 0.9), (SEAM, gaps::SHARE_OF_EDGE)] {
            if self.join_gaps(&cracks.free, reach * diagonal, share) {
                cracks = self.tidy();
            }
        }
        // Where an inner wall ends on a crack, the edges on both sides of it may pair up and look whole. So a mesh that
        // shows signs of either is searched all over.
        let reach = ROUNDING[1] * diagonal;
        let has_near_misses = self.has_near_misses(&cracks, reach);
        if (has_near_misses || cracks.edges.iter().any(|edge| edge.len() > 2))
            && self.join_gaps(&cracks.edges.ends().collect::<Vec<_>>(), reach, gaps::SHARE_OF_EDGE)
        {
            cracks = self.tidy();
        }
        if has_near_misses && self.stitch_t_junctions(&cracks.edges, reach) {
            cracks = self.tidy();
        }
        if self.stitch_seams(&cracks.free, SEAM * diagonal) {
            self.tidy();
        }
        self.points = renumber(&self.points, &mut self.triangles, |_, kept| kept.len() as u32);
    }

    /// Doubled faces both fake and hide cracks, so they go first.
    fn tidy(&mut self) -> Cracks {
        self.drop_doubles();
        loop {
            let edges = Edges::new(self.points.len(), &self.triangles);
            let folds = Folds::new(&self.points, &self.triangles);
            if !self.drop_twins(&edges, &folds) {
                let is_open = |edge: &&[_]| {
                    edge.len() % 2 == 1 || edge.len() == 2 && !folds.is_smooth(edge, Folds::FLAT)
                };
                let open = edges.iter().filter(is_open).map(|edge| edge[0].ends).collect();
                let free = edges.iter().filter(|edge| edge.len() == 1).map(|edge| edge[0].ends).collect();
                return Cracks { edges, open, free };
            }
        }
    }

    pub fn keep_faces(&mut self, kept: &[bool]) {
        let faces = self.triangles.iter().zip(&self.copies).zip(kept).filter(|(_, kept)| **kept);
        (self.triangles, self.copies) = faces.map(|((&triangle, &copies), _)| (triangle, copies)).unzip();
    }

    /// These triangles, on its vertices.
    pub fn mesh(&self, triangles: Vec<[u32; 3]>) -> TriangleMesh {
        TriangleMesh { vertices: self.points.iter().map(DVec3::to_array).collect(), triangles }
    }

    pub fn bounds(&self) -> (DVec3, DVec3) {
        bounds_of(self.points.iter().copied())
    }

    pub fn diagonal(&self) -> f64 {
        let (low, high) = self.bounds();
        low.distance(high)
    }
}

/// Keeps the vertices in use, in their order. Given those kept so far, `number` picks one or the next.
fn renumber(
    vertices: &[impl Copy + Into<DVec3>],
    triangles: &mut [[u32; 3]],
    mut number: impl FnMut(DVec3, &[DVec3]) -> u32,
) -> Vec<DVec3> {
    const UNUSED: u32 = u32::MAX;
    let mut numbers = vec![UNUSED; vertices.len()];
    triangles.iter().flatten().for_each(|&i| numbers[i as usize] = 0);
    let mut kept = Vec::new();
    for (slot, &vertex) in numbers.iter_mut().zip(vertices).filter(|(slot, _)| **slot != UNUSED) {
        *slot = number(vertex.into(), &kept);
        if *slot as usize == kept.len() {
            kept.push(vertex.into());
        }
    }
    triangles.iter_mut().flatten().for_each(|i| *i = numbers[*i as usize]);
    kept
}
