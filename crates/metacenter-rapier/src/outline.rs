//! Makes an outline coarse enough to collide. Buoyancy keeps the exact one.

use glam::DVec2;

/// How far the coarse outline may stray, as a share of its size.
const TOLERANCE: f64 = 5e-4;
/// A jagged outline is coarsened further until it has no more corners than this.
const MOST_CORNERS: usize = 1000;

/// The corners that matter, in their order.
pub fn coarsened(ring: &[DVec2]) -> Vec<DVec2> {
    let edges = || ring.iter().zip(ring.iter().cycle().skip(1));
    let perimeter: f64 = edges().map(|(from, to)| from.distance(*to)).sum();
    // Area over perimeter is half the thickness of a thin wall, whose two sides must not meet.
    let mut tolerance =
        (TOLERANCE * 0.25 * perimeter).min(0.5 * area(ring).abs() / perimeter).max(1e-6 * perimeter);
    loop {
        let coarse = within(ring, tolerance);
        if coarse.len() <= MOST_CORNERS {
            return if coarse.len() < 3 && ring.len() <= MOST_CORNERS { ring.to_vec() } else { coarse };
        }
        tolerance *= 2.0;
    }
}

/// Positive for a ring that runs anticlockwise.
pub fn area(ring: &[DVec2]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, to)| 0.5 * from.perp_dot(*to)).sum()
}

/// Douglas and Peucker's method: keeps the point that is farthest from each chord, until none is far.
fn within(ring: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let (at, mut is_kept) = (|index: usize| ring[index % ring.len()], vec![false; ring.len()]);
    let mut chords = vec![(0, ring.len())];
    while let Some((from, to)) = chords.pop() {
        is_kept[from] = true;
        let along = at(to) - at(from);
        let distance = |index: usize| {
            let share = (at(index) - at(from)).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
            at(index).distance(at(from) + along * share.clamp(0.0, 1.0))
        };
        let farthest = (from + 1..to).max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        if let Some(middle) = farthest.filter(|&middle| distance(middle) > tolerance) {
            chords.extend([(from, middle), (middle, to)]);
        }
    }
    ring.iter().zip(is_kept).filter(|corner| corner.1).map(|corner| *corner.0).collect()
}

/// Anticlockwise triangles that fill a ring.
pub fn triangles(ring: &[DVec2]) -> Vec<[u32; 3]> {
    let mut corners = Vec::<u32>::new();
    earcut::Earcut::new().earcut(ring.iter().map(DVec2::to_array), &[], &mut corners);
    let anticlockwise = |&[a, b, c]: &[u32; 3]| {
        if area(&[a, b, c].map(|corner| ring[corner as usize])) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    corners.as_chunks().0.iter().map(anticlockwise).collect()
}
