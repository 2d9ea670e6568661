use crate::support::*;
use metacenter::solid::Forces;
use metacenter::{Floater, HeightField, Resistance, Shape, Water};
use metacenter_rapier::{Error, Event, Warning};
use rapier3d::prelude::*;
use std::f64::consts::PI;

#[test]
fn undamped_barge_keeps_its_period_and_its_amplitude() {
    for rate in RATES {
        let mut pond = Pond::new(rate);
        let body = pond.float(barge(), 0.05);
        let floater = pond.buoyancy.floater_mut(body).unwrap();
        *floater = floater.clone().with_resistance(Resistance::NONE).unwrap();
        let heights: Vec<f32> =
            (0..(20.4 * 1.4185 * rate) as u32).map(|_| (pond.run(1.0 / rate), pond.height(body)).1).collect();
        let falls = heights.windows(2).enumerate().filter(|(_, pair)| pair[0] > 0.0 && pair[1] <= 0.0);
        let falls: Vec<f32> =
            falls.map(|(step, pair)| (step as f32 + pair[0] / (pair[0] - pair[1])) / rate).collect();
        near((falls[19] - falls[0]) / 19.0, 1.4185, 0.014185);
        let last_peak = heights[(19.5 * 1.4185 * rate) as usize..]
            .iter()
            .fold(0.0, |most: f32, &height| most.max(height));
        assert!((0.95..=1.02).contains(&(last_peak / 0.05)), "{last_peak} at {rate} Hz");
    }
}

#[test]
fn barge_comes_to_rest_at_its_draft_and_falls_asleep() {
    for (rate, height) in RATES.into_iter().flat_map(|rate| [(rate, 0.0), (rate, 0.3)]) {
        let mut pond = Pond::new(rate);
        let body = pond.float(barge(), height);
        pond.run(if height == 0.0 { 2.0 } else { 40.0 });
        near(pond.height(body), 0.0, 1e-4);
        assert!(
            pond.world.bodies[body].is_sleeping() && pond.world.bodies[body].linvel() == Vector::ZERO,
            "at {rate} Hz"
        );
    }
}

#[test]
fn sleeping_barge_wakes_for_a_load_a_tide_and_a_current() {
    let mut pond = Pond::new(60.0);
    let body = pond.float(barge(), 0.0);
    let mut change = |change: &dyn Fn(&mut Pond)| {
        pond.run(2.0);
        assert!(pond.world.bodies[body].is_sleeping());
        change(&mut pond);
        pond.run(40.0);
        pond.world.bodies[body].translation()
    };
    near(change(&|pond| pond.world.bodies[body].set_additional_mass(800.0, false)).y, -0.1, 1e-4);
    let raised = Water::default().with_level(0.3).unwrap();
    near(change(&|pond| pond.buoyancy.set_water(raised.clone())).y, 0.2, 1e-4);
    assert!(
        change(&|pond| pond.buoyancy.set_water(raised.clone().with_current([0.5, 0.0, 0.0]).unwrap())).x
            > 5.0
    );
}

#[test]
fn one_kilogram_cube_ends_at_a_draft_of_one_millimetre() {
    for rate in RATES {
        let mut pond = Pond::new(rate);
        let body = pond.float(ColliderBuilder::cuboid(0.5, 0.5, 0.5), 2.5);
        for _ in 0..(15.0 * rate) as u32 {
            pond.run(1.0 / rate);
            let (draft, body) = ((0.5 - pond.height(body)).max(0.0), &pond.world.bodies[body]);
            assert!(
                body.kinetic_energy() + 9.81 * body.translation().y + 4905.0 * draft * draft <= 9.81 * 2.5
            );
        }
        near(pond.height(body), 0.499, 1e-5);
    }
}

