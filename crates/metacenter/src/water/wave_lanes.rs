//! Waves at one point in each lane, in `f32` about a nearby origin. [`WaveTrain::at`] is the reference.

use super::wave_train::{Component, WaveTrain};
use crate::math::elementary::{exp2, sin_cos_turns};
use crate::math::{MOST_LANES, Mask, Single, Vector, each, select};
use glam::DVec2;
use std::f64::consts::{LOG2_E, TAU};
use std::sync::Arc;

/// In the y-up frame, and apart from the current.
pub(crate) struct Samples<R> {
    /// Under the surface.
    pub depth: R,
    /// Pressure over ρ·g. It runs on smoothly, and negative, into the air.
    pub head: R,
    pub gradient: Vector<R>,
    pub velocity: Vector<R>,
    /// How fast the upward velocity changes along x and along z.
    pub shear: [R; 2],
}

/// How far a body spreads about its point, which the waves are averaged over.
#[derive(Clone, Copy)]
pub(crate) struct Footprint<R> {
    /// The variances and the covariance of x and z.
    pub xx: R,
    pub xz: R,
    pub zz: R,
    pub half_height: R,
}

/// One wave's figures, as the kernel uses them.
#[derive(Clone, Default)]
struct Harmonic {
    turns: f32,
    turns_per_meter: [f32; 2],
    heading: [f32; 2],
    number: f32,
    vector: [f32; 2],
    /// The orbital velocity for each metre of amplitude.
    orbit: [f32; 3],
    halvings_per_meter: f32,
    sag: f32,
    amplitude: f32,
    norm: f32,
    /// How far, and how fast, a particle of the surface swings sideways.
    swing: f32,
    swing_speed: f32,
}

impl Harmonic {
    #[inline(always)]
    fn new(wave: &Component, amplitude: f64) -> Self {
        let narrow = |vector: DVec2| [vector.x as f32, vector.y as f32];
        let [along_x, along_z] = narrow(wave.heading * wave.orbit);
        Self {
            turns: 0.0,
            turns_per_meter: narrow(wave.vector * (1.0 / TAU)),
            heading: narrow(wave.heading),
            number: wave.number as f32,
            vector: narrow(wave.vector),
            orbit: [along_x, wave.orbit as f32, along_z],
            halvings_per_meter: (-wave.number * LOG2_E) as f32,
            sag: (amplitude * wave.sag) as f32,
            amplitude: amplitude as f32,
            norm: wave.norm as f32,
            swing: (amplitude * wave.steepness) as f32,
            swing_speed: (wave.steepness * wave.frequency) as f32,
        }
    }
}

/// A wave's amplitude times its sine and its cosine, at each point.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Phase {
    sin: [f32; MOST_LANES],
    cos: [f32; MOST_LANES],
}

/// The waves about one origin at one time. It is kept between uses, so that a step allocates nothing.
#[derive(Default)]
pub(crate) struct WaveLanes {
    harmonics: Vec<Harmonic>,
    phases: Vec<Phase>,
    /// The waves that the harmonics are of, if none of them is faded.
    whole: Option<Arc<WaveTrain>>,
    /// The share of their height that they had grown to.
    growth: f64,
    /// The part of the head that the waves' sag adds at every depth.
    set_down: f32,
}

/// The surface over each point.
struct Top<R> {
    height: R,
    /// Along x and z of a particle's mean place.
    slope: [R; 2],
    /// xx, xz and zz of the symmetric map from a step in space to a step in a particle's mean place.
    unfold: [R; 3],
    /// The particle's horizontal velocity.
    drift: [R; 2],
}

impl<R: Single> Top<R> {
    #[inline(always)]
    fn unfolded(&self, [x, z]: [R; 2]) -> [R; 2] {
        let [xx, xz, zz] = self.unfold;
        [xx * x + xz * z, xz * x + zz * z]
    }
}

