//! Makes one surface of parts that touch, so that the search for hollows sees a boat in five planks. The faces
//! between the parts are taken out, and the edges that this leaves are joined.

use crate::math::order::sort_by_number;
use crate::shape::bounds::Bounds;
use crate::shape::cut::Below;
use crate::shape::form::polygon::{crossing, edges};
use crate::shape::geometry::Geometry;
use glam::DVec3;

/// Faces touch within this share of the shape's size, which allows for parts that were placed in `f32`.
const TOLERANCE: f64 = 1e-6;
/// Two parts stay unsealed if more pairs of their faces than this lie in each other's bounds.
const MOST_PAIRS: usize = 10_000_000;
/// Along no axis and no diagonal, so that few points of a regular shape share a distance along it.
const SLANT: DVec3 = DVec3::new(0.48, 0.6, 0.64);

/// Pairs of parts whose bounds meet, and where.
pub(super) fn touching(material: &Geometry) -> Vec<([usize; 2], Bounds)> {
    let margin = TOLERANCE * material.size();
    let bounds: Vec<Bounds> = material.parts.iter().map(|part| padded(part.bounds(), margin)).collect();
    let mut pairs = Vec::new();
    for a in 0..bounds.len() {
        pairs.extend((0..a).filter_map(|b| Some(([a, b], bounds[a].intersection(bounds[b])?))));
    }
    pairs
}

/// Returns whether there was a seam. If not, the outline is left as it was.
pub(super) fn seal_outline(points: &[DVec3], sides: &mut Vec<[u32; 2]>, size: f64) -> bool {
    let (weld, mut pieces) = (Weld::new(points, TOLERANCE * size), Vec::new());
    for side in sides.iter() {
        let mut chain = Vec::new();
        weld.walk(side.map(|end| weld.names[end as usize]), &mut chain);
        chain.push(weld.names[side[1] as usize]);
        pieces.extend(chain.array_windows().filter(|[from, to]| from != to));
    }
    let count = pieces.len();
    let outer = unmatched(pieces);
    let has_seam = outer.len() < count;
    if has_seam {
        *sides = outer;
    }
    has_seam
}

/// The same in 3D. Part i has the triangles from `ends[i]` to `ends[i + 1]`.
pub(super) fn seal_surface(
    points: &mut Vec<DVec3>,
    triangles: &mut Vec<[u32; 3]>,
    ends: &[usize],
    touching: &[([usize; 2], Bounds)],
    size: f64,
) -> bool {
    let tolerance = TOLERANCE * size;
    let faces: Vec<[DVec3; 3]> =
        triangles.iter().map(|face| face.map(|corner| points[corner as usize])).collect();
    // What is left of each face that another covers, as convex pieces.
    let mut remains: Vec<Option<Vec<Vec<DVec3>>>> = vec![None; faces.len()];
    for &(parts, shared) in touching {
        let [near, far] = parts.map(|part| {
            let is_there =
                |&face: &usize| padded(Bounds::of(faces[face]), tolerance).intersection(shared).is_some();
            (ends[part]..ends[part + 1]).filter(is_there).collect::<Vec<_>>()
        });
        for &a in near.iter().filter(|_| near.len().saturating_mul(far.len()) <= MOST_PAIRS) {
            for &b in far.iter().filter(|&&b| are_back_to_back(faces[a], faces[b], tolerance)) {
                for [face, cover] in [[a, b], [b, a]] {
                    let pieces = remains[face].take().unwrap_or_else(|| vec![faces[face].into()]);
                    remains[face] = Some(uncovered(pieces, faces[cover], tolerance));
                }
            }
        }
    }
    if remains.iter().all(Option::is_none) {
        return false;
    }
    let whole = |(pieces, face): (Option<_>, [DVec3; 3])| pieces.unwrap_or_else(|| vec![Vec::from(face)]);
    let polygons: Vec<Vec<DVec3>> = remains.into_iter().zip(faces).flat_map(whole).collect();
    joined(&polygons, tolerance).map(|sealed| (*points, *triangles) = sealed).is_some()
}

fn padded(Bounds { min, max }: Bounds, margin: f64) -> Bounds {
    Bounds { min: min - margin, max: max + margin }
}

fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

fn are_back_to_back(face: [DVec3; 3], other: [DVec3; 3], tolerance: f64) -> bool {
    let out = normal(face);
    other.iter().all(|&corner| out.dot(corner - face[0]).abs() <= tolerance) && out.dot(normal(other)) < -0.9
}

/// What a triangle leaves of convex pieces in its plane.
fn uncovered(pieces: Vec<Vec<DVec3>>, cover: [DVec3; 3], tolerance: f64) -> Vec<Vec<DVec3>> {
    let sides = [0, 1, 2].map(|side| {
        let outward = (cover[(side + 1) % 3] - cover[side]).cross(normal(cover)).normalize_or_zero();
        Below { up: outward, level: outward.dot(cover[side]) }
    });
    let mut left = Vec::new();
    for piece in pieces {
        let (mut inside, mut outside) = (Some(piece.clone()), Vec::new());
        for side in &sides {
            let beyond = Below { up: -side.up, level: -side.level };
            outside.extend(inside.as_ref().and_then(|inside| clipped(inside, &beyond, tolerance)));
            inside = inside.and_then(|inside| clipped(&inside, side, tolerance));
        }
        left.extend(if inside.is_some() { outside } else { vec![piece] });
    }
    left
}

