use super::advance::{Core, Rig, Solved, check_fittings, step_alone, with_scratch};
use super::fittings::{Fittings, Leak};
use super::forces::Forces;
use super::model::Model;
use super::resistance::Resistance;
use super::state::BodyState;
use crate::dimension::Dimension;
use crate::error::{Error, require};
use crate::hull::Hull;
use crate::law::flooding::Aboard;
use crate::shape::cut::Below;
use crate::shape::drawing::{polygons_of, segments_across};
use crate::shape::geometry::Geometry;
use crate::shape::hollow::Cavity;
use crate::shape::liquid::{Held, VOLUME_TOLERANCE};
use crate::shape::{Liquid, Plane, Shape};
use crate::stability::Body;
use crate::step::Step;
use crate::water::{Fluid, Water};
use crate::wave_model::WaveModel;
use glam::DVec3;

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
///     state.velocity[1] += (forces.total.force[1] / state.mass_properties.mass - 9.81) * dt;
///     state.position[1] += state.velocity[1] * dt;
/// }
/// assert!((state.position[1] + 0.06).abs() < 1e-3);
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone)]
pub struct Floater<D: Dimension> {
    pub(super) shape: Shape<D>,
    pub(super) core: Core,
}

impl<D: Dimension> Floater<D> {
    /// In the exact model, with resistance from the shape. Floaters of one shape share what is worked
    /// out about it.
    pub fn new(shape: Shape<D>) -> Result<Self, Error> {
        let size = shape.cavities().dry.size();
        // Panels hold the fifth power of a length in `f32`.
        require((1e-5..=1e5).contains(&size), "the size of a moving body", size, "between 1e-5 m and 1e5 m")?;
        Ok(Self { core: Core::new(Hull::of(&shape)), shape })
    }

    /// With another shape, and the same model, resistance, liquids, fittings and memory. It keeps a wave model only if that is the
    /// new shape's too, and otherwise goes back to the estimate.
    pub fn with_shape(self, shape: Shape<D>) -> Result<Self, Error> {
        let (mut floater, water) = (Self::new(shape)?, self.water_aboard());
        let Core { hull, mut aboard, loaded, strip_masses, .. } = floater.core;
        // The water of a leak that has been patched stays where it was, if the new shape has the same hollows.
        let counts = |hull: &Hull| (hull.hollows.holds().len(), hull.hollows.floodable().count());
        if self.core.aboard.len() > aboard.len() && counts(&hull) == counts(&self.core.hull) {
            let kept = |(water, cavity): (&Aboard, &Cavity)| {
                Aboard::holding(water.volume.min(cavity.geometry.bulk.volume))
            };
            aboard = self.core.aboard.iter().zip(hull.hollows.floodable()).map(kept).collect();
        }
        floater.core = Core { hull, aboard, loaded, strip_masses, ..self.core };
        let moved = |held: &Held| Held {
            offset: held.offset + self.shape.origin() - floater.shape.origin(),
            ..held.clone()
        };
        floater.core.liquids = floater.core.liquids.map(|liquids| liquids.iter().map(moved).collect());
        floater.core.solved.take_if(|solved| solved.model.check_shape(&floater.shape).is_err());
        floater.core.solved.iter_mut().for_each(|solved| solved.move_to(&floater.core.hull));
        floater.set_water_aboard(water)?;
        Ok(floater)
    }

    /// In another model, with that model's resistance unless one has been set. Only the exact model keeps a wave
    /// model.
    pub fn with_model(mut self, model: Model<D>) -> Self {
        if !self.core.has_own_resistance {
            self.core.resistance =
                if matches!(model, Model::Exact) { Resistance::SHAPE } else { Resistance::linear(2.0) };
        }
        self.core.solved.take_if(|_| !matches!(model, Model::Exact));
        self.core.turns = !matches!(model, Model::Vertical);
        self.core.probes = if let Model::Probes(probes) = model { Some(probes.set) } else { None };
        self
    }

    /// With this resistance, whatever the model. Its factors scale a wave model as they do the estimate:
    /// `added_mass` scales the added mass and diffraction, and `wave_damping` the memory and the viscous damping. So
    /// [`Resistance::NONE`] leaves buoyancy alone.
    pub fn with_resistance(mut self, resistance: Resistance) -> Result<Self, Error> {
        (self.core.resistance, self.core.has_own_resistance) = (resistance.checked()?, true);
        Ok(self)
    }

    /// With solved added mass, wave damping and diffraction in place of the estimate. `body` and `fluid` say how it
    /// floats at rest, and are used only to check the model.
    ///
    /// It refuses a model that was solved for another shape, at another draft or at another rest pose, and a floater
    /// in the probe or the vertical model. The fluid, gravity and the height of G are free, and so is the mass once
    /// the body is moving. The estimate takes over smoothly between 20° and 40° from the rest, as the body sinks,
    /// and as its mass goes from 1.5 to 3 times the solved one, or from 2/3 to 1/3 of it.
    pub fn with_wave_model(mut self, model: &WaveModel, body: &Body<D>, fluid: Fluid) -> Result<Self, Error> {
        if !self.core.turns || self.core.probes.is_some() {
            let reason =
                "a wave model needs the exact model of buoyancy, and not the probe or the vertical model";
            return Err(Error::Inconsistent { reason });
        }
        model.check_shape(&self.shape)?;
        model.check_body(body, fluid)?;
        self.core.solved = Some(Box::new(Solved::new(model.clone(), &self.core.hull)));
        Ok(self)
    }

