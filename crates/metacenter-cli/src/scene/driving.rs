//! What a scene does to its bodies as it runs: it works their fittings, and tows them.

use super::fittings::{Control, Mooring};
use super::schedule::Schedule;
use crate::subject::point;
use anyhow::{Context, Result, anyhow, ensure};
use glam::{DQuat, DVec3};
use metacenter::{BodyState, Dimension, Embed};
use metacenter_io::notation::quantity::unknown;
use metacenter_io::notation::section::Section;
use metacenter_rapier::{BodyId, Tank};
use std::collections::HashMap;

/// A line that starts stretched by more than this share of its length gets a warning.
const MOST_STRAIN: f64 = 0.05;

pub struct Driver {
    pub controls: Vec<Control>,
    /// The speed along x at which G is held.
    pub tow: Option<Schedule>,
    /// Along x, in the last step.
    pub tow_force: Option<f64>,
}

/// Reads a body's `tow`, and locks all but its heave and its trim.
pub fn tow<D: Dimension>(section: &Section, state: &mut BodyState<D>) -> Result<Option<Schedule>> {
    section.get("tow", |value| {
        let (speeds, velocity) = (Schedule::read(value)?, point(state.velocity));
        ensure!(
            speeds.extremes().iter().all(|speed| speed.abs() <= 1000.0),
            "it must be within 1000 m/s of zero"
        );
        ensure!(
            [0.0, speeds.at(0.0)].contains(&velocity.x)
                && velocity.z == 0.0
                && point(state.angular_velocity).truncate().length() == 0.0,
            "a towed body can start with a velocity of its own only in y, and a spin only about z"
        );
        state.velocity = Embed::from_3d(velocity.with_x(speeds.at(0.0)).into());
        state.locked_translation = [true, state.locked_translation[1], true];
        state.locked_rotation = [true, true, state.locked_rotation[2]];
        Ok(speeds)
    })
}

impl Driver {
    pub fn is_idle(&self) -> bool {
        self.controls.is_empty() && self.tow.is_none()
    }

    pub fn before_step<D: Dimension>(&mut self, tank: &mut Tank<D>, id: BodyId, dt: f64) -> Result<()> {
        let time = tank.time();
        if let Some(fittings) =
            Some(&mut *tank).filter(|_| !self.controls.is_empty()).and_then(|tank| tank.fittings_mut(id))
        {
            self.controls.iter().for_each(|control| control.apply(fittings, time + 0.5 * dt));
        }
        if let Some((tow, mut state)) = self.tow.as_ref().zip(tank.state(id)) {
            let speed = tow.at(time + dt);
            state.velocity = Embed::from_3d(point(state.velocity).with_x(speed).into());
            tank.set_state(id, &state)?;
            self.tow_force = Some(state.mass_properties.mass * (speed - tow.at(time)) / dt);
        }
        Ok(())
    }

    /// The tow holds what the water and the fittings push with, too.
    pub fn after_step<D: Dimension>(&mut self, tank: &Tank<D>, id: BodyId) {
        if let Some(force) = &mut self.tow_force {
            *force -= tank.forces(id).map_or(0.0, |forces| point(forces.total.force).x);
        }
    }
}

/// Gives a body its lines, in order, and returns any warnings.
pub fn make_fast<D: Dimension>(
    tank: &mut Tank<D>,
    id: BodyId,
    lines: Vec<Mooring>,
    bodies: &HashMap<&str, BodyId>,
    floor: Option<f64>,
) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for Mooring { line, to_body, place } in lines {
        let find = |name: String| {
            let mut names: Vec<&str> = bodies.keys().copied().collect();
            names.sort_unstable();
            anyhow!("{place}: to_body: {}", unknown("body", &name, &names))
        };
        let other =
            to_body.map(|name| bodies.get(name.as_str()).copied().ok_or_else(|| find(name))).transpose()?;
        ensure!(other != Some(id), "{place}: a line's to_body must be another body");
        ensure!(
            other.is_some() || floor.is_none_or(|floor| line.to[1] >= floor),
            "{place}: this line's anchor is below the floor; raise it, or lower the floor"
        );
        match other {
            Some(other) => _ = tank.tie(id, line, other).with_context(|| place.clone())?,
            None => tank.fittings_mut(id).into_iter().for_each(|fittings| fittings.lines.push(line)),
        }
        let placed = |body: Option<BodyId>, at: [f64; 3]| match body.and_then(|body| tank.state(body)) {
            Some(state) => {
                point(state.position) + DQuat::from_array(state.rotation.to_3d()) * DVec3::from(at)
            }
            None => at.into(),
        };
        let distance = placed(Some(id), line.at).distance(placed(other, line.to));
        if distance > line.length * (1.0 + MOST_STRAIN) {
            warnings.push(format!(
                "its line on {place} is {} m long and its ends start {distance:.3} m apart, so it will jerk the body",
                line.length
            ));
        }
    }
    Ok(warnings)
}
