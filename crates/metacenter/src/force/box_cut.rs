//! A box below a plane, for each lane: the method of [`crate::shape::solid::cuboid`], which is its reference, with
//! choices in place of branches.

use super::section::Section;
use crate::wide::{Mask, Tensor, Triple, Wide};
use fearless_simd::prelude::*;

impl<S: Simd> Section<S> {
    #[inline(always)]
    pub fn of_cuboid(half: Triple<S>, up: Triple<S>, level: Wide<S>) -> Self {
        let (zero, size) = (level.zero(), half * 2.0);
        let rise = size.scaled(up.abs());
        let (order, reach) = (Order::of(rise), rise.sum() * 0.5);
        let (mostly_under, is_cut) = (level.gt(0.0), level.gt(-reach) & level.le(reach));
        let sorted = sorted(rise);
        let per_rise = sorted.z.recip();
        let (height, a, b) =
            ((reach - level.abs()).max(0.0) * per_rise, sorted.x * per_rise, sorted.y * per_rise);
        let piece = Piece::below(height, a, b);

        // The box's edges, leading away from the corner that the piece holds.
        let side = (zero - 1.0).when(mostly_under, 1.0);
        let signed = Triple::new(
            Wide(size.x.0.copysign(up.x.0)),
            Wide(size.y.0.copysign(up.y.0)),
            Wide(size.z.0.copysign(up.z.0)),
        );
        let (edges, whole) = (signed * side, size.x * size.y * size.z);
        let middle = Triple::splat(level.simd(), glam::DVec3::splat(0.5));
        let moment = order.unsorted(piece.moment - middle * piece.volume).scaled(signed) * whole;

        let [shadow, u, v, uu, uv, vv] = piece.shadow;
        let has_area = is_cut & shadow.gt(0.0);
        let (per_shadow, scale) =
            (shadow.recip().when(has_area, 0.0), (whole * per_rise).when(has_area, 0.0));
        let (mean_u, mean_v) = (u * per_shadow, v * per_shadow);
        let (uu, uv, vv) = (
            (uu - u * mean_u).max(0.0) * scale,
            (uv - u * mean_v) * scale,
            (vv - v * mean_v).max(0.0) * scale,
        );
        let along = order.unsorted(Triple::new(zero + 1.0, zero, -a)).scaled(edges);
        let across = order.unsorted(Triple::new(zero, zero + 1.0, -b)).scaled(edges);
        Self {
            volume: (-piece.volume + 1.0).when(mostly_under, piece.volume) * whole,
            moment,
            area: shadow * scale,
            centroid: order
                .unsorted(Triple::new(mean_u, mean_v, height - a * mean_u - b * mean_v) - middle)
                .scaled(edges),
            spread: Tensor::outer(along * uu + across * uv, along)
                .plus(&Tensor::outer(along * uv + across * vv, across)),
        }
    }
}

#[inline(always)]
fn sorted<S: Simd>(Triple { x, y, z }: Triple<S>) -> Triple<S> {
    Triple::new(x.min(y).min(z), x.min(y).max(x.max(y).min(z)), x.max(y).max(z))
}

/// Which of three numbers is the least and which the greatest; the earlier counts as less on a tie.
struct Order<S: Simd> {
    least: [Mask<S>; 3],
    most: [Mask<S>; 3],
}

impl<S: Simd> Order<S> {
    #[inline(always)]
    fn of(Triple { x, y, z }: Triple<S>) -> Self {
        let (xy, xz, yz) = (x.gt(y), x.gt(z), y.gt(z));
        Self { least: [!(xy | xz), xy & !yz, xz & yz], most: [xy & xz, !xy & yz, !(xz | yz)] }
    }

    #[inline(always)]
    fn unsorted(&self, Triple { x: least, y: middle, z: most }: Triple<S>) -> Triple<S> {
        Triple {
            x: least.when(self.least[0], most.when(self.most[0], middle)),
            y: least.when(self.least[1], most.when(self.most[1], middle)),
            z: least.when(self.least[2], most.when(self.most[2], middle)),
        }
    }
}

/// The part of the unit cube below `z = height − a·x − b·y`.
struct Piece<S: Simd> {
    volume: Wide<S>,
    moment: Triple<S>,
    /// ∫1, ∫x, ∫y, ∫x², ∫xy, ∫y² over the waterplane's shadow on z = 0.
    shadow: [Wide<S>; 6],
}

const SIXTH: f64 = 1.0 / 6.0;
const TWELFTH: f64 = 1.0 / 12.0;

