//! What theory says exactly.

use crate::support::{barge, hemisphere, near, period_of, solver};
use metacenter::{Body, Fluid, SeaState, Shape, Spectrum, Water};
use metacenter_seakeeping::{Solver, SolverOptions};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

const NUMBERS: [f64; 6] = [0.1, 0.3, 0.6, 1.0, 1.5, 2.0];

#[test]
fn the_waves_of_a_heaving_hemisphere_carry_off_what_its_damping_takes() {
    for found in solver(&hemisphere()).coefficients(&NUMBERS.map(period_of), &[0.3]).unwrap() {
        let (frequency, force) = (TAU / found.period, found.forces[0][2].amplitude);
        near(found.damping[2][2], frequency.powi(3) * force * force / (2000.0 * 9.81_f64.powi(3)), 0.03);
    }
}

#[test]
fn so_do_those_of_a_circle_whatever_its_thickness() {
    for thickness in [1.0, 0.25] {
        let circle =
            Body::with_density(Shape::circle(1.0).unwrap().with_thickness(thickness).unwrap(), 500.0)
                .unwrap();
        let solver = solver(&circle);
        for found in solver.coefficients(&NUMBERS.map(period_of), &[FRAC_PI_2]).unwrap() {
            let force = found.forces[0][2].amplitude;
            near(
                found.damping[2][2],
                TAU / found.period * force * force / (1000.0 * 9.81 * 9.81 * thickness),
                0.03,
            );
        }
        near(solver.added_mass_infinite()[2][2], circle.mass(), 0.01);
    }
}

#[test]
fn a_hemisphere_and_its_image_are_a_sphere_at_either_limit() {
    let (solver, half) = (solver(&hemisphere()), 0.5 * hemisphere().mass());
    near(solver.added_mass_infinite()[2][2], half, 0.01);
    near(solver.coefficients(&[200.0], &[]).unwrap()[0].added_mass[0][0], half, 0.01);
}

#[test]
fn in_long_waves_a_body_moves_with_the_water() {
    // G is off the middle, so it lies heeled and trimmed, and has no plane of symmetry.
    let solver = solver(&barge().with_center_of_gravity([0.2, -0.1, 0.05]).unwrap());
    let (heading, number) = (2.0_f64, 0.002);
    let motions =
        solver.motions(&solver.coefficients(&[period_of(number)], &[heading]).unwrap()[0]).unwrap()[0];
    // The height is cos(kx − ωt), so the slope and the water's drift are a quarter of a period late.
    let (sin, cos) = heading.sin_cos();
    let expected = [[0.0, cos], [0.0, sin], [1.0, 0.0], [0.0, number * sin], [0.0, -number * cos]];
    for (found, [real, imaginary]) in motions.iter().zip(expected) {
        let error = (found.amplitude * found.phase.cos() - real)
            .hypot(found.amplitude * found.phase.sin() - imaginary);
        assert!(error < 0.02 * real.hypot(imaginary), "{found:?}");
    }
}

#[test]
fn answers_scale_by_froudes_law_with_size_gravity_and_fluid() {
    let (scale, gravity) = (1e-3, 1.62);
    let small = Body::with_density(barge().shape().scaled([scale; 3]).unwrap(), 6750.0).unwrap();
    let mercury = Water::new(Fluid::new(13_500.0).unwrap()).with_gravity(gravity).unwrap();
    let (small, full) = (Solver::new(&small, &mercury, SolverOptions::default()).unwrap(), solver(&barge()));
    let time = (scale * 9.81 / gravity).sqrt();
    near(
        small.natural().unwrap().roll.unwrap().period,
        time * full.natural().unwrap().roll.unwrap().period,
        1e-4,
    );
    let [small, full] = [(small, time), (full, 1.0)].map(|(solver, time)| {
        let found = solver.coefficients(&[2.2 * time], &[2.0]).unwrap().remove(0);
        (found.added_mass[4][4], solver.motions(&found).unwrap()[0])
    });
    near(small.0, full.0 * 13.5 * scale.powi(5), 1e-4);
    (0..6).for_each(|mode| {
        near(small.1[mode].amplitude * if mode < 3 { 1.0 } else { scale }, full.1[mode].amplitude, 1e-3)
    });
}

#[test]
fn a_small_body_in_a_long_sea_heaves_by_half_the_significant_height() {
    let sea = SeaState::new(3.0, 30.0).unwrap().with_spread(0.4).unwrap();
    let found = solver(&barge()).in_sea(&sea, &[PI], [0.0; 3]).unwrap()[0];
    near(found.motion[2], 1.5, 0.005);
    near(found.motion[0].hypot(found.motion[1]), 1.5, 0.01);
    // The mean square of the sine of a spread of 0.4 rad is about 0.4² − (2.4/3)·0.4⁴.
    near(found.motion[1], 1.5 * 0.141_f64.sqrt(), 0.03);
    assert_eq!(found.unresolved, 0.0);
}

#[test]
fn a_sea_is_the_sum_of_its_regular_waves() {
    let (solver, height, peak) = (solver(&barge()), 0.4, 2.6);
    let sea = SeaState::new(height, peak)
        .unwrap()
        .with_spectrum(Spectrum::PiersonMoskowitz)
        .with_spread(0.0)
        .unwrap();
    let found = solver.in_sea(&sea, &[2.4], [2.0, 0.0, 0.0]).unwrap()[0];
    let frequencies: Vec<f64> = (24..150).map(|step| 0.05 * f64::from(step)).collect();
    let periods: Vec<f64> = frequencies.iter().map(|frequency| TAU / frequency).collect();
    let (mut roll, mut bow) = (0.0, 0.0);
    for (frequency, row) in frequencies.iter().zip(solver.coefficients(&periods, &[2.4]).unwrap()) {
        let ratio = (TAU / peak / frequency).powi(4);
        let variance = 5.0 / 16.0 * height * height * ratio / frequency * (-1.25 * ratio).exp() * 0.05;
        let motion = solver.motions(&row).unwrap()[0]
            .map(|mode| nalgebra::Complex::from_polar(mode.amplitude, mode.phase));
        roll += variance * motion[3].norm_sqr();
        bow += variance * (motion[2] - 2.0 * motion[4]).norm_sqr() * frequency.powi(4);
    }
    near(found.motion[3], 2.0 * f64::sqrt(roll), 0.01);
    near(found.acceleration[2], 2.0 * f64::sqrt(bow), 0.01);
}
