//! Turns basins into solids: each hollow on its own, and the shape with its hollows filled in.

use super::basins::{Basin, Surface};
use super::opening::is_vent;
use super::{Cavity, RimPoint};
use crate::math::order::sort_by_number;
use crate::shape::geometry::Geometry;
use crate::shape::part::Part;
use glam::DVec3;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A hollow with next to no depth, and smaller than this share of the material, is a dent, and stays wet.
const LEAST_SHARE: f64 = 1e-5;
/// One smaller than this that is no vent is a puddle, like a dip in a deck. It is dry in a pose in which its rim is,
/// and otherwise ignored.
const PUDDLE: f64 = 5e-3;
/// One bit of a mask each.
const MOST_OPEN: usize = 63;

pub(super) struct Found {
    pub open: Vec<Cavity>,
    /// Those of openings that stay wet, as there are too many or they have no room under a lid.
    pub other_rims: Vec<RimPoint>,
    pub sealed: Vec<Cavity>,
    /// With the sealed voids filled in, and with all but the puddles filled in; `None` where that changes nothing.
    pub wet: Option<Geometry>,
    pub dry: Option<Geometry>,
}

pub(super) fn find<const N: usize>(
    material: &Geometry,
    points: &[DVec3],
    cells: &[[u32; N]],
    up: DVec3,
) -> Found {
    let (size, thickness) = (material.size(), if N == 2 { material.thickness() } else { 1.0 });
    let mut basins =
        Surface::new(points, cells, up, size).basins(LEAST_SHARE * material.bulk.volume / thickness);
    sort_by_number(&mut basins, |basin| -basin.holds.unwrap_or(f64::MAX));
    let open = basins.split_off(basins.partition_point(|basin| basin.holds.is_none()));
    let mut open: Vec<_> =
        open.into_iter().map(|basin| Opening::of(basin, points, cells, material, up)).collect();
    sort_by_number(&mut open, |opening| u8::from(opening.is_puddle).into());
    let (sealed, mut other_rims) = (basins, Vec::new());

    let (mut points, mut caps, mut cavities) = (points.to_vec(), Vec::new(), Vec::new());
    // With room for the middle of each cap.
    let numbers = vec![Cell::new(None); points.len() + MOST_OPEN];
    let solid = |points: &[DVec3], cells| solid::<N>(points, cells, thickness, &numbers);
    let reversed = |basin: &Basin| -> Vec<[u32; N]> {
        basin.cells.iter().map(|&cell| std::array::from_fn(|corner| cells[cell][N - 1 - corner])).collect()
    };
    let mut filled: Vec<&Basin> = sealed.iter().collect();
    for &Opening { ref basin, is_vent, is_puddle } in &open {
        let (edge, rim) = rim_of(&points, basin.cells.iter().map(|&cell| cells[cell]), thickness, size);
        if cavities.len() < MOST_OPEN {
            let cap = cap(&mut points, edge, &rim);
            let geometry = Arc::new(solid(&points, [reversed(basin), cap.clone()].concat()));
            // What stands in a hollow and rises above its rim can leave it no volume under its lid.
            if geometry.bulk.volume > 0.0 {
                let holds = basin.holds.unwrap_or(0.0) * thickness;
                cavities.push(Cavity { geometry, rim, holds, is_patched: false, is_vent, is_puddle });
                if !is_puddle {
                    filled.push(basin);
                    caps.extend(cap);
                }
                continue;
            }
            points.pop();
        }
        other_rims.extend(rim.into_iter().filter(|_| !is_puddle));
    }
    let without = |gone: &[&Basin], caps: &[[u32; N]]| {
        let mut kept = vec![true; cells.len()];
        gone.iter().flat_map(|basin| &basin.cells).for_each(|&cell| kept[cell] = false);
        solid(
            &points,
            cells
                .iter()
                .zip(kept)
                .filter(|cell| cell.1)
                .map(|cell| *cell.0)
                .chain(caps.iter().copied())
                .collect(),
        )
    };
    Found {
        sealed: sealed
            .iter()
            .map(|basin| Cavity::closed(Arc::new(solid(&points, reversed(basin)))))
            .collect(),
        wet: (!sealed.is_empty()).then(|| without(&filled[..sealed.len()], &[])),
        dry: (filled.len() > sealed.len()).then(|| without(&filled, &caps)),
        open: cavities,
        other_rims,
    }
}

/// The sides at which a lining ends, each with its lesser vertex first, and how often it is run that way.
type Edge = BTreeMap<(u32, u32), i32>;

/// An open basin, and what kind it is.
struct Opening {
    basin: Basin,
    is_vent: bool,
    is_puddle: bool,
}

