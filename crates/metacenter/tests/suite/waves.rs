//! The water's surface, and bodies on it.

use crate::motion::{crate_of, modelled};
use crate::support::*;
use crate::world::*;
use glam::DVec3;
use metacenter::{HeightField, Resistance, SeaState, Shape, Solid, Spectrum, Water, WaterSample, Wave};
use std::f64::consts::TAU;

fn regular(amplitude: f64, wavelength: f64) -> Water {
    Water::default().with_waves(&[Wave::new(amplitude, wavelength).unwrap()]).unwrap()
}

fn at(water: &Water, point: [f64; 3], time: f64) -> WaterSample<[f64; 3]> {
    water.sample(point, time).unwrap().unwrap()
}

/// The least and the greatest of `reading` while a body is held through one wave period.
fn swing(world: &mut World<Solid>, reading: impl Fn(&World<Solid>) -> f64) -> [f64; 2] {
    let period = TAU / world.water.angular_frequency(&world.water.waves()[0]);
    (0..120).fold([f64::MAX, f64::MIN], |[least, most], phase| {
        world.time = period * f64::from(phase) / 120.0;
        [least.min(reading(world)), most.max(reading(world))]
    })
}

#[test]
fn gerstner_height_undoes_the_horizontal_shift() {
    let water =
        Water::default().with_waves(&[Wave::new(1.0, 10.0).unwrap().with_steepness(1.0).unwrap()]).unwrap();
    near(at(&water, [2.5, 0.0, 0.0], 0.0).height, -0.5134, 5e-5);
    let height = |x: f64| at(&water, [x, 0.0, 0.0], 0.0).height;
    let normal = DVec3::new((height(2.4999) - height(2.5001)) / 2e-4, 1.0, 0.0).normalize();
    near_all(at(&water, [2.5, 0.0, 0.0], 0.0).normal, normal.to_array(), 1e-7);
}

#[test]
fn orbit_and_pressure_follow_linear_theory() {
    let (amplitude, k, y) = (1e-4, TAU / 20.0, -2.0);
    for depth in [3.0, 1e6] {
        let water = regular(amplitude, 20.0).with_depth(depth).unwrap();
        let (omega, h) = ((9.81 * k * (k * depth).tanh()).sqrt(), f64::min(depth, 200.0));
        let (sin, cos) = (k * 3.0 - omega * 1.5).sin_cos();
        let (sample, orbit) = (at(&water, [3.0, y, 0.0], 1.5), amplitude * omega / (k * h).sinh());
        near_all(
            sample.velocity,
            [orbit * (k * (y + h)).cosh() * cos, orbit * (k * (y + h)).sinh() * sin, 0.0],
            1e-8,
        );
        near(sample.pressure, 9810.0 * (amplitude * cos * (k * (y + h)).cosh() / (k * h).cosh() - y), 1e-4);
    }
}

#[test]
fn random_sea_has_its_significant_height() {
    for (seed, spectrum) in
        (1..5).flat_map(|seed| [(seed, Spectrum::Jonswap), (seed, Spectrum::PiersonMoskowitz)])
    {
        let water = Water::default()
            .with_sea(SeaState::new(1.5, 6.0).unwrap().with_seed(seed).with_spectrum(spectrum))
            .unwrap();
        let variance = (0..7200)
            .map(|tick| at(&water, [3.0, 0.0, 4.0], 0.5 * f64::from(tick)).height.powi(2))
            .sum::<f64>()
            / 7200.0;
        near(4.0 * variance.sqrt(), 1.5, 0.075);
        // The mean period of these spectra is 0.834 and 0.772 of the peak period (DNV-RP-C205).
        let mean = water.waves().iter().map(|wave| water.angular_frequency(wave)).sum::<f64>() / 32.0;
        near(TAU / mean / 6.0, if spectrum == Spectrum::Jonswap { 0.834 } else { 0.772 }, 0.025);
    }
}

#[test]
fn box_in_a_head_wave_feels_the_froude_krylov_force() {
    let hull = Shape::cuboid([20.0, 4.0, 4.0]).unwrap();
    for shape in [from_mesh(&hull.to_mesh()), hull] {
        let mut world = World::new(Ok(shape), 500.0, 0.0).resisting(Resistance::NONE);
        world.water = regular(0.05, 50.0);
        near_all(
            swing(&mut world, |world| world.forces().buoyancy.force[1] - 9810.0 * 160.0),
            [-23098.0, 23098.0],
            231.0,
        );
    }
}

