//! Hulls under way: resistance, planing, and how a driven boat handles.

use crate::support::*;
use crate::world::*;
use glam::{DQuat, DVec3};
use metacenter::solid::{Body, Shape};
use metacenter::{
    BodyState, Fittings, Floater, Fluid, Foil, Resistance, Running, SeaState, Solid, Thruster, Water, Wave,
};

fn loaded(shape: Shape, mass: f64, center: [f64; 3]) -> Body {
    Body::with_mass(shape, mass).unwrap().with_center_of_gravity(center).unwrap()
}

fn boat() -> Body {
    loaded(prism(8.0, 2.0, 15.0), 3000.0, [3.0, 0.6, 0.0])
}

fn towed(body: &Body, speed: f64) -> Running {
    body.resistance_curve(&[speed], Fluid::FRESH_WATER).unwrap().rows[0].running.unwrap()
}

/// At its rest, with a thruster on its keel at `stern`.
fn driven(body: &Body, stern: [f64; 3], thrust: f64, diameter: f64, rate: f64) -> World<Solid> {
    let mut world = World::new(Ok(body.shape().clone()), 1.0, 0.0);
    world.state = BodyState::new(body.mass_properties());
    world.state.position[1] = -body.rest_in(Fluid::FRESH_WATER).unwrap().draft.unwrap();
    world.floater.fittings_mut().thrusters.push(Thruster::new(stern, [1.0, 0.0, 0.0], thrust, diameter));
    (world.dt, world.substeps) = (1.0 / rate, 4);
    world
}

fn speedboat(rate: f64) -> World<Solid> {
    driven(&boat(), [0.0, -0.25, 0.0], 9000.0, 0.4, rate)
}

fn speed(world: &World<Solid>) -> f64 {
    v(world.state.velocity).length()
}

/// Bow up, and starboard down, in degrees.
fn trim_and_heel(world: &World<Solid>) -> [f64; 2] {
    [DVec3::X, DVec3::NEG_Z].map(|axis| (world.rotation() * axis).y.asin().to_degrees())
}

/// The least and the greatest value over a run.
fn range(world: &mut World<Solid>, seconds: f64, value: impl Fn(&World<Solid>) -> f64) -> [f64; 2] {
    (0..(seconds / world.dt) as u32).fold([f64::MAX, f64::MIN], |[least, most], _| {
        world.step();
        [least.min(value(world)), most.max(value(world))]
    })
}

#[test]
fn fridsmas_models_run_at_their_measured_drag_and_trim() {
    #[expect(clippy::approx_constant, reason = "0.4343 is a measured centre of gravity")]
    for [mass, center, speed, drag, trim] in [
        [7.263, 0.4686, 3.985, 0.158, 4.0],
        [7.263, 0.4343, 5.977, 0.206, 4.0],
        [10.89, 0.4801, 3.985, 0.150, 6.0],
    ] {
        let run = towed(&loaded(prism(1.143, 0.2286, 20.0), mass, [center, 0.0672, 0.0]), speed);
        near(run.resistance / (mass * 9.81), drag, 0.15 * drag);
        near(-run.trim.to_degrees(), trim, 1.0);
    }
}

#[test]
fn a_wedge_that_enters_level_slams_as_zhao_and_faltinsen_found() {
    let shape = prism(8.0, 1.0, 20.0);
    let mut world = World::new(Ok(shape.clone()), 1500.0 / shape.volume(), 0.0);
    (world.dt, world.state.velocity, world.state.locked_rotation) = (1e-4, [0.0, -8.0, 0.0], [true; 3]);
    while world.state.position[1] > -0.11 {
        world.step();
    }
    near(8.0 + world.state.velocity[1], 4.38, 0.15 * 4.38);
}

#[test]
fn bluff_bodies_and_a_hull_that_goes_astern_keep_their_drag() {
    let mut unfaired = Resistance::SHAPE;
    unfaired.under_way = 0.0;
    let barge = Shape::mesh(
        &cuboid([4.0, 1.0, 2.0], [0.0; 3]).to_mesh().0,
        &cuboid([4.0, 1.0, 2.0], [0.0; 3]).to_mesh().1,
    );
    for (shape, speed) in [(barge, 3.0), (Shape::sphere(1.0), 3.0), (Ok(prism(8.0, 2.0, 15.0)), -3.0)] {
        let mut world = World::new(shape, 400.0, -0.4);
        world.state.velocity = [speed, 0.1, 0.2];
        let forces = world.forces();
        assert_eq!(forces, world.resisting(unfaired).forces());
    }
}

#[test]
fn the_force_has_no_jump_as_a_drifting_hull_begins_to_go_ahead() {
    let mut world = World::new(Ok(prism(8.0, 2.0, 15.0)), 300.0, -0.4);
    let [astern, ahead] = [-1e-4, 1e-4].map(|speed| {
        world.state.velocity = [speed, -0.5, 1.0];
        v(world.forces().total.force)
    });
    assert!(astern.distance(ahead) < 1e-3 * astern.length(), "{astern} {ahead}");
}

