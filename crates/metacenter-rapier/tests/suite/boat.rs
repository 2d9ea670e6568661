use crate::support::*;
use metacenter::{Line, Thruster};
use metacenter_rapier::Event;
use rapier3d::prelude::*;

const THRUST: f32 = 600.0;

/// Drives a boat 6 m long for a minute, with its propeller at this height and turned by this angle.
fn driven(height: f32, turn: f32) -> (Pond, RigidBodyHandle) {
    let outline = [(-3.0, 0.8), (1.0, 0.9), (3.0, 0.05)];
    let points: Vec<_> = outline
        .iter()
        .flat_map(|&(x, z)| {
            [(0.8, z), (0.8, -z), (0.0, 0.6 * z), (0.0, -0.6 * z)].map(|(y, z)| Vector::new(x, y, z))
        })
        .collect();
    let mut pond = Pond::new(60.0);
    let boat = pond.float(ColliderBuilder::convex_hull(&points).unwrap(), -0.35);
    pond.buoyancy.set_floats_at(&mut pond.world, boat, 0.35, 0.6).unwrap();
    let propeller = Vector::new(-3.0, height, 0.0);
    for _ in 0..3600 {
        let wet =
            pond.buoyancy.water_at(&pond.world.bodies, boat, propeller.as_dvec3().into()).unwrap().depth
                > 0.0;
        let body = &mut pond.world.bodies[boat];
        body.reset_forces(false);
        body.reset_torques(false);
        if wet {
            body.add_force_at_point(
                *body.rotation() * Vector::new(turn.cos(), 0.0, turn.sin()) * THRUST,
                *body.position() * propeller,
                true,
            );
        }
        pond.run(1.0 / 60.0);
    }
    (pond, boat)
}

#[test]
fn boat_reaches_the_speed_where_drag_equals_thrust() {
    let (pond, boat) = driven(0.1, 0.0);
    let (forces, velocity) = (pond.buoyancy.forces(boat).unwrap(), pond.world.bodies[boat].linvel());
    near(
        forces.pressure_drag.force[0] + forces.skin_friction.force[0] + forces.wave_damping.force[0],
        -f64::from(THRUST),
        6.0,
    );
    assert!((1.0..5.0).contains(&velocity.x) && velocity.z.abs() < 0.02 * velocity.x, "{velocity}");
    let inflow = pond.buoyancy.water_at(&pond.world.bodies, boat, [-3.0, 0.1, 0.0]).unwrap().velocity;
    near(-velocity.x, inflow[0], 1e-3);
}

#[test]
fn boat_with_turned_thrust_circles_with_little_sideslip() {
    let (mut pond, boat) = driven(0.1, 0.2);
    let body = &pond.world.bodies[boat];
    let (turning, own) = (body.angvel().y, body.rotation().inverse() * body.linvel());
    assert!(turning > 0.03 && own.x > 1.0 && (own.z / own.x).abs() < 0.2, "{turning} {own}");
    pond.run(1.0 / 60.0);
    near(pond.world.bodies[boat].angvel().y, turning.into(), 1e-4);
}

#[test]
fn propeller_in_the_air_gives_no_thrust() {
    let (pond, boat) = driven(0.7, 0.0);
    near(pond.world.bodies[boat].translation().x, 0.0, 1e-3);
}

#[test]
fn a_thruster_wakes_a_sleeping_barge_and_its_line_tows_another_until_that_is_deleted() {
    let mut pond = Pond::new(30.0);
    let [tug, towed] = [0.0, -10.0].map(|x| pond.float(barge().translation(Vector::X * x), 0.0));
    pond.run(5.0);
    assert!(pond.world.bodies[tug].is_sleeping() && pond.world.bodies[towed].is_sleeping());
    let thruster = Thruster::new([0.0, -0.25, 0.0], [1.0, 0.0, 0.0], 2000.0, 0.4);
    pond.buoyancy.fittings_mut(tug).unwrap().thrusters.push(thruster);
    assert_eq!(pond.buoyancy.tie(tug, Line::new([-2.0, 0.0, 0.0], [-8.0, 0.0, 0.0], 7.0, 1e9), towed), Ok(0));
    pond.run(60.0);
    let fittings = pond.buoyancy.fittings(tug).unwrap();
    // They are alike, so each has half of the drag.
    near(-fittings.lines[0].force()[0] / fittings.thrusters[0].force()[0], 0.5, 0.02);
    near(pond.world.bodies[tug].translation().x - pond.world.bodies[towed].translation().x, 1.0, 0.02);

    // A copy that is being changed must not bring the line back.
    pond.buoyancy.floater_mut(tug).unwrap().fittings_mut().thrusters[0].throttle = 0.5;
    pond.world.remove_body(towed);
    pond.run(1.0 / 30.0);
    assert!(matches!(pond.buoyancy.events(), [Event::LineDropped { body, line: 0, .. }] if *body == tug));
    let fittings = pond.buoyancy.fittings(tug).unwrap();
    assert!(fittings.lines.is_empty() && fittings.thrusters[0].throttle == 0.5);
}

#[test]
fn a_bad_fitting_fails_its_own_body_by_name() {
    let mut pond = Pond::new(60.0);
    let [bad, good] = [0.0, -10.0].map(|x| pond.float(barge().translation(Vector::X * x), 0.0));
    pond.buoyancy.fittings_mut(bad).unwrap().thrusters.push(Thruster::new(
        [0.0; 3],
        [1.0, 0.0, 0.0],
        f64::NAN,
        0.4,
    ));
    pond.run(1.0 / 60.0);
    let is_named = |event: &Event<_>| matches!(event, Event::Failed { body, error, .. } if *body == bad && error.to_string().contains("thrust"));
    assert!(pond.buoyancy.events().iter().any(is_named) && pond.fraction(good) > 0.4);
}
