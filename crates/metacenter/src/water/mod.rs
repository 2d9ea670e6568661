//! Fluids, their surfaces, currents and pools.

mod blend;
mod fluid;
mod grid;
mod height_field;
mod sample;
pub(crate) mod sampler;
mod sea;
mod wave;
pub(crate) mod wave_lanes;
pub(crate) mod wave_train;

pub use fluid::{AIR_DENSITY, DENSITIES, Fluid};
pub use height_field::HeightField;
pub use sample::WaterSample;
pub use sea::{SeaState, Spectrum};
pub use wave::Wave;

use crate::dimension::{Embed, lift};
use crate::error::{Error, finite, finite_vector, length, positive, require};
use crate::math::{Real, Vector};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::sync::Arc;
use wave::Dispersion;
use wave_train::WaveTrain;

/// The water of a world, in 2D or 3D. A clone is cheap.
///
/// ```
/// use metacenter::{Fluid, SeaState, Water};
///
/// let water = Water::new(Fluid::SEA_WATER).with_sea(SeaState::new(1.5, 6.0)?)?.with_current([0.3, 0.0, 0.0])?;
/// let here = water.sample([10.0, -2.0, 4.0], 60.0)?.unwrap();
/// assert!(here.depth > 0.0 && here.pressure > 0.0);
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone)]
pub struct Water {
    pub(crate) fluid: Fluid,
    pub(crate) level: f64,
    pub(crate) gravity: f64,
    pub(crate) current: DVec3,
    pub(crate) surface: Surface,
    pub(crate) wind: Option<Wind>,
    /// The height at which anchor lines lie.
    pub(crate) floor: f64,
    z_up: bool,
    depth: f64,
    ramp: f64,
    regular: Arc<[Wave]>,
    sea: Option<SeaState>,
    pools: Arc<[Pool]>,
    /// Whether there is water outside the pools.
    open: bool,
    /// The water that this one takes over from, if it does. Only [`Self::at`] looks at it.
    blend: Option<Arc<Blend>>,
}

/// A change of weather.
struct Blend {
    earlier: Water,
    start: f64,
    seconds: f64,
}

#[derive(Clone)]
pub(crate) enum Surface {
    Flat,
    Waves(Arc<WaveTrain>),
    Field(HeightField),
}

#[derive(Clone, Copy)]
pub(crate) struct Wind {
    pub velocity: DVec3,
    pub density: f64,
}

#[derive(Clone)]
struct Pool {
    min: DVec3,
    max: DVec3,
    water: Water,
}

impl Default for Water {
    fn default() -> Self {
        Self::new(Fluid::FRESH_WATER)
    }
}

impl Water {
    /// Flat, still and endless, with its surface at y = 0, under a gravity of 9.81 m/s².
    pub fn new(fluid: Fluid) -> Self {
        Self {
            fluid,
            level: 0.0,
            gravity: 9.81,
            current: DVec3::ZERO,
            surface: Surface::Flat,
            wind: None,
            floor: f64::NEG_INFINITY,
            z_up: false,
            depth: f64::INFINITY,
            ramp: 0.0,
            regular: Arc::new([]),
            sea: None,
            pools: Arc::new([]),
            open: true,
            blend: None,
        }
    }

    /// Dry land, to add pools to.
    pub fn pools_only() -> Self {
        Self { open: false, ..Self::default() }
    }

    /// With its mean surface at this height.
    pub fn with_level(self, level: f64) -> Result<Self, Error> {
        Ok(Self { level: finite("the water's level", level)?, ..self })
    }

    /// Flowing at this velocity, which carries the waves along.
    pub fn with_current(self, velocity: impl Embed<[f64; 3]> + AsRef<[f64]>) -> Result<Self, Error> {
        Ok(Self { current: finite_vector("the current", lift(velocity))?, ..self })
    }

    /// With air of this density, such as [`AIR_DENSITY`], moving at this velocity over it and its pools. The
    /// air drags on the dry part of every body and fills sails. By default there is none.
    pub fn with_wind(
        self,
        velocity: impl Embed<[f64; 3]> + AsRef<[f64]>,
        density: f64,
    ) -> Result<Self, Error> {
        let (velocity, density) =
            (finite_vector("the wind", lift(velocity))?, positive("the air's density", density)?);
        Ok(Self { wind: Some(Wind { velocity, density }), ..self })
    }

    /// With a level bottom at this height, on which the slack of [lines](crate::Line) that are anchored there lies.
    /// Bodies meet it only if their engine has a floor too.
    pub fn with_floor(self, height: f64) -> Result<Self, Error> {
        Ok(Self { floor: finite("the floor's height", height)?, ..self })
    }

    /// Under this gravity, in m/s², and so are its pools.
    pub fn with_gravity(self, gravity: f64) -> Result<Self, Error> {
        let gravity =
            require((1e-6..=1e6).contains(&gravity), "gravity", gravity, "between 1e-6 and 1e6 m/s²")?;
        Self { gravity, ..self }.rebuilt()
    }

