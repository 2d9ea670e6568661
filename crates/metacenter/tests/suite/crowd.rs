//! A crowd against lone floaters, and its bookkeeping.

use crate::motion::{crate_of, modelled};
use crate::support::*;
use crate::world::*;
use glam::DVec3;
use metacenter::{
    BodyState, Crowd, Dimension, Embed, Floater, HeightField, Motions, Resistance, SeaState, Shape, Solid,
    Step, Water, Wave,
};
use proptest::prelude::*;

fn step(tick: u32) -> Step {
    Step::new(f64::from(tick) / 60.0, 1.0 / 60.0).unwrap().with_substeps(4)
}

fn crowd_of<D: Dimension>(worlds: &[World<D>]) -> Crowd<D> {
    let mut crowd = Crowd::new();
    for world in worlds {
        crowd.add(world.floater.clone(), &world.state).unwrap();
    }
    crowd
}

fn states<D: Dimension>(worlds: &[World<D>]) -> Vec<BodyState<D>> {
    worlds.iter().map(|world| world.state).collect()
}

type Placing = (f64, f64, [f64; 4], [f64; 6]);

fn placing() -> impl Strategy<Value = Placing> {
    (1.0..3.5, -1.0..1.5, rotation(), prop::array::uniform6(-2.0..2.0))
}

/// Each body is stepped in the crowd and by its own floater, in the same states.
fn follows_its_floaters<D: Dimension>(bodies: Vec<(Shape<D>, Placing)>, water: &Water) {
    let place = |(index, (shape, (decades, height, turn, speeds))): (usize, (Shape<D>, Placing))| {
        let mut world = World::new(Ok(shape), 10f64.powf(decades), height);
        (world.water, world.dt, world.substeps) = (water.clone(), 1.0 / 60.0, 4);
        world.state.position = Embed::from_3d([5.0 * index as f64, height, 0.0]);
        (world.state.rotation, world.state.velocity) =
            (Embed::from_3d(turn), Embed::from_3d([speeds[0], speeds[1], speeds[2]]));
        world.state.angular_velocity = Embed::from_3d([speeds[3], speeds[4], speeds[5]]);
        world
    };
    let mut worlds: Vec<_> = bodies.into_iter().enumerate().map(place).collect();
    let (mut crowd, width) = (crowd_of(&worlds), if D::PLANAR { 2 } else { 3 });
    for tick in 0..20 {
        step_crowd(&mut crowd, water, &states(&worlds), step(tick));
        for (body, world) in worlds.iter_mut().enumerate() {
            let (alone, weight) = (world.step(), 9.81 * world.state.mass_properties.mass);
            let ours: Vec<f64> =
                crowd.forces()[width * body..][..width].iter().map(|&part| part.into()).collect();
            near_all(ours, alone.total.force, 1e-3 * weight.max(v(alone.total.force).length()));
            near(crowd.submerged_fractions()[body].into(), alone.submerged_fraction, 1e-4);
        }
    }
}

fn pools() -> Water {
    let brine = Water::new(metacenter::Fluid::new(1300.0).unwrap())
        .with_level(0.4)
        .unwrap()
        .with_current([0.5, 0.0])
        .unwrap();
    let slope = Water::default().with_height_field(HeightField::new(|x, _| 0.01 * x));
    let pools =
        Water::pools_only().with_pool([-2.5, -9.0, -9.0], [12.5, 9.0, 9.0], Water::default()).unwrap();
    pools
        .with_pool([17.5, -9.0, -9.0], [42.5, 9.0, 9.0], brine)
        .unwrap()
        .with_pool([42.5, -9.0, -9.0], [62.5, 9.0, 9.0], slope)
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn solids_get_the_forces_of_lone_floaters(bodies in prop::collection::vec((solid_shape(), placing()), 1..40), has_pools: bool) {
        follows_its_floaters(bodies, &if has_pools { pools() } else { Water::default() });
    }

    #[test]
    fn planar_bodies_get_the_forces_of_lone_floaters(bodies in prop::collection::vec((planar_shape(), placing()), 1..40), has_pools: bool) {
        follows_its_floaters(bodies, &if has_pools { pools() } else { Water::default() });
    }
}

#[test]
fn one_sample_of_long_waves_gives_the_buoyancy_of_the_whole_survey() {
    fn compare<D: Dimension>(mut world: World<D>, water: &Water) {
        world.water = water.clone();
        world.state.position =
            Embed::from_3d([3.0, water.sample([3.0, 0.0, 0.0], 0.0).unwrap().unwrap().height, 0.0]);
        let mut world = world.in_a_crowd();
        world.run(3.0);
        for _ in 0..600 {
            let (alone, weight) = (world.forces().buoyancy, 9.81 * world.state.mass_properties.mass);
            let ours = world.step().buoyancy;
            near_all(ours.force, alone.force, 0.01 * weight);
            near_all(ours.torque.to_3d(), alone.torque.to_3d(), 0.005 * weight);
        }
    }
    let sea =
        Water::default().with_sea(SeaState::new(1.0, 6.0).unwrap().with_wave_count(16).unwrap()).unwrap();
    let steep = Water::default()
        .with_waves(&[Wave::new(0.6, 30.0)
            .unwrap()
            .with_steepness(1.0)
            .unwrap()
            .with_direction(0.5)
            .unwrap()])
        .unwrap();
    for water in [sea.clone(), steep, sea.with_depth(6.0).unwrap().with_current([0.4, 0.0, 0.0]).unwrap()] {
        compare(crate_of(650.0, 0.0), &water);
        compare(World::new(Shape::sphere(0.3), 400.0, 0.0), &water);
        compare(World::new(Shape::rectangle([1.0, 0.4]), 650.0, 0.0), &water);
    }
}

