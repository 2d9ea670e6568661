//! The part of a solid within some distance of its surface: the wall of a 3D print.
//!
//! Each point of the wall belongs to the face, or the concave edge, that is nearest to it. So march
//! inward from samples of those until the distance is reached or something else is nearer.

use crate::shape::form::mesh::Mesh;
use crate::shape::form::polygon::edges;
use glam::DVec3;
use std::cell::Cell;
use std::collections::BTreeSet;

/// These put the wall's volume within about 0.2%.
const SAMPLES: f64 = 12_000.0;

/// What a stretch of the wall grows from.
enum Root {
    Face([DVec3; 3]),
    /// With the inward normals of its two faces.
    Crease([DVec3; 2], [DVec3; 2]),
}

/// The faces that close the open decks of a single skin. They stand for no material, so no wall grows from them.
pub(crate) struct Lids {
    pub rims: Vec<Vec<DVec3>>,
    pub up: DVec3,
    pub tolerance: f64,
}

impl Lids {
    /// Whether a face looks up, at the height of a rim and inside it.
    fn include(&self, [a, b, c]: [DVec3; 3]) -> bool {
        let (up, normal, middle) = (self.up, (b - a).cross(c - a), (a + b + c) / 3.0);
        let ahead = up.any_orthonormal_vector();
        let spans = |rim: &Vec<DVec3>| {
            let heights = rim.iter().map(|point| point.dot(up));
            let (low, high) = (heights.clone().fold(f64::MAX, f64::min), heights.fold(f64::MIN, f64::max));
            let is_level =
                |corner: &DVec3| (low - self.tolerance..=high + self.tolerance).contains(&corner.dot(up));
            // Seen from above, a ray from inside the rim crosses it an odd number of times.
            let crosses = |edge: &[DVec3; 2]| {
                let [from, to] = edge.map(|end| end - middle);
                (from.dot(ahead) <= 0.0) != (to.dot(ahead) <= 0.0)
                    && (from.cross(to).dot(up) > 0.0) == (to.dot(ahead) > 0.0)
            };
            [a, b, c].iter().all(is_level) && edges(rim).filter(crosses).count() % 2 == 1
        };
        normal.dot(up) > 0.5 * normal.length() && self.rims.iter().any(spans)
    }
}

/// The wall's volume, and its first moment.
pub(crate) fn wall(mesh: &Mesh, thickness: f64, lids: &Lids) -> (f64, DVec3) {
    let mut roots = roots(mesh, thickness);
    let key = |face: [DVec3; 3]| face.map(|corner| corner.to_array().map(f64::to_bits));
    let lids: BTreeSet<_> = mesh.faces().filter(|&face| lids.include(face)).map(key).collect();
    let is_skin = |face: [DVec3; 3]| !lids.contains(&key(face));
    roots.retain(|root| !matches!(root.0, Root::Face(face) if !is_skin(face)));
    let share = roots.iter().map(|root| root.1).sum::<f64>() / SAMPLES;
    let (mut volume, mut moment, mut owed, mut count) = (0.0, DVec3::ZERO, 0.5 * share, 0.0);
    for (root, weight) in &roots {
        owed += weight;
        while owed >= share {
            (owed, count) = (owed - share, count + 1.0);
            // The plastic number's sequence, which spreads points evenly over a square.
            let (u, v) =
                ((count * 0.754_877_666_246_692_7f64).fract(), (count * 0.569_840_290_998_053_2f64).fract());
            let (start, inward, power) = match *root {
                Root::Face([a, b, c]) => {
                    let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
                    (a + (b - a) * u + (c - a) * v, (c - a).cross(b - a).normalize(), 1)
                }
                Root::Crease([a, b], [left, right]) => {
                    (a.lerp(b, u), left.lerp(right, v).normalize_or(left), 2)
                }
            };
            let depth = clear_depth(mesh, start, inward, thickness, &is_skin);
            let piece = share * (depth / thickness).powi(power);
            volume += piece;
            moment += (start + inward * (depth * f64::from(power) / f64::from(power + 1))) * piece;
        }
    }
    (volume, moment)
}

/// Each with the volume that it would have if nothing were in the way.
fn roots(mesh: &Mesh, thickness: f64) -> Vec<(Root, f64)> {
    let inward = |face: usize| {
        let [a, b, c] = mesh.corners(&mesh.triangles[face]);
        (c - a).cross(b - a)
    };
    let mut roots: Vec<_> = mesh
        .faces()
        .enumerate()
        .map(|(face, corners)| (Root::Face(corners), 0.5 * inward(face).length() * thickness))
        .collect();
    let sides = mesh.triangles.iter().enumerate().flat_map(|(face, &[a, b, c])| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| (from.min(to), from.max(to), from > to, face))
    });
    let mut sides: Vec<_> = sides.collect();
    sides.sort_unstable();
    for edge in sides.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let &[(from, to, _, left), (.., right)] = edge else { continue };
        let (ends, normals) = (
            [from, to].map(|index| mesh.vertices[index as usize]),
            [left, right].map(|face| inward(face).normalize_or_zero()),
        );
        let sine = normals[1].cross(normals[0]).dot((ends[1] - ends[0]).normalize_or_zero());
        if sine > 0.0 {
            let angle = libm::atan2(sine, normals[0].dot(normals[1]));
            roots.push((
                Root::Crease(ends, normals),
                0.5 * angle * thickness * thickness * ends[0].distance(ends[1]),
            ));
        }
    }
    roots
}

/// The radius, up to `most`, of the greatest ball that touches the surface at `start` and nowhere crosses it.
fn clear_depth(
    mesh: &Mesh,
    start: DVec3,
    inward: DVec3,
    most: f64,
    is_skin: &dyn Fn([DVec3; 3]) -> bool,
) -> f64 {
    let mut radius = most;
    for _ in 0..12 {
        let (center, clear) = (start + inward * radius, (radius * (1.0 - 1e-8)).powi(2));
        let nearest = Cell::new((clear, start));
        let of_box =
            |middle: DVec3, half: DVec3| -((center - middle).abs() - half).max(DVec3::ZERO).length_squared();
        mesh.greatest(-clear, of_box, |face| {
            let point = nearest_on(face, center);
            if point.distance_squared(center) < nearest.get().0 && is_skin(face) {
                nearest.set((point.distance_squared(center), point));
            }
            -nearest.get().0
        });
        let toward = nearest.get().1 - start;
        if toward.dot(inward) <= 0.0 {
            break;
        }
        radius = 0.5 * toward.length_squared() / toward.dot(inward);
    }
    radius
}

fn nearest_on([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let (normal, sides) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if sides.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return point - (point - a).project_onto(normal);
    }
    let on_side = |(from, to): (DVec3, DVec3)| {
        from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-300)).clamp(0.0, 1.0))
    };
    sides.map(on_side).into_iter().fold(a, |best, next| {
        if next.distance_squared(point) < best.distance_squared(point) { next } else { best }
    })
}
