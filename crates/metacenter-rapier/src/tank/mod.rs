mod engine;

pub(crate) use engine::Engine;

use crate::{Error, Event, Warning};
use glam::{DQuat, DVec3};
use metacenter::{BodyState, Dimension, Embed, Fittings, Floater, Forces, Line, Step, Water};
use std::collections::BTreeMap;

/// After a stall, no more than this many seconds are caught up, and the rest are dropped.
const LONGEST_CATCH_UP: f64 = 0.1;

/// A ready-made world with water, contacts between bodies, and a floor and walls if you want them.
///
/// ```
/// use metacenter::{BodyState, Floater, Shape, Water};
/// use metacenter_rapier::Tank;
///
/// let shape = Shape::cuboid([1.0, 0.4, 1.0])?;
/// let mut tank = Tank::new(Water::default())?.with_floor(-5.0)?;
/// let (id, _warnings) = tank.add(Floater::new(shape.clone())?, &BodyState::new(shape.mass_properties(650.0)?))?;
/// tank.advance(1.0 / 60.0); // once a frame, with the time that has passed
/// println!("draw it at {:?}", tank.pose(id));
/// # Ok::<(), metacenter_rapier::Error>(())
/// ```
pub struct Tank<D: Dimension> {
    engine: Box<dyn Engine<D>>,
    floor: Option<f64>,
    dt: f64,
    time: f64,
    /// Time that has passed and has not been stepped yet.
    owed: f64,
    /// Each body's pose before the last step.
    earlier: BTreeMap<BodyId, Pose<D>>,
    events: Vec<Event<BodyId>>,
}

/// Names a body in a [`Tank`]. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) u32, pub(crate) u32);

/// Where to draw a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<D: Dimension> {
    /// Of the shape's origin.
    pub position: D::Vector,
    /// From the shape's axes to the world's.
    pub rotation: D::Rotation,
}

impl<D: Dimension> Pose<D> {
    fn of(state: &BodyState<D>) -> Self {
        Self { position: state.position, rotation: state.rotation }
    }
}

impl<D: Dimension> Tank<D> {
    /// An empty tank that takes 120 steps a second.
    pub fn new(water: Water) -> Result<Self, Error> {
        let (earlier, events) = Default::default();
        Ok(Self {
            engine: engine::engine_for(water)?,
            floor: None,
            dt: 1.0 / 120.0,
            time: 0.0,
            owed: 0.0,
            earlier,
            events,
        })
    }

    /// Taking this many steps a second.
    pub fn with_rate(self, rate: f64) -> Result<Self, Error> {
        Step::new(0.0, 1.0 / rate)?;
        Ok(Self { dt: 1.0 / rate, ..self })
    }

    /// With a floor at this height, for bodies and for anchor lines.
    pub fn with_floor(mut self, height: f64) -> Result<Self, Error> {
        self.add_barrier(self.up(), height)?;
        self.floor = Some(self.floor.map_or(height, |floor| floor.max(height)));
        self.set_water(self.water().clone());
        Ok(self)
    }

    /// With walls this far from the origin, on both sides along each horizontal axis.
    pub fn with_walls(mut self, distance: f64) -> Result<Self, Error> {
        if distance <= 0.0 {
            return Err(Error::BadBarrier { distance });
        }
        let across = [DVec3::X, DVec3::X.cross(self.up())];
        for axis in &across[..if D::PLANAR { 1 } else { 2 }] {
            self.add_barrier(*axis, -distance)?;
            self.add_barrier(-*axis, -distance)?;
        }
        Ok(self)
    }

    fn up(&self) -> DVec3 {
        if self.water().is_z_up() { DVec3::Z } else { DVec3::Y }
    }

    fn add_barrier(&mut self, normal: DVec3, offset: f64) -> Result<(), Error> {
        if offset.is_nan() || offset.abs() > 1e12 {
            return Err(Error::BadBarrier { distance: offset });
        }
        self.engine.add_barrier(normal * offset, normal);
        Ok(())
    }

    /// Adds a body in the state given, and says what is odd about it, if anything. The tank finds a body's
    /// loads itself, and ignores the state's `attached` and `loose_mass`.
    pub fn add(
        &mut self,
        floater: Floater<D>,
        state: &BodyState<D>,
    ) -> Result<(BodyId, Vec<Warning>), Error> {
        state.check()?;
        let up = floater.shape().up();
        let (id, mut warnings) = self.engine.add(floater, state)?;
        if Embed::<[f64; 4]>::to_3d(state.rotation)[..3] == [0.0; 3]
            && DVec3::from(up.to_array()) != self.up()
        {
            warnings.insert(0, Warning::NotUpright { up });
        }
        self.earlier.insert(id, Pose::of(state));
        Ok((id, warnings))
    }

