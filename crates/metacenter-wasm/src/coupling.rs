//! What an engine's adapter needs around its crowd: the library's loads, sleep and splashes. Lists cross as flat rows
//! of numbers, which have the 3D form in 2D too.

use crate::crowd::RawCrowd;
use crate::load::Space;
use crate::options::expected;
use crate::value::{Bytes, ToJs};
use crate::water::RawWater;
use crate::{Either, Result, either};
use metacenter::archive::{Archive, Format};
use metacenter::{
    BodyState, Crowd, Embed, Forces, Loads, MassProperties, Motions, Planar, Sleep, Solid, Splash, Step,
    Water,
};
use wasm_bindgen::prelude::*;

/// The bits of a body's byte in [`RawCoupling::flags`].
const MUST_WAKE: u8 = 1;
const MAY_STAY_ASLEEP: u8 = 2;
const IS_LADEN: u8 = 4;

#[wasm_bindgen]
pub struct RawCoupling {
    loads: Either<Loads<Planar>, Loads<Solid>>,
    last: LastStep,
}

#[derive(Default)]
struct LastStep {
    /// What the crowd was given.
    given: Option<(Water, Step)>,
    arrays: [Vec<f32>; 6],
    flags: Vec<u8>,
    shares: Vec<f64>,
    splashes: Vec<Splash<usize>>,
}

/// Runs the same code on the loads and the crowd of either dimension.
macro_rules! both {
    ($loads:expr, $crowd:expr, $one:pat, $other:pat => $code:expr) => {
        match ($loads, $crowd) {
            (Either::Planar($one), Either::Planar($other)) => $code,
            (Either::Solid($one), Either::Solid($other)) => $code,
            _ => Err(expected("the crowd", "of the adapter's dimension"))?,
        }
    };
}

fn index(number: f64) -> Option<usize> {
    (number >= 0.0).then_some(number as usize)
}

fn at<V: Embed<[f64; N]>, const N: usize>(row: &[f64], start: usize) -> V {
    V::from_3d(std::array::from_fn(|offset| row[start + offset]))
}

/// A body is its index in the crowd, its position, rotation, velocity and angular velocity, its mass, G and inertia,
/// and its extra substeps. A contact is two bodies, a count of points and a normal. A joint is two bodies, and 1 if it
/// is fixed. −1 stands for no index, and for anything that is not dynamic.
fn link<D: Space>(loads: &mut Loads<D>, [bodies, contacts, joints]: [&[f64]; 3]) -> Result<()> {
    loads.clear();
    for row in bodies.as_chunks::<28>().0 {
        let inertia = Embed::from_3d([18, 21, 24].map(|start| at::<[f64; 3], 3>(row, start)));
        let mut state =
            BodyState::new(MassProperties { mass: row[14], center_of_gravity: at::<_, 3>(row, 15), inertia });
        (state.position, state.rotation) = (at::<_, 3>(row, 1), at::<_, 4>(row, 4));
        (state.velocity, state.angular_velocity) = (at::<_, 3>(row, 8), at::<_, 3>(row, 11));
        state.extra_substeps = row[27] as u32;
        loads.add_body(&state, index(row[0]));
    }
    for row in contacts.as_chunks::<6>().0 {
        loads.add_contact(row[0] as usize, index(row[1]), row[2] as usize, at::<_, 3>(row, 3))?;
    }
    for &[body, other, is_fixed] in joints.as_chunks().0 {
        loads.add_joint(body as usize, index(other), is_fixed != 0.0)?;
    }
    Ok(())
}

impl LastStep {
    fn motions(&self) -> Motions<'_> {
        let [positions, rotations, velocities, spins, forces, torques] = &self.arrays;
        Motions::new(positions, rotations, velocities, spins).with_applied(forces, torques)
    }

    /// The axes that a vector has in one of the arrays. In 2D an angular one has z alone.
    fn axes(array: usize, is_planar: bool) -> std::ops::Range<usize> {
        if !is_planar {
            0..3
        } else if array == 3 {
            2..3
        } else {
            0..2
        }
    }

    fn vector<V: Embed<[f64; 3]>>(&self, array: usize, body: usize, is_planar: bool) -> V {
        let (mut vector, axes) = ([0.0; 3], Self::axes(array, is_planar));
        vector[axes.clone()]
            .iter_mut()
            .zip(&self.arrays[array][axes.len() * body..])
            .for_each(|(to, &from)| *to = from.into());
        V::from_3d(vector)
    }

    fn set_vector(&mut self, array: usize, body: usize, is_planar: bool, vector: [f64; 3]) {
        let axes = Self::axes(array, is_planar);
        self.arrays[array]
            .iter_mut()
            .skip(axes.len() * body)
            .zip(&vector[axes])
            .for_each(|(to, &from)| *to = from as f32);
    }

    fn take<D: Space>(
        &mut self,
        loads: &mut Loads<D>,
        crowd: &mut Crowd<D>,
        water: &Water,
        step: Step,
    ) -> Result<usize> {
        loads.attach(crowd, water);
        for &(body, velocity, spin) in loads.velocities() {
            self.set_vector(2, body, D::PLANAR, velocity.to_3d());
            self.set_vector(3, body, D::PLANAR, spin.to_3d());
        }
        crowd.step(water, &self.motions(), step)?;
        let mut splashes = Vec::new();
        crowd.find_splashes(water, &self.motions(), step, &mut splashes)?;
        self.shares.clear();
        for (number, share) in loads.shares(crowd) {
            self.shares.push(number as f64);
            self.shares.extend([share.force.to_3d(), share.torque.to_3d()].as_flattened());
        }
        let sleep = Sleep::<D>::new(water, step, Default::default());
        let flags = |body: usize| {
            let Some(shape) = crowd.shape(body) else { return 0 };
            let [position, velocity] = [0, 2].map(|array| self.vector(array, body, D::PLANAR));
            let is_live = crowd.must_stay_awake(body);
            let may_last = !is_live && sleep.may_last(position);
            let may_begin = may_last
                && sleep.may_begin(
                    shape,
                    position,
                    velocity,
                    self.vector(3, body, D::PLANAR),
                    loads.is_grounded(body),
                );
            (MUST_WAKE * u8::from(!may_begin))
                | (MAY_STAY_ASLEEP * u8::from(may_last))
                | (IS_LADEN * u8::from(loads.is_laden(body)))
        };
        (self.flags, self.splashes) = ((0..crowd.places()).map(flags).collect(), splashes);
        self.given = Some((water.clone(), step));
        Ok(crowd.failures().len())
    }
}

