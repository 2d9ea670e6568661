//! A flat, convex piece of the true surface.

use glam::DVec3;

/// Lengths are in units of the body's size, so these hold for every body.
pub(super) const TOUCHING: f64 = 1e-9;
const LEAST_AREA: f64 = 1e-16;

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub point: DVec3,
    /// Whether the edge to the next corner is a crease or on the waterline.
    pub is_sharp: bool,
}

#[derive(Clone)]
pub(crate) struct Facet {
    /// Anticlockwise, as seen from the water.
    pub corners: Vec<Corner>,
    pub normal: DVec3,
    pub area: f64,
    pub center: DVec3,
}

impl Facet {
    /// Unless it has no area.
    pub fn through(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        Self::new(points.into_iter().map(|point| Corner { point, is_sharp: false }).collect())
    }

    fn new(corners: Vec<Corner>) -> Option<Self> {
        let mut facet = Self { corners, normal: DVec3::ZERO, area: 0.0, center: DVec3::ZERO };
        let (mut vector_area, mut moment, mut area) = (DVec3::ZERO, DVec3::ZERO, 0.0);
        for [a, b, c] in facet.triangles() {
            let part = 0.5 * (b - a).cross(c - a);
            vector_area += part;
            area += part.length();
            moment += (a + b + c) * (part.length() / 3.0);
        }
        (facet.normal, facet.area, facet.center) = (vector_area.try_normalize()?, area, moment / area);
        (area > LEAST_AREA).then_some(facet)
    }

    pub fn points(&self) -> impl Iterator<Item = DVec3> {
        self.corners.iter().map(|corner| corner.point)
    }

    /// Each corner, and the point that its edge runs to.
    pub fn edges(&self) -> impl Iterator<Item = (Corner, DVec3)> {
        self.corners.iter().copied().zip(self.points().skip(1).chain(self.points().take(1)))
    }

    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let point = |index: usize| self.corners[index].point;
        (2..self.corners.len()).map(move |last| [point(0), point(last - 1), point(last)])
    }

    /// The parts where `direction · x` is less than `level`, and where it is more.
    pub fn split(self, direction: DVec3, level: f64) -> [Option<Self>; 2] {
        let past =
            |point: DVec3| Some(direction.dot(point) - level).filter(|by| by.abs() > TOUCHING).unwrap_or(0.0);
        if self.points().all(|point| past(point) <= 0.0) {
            return [Some(self), None];
        }
        if self.points().all(|point| past(point) >= 0.0) {
            return [None, Some(self)];
        }
        [-1.0, 1.0].map(|side| {
            let mut kept = Vec::with_capacity(self.corners.len() + 1);
            for (from, to) in self.edges() {
                let (start, end) = (side * past(from.point), side * past(to));
                if start >= 0.0 {
                    kept.push(Corner { is_sharp: from.is_sharp && (start > 0.0 || end >= 0.0), ..from });
                }
                if start * end < 0.0 {
                    let point = from.point.lerp(to, start / (start - end));
                    kept.push(Corner { point, is_sharp: from.is_sharp && end > 0.0 });
                }
            }
            Self::new(kept).map(|part| Self { normal: self.normal, ..part })
        })
    }

    /// Its point that is nearest to `target`.
    pub fn nearest(&self, target: DVec3) -> DVec3 {
        let foot = target - self.normal * self.normal.dot(target - self.center);
        let on_edges = self.edges().filter_map(|(Corner { point, .. }, to)| {
            let along = to - point;
            let share = || (along.dot(foot - point) / along.length_squared()).clamp(0.0, 1.0);
            (along.cross(foot - point).dot(self.normal) < 0.0).then(|| point + along * share())
        });
        on_edges.min_by(|a, b| a.distance_squared(foot).total_cmp(&b.distance_squared(foot))).unwrap_or(foot)
    }
}

/// The least and the greatest corner of the box around some facets.
pub(crate) fn bounds<'a>(facets: impl IntoIterator<Item = &'a Facet>) -> [DVec3; 2] {
    let points = facets.into_iter().flat_map(Facet::points);
    points.fold([DVec3::MAX, DVec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

/// What lies before this level along an axis, and what lies past it.
pub(super) fn halves(facets: Vec<Facet>, axis: usize, level: f64) -> [Vec<Facet>; 2] {
    let mut halves = [Vec::new(), Vec::new()];
    for facet in facets {
        halves
            .iter_mut()
            .zip(facet.split(DVec3::AXES[axis], level))
            .for_each(|(half, part)| half.extend(part));
    }
    halves
}
