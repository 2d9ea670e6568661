//! Samples on a level grid, and the values between them.

use crate::error::{Error, finite, length};

/// Each sample has `N` parts.
pub(super) struct Grid<const N: usize> {
    origin: [f64; 2],
    spacing: f64,
    columns: usize,
    samples: Vec<[f32; N]>,
    is_tiled: bool,
}

impl<const N: usize> Grid<N> {
    pub fn new(
        origin: [f64; 2],
        spacing: f64,
        columns: usize,
        samples: Vec<[f32; N]>,
        is_tiled: bool,
    ) -> Result<Self, Error> {
        let (what, reason) = match N {
            1 => ("a height in the grid", "the grid's heights must fill one or more whole rows"),
            _ => ("a velocity in the grid", "the grid's velocities must fill one or more whole rows"),
        };
        length("the grid's spacing", spacing)?;
        origin.into_iter().try_for_each(|at| finite("the grid's origin", at).map(drop))?;
        samples.as_flattened().iter().try_for_each(|&part| finite(what, part.into()).map(drop))?;
        if samples.is_empty() || !samples.len().is_multiple_of(columns) {
            return Err(Error::Inconsistent { reason });
        }
        Ok(Self { origin, spacing, columns, samples, is_tiled })
    }

    /// Bilinear.
    pub fn at(&self, x: f64, z: f64) -> [f64; N] {
        let between = |at: f64, count: usize| {
            let last = (count - 1) as f64;
            let at = if self.is_tiled { at.rem_euclid(last + 1.0) } else { at.clamp(0.0, last) };
            (at as usize % count, (at as usize + 1) % count, at.fract())
        };
        let (left, right, across) = between((x - self.origin[0]) / self.spacing, self.columns);
        let (near, far, along) =
            between((z - self.origin[1]) / self.spacing, self.samples.len() / self.columns);
        std::array::from_fn(|part| {
            let sample =
                |row: usize, column: usize| f64::from(self.samples[row * self.columns + column][part]);
            let row = |row: usize| sample(row, left) * (1.0 - across) + sample(row, right) * across;
            row(near) * (1.0 - along) + row(far) * along
        })
    }
}