#[test]
fn heavy_crate_presses_on_the_floor_with_its_weight_less_its_buoyancy() {
    let mut pond = Pond::new(60.0);
    let floor = pond
        .world
        .insert_collider(ColliderBuilder::cuboid(20.0, 1.0, 20.0).translation(Vector::Y * -4.0), None);
    let body = pond.float(crate_of(1500.0), 1.0);
    pond.run(10.0);
    near(pond.height(body), -2.8, 2e-3);
    assert!(pond.world.bodies[body].is_sleeping());
    let contact = pond.world.contact_pair(floor, pond.world.bodies[body].colliders()[0]).unwrap();
    near(contact.total_impulse_magnitude() * 60.0, 200.0 * 9.81, 20.0);
}

#[test]
fn users_force_is_kept_and_added_mass_resists_it() {
    let mut pond = Pond::new(60.0);
    let body = pond.float(ColliderBuilder::ball(0.5).density(1000.0), -10.0);
    pond.world.bodies[body].add_force(Vector::X * 100.0, true);
    pond.run(10.0 / 60.0);
    near(pond.world.bodies[body].linvel().x * 6.0 * 1.5 * pond.world.bodies[body].mass(), 100.0, 2.0);
    assert_eq!(pond.world.bodies[body].user_force(), Vector::X * 100.0);
}

#[test]
fn every_kind_of_collider_has_its_volume_in_its_place() {
    let corners = [Vector::ZERO, Vector::X, Vector::Y, Vector::Z];
    let pair = [-2.0, 2.0].map(|x| (Pose::translation(x, 0.0, 0.0), SharedShape::ball(1.0)));
    for (collider, volume) in [
        (ColliderBuilder::ball(1.0), 4.0 * PI / 3.0),
        (ColliderBuilder::cuboid(1.0, 2.0, 3.0), 48.0),
        (ColliderBuilder::cylinder(2.0, 1.0), 4.0 * PI),
        (ColliderBuilder::capsule_x(2.0, 1.0), 16.0 * PI / 3.0),
        (ColliderBuilder::cone(1.5, 1.0), PI),
        (ColliderBuilder::convex_hull(&corners).unwrap(), 1.0 / 6.0),
        (
            ColliderBuilder::trimesh(corners.into(), vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])
                .unwrap(),
            1.0 / 6.0,
        ),
        (ColliderBuilder::compound(pair.into()), 8.0 * PI / 3.0),
    ] {
        let mut pond = Pond::new(60.0);
        let body = pond.float(
            collider.translation(Vector::new(1.0, 2.0, 3.0)).rotation(Vector::new(0.3, 0.5, 0.7)),
            0.0,
        );
        let shape = pond.buoyancy.floater(body).unwrap().shape();
        near(shape.volume(), volume, 1e-5 * volume);
        (0..3).for_each(|axis| {
            near(pond.world.bodies[body].local_center_of_mass()[axis], shape.centroid()[axis], 1e-5)
        });
    }
}

#[test]
fn collider_that_cannot_float_is_named_and_a_hull_stands_in() {
    let mut pond = Pond::new(60.0);
    let (body, _) = pond.world.insert(RigidBodyBuilder::dynamic(), crate_of(650.0));
    pond.world.insert_collider(ColliderBuilder::segment(Vector::ZERO, Vector::Y), Some(body));
    assert!(
        pond.buoyancy.add(&mut pond.world, body).unwrap_err().to_string().contains("collider 1 is a Segment")
    );
    pond.buoyancy
        .add_with(&mut pond.world, body, Floater::new(Shape::cuboid([2.0, 0.4, 1.0]).unwrap()).unwrap())
        .unwrap();
    pond.run(20.0);
    near(pond.fraction(body), 0.325, 1e-3);
    near(pond.buoyancy.submerged_fraction(body).unwrap(), 0.325, 1e-3);
}

