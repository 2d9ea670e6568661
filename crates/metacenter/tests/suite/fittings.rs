//! Fittings, wind and rivers, through the library. The command's tests run the reference cases as scenes.

use crate::support::*;
use crate::world::*;
use glam::DVec3;
use metacenter::solid::{Crowd, Shape};
use metacenter::{
    Ballast, BodyState, Fittings, Floater, Foil, HeightField, Leak, Line, Solid, Step, Thruster, Water,
};

const X: [f64; 3] = [1.0, 0.0, 0.0];

fn barge() -> World<Solid> {
    World::new(Shape::cuboid([4.0, 1.0, 2.0]), 500.0, 0.0)
}

fn fitted(change: impl Fn(&mut Fittings)) -> Fittings {
    let mut fittings = Fittings::default();
    change(&mut fittings);
    fittings
}

/// Steps bodies together in a crowd.
fn run(crowd: &mut Crowd, worlds: &mut [World<Solid>], seconds: f64) {
    for _ in 0..(seconds / worlds[0].dt).round() as u32 {
        let (first, states) = (&worlds[0], worlds.iter().map(|world| world.state).collect::<Vec<_>>());
        step_crowd(crowd, &first.water, &states, Step::new(first.time, first.dt).unwrap());
        assert_eq!(crowd.failures(), []);
        worlds
            .iter_mut()
            .enumerate()
            .for_each(|(body, world)| world.move_on(crowd.terms(body).unwrap().total));
    }
}

fn crowd_of(worlds: &[World<Solid>]) -> Crowd {
    let mut crowd = Crowd::new();
    for world in worlds {
        let body = crowd.add(world.floater.clone(), &world.state).unwrap();
        crowd.watch(body, true).unwrap();
    }
    crowd
}

fn tie(crowd: &mut Crowd, body: usize, other: usize, line: Line) {
    crowd
        .add_line(body, {
            let mut line = line;
            line.to_body = Some(other);
            line
        })
        .unwrap();
}

#[test]
fn a_bad_fitting_is_refused_by_name_and_the_floater_is_left_as_it_was() {
    type Spoil = fn(&mut Fittings);
    let cases: [(Spoil, &str); 11] = [
        (|all| all.thrusters.push(Thruster::new(X, X, 100.0, 0.0)), "a thruster's diameter"),
        (|all| all.thrusters.push(Thruster::new(X, [0.0; 3], 100.0, 1.0)), "a thruster's direction"),
        (
            |all| all.thrusters.push(Thruster::new([400.0, 0.0, 0.0], X, 100.0, 1.0)),
            "the distance of a thruster",
        ),
        (|all| all.foils.push(Foil::new(X, X, X)), "a foil's span and its chord"),
        (|all| all.foils.push(Foil::new([f64::NAN; 3], [0.0, 1.0, 0.0], X)), "the distance of a foil"),
        (|all| all.lines.push(Line::new(X, X, 0.0, 1e6)), "a line's length"),
        (|all| all.lines.push(Line::new(X, [f64::NAN; 3], 1.0, 1e6)), "a line's other end"),
        (|all| all.leaks.push(Leak::new(X, 0.01)), "make it floodable"),
        (|all| all.leaks.push(Leak::new(X, -1.0)), "a leak's area"),
        (|all| all.ballast.push(Ballast::new(X, 9.0, 0.0)), "the volume of a body's ballast"),
        (|all| all.ballast.push(Ballast::new(X, 1.0, 1.5)), "a ballast tank's fill"),
    ];
    for (change, words) in cases {
        let mut world = barge();
        let refusal = world.floater.clone().with_fittings(fitted(change)).unwrap_err();
        assert!(refusal.to_string().contains(words), "{refusal}");
        let before = world.forces();
        change(world.floater.fittings_mut());
        let again =
            world.floater.step(&world.water, &world.state, Step::new(0.0, 0.01).unwrap()).unwrap_err();
        assert_eq!(again.to_string(), refusal.to_string());
        *world.floater.fittings_mut() = Fittings::default();
        assert_eq!(world.forces().total, before.total);
    }
}