#[wasm_bindgen]
impl RawCoupling {
    #[wasm_bindgen(constructor)]
    pub fn new(crowd: &RawCrowd) -> Self {
        let loads = match crowd.0 {
            Either::Planar(_) => Either::Planar(Loads::new()),
            Either::Solid(_) => Either::Solid(Loads::new()),
        };
        Self { loads, last: LastStep::default() }
    }

    /// For a body of the last step that has been deleted.
    pub fn release(&self, crowd: &mut RawCrowd, body: usize) -> Result<()> {
        both!(&self.loads, &mut crowd.0, loads, crowd => loads.release(body, crowd));
        Ok(())
    }

    pub fn link(&mut self, bodies: &[f64], contacts: &[f64], joints: &[f64]) -> Result<()> {
        either!(&mut self.loads, loads => link(loads, [bodies, contacts, joints]))
    }

    /// Steps the crowd with its loads, and returns how many bodies failed.
    #[allow(clippy::too_many_arguments, reason = "they are those of the crowd's step")]
    pub fn step(
        &mut self,
        crowd: &mut RawCrowd,
        water: &RawWater,
        time: f64,
        dt: f64,
        substeps: u32,
        positions: Vec<f32>,
        rotations: Vec<f32>,
        velocities: Vec<f32>,
        angular_velocities: Vec<f32>,
        applied_forces: Vec<f32>,
        applied_torques: Vec<f32>,
    ) -> Result<usize> {
        let step = Step::new(time, dt)?.with_substeps(substeps);
        self.last.arrays =
            [positions, rotations, velocities, angular_velocities, applied_forces, applied_torques];
        both!(&mut self.loads, &mut crowd.0, loads, crowd => self.last.take(loads, crowd, &water.0, step))
    }

    /// A byte for each of the crowd's bodies.
    pub fn flags(&self) -> Vec<u8> {
        self.last.flags.clone()
    }

    /// Rows of a body's number, a force and a torque.
    pub fn shares(&self) -> Vec<f64> {
        self.last.shares.clone()
    }

    pub fn splashes(&self) -> JsValue {
        self.last.splashes.iter().map(|splash| splash.of(splash.body as u32)).collect::<Vec<_>>().to_js()
    }

    /// A body's terms in the last step, watched or not. `is_new` says that it has not been in a step.
    pub fn terms(&self, crowd: &RawCrowd, body: usize, is_new: bool) -> JsValue {
        fn of<D: Space>(crowd: &Crowd<D>, last: &LastStep, body: Option<usize>) -> Option<Forces<D>> {
            let Some((body, (water, step))) = body.zip(last.given.as_ref()) else {
                return Some(Forces::default());
            };
            crowd.recall(body, water, &last.motions(), Default::default(), *step)
        }
        either!(&crowd.0, crowd => of(crowd, &self.last, Some(body).filter(|_| !is_new)).to_js())
    }

    /// `own` is what the adapter keeps in JavaScript.
    pub fn snapshot(&mut self, crowd: &RawCrowd, mut own: Vec<u8>) -> Vec<u8> {
        Archive::write(&Format::JS_ADAPTER, |archive| {
            archive.bytes(&mut own);
            archive.bytes(&mut crowd.snapshot());
            either!(&mut self.loads, loads => loads.pass(archive));
        })
    }

    /// What JavaScript put in a snapshot, which it has to check before anything changes.
    pub fn own_part(crowd: &RawCrowd, snapshot: &[u8]) -> Result<JsValue> {
        Ok(Bytes(Self::new(crowd).read(snapshot)?.0).to_js())
    }

    pub fn restore(&mut self, crowd: &mut RawCrowd, snapshot: &[u8]) -> Result<()> {
        let mut restored = Self::new(crowd);
        crowd.restore(&restored.read(snapshot)?.1)?;
        *self = restored;
        Ok(())
    }
}

impl RawCoupling {
    /// Takes its own part, and returns JavaScript's and the crowd's.
    fn read(&mut self, snapshot: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
        Ok(Archive::read(&Format::JS_ADAPTER, snapshot, |archive| {
            let (mut own, mut crowd) = Default::default();
            archive.bytes(&mut own);
            archive.bytes(&mut crowd);
            either!(&mut self.loads, loads => loads.pass(archive));
            Some((own, crowd))
        })?)
    }
}
