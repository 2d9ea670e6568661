use super::grid::Grid;
use crate::error::{Error, finite, finite_vector, length};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::sync::Arc;

type Function<T> = Arc<dyn Fn(f64, f64, f64) -> T + Send + Sync>;

/// A surface of your own, as a height above the water's level at each horizontal place: (x, z) when y
/// is up, and (x, y) when z is up. The pressure under it is hydrostatic.
///
/// ```
/// use metacenter::{HeightField, Water};
///
/// let river = Water::default().with_height_field(HeightField::new(|x, _z| -0.01 * x));
/// assert_eq!(river.sample([100.0, 0.0, 0.0], 0.0)?.map(|here| here.height), Some(-1.0));
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone)]
pub struct HeightField {
    height: Function<f64>,
    velocity: Option<Current>,
    feature_length: f64,
    moves: bool,
}

#[derive(Clone)]
enum Current {
    Function(Function<[f64; 3]>),
    Level(Arc<Grid<2>>),
}

impl HeightField {
    /// From `water_height(x, z)`.
    pub fn new(height: impl Fn(f64, f64) -> f64 + Send + Sync + 'static) -> Self {
        Self { moves: false, ..Self::timed(move |x, z, _| height(x, z)) }
    }

    /// From `water_height(x, z, time)`.
    pub fn timed(height: impl Fn(f64, f64, f64) -> f64 + Send + Sync + 'static) -> Self {
        Self { height: Arc::new(height), velocity: None, feature_length: 1.0, moves: true }
    }

    /// From samples `spacing` apart, in rows of `columns` along x, the first at `origin`. Heights between
    /// them are bilinear. Past its edge the grid repeats if `tiled`, and else keeps the edge's height.
    pub fn grid(
        origin: [f64; 2],
        spacing: f64,
        columns: usize,
        heights: Vec<f32>,
        tiled: bool,
    ) -> Result<Self, Error> {
        let grid = Grid::new(origin, spacing, columns, heights.as_chunks::<1>().0.to_vec(), tiled)?;
        Self::new(move |x, z| grid.at(x, z)[0]).with_feature_length(spacing)
    }

    /// The distance between the places on a hull where the height is asked: 1 m, or a grid's spacing,
    /// by default. A smaller body is still sampled at several.
    pub fn with_feature_length(self, meters: f64) -> Result<Self, Error> {
        Ok(Self { feature_length: length("the feature length", meters)?, ..self })
    }

    /// With the water's velocity at `(x, z, time)`, on top of the current. Without it the water stands.
    pub fn with_velocity(self, velocity: impl Fn(f64, f64, f64) -> [f64; 3] + Send + Sync + 'static) -> Self {
        Self { velocity: Some(Current::Function(Arc::new(velocity))), ..self }
    }

    /// With a current from samples that are laid out as those of [`Self::grid`] are, on top of the water's own. Each
    /// has the two horizontal parts of the velocity, and the water rises and falls with the slope of the surface.
    pub fn with_velocity_grid(
        self,
        origin: [f64; 2],
        spacing: f64,
        columns: usize,
        velocities: Vec<[f32; 2]>,
        tiled: bool,
    ) -> Result<Self, Error> {
        let grid = Grid::new(origin, spacing, columns, velocities, tiled)?;
        Ok(Self { velocity: Some(Current::Level(Arc::new(grid))), ..self })
    }

    pub(crate) fn feature_length(&self) -> f64 {
        self.feature_length
    }

    pub(crate) fn height(&self, at: DVec2, time: f64) -> Result<f64, Error> {
        finite("the water height function's result", (self.height)(at.x, at.y, time))
    }

    /// The height, and its slope over `span`.
    pub(crate) fn height_and_slope(&self, at: DVec2, span: f64, time: f64) -> Result<(f64, DVec2), Error> {
        let height = self.height(at, time)?;
        let beside =
            DVec2::new(self.height(at + DVec2::X * span, time)?, self.height(at + DVec2::Y * span, time)?);
        Ok((height, (beside - height) / span))
    }

    pub(crate) fn moves(&self) -> bool {
        self.moves
    }

    /// How fast the surface rises during the next `dt`.
    pub(crate) fn rise(&self, at: DVec2, time: f64, dt: f64) -> Result<f64, Error> {
        Ok((self.height(at, time + dt)? - self.height(at, time)?) / dt)
    }

    /// In the world's axes, where the surface has this slope.
    pub(crate) fn velocity(&self, at: DVec2, slope: DVec2, time: f64, is_z_up: bool) -> Result<DVec3, Error> {
        match &self.velocity {
            None => Ok(DVec3::ZERO),
            Some(Current::Function(velocity)) => {
                finite_vector("the water velocity function's result", velocity(at.x, at.y, time).into())
            }
            Some(Current::Level(grid)) => {
                let level = DVec2::from(grid.at(at.x, at.y));
                let velocity = level.extend(level.dot(slope));
                Ok(if is_z_up { velocity } else { velocity.xzy() })
            }
        }
    }
}
