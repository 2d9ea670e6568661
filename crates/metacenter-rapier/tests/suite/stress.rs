//! The tank under heavy and clumsy use.

use crate::support::near;
use crate::tank::drop_in;
use glam::{DQuat, DVec3};
use metacenter::{BodyState, Dimension, Embed, Floater, Shape, Solid, Water};
use metacenter_rapier::{BodyId, Tank, Warning};

pub fn tank_at<D: Dimension>(rate: u32, water: Water) -> Tank<D> {
    Tank::new(water).unwrap().with_rate(rate.into()).unwrap()
}

pub fn place<D: Dimension>(tank: &mut Tank<D>, shape: &Shape<D>, density: f64, at: [f64; 3]) -> BodyId {
    drop_in(tank, shape, density, |state| state.position = Embed::from_3d(at))
}

pub fn position<D: Dimension>(tank: &Tank<D>, id: BodyId) -> DVec3 {
    Embed::<[f64; 3]>::to_3d(tank.state(id).unwrap().position).into()
}

pub fn take_steps<D: Dimension>(tank: &mut Tank<D>, steps: u32) {
    (0..steps).for_each(|_| tank.step());
}

fn cuboid(size: [f64; 3]) -> Shape<Solid> {
    Shape::cuboid(size).unwrap()
}

/// An open box of 3 m by 2 m and 1 m high, with its keel at the origin and walls of this thickness.
pub fn tub(wall: f64) -> Shape<Solid> {
    let ring = |inset: f64, y: f64| {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|[x, z]| [x * (1.5 - inset), y, z * (1.0 - inset)])
    };
    let vertices = [ring(0.0, 0.0), ring(0.0, 1.0), ring(wall, 1.0), ring(wall, wall)].concat();
    let sides = (0..12).flat_map(|from| {
        let next = from / 4 * 4 + (from + 1) % 4;
        [[from, from + 4, next + 4], [from, next + 4, next]]
    });
    let triangles: Vec<[u32; 3]> = sides.chain([[0, 1, 2], [0, 2, 3], [12, 14, 13], [12, 15, 14]]).collect();
    Shape::mesh(&vertices, &triangles).unwrap()
}

/// The same in 2D, 2 m wide.
pub fn section(wall: f64) -> Shape<metacenter::Planar> {
    let inner = 1.0 - wall;
    let right = [[1.0, 0.0], [1.0, 1.0], [inner, 1.0], [inner, wall]];
    let left = right.iter().rev().map(|&[x, y]| [-x, y]);
    Shape::polygon(&right.into_iter().chain(left).collect::<Vec<_>>()).unwrap()
}

/// Drops a steel ball on a deck, from each height and at each rate, which has to stop it at its radius of 0.03 m.
fn lands_on<D: Dimension>(deck: Shape<D>, density: f64, ball: Shape<D>, thickness: f64) {
    let keel = deck.bounds()[0].as_ref()[1];
    for (rate, height) in
        [30, 60, 120].into_iter().flat_map(|rate| (1..=12).map(move |n| (rate, 0.85 * f64::from(n))))
    {
        let mut tank = tank_at(rate, Water::default());
        let below = place(&mut tank, &deck, density, [0.0, -keel - 0.005, 0.0]);
        let above = place(&mut tank, &ball, 7850.0, [0.1, height, 0.2]);
        let gaps = (0..5 * rate / 2).map(|_| {
            tank.step();
            let rotation = DQuat::from_array(tank.state(below).unwrap().rotation.to_3d());
            (rotation.inverse() * (position(&tank, above) - position(&tank, below))).y - keel - thickness
        });
        let gap = gaps.fold(f64::MAX, f64::min);
        assert!((0.02..0.031).contains(&gap), "{gap} m above the deck, from {height} m at {rate} Hz");
    }
}

#[test]
fn ball_lands_on_a_thin_deck_at_any_rate() {
    lands_on(cuboid([4.0, 0.05, 4.0]), 100.0, Shape::sphere(0.03).unwrap(), 0.05);
    lands_on(Shape::rectangle([4.0, 0.05]).unwrap(), 400.0, Shape::circle(0.03).unwrap(), 0.05);
}

#[test]
fn ball_lands_on_the_bottom_of_a_boat_at_any_rate() {
    lands_on(tub(0.02), 700.0, Shape::sphere(0.03).unwrap(), 0.02);
    lands_on(section(0.02), 2000.0, Shape::circle(0.03).unwrap(), 0.02);
}

