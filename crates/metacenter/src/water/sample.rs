use super::wave_train::Local;
use super::{Surface, Water};
use crate::dimension::{Embed, lift, lower};
use crate::error::{Error, finite, finite_vector};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// The water at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaterSample<V> {
    /// The coordinate of the surface straight above or below the point.
    pub height: f64,
    /// How far under the surface the point is; negative in the air.
    pub depth: f64,
    /// The surface's unit normal there.
    pub normal: V,
    /// The current and the waves' orbital velocity; that at the surface, for a point in the air.
    pub velocity: V,
    /// Above that of the air, in Pa.
    pub pressure: f64,
    /// Of the fluid, in kg/m³.
    pub density: f64,
}

impl Water {
    /// The water at `point`, which has two or three coordinates; `None` outside every pool of
    /// [`Water::pools_only`].
    pub fn sample<V: Embed<[f64; 3]> + AsRef<[f64]>>(
        &self,
        point: V,
        time: f64,
    ) -> Result<Option<WaterSample<V>>, Error> {
        let point = finite_vector("the point", lift(point))?;
        let now = self.at(finite("the time", time)?);
        let Some(water) = now.holding(point) else { return Ok(None) };
        let point = self.to_y_up(point);
        let local = water.local(point, time)?;
        let (height, density) = (water.level + local.height, water.fluid.density());
        // Through `V` and back, so that in 2D it is the normal of the section.
        let normal = lift(lower::<V>(self.to_world(DVec3::new(-local.slope.x, 1.0, -local.slope.y))));
        Ok(Some(WaterSample {
            height,
            depth: height - point.y,
            normal: lower(normal.normalize()),
            velocity: lower(self.to_world(local.velocity) + water.current),
            pressure: if point.y < height { density * self.gravity * local.head.max(0.0) } else { 0.0 },
            density,
        }))
    }

    /// The [`height`](WaterSample::height) over or under each point, which is several times as quick as sampling them.
    /// It is −∞ outside every pool of [`Water::pools_only`].
    pub fn heights<V: Embed<[f64; 3]> + AsRef<[f64]>>(
        &self,
        points: &[V],
        time: f64,
    ) -> Result<Vec<f64>, Error> {
        let now = self.at(finite("the time", time)?);
        points.iter().map(|&point| now.height(finite_vector("a point", lift(point))?, time)).collect()
    }

    fn height(&self, point: DVec3, time: f64) -> Result<f64, Error> {
        let Some(water) = self.holding(point) else { return Ok(f64::NEG_INFINITY) };
        let point = self.to_y_up(point);
        Ok(water.level
            + match &water.surface {
                Surface::Flat => 0.0,
                Surface::Waves(train) => train.height(water.drifted(point, time), time),
                Surface::Field(field) => field.height(point.xz() * self.horizontal_signs(), time)?,
            })
    }

    /// `point` is in the y-up frame.
    pub(crate) fn local(&self, point: DVec3, time: f64) -> Result<Local, Error> {
        let flat =
            Local { height: 0.0, slope: DVec2::ZERO, head: self.level - point.y, velocity: DVec3::ZERO };
        Ok(match &self.surface {
            Surface::Flat => flat,
            Surface::Waves(train) => train.at(self.drifted(point, time), time),
            Surface::Field(field) => {
                let at = point.xz() * self.horizontal_signs();
                let (height, slope) = field.height_and_slope(at, 1e-3 * field.feature_length(), time)?;
                let velocity = self.to_y_up(field.velocity(at, slope, time, self.is_z_up())?);
                Local { height, slope: slope * self.horizontal_signs(), head: flat.head + height, velocity }
            }
        })
    }

    /// A point of the y-up frame, relative to the mean level and to the drifting water.
    pub(crate) fn drifted(&self, point: DVec3, time: f64) -> DVec3 {
        point - (self.to_y_up(self.current) * time).with_y(self.level)
    }
}
