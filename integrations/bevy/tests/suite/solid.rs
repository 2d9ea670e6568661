use crate::{get, near, run};
use avian3d::prelude::*;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use metacenter_bevy::metacenter;
use metacenter_bevy::solid::*;
use std::f64::consts::PI;

fn app() -> App {
    crate::app((PhysicsPlugins::default(), BuoyancyPlugin))
}

fn spawn(app: &mut App, collider: Collider, density: f32, at: [f32; 3]) -> Entity {
    let place = Transform::from_translation(at.into());
    app.world_mut()
        .spawn((RigidBody::Dynamic, collider, ColliderDensity(density), Floats::default(), place))
        .id()
}

fn spawn_crate(app: &mut App, density: f32, at: [f32; 3]) -> Entity {
    spawn(app, Collider::cuboid(1.0, 0.4, 1.0), density, at)
}

fn height(app: &App, body: Entity) -> f32 {
    get::<Position>(app, body).y
}

fn is_asleep(app: &App, body: Entity) -> bool {
    app.world().get::<Sleeping>(body).is_some()
}

fn insert(app: &mut App, entity: Entity, bundle: impl Bundle) {
    app.world_mut().entity_mut(entity).insert(bundle);
}

#[test]
fn three_crates_float_sink_and_hover() {
    let mut app = app();
    app.world_mut().spawn((
        RigidBody::Static,
        Collider::cuboid(50.0, 1.0, 50.0),
        Transform::from_xyz(0.0, -5.5, 0.0),
    ));
    let crates = [(650.0, [0.0, 1.0, 0.0]), (1500.0, [3.0, 1.0, 0.0]), (1000.0, [6.0, -2.0, 0.0])];
    let [floats, sinks, hovers] = crates.map(|(density, at)| spawn_crate(&mut app, density, at));
    run(&mut app, 20.0);
    near(get::<Submerged>(&app, floats).0, 0.65, 0.002);
    near(height(&app, sinks), -4.8, 0.01);
    near(height(&app, hovers), -2.0, 0.01);
}

#[test]
fn a_light_ball_stays_calm() {
    let mut app = app();
    let ball = spawn(&mut app, Collider::sphere(0.02), 80.0, [0.0, 0.1, 0.0]);
    for _ in 0..600 {
        app.update();
        assert!(
            get::<LinearVelocity>(&app, ball).length() < (2.0f32 * 9.81 * 0.1).sqrt()
                && height(&app, ball) <= 0.1
        );
    }
    near(get::<Submerged>(&app, ball).0, 0.08, 0.001);
}

#[test]
fn a_splash_has_its_place_and_its_speed() {
    let mut app = app();
    let dropped = spawn_crate(&mut app, 650.0, [3.0, 2.2, -1.0]);
    let [WaterEvent::Splash { body, point, speed, .. }, WaterEvent::Entered { .. }] = run(&mut app, 1.0)[..]
    else {
        panic!()
    };
    assert!(body == dropped && point.distance(Vec3::new(3.0, 0.0, -1.0)) < 0.01, "{point}");
    near(speed, (2.0 * 9.81 * 2.0f64).sqrt(), 0.2);
    insert(&mut app, dropped, Position::from_xyz(0.0, 9.0, 0.0));
    assert!(matches!(run(&mut app, 0.1)[..], [WaterEvent::Left { .. }]));
}

#[test]
fn it_sleeps_at_its_rest_and_wakes_when_the_water_or_its_mass_changes() -> Result {
    let mut app = app();
    let body = spawn_crate(&mut app, 650.0, [0.0; 3]);
    let settles_at = |app: &mut App, expected| {
        run(app, 30.0);
        near(height(app, body), expected, 3e-4);
        assert!(is_asleep(app, body));
    };
    settles_at(&mut app, -0.06);
    app.insert_resource(Water(metacenter::Water::default().with_level(0.1)?));
    settles_at(&mut app, 0.04);
    insert(&mut app, body, ColliderDensity(500.0));
    settles_at(&mut app, 0.1);
    insert(&mut app, body, Ballast::new(Vec3::ZERO, 0.04, 1.0));
    settles_at(&mut app, 0.06);
    app.world_mut().entity_mut(body).remove::<Ballast>();
    settles_at(&mut app, 0.1);
    app.insert_resource(Water(
        metacenter::Water::default().with_waves(&[metacenter::Wave::new(0.5, 60.0)?])?,
    ));
    for _ in 0..4 {
        run(&mut app, 5.0);
        let (place, time) =
            (get::<Position>(&app, body), app.world().resource::<Time<Physics>>().elapsed_secs_f64());
        near(
            app.world().resource::<Water>().sample(place.as_dvec3().to_array(), time)?.unwrap().depth,
            0.0,
            0.02,
        );
    }
    Ok(())
}