impl WaveLanes {
    /// `origin` drifts with the current. Waves too short for points `spacing` apart, which would alias, fade out.
    #[inline(always)]
    pub fn prepare(&mut self, train: &Arc<WaveTrain>, origin: DVec2, time: f64, spacing: f64) {
        // The shortest wave is the last.
        let fade = |wave: &Component| (0.5 * TAU / (wave.number * spacing) - 1.0).clamp(0.0, 1.0);
        let is_whole = train.components.last().is_none_or(|shortest| fade(shortest) == 1.0);
        let growth = train.growth(time);
        if !(is_whole
            && growth == self.growth
            && self.whole.as_ref().is_some_and(|before| Arc::ptr_eq(before, train)))
        {
            self.harmonics.clear();
            let grown = train.components.iter().map(|wave| wave.grown(growth));
            self.harmonics.extend(grown.map(|wave| Harmonic::new(&wave, wave.amplitude * fade(&wave))));
            (self.whole, self.growth) = (is_whole.then(|| train.clone()), growth);
            self.set_down = self.harmonics.iter().fold(0.0, |sum, harmonic| sum - harmonic.sag);
            self.phases.resize(self.harmonics.len(), Phase::default());
        }
        for (harmonic, wave) in self.harmonics.iter_mut().zip(&train.components) {
            harmonic.turns = wave.turns(origin, time) as f32;
        }
    }

    /// Leaves each wave's phase at the surface particle over each point, which Newton's method finds.
    #[inline(always)]
    fn top<R: Single>(&mut self, stride: f64, [x, z]: [R; 2], footprint: Option<Footprint<R>>) -> Top<R> {
        let (zero, one) = (x.zero(), x.splat(1.0));
        let mut top = Top { height: zero, slope: [zero; 2], unfold: [one, zero, one], drift: [zero; 2] };
        let (mut shift_x, mut shift_z) = (zero, zero);
        for _ in 0..24 {
            let (x, z) = (x + shift_x, z + shift_z);
            (top.height, top.slope) = (zero, [zero; 2]);
            for (harmonic, phase) in self.harmonics.iter().zip(&mut self.phases) {
                let ([per_x, per_z], [kx, kz]) = (harmonic.turns_per_meter, harmonic.vector);
                let (sin, cos) = sin_cos_turns(x.times(per_x) + z.times(per_z) + zero.of(harmonic.turns));
                let mut amplitude = zero.of(harmonic.amplitude);
                if let Some(Footprint { xx, xz, zz, .. }) = footprint {
                    let variance = xx.times(0.5 * kx * kx) + xz.times(kx * kz) + zz.times(0.5 * kz * kz);
                    amplitude = amplitude * variance.complement().max(0.0);
                }
                let (sin, cos) = (sin * amplitude, cos * amplitude);
                sin.store(&mut phase.sin);
                cos.store(&mut phase.cos);
                top.height += cos;
                top.slope = [top.slope[0] - sin.times(kx), top.slope[1] - sin.times(kz)];
            }
            if stride == 0.0 {
                break;
            }
            let (mut miss_x, mut miss_z, mut xx, mut xz, mut zz) =
                (shift_x, shift_z, one + 1e-4, zero, one + 1e-4);
            top.drift = [zero; 2];
            for (harmonic, phase) in
                self.harmonics.iter().zip(&self.phases).filter(|(harmonic, _)| harmonic.swing > 0.0)
            {
                let ([dx, dz], steepness, cos) =
                    (harmonic.heading, harmonic.swing / harmonic.amplitude, zero.load(&phase.cos));
                let (swing, fold) =
                    (zero.load(&phase.sin).times(steepness), cos.times(steepness * harmonic.number));
                (miss_x, miss_z) = (miss_x - swing.times(dx), miss_z - swing.times(dz));
                (xx, xz, zz) = (xx - fold.times(dx * dx), xz - fold.times(dx * dz), zz - fold.times(dz * dz));
                top.drift[0] += cos.times(harmonic.swing_speed * dx);
                top.drift[1] += cos.times(harmonic.swing_speed * dz);
            }
            let per_determinant = (xx * zz - xz * xz).recip();
            top.unfold = [zz * per_determinant, -xz * per_determinant, xx * per_determinant];
            // A lane that has arrived stays where it is, so that the others cannot change its result.
            let is_off = (miss_x.abs() + miss_z.abs()).is_at_least(2e-5 * stride);
            if !is_off.any() {
                break;
            }
            let [step_x, step_z] = top.unfolded([miss_x, miss_z]);
            let share = zero.splat(stride).share_of((step_x * step_x + step_z * step_z).sqrt());
            shift_x = select(is_off, shift_x - step_x * share, shift_x);
            shift_z = select(is_off, shift_z - step_z * share, shift_z);
        }
        top
    }

