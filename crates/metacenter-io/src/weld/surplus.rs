//! Decides which doubled and zero-area faces go.
//!
//! Dropping one face of a doubled wall opens the edges that it shares with the next, so the choice is
//! made for whole patches: each is kept as many times, and facing the way, that best balances its rim.

use foldhash::{HashMap, HashMapExt};
use glam::DVec3;

use super::{by_vertex, corners, edges, open_vertices};
use crate::TriangleMesh;

/// Rounds in which patches answer each other's choices. One is enough unless their rims meet.
const ROUNDS: usize = 4;

pub struct Sifted {
    pub triangles: Vec<[u32; 3]>,
    /// The vertices on unbalanced edges of `triangles`.
    pub open: Vec<u32>,
    /// Indices of dropped faces.
    pub zero_area: Vec<usize>,
    pub doubled: Vec<usize>,
}

/// All the faces on the same three vertices.
struct Stack {
    /// The first of them, whose winding counts as the front.
    triangle: [u32; 3],
    front: i32,
    back: i32,
    collinear: bool,
    /// How many to keep; negative for faces of the back.
    keep: i32,
}

/// Stacks in question that are alike and joined by edges that nothing else uses.
struct Patch {
    /// Each stack, with 1 or -1 to bring its front into agreement with the first.
    members: Vec<(usize, i32)>,
    /// The edges that one copy of the patch leaves unbalanced, and by how much.
    rim: Vec<([u32; 2], i32)>,
    /// How many whole copies there are of the front and of the back.
    copies: (i32, i32),
    area: f64,
    keep: i32,
}

#[derive(Default)]
struct Edge {
    net: i32,
    users: usize,
    /// The first two stacks on the edge, and the way that each runs along it.
    pair: [(usize, i32); 2],
}

type Edges = HashMap<[u32; 2], Edge>;

pub fn sift(mesh: &TriangleMesh) -> Sifted {
    let (mut stacks, faces) = stack(mesh);
    if !stacks.iter().any(Stack::in_question) {
        return select(mesh, &stacks, &faces);
    }
    choose(mesh, &mut stacks);
    let chosen = select(mesh, &stacks, &faces);
    if chosen.open.is_empty() || is_double_sided(&stacks) {
        return chosen;
    }
    // The choice is greedy. Only cancelling opposite faces leaves every edge as it came, so what was
    // closed stays closed.
    stacks.iter_mut().for_each(|stack| stack.keep = stack.front - stack.back);
    let cancelled = select(mesh, &stacks, &faces);
    if cancelled.open.is_empty() { cancelled } else { chosen }
}

impl Stack {
    /// The numbers of faces on the front and the back, swapped if `side` is -1.
    fn sides(&self, side: i32) -> (i32, i32) {
        if side > 0 { (self.front, self.back) } else { (self.back, self.front) }
    }

    fn in_question(&self) -> bool {
        self.collinear || self.front + self.back > 1
    }
}

fn is_double_sided(stacks: &[Stack]) -> bool {
    stacks.iter().all(|stack| stack.collinear || stack.back > 0)
}

/// A face's stack, with 1 for the front or -1 for the back. `None` if it repeats a vertex.
type Face = Option<(u32, i32)>;

fn stack(mesh: &TriangleMesh) -> (Vec<Stack>, Vec<Face>) {
    let keyed = (0u32..).zip(&mesh.triangles).filter_map(|(face, &[x, y, z])| {
        let (a, c) = (x.min(y).min(z), x.max(y).max(z));
        // The least and the greatest cancel, and leave the middle one.
        let b = x ^ y ^ z ^ a ^ c;
        (a != b && b != c).then_some((a, ([b, c], face)))
    });
    let (mut sorted, starts) = by_vertex(mesh.vertices.len(), keyed);
    let parity = |triangle| edges(triangle).iter().map(|(_, way)| way).sum::<i32>();
    let (mut stacks, mut faces) = (Vec::with_capacity(sorted.len()), vec![None; mesh.triangles.len()]);
    for range in starts.windows(2) {
        let around = &mut sorted[range[0]..range[1]];
        around.sort_unstable();
        for same in around.chunk_by(|a, b| a.0 == b.0) {
            let triangle = mesh.triangles[same[0].1 as usize];
            let [a, b, c] = corners(mesh, triangle);
            let rounding = 4.0 * f64::EPSILON * (b - a).abs().max_element() * (c - a).abs().max_element();
            let collinear = (b - a).cross(c - a).abs().max_element() <= rounding;
            let mut stack = Stack { triangle, front: 0, back: 0, collinear, keep: 1 };
            for &(_, face) in same {
                let side = parity(mesh.triangles[face as usize]) * parity(triangle);
                *(if side > 0 { &mut stack.front } else { &mut stack.back }) += 1;
                faces[face as usize] = Some((stacks.len() as u32, side));
            }
            stacks.push(stack);
        }
    }
    (stacks, faces)
}

fn select(mesh: &TriangleMesh, stacks: &[Stack], faces: &[Face]) -> Sifted {
    let mut left: Vec<i32> = stacks.iter().map(|stack| stack.keep).collect();
    let (mut triangles, mut zero_area, mut doubled) =
        (Vec::with_capacity(faces.len()), Vec::new(), Vec::new());
    for (i, &face) in faces.iter().enumerate() {
        match face {
            Some((stack, side)) if left[stack as usize] * side > 0 => {
                left[stack as usize] -= side;
                triangles.push(mesh.triangles[i]);
            }
            Some((stack, _)) if !stacks[stack as usize].collinear => doubled.push(i),
            _ => zero_area.push(i),
        }
    }
    Sifted { open: open_vertices(mesh.vertices.len(), &triangles), triangles, zero_area, doubled }
}

