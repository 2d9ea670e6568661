//! Sums the laws of pressure and of added mass over one body's wet panels, eight at a time. The added mass has yet to
//! be given its [`Leverage`](super::leverage::Leverage), which is quicker for many bodies at once.

use super::panels::{Panel, Panels, Sampled};
use super::wetted::{LEAST_RANGE, Passage, Wetted};
use crate::law::pressure_drag::{form_drag, lift};
use crate::law::streamlining::Fairing;
use crate::law::strip::{Strip, wet_part};
use crate::math::simd::with_simd;
use crate::math::{Eight, Mask, Matrix6, Moments, Real, Spatial, Symmetric3, Vector, each, record, select};
use fearless_simd::Simd;

/// The factor on a matrix's diagonal, so that rounding in `f32` leaves no direction in which it pushes the body on.
const SURPLUS: f64 = 1.0 + 1e-6;

/// A resistance along the normals of panels.
#[derive(Clone, Copy, Default)]
struct AlongNormals<R> {
    /// To the motion of their centres, and to their turning about those.
    matrix: Matrix6<R>,
    turning: Symmetric3<R>,
    /// What the water's own motion makes of `matrix`.
    push: Spatial<R>,
}
record!(AlongNormals: ; matrix, turning, push);

#[derive(Clone, Copy, Default)]
pub(super) struct Sums<R> {
    surface: Moments<R>,
    pressure: AlongNormals<R>,
    added_volume: AlongNormals<R>,
}
record!(Sums: ; surface, pressure, added_volume);

/// What is the same for all of a body's panels.
pub(super) struct Whole<'a, R> {
    pub centroid: Vector<R>,
    pub has_lift: bool,
    pub fairing: Option<&'a Fairing>,
}

/// In water that is flat, and at rest in the frame of the passage.
pub(super) fn wetted(panels: &Panels, passage: &Passage<f64>, fairing: Option<&Fairing>) -> Wetted<f64> {
    with_simd!(up to avx2, simd => sum(simd, panels, passage, None, fairing).wetted())
}

/// With the water as it was sampled at each panel.
pub(super) fn wetted_in_waves(
    panels: &Panels,
    passage: &Passage<f64>,
    sampled: &[Sampled],
    fairing: Option<&Fairing>,
) -> Sums<f64> {
    with_simd!(up to avx2, simd => sum(simd, panels, passage, Some(sampled), fairing))
}

impl<R: Real> Sums<R> {
    #[inline(always)]
    pub fn wetted(&self) -> Wetted<R> {
        let whole = each!(|&AlongNormals { mut matrix, turning, .. }: &AlongNormals<R>| {
            matrix.angular += turning;
            matrix.linear.diagonal = matrix.linear.diagonal * SURPLUS;
            matrix.angular.diagonal = matrix.angular.diagonal * SURPLUS;
            matrix
        });
        Wetted {
            surface: self.surface,
            pressure: whole(&self.pressure),
            added_volume: whole(&self.added_volume),
        }
    }

    /// The rigid motion that best fits the flow of the carried water; in a direction that carries none, the mean flow.
    /// That has a small weight in every direction, which keeps the fit well posed.
    #[inline(always)]
    pub fn flow(&self, mean_flow: Vector<R>, size: R) -> Spatial<R> {
        let (weight, mean_flow, variance) =
            (self.added_volume.matrix.linear.trace() * 1e-4, Spatial::along(mean_flow), size.squared() * 0.5);
        let prior = Moments::of(
            weight,
            Vector::zero(size),
            &Symmetric3::of_diagonal(Vector::new(variance, variance, variance)),
        );
        let fit = (self.added_volume.matrix + prior.matrix())
            .factored()
            .solve(mean_flow * weight + self.added_volume.push);
        select(weight.is_above(0.0), fit, mean_flow)
    }

    /// The pressure on a body at rest.
    #[inline(always)]
    pub fn push(&self, flow: Spatial<R>) -> Spatial<R> {
        Spatial {
            angular: self.pressure.push.angular + self.pressure.turning.times(flow.angular),
            ..self.pressure.push
        }
    }
}

