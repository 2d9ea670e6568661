//! What the laws need to know about a shape. It is worked out once, and shared by all bodies that have the shape.

use super::cuboid_faces::Cuboid;
use super::hidden::Hidden;
use super::leverage::Leverage;
use super::panel_sum;
use super::panels::Panels;
use super::pieces::Piece;
use super::wet_form::Loaded;
use super::wetted::{Passage, Wetted};
use crate::dimension::Dimension;
use crate::law::streamlining::Fairing;
use crate::math::{Real, Symmetric3, Vector, record};
use crate::shape::Shape;
use crate::shape::axes::Axes;
use crate::shape::form::Form;
use crate::shape::form::round::Profile;
use crate::shape::geometry::Geometry;
use crate::shape::hollow::Hollows;
use crate::shape::part::{Frame, Part};
use glam::{DMat3, DVec3, Vec3Swizzles};
use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Bounds the cost of a big ship in a short sea. Waves under four panels long then fade out.
const MOST_PANELS: f64 = 4096.0;
const MOST_LEVELS: usize = 20;
/// Enough for a fleet of sister ships, and for cargo that comes and goes.
const MOST_LOADINGS: usize = 4;

/// Its coordinates are the shape's, less `middle`.
pub(crate) struct Hull {
    pub hollows: Arc<Hollows>,
    pub middle: DVec3,
    pub proportions: Proportions<f64>,
    pub cuboid: Option<Cuboid<f64>>,
    /// Whether another body could be inside it.
    pub is_hollow: bool,
    /// From the ship's axes to its own: the columns are forward, to port and up. In 2D, forward is x.
    pub axes: DMat3,
    /// False if it is plain that no draft makes it streamlined.
    pub may_streamline: bool,
    /// The latest that were asked for.
    loadings: Mutex<Vec<Loaded>>,
    pieces: Vec<Piece>,
    hidden: OnceLock<Hidden>,
    still: OnceLock<Panels>,
    /// For uneven water, from coarse to fine.
    levels: OnceLock<Vec<Level>>,
}

struct Level {
    side: f64,
    spacing: f64,
    panels: OnceLock<Panels>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Proportions<R> {
    pub volume: R,
    pub area: R,
    /// No part of it is further from its origin.
    pub radius: R,
    /// The width of its wake.
    pub breadth: R,
    /// Zero in 3D.
    pub thickness: R,
    pub covariance: Symmetric3<R>,
    /// A round shape is the same however it is turned about `axis`, or about any axis if that is zero. Its panels
    /// are symmetric about the plane that holds `spoke` too, which is zero for other shapes.
    pub axis: Vector<R>,
    pub spoke: Vector<R>,
}
record!(Proportions: volume, area, radius, breadth, thickness; covariance, axis, spoke);

impl<R: Real> Proportions<R> {
    #[inline(always)]
    pub fn of_cuboid(&Cuboid { half, breadth, .. }: &Cuboid<R>) -> Self {
        Self {
            volume: half.x * half.y * half.z * 8.0,
            area: half.dot(half.cycled()) * 8.0,
            radius: half.length(),
            breadth,
            covariance: Symmetric3::of_diagonal(half.scaled(half) * (1.0 / 3.0)),
            ..Self::zero(breadth)
        }
    }

    /// The diagonal of the box with the same second moments.
    #[inline(always)]
    pub fn size(&self) -> R {
        (self.covariance.trace() * 12.0).sqrt()
    }
}

impl Hull {
    pub fn of<D: Dimension>(shape: &Shape<D>) -> Arc<Self> {
        shape.derived(|| Self::new(shape.cavities().clone(), shape.origin(), shape.volume(), shape.axes()))
    }

