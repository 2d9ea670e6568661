use crate::support::near;
use metacenter::Water;
use metacenter_rapier::v0_36::planar::Buoyancy;
use rapier2d::prelude::*;

#[test]
fn every_kind_of_2d_collider_floats_at_its_density() {
    let corners = [Vector::ZERO, Vector::X * 2.0, Vector::new(2.0, 0.5), Vector::Y * 0.5];
    let pair = [-1.0, 1.0].map(|x| (Pose::translation(x, 0.0), SharedShape::ball(0.5)));
    for collider in [
        ColliderBuilder::ball(0.5),
        ColliderBuilder::cuboid(1.0, 0.2),
        ColliderBuilder::capsule_x(1.0, 0.3),
        ColliderBuilder::triangle(corners[0], corners[1], corners[2]),
        ColliderBuilder::convex_hull(&corners).unwrap(),
        ColliderBuilder::trimesh(corners.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap(),
        ColliderBuilder::compound(pair.into()),
    ] {
        let (mut world, mut buoyancy) = (PhysicsWorld::new(), Buoyancy::new(Water::default()));
        let (body, _) = world.insert(
            RigidBodyBuilder::dynamic().rotation(3.0),
            collider.density(400.0).translation(Vector::Y).rotation(0.3),
        );
        buoyancy.add(&mut world, body).unwrap();
        (0..1800).for_each(|_| buoyancy.step(&mut world));
        near(buoyancy.forces(body).unwrap().submerged_fraction, 0.4, 1e-3);
    }
}
