//! Clips four triangles at once, with no branches.

use crate::math::{Four, Real, Vector, each, select};
use crate::shape::cut::{Below, Cut, Waterplane};
use fearless_simd::Simd;
use glam::DVec3;

pub(crate) const LEAF_SIZE: usize = 4;

/// Triangles in lanes: `corners[corner][axis][lane]`. Spare lanes hold a point, which adds nothing.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(crate) struct Leaf {
    corners: [[[f64; LEAF_SIZE]; 3]; 3],
    areas: [f64; LEAF_SIZE],
}

impl Leaf {
    pub fn new(triangles: impl Iterator<Item = [DVec3; 3]>) -> Self {
        let mut leaf = Self::default();
        for (lane, [a, b, c]) in triangles.enumerate() {
            leaf.areas[lane] = 0.5 * (b - a).cross(c - a).length();
            for (slot, corner) in leaf.corners.iter_mut().zip([a, b, c]) {
                (slot[0][lane], slot[1][lane], slot[2][lane]) = corner.into();
            }
        }
        leaf
    }
}

/// The five sums that a node keeps for a triangle: six times the volume of the tetrahedron that it
/// makes with the origin, that times the sum of its corners, and its area.
pub(crate) fn triangle_sums([a, b, c]: [DVec3; 3]) -> [f64; 5] {
    let normal = (b - a).cross(c - a);
    let volume = a.dot(normal);
    let moment = (a + b + c) * volume;
    [volume, moment.x, moment.y, moment.z, 0.5 * normal.length()]
}

/// The running totals of one query.
pub(crate) struct Tally<S: Simd> {
    like: Four<S>,
    below: Below,
    along: DVec3,
    across: DVec3,
    /// As in [`triangle_sums`], for the wet surface.
    pub surface: [Four<S>; 5],
    /// Green's sums over the cut edges: the waterplane's moments, short of their constant factors.
    waterplane: [Four<S>; 6],
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn new(simd: S, below: &Below) -> Self {
        let ((along, across), zero) = (below.up.any_orthonormal_pair(), Four::new(simd));
        Self { like: zero, below: *below, along, across, surface: [zero; 5], waterplane: [zero; 6] }
    }

    /// A cut triangle has one corner alone on its side. The tip at that corner is the wet part, or
    /// the dry part to take from the whole.
    #[inline(always)]
    pub fn add_leaf(&mut self, leaf: &Leaf) {
        let like = self.like;
        let (one, level) = (like.splat(1.0), like.splat(self.below.level));
        let corner = each!(
            |index: usize| Vector::from(leaf.corners[index]).map(each!(|row: &[f64; 4]| like.load(row)))
        );
        let direction = each!(|vector: DVec3| Vector::splat(like, &vector.into()));
        let (a, b, c, up) = (corner(0), corner(1), corner(2), direction(self.below.up));
        let (depth_a, depth_b, depth_c) = (level - a.dot(up), level - b.dot(up), level - c.dot(up));
        let (wet_a, wet_b, wet_c) = (depth_a.is_above(0.0), depth_b.is_above(0.0), depth_c.is_above(0.0));
        let (cuts_ab, cuts_bc, cuts_ca) = (wet_a ^ wet_b, wet_b ^ wet_c, wet_c ^ wet_a);
        let (lone_b, lone_c, is_cut) = (cuts_ab & cuts_bc, cuts_bc & cuts_ca, cuts_ab | cuts_bc);

        let [tip_depth, next_depth, last_depth] = turn(lone_b, lone_c, depth_a, depth_b, depth_c);
        let [tip, next, last] = turn(lone_b, lone_c, a, b, c);
        let (next, last) = (next - tip, last - tip);
        let to_next = (tip_depth / (tip_depth - next_depth)).when(is_cut);
        let to_last = (tip_depth / (tip_depth - last_depth)).when(is_cut);

        let sign = select(tip_depth.is_above(0.0), one, -one);
        let tip_share = sign * to_next * to_last;
        let whole_share = one.when(next_depth.is_above(0.0));
        let share = tip_share + whole_share;
        let volume = tip.dot(next.cross(last));
        let moment = tip * (volume * share * 3.0)
            + next * (volume * (tip_share * to_next + whole_share))
            + last * (volume * (tip_share * to_last + whole_share));
        self.surface[0] += volume * share;
        self.surface[1] += moment.x;
        self.surface[2] += moment.y;
        self.surface[3] += moment.z;
        self.surface[4] += like.load(&leaf.areas) * share;

        let (along, across) = (direction(self.along), direction(self.across));
        let (tip_u, tip_v) = (tip.dot(along), tip.dot(across));
        let (pu, pv) = (tip_u + to_last * last.dot(along), tip_v + to_last * last.dot(across));
        let (qu, qv) = (tip_u + to_next * next.dot(along), tip_v + to_next * next.dot(across));
        let twice_area = sign * (pu * qv - qu * pv);
        let (u, v) = (pu + qu, pv + qv);
        self.waterplane[0] += twice_area;
        self.waterplane[1] += twice_area * u;
        self.waterplane[2] += twice_area * v;
        self.waterplane[3] += twice_area * (u * u - pu * qu);
        self.waterplane[4] += twice_area * (u * v + pu * pv + qu * qv);
        self.waterplane[5] += twice_area * (v * v - pv * qv);
    }

    /// Closes the wet surface with the pyramid from the origin to the waterplane.
    #[inline(always)]
    pub fn finish(&self) -> Cut {
        let mut moments = [1.0 / 2.0, 1.0 / 6.0, 1.0 / 6.0, 1.0 / 12.0, 1.0 / 24.0, 1.0 / 12.0];
        for (moment, lanes) in moments.iter_mut().zip(self.waterplane) {
            *moment *= lanes.total();
        }
        let waterplane =
            Waterplane::from_moments(self.below.up * self.below.level, self.along, self.across, moments);
        let pyramid = self.below.level * waterplane.area / 3.0;
        let [volume, x, y, z, area] = self.surface;
        Cut {
            volume: volume.total() / 6.0 + pyramid,
            moment: DVec3::new(x.total(), y.total(), z.total()) / 24.0
                + waterplane.centroid * (0.75 * pyramid),
            wetted_area: area.total(),
            waterplane,
        }
    }
}

/// Turns `a, b, c` in each lane so that the chosen corner comes first.
#[inline(always)]
fn turn<T: Copy + crate::math::Select<Mask: Copy>>(
    b_first: T::Mask,
    c_first: T::Mask,
    a: T,
    b: T,
    c: T,
) -> [T; 3] {
    [
        select(b_first, b, select(c_first, c, a)),
        select(b_first, c, select(c_first, a, b)),
        select(b_first, a, select(c_first, b, c)),
    ]
}
