//! A shape's surface as panels of a chosen size, whatever its own faces are: coarse faces are cut on a
//! grid, and the pieces in one cell that look the same way are merged, keeping their moments.

use super::ellipsoid::Ellipsoid;
use crate::lanes::{LANES, Stored, Vectors, load, max, min, splat};
use crate::linear::outer;
use crate::shape::bounds::Bounds;
use crate::shape::cut::Below;
use crate::shape::geometry::Geometry;
use crate::shape::planar::polygon::{clip_edge, edges};
use fearless_simd::{f32x8, prelude::*};
use glam::{DMat3, DVec3};
use std::collections::BTreeMap;

/// Facets around a round part. The panels' areas are scaled up to the true surface.
const SIDES: u32 = 48;

/// Eight panels in lanes. Spare lanes have no area.
#[derive(Clone, Default)]
#[repr(align(32))]
pub(crate) struct Block {
    pub center: [Stored; 3],
    pub normal: [Stored; 3],
    pub lifting_normal: [Stored; 3],
    /// The rows xx xy xz and yy yz zz of the mean of r·rᵀ about the centre.
    covariance: [[Stored; 3]; 2],
    pub area: Stored,
    /// The volume of water that the panel carries along its normal.
    pub carried: Stored,
}

pub(crate) struct Panels {
    pub blocks: Vec<Block>,
    /// The longest side of a cell.
    pub spacing: f64,
    pub area: f64,
    /// Whether every panel lifts along its own normal, as those of a box do.
    pub lift_along_normals: bool,
}

/// How a head that is linear across a panel wets it, taking the panel as an even strip of the same variance.
pub(crate) struct Wetting<S: Simd> {
    pub share: f32x8<S>,
    /// Half the range of the head across the panel.
    pub half_range: f32x8<S>,
    /// The covariance times the head's gradient.
    pub lean: Vectors<S>,
}

impl<S: Simd> Wetting<S> {
    /// The mean, over the whole panel, of the head where it is positive.
    #[inline(always)]
    pub fn mean_head(&self, simd: S, head: f32x8<S>) -> f32x8<S> {
        self.share * self.share * self.half_range + max(head - self.half_range, splat(simd, 0.0))
    }

    /// The same panel under another head with much the same gradient.
    #[inline(always)]
    pub fn under(&self, simd: S, head: f32x8<S>) -> Self {
        let share = min(max(head / self.half_range * 0.5 + 0.5, splat(simd, 0.0)), splat(simd, 1.0));
        Self { share, half_range: self.half_range, lean: self.lean }
    }
}

impl Block {
    /// `sharpest` is the least half range, which keeps a level face from dividing by zero.
    #[inline(always)]
    pub fn wetting<S: Simd>(
        &self,
        simd: S,
        head: f32x8<S>,
        gradient: Vectors<S>,
        sharpest: f32x8<S>,
    ) -> Wetting<S> {
        let (first, rest) =
            (Vectors::load(simd, &self.covariance[0]), Vectors::load(simd, &self.covariance[1]));
        let lean = Vectors {
            x: first.dot(gradient),
            y: Vectors { x: first.y, y: rest.x, z: rest.y }.dot(gradient),
            z: Vectors { x: first.z, y: rest.y, z: rest.z }.dot(gradient),
        };
        let half_range = (lean.dot(gradient).abs() * 3.0 + sharpest * sharpest).sqrt();
        Wetting { share: load(simd, &self.area), half_range, lean }.under(simd, head)
    }
}

#[derive(Default)]
struct Patch {
    area: f64,
    vector_area: DVec3,
    moment: DVec3,
    second: Option<DMat3>,
}

struct Grid {
    bounds: Bounds,
    counts: DVec3,
    patches: BTreeMap<([u16; 3], u8), Patch>,
}

impl Grid {
    fn cell(&self, point: DVec3) -> DVec3 {
        ((point - self.bounds.min) / self.bounds.size() * self.counts)
            .floor()
            .max(DVec3::ZERO)
            .min(self.counts - 1.0)
    }

    /// Files a flat convex polygon, or in 2D an edge of this thickness, cutting it at each cell wall.
    fn add(&mut self, piece: &[DVec3], normal: DVec3, thickness: f64, [low, high]: [DVec3; 2]) {
        let axis = (high - low).max_position();
        if low[axis] == high[axis] {
            return self.file(piece, normal, thickness, low);
        }
        let wall = (0.5 * (low[axis] + high[axis] + 1.0)).floor();
        let level = self.bounds.min[axis] + self.bounds.size()[axis] * wall / self.counts[axis];
        for side in [1.0, -1.0] {
            let below = Below {
                up: DVec3::AXES[axis] * side,
                level: level * side + if side > 0.0 { 0.0 } else { f64::MIN_POSITIVE },
            };
            let mut part: Vec<DVec3> = match *piece {
                [from, to] => clip_edge([from, to], &below).into_iter().flatten().collect(),
                _ => edges(piece).filter_map(|edge| clip_edge(edge, &below)).flatten().collect(),
            };
            part.dedup();
            if part.len() >= piece.len().min(3) {
                let reach = Bounds::of(part.iter().copied());
                let (mut low, mut high) = (low, high);
                if side > 0.0 {
                    high[axis] = wall - 1.0
                } else {
                    low[axis] = wall
                }
                self.add(
                    &part,
                    normal,
                    thickness,
                    [reach.min, reach.max].map(|corner| self.cell(corner).clamp(low, high)),
                );
            }
        }
    }

