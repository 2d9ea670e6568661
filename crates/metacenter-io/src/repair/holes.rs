//! Finds the loops of open edges in a shell, and caps them.

use super::fill::{Corner, fill};
use crate::edges::{area_vector, corners};
use crate::triangle_mesh::bounds_of;
use glam::DVec3;
use std::collections::{BTreeMap, HashMap};

pub struct Hole {
    /// Of its outer loop.
    pub corners: Vec<u32>,
    pub cap: Vec<[u32; 3]>,
    pub center: DVec3,
    /// As long as the area that the cap spans.
    pub normal: DVec3,
    pub area: f64,
}

struct Loop {
    corners: Vec<Corner>,
    center: DVec3,
    normal: DVec3,
}

/// Only this many of the largest loops are searched for others inside them.
const OUTER_LOOPS: usize = 64;

/// How far from its plane a cut may be drawn, as a share of the diagonal.
pub const ON_PLANE: f64 = 1e-3;

/// `bounds` are those of the faces.
pub fn close(
    points: &[DVec3],
    faces: impl Iterator<Item = [u32; 3]>,
    bounds: (DVec3, DVec3),
    up: DVec3,
) -> Vec<Hole> {
    let mut loops: Vec<Loop> =
        loops(points, faces).into_iter().flat_map(|found| found.parted(bounds, up)).collect();
    loops.sort_by(|a, b| b.normal.length().total_cmp(&a.normal.length()));
    let mut outers: Vec<(Loop, Vec<Loop>)> = Vec::new();
    for next in loops {
        match outers.iter_mut().take(OUTER_LOOPS).rev().find(|(outer, _)| outer.surrounds(&next)) {
            Some((_, islands)) => islands.push(next),
            None => outers.push((next, Vec::new())),
        }
    }
    let hole = |(outer, islands): (Loop, Vec<Loop>)| {
        let cap =
            fill(islands.iter().fold(outer.corners.clone(), |all, island| bridged(all, &island.corners)));
        let area = cap.iter().map(|&triangle| area_vector(corners(points, triangle)).length()).sum();
        Hole {
            corners: outer.corners.iter().map(|corner| corner.index).collect(),
            cap,
            center: outer.center,
            normal: outer.normal,
            area,
        }
    };
    outers.into_iter().map(hole).collect()
}

/// Each runs the way that its cap must, and passes no vertex twice.
fn loops(points: &[DVec3], faces: impl Iterator<Item = [u32; 3]>) -> Vec<Loop> {
    let mut sides: Vec<_> = faces.flat_map(|[a, b, c]| [(a, b, c), (b, c, a), (c, a, b)]).collect();
    let key = |side: &(u32, u32, u32)| (side.0.min(side.1), side.0.max(side.1));
    sides.sort_unstable_by_key(|side| (key(side), *side));
    let mut leaving = BTreeMap::<u32, Vec<(u32, DVec3)>>::new();
    for edge in sides.chunk_by(|a, b| key(a) == key(b)) {
        let surplus: i32 = edge.iter().map(|side| if side.0 < side.1 { 1 } else { -1 }).sum();
        for &(from, to, third) in edge
            .iter()
            .filter(|side| (side.0 < side.1) == (surplus > 0))
            .take(surplus.unsigned_abs() as usize)
        {
            leaving
                .entry(to)
                .or_default()
                .push((from, area_vector(corners(points, [from, to, third])).normalize_or_zero()));
        }
    }
    let mut found = Vec::new();
    for mut at in leaving.keys().copied().collect::<Vec<_>>() {
        let (mut path, mut places) = (Vec::new(), HashMap::new());
        // As many open edges leave a vertex as reach it, so every walk comes back on itself.
        while let Some((next, beside)) = leaving.get_mut(&at).and_then(Vec::pop) {
            places.insert(at, path.len());
            path.push(Corner { index: at, point: points[at as usize], beside });
            if let Some(&start) = places.get(&next) {
                let corners = path.split_off(start);
                corners.iter().for_each(|corner| _ = places.remove(&corner.index));
                found.push(Loop::new(corners));
            }
            at = next;
        }
    }
    found
}

