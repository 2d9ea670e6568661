//! Cuts regions into patches, which are narrow across edges and bends, where the flow changes fast.

use super::facet::{Facet, bounds, halves};
use glam::DVec3;

/// How much narrower than the rest a patch is, across an edge or a bend.
const FINER: f64 = 4.0;
/// A patch bends along an axis if that part of its normals varies by more than this.
const BEND: f64 = 0.3;

/// A patch, and the cut that it would get next.
struct Uncut {
    facets: Vec<Facet>,
    size: f64,
    axis: usize,
    level: f64,
}

impl Uncut {
    fn new(facets: Vec<Facet>, is_planar: bool) -> Self {
        let [low, high] = bounds(&facets);
        let (extent, middle) = (high - low, low.midpoint(high));
        let (mut least_normal, mut most_normal, mut sharp) = (DVec3::MAX, DVec3::MIN, DVec3::ZERO);
        for facet in &facets {
            (least_normal, most_normal) = (least_normal.min(facet.normal), most_normal.max(facet.normal));
            for (from, to) in facet.edges().filter(|(from, _)| from.is_sharp) {
                let along = to - from.point;
                // An edge ends the patch along those axes that it runs across.
                for axis in (0..3).filter(|&axis| along[axis].abs() < 0.75 * along.length()) {
                    sharp[axis] += along.length();
                }
            }
        }
        let mut best = Self { facets, size: 0.0, axis: 0, level: 0.0 };
        for axis in usize::from(is_planar)..3 {
            let breadth = extent[(axis + 1) % 3].max(extent[(axis + 2) % 3]);
            let is_fine = sharp[axis] > 0.3 * breadth || most_normal[axis] - least_normal[axis] > BEND;
            let size = extent[axis] * if is_fine { FINER } else { 1.0 };
            if size > best.size * (1.0 + 1e-6) {
                (best.size, best.axis, best.level) = (size, axis, middle[axis]);
            }
        }
        best
    }
}

/// Cuts the largest patch until there are about `count`.
pub(super) fn cut(regions: Vec<Vec<Facet>>, count: usize, is_planar: bool) -> Vec<Vec<Facet>> {
    let uncut = |facets: Vec<Facet>| (!facets.is_empty()).then(|| Uncut::new(facets, is_planar));
    let mut patches: Vec<Uncut> = regions.into_iter().filter_map(uncut).collect();
    for _ in 0..2 * count {
        if patches.len() >= count {
            break;
        }
        // Ties are cut together, so that a regular shape gets regular panels, unless that makes far too many.
        let largest = patches.iter().fold(0.0, |most, patch| patch.size.max(most)) * (1.0 - 1e-6);
        let most = count + count / 16 - patches.len();
        let chosen: Vec<Uncut> = patches.extract_if(.., |patch| patch.size >= largest).take(most).collect();
        patches.extend(
            chosen
                .into_iter()
                .flat_map(|patch| halves(patch.facets, patch.axis, patch.level))
                .filter_map(uncut),
        );
    }
    patches.into_iter().map(|patch| patch.facets).collect()
}
