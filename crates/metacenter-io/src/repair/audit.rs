//! Checks a repair against the faces as they were given, knowing nothing of how they are joined or wound.
//!
//! A place is judged by the directions in which it can see out. One that the given faces shut in, or that they
//! cup from below and from all sides, must still be so afterward; and one that is shut in afterward must have been
//! mostly surrounded before.

use super::Doubt;
use super::rays::{self, Hit, spread};
use crate::TriangleMesh;
use glam::DVec3;

/// Lines across the bounds along each axis, which find where the two surfaces differ.
const LINES: usize = 64 * 64;
/// Places among those differences that are then judged.
const PLACES: usize = 1024;
/// The shares of the volume that are worth a warning. A cap's is greater, since every cap is a guess that is
/// already listed among the repairs.
const LEAST_LOST: f64 = 2e-4;
const LEAST_ASSUMED: f64 = 1e-3;
/// More than the thwarts and seats of an open boat leave above them.
const LEAST_LIDDED: f64 = 0.08;

/// A place looks both ways along the axes, and along the diagonals of a cube and of its faces: 26 directions.
const WAYS: [[i8; 3]; 13] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, 1, 1],
    [1, 1, -1],
    [1, -1, 1],
    [-1, 1, 1],
    [1, 1, 0],
    [1, -1, 0],
    [1, 0, 1],
    [1, 0, -1],
    [0, 1, 1],
    [0, 1, -1],
];
/// A place that can see out in this many of them is in the open, if water could also run down out of it.
const WIDE_OPEN: u32 = 7;

/// A stretch of a line that lies within the outermost faces of one surface, and not of the other.
struct Stretch {
    ends: [DVec3; 2],
    volume: f64,
}

/// The directions in which a place can see out.
#[derive(Clone, Copy, Default)]
struct View {
    open: u32,
    /// Those of them that are level or downward.
    spills: u32,
    /// And those that are downward.
    drains: u32,
    /// The axes along which it lies between faces.
    between: [bool; 3],
}

/// `volume` is that of `repaired`, and `widest_gap` how far welding moved its faces.
pub fn doubts(
    given: &TriangleMesh,
    repaired: &TriangleMesh,
    volume: f64,
    widest_gap: f64,
    up: DVec3,
) -> Vec<Doubt> {
    let (mut lost, mut gained, mut lidded) = (Vec::new(), Vec::new(), Vec::new());
    // A line that meets a face at a slant sees it move farther.
    let is_real = |[from, to]: &[f64; 2]| to - from > 4.0 * widest_gap;
    let (low, high) = given.bounds();
    for (axis, way) in DVec3::AXES.into_iter().enumerate() {
        let [u, v] = [1, 2].map(|next| (high - low) * DVec3::AXES[(axis + next) % 3]);
        let starts: Vec<DVec3> = (0..LINES).map(spread).map(|[a, b]| low + u * a + v * b).collect();
        let area = u.cross(v).length() / LINES as f64;
        let [before, after] = [given, repaired].map(|mesh| extents(mesh, &starts, way));
        for ((start, before), after) in starts.into_iter().zip(before).zip(after) {
            let stretch = |[from, to]: [f64; 2]| Stretch {
                ends: [from, to].map(|along| start + way * along),
                volume: area * (to - from),
            };
            lost.extend(beyond(before, after).filter(is_real).map(stretch));
            gained.extend(beyond(after, before).filter(is_real).map(stretch));
            let is_on_top = |[from, to]: &[f64; 2]| way.dot(up) * (from + to - before[0] - before[1]) > 0.0;
            let is_lid = |ends: &[f64; 2]| is_on_top(ends) && ends[1] - ends[0] < before[1] - before[0];
            lidded.extend(beyond(after, before).filter(is_real).filter(is_lid).map(stretch));
        }
    }
    let is_lost = |before: View, after: View| {
        before.open == 0 && after.open > 0 || before.spills == 0 && after.spills > 0
    };
    let is_assumed =
        |before: View, after: View| after.open == 0 && before.drains > 1 && before.open >= WIDE_OPEN;
    let lost = measure(&lost, [given, repaired], up, LEAST_LOST * volume, is_lost);
    let assumed = measure(&gained, [given, repaired], up, LEAST_ASSUMED * volume, is_assumed);
    // A cap over a bare bottom closes an open boat, but one just over a deck adds buoyancy that is not there.
    let lidded = measure(&lidded, [given, repaired], up, LEAST_LIDDED * volume, |_, after| after.open == 0);
    let assumed = assumed.or(lidded);
    let lost = lost.map(|(volume, at)| Doubt::Lost { volume, at: at.into() });
    lost.into_iter().chain(assumed.map(|(volume, at)| Doubt::Assumed { volume, at: at.into() })).collect()
}

/// How far along each line its first and its last face are. They are the wrong way round where it meets none.
fn extents(mesh: &TriangleMesh, points: &[DVec3], way: DVec3) -> Vec<[f64; 2]> {
    let mut extents = vec![[f64::INFINITY, f64::NEG_INFINITY]; points.len()];
    rays::cast(mesh.faces(), points, way, |Hit { line, distance, .. }| {
        extents[line] = [extents[line][0].min(distance), extents[line][1].max(distance)];
    });
    extents
}

/// The parts of one extent that are outside another.
fn beyond([from, to]: [f64; 2], [first, last]: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
    let parts = [[from, to.min(first)], [from.max(last).max(first), to]];
    parts.into_iter().filter(|[from, to]| to > from)
}

/// The volume within the stretches that `counts`, and a place in it, if it is over `least`.
fn measure(
    stretches: &[Stretch],
    meshes: [&TriangleMesh; 2],
    up: DVec3,
    least: f64,
    counts: impl Fn(View, View) -> bool,
) -> Option<(f64, DVec3)> {
    let total =
        Some(stretches.iter().map(|stretch| stretch.volume).sum::<f64>()).filter(|&total| total > least)?;
    let share = total / PLACES as f64;
    let (mut places, mut owed) = (Vec::new(), 0.5 * share);
    for Stretch { ends, volume } in stretches {
        owed += volume;
        while owed >= share {
            owed -= share;
            places.push(ends[0].lerp(ends[1], spread(places.len())[0]));
        }
    }
    let [before, after] = meshes.map(|mesh| views(mesh, &places, up));
    let (mut volume, mut first) = (0.0, None);
    for ((place, before), after) in places.into_iter().zip(before).zip(after) {
        if counts(before, after) {
            // A place is in a stretch of each axis along which it differs.
            volume += share
                / (0..3).filter(|&axis| before.between[axis] != after.between[axis]).count().max(1) as f64;
            first.get_or_insert(place);
        }
    }
    Some((volume, first?)).filter(|_| volume > least)
}

fn views(mesh: &TriangleMesh, places: &[DVec3], up: DVec3) -> Vec<View> {
    let mut views = vec![View::default(); places.len()];
    for (index, way) in WAYS.map(|way| DVec3::from(way.map(f64::from)).normalize()).into_iter().enumerate() {
        for (view, [first, last]) in views.iter_mut().zip(extents(mesh, places, way)) {
            for (is_open, way) in [(first > 0.0, -way), (last < 0.0, way)] {
                view.open += u32::from(is_open);
                view.spills += u32::from(is_open && way.dot(up) <= 0.0);
                view.drains += u32::from(is_open && way.dot(up) < 0.0);
            }
            if let Some(between) = view.between.get_mut(index) {
                *between = first <= 0.0 && last >= 0.0;
            }
        }
    }
    views
}