#[test]
fn shot_never_passes_through_a_crate() {
    for n in 0..10 {
        let mut tank = tank_at(120, Water::default());
        let target = place(&mut tank, &cuboid([1.0, 0.8, 1.0]), 200.0, [0.0, 0.24, 0.0]);
        // It has been in the tank for a while when it is thrown.
        let shot =
            place(&mut tank, &Shape::sphere(0.08).unwrap(), 7850.0, [-0.7 - 0.31 * f64::from(n), 0.3, 0.0]);
        tank.step();
        let mut state = tank.state(shot).unwrap();
        state.velocity = [if n % 2 == 0 { 60.0 } else { 300.0 }, 0.0, 0.0];
        tank.set_state(shot, &state).unwrap();
        take_steps(&mut tank, 9);
        assert!(
            position(&tank, shot).x < position(&tank, target).x && position(&tank, target).x > 0.01,
            "shot {n}"
        );
    }
}

#[test]
fn laden_raft_stays_put_and_sleeps() {
    for (rate, side) in [(30, 5), (30, 7), (60, 5)] {
        let mut tank = tank_at(rate, Water::default());
        let height = 0.5 - (1280.0 + 364.5 * f64::from(side * side)) / 64_000.0;
        let raft = place(&mut tank, &cuboid([8.0, 1.0, 8.0]), 20.0, [0.0, height, 0.0]);
        for n in 0..side * side {
            let [x, z] = [n % side, n / side].map(|n: i32| f64::from(n - side / 2));
            place(&mut tank, &cuboid([0.9, 0.5, 0.9]), 900.0, [x, height + 0.75, z]);
        }
        take_steps(&mut tank, 60 * rate);
        let (offset, velocity) =
            (position(&tank, raft) - DVec3::Y * height, tank.state(raft).unwrap().velocity);
        assert!(
            offset.length() < 5e-3 && velocity == [0.0; 3],
            "{offset}, {velocity:?}: {side}² at {rate} Hz"
        );
    }
}

fn adrift(rate: u32, speed: f64, starts: &[f64], seconds: u32) -> Vec<f64> {
    let mut tank = tank_at(rate, Water::default().with_current([speed, 0.0, 0.0]).unwrap());
    let mut launch = |x: f64| {
        drop_in(&mut tank, &cuboid([1.0, 0.4, 1.0]), 500.0, |state| {
            (state.position, state.velocity) = ([x, 0.0, 0.0], [speed, 0.0, 0.0])
        })
    };
    let ids: Vec<_> = starts.iter().map(|&x| launch(x)).collect();
    take_steps(&mut tank, seconds * rate);
    ids.iter().zip(starts).map(|(&id, start)| position(&tank, id).x - start).collect()
}

#[test]
fn voyage_of_an_hour_covers_its_true_distance() {
    near(adrift(120, 0.5, &[0.0], 3600)[0], 1800.0, 0.01);
}

#[test]
fn crates_far_apart_drift_alike() {
    for (rate, apart) in [(120, 300.0), (120, 1000.0), (1000, 1000.0), (120, 1e5)] {
        adrift(rate, 0.1, &[0.0, apart], 20).into_iter().for_each(|distance| near(distance, 2.0, 2e-3));
    }
}

#[test]
fn body_outside_the_tank_or_far_from_the_others_is_warned_of() {
    let mut tank = tank_at(120, Water::default()).with_walls(2e6).unwrap().with_floor(-3.0).unwrap();
    let mut add = |position: [f64; 3]| {
        let shape = cuboid([1.0, 0.4, 1.0]);
        let mut state = BodyState::new(shape.mass_properties(500.0).unwrap());
        state.position = position;
        tank.add(Floater::new(shape).unwrap(), &state).unwrap().1
    };
    assert_eq!((add([2e6 - 1.0, 0.0, 0.0]), add([2e6 - 1e3, 0.0, 0.0])), (vec![], vec![]));
    assert_eq!([add([2e6 + 1.0, 0.0, 0.0]), add([2e6 - 1.0, -4.0, 0.0])], [[Warning::OutsideTheTank]; 2]);
    assert!(matches!(add([0.0; 3])[..], [Warning::FarFromOthers { .. }]));
}

