//! Surveys a surface with a grid of parallel rays, which tells how many times it winds round each place.

use crate::math::order::{sort_by_number, sort_few};
use glam::{DVec2, DVec3};

/// A stretch of one ray over which the winding number is the same, and not zero.
pub(crate) struct Span {
    pub at: DVec2,
    pub from: f64,
    pub to: f64,
    pub winding: i32,
}

/// Rays run along z through `count` × `count` points spread over the unit square.
pub(crate) fn spans(faces: impl Iterator<Item = [DVec3; 3]>, count: usize) -> Vec<Span> {
    // Just off the middle of each cell, where no modelled edge is likely to run.
    const OFFSET: DVec2 = DVec2::new(0.500_001_234_567, 0.499_997_654_321);
    let side = count as f64;
    // Casts round here, where `ceil` and `floor` would each be a call.
    let within = |low: f64, high: f64| {
        let below = low.clamp(0.0, side) as u32;
        (below + u32::from(f64::from(below) < low)) as usize..(high + 1.0).clamp(0.0, side) as u32 as usize
    };
    let mut hits: Vec<(u32, i32, f64)> = Vec::new();
    for corners in faces {
        let [a, b, c] = corners.map(|corner| corner.truncate() * side - OFFSET);
        for row in within(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)) {
            let y = row as f64;
            let (mut left, mut right) = (f64::MAX, f64::MIN);
            for (p, q) in [(a, b), (b, c), (c, a)].into_iter().filter(|(p, q)| (p.y <= y) != (q.y <= y)) {
                let x = p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y);
                (left, right) = (left.min(x), right.max(x));
            }
            for column in within(left - 1e-6, right + 1e-6) {
                let ray = DVec2::new(column as f64, y);
                let (a, b, c) = (a - ray, b - ray, c - ray);
                let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                if weights.min_element() > 0.0 || weights.max_element() < 0.0 {
                    let height = weights.dot(DVec3::from_array(corners.map(|corner| corner.z)))
                        / weights.element_sum();
                    hits.push(((row * count + column) as u32, if weights.x < 0.0 { 1 } else { -1 }, height));
                }
            }
        }
    }
    // Filing the hits by ray leaves only a few to sort at a time.
    let mut starts = vec![0; count * count + 1];
    hits.iter().for_each(|hit| starts[hit.0 as usize] += 1);
    (1..starts.len()).for_each(|ray| starts[ray] += starts[ray - 1]);
    let mut filed = vec![(0.0, 0); hits.len()];
    for (ray, step, height) in hits {
        starts[ray as usize] -= 1;
        filed[starts[ray as usize]] = (height, step);
    }
    let mut spans = Vec::new();
    for (index, range) in starts.windows(2).enumerate() {
        let ray = &mut filed[range[0]..range[1]];
        // A ray that met an edge exactly does not come out of the surface again: leave it out.
        if ray.iter().map(|hit| hit.1).sum::<i32>() != 0 {
            continue;
        }
        if ray.len() > 64 {
            sort_by_number(ray, |hit| hit.0);
        }
        sort_few(ray, |hit| *hit);
        let at = (DVec2::new((index % count) as f64, (index / count) as f64) + OFFSET) / side;
        let mut winding = 0;
        for pair in ray.windows(2) {
            winding += pair[0].1;
            if winding != 0 {
                spans.push(Span { at, from: pair[0].0, to: pair[1].0, winding });
            }
        }
    }
    spans
}