    fn file(&mut self, piece: &[DVec3], normal: DVec3, thickness: f64, cell: DVec3) {
        let axis = normal.abs().max_position();
        let key = (cell.to_array().map(|index| index as u16), 2 * axis as u8 + u8::from(normal[axis] < 0.0));
        let patch = self.patches.entry(key).or_default();
        let mut add = |area: f64, corners: &[DVec3]| {
            let (sum, count) = (corners.iter().sum::<DVec3>(), corners.len() as f64);
            let squares =
                corners.iter().fold(outer(sum, sum), |total, &corner| total + outer(corner, corner));
            patch.area += area;
            patch.vector_area += normal * area;
            patch.moment += sum * (area / count);
            patch.second =
                Some(patch.second.unwrap_or(DMat3::ZERO) + squares * (area / (count * (count + 1.0))));
        };
        match *piece {
            [from, to] => add(from.distance(to) * thickness, piece),
            _ => piece[1..].windows(2).for_each(|pair| {
                add(
                    0.5 * (pair[0] - piece[0]).cross(pair[1] - piece[0]).length(),
                    &[piece[0], pair[0], pair[1]],
                );
            }),
        }
    }
}

impl Panels {
    /// On a grid with these numbers of cells across the bounds.
    pub fn new(geometry: &Geometry, ellipsoid: &Ellipsoid, counts: DVec3) -> Self {
        let (thickness, size) = (geometry.thickness(), geometry.size());
        let bounds = Bounds { max: geometry.bounds.max + DVec3::Z * thickness, ..geometry.bounds };
        let mut grid = Grid {
            bounds,
            counts: if thickness > 0.0 { counts.with_z(1.0) } else { counts },
            patches: BTreeMap::new(),
        };
        let mut add = |piece: &[DVec3], normal: DVec3| {
            let reach = Bounds::of(piece.iter().copied());
            // A face that lies in a cell wall belongs to the cell behind it.
            let cells = [reach.min, reach.max]
                .map(|corner| grid.cell(corner - normal.normalize_or_zero() * (1e-9 * size)));
            normal.try_normalize().into_iter().for_each(|normal| grid.add(piece, normal, thickness, cells));
        };
        for part in &geometry.parts {
            part.faces(SIDES).for_each(|[a, b, c]| add(&[a, b, c], (b - a).cross(c - a)));
            part.rings(SIDES)
                .iter()
                .flat_map(|ring| edges(ring))
                .for_each(|[a, b]| add(&[a, b], (b - a).cross(DVec3::Z)));
        }
        let patches: Vec<&Patch> =
            grid.patches.values().filter(|patch| patch.area > 1e-9 * geometry.bulk.area).collect();
        let to_true_area = geometry.bulk.area / patches.iter().map(|patch| patch.area).sum::<f64>();
        let mut blocks = vec![Block::default(); patches.len().div_ceil(LANES)];
        for (index, patch) in patches.iter().enumerate() {
            let (block, lane) = (&mut blocks[index / LANES], index % LANES);
            let set = |rows: &mut [Stored; 3], value: DVec3| {
                (0..3).for_each(|axis| rows[axis][lane] = value[axis] as f32)
            };
            let (center, normal) = (patch.moment / patch.area, patch.vector_area.normalize());
            let covariance = patch.second.unwrap_or(DMat3::ZERO) * patch.area.recip() - outer(center, center);
            set(&mut block.center, center);
            set(&mut block.normal, normal);
            set(&mut block.lifting_normal, ellipsoid.lifting_normal(normal));
            set(&mut block.covariance[0], covariance.x_axis);
            set(
                &mut block.covariance[1],
                DVec3::new(covariance.y_axis.y, covariance.y_axis.z, covariance.z_axis.z),
            );
            block.area[lane] = (patch.vector_area.length() * to_true_area) as f32;
            block.carried[lane] = (patch.area * to_true_area * ellipsoid.layer(normal)) as f32;
        }
        let area = blocks.iter().flat_map(|block| block.area).map(f64::from).sum();
        let lift_along_normals = geometry.as_cuboid().is_some();
        Self { blocks, lift_along_normals, spacing: (geometry.bounds.size() / counts).max_element(), area }
    }
}
