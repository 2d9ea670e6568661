//! What a small game needs of the tank and the adapter.

use crate::support::{Pond, near};
use crate::tank::{drop_in, run};
use metacenter::solid::{BodyState, Floater, Model, Shape};
use metacenter::{Line, Resistance, SeaState, Solid, Water, planar};
use metacenter_rapier::{Material, Tank};
use rapier3d::prelude::{ColliderBuilder, IVector, RigidBodyBuilder, Vector};
use std::f64::consts::PI;

fn cube() -> Shape {
    Shape::cuboid([1.0; 3]).unwrap()
}

/// With the water far below.
fn dry() -> Tank<Solid> {
    Tank::new(Water::default().with_level(-100.0).unwrap()).unwrap()
}

/// A square 40 m across that falls toward +x by this slope.
fn slope(x: f64, slope: f64) -> [[f64; 3]; 4] {
    [[-20.0, -20.0], [-20.0, 20.0], [20.0, 20.0], [20.0, -20.0]]
        .map(|[along, z]| [x + along, -slope * along, z])
}

#[test]
fn scenery_holds_bodies_whichever_way_it_is_wound_until_it_is_removed() {
    for (x, corners) in [(0.0, [0, 1, 2, 0, 2, 3]), (1e5, [0, 2, 1, 0, 3, 2])] {
        let mut tank = dry();
        let ground = tank.add_scenery(&slope(x, 0.0), &corners, Material::default()).unwrap();
        let id = drop_in(&mut tank, &cube(), 500.0, |state| state.position = [x, 2.0, 0.0]);
        let shot = drop_in(&mut tank, &Shape::sphere(0.08).unwrap(), 7850.0, |state| {
            (state.position, state.velocity) = ([x + 5.0, 9.0, 0.0], [0.0, -60.0, 0.0]);
        });
        run(&mut tank, 5);
        near(tank.state(id).unwrap().position[1], 0.5, 5e-3);
        near(tank.state(shot).unwrap().position[1], 0.08, 5e-3);
        tank.remove_scenery(ground);
        run(&mut tank, 1);
        near(tank.state(id).unwrap().velocity[1], -9.81, 0.1);
    }
    let mut flat = Tank::new(Water::default()).unwrap();
    flat.add_scenery(&[[-5.0, -2.0], [5.0, -2.0]], &[0, 1], Material::default()).unwrap();
    let id = drop_in(&mut flat, &planar::Shape::rectangle([1.0; 2]).unwrap(), 3000.0, |_| {});
    run(&mut flat, 5);
    near(flat.state(id).unwrap().position[1], -1.5, 5e-3);
    assert!(
        flat.add_scenery(&[[0.0; 2]], &[0, 1], Material::default())
            .unwrap_err()
            .to_string()
            .contains("index")
    );
}

#[test]
fn a_crate_slides_as_coulomb_says_and_a_ball_bounces_by_its_restitution() {
    let angle = 0.4_f64.atan();
    for (friction, effective) in [(0.08, 0.2), (0.5, 0.5_f64)] {
        let mut tank = dry();
        tank.add_scenery(&slope(0.0, 0.4), &[0, 1, 2, 0, 2, 3], Material::default()).unwrap();
        let id = drop_in(&mut tank, &cube(), 500.0, |state| {
            (state.position, state.rotation) =
                ([0.0, 0.5 / angle.cos(), 5.0], [0.0, 0.0, -(0.5 * angle).sin(), (0.5 * angle).cos()]);
        });
        tank.set_material(id, Material::new(friction, 0.0)).unwrap();
        run(&mut tank, 1);
        let [x, y, _] = tank.state(id).unwrap().velocity;
        near(x.hypot(y), 9.81 * (angle.sin() - effective * angle.cos()).max(0.0), 0.05);
    }
    let mut tank = dry().with_floor(0.0).unwrap();
    let ball = drop_in(&mut tank, &Shape::sphere(0.5).unwrap(), 500.0, |state| state.position[1] = 2.5);
    tank.set_material(ball, Material::new(0.5, 0.8)).unwrap();
    run(&mut tank, 1);
    let state = tank.state(ball).unwrap();
    near(state.position[1] - 0.5 + state.velocity[1].powi(2) / 19.62, 2.0 * 0.64, 0.05);
    assert!(tank.set_material(ball, Material::new(0.5, 1.2)).is_err());
}

#[test]
fn every_cannonball_hits_its_crate() {
    for start in (0..10).map(|shot| -10.0 - 0.05 * f64::from(shot)) {
        let mut tank = Tank::new(Water::default()).unwrap();
        let target = drop_in(&mut tank, &cube(), 200.0, |state| state.position[1] = 0.3);
        let ball = drop_in(&mut tank, &Shape::sphere(0.08).unwrap(), 7850.0, |state| {
            (state.position, state.velocity) = ([start, 0.55, 0.0], [60.0, 0.0, 0.0]);
        });
        (0..24).for_each(|_| tank.step());
        let [target, ball] = [target, ball].map(|id| tank.state(id).unwrap());
        assert!(target.velocity[0] > 2.0 && ball.position[0] < target.position[0], "missed from {start}");
    }
}