#[test]
fn short_waves_do_not_toss_a_long_ship_and_a_deep_body_feels_none() {
    let mut ship = World::new(Shape::cuboid([100.0, 8.0, 16.0]), 500.0, 0.0).resisting(Resistance::NONE);
    ship.water = regular(0.5, 10.0);
    near_all(swing(&mut ship, |world| world.forces().submerged_fraction), [0.5; 2], 0.0025);
    let mut deep = crate_of(1000.0, -20.0);
    deep.water = regular(0.5, 10.0);
    near_all(swing(&mut deep, |world| world.forces().buoyancy.force[1]), [3924.0; 2], 0.05);
}

#[test]
fn wave_force_on_a_sphere_equals_the_integral_of_the_pressure() {
    let mut world = World::new(Shape::sphere(2.0), 500.0, 0.3).resisting(Resistance::NONE);
    (world.water, world.time) = (regular(0.4, 12.0), 0.4);
    let mut expected = DVec3::ZERO;
    for point in (0..200_000).map(f64::from) {
        let (y, (sin, cos)) = (1.0 - (point + 0.5) / 1e5, (point * 2.399_963_229_728_653).sin_cos());
        let normal = DVec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt() + DVec3::Y * y;
        expected -= normal
            * at(&world.water, (world.center() + normal * 2.0).into(), 0.4).pressure
            * (8.0 * TAU / 2e5);
    }
    near_all(world.forces().buoyancy.force, expected.to_array(), 0.002 * expected.length());
}

#[test]
fn small_float_rides_a_long_wave_and_follows_its_orbit() {
    for density in [20.0, 500.0] {
        let mut world = World::new(Shape::cuboid([0.3, 0.1, 0.3]), density, 0.35);
        world.water = regular(0.3, 60.0);
        world.run(40.0);
        for _ in 0..800 {
            near(world.step().submerged_fraction, density / 1000.0, 0.005);
            near_all(world.state.velocity, at(&world.water, world.state.position, world.time).velocity, 0.02);
        }
    }
}

#[test]
fn one_probe_never_tilts_and_four_follow_the_slope() {
    let [mut one, mut four] = ["center", "corners"].map(|model| modelled(crate_of(650.0, 0.4), model));
    (one.water, four.water) = (regular(0.5, 40.0), regular(0.5, 40.0));
    four.run(10.0);
    for _ in 0..600 {
        one.step();
        four.step();
        assert_eq!(one.tilt(), 0.0);
        near_all(
            (four.rotation() * DVec3::Y).to_array(),
            at(&four.water, four.state.position, four.time).normal,
            0.25 * 0.5 * TAU / 40.0,
        );
    }
}

#[test]
fn crate_lies_along_a_height_function() {
    let tilted = HeightField::new(|x, z| 0.04 * x - 0.02 * z);
    let grid = HeightField::grid([-500.0, -500.0], 1000.0, 2, vec![-10.0, 30.0, -30.0, 10.0], false).unwrap();
    let sine = HeightField::timed(|x, _, time| 0.5 * (0.1 * x - 0.3 * time).sin());
    for field in [tilted, grid, sine] {
        let mut world = crate_of(650.0, 0.0);
        world.water = Water::default().with_height_field(field);
        // It slides down the slope, and the drag on its wet part tips it by under a degree.
        near(world.run(20.0).submerged_fraction, 0.65, 0.01);
        near_all(
            (world.rotation() * DVec3::Y).to_array(),
            at(&world.water, world.state.position, world.time).normal,
            0.015,
        );
    }
}

#[test]
fn distance_and_time_cost_no_digits() {
    let wave = Wave::new(0.3, 8.0).unwrap().with_steepness(0.7).unwrap();
    let forces = |x: f64, time: f64| {
        let phase = (Water::default().angular_frequency(&wave) * time - TAU / 8.0 * x + 1.0) % TAU;
        let mut world = crate_of(650.0, 0.1);
        world.water = Water::default().with_waves(&[wave.with_phase(phase).unwrap()]).unwrap();
        (world.state.position[0], world.time, world.state.velocity) = (x, time, [1.0, 0.0, 0.5]);
        let total = world.forces().total;
        [total.force, total.torque].map(v)
    };
    for moved in [forces(100_003.0, 0.0), forces(0.0, 864_000.0)] {
        for (far, near_by) in moved.into_iter().zip(forces(0.0, 0.0)) {
            near_all(far.to_array(), near_by.to_array(), 1e-4 * near_by.length());
        }
    }
}

