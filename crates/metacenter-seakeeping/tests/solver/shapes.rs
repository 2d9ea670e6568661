//! Any shape, however it is put together, and what is refused.

use crate::support::{barge, hull, near, solver, solver_with};
use metacenter::{Axis, Body, Dimension, Shape, Water};
use metacenter_seakeeping::{Error, Solver, SolverOptions, Warning};
use std::f64::consts::{FRAC_PI_2, TAU};

/// A + iB/ω of both, within this share of the geometric mean of the diagonals, and their motions within twice that.
#[track_caller]
fn alike<D: Dimension>(first: &Solver<D>, second: &Solver<D>, period: f64, share: f64) {
    let heading = if D::PLANAR { FRAC_PI_2 } else { 2.2 };
    let [(a, moves), (b, others)] = [first, second].map(|solver| {
        let found = solver.coefficients(&[period], &[heading]).unwrap().remove(0);
        let motions = solver.motions(&found).unwrap()[0];
        (found, motions.map(|mode| nalgebra::Complex::from_polar(mode.amplitude, mode.phase)))
    });
    let per_frequency = period / TAU;
    let size = |mode: usize| a.added_mass[mode][mode].hypot(a.damping[mode][mode] * per_frequency);
    for (i, j) in (0..6).flat_map(|i| (0..6).map(move |j| (i, j))) {
        let apart = (a.added_mass[i][j] - b.added_mass[i][j])
            .hypot((a.damping[i][j] - b.damping[i][j]) * per_frequency);
        assert!(apart <= share * (size(i) * size(j)).sqrt(), "{i}, {j}: {a:?} and {b:?}");
    }
    assert!(
        moves.iter().zip(others).all(|(a, b)| (a - b).norm() <= 2.0 * share * a.norm() + 1e-4),
        "{moves:?} and {others:?}"
    );
}

#[test]
fn symmetry_changes_nothing() {
    alike(&solver(&barge()), &solver_with(&barge(), |options| options.use_symmetry = false), 1.8, 0.01);
    let section = Body::with_density(Shape::rectangle([2.0, 1.0]).unwrap(), 500.0).unwrap();
    alike(&solver(&section), &solver_with(&section, |options| options.use_symmetry = false), 1.8, 0.01);
}

#[test]
fn a_prism_of_five_sides_is_not_taken_for_symmetric_fore_and_aft() {
    let corner =
        |index: u32, y: f64| [(TAU * f64::from(index) / 5.0).cos(), y, -(TAU * f64::from(index) / 5.0).sin()];
    let vertices: Vec<_> =
        (0..10).map(|index| corner(index % 5, if index < 5 { -0.3 } else { 0.3 })).collect();
    let walls = (0..5).flat_map(|at| [[at, (at + 1) % 5, at + 5], [(at + 1) % 5, (at + 1) % 5 + 5, at + 5]]);
    let triangles: Vec<_> =
        walls.chain((1..4).flat_map(|at| [[0, at + 1, at], [5, at + 5, at + 6]])).collect();
    let body = Body::with_density(Shape::mesh(&vertices, &triangles).unwrap(), 500.0).unwrap();
    alike(&solver(&body), &solver_with(&body, |options| options.use_symmetry = false), 1.1, 0.025);
}

#[test]
fn a_shape_is_the_same_far_from_the_origin_and_with_z_up() {
    let moved = Shape::cuboid([2.0, 4.0, 1.0]).unwrap().translated([3e3, -7e3, 50.0]).unwrap();
    let body = Body::with_mass(moved.with_axes(Axis::Z, None).unwrap(), 4000.0).unwrap();
    alike(&solver(&barge()), &solver(&body), 1.8, 0.001);
}

