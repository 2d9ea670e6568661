//! Added mass and drag belong to a shape, however it is meshed, turned or put together.

use crate::motion::{crate_of, modelled};
use crate::support::*;
use crate::world::*;
use glam::{DQuat, DVec3};
use metacenter::{Dimension, Resistance, Shape, Solid, solid};
use proptest::prelude::*;

fn only(set: fn(&mut Resistance)) -> Resistance {
    let mut resistance = Resistance::NONE;
    set(&mut resistance);
    resistance
}

/// Over the displaced mass, from how a deep body of half the water's density starts to rise.
fn added_mass<D: Dimension>(shape: Shape<D>) -> f64 {
    let world = World::new(Ok(shape), 500.0, -100.0).resisting(only(|terms| terms.added_mass = 1.0));
    0.5 * 9.81 / v(world.forces().acceleration).y - 0.5
}

fn as_one_mesh(shapes: impl IntoIterator<Item = solid::Shape>) -> solid::Shape {
    from_mesh(
        &shapes.into_iter().map(|shape| shape.to_mesh()).reduce(|all, next| joined(&all, &next)).unwrap(),
    )
}

fn pontoons(places: &[f64]) -> solid::Shape {
    as_one_mesh(places.iter().map(|&z| cuboid([6.0, 0.6, 0.6], [0.0, 0.0, z])))
}

#[test]
fn parts_that_lie_far_apart_each_carry_their_own_water() {
    // 1.14 by a boundary-element solver.
    let one = added_mass(pontoons(&[0.0]));
    near(one, 1.14, 0.2 * 1.14);
    for places in [&[-1.5, 1.5][..], &[-20.0, 20.0], &[-3.0, 0.0, 3.0], &[-6.0, -3.0, 0.0, 3.0, 6.0]] {
        for shape in [pontoons(places), pontoons(places).rotated(about([0.0, 1.0, 0.0], 33.0)).unwrap()] {
            near(added_mass(shape), one, 0.01 * one);
        }
    }
    let deck = cuboid([1.0, 0.05, 3.6], [0.0, 0.325, 0.0]);
    let bridged = added_mass(Shape::compound(&[pontoons(&[-1.5, 1.5]), deck]).unwrap());
    // The deck adds a strip's π/4·1²·2.4 m³ to the 4.9 of the pontoons.
    near(bridged * 4.5, 1.14 * 4.32 + 1.88, 0.25 * 6.8);
    let square = |x: f64| Shape::rectangle([0.6, 0.6]).unwrap().translated([x, 0.0]).unwrap();
    near(added_mass(Shape::compound(&[square(-1.5), square(1.5)]).unwrap()), added_mass(square(0.0)), 1e-3);
}

#[test]
fn thin_ring_carries_the_water_of_a_straight_tube() {
    let point = |around: u32, across: u32| {
        let section =
            DQuat::from_rotation_z(f64::from(across) * std::f64::consts::TAU / 16.0) * DVec3::X * 0.1;
        (DQuat::from_rotation_y(-f64::from(around) * std::f64::consts::TAU / 48.0) * (DVec3::X + section))
            .to_array()
    };
    let at = |around: u32, across: u32| around % 48 * 16 + across % 16;
    let quad = |(i, j): (u32, u32)| {
        [[at(i, j), at(i, j + 1), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i + 1, j)]]
    };
    let places = || (0..48 * 16).map(|index| (index / 16, index % 16));
    let ring = (places().map(|(i, j)| point(i, j)).collect(), places().flat_map(quad).collect());
    near(added_mass(from_mesh(&ring)), 1.0, 0.15);
}

#[test]
fn twin_pontoons_bob_as_one_does() {
    // The periods are a boundary-element solver's.
    for (places, expected) in [(&[0.0][..], 1.48), (&[-1.5, 1.5], 1.52)] {
        let (mut world, mut crossings) = (World::new(Ok(pontoons(places)), 500.0, 0.03), Vec::new());
        // A lone pontoon of half the water's density would roll onto its edge.
        world.state.mass_properties.center_of_gravity[1] = -0.2;
        while crossings.len() < 3 {
            let before = world.center().y + 0.2;
            world.step();
            crossings.extend((before * (world.center().y + 0.2) < 0.0).then_some(world.time));
        }
        near(crossings[2] - crossings[0], expected, 0.15 * expected);
    }
}

#[test]
fn faces_between_blocks_neither_drag_nor_carry_water() {
    let blocks = |gap: f64| {
        (0..8).map(move |index| cuboid([0.5 - gap, 1.0, 1.0], [0.5 * f64::from(index) - 1.75, 0.0, 0.0]))
    };
    let coasted = |shape| {
        let mut world = World::<Solid>::new(Ok(shape), 1000.0, -30.0);
        world.state.velocity = [2.0, 0.0, 0.0];
        world.run(2.0);
        world.state.velocity[0]
    };
    let whole = coasted(cuboid([4.0, 1.0, 1.0], [0.0; 3]));
    for shape in [as_one_mesh(blocks(1e-4)), Shape::compound(&blocks(0.0).collect::<Vec<_>>()).unwrap()] {
        near(coasted(shape), whole, 0.01 * whole);
    }
}