    /// In a world where z is up (or, with `false`, y), and so are its pools.
    pub fn with_z_up(self, z_up: bool) -> Result<Self, Error> {
        Self { z_up, ..self }.rebuilt()
    }

    /// This deep, which slows long waves and flattens their orbits. It is no floor for bodies.
    pub fn with_depth(self, depth: f64) -> Result<Self, Error> {
        Self { depth: length("the water's depth", depth)?, ..self }.rebuilt()
    }

    /// With these regular waves, on top of any random sea, and in place of any height field.
    pub fn with_waves(self, waves: &[Wave]) -> Result<Self, Error> {
        Self { regular: waves.into(), surface: Surface::Flat, ..self }.rebuilt()
    }

    /// With this random sea, on top of any regular waves, and in place of any height field.
    pub fn with_sea(self, sea: SeaState) -> Result<Self, Error> {
        Self { sea: Some(sea), surface: Surface::Flat, ..self }.rebuilt()
    }

    /// With waves that grow from nothing at time 0 to their full height after this many seconds, as
    /// (1 − cos(π·t / seconds)) / 2, so that a body at rest is not jolted. It is 0 by default, for no ramp. It applies
    /// to its pools, except one that is added later with a ramp of its own, and not to a height field.
    pub fn with_ramp(self, seconds: f64) -> Result<Self, Error> {
        let ramp = require((0.0..=1e12).contains(&seconds), "the ramp", seconds, "between 0 and 1e12 s")?;
        let ramped = |pool: &Pool| Ok(Pool { water: pool.water.clone().with_ramp(ramp)?, ..*pool });
        Self { ramp, pools: self.pools.iter().map(ramped).collect::<Result<_, Error>>()?, ..self }.rebuilt()
    }

    /// With a surface of your own, in place of any waves and any blend.
    pub fn with_height_field(self, field: HeightField) -> Self {
        Self { surface: Surface::Field(field), regular: Arc::new([]), sea: None, blend: None, ..self }
    }

    /// With other water inside the box from `min` to `max`. A body is in the first pool whose box holds
    /// its centre of gravity, so let the box reach well above the pool's surface.
    ///
    /// ```
    /// use metacenter::Water;
    ///
    /// let cistern = Water::default().with_level(10.0)?;
    /// let water = Water::default().with_pool([0.0, 8.0, 0.0], [4.0, 15.0, 4.0], cistern)?;
    /// assert_eq!(water.sample([2.0, 9.0, 2.0], 0.0)?.map(|here| here.depth), Some(1.0));
    /// # Ok::<(), metacenter::Error>(())
    /// ```
    pub fn with_pool<V: Embed<[f64; 3]> + AsRef<[f64]>>(
        self,
        min: V,
        max: V,
        water: Self,
    ) -> Result<Self, Error> {
        let (min, max) = (lift(min), lift(max));
        if !min.cmple(max).all() {
            return Err(Error::Inconsistent {
                reason: "a pool's least corner must not lie beyond its greatest",
            });
        }
        let water = if water.ramp == 0.0 && self.ramp > 0.0 { water.with_ramp(self.ramp)? } else { water };
        let water = Self { gravity: self.gravity, z_up: self.z_up, ..water }.rebuilt()?;
        Ok(Self { pools: self.pools.iter().cloned().chain([Pool { min, max, water }]).collect(), ..self })
    }

    fn rebuilt(mut self) -> Result<Self, Error> {
        let adopted =
            |other: &Self| Self { gravity: self.gravity, z_up: self.z_up, ..other.clone() }.rebuilt();
        let pool = |pool: &Pool| Ok(Pool { water: adopted(&pool.water)?, ..*pool });
        self.pools = self.pools.iter().map(pool).collect::<Result<_, Error>>()?;
        if let Some(blend) = &self.blend {
            self.blend = Some(Arc::new(Blend { earlier: adopted(&blend.earlier)?, ..**blend }));
        }
        if !matches!(self.surface, Surface::Field(_)) {
            let random = self.sea.map(|sea| sea.waves(self.dispersion())).transpose()?.unwrap_or_default();
            let train = WaveTrain::new(
                [&self.regular[..], &random].concat(),
                self.dispersion(),
                self.horizontal_signs().y,
                self.ramp,
            )?;
            self.surface =
                if train.components.is_empty() { Surface::Flat } else { Surface::Waves(Arc::new(train)) };
        }
        Ok(self)
    }

    fn dispersion(&self) -> Dispersion {
        Dispersion { gravity: self.gravity, depth: self.depth }
    }

    /// The fluid outside any pool.
    pub fn fluid(&self) -> Fluid {
        self.fluid
    }

    /// The height of the mean surface outside any pool.
    pub fn level(&self) -> f64 {
        self.level
    }

    /// In m/s².
    pub fn gravity(&self) -> f64 {
        self.gravity
    }