#[test]
fn an_impulse_and_a_force_in_the_hook_act_at_their_point() {
    let mut tank = dry();
    let [struck, pushed] =
        [0.0, 9.0].map(|z| drop_in(&mut tank, &cube(), 600.0, |state| state.position = [1e4, 0.0, z]));
    tank.apply_impulse(struck, [600.0, 0.0, 0.0], [1e4, 0.0, 0.5]).unwrap();
    let state = tank.state(struck).unwrap();
    near(state.velocity[0], 1.0, 1e-5);
    near(state.angular_velocity[1], 300.0 / 100.0, 1e-4);
    let push = |tank: &mut Tank<Solid>| {
        tank.apply_force(pushed, [0.0, 0.0, 1200.0], tank.state(pushed).unwrap().position).unwrap()
    };
    assert_eq!((0..10).map(|_| tank.advance_with(0.05, push)).sum::<u32>(), 60);
    run(&mut tank, 1);
    near(tank.state(pushed).unwrap().velocity[2], 1.0, 1e-4);
}

#[test]
fn a_dropped_ball_splashes_at_the_speed_of_its_fall() {
    let mut tank = Tank::new(Water::default()).unwrap();
    tank.set_time(100.0).unwrap();
    let ball =
        drop_in(&mut tank, &Shape::sphere(0.5).unwrap(), 700.0, |state| state.position = [3.0, 5.5, 4.0]);
    let splashes: Vec<_> = (0..600).flat_map(|_| (tank.step(), tank.splashes().to_vec()).1).collect();
    assert_eq!((splashes.len(), splashes[0].body, splashes[0].is_slam), (1, ball, false));
    near(splashes[0].speed, (2.0 * 9.81 * 5.0_f64).sqrt(), 0.1);
    near(splashes[0].time, 100.0 + (2.0 * 5.0 / 9.81_f64).sqrt(), 0.01);
    splashes[0]
        .point
        .into_iter()
        .zip([3.0, 0.0, 4.0])
        .for_each(|(part, expected)| near(part, expected, 1e-4));
}

fn harbor() -> Tank<Solid> {
    let water = Water::default().with_sea(SeaState::new(0.3, 4.0).unwrap()).unwrap();
    let mut tank = Tank::new(water).unwrap().with_floor(-3.0).unwrap();
    tank.add_scenery(&slope(-9.0, 0.4), &[0, 1, 2, 0, 2, 3], Material::default()).unwrap();
    drop_in(&mut tank, &Shape::cuboid([4.0, 0.5, 4.0]).unwrap(), 100.0, |_| {});
    for (x, y, density) in [(-0.8, 0.8, 500.0), (0.8, 0.8, 900.0), (0.0, 1.9, 300.0), (6.0, 0.0, 3000.0)] {
        drop_in(&mut tank, &cube(), density, |state| state.position = [x, y, 0.0]);
    }
    tank
}

#[test]
fn a_restored_tank_repeats_its_steps_bit_for_bit_through_additions_and_removals() {
    let play = |tank: &mut Tank<Solid>| {
        let cargo = tank.bodies().nth(2).unwrap();
        tank.remove(cargo);
        run(tank, 1);
        drop_in(tank, &cube(), 400.0, |state| state.position = [1.0, 3.0, 1.0]);
        run(tank, 2);
        format!("{:?}", tank.bodies().map(|id| (id, tank.state(id))).collect::<Vec<_>>())
    };
    let mut tank = harbor();
    run(&mut tank, 2);
    let raft = tank.bodies().next().unwrap();
    tank.apply_force(raft, [900.0, 0.0, 0.0], [0.0; 3]).unwrap();
    let edited = tank.floater_mut(raft).unwrap();
    *edited = edited.clone().with_resistance(Resistance::linear(1.0)).unwrap();
    let snapshot = tank.snapshot();
    let (expected, mut joiner) = (play(&mut tank), Tank::new(harbor().water().clone()).unwrap());
    for tank in [&mut tank, &mut joiner] {
        tank.restore(&snapshot).unwrap();
        assert_eq!(play(tank), expected);
    }
    assert!(tank.restore(&snapshot[..999]).unwrap_err().to_string().contains("cut short"));
    let flat = Tank::<metacenter::Planar>::new(Water::default()).unwrap().restore(&snapshot);
    assert!(flat.unwrap_err().to_string().contains("other dimension"));
}

