//! Refuses an outline whose signed sums would not be its area.

use crate::error::{Error, FARTHEST};
use crate::math::order::sort_by_number;
use crate::shape::form::polygon::edges;
use glam::DVec3;

pub(crate) const MAX_POINTS: usize = 100_000;

/// The ring without repeated points, such as a last one that closes it.
pub(crate) fn tidy(points: &[[f64; 2]]) -> Result<Vec<DVec3>, Error> {
    if let Some(index) = points.iter().position(|point| !point.iter().all(|x| x.abs() <= FARTHEST)) {
        return Err(Error::InvalidVertex { index, at: points[index].to_vec() });
    }
    let mut ring: Vec<DVec3> = points.iter().map(|&[x, y]| DVec3::new(x, y, 0.0)).collect();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    if ring.len() < 3 {
        return Err(Error::Inconsistent { reason: "an outline needs at least three different points" });
    }
    if ring.iter().all(|&point| side([ring[0], ring[1]], point) == 0.0) {
        Err(Error::NoVolume)
    } else {
        Ok(ring)
    }
}

fn side([from, to]: [DVec3; 2], point: DVec3) -> f64 {
    (to - from).cross(point - from).z
}

/// The axis that the edges overlap least on.
fn sweep_axis(rings: &[Vec<DVec3>]) -> usize {
    let travel = rings.iter().flat_map(|ring| edges(ring)).map(|[from, to]| (to - from).abs()).sum::<DVec3>();
    let size = crate::shape::bounds::Bounds::of(rings.iter().flatten().copied()).size();
    usize::from(travel.y * size.x < travel.x * size.y)
}

/// No edge may meet another, but for the corner that it shares with each neighbour.
pub(crate) fn simple(rings: &[Vec<DVec3>]) -> Result<(), Error> {
    let numbered = rings
        .iter()
        .enumerate()
        .flat_map(|(id, ring)| edges(ring).enumerate().map(move |(at, edge)| (edge, id, at)));
    let mut all: Vec<_> = numbered.collect();
    let axis = sweep_axis(rings);
    let start = |edge: &[DVec3; 2]| edge[0][axis].min(edge[1][axis]);
    sort_by_number(&mut all, |edge| start(&edge.0));
    for (index, &(edge, ring, at)) in all.iter().enumerate() {
        let end = edge[0][axis].max(edge[1][axis]);
        for &(other, other_ring, other_at) in
            all[index + 1..].iter().take_while(|other| start(&other.0) <= end)
        {
            let neighbors = ring == other_ring && [1, rings[ring].len() - 1].contains(&at.abs_diff(other_at));
            if let Some(point) = meeting(edge, other).filter(|_| !neighbors) {
                return Err(Error::SelfCrossing { at: vec![point.x, point.y] });
            }
        }
    }
    Ok(())
}

fn meeting(a: [DVec3; 2], b: [DVec3; 2]) -> Option<DVec3> {
    let (low, high) = (a[0].min(a[1]).max(b[0].min(b[1])), a[0].max(a[1]).min(b[0].max(b[1])));
    if low.cmpgt(high).any() {
        return None;
    }
    let (near, far) = (side(b, a[0]), side(b, a[1]));
    if near * far > 0.0 || side(a, b[0]) * side(a, b[1]) > 0.0 {
        return None;
    }
    Some(if near == far { low.midpoint(high) } else { a[0].lerp(a[1], near / (near - far)) })
}

/// The other rings must wind once round each hole. The rings are simple, with the material on their left.
pub(crate) fn holes_inside(rings: &[Vec<DVec3>]) -> Result<(), Error> {
    let axis = sweep_axis(rings);
    let mut probes: Vec<_> = rings.iter().enumerate().skip(1).map(|(id, hole)| (hole[0], id, 0)).collect();
    sort_by_number(&mut probes, |probe| probe.0[axis]);
    for (id, ring) in rings.iter().enumerate() {
        for edge @ [from, to] in edges(ring) {
            let [first, last] =
                [from, to].map(|end| probes.partition_point(|probe| probe.0[axis] < end[axis]));
            // A ray from a probe crosses the edges that run forward with it on their left, or back with it on their right.
            let sign = if first < last { 1 } else { -1 };
            for (point, _, winding) in
                probes[first.min(last)..first.max(last)].iter_mut().filter(|probe| probe.1 != id)
            {
                if (side(edge, *point) > 0.0) == (sign > 0) {
                    *winding += sign;
                }
            }
        }
    }
    if probes.iter().all(|probe| probe.2 == 1) {
        Ok(())
    } else {
        Err(Error::Inconsistent {
            reason: "each hole must lie inside the outline and outside the other holes",
        })
    }
}
