//! The water at eight points at once, in `f32` about a nearby origin. [`WaveTrain::at`] is the reference.

use super::wave_train::{Component, WaveTrain};
use super::{HeightField, Surface, Water};
use crate::error::Error;
use crate::lanes::{LANES, Stored, Vectors, exp2, load, max, min, sin_cos_turns, splat};
use fearless_simd::{f32x8, prelude::*};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::f64::consts::{LOG2_E, TAU};

/// In the y-up frame, and apart from the current.
pub(crate) struct Samples<S: Simd> {
    /// Under the surface, less the sampler's `discount`.
    pub depth: f32x8<S>,
    /// Pressure over ρ·g, less the discount. It runs on smoothly, and negative, into the air.
    pub head: f32x8<S>,
    pub gradient: Vectors<S>,
    pub velocity: Vectors<S>,
}

/// One wave's figures, as the kernel uses them.
#[derive(Clone)]
pub(crate) struct Term {
    turns_per_meter: [f32; 2],
    heading: [f32; 2],
    number: f32,
    /// The wave vector, and the orbital velocity for each metre of amplitude.
    vector: [f32; 2],
    orbit: [f32; 3],
    halvings_per_meter: f32,
    sag: f32,
    amplitude: f32,
    /// The amplitude times the norm, the steepness, and the wave vector.
    strength: f32,
    swing: f32,
    slope: [f32; 2],
}

impl Term {
    /// With the wave's amplitude scaled by `fade`.
    pub fn new(wave: &Component, fade: f64) -> Self {
        let (amplitude, heading) = (wave.amplitude * fade, wave.vector / wave.number);
        let narrow = |vector: DVec2| [vector.x as f32, vector.y as f32];
        let [along_x, along_z] = narrow(heading * wave.orbit);
        Self {
            turns_per_meter: narrow(wave.vector / TAU),
            heading: narrow(heading),
            number: wave.number as f32,
            vector: narrow(wave.vector),
            orbit: [along_x, wave.orbit as f32, along_z],
            halvings_per_meter: (-wave.number * LOG2_E) as f32,
            sag: wave.sag as f32,
            amplitude: amplitude as f32,
            strength: (amplitude * wave.norm) as f32,
            swing: (amplitude * wave.steepness) as f32,
            slope: narrow(wave.vector * amplitude),
        }
    }
}

/// A wave's phase at the origin, and room for its sine and cosine at the current points.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Phase {
    sin: Stored,
    cos: Stored,
    turns: f32,
}

/// Working memory for a [`Sampler`].
#[derive(Default)]
pub(crate) struct Room {
    faded: Vec<Term>,
    phases: Vec<Phase>,
}

pub(crate) struct Sampler<'a> {
    water: &'a Water,
    origin: DVec3,
    time: f64,
    /// The distance over which a height field's slope is taken.
    span: f64,
    /// Taken off depths and heads, so that a small body far down does not lose its digits.
    pub discount: f64,
    terms: &'a [Term],
    phases: &'a mut [Phase],
    /// The part of the head that the waves' sag adds at every depth.
    set_down: f32,
}

impl<'a> Sampler<'a> {
    /// For points within `radius` of `origin`. Waves too short for `spacing`, which would alias, fade out.
    pub fn new(
        water: &'a Water,
        origin: DVec3,
        time: f64,
        radius: f64,
        spacing: f64,
        room: &'a mut Room,
    ) -> Self {
        let (mut discount, mut terms, mut set_down) = (0.0, &[][..], 0.0);
        if let Surface::Waves(train) = &water.surface {
            let place = water.drifted(origin, time).xz();
            discount = (water.level - origin.y - 2.0 * (radius + train.crest)).max(0.0);
            let fade = |wave: &Component| (0.5 * TAU / (wave.number * spacing) - 1.0).clamp(0.0, 1.0);
            terms = &train.terms;
            // The shortest wave is the last.
            if train.components.last().is_some_and(|shortest| fade(shortest) < 1.0) {
                room.faded.clear();
                room.faded.extend(train.components.iter().map(|wave| Term::new(wave, fade(wave))));
                terms = &room.faded;
            }
            room.phases.resize(terms.len(), Phase::default());
            for ((phase, wave), term) in room.phases.iter_mut().zip(&train.components).zip(terms) {
                (phase.turns, set_down) =
                    (wave.turns(place, time) as f32, set_down - term.amplitude * term.sag);
            }
        }
        let span = 1e-2 * radius.min(spacing.max(1e-3 * radius));
        Self { water, origin, time, span, discount, terms, phases: &mut room.phases, set_down }
    }

