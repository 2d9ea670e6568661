//! The plain scalar reference for the tree: clip every triangle, one at a time.
//! The benchmark includes this file as its baseline, so it uses nothing else in the crate.

use glam::{DMat3, DVec3};

/// Integrals of the part of a closed mesh where `up · x < level`, about the point `up · level`.
pub struct Scan {
    pub volume: f64,
    pub moment: DVec3,
    pub wetted_area: f64,
    pub waterplane_area: f64,
    pub waterplane_moment: DVec3,
    pub waterplane_second: DMat3,
}

pub fn scan(vertices: &[DVec3], triangles: &[[u32; 3]], up: DVec3, level: f64) -> Scan {
    let mut sums = Scan {
        volume: 0.0,
        moment: DVec3::ZERO,
        wetted_area: 0.0,
        waterplane_area: 0.0,
        waterplane_moment: DVec3::ZERO,
        waterplane_second: DMat3::ZERO,
    };
    let square = |a: DVec3| DMat3::from_cols(a * a.x, a * a.y, a * a.z);
    for triangle in triangles {
        let corners = triangle.map(|index| vertices[index as usize] - up * level);
        let depths = corners.map(|corner| -up.dot(corner));
        if depths.iter().all(|&depth| depth <= 0.0) {
            continue;
        }
        let (mut wet, mut count) = ([DVec3::ZERO; 4], 0);
        let (mut enters, mut leaves) = (None, None);
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            if depths[from] > 0.0 {
                wet[count] = corners[from];
                count += 1;
            }
            if (depths[from] > 0.0) != (depths[to] > 0.0) {
                wet[count] = corners[from].lerp(corners[to], depths[from] / (depths[from] - depths[to]));
                *(if depths[to] > 0.0 { &mut enters } else { &mut leaves }) = Some(wet[count]);
                count += 1;
            }
        }
        for fan in 2..count {
            let (a, b, c) = (wet[0], wet[fan - 1], wet[fan]);
            let normal = (b - a).cross(c - a);
            let volume = a.dot(normal) / 6.0;
            sums.volume += volume;
            sums.moment += (a + b + c) * (0.25 * volume);
            sums.wetted_area += 0.5 * normal.length();
        }
        if let (Some(p), Some(q)) = (enters, leaves) {
            let area = 0.5 * up.dot(p.cross(q));
            sums.waterplane_area += area;
            sums.waterplane_moment += (p + q) * (area / 3.0);
            sums.waterplane_second += (square(p) + square(q) + square(p + q)) * (area / 12.0);
        }
    }
    sums
}
