//! A `Crowd` as a game uses it: each step copies from the game's own bodies, and back to them.

use super::scene::Scene;
use super::steppers::Stepper;
use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use metacenter::Motions;
use metacenter::solid::{Crowd, Wrench};
use std::time::Instant;

/// A body as an engine keeps it.
#[derive(Clone, Copy, Default)]
struct RigidBody {
    position: [f32; 3],
    rotation: [f32; 4],
    velocity: [f32; 3],
    angular_velocity: [f32; 3],
    force: [f32; 3],
    torque: [f32; 3],
}

#[derive(Clone)]
pub struct Game {
    crowd: Crowd,
    bodies: Vec<RigidBody>,
    positions: Vec<[f32; 3]>,
    rotations: Vec<[f32; 4]>,
    velocities: Vec<[f32; 3]>,
    angular_velocities: Vec<[f32; 3]>,
    /// What the last step took without its copying.
    pub crowd_seconds: f64,
}

impl Game {
    /// The bytes of a body that belong to the engine, and not to the water.
    pub const ENGINE_BYTES: usize = size_of::<RigidBody>();

    fn copy_in(&mut self) {
        let poses = self.positions.iter_mut().zip(&mut self.rotations);
        let speeds = self.velocities.iter_mut().zip(&mut self.angular_velocities);
        for (body, ((position, rotation), (velocity, spin))) in self.bodies.iter().zip(poses.zip(speeds)) {
            (*position, *rotation) = (body.position, body.rotation);
            (*velocity, *spin) = (body.velocity, body.angular_velocity);
        }
    }

    fn copy_out(&mut self) {
        let wrenches = self.crowd.forces().as_chunks().0.iter().zip(self.crowd.torques().as_chunks().0);
        for (body, (force, torque)) in self.bodies.iter_mut().zip(wrenches) {
            (body.force, body.torque) = (*force, *torque);
        }
    }
}

impl Stepper for Game {
    fn new(scene: &Scene) -> Result<Self> {
        let (mut crowd, count) = (Crowd::new(), scene.bodies.len());
        for body in &scene.bodies {
            crowd.add(scene.floater(body)?, &body.state)?;
        }
        Ok(Self {
            crowd,
            bodies: vec![RigidBody::default(); count],
            positions: vec![[0.0; 3]; count],
            rotations: vec![[0.0; 4]; count],
            velocities: vec![[0.0; 3]; count],
            angular_velocities: vec![[0.0; 3]; count],
            crowd_seconds: 0.0,
        })
    }

    fn step(&mut self, scene: &Scene) -> Result<f64> {
        for (body, state) in self.bodies.iter_mut().zip(scene.bodies.iter().map(|body| &body.state)) {
            [body.position, body.velocity, body.angular_velocity] =
                [state.position, state.velocity, state.angular_velocity]
                    .map(|vector| vector.map(|x| x as f32));
            body.rotation = state.rotation.map(|x| x as f32);
        }
        let (step, start) = (scene.step()?, Instant::now());
        self.copy_in();
        let motions = Motions::new(
            self.positions.as_flattened(),
            self.rotations.as_flattened(),
            self.velocities.as_flattened(),
            self.angular_velocities.as_flattened(),
        );
        let copied = Instant::now();
        self.crowd.step(&scene.water, &motions, step)?;
        self.crowd_seconds = copied.elapsed().as_secs_f64();
        self.copy_out();
        let seconds = start.elapsed().as_secs_f64();
        if let Some((body, error)) = self.crowd.failures().first() {
            bail!("body {body} has no force: {error}");
        }
        Ok(seconds)
    }

    fn results(&self) -> Result<Vec<(Wrench, f64)>> {
        let result = |(body, &fraction): (&RigidBody, &f32)| {
            (Wrench { force: body.force.map(f64::from), torque: body.torque.map(f64::from) }, fraction.into())
        };
        Ok(self.bodies.iter().zip(self.crowd.submerged_fractions()).map(result).collect())
    }

    /// Only watched bodies have terms, and those that are timed are not watched. So the terms come from a watched
    /// copy, whose totals have to agree with the original's.
    fn step_for_buoyancy(&mut self, scene: &Scene) -> Result<Vec<Wrench>> {
        let mut watched = self.clone();
        (0..scene.bodies.len()).try_for_each(|body| watched.crowd.watch(body, true))?;
        watched.step(scene)?;
        self.step(scene)?;
        let buoyancy = |(index, (total, _)): (usize, (Wrench, f64))| {
            let terms = watched.crowd.terms(index).context("a watched body has no terms")?;
            let apart = DVec3::from(total.force).distance(terms.total.force.into());
            ensure!(
                apart < 1e-4 * scene.full_buoyancy(&scene.bodies[index]),
                "watching body {index} changes its force by {apart} N"
            );
            Ok(terms.buoyancy)
        };
        self.results()?.into_iter().enumerate().map(buoyancy).collect()
    }
}