#[test]
fn the_terms_sum_to_the_total_and_the_fittings_to_their_term() {
    let mut world = barge();
    world.water = Water::default().with_wind([8.0, 0.0, 5.0], 1.225).unwrap();
    *world.floater.fittings_mut() = fitted(|all| {
        all.thrusters.push(Thruster::new([-2.0, -0.4, 0.3], X, 3000.0, 0.4));
        all.foils.push(Foil::new([1.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.8, 0.0, 0.2]));
        all.lines.push(Line::new([-2.0, 0.0, 0.0], [-5.0, -3.0, 0.0], 4.5, 1e7));
        all.ballast.push(Ballast::new([0.5, 0.0, 0.0], 1.0, 0.5));
    });
    let forces = world.run(3.0);
    let terms = [
        forces.buoyancy,
        forces.pressure_drag,
        forces.skin_friction,
        forces.wave_damping,
        forces.added_mass,
        forces.water_aboard,
        forces.wind,
        forces.fittings,
    ];
    near_all(terms.iter().map(|term| v(term.force)).sum::<DVec3>().to_array(), forces.total.force, 1e-6);
    let Fittings { thrusters, foils, lines, .. } = world.floater.fittings();
    let each = [thrusters[0].force(), foils[0].force(), lines[0].force()].map(v);
    assert!(each.iter().all(|force| force.length() > 10.0), "{each:?}");
    near_all(each.into_iter().sum::<DVec3>().to_array(), forces.fittings.force, 1e-6);
}

#[test]
fn a_thruster_on_a_ball_turns_with_it() {
    let mut world = World::new(Shape::sphere(1.0), 1000.0, -5.0);
    world.state.rotation = about([1.0, 2.0, 3.0], 70.0);
    world.floater.fittings_mut().thrusters.push(Thruster::new([0.0, 1.0, 0.0], X, 100.0, 0.2));
    let (push, turn) = (world.forces().fittings, world.rotation());
    near_all(push.force, (turn * DVec3::X * 100.0).to_array(), 1e-9);
    near_all(push.torque, (turn * DVec3::NEG_Z * 100.0).to_array(), 1e-9);
}

#[test]
fn fittings_work_in_2d() {
    let mut world = World::new(metacenter::Shape::rectangle([4.0, 1.0]), 500.0, 0.0);
    *world.floater.fittings_mut() = fitted(|all| {
        all.thrusters.push(Thruster::new([0.0, 0.0], [1.0, 0.0], 500.0, 1e-3));
        all.lines.push(Line::new([0.0, 0.0], [-3.0, 0.0], 4.0, 1e8));
    });
    world.floater.fittings_mut().thrusters[0].at[1] = -0.01;
    world.run(60.0);
    near(world.state.position[0], 1.0, 1e-3);
    near_all(world.floater.fittings().lines[0].force(), [-500.0, 0.0, 0.0], 1.0);
}

#[test]
fn a_train_of_light_barges_on_stiff_lines_shares_one_pull_at_every_rate() {
    for rate in [30.0, 240.0] {
        let mut worlds = [0.0, -8.0, -16.0, -24.0].map(|x| {
            let mut world = World::new(Shape::cuboid([4.0, 1.0, 2.0]), 50.0, 0.45)
                .resisting(metacenter::Resistance::linear(1.0));
            (world.state.position[0], world.dt) = (x, 1.0 / rate);
            world
        });
        worlds[0].state.applied.force = [1600.0, 0.0, 0.0];
        let mut crowd = crowd_of(&worlds);
        (1..4).for_each(|body| {
            tie(&mut crowd, body, body - 1, Line::new([2.0, 0.0, 0.0], [-2.0, 0.0, 0.0], 4.5, 1e10))
        });
        run(&mut crowd, &mut worlds, 30.0);
        // Each has a drag of 400 N at 1 m/s.
        for body in 1..4 {
            near(crowd.fittings(body).unwrap().lines[0].force()[0], 400.0 * (4 - body) as f64, 12.0);
            near(worlds[body - 1].center().x - worlds[body].center().x, 8.5, 0.01);
        }
    }
}

