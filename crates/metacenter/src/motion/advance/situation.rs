//! A body at the pose where the step takes its forces: theory.md, equation 2. Axes are the body's there, and
//! velocities are those in the drifting water.

use super::body::Body;
use super::memory::Memory;
use crate::hull::{Passage, Proportions, Survey, Surveyed, Wetted, is_outgrown};
use crate::law::added_mass::Entrained;
use crate::law::buoyancy::Afloat;
use crate::law::layer::Layer;
use crate::law::pressure_drag::Stream;
use crate::law::strip::SHARPEST;
use crate::law::{Factors, Immersed, Section, Waterline};
use crate::math::{Matrix3, Matrix6, Quaternion, Real, Spatial, Vector};
use crate::step::{Step, implicitness};
use crate::water::{Surface, Water};
use glam::DVec3;

pub(crate) struct Situation<'a, R: Real> {
    pub body: &'a Body<R>,
    pub shape: &'a Proportions<R>,
    pub memory: &'a Memory<R>,
    pub water: &'a Water,
    pub step: Step,
    /// From the body's axes to the world's, in which the centre of gravity is at `center`.
    pub rotation: Matrix3<R>,
    pub center: Vector<R>,
    /// The mean surface, and the depth of the centre of gravity under it.
    pub waterline: Waterline<R>,
    pub depth: R,
    /// Whether the body cannot touch the water during the step.
    pub is_clear: R::Mask,
    pub velocity: Spatial<R>,
}

impl<'a, R: Real> Situation<'a, R> {
    /// `pool` is the water that the body is in, if there is any. Positions are relative to `origin`.
    #[inline(always)]
    pub fn new(
        body: &'a Body<R>,
        shape: &'a Proportions<R>,
        memory: &'a Memory<R>,
        (world, pool): (&'a Water, Option<&'a Water>),
        origin: DVec3,
        step: Step,
    ) -> Self {
        let (water, Spatial { linear, angular }) = (pool.unwrap_or(world), body.velocity);
        let (mut rotation, center) = (body.rotation, body.center + linear * step.lead());
        if step.lead() != 0.0 {
            rotation = Quaternion::of_turn(step.lead_turn(angular)).after(body.turn).matrix();
        }
        let (up, height) = if water.is_z_up() {
            (rotation.transposed().z, center.z)
        } else {
            (rotation.transposed().y, center.y)
        };
        let depth = if pool.is_some() {
            -height + (water.level - water.to_y_up(origin).y)
        } else {
            body.radius * -1e6
        };
        let crest = match &water.surface {
            Surface::Flat => 0.0,
            Surface::Waves(train) => train.crest,
            Surface::Field(_) => f64::INFINITY,
        };
        let travel =
            (linear.abs().sum() + body.acceleration(body.known).linear.abs().sum() * step.dt) * step.dt;
        let is_clear =
            if pool.is_some() { (-depth).is_above(body.radius + travel + crest) } else { depth.every_lane() };
        let drifting = Spatial { linear: linear - Vector::splat(depth, &water.current.into()), angular };
        let waterline = Waterline { up, level: depth + up.dot(body.center_of_gravity) };
        Self {
            body,
            shape,
            memory,
            water,
            step,
            rotation,
            center,
            waterline,
            depth,
            is_clear,
            velocity: drifting.turned_back(&rotation),
        }
    }

    /// Whether the surface can feed energy to the body.
    #[inline(always)]
    pub fn is_stirred(&self) -> R::Mask {
        let reach = match &self.water.surface {
            Surface::Flat => f64::NEG_INFINITY,
            Surface::Waves(train) => train.reach + train.crest,
            Surface::Field(_) => f64::INFINITY,
        };
        !self.is_clear & (self.depth - self.body.radius).is_below(reach)
    }

    /// Whether the form of a body with no load, which was found at this volume, has to be found again.
    #[inline(always)]
    pub fn has_outgrown(&self, known_volume: R) -> R::Mask {
        let volume = self.body.mass.mass / self.depth.splat(self.water.fluid.density());
        !self.is_clear & is_outgrown(known_volume, volume.min(self.shape.volume), self.shape.volume)
    }

    /// The force that contacts, joints and the like exerted in the last step, in the world's axes: equation 5.
    #[inline(always)]
    pub fn unknown_force(&self) -> Spatial<R> {
        self.body.force((self.body.velocity - self.memory.free) * self.memory.per_second)
    }

