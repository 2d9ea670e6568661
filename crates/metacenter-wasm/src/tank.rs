use crate::fittings::{adjusted, line};
use crate::load::{Space, loaded};
use crate::motion::{Refit, floater, update_settings};
use crate::options::{FromJs, Options};
use crate::shape::RawShape;
use crate::value::{ToJs, list, object};
use crate::water::RawWater;
use crate::{Either, Result, either};
use metacenter::{BodyState, Embed, Planar, Shape, Solid};
use metacenter_rapier::{BodyId, Error, Event, Tank};
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;

/// JavaScript knows each body by a number of its own choosing.
#[wasm_bindgen]
pub struct RawTank {
    tank: Either<Tank<Planar>, Tank<Solid>>,
    ids: BTreeMap<u32, BodyId>,
    numbers: BTreeMap<BodyId, u32>,
}

fn tank_of<D: Space>(water: &RawWater, options: &Options) -> Result<Tank<D>> {
    let tank = options.apply("rate", Tank::new(water.0.clone())?, Tank::with_rate)?;
    let tank = options.apply("floor", tank, Tank::with_floor)?;
    options.apply("walls", tank, Tank::with_walls)
}

fn update<D: Space>(options: &Options, state: &mut BodyState<D>) -> Result<()> {
    options.update("position", &mut state.position)?;
    options.update("rotation", &mut state.rotation)?;
    options.update("velocity", &mut state.velocity)?;
    options.update("angularVelocity", &mut state.angular_velocity)?;
    if let Some(applied) = options.get("applied")? {
        Options::read(&applied, "applied", |applied| {
            applied.update("force", &mut state.applied.force)?;
            applied.update("torque", &mut state.applied.torque)
        })?;
    }
    update_settings(options, state)
}

fn add<D: Space>(tank: &mut Tank<D>, shape: &Shape<D>, options: &JsValue) -> Result<(BodyId, JsValue)> {
    let fluid = tank.water().fluid();
    let (floater, state) = Options::read(options, "the body's options", |options| {
        let mut state = BodyState::new(loaded(shape, options, fluid)?.mass_properties());
        update(options, &mut state)?;
        Ok((floater(shape, options, &state, fluid)?, state))
    })?;
    let (id, warnings) = tank.add(floater, &state)?;
    Ok((id, list(warnings.iter().map(|warning| warning.to_string().into()))))
}

impl RawTank {
    fn id(&self, number: u32) -> Result<BodyId> {
        Ok(*self.ids.get(&number).ok_or(Error::NoSuchBody)?)
    }
}

#[wasm_bindgen]
impl RawTank {
    #[wasm_bindgen(constructor)]
    pub fn new(water: &RawWater, options: &JsValue) -> Result<Self> {
        let tank = Options::read(options, "the tank's options", |options| {
            let dimension = options.get::<JsValue>("water").and(options.get::<JsValue>("dimension"))?;
            match dimension.map(|given| given.as_f64()) {
                Some(Some(2.0)) => Ok(Either::Planar(tank_of(water, options)?)),
                Some(Some(3.0)) | None => Ok(Either::Solid(tank_of(water, options)?)),
                Some(_) => Err(crate::options::expected("dimension", "2 or 3")),
            }
        })?;
        Ok(Self { tank, ids: BTreeMap::new(), numbers: BTreeMap::new() })
    }

    /// Returns the warnings.
    pub fn add(&mut self, number: u32, shape: &RawShape, options: &JsValue) -> Result<JsValue> {
        let (id, warnings) = match &mut self.tank {
            Either::Planar(tank) => add(tank, shape.planar()?, options)?,
            Either::Solid(tank) => add(tank, shape.solid()?, options)?,
        };
        self.ids.insert(number, id);
        self.numbers.insert(id, number);
        Ok(warnings)
    }

    pub fn remove(&mut self, number: u32) {
        if let Some(id) = self.ids.remove(&number) {
            self.numbers.remove(&id);
            either!(&mut self.tank, tank => tank.remove(id));
        }
    }

    pub fn step(&mut self) {
        either!(&mut self.tank, tank => tank.step());
    }

    pub fn advance(&mut self, seconds: f64) -> u32 {
        either!(&mut self.tank, tank => tank.advance(seconds))
    }

    pub fn time(&self) -> f64 {
        either!(&self.tank, tank => tank.time())
    }

    pub fn drawing_time(&self) -> f64 {
        either!(&self.tank, tank => tank.drawing_time())
    }

    pub fn set_water(&mut self, water: &RawWater) {
        either!(&mut self.tank, tank => tank.set_water(water.0.clone()));
    }

