//! A solid's outline as seen along one direction: its lowest and highest points at each of many even steps.

use super::path_through;
use glam::DVec2;
use metacenter::solid::Shape;

/// In pixels: how far a drawn edge may stray, and how far apart the steps are.
const STRAY: f64 = 0.15;
const STEP: f64 = 0.5;

/// In pixels, with y down. Each column is its x, and its least and greatest y.
pub struct Silhouette(Vec<[f64; 3]>);

impl Silhouette {
    pub fn of(shape: &Shape, pixel: impl Fn([f64; 3]) -> DVec2) -> Self {
        let (vertices, triangles) = shape.to_mesh();
        let points: Vec<DVec2> = vertices.into_iter().map(pixel).collect();
        let [left, right] =
            points.iter().fold([f64::MAX, f64::MIN], |[left, right], at| [left.min(at.x), right.max(at.x)]);
        let steps = ((right - left) / STEP).ceil().clamp(2.0, 4000.0);
        // Just inside the ends, so that an edge is sure to cross the first column and the last.
        let (left, step) = (left + 1e-4 * (right - left), 0.9998 * (right - left) / steps);
        let mut columns: Vec<_> =
            (0..=steps as u32).map(|index| [left + step * f64::from(index), f64::MAX, f64::MIN]).collect();
        let edges = triangles.into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        for [from, to] in
            edges.map(|edge| edge.map(|index| points[index as usize])).filter(|[from, to]| from.x < to.x)
        {
            let first = ((from.x - left) / step).ceil().max(0.0) as usize;
            for [x, top, bottom] in columns.iter_mut().skip(first).take_while(|column| column[0] <= to.x) {
                let y = from.y + (to.y - from.y) * (*x - from.x) / (to.x - from.x);
                (*top, *bottom) = (top.min(y), bottom.max(y));
            }
        }
        Self(columns)
    }

    /// The part of it under a line, which is given as its y at each x.
    pub fn under(&self, line: impl Fn(f64) -> f64) -> Self {
        Self(self.0.iter().map(|&[x, top, bottom]| [x, top.max(line(x)), bottom]).collect())
    }

    /// For the `d` of a path.
    pub fn outline(&self) -> String {
        let is_solid = |column: &[f64; 3]| column[1] <= column[2];
        let pieces = self.0.split(|column| !is_solid(column)).filter(|piece| !piece.is_empty());
        let ring = |piece: &[[f64; 3]]| {
            let along = |side: usize| {
                thinned(&piece.iter().map(|column| [column[0], column[side]]).collect::<Vec<_>>())
            };
            path_through(along(1).into_iter().chain(along(2).into_iter().rev())) + "Z"
        };
        pieces.map(ring).collect()
    }
}

/// Without the points that lie on a straight line between those that are kept.
fn thinned(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let (mut kept, mut start) = (vec![points[0]], 0);
    for end in 1..points.len() {
        let (from, across) = (
            DVec2::from(points[start]),
            (DVec2::from(points[end]) - DVec2::from(points[start])).perp().normalize(),
        );
        if points[start..end].iter().any(|&point| across.dot(DVec2::from(point) - from).abs() > STRAY) {
            start = end - 1;
            kept.push(points[start]);
        }
    }
    kept.extend(points.last());
    kept
}
