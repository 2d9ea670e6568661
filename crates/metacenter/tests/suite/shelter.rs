//! A body in another's hollow meets only the water aboard.

use crate::hollows::{open_box, u_shape};
use crate::support::*;
use crate::world::*;
use metacenter::{Crowd, Dimension, Embed, Shape, Step};

/// The upward forces on a boat whose rim is at `rim`, and on a small neutral guest at `place`; and the guest's weight.
fn lifts<D: Dimension>(
    boat: &Shape<D>,
    guest: &Shape<D>,
    rim: f64,
    aboard: f64,
    place: [f64; 2],
) -> [f64; 3] {
    let (mut boat, mut guest) = (
        World::new(Ok(boat.clone()), 7850.0, rim - v(boat.bounds()[1]).y),
        World::new(Ok(guest.clone()), 1000.0, 0.0),
    );
    guest.state.position = Embed::from_3d([
        place[0] + v(boat.floater.shape().centroid()).x,
        place[1],
        v(boat.floater.shape().centroid()).z,
    ]);
    boat.floater.set_water_aboard(aboard).unwrap();
    (boat.state.locked_translation, boat.state.locked_rotation) = ([true; 3], [true; 3]);
    let mut crowd = Crowd::new();
    for world in [&boat, &guest] {
        crowd.add(world.floater.clone(), &world.state).unwrap();
    }
    step_crowd(&mut crowd, &boat.water, &[boat.state, guest.state], Step::new(0.0, 0.01).unwrap());
    let lift = |body: usize| f64::from(crowd.forces()[body * crowd.forces().len() / 2 + 1]);
    [lift(0), lift(1), 9.81 * guest.state.mass_properties.mass]
}

fn shelters<D: Dimension>(boat: Shape<D>, guest: Shape<D>) {
    let (depth, capacity) = (v(boat.bounds()[1]).y - v(boat.bounds()[0]).y, boat.hollows()[0].volume);
    let (rim, low) = (0.1 * depth, -0.7 * depth);
    let [empty, outside, weight] = lifts(&boat, &guest, rim, 0.0, [9.0, low]);
    near(outside, weight, 1e-3 * weight);
    near_all(&lifts(&boat, &guest, rim, 0.0, [0.0, low])[..2], [empty, 0.0], 0.0);
    near(lifts(&boat, &guest, rim, 0.0, [0.0, -1.2 * depth])[1], weight, 1e-3 * weight);

    // Under the water aboard it is lifted, and the boat bears that. Over it, though under the sea, it is dry.
    let laden = lifts(&boat, &guest, rim, 0.5 * capacity, [9.0, low])[0];
    near_all(
        &lifts(&boat, &guest, rim, 0.5 * capacity, [0.0, low])[..2],
        [laden - weight, weight],
        1e-3 * weight,
    );
    near(lifts(&boat, &guest, rim, 0.5 * capacity, [0.0, -0.15 * depth])[1], 0.0, 0.0);

    let sunk = lifts(&boat, &guest, -5.0, 2.0 * capacity, [9.0, -5.0])[0];
    near_all(
        &lifts(&boat, &guest, -5.0, 2.0 * capacity, [0.0, low - 5.0])[..2],
        [sunk, weight],
        1e-3 * weight,
    );
}

#[test]
fn cargo_in_an_open_box_meets_only_the_water_aboard() {
    shelters(from_mesh(&open_box(0.01)), Shape::cuboid([0.3, 0.05, 0.3]).unwrap());
}

#[test]
fn cargo_in_a_u_outline_meets_only_the_water_aboard() {
    shelters(u_shape(0.01), Shape::rectangle([0.3, 0.05]).unwrap());
}

#[test]
fn a_sleeping_guest_still_weighs_on_its_host_and_a_faulty_host_harms_no_guest() {
    let (mut boat, guest) = (
        World::new(Ok(u_shape(0.01)), 7850.0, -0.45),
        World::new(Shape::rectangle([0.3, 0.05]), 1000.0, -0.35),
    );
    boat.floater.set_water_aboard(0.25).unwrap();
    let stepped = |boat: &World<_>, is_asleep: bool| {
        let mut crowd = Crowd::new();
        for world in [boat, &guest] {
            crowd
                .add(world.floater.clone(), &metacenter::BodyState::new(world.state.mass_properties))
                .unwrap();
        }
        crowd.set_asleep(1, is_asleep).unwrap();
        step_crowd(&mut crowd, &boat.water, &[boat.state, guest.state], Step::new(0.0, 0.01).unwrap());
        crowd
    };
    near(stepped(&boat, true).forces()[1].into(), stepped(&boat, false).forces()[1].into(), 0.01);
    boat.state.velocity[0] = f64::NAN;
    let crowd = stepped(&boat, false);
    assert_eq!((crowd.failures().len(), &crowd.forces()[..2]), (1, &[0.0; 2][..]));
    near(crowd.forces()[3].into(), 9810.0 * 0.015, 0.01);
}
