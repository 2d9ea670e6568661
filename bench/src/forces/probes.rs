//! The plain way to float a crate: a probe in each eighth of it reads the height of the waves, and lifts and drags.

use super::jolt::wave_terms;
use super::race::{check, race};
use super::reference::check_in_waves;
use super::scene::{Body, Scene};
use super::steppers::Stepper;
use crate::Measured;
use crate::timing::time;
use anyhow::{Result, ensure};
use glam::{DQuat, DVec3};
use metacenter::solid::BodyState;
use metacenter::{Model, Probes, Resistance, Step};
use std::hint::black_box;

fn probe_loop(waves: &[[f64; 5]], state: &BodyState, time: f64) -> (DVec3, DVec3) {
    let (rotation, mut force, mut torque) = (DQuat::from_array(state.rotation), DVec3::ZERO, DVec3::ZERO);
    for probe in probes() {
        let arm = rotation * DVec3::from(probe);
        let at = DVec3::from(state.position) + arm;
        let height: f64 = waves
            .iter()
            .map(|[a, kx, kz, omega, phase]| a * (kx * at.x + kz * at.z - omega * time + phase).cos())
            .sum();
        let displaced = 1000.0 * 0.05 * ((height - at.y) / 0.2).clamp(0.0, 1.0);
        let push = displaced
            * (9.81 * DVec3::Y
                - 2.0 * (DVec3::from(state.velocity) + DVec3::from(state.angular_velocity).cross(arm)));
        (force, torque) = (force + push, torque + arm.cross(push));
    }
    (force, torque)
}

fn probes() -> [[f64; 3]; 8] {
    std::array::from_fn(|bits| {
        [0.5 * (bits & 1) as f64 - 0.25, -0.2 * (bits >> 1 & 1) as f64, 0.5 * (bits >> 2) as f64 - 0.25]
    })
}

pub fn against_probes<S: Stepper>(crates: &Scene) -> Result<Measured> {
    let waves = wave_terms(&crates.water);
    // The loop is checked against our own probe model, for crates at rest.
    let model = Model::Probes(Probes::new(&probes(), 0.4, 0.2)?);
    let probed = crates.floater(&crates.bodies[0])?.with_model(model).with_resistance(Resistance::NONE)?;
    for &Body { mut state, .. } in &crates.bodies[..100] {
        (state.velocity, state.angular_velocity) = Default::default();
        let ours = probed.clone().step(&crates.water, &state, Step::new(0.0, 1e-3)?)?;
        ensure!(
            probe_loop(&waves, &state, 0.0).0.abs_diff_eq(ours.total.force.into(), 1.0),
            "the probes read other waves"
        );
    }
    check::<S>(crates, check_in_waves)?;
    race::<S>(crates, |scene| {
        Ok(time(|| {
            scene.bodies.iter().for_each(|body| _ = black_box(probe_loop(&waves, &body.state, scene.time)))
        }))
    })
}
