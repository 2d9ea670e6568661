//! Compression rounds each primitive to a grid of its own, which opens cracks where primitives meet.

use foldhash::HashMap;
use glam::DVec3;
use rstar::{RTree, primitives::GeomWithData};

use crate::TriangleMesh;
use crate::read::sets::DisjointSets;

/// The widest crack, as a share of the size of the piece beside it. Positions are rounded to ten bits or more.
const WIDEST: f64 = 2e-3;

/// Moves together the vertices that face each other across a crack. Closed surfaces are left alone.
pub fn close(mesh: &mut TriangleMesh) {
    let mut firsts = HashMap::default();
    let numbered = mesh.vertices.iter().enumerate();
    let same: Vec<usize> =
        numbered.map(|(i, vertex)| *firsts.entry(vertex.map(|x| (x + 0.0).to_bits())).or_insert(i)).collect();
    let (mut pieces, mut edges) = (DisjointSets::new(same.len()), Vec::new());
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|corner| same[corner as usize]);
        if a != b && b != c && c != a {
            pieces.join(a, b);
            pieces.join(a, c);
            edges.extend([[a, b], [b, c], [c, a]].map(|[a, b]| [a.min(b) as u32, a.max(b) as u32]));
        }
    }
    edges.sort_unstable();
    let at = |vertex: usize| DVec3::from(mesh.vertices[vertex]);
    // A vertex moves by less than half its shortest open edge, so that the two ends of an edge never meet.
    let mut room = HashMap::<usize, f64>::default();
    for edge in edges.chunk_by(|a, b| a == b).filter(|uses| uses.len() % 2 == 1) {
        let [a, b] = edge[0].map(|end| end as usize);
        let half = 0.49 * at(a).distance(at(b));
        [a, b]
            .into_iter()
            .for_each(|end| _ = room.entry(end).and_modify(|room| *room = room.min(half)).or_insert(half));
    }
    let mut bounds = HashMap::<usize, (DVec3, DVec3)>::default();
    for vertex in 0..same.len() {
        let (low, high) = bounds.entry(pieces.root(vertex)).or_insert((at(vertex), at(vertex)));
        (*low, *high) = (low.min(at(vertex)), high.max(at(vertex)));
    }
    let reach = |(&vertex, &room): (&usize, &f64)| {
        let (low, high) = bounds[&pieces.root(vertex)];
        (vertex, room.min(WIDEST * low.distance(high)))
    };
    let mut open: Vec<(usize, f64)> = room.iter().map(reach).collect();
    open.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let tree = RTree::bulk_load(open.iter().map(|&(i, _)| GeomWithData::new(mesh.vertices[i], i)).collect());
    let mut targets = HashMap::<usize, [f64; 3]>::default();
    for (vertex, reach) in open {
        if targets.contains_key(&vertex) {
            continue;
        }
        for other in tree.locate_within_distance(mesh.vertices[vertex], reach * reach) {
            if at(other.data).distance(at(vertex)) <= room[&other.data] {
                targets.entry(other.data).or_insert(mesh.vertices[vertex]);
            }
        }
    }
    for (vertex, first) in mesh.vertices.iter_mut().zip(same) {
        *vertex = targets.get(&first).copied().unwrap_or(*vertex);
    }
}
