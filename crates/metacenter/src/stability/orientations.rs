//! A grid over all the ways that can be up, with the body afloat at each node. It can be refined in places.

use super::balance::{Afloat, Balance};
use crate::math::linear::angle_between;
use glam::DVec3;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// Three samples. In 2D it is an arc, whose second end is there twice.
pub(crate) type Cell = [usize; 3];

pub(crate) struct Orientations {
    pub samples: Vec<Afloat>,
    pub cells: Vec<Cell>,
    /// About how far apart the corners of a cell are, in radians.
    pub spacing: f64,
}

impl Orientations {
    /// About 4° apart in 3D, and 0.5° in 2D.
    pub fn new(balance: &Balance) -> Self {
        let (ups, cells, halvings) = if balance.geometry.is_planar() { triangle() } else { icosahedron() };
        let spacing = angle_between(ups[cells[0][0]], ups[cells[0][1]]);
        let mut grid =
            Self { samples: ups.into_iter().map(|up| balance.float(up, None)).collect(), cells, spacing };
        (0..halvings).for_each(|_| grid.refine(balance, &grid.cells.clone()));
        grid
    }

    /// Replaces the cells with the quarters of these, or in 2D the halves.
    pub fn refine(&mut self, balance: &Balance, cells: &[Cell]) {
        let (mut middles, samples) = (BTreeMap::new(), &mut self.samples);
        let mut middle = |a: usize, b: usize| {
            *middles.entry((a.min(b), a.max(b))).or_insert_with(|| {
                let up = (samples[a].below.up + samples[b].below.up).normalize();
                samples.push(balance.float(up, Some(&samples[a])));
                samples.len() - 1
            })
        };
        self.cells.clear();
        for &[a, b, c] in cells {
            let ab = middle(a, b);
            if b == c {
                self.cells.extend([[a, ab, ab], [ab, b, b]]);
            } else {
                let (bc, ca) = (middle(b, c), middle(c, a));
                self.cells.extend([[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]);
            }
        }
        self.spacing *= 0.5;
    }

    /// The samples that have no neighbour with less energy.
    pub fn lowest(&self, tolerance: f64) -> Vec<Afloat> {
        let mut is_lowest = vec![true; self.samples.len()];
        for cell in &self.cells {
            let least = cell.iter().map(|&corner| self.samples[corner].bg).fold(f64::MAX, f64::min);
            cell.iter().for_each(|&corner| is_lowest[corner] &= self.samples[corner].bg <= least + tolerance);
        }
        self.samples.iter().zip(is_lowest).filter(|sample| sample.1).map(|sample| *sample.0).collect()
    }
}

/// The coarsest grid, and how often to halve it. The odd start keeps the nodes off a shape's lines of symmetry.
type Seed = (Vec<DVec3>, Vec<Cell>, u32);
const START: f64 = 0.3;

fn triangle() -> Seed {
    let up = |corner: usize| {
        let (sin, cos) = libm::sincos(START + TAU * corner as f64 / 3.0);
        DVec3::new(cos, sin, 0.0)
    };
    ((0..3).map(up).collect(), vec![[0, 1, 1], [1, 2, 2], [2, 0, 0]], 8)
}

/// Two poles, and between them a zigzag of ten.
fn icosahedron() -> Seed {
    let ring = |corner: usize| {
        let (sin, cos) = libm::sincos(START + TAU * corner as f64 / 10.0);
        DVec3::new(2.0 * cos, 2.0 * sin, if corner.is_multiple_of(2) { 1.0 } else { -1.0 })
    };
    let ups = (0..10).map(ring).chain([DVec3::Z, -DVec3::Z]).map(|up| {
        let (sin, cos) = libm::sincos(START);
        DVec3::new(up.x, up.y * cos - up.z * sin, up.y * sin + up.z * cos).normalize()
    });
    let cells = (0..10).flat_map(|at| [[at, (at + 1) % 10, (at + 2) % 10], [at, (at + 2) % 10, 10 + at % 2]]);
    (ups.collect(), cells.collect(), 4)
}