#[test]
fn turning_plate_has_the_drag_of_its_strips() {
    let plate = cuboid([2.0, 0.1, 2.0], [0.0; 3]);
    for shape in [from_mesh(&subdivided(&plate.to_mesh())), from_mesh(&plate.to_mesh()), plate] {
        let mut world =
            World::new(Ok(shape), 1000.0, -30.0).resisting(only(|terms| terms.pressure_drag = 1.0));
        (world.dt, world.state.angular_velocity) = (1e-5, [1.0, 0.0, 0.0]);
        // ½·ρ·1.1·∫|r|³ dA, and the lift of two faces that slide at 0.05 m/s: ρ·0.05·0.95·∫r² dA.
        near(-world.forces().pressure_drag.torque[0], 550.0 + 47.5 * 4.0 / 3.0, 1.0);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn forces_do_not_depend_on_the_mesh_or_its_axes(
        size in [0.3..2.0, 0.3..2.0, 0.3..2.0], kind in 0..3, turn in rotation(), pose in rotation(), motion in prop::array::uniform6(-2.0..2.0),
    ) {
        let wedge = ([[0.0; 3], [size[0], 0.0, 0.0], [0.0, size[1], 0.0], [0.0, 0.0, size[2]]].to_vec(), vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]);
        let shape = [cuboid(size, [0.0; 3]), cuboid([size[0]; 3], [0.0; 3]), from_mesh(&wedge)][kind as usize].clone();
        let total = |shape: solid::Shape, turn: DQuat| {
            let mut world = World::new(Ok(shape), 600.0, 0.0);
            world.state.rotation = (DQuat::from_array(pose) * turn.inverse()).to_array();
            (world.state.velocity, world.state.angular_velocity) = (DVec3::from_slice(&motion).into(), DVec3::from_slice(&motion[3..]).into());
            let total = world.forces().total;
            [v(total.force), v(total.torque)]
        };
        let remeshed = from_mesh(&subdivided(&shape.rotated(turn).unwrap().to_mesh()));
        let (plain, other) = (total(shape, DQuat::IDENTITY), total(remeshed, DQuat::from_array(turn)));
        for (one, another) in plain.into_iter().zip(other) {
            near_all(one.to_array(), another.to_array(), 0.01 * (plain[0].length() + plain[1].length()) + 1e-9);
        }
    }
}

#[test]
fn round_bodies_fall_straight_however_they_are_turned() {
    fn falls_straight<D: Dimension>(mut world: World<D>) {
        let before = world.rotation();
        world.run(20.0);
        assert!(
            world.rotation().angle_between(before) < 2e-3 && world.center().with_y(0.0).length() < 2e-3,
            "{}",
            world.center()
        );
    }
    let turned = |shape, rotation: [f64; 4]| {
        let mut world = World::<Solid>::new(shape, 400.0, 2.0);
        world.state.rotation = rotation;
        world
    };
    let rolled = DQuat::from_rotation_z(std::f64::consts::FRAC_PI_2) * DQuat::from_rotation_y(0.4);
    falls_straight(turned(Shape::sphere(0.5), about([1.0, 0.0, 0.0], 30.0)));
    falls_straight(turned(Shape::sphere(0.5), about([1.0, 2.0, 3.0], 130.0)).in_a_crowd());
    falls_straight(turned(Shape::cylinder(0.3, 3.0), rolled.into()));
    let mut circle = World::new(Shape::circle(0.5), 100.0, 2.0);
    circle.state.rotation = 25f64.to_radians();
    falls_straight(circle);
}

#[test]
fn very_light_body_settles_in_the_vertical_model() {
    for density in [1.0, 10.0, 100.0] {
        let mut world = modelled(crate_of(density, 1.0), "vertical");
        world.run(30.0);
        near_all([world.center().y, world.state.velocity[1]], [0.2 - 0.4 * density / 1000.0, 0.0], 1e-3);
    }
}

#[test]
fn long_hull_rolls_on_and_stops_heaving() {
    // The share of critical damping, from the first two peaks of a swing.
    let damping = |heel: f64, lift: f64, reading: fn(&World<Solid>) -> f64| {
        let mut world = World::new(
            Shape::cylinder(8.0, 120.0)
                .unwrap()
                .rotated(about([0.0, 0.0, 1.0], 90.0))
                .unwrap()
                .scaled([1.0, 0.8, 1.1]),
            500.0,
            lift,
        );
        (world.dt, world.state.rotation) = (1.0 / 30.0, about([1.0, 0.0, 0.0], heel));
        world.state.mass_properties.inertia[0][0] *= 1.5;
        let (first, mut readings) = (reading(&world), Vec::new());
        while world.time < 30.0 {
            world.step();
            readings.push(reading(&world));
        }
        let second =
            readings.windows(3).find(|three| three[1] > three[0] && three[1] >= three[2]).unwrap()[1];
        (first / second).ln() / std::f64::consts::TAU
    };
    let (roll, heave) =
        (damping(5.0, 0.0, |world| world.state.rotation[0]), damping(0.0, 0.3, |world| world.center().y));
    assert!((0.005..0.08).contains(&roll) && (0.08..0.4).contains(&heave), "{roll}, {heave}");
}