    pub fn events(&self) -> JsValue {
        let event = |event: &Event<BodyId>| {
            let (kind, id, message) = match event {
                Event::Entered { body: id, .. } => ("entered", id, None),
                Event::Left { body: id, .. } => ("left", id, None),
                Event::Failed { body: id, error, .. } => ("failed", id, Some(error.to_string())),
                _ => return None,
            };
            Some(object! { kind: kind, number: *self.numbers.get(id)?, message: message })
        };
        list(either!(&self.tank, tank => tank.events()).iter().filter_map(event))
    }

    pub fn dropped_lines(&self) -> JsValue {
        let dropped = |event: &Event<BodyId>| match event {
            Event::LineDropped { body, line, .. } => {
                Some(object! { number: *self.numbers.get(body)?, line: *line as u32 })
            }
            _ => None,
        };
        list(either!(&self.tank, tank => tank.events()).iter().filter_map(dropped))
    }

    /// A position and a quaternion for each body, in the order of their numbers.
    pub fn poses(&self) -> Vec<f64> {
        let mut poses = Vec::with_capacity(7 * self.ids.len());
        either!(&self.tank, tank => for pose in self.ids.values().filter_map(|&id| tank.pose(id)) {
            poses.extend(Embed::<[f64; 3]>::to_3d(pose.position));
            poses.extend(Embed::<[f64; 4]>::to_3d(pose.rotation));
        });
        poses
    }

    pub fn pose(&self, number: u32) -> Result<JsValue> {
        Ok(either!(&self.tank, tank => {
            let pose = tank.pose(self.id(number)?).ok_or(Error::NoSuchBody)?;
            object! { position: pose.position, rotation: pose.rotation }
        }))
    }

    pub fn state(&self, number: u32) -> Result<JsValue> {
        Ok(either!(&self.tank, tank => {
            let state = tank.state(self.id(number)?).ok_or(Error::NoSuchBody)?;
            object! {
                position: state.position,
                rotation: state.rotation,
                velocity: state.velocity,
                angularVelocity: state.angular_velocity,
                applied: state.applied,
                massProperties: state.mass_properties,
                gravityScale: state.gravity_scale,
            }
        }))
    }

    pub fn set(&mut self, number: u32, changes: &JsValue) -> Result<()> {
        let id = self.id(number)?;
        either!(&mut self.tank, tank => {
            let mut state = tank.state(id).ok_or(Error::NoSuchBody)?;
            let refit = Options::read(changes, "the changes", |options| {
                update(options, &mut state)?;
                Refit::read(options)
            })?;
            state.check()?;
            if let Some(refit) = refit {
                let floater = tank.floater_mut(id).ok_or(Error::NoSuchBody)?;
                *floater = refit.of(floater.clone())?;
            }
            Ok(tank.set_state(id, &state)?)
        })
    }

    pub fn set_fitting(
        &mut self,
        number: u32,
        kind: &JsValue,
        index: &JsValue,
        changes: &JsValue,
    ) -> Result<()> {
        let id = self.id(number)?;
        either!(&mut self.tank, tank => {
            let floater = tank.floater_mut(id).ok_or(Error::NoSuchBody)?;
            *floater = adjusted(floater.clone(), kind, index, changes)?;
        });
        Ok(())
    }

    pub fn tie(&mut self, number: u32, options: &JsValue, other: u32) -> Result<usize> {
        let (id, line, other) = (self.id(number)?, line(options)?, self.id(other)?);
        Ok(either!(&mut self.tank, tank => tank.tie(id, line, other))?)
    }

    pub fn fittings(&self, number: u32) -> Result<JsValue> {
        Ok(either!(&self.tank, tank => tank.fittings(self.id(number)?)).ok_or(Error::NoSuchBody)?.to_js())
    }

    pub fn forces(&self, number: u32) -> Result<JsValue> {
        Ok(either!(&self.tank, tank => tank.forces(self.id(number)?).copied().to_js()))
    }

    pub fn water_aboard(&self, number: u32) -> Result<f64> {
        Ok(
            either!(&self.tank, tank => tank.floater(self.id(number)?).ok_or(Error::NoSuchBody)?.water_aboard()),
        )
    }

    pub fn water_at(&self, number: u32, point: &JsValue) -> Result<JsValue> {
        Ok(either!(&self.tank, tank => {
            let state = tank.state(self.id(number)?).ok_or(Error::NoSuchBody)?;
            state.water_at(tank.water(), FromJs::from_js(point, "the point")?, tank.time())?.to_js()
        }))
    }
}
