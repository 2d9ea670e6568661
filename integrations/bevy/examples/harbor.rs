//! Crates, a moored buoy and a boat in waves. The arrow keys drive the boat.
//!
//! `cargo run --release --example harbor --features bevy/x11,bevy/bevy_winit`

use avian3d::prelude::*;
use bevy::prelude::*;
use metacenter_bevy::metacenter::{self, SeaState};
use metacenter_bevy::solid::*;

fn main() -> Result {
    let sea = metacenter::Water::default().with_sea(SeaState::new(0.5, 4.0)?)?;
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), BuoyancyPlugin))
        .add_plugins((WaterMaterialPlugin, BuoyancyGizmosPlugin))
        .insert_resource(Water(sea))
        .add_systems(Startup, (spawn_crates, spawn_boat, spawn_buoy, spawn_sea, spawn_camera))
        .add_systems(Update, (steer, splash))
        .run();
    Ok(())
}

/// Three crates: one floats, one sinks and one hovers.
pub fn spawn_crates(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) {
    for (x, density) in [(-3.0, 650.0), (0.0, 1500.0), (3.0, 1000.0)] {
        commands.spawn((
            RigidBody::Dynamic,
            Collider::cuboid(1.0, 0.4, 1.0),
            ColliderDensity(density),
            Floats::default(),
            Transform::from_xyz(x, 1.0, 2.0),
            Mesh3d(meshes.add(Cuboid::new(1.0, 0.4, 1.0))),
            MeshMaterial3d(paints.add(Color::srgb(0.8, 0.55, 0.25))),
        ));
    }
    commands.spawn((RigidBody::Static, Collider::half_space(Vec3::Y), Transform::from_xyz(0.0, -4.0, 0.0)));
}

/// A punt with a propeller and a rudder.
pub fn spawn_boat(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) {
    let hull = meshes.add(Cuboid::new(4.0, 0.8, 1.8));
    commands.spawn((
        RigidBody::Dynamic,
        Collider::cuboid(4.0, 0.8, 1.8),
        Floats::mesh(hull.clone()),
        FloatsAt { waterline: -0.15, gm: 1.0 },
        Thruster::new(Vec3::new(-2.0, -0.5, 0.0), Vec3::X, 900.0, 0.3),
        children![Foil::new(Vec3::new(-2.2, -0.5, 0.0), 0.5 * Vec3::Y, 0.4 * Vec3::X)],
        Transform::from_xyz(0.0, 0.15, -2.5),
        Mesh3d(hull),
        MeshMaterial3d(paints.add(Color::WHITE)),
    ));
}

/// A buoy on a rope.
pub fn spawn_buoy(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((
        RigidBody::Dynamic,
        Collider::sphere(0.5),
        ColliderDensity(300.0),
        Floats::default(),
        Line::new(-0.5 * Vec3::Y, Vec3::new(-6.0, -4.0, -1.0), 4.0, 1e5),
        Transform::from_xyz(-5.0, 0.0, -1.0),
        Mesh3d(meshes.add(Sphere::new(0.5))),
        MeshMaterial3d(paints.add(Color::srgb(0.9, 0.2, 0.1))),
    ));
}

/// Up and down are the throttle, and left and right the helm.
pub fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    mut propeller: Single<&mut Thruster>,
    mut rudder: Single<&mut Foil>,
) {
    let axis = |plus, minus| f64::from(keys.pressed(plus)) - f64::from(keys.pressed(minus));
    propeller.throttle = axis(KeyCode::ArrowUp, KeyCode::ArrowDown);
    rudder.angle = 0.4 * axis(KeyCode::ArrowRight, KeyCode::ArrowLeft);
}

/// This is where spray and sound would start.
pub fn splash(mut events: MessageReader<WaterEvent>) {
    for event in events.read() {
        if let WaterEvent::Splash { point, speed, .. } = event {
            info!("a splash at {point:.1}, at {speed:.1} m/s");
        }
    }
}

/// The surface that is drawn.
pub fn spawn_sea(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut waters: ResMut<Assets<WaterMaterial>>,
) {
    let base = StandardMaterial { perceptual_roughness: 0.3, ..Color::srgba(0.1, 0.45, 0.65, 0.8).into() };
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::default().mesh().size(80.0, 80.0).subdivisions(255))),
        MeshMaterial3d(waters.add(WaterMaterial { base, extension: Waves::default() })),
    ));
}

fn spawn_camera(mut commands: Commands) {
    let looking_from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::ZERO, Vec3::Y);
    // Bevy's default tone mapping needs tables that this example leaves out of its build.
    let tones = bevy::core_pipeline::tonemapping::Tonemapping::ReinhardLuminance;
    commands.insert_resource(ClearColor(Color::srgb(0.72, 0.84, 0.94)));
    commands.spawn((Camera3d::default(), tones, looking_from(2.0, 4.0, 12.0)));
    // The light from ahead glints on the waves.
    for (illuminance, place) in
        [(4000.0, looking_from(-3.0, 1.5, 1.0)), (2000.0, looking_from(1.5, 2.2, -3.0))]
    {
        commands.spawn((DirectionalLight { illuminance, ..default() }, place));
    }
}
