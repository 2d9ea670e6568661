//! Each case is a scene, one of our ways to step it, and a baseline.

use super::game::Game;
use super::jolt::{Jolt, against_jolt};
use super::probes::against_probes;
use super::race::{check, pool, race_on};
use super::reference::check_in_waves;
use super::scene::{Scene, sea};
use super::solid::Solid;
use super::steppers::{Alone, Batch, Stepper};
use super::world::World;
use crate::Measured;
use crate::memory::weigh;
use crate::peer::Peer;
use anyhow::{Result, ensure};
use glam::DVec3;
use metacenter::Water;

const MANY: usize = 10_000;
const FEW: usize = 1000;

pub fn flat() -> Result<Water> {
    Ok(Water::default())
}

pub fn rough() -> Result<Water> {
    sea(6.0)
}

pub fn crowd(water: Water) -> Result<Measured> {
    against_jolt::<Game>(&Scene::crates(water, MANY)?)
}

pub fn crowd_on_avx2() -> Result<Measured> {
    metacenter::hold_to_avx2(true);
    let measured = crowd(Water::default());
    metacenter::hold_to_avx2(false);
    measured
}

pub fn mixed() -> Result<Measured> {
    against_jolt::<Game>(&Scene::mixed(MANY)?)
}

pub fn world() -> Result<Measured> {
    against_jolt::<World>(&Scene::crates(Water::default(), MANY)?.in_rows())
}

fn with_no_substeps(water: Water, count: usize) -> Result<Scene> {
    Ok(Scene { substeps: 1, ..Scene::crates(water, count)? })
}

pub fn batch() -> Result<Measured> {
    against_jolt::<Batch>(&with_no_substeps(Water::default(), MANY)?)
}

pub fn batch_in_waves() -> Result<Measured> {
    against_probes::<Batch>(&with_no_substeps(rough()?, MANY)?)
}

pub fn lone_crate(water: Water) -> Result<Measured> {
    against_jolt::<Alone>(&Scene::crates(water, FEW)?)
}

pub fn lone_mesh(water: Water) -> Result<Measured> {
    against_jolt::<Alone>(&Scene::of(Solid::rock(DVec3::new(1.5, 0.6, 1.0), 0)?, water, FEW)?)
}

pub fn threads() -> Result<Measured> {
    let (scene, single) = (Scene::crates(rough()?, MANY)?, pool(1)?);
    check::<Game>(&scene, check_in_waves)?;
    let mut twin = Game::new(&scene)?;
    race_on(&pool(2)?, &scene, |scene, ours: &Game, seconds| {
        if scene.time == 0.0 {
            twin = Game::new(scene)?;
        }
        let baseline = single.install(|| twin.step(scene))?;
        ensure!(ours.results()? == twin.results()?, "the number of threads changed the forces");
        Ok([seconds, baseline])
    })
}

/// Times our `class` in Node, which has to give the bits that `S` gives natively.
fn in_node<S: Stepper>(scene: &Scene, class: &str, jolt_build: &str) -> Result<Measured> {
    let mut node = Jolt::new(Peer::node("peer.js", &[class, jolt_build])?, scene)?;
    check::<S>(scene, |scene, buoyancy| node.verify(scene, buoyancy))?;
    race_on(&pool(1)?, scene, |scene, native: &S, _| {
        let ours = node.0.ask("step", scene.request(1.0))?;
        let results = native.results()?;
        let forces = results.iter().flat_map(|(total, _)| total.force);
        let torques = results.iter().flat_map(|(total, _)| total.torque);
        ensure!(forces.chain(torques).eq(ours.results), "WebAssembly and native code differ");
        Ok([ours.seconds, node.step(scene)?])
    })
}

pub fn crowd_in_node(jolt_build: &str) -> Result<Measured> {
    in_node::<Game>(&Scene::crates(Water::default(), FEW)?, "Crowd", jolt_build)
}

pub fn batch_in_node() -> Result<Measured> {
    in_node::<Batch>(&with_no_substeps(Water::default(), FEW)?, "Floaters", "jolt-physics")
}

/// Python has to give the bits that Rust does.
pub fn crowd_in_python() -> Result<Measured> {
    let (scene, mut python) = (Scene::crates(Water::default(), MANY)?, Peer::our_python()?);
    race_on(&pool(1)?, &scene, |scene, native: &Game, _| {
        let (ours, results) = (python.ask("step", scene.request(1.0))?, native.results()?);
        let forces = results.iter().flat_map(|(total, _)| total.force);
        let torques = results.iter().flat_map(|(total, _)| total.torque);
        ensure!(forces.chain(torques).eq(ours.results), "Python and Rust differ");
        Ok([ours.seconds, native.crowd_seconds])
    })
}

/// Bytes for each crate: the crowd, the arrays that it reads, and the most that a step adds to them.
pub fn memory() -> Result<Measured> {
    let (scene, pool) = (Scene::crates(Water::default(), MANY)?, pool(1)?);
    let mut jolt = Jolt::new(Peer::jolt()?, &scene)?;
    check::<Game>(&scene, |scene, buoyancy| jolt.verify(scene, buoyancy))?;
    // A copy has no spare capacity, and keeps alive whatever it shares with its original.
    let (game, kept, _) = weigh(|| Game::new(&scene).map(|game| Game::clone(&game)));
    let mut game = game?;
    let (stepped, _, peak) = weigh(|| pool.install(|| game.step(&scene)));
    stepped?;
    let ours = (kept + peak) / MANY as f64 - Game::ENGINE_BYTES as f64;
    Ok(Measured { ours, baseline: jolt.0.ask("size", [])?.results[0] })
}
