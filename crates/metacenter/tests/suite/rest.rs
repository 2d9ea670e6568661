use crate::support::*;
use glam::DVec3;
use metacenter::{Body, Dimension, Embed, Error, Fluid, Outcome, Plane, Rest, Shape, Stability};
use proptest::prelude::*;

const WATER: Fluid = Fluid::FRESH_WATER;

pub fn at_ratio<D: Dimension>(shape: Result<Shape<D>, Error>, ratio: f64) -> Body<D> {
    Body::with_density(shape.unwrap(), 1000.0 * ratio).unwrap()
}

fn square(ratio: f64) -> Rest<metacenter::Planar> {
    at_ratio(Shape::rectangle([1.0, 1.0]), ratio).rest_in(WATER).unwrap()
}

#[test]
fn ice_shows_a_tenth_in_the_sea() {
    let rest = at_ratio(Shape::cuboid([3.0, 1.0, 2.0]), 0.917).rest_in(Fluid::SEA_WATER).unwrap();
    near(rest.submerged_fraction, 0.894634, 5e-7);
}

#[test]
fn plank_lies_flat() {
    let rest = at_ratio(Shape::rectangle([4.0, 0.5]), 0.5).rest_in(WATER).unwrap();
    near_all([rest.tilt, rest.draft.unwrap(), rest.gm], [0.0, 0.25, 16.0 / 3.0 - 0.125], 1e-12);
}

#[test]
fn half_dense_square_rests_on_its_corner() {
    near(at_ratio(Shape::rectangle([1.0, 1.0]), 0.5).upright_gm_in(WATER).unwrap(), -1.0 / 12.0, 1e-14);
    near(square(0.5).heel.to_degrees(), 45.0, 1e-3);
}

#[test]
fn square_turns_with_its_density() {
    for ratio in [0.1, 0.2, 0.8, 0.917] {
        assert_eq!(square(ratio).heel, 0.0);
    }
    for (ratio, heel) in
        [(0.22, 13.6749), (0.24, 23.4855), (0.25, 26.5651), (0.26, 29.6305), (0.28, 41.1859), (0.3, 45.0)]
    {
        near_all([ratio, 1.0 - ratio].map(|ratio| square(ratio).heel.to_degrees()), [heel; 2], 1e-3);
    }
}

#[test]
fn half_dense_cube_passes_edge_up_and_rests_corner_up() {
    let cube = Shape::cuboid([1.0; 3]).unwrap();
    for shape in [from_mesh(&cube.to_mesh()), cube] {
        let rest = at_ratio(Ok(shape), 0.5).rest_in(WATER).unwrap();
        near(rest.tilt.to_degrees(), 54.7356, 1e-3);
        near(rest.bg, 0.2345485, 5e-8);
        assert!(rest.heel > 0.0 && rest.stability == Stability::Stable);
    }
}

#[test]
fn cylinder_stands_only_while_it_is_wide_enough() {
    for ratio in [0.1, 0.5, 0.8f64] {
        let critical = (8.0 * ratio * (1.0 - ratio)).sqrt();
        let tilt = |diameter: f64| {
            at_ratio(Shape::cylinder(0.5 * diameter, 1.0), ratio).rest_in(WATER).unwrap().tilt
        };
        assert!(tilt(critical * 1.001) == 0.0 && tilt(critical * 0.999) > 0.001);
    }
}

#[test]
fn sphere_circle_log_and_some_cubes_are_neutral() {
    assert_eq!(at_ratio(Shape::circle(1.0), 0.3).rest_in(WATER).unwrap().stability, Stability::Neutral);
    let cases = [
        (Shape::sphere(1.0), 0.3, 0.0),
        (Shape::cylinder(0.5, 4.0), 0.6, 90.0),
        (Shape::cuboid([1.0; 3]), 0.22, 13.6749),
    ];
    for (shape, ratio, tilt) in cases {
        let rest = at_ratio(shape, ratio).rest_in(WATER).unwrap();
        assert_eq!((rest.stability, rest.gm), (Stability::Neutral, 0.0));
        near(rest.tilt.to_degrees(), tilt, 1e-3);
    }
}

