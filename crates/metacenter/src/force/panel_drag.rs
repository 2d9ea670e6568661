//! Resistance from the wetted shape: pressure drag, lift, skin friction and added mass, each summed over
//! the panels as a matrix, so that the step can treat it implicitly.

use super::lump::{Lump, Pair};
use super::panels::Panels;
use super::spatial::{ENTRIES, each, entry};
use super::swell::Sampled;
use crate::lanes::{Vectors, load, max, min, splat, total, totals};
use crate::linear::inertia_of;
use crate::shape::cut::Below;
use crate::simd;
use fearless_simd::{dispatch, f32x8, prelude::*};
use glam::{DMat3, DVec3};

/// Pressure coefficients on the normal speed squared. A face-on plate or cube has their sum, 1.1, and a
/// sphere half of that.
pub(super) const WINDWARD: f64 = 0.75;
pub(super) const LEEWARD: f64 = 0.35;
/// A face carries this much more pressure at the body's leading end, and less at its trailing end, which
/// turns a falling plank broadside.
pub(super) const LEADING_BIAS: f64 = 0.8;
/// The lift slope of each side of a fin, for each radian: that of a plate of aspect ratio 1.5.
pub(super) const LIFT_SLOPE: f64 = 1.0;

/// The least range of head across a panel, over the body's size.
pub(super) const SHARPEST: f64 = 1e-5;
/// The factor on a matrix's diagonal, so that rounding in `f32` leaves no direction in which it pushes the body on.
pub(super) const SURPLUS: f64 = 1.0 + 1e-6;

/// How the body moves through the water, in its own axes and apart from the current.
pub(crate) struct Motion {
    pub below: Below,
    pub gravity: DVec3,
    pub velocity: Pair,
    /// The part of the body's velocity through the water that is too short a swing to shed a wake.
    pub wakeless: DVec3,
    /// The direction of travel, over the body's half length that way.
    pub leading: DVec3,
    /// How much of that bias the lift has too. A floating hull has none, so that it holds its course.
    pub lift_bias: f64,
    pub size: f64,
}

/// The matrix and the push of each [`Damper`](super::spatial::Damper), over the fluid's density.
#[derive(Clone, Copy)]
pub(crate) struct Totals {
    pub pressure: ([f64; ENTRIES], Pair),
    /// Also over ½·C_f.
    pub friction: (Lump, Pair),
    /// Its push is the momentum that the carried water has when it moves with the waves.
    pub added: ([f64; ENTRIES], Pair),
}

/// With no samples, the water is flat and at rest.
pub(crate) fn resistance(panels: &Panels, motion: &Motion, sampled: Option<&[Sampled]>) -> Totals {
    match sampled {
        Some(sampled) => dispatch!(simd::level(), simd => sum::<_, true>(simd, panels, motion, sampled)),
        None => dispatch!(simd::level(), simd => sum::<_, false>(simd, panels, motion, &[])),
    }
}

struct Sums<S: Simd> {
    matrix: [f32x8<S>; ENTRIES],
    push: [f32x8<S>; 6],
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { matrix: [splat(simd, 0.0); ENTRIES], push: [splat(simd, 0.0); 6] }
    }

    /// Resists motion along `normal` at `arm`, relative to `flow`.
    #[inline(always)]
    fn add<const FLOWS: bool>(
        &mut self,
        weight: f32x8<S>,
        arm: Vectors<S>,
        normal: Vectors<S>,
        flow: Vectors<S>,
    ) {
        let turn = arm.cross(normal);
        let j = [normal.x, normal.y, normal.z, turn.x, turn.y, turn.z];
        each!(row, {
            let weighted = j[row] * weight;
            each!(column, {
                if const { column <= row } {
                    self.matrix[entry(row, column)] += weighted * j[column];
                }
            });
            if FLOWS {
                self.push[row] += weighted * normal.dot(flow);
            }
        });
    }

    #[inline(always)]
    fn finish<const FLOWS: bool>(&self) -> ([f64; ENTRIES], Pair) {
        let (m, p, mut matrix) = (&self.matrix, &self.push, [0.0; ENTRIES]);
        matrix[..8].copy_from_slice(&totals([m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7]]));
        matrix[8..16].copy_from_slice(&totals([m[8], m[9], m[10], m[11], m[12], m[13], m[14], m[15]]));
        let last = totals([m[16], m[17], m[18], m[19], m[20], p[0], p[1], p[2]]);
        matrix[16..].copy_from_slice(&last[..5]);
        each!(index, { matrix[entry(index, index)] *= SURPLUS });
        let turning = if FLOWS { [total(p[3]), total(p[4]), total(p[5])] } else { [0.0; 3] };
        (matrix, Pair::new([last[5], last[6], last[7]], turning))
    }
}

