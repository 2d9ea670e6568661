//! The tree of summed moments. A query adds the nodes wholly under water, skips those above, and
//! clips only the leaves that the plane crosses, so its cost follows the waterline and not the mesh.

use super::corners;
use super::leaf::{LEAF_SIZE, Leaf, Tally, triangle_sums};
use crate::math::order::sort_few;
use crate::math::simd::{self, prefetch};
use crate::math::{Eight, Four, Mask, Real, Single};
use crate::shape::bounds::Bounds;
use crate::shape::cut::{Below, Cut};
use crate::threads::both;
use arrayvec::ArrayVec;
use fearless_simd::{Simd, dispatch};
use glam::{DVec3, Vec3A};

const WIDTH: usize = 8;
/// Up to this many leaves, clipping them all is quicker than choosing among them.
const SCANNED_LEAVES: usize = 4;
/// A tree with more leaves than this does not fit in a core's own cache.
const CACHED_LEAVES: usize = 1024;
/// Holds a full stack: under eight children for each of the nine levels that 2²⁹ triangles need.
const STACK: usize = 72;
/// Twigs are looked at in runs of about this many, and then their leaves are clipped. Each is fetched from
/// memory while the few before it are worked on.
const RUN: usize = 48;
const TWIG_LEAD: usize = 6;
const LEAF_LEAD: usize = 8;

/// A list of indices on the stack.
type List<const MOST: usize> = ArrayVec<u32, MOST>;

/// Eight children in lanes. Boxes are padded to cover the rounding of `f32`.
#[derive(Clone)]
#[repr(align(64))]
struct Node {
    centers: [[f32; WIDTH]; 3],
    halves: [[f32; WIDTH]; 3],
    sums: [[[f64; 4]; 2]; 5],
    first_child: u32,
    /// One bit for each child that exists.
    children: u8,
}

#[derive(Clone)]
pub(crate) struct Tree {
    leaves: Vec<Leaf>,
    /// Level by level from the bottom, the root last.
    nodes: Vec<Node>,
    /// The nodes before this index have leaves for children.
    twigs: usize,
}

struct Summary {
    bounds: Bounds,
    sums: [f64; 5],
}

impl Summary {
    fn merge(parts: impl Iterator<Item = (Bounds, [f64; 5])>) -> Self {
        parts.fold(Self { bounds: Bounds::EMPTY, sums: [0.0; 5] }, |all, (bounds, sums)| Self {
            bounds: all.bounds.union(bounds),
            sums: std::array::from_fn(|index| all.sums[index] + sums[index]),
        })
    }
}

impl Tree {
    /// The same triangles, in the order of a tree's leaves.
    pub fn sorted(vertices: &[DVec3], triangles: &[[u32; 3]], size: DVec3) -> Vec<[u32; 3]> {
        let faces = triangles.iter().map(|triangle| corners(vertices, triangle));
        spatial_order(faces, size).map(|index| triangles[index]).collect()
    }

    /// For triangles that are [sorted](Self::sorted).
    pub fn new(vertices: &[DVec3], triangles: &[[u32; 3]], size: DVec3) -> Self {
        let corners = |triangle: &[u32; 3]| corners(vertices, triangle);
        let fours = || triangles.chunks(LEAF_SIZE).map(|four| four.iter().map(corners));
        let summed = |abc| (Bounds::of(abc), triangle_sums(abc));
        let (leaves, mut level): (_, Vec<Summary>) = both(
            triangles.len(),
            || fours().map(Leaf::new).collect(),
            || fours().map(|four| Summary::merge(four.map(summed))).collect(),
        );
        let (twigs, padding) = (level.len().div_ceil(WIDTH), 1e-6 * size.element_sum());
        let (mut nodes, mut first_child) = (Vec::new(), 0);
        while nodes.is_empty() || level.len() > 1 {
            let start = nodes.len();
            let groups = level.chunks(WIDTH).enumerate();
            nodes.extend(groups.map(|(index, group)| Node::new(group, first_child + index * WIDTH, padding)));
            level = (level.chunks(WIDTH))
                .map(|group| Summary::merge(group.iter().map(|child| (child.bounds, child.sums))))
                .collect();
            first_child = start;
        }
        nodes.shrink_to_fit();
        Self { leaves, nodes, twigs }
    }

    pub fn cut(&self, below: &Below) -> Cut {
        dispatch!(simd::level(), simd => self.cut_with(simd, below))
    }

    #[inline(always)]
    fn cut_with<S: Simd>(&self, simd: S, below: &Below) -> Cut {
        let (mut tally, is_large) = (Tally::new(simd, below), self.leaves.len() > CACHED_LEAVES);
        let (mut stack, mut twigs, mut leaves) =
            (List::<STACK>::new(), List::<{ RUN + WIDTH }>::new(), List::<{ (RUN + WIDTH) * WIDTH }>::new());
        match self.nodes.len() {
            1 if self.leaves.len() <= SCANNED_LEAVES => leaves.extend(0..self.leaves.len() as u32),
            1 => twigs.push(0),
            count => stack.push(count as u32 - 1),
        }
        loop {
            while twigs.len() < RUN
                && let Some(index) = stack.pop()
            {
                let node = &self.nodes[index as usize];
                if (node.first_child as usize) < self.twigs {
                    node.visit(simd, below, &mut tally, &mut twigs);
                } else {
                    node.visit(simd, below, &mut tally, &mut stack);
                }
            }
            for place in 0..twigs.len() + if is_large { TWIG_LEAD } else { 0 } {
                if is_large && let Some(&coming) = twigs.get(place) {
                    prefetch(simd, &self.nodes[coming as usize]);
                }
                if let Some(&twig) = twigs.get(place.wrapping_sub(if is_large { TWIG_LEAD } else { 0 })) {
                    self.nodes[twig as usize].visit(simd, below, &mut tally, &mut leaves);
                }
            }
            for place in 0..leaves.len() + if is_large { LEAF_LEAD } else { 0 } {
                if is_large && let Some(&coming) = leaves.get(place) {
                    prefetch(simd, &self.leaves[coming as usize]);
                }
                if let Some(&leaf) = leaves.get(place.wrapping_sub(if is_large { LEAF_LEAD } else { 0 })) {
                    tally.add_leaf(&self.leaves[leaf as usize]);
                }
            }
            if stack.is_empty() {
                return tally.finish();
            }
            twigs.clear();
            leaves.clear();
        }
    }

