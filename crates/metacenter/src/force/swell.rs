//! The pressure of an uneven surface on a hull (Froude-Krylov).
//!
//! The head is split into the linear field that fits it best, whose force is exact from one cut of the
//! true shape, and a remainder that is integrated over panels. Panels therefore only err in the
//! remainder, which vanishes as waves grow long or low.

use super::lump::Pair;
use super::panels::{Panels, Wetting};
use crate::error::Error;
use crate::lanes::{Matrix, Stored, Vectors, load, splat, total};
use crate::shape::cut::Below;
use crate::simd;
use crate::water::lanes::Sampler;
use fearless_simd::{dispatch, f32x8, prelude::*};
use glam::{DMat3, DVec3};

/// The water at a block of panels, in the body's axes.
#[derive(Clone)]
#[repr(align(32))]
pub(crate) struct Sampled {
    pub head: Stored,
    pub gradient: [Stored; 3],
    pub velocity: [Stored; 3],
    depth: Stored,
}

/// In the body's axes.
#[derive(Clone, Copy)]
pub(crate) struct Swell {
    /// Where the linear head is zero.
    pub below: Below,
    /// The length of its gradient: 1 in still water.
    pub strength: f64,
    /// The remainder's force and torque about G, over ρ·g.
    pub remainder: Pair,
    /// The volume under the true surface less that under `below`, and its moment about G.
    pub extra_volume: f64,
    pub extra_moment: DVec3,
    /// The wet surface's shadow on the level: about the waterplane's area.
    pub shadow: f64,
    /// The water's mean velocity over the hull.
    pub flow: DVec3,
}

impl Swell {
    pub const NONE: Self = Self {
        below: Below { up: DVec3::Y, level: 0.0 },
        strength: 1.0,
        remainder: Pair { linear: DVec3::ZERO, angular: DVec3::ZERO },
        extra_volume: 0.0,
        extra_moment: DVec3::ZERO,
        shadow: 0.0,
        flow: DVec3::ZERO,
    };
}

pub(crate) struct Placement {
    /// From the body's axes to the y-up frame.
    pub rotation: DMat3,
    pub gravity: DVec3,
    pub size: f64,
    pub planar: bool,
}

pub(crate) fn survey(
    panels: &Panels,
    place: &Placement,
    sampler: &mut Sampler,
    sampled: &mut Vec<Sampled>,
) -> Result<Swell, Error> {
    dispatch!(simd::level(), simd => survey_with(simd, panels, place, sampler, sampled))
}

#[inline(always)]
fn survey_with<S: Simd>(
    simd: S,
    panels: &Panels,
    place: &Placement,
    sampler: &mut Sampler,
    sampled: &mut Vec<Sampled>,
) -> Result<Swell, Error> {
    let in_plane = DMat3::from_diagonal(DVec3::new(1.0, 1.0, if place.planar { 0.0 } else { 1.0 }));
    let (to_water, to_body) =
        (Matrix::new(place.rotation), Matrix::new(in_plane * place.rotation.transpose()));
    let (zero, gravity) = (Vectors::splat(simd, DVec3::ZERO), Vectors::splat(simd, place.gravity));
    let (mut arms, mut gradients, mut flows, mut heads) = (zero, zero, zero, zero.x);
    sampled.clear();
    for block in &panels.blocks {
        let (arm, area) = (Vectors::load(simd, &block.center) - gravity, load(simd, &block.area));
        let water = sampler.at(simd, to_water.times(arm))?;
        let (gradient, velocity) = (to_body.times(water.gradient), to_body.times(water.velocity));
        (arms, gradients, flows, heads) = (
            arms + arm * area,
            gradients + gradient * area,
            flows + velocity * area,
            heads + water.head * area,
        );
        sampled.push(Sampled {
            head: water.head.to_array(),
            depth: water.depth.to_array(),
            gradient: gradient.store(),
            velocity: velocity.store(),
        });
    }
    let slope = gradients.total() / panels.area;
    let head_at_g = (total(heads) - slope.dot(arms.total())) / panels.area;

    let up = place.rotation.row(1);
    let (linear_gradient, sky, sharpest) =
        (Vectors::splat(simd, slope), Vectors::splat(simd, up), splat(simd, 1e-5 * place.size));
    let (per_strength, normal_of_fit) =
        ((1.0 / slope.length()) as f32, Vectors::splat(simd, -slope.normalize()));
    let (mut force, mut torque, mut moment, mut volume, mut shadow) = (zero, zero, zero, zero.x, zero.x);
    for (block, water) in panels.blocks.iter().zip(sampled.iter()) {
        let arm = Vectors::load(simd, &block.center) - gravity;
        let outward = Vectors::load(simd, &block.normal) * load(simd, &block.area);
        let (head, linear_head) = (load(simd, &water.head), linear_gradient.dot(arm) + head_at_g as f32);
        let actual = block.wetting(simd, head, Vectors::load(simd, &water.gradient), sharpest);
        let linear = block.wetting(simd, linear_head, linear_gradient, sharpest);
        let (mean, linear_mean) = (actual.mean_head(simd, head), linear.mean_head(simd, linear_head));
        let first_moment =
            arm * (mean - linear_mean) + actual.lean * eased(&actual) - linear.lean * eased(&linear);
        force += outward * (linear_mean - mean);
        torque += outward.cross(first_moment);

        // Each panel stands under a column of water, which counts for it or against it.
        let depth = load(simd, &water.depth);
        let (column, linear_column) =
            (actual.under(simd, depth).mean_head(simd, depth), linear_mean * per_strength);
        let (real, fitted) = (column * outward.dot(sky), linear_column * outward.dot(normal_of_fit));
        volume += fitted - real;
        moment +=
            (arm + normal_of_fit * (linear_column * 0.5)) * fitted - (arm + sky * (column * 0.5)) * real;
        shadow -= actual.share * outward.dot(sky);
    }
    let strength = slope.length();
    let normal = -slope / strength;
    // A body wholly under, by the sampler's margin, has the same volume under either surface.
    let partly_dry = if sampler.discount > 0.0 { 0.0 } else { 1.0 };
    Ok(Swell {
        below: Below {
            up: normal,
            level: (head_at_g + sampler.discount) / strength + normal.dot(place.gravity),
        },
        strength,
        remainder: Pair { linear: force.total(), angular: torque.total() },
        extra_volume: total(volume) * partly_dry,
        extra_moment: moment.total() * partly_dry,
        shadow: total(shadow).max(0.0),
        flow: flows.total() / panels.area,
    })
}

/// The first moment of the positive head about a panel's centre, as a multiple of its lean.
#[inline(always)]
fn eased<S: Simd>(wetting: &Wetting<S>) -> f32x8<S> {
    wetting.share * wetting.share * (wetting.share * -2.0 + 3.0)
}
