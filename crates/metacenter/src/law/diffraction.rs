//! The force of the waves that a solved body scatters: theory.md, equations 25 and 26.
//!
//! Most of it is the radiation force of the water's own motion past the body. So radiation is applied to the velocity
//! relative to a simple flow, and the table holds only what that leaves out. In small waves the sum is the solver's
//! force exactly. In large ones, a body that rides the wave still feels none, however its added mass varies.

use super::radiation::Radiation;
use crate::math::elementary::sin_cos_of_half_turn;
use crate::math::{Spatial, Vector};
use std::array::from_fn;
use std::f64::consts::TAU;

pub(crate) struct Diffraction {
    /// The real and the imaginary parts over ω², which are level in long waves. There is a row of headings for each
    /// frequency, and one of zeros at each end.
    table: Vec<[[f32; 6]; 2]>,
    grid: Grid,
}

/// Where the solver's forces were found, and for what body.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub frequencies: usize,
    pub top_frequency: f64,
    pub headings: usize,
    pub is_planar: bool,
    /// The mean square distance of the shape from its centroid.
    pub variance: f64,
}

/// One wave, as seen from the model's origin and in its level axes.
pub(crate) struct Incident {
    pub amplitude: f64,
    pub number: f64,
    pub frequency: f64,
    /// Its level orbital speed for each metre of amplitude.
    pub orbit: f64,
    /// Its direction of travel: forward and to port, and as an angle in turns from −1 to 1.
    pub direction: [f64; 2],
    pub heading: f64,
    /// In turns from −½ to ½, with a crest at zero.
    pub phase: f64,
}

/// What some waves do to a body.
#[derive(Default)]
pub(crate) struct Excitation {
    /// Over ρ·g.
    pub force: Spatial<f64>,
    /// The flow that radiation is relative to, and its rate of change.
    pub flow: Spatial<f64>,
    pub acceleration: Spatial<f64>,
}

impl Grid {
    /// A wave's orbit and the turning of its slope, under a crest and a quarter of a period earlier. Both fade for a
    /// wave that is short beside the body, much as their mean over it does.
    #[inline(always)]
    fn flows(&self, wave: &Incident) -> [Spatial<f64>; 2] {
        let fade = 1.0 + wave.number * wave.number * self.variance * (1.0 / 6.0);
        let (amplitude, [forward, port]) = (wave.amplitude / (fade * fade * fade), wave.direction);
        let (forward, rising) = (if self.is_planar { 0.0 } else { forward }, amplitude * wave.frequency);
        let at_crest = Spatial {
            linear: Vector::new(forward, port, 0.0) * (amplitude * wave.orbit),
            angular: Vector::new(port, -forward, 0.0) * (rising * wave.number),
        };
        [at_crest, Spatial::along(Vector::new(0.0, 0.0, rising))]
    }

    /// The two headings on either side of a wave's, and the share of the second.
    #[inline(always)]
    fn headings_around(&self, wave: &Incident) -> ([usize; 2], f64) {
        if self.is_planar {
            return ([0, 1], 0.5 - 0.5 * wave.direction[1]);
        }
        let place = (wave.heading + f64::from(wave.heading < 0.0)) * self.headings as f64;
        let first = (place as usize).min(self.headings - 1);
        ([first, if first + 1 == self.headings { 0 } else { first + 1 }], place - first as f64)
    }
}

impl Diffraction {
    /// `forces` are the solver's, for the body at this displaced volume.
    pub fn new(grid: Grid, forces: &[[[f64; 2]; 6]], radiation: &Radiation, volume: f64) -> Self {
        let mut table = vec![[[0.0; 6]; 2]; (grid.frequencies + 2) * grid.headings];
        let rows = table.chunks_mut(grid.headings).skip(1).zip(forces.chunks(grid.headings));
        for (index, (row, forces)) in rows.enumerate() {
            let frequency = grid.top_frequency * (index + 1) as f64 / grid.frequencies as f64;
            let (number, [resistance, reactance]) =
                (frequency * frequency, radiation.impedance(volume, frequency));
            for (column, (entry, force)) in row.iter_mut().zip(forces).enumerate() {
                let heading = column as f64 / grid.headings as f64 + if grid.is_planar { 0.25 } else { 0.0 };
                let (port, forward) = libm::sincos(TAU * heading);
                let (direction, orbit) = ([forward, port], frequency);
                let wave =
                    Incident { amplitude: 1.0, number, frequency, orbit, direction, heading, phase: 0.0 };
                // As a complex amplitude, the flow is `at_crest − i·before`.
                let [at_crest, before] = grid.flows(&wave);
                let radiated: [[f64; 6]; 2] = [
                    (resistance.times(at_crest) + reactance.times(before)).into(),
                    (reactance.times(at_crest) - resistance.times(before)).into(),
                ];
                *entry = from_fn(|part| {
                    from_fn(|mode| ((force[mode][part] - radiated[part][mode]) / number) as f32)
                });
            }
        }
        Self { table, grid }
    }

    /// The table is read by wave number, so that a wave in shallow water keeps its phases along the hull.
    #[inline(always)]
    pub fn of(&self, waves: impl Iterator<Item = Incident>) -> Excitation {
        let (grid, mut sum, mut force) = (&self.grid, Excitation::default(), [0.0_f32; 6]);
        let rows_per_frequency = grid.frequencies as f64 / grid.top_frequency;
        for wave in waves {
            let ((sin, cos), [at_crest, before]) = (sin_cos_of_half_turn(wave.phase), grid.flows(&wave));
            sum.flow += at_crest * cos + before * sin;
            sum.acceleration += (at_crest * sin - before * cos) * wave.frequency;

            let place = wave.number.sqrt() * rows_per_frequency;
            if place >= (grid.frequencies + 1) as f64 {
                continue;
            }
            let (row, (columns, across)) = (place as usize, grid.headings_around(&wave));
            let (along, size) = (place - row as f64, wave.amplitude * wave.number);
            for (row, share) in [(row, 1.0 - along), (row + 1, along)] {
                for (column, weight) in columns.into_iter().zip([1.0 - across, across]) {
                    let ([real, imaginary], weight) =
                        (&self.table[row * grid.headings + column], weight * share * size);
                    let (cos, sin) = ((cos * weight) as f32, (sin * weight) as f32);
                    force = from_fn(|mode| force[mode] + real[mode] * cos - imaginary[mode] * sin);
                }
            }
        }
        Excitation { force: force.map(f64::from).into(), ..sum }
    }
}
