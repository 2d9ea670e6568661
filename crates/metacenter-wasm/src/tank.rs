use crate::fittings::{adjusted, line};
use crate::load::{Space, loaded, reloaded};
use crate::motion::{Refit, floater, update_settings, waterlines_aboard};
use crate::options::{FromJs, Options};
use crate::shape::{RawShape, triples};
use crate::value::{Bytes, ToJs, list, object};
use crate::water::RawWater;
use crate::{Either, Result, either};
use metacenter::archive::{Archive, Format};
use metacenter::{BodyState, Embed, Planar, Shape, Solid};
use metacenter_rapier::{BodyId, Error, Event, Material, SceneryId, Tank};
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;

/// JavaScript knows each body and each piece of scenery by a number of its own choosing.
#[wasm_bindgen]
pub struct RawTank {
    tank: Either<Tank<Planar>, Tank<Solid>>,
    ids: BTreeMap<u32, BodyId>,
    numbers: BTreeMap<BodyId, u32>,
    scenery: BTreeMap<u32, SceneryId>,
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

fn vectors(linear: impl Embed<[f64; 3]>, angular: impl Embed<[f64; 3]>) -> impl Iterator<Item = f64> {
    linear.to_3d().into_iter().chain(angular.to_3d())
}

fn material(options: &Options, mut material: Material) -> Result<Material> {
    options.update("friction", &mut material.friction)?;
    options.update("restitution", &mut material.restitution)?;
    Ok(material.checked()?)
}

fn add<D: Space>(tank: &mut Tank<D>, shape: &Shape<D>, options: &JsValue) -> Result<(BodyId, JsValue)> {
    let fluid = tank.water().fluid();
    let (floater, state, material) = Options::read(options, "the body's options", |options| {
        let mut state = BodyState::new(loaded(shape, options, fluid)?.mass_properties());
        update(options, &mut state)?;
        Ok((floater(shape, options, &state, fluid)?, state, material(options, Material::default())?))
    })?;
    let (id, warnings) = tank.add(floater, &state)?;
    tank.set_material(id, material)?;
    Ok((id, list(warnings.iter().map(|warning| warning.to_string().into()))))
}

fn set<D: Space>(tank: &mut Tank<D>, id: BodyId, changes: &JsValue) -> Result<Option<String>> {
    let ((mut state, before), shape) = tank
        .state(id)
        .zip(tank.material(id))
        .zip(tank.floater(id).map(|it| it.shape()))
        .ok_or(Error::NoSuchBody)?;
    let (refit, material) = Options::read(changes, "the changes", |options| {
        state.mass_properties =
            reloaded(shape, options, tank.water().fluid())?.unwrap_or(state.mass_properties);
        update(options, &mut state)?;
        Ok((Refit::read(options)?, material(options, before)?))
    })?;
    state.check()?;
    let mut warning = None;
    if let Some(refit) = refit {
        let floater = tank.floater_mut(id).ok_or(Error::NoSuchBody)?;
        (*floater, warning) = refit.of(floater.clone())?;
    }
    if material != before {
        tank.set_material(id, material)?;
    }
    tank.set_state(id, &state)?;
    Ok(warning)
}

/// JavaScript's own bytes, the numbers of the bodies and of the scenery in the tank's order, and the tank's snapshot.
#[derive(Default)]
struct Saved {
    own: Vec<u8>,
    numbers: [Vec<u32>; 2],
    tank: Vec<u8>,
}

impl Saved {
    fn pass(&mut self, archive: &mut Archive) {
        archive.bytes(&mut self.own);
        self.numbers.iter_mut().for_each(|numbers| archive.list(numbers, 0, Archive::word));
        archive.bytes(&mut self.tank);
    }

