//! A towing test: a body is drawn level through G at a steady speed, upright, and is free to sink and trim.

use super::advance::{Core, Scratch, steady_forces, with_scratch};
use super::floater::Floater;
use super::forces::Forces;
use super::state::BodyState;
use crate::dimension::{Dimension, Solid, lift};
use crate::error::{Error, require};
use crate::stability::Body;
use crate::stability::inclining::root;
use crate::water::{Fluid, Water};
use glam::{DQuat, DVec3};

/// The search for a balance starts this far bow up on a planing hull, for there can be a false one, bow down. It goes
/// by steps of the second angle, and gives up at the third. All are in degrees.
const PLANING_TRIM: f64 = 3.0;
const TRIM_STEP: f64 = 0.5;
const GREATEST_TRIM: f64 = 45.0;

/// A body's resistance at each speed: see [`Body::resistance_curve`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ResistanceCurve {
    /// From 0 for a bluff body to 1 for a ship.
    pub streamlining: f64,
    /// One for each speed.
    pub rows: Vec<ResistanceRow>,
}

/// A body at one speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ResistanceRow {
    /// In m/s.
    pub speed: f64,
    /// On the wet length at rest.
    pub froude: f64,
    /// `None` if it finds no steady trim, or ships water there.
    pub running: Option<Running>,
}

/// How a towed body runs. Forces are in N.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Running {
    /// The pull that tows it: the sum of the next three.
    pub resistance: f64,
    /// Of the wet surface.
    pub friction: f64,
    /// Of the waves that it makes.
    pub waves: f64,
    /// The rest: form drag, the transom's, and that of planing lift.
    pub pressure: f64,
    /// The resistance times the speed, in W.
    pub power: f64,
    /// Bow down, in radians.
    pub trim: f64,
    /// Of G, from where it is at rest, in metres.
    pub rise: f64,
    /// From 0 for a displacement hull to 1 for one that is fully planing.
    pub planing: f64,
}

impl<D: Dimension> Body<D> {
    /// Tows it ahead through calm, deep water at each speed, in m/s; in 2D, along x. It is held upright, and is free to
    /// sink and trim. A step gives the same forces.
    ///
    /// ```
    /// use metacenter::{Body, Fluid, Shape};
    ///
    /// let barge = Body::with_density(Shape::cuboid([4.0, 1.0, 2.0])?, 500.0)?;
    /// let running = barge.resistance_curve(&[1.0], Fluid::FRESH_WATER)?.rows[0].running.unwrap();
    /// // A drag coefficient of 1.1 on 1 m², and a little friction.
    /// assert!((running.pressure / 550.0 - 1.0).abs() < 0.02 && running.friction < 30.0);
    /// # Ok::<(), metacenter::Error>(())
    /// ```
    pub fn resistance_curve(&self, speeds: &[f64], fluid: Fluid) -> Result<ResistanceCurve, Error> {
        for &speed in speeds {
            require((0.0..=1000.0).contains(&speed), "a speed", speed, "between 0 and 1000 m/s")?;
        }
        let (mut core, volume) = (Floater::new(self.shape().clone())?.core, self.mass() / fluid.density());
        if volume >= core.hull.proportions.volume {
            let capacity = core.hull.proportions.volume * fluid.density();
            return Err(Error::Sinks { mass: self.mass(), capacity, swamped: false });
        }
        // A steady run has no acceleration, and so none of the slam of a first step.
        (core.resistance.added_mass, core.loaded) = (0.0, core.hull.loaded(volume));
        let mut state = BodyState::new(self.mass_properties()).to_dimension();
        (state.locked_translation, state.locked_rotation) = ([true; 3], [true; 3]);
        with_scratch(|scratch| {
            let mut tank = TowingTank { core: &core, state, water: Water::new(fluid), scratch };
            let rest = tank.balance(0.0, Pose::default())?;
            let row = |&speed: &f64| {
                let running = rest.map(|rest| tank.running(speed, rest)).transpose()?.flatten();
                Ok(ResistanceRow {
                    speed,
                    froude: speed / (tank.water.gravity * core.loaded.length).sqrt(),
                    running,
                })
            };
            let streamlining = core.loaded.form.as_ref().map_or(0.0, |form| form.streamlining);
            Ok(ResistanceCurve { streamlining, rows: speeds.iter().map(row).collect::<Result<_, Error>>()? })
        })
    }
}

