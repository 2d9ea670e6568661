//! A boat with a propeller and a rudder, in waves, in your own Rapier world. It runs ahead, turns, and anchors.
//!
//! `cargo run -p metacenter-rapier --example driven_boat`

use metacenter::{Fluid, Foil, Line, SeaState, Thruster, Water};
use metacenter_rapier::v0_36::solid::Buoyancy;
use rapier3d::prelude::*;

const FLOOR: f64 = -8.0;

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
    let water = Water::new(Fluid::SEA_WATER).with_sea(SeaState::new(0.4, 4.0)?)?.with_floor(FLOOR)?;
    let mut buoyancy = Buoyancy::new(water);
    buoyancy.add(&mut world, boat)?;
    // We know where it should float, and not what it weighs.
    buoyancy.set_floats_at(&mut world, boat, 0.45, 0.5)?;
    let fittings = buoyancy.fittings_mut(boat).ok_or("the boat is gone")?;
    fittings.thrusters.push(Thruster::new([-2.7, -0.15, 0.0], [1.0, 0.0, 0.0], 1500.0, 0.3));
    fittings.foils.push(Foil::new([-3.0, -0.15, 0.0], [0.0, 0.6, 0.0], [0.35, 0.0, 0.0]));
    println!("The boat weighs {:.0} kg.", world.bodies[boat].mass());
    println!("  time       x       z   speed  thrust  anchor");

    for tick in 0..=6600 {
        let (body, fittings) = (&world.bodies[boat], buoyancy.fittings_mut(boat).ok_or("the boat is gone")?);
        let at = body.translation().as_dvec3();
        fittings.foils[0].angle = if (1200..3000).contains(&tick) { 0.35 } else { 0.0 };
        if tick == 3000 {
            fittings.thrusters[0].throttle = -0.2;
            let mut chain = Line::new([3.0, 1.0, 0.0], [at.x, FLOOR, at.z], 20.0, 5e6);
            chain.weight = 15.0;
            fittings.lines.push(chain);
        }
        if tick % 300 == 0 {
            let strength = |force: [f64; 3]| force.iter().map(|part| part * part).sum::<f64>().sqrt();
            let thrust = strength(fittings.thrusters[0].force());
            let pull = fittings.lines.first().map_or(0.0, |line| strength(line.force()));
            let (seconds, speed) = (tick / 60, body.linvel().length());
            println!("{seconds:4} s {:7.1} {:7.1} {speed:7.2} {thrust:7.0} {pull:7.0}", at.x, at.z);
        }
        buoyancy.step(&mut world);
    }
    Ok(())
}