#[test]
fn a_sleeper_rises_with_a_tide_that_starts_later() -> Result {
    let mut app = app();
    let body = spawn_crate(&mut app, 650.0, [0.0, -0.06, 0.0]);
    let (ebb, flood) = (metacenter::Water::default(), metacenter::Water::default().with_level(1.0)?);
    app.insert_resource(Water(ebb.blend_to(flood, 5.0, 10.0)?));
    run(&mut app, 10.0);
    near(height(&app, body), 0.44, 0.02);
    run(&mut app, 25.0);
    near(height(&app, body), 0.94, 1e-3);
    assert!(is_asleep(&app, body));
    Ok(())
}

#[test]
fn a_laden_sleeper_that_a_touch_wakes_does_not_drop() {
    let mut app = app();
    let raft = spawn(&mut app, Collider::cuboid(2.0, 0.4, 2.0), 50.0, [0.0, 0.1, 0.0]);
    let cargo = (RigidBody::Dynamic, Collider::cuboid(1.0, 0.1, 1.0), Mass(400.0));
    app.world_mut().spawn((cargo, Transform::from_xyz(0.0, 0.35, 0.0)));
    run(&mut app, 20.0);
    assert!(is_asleep(&app, raft));
    let feather = (RigidBody::Dynamic, Collider::sphere(0.05), Mass(0.01));
    app.world_mut().spawn((feather, Transform::from_xyz(0.8, 0.5, 0.0)));
    let mut has_woken = false;
    for _ in 0..30 {
        app.update();
        has_woken |= !is_asleep(&app, raft);
        near(get::<LinearVelocity>(&app, raft).y, 0.0, 0.01);
    }
    assert!(has_woken);
}

#[test]
fn a_sleeper_falls_when_it_stops_floating_and_a_disabled_body_waits() {
    let mut app = app();
    let [dried, hidden, tied] = [0.0, 3.0, 6.0].map(|x| spawn_crate(&mut app, 650.0, [x, -0.06, 0.0]));
    insert(&mut app, tied, (Line::new(Vec3::ZERO, Vec3::ZERO, 4.0, 1e5), TiedTo(hidden)));
    run(&mut app, 3.0);
    assert!(is_asleep(&app, dried));
    app.world_mut().entity_mut(dried).remove::<Floats>();
    insert(&mut app, hidden, Disabled);
    let mut events = run(&mut app, 1.0);
    assert!(height(&app, dried) < -4.0 && get::<Submerged>(&app, dried).0 == 0.0);
    app.world_mut().entity_mut(hidden).remove::<Disabled>();
    events.extend(run(&mut app, 1.0));
    assert!(events.is_empty() && app.world().get::<Line>(tied).is_some(), "{events:?}");
    near(height(&app, hidden), -0.06, 0.001);
}

#[test]
fn a_mesh_that_loads_late_takes_the_place_of_the_colliders() -> Result {
    let mut app = app();
    let body = spawn_crate(&mut app, 650.0, [0.0; 3]);
    run(&mut app, 0.1);
    let mesh = app.world().resource::<Assets<Mesh>>().reserve_handle();
    insert(&mut app, body, Floats::mesh(mesh.clone()));
    run(&mut app, 0.1);
    app.world_mut().resource_mut::<Assets<Mesh>>().insert(&mesh, Cuboid::default().into())?;
    run(&mut app, 0.1);
    near(app.world().resource::<Buoyancy>().floater(body).unwrap().shape().volume(), 1.0, 1e-9);
    Ok(())
}