/// The part of a convex polygon below a plane, unless that is a mere sliver.
fn clipped(polygon: &[DVec3], below: &Below, tolerance: f64) -> Option<Vec<DVec3>> {
    polygon.iter().find(|&&corner| below.depth(corner) > tolerance)?;
    let mut corners = Vec::new();
    for edge in edges(polygon) {
        let depths = edge.map(|end| below.depth(end));
        corners.extend((depths[0] >= -tolerance).then_some(edge[0]));
        corners.extend(crossing(edge, below).filter(|_| depths.iter().all(|depth| depth.abs() > tolerance)));
    }
    Some(corners)
}

/// Convex polygons as one mesh, in which no corner lies in the middle of another's side. `None` if that is not closed.
fn joined(polygons: &[Vec<DVec3>], tolerance: f64) -> Option<(Vec<DVec3>, Vec<[u32; 3]>)> {
    let mut points = polygons.concat();
    let (weld, mut first, mut sides) = (Weld::new(&points, tolerance), 0, Vec::new());
    let rings: Vec<&[u32]> = polygons
        .iter()
        .map(|polygon| {
            first += polygon.len();
            &weld.names[first - polygon.len()..first]
        })
        .collect();
    rings.iter().for_each(|ring| sides.extend(sides_of(ring)));
    let (loose, mut triangles, mut middles) = (unmatched(sides), Vec::new(), Vec::new());
    for ring in rings {
        let mut corners = Vec::new();
        for side in sides_of(ring) {
            match loose.binary_search_by_key(&undirected(side), |&other| undirected(other)) {
                Ok(_) => weld.walk(side, &mut corners),
                Err(_) => corners.push(side[0]),
            }
        }
        if let [a, b, c] = corners[..] {
            triangles.push([a, b, c]);
        } else if corners.len() > 3 {
            let hub = (points.len() + middles.len()) as u32;
            middles.push(
                corners.iter().map(|&corner| points[corner as usize]).sum::<DVec3>() / corners.len() as f64,
            );
            triangles.extend(sides_of(&corners).map(|[from, to]| [hub, from, to]));
        }
    }
    points.extend(middles);
    let mut sides = Vec::new();
    triangles.iter().for_each(|triangle| sides.extend(sides_of(triangle)));
    unmatched(sides).is_empty().then_some((points, triangles))
}

fn sides_of(ring: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    (0..ring.len()).map(|from| [ring[from], ring[(from + 1) % ring.len()]]).filter(|[from, to]| from != to)
}

fn undirected([from, to]: [u32; 2]) -> [u32; 2] {
    [from.min(to), from.max(to)]
}

/// The sides that are not also run the other way, in the order of their ends.
fn unmatched(mut sides: Vec<[u32; 2]>) -> Vec<[u32; 2]> {
    for end in [1, 0] {
        sort_by_number(&mut sides, |&side| undirected(side)[end].into());
    }
    let mut left: Vec<[u32; 2]> = Vec::new();
    for [from, to] in sides {
        if left.pop_if(|last| *last == [to, from]).is_none() {
            left.push([from, to]);
        }
    }
    left
}

/// Points that lie within the tolerance of each other, under one name.
struct Weld {
    /// For each point, the index of the one that stands for it.
    names: Vec<u32>,
    /// Those that stand for others, in order along [`SLANT`].
    kept: Vec<(u32, DVec3)>,
    points: Vec<DVec3>,
    tolerance: f64,
}

impl Weld {
    fn new(points: &[DVec3], tolerance: f64) -> Self {
        let mut all: Vec<(u32, DVec3)> = (0..).zip(points.iter().copied()).collect();
        sort_by_number(&mut all, |(_, point)| SLANT.dot(*point));
        let (mut names, mut kept) = (vec![0; points.len()], Vec::<(u32, DVec3)>::new());
        for (index, point) in all {
            let mut near =
                kept.iter().rev().take_while(|other| SLANT.dot(point - other.1) <= 2.0 * tolerance);
            let twin = near.find(|other| point.distance(other.1) <= 2.0 * tolerance).map(|twin| twin.0);
            names[index as usize] = twin.unwrap_or(index);
            kept.extend(twin.is_none().then_some((index, point)));
        }
        Self { names, kept, points: points.to_vec(), tolerance }
    }

    /// Adds the start of a side, and then each point on the way to its end.
    fn walk(&self, side: [u32; 2], chain: &mut Vec<u32>) {
        let ([from, to], margin) = (side.map(|end| self.points[end as usize]), 2.0 * self.tolerance);
        let place = |limit: f64| self.kept.partition_point(|(_, point)| SLANT.dot(*point) < limit);
        let (a, b, start) = (SLANT.dot(from), SLANT.dot(to), chain.len() + 1);
        let share = |point: DVec3| (point - from).dot(to - from) / from.distance_squared(to);
        let is_on = |&&(name, point): &&(u32, DVec3)| {
            let is_between = !side.contains(&name) && (0.0..1.0).contains(&share(point));
            is_between && point.distance(from.lerp(to, share(point))) <= margin
        };
        chain.push(side[0]);
        chain.extend(
            self.kept[place(a.min(b) - margin)..place(a.max(b) + margin)].iter().filter(is_on).map(|on| on.0),
        );
        sort_by_number(&mut chain[start..], |&name| share(self.points[name as usize]));
    }
}
