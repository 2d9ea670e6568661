//! Joins loose triangles into a surface. An edge is *balanced* when as many faces run along it one way
//! as the other; a surface is closed when all its edges are.

mod surplus;
#[cfg(test)]
mod tests;

use foldhash::{HashMap, HashMapExt};
use glam::DVec3;
use hashbrown::HashTable;
use std::hash::BuildHasher;

use crate::TriangleMesh;

/// Gaps that are joined, as fractions of the diagonal. The first is for rounding in arithmetic, and
/// spares small features where it is enough; the second is for text with six digits.
const TOLERANCES: [f64; 2] = [1e-9, 1e-5];

/// A welded mesh, with how often and first where each thing was done to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Welded {
    pub mesh: TriangleMesh,
    /// Vertices that were merged into one with other coordinates.
    pub joined_gaps: usize,
    /// Faces dropped for having no area.
    pub zero_area: usize,
    /// Faces dropped for lying on another.
    pub doubled: usize,
    pub first_gap: Option<[f64; 3]>,
    pub first_zero_area: Option<[f64; 3]>,
    pub first_doubled: Option<[f64; 3]>,
}

/// Needs finite coordinates and indices in range. A closed mesh keeps exactly its own coordinates.
pub(crate) fn weld(mesh: &TriangleMesh) -> Welded {
    let mut mesh = merge_equal(mesh);
    let mut welded = Welded::default();
    // Doubled faces both fake and hide open edges, so gaps are looked for without them. Which faces
    // to drop is then decided afresh, since joining a gap changes what balances.
    let mut kept = surplus::sift(&mesh);
    for tolerance in TOLERANCES {
        if kept.open.is_empty() {
            break;
        }
        if join_gaps(&mut mesh, &kept.open, tolerance, &mut welded) {
            kept = surplus::sift(&mesh);
        }
    }
    let center = |face: usize| (corners(&mesh, mesh.triangles[face]).iter().sum::<DVec3>() / 3.0).to_array();
    Welded {
        zero_area: kept.zero_area.len(),
        doubled: kept.doubled.len(),
        first_zero_area: kept.zero_area.first().copied().map(center),
        first_doubled: kept.doubled.first().copied().map(center),
        mesh: renumber(&mesh.vertices, &kept.triangles, |_, kept| kept.len() as u32),
        ..welded
    }
}

#[inline]
fn corners(mesh: &TriangleMesh, [a, b, c]: [u32; 3]) -> [DVec3; 3] {
    let at = |i: u32| mesh.vertices[i as usize].into();
    [at(a), at(b), at(c)]
}

fn merge_equal(mesh: &TriangleMesh) -> TriangleMesh {
    // A closed surface has about half as many vertices as faces. A table of their indices alone stays in the cache.
    let mut known = HashTable::with_capacity(mesh.triangles.len() / 2);
    let hasher = foldhash::fast::RandomState::default();
    // Adding zero turns -0.0 into 0.0.
    let bits = |x: f64| (x + 0.0).to_bits();
    let hash = |[x, y, z]: [f64; 3]| hasher.hash_one((bits(x), bits(y), bits(z)));
    renumber(&mesh.vertices, &mesh.triangles, |vertex, kept| {
        let found = known.entry(hash(vertex), |&i| kept[i as usize] == vertex, |&i| hash(kept[i as usize]));
        *found.or_insert(kept.len() as u32).get()
    })
}

/// Keeps the vertices in use, in their order. Given those kept so far, `number` picks one or the next.
fn renumber(
    vertices: &[[f64; 3]],
    triangles: &[[u32; 3]],
    mut number: impl FnMut([f64; 3], &[[f64; 3]]) -> u32,
) -> TriangleMesh {
    const UNUSED: u32 = u32::MAX;
    let mut numbers = vec![UNUSED; vertices.len()];
    triangles.iter().flatten().for_each(|&i| numbers[i as usize] = 0);
    let mut kept = Vec::new();
    for (slot, &vertex) in numbers.iter_mut().zip(vertices).filter(|(slot, _)| **slot != UNUSED) {
        *slot = number(vertex, &kept);
        if *slot as usize == kept.len() {
            kept.push(vertex);
        }
    }
    TriangleMesh {
        vertices: kept,
        triangles: triangles.iter().map(|t| t.map(|i| numbers[i as usize])).collect(),
    }
}