impl Opening {
    fn of<const N: usize>(
        mut basin: Basin,
        points: &[DVec3],
        cells: &[[u32; N]],
        material: &Geometry,
        up: DVec3,
    ) -> Self {
        let thickness = if N == 2 { material.thickness() } else { 1.0 };
        let is_small = basin.holds.unwrap_or(0.0) * thickness < PUDDLE * material.bulk.volume;
        let is_vent = is_vent(&basin, points, cells, up, is_small);
        if is_vent && is_small {
            // Much of a cambered deck may drain into a vent, but its rim is its own edge.
            let brim = basin.heights[1] - 1e-6 * material.size();
            basin
                .cells
                .retain(|&cell| cells[cell].iter().any(|&corner| points[corner as usize].dot(up) < brim));
        }
        Self { basin, is_vent, is_puddle: is_small && !is_vent }
    }
}

fn rim_of<const N: usize>(
    points: &[DVec3],
    lining: impl Iterator<Item = [u32; N]>,
    thickness: f64,
    size: f64,
) -> (Edge, Vec<RimPoint>) {
    // In 2D the edge is the lining's two ends, each written as a side from a vertex to itself.
    let mut sides = Edge::new();
    for (cell, corner) in lining.flat_map(|cell| (0..N).map(move |corner| (cell, corner))) {
        let (from, to) = (cell[corner], if N == 2 { cell[corner] } else { cell[(corner + 1) % N] });
        *sides.entry((from.min(to), from.max(to))).or_default() +=
            if from < to || (N == 2 && corner == 0) { 1 } else { -1 };
    }
    sides.retain(|_, surplus| *surplus != 0);
    let mut onward = BTreeMap::<u32, Vec<u32>>::new();
    sides.iter().for_each(|(&(from, to), &surplus)| {
        if surplus > 0 {
            onward.entry(from).or_default().push(to)
        } else {
            onward.entry(to).or_default().push(from)
        }
    });
    let mut rim: Vec<RimPoint> = Vec::new();
    for mut at in onward.keys().copied().collect::<Vec<_>>() {
        while let Some(next) = onward.get_mut(&at).and_then(Vec::pop) {
            rim.extend(RimPoint::along(
                points[std::mem::replace(&mut at, next) as usize],
                points[next as usize],
                thickness,
                size,
            ));
        }
    }
    (sides, rim)
}

/// A fan from the middle of a lining's edge that takes the lining's place. It lies within the rim's convex hull, so
/// it is dry for as long as the rim is, and its shape does not matter until then.
fn cap<const N: usize>(points: &mut Vec<DVec3>, edge: Edge, rim: &[RimPoint]) -> Vec<[u32; N]> {
    let apex = points.len() as u32;
    points.push(
        rim.iter().map(|at| at.point * at.length).sum::<DVec3>()
            / rim.iter().map(|at| at.length).sum::<f64>().max(f64::MIN_POSITIVE),
    );
    let fan = edge.into_iter().flat_map(|((from, to), surplus)| {
        let corners = match (N, surplus > 0) {
            (2, true) => [from, apex, apex],
            (2, false) => [apex, to, to],
            (_, true) => [from, to, apex],
            (_, false) => [to, from, apex],
        };
        std::iter::repeat_n(std::array::from_fn(|corner| corners[corner]), surplus.unsigned_abs() as usize)
    });
    fan.collect()
}

/// `numbers` is empty room for renumbering the points, which is shared because a ship's deck has scores of puddles.
fn solid<const N: usize>(
    points: &[DVec3],
    cells: Vec<[u32; N]>,
    thickness: f64,
    numbers: &[Cell<Option<u32>>],
) -> Geometry {
    if N == 3 {
        let mut kept = Vec::new();
        let mut number = |vertex: u32| {
            numbers[vertex as usize].get().unwrap_or_else(|| {
                numbers[vertex as usize].set(Some(kept.len() as u32));
                kept.push(points[vertex as usize]);
                kept.len() as u32 - 1
            })
        };
        let triangles =
            cells.iter().map(|cell| std::array::from_fn(|corner| number(cell[corner % N]))).collect();
        cells.iter().flatten().for_each(|&vertex| numbers[vertex as usize].set(None));
        return Geometry::new(vec![Part::mesh(kept, triangles)]);
    }
    let mut leaving = BTreeMap::<u32, Vec<u32>>::new();
    cells.iter().for_each(|cell| leaving.entry(cell[0]).or_default().push(cell[1]));
    let mut rings = Vec::new();
    for mut at in cells.iter().map(|cell| cell[0]) {
        let mut ring = Vec::new();
        while let Some(next) = leaving.get_mut(&at).and_then(Vec::pop) {
            ring.push(points[std::mem::replace(&mut at, next) as usize]);
        }
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    Geometry::new(vec![Part::polygon(rings, thickness)])
}
