//! Crates of several densities, dropped into water in your own Rapier world.
//!
//! `cargo run -p metacenter-rapier --example floating_crates`

use metacenter::Water;
use metacenter_rapier::v0_36::solid::Buoyancy;
use metacenter_rapier::{Error, Event};
use rapier3d::prelude::*;

fn main() -> Result<(), Error> {
    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::cuboid(50.0, 1.0, 50.0).translation(Vector::Y * -6.0), None);
    let mut buoyancy = Buoyancy::new(Water::default());

    let mut crates = Vec::new();
    for (x, density) in [(0.0, 30.0), (3.0, 650.0), (6.0, 1500.0)] {
        let body =
            RigidBodyBuilder::dynamic().translation(Vector::new(x, 1.0 + x, 0.0)).rotation(Vector::Z * 0.3);
        let (handle, _) = world.insert(body, ColliderBuilder::cuboid(0.5, 0.2, 0.5).density(density));
        buoyancy.add(&mut world, handle)?.iter().for_each(|warning| println!("warning: {warning}"));
        crates.push((handle, density));
    }

    while buoyancy.time() < 20.0 {
        buoyancy.step(&mut world);
        for event in buoyancy.events() {
            if let Event::Entered { body: handle, .. } = event {
                println!(
                    "{:5.2} s  a splash at {:.1} m/s",
                    buoyancy.time(),
                    world.bodies[*handle].linvel().length()
                );
            }
        }
    }

    for (handle, density) in crates {
        let under = buoyancy.forces(handle).map_or(0.0, |forces| 100.0 * forces.submerged_fraction);
        println!(
            "{density:4} kg/m³ rests at y = {:6.3} m, {under:.0}% under water",
            world.bodies[handle].translation().y
        );
    }
    Ok(())
}