    /// Takes a body out, if it is in.
    pub fn remove(&mut self, id: BodyId) {
        if self.earlier.remove(&id).is_some() {
            self.engine.remove(id);
        }
    }

    /// Takes one step.
    pub fn step(&mut self) {
        self.events.clear();
        self.take_step();
    }

    /// Takes as many steps as fit in the time that has passed, carrying the rest over, and returns how many.
    /// After a stall it catches up by at most 0.1 s.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.events.clear();
        self.owed += if seconds > 0.0 { seconds.min(LONGEST_CATCH_UP.max(self.dt)) } else { 0.0 };
        // The margin keeps a frame that is a whole number of steps from losing one to rounding.
        let steps = (self.owed / self.dt + 1e-9) as u32;
        self.owed = (self.owed - f64::from(steps) * self.dt).max(0.0);
        (0..steps).for_each(|_| self.take_step());
        steps
    }

    fn take_step(&mut self) {
        for (&id, pose) in &mut self.earlier {
            *pose = self.engine.state(id).map_or(*pose, |state| Pose::of(&state));
        }
        self.engine.step(self.time, self.dt, &mut self.events);
        self.time += self.dt;
    }

    /// The time of the last step's end, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The time that [`Self::pose`] shows, at which to draw the waves: up to a step behind.
    pub fn drawing_time(&self) -> f64 {
        (self.time - self.dt + self.owed).max(0.0)
    }

    /// A body's pose blended between the last two steps, so that it moves smoothly at any frame rate.
    pub fn pose(&self, id: BodyId) -> Option<Pose<D>> {
        let (from, to, share) = (self.earlier.get(&id)?, self.engine.state(id)?, self.owed / self.dt);
        let position = DVec3::from(from.position.to_3d()).lerp(to.position.to_3d().into(), share);
        let rotation = DQuat::from_array(from.rotation.to_3d())
            .normalize()
            .lerp(DQuat::from_array(to.rotation.to_3d()), share);
        Some(Pose {
            position: Embed::from_3d(position.to_array()),
            rotation: Embed::from_3d(rotation.to_array()),
        })
    }

    /// A body as it is after the last step.
    pub fn state(&self, id: BodyId) -> Option<BodyState<D>> {
        self.engine.state(id)
    }

    /// Moves a body, or changes its velocity, its mass or the force that you hold on it.
    pub fn set_state(&mut self, id: BodyId, state: &BodyState<D>) -> Result<(), Error> {
        state.check()?;
        let (earlier, now) = self.earlier.get_mut(&id).zip(self.engine.state(id)).ok_or(Error::NoSuchBody)?;
        if Pose::of(&now) != Pose::of(state) {
            *earlier = Pose::of(state);
        }
        self.engine.set_state(id, state);
        Ok(())
    }

    /// The water's force on a body in its last step, term by term.
    pub fn forces(&self, id: BodyId) -> Option<&Forces<D>> {
        self.engine.forces(id)
    }

    /// A body's shape, model and memory.
    pub fn floater(&self, id: BodyId) -> Option<&Floater<D>> {
        self.engine.floater(id)
    }

    /// The same, to change. This wakes the body.
    pub fn floater_mut(&mut self, id: BodyId) -> Option<&mut Floater<D>> {
        self.engine.floater_mut(id)
    }

    /// A body's fittings, with their forces in the last step.
    pub fn fittings(&self, id: BodyId) -> Option<&Fittings> {
        self.engine.fittings(id)
    }

    /// The same, to change. A bad fitting makes its body [fail](Event::Failed). This wakes the body.
    pub fn fittings_mut(&mut self, id: BodyId) -> Option<&mut Fittings> {
        self.engine.fittings_mut(id)
    }

    /// Gives a body a line to another, in whose axes [`Line::to`] is, and returns its index among the body's lines. It
    /// is [dropped](Event::LineDropped) when the other is removed.
    pub fn tie(&mut self, id: BodyId, line: Line, to_body: BodyId) -> Result<usize, Error> {
        self.engine.tie(id, line, to_body)
    }

    /// What happened in the last call to [`Self::step`] or [`Self::advance`].
    pub fn events(&self) -> &[Event<BodyId>] {
        &self.events
    }

    /// The water.
    pub fn water(&self) -> &Water {
        self.engine.water()
    }

    /// Changes the water, gravity included.
    pub fn set_water(&mut self, water: Water) {
        let floored = self.floor.and_then(|floor| water.clone().with_floor(floor).ok());
        self.engine.set_water(floored.unwrap_or(water));
    }
}
