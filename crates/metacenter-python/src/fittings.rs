//! Copies Python's fittings over a body's own, which keeps what a line remembers between steps.

use crate::convert::Numbers;
use metacenter::{Ballast, Fittings, Foil, Leak, Line, Thruster};
use pyo3::prelude::*;

const NOWHERE: [f64; 3] = [0.0; 3];

#[derive(FromPyObject)]
struct GivenThruster {
    at: Numbers,
    direction: Numbers,
    thrust: f64,
    diameter: f64,
    throttle: f64,
    angle: f64,
}

#[derive(FromPyObject)]
struct GivenFoil {
    at: Numbers,
    span: Numbers,
    chord: Numbers,
    angle: f64,
    rooted: bool,
}

#[derive(FromPyObject)]
struct GivenLine {
    at: Numbers,
    to: Numbers,
    length: f64,
    stiffness: f64,
    weight: f64,
    to_body: Option<usize>,
}

#[derive(FromPyObject)]
struct GivenLeak {
    at: Numbers,
    area: f64,
}

#[derive(FromPyObject)]
struct GivenBallast {
    at: Numbers,
    volume: f64,
    fill: f64,
}

#[derive(FromPyObject)]
pub struct GivenFittings {
    thrusters: Vec<GivenThruster>,
    foils: Vec<GivenFoil>,
    lines: Vec<GivenLine>,
    leaks: Vec<GivenLeak>,
    ballast: Vec<GivenBallast>,
    floodable: bool,
}

fn overwrite<G, T: Clone>(
    all: &mut Vec<T>,
    given: &[G],
    blank: T,
    copy: impl Fn(&mut T, &G) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    all.resize(given.len(), blank);
    all.iter_mut().zip(given).try_for_each(|(fitting, given)| copy(fitting, given))
}

impl GivenFittings {
    pub fn over(&self, mut all: Fittings) -> anyhow::Result<Fittings> {
        overwrite(
            &mut all.thrusters,
            &self.thrusters,
            Thruster::new(NOWHERE, NOWHERE, 0.0, 0.0),
            |it, given| {
                (it.at, it.direction) = (given.at.in_space("at")?, given.direction.in_space("direction")?);
                (it.thrust, it.diameter, it.throttle, it.angle) =
                    (given.thrust, given.diameter, given.throttle, given.angle);
                Ok(())
            },
        )?;
        overwrite(&mut all.foils, &self.foils, Foil::new(NOWHERE, NOWHERE, NOWHERE), |it, given| {
            (it.at, it.span) = (given.at.in_space("at")?, given.span.in_space("span")?);
            (it.chord, it.angle, it.rooted) = (given.chord.in_space("chord")?, given.angle, given.rooted);
            Ok(())
        })?;
        overwrite(&mut all.lines, &self.lines, Line::new(NOWHERE, NOWHERE, 0.0, 0.0), |it, given| {
            (it.at, it.to, it.to_body) = (given.at.in_space("at")?, given.to.in_space("to")?, given.to_body);
            (it.length, it.stiffness, it.weight) = (given.length, given.stiffness, given.weight);
            Ok(())
        })?;
        overwrite(&mut all.leaks, &self.leaks, Leak::new(NOWHERE, 0.0), |it, given| {
            (it.at, it.area) = (given.at.in_space("at")?, given.area);
            Ok(())
        })?;
        overwrite(&mut all.ballast, &self.ballast, Ballast::new(NOWHERE, 0.0, 0.0), |it, given| {
            (it.at, it.volume, it.fill) = (given.at.in_space("at")?, given.volume, given.fill);
            Ok(())
        })?;
        all.floodable = self.floodable;
        Ok(all)
    }
}
