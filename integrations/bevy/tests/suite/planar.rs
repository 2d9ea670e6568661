use crate::{get, near, run};
use avian2d::prelude::*;
use bevy::prelude::*;
use metacenter_bevy::planar::*;
use std::f64::consts::{FRAC_PI_4, PI};

fn app() -> App {
    crate::app((PhysicsPlugins::default(), BuoyancyPlugin))
}

fn spawn(app: &mut App, collider: Collider, density: f32, [x, y]: [f32; 2]) -> Entity {
    let place = Transform::from_xyz(x, y, 0.0).with_rotation(Quat::from_rotation_z(0.05));
    app.world_mut()
        .spawn((RigidBody::Dynamic, collider, ColliderDensity(density), Floats::default(), place))
        .id()
}

#[test]
fn three_crates_float_sink_and_hover_and_a_log_rolls_to_its_corner() {
    let mut app = app();
    let crates = [(650.0, [0.0, 1.0]), (1500.0, [30.0, 1.0]), (1000.0, [6.0, -2.0])];
    let [floats, sinks, hovers] =
        crates.map(|(density, at)| spawn(&mut app, Collider::rectangle(1.0, 0.4), density, at));
    let log = spawn(&mut app, Collider::rectangle(0.2, 0.2), 500.0, [-9.0, 0.0]);
    run(&mut app, 40.0);
    near(get::<Submerged>(&app, floats).0, 0.65, 0.002);
    assert!(get::<Position>(&app, sinks).y < -20.0);
    near(get::<Position>(&app, hovers).y, -2.0, 0.01);
    near(get::<Rotation>(&app, log).as_radians(), FRAC_PI_4, 0.05);
}

#[test]
fn each_collider_and_a_mesh_have_their_areas() {
    let mut app = app();
    let corners = vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let colliders = [
        (Collider::circle(1.0), PI),
        (Collider::ellipse(2.0, 1.0), 2.0 * PI),
        (Collider::capsule_endpoints(1.0, Vec2::ZERO, Vec2::new(3.0, 4.0)), PI + 10.0),
        (Collider::regular_polygon(1.0, 4), 2.0),
        (Collider::triangle(Vec2::ZERO, Vec2::X, Vec2::Y), 0.5),
        (Collider::trimesh(corners, vec![[0, 1, 2], [0, 2, 3]]), 1.0),
        (
            Collider::compound([0.0, 0.5].map(|x| (Vec2::X * x, 0.0, Collider::rectangle(1.0, 1.0))).into()),
            1.5,
        ),
    ];
    let mut bodies: Vec<_> = (0u8..)
        .zip(colliders)
        .map(|(place, (collider, area))| {
            (spawn(&mut app, collider, 500.0, [20.0 * f32::from(place), 0.0]), area)
        })
        .collect();
    let mesh = app.world_mut().resource_mut::<Assets<Mesh>>().add(Rhombus::new(2.0, 3.0));
    bodies.push((app.world_mut().spawn((RigidBody::Dynamic, Mass(100.0), Floats::mesh(mesh))).id(), 3.0));
    run(&mut app, 0.05);
    for (body, area) in bodies {
        near(app.world().resource::<Buoyancy>().floater(body).unwrap().shape().volume(), area, 1e-3 * area);
    }
}

#[test]
fn a_world_in_pixels_floats_as_one_in_metres() {
    let mut app = crate::app((PhysicsPlugins::default().with_length_unit(100.0), BuoyancyPlugin));
    app.insert_resource(Gravity(Vec2::NEG_Y * 981.0));
    let body = spawn(&mut app, Collider::rectangle(100.0, 40.0), 650.0, [0.0, 100.0]);
    run(&mut app, 20.0);
    near(get::<Position>(&app, body).y, -6.0, 0.1);
}
