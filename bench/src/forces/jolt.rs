//! Jolt's `ApplyBuoyancyImpulse`, native or in Node.

use super::race::{check, race};
use super::reference::{capsule_volume, check_in_waves};
use super::scene::{Body, Scene};
use super::solid::Solid;
use super::steppers::Stepper;
use crate::Measured;
use crate::peer::Peer;
use anyhow::{Context, Result, ensure};
use glam::{DQuat, DVec2, DVec3};
use metacenter::solid::{Plane, Wrench};
use metacenter::{Water, Wave};

pub struct Jolt(pub Peer);

/// Each wave's amplitude, wave vector along x and z, angular frequency and phase.
pub fn wave_terms(water: &Water) -> Vec<[f64; 5]> {
    let terms = |wave: &Wave| {
        let vector = DVec2::from_angle(wave.direction()) * std::f64::consts::TAU / wave.wavelength();
        [wave.amplitude(), vector.x, vector.y, water.angular_frequency(wave), wave.phase()]
    };
    water.waves().iter().map(terms).collect()
}

/// The buoyancy below the plane that touches the waves over a body's middle: all that Jolt is told of them.
fn below_tangent(scene: &Scene, body: &Body) -> Result<DVec3> {
    let here = scene.water.sample(body.state.position, scene.time)?.context("there is no water")?;
    let up = DQuat::from_array(body.state.rotation).inverse() * DVec3::from(here.normal);
    let wet = scene.shape(body).immerse(&Plane::new(up.into(), here.depth * here.normal[1])?);
    Ok(here.density * scene.water.gravity() * wet.volume * DVec3::Y)
}

impl Jolt {
    /// Gives the peer the scene's shapes, bodies and waves.
    pub fn new(mut peer: Peer, scene: &Scene) -> Result<Self> {
        for (solid, _) in &scene.shapes {
            let (word, numbers) = solid.request();
            peer.ask(word, numbers)?;
        }
        peer.ask("bodies", scene.bodies.iter().flat_map(|body| [body.shape as f64, body.density]))?;
        if !scene.water.waves().is_empty() {
            peer.ask("waves", wave_terms(&scene.water).into_iter().flatten())?;
        }
        Ok(Self(peer))
    }

    /// Returns the seconds that it took.
    pub fn step(&mut self, scene: &Scene) -> Result<f64> {
        Ok(self.0.ask("buoy", scene.request(1.0))?.seconds)
    }

    /// The two engines' drag differs, so it is buoyancy alone that is compared.
    pub fn verify(&mut self, scene: &Scene, buoyancy: &[Wrench]) -> Result<()> {
        let changes = self.0.ask("buoy", scene.request(0.0))?.results;
        ensure!(changes.len() == 3 * scene.bodies.len(), "Jolt has other bodies");
        let has_waves = !scene.water.waves().is_empty();
        for ((body, ours), change) in scene.bodies.iter().zip(buoyancy).zip(changes.chunks(3)) {
            let ours = if has_waves { below_tangent(scene, body)? } else { ours.force.into() };
            let (peer, theirs) = match scene.shapes[body.shape] {
                // Jolt floats a capsule as the box around it.
                (Solid::Capsule { radius, height }, ref shape) => {
                    let share = capsule_volume(radius, height, &body.state) / shape.volume();
                    ("the sum over discs", share * scene.full_buoyancy(body) * DVec3::Y)
                }
                _ => ("Jolt", DVec3::from_slice(change) * body.state.mass_properties.mass / scene.dt),
            };
            ensure!(
                ours.distance(theirs) < 4e-4 * scene.full_buoyancy(body),
                "{peer} finds a buoyancy of {theirs} N on a {}, and we find {ours} N",
                scene.shapes[body.shape].0.request().0
            );
        }
        if has_waves { check_in_waves(scene, buoyancy) } else { Ok(()) }
    }
}

pub fn against_jolt<S: Stepper>(scene: &Scene) -> Result<Measured> {
    let mut jolt = Jolt::new(Peer::jolt()?, scene)?;
    check::<S>(scene, |scene, buoyancy| jolt.verify(scene, buoyancy))?;
    race::<S>(scene, |scene| jolt.step(scene))
}
