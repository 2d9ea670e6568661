//! In still water no body ever has more energy than at its release.

use crate::support::*;
use crate::world::*;
use metacenter::{Dimension, Embed, Resistance, Shape};
use proptest::prelude::*;

fn never_gains_energy<D: Dimension>(world: &mut World<D>, seconds: f64) {
    let released = world.energy();
    // A hundred-thousandth of the body's weight times its size: the rounding of its pose.
    let rounding = 1e-5 * 9.81 * world.state.mass_properties.mass;
    for _ in 0..(seconds / world.dt) as u32 {
        world.step();
        assert!(
            world.energy() <= released + rounding,
            "{} J over {released} J at {} s",
            world.energy() - released,
            world.time
        );
    }
}

fn released<D: Dimension>(
    shape: Shape<D>,
    [ratio, height, rate]: [f64; 3],
    turn: [f64; 4],
    speeds: [f64; 6],
    variant: u32,
) -> World<D> {
    let resistance = [Resistance::SHAPE, Resistance::NONE, Resistance::linear(2.0)][variant as usize % 3];
    let mut world = World::new(Ok(shape), 1000.0 * 10f64.powf(ratio), height).resisting(resistance);
    (world.dt, world.substeps) = (1.0 / rate, [1, 4][variant as usize % 2]);
    world.state.rotation = Embed::from_3d(turn);
    world.state.velocity = Embed::from_3d([speeds[0], 3.0 * speeds[1], speeds[2]]);
    world.state.angular_velocity = Embed::from_3d([speeds[3], speeds[4], speeds[5]]);
    world
}

fn speeds() -> impl Strategy<Value = [f64; 6]> {
    prop_oneof![3 => prop::array::uniform6(-5.0..5.0), 1 => Just([0.0; 6])]
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn no_solid_gains_energy(shape in solid_shape(), setting in [-3.0..1.301, -2.0..2.0, 30.0..240.0], turn in rotation(), speeds in speeds(), variant in 0..6u32) {
        never_gains_energy(&mut released(shape, setting, turn, speeds, variant), 3.0);
    }

    #[test]
    fn no_solid_in_a_crowd_gains_energy(shape in solid_shape(), setting in [-3.0..1.301, -2.0..2.0, 30.0..240.0], turn in rotation(), speeds in speeds(), substeps in 0..2u32) {
        never_gains_energy(&mut released(shape, setting, turn, speeds, 3 * substeps).in_a_crowd(), 3.0);
    }

    #[test]
    fn no_planar_body_in_a_crowd_gains_energy(shape in planar_shape(), setting in [-3.0..1.301, -2.0..2.0, 30.0..240.0], turn in rotation(), speeds in speeds(), substeps in 0..2u32) {
        never_gains_energy(&mut released(shape, setting, turn, speeds, 3 * substeps).in_a_crowd(), 3.0);
    }

    #[test]
    fn no_planar_body_gains_energy(shape in planar_shape(), setting in [-3.0..1.301, -2.0..2.0, 30.0..240.0], turn in rotation(), speeds in speeds(), variant in 0..6u32) {
        never_gains_energy(&mut released(shape, setting, turn, speeds, variant), 3.0);
    }
}

#[test]
fn one_kilogram_cube_ends_at_a_draft_of_one_millimetre() {
    for (rate, substeps) in [30.0, 60.0, 120.0, 240.0].into_iter().flat_map(|rate| [(rate, 1), (rate, 4)]) {
        let mut world = World::new(Shape::cuboid([1.0; 3]), 1.0, 2.5);
        (world.dt, world.substeps) = (1.0 / rate, substeps);
        never_gains_energy(&mut world, 20.0);
        near(world.center().y, 0.499, 1e-6);
    }
}
