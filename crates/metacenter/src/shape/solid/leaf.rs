//! Clips four triangles at once, with no branches.

use crate::shape::cut::{Below, Cut, Waterplane};
use crate::simd::total;
use fearless_simd::{f64x4, mask64x4, prelude::*};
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

type Lanes3<S> = [f64x4<S>; 3];

/// The running totals of one query.
pub(crate) struct Tally<S: Simd> {
    simd: S,
    below: Below,
    along: DVec3,
    across: DVec3,
    /// As in [`triangle_sums`], for the wet surface.
    pub surface: [f64x4<S>; 5],
    /// Green's sums over the cut edges: the waterplane's moments, short of their constant factors.
    waterplane: [f64x4<S>; 6],
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn new(simd: S, below: &Below) -> Self {
        let (along, across) = below.up.any_orthonormal_pair();
        let zero = f64x4::splat(simd, 0.0);
        Self { simd, below: *below, along, across, surface: [zero; 5], waterplane: [zero; 6] }
    }

    /// A cut triangle has one corner alone on its side. The tip at that corner is the wet part, or
    /// the dry part to take from the whole.
    #[inline(always)]
    pub fn add_leaf(&mut self, leaf: &Leaf) {
        let simd = self.simd;
        let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
        let [a, b, c] =
            [load(simd, &leaf.corners[0]), load(simd, &leaf.corners[1]), load(simd, &leaf.corners[2])];
        let (level, up) = (f64x4::splat(simd, self.below.level), self.below.up);
        let (depth_a, depth_b, depth_c) = (level - dot(a, up), level - dot(b, up), level - dot(c, up));
        let (wet_a, wet_b, wet_c) = (depth_a.simd_gt(zero), depth_b.simd_gt(zero), depth_c.simd_gt(zero));
        let (cuts_ab, cuts_bc, cuts_ca) = (wet_a ^ wet_b, wet_b ^ wet_c, wet_c ^ wet_a);
        let (lone_b, lone_c, is_cut) = (cuts_ab & cuts_bc, cuts_bc & cuts_ca, cuts_ab | cuts_bc);

        let [tip_depth, next_depth, last_depth] = turn(lone_b, lone_c, depth_a, depth_b, depth_c);
        let x = turn(lone_b, lone_c, a[0], b[0], c[0]);
        let y = turn(lone_b, lone_c, a[1], b[1], c[1]);
        let z = turn(lone_b, lone_c, a[2], b[2], c[2]);
        let tip = [x[0], y[0], z[0]];
        let next = [x[1] - x[0], y[1] - y[0], z[1] - z[0]];
        let last = [x[2] - x[0], y[2] - y[0], z[2] - z[0]];
        let to_next = is_cut.select(tip_depth / (tip_depth - next_depth), zero);
        let to_last = is_cut.select(tip_depth / (tip_depth - last_depth), zero);

        let sign = tip_depth.simd_gt(zero).select(one, -one);
        let tip_share = sign * to_next * to_last;
        let whole_share = next_depth.simd_gt(zero).select(one, zero);
        let share = tip_share + whole_share;
        let volume = tip[0] * (next[1] * last[2] - next[2] * last[1])
            + tip[1] * (next[2] * last[0] - next[0] * last[2])
            + tip[2] * (next[0] * last[1] - next[1] * last[0]);
        let of_tip = volume * share * 3.0;
        let of_next = volume * (tip_share * to_next + whole_share);
        let of_last = volume * (tip_share * to_last + whole_share);
        self.surface[0] += volume * share;
        for axis in 0..3 {
            self.surface[1 + axis] += tip[axis] * of_tip + next[axis] * of_next + last[axis] * of_last;
        }
        self.surface[4] += f64x4::load_array_ref(simd, &leaf.areas) * share;

        let (tip_u, tip_v) = (dot(tip, self.along), dot(tip, self.across));
        let (pu, pv) = (tip_u + to_last * dot(last, self.along), tip_v + to_last * dot(last, self.across));
        let (qu, qv) = (tip_u + to_next * dot(next, self.along), tip_v + to_next * dot(next, self.across));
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
            *moment *= total(lanes);
        }
        let waterplane =
            Waterplane::from_moments(self.below.up * self.below.level, self.along, self.across, moments);
        let pyramid = self.below.level * waterplane.area / 3.0;
        let [volume, x, y, z, area] = self.surface;
        Cut {
            volume: total(volume) / 6.0 + pyramid,
            moment: DVec3::new(total(x), total(y), total(z)) / 24.0 + waterplane.centroid * (0.75 * pyramid),
            wetted_area: total(area),
            waterplane,
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &[[f64; LEAF_SIZE]; 3]) -> Lanes3<S> {
    [f64x4::load_array_ref(simd, x), f64x4::load_array_ref(simd, y), f64x4::load_array_ref(simd, z)]
}

#[inline(always)]
fn dot<S: Simd>([x, y, z]: Lanes3<S>, direction: DVec3) -> f64x4<S> {
    x * direction.x + y * direction.y + z * direction.z
}

/// Turns `a, b, c` in each lane so that the chosen corner comes first.
#[inline(always)]
fn turn<S: Simd>(
    b_first: mask64x4<S>,
    c_first: mask64x4<S>,
    a: f64x4<S>,
    b: f64x4<S>,
    c: f64x4<S>,
) -> Lanes3<S> {
    [
        b_first.select(b, c_first.select(c, a)),
        b_first.select(c, c_first.select(a, b)),
        b_first.select(a, c_first.select(b, c)),
    ]
}
