use crate::rest::{assert_is_a_minimum, at_ratio};
use crate::support::*;
use metacenter::{Dimension, Error, Fluid, Rest, Shape, Stability};
use proptest::prelude::*;

const WATER: Fluid = Fluid::FRESH_WATER;

fn all<D: Dimension>(shape: Result<Shape<D>, Error>, ratio: f64) -> Vec<Rest<D>> {
    at_ratio(shape, ratio).all_rests_in(WATER).unwrap()
}

#[test]
fn triangle_has_three_or_six_rests() {
    let skewed = [-134.4775, -105.5225, -14.4775, 14.4775, 105.5225, 134.4775];
    for (ratio, expected) in [(0.2, &[-120.0, 0.0, 120.0][..]), (0.45, &skewed), (0.8, &[-60.0, 60.0, 180.0])]
    {
        let rests = all(Shape::polygon(&[[-0.5, 0.0], [0.5, 0.0], [0.0, 0.75f64.sqrt()]]), ratio);
        let mut heels: Vec<_> = rests.iter().map(|rest| rest.heel.to_degrees()).collect();
        heels.sort_by(f64::total_cmp);
        near_all(heels, expected, 1e-3);
    }
}

#[test]
fn l_shape_has_two_rests() {
    let shape = Shape::polygon(&[[0.0, 0.0], [2.0, 0.0], [2.0, 0.5], [0.5, 0.5], [0.5, 1.5], [0.0, 1.5]]);
    let mut turns: Vec<_> =
        all(shape, 0.7).iter().map(|rest| (-rest.heel.to_degrees()).rem_euclid(360.0)).collect();
    turns.sort_by(f64::total_cmp);
    near_all(turns, [29.7907, 192.4727], 1e-3);
}

#[test]
fn cube_rests_on_faces_then_on_both_then_on_corners() {
    for (ratio, faces, corners) in [
        (0.1, 6, 0),
        (0.165, 6, 0),
        (0.168, 6, 8),
        (0.17, 6, 8),
        (0.175, 6, 8),
        (0.18, 6, 8),
        (0.2, 6, 8),
        (0.24, 0, 8),
        (0.5, 0, 8),
    ] {
        let rests = all(Shape::cuboid([1.0; 3]), ratio);
        let with = |largest: f64| {
            rests
                .iter()
                .filter(|rest| {
                    (rest.up.iter().fold(0.0, |most: f64, x| most.max(x.abs())) - largest).abs() < 1e-6
                })
                .count()
        };
        assert_eq!(
            (with(1.0), with(3f64.sqrt().recip()), rests.len()),
            (faces, corners, faces + corners),
            "at {ratio}"
        );
    }
}

fn tetrahedron(corners: [[f64; 3]; 4]) -> Result<metacenter::solid::Shape, Error> {
    let faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [0, 3, 2]];
    Shape::mesh(&corners, &faces).or_else(|_| Shape::mesh(&corners, &faces.map(|[a, b, c]| [a, c, b])))
}

#[test]
fn very_light_tetrahedron_rests_on_a_face_that_barely_holds_it() {
    let rests = all(tetrahedron([[6.0, 8.0, 8.0], [8.0, 8.0, 8.0], [2.0, 8.0, 2.0], [2.0, 1.0, 2.0]]), 0.002);
    assert_eq!(rests.len(), 3);
    near_all(rests[2].up, [0.0, -1.0, 0.0024], 2e-4);
}

#[test]
fn sliver_that_barely_wets_has_no_rest_part_way_down_a_slope() {
    let sliver =
        tetrahedron([[-2.67, 3.77, -2.54], [1.58, -2.2, 1.43], [-3.36, 4.65, -3.45], [2.19, -3.39, 2.25]]);
    let rests = all(sliver, 1e-5);
    // So light, it lies on its faces as it would on a table.
    assert!((2..=4).contains(&rests.len()) && rests.iter().all(|rest| rest.gm > 10.0), "{rests:?}");
}

#[test]
fn a_neutral_family_is_reported_once() {
    assert_eq!(all(Shape::circle(1.0), 0.4).len(), 1);
    let cases = [
        (Shape::sphere(1.0), 0.4, 1),
        (Shape::cylinder(0.5, 4.0), 0.6, 1),
        (Shape::capsule(0.5, 1.0), 0.3, 1),
        (Shape::cuboid([1.0; 3]), 0.22, 6),
    ];
    for (shape, ratio, families) in cases {
        assert_eq!(
            all(shape, ratio).iter().filter(|rest| rest.stability == Stability::Neutral).count(),
            families,
            "at {ratio}"
        );
    }
}

#[test]
fn tipping_angle_reaches_the_nearest_ridge() {
    let square = at_ratio(Shape::rectangle([1.0, 1.0]), 0.5);
    near(square.tipping_angle_in(WATER, &square.rest_in(WATER).unwrap()).unwrap().to_degrees(), 45.0, 1e-6);
    let barge = metacenter::Body::with_mass(cuboid([100.0, 10.0, 20.0], [0.0, 5.0, 0.0]), 1.6e7)
        .unwrap()
        .with_center_of_gravity([0.0, 6.0, 0.0])
        .unwrap();
    near(barge.tipping_angle_in(WATER, &barge.rest_in(WATER).unwrap()).unwrap().to_degrees(), 53.113, 1e-3);
    let buoy = at_ratio(Shape::sphere(1.0), 0.5).with_center_of_gravity([0.0, -0.3, 0.0]).unwrap();
    assert_eq!(buoy.tipping_angle_in(WATER, &buoy.rest_in(WATER).unwrap()), Ok(std::f64::consts::PI));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn all_rests_are_distinct_ranked_minima(shape in solid_shape(), ratio in 0.03..0.97) {
        let body = at_ratio(Ok(shape), ratio);
        let rests = body.all_rests_in(WATER).unwrap();
        prop_assert!((1..=24).contains(&rests.len()), "{} rests", rests.len());
        for (index, rest) in rests.iter().enumerate() {
            assert_is_a_minimum(&body, rest);
            prop_assert!(rests[..index].iter().all(|other| other.bg <= rest.bg + 1e-9 && glam::DVec3::from(other.up).distance(rest.up.into()) > 1e-3));
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn light_body_has_the_same_rests_however_it_is_turned(corners in prop::array::uniform4([0.0..9.0, 0.0..9.0, 0.0..9.0]), ratio in 0.001..0.03, turn in [-1.0..1.0, -1.0..1.0, -1.0..1.0, 0.1..1.0]) {
        let shape = tetrahedron(corners).unwrap();
        let energies = |shape| all(shape, ratio).iter().map(|rest| rest.bg).collect::<Vec<_>>();
        near_all(energies(shape.rotated(turn)), energies(Ok(shape)), 1e-7);
    }
}
