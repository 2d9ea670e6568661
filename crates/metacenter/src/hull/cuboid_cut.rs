//! A box below a plane, for each lane: the method of [`crate::shape::form::cuboid`], which is its reference, with
//! choices in place of branches.

use crate::law::{Section, Waterline};
use crate::math::{Mask, Real, Symmetric3, Vector, each, select};

#[inline(always)]
pub(super) fn cuboid_section<R: Real>(half: Vector<R>, Waterline { up, level }: Waterline<R>) -> Section<R> {
    let (zero, one, size) = (level.zero(), level.splat(1.0), half * 2.0);
    let rise = size.scaled(up.abs());
    let (order, reach, sorted) = (Order::of(rise), rise.sum() * 0.5, rise.sorted());
    let (mostly_under, is_cut) = (level.is_above(0.0), level.is_above(-reach) & level.is_at_most(reach));
    let per_rise = sorted.z.recip();
    let (height, a, b) =
        ((reach - level.abs()).max(0.0) * per_rise, sorted.x * per_rise, sorted.y * per_rise);
    let piece = Piece::below(height, a, b);

    // The box's edges, leading away from the corner that the piece holds.
    let signed = Vector::new(size.x.copysign(up.x), size.y.copysign(up.y), size.z.copysign(up.z));
    let (edges, whole) = (signed * select(mostly_under, -one, one), size.x * size.y * size.z);
    let middle = Vector::new(one, one, one) * 0.5;

    let [shadow, u, v, uu, uv, vv] = piece.shadow;
    let has_area = is_cut & shadow.is_above(R::TINY);
    let (per_shadow, scale) = (shadow.recip().when(has_area), (whole * per_rise).when(has_area));
    let (mean_u, mean_v) = (u * per_shadow, v * per_shadow);
    let (uu, uv, vv) =
        ((uu - u * mean_u).max(0.0) * scale, (uv - u * mean_v) * scale, (vv - v * mean_v).max(0.0) * scale);
    let along = order.unsorted(Vector::new(one, zero, -a)).scaled(edges);
    let across = order.unsorted(Vector::new(zero, one, -b)).scaled(edges);
    Section {
        volume: select(mostly_under, piece.volume.complement(), piece.volume) * whole,
        moment: order.unsorted(piece.moment - middle * piece.volume).scaled(signed) * whole,
        area: shadow * scale,
        centroid: order
            .unsorted(Vector::new(mean_u, mean_v, height - a * mean_u - b * mean_v) - middle)
            .scaled(edges),
        spread: Symmetric3::outer(along * uu + across * uv, along)
            + Symmetric3::outer(along * uv + across * vv, across),
    }
}

/// Which of three numbers is the least and which the greatest; the earlier counts as less on a tie.
struct Order<R: Real> {
    least: [R::Mask; 3],
    most: [R::Mask; 3],
}

impl<R: Real> Order<R> {
    #[inline(always)]
    fn of(Vector { x, y, z }: Vector<R>) -> Self {
        let (xy, xz, yz) = (x.is_above(y), x.is_above(z), y.is_above(z));
        Self { least: [!(xy | xz), xy & !yz, xz & yz], most: [xy & xz, !xy & yz, !(xz | yz)] }
    }

    #[inline(always)]
    fn unsorted(&self, Vector { x: least, y: middle, z: most }: Vector<R>) -> Vector<R> {
        Vector {
            x: select(self.least[0], least, select(self.most[0], most, middle)),
            y: select(self.least[1], least, select(self.most[1], most, middle)),
            z: select(self.least[2], least, select(self.most[2], most, middle)),
        }
    }
}

/// The part of the unit cube below `z = height − a·x − b·y`.
struct Piece<R: Real> {
    volume: R,
    moment: Vector<R>,
    /// ∫1, ∫x, ∫y, ∫x², ∫xy, ∫y² over the waterplane's shadow on z = 0.
    shadow: [R; 6],
}

const SIXTH: f64 = 1.0 / 6.0;
const TWELFTH: f64 = 1.0 / 12.0;

impl<R: Real> Piece<R> {
    #[inline(always)]
    fn below(height: R, a: R, b: R) -> Self {
        let (mean, is_slab) = (height - (a + b) * 0.5, height.is_at_least(a + b));
        let moment = Vector::new(
            mean * 0.5 - a * TWELFTH,
            mean * 0.5 - b * TWELFTH,
            (mean * mean + (a * a + b * b) * TWELFTH) * 0.5,
        );
        let of = each!(|share: f64| mean.splat(share));
        let slab = Self {
            volume: mean,
            moment,
            shadow: [of(1.0), of(0.5), of(0.5), of(1.0 / 3.0), of(0.25), of(1.0 / 3.0)],
        };
        if is_slab.all() {
            return slab;
        }
        let wedge = Self::wedge(height, a, b);
        let shadow = each!(|index: usize| select(is_slab, slab.shadow[index], wedge.shadow[index]));
        Self {
            volume: select(is_slab, mean, wedge.volume),
            moment: select(is_slab, moment, wedge.moment),
            shadow: [shadow(0), shadow(1), shadow(2), shadow(3), shadow(4), shadow(5)],
        }
    }

    #[inline(always)]
    fn wedge(height: R, a: R, b: R) -> Self {
        let (per_a, per_b) = (a.max(R::TINY).recip(), b.recip());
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
            moment: Vector::new(lean, cubes * per_b - side.volume, cubes - top.volume) - corners,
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

struct Corner<R: Real> {
    legs: Vector<R>,
    volume: R,
    shadow: [R; 6],
}

impl<R: Real> Corner<R> {
    #[inline(always)]
    fn of(z: R, per_a: R, per_b: R) -> Self {
        let (x, y) = (z * per_a, z * per_b);
        let sixth = x * y * SIXTH;
        let (along, across) = (sixth * x, sixth * y);
        let shadow = [sixth * 3.0, along, across, along * x * 0.5, along * y * 0.25, across * y * 0.5];
        Self { legs: Vector::new(x, y, z), volume: sixth * z, shadow }
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::math::simd::testing::seeded(2000))]
    #[test]
    fn a_box_in_lanes_equals_the_plain_one(
        half in proptest::array::uniform3(0.1..3.0),
        up in proptest::array::uniform3(proptest::prop_oneof![-1.0..1.0, -1e-9..1e-9, proptest::strategy::Just(0.0), proptest::strategy::Just(1.0)]),
        share in -1.2..1.2,
    ) {
        let (half, up) = (glam::DVec3::from(half), glam::DVec3::from(up).normalize_or(glam::DVec3::Y));
        let waterline = Waterline { up: up.into(), level: share * half.dot(up.abs()) };
        let about_origin = |section: Section<f64>| Section { centroid: section.centroid * section.area, ..section };
        let mut plain = about_origin(crate::shape::form::cuboid::cut(half, &waterline.into()).into());
        plain.zip(&about_origin(cuboid_section(half.into(), waterline)), &mut |plain, ours| assert!((*plain - ours).abs() < 1e-11));
        let like = crate::math::Eight::new(fearless_simd::Fallback::new());
        let single = cuboid_section(Vector::splat(like, &half.into()), Waterline::splat(like, &waterline)).lane(0);
        assert!((single.volume - plain.volume).abs() < 1e-4 && (single.moment - plain.moment).length() < 1e-3);
    }
}