#[test]
fn a_catamaran_has_the_resistance_of_its_two_hulls() {
    let hull = prism(8.0, 1.0, 15.0);
    let twin = Shape::compound(&[-2.0, 2.0].map(|z| hull.translated([0.0, 0.0, z]).unwrap())).unwrap();
    for speed in [3.0, 14.0] {
        let one = towed(&loaded(hull.clone(), 1200.0, [3.0, 0.3, 0.0]), speed);
        let two = towed(&loaded(twin.clone(), 2400.0, [3.0, 0.3, 0.0]), speed);
        near(two.resistance / one.resistance, 2.0, 0.04);
        near(two.trim, one.trim, 0.002);
    }
}

#[test]
fn resistance_does_not_depend_on_the_shapes_axes() {
    use metacenter::Axis;
    let turn = DQuat::from_rotation_z(-std::f64::consts::FRAC_PI_2)
        * DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2);
    let shape =
        prism(8.0, 2.0, 15.0).rotated(turn.into()).unwrap().with_axes(Axis::Z, Some(Axis::NegY)).unwrap();
    let turned = loaded(shape, 3000.0, (turn * DVec3::new(3.0, 0.6, 0.0)).into());
    for speed in [4.0, 13.0] {
        let (one, other) = (towed(&boat(), speed), towed(&turned, speed));
        near_all(
            [other.resistance / one.resistance, other.trim, other.rise],
            [1.0, one.trim, one.rise],
            1e-3,
        );
    }
}

#[test]
fn a_loaded_hull_is_measured_again() {
    let mut world = driven(&boat(), [0.0, -0.25, 0.0], 1500.0, 0.4, 60.0);
    world.run(5.0);
    let heavy = loaded(prism(8.0, 2.0, 15.0), 6000.0, [3.0, 0.6, 0.0]);
    world.state.mass_properties = heavy.mass_properties();
    let forces = world.run(120.0);
    near(-forces.wave_damping.force[0] / towed(&heavy, speed(&world)).waves, 1.0, 0.01);
}

#[test]
fn top_speed_rises_smoothly_with_thrust() {
    let sections =
        [-3.0, 1.0].map(|x| [[x, 0.0, 0.0], [x, 0.25, 1.0], [x, 0.9, 1.1], [x, 0.9, -1.1], [x, 0.25, -1.0]]);
    let bow = [[2.4, 0.35, 0.0], [2.4, 0.35, 0.0], [3.0, 0.9, 0.0], [3.0, 0.9, 0.0], [2.4, 0.35, 0.0]];
    let body = loaded(lofted(&[sections[0], sections[1], bow]), 1200.0, [-1.1, 0.4, 0.0]);
    let speeds = [3000.0, 4500.0, 5000.0, 6000.0].map(|thrust| {
        let mut world = driven(&body, [0.0; 3], 1.0, 1.0, 60.0);
        world.floater.fittings_mut().thrusters.clear();
        let mut fastest = 0.0_f64;
        for _ in 0..3600 {
            let [force, arm] =
                [DVec3::X * thrust, DVec3::new(-1.9, -0.45, 0.0)].map(|own| world.rotation() * own);
            (world.state.applied.force, world.state.applied.torque) = (force.into(), arm.cross(force).into());
            world.step();
            fastest = fastest.max(speed(&world));
        }
        fastest
    });
    assert!(
        speeds.is_sorted() && speeds[0] > 10.0 && speeds[3] < 60.0 && speeds[3] < 1.35 * speeds[1],
        "{speeds:?}"
    );
}

#[test]
fn a_planing_boat_reaches_the_same_speed_and_trim_at_every_rate() {
    let [slow, fast] = [30.0, 240.0].map(|rate| {
        let mut world = speedboat(rate);
        world.run(60.0);
        [speed(&world), trim_and_heel(&world)[0]]
    });
    near(slow[0] / fast[0], 1.0, 0.01);
    near(slow[1], fast[1], 0.1);
}