    #[inline(always)]
    pub fn afloat<H>(&self, hull: &'a H, waterline: Waterline<R>, strength: R) -> Afloat<'a, R, H> {
        let (center_of_gravity, radius) = (self.body.center_of_gravity, self.body.radius);
        let specific_weight = strength * (self.water.fluid.density() * self.water.gravity);
        Afloat { hull, waterline, center_of_gravity, radius, specific_weight, turns: true }
    }

    /// The volume under the true surface, and its moment about the centre of gravity.
    #[inline(always)]
    pub fn displaced(&self, section: &Section<R>, survey: Option<&Survey<R>>) -> (R, Vector<R>) {
        let (volume, moment) = match survey {
            Some(survey) => (section.volume + survey.extra_volume, section.moment + survey.extra_moment),
            None => (section.volume, section.moment),
        };
        (volume.max(0.0).min(self.shape.volume), moment)
    }

    /// The path through the water since the body last turned back, in the world's axes.
    #[inline(always)]
    pub fn run(&self, surface: Spatial<R>) -> Vector<R> {
        self.memory.run_after(
            self.rotation.times(self.velocity.linear - surface.linear),
            self.step.dt,
            self.shape.size(),
        )
    }

    /// For a body that has this velocity through the water.
    #[inline(always)]
    pub fn passage(
        &self,
        (waterline, section): (Waterline<R>, &Section<R>),
        velocity: Spatial<R>,
        run: Vector<R>,
        fraction: R,
    ) -> Passage<R> {
        let (variance, breadths) =
            (self.shape.covariance.along(velocity.linear).max(0.0), run.length() / self.shape.breadth);
        let stream = Stream::new(velocity.linear, variance, breadths, fraction);
        Passage {
            waterline,
            center_of_gravity: self.body.center_of_gravity,
            velocity,
            stream,
            layer: Layer::of(section, self.shape.thickness),
            sharpest: self.shape.size() * SHARPEST,
        }
    }

    /// What the laws are told, for water at rest. Its momentum is left for [`Self::carry_momentum`].
    #[inline(always)]
    pub fn immersed(
        &self,
        up: Vector<R>,
        section: Section<R>,
        wetted: &Wetted<R>,
        factors: Factors<R>,
    ) -> Immersed<R> {
        let density = self.water.fluid.density();
        Immersed {
            density,
            gravity: self.water.gravity,
            factors,
            velocity: self.velocity,
            inertia: self.body.mass.inertia,
            size: self.shape.size(),
            thickness: self.shape.thickness,
            up,
            section,
            flow: None,
            surface_velocity: None,
            wetted_surface: wetted.surface,
            pressure: wetted.pressure,
            push: None,
            heave_volume: wetted.added_volume.linear.along(up),
            added_mass: wetted.added_volume * (factors.added_mass * density),
            momentum_rate: Spatial::zero(self.depth),
            per_second: self.step.dt.recip(),
        }
    }

    /// The same, with the water as it was sampled at each panel. The coefficients of drag are found at `velocity`.
    #[inline(always)]
    pub fn immersed_in_waves(
        &self,
        surveyed: Surveyed<R>,
        section: Section<R>,
        (velocity, run, fraction): (Spatial<R>, Vector<R>, R),
        factors: Factors<R>,
        wanted: R::Mask,
    ) -> Immersed<R> {
        let Survey { waterline, mean_flow, .. } = *surveyed.survey;
        let through =
            self.passage((waterline, &section), velocity - Spatial::along(mean_flow), run, fraction);
        let (wetted, push, flow) =
            surveyed.wetted(&Passage { velocity, ..through }, self.shape.size(), wanted);
        Immersed {
            push: Some(push),
            flow: Some(flow),
            ..self.immersed(waterline.up, section, &wetted, factors)
        }
    }

    /// The part of the waves' pressure that the fitted plane leaves out. It is explicit, so a body too stiff for that
    /// rides the plane alone. Rocking is about three times as stiff as heave.
    #[inline(always)]
    pub fn wave_remainder(&self, survey: &Survey<R>, added_mass: &Matrix6<R>) -> Spatial<R> {
        let weight = self.water.fluid.density() * self.water.gravity;
        let heaving = self.body.mass.mass + added_mass.linear.along(self.waterline.up);
        let stiffness = survey.shadow / heaving * (3.0 * weight * self.step.dt * self.step.dt);
        survey.remainder * (implicitness(stiffness).complement() * weight)
    }

    /// Hands the momentum of the last step's added mass on to this step's.
    #[inline(always)]
    pub fn carry_momentum(&self, wet: &mut Immersed<R>) {
        let before = Entrained {
            velocity: self.memory.entrained.velocity.turned_back(&self.rotation),
            ..self.memory.entrained
        };
        let momentum =
            before.momentum_in(&wet.added_mass, self.velocity.angular * self.step.dt, self.waterline.up);
        wet.momentum_rate = momentum * wet.per_second;
    }

    /// The added mass after the velocity has changed by this much, in the world's axes.
    #[inline(always)]
    pub fn entrained(&self, wet: &Immersed<R>, change: Spatial<R>) -> Entrained<R> {
        let entrained =
            Entrained::new(&wet.added_mass, wet.through_water(self.velocity + change), self.waterline.up);
        Entrained { velocity: entrained.velocity.turned(&self.rotation), ..entrained }
    }

    /// The size of the energies of buoyancy, which their rounding goes with.
    #[inline(always)]
    pub fn energy_scale(&self, volume: R) -> R {
        volume * self.body.radius * (self.water.fluid.density() * self.water.gravity)
    }

    /// In the world, for a displaced volume with this moment about the centre of gravity.
    #[inline(always)]
    pub fn center_of_buoyancy(&self, volume: R, moment: Vector<R>) -> Vector<R> {
        self.body.center
            + self.body.rotation.times((moment * volume.recip()).no_longer_than(self.body.radius))
    }

    /// What a body remembers after a step out of the water, in which it gets this force.
    #[inline(always)]
    pub fn memory_after(&self, force: Spatial<R>, unknown: Spatial<R>) -> Memory<R> {
        let free = self.body.velocity + self.body.acceleration(self.body.known + force) * self.step.dt;
        let per_second = self.depth.splat(self.step.dt.recip());
        Memory { budget: self.memory.budget, per_second, free, unknown, ..Memory::zero(self.depth) }
    }
}