#[inline(always)]
fn sum<S: Simd>(
    simd: S,
    panels: &Panels,
    passage: &Passage<f64>,
    sampled: Option<&[Sampled]>,
    fairing: Option<&Fairing>,
) -> Sums<f64> {
    let like = Eight::new(simd);
    let layer = if panels.is_one_piece { passage.layer } else { passage.layer.unlimited() };
    let stream = fairing.map_or(passage.stream, |fairing| fairing.stream(passage.stream));
    let passage = Passage::splat(like, &Passage { layer, stream, ..*passage });
    let whole =
        Whole { centroid: Vector::splat(like, &panels.centroid.into()), has_lift: panels.has_lift, fairing };
    let mut sums = Sums::zero(like);
    for (index, block) in panels.blocks.iter().enumerate() {
        let panel = block.load(like, 0);
        match sampled {
            Some(sampled) => {
                let water = sampled[index].load(like, 0);
                sums.add(&panel, &passage, &whole, water.head, water.gradient, Some(water.velocity));
            }
            None => {
                let down = -passage.waterline.up;
                sums.add(
                    &panel,
                    &passage,
                    &whole,
                    passage.waterline.level + down.dot(panel.center),
                    down,
                    None,
                );
            }
        }
    }
    // Only waves have use for more than the matrices.
    let (mut eight, mut totals, mut count) = ([like; 8], [[0.0; 8]; 10], 0);
    let list = each!(|sum: &Eight<S>| {
        eight[count % 8] = *sum;
        if count % 8 == 7 {
            totals[count / 8] = Eight::totals(eight);
        }
        count += 1;
    });
    if sampled.is_some() {
        sums.map(list);
    } else {
        Wetted {
            surface: sums.surface,
            pressure: sums.pressure.matrix,
            added_volume: sums.added_volume.matrix,
        }
        .map(list);
    }
    totals[count / 8] = Eight::totals(eight);
    let (totals, mut next) = (totals.as_flattened(), 0);
    let take = each!(|_: &f64| (totals[next], next += 1).0);
    if sampled.is_some() {
        return Sums::default().map(take);
    }
    let Wetted { surface, pressure, added_volume } = Wetted::default().map(take);
    let still = each!(|matrix: Matrix6<f64>| AlongNormals { matrix, ..Default::default() });
    Sums { surface, pressure: still(pressure), added_volume: still(added_volume) }
}

impl<R: Real> AlongNormals<R> {
    #[inline(always)]
    fn add(&mut self, weight: R, motion: Spatial<R>, covariance: Symmetric3<R>, flow: Option<Vector<R>>) {
        self.matrix += Matrix6::square(motion, weight);
        match flow {
            Some(flow) => {
                self.turning += covariance * weight;
                self.push += motion * (weight * motion.linear.dot(flow));
            }
            None => self.matrix.angular += covariance * weight,
        }
    }
}

impl<R: Real> Sums<R> {
    #[inline(always)]
    pub fn add(
        &mut self,
        panel: &Panel<R>,
        passage: &Passage<R>,
        &Whole { centroid, has_lift, fairing }: &Whole<R>,
        head: R,
        gradient: Vector<R>,
        flow: Option<Vector<R>>,
    ) {
        let (Passage { center_of_gravity, velocity, stream, .. }, normal) = (*passage, panel.normal);
        let lean = panel.covariance.times(gradient);
        let strip = Strip::new(lean.dot(gradient), passage.sharpest);
        let share = strip.wet_share(head);
        if !(share * panel.area).is_above(0.0).any() {
            return;
        }
        // The wet part: where it is, its lever, and how each of those spreads.
        let ((middle, loss), to_end) = (wet_part(share), strip.per_range * 3.0);
        let (deep_end, deep_lever) = (lean * to_end, panel.coupling.times(gradient) * to_end);
        let center = panel.center + deep_end * middle;
        let (arm, area) = (center - center_of_gravity, panel.facing_area * share);
        let lever = panel.lever - center_of_gravity.cross(normal) + deep_lever * middle;
        let covariance = panel.lever_covariance - Symmetric3::square(deep_lever, loss);
        self.surface +=
            Moments::of(panel.area * share, arm, &(panel.covariance - Symmetric3::square(deep_end, loss)));
        self.added_volume.add(
            panel.area * share * passage.layer.thickness(panel.layer, normal.dot(passage.waterline.up)),
            Spatial { linear: normal, angular: lever },
            covariance,
            flow,
        );

        let linear = if let Some(flow) = flow { velocity.linear - flow } else { velocity.linear };
        let turning = covariance.times(velocity.angular);
        let range = (turning.dot(velocity.angular).abs() * 3.0 + LEAST_RANGE * LEAST_RANGE).sqrt();
        let (per_range, outward) = (range.recip(), center - centroid);
        let fast_lever = turning * (per_range * 3.0);
        let ahead = stream.leading.dot(outward - normal * normal.dot(outward));
        let forward =
            panel.coupling.times(stream.leading) - deep_lever * (deep_end.dot(stream.leading) * loss);

        let (mut facing, mut fin) = (normal, panel.lifting_normal);
        if let Some(Fairing { pressing, lifting, .. }) = fairing {
            facing = Symmetric3::splat(head, pressing).times(facing);
            fin = Symmetric3::splat(head, lifting).times(fin);
        }
        let closing = normal.dot(linear - stream.wakeless) + lever.dot(velocity.angular);
        let drag = form_drag(closing, range, per_range, ahead);
        let motion =
            Spatial { linear: facing, angular: lever + fast_lever * drag.shift + forward * drag.lead };
        self.pressure.add(
            area * drag.resistance,
            motion,
            covariance + Symmetric3::square(fast_lever, drag.spread),
            flow,
        );
        if has_lift {
            let through = linear + velocity.angular.cross(arm);
            let lift = lift((through - normal * normal.dot(through)).length(), ahead, stream.lift_bias);
            let motion =
                Spatial { linear: fin, angular: arm.cross(fin) + forward * (lift.lead * fin.dot(normal)) };
            self.pressure.add(area * lift.resistance, motion, covariance * fin.length_squared(), flow);
        }
    }
}
