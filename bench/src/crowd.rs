//! Whole forces for many crates. They are let go tilted and moving, and bob for a second at 60 Hz, so each side meets
//! the same sixty sets of poses. Only the forces are timed.

use crate::hulls::spread;
use crate::peer::Peer;
use crate::timing::time;
use crate::{Measured, memory};
use anyhow::{Result, anyhow, ensure};
use glam::{DMat3, DQuat, DVec3, Vec3Swizzles};
use metacenter::solid::{BodyState, Floater, Forces, Shape, Slot};
use metacenter::{Model, Probes, Resistance, SeaState, Step, Water};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::hint::black_box;

pub const CRATE: [f64; 3] = [1.0, 0.4, 1.0];
const DENSITY: f64 = 650.0;
const CRATES: usize = 10_000;
const STEPS: usize = 60;
const DT: f64 = 1.0 / 60.0;

#[derive(Clone)]
struct Crowd {
    water: Water,
    slots: Vec<Slot>,
    time: f64,
}

impl Crowd {
    fn new(water: Water, count: usize) -> Result<Self> {
        let shape = Shape::cuboid(CRATE)?;
        let slot = |mix: DVec3| {
            let (mut slot, mut state) =
                (Slot::new(Floater::new(shape.clone())?), BodyState::new(shape.mass_properties(DENSITY)?));
            state.position = (200.0 * mix).into();
            state.position[1] =
                water.sample(state.position, 0.0)?.map_or(0.0, |here| here.height) - 0.05 + 0.1 * mix.y;
            state.rotation = DQuat::from_scaled_axis(DVec3::new(0.4, 3.0, 0.4) * mix).into();
            (state.velocity, state.angular_velocity) = ((0.5 * mix.zxy()).into(), mix.yzx().into());
            slot.state = Some(state);
            Ok(slot)
        };
        Ok(Self { slots: spread(count).map(slot).collect::<Result<_>>()?, water, time: 0.0 })
    }

    fn states(&self) -> impl Iterator<Item = &BodyState> {
        self.slots.iter().flat_map(|slot| &slot.state)
    }

    /// The step, the water's density over the crates', a factor on drag, and then each crate's motion.
    fn request(&self, drag: f64) -> impl Iterator<Item = f64> {
        let motion = |state: &BodyState| {
            [&state.position[..], &state.rotation, &state.velocity, &state.angular_velocity].concat()
        };
        [DT, 1000.0 / DENSITY, drag].into_iter().chain(self.states().flat_map(motion))
    }

    /// Returns the seconds that it took.
    fn find_forces(&mut self, pool: &ThreadPool) -> Result<f64> {
        let step = Step::new(self.time, DT)?;
        Ok(pool.install(|| time(|| Floater::step_all(&mut self.slots, &self.water, step))))
    }

    fn forces(&self) -> Result<Vec<&Forces>> {
        self.slots.iter().map(|slot| slot.result.as_ref().map_err(|error| anyhow!("{error}"))).collect()
    }

    fn move_on(&mut self) -> Result<()> {
        for Slot { state, result, .. } in &mut self.slots {
            let (Some(state), Ok(forces)) = (state, result) else {
                return Err(anyhow!("a crate has no force"));
            };
            let (rotation, inertia) = (
                DQuat::from_array(state.rotation),
                DMat3::from_cols_array_2d(&state.mass_properties.inertia),
            );
            let velocity = DVec3::from(state.velocity)
                + (DVec3::from(forces.total.force) / state.mass_properties.mass - 9.81 * DVec3::Y) * DT;
            let turning =
                rotation * (inertia.inverse() * (rotation.inverse() * DVec3::from(forces.total.torque)));
            let spin = DVec3::from(state.angular_velocity) + turning * DT;
            (state.velocity, state.angular_velocity) = (velocity.into(), spin.into());
            state.position = (DVec3::from(state.position) + velocity * DT).into();
            state.rotation = (DQuat::from_scaled_axis(spin * DT) * rotation).normalize().into();
        }
        self.time += DT;
        Ok(())
    }

    /// Plays the second three times, and sums each step's quickest. `both` finds the forces, and times each side.
    fn race(&self, mut both: impl FnMut(&mut Self) -> Result<[f64; 2]>) -> Result<Measured> {
        let mut best = [[f64::MAX; 2]; STEPS];
        for _ in 0..3 {
            let mut crowd = self.clone();
            for best in &mut best {
                let times = both(&mut crowd)?;
                *best = [0, 1].map(|side| best[side].min(times[side]));
                let wet = crowd.forces()?.iter().filter(|forces| forces.submerged_fraction > 0.0).count();
                ensure!(wet * 100 >= 99 * crowd.slots.len(), "the crates have left the water");
                crowd.move_on()?;
            }
        }
        let [ours, baseline] = [0, 1].map(|side| best.iter().map(|times| times[side]).sum());
        Ok(Measured { ours, baseline }.each_of(STEPS * self.slots.len()))
    }

