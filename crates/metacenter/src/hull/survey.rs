//! The pressure of an uneven surface on a hull (Froude-Krylov): theory.md, equation 7.
//!
//! The head is split into the linear field that fits it best, whose force is exact from one cut of the
//! true shape, and a remainder that is integrated over panels. Panels therefore only err in the
//! remainder, which vanishes as waves grow long or low.

use super::leverage::Leverage;
use super::panel_sum::{Sums, wetted_in_waves};
use super::panels::{Panels, Sampled};
use super::wetted::{Passage, Wetted};
use crate::error::Error;
use crate::law::Waterline;
use crate::law::streamlining::Fairing;
use crate::law::strip::Strip;
use crate::math::{Eight, Mask, Matrix3, Real, Spatial, Vector, each, lanes_in, record};
use crate::water::sampler::Sampler;
use fearless_simd::Simd;
use glam::{DMat3, DVec3};

/// In the body's axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Survey<R> {
    /// Where the linear head is zero.
    pub waterline: Waterline<R>,
    /// The length of its gradient: 1 in still water.
    pub strength: R,
    /// The remainder's force and torque, over ρ·g.
    pub remainder: Spatial<R>,
    /// The volume under the true surface less that under the waterline, and its moment about the centre of gravity.
    pub extra_volume: R,
    pub extra_moment: Vector<R>,
    /// The wet surface's shadow on the level: about the waterplane's area.
    pub shadow: R,
    /// The water's mean velocity over the hull.
    pub mean_flow: Vector<R>,
}
record!(Survey: strength, extra_volume, shadow; waterline, remainder, extra_moment, mean_flow);

/// The surveys of the bodies in the lanes, with the panels of each and the water at them.
#[derive(Clone, Copy)]
pub(crate) struct Surveyed<'a, R> {
    pub survey: &'a Survey<R>,
    pub panels: &'a [Option<&'a Panels>],
    pub sampled: &'a [Vec<Sampled>],
    pub fairing: Option<&'a Fairing>,
}

impl<R: Real> Surveyed<'_, R> {
    /// Also returns the pressure on a body at rest, and the rigid motion that best fits the water around the hull.
    #[inline(always)]
    pub fn wetted(
        &self,
        passage: &Passage<R>,
        size: R,
        wanted: R::Mask,
    ) -> (Wetted<R>, Spatial<R>, Spatial<R>) {
        let (mut sums, mut leverage) = (Sums::zero(size), Leverage::zero(size));
        for lane in lanes_in(wanted.bits()) {
            if let Some(panels) = self.panels[lane] {
                sums.set_lane(
                    lane,
                    &wetted_in_waves(panels, &passage.lane(lane), &self.sampled[lane], self.fairing),
                );
                leverage.set_lane(lane, &panels.leverage);
            }
        }
        let (mut wetted, flow) = (sums.wetted(), sums.flow(self.survey.mean_flow, size));
        wetted.added_volume = leverage.applied(&wetted.added_volume, passage.center_of_gravity);
        (wetted, sums.push(flow), flow)
    }
}

pub(crate) struct Placement {
    /// From the body's axes to the y-up frame.
    pub rotation: DMat3,
    pub center_of_gravity: Vector<f64>,
    /// The least range of the head across a panel.
    pub sharpest: f64,
    pub is_planar: bool,
    /// How much of the remainder to keep: see [`resolved_share`].
    pub resolved: f64,
}

/// A panel is flat and a wave is not, so panels cannot tell where a body that draws less than the difference is wet.
/// Their errors would paddle it along, and it rides the fitted plane instead. Fitted: light plates stop swimming at
/// between four and eight times that sag.
pub(crate) fn resolved_share(draft: f64, spacing: f64, curvature: f64) -> f64 {
    let sag = curvature * spacing * spacing / 8.0;
    if draft >= 8.0 * sag { 1.0 } else { (draft / (4.0 * sag) - 1.0).max(0.0) }
}