    fn new(hollows: Arc<Hollows>, middle: DVec3, material: f64, Axes { up, forward, .. }: Axes) -> Self {
        let (geometry, pieces) = (&*hollows.dry, Piece::all_of(&hollows.dry));
        let (bulk, ellipsoid) = (&geometry.bulk, &pieces[0].ellipsoid);
        let breadth = pieces.iter().map(|piece| piece.ellipsoid.breadth * piece.volume / bulk.volume).sum();
        let cuboid = geometry.as_cuboid().map(|&half| Cuboid {
            half: half.into(),
            layers: ellipsoid.layers.into(),
            leverage: Leverage::of(&pieces, DVec3::ZERO).scale.diagonal,
            breadth,
        });
        let [axis, spoke] = symmetry(geometry).map(|local| (pieces[0].axes * local).into());
        let proportions = cuboid.as_ref().map(Proportions::of_cuboid).unwrap_or(Proportions {
            volume: bulk.volume,
            area: bulk.area,
            radius: geometry.parts.iter().map(radius).fold(0.0, f64::max),
            breadth,
            thickness: geometry.thickness(),
            covariance: bulk.covariance().into(),
            axis,
            spoke,
        });
        let is_hollow = !hollows.holds().is_empty() || bulk.volume > 1.001 * material;
        let forward = if geometry.is_planar() { DVec3::X } else { forward };
        let axes = DMat3::from_cols(forward, up.cross(forward), up);
        let is_round_in_plan = spoke != Vector::default() && axis.cross(up.into()).length() < 1e-6;
        let may_streamline = !(geometry.is_planar() || cuboid.is_some() || is_round_in_plan);
        let (loadings, hidden, still, levels) = Default::default();
        Self {
            hollows,
            middle,
            proportions,
            cuboid,
            is_hollow,
            axes,
            may_streamline,
            loadings,
            pieces,
            hidden,
            still,
            levels,
        }
    }

    /// As it floats level with this volume under water, or all of it.
    #[cold]
    pub fn loaded(&self, volume: f64) -> Loaded {
        let loadings = || self.loadings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = loadings().iter().find(|known| known.volume == volume) {
            return known.clone();
        }
        let (geometry, up, mut skin) = (self.geometry(), self.axes.z_axis, Vec::new());
        let (level, area) = if volume < geometry.bulk.volume {
            let (below, cut) = geometry.level_for(up, volume, None, 1e-9);
            (below.level, cut.waterplane.area)
        } else {
            (geometry.reach(up) + 1e-9 * geometry.size(), 0.0)
        };
        let to_ship = self.axes.transpose();
        self.hidden().exposed(geometry, |facet| skin.push(facet.map(|corner| to_ship * corner)));
        let (loaded, mut loadings) =
            (Loaded::new(volume, level, area, &skin, self.may_streamline), loadings());
        loadings.truncate(MOST_LOADINGS - 1);
        loadings.insert(0, loaded.clone());
        loaded
    }

    /// The sums over its panels in a flat fluid, with their normals faired.
    pub fn faired(&self, passage: &Passage<f64>, fairing: &Fairing) -> Wetted<f64> {
        let panels = self.panels(f64::INFINITY);
        let wetted = panel_sum::wetted(panels, passage, Some(fairing));
        Wetted {
            added_volume: panels.leverage.applied(&wetted.added_volume, passage.center_of_gravity),
            ..wetted
        }
    }

    fn hidden(&self) -> &Hidden {
        self.hidden.get_or_init(|| Hidden::of(self.geometry()))
    }

    /// What it displaces while its hollows are dry.
    #[inline(always)]
    pub fn geometry(&self) -> &Geometry {
        &self.hollows.dry
    }

    /// The coarsest panels no larger than `size`, or else the finest; with no limit, those for flat water. Each set
    /// is built on first use.
    #[inline]
    pub fn panels(&self, size: f64) -> &Panels {
        let is_planar = self.proportions.thickness > 0.0;
        if size == f64::INFINITY {
            return self.still.get_or_init(|| self.build(|piece| still_counts(piece, is_planar)));
        }
        let levels = self.levels.get_or_init(|| self.levels(is_planar));
        let level = levels.iter().find(|level| level.spacing <= size).unwrap_or(&levels[levels.len() - 1]);
        level.panels.get_or_init(|| self.build(|piece| counts(piece, level.side)))
    }

