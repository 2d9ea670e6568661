//! A shape's surface as panels of a chosen size, whatever its own faces are.

use super::facets::{Facet, clipped};
use super::grid::{Grid, Patch};
use super::hidden::Hidden;
use super::leverage::Leverage;
use super::pieces::Piece;
use crate::math::linear::{congruent, outer};
use crate::math::{Matrix3, Symmetric3, Vector, record};
use crate::shape::cut::Below;
use crate::shape::geometry::Geometry;
use glam::{DMat3, DVec3};

/// Panels are summed eight at a time on every processor, so that the order of the sum never changes.
pub(super) type Row = [f32; 8];

/// In the hull's coordinates. A point's lever is the torque of a unit force along its normal.
#[derive(Clone, Copy, Default)]
pub(super) struct Panel<R> {
    pub area: R,
    /// The area that it shows along its normal, which is less if it is curved.
    pub facing_area: R,
    /// The thickness of the water that it carries along its normal, far down.
    pub layer: R,
    pub center: Vector<R>,
    pub normal: Vector<R>,
    pub lifting_normal: Vector<R>,
    pub lever: Vector<R>,
    pub covariance: Symmetric3<R>,
    pub lever_covariance: Symmetric3<R>,
    /// The covariance of the lever with the place.
    pub coupling: Matrix3<R>,
}
record!(Panel: area, facing_area, layer; center, normal, lifting_normal, lever, covariance, lever_covariance, coupling);

/// The water at a panel, in the body's axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sampled<R = Row> {
    pub head: R,
    pub depth: R,
    pub gradient: Vector<R>,
    pub velocity: Vector<R>,
}
record!(Sampled: head, depth; gradient, velocity);

pub(crate) struct Panels {
    /// Spare columns have no area.
    pub(super) blocks: Vec<Panel<Row>>,
    /// The longest side of a cell.
    pub spacing: f64,
    pub(super) facing_area: f64,
    pub(super) centroid: DVec3,
    pub(super) has_lift: bool,
    pub(super) is_one_piece: bool,
    pub(super) leverage: Leverage<f64>,
}

impl Panels {
    /// `counts` gives the numbers of cells across a piece.
    pub(super) fn new(
        geometry: &Geometry,
        pieces: &[Piece],
        hidden: &Hidden,
        counts: impl Fn(&Piece) -> DVec3,
    ) -> Self {
        let is_planar = geometry.is_planar();
        let mut grids: Vec<Grid> =
            pieces.iter().map(|piece| Grid::new(piece.bounds, counts(piece), is_planar)).collect();
        let faceted_area = hidden.exposed(geometry, |facet| {
            for (piece, grid) in pieces.iter().zip(&mut grids) {
                let local = |corner: DVec3| piece.axes.transpose() * (corner - piece.centroid);
                within(facet, &piece.walls, &mut |part| grid.add(part.map(local)));
            }
        });
        let to_true_area = geometry.bulk.area / faceted_area;
        let mut panels = Vec::new();
        for (piece, grid) in pieces.iter().zip(&grids) {
            let patches = grid.patches.values().filter(|patch| patch.area > 1e-8 * faceted_area);
            panels.extend(patches.map(|patch| Panel::of(patch, piece, to_true_area)));
        }
        let block = |eight: &[Panel<f64>]| {
            let mut block = Panel::<Row>::default();
            eight.iter().enumerate().for_each(|(column, panel)| block.set_column(column, panel));
            block
        };
        Self {
            blocks: panels.chunks(8).map(block).collect(),
            spacing: pieces.iter().map(|piece| piece.spacing(counts(piece), is_planar)).fold(0.0, f64::max),
            facing_area: panels.iter().map(|panel| panel.facing_area).sum(),
            centroid: geometry.bulk.centroid(),
            has_lift: panels.iter().any(|panel| panel.lifting_normal.length_squared() > 0.0),
            is_one_piece: pieces.len() == 1,
            leverage: Leverage::of(pieces, geometry.bulk.centroid()),
        }
    }
}

fn within(facet: Facet, walls: &[Below], visit: &mut dyn FnMut(Facet)) {
    match walls {
        [] => visit(facet),
        [wall, rest @ ..] => clipped(facet, wall).into_iter().for_each(|part| within(part, rest, visit)),
    }
}

impl Panel<f64> {
    fn of(patch: &Patch, piece: &Piece, to_true_area: f64) -> Self {
        let (facing_area, axes) = (patch.normal.length(), piece.axes);
        let (normal, place, lever) =
            (patch.normal / facing_area, patch.place / patch.area, patch.lever / patch.area);
        let about_means = |sum: DMat3, a: DVec3, b: DVec3| congruent(axes, sum / patch.area - outer(a, b));
        Self {
            area: patch.area * to_true_area,
            facing_area: facing_area * to_true_area,
            layer: piece.ellipsoid.layers.dot(normal * normal),
            center: (piece.centroid + axes * place).into(),
            normal: (axes * normal).into(),
            lifting_normal: (axes * (normal * piece.ellipsoid.lift_shares)).into(),
            lever: (axes * patch.lever / facing_area + piece.centroid.cross(axes * normal)).into(),
            covariance: about_means(patch.place_place, place, place).into(),
            lever_covariance: about_means(patch.lever_lever, lever, lever).into(),
            coupling: about_means(patch.lever_place, lever, place).into(),
        }
    }
}