    /// `still` is the depth under the mean level, less `discount`, which is left out of the depth and the head too so
    /// that a small body far down keeps its digits. With a footprint, the flow is that at the middle of its wet part.
    #[inline(always)]
    pub fn at<R: Single>(
        &mut self,
        train: &WaveTrain,
        place: [R; 2],
        still: R,
        discount: f64,
        footprint: Option<Footprint<R>>,
    ) -> Samples<R> {
        let (zero, top) = (still.zero(), self.top(train.stride, place, footprint));
        let depth = still + top.height;
        let wet_depth = match footprint {
            Some(Footprint { half_height, .. }) => {
                ((depth - half_height).max(0.0) + (depth + half_height).max(0.0)) * 0.5
            }
            None => (depth + discount).max(0.0),
        };
        let following = exp2(wet_depth * (-train.typical_number * LOG2_E));
        let stretched = (wet_depth - top.height * following.complement()).clamp(0.0, train.depth);

        let (mut velocity, mut push, mut shear) = (Vector::zero(zero), [zero; 2], [zero; 2]);
        let (mut head, mut relief) = (still + zero.of(self.set_down), zero);
        let add_waves = each!(|mirrored: Option<R>| {
            for (harmonic, phase) in self.harmonics.iter().zip(&self.phases) {
                // cosh and sinh of the height over the bottom; in deep water both are the same exponential.
                let direct = exp2(stretched.times(harmonic.halvings_per_meter));
                let (even, odd) = match mirrored {
                    None => (direct, direct),
                    Some(mirrored) => {
                        let reflected = exp2(mirrored.times(harmonic.halvings_per_meter));
                        ((direct + reflected).times(harmonic.norm), (direct - reflected).times(harmonic.norm))
                    }
                };
                let (sin, cos, [kx, kz], [ux, uy, uz]) =
                    (zero.load(&phase.sin), zero.load(&phase.cos), harmonic.vector, harmonic.orbit);
                let (level, across, sagged) = (even * cos, even * sin, cos + zero.of(harmonic.sag));
                let rising = odd * sagged;
                (head, relief) = (head + even * sagged, relief + rising.times(harmonic.number));
                push = [push[0] - across.times(kx), push[1] - across.times(kz)];
                shear = [shear[0] + rising.times(uy * kx), shear[1] + rising.times(uy * kz)];
                velocity += Vector::new(level.times(ux), (odd * sin).times(uy), level.times(uz));
            }
        });
        // Two loops, so that deep water has one of its own.
        if train.depth.is_finite() {
            add_waves(Some(-stretched + 2.0 * train.depth))
        } else {
            add_waves(None)
        }
        let slope = top.unfolded(top.slope);
        let slip = [velocity.x - top.drift[0] * following, velocity.z - top.drift[1] * following];
        velocity.y += (slip[0] * slope[0] + slip[1] * slope[1]) * following;

        let steepness = top.height * train.typical_number;
        let sideways = relief * following * steepness.complement();
        let [along_x, along_z] =
            top.unfolded([push[0] - sideways * top.slope[0], push[1] - sideways * top.slope[1]]);
        // Under a crest the water accelerates downward, which relieves some of its weight, but never all: a
        // tenth is kept, so that the gradient has a direction.
        let relief = (relief * (steepness * following).complement()).min(0.9);
        let gradient = Vector::new(along_x, relief - 1.0, along_z);
        Samples { depth, head: head - relief * depth.min(0.0), gradient, velocity, shear }
    }
}
