//! A crowd whose arrays belong to JavaScript, and are copied in and out whole.

use crate::changes::{Changes, new_body};
use crate::fittings::{adjusted, line};
use crate::height_field::failure;
use crate::load::Space;
use crate::motion::waterlines_aboard;
use crate::options::{FromJs, Options, expected};
use crate::shape::RawShape;
use crate::value::{ToJs, list, object};
use crate::water::RawWater;
use crate::{Either, Result, either};
use js_sys::Float32Array;
use metacenter::archive::{Archive, Format};
use metacenter::{Crowd, Fluid, Motions, Planar, Shape, Solid, Step};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RawCrowd(pub(crate) Either<Crowd<Planar>, Crowd<Solid>>);

fn known<T>(found: Option<T>) -> Result<T> {
    found.ok_or_else(|| expected("the index", "that of a body"))
}

fn crowd_of<D: Space>(options: &Options) -> Result<Crowd<D>> {
    let mut crowd = Crowd::new();
    crowd.set_origin(options.get("origin")?.unwrap_or_default())?;
    Ok(crowd)
}

fn add<D: Space>(
    crowd: &mut Crowd<D>,
    shape: &Shape<D>,
    options: &JsValue,
    water: &RawWater,
) -> Result<usize> {
    let (floater, state) = new_body(shape, options, water.0.fluid())?;
    Ok(crowd.add(floater, &state)?)
}

fn set<D: Space>(
    crowd: &mut Crowd<D>,
    body: usize,
    changes: &JsValue,
    fluid: Fluid,
) -> Result<Option<String>> {
    let changes =
        Changes::read(changes, known(crowd.shape(body))?, known(crowd.configuration(body))?, fluid)?;
    let mut warning = None;
    // This goes first, since it alone can still be refused.
    if let Some(refit) = changes.refit {
        let floater;
        (floater, warning) = refit.of(known(crowd.floater(body))?)?;
        crowd.set_floater(body, floater)?;
    }
    crowd.configure(body, &changes.state)?;
    changes.is_asleep.map_or(Ok(()), |is_asleep| crowd.set_asleep(body, is_asleep))?;
    Ok(warning)
}

fn reshape<D: Space>(crowd: &mut Crowd<D>, body: usize, shape: &Shape<D>) -> Result<()> {
    Ok(crowd.set_floater(body, known(crowd.floater(body))?.with_shape(shape.clone())?)?)
}

fn copy_out(numbers: &[f32], array: &Float32Array) -> Result<()> {
    let length = numbers.len() as u32;
    if array.length() < length {
        return Err(expected("each array of results", "long enough for every body of the crowd"));
    }
    array.subarray(0, length).copy_from(numbers);
    Ok(())
}

#[wasm_bindgen]
impl RawCrowd {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Self> {
        Options::read(options, "the crowd's options", |options| {
            Ok(Self(match Either::dimension(options)? {
                Either::Planar(()) => Either::Planar(crowd_of(options)?),
                Either::Solid(()) => Either::Solid(crowd_of(options)?),
            }))
        })
    }

    pub fn snapshot(&self) -> Vec<u8> {
        either!(&self.0, crowd => crowd.snapshot())
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        either!(&mut self.0, crowd => crowd.restore(snapshot)?);
        Ok(())
    }

    /// A snapshot with JavaScript's own part before it.
    pub fn snapshot_with(&self, mut own: Vec<u8>) -> Vec<u8> {
        Archive::write(&Format::JS_CROWD, |archive| {
            archive.bytes(&mut own);
            archive.bytes(&mut self.snapshot());
        })
    }

    /// Returns that part.
    pub fn restore_with(&mut self, snapshot: &[u8]) -> Result<Vec<u8>> {
        let [mut own, mut crowd] = Default::default();
        Archive::read(&Format::JS_CROWD, snapshot, |archive| {
            archive.bytes(&mut own);
            archive.bytes(&mut crowd);
            Some(())
        })?;
        self.restore(&crowd).map(|()| own)
    }

    /// One for each place that has a body, and zero for the others.
    pub fn places(&self) -> Vec<u8> {
        either!(&self.0, crowd => (0..crowd.places()).map(|body| crowd.shape(body).is_some().into()).collect())
    }

    pub fn shape(&self, body: usize) -> Result<RawShape> {
        Ok(either!(&self.0, crowd => known(crowd.shape(body))?.clone().into()))
    }

    pub fn reshape(&mut self, body: usize, shape: &RawShape) -> Result<()> {
        match &mut self.0 {
            Either::Planar(crowd) => reshape(crowd, body, shape.planar()?),
            Either::Solid(crowd) => reshape(crowd, body, shape.solid()?),
        }
    }

    pub fn warnings(&self, body: usize, water: &RawWater) -> Result<JsValue> {
        let cautions = either!(&self.0, crowd => {
            known(crowd.floater(body))?.cautions(&known(crowd.configuration(body))?, water.0.fluid())
        });
        Ok(list(cautions.iter().map(|caution| caution.to_string().into())))
    }

