//! The search for loads, and sleep, with no engine.

use crate::support::near;
use metacenter::solid::{BodyState, Crowd, Loads};
use metacenter::{Floater, Motions, Shape, Sleep, Solid, Step, Water};

const UP: [f64; 3] = [0.0, 1.0, 0.0];

fn cube(mass: f64, position: [f64; 3]) -> BodyState {
    let mut state = BodyState::new(Shape::cuboid([1.0; 3]).unwrap().mass_properties(mass).unwrap());
    state.position = position;
    state
}

/// Rafts of 100 kg that are half under water, and have the same numbers in both.
fn rafts(count: usize) -> (Crowd, Loads) {
    let (mut crowd, mut loads) = (Crowd::new(), Loads::new());
    for _ in 0..count {
        let state = cube(100.0, [0.0; 3]);
        let floater = crowd.add(Floater::new(Shape::cuboid([1.0; 3]).unwrap()).unwrap(), &state).unwrap();
        loads.add_body(&state, Some(floater));
    }
    let (zeros, unturned) = (vec![0.0; 3 * count], [0.0, 0.0, 0.0, 1.0].repeat(count));
    let motions = Motions::new(&zeros, &unturned, &zeros, &zeros);
    crowd.step(&Water::default(), &motions, Step::new(0.0, 0.01).unwrap()).unwrap();
    (crowd, loads)
}

fn load_on(crowd: &Crowd, floater: usize) -> (f64, f64) {
    let state = crowd.configuration(floater).unwrap();
    (state.attached.map_or(0.0, |load| load.mass), state.loose_mass)
}

#[test]
fn stack_of_any_height_is_attached_with_the_inertia_of_one_column() {
    let (mut crowd, mut loads) = rafts(1);
    for level in 1..=1000 {
        loads.add_body(&cube(6.0, [0.0, level as f64, 0.0]), None);
        loads.add_contact(level - 1, Some(level), 4, UP).unwrap();
    }
    loads.attach(&mut crowd, &Water::default());
    let load = crowd.configuration(0).unwrap().attached.unwrap();
    near(load.mass, 6000.0, 1e-9);
    near(load.center_of_gravity[1], 500.5, 1e-9);
    near(load.inertia[0][0], 6000.0 * (1e6 + 1.0) / 12.0, 1e-3);

    loads.clear();
    loads.attach(&mut crowd, &Water::default());
    assert_eq!(load_on(&crowd, 0), (0.0, 0.0));
}

#[test]
fn two_rafts_share_a_deck_and_a_ball_on_it_is_loose() {
    let (mut crowd, mut loads) = rafts(2);
    let [deck, ball] =
        [(400.0, 1.0), (50.0, 2.0)].map(|(mass, y)| loads.add_body(&cube(mass, [0.0, y, 0.0]), None));
    (0..2).for_each(|raft| loads.add_joint(raft, Some(deck), true).unwrap());
    loads.add_contact(deck, Some(ball), 1, UP).unwrap();
    loads.add_joint(1, None, false).unwrap();
    loads.attach(&mut crowd, &Water::default());
    assert_eq!(
        [0, 1].map(|raft| (load_on(&crowd, raft), loads.is_grounded(raft))),
        [((200.0, 25.0), false), ((200.0, 25.0), true)]
    );
    assert!(loads.add_joint(0, Some(4), true).is_err());
}

#[test]
fn slip_that_makes_a_load_loose_goes_as_the_root_of_gravity() {
    for (gravity, slip, is_firm) in
        [(9.81, 0.4, true), (9.81, 0.6, false), (0.0981, 0.04, true), (0.0981, 0.06, false)]
    {
        let ((mut crowd, mut loads), mut load) = (rafts(1), cube(300.0, UP));
        load.velocity[0] = slip;
        loads.add_body(&load, None);
        loads.add_contact(0, Some(1), 4, UP).unwrap();
        loads.attach(&mut crowd, &Water::default().with_gravity(gravity).unwrap());
        assert_eq!(load_on(&crowd, 0), if is_firm { (300.0, 0.0) } else { (0.0, 300.0) });
    }
}

#[test]
fn laden_raft_takes_the_velocity_that_keeps_the_momentum() {
    let ((mut crowd, mut loads), mut load) = (rafts(1), cube(300.0, UP));
    load.velocity[1] = 0.04;
    loads.add_body(&load, None);
    loads.add_contact(0, Some(1), 4, UP).unwrap();
    loads.attach(&mut crowd, &Water::default());
    near(loads.velocities()[0].1[1], 0.03, 1e-15);
}

#[test]
fn body_sleeps_only_at_rest_in_still_water_or_on_the_ground() {
    let (shape, step) = (Shape::cuboid([1.0; 3]).unwrap(), Step::new(0.0, 0.01).unwrap());
    let may_sleep = |water: &Water, speed: f64, is_grounded: bool| {
        Sleep::<Solid>::new(water, step, [0.0; 3]).may_begin(
            &shape,
            [0.0; 3],
            [0.0, speed, 0.0],
            [0.0; 3],
            is_grounded,
        )
    };
    let (still, river) = (Water::default(), Water::default().with_current([0.1, 0.0, 0.0]).unwrap());
    assert_eq!([1e-5, 1e-3].map(|speed| may_sleep(&still, speed, false)), [true, false]);
    assert_eq!([true, false].map(|is_grounded| may_sleep(&river, 0.0, is_grounded)), [true, false]);
}
