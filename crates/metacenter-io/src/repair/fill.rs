//! Spans one loop with triangles, on its own corners.

use crate::edges::area_vector;
use crate::polygon::triangulate;
use glam::DVec3;

#[derive(Clone, Copy)]
pub struct Corner {
    pub index: u32,
    pub point: DVec3,
    /// The normal of the face across the edge that leaves this corner.
    pub beside: DVec3,
}

/// The best span costs the cube of the number of corners, so a longer loop is first trimmed to this.
const MOST_CORNERS: usize = 160;
/// A hole up to this size may be a few lost faces, whose planes can be guessed.
const SMALL: usize = 16;

pub fn fill(mut corners: Vec<Corner>) -> Vec<[u32; 3]> {
    let (mut cap, first) = (Vec::new(), corners[0].point);
    let normal: DVec3 =
        corners.windows(2).map(|pair| area_vector([first, pair[0].point, pair[1].point])).sum();
    let is_flat = corners
        .iter()
        .all(|corner| normal.dot(corner.point - first).abs() <= 1e-6 * normal.length().powf(1.5));
    if is_flat && (MOST_CORNERS..=10_000).contains(&corners.len()) {
        let flat: Vec<[f64; 3]> = corners.iter().map(|corner| corner.point.into()).collect();
        triangulate(&flat, &(0..flat.len() as u32).collect::<Vec<_>>(), &mut cap);
        return cap
            .into_iter()
            .map(|triangle| triangle.map(|corner| corners[corner as usize].index))
            .collect();
    }
    while corners.len() > MOST_CORNERS {
        corners = trimmed(&corners, &mut cap);
    }
    let count = corners.len();
    // The least cost of spanning the corners from one to another, and the apex that gives it.
    let mut best = vec![(0.0, 0); count * count];
    for (from, to) in (2..count).flat_map(|gap| (0..count - gap).map(move |from| (from, from + gap))) {
        let with = |apex: usize| {
            (best[from * count + apex].0 + best[apex * count + to].0 + cost(&corners, [from, apex, to]), apex)
        };
        best[from * count + to] =
            (from + 1..to).map(with).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    }
    let mut pending = vec![(0, count - 1)];
    while let Some((from, to)) = pending.pop() {
        if to - from > 1 {
            let apex = best[from * count + to].1;
            cap.push([from, apex, to].map(|corner| corners[corner].index));
            pending.extend([(from, apex), (apex, to)]);
        }
    }
    cap
}

/// The area, which makes a soap film; but next to nothing where the triangle carries on a face beside the
/// hole or a flat part of the hole, so that a box gets its edges back.
fn cost(corners: &[Corner], triangle: [usize; 3]) -> f64 {
    let [a, b, c] = triangle.map(|corner| corners[corner].point);
    let vector = area_vector([a, b, c]);
    let (area, normal) = (vector.length(), vector.normalize_or_zero());
    if corners.len() > SMALL {
        return area;
    }
    let borders = triangle.into_iter().filter(|corner| triangle.contains(&((corner + 1) % corners.len())));
    let (least, most) = borders
        .map(|corner| corners[corner].beside.dot(normal))
        .fold((1.0, -1.0), |(least, most): (f64, f64), cos| (least.min(cos), most.max(cos)));
    let in_plane =
        corners.iter().filter(|corner| normal.dot(corner.point - a).abs() <= 1e-6 * area.sqrt()).count();
    match () {
        // It folds back over the face beside it.
        () if least < -0.999_999 => 100.0 * area,
        () if most > 0.999_999 => 0.001 * area,
        () if in_plane > 3 => 0.01 * area,
        () => area,
    }
}

/// Cuts off small ears, no two of them neighbours.
fn trimmed(corners: &[Corner], cap: &mut Vec<[u32; 3]>) -> Vec<Corner> {
    let ear = |three: &[Corner]| area_vector([three[0].point, three[1].point, three[2].point]).length();
    let mut sizes: Vec<f64> = corners.windows(3).map(ear).collect();
    let middle = sizes.len() / 2;
    let limit = *sizes.select_nth_unstable_by(middle, f64::total_cmp).1;
    let (mut kept, mut may_cut) = (vec![corners[0]], true);
    for three in corners.windows(3) {
        may_cut = !(may_cut && ear(three) <= limit);
        if may_cut { kept.push(three[1]) } else { cap.push([three[0].index, three[1].index, three[2].index]) }
    }
    kept.extend(corners.last());
    kept
}