    pub fn waterlines_aboard(&self, body: usize, up: &JsValue) -> Result<JsValue> {
        either!(&self.0, crowd => waterlines_aboard(&known(crowd.floater(body))?, up))
    }

    pub fn duplicate(&self) -> Self {
        Self(match &self.0 {
            Either::Planar(crowd) => Either::Planar(crowd.clone()),
            Either::Solid(crowd) => Either::Solid(crowd.clone()),
        })
    }

    pub fn add(&mut self, shape: &RawShape, options: &JsValue, water: &RawWater) -> Result<usize> {
        match &mut self.0 {
            Either::Planar(crowd) => add(crowd, shape.planar()?, options, water),
            Either::Solid(crowd) => add(crowd, shape.solid()?, options, water),
        }
    }

    pub fn remove(&mut self, body: usize) {
        either!(&mut self.0, crowd => crowd.remove(body));
    }

    /// Returns a warning, if there is one.
    pub fn set(&mut self, body: usize, changes: &JsValue, water: &RawWater) -> Result<Option<String>> {
        either!(&mut self.0, crowd => set(crowd, body, changes, water.0.fluid()))
    }

    pub fn set_fitting(
        &mut self,
        body: usize,
        kind: &JsValue,
        index: &JsValue,
        changes: &JsValue,
    ) -> Result<()> {
        Ok(either!(&mut self.0, crowd => {
            crowd.set_floater(body, adjusted(known(crowd.floater(body))?, kind, index, changes)?)
        })?)
    }

    pub fn add_line(&mut self, body: usize, options: &JsValue) -> Result<usize> {
        let line = line(options)?;
        Ok(either!(&mut self.0, crowd => crowd.add_line(body, line))?)
    }

    pub fn fittings(&self, body: usize) -> Result<JsValue> {
        Ok(known(either!(&self.0, crowd => crowd.fittings(body)))?.to_js())
    }

    pub fn dropped_lines(&self) -> JsValue {
        let dropped = |&(body, line): &(usize, usize)| object! { index: body as u32, line: line as u32 };
        list(either!(&self.0, crowd => crowd.dropped_lines()).iter().map(dropped))
    }

    pub fn set_asleep(&mut self, body: usize, is_asleep: &JsValue) -> Result<()> {
        Ok(either!(&mut self.0, crowd => crowd.set_asleep(body, bool::from_js(is_asleep, "asleep")?))?)
    }

    pub fn watch(&mut self, body: usize, is_watched: &JsValue) -> Result<()> {
        Ok(either!(&mut self.0, crowd => crowd.watch(body, bool::from_js(is_watched, "watched")?))?)
    }

    pub fn set_origin(&mut self, origin: &JsValue) -> Result<()> {
        Ok(either!(&mut self.0, crowd => crowd.set_origin(FromJs::from_js(origin, "the origin")?))?)
    }

    pub fn forget_contacts(&mut self, body: usize) -> Result<()> {
        either!(&mut self.0, crowd => {
            let mut floater = known(crowd.floater(body))?;
            floater.forget_contacts();
            Ok(crowd.set_floater(body, floater)?)
        })
    }

    /// Returns how many bodies failed.
    #[allow(
        clippy::too_many_arguments,
        reason = "an array in a JavaScript object costs a lookup in every step"
    )]
    pub fn step(
        &mut self,
        water: &RawWater,
        time: f64,
        dt: f64,
        substeps: &JsValue,
        positions: &[f32],
        rotations: &[f32],
        velocities: &[f32],
        angular_velocities: &[f32],
        applied_forces: &[f32],
        applied_torques: &[f32],
    ) -> Result<usize> {
        let step = Step::new(time, dt)?.with_substeps(u32::from_js(substeps, "substeps")?);
        let motions = Motions::new(positions, rotations, velocities, angular_velocities)
            .with_applied(applied_forces, applied_torques);
        either!(&mut self.0, crowd => {
            crowd.step(&water.0, &motions, step)?;
            Ok(crowd.failures().len())
        })
    }

    pub fn copy_results(
        &self,
        forces: &Float32Array,
        torques: &Float32Array,
        submerged_fractions: &Float32Array,
    ) -> Result<()> {
        either!(&self.0, crowd => {
            copy_out(crowd.forces(), forces)?;
            copy_out(crowd.torques(), torques)?;
            copy_out(crowd.submerged_fractions(), submerged_fractions)
        })
    }

    pub fn failures(&self) -> JsValue {
        list(either!(&self.0, crowd => crowd.failures()).iter().map(|(body, error)| failure(*body, error)))
    }

    pub fn terms(&self, body: usize) -> JsValue {
        either!(&self.0, crowd => crowd.terms(body).to_js())
    }

    pub fn mass_properties(&self, body: usize) -> Result<JsValue> {
        Ok(either!(&self.0, crowd => known(crowd.configuration(body))?.mass_properties.to_js()))
    }

    pub fn water_aboard(&self, body: usize) -> Result<f64> {
        Ok(either!(&self.0, crowd => known(crowd.floater(body))?.water_aboard()))
    }
}
