//! What a shape's proportions say about the water that it drags along, by way of the ellipsoid with the
//! same second moments, whose potential flow is known (Lamb, Hydrodynamics, §114): theory.md, equation 13.

use crate::math::Real;
use crate::math::quadrature::NODES;
use glam::DVec3;
use std::f64::consts::{FRAC_PI_2, PI};

/// In its own axes.
pub(super) struct Ellipsoid {
    /// For each axis, the thickness of the layer of water that a face looking along it carries: the
    /// ellipsoid's added mass that way, over ρ·∫n² dA.
    pub layers: DVec3,
    /// For each axis, the share of a face's normal that makes lift: none along the most streamlined.
    pub lift_shares: DVec3,
    /// The middle one of its three diameters; in 2D, the lesser of two.
    pub breadth: f64,
    /// Half the sides of the box with the same second moments; in 2D, one along z.
    pub half_box: DVec3,
}

impl Ellipsoid {
    pub fn new(variances: DVec3, is_planar: bool) -> Self {
        let mut radii = if is_planar { variances.with_z(0.0) * 4.0 } else { variances * 5.0 }.map(f64::sqrt);
        let longest = radii.max_element();
        radii = radii.max(DVec3::splat(1e-4 * longest)) / longest;
        let (layers, breadth, shadows) = if is_planar {
            (layers_of_ellipse(radii), radii.x.min(radii.y), DVec3::new(radii.y, radii.x, 1.0))
        } else {
            (layers_of_ellipsoid(radii), radii.element_sum() - 1.0 - radii.min_element(), radii.recip())
        };
        let lift_shares = shadows.map(|shadow| lifting(shadows.min_element() / shadow).sqrt());
        let half_box = if is_planar {
            (radii * longest * 0.75_f64.sqrt()).with_z(1.0)
        } else {
            radii * longest * 0.6_f64.sqrt()
        };
        Self { half_box, layers: layers * longest, lift_shares, breadth: 2.0 * breadth * longest }
    }
}

/// The square of an axis's lift share, from the least shadow over that along the axis.
#[inline(always)]
pub(super) fn lifting<R: Real>(shadow_ratio: R) -> R {
    (-shadow_ratio + (1.0 - 1e-6)).max(0.0)
}

/// Quarter-circle samples that crowd toward both ends: weight, sine and cosine.
fn quarter() -> impl Iterator<Item = (f64, f64, f64)> + Clone {
    let sample = |node: &crate::math::quadrature::Node| {
        (2.0 * FRAC_PI_2 * node.weight, libm::sin(FRAC_PI_2 * node.at), libm::sin(FRAC_PI_2 * node.rest))
    };
    NODES.iter().step_by(2).map(sample)
}

fn layers_of_ellipse(radii: DVec3) -> DVec3 {
    let facing = |(weight, sin, cos): (f64, f64, f64)| {
        let normal = DVec3::new(radii.y * cos, radii.x * sin, 0.0);
        normal * normal * (4.0 * weight / normal.length())
    };
    let facing: DVec3 = quarter().map(facing).sum();
    DVec3::new(PI * radii.y * radii.y / facing.x, PI * radii.x * radii.x / facing.y, 0.0)
}

fn layers_of_ellipsoid(radii: DVec3) -> DVec3 {
    let samples: Vec<_> = quarter().collect();
    let (mut facing, mut demagnetizing) = (DVec3::ZERO, DVec3::ZERO);
    for &(weight, sin, cos) in &samples {
        for &(other_weight, other_sin, other_cos) in &samples {
            let (normal, patch) = (
                DVec3::new(sin * other_cos, sin * other_sin, cos) / radii,
                8.0 * weight * other_weight * sin,
            );
            facing += normal * normal * (patch * radii.element_product() / normal.length());
            demagnetizing += normal * normal * (patch / normal.length_squared());
        }
    }
    // Lamb's α/2, β/2 and γ/2, which sum to one; the coefficient of added mass is α / (2 − α).
    let others = DVec3::new(
        demagnetizing.y + demagnetizing.z,
        demagnetizing.z + demagnetizing.x,
        demagnetizing.x + demagnetizing.y,
    );
    demagnetizing / others * (4.0 / 3.0 * PI * radii.element_product()) / facing
}

#[test]
fn layers_give_the_added_mass_of_a_sphere_a_disc_and_a_cylinder() {
    assert!(layers_of_ellipsoid(DVec3::ONE).abs_diff_eq(DVec3::splat(0.5), 1e-6));
    assert!((layers_of_ellipsoid(DVec3::new(1.0, 1e-3, 1.0)).y * 2.0 * PI - 8.0 / 3.0).abs() < 0.01);
    assert!(layers_of_ellipse(DVec3::ONE).abs_diff_eq(DVec3::new(1.0, 1.0, 0.0), 1e-6));
}
