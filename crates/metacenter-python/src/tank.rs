//! The ready-made world. Python names its bodies by numbers, which are never used again.

use crate::convert::{Data, Either, Result, either, fields};
use crate::fittings::GivenFittings;
use crate::floater::{Changes, GivenFloater, forces_data, mass_data};
use crate::threads::briefly;
use crate::water::Water;
use anyhow::Context;
use metacenter::{Dimension, Fittings, Planar, Solid};
use metacenter_rapier::{self as library, BodyId, Event};
use pyo3::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const NO_SUCH_BODY: library::Error = library::Error::NoSuchBody;

#[pyclass(module = "metacenter._native")]
pub struct Tank {
    tank: Either<library::Tank<Planar>, library::Tank<Solid>>,
    ids: Vec<Option<BodyId>>,
    numbers: BTreeMap<BodyId, usize>,
    /// The bodies at the far ends of each body's lines, as they were tied.
    ties: BTreeMap<usize, Vec<Option<usize>>>,
}

/// The rate, the floor and the walls.
type Basin = (Option<f64>, Option<f64>, Option<f64>);

fn built<D: Dimension>(water: &Water, (rate, floor, walls): Basin) -> anyhow::Result<library::Tank<D>> {
    let tank = rate.into_iter().try_fold(library::Tank::new(water.0.clone())?, library::Tank::with_rate)?;
    let tank = floor.into_iter().try_fold(tank, library::Tank::with_floor)?;
    Ok(walls.into_iter().try_fold(tank, library::Tank::with_walls)?)
}

impl Tank {
    fn id(&self, body: usize) -> anyhow::Result<BodyId> {
        self.ids.get(body).copied().flatten().context(NO_SUCH_BODY)
    }

    fn fittings(&self, id: BodyId) -> anyhow::Result<&Fittings> {
        either!(&self.tank, tank => tank.fittings(id)).context(NO_SUCH_BODY)
    }

    fn fittings_mut(&mut self, id: BodyId) -> anyhow::Result<&mut Fittings> {
        either!(&mut self.tank, tank => tank.fittings_mut(id)).context(NO_SUCH_BODY)
    }

    fn events(&self) -> Data {
        let event = |event: &Event<BodyId>| {
            let (kind, body, message) = match event {
                Event::Entered { body, .. } => ("entered", body, None),
                Event::Left { body, .. } => ("left", body, None),
                Event::LineDropped { body, .. } => ("line_dropped", body, None),
                Event::Failed { body, error, .. } => ("failed", body, Some(error.to_string())),
                _ => return None,
            };
            Some(json!({ "kind": kind, "body": self.numbers.get(body)?, "message": message }))
        };
        Data(either!(&self.tank, tank => tank.events()).iter().filter_map(event).collect())
    }
}

#[pymethods]
impl Tank {
    #[new]
    fn new(water: &Water, dimension: u8, basin: Basin) -> Result<Self> {
        let tank = Either::with_dimensions(dimension, || built(water, basin), || built(water, basin))?;
        let (ids, numbers, ties) = Default::default();
        Ok(Self { tank: either!(map tank, tank => tank?), ids, numbers, ties })
    }

    fn add(&mut self, py: Python, given: GivenFloater, start: Changes) -> Result<(usize, Vec<String>)> {
        let (id, warnings) = briefly(py, || {
            either!(&mut self.tank, tank => {
                let (floater, state) = given.floater()?;
                Ok(tank.add(floater, &start.to(state)?)?)
            })
        })?;
        self.numbers.insert(id, self.ids.len());
        self.ids.push(Some(id));
        Ok((self.ids.len() - 1, warnings.iter().map(ToString::to_string).collect()))
    }

    fn remove(&mut self, body: usize) {
        let Some(id) = self.ids.get_mut(body).and_then(Option::take) else { return };
        either!(&mut self.tank, tank => tank.remove(id));
        self.numbers.remove(&id);
        self.ties.remove(&body);
        self.ties.values_mut().for_each(|ends| ends.retain(|&end| end != Some(body)));
    }