impl<S: Simd> Piece<S> {
    #[inline(always)]
    fn below(height: Wide<S>, a: Wide<S>, b: Wide<S>) -> Self {
        let (mean, is_slab) = (height - (a + b) * 0.5, height.ge(a + b));
        let moment = Triple::new(
            mean * 0.5 - a * TWELFTH,
            mean * 0.5 - b * TWELFTH,
            (mean * mean + (a * a + b * b) * TWELFTH) * 0.5,
        );
        // Where every lane is a slab, none of the wedge is chosen.
        let wedge = if is_slab.all_true() {
            Self { volume: mean, moment, shadow: [mean; 6] }
        } else {
            Self::wedge(height, a, b)
        };
        let (s, is_wedge) = (wedge.shadow, !is_slab);
        Self {
            volume: wedge.volume.when(is_wedge, mean),
            moment: wedge.moment.when(is_wedge, moment),
            shadow: [
                s[0].when(is_wedge, 1.0),
                s[1].when(is_wedge, 0.5),
                s[2].when(is_wedge, 0.5),
                s[3].when(is_wedge, 1.0 / 3.0),
                s[4].when(is_wedge, 0.25),
                s[5].when(is_wedge, 1.0 / 3.0),
            ],
        }
    }

    #[inline(always)]
    fn wedge(height: Wide<S>, a: Wide<S>, b: Wide<S>) -> Self {
        let (per_a, per_b) = (a.max(1e-300).recip(), b.recip());
        let (length, near, far) = ((height * per_a).min(1.0), height, (height - a).max(0.0));
        let (sum, squares) = (near + far, near * near + far * far);
        let section = length * (squares + near * far) * per_b * SIXTH;
        let lean = length * length * (squares + far * sum * 2.0) * per_b * (0.5 * TWELFTH);
        let cubes = length * sum * squares * per_b * (0.5 * TWELFTH);
        // The corners past y = 1 and z = 1 are tetrahedra with legs x, y and z.
        let (side, top) = (
            Corner::of((height - b).max(0.0), per_a, per_b),
            Corner::of((height - 1.0).max(0.0), per_a, per_b),
        );
        let corners = side.legs * (side.volume * 0.25) + top.legs * (top.volume * 0.25);
        let mut s = side.shadow;
        (s[2], s[4], s[5]) = (s[2] + s[0], s[4] + s[1], s[5] + s[0] + s[2] * 2.0);
        let (t, flat) = (top.shadow, length * per_b);
        Self {
            volume: section - side.volume - top.volume,
            moment: Triple::new(lean, cubes * per_b - side.volume, cubes - top.volume) - corners,
            shadow: [
                flat * sum * 0.5 - s[0] - t[0],
                flat * length * (sum + far) * SIXTH - s[1] - t[1],
                section * per_b - s[2] - t[2],
                flat * length * length * (sum + far * 2.0) * TWELFTH - s[3] - t[3],
                lean * per_b - s[4] - t[4],
                cubes * per_b * per_b * 2.0 - s[5] - t[5],
            ],
        }
    }
}

struct Corner<S: Simd> {
    legs: Triple<S>,
    volume: Wide<S>,
    shadow: [Wide<S>; 6],
}

impl<S: Simd> Corner<S> {
    #[inline(always)]
    fn of(z: Wide<S>, per_a: Wide<S>, per_b: Wide<S>) -> Self {
        let (x, y) = (z * per_a, z * per_b);
        let sixth = x * y * SIXTH;
        let (along, across) = (sixth * x, sixth * y);
        let shadow = [sixth * 3.0, along, across, along * x * 0.5, along * y * 0.25, across * y * 0.5];
        Self { legs: Triple::new(x, y, z), volume: sixth * z, shadow }
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::simd::testing::seeded(2000))]
    #[test]
    fn a_box_in_lanes_equals_the_plain_one(
        half in proptest::array::uniform3(0.1..3.0),
        up in proptest::array::uniform3(proptest::prop_oneof![-1.0..1.0, -1e-9..1e-9, proptest::strategy::Just(0.0), proptest::strategy::Just(1.0)]),
        share in -1.2..1.2,
    ) {
        let (simd, half, up) = (fearless_simd::Fallback::new(), glam::DVec3::from(half), glam::DVec3::from(up).normalize_or(glam::DVec3::Y));
        let level = share * half.dot(up.abs());
        let plain = crate::shape::solid::cuboid::cut(half, &crate::shape::cut::Below { up, level });
        let lanes = Section::of_cuboid(Triple::splat(simd, half), Triple::splat(simd, up), Wide::splat(simd, level));
        let (area, waterplane) = (lanes.area.lane(0), plain.waterplane);
        assert!((lanes.volume.lane(0) - plain.volume).abs() < 1e-12 && lanes.moment.lane(0).abs_diff_eq(plain.moment, 1e-12));
        assert!((area - waterplane.area).abs() < 1e-12 && (lanes.centroid.lane(0) * area).abs_diff_eq(waterplane.centroid * area, 1e-11));
        assert!(lanes.spread.lane(0).abs_diff_eq(waterplane.spread, 1e-11));
    }
}
