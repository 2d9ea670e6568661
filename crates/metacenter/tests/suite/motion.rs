//! Bodies in flat water.

use crate::support::*;
use crate::world::*;
use glam::DVec3;
use metacenter::{
    Error, Floater, Fluid, HeightField, Model, Probes, Resistance, Shape, Slot, Solid, Step, Water,
};

pub fn crate_of(density: f64, height: f64) -> World<Solid> {
    World::new(Shape::cuboid([1.0, 0.4, 1.0]), density, height)
}

pub fn modelled(mut world: World<Solid>, model: &str) -> World<Solid> {
    let corners = [[-0.5, -0.2, -0.5], [0.5, -0.2, -0.5], [-0.5, -0.2, 0.5], [0.5, -0.2, 0.5]];
    world.floater = world.floater.clone().with_model(match model {
        "exact" => Model::Exact,
        "vertical" => Model::Vertical,
        "corners" => Model::Probes(Probes::new(&corners, 0.4, 0.4).unwrap()),
        "center" => Model::Probes(Probes::new(&[[0.0; 3]], 0.4, 0.4).unwrap()),
        _ => Model::Probes(Probes::automatic(world.floater.shape(), 4).unwrap()),
    });
    world
}

#[test]
fn crate_settles_level_in_each_model() {
    for model in ["exact", "automatic", "corners", "vertical"] {
        let mut world = modelled(crate_of(650.0, 1.0), model);
        world.state.rotation = about([1.0, 0.0, 2.0], if model == "vertical" { 0.0 } else { 8.0 });
        near(world.run(25.0).submerged_fraction, 0.65, 1e-3);
        near_all([world.center().y, world.tilt().to_radians()], [-0.06, 0.0], 1e-3);
    }
}

#[test]
fn crate_with_linear_drag_is_near_rest_after_five_seconds() {
    for model in ["exact", "automatic", "corners"] {
        let mut world = modelled(crate_of(650.0, 0.7), model).resisting(Resistance::linear(2.0));
        world.run(5.0);
        (0..120).for_each(|_| {
            near(
                {
                    world.step();
                    world.center().y
                },
                -0.06,
                0.01,
            )
        });
    }
}

#[test]
fn cube_of_650_turns_corner_up() {
    let mut world = World::new(Shape::cuboid([1.0; 3]), 650.0, 1.0);
    world.state.rotation = about([1.0, 0.0, 2.0], 5.0);
    near(world.run(60.0).submerged_fraction, 0.65, 1e-3);
    near_all((world.rotation().inverse() * DVec3::Y).abs().to_array(), [3f64.sqrt().recip(); 3], 0.01);
}

#[test]
fn half_dense_square_turns_on_its_corner() {
    let mut world = World::new(Shape::rectangle([1.0, 1.0]), 500.0, 0.3);
    world.state.rotation = 0.05;
    world.run(40.0);
    near(world.tilt() % 90.0, 45.0, 0.1);
}

#[test]
fn neutral_crate_stays_where_it_is() {
    for model in ["exact", "automatic", "vertical"] {
        let mut world = modelled(crate_of(1000.0, -3.0), model);
        world.state.rotation = about([1.0, 2.0, 3.0], 40.0);
        let tilt = world.tilt();
        near_all(world.run(5.0).total.force, [0.0, 3924.0, 0.0], 1e-8);
        near_all([world.center().y, world.tilt()], [-3.0, tilt], 1e-9);
    }
}

#[test]
fn deep_probes_lift_no_more_than_their_volume() {
    near_all(modelled(crate_of(650.0, -100.0), "corners").forces().buoyancy.force, [0.0, 3924.0, 0.0], 1e-9);
}

#[test]
fn vertical_model_never_turns_the_body() {
    let mut world = modelled(crate_of(5.0, 0.6), "vertical").resisting(Resistance::SHAPE);
    world.state.rotation = about([1.0, 0.0, 2.0], 30.0);
    world.run(3.0);
    assert_eq!(world.state.angular_velocity, [0.0; 3]);
}

#[test]
fn drag_is_linearised_about_the_starting_speed_and_never_reverses_a_motion() {
    // A face-on cube has a drag coefficient of 1.1.
    let mut drag = Resistance::NONE;
    drag.pressure_drag = 1.0 / 1.1;
    for (speed, expected) in [(50.0, 9.68), (5000.0, 5000.0 / (1.0 + 5000.0 / 12.0))] {
        let mut world = World::new(Shape::cuboid([1.0; 3]), 100.0, -1e3).resisting(drag);
        (world.dt, world.state.velocity) = (1.0 / 60.0, [speed, 0.0, 0.0]);
        world.step();
        near(world.state.velocity[0], expected, 0.01 * expected);
    }
}

#[test]
fn deep_sphere_and_circle_start_against_their_added_mass() {
    let mut sphere = World::new(Shape::sphere(0.5), 100.0, -10.0);
    sphere.step();
    near(sphere.state.velocity[1] / sphere.dt, 14.715, 0.05);
    let mut circle = World::new(Shape::circle(0.5), 100.0, -10.0);
    circle.step();
    near(circle.state.velocity[1] / circle.dt, 9.81 * 0.9 / 1.1, 0.01);
}

#[test]
fn added_mass_resists_a_steady_push_whether_or_not_it_is_announced() {
    for announced in [true, false] {
        let mut world = World::new(Shape::sphere(0.5), 1000.0, -10.0);
        if announced {
            world.state.applied.force[0] = 100.0
        } else {
            world.secret.x = 100.0
        }
        world.run(9.0 * world.dt);
        let before = world.state.velocity[0];
        world.step();
        near(
            (world.state.velocity[0] - before) / world.dt * 1.5 * world.state.mass_properties.mass,
            100.0,
            2.0,
        );
    }
}

