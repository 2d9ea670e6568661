//! The water at eight points at once, in `f32` about a nearby origin. [`WaveTrain::at`] is the reference.

use super::wave_train::WaveTrain;
use super::{HeightField, Surface, Water};
use crate::error::Error;
use crate::lanes::{LANES, Stored, Vectors, exp2, load, max, min, sin_cos_turns, splat};
use fearless_simd::{f32x8, prelude::*};
use glam::{DVec3, Vec3Swizzles};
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

/// One wave as seen from the origin, and room for its sine and cosine at the current points.
#[derive(Clone, Default)]
#[repr(align(32))]
pub(crate) struct Term {
    sin: Stored,
    cos: Stored,
    turns: f32,
    turns_per_meter: [f32; 2],
    heading: [f32; 2],
    amplitude: f32,
    number: f32,
    halvings_per_meter: f32,
    swing: f32,
    sag: f32,
    orbit: f32,
    norm: f32,
}

pub(crate) struct Sampler<'a> {
    water: &'a Water,
    origin: DVec3,
    time: f64,
    /// The distance over which a height field's slope is taken.
    span: f64,
    /// Taken off depths and heads, so that a small body far down does not lose its digits.
    pub discount: f64,
    terms: &'a mut Vec<Term>,
}

impl<'a> Sampler<'a> {
    /// For points within `radius` of `origin`. Waves too short for `spacing`, which would alias, fade out.
    pub fn new(
        water: &'a Water,
        origin: DVec3,
        time: f64,
        radius: f64,
        spacing: f64,
        terms: &'a mut Vec<Term>,
    ) -> Self {
        terms.clear();
        let mut discount = 0.0;
        if let Surface::Waves(train) = &water.surface {
            let place = water.drifted(origin, time).xz();
            discount = (water.level - origin.y - 2.0 * (radius + train.crest)).max(0.0);
            for c in &train.components {
                let per_number = 1.0 / c.number;
                let amplitude = c.amplitude * (0.5 * TAU * per_number / spacing - 1.0).clamp(0.0, 1.0);
                terms.push(Term {
                    turns: c.turns(place, time) as f32,
                    turns_per_meter: (c.vector * (1.0 / TAU)).to_array().map(|x| x as f32),
                    heading: (c.vector * per_number).to_array().map(|x| x as f32),
                    amplitude: amplitude as f32,
                    number: c.number as f32,
                    halvings_per_meter: (c.number * LOG2_E) as f32,
                    swing: (amplitude * c.steepness) as f32,
                    sag: c.sag as f32,
                    orbit: c.orbit as f32,
                    norm: c.norm as f32,
                    ..Term::default()
                });
            }
        }
        Self { water, origin, time, span: 1e-2 * radius.min(spacing.max(1e-3 * radius)), discount, terms }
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
    /// Returns the inverse of the symmetric map from a particle's mean place to its place.
    #[inline(always)]
    fn find_particles<S: Simd>(&mut self, simd: S, stride: f64, points: Vectors<S>) -> [f32x8<S>; 3] {
        let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));
        let (mut shift_x, mut shift_z, mut inverse) = (zero, zero, [one, zero, one]);
        for _ in 0..24 {
            let (x, z) = (points.x + shift_x, points.z + shift_z);
            for term in self.terms.iter_mut() {
                let (sin, cos) =
                    sin_cos_turns(x * term.turns_per_meter[0] + z * term.turns_per_meter[1] + term.turns);
                (term.sin, term.cos) = (sin.to_array(), cos.to_array());
            }
            if stride == 0.0 {
                break;
            }
            let (mut miss_x, mut miss_z, mut xx, mut xz, mut zz) =
                (shift_x, shift_z, one + 1e-4, zero, one + 1e-4);
            for term in self.terms.iter() {
                let [dx, dz] = term.heading;
                let (swing, fold) =
                    (load(simd, &term.sin) * term.swing, load(simd, &term.cos) * (term.swing * term.number));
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
        inverse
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
        let [xx, xz, zz] = self.find_particles(simd, train.stride, points);
        let (mut height, mut slope_x, mut slope_z) = (zero, zero, zero);
        for term in self.terms.iter() {
            let (sin, steep) = (load(simd, &term.sin), term.amplitude * term.number);
            height += load(simd, &term.cos) * term.amplitude;
            (slope_x, slope_z) =
                (slope_x - sin * (steep * term.heading[0]), slope_z - sin * (steep * term.heading[1]));
        }
        let depth = still + height;
        let under = min(max(depth + self.discount as f32, zero), splat(simd, train.depth));
        let mut velocity = Vectors { x: zero, y: zero, z: zero };
        let (mut head, mut push_x, mut push_z, mut relief) = (still, zero, zero, zero);
        for term in self.terms.iter() {
            let direct = exp2(simd, under * -term.halvings_per_meter) * (term.amplitude * term.norm);
            let (mut even, mut odd) = (direct, direct);
            if train.depth.is_finite() {
                let reflected = exp2(simd, (under - 2.0 * train.depth as f32) * term.halvings_per_meter);
                (even, odd) = (
                    direct + reflected * (term.amplitude * term.norm),
                    direct - reflected * (term.amplitude * term.norm),
                );
            }
            let (sin, cos, [dx, dz]) = (load(simd, &term.sin), load(simd, &term.cos), term.heading);
            let (level, across) = (even * cos, even * sin);
            head += level + (even - term.amplitude) * term.sag;
            relief += odd * (cos + term.sag) * term.number;
            (push_x, push_z) = (push_x - across * (term.number * dx), push_z - across * (term.number * dz));
            velocity += Vectors {
                x: level * (term.orbit * dx),
                y: odd * sin * term.orbit,
                z: level * (term.orbit * dz),
            };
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
            let (origin, time, mut terms) =
                (DVec3::new(1e3 * step, -2.5, 7.0 * step), 100.0 * step, Vec::new());
            let offset = DVec3::new(3.0 * step.sin(), (1.7 * step).cos(), 2.0);
            let lanes = Sampler::new(&water, origin, time, 4.0, 0.0, &mut terms)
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
