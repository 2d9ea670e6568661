//! The water as one body sees it at many points: at its panels, its probes, or along a rim.

use super::scratch::Scratch;
use super::situation::Situation;
use crate::error::Error;
use crate::hull::probes::{ProbeSet, Probed};
use crate::hull::{Hull, Panels, Placement, Sampled, Survey, resolved_share, survey};
use crate::law::strip::SHARPEST;
use crate::math::simd::with_simd;
use crate::math::{Eight, Matrix3, Real, Vector, each};
use crate::shape::cut::Below;
use crate::step::Step;
use crate::water::sampler::Sampler;
use crate::water::wave_lanes::WaveLanes;
use crate::water::{Surface, Water};
use fearless_simd::Simd;
use glam::{DMat3, DVec3, Vec3Swizzles};

pub(super) struct View<'a> {
    water: &'a Water,
    /// The mean surface, and the centre of gravity, in the hull's coordinates.
    still: Below,
    center_of_gravity: DVec3,
    /// The reach of the body from there.
    radius: f64,
    mass: f64,
    /// From the body's axes to the y-up frame, in which the centre of gravity is at `center`.
    to_water: DMat3,
    center: DVec3,
    step: Step,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn of<R: Real>(at: &Situation<'a, R>, lane: usize) -> Self {
        let (water, Matrix3 { x, y, z }) = (at.water, at.rotation.lane(lane));
        let [x, y, z, center] = [x, y, z, at.center.lane(lane)].map(|world| water.to_y_up(world.into()));
        Self {
            water,
            still: at.waterline.lane(lane).into(),
            center_of_gravity: at.body.center_of_gravity.lane(lane).into(),
            radius: at.body.radius.lane(lane),
            mass: at.body.mass.mass.lane(lane),
            to_water: DMat3::from_cols(x, y, z),
            center,
            step: at.step,
        }
    }

    fn time(&self) -> f64 {
        self.step.time + self.step.lead()
    }

    /// Returns the panels that it has used, and leaves the water at each in `sampled`.
    #[inline(never)]
    pub fn survey<'h>(
        &self,
        hull: &'h Hull,
        waves: &mut WaveLanes,
        sampled: &mut Vec<Sampled>,
    ) -> Result<(Survey<f64>, &'h Panels), Error> {
        let (panel_size, curvature) = match &self.water.surface {
            Surface::Flat => (f64::INFINITY, 0.0),
            Surface::Waves(train) => (train.panel_size, train.curvature),
            Surface::Field(field) => (field.feature_length(), 0.0),
        };
        let (panels, least_draft) =
            (hull.panels(panel_size), 2.0 * self.mass / (self.water.fluid.density() * hull.proportions.area));
        let resolved = resolved_share(least_draft, panels.spacing, curvature);
        let (center_of_gravity, is_planar) =
            (self.center_of_gravity.into(), hull.proportions.thickness > 0.0);
        let place = Placement {
            rotation: self.to_water,
            center_of_gravity,
            sharpest: SHARPEST * self.radius,
            is_planar,
            resolved,
        };
        with_simd!(up to avx2, simd => {
            let mut sampler = Sampler::new(self.water, self.center, self.time(), self.radius, panels.spacing, waves);
            Ok((survey(simd, panels, &place, &mut sampler, sampled)?, panels))
        })
    }

    /// The velocity of a height function's surface, which its water need not share.
    pub fn rise(&self) -> Result<Option<Vector<f64>>, Error> {
        match &self.water.surface {
            Surface::Field(field) if field.moves() => {
                let place = self.center.xz() * self.water.horizontal_signs();
                Ok(Some((self.still.up * field.rise(place, self.time(), self.step.dt)?).into()))
            }
            _ => Ok(None),
        }
    }

    /// Leaves the probes in `scratch`, and returns the water's mean velocity over them if it is moving.
    #[inline(never)]
    pub fn place_probes(
        &self,
        hull: &Hull,
        set: &ProbeSet,
        is_moving: bool,
        scratch: &mut Scratch,
    ) -> Result<Option<DVec3>, Error> {
        let origin = self.center_of_gravity + hull.middle;
        scratch.probed.clear();
        scratch.probed.extend(set.points.iter().map(|&(point, volume)| Probed::new(point - origin, volume)));
        if !is_moving {
            return Ok(None);
        }
        self.read(&mut scratch.waves, &mut scratch.probed)?;
        Ok(Some(scratch.probed.iter().map(|probe| probe.flow * probe.volume).sum::<DVec3>() / set.volume))
    }

    #[inline(never)]
    pub fn read(&self, waves: &mut WaveLanes, probed: &mut [Probed]) -> Result<(), Error> {
        with_simd!(up to avx2, simd => self.read_with(simd, waves, probed))
    }

    #[inline(always)]
    fn read_with<S: Simd>(&self, simd: S, waves: &mut WaveLanes, probed: &mut [Probed]) -> Result<(), Error> {
        let mut sampler = Sampler::new(self.water, self.center, self.time(), self.radius, 0.0, waves);
        for eight in probed.chunks_mut(8) {
            let mut arms = Vector::zero(Eight::new(simd));
            eight
                .iter()
                .enumerate()
                .for_each(each!(|(lane, probe): (usize, &Probed)| arms
                    .set_lane(lane, &(self.to_water * probe.arm).into())));
            let water = sampler.at(arms)?;
            for (lane, probe) in eight.iter_mut().enumerate() {
                let still = self.still.depth(self.center_of_gravity) - arms.y.lane(lane);
                probe.extra_depth = water.depth.lane(lane) + sampler.discount - still;
                probe.flow = self.to_water.transpose() * DVec3::from(water.velocity.lane(lane));
            }
        }
        Ok(())
    }
}
