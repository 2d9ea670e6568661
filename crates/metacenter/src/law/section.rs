//! A plane of water, and what lies below it.

use crate::math::{Matrix3, Matrix6, Real, Spatial, Symmetric3, Vector, record};
use crate::shape::cut::{Below, Cut};

/// The water is where `up · x < level`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Waterline<R> {
    pub up: Vector<R>,
    pub level: R,
}
record!(Waterline: level; up);

impl From<Waterline<f64>> for Below {
    #[inline(always)]
    fn from(Waterline { up, level }: Waterline<f64>) -> Self {
        Self { up: up.into(), level }
    }
}

/// The parts of a [`Cut`] that forces need.
#[derive(Clone, Copy, Default)]
pub(crate) struct Section<R> {
    pub volume: R,
    pub moment: Vector<R>,
    /// Of the waterplane, as are the centroid and the second moments about it.
    pub area: R,
    pub centroid: Vector<R>,
    pub spread: Symmetric3<R>,
}
record!(Section: volume, area; moment, centroid, spread);

impl<R: Real> Section<R> {
    /// With `origin` as its origin.
    #[inline(always)]
    pub fn about(self, origin: Vector<R>) -> Self {
        Self { moment: self.moment - origin * self.volume, centroid: self.centroid - origin, ..self }
    }

    #[inline(always)]
    pub fn turned(self, turn: &Matrix3<R>) -> Self {
        let (moment, centroid) = (turn.times(self.moment), turn.times(self.centroid));
        Self { moment, centroid, spread: self.spread.mapped(turn), ..self }
    }

    /// The matrix of a resistance to the motion along `up` of the waterplane's centroid.
    #[inline(always)]
    pub fn against_heave(&self, up: Vector<R>, per_area: R) -> Matrix6<R> {
        Matrix6::square(Spatial::at(self.centroid, up), self.area * per_area)
    }
}

impl From<Cut> for Section<f64> {
    #[inline(always)]
    fn from(Cut { volume, moment, waterplane, .. }: Cut) -> Self {
        let (centroid, spread) = (waterplane.centroid.into(), waterplane.spread.into());
        Self { volume, moment: moment.into(), area: waterplane.area, centroid, spread }
    }
}