/// The bow is toward x, and y is up.
struct TowingTank<'a> {
    core: &'a Core,
    state: BodyState<Solid>,
    water: Water,
    scratch: &'a mut Scratch,
}

#[derive(Clone, Copy, Default)]
struct Pose {
    /// Of G.
    height: f64,
    trim: f64,
}

impl TowingTank<'_> {
    fn running(&mut self, speed: f64, rest: Pose) -> Result<Option<Running>, Error> {
        let trim = rest.trim - PLANING_TRIM.to_radians() * self.forces(speed, rest)?.1;
        let pose = if speed > 0.0 { self.balance(speed, Pose { trim, ..rest })? } else { Some(rest) };
        let Some(pose) = pose else { return Ok(None) };
        let (forces, planing) = self.forces(speed, pose)?;
        let [resistance, friction, waves] = [forces.total, forces.skin_friction, forces.wave_damping]
            .map(|term| if speed > 0.0 { 0.0 - term.force[0] } else { 0.0 });
        let (pressure, power, rise) =
            (resistance - friction - waves, resistance * speed, pose.height - rest.height);
        let running =
            Running { resistance, friction, waves, pressure, power, trim: pose.trim, rise, planing };
        Ok(Some(running).filter(|_| !self.scratch.has_water_aboard()))
    }

    /// The first pose from `start` at which it is carried and has no moment to trim it further.
    fn balance(&mut self, speed: f64, start: Pose) -> Result<Option<Pose>, Error> {
        let (radius, weight) =
            (self.core.hull.proportions.radius, self.state.mass_properties.mass * self.water.gravity);
        let mut height = start.height;
        // The moment that puts the bow down. Where nothing carries it there is none to find.
        let mut moment = |trim: f64| {
            let mut lift =
                |height: f64| Ok(self.forces(speed, Pose { height, trim })?.0.total.force[1] - weight);
            let steps = (0..16).map(|doublings| radius * 1e-3 * f64::from(1 << doublings));
            height = falling_root(height, steps, 1e-9 * radius, &mut lift)?
                .ok_or(Error::NoConvergence { heel: 0.0 })?;
            let moment = -self.forces(speed, Pose { height, trim })?.0.total.torque[2];
            Ok(if moment.abs() < 1e-12 * weight * radius { 0.0 } else { moment })
        };
        let steps =
            (1..=(GREATEST_TRIM / TRIM_STEP) as u32).map(|step| (f64::from(step) * TRIM_STEP).to_radians());
        match falling_root(start.trim, steps, 1e-8, &mut moment) {
            Ok(trim) => Ok(trim.map(|trim| Pose { height, trim })),
            Err(Error::NoConvergence { .. }) => Ok(None),
            Err(other) => Err(other),
        }
    }

    /// And the share that planes.
    fn forces(&mut self, speed: f64, Pose { height, trim }: Pose) -> Result<(Forces<Solid>, f64), Error> {
        let ship = self.core.hull.axes;
        let upright = glam::DMat3::from_cols(ship.x_axis, ship.z_axis, -ship.y_axis).transpose();
        let (sin, cos) = libm::sincos(-0.5 * trim);
        let rotation = DQuat::from_xyzw(0.0, 0.0, sin, cos) * DQuat::from_mat3(&upright);
        let position = DVec3::Y * height - rotation * lift(self.state.mass_properties.center_of_gravity);
        let state = BodyState {
            position: position.into(),
            rotation: rotation.into(),
            velocity: [speed, 0.0, 0.0],
            ..self.state
        };
        steady_forces(self.core, &state, &self.water, self.scratch)
    }
}

/// Goes from `start` the way that the function's sign points, by each of the distances, until that sign changes.
fn falling_root(
    start: f64,
    distances: impl Iterator<Item = f64>,
    tolerance: f64,
    function: &mut dyn FnMut(f64) -> Result<f64, Error>,
) -> Result<Option<f64>, Error> {
    let mut last = (start, function(start)?);
    if last.1 == 0.0 {
        return Ok(Some(start));
    }
    for distance in distances {
        let x = start + distance.copysign(last.1);
        let next = (x, function(x)?);
        if (next.1 > 0.0) != (last.1 > 0.0) {
            return root(last, next, tolerance, function).map(Some);
        }
        last = next;
    }
    Ok(None)
}