    /// One step, or with `seconds` as many as fit. Returns how many, and their events.
    fn advance(&mut self, py: Python, seconds: Option<f64>) -> Result<(u32, Data)> {
        let steps = briefly(py, || {
            Ok(either!(&mut self.tank, tank => match seconds {
                Some(seconds) => tank.advance(seconds),
                None => {
                    tank.step();
                    1
                }
            }))
        })?;
        Ok((steps, self.events()))
    }

    fn time(&self) -> f64 {
        either!(&self.tank, tank => tank.time())
    }

    fn state(&self, body: usize) -> Result<Data> {
        let id = self.id(body)?;
        Ok(Data(either!(&self.tank, tank => {
            let state = tank.state(id).context(NO_SUCH_BODY)?;
            fields!(state => position, rotation, velocity, angular_velocity;
                "mass_properties": mass_data!(state.mass_properties))
        })))
    }

    fn pose(&self, body: usize) -> Result<Data> {
        let id = self.id(body)?;
        let pose: Option<Value> =
            either!(&self.tank, tank => tank.pose(id).map(|it| fields!(it => position, rotation)));
        Ok(Data(pose.context(NO_SUCH_BODY)?))
    }

    fn set_state(&mut self, body: usize, changes: Changes) -> Result<()> {
        let id = self.id(body)?;
        either!(&mut self.tank, tank => Ok(tank.set_state(id, &changes.to(tank.state(id).context(NO_SUCH_BODY)?)?)?))
    }

    fn forces(&self, py: Python, body: usize) -> Result<Option<Data>> {
        let id = self.id(body)?;
        briefly(py, || Ok(either!(&self.tank, tank => tank.forces(id).map(forces_data)).map(Data)))
    }

    fn water_aboard(&self, body: usize) -> Result<f64> {
        let id = self.id(body)?;
        Ok(either!(&self.tank, tank => tank.floater(id).context(NO_SUCH_BODY)?.water_aboard()))
    }

    fn set_water_aboard(&mut self, body: usize, volume: f64) -> Result<()> {
        let id = self.id(body)?;
        Ok(
            either!(&mut self.tank, tank => tank.floater_mut(id).context(NO_SUCH_BODY)?.set_water_aboard(volume))?,
        )
    }

    fn set_water(&mut self, water: &Water) {
        either!(&mut self.tank, tank => tank.set_water(water.0.clone()));
    }

    fn set_fittings(&mut self, body: usize, given: GivenFittings) -> Result<()> {
        let id = self.id(body)?;
        let mut fittings = given.over(self.fittings(id)?.clone())?;
        let ends: Vec<_> = fittings.lines.iter().map(|line| line.to_body).collect();
        if self.ties.get(&body) == Some(&ends) {
            // The tank has its own numbers for the bodies at those ends.
            fittings
                .lines
                .iter_mut()
                .zip(&self.fittings(id)?.lines)
                .for_each(|(new, old)| new.to_body = old.to_body);
            // Writing would wake the body.
            if fittings != *self.fittings(id)? {
                *self.fittings_mut(id)? = fittings;
            }
            return Ok(());
        }
        self.ties.remove(&body);
        let lines = std::mem::take(&mut fittings.lines);
        *self.fittings_mut(id)? = fittings;
        for line in lines {
            match line.to_body.map(|other| self.id(other).context("a line's to_body")).transpose()? {
                Some(other) => _ = either!(&mut self.tank, tank => tank.tie(id, line, other))?,
                None => self.fittings_mut(id)?.lines.push(line),
            }
        }
        self.ties.insert(body, ends);
        Ok(())
    }

    fn fitting_forces(&self, body: usize) -> Result<Vec<[f64; 3]>> {
        Ok(self.fittings(self.id(body)?)?.forces().collect())
    }
}