#[test]
fn light_bodies_stay_with_a_rough_sea_at_any_rate() {
    let water =
        Water::default().with_sea(SeaState::new(1.5, 5.0).unwrap().with_wave_count(12).unwrap()).unwrap();
    let shapes = [
        Shape::cuboid([1.0; 3]),
        Shape::sphere(0.02),
        Shape::cuboid([4.0, 0.05, 1.0]),
        Shape::capsule(0.2, 2.0),
    ];
    for (shape, density, rate) in shapes.iter().flat_map(|shape| {
        [(1.0, 30.0), (1.0, 240.0), (80.0, 60.0)].map(|(density, rate)| (shape, density, rate))
    }) {
        let mut world = World::new(shape.clone(), density, 2.0);
        (world.water, world.dt, world.substeps) = (water.clone(), 1.0 / rate, 4);
        world.run(3.0);
        for _ in 0..(12.0 * rate) as u32 {
            world.step();
            let (depth, speed) =
                (at(&water, world.state.position, world.time).depth, v(world.state.velocity).length());
            assert!(
                depth.abs() < 1.3 && speed < 6.0,
                "{shape:?} of {density} at {rate} Hz: depth {depth}, speed {speed}"
            );
        }
    }
}

#[test]
fn impossible_waves_are_refused() {
    assert!(Wave::new(2.0, 10.0).is_err() && Wave::new(0.1, 10.0).unwrap().with_steepness(1.5).is_err());
    let steep = Wave::new(1.0, 10.0).unwrap().with_steepness(1.0).unwrap();
    assert!(Water::default().with_waves(&[steep, steep]).unwrap_err().to_string().contains("loop over"));
    assert!(
        Water::default()
            .with_sea(SeaState::new(8.0, 2.0).unwrap())
            .unwrap_err()
            .to_string()
            .contains("too steep")
    );
}

#[test]
fn neutral_body_keeps_its_depth_under_a_gerstner_wave() {
    let mut world = World::new(Shape::sphere(0.2), 1000.0, -3.0);
    world.water =
        Water::default().with_waves(&[Wave::new(0.3, 30.0).unwrap().with_steepness(1.0).unwrap()]).unwrap();
    world.state.velocity = at(&world.water, world.state.position, 0.0).velocity;
    world.run(60.0);
    near(world.center().y, -3.0, 0.8);
}

#[test]
fn neutral_cube_far_under_a_wave_stays_where_it_is() {
    let world = || World { water: regular(0.3, 10.0), ..World::new(Shape::cuboid([1.0; 3]), 1000.0, -12.0) };
    for mut world in [world(), world().in_a_crowd()] {
        world.run(120.0);
        near(world.center().y, -12.0, 0.01);
    }
}

#[test]
fn light_plate_never_swims_against_the_waves() {
    for (rate, is_crowd) in [(30.0, false), (120.0, false), (120.0, true)] {
        let mut world = World::new(Shape::cuboid([2.0, 0.02, 1.0]), 20.0, 0.31);
        (world.water, world.dt, world.state.velocity) = (regular(0.3, 20.0), 1.0 / rate, [0.53, 0.0, 0.0]);
        let mut world = if is_crowd { world.in_a_crowd() } else { world };
        world.run(120.0);
        // Stokes drift comes to 6 m.
        assert!((-0.5..7.0).contains(&world.center().x), "{} at {rate} Hz", world.center());
    }
}

#[test]
fn water_at_the_surface_stays_on_it() {
    let wave = Wave::new(0.5, 10.0).unwrap();
    for water in [0.0, 0.7]
        .map(|steepness| Water::default().with_waves(&[wave.with_steepness(steepness).unwrap()]).unwrap())
    {
        for x in (0..10).map(f64::from) {
            let start = DVec3::new(x, at(&water, [x, 0.0, 0.0], 0.0).height, 0.0);
            let end = start + v(at(&water, start.into(), 0.0).velocity) * 1e-5;
            near(at(&water, end.into(), 1e-5).depth / 1e-5, 0.0, 1e-4);
        }
    }
}
