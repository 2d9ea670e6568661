use super::advance::advance;
use super::flooding::Aboard;
use super::hull::Hull;
use super::memory::Memory;
use super::options::{Model, Resistance};
use super::probes::ProbeSet;
use super::rigid::Rigid;
use super::spatial::Six;
use super::state::{BodyState, Step, Wrench};
use super::surroundings::Scratch;
use crate::dimension::{Dimension, lower};
use crate::error::{Error, require};
use crate::shape::Shape;
use crate::shape::geometry::Geometry;
use crate::shape::hollow::Hollows;
use crate::water::Water;
use glam::DVec3;
use std::cell::Cell;
use std::sync::Arc;

/// One body's link to the water: its shape, its model, and what it remembers between steps. It knows no
/// engine. Clone it to save it for a rollback.
///
/// ```
/// use metacenter::{BodyState, Floater, Shape, Step, Water};
///
/// let shape = Shape::cuboid([1.0, 0.4, 1.0])?;
/// let mut state = BodyState::new(shape.mass_properties(650.0)?);
/// let (water, mut floater, dt) = (Water::default(), Floater::new(shape)?, 1.0 / 60.0);
/// for tick in 0..1200 {
///     let forces = floater.step(&water, &state, Step::new(f64::from(tick) * dt, dt)?)?;
///     state.velocity[1] += (forces.total.force[1] / state.mass.mass - 9.81) * dt;
///     state.position[1] += state.velocity[1] * dt;
/// }
/// assert!((state.position[1] + 0.06).abs() < 1e-3);
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone)]
pub struct Floater<D: Dimension> {
    shape: Shape<D>,
    setup: Setup,
    custom_resistance: bool,
    memory: Memory,
    /// For each open hollow.
    aboard: Vec<Aboard>,
}

/// The part of a floater that does not change, free of its dimension.
#[derive(Clone)]
pub(crate) struct Setup {
    pub hollows: Arc<Hollows>,
    pub hull: Arc<Hull>,
    pub origin: DVec3,
    pub size: f64,
    pub resistance: Resistance,
    pub vertical: bool,
    probes: Option<Arc<ProbeSet>>,
    /// No part of the body, and no probe's share, is further from the shape's middle.
    radius: f64,
}

/// The water's force on a body during one step, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forces<D: Dimension> {
    /// What to apply: the sum of the terms below, less the share of any attached bodies. It leaves out the
    /// body's own weight.
    pub total: Wrench<D>,
    /// The water's pressure, the waves' included.
    pub buoyancy: Wrench<D>,
    /// Drag and lift from the pressure of the flow.
    pub pressure_drag: Wrench<D>,
    /// The shear of the flow.
    pub skin_friction: Wrench<D>,
    /// From [`Resistance::linear_drag`].
    pub linear_drag: Wrench<D>,
    /// From the waves that the body makes, and from [`Resistance::heave_damping`].
    pub wave_damping: Wrench<D>,
    /// The reaction of the water that the body speeds up, the slam of entry included.
    pub added_mass: Wrench<D>,
    /// The weight and the inertia of the water in its hollows.
    pub water_aboard: Wrench<D>,
    /// The acceleration of G that the step expects. [`BodyState::attached`] says what to do with it.
    pub acceleration: D::Vector,
    /// The angular acceleration that the step expects.
    pub angular_acceleration: D::Angular,
    /// The displaced volume, as a share of the most that the body could displace.
    pub submerged_fraction: f64,
    /// In the world, unless the body is dry.
    pub center_of_buoyancy: Option<D::Vector>,
}

impl Setup {
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.hollows.dry
    }

    #[inline]
    pub fn probes(&self) -> Option<&ProbeSet> {
        self.probes.as_deref()
    }

    #[inline]
    pub fn radius_from(&self, gravity: DVec3) -> f64 {
        self.radius + gravity.length()
    }
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

impl<D: Dimension> Floater<D> {
    /// In the exact model, with resistance from the shape. Floaters of one shape share what is worked
    /// out about it.
    pub fn new(shape: Shape<D>) -> Result<Self, Error> {
        let hollows = shape.cavities().clone();
        let (geometry, aboard) = (&hollows.dry, vec![Aboard::default(); hollows.holds().len()]);
        let size = geometry.size();
        // Panels hold the fifth power of a length in `f32`.
        require((1e-5..=1e5).contains(&size), "the size of a moving body", size, "between 1e-5 m and 1e5 m")?;
        let hull = shape.derived(|| Hull::new(geometry));
        let radius = geometry.bounds.min.abs().max(geometry.bounds.max.abs()).length();
        let setup = Setup {
            hollows,
            hull,
            origin: shape.origin(),
            size,
            resistance: Resistance::SHAPE,
            vertical: false,
            probes: None,
            radius,
        };
        Ok(Self { shape, setup, custom_resistance: false, memory: Memory::default(), aboard })
    }

    /// With another shape, and the same model, resistance and memory.
    pub fn with_shape(self, shape: Shape<D>) -> Result<Self, Error> {
        let (Self { shape, setup, aboard, .. }, water) = (Self::new(shape)?, self.water_aboard());
        let Setup { resistance, vertical, probes, radius, .. } = self.setup;
        let radius = if probes.is_some() {
            setup.radius.max(radius + setup.origin.distance(self.setup.origin))
        } else {
            setup.radius
        };
        let mut floater =
            Self { shape, setup: Setup { resistance, vertical, probes, radius, ..setup }, aboard, ..self };
        floater.set_water_aboard(water)?;
        Ok(floater)
    }