#[test]
fn default_density_and_unstable_upright_are_reported() {
    let mut pond = Pond::new(60.0);
    let mut add = |collider| {
        let (body, _) = pond.world.insert(RigidBodyBuilder::dynamic(), collider);
        pond.buoyancy.add(&mut pond.world, body).unwrap()
    };
    assert!(matches!(add(crate_of(1.0))[..], [Warning::ImplausibleDensity { .. }]));
    assert!(
        matches!(add(ColliderBuilder::cuboid(0.5, 0.5, 0.5).density(500.0))[..], [Warning::UnstableUpright { gm, .. }] if (gm + 1.0 / 12.0).abs() < 1e-6)
    );
    assert_eq!(add(crate_of(650.0)), []);
    let balls = [0.0, 1.0].map(|x| (Pose::translation(x, 0.0, 0.0), SharedShape::ball(1.0)));
    assert!(
        add(ColliderBuilder::compound(balls.into()).density(300.0))
            .iter()
            .any(|warning| warning.to_string().contains("the volume is within 0.2"))
    );
}

#[test]
fn floats_at_sets_the_mass_and_the_centre_of_gravity() {
    let mut pond = Pond::new(60.0);
    let body = pond.float(ColliderBuilder::cuboid(2.0, 1.0, 0.5).translation(Vector::X), 0.25);
    pond.buoyancy.set_floats_at(&mut pond.world, body, -0.2, 0.3).unwrap();
    near(pond.world.bodies[body].mass(), 3200.0, 1e-2);
    near(pond.world.bodies[body].local_center_of_mass().y, -0.6 + 1.0 / 9.6 - 0.3, 1e-6);
    pond.run(40.0);
    near(pond.height(body), 0.2, 1e-3);
    near(pond.world.bodies[body].rotation().xyz().length(), 0.0, 1e-3);
}

#[test]
fn gravity_scale_locked_axes_and_z_up_are_respected() {
    let mut pond = Pond::new(30.0);
    pond.world.gravity = Vector::Z * -3.7;
    let builder = RigidBodyBuilder::dynamic().gravity_scale(0.5).rotation(Vector::X * 0.4).lock_rotations();
    let (body, _) = pond.world.insert(builder, crate_of(20.0));
    pond.buoyancy.add(&mut pond.world, body).unwrap();
    pond.run(30.0);
    near(pond.fraction(body), 0.01, 1e-4);
    near(pond.world.bodies[body].rotation().to_scaled_axis().x, 0.4, 1e-6);
    pond.world.gravity = Vector::new(1.0, -9.0, 0.0);
    pond.buoyancy.step(&mut pond.world);
    assert!(matches!(pond.buoyancy.events(), [Event::Failed { error: Error::SlantedGravity { .. }, .. }]));
}

#[test]
fn entering_and_leaving_are_reported_and_removal_is_survived() {
    let mut pond = Pond::new(60.0);
    let [doomed, ball] =
        [5.0, -1.0].map(|height| pond.float(ColliderBuilder::ball(0.2).density(30.0), height));
    pond.world.remove_body(doomed);
    let events: Vec<_> =
        (0..200).flat_map(|_| (pond.run(1.0 / 60.0), pond.buoyancy.events().to_vec()).1).collect();
    assert!(
        matches!(events[..3], [Event::Entered { body: a, .. }, Event::Left { body: b, .. }, Event::Entered { body: c, .. }] if [a, b, c] == [ball; 3])
    );
    assert!(pond.buoyancy.forces(doomed).is_none());
}

#[test]
fn nan_in_the_height_function_fails_one_body_once() {
    let mut pond = Pond::new(60.0);
    pond.buoyancy.set_water(
        Water::default().with_height_field(HeightField::new(|x, _| if x > 5.0 { f64::NAN } else { 0.0 })),
    );
    let [good, bad] = [0.0, 9.0].map(|x| pond.float(crate_of(650.0).translation(Vector::X * x), 0.0));
    let events: Vec<_> =
        (0..900).flat_map(|_| (pond.run(1.0 / 60.0), pond.buoyancy.events().to_vec()).1).collect();
    assert!(
        matches!(&events[..], [Event::Entered { body: a, .. }, Event::Failed { body: b, .. }] if (*a, *b) == (good, bad))
    );
    near(pond.height(good), -0.06, 1e-3);
    assert!(pond.height(bad).is_finite());
}

