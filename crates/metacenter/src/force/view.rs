//! The water as one body sees it, in plain numbers: for the work that is shared out over panels, probes or a rim.

use super::flooding::{Aboard, Ballast, Pour, READINGS};
use super::probes::Probed;
use super::setup::Setup;
use super::surroundings::Scratch;
use super::swell::{Placement, Swell, survey};
use crate::error::Error;
use crate::lanes::{LANES, Vectors};
use crate::shape::cut::Below;
use crate::shape::hollow::RimPoint;
use crate::simd;
use crate::water::Water;
use crate::water::lanes::{Room, Sampler};
use fearless_simd::{dispatch, prelude::*};
use glam::{DMat3, DVec3};

pub(crate) struct View<'a> {
    pub water: &'a Water,
    /// The mean surface, and G, in the body's axes.
    pub still: Below,
    pub gravity: DVec3,
    /// The reach of the body from G.
    pub radius: f64,
    /// From the body's axes to the y-up frame, in which G is at `center` at `time`.
    pub to_water: DMat3,
    pub center: DVec3,
    pub time: f64,
}

impl View<'_> {
    /// Leaves the water at each panel in `scratch`, under this lane.
    #[inline(never)]
    pub fn survey(
        &self,
        setup: &Setup,
        panel_size: f64,
        lane: usize,
        scratch: &mut Scratch,
    ) -> Result<Swell, Error> {
        let panels = setup.panels(panel_size);
        let mut sampler =
            Sampler::new(self.water, self.center, self.time, self.radius, panels.spacing, &mut scratch.waves);
        let place = Placement {
            rotation: self.to_water,
            gravity: self.gravity,
            size: self.radius,
            planar: setup.hull.thickness > 0.0,
        };
        survey(panels, &place, &mut sampler, &mut scratch.sampled[lane])
    }

    /// Leaves the probes in `scratch`, and returns the water's mean velocity over them if it is `moving`.
    #[inline(never)]
    pub fn place_probes(
        &self,
        setup: &Setup,
        moving: bool,
        scratch: &mut Scratch,
    ) -> Result<Option<DVec3>, Error> {
        let Some(set) = setup.probes() else { return Ok(None) };
        scratch.probed.clear();
        scratch.probed.extend(
            set.points
                .iter()
                .map(|&(point, volume)| Probed::new(point - (self.gravity + setup.origin), volume)),
        );
        if !moving {
            return Ok(None);
        }
        self.read(&mut scratch.waves, &mut scratch.probed)?;
        Ok(Some(scratch.probed.iter().map(|probe| probe.flow * probe.volume).sum::<DVec3>() / set.volume))
    }

    #[inline(never)]
    fn read(&self, room: &mut Room, probed: &mut [Probed]) -> Result<(), Error> {
        let mut sampler = Sampler::new(self.water, self.center, self.time, self.radius, 0.0, room);
        dispatch!(simd::level(), simd => read_probes(simd, &mut sampler, self.to_water, self.still.depth(self.gravity), probed))
    }

    /// Lets water in and out over each rim, leaving the new amounts in `scratch`.
    #[inline(never)]
    pub fn flood(
        &self,
        setup: &Setup,
        aboard: &[Aboard],
        moving: bool,
        dt: f64,
        scratch: &mut Scratch,
    ) -> Result<Ballast, Error> {
        let (water, gravity) = (self.water, self.gravity);
        let pour = Pour {
            up: self.still.up,
            gravity_point: gravity,
            gravity: water.gravity,
            density: water.fluid.density(),
            dt,
        };
        let mut ballast = Ballast::default();
        scratch.aboard.clear();
        for (cavity, held) in setup.hollows.holds().iter().zip(aboard) {
            let next = if moving {
                // The lowest point of each stretch stands for it.
                let lowest = |stretch: &[RimPoint]| {
                    let point = stretch
                        .iter()
                        .map(|at| at.point)
                        .min_by(|a, b| self.still.up.dot(*a - *b).total_cmp(&0.0));
                    Probed::new(point.unwrap_or_default() - gravity, stretch.iter().map(|at| at.length).sum())
                };
                scratch.rim.clear();
                scratch.rim.extend(cavity.rim.chunks(cavity.rim.len().div_ceil(READINGS).max(1)).map(lowest));
                self.read(&mut scratch.waves, &mut scratch.rim)?;
                let reading = |probe: &Probed| {
                    let point = probe.arm + gravity;
                    (RimPoint { point, length: probe.volume }, self.still.depth(point) + probe.extra_depth)
                };
                held.after(cavity, &mut scratch.rim.iter().map(reading), &pour, &mut ballast)
            } else if held.volume > 0.0 || cavity.freeboard(&self.still) < 0.0 {
                held.after(
                    cavity,
                    &mut cavity.rim.iter().map(|&at| (at, self.still.depth(at.point))),
                    &pour,
                    &mut ballast,
                )
            } else {
                *held
            };
            scratch.aboard.push(next);
        }
        Ok(ballast)
    }
}

#[inline(always)]
fn read_probes<S: Simd>(
    simd: S,
    sampler: &mut Sampler,
    to_water: DMat3,
    depth_of_g: f64,
    probed: &mut [Probed],
) -> Result<(), Error> {
    for eight in probed.chunks_mut(LANES) {
        let mut arms = [[0.0; LANES]; 3];
        for (lane, probe) in eight.iter().enumerate() {
            [arms[0][lane], arms[1][lane], arms[2][lane]] =
                (to_water * probe.arm).to_array().map(|x| x as f32);
        }
        let water = sampler.at(simd, Vectors::load(simd, &arms))?;
        let (depths, flows) = (water.depth.to_array(), water.velocity.store());
        for (lane, probe) in eight.iter_mut().enumerate() {
            probe.extra_depth =
                f64::from(depths[lane]) + sampler.discount - (depth_of_g - f64::from(arms[1][lane]));
            probe.flow = to_water.transpose() * DVec3::from_array(flows.map(|row| f64::from(row[lane])));
        }
    }
    Ok(())
}
