//! What the surface does to the layer of water on a floating body's panels: theory.md, equation 13.
//!
//! The layer is sized for the whole shape, far down. A body afloat moves the water as its wet part and that part's
//! mirror image would, so its layer is no thicker than theirs.

use super::section::Section;
use crate::math::{Real, record, select};
use std::f64::consts::PI;

/// The layer on a flat strip, over the deviation of its width: π/4 of its half width, which is √3 deviations.
const PLATE: f64 = PI / 4.0 * 1.732_050_807_568_877_2;
/// What that layer gains for each metre of mean draft, on the way to that of a half-immersed circle.
const DEEPENING: f64 = 4.0 / PI - 1.0;
/// A wall carries a layer about as thick as the draft, which for a V is this many mean drafts.
const WALL: f64 = 2.0;
/// At the frequency that a body bobs at, its waves give back up to this share of the added mass in heave. They give half
/// of that when the waterplane's area is `HALF_AREA / k²`. Both are fitted, to a panel solver's periods of boxes,
/// logs and buoys.
const RELIEF: f64 = 0.2;
const HALF_AREA: f64 = 3.0;
/// A 2D section counts as a strip ten widths long, whose area is this many times the variance of its width.
const STRIP: f64 = 120.0;
/// In metres. It stands for the mean draft of a body with no waterplane.
const DEEPEST: f64 = 1e9;

#[derive(Clone, Copy, Default)]
pub(crate) struct Layer<R> {
    /// The thickest that it can be on an upright face, and how much more on a level one.
    wall: R,
    more_on_floor: R,
    /// The share of it that a level face loses.
    relief: R,
}
record!(Layer: wall, more_on_floor, relief);

impl<R: Real> Layer<R> {
    /// `thickness` is zero in 3D.
    #[inline(always)]
    pub fn of(section: &Section<R>, thickness: R) -> Self {
        let (per_area, trace) = (section.area.max(R::TINY).recip(), section.spread.trace());
        let (draft, is_planar) = ((section.volume.max(0.0) * per_area).min(DEEPEST), thickness.is_above(0.0));
        // The two principal moments' product over their sum, which is the lesser if the waterplane is slender.
        let across = select(
            is_planar,
            trace,
            (trace - section.spread.dot(&section.spread) / trace.max(R::TINY)) * 0.5,
        );
        let variance = (across * per_area).max(0.0);
        let (plate, area) = (variance.sqrt() * PLATE, select(is_planar, variance * STRIP, section.area));
        Self {
            wall: draft * WALL,
            more_on_floor: plate + draft * (DEEPENING - WALL),
            relief: area * RELIEF / (area + (draft + plate).squared() * HALF_AREA).max(R::TINY),
        }
    }

    /// For a shape in several pieces. Its waterplane says nothing of the size of a keel or a heave plate.
    #[inline(always)]
    pub fn unlimited(self) -> Self {
        Self { wall: self.wall.splat(DEEPEST), more_on_floor: self.wall.zero(), ..self }
    }

    /// The thickness on a face that carries `deep` far down. `rise` is the upward part of its normal.
    #[inline(always)]
    pub fn thickness(&self, deep: R, rise: R) -> R {
        let level = rise.squared();
        deep.min(self.wall + self.more_on_floor * level) * (self.relief * level).complement()
    }
}

#[cfg(test)]
fn strip(half_width: f64, volume: f64) -> Layer<f64> {
    let spread = crate::math::Symmetric3::of_diagonal([2.0 / 3.0 * half_width.powi(3), 0.0, 0.0].into());
    Layer::of(&Section { volume, area: 2.0 * half_width, spread, ..Default::default() }, 1.0)
}

#[test]
fn the_limit_is_the_layer_of_a_flat_strip_and_of_a_half_circle() {
    for (volume, expected) in [(0.0, PI / 4.0), (PI / 2.0, 1.0)] {
        assert!((Layer { relief: 0.0, ..strip(1.0, volume) }.thickness(9.0, -1.0) - expected).abs() < 1e-12);
    }
}

#[test]
fn a_body_that_is_all_under_keeps_its_whole_layer_and_a_dry_one_has_none() {
    for rise in [0.0, 0.6, -1.0] {
        assert_eq!([1.0, 0.0].map(|volume| strip(0.0, volume).thickness(0.5, rise)), [0.5, 0.0]);
    }
}
