//! Tells one shape from another, whatever the order of its triangles and the rounding of its vertices.

use crate::dimension::Dimension;
use crate::shape::Shape;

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
}
