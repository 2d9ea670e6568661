//! Finds the creases of a surface, and the regions that its panels are cut from.

use super::facet::{Facet, TOUCHING};
use ena::unify::{InPlaceUnificationTable, UnifyKey};
use foldhash::HashMap;
use glam::DVec3;

/// cos 30°: facets that meet at more than that make a crease.
const SMOOTH: f64 = 0.866;

#[derive(Clone, Copy, Debug, PartialEq)]
struct FacetKey(u32);

impl UnifyKey for FacetKey {
    type Value = ();
    fn index(&self) -> u32 {
        self.0
    }
    fn from_index(index: u32) -> Self {
        Self(index)
    }
    fn tag() -> &'static str {
        "facet"
    }
}

/// Which of ±x, ±y and ±z a facet faces most. The bias settles a tie the same way in every mirror image.
fn facing(facet: &Facet) -> usize {
    let axis = (facet.normal.abs() + DVec3::new(0.0, 1e-6, 2e-6)).max_position();
    2 * axis + usize::from(facet.normal[axis] > 0.0)
}

/// Marks the sharp edges, and groups facets that touch and face the same way. Past `most` groups, the small ones that
/// face the same way are taken together, so that fine detail does not use up the panels.
pub(super) fn regions(mut facets: Vec<Facet>, is_planar: bool, most: usize) -> Vec<Vec<Facet>> {
    let cell = |point: DVec3| (point / TOUCHING).round().to_array().map(|part| part as i64);
    let mut groups = InPlaceUnificationTable::<FacetKey>::new();
    let mut unmatched: HashMap<[[i64; 3]; 2], (usize, usize)> = HashMap::default();
    for index in 0..facets.len() {
        let (key, count) = (groups.new_key(()), facets[index].corners.len());
        for corner in 0..count {
            let [from, to] = [corner, (corner + 1) % count].map(|end| cell(facets[index].corners[end].point));
            // The ends of a 2D shape's prism are no edges of it.
            if is_planar && from[0] == to[0] {
                continue;
            }
            let Some((other, its_corner)) = unmatched.remove(&[to, from]) else {
                facets[index].corners[corner].is_sharp = true;
                unmatched.insert([from, to], (index, corner));
                continue;
            };
            let is_sharp = facets[index].normal.dot(facets[other].normal) < SMOOTH;
            facets[index].corners[corner].is_sharp = is_sharp;
            facets[other].corners[its_corner].is_sharp = is_sharp;
            if facing(&facets[index]) == facing(&facets[other]) {
                groups.union(key, FacetKey(other as u32));
            }
        }
    }
    let mut regions: Vec<Vec<Facet>> = vec![Vec::new(); facets.len()];
    for (index, facet) in facets.into_iter().enumerate() {
        regions[groups.find(FacetKey(index as u32)).0 as usize].push(facet);
    }
    let area = |region: &[Facet]| region.iter().map(|facet| facet.area).sum::<f64>();
    let mut regions: Vec<_> = regions
        .into_iter()
        .filter(|region| !region.is_empty())
        .map(|region| (area(&region), region))
        .collect();
    regions.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut detail: [Vec<Facet>; 6] = Default::default();
    for (_, region) in regions.split_off(most.min(regions.len())) {
        detail[facing(&region[0])].extend(region);
    }
    regions.into_iter().map(|(_, region)| region).chain(detail).collect()
}
