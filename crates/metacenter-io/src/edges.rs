//! Which faces meet along each edge, and the patches that they make.

use glam::DVec3;

#[inline]
pub fn corners(points: &[DVec3], [a, b, c]: [u32; 3]) -> [DVec3; 3] {
    [points[a as usize], points[b as usize], points[c as usize]]
}

pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    0.5 * (b - a).cross(c - a)
}

pub fn center(points: &[DVec3], triangle: [u32; 3]) -> DVec3 {
    corners(points, triangle).iter().sum::<DVec3>() / 3.0
}

/// The edges of a face, each with its lesser vertex first, and whether the face runs along it that way.
#[inline]
pub fn edges_of([a, b, c]: [u32; 3]) -> [([u32; 2], bool); 3] {
    let edge = |from: u32, to: u32| ([from.min(to), from.max(to)], from < to);
    [edge(a, b), edge(b, c), edge(c, a)]
}

/// Sorts items by their vertex, and returns where each vertex's items start. Neighbours stay close in
/// memory, which makes this several times faster than hashing.
pub fn by_vertex<T: Copy + Default>(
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

/// Whether every edge has just two faces, which run along it opposite ways.
pub fn is_manifold(vertex_count: usize, triangles: &[[u32; 3]]) -> bool {
    let all = triangles.iter().flat_map(|&triangle| edges_of(triangle));
    let (ends, starts) = by_vertex(vertex_count, all.map(|([low, high], forward)| (low, (high, forward))));
    let mut uses = vec![[0u32; 2]; vertex_count];
    starts.windows(2).map(|range| &ends[range[0]..range[1]]).all(|ends| {
        ends.iter().for_each(|&(high, forward)| uses[high as usize][usize::from(forward)] += 1);
        let paired = ends.iter().all(|&(high, _)| uses[high as usize] == [1, 1]);
        ends.iter().for_each(|&(high, _)| uses[high as usize] = [0, 0]);
        paired
    })
}

/// One face's use of an edge.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct HalfEdge {
    /// The lesser vertex first.
    pub ends: [u32; 2],
    pub face: u32,
    /// Whether the face runs from the first end to the second.
    pub forward: bool,
}

pub struct Edges(Vec<HalfEdge>);

impl Edges {
    pub fn new(vertex_count: usize, triangles: &[[u32; 3]]) -> Self {
        let halves = (0..).zip(triangles).flat_map(|(face, &triangle)| {
            edges_of(triangle).map(|(ends, forward)| (ends[0], HalfEdge { ends, face, forward }))
        });
        let (mut halves, starts) = by_vertex(vertex_count, halves);
        starts.windows(2).for_each(|range| halves[range[0]..range[1]].sort_unstable());
        Self(halves)
    }

    /// Each edge, as the half-edges on it. One is a *free* edge, and three or more a *junction*.
    pub fn iter(&self) -> impl Iterator<Item = &[HalfEdge]> + Clone {
        self.0.chunk_by(|a, b| a.ends == b.ends)
    }

    pub fn ends(&self) -> impl Iterator<Item = [u32; 2]> {
        self.iter().map(|edge| edge[0].ends)
    }
}

/// Tells where a surface turns back on itself, as it does at the rim of a skin that has two sides.
pub struct Folds {
    normals: Vec<DVec3>,
}

impl Folds {
    /// The cosine of an angle that is zero but for a file's rounding.
    pub const FLAT: f64 = 1.0 - 1e-8;

    pub fn new(points: &[DVec3], triangles: &[[u32; 3]]) -> Self {
        let normal = |&triangle: &[u32; 3]| area_vector(corners(points, triangle)).normalize_or_zero();
        Self { normals: triangles.iter().map(normal).collect() }
    }

    /// Whether the edge has just two faces, and the cosine of the angle between them is at most `sharpest`.
    pub fn is_smooth(&self, edge: &[HalfEdge], sharpest: f64) -> bool {
        self.cosine(edge).is_some_and(|cosine| cosine <= sharpest)
    }

    /// Whether it has just two, which go on in one plane.
    pub fn is_flat(&self, edge: &[HalfEdge]) -> bool {
        self.is_smooth(edge, -Self::FLAT)
    }

    fn cosine(&self, edge: &[HalfEdge]) -> Option<f64> {
        let [a, b] = edge else { return None };
        let cosine = self.normals[a.face as usize].dot(self.normals[b.face as usize]);
        Some(if a.forward == b.forward { cosine } else { -cosine })
    }
}

/// Disjoint sets, whose members each know whether they are turned against the first of their set.
pub struct Sets(Vec<(u32, bool)>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).map(|member| (member, false)).collect())
    }

    /// The faces that are joined across these edges, turned so as to agree.
    pub fn of_faces<'a>(count: usize, edges: impl Iterator<Item = &'a [HalfEdge]>) -> Self {
        let mut sets = Self::new(count);
        for edge in edges {
            if let [a, b] = edge {
                sets.join_turned(a.face, b.face, a.forward == b.forward);
            }
        }
        sets
    }

    /// The vertices that faces connect.
    pub fn of_vertices(count: usize, triangles: &[[u32; 3]]) -> Self {
        let mut sets = Self::new(count);
        triangles.iter().for_each(|&[a, b, c]| [b, c].into_iter().for_each(|other| sets.join(a, other)));
        sets
    }

    /// The first of a member's set, and whether the member is turned against it.
    pub fn root(&mut self, member: u32) -> (u32, bool) {
        let (mut at, mut turned) = (member as usize, false);
        while self.0[at].0 as usize != at {
            let (parent, step) = self.0[at];
            self.0[at] = (self.0[parent as usize].0, step != self.0[parent as usize].1);
            (at, turned) = (self.0[at].0 as usize, turned != self.0[at].1);
        }
        (at as u32, turned)
    }

    pub fn join(&mut self, a: u32, b: u32) {
        self.join_turned(a, b, false);
    }

    fn join_turned(&mut self, a: u32, b: u32, clash: bool) {
        let ((a, a_turned), (b, b_turned)) = (self.root(a), self.root(b));
        if a != b {
            self.0[a.max(b) as usize] = (a.min(b), clash ^ a_turned ^ b_turned);
        }
    }

    /// The members of each set, in order.
    pub fn groups(&mut self) -> Vec<Vec<u32>> {
        let (mut numbers, mut groups) = (vec![0; self.0.len()], Vec::new());
        for member in 0..self.0.len() as u32 {
            let root = self.root(member).0;
            if root == member {
                numbers[root as usize] = groups.len();
                groups.push(Vec::new());
            }
            groups[numbers[root as usize]].push(member);
        }
        groups
    }

    /// The half-edges at which a set of faces ends, each turned with its face. A set that passes through the
    /// edge has none.
    pub fn ends_at(&mut self, edge: &[HalfEdge]) -> Vec<HalfEdge> {
        let turned = |half: &HalfEdge| {
            let (root, turned) = self.root(half.face);
            (root, HalfEdge { forward: half.forward != turned, ..*half })
        };
        let mut halves: Vec<_> = edge.iter().map(turned).collect();
        halves.sort_unstable();
        let mut ends = Vec::new();
        for set in halves.chunk_by(|a, b| a.0 == b.0) {
            let (forward, backward): (Vec<HalfEdge>, Vec<_>) =
                set.iter().map(|half| half.1).partition(|half| half.forward);
            let paired = forward.len().min(backward.len());
            ends.extend(forward[paired..].iter().chain(&backward[paired..]));
        }
        ends
    }
}
