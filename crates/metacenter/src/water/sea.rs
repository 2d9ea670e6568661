use super::wave::{Dispersion, Wave};
use super::wave_train::MAX_WAVES;
use crate::error::{Error, finite, require};
use std::f64::consts::{PI, TAU};

/// How a sea's energy is spread over frequency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spectrum {
    /// A sea that is still growing, with a sharp peak (γ = 3.3).
    #[default]
    Jonswap,
    /// A fully developed sea.
    PiersonMoskowitz,
}

/// A random sea. The same seed gives the same waves on every machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeaState {
    significant_height: f64,
    peak_period: f64,
    spectrum: Spectrum,
    direction: f64,
    spread: f64,
    seed: u64,
    wave_count: usize,
}

/// The band that is sampled, as multiples of the peak frequency. It holds 99.9% of either spectrum.
const BAND: (f64, f64) = (0.5, 6.0);
const BAND_STEPS: u32 = 1000;

/// The multiple of the peak frequency, this many steps into the band.
fn ratio(step: f64) -> f64 {
    BAND.0 + (BAND.1 - BAND.0) * step / f64::from(BAND_STEPS)
}

impl SeaState {
    /// A JONSWAP sea of 32 waves toward +x, spread by 30°. The significant height is four standard
    /// deviations of the surface.
    pub fn new(significant_height: f64, peak_period: f64) -> Result<Self, Error> {
        let height = significant_height;
        require((0.0..=1e3).contains(&height), "the significant height", height, "between 0 and 1000 m")?;
        require(
            (0.01..=1e4).contains(&peak_period),
            "the peak period",
            peak_period,
            "between 0.01 s and 10000 s",
        )?;
        let spectrum = Spectrum::default();
        Ok(Self {
            significant_height,
            peak_period,
            spectrum,
            direction: 0.0,
            spread: PI / 6.0,
            seed: 1,
            wave_count: 32,
        })
    }

    /// With another spectrum.
    pub fn with_spectrum(self, spectrum: Spectrum) -> Self {
        Self { spectrum, ..self }
    }

    /// Travelling, on average, as in [`Wave::with_direction`].
    pub fn with_direction(self, radians: f64) -> Result<Self, Error> {
        Ok(Self { direction: finite("the sea's direction", radians)?, ..self })
    }

    /// With this standard deviation of direction.
    pub fn with_spread(self, radians: f64) -> Result<Self, Error> {
        let spread = require(
            (0.0..=PI).contains(&radians),
            "the sea's spread in radians",
            radians,
            "between 0 and π (180°)",
        )?;
        Ok(Self { spread, ..self })
    }

    /// Another sea with the same statistics.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Made of this many waves. The cost of forces grows in proportion.
    pub fn with_wave_count(self, count: usize) -> Result<Self, Error> {
        require((1..=MAX_WAVES).contains(&count), "the number of waves", count as f64, "between 1 and 256")?;
        Ok(Self { wave_count: count, ..self })
    }

    /// Regular waves that stand for the whole spectrum: an angular frequency and the variance of the surface in a
    /// narrow band about it, for evenly spaced bands.
    #[doc(hidden)]
    pub fn bands(&self) -> Vec<(f64, f64)> {
        let ratios = (0..BAND_STEPS).map(|step| ratio(f64::from(step) + 0.5));
        let total: f64 = ratios.clone().map(|ratio| self.density(ratio)).sum();
        let variance = self.significant_height * self.significant_height / 16.0;
        ratios.map(|ratio| (ratio * TAU / self.peak_period, variance * self.density(ratio) / total)).collect()
    }

    /// The direction that this share of the energy lies before. The distribution is triangular.
    #[doc(hidden)]
    pub fn direction_at(&self, share: f64) -> f64 {
        let offset = (1.0 - (2.0 * share.min(1.0 - share)).sqrt()).copysign(share - 0.5);
        self.direction + offset * 6f64.sqrt() * self.spread
    }

    /// Unscaled, at a multiple of the peak frequency.
    fn density(&self, ratio: f64) -> f64 {
        let developed = libm::exp(-1.25 / libm::pow(ratio, 4.0)) / libm::pow(ratio, 5.0);
        let off_peak = (ratio - 1.0) / if ratio <= 1.0 { 0.07 } else { 0.09 };
        match self.spectrum {
            Spectrum::Jonswap => developed * libm::pow(3.3, libm::exp(-0.5 * off_peak * off_peak)),
            Spectrum::PiersonMoskowitz => developed,
        }
    }

    /// Waves of equal energy, each from its own slice of the spectrum, so that the variance is exact.
    pub(crate) fn waves(&self, dispersion: Dispersion) -> Result<Vec<Wave>, Error> {
        let mut below = vec![0.0];
        for step in 0..BAND_STEPS {
            below.push(below[step as usize] + self.density(ratio(f64::from(step) + 0.5)));
        }
        let (count, mut random) = (self.wave_count as f64, SplitMix(self.seed));
        let amplitude = 0.25 * self.significant_height * (2.0 / count).sqrt();
        let first_bearing = random.next();
        let wave = |index: usize| {
            let energy = (index as f64 + 0.25 + 0.5 * random.next()) / count * below[BAND_STEPS as usize];
            let step = below.partition_point(|&sum| sum <= energy) - 1;
            let frequency = ratio(step as f64 + (energy - below[step]) / (below[step + 1] - below[step]))
                * TAU
                / self.peak_period;
            // Golden-ratio steps: neighbours in frequency differ in direction.
            let share = (first_bearing + index as f64 * 0.618_033_988_749_895).fract();
            Wave::new(amplitude, TAU / dispersion.number(frequency))
                .map_err(|_| Error::Inconsistent {
                    reason: "the sea is too steep to exist: lower its height or lengthen its period",
                })?
                .with_direction(self.direction_at(share))?
                .with_phase(TAU * random.next())
        };
        (0..self.wave_count).map(wave).collect()
    }
}

/// SplitMix64, kept here because a seed must mean the same sea in every release.
struct SplitMix(u64);

impl SplitMix {
    fn next(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }
}