    /// With these liquids in its compartments, in place of any that it had. Each is a weight that runs to the low
    /// side. Leave their mass out of the body's: the step adds their weight and their inertia to its force.
    pub fn with_liquids(mut self, liquids: &[Liquid<D>]) -> Result<Self, Error> {
        let held = liquids.iter().map(|liquid| liquid.held_in(&self.shape));
        self.core.liquids = Some(held.collect::<Result<_, _>>()?).filter(|_| !liquids.is_empty());
        Ok(self)
    }

    /// With these fittings, in place of any that it had. A bad one is refused by name.
    pub fn with_fittings(mut self, fittings: Fittings) -> Result<Self, Error> {
        check_fittings(&fittings, &self.core.hull)?;
        self.core.rig = (fittings != *Fittings::NONE).then(|| Box::new(Rig { fittings, ..Rig::default() }));
        Ok(self)
    }

    /// Its fittings, with their forces in the last step.
    pub fn fittings(&self) -> &Fittings {
        self.core.fittings()
    }

    /// The same, to change. The next step refuses a bad one by name.
    pub fn fittings_mut(&mut self) -> &mut Fittings {
        &mut self.core.rig.get_or_insert_default().fittings
    }

    /// The wave model that it steps with, if it has one.
    pub fn wave_model(&self) -> Option<&WaveModel> {
        self.core.solved.as_ref().map(|solved| &solved.model)
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape<D> {
        &self.shape
    }

    /// The water that has come in over its rims and through its leaks, in m³.
    pub fn water_aboard(&self) -> f64 {
        self.core.aboard.iter().fold(0.0, |sum, water| sum + water.volume)
    }

    /// The surface of the water aboard each hollow, and then of each liquid, when `up` points at the sky. Each is given
    /// as [`Shape::waterline_segments`] gives the sea's, in the shape's axes. A dry hollow has no segments.
    pub fn waterlines_aboard(&self, up: D::Vector) -> Result<Vec<Vec<[D::Vector; 2]>>, Error> {
        let (up, origin, mut all) = (Plane::<D>::new(up, 0.0)?.below.up, self.shape.origin(), Vec::new());
        let across = |space: &Geometry, surface: Below, offset: DVec3| {
            segments_across::<D>(&mut space.parts.iter().flat_map(polygons_of), &surface, origin + offset)
        };
        for (cavity, water) in self.core.hull.hollows.floodable().zip(&self.core.aboard) {
            let surface = water.level(cavity, up).0;
            all.push(surface.map_or(Vec::new(), |surface| across(&cavity.geometry, surface, DVec3::ZERO)));
        }
        for held in self.core.liquids.as_deref().unwrap_or_default() {
            all.push(across(
                &held.space,
                held.level(up, None, VOLUME_TOLERANCE).0.about(held.offset),
                held.offset,
            ));
        }
        Ok(all)
    }

    /// Bails it out, or pours water in, until it has this many m³ aboard or is full. Each hollow gives up the
    /// same share of its water, or fills the same share of its room. A sealed one is filled only if it has a leak.
    pub fn set_water_aboard(&mut self, volume: f64) -> Result<(), Error> {
        require(volume >= 0.0, "the water aboard", volume, "zero or more")?;
        let (Fittings { leaks, floodable, .. }, hull) = (self.core.fittings(), &self.core.hull);
        let nearest = |leak: &Leak| hull.hollows.nearest(DVec3::from(leak.at) - hull.middle, *floodable);
        let room = |(index, cavity): (usize, &Cavity)| {
            let is_open = !cavity.rim.is_empty() || leaks.iter().any(|leak| nearest(leak) == Some(index));
            let held = self.core.aboard.get(index).map_or(0.0, |water| water.volume);
            if is_open { cavity.geometry.bulk.volume } else { held }
        };
        let capacities: Vec<f64> = hull.hollows.floodable().enumerate().map(room).collect();
        let (now, most) = (self.water_aboard(), capacities.iter().sum::<f64>());
        let count = capacities.iter().rposition(|&capacity| capacity > 0.0).map_or(0, |last| last + 1);
        self.core.aboard.resize(count, Aboard::default());
        for (water, capacity) in self.core.aboard.iter_mut().zip(capacities) {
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
        self.core.memory.forget_contacts();
    }

    /// The force to hold on the body during this step, so that it ends with the right velocity. Call it
    /// once for each step that the engine takes. An error leaves the floater as it was.
    pub fn step(&mut self, water: &Water, state: &BodyState<D>, step: Step) -> Result<Forces<D>, Error> {
        check_axes::<D>(water)?;
        let water = water.at(step.time);
        with_scratch(|scratch| step_alone(&mut self.core, &state.to_dimension(), &water, step, scratch))
            .map(Forces::to_dimension)
    }
}

pub(super) fn check_axes<D: Dimension>(water: &Water) -> Result<(), Error> {
    if D::PLANAR && water.is_z_up() {
        Err(Error::Inconsistent { reason: "a 2D world has y up" })
    } else {
        Ok(())
    }
}

impl<D: Dimension> std::fmt::Debug for Floater<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Floater")
            .field("shape", &self.shape)
            .field("resistance", &self.core.resistance)
            .finish_non_exhaustive()
    }
}
