use crate::support::near;
use metacenter::{BodyState, Dimension, Embed, Floater, Shape, Solid, Water};
use metacenter_rapier::{BodyId, Tank, Warning};

pub fn drop_in<D: Dimension>(
    tank: &mut Tank<D>,
    shape: &Shape<D>,
    density: f64,
    change: impl FnOnce(&mut BodyState<D>),
) -> BodyId {
    let mut state = BodyState::new(shape.mass_properties(density).unwrap());
    change(&mut state);
    tank.add(Floater::new(shape.clone()).unwrap(), &state).unwrap().0
}

pub fn run<D: Dimension>(tank: &mut Tank<D>, seconds: u32) {
    (0..120 * seconds).for_each(|_| tank.step());
}

fn crate_shape() -> Shape<Solid> {
    Shape::cuboid([1.0, 0.4, 1.0]).unwrap()
}

#[test]
fn crates_float_hover_and_sink_also_far_from_the_origin() {
    for x in [0.0, 1e5] {
        let mut tank = Tank::new(Water::default()).unwrap().with_floor(-5.0).unwrap();
        let starts = [(650.0, 1.0, 0.0), (1000.0, -2.0, 3.0), (1500.0, 1.0, 6.0)];
        let ids = starts.map(|(density, y, z)| {
            drop_in(&mut tank, &crate_shape(), density, |state| state.position = [x, y, z])
        });
        run(&mut tank, 20);
        for (id, height) in ids.into_iter().zip([-0.06, -2.0, -4.8]) {
            near(tank.state(id).unwrap().position[1], height, 1e-3);
        }
    }
}

#[test]
fn a_shape_that_starts_on_its_side_is_warned_of() {
    let warned = |z_up: bool, rotation: [f64; 4]| {
        let mut state = BodyState::new(crate_shape().mass_properties(650.0).unwrap());
        state.rotation = rotation;
        let mut tank = Tank::new(Water::default().with_z_up(z_up).unwrap()).unwrap();
        tank.add(Floater::new(crate_shape()).unwrap(), &state).unwrap().1
    };
    assert!(matches!(warned(true, [0.0, 0.0, 0.0, 1.0])[..], [Warning::NotUpright { .. }]));
    assert_eq!((warned(false, [0.0, 0.0, 0.0, 1.0]), warned(true, [1.0, 0.0, 0.0, 1.0])), (vec![], vec![]));
}

#[test]
fn walls_hold_a_body_against_the_current() {
    let mut tank =
        Tank::new(Water::default().with_current([1.0, 0.0]).unwrap()).unwrap().with_walls(3.0).unwrap();
    let id = drop_in(&mut tank, &Shape::circle(0.5).unwrap(), 500.0, |_| {});
    run(&mut tank, 15);
    near(tank.state(id).unwrap().position[0], 2.5, 0.01);
}

/// A heavy body falls between the arms of a concave one that lies on the floor.
fn falls_into<D: Dimension>(concave: Shape<D>, ball: Shape<D>) {
    let mut tank = Tank::new(Water::default()).unwrap().with_floor(-3.0).unwrap();
    drop_in(&mut tank, &concave, 7850.0, |state| state.position = Embed::from_3d([0.0, -3.0, 0.0]));
    let id = drop_in(&mut tank, &ball, 3000.0, |_| {});
    run(&mut tank, 6);
    near(tank.state(id).unwrap().position.as_ref()[1], -2.6, 0.01);
}

#[test]
fn concave_bodies_collide_as_they_are() {
    let outline =
        [[-1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.8, 1.0], [0.8, 0.2], [-0.8, 0.2], [-0.8, 1.0], [-1.0, 1.0]];
    falls_into(Shape::polygon(&outline).unwrap(), Shape::circle(0.2).unwrap());
    let part = |size, center| Shape::cuboid(size).unwrap().translated(center).unwrap();
    let parts = [
        part([2.0, 0.2, 2.0], [0.0, 0.1, 0.0]),
        part([0.2, 0.8, 2.0], [0.9, 0.6, 0.0]),
        part([0.2, 0.8, 2.0], [-0.9, 0.6, 0.0]),
    ];
    falls_into(Shape::compound(&parts).unwrap(), Shape::sphere(0.2).unwrap());
}

#[test]
fn advance_takes_fixed_steps_caps_a_stall_and_blends_poses() {
    let mut tank = Tank::new(Water::default()).unwrap();
    let id = drop_in(&mut tank, &crate_shape(), 650.0, |state| {
        (state.position, state.velocity) = ([0.0, 100.0, 0.0], [6.0, 0.0, 0.0])
    });
    assert_eq!([1.0 / 60.0, 0.001, 5.0, f64::NAN].map(|seconds| tank.advance(seconds)), [2, 0, 12, 0]);
    near(tank.drawing_time(), 13.0 / 120.0 + 0.001, 1e-12);
    near(tank.pose(id).unwrap().position[0], 6.0 * tank.drawing_time(), 1e-5);
    tank.remove(id);
    tank.step();
    assert!(tank.pose(id).is_none());
}

#[test]
fn a_nan_never_gets_into_the_tank() {
    let mut tank = Tank::new(Water::default()).unwrap();
    let id = drop_in(&mut tank, &crate_shape(), 650.0, |_| {});
    let mut state = tank.state(id).unwrap();
    state.velocity[1] = f64::NAN;
    assert!(tank.set_state(id, &state).unwrap_err().to_string().contains("velocity"));
}

#[test]
fn dropped_bodies_settle_in_a_pose_that_the_search_lists() {
    let wedge = Shape::mesh(
        &[[0.0; 3], [1.5, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 0.7]],
        &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]],
    );
    let cases = [
        (Shape::cuboid([1.0; 3]), 650.0),
        (Shape::cuboid([1.0, 0.6, 0.8]), 120.0),
        (Shape::cylinder(0.5, 0.4), 500.0),
        (wedge, 400.0),
    ];
    for (shape, density) in cases.map(|(shape, density)| (shape.unwrap(), density)) {
        let rests = metacenter::Body::with_density(shape.clone(), density)
            .unwrap()
            .all_rests_in(metacenter::Fluid::FRESH_WATER)
            .unwrap();
        let mut tank = Tank::new(Water::default()).unwrap();
        let ids = [0.0, 1.0, 2.0, 3.0].map(|n: f64| {
            drop_in(&mut tank, &shape, density, |state| {
                (state.position, state.angular_velocity) = ([50.0 * n, 2.0, 0.0], [n, 1.0, -2.0]);
                state.rotation = glam::DQuat::from_scaled_axis(glam::DVec3::new(n, 0.5, 1.0 - n)).into();
            })
        });
        run(&mut tank, 60);
        for id in ids {
            let up = glam::DQuat::from_array(tank.state(id).unwrap().rotation).inverse() * glam::DVec3::Y;
            assert!(rests.iter().any(|rest| up.distance(rest.up.into()) < 0.005), "{up} of {shape:?}");
        }
    }
}
