//! The potential of each mode on each panel: `2π·φ(p) − Σ D·φ = −Σ S·n`, in the mesh's own units.
//!
//! A symmetric hull has the flows of its modes even or odd in each mirror. Modes that are alike in that share one
//! system, which has only the panels of one mirror image.

use crate::algebra::PLANAR_MODES;
use crate::green::column::{Column, Targets};
use crate::green::rankine::Cluster;
use crate::green::wave::{self, BLOCK};
use crate::green::{Influence, Points, planar};
use crate::least_squares;
use crate::mesh::{Mesh, Panel, Surface, parity, weights};
use faer::{Mat, c32};
use fearless_simd::{Level, dispatch};
use glam::DVec3;
use rayon::prelude::*;
use std::f64::consts::TAU;

pub(crate) struct Equations {
    pub panels: Vec<Panel>,
    /// What the potential on each counts for, in the force of each mode.
    pub weights: Vec<[f64; 6]>,
    pub mirrors: Vec<DVec3>,
    is_planar: bool,
    draft: f64,
    /// The collocation points and the inner points, for one mirror after another.
    points: Points,
    /// How many of those each mirror has.
    rows: usize,
    /// What does not change with the frequency, for each panel.
    columns: Vec<Column>,
}

/// The modes with one symmetry, and their equations.
struct System {
    signs: Vec<f32>,
    modes: Vec<usize>,
    matrix: Mat<c32>,
    right: Mat<c32>,
}

impl Equations {
    pub fn new(surface: &Surface, mesh: &Mesh) -> Self {
        let panels: Vec<Panel> =
            mesh.patches.par_iter().map(|facets| Panel::of(facets, surface.is_planar)).collect();
        let own: Vec<DVec3> =
            panels.iter().map(|panel| panel.collocation).chain(mesh.inner_points.clone()).collect();
        // A mirrored panel does to a point what the panel does to the mirrored point.
        let mut points: Vec<DVec3> =
            surface.mirrors.iter().flat_map(|&mirror| own.iter().map(move |&point| point * mirror)).collect();
        points.resize(points.len().next_multiple_of(BLOCK), DVec3::NEG_Z * 10.0);
        let column = |(facets, panel): (&Vec<_>, &Panel)| {
            let targets =
                Targets { panels: &panels, mirrors: &surface.mirrors, rows: own.len(), points: &points };
            if surface.is_planar {
                return Column::new(panel, &targets, |point| planar::rankine(facets, point));
            }
            let cluster = Cluster::new(&mut facets.iter().collect::<Vec<_>>());
            Column::new(panel, &targets, |point| cluster.at(point))
        };
        let mut equations = Self {
            columns: mesh.patches.par_iter().zip(&panels).map(column).collect(),
            points: Points::new(&points),
            rows: own.len(),
            mirrors: surface.mirrors.clone(),
            is_planar: surface.is_planar,
            draft: mesh.draft,
            weights: weights(&panels, &surface.mirrors),
            panels,
        };
        equations.close();
        equations
    }

    /// The hull and its image enclose a solid angle of 2π at each point on them. Each panel's own term is set to make
    /// that so, which also cancels most of the error in the others.
    fn close(&mut self) {
        let mut angles = vec![TAU; self.panels.len()];
        for Column { direct, image } in &self.columns {
            for dipoles in [direct, image]
                .into_iter()
                .flat_map(|part| part.dipole.chunks(self.rows).take(self.mirrors.len()))
            {
                angles.iter_mut().zip(dipoles).for_each(|(angle, &dipole)| *angle += f64::from(dipole));
            }
        }
        for (index, (column, excess)) in self.columns.iter_mut().zip(angles).enumerate() {
            column.direct.dipole[index] -= excess as f32;
        }
    }

    /// The potential of each mode on each panel, at the wave number K, which may be infinite.
    pub fn potentials(&self, number: f64) -> Vec<[c32; 6]> {
        // No irregular frequency has K·draft under 1, so the inner points fade in before that.
        let inner_weight =
            if number.is_finite() { (number * self.draft * 2.5 - 1.0).clamp(0.0, 1.0) } else { 0.0 };
        let mut systems = self.systems(if inner_weight > 0.0 { self.rows } else { self.panels.len() });
        dispatch!(Level::new(), _simd => self.assemble(number, &mut systems));
        let mut potentials = vec![[c32::ZERO; 6]; self.panels.len()];
        for System { modes, mut matrix, mut right, .. } in systems {
            for part in [&mut matrix, &mut right] {
                for column in 0..part.ncols() {
                    part.col_as_slice_mut(column)[self.panels.len()..]
                        .iter_mut()
                        .for_each(|entry| *entry *= inner_weight as f32);
                }
            }
            least_squares::solve_in_place(matrix.as_mut(), right.as_mut());
            for (column, &mode) in modes.iter().enumerate() {
                potentials
                    .iter_mut()
                    .zip(right.col_as_slice(column))
                    .for_each(|(modes, &found)| modes[mode] = found);
            }
        }
        potentials
    }

    fn systems(&self, rows: usize) -> Vec<System> {
        let signs =
            |mode: usize| self.mirrors.iter().map(|&mirror| parity(mode, mirror) as f32).collect::<Vec<_>>();
        let all = if self.is_planar { PLANAR_MODES } else { 0..6 };
        let mut systems: Vec<System> = Vec::new();
        for first in all.clone() {
            if systems.iter().all(|system| !system.modes.contains(&first)) {
                let modes: Vec<usize> = all.clone().filter(|&mode| signs(mode) == signs(first)).collect();
                let (matrix, right) = (Mat::zeros(rows, self.panels.len()), Mat::zeros(rows, modes.len()));
                systems.push(System { signs: signs(first), modes, matrix, right });
            }
        }
        systems
    }

    #[inline(always)]
    fn assemble(&self, number: f64, systems: &mut [System]) {
        let decays: Vec<f32> = self.points.z.iter().map(|&z| wave::decay(number as f32, z)).collect();
        let mut whole =
            Influence { source: vec![c32::ZERO; decays.len()], dipole: vec![c32::ZERO; decays.len()] };
        for (index, (panel, column)) in self.panels.iter().zip(&self.columns).enumerate() {
            if number.is_infinite() {
                whole.source.fill(c32::ZERO);
                whole.dipole.fill(c32::ZERO);
            } else if self.is_planar {
                planar::influence(number, panel, &self.points, &mut whole);
            } else {
                wave::influence(
                    number as f32,
                    panel,
                    (&self.points, &decays),
                    &column.image.source,
                    &mut whole,
                );
            }
            column.add_to(&mut whole, if number.is_infinite() { -1.0 } else { 1.0 });
            for System { signs, modes, matrix, right } in systems.iter_mut() {
                for (first, &sign) in (0..).step_by(self.rows).zip(signs.iter()) {
                    subtract(matrix.col_as_slice_mut(index), &whole.dipole[first..], sign);
                    for (place, &mode) in modes.iter().enumerate() {
                        let normal = (panel.normals[mode] / panel.area) as f32;
                        subtract(right.col_as_slice_mut(place), &whole.source[first..], sign * normal);
                    }
                }
                matrix[(index, index)].re += TAU as f32;
            }
        }
    }
}

#[inline(always)]
fn subtract(sums: &mut [c32], parts: &[c32], factor: f32) {
    for (sum, part) in sums.iter_mut().zip(parts) {
        *sum -= part * factor;
    }
}
