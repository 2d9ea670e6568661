//! The integrals of 1/r over a patch: exact for the facets nearby, and as points for clusters further off.

use super::Influence;
use crate::mesh::facet::{Facet, bounds};
use glam::DVec3;

/// Beyond this many radii, a cluster is a point.
const FAR: f64 = 6.0;

/// A tree of facets, so that a patch of thousands costs little more than a patch of ten.
pub(crate) struct Cluster<'a> {
    center: DVec3,
    far_squared: f64,
    area: f64,
    vector_area: DVec3,
    parts: Parts<'a>,
}

enum Parts<'a> {
    One(&'a Facet),
    Halves(Box<[Cluster<'a>; 2]>),
}

impl<'a> Cluster<'a> {
    /// There has to be a facet.
    pub fn new(facets: &mut [&'a Facet]) -> Self {
        let area: f64 = facets.iter().map(|facet| facet.area).sum();
        let center = facets.iter().map(|facet| facet.center * facet.area).sum::<DVec3>() / area;
        let vector_area = facets.iter().map(|facet| facet.normal * facet.area).sum();
        let points = facets.iter().flat_map(|facet| facet.points());
        let radius_squared = points.map(|point| point.distance_squared(center)).fold(0.0, f64::max);
        let parts = if let [only] = facets {
            Parts::One(only)
        } else {
            let [low, high] = bounds(facets.iter().copied());
            let (axis, half) = ((high - low).max_position(), facets.len() / 2);
            facets.select_nth_unstable_by(half, |a, b| a.center[axis].total_cmp(&b.center[axis]));
            let (first, second) = facets.split_at_mut(half);
            Parts::Halves(Box::new([Self::new(first), Self::new(second)]))
        };
        Self { center, far_squared: FAR * FAR * radius_squared, area, vector_area, parts }
    }

    #[inline]
    pub fn at(&self, point: DVec3) -> Influence<f64> {
        let away = point - self.center;
        if away.length_squared() <= self.far_squared {
            return self.nearby(point);
        }
        let inverse = away.length_recip();
        Influence {
            source: self.area * inverse,
            dipole: self.vector_area.dot(away) * inverse * inverse * inverse,
        }
    }

    fn nearby(&self, point: DVec3) -> Influence<f64> {
        match &self.parts {
            Parts::One(facet) => exact(facet, point),
            Parts::Halves(halves) => {
                let (first, second) = (halves[0].at(point), halves[1].at(point));
                Influence { source: first.source + second.source, dipole: first.dipole + second.dipole }
            }
        }
    }
}

/// The dipole's integral is the solid angle, and the source's follows from it and a term for each edge.
fn exact(facet: &Facet, point: DVec3) -> Influence<f64> {
    let ray = |corner: DVec3| (corner - point, corner.distance(point));
    let (hub, to_hub) = ray(facet.corners[0].point);
    // Half the solid angle is the argument of this product, which has a factor for each triangle about the hub.
    let (mut turn, mut edges, mut from) = (glam::DVec2::X, 0.0, (hub, to_hub));
    for (index, (_, to)) in facet.edges().enumerate() {
        let ((a, to_a), (b, to_b)) = (from, ray(to));
        let (length, across) = (a.distance(b), a.cross(b));
        let short_cut = to_a + to_b - length;
        if short_cut > 0.0 && length > 0.0 {
            edges += across.dot(facet.normal) / length * ((to_a + to_b + length) / short_cut).ln();
        }
        if index > 0 && index + 1 < facet.corners.len() {
            let cosine = to_hub * to_a * to_b + hub.dot(a) * to_b + a.dot(b) * to_hub + b.dot(hub) * to_a;
            turn = turn.rotate(glam::DVec2::new(cosine, -hub.dot(across)));
        }
        from = (b, to_b);
    }
    let height = -facet.normal.dot(hub);
    let dipole = if height == 0.0 { 0.0 } else { 2.0 * turn.y.atan2(turn.x) };
    Influence { source: edges - height * dipole, dipole }
}

#[test]
fn a_triangle_has_its_known_integrals() {
    let triangle = Facet::through([DVec3::ZERO, DVec3::X, DVec3::Y]).unwrap();
    let Influence { source, dipole } = exact(&triangle, DVec3::new(0.2, 0.3, 0.5));
    assert!((source - 0.837_479).abs() < 1e-6 && (dipole - 1.236_256).abs() < 1e-6);
}

#[test]
fn a_cluster_of_small_squares_is_one_large_square() {
    let square = |low: DVec3, side: f64| {
        Facet::through([DVec3::ZERO, DVec3::X, DVec3::X + DVec3::Y, DVec3::Y].map(|at| low + at * side))
            .unwrap()
    };
    let small: Vec<_> =
        (0..900).map(|at| square(DVec3::new((at % 30).into(), (at / 30).into(), 0.0), 1.0)).collect();
    let (cluster, whole) = (Cluster::new(&mut small.iter().collect::<Vec<_>>()), square(DVec3::ZERO, 30.0));
    // At the middle of a square of side a, the source's integral is 4a·ln(1 + √2).
    assert!((exact(&whole, whole.center).source - 120.0 * 1.0_f64.asinh()).abs() < 1e-9);
    for point in [[3.3, 7.1, 0.4], [-20.0, 40.0, -9.0], [15.2, 15.1, 200.0]].map(DVec3::from) {
        let (found, expected) = (cluster.at(point), exact(&whole, point));
        assert!((found.source / expected.source - 1.0).abs() < 0.003);
        assert!((found.dipole / expected.dipole - 1.0).abs() < 0.015);
    }
}
