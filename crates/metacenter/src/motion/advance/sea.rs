//! The water around a body, as a tilted, moving plane in the body's axes.

use super::situation::Situation;
use crate::law::Waterline;
use crate::math::{Matrix3, Real, Single, Spatial, Vector, each};
use crate::water::wave_lanes::{Footprint, WaveLanes};
use crate::water::wave_train::WaveTrain;

/// A wave may bend this far across a body, over the body's thickness, and still be taken as a plane. Fitted,
/// to keep buoyancy within 1%.
const MOST_BEND: f64 = 0.25;

#[derive(Clone, Copy)]
pub(crate) struct Sea<R> {
    pub waterline: Waterline<R>,
    /// The gradient of the pressure, over that in still water.
    pub strength: R,
    /// The rigid motion that best fits the water around the hull, unless that water is at rest.
    pub flow: Option<Spatial<R>>,
    /// The velocity of the surface, along its normal at least, unless it is at rest.
    pub surface_velocity: Option<Vector<R>>,
}

impl<R: Real> Sea<R> {
    #[inline(always)]
    pub fn still(at: &Situation<R>) -> Self {
        Self { waterline: at.waterline, strength: at.depth.splat(1.0), flow: None, surface_velocity: None }
    }

    #[inline(always)]
    pub fn surface_motion(&self) -> Spatial<R> {
        Spatial::along(self.surface_velocity.unwrap_or(Vector::zero(self.strength)))
    }
}

impl<R: Single> Sea<R> {
    /// Whether a body is small enough for [`Self::of_long_waves`].
    #[inline(always)]
    pub fn are_long(at: &Situation<R>, train: &WaveTrain) -> R::Mask {
        let (radius, shape) = (at.body.radius, at.shape);
        let bend = radius.squared() * shape.area * train.curvature;
        radius.is_at_most(train.panel_size) & bend.is_at_most(shape.volume * (2.0 * MOST_BEND))
    }

    /// From one sample of the waves, averaged over the body's footprint: theory.md, equation 21.
    #[inline(always)]
    pub fn of_long_waves(at: &Situation<R>, train: &WaveTrain, waves: &mut WaveLanes) -> Self {
        let (water, Matrix3 { x, y, z }, body) = (at.water, at.rotation, at.body);
        let to_water =
            Matrix3 { x: water.lanes_to_y_up(x), y: water.lanes_to_y_up(y), z: water.lanes_to_y_up(z) };
        let (spread, to_middle) =
            (at.shape.covariance.mapped(&to_water), -to_water.times(body.center_of_gravity));
        let (Vector { x: xx, y: yy, z: zz }, middle) =
            (spread.diagonal, water.lanes_to_y_up(at.center) + to_middle);
        let footprint = Footprint { xx, xz: spread.across.y, zz, half_height: (yy * 3.0).max(0.0).sqrt() };
        let here = waves.at(train, [middle.x, middle.z], at.depth - to_middle.y, 0.0, Some(footprint));

        // A wide, flat body turns with the slope of the surface, and an upright spar against it, as in Jeffery's orbits.
        let wet_height = (here.depth + footprint.half_height).max(0.0).min(footprint.half_height * 2.0);
        let upright = wet_height.squared() * (1.0 / 12.0);
        let flatness = each!(|level: R| (level - upright) / (level + upright + R::TINY));
        let spin = Vector::new(-here.shear[1] * flatness(zz), yy.zero(), here.shear[0] * flatness(xx));

        // A 2D body meets the section of the waves.
        let is_solid = at.shape.thickness.is_at_most(0.0);
        let in_plane = each!(|vector: Vector<R>| Vector { z: vector.z.when(is_solid), ..vector });
        let (gradient, spin) = (in_plane(here.gradient), Vector { x: spin.x.when(is_solid), ..spin });
        let strength = gradient.length();
        let normal = gradient * -strength.recip();
        let linear = to_water.undo(in_plane(here.velocity) - spin.cross(to_middle));
        Self {
            waterline: Waterline { up: to_water.undo(normal), level: here.depth * normal.y },
            strength,
            flow: Some(Spatial { linear, angular: to_water.undo(spin) }),
            surface_velocity: Some(linear),
        }
    }
}