#[test]
fn bodies_can_come_and_go() {
    let mut app = app();
    let [gone, dried, kept] = [0.0, 3.0, 6.0].map(|x| spawn_crate(&mut app, 650.0, [x, 0.0, 0.0]));
    run(&mut app, 1.0);
    app.world_mut().despawn(gone);
    app.world_mut().entity_mut(dried).remove::<Floats>();
    let late = spawn_crate(&mut app, 250.0, [9.0, 0.0, 0.0]);
    let events = run(&mut app, 20.0);
    assert!(!events.iter().any(|event| matches!(event, WaterEvent::Failed { .. })), "{events:?}");
    assert!(height(&app, dried) < -100.0 && app.world().resource::<Buoyancy>().floater(gone).is_none());
    near(height(&app, kept), -0.06, 0.001);
    near(height(&app, late), 0.1, 0.001);
}

#[test]
fn a_light_raft_carries_cargo_and_a_hanging_weight_until_they_are_despawned() {
    let mut app = app();
    let raft = spawn(&mut app, Collider::cuboid(2.0, 0.4, 2.0), 10.0, [0.0, 0.1, 0.0]);
    let cargo = (
        RigidBody::Dynamic,
        Collider::cuboid(1.0, 0.1, 1.0),
        Mass(400.0),
        Transform::from_xyz(0.0, 0.35, 0.0),
    );
    let cargo = app.world_mut().spawn(cargo).id();
    run(&mut app, 20.0);
    near(get::<Submerged>(&app, raft).0, 416.0 / 1600.0, 0.003);
    app.world_mut().despawn(cargo);
    let weight = spawn(&mut app, Collider::sphere(0.2), 7850.0, [0.0, -1.9, 0.0]);
    app.world_mut().spawn(DistanceJoint::new(raft, weight).with_limits(2.0, 2.0));
    run(&mut app, 20.0);
    near(get::<Submerged>(&app, raft).0, (16.0 + 6850.0 * 4.0 / 3.0 * PI * 0.008) / 1600.0, 0.003);
}

#[test]
fn added_mass_resists_the_users_force_and_gravity_is_avians() {
    let mut app = app();
    app.insert_resource(Gravity(Vec3::NEG_Z * 3.0));
    let ball = spawn(&mut app, Collider::sphere(0.5), 1000.0, [0.0, 0.0, -9.0]);
    let mass = 1000.0 * PI / 6.0;
    insert(&mut app, ball, (ConstantForce::new(10.0, 0.0, 0.0), WaterForces::default(), SleepingDisabled));
    run(&mut app, 0.5);
    near(get::<LinearVelocity>(&app, ball).x, 10.0 / (1.5 * mass) * 0.5, 3e-4);
    near(get::<WaterForces>(&app, ball).buoyancy.force[2], 3.0 * mass, 1.0);
}

#[test]
fn the_shape_follows_scaled_children_and_ignores_sensors() {
    let mut app = app();
    let volume = |app: &mut App, body| {
        run(app, 0.05);
        app.world().resource::<Buoyancy>().floater(body).unwrap().shape().volume()
    };
    let body = spawn_crate(&mut app, 500.0, [0.0; 3]);
    let place = Transform::from_xyz(3.0, 0.0, 0.0).with_scale(Vec3::splat(2.0));
    let child = app.world_mut().spawn((ChildOf(body), Collider::cylinder(0.5, 1.0), place)).id();
    near(volume(&mut app, body), 0.4 + 2.0 * PI, 1e-5);
    near(app.world().resource::<Buoyancy>().floater(body).unwrap().shape().bounds()[1][0], 4.0, 1e-5);
    insert(&mut app, child, Collider::convex_hull(vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]).unwrap());
    near(volume(&mut app, body), 0.4 + 8.0 / 6.0, 1e-5);
    insert(&mut app, child, Sensor);
    near(volume(&mut app, body), 0.4, 1e-5);
}