#[test]
fn a_restored_tank_lays_its_chains_on_the_floor_of_the_snapshot() {
    let mut tank = Tank::new(Water::default()).unwrap().with_floor(-5.0).unwrap();
    let id = drop_in(&mut tank, &cube(), 100.0, |state| state.position[1] = 0.35);
    let mut chain = Line::new([0.0, -0.5, 0.0], [2.0, -5.0, 0.0], 20.0, 1e7);
    chain.weight = 100.0;
    tank.fittings_mut(id).unwrap().lines.push(chain);
    let mut joiner = Tank::<Solid>::new(Water::default()).unwrap();
    joiner.restore(&tank.snapshot()).unwrap();
    run(&mut joiner, 20);
    // It carries the chain between its bottom and the floor, and no more.
    let draft = (100.0 * 9.81 + 100.0 * 5.0) / (1000.0 * 9.81 + 100.0);
    near(-joiner.fittings(id).unwrap().lines[0].force()[1], 100.0 * (5.0 - draft), 2.0);
}

#[test]
fn a_tanks_body_keeps_its_extra_substeps() {
    let mut tank = dry();
    let id = drop_in(&mut tank, &cube(), 500.0, |state| state.extra_substeps = 3);
    let mut state = tank.state(id).unwrap();
    assert_eq!(std::mem::replace(&mut state.extra_substeps, 5), 3);
    tank.set_state(id, &state).unwrap();
    assert_eq!(tank.state(id).unwrap().extra_substeps, 5);
}

#[test]
fn the_stored_snapshot_of_version_1_opens_whole() {
    let mut tank = Tank::<Solid>::new(Water::default()).unwrap();
    tank.restore(include_bytes!("../stored/harbor-1.snapshot")).unwrap();
    near(tank.time(), 2.0, 1e-9);
    run(&mut tank, 8);
    let states: Vec<_> = tank.bodies().map(|id| tank.state(id).unwrap()).collect();
    assert_eq!((states.len(), tank.scenery().len()), (5, 1));
    near(states[0].mass_properties.mass, 800.0, 1e-3);
    near(states[4].position[1], -2.5, 5e-3);
}

#[test]
fn rounded_colliders_and_voxels_displace_their_volumes() {
    let (r, mut pond) = (0.2_f64, Pond::new(60.0));
    let ball = 4.0 / 3.0 * PI * r.powi(3);
    let cells = [[0, 0, 0], [1, 0, 0], [1, 1, 0]].map(IVector::from);
    // Steiner's formula, with the facets' loss allowed on the curved parts.
    for (collider, volume, tolerance) in [
        (ColliderBuilder::round_cuboid(0.5, 0.5, 0.5, 0.2), 1.0 + 6.0 * r + 3.0 * PI * r * r + ball, 4e-3),
        (
            ColliderBuilder::round_cylinder(0.5, 1.0, 0.2),
            PI + 4.0 * PI * r + PI * (1.0 + PI) * r * r + ball,
            2e-2,
        ),
        (ColliderBuilder::voxels(Vector::new(1.0, 0.5, 2.0), &cells), 3.0, 1e-9),
    ] {
        let body = pond.float(collider.density(500.0), 0.0);
        near(pond.buoyancy.floater(body).unwrap().shape().volume(), volume, tolerance);
    }
}

#[test]
fn a_body_with_extra_solver_iterations_neither_gains_nor_loses_its_bobbing() {
    let mut pond = Pond::new(30.0);
    let builder = RigidBodyBuilder::dynamic().translation(Vector::Y * 0.1).additional_solver_iterations(12);
    let (body, _) = pond.world.insert(builder, ColliderBuilder::cuboid(1.0, 0.25, 1.0).density(500.0));
    let floater =
        Floater::new(Shape::cuboid([2.0, 0.5, 2.0]).unwrap()).unwrap().with_resistance(Resistance::NONE);
    pond.buoyancy.add_with(&mut pond.world, body, floater.unwrap()).unwrap();
    pond.run(10.0);
    let highest = (0..90).map(|_| (pond.run(1.0 / 30.0), pond.height(body)).1).fold(0.0, f32::max);
    near(highest, 0.1, 3e-3);
}

#[test]
fn a_body_that_cannot_roll_is_not_warned_that_it_will() {
    let warnings = |model, is_locked| {
        let mut state = BodyState::new(cube().mass_properties(500.0).unwrap());
        state.locked_rotation = [is_locked; 3];
        Tank::new(Water::default())
            .unwrap()
            .add(Floater::new(cube()).unwrap().with_model(model), &state)
            .unwrap()
            .1
            .len()
    };
    assert_eq!(
        [warnings(Model::Exact, false), warnings(Model::Vertical, false), warnings(Model::Exact, true)],
        [1, 0, 0]
    );
}