#[test]
fn parts_that_touch_are_one_hull() {
    let block = |size: [f64; 3], at: [f64; 3]| Shape::cuboid(size).unwrap().translated(at).unwrap();
    let blocks = [
        block([1.0, 1.0, 2.0], [-1.5, 0.0, 0.0]),
        block([3.0, 0.3, 2.0], [0.5, -0.35, 0.0]),
        block([3.0, 0.7, 2.0], [0.5, 0.15, 0.0]),
    ];
    let body = Body::with_mass(Shape::compound(&blocks).unwrap(), 4000.0).unwrap();
    alike(&solver(&barge()), &solver(&body), 1.8, 0.03);

    let strip = |width: f64, x: f64| Shape::rectangle([width, 1.0]).unwrap().translated([x, 0.0]).unwrap();
    let [whole, parts] = [strip(2.0, 0.0), Shape::compound(&[strip(0.5, -0.75), strip(1.5, 0.25)]).unwrap()];
    let [whole, parts] = [whole, parts].map(|shape| solver(&Body::with_mass(shape, 1000.0).unwrap()));
    alike(&whole, &parts, 1.8, 0.01);
}

#[test]
fn a_dry_open_boat_meets_the_water_as_a_solid_one() {
    let rim = [
        [1.0, 0.5],
        [0.9, 0.5],
        [0.9, -0.4],
        [-0.9, -0.4],
        [-0.9, 0.5],
        [-1.0, 0.5],
        [-1.0, -0.5],
        [1.0, -0.5],
    ];
    let [open, solid] = [Shape::polygon(&rim), Shape::rectangle([2.0, 1.0])].map(|shape| {
        let body = Body::with_mass(shape.unwrap(), 1000.0).unwrap();
        solver(&body.with_center_of_gravity([0.0; 2]).unwrap().with_gyradii(0.7).unwrap())
    });
    alike(&open, &solid, 1.8, 1e-3);
    assert!(open.wave_model().unwrap().fit_error() < 0.02);
}

#[test]
fn a_log_that_is_unstable_upright_is_solved_on_its_corner() {
    let log = Body::with_density(Shape::rectangle([1.0, 1.0]).unwrap(), 500.0).unwrap();
    // With its image it is a square, which carries 1.1885 times its own volume of water whichever way it moves.
    near(solver(&log).added_mass_infinite()[2][2], 500.0 * 1.1885, 0.01);
    near(solver(&log).stiffness()[2][2], 9810.0 * 2.0_f64.sqrt(), 1e-6);
}

#[test]
fn a_mode_with_no_stiffness_has_no_period() {
    let ball = solver(&Body::with_density(Shape::sphere(1.0).unwrap(), 300.0).unwrap());
    let natural = ball.natural().unwrap();
    assert!(natural.heave.is_some() && natural.roll.is_none() && natural.pitch.is_none());
    assert!(ball.wave_model().unwrap().fit_error() < 0.05);
}

#[test]
fn the_estimate_of_the_error_is_of_the_right_size() {
    let [rough, fine] = [150, 2400].map(|panels| {
        solver_with(&barge(), |options| options.panels = Some(panels))
            .coefficients(&[1.5, 2.2, 4.0], &[])
            .unwrap()
    });
    for (rough, fine) in rough.iter().zip(fine) {
        let error = |mode: usize| (rough.added_mass[mode][mode] / fine.added_mass[mode][mode] - 1.0).abs();
        let worst = (2..6).map(error).fold(0.0, f64::max);
        assert!(
            worst < rough.error && rough.error < 0.15 && fine.error < 0.3 * rough.error,
            "{worst} {}",
            rough.error
        );
    }
}

