//! A patch of the true surface that has one potential.

use super::facet::{Facet, bounds, halves};
use glam::{DMat3, DVec3};

/// The collocation point is this share of a facet inside it, and so never on an edge.
const INSET: f64 = 0.01;

pub(crate) struct Panel {
    pub area: f64,
    pub center: DVec3,
    pub radius: f64,
    /// Its point that is nearest the centre. Its equation holds there, for what varies slowly across it.
    pub collocation: DVec3,
    /// Points and their weights, for the mean of what varies quickly.
    pub samples: Vec<(DVec3, f64)>,
    /// ∫ n_j dS for each mode, about the origin.
    pub normals: [f64; 6],
    /// ∫ (q − center)·n_j dS for each mode.
    pub moments: [DVec3; 6],
    pub covariance: DMat3,
}

impl Panel {
    pub fn of(facets: &[Facet], is_planar: bool) -> Self {
        let area: f64 = facets.iter().map(|facet| facet.area).sum();
        let center = facets.iter().map(|facet| facet.center * facet.area).sum::<DVec3>() / area;
        let (collocation, samples) = (nearest(facets, center), samples(facets, center, area, is_planar));
        let radius = facets
            .iter()
            .flat_map(Facet::points)
            .map(|point| point - center)
            .map(|offset| if is_planar { offset.with_x(0.0) } else { offset }.length())
            .fold(0.0, f64::max);
        let (normals, moments, covariance) = ([0.0; 6], [DVec3::ZERO; 6], DMat3::ZERO);
        let mut panel = Self { area, center, radius, collocation, samples, normals, moments, covariance };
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

fn nearest(facets: &[Facet], target: DVec3) -> DVec3 {
    let inside = facets.iter().map(|facet| facet.nearest(target).lerp(facet.center, INSET));
    inside.min_by(|a, b| a.distance_squared(target).total_cmp(&b.distance_squared(target))).unwrap_or(target)
}

/// One in each quarter of the patch, or in 2D in each half. On a rectangle they are Gauss's.
fn samples(facets: &[Facet], center: DVec3, area: f64, is_planar: bool) -> Vec<(DVec3, f64)> {
    let [low, high] = bounds(facets);
    let mut axes: Vec<usize> = (usize::from(is_planar)..3).collect();
    axes.sort_by(|&a, &b| (high - low)[a].total_cmp(&(high - low)[b]));
    let cut = |parts: Vec<Vec<Facet>>, &axis: &usize| {
        parts.into_iter().flat_map(|part| halves(part, axis, center[axis])).collect()
    };
    let sample = |part: Vec<Facet>| {
        let share = part.iter().map(|facet| facet.area).sum::<f64>() / area;
        let offset =
            part.iter().map(|facet| (facet.center - center) * facet.area).sum::<DVec3>() / (share * area);
        (nearest(&part, center + offset * (2.0 / 3_f64.sqrt())), share)
    };
    axes[1..]
        .iter()
        .fold(vec![facets.to_vec()], cut)
        .into_iter()
        .filter(|part| !part.is_empty())
        .map(sample)
        .collect()
}
