//! Points on the waterplane, inside the hull. Asking for no flow there removes the irregular frequencies.

use super::facet::{Facet, TOUCHING};
use crate::algebra::scattered;
use glam::{DVec2, DVec3, Vec3Swizzles};

const TRIES: usize = 8;

/// Up to `count` points that are `clearance` from the hull. A waterplane too narrow for that has no irregular
/// frequency that the panels can resolve. They follow no pattern, so that no standing wave has a node at all of them.
pub(super) fn inner_points(facets: &[Facet], count: usize, clearance: f64) -> Vec<DVec3> {
    let waterline: Vec<[DVec2; 2]> = facets
        .iter()
        .flat_map(|facet| facet.edges())
        .filter(|(from, to)| from.point.z.min(to.z) > -TOUCHING && from.point != *to)
        .map(|(from, to)| [from.point.xy(), to.xy()])
        .collect();
    let ends: Vec<f64> = waterline
        .iter()
        .scan(0.0, |run, [from, to]| {
            *run += from.distance(*to);
            Some(*run)
        })
        .collect();
    let candidate = |index: usize| {
        let run = ((index / TRIES) as f64 + scattered(index, 0.754_878)) / count as f64 * ends.last()?;
        let place = ends.partition_point(|&end| end < run);
        let &[from, to] = waterline.get(place)?;
        // The waterline runs clockwise round the hull, as seen from above.
        let along = (to - from).normalize();
        let (start, inward) = (to - along * (ends[place] - run), -along.perp());
        let chord = waterline.iter().filter_map(|&edge| reach(start, inward, edge)).reduce(f64::min)?;
        let point = start + inward * (chord * (0.1 + 0.8 * scattered(index, 0.569_840)));
        waterline.iter().all(|&edge| distance(point, edge) >= clearance).then(|| point.extend(0.0))
    };
    (0..count).filter_map(|point| (point * TRIES..).take(TRIES).find_map(candidate)).collect()
}

/// How far a ray runs before it leaves the waterplane through this edge.
fn reach(start: DVec2, direction: DVec2, [from, to]: [DVec2; 2]) -> Option<f64> {
    let leaving = (to - from).perp_dot(direction);
    let (run, share) =
        ((to - from).perp_dot(from - start) / leaving, direction.perp_dot(from - start) / leaving);
    (leaving > 0.0 && run > 0.0 && (0.0..=1.0).contains(&share)).then_some(run)
}

fn distance(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let along = to - from;
    point.distance(from + along * (along.dot(point - from) / along.length_squared()).clamp(0.0, 1.0))
}
