//! Cuts facets on a grid, and merges the bits in one cell that look the same way, keeping their moments.

use super::facets::{Facet, clipped, vector_area};
use crate::math::linear::outer;
use crate::shape::bounds::Bounds;
use crate::shape::cut::Below;
use glam::{DMat3, DVec3};
use std::collections::BTreeMap;

/// Integrals over the bits of one panel. A point's lever is r × n: the torque of a unit force along its normal.
pub(super) struct Patch {
    pub area: f64,
    pub normal: DVec3,
    pub place: DVec3,
    pub lever: DVec3,
    pub place_place: DMat3,
    pub lever_place: DMat3,
    pub lever_lever: DMat3,
}

pub(super) struct Grid {
    bounds: Bounds,
    counts: DVec3,
    /// One for each axis that moments are taken along.
    in_plane: DVec3,
    pub patches: BTreeMap<([u16; 3], u8), Patch>,
}

impl Grid {
    /// With these numbers of cells across the bounds.
    pub fn new(bounds: Bounds, counts: DVec3, is_planar: bool) -> Self {
        let (counts, in_plane) =
            if is_planar { (counts.with_z(1.0), DVec3::ONE.with_z(0.0)) } else { (counts, DVec3::ONE) };
        Self { bounds, counts, in_plane, patches: BTreeMap::new() }
    }

    pub fn add(&mut self, facet: Facet) {
        if let Some(normal) = vector_area(facet).try_normalize() {
            self.add_within(facet, normal, [DVec3::ZERO, self.counts - 1.0]);
        }
    }

    fn add_within(&mut self, facet: Facet, normal: DVec3, [least, most]: [DVec3; 2]) {
        // A face that lies in a cell wall belongs to the cell behind it.
        let (reach, size) = (Bounds::of(facet), self.bounds.size());
        let behind = self.bounds.min + normal * (1e-9 * size.length());
        let [low, high] = [reach.min, reach.max]
            .map(|corner| ((corner - behind) / size * self.counts).floor().clamp(least, most));
        let axis = (high - low).max_position();
        if low[axis] == high[axis] {
            return self.file(facet, normal, low);
        }
        let wall = (0.5 * (low[axis] + high[axis] + 1.0)).floor();
        let level = behind[axis] + size[axis] * wall / self.counts[axis];
        let (mut before, mut after) = (high, low);
        (before[axis], after[axis]) = (wall - 1.0, wall);
        for (side, cells) in [(1.0, [low, before]), (-1.0, [after, high])] {
            for part in clipped(facet, &Below { up: DVec3::AXES[axis] * side, level: level * side }) {
                self.add_within(part, normal, cells);
            }
        }
    }

    fn file(&mut self, facet: Facet, normal: DVec3, cell: DVec3) {
        let (area, [a, b, c]) = (vector_area(facet).length(), facet.map(|corner| corner * self.in_plane));
        let place = (a + b + c) * (area / 3.0);
        let place_place =
            (outer(a + b + c, a + b + c) + outer(a, a) + outer(b, b) + outer(c, c)) * (area / 12.0);
        let levers = |m: DMat3| {
            DMat3::from_cols(m.x_axis.cross(normal), m.y_axis.cross(normal), m.z_axis.cross(normal))
        };
        let mut add = |axis: usize, share: f64| {
            let key =
                (cell.to_array().map(|index| index as u16), 2 * axis as u8 + u8::from(normal[axis] < 0.0));
            let (vector, matrix) = (DVec3::ZERO, DMat3::ZERO);
            let patch = self.patches.entry(key).or_insert(Patch {
                area: 0.0,
                normal: vector,
                place: vector,
                lever: vector,
                place_place: matrix,
                lever_place: matrix,
                lever_lever: matrix,
            });
            patch.area += area * share;
            patch.normal += normal * (area * share);
            patch.place += place * share;
            patch.lever += place.cross(normal) * share;
            patch.place_place += place_place * share;
            patch.lever_place += levers(place_place) * share;
            patch.lever_lever += levers(levers(place_place).transpose()) * share;
        };
        // A facet that looks equally along two axes is shared, so that rounding cannot make a panel lopsided.
        let is_nearest = normal.abs().cmpge(DVec3::splat(normal.abs().max_element() - 1e-6)).bitmask();
        crate::math::lanes_in(is_nearest)
            .for_each(|axis| add(axis, f64::from(is_nearest.count_ones()).recip()));
    }
}