#[test]
fn barge_lists_toward_its_load() {
    for side in [1.0, -1.0] {
        let barge = Body::with_mass(Shape::cuboid([4.0, 1.0, 2.0]).unwrap(), 4000.0).unwrap();
        let rest = barge.with_center_of_gravity([0.0, 0.0, 0.05 * side]).unwrap().rest_in(WATER).unwrap();
        near(rest.heel.to_degrees(), 6.7673 * side, 1e-3);
    }
}

#[test]
fn top_heavy_box_lolls() {
    let hull = Body::with_mass(cuboid([100.0, 10.0, 20.0], [0.0, 5.0, 0.0]), 1e7).unwrap();
    let body = hull.with_center_of_gravity([0.0, 9.5, 0.0]).unwrap();
    near(body.upright_gm_in(WATER).unwrap(), -1.0 / 3.0, 1e-12);
    near(body.rest_in(WATER).unwrap().heel.to_degrees(), 17.5484, 1e-3);
}

#[test]
fn heavy_body_sinks_and_a_hovering_one_hangs_below_its_centre_of_buoyancy() {
    let heavy = at_ratio(Shape::sphere(1.0), 1.001);
    assert!(
        heavy.outcome_in(WATER) == Outcome::Sinks && matches!(heavy.rest_in(WATER), Err(Error::Sinks { .. }))
    );
    let hovering = at_ratio(Shape::cuboid([1.0; 3]), 1.0).with_center_of_gravity([0.0, 0.1, 0.0]).unwrap();
    let rest = hovering.rest_in(WATER).unwrap();
    assert_eq!((hovering.outcome_in(WATER), rest.draft), (Outcome::Neutral, None));
    near_all([rest.tilt.to_degrees(), rest.gm], [180.0, 0.1], 1e-7);
}

/// The height of G above B when afloat with `up` at the sky, by plain bisection.
pub fn energy<D: Dimension>(body: &Body<D>, up: DVec3) -> f64 {
    let cut = |level| body.shape().immerse(&Plane::new(Embed::from_3d(up.to_array()), level).unwrap());
    let (mut low, mut high) = (-200.0, 200.0);
    for _ in 0..62 {
        let middle = 0.5 * (low + high);
        *(if cut(middle).volume * 1000.0 < body.mass() { &mut low } else { &mut high }) = middle;
    }
    let point = |vector: D::Vector| DVec3::from_array(vector.to_3d());
    up.dot(point(body.center_of_gravity()) - point(cut(high).center_of_buoyancy.unwrap()))
}

pub fn assert_is_a_minimum<D: Dimension>(body: &Body<D>, rest: &Rest<D>) {
    let up = DVec3::from_array(rest.up.to_3d());
    near(energy(body, up), rest.bg, 1e-9);
    let (a, b) = if D::PLANAR { (up.cross(DVec3::Z), DVec3::ZERO) } else { up.any_orthonormal_pair() };
    for way in [a, b, a + b, a - b] {
        assert!(
            [1e-3, -1e-3].iter().all(|&by| energy(body, (up + way * by).normalize()) > rest.bg - 1e-10),
            "{rest:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_solid_rest_is_a_minimum_of_energy(shape in solid_shape(), ratio in prop_oneof![0.02..0.98, 0.0005..0.02]) {
        let body = at_ratio(Ok(shape), ratio);
        assert_is_a_minimum(&body, &body.rest_in(WATER).unwrap());
    }

    #[test]
    fn every_planar_rest_is_a_minimum_of_energy(shape in planar_shape(), ratio in 0.001..0.999) {
        let body = at_ratio(Ok(shape), ratio);
        assert_is_a_minimum(&body, &body.rest_in(WATER).unwrap());
    }
}
