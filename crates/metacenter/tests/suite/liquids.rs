//! Slack compartments, at rest and in motion.

use crate::support::*;
use crate::world::*;
use metacenter::{Body, Fluid, Liquid, Shape, Solid, Trim};
use proptest::prelude::*;

#[test]
fn wall_sided_section_loses_its_tanks_wall_sided_arm() {
    let tank = Liquid::new(Shape::rectangle([3.0, 2.0]).unwrap(), 0.5, 800.0).unwrap();
    let body =
        Body::with_mass(Shape::rectangle([6.0, 4.0]).unwrap(), 9600.0).unwrap().with_liquid(&tank).unwrap();
    let (bm, correction) = (36.0 / 24.0, 800.0 * 27.0 / 12.0 / 12_000.0);
    let gm = 1.0 + bm - (2.0 - 0.5 * 0.2) - correction;
    for point in body.righting_curve_in(Fluid::FRESH_WATER, &[0.1, 0.5, -0.3], Trim::Free).unwrap().points {
        near(point.gz, point.heel.sin() * (gm + 0.5 * (bm - correction) * point.heel.tan().powi(2)), 1e-9);
    }
}

/// A box of 3 × 1 × 2 m, with a liquid in a tank that is off to one side.
fn tanker(density: f64, fill: f64, height: f64) -> (World<Solid>, Liquid<Solid>) {
    let mut world = World::new(Shape::cuboid([3.0, 1.0, 2.0]), density, height);
    let liquid = Liquid::new(cuboid([2.0, 0.6, 1.0], [0.1, -0.15, 0.1]), fill, 1000.0).unwrap();
    world.floater = world.floater.with_liquids(std::slice::from_ref(&liquid)).unwrap();
    (world, liquid)
}

#[test]
fn body_with_a_liquid_falls_freely() {
    let mut world = tanker(100.0, 0.5, 100.0).0;
    world.run(2.0);
    near(world.state.velocity[1], -2.0 * 9.81, 1e-6);
    near_all(world.state.angular_velocity, [0.0; 3], 1e-6);
}

#[test]
fn liquid_clear_of_its_body_is_refused() {
    let liquid = Liquid::new(cuboid([1.0; 3], [50.0, 0.0, 0.0]), 0.5, 1000.0).unwrap();
    assert!(
        tanker(100.0, 0.5, 0.0)
            .0
            .floater
            .with_liquids(&[liquid])
            .unwrap_err()
            .to_string()
            .contains("distance of a liquid")
    );
    assert!(Liquid::new(cuboid([1.0; 3], [0.0; 3]), 1.5, 1000.0).is_err());
}

proptest! {
    #![proptest_config(seeded(24))]

    /// From a body that is a hundredth of its liquid's weight, to one that is many times it.
    #[test]
    fn moving_body_settles_at_its_rest(density in 0.0..2.5, fill in 0.05..1.0, rate in 30.0..120.0, is_in_a_crowd: bool) {
        let (mut world, liquid) = tanker(10f64.powf(density), fill, 0.6);
        world.dt = 1.0 / rate;
        let mut world = if is_in_a_crowd { world.in_a_crowd() } else { world };
        world.run(60.0);
        let body = Body::with_density(world.floater.shape().clone(), 10f64.powf(density)).unwrap();
        let rest = body.with_liquid(&liquid).unwrap().rest_in(Fluid::FRESH_WATER).unwrap();
        near_all((world.rotation().inverse() * glam::DVec3::Y).to_array(), rest.up, 2e-3);
        near(-world.state.position[1], rest.surface.unwrap().waterline(), 1e-3);
    }
}