impl Loop {
    fn new(corners: Vec<Corner>) -> Self {
        let center = corners.iter().map(|corner| corner.point).sum::<DVec3>() / corners.len() as f64;
        let mut new = Self { corners, center, normal: DVec3::ZERO };
        new.normal = new.edges().map(|(from, to)| area_vector([center, from, to])).sum();
        new
    }

    fn edges(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(from, to)| (from.point, to.point))
    }

    /// Where a missing deck runs on into a missing end or side, a cap over both would cut off the corner between
    /// them. So the part that lies in an upright side of the bounds becomes a loop of its own.
    fn parted(self, (low, high): (DVec3, DVec3), up: DVec3) -> Vec<Self> {
        let (tolerance, height) = (ON_PLANE * low.distance(high), (high - low).dot(up.abs()));
        let sides =
            (0..3).filter(|&axis| up[axis] == 0.0).flat_map(|axis| [(axis, low[axis]), (axis, high[axis])]);
        let mut loops = vec![self];
        for (axis, coordinate) in sides {
            let (rest, count) = (&loops[0], loops[0].corners.len());
            let is_on =
                |index: usize| (rest.corners[index % count].point[axis] - coordinate).abs() <= tolerance;
            let run_from = |start: usize| (start, (start..).take_while(|&index| is_on(index)).count());
            let runs = (1..=count).filter(|&start| is_on(start) && !is_on(start - 1)).map(run_from);
            let part = |start: usize, length: usize| {
                Self::new((start..start + length).map(|index| rest.corners[index % count]).collect())
            };
            let is_cut = |run: &Self| {
                let (bottom, top) = bounds_of(run.corners.iter().map(|corner| corner.point));
                let leaves_plane = run.corners[..run.corners.len() - 1]
                    .iter()
                    .any(|corner| corner.beside[axis].abs() < 0.99);
                (top - bottom).dot(up.abs()) > 0.5 * height
                    && run.normal[axis].abs() > tolerance * height
                    && leaves_plane
            };
            let Some((start, length)) =
                runs.filter(|run| run.1 > 2).find(|&(start, length)| is_cut(&part(start, length)))
            else {
                continue;
            };
            let (cut, mut deck) = (part(start, length), part(start + length - 1, count - length + 2));
            // The shell may still be inside out, which the cut's own cap shows.
            let outward = (cut.normal[axis] * (2.0 * coordinate - low[axis] - high[axis])).signum();
            if outward * deck.normal.dot(up) > 0.0 {
                deck.corners[count - length + 1].beside = DVec3::ZERO;
                loops[0] = deck;
                loops.push(cut);
            }
        }
        loops
    }

    /// Whether the other runs the opposite way inside this one, on much the same surface: a moon pool in a
    /// missing deck, and not the far end of a tube.
    fn surrounds(&self, other: &Self) -> bool {
        let up = self.normal.normalize_or_zero();
        let height = |point: DVec3| up.dot(point - self.center).abs();
        let slack = || {
            self.corners.iter().map(|corner| height(corner.point)).fold(0.0, f64::max)
                + 0.01 * self.normal.length().sqrt()
        };
        let is_inside = |corner: &Corner| {
            let flat = |point: DVec3| (point - corner.point).reject_from_normalized(up);
            let turn = |(from, to): (DVec3, DVec3)| {
                up.dot(flat(from).cross(flat(to))).atan2(flat(from).dot(flat(to)))
            };
            self.edges().map(turn).sum::<f64>() > 6.0
        };
        up.dot(other.normal.normalize_or_zero()) < -0.8
            && height(other.center) <= slack()
            && other.corners.iter().step_by(other.corners.len().div_ceil(16)).all(is_inside)
    }
}

/// One loop that goes out to the island by a short way, round it, and back.
fn bridged(mut outer: Vec<Corner>, island: &[Corner]) -> Vec<Corner> {
    let nearest = |corners: &[Corner], to: DVec3| {
        (0..corners.len())
            .min_by(|&a, &b| corners[a].point.distance(to).total_cmp(&corners[b].point.distance(to)))
            .unwrap_or(0)
    };
    let start = nearest(&outer, island[0].point);
    let landing = nearest(island, outer[start].point);
    let detour: Vec<Corner> = [outer[start]]
        .into_iter()
        .chain(island.iter().cycle().skip(landing).take(island.len() + 1).copied())
        .collect();
    outer.splice(start..start, detour);
    outer
}