    fn read(snapshot: &[u8]) -> Result<Self> {
        let mut saved = Self::default();
        Archive::read(&Format::JS_TANK, snapshot, |archive| {
            saved.pass(archive);
            Some(())
        })?;
        Ok(saved)
    }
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
            Ok(match Either::dimension(options)? {
                Either::Planar(()) => Either::Planar(tank_of(water, options)?),
                Either::Solid(()) => Either::Solid(tank_of(water, options)?),
            })
        })?;
        Ok(Self { tank, ids: BTreeMap::new(), numbers: BTreeMap::new(), scenery: BTreeMap::new() })
    }

    /// In 2D too, each vertex has three numbers.
    pub fn add_scenery(
        &mut self,
        number: u32,
        vertices: &[f64],
        corners: &[u32],
        options: &JsValue,
    ) -> Result<()> {
        let material = Options::read(options, "the scenery's options", |options| {
            material(options, Material::default())
        })?;
        let vertices = triples(vertices, "vertices")?;
        let id = either!(&mut self.tank, tank => {
            tank.add_scenery(&vertices.iter().copied().map(Embed::from_3d).collect::<Vec<_>>(), corners, material)?
        });
        self.scenery.insert(number, id);
        Ok(())
    }

    pub fn remove_scenery(&mut self, number: u32) {
        self.scenery
            .remove(&number)
            .into_iter()
            .for_each(|id| either!(&mut self.tank, tank => tank.remove_scenery(id)));
    }

    pub fn snapshot(&self, own: Vec<u8>) -> Vec<u8> {
        let bodies = either!(&self.tank, tank => tank.bodies().filter_map(|id| self.numbers.get(&id).copied()).collect());
        let (numbers, tank) =
            ([bodies, self.scenery.keys().copied().collect()], either!(&self.tank, tank => tank.snapshot()));
        Archive::write(&Format::JS_TANK, |archive| Saved { own, numbers, tank }.pass(archive))
    }

    /// What JavaScript put in a snapshot.
    pub fn own_part(snapshot: &[u8]) -> Result<JsValue> {
        Ok(Bytes(Saved::read(snapshot)?.own).to_js())
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        let Saved { numbers: [bodies, scenery], tank: saved, .. } = Saved::read(snapshot)?;
        either!(&mut self.tank, tank => {
            tank.restore(&saved)?;
            self.ids = bodies.into_iter().zip(tank.bodies()).collect();
            self.scenery = scenery.into_iter().zip(tank.scenery()).collect();
        });
        self.numbers = self.ids.iter().map(|(&number, &id)| (id, number)).collect();
        Ok(())
    }

    pub fn shape(&self, number: u32) -> Result<Vec<u8>> {
        Ok(
            either!(&self.tank, tank => tank.floater(self.id(number)?).ok_or(Error::NoSuchBody)?.shape().to_bytes()),
        )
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

    pub fn steps_due(&mut self, seconds: f64) -> u32 {
        either!(&mut self.tank, tank => tank.steps_due(seconds))
    }

    pub fn take_step(&mut self) {
        either!(&mut self.tank, tank => tank.take_step());
    }

    pub fn dt(&self) -> f64 {
        either!(&self.tank, tank => tank.dt())
    }

    pub fn set_time(&mut self, time: &JsValue) -> Result<()> {
        Ok(either!(&mut self.tank, tank => tank.set_time(f64::from_js(time, "the time")?))?)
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

    pub fn splashes(&self) -> JsValue {
        let splashes = either!(&self.tank, tank => tank.splashes()).iter();
        list(splashes.filter_map(|splash| Some(splash.of(*self.numbers.get(&splash.body)?).to_js())))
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

    /// A velocity and an angular velocity for each body.
    pub fn velocities(&self) -> Vec<f64> {
        either!(&self.tank, tank => {
            let states = self.ids.values().filter_map(|&id| tank.state(id));
            states.flat_map(|state| vectors(state.velocity, state.angular_velocity)).collect()
        })
    }

    /// A force and a torque for each body.
    pub fn total_forces(&self) -> Vec<f64> {
        either!(&self.tank, tank => {
            let totals = self.ids.values().filter_map(|&id| tank.total_force(id));
            totals.flat_map(|total| vectors(total.force, total.torque)).collect()
        })
    }

    pub fn submerged_fractions(&self) -> Vec<f64> {
        either!(&self.tank, tank => self.ids.values().filter_map(|&id| tank.submerged_fraction(id)).collect())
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

    /// Returns a warning, if there is one.
    pub fn set(&mut self, number: u32, changes: &JsValue) -> Result<Option<String>> {
        let id = self.id(number)?;
        either!(&mut self.tank, tank => set(tank, id, changes))
    }

    pub fn push(&mut self, number: u32, is_impulse: bool, vector: &JsValue, point: &JsValue) -> Result<()> {
        let (id, name) = (self.id(number)?, if is_impulse { "the impulse" } else { "the force" });
        Ok(either!(&mut self.tank, tank => {
            let (vector, point) = (FromJs::from_js(vector, name)?, FromJs::from_js(point, "the point")?);
            if is_impulse { tank.apply_impulse(id, vector, point) } else { tank.apply_force(id, vector, point) }
        })?)
    }

    pub fn waterlines_aboard(&self, number: u32, up: &JsValue) -> Result<JsValue> {
        either!(&self.tank, tank => waterlines_aboard(tank.floater(self.id(number)?).ok_or(Error::NoSuchBody)?, up))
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