#[test]
fn small_float_in_a_crowd_rides_a_long_wave_with_z_up_and_far_from_the_origin() {
    let water = Water::default()
        .with_z_up(true)
        .unwrap()
        .with_waves(&[Wave::new(0.3, 60.0).unwrap().with_direction(1.0).unwrap()])
        .unwrap();
    let (mut world, origin) =
        (World::new(Shape::cuboid([0.3, 0.3, 0.1]), 500.0, 0.0).in_a_crowd(), DVec3::new(1e7, -3e6, 0.25));
    world.water = water.clone();
    world.crowd.as_mut().unwrap().set_origin(origin.into()).unwrap();
    world.run(40.0);
    for _ in 0..400 {
        near(world.step().submerged_fraction, 0.5, 0.005);
        near_all(
            world.state.velocity,
            water.sample((world.center() + origin).to_array(), world.time).unwrap().unwrap().velocity,
            0.02,
        );
    }
}

#[test]
fn every_model_settles_in_a_crowd() {
    for model in ["exact", "automatic", "vertical"] {
        near(modelled(crate_of(650.0, 1.0), model).in_a_crowd().run(25.0).submerged_fraction, 0.65, 1e-3);
    }
    let mut light = World::new(Shape::cuboid([1.0; 3]), 1.0, 2.5).in_a_crowd();
    light.run(20.0);
    near(light.center().y, 0.499, 1e-6);
}

fn moving_crates(count: u32) -> Vec<World<Solid>> {
    let moving = |index: u32| {
        let mut world = crate_of(300.0 + f64::from(index), 0.01 * f64::from(index % 20));
        (world.state.position[0], world.state.velocity) = (3.0 * f64::from(index), [0.5, -1.0, 0.0]);
        world
    };
    (0..count).map(moving).collect()
}

#[test]
fn a_fault_in_one_body_is_kept_to_that_body() {
    let (worlds, water) = (moving_crates(40), Water::default());
    let (mut sound, mut faulty, mut states) = (crowd_of(&worlds), crowd_of(&worlds), states(&worlds));
    step_crowd(&mut sound, &water, &states, step(0));
    (states[3].position[1], states[17].rotation, states[39].velocity[0]) =
        (f64::NAN, [0.0; 4], f64::INFINITY);
    step_crowd(&mut faulty, &water, &states, step(0));
    assert_eq!(faulty.failures().iter().map(|failure| failure.0).collect::<Vec<_>>(), [3, 17, 39]);
    assert!(faulty.failures()[0].1.to_string().contains("position"));
    for (body, (ours, theirs)) in faulty.forces().chunks(3).zip(sound.forces().chunks(3)).enumerate() {
        assert_eq!(ours, if [3, 17, 39].contains(&body) { &[0.0; 3] } else { theirs });
    }
    let short =
        faulty.step(&water, &Motions::new(&[0.0; 120], &[0.0; 120], &[0.0; 120], &[0.0; 120]), step(1));
    assert!(short.unwrap_err().to_string().contains("rotations"));
}

#[test]
fn a_clone_replays_and_neighbours_and_watching_change_nothing() {
    let (worlds, water) = (moving_crates(20), Water::default());
    let (mut crowd, states) = (crowd_of(&worlds), states(&worlds));
    step_crowd(&mut crowd, &water, &states, step(0));
    let mut saved = crowd.clone();
    saved.remove(2);
    assert_eq!(saved.add(Floater::new(Shape::sphere(0.2).unwrap()).unwrap(), &states[2]).unwrap(), 2);
    saved.remove(4);
    saved.set_asleep(5, true).unwrap();
    saved.watch(6, true).unwrap();
    saved.set_floater(7, saved.floater(7).unwrap()).unwrap();
    saved.configure(8, &saved.configuration(8).unwrap()).unwrap();
    for tick in 1..4 {
        step_crowd(&mut crowd, &water, &states, step(tick));
        step_crowd(&mut saved, &water, &states, step(tick));
        assert_eq!(
            (&crowd.forces()[18..], &crowd.torques()[18..]),
            (&saved.forces()[18..], &saved.torques()[18..])
        );
        assert_eq!(
            (&saved.forces()[12..18], saved.submerged_fractions()[5]),
            (&[0.0; 6][..], crowd.submerged_fractions()[5])
        );
    }
    let (terms, fouled) = (saved.terms(6).unwrap(), Resistance::linear(1.0));
    let sum: DVec3 =
        [terms.buoyancy, terms.pressure_drag, terms.skin_friction, terms.wave_damping, terms.added_mass]
            .iter()
            .map(|term| v(term.force))
            .sum();
    near_all(sum.to_array(), terms.total.force, 0.02);
    assert!(
        saved.terms(7).is_none()
            && saved.set_floater(4, worlds[4].floater.clone().with_resistance(fouled).unwrap()).is_err()
    );
}