    #[inline(always)]
    pub fn at<S: Simd>(&mut self, simd: S, points: Vectors<S>) -> Result<Samples<S>, Error> {
        let still = splat(simd, self.water.level - self.origin.y - self.discount) - points.y;
        match &self.water.surface {
            Surface::Waves(train) => Ok(self.in_waves(simd, train, points, still)),
            Surface::Field(field) => {
                let [height, slope_x, slope_z, vx, vy, vz] = self.in_field(field, points.store())?;
                let depth = still + load(simd, &height);
                let gradient = Vectors::load(simd, &[slope_x, [-1.0; LANES], slope_z]);
                Ok(Samples { depth, head: depth, gradient, velocity: Vectors::load(simd, &[vx, vy, vz]) })
            }
            Surface::Flat => {
                let (gradient, velocity) =
                    (Vectors::splat(simd, DVec3::NEG_Y), Vectors::splat(simd, DVec3::ZERO));
                Ok(Samples { depth: still, head: still, gradient, velocity })
            }
        }
    }

    fn in_field(&self, field: &HeightField, [x, _, z]: [Stored; 3]) -> Result<[Stored; 6], Error> {
        let (mut rows, signs) = ([[0.0; LANES]; 6], self.water.horizontal_signs());
        for lane in 0..LANES {
            let at = (self.origin + DVec3::new(x[lane].into(), 0.0, z[lane].into())).xz() * signs;
            let (height, slope) = field.height_and_slope(at, self.span, self.time)?;
            let velocity = self.water.to_y_up(field.velocity(at, self.time)?);
            for (row, value) in
                rows.iter_mut().zip([height, slope.x, slope.y * signs.y, velocity.x, velocity.y, velocity.z])
            {
                row[lane] = value as f32;
            }
        }
        Ok(rows)
    }

