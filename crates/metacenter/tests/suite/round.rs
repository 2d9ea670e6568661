//! Round shapes against an independent method: a stack of thin discs, and fine polygons.

use crate::support::*;
use metacenter::{Plane, Shape};
use proptest::prelude::*;
use std::f64::consts::{PI, TAU};

/// Volume, its moments in x and y, and the side's wet area, below `a·x + b·y = level`.
fn discs(radius: impl Fn(f64) -> f64, reach: f64, [a, b]: [f64; 2], level: f64) -> [f64; 4] {
    const COUNT: u32 = 40_000;
    let height = |step: f64| -reach * (PI * step / f64::from(COUNT)).cos();
    let mut sums = [0.0; 4];
    for step in (0..COUNT).map(f64::from) {
        let (low, y, high) = (height(step), height(step + 0.5), height(step + 1.0));
        let angle = ((b * y - level) / (a * radius(y))).clamp(-1.0, 1.0).acos();
        let area = radius(y).powi(2) * (angle - angle.sin() * angle.cos());
        sums[0] += area * (high - low);
        sums[1] -= 2.0 / 3.0 * (radius(y) * angle.sin()).powi(3) * (high - low);
        sums[2] += area * y * (high - low);
        sums[3] += 2.0 * angle * radius(y) * (high - low).hypot(radius(high) - radius(low));
    }
    sums
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn round_solids_equal_a_stack_of_discs(kind in 0..3, r in 0.3..1.0f64, h in 0.1..1.0f64, tilt in 0.15..3.0f64, level in -1.0..1.0f64) {
        let (a, b) = tilt.sin_cos();
        let end = |y: f64| {
            let angle = ((b * y - level) / (a * r)).clamp(-1.0, 1.0).acos();
            r * r * (angle - angle.sin() * angle.cos())
        };
        let (shape, expected, ends) = match kind {
            0 => (Shape::cylinder(r, 2.0 * h), discs(|_| r, h, [a, b], level), end(h) + end(-h)),
            1 => (Shape::cone(r, 2.0 * h), discs(|y| 0.5 * r * (1.0 - y / h), h, [a, b], level), end(-h)),
            _ => {
                let radius = |y: f64| (r * r - (y.abs() - h).max(0.0).powi(2)).max(0.0).sqrt();
                (Shape::capsule(r, 2.0 * h), discs(radius, h + r, [a, b], level), 0.0)
            }
        };
        let immersion = shape.unwrap().immerse(&Plane::new([a, b, 0.0], level).unwrap());
        let [x, y, _] = immersion.center_of_buoyancy.unwrap_or_default().map(|at| at * immersion.volume);
        near_all([immersion.volume, x, y], &expected[..3], 2e-8);
        near(immersion.wetted_area, expected[3] + ends, 5e-6);
    }

    #[test]
    fn no_digits_are_lost_as_the_plane_turns_parallel(power in -17.0..-11.0, level in -0.45..0.45f64, capsule in any::<bool>()) {
        let (tiny, r, h) = (10f64.powf(power), 0.5f64, 2.0);
        let shape = if capsule { Shape::capsule(r, h) } else { Shape::cylinder(r, h) }.unwrap();
        let ends = if capsule { 1.0 } else { 0.0 };
        let standing = shape.immerse(&Plane::new([tiny, 1.0, 0.0], level).unwrap());
        near(standing.volume, PI * r * r * (1.0 + level + ends * 2.0 * r / 3.0), 1e-13);
        near(standing.waterplane_moment([1.0, 0.0, 0.0], [1.0, 0.0, 0.0]), PI * r.powi(4) / 4.0, 1e-13);
        let lying = shape.immerse(&Plane::new([1.0, tiny, 0.0], level).unwrap());
        let (angle, draft) = ((-level / r).acos(), r + level);
        near(lying.volume, h * r * r * (angle - angle.sin() * angle.cos()) + ends * PI * draft * draft * (r - draft / 3.0), 1e-13);
        near(lying.waterplane_area, 2.0 * h * r * angle.sin() + ends * PI * (r * r - level * level), 1e-13);
    }

    #[test]
    fn ellipse_equals_a_fine_polygon(a in 0.3..2.0f64, tilt in -PI..PI, level in -1.0..1.0) {
        let points: Vec<_> = (0..20_000).map(|step| TAU * f64::from(step) / 20_000.0).map(|t| [a * t.cos(), t.sin()]).collect();
        let plane = Plane::new([tilt.sin(), tilt.cos()], level).unwrap();
        let [exact, fine] = [Shape::circle(1.0).unwrap().scaled([a, 1.0]), Shape::polygon(&points)].map(|shape| shape.unwrap().immerse(&plane));
        near_all([exact.volume, exact.wetted_area, exact.waterplane_area], [fine.volume, fine.wetted_area, fine.waterplane_area], 1e-6);
    }
}

#[test]
fn spheroid_has_its_closed_form_area() {
    let spheroid = Shape::sphere(1.0).unwrap().scaled([3.0, 1.0, 1.0]).unwrap();
    let eccentricity = (8.0f64 / 9.0).sqrt();
    let area = TAU * (1.0 + 3.0 * eccentricity.asin() / eccentricity);
    let half = spheroid.immerse(&Plane::new([0.3, 0.5, -0.4], 0.0).unwrap());
    near_all([spheroid.surface_area(), 2.0 * half.wetted_area], [area; 2], 1e-6 * area);
    near(half.volume, TAU, 1e-13);
}
