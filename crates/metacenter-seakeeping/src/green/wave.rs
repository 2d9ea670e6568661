//! The wave part's influence of one panel on every point, in 3D.
//!
//! It is most of the work that is not linear algebra. Each pass below is a plain loop over one block of points, which
//! the compiler turns into SIMD; only the reading of the tables goes point by point.

use super::tables::{KNEE, RINGS, RIPPLE_END, RIPPLE_STEPS, SPOKES, TABLES, Tables};
use super::{Influence, Points};
use crate::mesh::Panel;
use faer::c32;
use std::array::from_fn;
use std::f32::consts::{LN_2, TAU};

/// The points have to come in whole blocks.
pub(crate) const BLOCK: usize = 32;
type Block = [f32; BLOCK];

/// Adding this rounds an `f32` to a whole number, which is left in the low bits of the sum.
const ROUNDER: f32 = (3 << 22) as f32;

/// e^(Kz), or zero where products of it would be slow subnormal numbers.
pub(crate) fn decay(number: f32, z: f32) -> f32 {
    if number * z > -20.0 { (number * z).exp() } else { 0.0 }
}

/// For the wave number K. `decays` is [`decay`] at each point, and `images` is the panel's ∫ dS/r′ there.
#[inline(always)]
pub(crate) fn influence(
    number: f32,
    panel: &Panel,
    (points, decays): (&Points, &[f32]),
    images: &[f32],
    out: &mut Influence<Vec<c32>>,
) {
    let (center, facing, area) = (panel.center.as_vec3(), panel.vector_area().as_vec3(), panel.area as f32);
    let (tables, own_decay) = (&*TABLES, decay(number, center.z));
    let outputs = out.source.as_chunks_mut::<BLOCK>().0.iter_mut().zip(out.dipole.as_chunks_mut::<BLOCK>().0);
    for (block, (sources, dipoles)) in outputs.enumerate() {
        let [xs, ys, zs, decays, images]: [&Block; 5] =
            [&points.x[..], &points.y, &points.z, decays, images].map(|all| &all.as_chunks().0[block]);
        let (mut x, mut y, mut outward, mut distance, mut fading) = Default::default();
        let blocks: [&mut Block; 5] = [&mut x, &mut y, &mut outward, &mut distance, &mut fading];
        for i in 0..BLOCK {
            let (along, across) = (center.x - xs[i], center.y - ys[i]);
            let range = (along * along + across * across + 1e-20).sqrt();
            blocks[0][i] = number * range;
            blocks[1][i] = -number * (center.z + zs[i]);
            blocks[2][i] = (facing.x * along + facing.y * across) / range;
            // The mean distance to the image. With it, the logarithm is near its mean over a wide, shallow panel.
            blocks[3][i] = number * area / images[i].max(1e-20);
            blocks[4][i] = own_decay * decays[i];
        }
        let [real, imaginary, real_slope, imaginary_slope] = wave_part(tables, &x, &y, &distance, &fading);
        let (square, upward) = (number * number, 2.0 * number * facing.z / area);
        for i in 0..BLOCK {
            // ∂W/∂Y = −W − 2/d.
            sources[i] = c32::new(real[i], imaginary[i]) * (number * area);
            dipoles[i] = c32::new(
                square * (real_slope[i] * outward[i] + real[i] * facing.z) + upward * images[i],
                square * (imaginary_slope[i] * outward[i] + imaginary[i] * facing.z),
            );
        }
    }
}

