//! The sums of [`super::panel_drag`], which is its reference, for boxes in flat water. A box's panels are the quarters
//! of its faces, whose normals are the axes, so most terms vanish. Each lane of `f32` is one face of one body.

use super::drag::{Flow, Wetted};
use super::hull::Cuboid;
use super::panel_drag::{LEADING_BIAS, LEEWARD, LIFT_SLOPE, SHARPEST, SURPLUS, WINDWARD};
use super::spatial::{Damper, Symmetric, entry};
use crate::wide::{MOST_LANES, Tensor, Triple, Wide, across};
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

/// Sums of a weight times 1, u, v, u², uv and v², where u and v are the arm along the face.
#[derive(Clone, Copy)]
struct Moments<S: Simd>([Faces<S>; 6]);

impl<S: Simd> Moments<S> {
    #[inline(always)]
    fn add(&mut self, weight: Faces<S>, u: Faces<S>, v: Faces<S>) {
        let (m, along, across) = (self.0, weight * u, weight * v);
        self.0 = [
            m[0] + weight,
            m[1] + along,
            m[2] + across,
            m[3] + along * u,
            m[4] + along * v,
            m[5] + across * v,
        ];
    }

    #[inline(always)]
    fn totals(&self) -> [Wide<S>; 6] {
        let m = &self.0;
        [total(m[0]), total(m[1]), total(m[2]), total(m[3]), total(m[4]), total(m[5])]
    }
}

/// What the two faces across one axis come to.
#[derive(Clone, Copy)]
struct Axis<S: Simd> {
    pressure: [Wide<S>; 6],
    added: [Wide<S>; 6],
    friction: [Wide<S>; 6],
    /// Friction's sums times the arm k along the normal: k, k², ku and kv.
    outward: [Wide<S>; 4],
}

/// A vector's parts along an axis, and along the two that follow it.
#[inline(always)]
fn from_axis<S: Simd>(vector: &Triple<S>, axis: usize) -> [Faces<S>; 3] {
    let Triple { x, y, z } = *vector;
    let [k, u, v] = match axis {
        0 => [x, y, z],
        1 => [y, z, x],
        _ => [z, x, y],
    };
    [both(k), both(u), both(v)]
}

#[inline(always)]
pub(crate) fn resistance<S: Simd>(
    boxes: [&Cuboid; MOST_LANES],
    half: Triple<S>,
    flow: &Flow<S>,
) -> Wetted<S> {
    let simd = flow.size.simd();
    let layers = Triple::gather(simd, across!(boxes, cuboid => cuboid.layers));
    let lifts = Triple::gather(simd, across!(boxes, cuboid => cuboid.lifts));
    let zero = flow.size.zero();
    let mut axes =
        [Axis { pressure: [zero; 6], added: [zero; 6], friction: [zero; 6], outward: [zero; 4] }; 3];
    for (axis, sums) in axes.iter_mut().enumerate() {
        *sums = faces_across(axis, &half, from_axis(&layers, axis)[0], from_axis(&lifts, axis)[0], flow);
    }
    let [x, y, z] = &axes;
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
    axis: usize,
    half: &Triple<S>,
    layer: Faces<S>,
    lift: Faces<S>,
    flow: &Flow<S>,
) -> Axis<S> {
    let (zero, one) = (both(flow.size.zero()), both(flow.size.zero() + 1.0));
    let sign: Faces<S> = (flow.size.zero() + 1.0).0.narrow((flow.size.zero() - 1.0).0);
    let ([hk, hu, hv], [up_k, up_u, up_v]) = (from_axis(half, axis), from_axis(&flow.up, axis));
    let ([gk, gu, gv], [_, lead_u, lead_v]) =
        (from_axis(&flow.gravity, axis), from_axis(&flow.leading, axis));
    let ([vk, vu, vv], [wk, wu, wv]) =
        (from_axis(&flow.velocity.linear, axis), from_axis(&flow.velocity.angular, axis));
    let (wakeless, lift_bias) = (from_axis(&flow.wakeless, axis)[0], both(flow.lift_bias));

    let (rise_u, rise_v, sharpest) = (hu * up_u, hv * up_v, both(flow.size * SHARPEST));
    let per_range = one / ((rise_u * rise_u + rise_v * rise_v) * 0.25 + sharpest * sharpest).sqrt();
    let (lean_u, lean_v) = (hu * rise_u * per_range * 0.25, hv * rise_v * per_range * 0.25);
    let (head, k, whole) = (both(flow.level) - sign * hk * up_k, sign * hk - gk, hu * hv);
    let (slide_u, slide_v, lift) = (vu + wv * k, vv - wu * k, lift * (0.5 * LIFT_SLOPE) as f32);
    let [mut pressure, mut added, mut friction] = [Moments::<S>([zero; 6]); 3];
    for (side_u, side_v) in [(0.5, 0.5), (0.5, -0.5), (-0.5, 0.5), (-0.5, -0.5)] {
        let share =
            within::<S>((head - rise_u * side_u - rise_v * side_v) * per_range * 0.5 + 0.5, zero, one);
        let (at_u, at_v) = (hu * side_u + lean_u * (share - 1.0), hv * side_v + lean_v * (share - 1.0));
        let (u, v, area) = (at_u - gu, at_v - gv, whole * share);
        let (through_k, through_u, through_v) = (vk + wu * v - wv * u, slide_u - wk * v, slide_v + wk * u);
        let (sliding, closing) =
            (through_u * through_u + through_v * through_v, sign * (through_k - wakeless));
        let facing =
            closing.simd_gt(zero).select(one * (0.5 * WINDWARD) as f32, one * (-0.5 * LEEWARD) as f32);
        let bias = within::<S>(lead_u * at_u + lead_v * at_v, -one, one) * LEADING_BIAS as f32;
        pressure.add(
            area * (closing * facing * (bias + 1.0) + sliding.sqrt() * lift * (bias * lift_bias + 1.0)),
            u,
            v,
        );
        added.add(area * layer, u, v);
        friction.add(area * (sliding + through_k * through_k).sqrt(), u, v);
    }
    let [rubbing, along, across, ..] = friction.0;
    Axis {
        pressure: pressure.totals(),
        added: added.totals(),
        friction: friction.totals(),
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
        let velocity = super::spatial::Six { linear, angular };
        let flow = Flow { up: up * up.length().recip(), level, gravity, velocity, wakeless, leading, lift_bias, size };
        let cuboid = hull.cuboid.as_ref().unwrap();
        let lanes = resistance([cuboid; MOST_LANES], Triple::splat(simd, 0.5 * hull.extents), &flow);
        let sums = super::panel_drag::resistance(hull.panels(shape.material(), f64::INFINITY), &flow.lane(0), None);
        let plain = Wetted::gather(simd, &[sums; MOST_LANES]);
        for (ours, theirs) in [(lanes.pressure, plain.pressure), (lanes.friction, plain.friction), (lanes.added, plain.added)] {
            let most = theirs.matrix.0.iter().fold(1e-3, |most, entry| entry.lane(0).abs().max(most));
            assert!(ours.matrix.0.iter().zip(theirs.matrix.0).all(|(a, b)| (*a - b).lane(0).abs() < 1e-4 * most));
        }
    }
}
