use crate::error::{Error, finite, length};
use glam::{DVec2, DVec3};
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
    velocity: Option<Function<[f64; 3]>>,
    feature_length: f64,
    moves: bool,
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
        length("the grid's spacing", spacing)?;
        origin.into_iter().try_for_each(|at| finite("the grid's origin", at).map(drop))?;
        heights.iter().try_for_each(|&height| finite("a height in the grid", height.into()).map(drop))?;
        if heights.is_empty() || !heights.len().is_multiple_of(columns) {
            return Err(Error::Inconsistent {
                reason: "the grid's heights must fill one or more whole rows",
            });
        }
        let rows = heights.len() / columns;
        let between = move |at: f64, count: usize| {
            let last = (count - 1) as f64;
            let at = if tiled { at.rem_euclid(last + 1.0) } else { at.clamp(0.0, last) };
            (at as usize % count, (at as usize + 1) % count, at.fract())
        };
        let height = move |x: f64, z: f64| {
            let (left, right, across) = between((x - origin[0]) / spacing, columns);
            let (near, far, along) = between((z - origin[1]) / spacing, rows);
            let row = |row: usize| {
                f64::from(heights[row * columns + left]) * (1.0 - across)
                    + f64::from(heights[row * columns + right]) * across
            };
            row(near) * (1.0 - along) + row(far) * along
        };
        Self::new(height).with_feature_length(spacing)
    }

    /// The distance between the places on a hull where the height is asked: 1 m, or a grid's spacing,
    /// unless told. A smaller body is still sampled at several.
    pub fn with_feature_length(self, meters: f64) -> Result<Self, Error> {
        Ok(Self { feature_length: length("the feature length", meters)?, ..self })
    }

    /// With the water's velocity at `(x, z, time)`, on top of the current. Without it the water stands.
    pub fn with_velocity(self, velocity: impl Fn(f64, f64, f64) -> [f64; 3] + Send + Sync + 'static) -> Self {
        Self { velocity: Some(Arc::new(velocity)), ..self }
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

    pub(crate) fn velocity(&self, at: DVec2, time: f64) -> Result<DVec3, Error> {
        let velocity =
            self.velocity.as_ref().map_or(DVec3::ZERO, |velocity| velocity(at.x, at.y, time).into());
        crate::error::finite_vector("the water velocity function's result", velocity)
    }
}