/// The real and imaginary parts of W, then of its slope in X. `fading` is e^−Y.
#[inline(always)]
fn wave_part(tables: &Tables, x: &Block, y: &Block, distance: &Block, fading: &Block) -> [Block; 4] {
    let [mut rings, mut spokes, mut ripples] = [Places::default(); 3];
    let mut amplitude = [0.0; BLOCK];
    for i in 0..BLOCK {
        let sum = x[i] + y[i];
        rings.set(i, (sum / (sum + KNEE as f32)).sqrt() * RINGS as f32);
        spokes.set(i, x[i] / sum * SPOKES as f32);
        // Far off, a ripple is that of whole wavelengths before it, fallen by the root of the range.
        let laps = (((x[i] - RIPPLE_END as f32) / TAU + 0.5).max(0.0) + ROUNDER) - ROUNDER;
        let within = (x[i] - laps * TAU).max(0.0).min(RIPPLE_END as f32);
        ripples.set(i, within.sqrt() * RIPPLE_STEPS as f32);
        amplitude[i] = fading[i] * (within / x[i]).sqrt();
    }
    let (mut local, mut ripple) = ([[0.0; 4]; BLOCK], [[0.0; 4]; BLOCK]);
    for i in 0..BLOCK {
        let (cell, step) =
            ((rings.index[i] * (SPOKES as u32 + 2) + spokes.index[i]) as usize, ripples.index[i] as usize);
        let (cells, steps) =
            (tables.local[cell..cell + SPOKES + 4].as_flattened(), &tables.ripple[step..step + 2]);
        local[i] = from_fn(|part| between(cells[part], cells[2 * SPOKES + 4 + part], rings.share[i]));
        ripple[i] = from_fn(|part| between(steps[0][part], steps[1][part], ripples.share[i]));
    }
    let mut parts = [[0.0; BLOCK]; 4];
    for i in 0..BLOCK {
        let reach = (distance[i] + y[i]).min(1.0);
        let (short, near) = (1.0 - reach * reach, -2.0 * fading[i]);
        let log = ln(reach) + 0.5 * short + 0.25 * short * short;
        let log_slope = short * short * x[i] / (reach * distance[i]);
        parts[0][i] =
            between(local[i][0], local[i][2], spokes.share[i]) + amplitude[i] * ripple[i][0] + near * log;
        parts[1][i] = amplitude[i] * ripple[i][1];
        parts[2][i] = between(local[i][1], local[i][3], spokes.share[i])
            + amplitude[i] * ripple[i][2]
            + near * log_slope;
        parts[3][i] = amplitude[i] * ripple[i][3];
    }
    parts
}

/// Places along one axis of a table.
#[derive(Clone, Copy, Default)]
struct Places {
    index: [u32; BLOCK],
    /// Of the way to the next entry.
    share: Block,
}

impl Places {
    #[inline(always)]
    fn set(&mut self, point: usize, place: f32) {
        let rounded = (place - 0.5).max(0.0) + ROUNDER;
        (self.index[point], self.share[point]) = (rounded.to_bits() & 0xffff, place - (rounded - ROUNDER));
    }
}

#[inline(always)]
fn between(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// To 1e-6, with no call or branch: the exponent, and the series of artanh for the rest.
#[inline(always)]
fn ln(value: f32) -> f32 {
    let exponent = (value.to_bits() as i32 - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits((value.to_bits() as i32 - (exponent << 23)) as u32);
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    exponent as f32 * LN_2 + z * (2.0 + z * z * (2.0 / 3.0 + z * z * 0.4))
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]
    #[test]
    fn the_tables_match_the_definition(x in -3.0..3.5_f64, y in -3.0..2.5_f64) {
        let (x, y) = (10_f64.powf(x), 10_f64.powf(y));
        let [xs, ys, distance, fading] = [x, y, x.hypot(y), (-y).exp()].map(|value| [value as f32; BLOCK]);
        let found = wave_part(&TABLES, &xs, &ys, &distance, &fading).map(|part| f64::from(part[0]));
        let [value, slope] = super::tables::reference(x, y);
        for (found, expected) in found.as_chunks::<2>().0.iter().zip([value, slope]) {
            let error = (crate::algebra::Complex::new(found[0], found[1]) - expected).norm();
            assert!(error < 0.003 * expected.norm().max(value.norm()) + 5e-5, "{found:?} for {expected}");
        }
    }
}