#[test]
fn a_line_is_dropped_when_its_other_body_goes_and_is_not_handed_to_the_next() {
    let mut worlds = [barge(), barge()];
    worlds[1].state.position[0] = 10.0;
    let mut crowd = crowd_of(&worlds);
    crowd.add_line(0, Line::new([0.0; 3], [0.0, -5.0, 0.0], 20.0, 1e6)).unwrap();
    tie(&mut crowd, 0, 1, Line::new([0.0; 3], [0.0; 3], 9.9, 1e6));
    run(&mut crowd, &mut worlds, 0.1);
    assert!(crowd.must_stay_awake(1) && worlds[0].state.velocity[0] > 0.0);
    near(worlds[0].state.velocity[0], -worlds[1].state.velocity[0], 1e-6);
    crowd.remove(1);
    assert_eq!(crowd.add(worlds[1].floater.clone(), &worlds[1].state), Ok(1));
    crowd.watch(1, true).unwrap();
    for dropped in [&[(0, 1)][..], &[]] {
        run(&mut crowd, &mut worlds, 1.0 / 120.0);
        assert_eq!((crowd.dropped_lines(), crowd.fittings(0).unwrap().lines.len()), (dropped, 1));
    }
    assert!(!crowd.must_stay_awake(1));
    let mut to_itself = Line::new([0.0; 3], [0.0; 3], 1.0, 1e6);
    to_itself.to_body = Some(0);
    assert!(crowd.add_line(0, to_itself).unwrap_err().to_string().contains("another body"));
    assert_eq!(crowd.fittings(0).unwrap().lines.len(), 1);
}

#[test]
fn a_leak_floods_the_nearest_sealed_void_and_no_other() {
    let void = |x: f64| {
        let (vertices, triangles) = cuboid([1.0, 0.8, 1.0], [x, 0.0, 0.0]).to_mesh();
        (vertices, triangles.into_iter().map(|[a, b, c]| [a, c, b]).collect())
    };
    let mesh = joined(&joined(&cuboid([4.0, 1.0, 2.0], [0.0; 3]).to_mesh(), &void(-1.0)), &void(1.0));
    let mut world = World::new(Ok(from_mesh(&mesh)), 4000.0 / 6.4, 0.0);
    world.state.locked_rotation = [true; 3];
    world.floater.fittings_mut().leaks.push(Leak::new([1.0, -0.5, 0.0], 0.05));
    for _ in 0..7200 {
        let total = world.step().total;
        (world.state.rotation, world.state.angular_velocity) = ([0.0, 0.0, 0.0, 1.0], [0.0; 3]);
        assert!(total.torque[2] < 1e-6);
    }
    // The draft T solves 8·T = 4 + (T − 0.1), with the water inside as high as that outside.
    near(world.floater.water_aboard(), 3.9 / 7.0 - 0.1, 1e-3);
    world.floater.set_water_aboard(5.0).unwrap();
    near(world.floater.water_aboard(), 0.8, 1e-9);
}

#[test]
fn a_solid_hull_that_is_floodable_fills_at_torricellis_rate_and_sinks() {
    let mut world = barge();
    world.state.mass_properties.center_of_gravity[1] = -0.5;
    *world.floater.fittings_mut() = fitted(|all| {
        all.floodable = true;
        all.leaks.push(Leak::new([0.0, -0.5, 0.0], 0.02));
    });
    // In a wall-sided hull the head stays at the first draft.
    world.run(40.0);
    near(world.floater.water_aboard(), 0.6 * 0.02 * 9.81_f64.sqrt() * 40.0, 0.01);
    world.run(200.0);
    assert!(world.center().y < -20.0 && world.floater.water_aboard() == 8.0, "{}", world.center());
}

#[test]
fn a_body_in_the_air_falls_at_its_terminal_speed_and_only_if_there_is_air() {
    let mut world = World::new(Shape::cuboid([1.0; 3]), 2.0, 1e4);
    assert_eq!(v(world.clone().run(1.0).total.force), DVec3::ZERO);
    world.water = Water::default().with_wind([0.0; 3], 1.225).unwrap();
    for mut world in [world.clone(), world.in_a_crowd()] {
        world.run(10.0);
        near(-world.state.velocity[1], (2.0 * 2.0 * 9.81 / (1.225 * 1.1_f64)).sqrt(), 0.01);
    }
}

#[test]
fn a_river_carries_a_body_at_the_speed_of_the_place_where_it_is() {
    // It falls 1 in 1000, and runs at 1 m/s on one side and 2 m/s on the other.
    let bed = HeightField::grid([0.0; 2], 1000.0, 2, vec![0.0, -1.0], false)
        .unwrap()
        .with_feature_length(1.0)
        .unwrap();
    let river = bed.with_velocity_grid([0.0; 2], 10.0, 1, vec![[1.0, 0.0], [2.0, 0.0]], false).unwrap();
    for (z, current) in [(-5.0, 1.0), (15.0, 2.0)] {
        let mut world = barge().resisting(metacenter::Resistance::linear(1.0));
        (world.water, world.state.position[2]) = (Water::default().with_height_field(river.clone()), z);
        world.run(60.0);
        // It slides down the slope too, until its drag holds that part of its weight.
        near(world.state.velocity[0], current + 9.81e-3, 1e-3);
        near(world.center().y, -1e-3 * world.center().x, 1e-3);
    }
}