#[test]
fn a_boat_with_its_helm_hard_over_circles_in_a_few_lengths_and_does_not_spin() {
    for (throttle, has_rudder) in [(0.15, false), (1.0, false), (0.15, true), (1.0, true)] {
        let diameters = [30.0, 240.0].map(|rate| {
            let mut world = speedboat(rate);
            let Fittings { thrusters, foils, .. } = world.floater.fittings_mut();
            thrusters[0].throttle = throttle;
            foils.extend(has_rudder.then(|| Foil::new([0.1, -0.25, 0.0], [0.0, 0.5, 0.0], [0.3, 0.0, 0.0])));
            world.run(30.0);
            match world.floater.fittings_mut() {
                Fittings { foils, .. } if has_rudder => foils[0].angle = 35f64.to_radians(),
                Fittings { thrusters, .. } => thrusters[0].angle = 30f64.to_radians(),
            }
            let slip = |world: &World<Solid>| {
                v(world.state.velocity).angle_between(world.rotation() * DVec3::X).to_degrees()
            };
            let ([_, worst_slip], [_, worst_tilt]) =
                (range(&mut world.clone(), 60.0, slip), range(&mut world, 60.0, World::tilt));
            let diameter = 2.0 * speed(&world) / -world.state.angular_velocity[1] / 8.0;
            let case = format!(
                "{throttle} {has_rudder} {rate}: {diameter} lengths, slip {worst_slip}°, tilt {worst_tilt}°"
            );
            assert!((1.5..12.0).contains(&diameter) && worst_slip < 30.0 && worst_tilt < 25.0, "{case}");
            diameter
        });
        near(diameters[0] / diameters[1], 1.0, 0.05);
    }
}

#[test]
fn a_planing_boat_that_is_rolled_and_yawed_comes_upright_and_runs_straight() {
    for rate in [30.0, 240.0] {
        let mut world = speedboat(rate);
        world.run(40.0);
        world.state.angular_velocity = [1.5, 0.3, 0.0];
        let [_, worst] = range(&mut world, 15.0, |world| trim_and_heel(world)[1].abs());
        assert!((2.0..25.0).contains(&worst), "{worst}");
        near_all([trim_and_heel(&world)[1], world.state.angular_velocity[1].to_degrees()], [0.0; 2], 0.2);
    }
}

#[test]
fn a_planing_boat_keeps_going_and_stays_upright_in_waves() {
    let head_sea = Wave::new(0.2, 20.0).unwrap().with_direction(std::f64::consts::PI).unwrap();
    let quartering = SeaState::new(0.5, 4.0).unwrap().with_direction(0.8).unwrap();
    for water in [Water::default().with_waves(&[head_sea]), Water::default().with_sea(quartering)] {
        let speeds = [30.0, 120.0].map(|rate| {
            let mut world = speedboat(rate);
            world.run(30.0);
            world.water = water.clone().unwrap();
            let [_, tilt] = range(&mut world, 40.0, World::tilt);
            let [slowest, fastest] = range(&mut world, 20.0, speed);
            assert!(tilt < 25.0 && slowest > 5.0 && fastest < 16.0, "{tilt}°, {slowest} to {fastest} m/s");
            0.5 * (slowest + fastest)
        });
        near(speeds[0] / speeds[1], 1.0, 0.08);
    }
}

#[test]
fn a_crowd_and_a_batch_give_a_hull_under_way_the_force_of_a_lone_floater() {
    let mut alone = speedboat(60.0);
    alone.floater = Floater::new(alone.floater.shape().clone()).unwrap();
    alone.state.velocity = [12.0, 0.0, 0.0];
    let mut in_crowd = alone.clone().in_a_crowd();
    let mut slots = vec![metacenter::Slot::new(alone.floater.clone()); 3];
    for _ in 0..120 {
        slots.iter_mut().for_each(|slot| slot.state = Some(alone.state));
        Floater::step_all(
            &mut slots,
            &alone.water,
            metacenter::Step::new(alone.time, alone.dt).unwrap().with_substeps(4),
        );
        assert_eq!(slots[2].result, Ok(alone.step()));
        in_crowd.step();
    }
    assert!(v(alone.forces().pressure_drag.force).y > 1e3);
    near_all(in_crowd.state.velocity, alone.state.velocity, 1e-3);
}

#[test]
fn a_boat_planes_on_a_river_that_lies_far_below_the_waters_level() {
    let speeds = [0.0, -3.0].map(|height| {
        let mut world = speedboat(30.0);
        world.water = Water::default().with_height_field(metacenter::HeightField::new(move |_, _| height));
        world.state.position[1] += height;
        world.run(30.0);
        speed(&world)
    });
    assert!(speeds[0] > 11.0 && (speeds[1] - speeds[0]).abs() < 0.01, "{speeds:?}");
}

#[test]
fn a_submarine_that_has_surfaced_makes_the_waves_of_one_that_never_dived() {
    let spheroid = Shape::sphere(1.0).unwrap().scaled([6.0, 0.85, 0.85]).unwrap();
    let mut world = World::new(Ok(spheroid), 930.0, -0.55);
    world.state.velocity[0] = 3.5;
    let (mut dived, surfaced) = (world.clone(), world.state);
    dived.state.mass_properties.mass *= 1.1;
    dived.step();
    world.step();
    (dived.state, world.state) = (surfaced, surfaced);
    assert!(world.forces().wave_damping.force[0] < -500.0);
    near(dived.forces().wave_damping.force[0] / world.forces().wave_damping.force[0], 1.0, 0.02);
}