    /// The two engines' drag differs, so it is buoyancy alone that is compared: as each crate's change of velocity.
    fn check_against(&self, jolt: &mut Peer) -> Result<()> {
        let mut crowd = self.clone();
        crowd.find_forces(&pool(1)?)?;
        let theirs = jolt.ask("buoy", self.request(0.0))?.results;
        for (forces, change) in crowd.forces()?.into_iter().zip(theirs.chunks(3)) {
            let ours = DVec3::from(forces.buoyancy.force) * DT / (0.4 * DENSITY);
            ensure!(
                ours.abs_diff_eq(DVec3::from_slice(change), 1e-4),
                "Jolt finds {change:?}, and we find {ours}"
            );
        }
        Ok(())
    }
}

fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

pub fn sea(peak_period: f64) -> Result<Water> {
    Ok(Water::default().with_sea(SeaState::new(1.0, peak_period)?.with_wave_count(16)?)?)
}

pub fn against_jolt() -> Result<Measured> {
    let (crowd, mut jolt, pool) = (Crowd::new(Water::default(), CRATES)?, Peer::jolt()?, pool(1)?);
    jolt.ask("box", CRATE)?;
    crowd.check_against(&mut jolt)?;
    crowd.race(|crowd| Ok([crowd.find_forces(&pool)?, jolt.ask("buoy", crowd.request(1.0))?.seconds]))
}

pub fn in_node(jolt_build: &str) -> Result<Measured> {
    let (crowd, mut node, pool) = (Crowd::new(Water::default(), 1000)?, Peer::node(jolt_build)?, pool(1)?);
    crowd.check_against(&mut node)?;
    crowd.race(|crowd| {
        let ours = node.ask(if crowd.time == 0.0 { "restart" } else { "step" }, crowd.request(1.0))?;
        crowd.find_forces(&pool)?;
        let native = crowd.forces()?.into_iter().flat_map(|forces| forces.total.force);
        ensure!(native.eq(ours.results), "WebAssembly and native code differ");
        Ok([ours.seconds, node.ask("buoy", crowd.request(1.0))?.seconds])
    })
}

/// What a game does: a probe in each eighth of the crate reads the height of the waves, and lifts and drags.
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

pub fn against_probes() -> Result<Measured> {
    let (crowd, pool) = (Crowd::new(sea(6.0)?, CRATES)?, pool(1)?);
    let wave = |wave: &metacenter::Wave| {
        let vector = glam::DVec2::from_angle(wave.direction()) * std::f64::consts::TAU / wave.wavelength();
        [wave.amplitude(), vector.x, vector.y, crowd.water.angular_frequency(wave), wave.phase()]
    };
    let waves: Vec<_> = crowd.water.waves().iter().map(wave).collect();
    // The loop is checked against our own probe model, for crates at rest.
    let probed =
        Floater::new(Shape::cuboid(CRATE)?)?.with_model(Model::Probes(Probes::new(&probes(), 0.4, 0.2)?));
    for mut state in crowd.states().take(100).copied() {
        (state.velocity, state.angular_velocity) = Default::default();
        let ours = probed.clone().with_resistance(Resistance::NONE)?.step(
            &crowd.water,
            &state,
            Step::new(0.0, 1e-3)?,
        )?;
        ensure!(
            probe_loop(&waves, &state, 0.0).0.abs_diff_eq(ours.total.force.into(), 1.0),
            "the probes read other waves"
        );
    }
    crowd.race(|crowd| {
        let plain =
            time(|| crowd.states().for_each(|state| _ = black_box(probe_loop(&waves, state, crowd.time))));
        Ok([crowd.find_forces(&pool)?, plain])
    })
}

pub fn threads() -> Result<Measured> {
    let (crowd, pools) = (Crowd::new(sea(6.0)?, CRATES)?, [pool(2)?, pool(1)?]);
    let mut twin = crowd.clone();
    crowd.race(|both| {
        if both.time == 0.0 {
            twin.clone_from(both);
        }
        let times = [both.find_forces(&pools[0])?, twin.find_forces(&pools[1])?];
        ensure!(both.forces()? == twin.forces()?, "the number of threads changed the forces");
        twin.move_on().map(|()| times)
    })
}

/// Bytes for each crate.
pub fn memory() -> Result<Measured> {
    let (mut crowd, pool) = (Crowd::new(Water::default(), CRATES)?, pool(1)?);
    crowd.find_forces(&pool)?;
    let (_, peak) = memory::kept_and_peak(|| {
        let mut copy = crowd.clone();
        copy.find_forces(&pool).map(|_| copy)
    });
    Ok(Measured { ours: peak / CRATES as f64, baseline: Peer::jolt()?.ask("size", [])?.results[0] })
}
