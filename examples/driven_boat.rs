//! A boat with an outboard motor, in waves, in your own Rapier world: straight ahead, and then in a circle.
//!
//! `cargo run -p metacenter-rapier --example driven_boat`

use metacenter::{Fluid, SeaState, Water};
use metacenter_rapier::v0_36::solid::Buoyancy;
use rapier3d::prelude::*;

const THRUST: f32 = 900.0;
const PROPELLER: Vector = Vector::new(-3.0, 0.0, 0.0);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Three sections of a V-shaped hull 6 m long, with its keel on y = 0.
    let sections = [(-3.0, 0.8), (1.0, 0.95), (3.0, 0.05)];
    let corners = |&(x, beam): &(f32, f32)| {
        [(0.0, 0.0), (0.3, 0.7), (0.3, -0.7), (1.0, 1.0), (1.0, -1.0)]
            .map(|(y, z)| Vector::new(x, y, z * beam))
    };
    let hull = ColliderBuilder::convex_hull(&sections.iter().flat_map(corners).collect::<Vec<_>>())
        .ok_or("the hull is flat")?;

    let mut world = PhysicsWorld::new();
    let (boat, _) = world.insert(RigidBodyBuilder::dynamic().translation(Vector::Y * -0.45), hull);
    let mut buoyancy = Buoyancy::new(Water::new(Fluid::SEA_WATER).with_sea(SeaState::new(0.4, 4.0)?)?);
    buoyancy.add(&mut world, boat)?;
    // We know where it should float, and not what it weighs.
    buoyancy.set_floats_at(&mut world, boat, 0.45, 0.5)?;
    println!(
        "The boat weighs {:.0} kg.\n  time       x       z   speed  sideslip",
        world.bodies[boat].mass()
    );

    for tick in 0..=3600 {
        let helm: f32 = if tick < 1200 { 0.0 } else { 0.45 };
        let bites = buoyancy
            .water_at(&world.bodies, boat, PROPELLER.as_dvec3().into())
            .is_some_and(|water| water.depth > 0.0);
        let body = &mut world.bodies[boat];
        body.reset_forces(false);
        body.reset_torques(false);
        if bites {
            body.add_force_at_point(
                *body.rotation() * Vector::new(helm.cos(), 0.0, helm.sin()) * THRUST,
                *body.position() * PROPELLER,
                true,
            );
        }
        if tick % 300 == 0 {
            let (at, own) = (body.translation(), body.rotation().inverse() * body.linvel());
            println!(
                "{:4} s {:7.1} {:7.1} {:7.2} {:8.1}°",
                tick / 60,
                at.x,
                at.z,
                own.x,
                own.z.atan2(own.x).to_degrees()
            );
        }
        buoyancy.step(&mut world);
    }
    Ok(())
}
