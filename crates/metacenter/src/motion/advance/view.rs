//! The water as one body sees it at many points: at its panels, its probes, or along a rim.

use super::core::Core;
use super::scratch::Scratch;
use super::situation::Situation;
use crate::error::Error;
use crate::hull::probes::{ProbeSet, Probed};
use crate::hull::{Hull, Panels, Placement, Sampled, Survey, resolved_share, survey};
use crate::law::flooding::{Floodwater, Pour};
use crate::law::slack::add_liquid;
use crate::law::strip::SHARPEST;
use crate::math::simd::with_simd;
use crate::math::{Eight, Matrix3, Real, Vector, each};
use crate::shape::cut::Below;
use crate::shape::hollow::RimPoint;
use crate::step::Step;
use crate::water::sampler::Sampler;
use crate::water::wave_lanes::WaveLanes;
use crate::water::{Surface, Water};
use fearless_simd::Simd;
use glam::{DMat3, DVec3, Vec3Swizzles};

/// In waves, a rim is read at no more than this many points.
const READINGS: usize = 64;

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
    fn read(&self, waves: &mut WaveLanes, probed: &mut [Probed]) -> Result<(), Error> {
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

    /// Levels the liquids, and lets water in and out over each rim, leaving the new amounts in `scratch`.
    #[inline(never)]
    pub fn flood(&self, core: &Core, is_moving: bool, scratch: &mut Scratch) -> Result<Floodwater, Error> {
        let (water, center_of_gravity) = (self.water, self.center_of_gravity);
        let pour = Pour {
            up: self.still.up,
            center_of_gravity,
            gravity: water.gravity,
            density: water.fluid.density(),
            dt: self.step.dt,
        };
        let mut floodwater = Floodwater::default();
        for liquid in core.liquids.as_deref().unwrap_or_default() {
            add_liquid(liquid, &pour, &mut floodwater);
        }
        scratch.aboard.clear();
        for (cavity, held) in core.hull.hollows.holds().iter().zip(&core.aboard) {
            let next = if is_moving {
                // The lowest point of each stretch stands for it.
                let lowest = |stretch: &[RimPoint]| {
                    let point = stretch
                        .iter()
                        .map(|at| at.point)
                        .min_by(|a, b| self.still.up.dot(*a - *b).total_cmp(&0.0));
                    Probed::new(
                        point.unwrap_or_default() - center_of_gravity,
                        stretch.iter().map(|at| at.length).sum(),
                    )
                };
                scratch.rim.clear();
                scratch.rim.extend(cavity.rim.chunks(cavity.rim.len().div_ceil(READINGS).max(1)).map(lowest));
                self.read(&mut scratch.waves, &mut scratch.rim)?;
                let reading = |probe: &Probed| {
                    let point = probe.arm + center_of_gravity;
                    (RimPoint { point, length: probe.volume }, self.still.depth(point) + probe.extra_depth)
                };
                held.after(cavity, &mut scratch.rim.iter().map(reading), &pour, &mut floodwater)
            } else if held.volume > 0.0 || cavity.freeboard(&self.still) < 0.0 {
                held.after(
                    cavity,
                    &mut cavity.rim.iter().map(|&at| (at, self.still.depth(at.point))),
                    &pour,
                    &mut floodwater,
                )
            } else {
                *held
            };
            scratch.aboard.push(next);
        }
        Ok(floodwater)
    }
}
