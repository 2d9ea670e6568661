use crate::support::*;
use metacenter::{Body, Fluid, Shape};
use std::f64::consts::PI;

#[test]
fn point_masses_move_the_centre_of_gravity() {
    let barge = Body::with_mass(Shape::cuboid([4.0, 1.0, 2.0]).unwrap(), 3800.0).unwrap();
    let loaded = barge.with_point_mass(200.0, [0.0, 0.0, 1.0]).unwrap();
    near(loaded.rest_in(Fluid::FRESH_WATER).unwrap().heel.to_degrees(), 6.7673, 1e-3);
}

#[test]
fn body_loaded_for_a_waterline_floats_there_with_its_gm() {
    let wedge = Shape::polygon(&[[0.0, 0.0], [3.0, 1.0], [-1.0, 1.0]]).unwrap();
    let body =
        Body::floats_at(wedge, 0.6, Fluid::SEA_WATER).unwrap().with_gm(0.25, Fluid::SEA_WATER).unwrap();
    let rest = body.rest_in(Fluid::SEA_WATER).unwrap();
    near_all([body.mass() / 1025.0, rest.heel, rest.draft.unwrap(), rest.gm], [0.72, 0.0, 0.6, 0.25], 1e-9);
}

#[test]
fn print_weighs_its_wall_and_its_infill() {
    let ring = [(0.03, 0.0), (0.03, 0.04), (0.004, 0.04), (0.004, 0.0)];
    let around = |&(r, y): &(f64, f64)| {
        (0..200)
            .map(move |side| f64::from(side) * PI / 100.0)
            .map(move |angle| [r * angle.sin(), y, r * angle.cos()])
    };
    let at = |i: u32, j: u32| 200 * (i % 4) + j % 200;
    let quad = |i: u32, j: u32| {
        [[at(i, j), at(i, j + 1), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i + 1, j)]]
    };
    let tube = from_mesh(&(
        ring.iter().flat_map(around).collect(),
        (0..800).flat_map(|face| quad(face / 200, face % 200)).collect(),
    ));
    let cases = [
        (Shape::cuboid([0.06, 0.02, 0.03]).unwrap(), 0.056 * 0.016 * 0.026),
        (Shape::sphere(0.02).unwrap(), 4.0 / 3.0 * PI * 0.018f64.powi(3)),
        (tube, PI * (0.028f64.powi(2) - 0.006f64.powi(2)) * 0.036),
        (Shape::cuboid([0.06, 0.003, 0.03]).unwrap(), 0.0),
    ];
    for (shape, core) in cases {
        let expected = 1240.0 * (shape.volume() - 0.9 * core);
        near(Body::printed(shape, 1240.0, 0.002, 0.1).unwrap().mass(), expected, 0.002 * expected);
    }
    let brick = Body::printed(Shape::cuboid([0.04, 0.01, 0.02]).unwrap(), 1240.0, 0.0008, 0.15).unwrap();
    assert_eq!(brick.center_of_gravity(), [0.0; 3]);
    // The core of a cone is a smaller cone about the same inscribed sphere, of radius 1.5.
    let (cone, core) =
        (Body::printed(Shape::cone(3.0, 4.0).unwrap(), 1.0, 0.3, 0.0).unwrap(), 0.8f64.powi(3));
    near(cone.center_of_gravity()[1], (-1.0 + 0.9 * core) / (1.0 - core), 0.005);
}

#[test]
fn form_coefficients_are_those_of_a_half_ellipsoid() {
    let shape = Shape::sphere(1.0).unwrap().scaled([5.0, 0.8, 1.0]).unwrap();
    let row = shape.hydrostatics(0.0, 0.0, 0.0).unwrap();
    let form = shape.form_coefficients(&row, row.draft).unwrap();
    near_all(
        [form.length, form.beam, form.block, form.waterplane, form.midship, form.prismatic.unwrap()],
        [10.0, 2.0, PI / 6.0, PI / 4.0, PI / 4.0, 2.0 / 3.0],
        2e-4,
    );
}