    /// The seconds over which its waves grow; 0 if they do not. A renderer has to scale [`Self::waves`] likewise.
    pub fn ramp(&self) -> f64 {
        self.ramp
    }

    /// In metres. It is infinite unless it has been [given](Self::with_depth).
    pub fn depth(&self) -> f64 {
        self.depth
    }

    /// In m/s. In 2D, z is 0.
    #[doc(hidden)]
    pub fn current(&self) -> [f64; 3] {
        self.current.into()
    }

    /// The air's velocity and density, if there is any.
    #[doc(hidden)]
    pub fn wind(&self) -> Option<([f64; 3], f64)> {
        self.wind.map(|wind| (wind.velocity.into(), wind.density))
    }

    /// The strength of an engine's gravity and whether z is up, unless it points along neither −y nor −z.
    #[doc(hidden)]
    pub fn vertical(gravity: [f64; 3]) -> Option<(f64, bool)> {
        let gravity = DVec3::from(gravity);
        let strength = -gravity.y.min(gravity.z);
        (strength > 0.0 && gravity.length() <= strength * (1.0 + 1e-9))
            .then_some((strength, gravity.z < gravity.y))
    }

    /// Whether z is up, and not y.
    pub fn is_z_up(&self) -> bool {
        self.z_up
    }

    /// Every wave, those of the random sea included: what a renderer needs to draw the same surface.
    pub fn waves(&self) -> &[Wave] {
        if let Surface::Waves(train) = &self.surface { &train.waves } else { &[] }
    }

    /// The waves, frozen at this time: each is as far grown as the ramp and any blend have it, and has the phase that it then has
    /// at the origin. A shader that is given these needs no clock, and loses no digits to one.
    pub fn waves_at(&self, time: f64) -> Vec<Wave> {
        let now = self.at(time);
        now.waves().iter().map(|wave| wave.frozen(now.growth(time), now.turned(wave, time))).collect()
    }

    fn growth(&self, time: f64) -> f64 {
        if let Surface::Waves(train) = &self.surface { train.growth(time) } else { 1.0 }
    }

    /// How far a wave's phase at the origin has fallen by this time.
    fn turned(&self, wave: &Wave, time: f64) -> f64 {
        let drift = self.to_y_up(self.current).xz() * self.horizontal_signs() * time;
        self.angular_frequency(wave) * time + wave.number() * wave.heading().dot(drift)
    }

    /// The ω of a wave in this water, in rad/s, as seen when drifting with the current.
    pub fn angular_frequency(&self, wave: &Wave) -> f64 {
        self.dispersion().frequency(wave.number())
    }

    /// Whether the surface at `point` is flat, so that a body at rest there can stay at rest.
    #[doc(hidden)]
    pub(crate) fn is_flat_at(&self, point: impl Embed<[f64; 3]>) -> bool {
        self.holding(lift(point)).is_none_or(|water| matches!(water.surface, Surface::Flat))
    }

    #[inline(always)]
    pub(crate) fn is_endless(&self) -> bool {
        self.open && self.pools.is_empty()
    }

    /// The same fluid lying flat in a boat's hollow, at this level and moving with the boat; with `None`, no water.
    pub(crate) fn aboard(&self, surface: Option<(f64, DVec3)>) -> Self {
        let (level, current) = surface.unwrap_or_default();
        let (regular, pools) = Default::default();
        Self {
            level,
            current,
            surface: Surface::Flat,
            wind: None,
            regular,
            sea: None,
            pools,
            open: surface.is_some(),
            blend: None,
            ..*self
        }
    }

    #[inline]
    pub(crate) fn holding(&self, point: DVec3) -> Option<&Self> {
        match self.pools.iter().find(|pool| point.cmpge(pool.min).all() && point.cmple(pool.max).all()) {
            Some(pool) => pool.water.holding(point),
            None => self.open.then_some(self),
        }
    }

    /// [`Self::to_y_up`], for lanes.
    #[inline(always)]
    pub(crate) fn lanes_to_y_up<R: Real>(&self, world: Vector<R>) -> Vector<R> {
        if self.z_up { Vector::new(world.x, world.z, -world.y) } else { world }
    }

    #[inline]
    pub(crate) fn to_y_up(&self, world: DVec3) -> DVec3 {
        if self.z_up { DVec3::new(world.x, world.z, -world.y) } else { world }
    }

    #[inline]
    pub(crate) fn to_world(&self, y_up: DVec3) -> DVec3 {
        if self.z_up { DVec3::new(y_up.x, -y_up.z, y_up.y) } else { y_up }
    }

    /// Turns the y-up frame's x and z into the world's two horizontal coordinates, and back.
    pub(crate) fn horizontal_signs(&self) -> DVec2 {
        DVec2::new(1.0, if self.z_up { -1.0 } else { 1.0 })
    }
}

impl std::fmt::Debug for Water {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Water");
        fields
            .field("fluid", &self.fluid)
            .field("level", &self.level)
            .field("waves", &self.waves().len())
            .finish_non_exhaustive()
    }
}