#[test]
fn colliders_that_overlap_count_once_and_those_that_touch_make_a_dry_boat() {
    let mut pond = Pond::new(60.0);
    let pair = pond.float(ColliderBuilder::cuboid(0.5, 0.5, 0.5), 9.0);
    pond.world
        .insert_collider(ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(Vector::X * 0.5), Some(pair));
    let plank = |[x, y, z]: [f32; 3], at: [f32; 3]| {
        (Pose::translation(at[0] + 5.0, at[1], at[2]), SharedShape::cuboid(x, y, z))
    };
    let sides = [1.0, -1.0].map(|side| {
        [
            plank([1.0, 0.245, 0.005], [0.0, 0.255, 0.495 * side]),
            plank([0.005, 0.245, 0.49], [0.995 * side, 0.255, 0.0]),
        ]
    });
    let planks = [&[plank([1.0, 0.005, 0.5], [0.0, 0.005, 0.0])], sides.as_flattened()].concat();
    let boat = pond.float(ColliderBuilder::compound(planks).density(7850.0), -0.1);
    pond.run(20.0);
    near(pond.buoyancy.floater(pair).unwrap().shape().volume(), 1.5, 1e-12);
    near(pond.height(boat), -7.85 * (1.0 - 1.98 * 0.98 * 0.49) / 2.0, 1e-4);
    pond.buoyancy.floater_mut(boat).unwrap().set_water_aboard(0.9).unwrap();
    pond.run(10.0);
    assert!(pond.world.bodies[boat].center_of_mass().y < -3.0);
}

#[test]
fn sleeping_barge_wakes_however_its_mass_is_changed() {
    let changes: [fn(&mut Collider); 3] = [
        |collider| collider.set_density(600.0),
        |collider| collider.set_mass(4800.0),
        |collider| collider.set_mass_properties(collider.shape().mass_properties(600.0)),
    ];
    for change in changes {
        let mut pond = Pond::new(60.0);
        let body = pond.float(barge(), 0.0);
        pond.run(2.0);
        assert!(pond.world.bodies[body].is_sleeping());
        change(&mut pond.world.colliders[pond.world.bodies[body].colliders()[0]]);
        pond.run(40.0);
        near(pond.height(body), -0.1, 1e-4);
    }
}

#[test]
fn first_answer_about_forces_agrees_with_a_body_that_was_always_asked() {
    for steps in [20, 40, 80, 2400] {
        let [once, always] = [false, true].map(|asks| {
            let mut pond = Pond::new(60.0);
            let body = pond.float(crate_of(650.0).rotation(Vector::Z * 0.3), 0.4);
            for _ in 0..steps {
                pond.run(1.0 / 60.0);
                asks.then(|| pond.fraction(body));
            }
            *pond.buoyancy.forces(body).unwrap()
        });
        // To a hundredth of the crate's weight.
        for term in [|all: Forces| all.total, |all: Forces| all.buoyancy, |all: Forces| all.added_mass] {
            near(term(once).force[1], term(always).force[1], 25.0);
        }
        near(once.submerged_fraction, always.submerged_fraction, 1e-4);
        assert!(once.buoyancy.force[1] > 100.0);
    }
}

#[test]
fn body_with_no_mass_fails_until_it_is_given_one() {
    let mut pond = Pond::new(60.0);
    let body = pond.float(crate_of(0.0), 0.0);
    pond.run(1.0 / 60.0);
    assert!(matches!(pond.buoyancy.events(), [Event::Failed { .. }]) && pond.buoyancy.forces(body).is_none());
    pond.world.colliders[pond.world.bodies[body].colliders()[0]].set_density(650.0);
    pond.run(20.0);
    near(pond.height(body), -0.06, 1e-3);
}
