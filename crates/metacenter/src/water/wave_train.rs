//! A sum of waves, and the plain scalar account of the water under it.
//!
//! A surface particle whose mean place is `a` is at `a − Σ q·A·d·sin φ`, at height `Σ A·cos φ`, so the
//! height under a point needs that shift undone. Below, each wave fades with a stretched depth, which follows
//! the moving surface near the top and the mean level far down: theory.md, equation 20.

use super::wave::{Dispersion, Wave};
use crate::error::Error;
use crate::math::order::sort_by_number;
use glam::{DMat2, DVec2, DVec3, Vec3Swizzles};
use std::f64::consts::{PI, TAU};

pub(crate) const MAX_WAVES: usize = 256;

/// A wave in the y-up frame, with what follows from gravity and depth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Component {
    pub amplitude: f64,
    pub number: f64,
    /// The wave vector in x and z.
    pub vector: DVec2,
    pub heading: DVec2,
    /// The angle of that from z toward x, in turns.
    pub bearing: f64,
    pub frequency: f64,
    pub phase: f64,
    pub steepness: f64,
    /// Troughs are wider than crests, so the mean of cos φ is minus this. That part does not fade with depth.
    pub sag: f64,
    /// g·k/ω: the orbital speed for each metre of amplitude.
    pub orbit: f64,
    /// 1 / (1 + e^(−2·k·h)), which turns exponentials into cosh and sinh over cosh(k·h).
    pub norm: f64,
}

pub(crate) struct WaveTrain {
    pub waves: Vec<Wave>,
    pub components: Vec<Component>,
    pub depth: f64,
    /// The mean wave number, weighted by energy.
    pub typical_number: f64,
    /// The root mean square of the surface's curvature.
    pub curvature: f64,
    /// The standard deviation of its height.
    pub deviation: f64,
    /// No crest is higher.
    pub crest: f64,
    /// The longest step that the search for a particle takes; zero where there is no shift to undo.
    pub stride: f64,
    /// The panel size that resolves these waves.
    pub panel_size: f64,
    /// Below this depth nothing is felt.
    pub reach: f64,
    /// The time by which the waves have grown to their full height; zero if they always had it.
    ramp: f64,
}

/// The water at one point, in the y-up frame and apart from the current.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Local {
    /// Of the surface, above the mean level.
    pub height: f64,
    pub slope: DVec2,
    /// Pressure over ρ·g, where the point is under water.
    pub head: f64,
    pub velocity: DVec3,
}

impl Component {
    /// The phase at a place that drifts with the current, in turns between −½ and ½.
    #[inline]
    pub fn turns(&self, place: DVec2, time: f64) -> f64 {
        const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
        let turns = (self.vector.dot(place) - self.frequency * time + self.phase) * (1.0 / TAU);
        turns - ((turns + ROUNDER) - ROUNDER)
    }

    /// At this share of its full height.
    #[inline]
    pub fn grown(&self, growth: f64) -> Self {
        Self { amplitude: self.amplitude * growth, sag: self.sag * growth, ..*self }
    }
}

impl WaveTrain {
    /// `z_sign` is that of the y-up frame's z along the user's second horizontal axis.
    pub fn new(waves: Vec<Wave>, dispersion: Dispersion, z_sign: f64, ramp: f64) -> Result<Self, Error> {
        if waves.len() > MAX_WAVES {
            return Err(Error::TooMany { what: "waves", count: waves.len(), limit: MAX_WAVES });
        }
        let component = |wave: &Wave| {
            let (number, frequency) = (wave.number(), dispersion.frequency(wave.number()));
            let heading = wave.heading() * DVec2::new(1.0, z_sign);
            Component {
                amplitude: wave.amplitude(),
                number,
                vector: wave.heading() * DVec2::new(number, number * z_sign),
                heading,
                bearing: libm::atan2(heading.x, heading.y) / TAU,
                frequency,
                phase: wave.phase(),
                steepness: wave.steepness(),
                sag: 0.5 * wave.steepness() * wave.amplitude() * number,
                orbit: dispersion.gravity * number / frequency,
                norm: 1.0 / (1.0 + libm::exp(-2.0 * number * dispersion.depth)),
            }
        };
        let mut components: Vec<Component> =
            waves.iter().filter(|wave| wave.amplitude() > 0.0).map(component).collect();
        sort_by_number(&mut components, |wave| wave.number);
        let sum = |of: fn(&Component) -> f64| components.iter().map(of).sum::<f64>();
        let (shift, fold) =
            (sum(|c| c.steepness * c.amplitude), sum(|c| c.steepness * c.amplitude * c.number));
        if fold > 1.0 + 1e-12 {
            let reason =
                "the crests loop over: steepness × amplitude × 2π / wavelength must sum to at most 1";
            return Err(Error::Inconsistent { reason });
        }
        // 24 panels to the typical wave, and 6 to all but the last 2% of the energy.
        let energy = sum(|c| c.amplitude * c.amplitude);
        let typical = sum(|c| c.amplitude * c.amplitude * c.number) / energy;
        let mut tail = 0.0;
        let shortest = components.iter().rev().find(|c| {
            tail += c.amplitude * c.amplitude;
            tail > 0.02 * energy
        });
        Ok(Self {
            depth: dispersion.depth,
            deviation: (0.5 * energy).sqrt(),
            crest: sum(|c| c.amplitude),
            stride: if fold > 0.0 { 0.6 * shift / fold } else { 0.0 },
            panel_size: shortest.map_or(f64::INFINITY, |c| TAU / (24.0 * typical).max(6.0 * c.number)),
            reach: components.first().map_or(0.0, |longest| 16.0 / longest.number),
            typical_number: typical,
            curvature: sum(|c| {
                0.5 * (c.amplitude * c.number * c.number) * (c.amplitude * c.number * c.number)
            })
            .sqrt(),
            waves,
            components,
            ramp,
        })
    }