#[test]
fn short_waves_and_a_depth_are_pointed_out() {
    let solver =
        Solver::new(&barge(), &Water::default().with_depth(3.0).unwrap(), SolverOptions::default()).unwrap();
    assert!(matches!(solver.warnings(), [Warning::Depth { depth: 3.0, .. }]));
    // 500 panels on 14 m² have sides of 0.167 m, and a wave 1 m long has a period of 0.8 s.
    let rows = solver.coefficients(&[0.05, 0.75, 0.85], &[1.0]).unwrap();
    assert_eq!(rows.iter().map(|row| row.is_too_short).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn bad_input_is_refused_by_name() {
    let refusal = |density: f64, change: fn(&mut SolverOptions)| {
        let mut options = SolverOptions::default();
        change(&mut options);
        let body = Body::with_density(barge().shape().clone(), density).unwrap();
        Solver::new(&body, &Water::default(), options).unwrap_err()
    };
    assert!(matches!(refusal(1500.0, |_| ()), Error::Body(metacenter::Error::Sinks { .. })));
    assert_eq!(refusal(1000.0, |_| ()), Error::Hovers);
    assert!(
        refusal(500.0, |options| options.panels = Some(1 << 30)).to_string().contains("between 20 and 5000")
    );
    assert!(refusal(500.0, |options| options.least_damping = f64::NAN).to_string().contains("least damping"));
    let solid = solver(&barge());
    for period in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-30, 1e30] {
        assert!(solid.coefficients(&[period], &[0.0]).unwrap_err().to_string().contains("a period"));
    }
    assert!(solid.coefficients(&[2.0], &[f64::NAN]).unwrap_err().to_string().contains("a heading"));
    let ripples = metacenter::SeaState::new(0.01, 0.3).unwrap();
    assert!(solid.in_sea(&ripples, &[0.0], [0.0; 3]).unwrap_err().to_string().contains("too short"));
    let section = solver(&Body::with_density(Shape::circle(1.0).unwrap(), 500.0).unwrap());
    assert!(section.coefficients(&[2.0], &[0.0]).unwrap_err().to_string().contains("90 or 270"));
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]
    #[test]
    fn any_primitive_at_any_density_has_a_period_and_a_model(
        kind in 0..4, size in proptest::array::uniform3(0.2..3.0), density in 0.0..2.998_f64,
    ) {
        let [a, b, _] = size;
        let shape = match kind {
            0 => Shape::cuboid(size),
            1 => Shape::cylinder(a, b),
            2 => Shape::capsule(a, b),
            _ => Shape::cone(a, b),
        };
        let body = Body::with_density(shape.unwrap(), 10_f64.powf(density)).unwrap();
        let solver = solver_with(&body, |options| options.panels = Some(150));
        let dry = TAU * (body.mass() / solver.stiffness()[2][2]).sqrt();
        let heave = solver.natural().unwrap().heave.unwrap();
        let fit = solver.wave_model().unwrap().fit_error();
        assert!(heave.period > dry && heave.damping_ratio < 1.0 && fit < 0.1);
    }
}

#[test]
#[ignore = "needs the reference hulls in METACENTER_SHARED"]
fn real_meshes_are_solved_as_they_are() {
    let hulls = [
        ("dtmb5415.stl", Axis::Z, 400.0),
        ("dave_cheetah.obj", Axis::Z, 300.0),
        ("duck.glb", Axis::Y, 300.0),
        ("3DBenchy.3mf", Axis::Z, 400.0),
        ("kenney_canoe.glb", Axis::Y, 400.0),
        ("kenney_boat_large.obj", Axis::Y, 400.0),
        ("ship_light.gltf", Axis::Y, 300.0),
        ("wamv_base.stl", Axis::Z, 200.0),
    ];
    for (name, up, density) in hulls {
        let body = Body::with_density(hull(name, up), density).unwrap();
        let solver = solver(&body);
        let period = solver.natural().unwrap().heave.unwrap().period;
        let error = solver.coefficients(&[period], &[]).unwrap()[0].error;
        assert!((450..560).contains(&solver.panels()) && error < 0.2, "{name}");
        // The WAM-V's slender hulls lie far apart, and the water between them has more resonances than the fit has
        // terms. The model has to say so.
        assert_eq!(solver.wave_model().unwrap().fit_error() < 0.15, name != "wamv_base.stl", "{name}");
    }
}