/// Moves each of the `open` vertices to the nearest earlier one in reach that has itself stayed, so that
/// merges do not chain. Returns whether any moved.
fn join_gaps(mesh: &mut TriangleMesh, open: &[u32], tolerance: f64, welded: &mut Welded) -> bool {
    let at = |i: u32| DVec3::from(mesh.vertices[i as usize]);
    let (low, high) = mesh.bounds();
    let reach = tolerance * low.distance(high);
    if !reach.is_normal() {
        return false;
    }
    // Vertices that stay are more than `reach` apart, which bounds how many a cell holds.
    let cell = |offset: DVec3| (offset / (4.0 * reach)).floor().to_array().map(|x| x as i32);
    let mut grid = HashMap::<[i32; 3], Vec<u32>>::with_capacity(open.len());
    let mut targets: Vec<u32> = (0..mesh.vertices.len() as u32).collect();
    let joined_before = welded.joined_gaps;
    for &vertex in open {
        let offset = at(vertex) - low;
        let ([x0, y0, z0], [x1, y1, z1]) = (cell(offset - reach), cell(offset + reach));
        let cells = (x0..=x1).flat_map(|x| (y0..=y1).flat_map(move |y| (z0..=z1).map(move |z| [x, y, z])));
        let near =
            cells.filter_map(|cell| grid.get(&cell)).flatten().map(|&i| (at(i).distance(at(vertex)), i));
        match near.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, target)) if distance <= reach => {
                targets[vertex as usize] = target;
                welded.joined_gaps += 1;
                welded.first_gap.get_or_insert(at(vertex).into());
            }
            _ => grid.entry(cell(offset)).or_default().push(vertex),
        }
    }
    mesh.triangles.iter_mut().flatten().for_each(|i| *i = targets[*i as usize]);
    welded.joined_gaps > joined_before
}

/// The edges of a face, each with its lesser vertex first, and 1 or -1 for the way the face runs along it.
#[inline]
fn edges([a, b, c]: [u32; 3]) -> [([u32; 2], i32); 3] {
    let edge = |from: u32, to: u32| ([from.min(to), from.max(to)], if from < to { 1 } else { -1 });
    [edge(a, b), edge(b, c), edge(c, a)]
}

/// Sorts items by their vertex, and returns where each vertex's items start. Neighbours stay close in
/// memory, which makes this several times faster than hashing.
fn by_vertex<T: Copy + Default>(
    vertex_count: usize,
    items: impl Iterator<Item = (u32, T)> + Clone,
) -> (Vec<T>, Vec<usize>) {
    let mut starts = vec![0; vertex_count + 1];
    items.clone().for_each(|(vertex, _)| starts[vertex as usize] += 1);
    (1..=vertex_count).for_each(|i| starts[i] += starts[i - 1]);
    let mut sorted = vec![T::default(); starts[vertex_count]];
    items.for_each(|(vertex, item)| {
        starts[vertex as usize] -= 1;
        sorted[starts[vertex as usize]] = item;
    });
    (sorted, starts)
}

/// The vertices on unbalanced edges, in order.
fn open_vertices(vertex_count: usize, triangles: &[[u32; 3]]) -> Vec<u32> {
    let all = triangles.iter().flat_map(|&triangle| edges(triangle));
    let (ends, starts) = by_vertex(vertex_count, all.map(|([low, high], way)| (low, (high, way))));
    let (mut net, mut open) = (vec![0; vertex_count], vec![false; vertex_count]);
    for low in 0..vertex_count {
        let ends = &ends[starts[low]..starts[low + 1]];
        ends.iter().for_each(|&(high, way)| net[high as usize] += way);
        for &(high, _) in ends {
            if std::mem::take(&mut net[high as usize]) != 0 {
                (open[low], open[high as usize]) = (true, true);
            }
        }
    }
    (0..vertex_count as u32).filter(|&i| open[i as usize]).collect()
}
