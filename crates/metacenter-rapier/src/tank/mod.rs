mod choice;
mod snapshot;

use crate::engine::{Engine, Push};
use crate::values::{BodyId, Material, Pose, SceneryId};
use crate::{Error, Event, Warning};
use glam::{DQuat, DVec3};
use metacenter::{BodyState, Dimension, Embed, Fittings, Floater, Forces, Line, Splash, Step, Water, Wrench};

/// After a stall, no more than this many seconds are caught up, and the rest are dropped.
const LONGEST_CATCH_UP: f64 = 0.1;

/// A ready-made world with water, contacts between bodies, and a floor, walls and scenery if you want them.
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
    /// As the user gave it, without the tank's floor.
    given_water: Water,
    floor: Option<f64>,
    dt: f64,
    time: f64,
    /// Time that has passed and has not been stepped yet.
    owed: f64,
    /// Each body's pose before the last step, by the first number of its id.
    earlier: Vec<Option<(BodyId, Pose<D>)>>,
    events: Vec<Event<BodyId>>,
    splashes: Vec<Splash<BodyId>>,
}

impl<D: Dimension> Tank<D> {
    /// An empty tank that takes 120 steps a second.
    pub fn new(water: Water) -> Result<Self, Error> {
        let (earlier, events, splashes) = Default::default();
        Ok(Self {
            engine: choice::engine_for(water.clone())?,
            given_water: water,
            floor: None,
            dt: 1.0 / 120.0,
            time: 0.0,
            owed: 0.0,
            earlier,
            events,
            splashes,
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
        self.set_water(self.given_water.clone());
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

    /// Adds fixed scenery, such as terrain or a pier, in the world's coordinates. `corners` names three vertices for each
    /// triangle, or in 2D two for each edge. Any mesh will do, open or closed and wound either way. It stops bodies,
    /// and not the water.
    pub fn add_scenery(
        &mut self,
        vertices: &[D::Vector],
        corners: &[u32],
        material: Material,
    ) -> Result<SceneryId, Error> {
        let vertices: Vec<DVec3> = vertices.iter().map(|&vertex| vertex.to_3d().into()).collect();
        let cause = if corners.is_empty() || !corners.len().is_multiple_of(if D::PLANAR { 2 } else { 3 }) {
            "needs three indices for each of one or more triangles, or in 2D two for each edge"
        } else if corners.iter().any(|&corner| corner as usize >= vertices.len()) {
            "has an index past its last vertex"
        } else if !vertices.iter().all(|vertex| vertex.length() <= 1e12) {
            "has a vertex that is not finite, or is over 1e12 m away"
        } else {
            return self.engine.add_scenery(&vertices, corners, material.checked()?);
        };
        Err(Error::BadScenery { cause })
    }

    /// Takes scenery out, if it is in.
    pub fn remove_scenery(&mut self, id: SceneryId) {
        self.engine.remove_scenery(id);
    }

    /// Its scenery, the oldest first.
    pub fn scenery(&self) -> Vec<SceneryId> {
        self.engine.scenery()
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
        self.earlier.resize(self.earlier.len().max(id.0 as usize + 1), None);
        self.earlier[id.0 as usize] = Some((id, Pose::of(state)));
        Ok((id, warnings))
    }

    /// Takes a body out, if it is in.
    pub fn remove(&mut self, id: BodyId) {
        if self.earlier.get_mut(id.0 as usize).and_then(|slot| slot.take_if(|slot| slot.0 == id)).is_some() {
            self.engine.remove(id);
        }
    }

    /// Its bodies, in an order that a [snapshot](Self::snapshot) keeps.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.earlier.iter().flatten().map(|slot| slot.0)
    }

    /// Takes one step.
    pub fn step(&mut self) {
        self.steps_due(0.0);
        self.take_step();
    }

    /// Takes as many steps as fit in the time that has passed, carrying the rest over, and returns how many.
    /// After a stall it catches up by at most 0.1 s.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.advance_with(seconds, |_| {})
    }

    /// The same, with a hook that is called before each step: the place to steer, and to [apply
    /// forces](Self::apply_force).
    pub fn advance_with(&mut self, seconds: f64, mut before_step: impl FnMut(&mut Self)) -> u32 {
        let steps = self.steps_due(seconds);
        for _ in 0..steps {
            before_step(self);
            self.take_step();
        }
        steps
    }

    /// The two halves of [`Self::advance_with`], for a binding whose hook cannot borrow the tank.
    #[doc(hidden)]
    pub fn steps_due(&mut self, seconds: f64) -> u32 {
        self.events.clear();
        self.splashes.clear();
        self.owed += if seconds > 0.0 { seconds.min(LONGEST_CATCH_UP.max(self.dt)) } else { 0.0 };
        // The margin keeps a frame that is a whole number of steps from losing one to rounding.
        let steps = (self.owed / self.dt + 1e-9) as u32;
        self.owed = (self.owed - f64::from(steps) * self.dt).max(0.0);
        steps
    }

    #[doc(hidden)]
    pub fn take_step(&mut self) {
        for (id, pose) in self.earlier.iter_mut().flatten() {
            *pose = self.engine.pose(*id).unwrap_or(*pose);
        }
        self.engine.step(self.time, self.dt, &mut self.events, &mut self.splashes);
        self.time += self.dt;
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// Sets the waves' clock, so that a late joiner sees the same waves.
    pub fn set_time(&mut self, time: f64) -> Result<(), Error> {
        Step::new(time, self.dt)?;
        self.time = time;
        Ok(())
    }

    /// The time of the last step's end, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The time that [`Self::pose`] shows, at which to draw the waves: up to a step behind.
    pub fn drawing_time(&self) -> f64 {
        (self.time - self.dt + self.owed).max(self.time.min(0.0))
    }

    /// A body's pose blended between the last two steps, so that it moves smoothly at any frame rate.
    pub fn pose(&self, id: BodyId) -> Option<Pose<D>> {
        let (to, (_, from), share) =
            (self.engine.pose(id)?, self.earlier[id.0 as usize]?, self.owed / self.dt);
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
        if self.engine.pose(id).ok_or(Error::NoSuchBody)? != Pose::of(state) {
            self.earlier[id.0 as usize] = Some((id, Pose::of(state)));
        }
        self.engine.set_state(id, state);
        Ok(())
    }

    /// How a body grips and bounces.
    pub fn material(&self, id: BodyId) -> Option<Material> {
        self.engine.material(id)
    }

    /// Changes that.
    pub fn set_material(&mut self, id: BodyId, material: Material) -> Result<(), Error> {
        self.material(id).ok_or(Error::NoSuchBody)?;
        self.engine.set_material(id, material.checked()?);
        Ok(())
    }

    /// Pushes a body at a point of the world during the next step alone, with a force in N. To go on pushing, call it
    /// in the hook of [`Self::advance_with`].
    pub fn apply_force(&mut self, id: BodyId, force: D::Vector, point: D::Vector) -> Result<(), Error> {
        self.push(id, Push::Force, [force, point])
    }

    /// Gives a body an impulse at a point of the world, in N·s.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: D::Vector, point: D::Vector) -> Result<(), Error> {
        self.push(id, Push::Impulse, [impulse, point])
    }

    fn push(&mut self, id: BodyId, push: Push, vectors: [D::Vector; 2]) -> Result<(), Error> {
        let [vector, point] = vectors.map(|vector| DVec3::from(vector.to_3d()));
        self.engine.pose(id).ok_or(Error::NoSuchBody)?;
        let is_sound = vector.length() <= 1e15 && point.length() <= 1e15;
        is_sound.then(|| self.engine.push(id, push, vector, point)).ok_or(Error::BadPush)
    }

    /// The water's whole force on a body in its last step. Unlike [`Self::forces`], it adds nothing to a step.
    pub fn total_force(&self, id: BodyId) -> Option<Wrench<D>> {
        Some(self.engine.outcome(id)?.0)
    }

    /// The share of a body that was under water in its last step. This adds nothing either.
    pub fn submerged_fraction(&self, id: BodyId) -> Option<f64> {
        Some(self.engine.outcome(id)?.1)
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

    /// The splashes and slams of that call.
    pub fn splashes(&self) -> &[Splash<BodyId>] {
        &self.splashes
    }

    /// The water.
    pub fn water(&self) -> &Water {
        self.engine.water()
    }

    /// Changes the water, gravity included.
    pub fn set_water(&mut self, water: Water) {
        self.engine.set_water(floored(water.clone(), self.floor));
        self.given_water = water;
    }
}

fn floored(water: Water, floor: Option<f64>) -> Water {
    floor.and_then(|floor| water.clone().with_floor(floor).ok()).unwrap_or(water)
}
