//! Any water at many points of one body, a point in each lane.

use super::wave_lanes::{Samples, WaveLanes};
use super::{HeightField, Surface, Water};
use crate::error::Error;
use crate::math::{Single, Vector};
use glam::{DVec3, Vec3Swizzles};

pub(crate) struct Sampler<'a> {
    water: &'a Water,
    origin: DVec3,
    time: f64,
    /// The distance over which a height field's slope is taken.
    span: f64,
    /// Taken off depths and heads, so that a small body far down does not lose its digits.
    pub discount: f64,
    waves: &'a mut WaveLanes,
}

impl<'a> Sampler<'a> {
    /// For points `spacing` apart and within `radius` of `origin`, in the y-up frame.
    #[inline(always)]
    pub fn new(
        water: &'a Water,
        origin: DVec3,
        time: f64,
        radius: f64,
        spacing: f64,
        waves: &'a mut WaveLanes,
    ) -> Self {
        let mut discount = 0.0;
        if let Surface::Waves(train) = &water.surface {
            discount = (water.level - origin.y - 2.0 * (radius + train.crest)).max(0.0);
            waves.prepare(train, water.drifted(origin, time).xz(), time, spacing);
        }
        Self { water, origin, time, span: 1e-2 * radius.min(spacing.max(1e-3 * radius)), discount, waves }
    }

    /// `points` are relative to the origin.
    #[inline(always)]
    pub fn at<R: Single>(&mut self, points: Vector<R>) -> Result<Samples<R>, Error> {
        let (still, zero) = (-points.y + (self.water.level - self.origin.y - self.discount), points.y.zero());
        let (mut height, mut gradient, mut velocity) =
            (zero, Vector::new(zero, zero - 1.0, zero), Vector::zero(zero));
        match &self.water.surface {
            Surface::Waves(train) => {
                return Ok(self.waves.at(train, [points.x, points.z], still, self.discount, None));
            }
            Surface::Field(field) => {
                for lane in 0..R::LANES {
                    let (there, slope, flow) = self.in_field(field, points.lane(lane).into())?;
                    height.set_lane(lane, there);
                    gradient.set_lane(lane, &slope.into());
                    velocity.set_lane(lane, &flow.into());
                }
            }
            Surface::Flat => {}
        }
        Ok(Samples { depth: still + height, head: still + height, gradient, velocity, shear: [zero; 2] })
    }

    /// The height, the head's gradient and the velocity.
    fn in_field(&self, field: &HeightField, point: DVec3) -> Result<(f64, DVec3, DVec3), Error> {
        let signs = self.water.horizontal_signs();
        let at = (self.origin + point).xz() * signs;
        let (height, slope) = field.height_and_slope(at, self.span, self.time)?;
        Ok((
            height,
            DVec3::new(slope.x, -1.0, slope.y * signs.y),
            self.water.to_y_up(field.velocity(at, slope, self.time, self.water.is_z_up())?),
        ))
    }
}

#[test]
fn lanes_equal_the_scalar_account() {
    use super::{SeaState, Wave};
    use crate::math::Real;
    let gerstner =
        Wave::new(0.9, 9.0).and_then(|wave| wave.with_steepness(0.8)?.with_direction(0.7)).unwrap();
    let sea = Water::default()
        .with_sea(SeaState::new(0.8, 6.0).unwrap())
        .unwrap()
        .with_current([0.5, 0.0, 0.2])
        .unwrap();
    let like = crate::math::Eight::new(fearless_simd::Fallback::new());
    for water in [sea.clone().with_waves(&[gerstner]).unwrap(), sea.with_depth(7.0).unwrap()] {
        for step in (0..60).map(f64::from) {
            let (origin, time, mut room) =
                (DVec3::new(1e3 * step, -2.5, 7.0 * step), 100.0 * step, WaveLanes::default());
            let offset = DVec3::new(3.0 * step.sin(), (1.7 * step).cos(), 2.0);
            let lanes = Sampler::new(&water, origin, time, 4.0, 0.0, &mut room)
                .at(Vector::splat(like, &offset.into()))
                .unwrap();
            let at = |nudge: DVec3| water.local(origin + offset + nudge, time).unwrap();
            let gradient = DVec3::AXES.map(|axis| (at(axis * 1e-4).head - at(axis * -1e-4).head) / 2e-4);
            assert!((lanes.depth.lane(0) - (at(DVec3::ZERO).height - origin.y - offset.y)).abs() < 5e-5);
            assert!((lanes.head.lane(0) - at(DVec3::ZERO).head).abs() < 5e-5);
            assert!(DVec3::from(lanes.velocity.lane(0)).abs_diff_eq(at(DVec3::ZERO).velocity, 1e-4));
            assert!(DVec3::from(lanes.gradient.lane(0)).abs_diff_eq(gradient.into(), 2e-4));
        }
    }
}
