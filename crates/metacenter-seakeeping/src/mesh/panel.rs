//! A patch of the true surface that has one potential.

use super::facet::Facet;
use glam::{DMat3, DVec3};

/// The collocation point is this share of a facet inside it, and so never on an edge.
const INSET: f64 = 0.01;

pub(crate) struct Panel {
    pub area: f64,
    pub center: DVec3,
    /// Where its equation holds.
    pub collocation: DVec3,
    /// ∫ n_j dS for each mode, about the origin.
    pub normals: [f64; 6],
    /// ∫ (q − center)·n_j dS for each mode.
    pub moments: [DVec3; 6],
    pub covariance: DMat3,
}

impl Panel {
    pub fn of(facets: &[Facet]) -> Self {
        let area: f64 = facets.iter().map(|facet| facet.area).sum();
        let center = facets.iter().map(|facet| facet.center * facet.area).sum::<DVec3>() / area;
        let collocation = facets
            .iter()
            .map(|facet| facet.nearest(center).lerp(facet.center, INSET))
            .min_by(|a, b| a.distance_squared(center).total_cmp(&b.distance_squared(center)))
            .unwrap_or(center);
        let (normals, moments, covariance) = ([0.0; 6], [DVec3::ZERO; 6], DMat3::ZERO);
        let mut panel = Self { area, center, collocation, normals, moments, covariance };
        for facet in facets {
            for [a, b, c] in facet.triangles() {
                // The middles of the sides integrate a quadratic exactly.
                let weight = (b - a).cross(c - a).length() / 6.0;
                for point in [a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
                    panel.add(point, facet.normal, weight);
                }
            }
        }
        panel
    }

    fn add(&mut self, point: DVec3, normal: DVec3, weight: f64) {
        let (offset, lever) = (point - self.center, point.cross(normal));
        for (mode, part) in normal.to_array().into_iter().chain(lever.to_array()).enumerate() {
            self.normals[mode] += part * weight;
            self.moments[mode] += offset * (part * weight);
        }
        self.covariance +=
            DMat3::from_cols(offset * offset.x, offset * offset.y, offset * offset.z) * (weight / self.area);
    }

    /// ∫ n dS.
    pub fn vector_area(&self) -> DVec3 {
        DVec3::from_slice(&self.normals)
    }
}