#[test]
fn cargo_and_walls_keep_their_places_as_the_origin_follows_a_voyage() {
    let mut tank =
        tank_at(60, Water::default().with_current([2.0, 0.0, 0.0]).unwrap()).with_walls(400.0).unwrap();
    let [raft, cargo] = [([3.0, 0.4, 3.0], 0.1), ([1.0, 0.4, 1.0], 0.5)].map(|(size, height)| {
        drop_in(&mut tank, &cuboid(size), 225.0, |state| {
            (state.position, state.velocity) = ([0.0, height, 0.0], [2.0, 0.0, 0.0])
        })
    });
    take_steps(&mut tank, 60 * 190);
    near(position(&tank, raft).x, 380.0, 0.38);
    near((position(&tank, cargo) - position(&tank, raft)).distance(DVec3::Y * 0.4), 0.0, 2e-3);
    take_steps(&mut tank, 60 * 20);
    near(position(&tank, raft).x, 398.5, 0.01);
}

#[test]
fn small_cubes_stack_as_large_ones_do() {
    for (rate, size) in
        [60, 120, 1000].into_iter().flat_map(|rate| [0.01, 0.05, 1.0].map(|size| (rate, size)))
    {
        let mut tank = tank_at(rate, Water::default());
        let deck = size * (1.0 - (6.4 + 2.4) / 64.0);
        let raft =
            place(&mut tank, &cuboid([8.0 * size, size, 8.0 * size]), 100.0, [0.0, deck - 0.5 * size, 0.0]);
        let cubes = [0.5, 1.5, 2.5, 3.5]
            .map(|n| place(&mut tank, &cuboid([size; 3]), 600.0, [0.0, deck + n * size, 0.0]));
        take_steps(&mut tank, 10 * rate);
        let top = (position(&tank, cubes[3]) - position(&tank, raft)) / size;
        assert!(top.distance(DVec3::Y * 4.0) < 0.05, "{top} for {size} m at {rate} Hz");
    }
}

#[test]
fn fast_spin_is_kept() {
    for (rate, shape) in [30, 60]
        .into_iter()
        .flat_map(|rate| [(rate, Shape::sphere(0.1).unwrap()), (rate, cuboid([0.3, 0.1, 0.2]))])
    {
        let mut tank = tank_at(rate, Water::default());
        let id = drop_in(&mut tank, &shape, 500.0, |state| {
            (state.position, state.angular_velocity) = ([0.0, 50.0, 0.0], [0.0, 62.8, 0.0])
        });
        take_steps(&mut tank, rate);
        let state = tank.state(id).unwrap();
        near(state.angular_velocity[1], 62.8, 1e-3 * 62.8);
        near(DQuat::from_array(state.rotation).angle_between(DQuat::from_rotation_y(62.8)), 0.0, 0.01 * 62.8);
    }
}

#[test]
fn tumbling_body_keeps_its_angular_momentum() {
    for rate in [30, 120] {
        let mut tank = tank_at(rate, Water::pools_only());
        let id = drop_in(&mut tank, &cuboid([1.5, 0.5, 1.0]), 500.0, |state| {
            (state.gravity_scale, state.angular_velocity) = (0.0, [30.0, 40.0, 50.0])
        });
        let momentum = |state: BodyState<Solid>| {
            let spin = DQuat::from_array(state.rotation).inverse() * DVec3::from(state.angular_velocity);
            (glam::DMat3::from_cols_array_2d(&state.mass_properties.inertia) * spin).length()
        };
        let before = momentum(tank.state(id).unwrap());
        take_steps(&mut tank, 10 * rate);
        near(momentum(tank.state(id).unwrap()) / before, 1.0, 0.01);
    }
}

#[test]
fn every_outline_that_floats_is_taken() {
    let ring = |count: u32, radius: &dyn Fn(f64) -> [f64; 2]| {
        let turns = (0..count).map(|n| f64::from(n) * std::f64::consts::TAU / f64::from(count));
        Shape::polygon(
            &turns
                .map(|turn| [radius(turn)[0] * turn.cos(), radius(turn)[1] * turn.sin()])
                .collect::<Vec<_>>(),
        )
        .unwrap()
    };
    let outlines = [
        ring(600, &|_| [1.0, 0.4]),
        ring(20_000, &|turn| [1.0 + 0.01 * (3000.0 * turn).sin(); 2]),
        ring(600, &|_| [1e-3, 4e-4]),
        ring(600, &|_| [1.0, 1e-4]),
        ring(3, &|_| [1e-4; 2]),
        ring(4, &|_| [2.0, 1e-7]).rotated(0.7).unwrap(),
        Shape::rectangle([1.0, 1e-8]).unwrap(),
        section(1e-4),
        section(1e-7).rotated(0.3).unwrap(),
    ];
    outlines.into_iter().for_each(comes_to_lie_on_the_floor);
}