#[test]
fn current_carries_a_neutral_body_along() {
    for model in ["exact", "automatic", "vertical"] {
        let mut world = modelled(crate_of(1000.0, -3.0), model).resisting(Resistance::linear(1.0));
        world.water = Water::default().with_current([1.0, 0.0, 0.0]).unwrap();
        world.run(1.0);
        near(world.state.velocity[0], 0.632, 0.00632);
    }
}

#[test]
fn top_heavy_sunk_cube_is_overturned() {
    let mut world = World::new(Shape::cuboid([1.0; 3]), 1000.0, -5.0).resisting(Resistance::NONE);
    (world.state.mass_properties.center_of_gravity, world.state.rotation) =
        ([0.0, 0.1, 0.0], about([1.0, 0.0, 0.0], 10.0));
    near_all(world.forces().total.torque, [170.3, 0.0, 0.0], 0.05);
}

#[test]
fn terms_sum_to_the_total() {
    let mut world = crate_of(300.0, 0.3);
    (world.state.velocity, world.state.angular_velocity) = ([2.0, -1.0, 0.0], [0.0, 1.0, 2.0]);
    let f = world.run(0.2);
    let terms = [f.buoyancy, f.pressure_drag, f.skin_friction, f.wave_damping, f.added_mass];
    assert!(terms.iter().all(|term| v(term.force).length() > 0.0) && v(f.linear_drag.force) == DVec3::ZERO);
    near_all(terms.iter().map(|term| v(term.force)).sum::<DVec3>().to_array(), f.total.force, 1e-9);
    near_all(terms.iter().map(|term| v(term.torque)).sum::<DVec3>().to_array(), f.total.torque, 1e-9);
}

#[test]
fn table_tennis_ball_and_tanker_both_settle() {
    for rate in [30.0, 240.0] {
        let mut ball = World::new(Shape::sphere(0.02), 80.6, 0.5);
        ball.dt = 1.0 / rate;
        near(ball.run(8.0).submerged_fraction, 0.0806, 1e-4);
    }
    let mut tanker = World::new(Shape::cuboid([300.0, 28.0, 58.0]), 700.0, -3.0);
    (tanker.dt, tanker.state.rotation) = (1.0 / 30.0, about([1.0, 0.0, 0.1], 6.0));
    tanker.run(400.0);
    near_all([tanker.center().y, tanker.tilt()], [-5.6, 0.0], 0.01);
}

#[test]
fn sinking_plank_turns_broadside() {
    let mut world = World::new(Shape::cuboid([1.0, 0.04, 2.0]), 2000.0, -5.0);
    world.state.rotation = about([0.0, 0.0, 1.0], 50.0);
    world.run(20.0);
    assert!(world.tilt() < 25.0 && world.center().x.abs() > 0.2, "{} at {}", world.tilt(), world.center());
}

#[test]
fn z_up_world_is_the_y_up_one_turned() {
    let wave = [metacenter::Wave::new(0.2, 6.0).unwrap()];
    let [y_up, z_up] = [false, true].map(|z_up| {
        let mut world = crate_of(650.0, 0.0);
        let wave = [wave[0].with_direction(if z_up { -0.6 } else { 0.6 }).unwrap()];
        world.water = Water::default().with_waves(&wave).unwrap().with_z_up(z_up).unwrap();
        world.state.rotation = about([1.0, 0.0, 0.0], if z_up { 90.0 } else { 0.0 });
        world.run(2.0);
        world.center()
    });
    near_all([z_up.x, z_up.z, -z_up.y], y_up.to_array(), 1e-4);
}

#[test]
fn each_pool_has_its_own_level_and_fluid() {
    let brine = Water::new(Fluid::new(1300.0).unwrap()).with_level(5.0).unwrap();
    let pools = Water::pools_only().with_pool([-2.0; 3], [2.0; 3], Water::default()).unwrap();
    let pools = pools.with_pool([10.0, 0.0, -2.0], [14.0, 9.0, 2.0], brine).unwrap();
    let settled = |x: f64, y: f64| {
        let mut world = crate_of(650.0, y);
        (world.water, world.state.position[0]) = (pools.clone(), x);
        world.run(15.0);
        world.center().y
    };
    near_all([settled(0.0, 0.5), settled(12.0, 5.5)], [-0.06, 5.0], 1e-3);
    assert!(settled(6.0, 0.5) < -1000.0);
}

#[test]
fn a_nan_is_an_error_for_that_body_alone() {
    let water =
        Water::default().with_height_field(HeightField::new(|x, _| if x > 5.0 { f64::NAN } else { 0.0 }));
    let mut bodies = [[0.0, 0.0], [9.0, 0.0], [0.0, f64::NAN], [-3.0, 0.0]].map(|[x, speed]| {
        let mut world = crate_of(650.0, 0.0);
        (world.state.position[0], world.state.velocity[0]) = (x, speed);
        let mut slot = Slot::new(world.floater);
        slot.state = Some(world.state);
        slot
    });
    Floater::step_all(&mut bodies, &water, Step::new(0.0, 0.01).unwrap());
    assert!(
        matches!(bodies[1].result, Err(Error::InvalidValue { what, .. }) if what.contains("height function"))
    );
    assert!(matches!(bodies[2].result, Err(Error::InvalidValue { what, .. }) if what.contains("velocity")));
    near_all([0, 3].map(|index| bodies[index].result.as_ref().unwrap().buoyancy.force[1]), [1962.0; 2], 0.01);
}
