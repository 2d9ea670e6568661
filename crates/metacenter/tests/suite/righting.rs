use crate::rest::{at_ratio, energy};
use crate::support::*;
use glam::DVec3;
use metacenter::{Axis, Body, Dimension, Fluid, RightingCurve, Shape, Trim, solid};
use proptest::prelude::*;

const WATER: Fluid = Fluid::FRESH_WATER;

pub fn curve<D: Dimension>(
    body: &Body<D>,
    degrees: impl IntoIterator<Item = i32>,
    trim: Trim,
) -> RightingCurve {
    body.righting_curve_in(
        WATER,
        &degrees.into_iter().map(|angle| f64::from(angle).to_radians()).collect::<Vec<_>>(),
        trim,
    )
    .unwrap()
}

fn arms(curve: &RightingCurve) -> Vec<f64> {
    curve.points.iter().map(|point| point.gz).collect()
}

fn barge(draft: f64, kg: f64) -> solid::Body {
    let hull = cuboid([100.0, 10.0, 20.0], [0.0, 5.0, 0.0]);
    Body::with_mass(hull, 2e6 * draft).unwrap().with_center_of_gravity([0.0, kg, 0.0]).unwrap()
}

#[test]
fn deep_box_has_its_curve_in_2d_and_3d_and_to_both_sides() {
    let (angles, expected) = (
        [10, 20, 30, 40, 50, 55, 60, 90],
        [0.38749, 0.57253, 0.47372, 0.28439, 0.06782, -0.04397, -0.16984, -1.0],
    );
    let section = at_ratio(Shape::rectangle([20.0, 10.0]), 0.8).with_center_of_gravity([0.0, 1.0]).unwrap();
    for side in [1, -1] {
        let heels = angles.map(|angle| angle * side);
        for found in [
            curve(&barge(8.0, 6.0), heels, Trim::Free),
            curve(&barge(8.0, 6.0), heels, Trim::Fixed),
            curve(&section, heels, Trim::Free),
        ] {
            near_all(arms(&found), expected.map(|gz| gz * f64::from(side)), 1e-5);
            near(found.vanishing.unwrap().heel.to_degrees(), 53.113 * f64::from(side), 1e-3);
        }
    }
}

#[test]
fn wall_sided_curve_and_its_loll_follow_the_closed_form() {
    let (gm, bm) = (-1.0 / 3.0, 20.0 / 3.0);
    let found = curve(&barge(5.0, 9.5), 0..=26, Trim::Free);
    for point in &found.points {
        let (sin, cos) = point.heel.sin_cos();
        near(point.gz, sin * (gm + 0.5 * bm * (sin / cos).powi(2)), 1e-8);
        near(point.area, gm * (1.0 - cos) + 0.5 * bm * (cos + 1.0 / cos - 2.0), 1e-8);
    }
    near_all([found.gm, found.loll_angle.unwrap()], [gm, 0.1f64.sqrt().atan()], 1e-8);
}

#[test]
fn features_do_not_depend_on_the_points_asked_for() {
    let (coarse, fine) =
        (curve(&barge(8.0, 6.0), [7], Trim::Free), curve(&barge(8.0, 6.0), 0..=60, Trim::Free));
    assert_eq!((coarse.maximum, coarse.vanishing), (fine.maximum, fine.vanishing));
    let (peak, highest_point) = (coarse.maximum.unwrap().gz, arms(&fine).into_iter().fold(0.0, f64::max));
    assert!(peak >= highest_point && peak < highest_point + 1e-3);
}

#[test]
fn body_wholly_under_water_rights_as_a_pendulum() {
    let submarine = at_ratio(Shape::capsule(1.0, 2.0), 1.0).with_center_of_gravity([0.0, -0.2, 0.0]).unwrap();
    let found = curve(&submarine, (-180..=180).step_by(15), Trim::Free);
    found.points.iter().for_each(|point| near(point.gz, 0.2 * point.heel.sin(), 1e-10));
    near_all(
        [found.maximum.unwrap().heel.to_degrees(), found.vanishing.unwrap().heel.to_degrees()],
        [90.0, 180.0],
        1e-4,
    );
}

#[test]
fn catamaran_flies_a_hull_and_turns_turtle() {
    let hulls = [-3.0, 3.0].map(|z| cuboid([12.0, 1.0, 1.0], [0.0, 0.0, z]));
    let boat = at_ratio(Shape::compound(&hulls), 0.25).with_center_of_gravity([0.2, 0.0, 0.0]).unwrap();
    // On one square hull, half under and at 45°, B is right below that hull's axis.
    near_all(
        arms(&curve(&boat, [45, 90, 135, 180], Trim::Free)),
        [4.5f64.sqrt(), 0.0, -4.5f64.sqrt(), 0.0],
        1e-8,
    );
}

#[test]
fn criteria_take_the_worse_side() {
    let actuals = |body: solid::Body| {
        body.imo_criteria_in(WATER, Trim::Free)
            .unwrap()
            .iter()
            .map(|criterion| (criterion.actual, criterion.pass))
            .collect::<Vec<_>>()
    };
    let centered = actuals(barge(8.0, 6.0));
    assert_eq!(
        centered.iter().map(|criterion| criterion.1).collect::<Vec<_>>(),
        [true, true, true, true, false, true]
    );
    near_all([centered[3].0, centered[5].0], [0.47372, 4.0 + 400.0 / 96.0 - 6.0], 1e-5);
    for side in [0.1, -0.1] {
        near(
            actuals(barge(8.0, 6.0).with_center_of_gravity([0.0, 6.0, side]).unwrap())[0].0,
            centered[0].0 - 0.05,
            1e-8,
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn area_under_a_fixed_trim_curve_is_the_rise_in_energy(shape in solid_shape(), ratio in 0.05..0.95, offset in [-0.1..0.1, -0.1..0.1, -0.1..0.1], end in -3.1..3.1) {
        let shape = shape.with_axes(Axis::Y, Some(Axis::X));
        let body = at_ratio(shape, ratio).with_center_of_gravity(offset).unwrap();
        let heels: Vec<f64> = (0..=2000).map(|step| end * f64::from(step) / 2000.0).collect();
        let points = body.righting_curve_in(WATER, &heels, Trim::Fixed).unwrap().points;
        let summed: f64 = points.windows(2).map(|pair| 0.5 * (pair[0].gz + pair[1].gz) * end / 2000.0).sum();
        let (sin, cos) = points[0].trim.sin_cos();
        let up = |heel: f64| DVec3::new(-sin, cos * heel.cos(), -cos * heel.sin());
        near(summed * cos, energy(&body, up(end)) - energy(&body, up(0.0)), 1e-5);
        near(points[2000].area, summed, 1e-5);
    }

    #[test]
    fn free_trim_curve_converges_all_the_way_round(shape in solid_shape(), ratio in 0.01..0.99, offset in [-0.1..0.1, -0.1..0.1, -0.1..0.1]) {
        let body = at_ratio(shape.with_axes(Axis::Y, Some(Axis::X)), ratio).with_center_of_gravity(offset).unwrap();
        for point in curve(&body, (-180..=180).step_by(40), Trim::Free).points {
            let at = |trim: f64| energy(&body, DVec3::new(-trim.sin(), trim.cos() * point.heel.cos(), -trim.cos() * point.heel.sin()));
            near((at(point.trim + 1e-5) - at(point.trim - 1e-5)) / 2e-5, 0.0, 1e-6);
        }
    }
}