#[test]
fn a_crate_in_a_boat_is_out_of_the_wind_and_does_not_push_the_boat_with_its_line() {
    let mut crate_ = World::new(Shape::cuboid([0.2; 3]), 500.0, 0.2);
    crate_.floater.fittings_mut().lines.push(Line::new([0.0; 3], [0.0, 5.0, 0.0], 4.79, 1e4));
    let open = Floater::new(from_mesh(&crate::hollows::open_box(0.005))).unwrap();
    let state = BodyState::new(open.shape().mass_properties(7850.0).unwrap());
    let water = Water::default().with_wind([20.0, 0.0, 0.0], 1.225).unwrap();
    let forces = [false, true].map(|has_crate| {
        let mut crowd = Crowd::new();
        crowd.add(open.clone(), &state).unwrap();
        if has_crate {
            crowd.add(crate_.floater.clone(), &crate_.state).unwrap();
        }
        step_crowd(&mut crowd, &water, &[state, crate_.state], Step::new(0.0, 0.01).unwrap());
        crowd.forces().to_vec()
    });
    assert_eq!(forces[0], forces[1][..3]);
    assert!(forces[1][3] == 0.0 && forces[1][4] > 10.0, "{forces:?}");
}

#[test]
fn a_light_float_between_two_stiff_lines_holds_a_ship_steady_at_30_hz() {
    let mut worlds =
        [World::new(Shape::sphere(0.3), 88.0, 0.15), World::new(Shape::cuboid([20.0, 4.0, 6.0]), 500.0, 0.0)];
    for (world, x) in worlds.iter_mut().zip([10.0, 30.0]) {
        (world.state.position[0], world.dt) = (x, 1.0 / 30.0);
        world.water = Water::default().with_current([2.0, 0.0, 0.0]).unwrap();
    }
    worlds[1].state.velocity[0] = 1.0;
    let mut crowd = crowd_of(&worlds);
    crowd.add_line(0, Line::new([-0.3, 0.0, 0.0], [0.0; 3], 10.0, 1e9)).unwrap();
    tie(&mut crowd, 1, 0, Line::new([-10.0, 0.0, 0.0], [0.3, 0.0, 0.0], 10.0, 1e9));
    run(&mut crowd, &mut worlds, 40.0);
    for _ in 0..60 {
        run(&mut crowd, &mut worlds, 1.0 / 30.0);
        // A drag coefficient of 1.1 on 12 m².
        near(-crowd.fittings(0).unwrap().lines[0].force()[0], 26_400.0, 2000.0);
        near_all(
            [worlds[1].state.position[0], v(worlds[0].state.angular_velocity).length()],
            [30.6, 0.0],
            0.05,
        );
    }
}

#[test]
fn a_body_that_fails_does_not_drag_down_the_one_that_is_tied_to_it() {
    let mut worlds = [barge(), barge()];
    (worlds[1].state.position, worlds[1].state.velocity) = ([10.0, -5.0, 0.0], [0.0, -9.0, 0.0]);
    let mut crowd = crowd_of(&worlds);
    tie(&mut crowd, 0, 1, Line::new([0.0; 3], [0.0; 3], 10.0, 1e9));
    crowd.fittings_mut(1).unwrap().ballast.push(Ballast::new([0.0; 3], 1.0, f64::NAN));
    step_crowd(
        &mut crowd,
        &worlds[0].water,
        &[worlds[0].state, worlds[1].state],
        Step::new(0.0, 0.01).unwrap(),
    );
    assert!(matches!(crowd.failures(), [(1, _)]) && crowd.fittings(0).unwrap().lines[0].force() == [0.0; 3]);
}

#[test]
fn the_water_of_a_patched_leak_stays_through_a_change_of_shape() {
    let mut world = barge();
    *world.floater.fittings_mut() = fitted(|all| {
        all.floodable = true;
        all.leaks.push(Leak::new([0.0, -0.5, 0.0], 0.02));
    });
    world.run(5.0);
    world.floater.fittings_mut().leaks.clear();
    let water = world.floater.water_aboard();
    assert!(water > 0.1);
    near(world.floater.with_shape(cuboid([5.0, 1.0, 2.0], [0.0; 3])).unwrap().water_aboard(), water, 1e-12);
}