    /// The share of their full height that the waves have at this time: theory.md, equation 29.
    #[inline]
    pub fn growth(&self, time: f64) -> f64 {
        if self.ramp == 0.0 || time >= self.ramp {
            1.0
        } else {
            0.5 - 0.5 * libm::cos(PI * time.max(0.0) / self.ramp)
        }
    }

    /// That of [`Self::at`], and no more.
    pub fn height(&self, point: DVec3, time: f64) -> f64 {
        if self.stride > 0.0 {
            return self.at(point, time).height;
        }
        let (growth, place) = (self.growth(time), point.xz());
        self.components.iter().map(|c| c.amplitude * growth * libm::cos(TAU * c.turns(place, time))).sum()
    }

    /// `point` is relative to the mean level, and to a place that drifts with the current.
    pub fn at(&self, point: DVec3, time: f64) -> Local {
        let growth = self.growth(time);
        let angles = |shift: DVec2| {
            self.components.iter().map(move |c| {
                (c.grown(growth), libm::sincos(TAU * c.turns(point.xz(), time) + c.vector.dot(shift)))
            })
        };
        let (mut shift, mut unfold) = (DVec2::ZERO, DMat2::IDENTITY);
        for _ in 0..if self.stride > 0.0 { 100 } else { 0 } {
            let (mut miss, mut jacobian) = (shift, DMat2::IDENTITY * (1.0 + 1e-9));
            for (c, (sin, cos)) in angles(shift) {
                let swing = c.vector * (c.steepness * c.amplitude / c.number);
                miss -= swing * sin;
                jacobian -= DMat2::from_cols(swing * c.vector.x, swing * c.vector.y) * cos;
            }
            unfold = jacobian.inverse();
            if miss.length() <= 1e-14 * self.stride {
                break;
            }
            shift -= (unfold * miss).clamp_length_max(self.stride);
        }
        let height: f64 = angles(shift).map(|(c, (_, cos))| c.amplitude * cos).sum();
        let slope: DVec2 = angles(shift).map(|(c, (sin, _))| c.vector * (-c.amplitude * sin)).sum();
        let depth = (height - point.y).max(0.0);
        let following = libm::exp(-self.typical_number * depth);
        let under = (height * (1.0 - following) - depth).clamp(-self.depth, 0.0);
        let mut local = Local { height, slope: unfold * slope, head: -point.y, velocity: DVec3::ZERO };
        for (c, (sin, cos)) in angles(shift) {
            let (direct, reflected) =
                (libm::exp(c.number * under), libm::exp(-c.number * (under + 2.0 * self.depth)));
            let (even, odd) =
                (c.amplitude * c.norm * (direct + reflected), c.amplitude * c.norm * (direct - reflected));
            let level = c.vector * (even * cos / c.number);
            local.head += even * (cos + c.sag) - c.amplitude * c.sag;
            local.velocity += c.orbit * DVec3::new(level.x, odd * sin, level.y);
        }
        // Water that slips along the surface has to climb its slope.
        let carried = |(c, (_, cos)): (Component, (f64, f64))| {
            c.vector * (c.steepness * c.amplitude * c.frequency / c.number * cos)
        };
        let slip = local.velocity.xz() - angles(shift).map(carried).sum::<DVec2>() * following;
        local.velocity.y += slip.dot(local.slope) * following;
        local
    }
}