#[inline(always)]
fn sum<S: Simd, const FLOWS: bool>(simd: S, panels: &Panels, motion: &Motion, sampled: &[Sampled]) -> Totals {
    let (zero, one) = (Vectors::splat(simd, DVec3::ZERO), splat(simd, 1.0));
    let (down, level) = (Vectors::splat(simd, -motion.below.up), splat(simd, motion.below.level));
    let (linear, angular) =
        (Vectors::splat(simd, motion.velocity.linear), Vectors::splat(simd, motion.velocity.angular));
    let (gravity, wakeless, leading) = (
        Vectors::splat(simd, motion.gravity),
        Vectors::splat(simd, motion.wakeless),
        Vectors::splat(simd, motion.leading),
    );
    let (mut pressure, mut added) = (Sums::new(simd), Sums::new(simd));
    let (mut rubbing, mut moment, mut squares, mut products, mut push, mut twist) =
        (zero.x, zero, zero, zero, zero, zero);
    for (index, block) in panels.blocks.iter().enumerate() {
        let center = Vectors::load(simd, &block.center);
        let (head, gradient, flow) = if FLOWS {
            let water = &sampled[index];
            (
                load(simd, &water.head),
                Vectors::load(simd, &water.gradient),
                Vectors::load(simd, &water.velocity),
            )
        } else {
            (level + down.dot(center), down, zero)
        };
        let wetting = block.wetting(simd, head, gradient, splat(simd, SHARPEST * motion.size));
        if wetting.share.simd_eq(zero.x).all_true() {
            continue;
        }
        let wet_center = center + wetting.lean * ((one - wetting.share) * 3.0 / wetting.half_range);
        let (arm, normal, area) = (
            wet_center - gravity,
            Vectors::load(simd, &block.normal),
            load(simd, &block.area) * wetting.share,
        );
        let through = linear + angular.cross(arm) - flow;
        let (speed, closing) = (through.dot(through).sqrt(), normal.dot(through - wakeless));

        let facing = closing.simd_gt(zero.x).select(splat(simd, 0.5 * WINDWARD), splat(simd, -0.5 * LEEWARD));
        let along = leading.dot(wet_center - normal * normal.dot(wet_center));
        let bias = min(max(along, -one), one) * LEADING_BIAS as f32;
        let mut pressing = area * closing * facing * (bias + 1.0);
        let sliding = through - normal * normal.dot(through);
        let lift = area
            * sliding.dot(sliding).sqrt()
            * (0.5 * LIFT_SLOPE) as f32
            * (bias * motion.lift_bias as f32 + 1.0);
        let fin = Vectors::load(simd, &block.lifting_normal);
        if panels.lift_along_normals {
            pressing += lift * fin.dot(fin);
        } else {
            pressure.add::<FLOWS>(lift, arm, fin, flow);
        }
        pressure.add::<FLOWS>(pressing, arm, normal, flow);
        added.add::<FLOWS>(load(simd, &block.carried) * wetting.share, arm, normal, flow);

        let (rub, weighted) = (area * speed, arm * (area * speed));
        (rubbing, moment) = (rubbing + rub, moment + weighted);
        squares += Vectors { x: weighted.x * arm.x, y: weighted.y * arm.y, z: weighted.z * arm.z };
        products += Vectors { x: weighted.y * arm.z, y: weighted.z * arm.x, z: weighted.x * arm.y };
        if FLOWS {
            (push, twist) = (push + flow * rub, twist + weighted.cross(flow));
        }
    }
    let (s, p) = (squares.total(), products.total());
    let inertia = inertia_of(DMat3::from_cols_array(&[s.x, p.z, p.y, p.z, s.y, p.x, p.y, p.x, s.z]));
    let push = if FLOWS { Pair { linear: push.total(), angular: twist.total() } } else { Pair::default() };
    let friction = (Lump { total: total(rubbing), moment: moment.total(), inertia }, push);
    Totals { pressure: pressure.finish::<FLOWS>(), friction, added: added.finish::<FLOWS>() }
}

#[test]
fn lanes_equal_a_plain_sum_over_the_panels() {
    let shape = crate::Shape::capsule(0.4, 1.5).unwrap();
    let hull = super::hull::Hull::new(shape.material());
    let panels = hull.panels(shape.material(), f64::INFINITY);
    let velocity = Pair::new([0.3, -1.0, 0.5], [0.7, 0.1, -0.4]);
    let (below, gravity) = (Below { up: DVec3::Y, level: 9.0 }, DVec3::new(0.1, -0.2, 0.0));
    let motion = Motion {
        below,
        gravity,
        velocity,
        wakeless: DVec3::ZERO,
        leading: DVec3::ZERO,
        lift_bias: 0.0,
        size: 2.0,
    };
    let [mut drag, mut rub, mut momentum] = [Pair::default(); 3];
    for (block, lane) in panels.blocks.iter().flat_map(|block| (0..8).map(move |lane| (block, lane))) {
        let get = |rows: &[[f32; 8]; 3]| DVec3::from_array(rows.map(|row| f64::from(row[lane])));
        let (arm, normal, fin, area) = (
            get(&block.center) - gravity,
            get(&block.normal),
            get(&block.lifting_normal),
            f64::from(block.area[lane]),
        );
        let through = velocity.linear + velocity.angular.cross(arm);
        let closing = normal.dot(through);
        let push = 0.5 * area * closing * closing * if closing > 0.0 { WINDWARD } else { -LEEWARD };
        drag.add_at(
            arm,
            normal * push
                + fin * (0.5 * LIFT_SLOPE * area * (through - normal * closing).length() * fin.dot(through)),
        );
        rub.add_at(arm, through * (area * through.length()));
        momentum.add_at(arm, normal * (closing * f64::from(block.carried[lane])));
    }
    let simd = fearless_simd::Fallback::new();
    let six = |pair: Pair| super::spatial::Six::gather(simd, [pair; crate::wide::MOST_LANES]);
    let wetted = super::drag::Wetted::gather(
        simd,
        &[resistance(panels, &motion, None); crate::wide::MOST_LANES],
        false,
    );
    for (damper, expected) in
        [(wetted.pressure, six(drag)), (wetted.friction, six(rub)), (wetted.added, six(momentum))]
    {
        let error = damper.force(six(velocity)) + expected;
        assert!(error.dot(error).lane(0) < 1e-10 * expected.dot(expected).lane(0));
    }
}
