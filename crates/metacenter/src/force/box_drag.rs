//! The sums of [`super::panel_drag`], which is its reference, for boxes in flat water. A box's panels are the quarters
//! of its faces, whose normals are the axes, so most terms vanish. Each lane of `f32` is one face of one body.

use super::drag::{Flow, Wetted};
use super::panel_drag::{LEADING_BIAS, LEEWARD, LIFT_SLOPE, SHARPEST, SURPLUS, WINDWARD};
use super::spatial::{Damper, Six, Symmetric, each, entry};
use crate::wide::{Tensor, Triple, Wide, across, apart};
use fearless_simd::prelude::*;

/// The faces that look along an axis in the low half, and those that look against it in the high half.
type Faces<S> = <S as Simd>::f32s;

#[inline(always)]
fn both<S: Simd>(value: Wide<S>) -> Faces<S> {
    value.0.narrow(value.0)
}

#[inline(always)]
fn total<S: Simd>(faces: Faces<S>) -> Wide<S> {
    let (low, high) = faces.widen();
    Wide(low + high)
}

#[inline(always)]
fn within<S: Simd>(value: Faces<S>, least: Faces<S>, most: Faces<S>) -> Faces<S> {
    let raised = value.simd_gt(least).select(value, least);
    raised.simd_lt(most).select(raised, most)
}

/// For the four panels of a face: the arm along it, as u and v.
struct Arms<S: Simd>([[Faces<S>; 2]; 4]);

impl<S: Simd> Arms<S> {
    /// The sums of a weight times 1, u, v, u², uv and v².
    #[inline(always)]
    fn moments(&self, weights: &[Faces<S>; 4]) -> [Faces<S>; 6] {
        let [a, b, c, d] = across!([0, 1, 2, 3], &panel => {
            let (weight, [u, v]) = (weights[panel], self.0[panel]);
            [weight, weight * u, weight * v, weight * u * u, weight * u * v, weight * v * v]
        }, 0 1 2 3);
        let mut sums = a;
        each!(index, { sums[index] = (a[index] + b[index]) + (c[index] + d[index]) });
        sums
    }
}

#[inline(always)]
fn totals<S: Simd>([a, b, c, d, e, f]: [Faces<S>; 6]) -> [Wide<S>; 6] {
    [total(a), total(b), total(c), total(d), total(e), total(f)]
}

/// What the two faces across one axis come to.
struct Axis<S: Simd> {
    pressure: [Wide<S>; 6],
    added: [Wide<S>; 6],
    friction: [Wide<S>; 6],
    /// Friction's sums times the arm k along the normal: k, k², ku and kv.
    outward: [Wide<S>; 4],
}

/// The parts of the half size, up, G, the leading direction, the velocity, the spin, the wakeless velocity, the
/// layers and the lifts along one axis.
type Parts<S> = [Faces<S>; 9];

/// `layers` and `lifts` are those of a [`Cuboid`](super::hull::Cuboid).
#[inline(always)]
pub(crate) fn resistance<S: Simd>(
    half: Triple<S>,
    layers: Triple<S>,
    lifts: Triple<S>,
    flow: &Flow<S>,
) -> Wetted<S> {
    let Flow { up, gravity, leading, velocity: Six { linear, angular }, wakeless, .. } = flow;
    macro_rules! parts {
        ($axis:ident) => {
            parts!($axis: half up gravity leading linear angular wakeless layers lifts)
        };
        ($axis:ident: $($vector:ident)*) => {
            [$(both($vector.$axis)),*]
        };
    }
    let (simd, parts) = (flow.size.simd(), [parts!(x), parts!(y), parts!(z)]);
    let shared = [both(flow.level), both(flow.size * SHARPEST), both(flow.lift_bias)];
    let across = |k: usize| {
        apart!(simd, faces_across::<S>(&parts[k], &parts[(k + 1) % 3], &parts[(k + 2) % 3], &shared))
    };
    let (x, y, z) = (&across(0), &across(1), &across(2));
    let ([fx, fy, fz], [ox, oy, oz]) =
        ([x.friction, y.friction, z.friction], [x.outward, y.outward, z.outward]);
    let moment = Triple::new(ox[0] + fy[2] + fz[1], fx[1] + oy[0] + fz[2], fx[2] + fy[1] + oz[0]);
    let squares = Triple::new(ox[1] + fy[5] + fz[3], fx[3] + oy[1] + fz[5], fx[5] + fy[3] + oz[1]);
    let products = Triple::new(fx[4] + oy[2] + oz[3], ox[3] + fy[4] + oz[2], ox[2] + oy[3] + fz[4]);
    let friction =
        Symmetric::isotropic(fx[0] + fy[0] + fz[0], moment, &Tensor::symmetric(squares, products).inertia());
    Wetted {
        pressure: Damper::still(along_normals([x.pressure, y.pressure, z.pressure])),
        added: Damper::still(along_normals([x.added, y.added, z.added])),
        friction: Damper::still(friction),
    }
}

/// The matrix of resistance along each face's normal k, whose arm gives the torque (v, −u) about the other two axes.
#[inline(always)]
fn along_normals<S: Simd>([x, y, z]: [[Wide<S>; 6]; 3]) -> Symmetric<S> {
    let mut matrix = Symmetric::zero(x[0].simd());
    macro_rules! face {
        ($sums:ident, $next:ident, $k:literal, $u:literal, $v:literal) => {
            matrix.0[entry($k, $k)] = $sums[0] * SURPLUS;
            (matrix.0[entry($k, 3 + $u)], matrix.0[entry($k, 3 + $v)]) = ($sums[2], -$sums[1]);
            matrix.0[entry(3 + $u, 3 + $v)] = -$sums[4];
            matrix.0[entry(3 + $v, 3 + $v)] = ($sums[3] + $next[5]) * SURPLUS;
        };
    }
    face!(x, y, 0, 1, 2);
    face!(y, z, 1, 2, 0);
    face!(z, x, 2, 0, 1);
    matrix
}

