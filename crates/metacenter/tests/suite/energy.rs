//! In still water no body ever has more energy than at its release, unless a thruster or the wind supplies it.

use crate::support::*;
use crate::world::*;
use metacenter::{Dimension, Embed, Foil, Line, Resistance, Shape};
use proptest::prelude::*;

/// A foil or a line can change a spin at once, and the guard knows the pose that follows only to first order. So it may
/// miss this share of the energy.
const SNATCH: f64 = 1e-3;

fn never_gains_energy<D: Dimension>(world: &mut World<D>, seconds: f64) {
    gains_at_most(0.0, world, seconds);
}

fn gains_at_most<D: Dimension>(joules: f64, world: &mut World<D>, seconds: f64) {
    let released = world.energy();
    // A hundred-thousandth of the body's weight times its size: the rounding of its pose.
    let rounding = 1e-5 * 9.81 * world.state.mass_properties.mass + joules;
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

fn vector() -> impl Strategy<Value = [f64; 3]> {
    prop::array::uniform3(-1.0..1.0)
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
    fn no_foil_gives_energy(shape in solid_shape(), setting in [-3.0..1.301, -2.0..2.0, 30.0..240.0], turn in rotation(), speeds in speeds(), variant in 0..6u32, foils in prop::collection::vec([vector(), vector(), vector()], 1..3)) {
        let mut world = released(shape, setting, turn, speeds, variant);
        let foil = |[at, span, chord]: [[f64; 3]; 3]| Foil::new(at, span.map(|part| 5.0 * part), chord);
        world.floater.fittings_mut().foils.extend(foils.into_iter().map(foil));
        world.water = world.water.with_wind([0.0; 3], 1.225).unwrap();
        gains_at_most(SNATCH * world.energy().abs(), &mut world, 3.0);
    }

    #[test]
    fn no_line_gives_energy(shape in solid_shape(), setting in [-3.0..1.301, -2.0..2.0, 30.0..240.0], turn in rotation(), speeds in speeds(), variant in 0..6u32, lines in prop::collection::vec((vector(), vector(), [-0.5..1.0, 3.0..11.0, 0.0..0.3]), 1..3)) {
        let mut world = released(shape, setting, turn, speeds, variant);
        for (at, toward, [length, stiffness, slack]) in lines {
            let (at, length) = (v(at) * 0.5, 10f64.powf(length));
            let to = v(world.state.position) + world.rotation() * at + v(toward).normalize() * length * (1.0 - slack);
            world.floater.fittings_mut().lines.push(Line::new(at.to_array(), to.to_array(), length, 10f64.powf(stiffness)));
        }
        gains_at_most(SNATCH * world.energy().abs(), &mut world, 3.0);
    }

    #[test]
    fn no_fast_entry_gives_a_planing_hull_energy(size in [-0.5..1.2, 2.0..6.0, 0.0..30.0], setting in [-2.5..-0.2, 0.0..0.5, 30.0..240.0], tilt in vector(), speed in 1.0..50.0, speeds in speeds(), substeps in 0..2u32) {
        let (length, [ratio, height, rate]) = (10f64.powf(size[0]), setting);
        let turn = about(tilt, 40.0 * tilt[0] * tilt[1]);
        let mut world = released(prism(length, length / size[1], size[2]), [ratio, height * length, rate], turn, speeds, 3 * substeps);
        world.state.velocity[0] = speed;
        never_gains_energy(&mut world, 3.0);
    }

    #[test]
    fn a_hull_that_cartwheels_faster_than_its_steps_does_not_spin_up(setting in [-2.5..-1.0, -0.1..0.1, 30.0..90.0], turn in rotation(), spin in vector()) {
        let [x, y, z] = spin.map(|part| 200.0 * part);
        let mut world = released(prism(0.4, 0.08, 15.0), setting, turn, [0.0, 0.0, 0.0, x, y, z], 3);
        // The guard cannot know its pose, and so may miss the work of pushing it under by its own length.
        gains_at_most(9810.0 * world.floater.shape().volume() * 0.4, &mut world, 0.5);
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