#[test]
fn a_mesh_floats_at_its_waterline_once_it_has_loaded() -> Result {
    let mut app = app();
    let mesh = app.world().resource::<Assets<Mesh>>().reserve_handle();
    let load = FloatsAt { waterline: -0.25, gm: 0.5 };
    let place = Transform::from_xyz(0.0, 0.5, 0.0).with_scale(Vec3::new(4.0, 1.0, 2.0));
    let body = app
        .world_mut()
        .spawn((RigidBody::Dynamic, Floats::default(), Mesh3d(mesh.clone()), load, place))
        .id();
    assert_eq!(run(&mut app, 0.1), []);
    app.world_mut().resource_mut::<Assets<Mesh>>().insert(&mesh, Cuboid::default().into())?;
    run(&mut app, 20.0);
    near(height(&app, body), 0.25, 0.001);
    near(get::<ComputedMass>(&app, body).value(), 2000.0, 0.01);
    Ok(())
}

#[test]
fn a_tug_pulls_on_its_line_until_the_tow_is_despawned() {
    let mut app = app();
    let [tug, tow] = [0.0, -3.0].map(|x| spawn_crate(&mut app, 650.0, [x, -0.06, 0.0]));
    insert(&mut app, tow, Line::new(Vec3::ZERO, Vec3::new(-6.0, -0.06, 0.0), 3.0, 1e5));
    insert(&mut app, tug, Thruster::new(Vec3::new(0.0, -0.35, 0.0), Vec3::X, 40.0, 0.1));
    let rope =
        app.world_mut().spawn((ChildOf(tug), Line::new(Vec3::ZERO, Vec3::ZERO, 3.0, 1e5), TiedTo(tow))).id();
    run(&mut app, 30.0);
    near(get::<Thruster>(&app, tug).force()[0], 40.0, 1.0);
    [rope, tow].into_iter().for_each(|line| near(get::<Line>(&app, line).force()[0], -40.0, 1.0));
    app.world_mut().despawn(tow);
    assert!(
        matches!(run(&mut app, 5.0)[..], [WaterEvent::LineDropped { body, line, .. }] if (body, line) == (tug, rope))
    );
    assert!(app.world().get::<Line>(rope).is_none() && get::<Position>(&app, tug).x > 0.5);
}

#[test]
fn a_leak_sinks_a_floodable_hull() -> Result {
    let mut app = app();
    let body = spawn_crate(&mut app, 500.0, [0.0; 3]);
    insert(&mut app, body, (Floats::default().floodable(), Leak::new(-0.2 * Vec3::Y, 1e-3)));
    run(&mut app, 2.0);
    let mut buoyancy = app.world_mut().resource_mut::<Buoyancy>();
    // Torricelli's flow under a head of 0.2 m, with a discharge coefficient of 0.6.
    near(buoyancy.floater(body).unwrap().water_aboard(), 2.0 * 0.6e-3 * (2.0 * 9.81 * 0.2f64).sqrt(), 1e-4);
    buoyancy.set_water_aboard(body, 0.4)?;
    run(&mut app, 3.0);
    assert!(height(&app, body) < -1.0);
    Ok(())
}

#[test]
fn a_fault_is_reported_once_and_the_others_float_on() {
    let mut app = app();
    let good = spawn_crate(&mut app, 650.0, [0.0; 3]);
    let unfit = spawn_crate(&mut app, 650.0, [3.0, 0.0, 0.0]);
    insert(&mut app, unfit, Thruster::new(Vec3::ZERO, Vec3::X, 1.0, 0.0));
    let bare = app.world_mut().spawn((RigidBody::Dynamic, Floats::default())).id();
    let flat = spawn(&mut app, Collider::segment(Vec3::ZERO, Vec3::X), 1.0, [9.0; 3]);
    let events = run(&mut app, 10.0);
    for (faulty, cause) in [(unfit, "diameter"), (bare, "no solid collider"), (flat, "Segment")] {
        let is_it = |event: &&_| matches!(event, WaterEvent::Failed { body, error, .. } if *body == faulty && error.contains(cause));
        assert_eq!(events.iter().filter(is_it).count(), 1, "{cause}: {events:?}");
    }
    near(height(&app, good), -0.06, 0.002);
    app.insert_resource(Gravity(Vec3::X));
    assert!(
        matches!(&run(&mut app, 0.1)[..], [WaterEvent::Failed { error, .. }] if error.contains("gravity"))
    );
}