    /// Calls `visit` with the triangles of each leaf whose box has a `score` above the last value that
    /// `visit` returned, most promising first. `score` takes a box's centre and half size.
    pub fn search(
        &self,
        floor: f64,
        score: &impl Fn(DVec3, DVec3) -> f64,
        visit: &mut impl FnMut(usize) -> f64,
    ) {
        self.search_from(self.nodes.len() - 1, floor, score, visit);
    }

    fn search_from(
        &self,
        index: usize,
        mut floor: f64,
        score: &impl Fn(DVec3, DVec3) -> f64,
        visit: &mut impl FnMut(usize) -> f64,
    ) -> f64 {
        let node = &self.nodes[index];
        let lane =
            |rows: &[[f32; WIDTH]; 3], child: usize| DVec3::from_array(rows.map(|row| f64::from(row[child])));
        let count = node.children.count_ones() as usize;
        let mut ranked: [(f64, usize); WIDTH] = std::array::from_fn(|child| {
            (score(lane(&node.centers, child), lane(&node.halves, child)), child)
        });
        sort_few(&mut ranked[..count], |child| -child.0);
        for &(promise, child) in &ranked[..count] {
            if promise <= floor {
                break;
            }
            let child = node.first_child as usize + child;
            floor = if index < self.twigs {
                visit(child * LEAF_SIZE)
            } else {
                self.search_from(child, floor, score, visit)
            };
        }
        floor
    }
}

impl Node {
    fn new(children: &[Summary], first_child: usize, padding: f64) -> Self {
        let mut node = Self {
            centers: Default::default(),
            halves: Default::default(),
            sums: Default::default(),
            first_child: first_child as u32,
            children: u8::MAX >> (WIDTH - children.len()),
        };
        for (lane, child) in children.iter().enumerate() {
            for axis in 0..3 {
                node.centers[axis][lane] = child.bounds.center()[axis] as f32;
                node.halves[axis][lane] = (0.5 * child.bounds.size()[axis] + padding) as f32;
            }
            for (row, sum) in node.sums.iter_mut().zip(child.sums) {
                row[lane / 4][lane % 4] = sum;
            }
        }
        node
    }

    /// Adds the children wholly under water, and lists those that the plane crosses.
    #[inline(always)]
    fn visit<S: Simd, const MOST: usize>(
        &self,
        simd: S,
        below: &Below,
        tally: &mut Tally<S>,
        list: &mut List<MOST>,
    ) {
        let (eight, four) = (Eight::new(simd), Four::new(simd));
        let (mut depth, mut reach) = (eight.splat(below.level), eight);
        for axis in 0..3 {
            depth = depth - eight.load(&self.centers[axis]) * below.up[axis];
            reach += eight.load(&self.halves[axis]) * below.up[axis].abs();
        }
        let [low, high] = depth.is_above(reach).halves();
        for (sum, [first, second]) in tally.surface.iter_mut().zip(&self.sums) {
            *sum += four.load(first).when(low) + four.load(second).when(high);
        }
        let mut crossed = depth.abs().is_at_most(reach).bits() & u32::from(self.children);
        while crossed != 0 {
            list.push(self.first_child + crossed.trailing_zeros());
            crossed &= crossed - 1;
        }
    }
}

/// The order in which every aligned run of 2ᵏ triangles is a compact cluster.
fn spatial_order(triangles: impl Iterator<Item = [DVec3; 3]>, size: DVec3) -> impl Iterator<Item = usize> {
    // A long body floats along its length, so clusters may be longer that way too.
    let weights = size.map(|extent| 1.0 / extent.max(1e-3 * size.max_element()).sqrt());
    let centers =
        triangles.map(|corners| (Bounds::of(corners).center() * weights).to_array().map(|x| x as f32));
    let mut items: Vec<([f32; 3], u32)> = centers.zip(0..).collect();
    halve(&mut items);
    items.into_iter().map(|(_, index)| index as usize)
}

fn halve(items: &mut [([f32; 3], u32)]) {
    if items.len() <= LEAF_SIZE {
        // With ties broken by index, the result does not depend on how the standard library selects.
        return sort_few(items, |item| item.1);
    }
    let centers = items.iter().map(|item| Vec3A::from_array(item.0));
    let (low, high) = centers.fold((Vec3A::MAX, Vec3A::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let extents = high.as_dvec3() - low.as_dvec3();
    let (axis, middle) = (extents.max_position(), items.len().next_power_of_two() / 2);
    // One integer that orders as the coordinate and then the index do.
    items.select_nth_unstable_by_key(middle, |(center, index)| {
        let bits = center[axis].to_bits() as i32;
        i64::from(bits ^ ((bits >> 31) & i32::MAX)) << 32 | i64::from(*index)
    });
    let (low, high) = items.split_at_mut(middle);
    both(middle, || halve(low), || halve(high));
}