    /// In another model, with that model's resistance unless one has been set.
    pub fn with_model(mut self, model: Model<D>) -> Self {
        if !self.custom_resistance {
            self.setup.resistance =
                if matches!(model, Model::Exact) { Resistance::SHAPE } else { Resistance::linear(2.0) };
        }
        self.setup.vertical = matches!(model, Model::Vertical);
        self.setup.probes = if let Model::Probes(probes) = model { Some(probes.set) } else { None };
        if let Some(set) = &self.setup.probes {
            let height = DVec3::AXES.map(|up| set.height(up).0).into_iter().fold(0.0, f64::max);
            let reaches = set.points.iter().map(|probe| probe.0.distance(self.setup.origin) + height);
            self.setup.radius = reaches.fold(self.setup.radius, f64::max);
        }
        self
    }

    /// With this resistance, whatever the model.
    pub fn with_resistance(mut self, resistance: Resistance) -> Result<Self, Error> {
        (self.setup.resistance, self.custom_resistance) = (resistance.checked()?, true);
        Ok(self)
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape<D> {
        &self.shape
    }

    /// The water in its open hollows, in m³.
    pub fn water_aboard(&self) -> f64 {
        self.aboard.iter().fold(0.0, |sum, water| sum + water.volume)
    }

    /// Bails it out, or pours water in, until it has this many m³ aboard or is full. Each hollow gives up the
    /// same share of its water, or fills the same share of its room.
    pub fn set_water_aboard(&mut self, volume: f64) -> Result<(), Error> {
        require(volume >= 0.0, "the water aboard", volume, "zero or more")?;
        let capacities = || self.setup.hollows.holds().iter().map(|cavity| cavity.geometry.bulk.volume);
        let (now, most) = (self.water_aboard(), capacities().sum::<f64>());
        for (water, capacity) in self.aboard.iter_mut().zip(capacities()) {
            *water = Aboard::holding(match volume {
                _ if volume >= most => capacity,
                _ if volume < now => water.volume * volume / now,
                _ => water.volume + (capacity - water.volume) * (volume - now) / (most - now),
            });
        }
        Ok(())
    }

    /// Forgets what contacts and joints did. Call it when a load is taken off by deleting it, so that the
    /// water does not push against that load for one more step.
    pub fn forget_contacts(&mut self) {
        self.memory.last = None;
    }

    /// The force to hold on the body during this step, so that it ends with the right velocity. Call it
    /// once for each step that the engine takes. An error leaves the floater as it was.
    pub fn step(&mut self, water: &Water, state: &BodyState<D>, step: Step) -> Result<Forces<D>, Error> {
        with_scratch(|scratch| self.step_with(water, state, step, scratch))
    }

    #[inline]
    fn step_with(
        &mut self,
        water: &Water,
        state: &BodyState<D>,
        step: Step,
        scratch: &mut Scratch,
    ) -> Result<Forces<D>, Error> {
        if D::PLANAR && water.is_z_up() {
            return Err(Error::Inconsistent { reason: "a 2D world has y up" });
        }
        let (terms, memory) = advance(
            &self.setup,
            &self.memory,
            &self.aboard,
            water,
            &Rigid::new(state, self.setup.origin)?,
            step,
            scratch,
        )?;
        self.memory = memory;
        self.aboard.iter_mut().zip(&scratch.aboard).for_each(|(water, next)| *water = *next);
        let wrench = |term: Six| Wrench { force: lower(term.linear), torque: lower(term.angular) };
        Ok(Forces {
            total: wrench(terms.total),
            buoyancy: wrench(terms.buoyancy),
            pressure_drag: wrench(terms.pressure_drag),
            skin_friction: wrench(terms.skin_friction),
            linear_drag: wrench(terms.linear_drag),
            wave_damping: wrench(terms.wave_damping),
            added_mass: wrench(terms.added_mass),
            water_aboard: wrench(terms.water_aboard),
            acceleration: lower(terms.acceleration.linear),
            angular_acceleration: lower(terms.acceleration.angular),
            submerged_fraction: terms.fraction,
            center_of_buoyancy: terms.center_of_buoyancy.map(lower),
        })
    }

    /// [`Self::step`] for many bodies, on rayon's threads with the `parallel` feature. The results are the
    /// same bits for any number of threads. A body whose state is `None` is left out, and keeps its last result.
    pub fn step_all(bodies: &mut [impl AsMut<Slot<D>> + Send], water: &Water, step: Step) {
        let work = |chunk: &mut [_]| {
            with_scratch(|scratch| {
                for Slot { floater, state, result } in chunk.iter_mut().map(AsMut::as_mut) {
                    if let Some(state) = state {
                        *result = floater.step_with(water, state, step, scratch);
                    }
                }
            });
        };
        // Handing out fewer bodies than this costs more than it saves.
        #[cfg(feature = "parallel")]
        if bodies.len() > 64 {
            use rayon::prelude::*;
            return bodies.par_chunks_mut(32).for_each(work);
        }
        work(bodies);
    }
}

/// One body of a batch: see [`Floater::step_all`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot<D: Dimension> {
    /// Its shape and memory.
    pub floater: Floater<D>,
    /// To be set before each step.
    pub state: Option<BodyState<D>>,
    /// Set by each step. One body's error does not touch the others.
    pub result: Result<Forces<D>, Error>,
}

impl<D: Dimension> Slot<D> {
    /// With no state and no force yet.
    pub fn new(floater: Floater<D>) -> Self {
        Self { floater, state: None, result: Ok(Forces::default()) }
    }
}

impl<D: Dimension> AsMut<Self> for Slot<D> {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// Taken and put back, so that a height function may itself step a body.
fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let result = work(&mut scratch);
    SCRATCH.set(Some(scratch));
    result
}

impl<D: Dimension> std::fmt::Debug for Floater<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Floater")
            .field("shape", &self.shape)
            .field("resistance", &self.setup.resistance)
            .finish_non_exhaustive()
    }
}