#[test]
fn every_solid_that_floats_is_taken() {
    let wedge = |size: [f64; 3]| {
        let corners = [[0.0; 3], [size[0], 0.0, 0.0], [0.0, size[1], 0.0], [0.0, 0.0, size[2]]];
        Shape::mesh(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).unwrap()
    };
    let tilted = |shape: Shape<Solid>| {
        shape.rotated(DQuat::from_scaled_axis(DVec3::new(0.3, 0.5, 0.7)).into()).unwrap()
    };
    let solids = [
        wedge([1e-4; 3]),
        wedge([1.0, 1e-7, 1.0]),
        tilted(wedge([1.0, 1e-7, 1.0])),
        tilted(cuboid([1.0, 1e-4, 1e-4])),
        tub(1e-5),
    ];
    solids.into_iter().for_each(comes_to_lie_on_the_floor);
}

/// In the dry, so that only its contacts matter.
fn comes_to_lie_on_the_floor<D: Dimension>(shape: Shape<D>) {
    let [low, high] = shape.bounds().map(|corner| DVec3::from(corner.to_3d()));
    let (size, floor) = (low.distance(high), low.y - 0.1 * low.distance(high));
    let mut tank = tank_at(120, Water::pools_only()).with_floor(floor).unwrap();
    let state = BodyState::new(shape.mass_properties(3000.0).unwrap());
    let (id, _) = tank
        .add(Floater::new(shape.clone()).unwrap(), &state)
        .unwrap_or_else(|error| panic!("{error}: {low} to {high}"));
    take_steps(&mut tank, 240);
    let state = tank.state(id).unwrap();
    let center = position(&tank, id)
        + DQuat::from_array(state.rotation.to_3d()) * DVec3::from(shape.centroid().to_3d());
    assert!((-0.02..0.6).contains(&((center.y - floor) / size)), "{center} for {low} to {high}");
}

#[test]
fn laden_raft_sleeps_in_2d_and_beside_a_pebble() {
    for (rate, pebble) in [(30, 1.0), (120, 1.0), (60, 0.01)] {
        let (mut tank, rectangle) = (tank_at(rate, Water::default()), |size| Shape::rectangle(size).unwrap());
        let height = 0.5 - (320.0 + 15.0 * 405.0) / 16_000.0;
        let raft = place(&mut tank, &rectangle([16.0, 1.0]), 20.0, [0.0, height, 0.0]);
        for x in -7..=7 {
            place(&mut tank, &rectangle([0.9, 0.5]), 900.0, [f64::from(x), height + 0.75, 0.0]);
        }
        place(&mut tank, &rectangle([pebble, 0.4 * pebble]), 500.0, [20.0, 0.0, 0.0]);
        take_steps(&mut tank, 60 * rate);
        let (offset, velocity) =
            (position(&tank, raft) - DVec3::Y * height, tank.state(raft).unwrap().velocity);
        assert!(offset.length() < 5e-3 && velocity == [0.0; 2], "{offset}, {velocity:?} at {rate} Hz");
    }
}

#[test]
fn slow_body_far_down_moves_as_its_velocity_says_while_it_turns() {
    let mut tank = tank_at(240, Water::default());
    let ball = Shape::sphere(0.5).unwrap().translated([2.0, 0.0, 1.0]).unwrap();
    let id = drop_in(&mut tank, &ball, 1000.01, |state| {
        (state.position, state.angular_velocity) = ([0.0, -3000.0, 0.0], [0.0, 0.0, 0.5])
    });
    let height = |state: BodyState<Solid>| {
        state.position[1] + (DQuat::from_array(state.rotation) * DVec3::new(2.0, 0.0, 1.0)).y
    };
    let sunk: f64 = (0..240 * 30).map(|_| (tank.step(), tank.state(id).unwrap().velocity[1] / 240.0).1).sum();
    assert!(sunk < -0.01, "{sunk}");
    near(height(tank.state(id).unwrap()) + 3000.0, sunk, 1e-4);
}
