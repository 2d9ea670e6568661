//! The options of `add` and `set`, which `Crowd` and `Floaters` share.

use crate::Result;
use crate::load::{Space, loaded, reloaded};
use crate::motion::{Refit, floater, update_settings};
use crate::options::{FromJs, Options};
use metacenter::{BodyState, Floater, Fluid, Shape};
use wasm_bindgen::JsValue;

pub fn new_body<D: Space>(
    shape: &Shape<D>,
    options: &JsValue,
    fluid: Fluid,
) -> Result<(Floater<D>, BodyState<D>)> {
    Options::read(options, "the body's options", |options| {
        let mut state = BodyState::new(loaded(shape, options, fluid)?.mass_properties());
        update_settings(options, &mut state)?;
        state.check()?;
        Ok((floater(shape, options, &state, fluid)?, state))
    })
}

pub struct Changes<D: Space> {
    /// With the changes made, and checked.
    pub state: BodyState<D>,
    pub is_asleep: Option<bool>,
    pub refit: Option<Refit<D>>,
}

impl<D: Space> Changes<D> {
    pub fn read(changes: &JsValue, shape: &Shape<D>, mut state: BodyState<D>, fluid: Fluid) -> Result<Self> {
        let (is_asleep, refit) = Options::read(changes, "the changes", |options| {
            state.mass_properties = reloaded(shape, options, fluid)?.unwrap_or(state.mass_properties);
            update_settings(options, &mut state)?;
            options.update("looseMass", &mut state.loose_mass)?;
            if let Some(load) = options.get::<JsValue>("attached")? {
                state.attached = (!load.is_null()).then(|| FromJs::from_js(&load, "attached")).transpose()?;
            }
            Ok((options.get("asleep")?, Refit::read(options)?))
        })?;
        state.check()?;
        Ok(Self { state, is_asleep, refit })
    }
}
