//! Tells one shape from another, whatever the order of its triangles and the rounding of its vertices.

use crate::dimension::Dimension;
use crate::shape::Shape;
use glam::DVec3;

pub(super) const MEASURES: usize = 19;

#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    pub is_planar: bool,
    /// Each is a length, so that one tolerance serves them all.
    pub measures: [f64; MEASURES],
}

impl Fingerprint {
    pub fn of<D: Dimension>(shape: &Shape<D>) -> Self {
        let (material, origin) = (shape.material(), shape.origin());
        let (bulk, bounds) = (&material.bulk, material.bounds);
        let spread = bulk.covariance() * material.size().recip();
        let vectors = [
            [bulk.area.sqrt(), bulk.volume / bulk.area, shape.cavities().dry.bulk.volume / bulk.area],
            (bounds.min + origin).to_array(),
            (bounds.max + origin).to_array(),
            (bulk.centroid() + origin).to_array(),
            [spread.x_axis.x, spread.y_axis.y, spread.z_axis.z],
            [spread.y_axis.z, spread.z_axis.x, spread.x_axis.y],
        ];
        let mut measures = [material.thickness(); MEASURES];
        measures[1..].copy_from_slice(vectors.as_flattened());
        Self { is_planar: D::PLANAR, measures }
    }

    /// To a ten-thousandth of the size, and to the rounding of coordinates in `f32`.
    pub fn matches(&self, other: &Self) -> bool {
        let [least, greatest] = other.bounds();
        let tolerance =
            1e-4 * least.distance(greatest) + 1e-6 * least.abs().max(greatest.abs()).max_element();
        self.measures.iter().zip(other.measures).all(|(own, other)| (own - other).abs() <= tolerance)
    }

    /// The mean square distance of the material from its centroid.
    pub fn variance(&self) -> f64 {
        let [least, greatest] = self.bounds();
        (self.vector(4).element_sum() * least.distance(greatest)).abs()
    }

    fn bounds(&self) -> [DVec3; 2] {
        [self.vector(1), self.vector(2)]
    }

    /// One of the vectors of [`Self::of`].
    fn vector(&self, index: usize) -> DVec3 {
        DVec3::from_slice(&self.measures[1 + 3 * index..])
    }
}