    fn build(&self, counts: impl Fn(&Piece) -> DVec3) -> Panels {
        Panels::new(self.geometry(), &self.pieces, self.hidden(), counts)
    }

    fn levels(&self, is_planar: bool) -> Vec<Level> {
        let level = |side: f64| {
            let spacings = self.pieces.iter().map(|piece| piece.spacing(counts(piece, side), is_planar));
            Level { side, spacing: spacings.fold(0.0, f64::max), panels: OnceLock::new() }
        };
        let (Proportions { area, thickness, .. }, mut levels) =
            (self.proportions, vec![level(f64::INFINITY)]);
        let mut side = level(f64::MAX).spacing;
        // A slender hull has many more panels than its area says, for it keeps several across.
        let panels = |side: f64| {
            let around = |cells: DVec3| if is_planar { cells.x + cells.y } else { cells.dot(cells.yzx()) };
            let by_cells: f64 = self.pieces.iter().map(|piece| around(counts(piece, side))).sum();
            by_cells.max(area / (side * if is_planar { thickness } else { side }))
        };
        while levels.len() < MOST_LEVELS && panels(side) <= MOST_PANELS {
            levels.extend(Some(level(side)).filter(|finer| finer.spacing < levels[levels.len() - 1].spacing));
            side *= FRAC_1_SQRT_2;
        }
        levels
    }
}

/// A panel knows how it turns and how it is wetted, so flat water needs few: more only where the normal changes.
fn still_counts(piece: &Piece, is_planar: bool) -> DVec3 {
    let extents = piece.extents(is_planar);
    let is_stubby = !is_planar && extents.max_element() <= 4.0 * extents.min_element();
    DVec3::splat(if piece.is_box() {
        1.0
    } else if is_stubby || piece.is_one_of_many {
        2.0
    } else {
        4.0
    })
}

/// In waves, a box's faces are exact panels however they are cut, and curved ones need more.
fn counts(piece: &Piece, side: f64) -> DVec3 {
    let least = if piece.is_box() || piece.is_one_of_many {
        2.0
    } else if side == f64::INFINITY {
        4.0
    } else {
        8.0
    };
    (piece.bounds.size() / side - 1e-9).ceil().max(DVec3::splat(least))
}

/// No point of a part is further from the origin.
fn radius(part: &Part) -> f64 {
    let bounds = part.bounds();
    let corner = bounds.min.abs().max(bounds.max.abs()).length();
    let own = match &part.form {
        _ if matches!(part.frame, Frame::Stretched(_)) => return corner,
        Form::Round(round) if round.profile == Profile::Capsule => round.radius + round.half_height,
        Form::Stadium(stadium) => stadium.radius + stadium.half_height,
        Form::Mesh(mesh) => {
            mesh.vertices.iter().map(|vertex| vertex.length_squared()).fold(0.0, f64::max).sqrt()
        }
        _ => return corner,
    };
    corner.min(own + part.offset.length())
}

/// The axis and the spoke of [`Proportions`], in the axes of the shape's one part.
fn symmetry(geometry: &Geometry) -> [DVec3; 2] {
    match &geometry.parts[..] {
        [Part { form, frame: Frame::Aligned | Frame::Turned(_), .. }] => match form {
            Form::Round(round) if round.profile == Profile::Capsule && round.half_height == 0.0 => {
                [DVec3::ZERO, DVec3::Y]
            }
            Form::Stadium(stadium) if stadium.half_height == 0.0 => [DVec3::ZERO, DVec3::Y],
            Form::Round(_) => [DVec3::Y, DVec3::X],
            _ => [DVec3::ZERO; 2],
        },
        _ => [DVec3::ZERO; 2],
    }
}
