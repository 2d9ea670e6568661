//! Waves that grow from nothing.

use crate::support::{near, near_all};
use crate::world::World;
use metacenter::{Shape, Water, Wave};
use std::f64::consts::PI;

fn waves(share: f64) -> Water {
    let gerstner = Wave::new(0.4 * share, 30.0).unwrap().with_steepness(0.8).unwrap();
    let sine = Wave::new(0.1 * share, 17.0).unwrap().with_direction(1.0).unwrap();
    Water::default().with_waves(&[gerstner, sine]).unwrap()
}

fn growth(time: f64) -> f64 {
    0.5 - 0.5 * (PI * time.clamp(0.0, 8.0) / 8.0).cos()
}

#[test]
fn ramped_waves_are_lower_waves_in_the_open_and_in_pools() {
    let pool = |water: Water, inside: Water| water.with_pool([-9.0; 3], [9.0; 3], inside).unwrap();
    let waters = [
        waves(1.0).with_ramp(8.0).unwrap(),
        pool(Water::pools_only(), waves(1.0)).with_ramp(8.0).unwrap(),
        pool(Water::pools_only().with_ramp(8.0).unwrap(), waves(1.0)),
        pool(Water::pools_only(), waves(1.0).with_ramp(8.0).unwrap()).with_gravity(9.81).unwrap(),
    ];
    for (water, time) in
        waters.iter().flat_map(|water| [-1.0, 0.0, 2.0, 5.0, 8.0, 20.0].map(|time| (water, time)))
    {
        let [found, expected] =
            [water, &waves(growth(time))].map(|water| water.sample([3.0, -1.0, 2.0], time).unwrap().unwrap());
        near(found.height, expected.height, 1e-12);
        near(found.pressure, expected.pressure, 1e-8);
        near_all(found.velocity, expected.velocity, 1e-12);
    }
    assert!([-1.0, f64::NAN, f64::INFINITY].iter().all(|&seconds| waves(1.0).with_ramp(seconds).is_err()));
}

#[test]
fn a_body_alone_or_in_a_crowd_feels_the_ramped_waves() {
    let ramped = waves(1.0).with_ramp(8.0).unwrap();
    for in_a_crowd in [false, true] {
        let force = |water: &Water, time: f64| {
            let world = World::new(Shape::cuboid([0.3; 3]), 500.0, 0.0);
            let mut world = if in_a_crowd { world.in_a_crowd() } else { world };
            (world.water, world.time) = (water.clone(), time);
            world.step().total.force
        };
        // One after another, so that nothing kept from an earlier time can pass.
        let times = [20.0, 0.0, 2.0, 3.0, 9.0];
        for (found, time) in times.map(|time| force(&ramped, time)).into_iter().zip(times) {
            near_all(found, force(&waves(growth(time)), time), 1e-2);
        }
    }
}

#[test]
fn frozen_waves_have_the_surface_of_their_time() -> Result<(), metacenter::Error> {
    let wave = metacenter::Wave::new(0.4, 9.0)?.with_steepness(0.7)?.with_direction(0.6)?.with_phase(1.0)?;
    for z_up in [false, true] {
        let still = metacenter::Water::default().with_z_up(z_up)?;
        let current = if z_up { [0.5, -1.0, 0.0] } else { [0.5, 0.0, -1.0] };
        let water = still.clone().with_waves(&[wave])?.with_current(current)?.with_ramp(10.0)?;
        for time in [3.0, 1e5] {
            let frozen = still.clone().with_waves(&water.waves_at(time))?;
            let [now, then] = [(&water, time), (&frozen, 0.0)]
                .map(|(water, time)| water.sample([3.0, -1.0, 2.0], time).unwrap().unwrap().height);
            assert!((now - then).abs() < 1e-8, "{now} and {then}");
        }
    }
    Ok(())
}
