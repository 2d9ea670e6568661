//! A body in another's hollow meets only the water aboard.

use crate::stress::{place, position, section, take_steps, tank_at, tub};
use crate::support::{Pond, near};
use metacenter::{Dimension, Shape, Water};
use metacenter_rapier::{BodyId, Tank};

fn is_dry<D: Dimension>(tank: &Tank<D>, id: BodyId) {
    let forces = tank.forces(id).unwrap();
    assert_eq!((forces.submerged_fraction, forces.total), (0.0, Default::default()));
}

#[test]
fn crate_lies_on_the_floor_of_a_dry_boat() {
    for density in [500.0, 4000.0] {
        let (mut tank, hull) = (tank_at(120, Water::default()), tub(0.05));
        let boat = place(&mut tank, &hull, 2400.0 / hull.volume(), [0.0, -0.4, 0.0]);
        let cargo = place(&mut tank, &Shape::cuboid([1.0, 0.3, 1.0]).unwrap(), density, [0.0, -0.19, 0.0]);
        take_steps(&mut tank, 30 * 120);
        near(-position(&tank, boat).y, (2400.0 + 0.3 * density) / 6000.0, 1e-3);
        near(position(&tank, cargo).y - position(&tank, boat).y, 0.2, 1e-3);
        is_dry(&tank, cargo);
    }
}

#[test]
fn crate_lies_on_the_floor_of_a_dry_boat_in_2d() {
    for density in [500.0, 3000.0] {
        let mut tank = tank_at(120, Water::default());
        let boat = place(&mut tank, &section(0.05), 5000.0, [0.0, -0.5, 0.0]);
        let cargo = place(&mut tank, &Shape::rectangle([0.8, 0.2]).unwrap(), density, [0.0, -0.35, 0.0]);
        take_steps(&mut tank, 30 * 120);
        near(-position(&tank, boat).y, (975.0 + 0.16 * density) / 2000.0, 1e-3);
        near(position(&tank, cargo).y - position(&tank, boat).y, 0.15, 1e-3);
        is_dry(&tank, cargo);
    }
}

#[test]
fn crate_is_lifted_by_the_water_aboard() {
    let (mut tank, hull) = (tank_at(120, Water::default()), tub(0.05));
    let boat = place(&mut tank, &hull, 2400.0 / hull.volume(), [0.0, -0.6, 0.0]);
    let cargo = place(&mut tank, &Shape::cuboid([1.0, 0.3, 1.0]).unwrap(), 200.0, [0.0, -0.2, 0.0]);
    tank.floater_mut(boat).unwrap().set_water_aboard(1.0).unwrap();
    take_steps(&mut tank, 30 * 120);
    near(tank.forces(cargo).unwrap().submerged_fraction, 0.2, 5e-3);
    // Its draft is 0.06 m, in water that stands over the floor as high as the two displace together.
    near(position(&tank, cargo).y - position(&tank, boat).y, 0.05 + 1.06 / (2.9 * 1.9) + 0.09, 0.015);
    near(-position(&tank, boat).y, (2400.0 + 1000.0 + 60.0) / 6000.0, 1e-3);
}

#[test]
fn cargo_stays_dry_in_the_adapter() {
    use rapier3d::prelude::*;
    let plank =
        |[x, y, z]: [f32; 3], at: [f32; 3]| (Pose::from_translation(at.into()), SharedShape::cuboid(x, y, z));
    let sides = [1.0, -1.0].map(|side| {
        [
            plank([1.5, 0.4375, 0.0625], [0.0, 0.5625, 0.9375 * side]),
            plank([0.0625, 0.4375, 0.875], [1.4375 * side, 0.5625, 0.0]),
        ]
    });
    let planks = [&[plank([1.5, 0.0625, 1.0], [0.0, 0.0625, 0.0])], sides.as_flattened()].concat();
    let mut pond = Pond::new(60.0);
    let boat = pond.float(ColliderBuilder::compound(planks).mass(2400.0), -0.4);
    let cargo = pond.float(ColliderBuilder::cuboid(0.5, 0.15, 0.5).density(500.0), -0.12);
    pond.run(30.0);
    near(pond.height(boat), -0.425, 1e-3);
    near(pond.height(cargo) - pond.height(boat), 0.275, 1e-3);
    assert_eq!(pond.fraction(cargo), 0.0);
}

#[test]
fn cargo_stays_dry_in_the_2d_adapter() {
    use rapier2d::prelude::*;
    let plank =
        |[x, y]: [f32; 2], at: [f32; 2]| (Pose::from_translation(at.into()), SharedShape::cuboid(x, y));
    let mut planks = vec![plank([1.0, 0.0625], [0.0, 0.0625])];
    planks.extend([1.0, -1.0].map(|side| plank([0.0625, 0.4375], [0.9375 * side, 0.5625])));
    let mut world = PhysicsWorld::new();
    let mut buoyancy = metacenter_rapier::v0_36::planar::Buoyancy::new(Water::default());
    let bodies = [
        (ColliderBuilder::compound(planks).mass(975.0), -0.5),
        (ColliderBuilder::cuboid(0.4, 0.1).density(500.0), -0.27),
    ];
    let [boat, cargo] = bodies.map(|(collider, height)| {
        let (body, _) = world.insert(RigidBodyBuilder::dynamic().translation(Vector::Y * height), collider);
        buoyancy.add(&mut world, body).unwrap();
        body
    });
    (0..1800).for_each(|_| buoyancy.step(&mut world));
    near(world.bodies[boat].translation().y, -0.5275, 1e-3);
    near(world.bodies[cargo].translation().y, -0.5275 + 0.225, 1e-3);
    assert_eq!(buoyancy.forces(cargo).unwrap().submerged_fraction, 0.0);
}
