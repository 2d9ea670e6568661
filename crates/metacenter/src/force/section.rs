//! What lies below a plane, for each lane.

use super::spatial::{Six, Symmetric};
use crate::shape::cut::Cut;
use crate::wide::{MOST_LANES, Tensor, Triple, Wide, across};
use fearless_simd::prelude::*;

/// The parts of a [`Cut`] that forces need.
#[derive(Clone, Copy)]
pub(crate) struct Section<S: Simd> {
    pub volume: Wide<S>,
    pub moment: Triple<S>,
    /// Of the waterplane.
    pub area: Wide<S>,
    pub centroid: Triple<S>,
    pub spread: Tensor<S>,
}

impl<S: Simd> Section<S> {
    #[inline(always)]
    pub fn gather(simd: S, cuts: &[Cut; MOST_LANES]) -> Self {
        Self {
            volume: Wide::gather(simd, across!(cuts, cut => cut.volume)),
            moment: Triple::gather(simd, across!(cuts, cut => cut.moment)),
            area: Wide::gather(simd, across!(cuts, cut => cut.waterplane.area)),
            centroid: Triple::gather(simd, across!(cuts, cut => cut.waterplane.centroid)),
            spread: Tensor::gather_symmetric(simd, across!(cuts, cut => cut.waterplane.spread)),
        }
    }

    /// The matrix of a resistance to motion along `up` at each point of the waterplane.
    #[inline(always)]
    pub fn resisting(&self, up: Triple<S>, per_area: Wide<S>) -> Symmetric<S> {
        let mut matrix = Symmetric::square(Six::at(self.centroid, up), self.area * per_area);
        let about_up = Tensor::outer(up, up * -self.spread.diagonal().sum());
        matrix.add_to_angular(&self.spread.inertia().plus(&about_up).scaled(per_area));
        matrix
    }
}