    /// Leaves each term's sine and cosine at the surface particle over each point, by Newton's method.
    /// Returns the height and its slope along x and z, and the inverse of the symmetric map from a particle's mean place to its place.
    #[inline(always)]
    fn find_particles<S: Simd>(&mut self, simd: S, stride: f64, points: Vectors<S>) -> [[f32x8<S>; 3]; 2] {
        let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));
        let (mut shift_x, mut shift_z, mut inverse) = (zero, zero, [one, zero, one]);
        let mut surface = [zero; 3];
        for _ in 0..24 {
            let (x, z) = (points.x + shift_x, points.z + shift_z);
            let (mut height, mut slope_x, mut slope_z) = (zero, zero, zero);
            for (term, phase) in self.terms.iter().zip(self.phases.iter_mut()) {
                let (sin, cos) =
                    sin_cos_turns(x * term.turns_per_meter[0] + z * term.turns_per_meter[1] + phase.turns);
                (phase.sin, phase.cos) = (sin.to_array(), cos.to_array());
                (height, slope_x, slope_z) = (
                    height + cos * term.amplitude,
                    slope_x - sin * term.slope[0],
                    slope_z - sin * term.slope[1],
                );
            }
            surface = [height, slope_x, slope_z];
            if stride == 0.0 {
                break;
            }
            let (mut miss_x, mut miss_z, mut xx, mut xz, mut zz) =
                (shift_x, shift_z, one + 1e-4, zero, one + 1e-4);
            for (term, phase) in self.terms.iter().zip(self.phases.iter()) {
                let [dx, dz] = term.heading;
                let (swing, fold) = (
                    load(simd, &phase.sin) * term.swing,
                    load(simd, &phase.cos) * (term.swing * term.number),
                );
                (miss_x, miss_z) = (miss_x - swing * dx, miss_z - swing * dz);
                (xx, xz, zz) = (xx - fold * (dx * dx), xz - fold * (dx * dz), zz - fold * (dz * dz));
            }
            let per_determinant = one / (xx * zz - xz * xz);
            inverse = [zz * per_determinant, -xz * per_determinant, xx * per_determinant];
            if (miss_x.abs() + miss_z.abs()).simd_lt(splat(simd, 2e-5 * stride)).all_true() {
                break;
            }
            let (step_x, step_z) =
                (inverse[0] * miss_x + inverse[1] * miss_z, inverse[1] * miss_x + inverse[2] * miss_z);
            let share =
                splat(simd, stride) / max((step_x * step_x + step_z * step_z).sqrt(), splat(simd, stride));
            (shift_x, shift_z) = (shift_x - step_x * share, shift_z - step_z * share);
        }
        [surface, inverse]
    }

    #[inline(always)]
    fn in_waves<S: Simd>(
        &mut self,
        simd: S,
        train: &WaveTrain,
        points: Vectors<S>,
        still: f32x8<S>,
    ) -> Samples<S> {
        let zero = splat(simd, 0.0);
        let [[height, slope_x, slope_z], [xx, xz, zz]] = self.find_particles(simd, train.stride, points);
        let depth = still + height;
        let under = min(max(depth + self.discount as f32, zero), splat(simd, train.depth));
        let mut velocity = Vectors { x: zero, y: zero, z: zero };
        let (mut head, mut push_x, mut push_z, mut relief) = (still + self.set_down, zero, zero, zero);
        // Written out twice, so that deep water has a loop of its own in which `even` and `odd` are one.
        macro_rules! add_waves {
            (|$term:ident, $direct:ident| $fading:expr) => {
                for ($term, phase) in self.terms.iter().zip(self.phases.iter()) {
                    let $direct = exp2(simd, under * $term.halvings_per_meter) * $term.strength;
                    let ((even, odd), sin, cos) = ($fading, load(simd, &phase.sin), load(simd, &phase.cos));
                    let (level, across, sagged) = (even * cos, even * sin, cos + $term.sag);
                    (head, relief) = (head + even * sagged, relief + odd * sagged * $term.number);
                    (push_x, push_z) = (push_x - across * $term.vector[0], push_z - across * $term.vector[1]);
                    velocity += Vectors {
                        x: level * $term.orbit[0],
                        y: odd * sin * $term.orbit[1],
                        z: level * $term.orbit[2],
                    };
                }
            };
        }
        if train.depth.is_finite() {
            let mirrored = splat(simd, 2.0 * train.depth) - under;
            add_waves!(|term, direct| {
                let reflected = exp2(simd, mirrored * term.halvings_per_meter) * term.strength;
                (direct + reflected, direct - reflected)
            });
        } else {
            add_waves!(|term, direct| (direct, direct));
        }
        // Under a crest the water accelerates downward, which relieves some of its weight, but never all.
        let relief = min(relief, splat(simd, 0.9));
        let (mean_x, mean_z) = (push_x - relief * slope_x, push_z - relief * slope_z);
        let gradient =
            Vectors { x: xx * mean_x + xz * mean_z, y: relief - 1.0, z: xz * mean_x + zz * mean_z };
        Samples { depth, head: head - relief * min(depth, zero), gradient, velocity }
    }
}

#[test]
fn lanes_equal_the_scalar_account() {
    use super::{SeaState, Wave};
    let gerstner =
        Wave::new(0.9, 9.0).and_then(|wave| wave.with_steepness(0.8)?.with_direction(0.7)).unwrap();
    let sea = Water::default()
        .with_sea(SeaState::new(0.8, 6.0).unwrap())
        .unwrap()
        .with_current([0.5, 0.0, 0.2])
        .unwrap();
    let simd = fearless_simd::Fallback::new();
    for water in [sea.clone().with_waves(&[gerstner]).unwrap(), sea.with_depth(7.0).unwrap()] {
        for step in (0..60).map(f64::from) {
            let (origin, time, mut room) =
                (DVec3::new(1e3 * step, -2.5, 7.0 * step), 100.0 * step, Room::default());
            let offset = DVec3::new(3.0 * step.sin(), (1.7 * step).cos(), 2.0);
            let lanes = Sampler::new(&water, origin, time, 4.0, 0.0, &mut room)
                .at(simd, Vectors::splat(simd, offset))
                .unwrap();
            let at = |nudge: DVec3| water.local(origin + offset + nudge, time).unwrap();
            let gradient = DVec3::AXES.map(|axis| (at(axis * 1e-4).head - at(axis * -1e-4).head) / 2e-4);
            assert!(
                (f64::from(lanes.depth[0]) - (at(DVec3::ZERO).height - origin.y - offset.y)).abs() < 5e-5
            );
            assert!((f64::from(lanes.head[0]) - at(DVec3::ZERO).head).abs() < 5e-5);
            assert!((lanes.velocity.total() / 8.0).abs_diff_eq(at(DVec3::ZERO).velocity, 1e-4));
            assert!((lanes.gradient.total() / 8.0).abs_diff_eq(gradient.into(), 2e-4));
        }
    }
}