#[inline(always)]
fn faces_across<S: Simd>(
    normal: &Parts<S>,
    along: &Parts<S>,
    across: &Parts<S>,
    shared: &[Faces<S>; 3],
) -> Axis<S> {
    let (&[hk, up_k, gk, _, vk, wk, wakeless, layer, lift], &[level, sharpest, lift_bias]) = (normal, shared);
    let (&[hu, up_u, gu, lead_u, vu, wu, ..], &[hv, up_v, gv, lead_v, vv, wv, ..]) = (along, across);
    let unit = Wide::splat(level.token(), 1.0);
    let (zero, one, sign) = (both(unit.zero()), both(unit), unit.0.narrow((-unit).0));

    let (hu, hv) = (hu * 0.5, hv * 0.5);
    let (rise_u, rise_v) = (hu * up_u, hv * up_v);
    let per_range = one / (rise_u * rise_u + rise_v * rise_v + sharpest * sharpest).sqrt();
    let (tilt_u, tilt_v) = (rise_u * per_range, rise_v * per_range);
    let (middle, lean_u, lean_v) = ((level - sign * hk * up_k) * per_range + 1.0, hu * tilt_u, hv * tilt_v);
    let (k, whole, lift) = (sign * hk - gk, hu * hv * 4.0, lift * (0.5 * LIFT_SLOPE) as f32);
    let (slide_u, slide_v) = (vu + wv * k, vv - wu * k);
    let (mut arms, [mut pressure, mut areas, mut friction]) = (Arms::<S>([[zero; 2]; 4]), [[zero; 4]; 3]);
    macro_rules! quarter {
        ($panel:literal, $u:tt, $v:tt) => {
            let share = within::<S>((middle $u -tilt_u $v -tilt_v) * 0.5, zero, one);
            let (at_u, at_v) = (lean_u * (share - 1.0) $u hu, lean_v * (share - 1.0) $v hv);
            let (u, v, area) = (at_u - gu, at_v - gv, whole * share);
            let (through_k, through_u, through_v) = (vk + wu * v - wv * u, slide_u - wk * v, slide_v + wk * u);
            let (sliding, closing) = (through_u * through_u + through_v * through_v, sign * (through_k - wakeless));
            let (windward, leeward) = (closing * (0.5 * WINDWARD) as f32, closing * (-0.5 * LEEWARD) as f32);
            let bias = within::<S>(lead_u * at_u + lead_v * at_v, -one, one) * LEADING_BIAS as f32;
            let pressing = windward.simd_gt(leeward).select(windward, leeward) * (bias + 1.0);
            pressure[$panel] = area * (pressing + sliding.sqrt() * lift * (bias * lift_bias + 1.0));
            friction[$panel] = area * (sliding + through_k * through_k).sqrt();
            (arms.0[$panel], areas[$panel]) = ([u, v], area * layer);
        };
    }
    quarter!(0, +, +);
    quarter!(1, +, -);
    quarter!(2, -, +);
    quarter!(3, -, -);
    let friction @ [rubbing, along, across, ..] = arms.moments(&friction);
    Axis {
        pressure: totals(arms.moments(&pressure)),
        added: totals(arms.moments(&areas)),
        friction: totals(friction),
        outward: [total(rubbing * k), total(rubbing * k * k), total(along * k), total(across * k)],
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::simd::testing::seeded(100))]
    #[test]
    fn a_box_in_lanes_resists_as_its_panels_do(
        size in proptest::array::uniform3(0.2..3.0),
        vectors in proptest::array::uniform6(proptest::array::uniform3(-1.0..1.0)),
        level in -1.0..2.0,
    ) {
        let (simd, shape) = (fearless_simd::Fallback::new(), crate::Shape::cuboid(size).unwrap());
        let hull = super::hull::Hull::new(shape.material());
        let [up, gravity, linear, angular, wakeless, leading] = vectors.map(|vector| Triple::splat(simd, vector.into()));
        let [level, lift_bias, size] = [level, 0.6, 2.0].map(|number| Wide::splat(simd, number));
        let velocity = Six { linear, angular };
        let flow = Flow { up: up * up.length().recip(), level, gravity, velocity, wakeless, leading, lift_bias, size };
        let cuboid = hull.cuboid.as_ref().unwrap();
        let lanes = resistance(Triple::splat(simd, 0.5 * hull.extents), Triple::splat(simd, cuboid.layers), Triple::splat(simd, cuboid.lifts), &flow);
        let sums = super::panel_drag::resistance(hull.panels(shape.material(), f64::INFINITY), &flow.lane(0), None);
        let plain = Wetted::gather(simd, &[sums; crate::wide::MOST_LANES], false);
        for (ours, theirs) in [(lanes.pressure, plain.pressure), (lanes.friction, plain.friction), (lanes.added, plain.added)] {
            let most = theirs.matrix.0.iter().fold(1e-3, |most, entry| entry.lane(0).abs().max(most));
            assert!(ours.matrix.0.iter().zip(theirs.matrix.0).all(|(a, b)| (*a - b).lane(0).abs() < 1e-4 * most));
        }
    }
}
