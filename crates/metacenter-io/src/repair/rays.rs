//! Where parallel lines cross a surface, in one pass over its faces.

use crate::edges::by_vertex;
use glam::{DVec2, DVec3};

/// Nearly along z. The slant keeps lines off modelled edges.
pub fn slanted() -> DVec3 {
    DVec3::new(0.0173, 0.0291, 1.0).normalize()
}

/// Where a line meets a face.
pub struct Hit {
    /// The index of the line's point, and of the face.
    pub line: usize,
    pub face: usize,
    /// From that point.
    pub distance: f64,
    /// What it adds to the winding number: 1 going in, and −1 coming out.
    pub step: i32,
}

/// Calls `cross` wherever a line through one of `points`, along the unit vector `way`, meets a face.
pub fn cast(
    faces: impl Iterator<Item = [DVec3; 3]>,
    points: &[DVec3],
    way: DVec3,
    mut cross: impl FnMut(Hit),
) {
    let Some(&origin) = points.first() else { return };
    let u = way.any_orthonormal_vector();
    let v = way.cross(u);
    let seen = |point: DVec3| DVec2::new((point - origin).dot(u), (point - origin).dot(v));
    let flat: Vec<DVec2> = points.iter().map(|&point| seen(point)).collect();
    let (low, high) =
        flat.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    // A grid with about one line in each square.
    let side = points.len().isqrt();
    let scale = side as f64 / (high - low).max(DVec2::splat(1e-100));
    let square = |at: DVec2| ((at - low) * scale).to_array().map(|x| (x as usize).min(side - 1));
    let filed =
        flat.iter().enumerate().map(|(index, &at)| ((square(at)[1] * side + square(at)[0]) as u32, index));
    let (lines, starts) = by_vertex(side * side, filed);
    for (index, face) in faces.enumerate() {
        let [a, b, c] = [seen(face[0]), seen(face[1]), seen(face[2])];
        let (from, to) = (a.min(b).min(c), a.max(b).max(c));
        if from.cmpgt(high).any() || to.cmplt(low).any() {
            continue;
        }
        let ([left, bottom], [right, top]) = (square(from), square(to));
        for &line in
            (bottom..=top).flat_map(|row| &lines[starts[row * side + left]..starts[row * side + right + 1]])
        {
            let (a, b, c) = (a - flat[line], b - flat[line], c - flat[line]);
            let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            if weights.min_element() > 0.0 || weights.max_element() < 0.0 {
                let heights = DVec3::from(face.map(|corner| (corner - points[line]).dot(way)));
                let distance = weights.dot(heights) / weights.element_sum();
                cross(Hit { line, face: index, distance, step: if weights.x < 0.0 { 1 } else { -1 } });
            }
        }
    }
}

/// The plastic number's sequence, which spreads points evenly over a square and never repeats a coordinate.
pub fn spread(index: usize) -> [f64; 2] {
    [0.754_877_666_246_692_7, 0.569_840_290_998_053_2].map(|step| (step * (index + 1) as f64).fract())
}
