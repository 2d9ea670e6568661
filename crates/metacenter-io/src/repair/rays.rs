//! Where parallel lines cross a surface, in one pass over its faces.

use crate::edges::by_vertex;
use glam::{DVec2, DVec3};

/// Nearly along z. The slant keeps lines off modelled edges.
pub fn slanted() -> DVec3 {
    DVec3::new(0.0173, 0.0291, 1.0).normalize()
}

/// Calls `cross` for each face that the line through one of `points` meets, with the point's index, the distance from
/// it along the unit vector `way`, and whether the line goes in there.
pub fn cast(
    faces: impl Iterator<Item = [DVec3; 3]>,
    points: &[DVec3],
    way: DVec3,
    mut cross: impl FnMut(usize, f64, bool),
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
    for face in faces {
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
                cross(line, weights.dot(heights) / weights.element_sum(), weights.x < 0.0);
            }
        }
    }
}

/// The plastic number's sequence, which spreads points evenly over a square and never repeats a coordinate.
pub fn spread(index: usize) -> [f64; 2] {
    [0.754_877_666_246_692_7, 0.569_840_290_998_053_2].map(|step| (step * (index + 1) as f64).fract())
}