/// Leaves the water at each panel in `sampled`.
#[inline(always)]
pub(crate) fn survey<S: Simd>(
    simd: S,
    panels: &Panels,
    place: &Placement,
    sampler: &mut Sampler,
    sampled: &mut Vec<Sampled>,
) -> Result<Survey<f64>, Error> {
    let like = Eight::new(simd);
    let total = each!(|lanes: Vector<Eight<S>>| lanes.map(each!(|part: &Eight<S>| part.total())));
    let in_plane = DMat3::from_diagonal(DVec3::new(1.0, 1.0, if place.is_planar { 0.0 } else { 1.0 }));
    let to_water = Matrix3::splat(like, &place.rotation.into());
    let to_body = Matrix3::splat(like, &(in_plane * place.rotation.transpose()).into());
    let (zero, center_of_gravity) = (Vector::zero(like), Vector::splat(like, &place.center_of_gravity));

    let (mut arms, mut gradients, mut flows, mut heads) = (zero, zero, zero, like);
    sampled.resize(panels.blocks.len(), Sampled::default());
    for (block, sampled) in panels.blocks.iter().zip(sampled.iter_mut()) {
        let panel = block.load(like, 0);
        let (arm, area) = (panel.center - center_of_gravity, panel.facing_area);
        let water = sampler.at(to_water.times(arm))?;
        let (gradient, velocity) = (to_body.times(water.gradient), to_body.times(water.velocity));
        arms += arm * area;
        gradients += gradient * area;
        flows += velocity * area;
        heads += water.head * area;
        sampled.store(0, &Sampled { head: water.head, depth: water.depth, gradient, velocity });
    }
    let per_area = panels.facing_area.recip();
    let slope = total(gradients) * per_area;
    let (head_at_g, strength) = ((heads.total() - slope.dot(total(arms))) * per_area, slope.length());
    let up = slope * -strength.recip();

    let (fit, normal, sharpest) =
        (Vector::splat(like, &slope), Vector::splat(like, &up), like.splat(place.sharpest));
    let sky = Vector::splat(like, &place.rotation.row(1).into());
    let (mut force, mut torque, mut moment, mut volume, mut shadow) = (zero, zero, zero, like, like);
    for (block, sampled) in panels.blocks.iter().zip(sampled.iter_mut()) {
        let (panel, mut water) = (block.load(like, 0), sampled.load(like, 0));
        let (arm, outward) = (panel.center - center_of_gravity, panel.normal * panel.facing_area);
        let fitted_head = fit.dot(arm) + head_at_g;
        if place.resolved < 1.0 {
            let flattening = 1.0 - place.resolved;
            water.head += (fitted_head - water.head) * flattening;
            water.depth += (fitted_head * strength.recip() - water.depth) * flattening;
            water.gradient += (fit - water.gradient) * flattening;
            sampled.store(0, &water);
        }
        let (lean, fitted_lean) = (panel.covariance.times(water.gradient), panel.covariance.times(fit));
        let (strip, fitted) =
            (Strip::new(lean.dot(water.gradient), sharpest), Strip::new(fitted_lean.dot(fit), sharpest));
        let (mean, fitted_mean) = (strip.mean_head(water.head), fitted.mean_head(fitted_head));
        let first_moment = arm * (mean - fitted_mean) + lean * strip.head_moment(water.head)
            - fitted_lean * fitted.head_moment(fitted_head);
        force += outward * (fitted_mean - mean);
        torque += outward.cross(first_moment);

        // Each panel stands under a column of water, which counts for it or against it.
        let (column, fitted_column) = (strip.mean_head(water.depth), fitted_mean * strength.recip());
        let (real, fitted) = (column * outward.dot(sky), fitted_column * outward.dot(normal));
        volume += fitted - real;
        moment += (arm + normal * (fitted_column * 0.5)) * fitted - (arm + sky * (column * 0.5)) * real;
        shadow = shadow - strip.wet_share(water.head) * outward.dot(sky);
    }
    // A body wholly under, by the sampler's margin, has the same volume under either surface.
    let partly_dry = if sampler.discount > 0.0 { 0.0 } else { 1.0 };
    Ok(Survey {
        waterline: Waterline {
            up,
            level: (head_at_g + sampler.discount) / strength + up.dot(place.center_of_gravity),
        },
        strength,
        remainder: Spatial { linear: total(force), angular: total(torque) },
        extra_volume: volume.total() * partly_dry,
        extra_moment: total(moment) * partly_dry,
        shadow: shadow.total().max(0.0),
        mean_flow: total(flows) * per_area,
    })
}
