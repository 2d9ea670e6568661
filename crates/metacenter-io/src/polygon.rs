//! Triangulation of faces that may be concave or not flat.

use std::{collections::BTreeMap, ops::Range};

use glam::DVec3;

/// Appends triangles whose boundary is exactly the polygon's, so that a closed mesh stays closed.
/// Needs four or more corners.
pub fn triangulate(vertices: &[[f64; 3]], corners: &[u32], triangles: &mut Vec<[u32; 3]>) {
    // A warped face has no one right split. Modellers and renderers fan it from its first corner, so
    // that is what its author saw; only a fan that folds back on itself is wrong.
    let fan = || corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
    let area = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|corner| DVec3::from(vertices[corner as usize]));
        (b - a).cross(c - a)
    };
    let normal: DVec3 = fan().map(area).sum();
    if fan().all(|triangle| area(triangle).dot(normal) >= 0.0) {
        return triangles.extend(fan());
    }
    // Start from the least corner toward its lesser neighbour, so that the two sides of a
    // double-sided face split alike and can be recognised as doubles.
    let n = corners.len();
    let at = |i: usize| vertices[corners[i % n] as usize];
    let start = (1..n).fold(0, |least, i| if at(i) < at(least) { i } else { least });
    let reversed = at(start + n - 1) < at(start + 1);
    let order = |i: usize| (if reversed { start + n - i } else { start + i }) % n;
    let points: Vec<DVec3> = (0..n).map(|i| DVec3::from(at(order(i))) - DVec3::from(at(start))).collect();

    for [a, b, c] in clip_ears(&points, &[]) {
        triangles.push(if reversed { [a, c, b] } else { [a, b, c] }.map(|i| corners[order(i)]));
    }
}

/// `corners` lists the outline and then the holes, each wound either way. `holes` gives where each one starts.
/// Every ring needs three or more corners.
#[cfg(feature = "files")]
pub fn triangulate_with_holes(vertices: &[[f64; 3]], corners: &[u32], holes: &[usize]) -> Vec<[u32; 3]> {
    let at = |corner: u32| DVec3::from(vertices[corner as usize]);
    let normal = |ring: &[u32]| {
        ring.windows(2)
            .map(|edge| (at(edge[0]) - at(ring[0])).cross(at(edge[1]) - at(ring[0])))
            .sum::<DVec3>()
    };
    // Each ring starts from its least corner, and the outline heads for that corner's lesser neighbour, so that the two
    // sides of a double-sided face split alike.
    let (mut corners, mut outward, mut reversed) = (corners.to_vec(), None, false);
    for ring in rings(corners.len(), holes) {
        let ring = &mut corners[ring];
        start_at_least(vertices, ring);
        let turn = match outward {
            Some(outward) => normal(ring).dot(outward) > 0.0,
            None => {
                reversed = at(ring[ring.len() - 1]).to_array() < at(ring[1]).to_array();
                reversed
            }
        };
        if turn {
            ring[1..].reverse();
        }
        outward.get_or_insert_with(|| normal(ring));
    }
    let points: Vec<DVec3> = corners.iter().map(|&corner| at(corner) - at(corners[0])).collect();
    let wind = |[a, b, c]: [usize; 3]| if reversed { [a, c, b] } else { [a, b, c] }.map(|i| corners[i]);
    clip_ears(&points, holes).into_iter().map(wind).collect()
}

/// Rotates a ring, which must not be empty, to start at its least corner.
#[cfg(feature = "files")]
pub fn start_at_least(vertices: &[[f64; 3]], ring: &mut [u32]) {
    let at = |i: usize| vertices[ring[i] as usize];
    let least = (1..ring.len()).fold(0, |least, i| if at(i) < at(least) { i } else { least });
    ring.rotate_left(least);
}

fn rings(corners: usize, holes: &[usize]) -> impl Iterator<Item = Range<usize>> {
    let ends = holes.iter().copied().chain([corners]);
    [0].into_iter().chain(holes.iter().copied()).zip(ends).map(|(start, end)| start..end)
}

fn clip_ears(points: &[DVec3], holes: &[usize]) -> Vec<[usize; 3]> {
    let outline = &points[..holes.first().copied().unwrap_or(points.len())];
    let normal: DVec3 = outline.windows(2).map(|edge| edge[0].cross(edge[1])).sum();
    // Dropping an axis, unlike rotating, adds no rounding.
    let axis = normal.abs().max_position();
    let flat = points.iter().map(|point| [point[(axis + 1) % 3], point[(axis + 2) % 3]]);
    let mut indices = Vec::<usize>::new();
    earcut::Earcut::new().earcut(flat, holes, &mut indices);

    let mut triangles = indices.as_chunks::<3>().0.to_vec();
    let area = |&[a, b, c]: &[usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]);
    if triangles.iter().map(area).sum::<DVec3>()[axis] * normal[axis] < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    fill_remainder(points.len(), holes, &mut triangles);
    triangles
}

/// earcut skips collinear corners and gives up on tangles. Fans over the loops it leaves close the cracks.
fn fill_remainder(corners: usize, holes: &[usize], triangles: &mut Vec<[usize; 3]>) {
    let outline = rings(corners, holes).flat_map(|ring| ring.clone().zip(ring.cycle().skip(1)));
    let covered = triangles.iter().flat_map(|&[a, b, c]| [(b, a), (c, b), (a, c)]);
    let mut net = BTreeMap::<_, i32>::new();
    for (a, b) in outline.chain(covered) {
        *net.entry((a.min(b), a.max(b))).or_default() += if a < b { 1 } else { -1 };
    }
    let mut next = vec![Vec::new(); corners];
    for ((a, b), count) in net {
        let (from, to) = if count > 0 { (a, b) } else { (b, a) };
        next[from].extend((0..count.abs()).map(|_| to));
    }
    // As many edges enter a corner as leave it, so each walk ends where it began.
    for start in 0..corners {
        let mut from = start;
        while let Some(to) = next[from].pop() {
            if from != start && to != start {
                triangles.push([start, from, to]);
            }
            from = to;
        }
    }
}
