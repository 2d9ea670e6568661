//! Plays one second of a scene. Our forces move the bodies, so both sides meet the same sixty sets of poses.

use super::scene::Scene;
use super::steppers::Stepper;
use crate::Measured;
use anyhow::{Result, ensure};
use glam::DVec3;
use metacenter::solid::Wrench;
use rayon::{ThreadPool, ThreadPoolBuilder};

const STEPS: usize = 60;

pub fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

/// Has `verify` look at our buoyancy in the first poses, the last, and some between.
pub fn check<S: Stepper>(
    scene: &Scene,
    mut verify: impl FnMut(&Scene, &[Wrench]) -> Result<()>,
) -> Result<()> {
    check_totals::<S>(scene)?;
    let (mut scene, mut ours) = (scene.clone(), S::new(scene)?);
    for step in 0..STEPS {
        if [0, STEPS / 2, STEPS - 1].contains(&step) {
            let instant = scene.instant();
            verify(&instant, &S::new(&instant)?.step_for_buoyancy(&instant)?)?;
        }
        ours.step(&scene)?;
        ours.move_on(&mut scene)?;
    }
    Ok(())
}

/// No peer has our resistance, so the whole force of the first step is held to that of a lone `Floater`. In waves that
/// has finer panels than a crowd, so their estimates of added mass differ, and are compared over all bodies.
fn check_totals<S: Stepper>(scene: &Scene) -> Result<()> {
    let (mut ours, mut squares) = (S::new(scene)?, 0.0);
    ours.step(scene)?;
    for (body, (total, _)) in scene.bodies.iter().zip(ours.results()?) {
        let alone = scene.floater(body)?.step(&scene.water, &body.state, scene.step()?)?.total;
        let error = DVec3::from(total.force).distance(alone.force.into()) / scene.full_buoyancy(body);
        ensure!(
            error < 0.01 || !scene.water.waves().is_empty(),
            "a force is {:.2}% of the full buoyancy from that of a lone body",
            100.0 * error
        );
        squares += error * error;
    }
    let typical = (squares / scene.bodies.len() as f64).sqrt();
    ensure!(
        typical < 0.05,
        "forces are typically {:.2}% of the full buoyancy from those of lone bodies",
        100.0 * typical
    );
    Ok(())
}

/// Our time and the baseline's for one body and one step, on one thread.
pub fn race<S: Stepper>(scene: &Scene, mut baseline: impl FnMut(&Scene) -> Result<f64>) -> Result<Measured> {
    race_on(&pool(1)?, scene, |scene, _: &S, ours| Ok([ours, baseline(scene)?]))
}

/// Plays the second three times, and sums each step's quickest. After each of our steps, `times` gets the seconds
/// that it took, and returns those of both sides.
pub fn race_on<S: Stepper>(
    pool: &ThreadPool,
    scene: &Scene,
    mut times: impl FnMut(&Scene, &S, f64) -> Result<[f64; 2]>,
) -> Result<Measured> {
    let mut best = [[f64::MAX; 2]; STEPS];
    for _ in 0..3 {
        let (mut scene, mut ours) = (scene.clone(), S::new(scene)?);
        for best in &mut best {
            let seconds = pool.install(|| ours.step(&scene))?;
            let times = times(&scene, &ours, seconds)?;
            *best = [0, 1].map(|side| best[side].min(times[side]));
            let dry = ours.results()?.iter().filter(|(_, submerged)| *submerged == 0.0).count();
            let share = dry as f64 / scene.bodies.len() as f64;
            ensure!((share - scene.airborne).abs() <= 0.01, "{dry} bodies are out of the water");
            ours.move_on(&mut scene)?;
        }
    }
    let [ours, baseline] = [0, 1].map(|side| best.iter().map(|times| times[side]).sum());
    Ok(Measured { ours, baseline }.each_of(STEPS * scene.bodies.len()))
}
