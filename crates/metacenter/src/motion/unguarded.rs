//! The energy guard is a net and not the method: bodies have to settle without it, and it has to act seldom.

use crate::step::guard::testing::{IS_OFF, OVERDRAFTS};
use crate::{BodyState, Floater, Shape, Solid, Step, Water};
use glam::{DMat3, DQuat, DVec3};

const SECONDS: f64 = 30.0;

/// Drops a tilted body from a metre up. Returns the greatest height of its rebounds, and its last submerged fraction.
fn dropped(shape: &Shape<Solid>, density: f64, rate: f64) -> (f64, f64) {
    let (mut state, dt) = (BodyState::new(shape.mass_properties(density).unwrap()), 1.0 / rate);
    let (mut floater, mut turn) =
        (Floater::new(shape.clone()).unwrap(), DQuat::from_scaled_axis(DVec3::new(0.3, 0.0, 0.5)));
    let per_inertia = DMat3::from_cols_array_2d(&state.mass_properties.inertia).inverse();
    let (mut highest, mut fraction, mut has_landed) = (f64::MIN, 0.0, false);
    state.position[1] = 1.0;
    for _ in 0..(SECONDS * rate) as u32 {
        state.rotation = turn.into();
        let forces = floater.step(&Water::default(), &state, Step::new(0.0, dt).unwrap()).unwrap();
        let velocity = DVec3::from(state.velocity)
            + (DVec3::from(forces.total.force) / state.mass_properties.mass - 9.81 * DVec3::Y) * dt;
        let spin = DVec3::from(state.angular_velocity)
            + turn * (per_inertia * (turn.inverse() * DVec3::from(forces.total.torque))) * dt;
        (state.velocity, state.angular_velocity) = (velocity.into(), spin.into());
        (state.position, turn) = (
            (DVec3::from(state.position) + velocity * dt).into(),
            (DQuat::from_scaled_axis(spin * dt) * turn).normalize(),
        );
        (fraction, has_landed) = (forces.submerged_fraction, has_landed || forces.submerged_fraction > 0.0);
        highest = if has_landed { highest.max(state.position[1]) } else { highest };
    }
    (highest, fraction)
}

#[test]
fn bodies_settle_with_the_guard_off_and_it_seldom_has_to_act() {
    let shapes =
        [Shape::cuboid([1.0, 0.4, 1.0]), Shape::sphere(0.1), Shape::capsule(0.2, 1.0)].map(Result::unwrap);
    let mut steps = 0.0;
    for is_off in [true, false] {
        IS_OFF.set(is_off);
        OVERDRAFTS.set(0);
        steps = 0.0;
        for (shape, density) in
            shapes.iter().flat_map(|shape| [1.0, 30.0, 650.0].map(|density| (shape, density)))
        {
            for rate in [30.0, 60.0, 240.0] {
                let (highest, fraction) = dropped(shape, density, rate);
                assert!(
                    highest < 1.0 && (fraction * 1000.0 / density - 1.0).abs() < 0.01,
                    "{shape:?} of {density} at {rate} Hz: {highest}, {fraction}"
                );
                steps += SECONDS * rate;
            }
        }
    }
    println!("The guard acted in {} of {steps} steps.", OVERDRAFTS.get());
    assert!(f64::from(OVERDRAFTS.get()) < 1e-3 * steps);
}