/// Sets `keep` on the stacks in question.
fn choose(mesh: &TriangleMesh, stacks: &mut [Stack]) {
    let mut table = edge_table(mesh.vertices.len(), stacks);
    let mut seen = vec![false; stacks.len()];
    let mut patches = Vec::new();
    for seed in 0..stacks.len() {
        if stacks[seed].in_question() && !seen[seed] {
            patches.push(Patch::new(mesh, stacks, grow(seed, stacks, &table, &mut seen)));
        }
    }
    // Small patches give way first: the wall between two solids goes, and not one of the solids.
    patches.sort_by(|a, b| a.area.total_cmp(&b.area));
    let double_sided = is_double_sided(stacks);
    for patch in &mut patches {
        // Where every face has a back, a free edge is a hole in the model, not the rim of a fin.
        patch.rim.retain(|(edge, _)| !double_sided || table[edge].users > 1);
        patch.add_to(&mut table, patch.keep);
    }
    let largest = patches.len() - 1;
    for _ in 0..ROUNDS {
        for (i, patch) in patches.iter_mut().enumerate() {
            let ((front, back), collinear) = (patch.copies, stacks[patch.members[0].0].collinear);
            let may_go = collinear || back > 0 && !(double_sided && i == largest);
            // Ties go to the earlier option.
            let options = [if collinear { 0 } else { patch.keep }, patch.keep, 1, -1, 0, front - back];
            let options =
                options.into_iter().filter(|&keep| (-back..=front).contains(&keep) && (keep != 0 || may_go));
            let imbalance = |keep: &i32| -> i64 {
                patch
                    .rim
                    .iter()
                    .map(|(edge, way)| i64::from(table[edge].net + (keep - patch.keep) * way).abs())
                    .sum()
            };
            let keep = options.min_by_key(imbalance).unwrap_or(patch.keep);
            patch.add_to(&mut table, keep - patch.keep);
            patch.keep = keep;
        }
    }
    for patch in patches {
        patch.members.iter().for_each(|&(stack, side)| stacks[stack].keep = side * patch.keep);
    }
}

/// The edges around the stacks in question, with the balance that the other faces give them.
fn edge_table(vertex_count: usize, stacks: &[Stack]) -> Edges {
    let mut marked = vec![false; vertex_count];
    stacks
        .iter()
        .filter(|stack| stack.in_question())
        .flat_map(|stack| stack.triangle)
        .for_each(|i| marked[i as usize] = true);
    let mut table = Edges::new();
    for (index, stack) in stacks.iter().enumerate() {
        for (ends, way) in edges(stack.triangle) {
            if ends.iter().all(|&i| marked[i as usize]) {
                let edge = table.entry(ends).or_default();
                edge.net += if stack.in_question() { 0 } else { way };
                if let Some(slot) = edge.pair.get_mut(edge.users) {
                    *slot = (index, way);
                }
                edge.users += 1;
            }
        }
    }
    table
}

/// The members of the patch around `seed`.
fn grow(seed: usize, stacks: &[Stack], table: &Edges, seen: &mut [bool]) -> Vec<(usize, i32)> {
    let kind = |index: usize, side: i32| {
        let (front, back) = stacks[index].sides(side);
        (stacks[index].collinear, front > 0, back > 0)
    };
    seen[seed] = true;
    let (mut members, mut done) = (vec![(seed, 1)], 0);
    while let Some(&(index, side)) = members.get(done) {
        done += 1;
        for (ends, way) in edges(stacks[index].triangle) {
            let Edge { users: 2, pair, .. } = table[&ends] else { continue };
            let (other, other_way) = pair[usize::from(pair[0].0 == index)];
            let other_side = -side * way * other_way;
            if !seen[other] && stacks[other].in_question() && kind(other, other_side) == kind(seed, 1) {
                seen[other] = true;
                members.push((other, other_side));
            }
        }
    }
    members
}

impl Patch {
    /// Starts as one copy, which faces outward if there is a choice.
    fn new(mesh: &TriangleMesh, stacks: &[Stack], members: Vec<(usize, i32)>) -> Self {
        let faces = || members.iter().map(|&(stack, side)| (stacks[stack].triangle, side));
        let center =
            faces().flat_map(|(face, _)| corners(mesh, face)).sum::<DVec3>() / (3 * members.len()) as f64;
        let (mut area, mut volume) = (0.0, 0.0);
        for (face, side) in faces() {
            let [a, b, c] = corners(mesh, face);
            let normal = (b - a).cross(c - a);
            area += normal.length() / 2.0;
            volume += f64::from(side) * normal.dot(a - center) / 6.0;
        }
        let mut all: Vec<_> =
            faces().flat_map(|(face, side)| edges(face).map(|(ends, way)| (ends, way * side))).collect();
        all.sort_unstable();
        let nets =
            all.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|edge| edge.1).sum()));
        let sides = members.iter().map(|&(stack, side)| stacks[stack].sides(side));
        let copies = sides.fold((i32::MAX, i32::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let keep = if copies.1 > 0 && volume < 0.0 { -1 } else { 1 };
        Self { rim: nets.filter(|&(_, net)| net != 0).collect(), members, copies, area, keep }
    }

    fn add_to(&self, table: &mut Edges, copies: i32) {
        for &(ends, way) in &self.rim {
            table.entry(ends).or_default().net += copies * way;
        }
    }
}
