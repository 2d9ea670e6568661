use super::Shape;
use super::cut::{Below, Cut};
use super::form::cuboid;
use super::plane::Plane;
use crate::dimension::{Dimension, lift, lower};
use crate::math::simd;
use glam::DMat3;

/// What lies below a plane. Points are in the shape's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Immersion<D: Dimension> {
    /// The displaced volume, in m³.
    pub volume: f64,
    /// The centroid of that volume, unless there is none.
    pub center_of_buoyancy: Option<D::Vector>,
    /// The area of the surface under water, in m². In 2D, that of the edge alone.
    pub wetted_area: f64,
    /// The area that the plane cuts through, in m².
    pub waterplane_area: f64,
    /// The centroid of the waterplane, unless there is none.
    pub center_of_flotation: Option<D::Vector>,
    spread: DMat3,
}

impl<D: Dimension> Immersion<D> {
    /// The waterplane's second moment ∫ (r·a)(r·b) dA about its centroid, in m⁴. Give one unit vector
    /// twice for the moment that resists a tilt toward it, or two for their product of inertia.
    pub fn waterplane_moment(&self, a: D::Vector, b: D::Vector) -> f64 {
        lift(a).dot(self.spread * lift(b))
    }
}

impl<D: Dimension> Shape<D> {
    /// Measures what lies below `plane`. A hollow counts as displaced unless its rim is under.
    ///
    /// ```
    /// use metacenter::{Plane, Shape};
    ///
    /// let wet = Shape::rectangle([2.0, 1.0])?.immerse(&Plane::new([0.0, 1.0], -0.25)?);
    /// assert!((wet.volume - 0.5).abs() < 1e-12 && (wet.center_of_buoyancy.unwrap()[1] + 0.375).abs() < 1e-12);
    /// # Ok::<(), metacenter::Error>(())
    /// ```
    #[inline]
    pub fn immerse(&self, plane: &Plane<D>) -> Immersion<D> {
        match self.material().as_cuboid() {
            Some(half) => simd::scalar(
                #[inline(always)]
                || self.immersion(&cuboid::cut(*half, &plane.below.about(self.origin()))),
            ),
            None => self.immersion(&self.displaced(&plane.below.about(self.origin()))),
        }
    }

    #[inline]
    fn displaced(&self, below: &Below) -> Cut {
        let hollows = self.cavities();
        let (geometry, cavities) = hollows.in_state(hollows.under(below));
        let mut cut = geometry.cut(below);
        cut.wetted_area += geometry.parts.iter().map(|part| part.stretched_area(below)).sum::<f64>();
        for cavity in cavities {
            let dry = cavity.geometry.cut(below);
            cut.add(&Cut { wetted_area: -dry.wetted_area, ..dry });
        }
        cut
    }

    #[inline(always)]
    pub(super) fn immersion(&self, cut: &Cut) -> Immersion<D> {
        let waterplane = &cut.waterplane;
        Immersion {
            volume: cut.volume.max(0.0),
            center_of_buoyancy: (cut.volume > 1e-200)
                .then_some(lower(self.material().centroid(cut) + self.origin())),
            wetted_area: cut.wetted_area,
            waterplane_area: waterplane.area,
            center_of_flotation: (waterplane.area > 0.0)
                .then_some(lower(waterplane.centroid + self.origin())),
            spread: waterplane.spread,
        }
    }
}
