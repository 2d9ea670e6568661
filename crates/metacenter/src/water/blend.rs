//! Weather that changes. At each moment of a blend the water is an ordinary one, so no law knows of it.

use super::wave_train::MAX_WAVES;
use super::{Blend, Fluid, Pool, Surface, Water, Wave, Wind};
use crate::error::{Error, finite, require};
use crate::math::order::sort_by_number;
use std::borrow::Cow;
use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

impl Water {
    /// A water that changes smoothly from this one to `next` in the `seconds` after the time `start`. The waves, the level, the
    /// fluid, the current and the wind all blend, and the surface never jumps. From the end on it is exactly `next`.
    ///
    /// Both sets of waves are there while it lasts. Past 256 in all, the lowest are left out. The pools are those
    /// of `next` throughout, and a height field is refused.
    ///
    /// ```
    /// use metacenter::{SeaState, Water};
    ///
    /// let (calm, storm) = (Water::default(), Water::default().with_sea(SeaState::new(3.0, 8.0)?)?);
    /// let rising = calm.blend_to(storm.clone(), 600.0, 30.0)?;
    /// assert_eq!(rising.sample([0.0; 3], 600.0)?, calm.sample([0.0; 3], 600.0)?);
    /// assert_eq!(rising.sample([0.0; 3], 630.0)?, storm.sample([0.0; 3], 630.0)?);
    /// # Ok::<(), metacenter::Error>(())
    /// ```
    pub fn blend_to(&self, next: Self, start: f64, seconds: f64) -> Result<Self, Error> {
        let start = finite("the start of a blend", start)?;
        require(
            seconds > 0.0 && seconds <= 1e12,
            "the length of a blend",
            seconds,
            "above 0 and at most 1e12 s",
        )?;
        if [self, &next].iter().any(|water| matches!(water.surface, Surface::Field(_))) {
            let reason = "a height field cannot be blended: change its own heights smoothly instead";
            return Err(Error::Inconsistent { reason });
        }
        // A blend that is under way stops where it has got to, so blends never pile up.
        let earlier = Self { blend: None, pools: Arc::new([]), ..self.at(start).into_owned() };
        Self { blend: Some(Arc::new(Blend { earlier, start, seconds })), ..next }.rebuilt()
    }

    /// Whether a blend, here or in a pool, has yet to end at this time.
    pub(crate) fn is_changing(&self, time: f64) -> bool {
        self.blend.as_ref().is_some_and(|blend| time < blend.start + blend.seconds)
            || self.pools.iter().any(|pool| pool.water.is_changing(time))
    }

    /// A water that does not change, and that is the same as this one at this time.
    #[doc(hidden)]
    #[inline]
    pub fn at(&self, time: f64) -> Cow<'_, Self> {
        if self.is_changing(time) { Cow::Owned(self.held_at(time)) } else { Cow::Borrowed(self) }
    }

    #[cold]
    fn held_at(&self, time: f64) -> Self {
        let mut now = match self.blend.as_deref().filter(|blend| time < blend.start + blend.seconds) {
            Some(blend) if time <= blend.start => blend.earlier.clone(),
            Some(blend) => blend.toward(self, time),
            None => self.clone(),
        };
        let held = |pool: &Pool| Pool { water: pool.water.at(time).into_owned(), ..*pool };
        (now.pools, now.open, now.floor, now.blend) =
            (self.pools.iter().map(held).collect(), self.open, self.floor, None);
        now
    }
}

impl Blend {
    fn toward(&self, later: &Water, time: f64) -> Water {
        let (earlier, passed) = (&self.earlier, (time - self.start) / self.seconds);
        let share = passed * passed * (3.0 - 2.0 * passed);
        let between = |from: f64, to: f64| from + (to - from) * share;
        let wind = |water: &Water, any: Wind| water.wind.unwrap_or(Wind { density: 0.0, ..any });
        let mut now = Water {
            fluid: Fluid::new(between(earlier.fluid.density(), later.fluid.density())).unwrap_or(later.fluid),
            level: between(earlier.level, later.level),
            current: earlier.current.lerp(later.current, share),
            wind: earlier.wind.or(later.wind).map(|any| {
                let (from, to) = (wind(earlier, any), wind(later, any));
                Wind {
                    velocity: from.velocity.lerp(to.velocity, share),
                    density: between(from.density, to.density),
                }
            }),
            ramp: 0.0,
            sea: None,
            pools: Arc::new([]),
            blend: None,
            ..later.clone()
        };
        let mut waves = self.waves(later, time, share);
        sort_by_number(&mut waves, |wave| -wave.amplitude());
        waves.truncate(MAX_WAVES);
        // Back to time 0, so that with this moment's current they have those phases now.
        now.regular = waves.iter().map(|wave| wave.frozen(1.0, -now.turned(wave, time))).collect();
        // No crest of a blend is sharper than those of its ends, so this cannot fail.
        now.rebuilt().unwrap_or_else(|_| later.clone())
    }

    /// With their phases at the origin at this time.
    fn waves(&self, later: &Water, time: f64, share: f64) -> Vec<Wave> {
        let earlier = &self.earlier;
        let phase = |water: &Water, wave: &Wave, time: f64| wave.phase() - water.turned(wave, time);
        // Unrelated waves add in energy. Sharp ones fade in height, or their crests together could loop over.
        let faded = |water: &Water, wave: &Wave, share: f64| {
            let weight = if wave.steepness() > 0.0 { share } else { libm::sin(FRAC_PI_2 * share) };
            wave.frozen(weight * water.growth(time), water.turned(wave, time))
        };
        let (mut fading, mut waves) = (earlier.waves().to_vec(), Vec::new());
        for to in later.waves() {
            let is_alike =
                |from: &Wave| (from.wavelength(), from.direction()) == (to.wavelength(), to.direction());
            let Some(from) = fading.iter().position(is_alike).map(|place| fading.swap_remove(place)) else {
                waves.push(faded(later, to, share));
                continue;
            };
            // One wave that is in both would cancel itself half way. It turns from one phase to the other instead.
            let lead = |time: f64| phase(later, to, time) - phase(earlier, &from, time);
            let turn = lead(time) - TAU * (lead(self.start) / TAU).round();
            let old = from.amplitude() * earlier.growth(time) * (1.0 - share);
            let new = to.amplitude() * later.growth(time) * share;
            let steepness =
                (from.steepness() * old + to.steepness() * new) / (old + new).max(f64::MIN_POSITIVE);
            waves.push(to.reshaped(old + new, steepness, phase(earlier, &from, time) + turn * share));
        }
        waves.extend(fading.iter().map(|from| faded(earlier, from, 1.0 - share)));
        waves
    }
}
