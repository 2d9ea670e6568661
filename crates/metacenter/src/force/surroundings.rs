//! Looks at the water around a body, once for each step.

use super::flooding::{Aboard, Ballast, Pour, READINGS};
use super::lift::Probed;
use super::panels::Panels;
use super::probes::ProbeSet;
use super::rigid::Rigid;
use super::setup::Setup;
use super::spatial::Six;
use super::state::Step;
use super::swell::{Placement, Sampled, Swell, survey};
use crate::error::Error;
use crate::lanes::{LANES, Vectors};
use crate::linear::rotation_by;
use crate::shape::cut::Below;
use crate::shape::hollow::RimPoint;
use crate::simd;
use crate::water::lanes::{Sampler, Term};
use crate::water::{Surface, Water};
use fearless_simd::{dispatch, prelude::*};
use glam::{DMat3, DVec3, Vec3Swizzles};
use std::cell::Cell;

/// Working memory that each thread keeps, so that a step allocates nothing once it has grown.
#[derive(Default)]
pub(crate) struct Scratch {
    terms: Vec<Term>,
    pub sampled: Vec<Sampled>,
    pub probed: Vec<Probed>,
    rim: Vec<Probed>,
    /// The water aboard at the end of the step.
    pub aboard: Vec<Aboard>,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Taken and put back, so that a height function may itself step a body.
pub(crate) fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let result = work(&mut scratch);
    SCRATCH.set(Some(scratch));
    result
}

/// The water as the body sees it from y, the pose at which forces are taken.
pub(crate) struct Surroundings<'a> {
    /// That of the pool which the body is in.
    pub water: &'a Water,
    /// The reach of the body from G.
    pub radius: f64,
    /// The mean surface.
    pub still: Below,
    /// `None` where the water is flat, or as good as flat.
    pub swell: Option<Swell>,
    /// Whether the surface can feed energy to the body.
    pub moving: bool,
    pub panels: &'a Panels,
    /// How fast the surface moves, along its normal at least.
    pub surface: Six,
    /// From the body's axes at y to the world's.
    pub rotation: DMat3,
    /// The same to the y-up frame, in which G is at `center` at `time`.
    to_water: DMat3,
    center: DVec3,
    time: f64,
}

impl<'a> Surroundings<'a> {
    /// `None` for a body that cannot touch the water during the step, and has none aboard.
    #[inline]
    pub fn of(
        setup: &'a Setup,
        world: &'a Water,
        laden: bool,
        body: &Rigid,
        step: Step,
        scratch: &mut Scratch,
    ) -> Result<Option<Self>, Error> {
        let (absent, water) = world.holding(body.center).map_or((true, world), |water| (false, water));
        let radius = setup.radius_from(body.gravity);
        let lead = (1.0 - step.beta) * step.dt;
        let (center, time) =
            (water.to_y_up(body.center + body.rotation * body.velocity.linear * lead), step.time + lead);
        let depth = if absent { -1e6 * radius } else { water.level - center.y };
        let (crest, reach, panel_size) = match &water.surface {
            Surface::Flat => (0.0, f64::NEG_INFINITY, f64::INFINITY),
            Surface::Waves(train) => (train.crest, train.reach + train.crest, train.panel_size),
            Surface::Field(field) => (f64::INFINITY, f64::INFINITY, field.feature_length()),
        };
        let pull =
            water.gravity * body.gravity_scale.abs() + body.applied.linear.abs().element_sum() / body.mass;
        let clear = absent
            || -depth
                > crest + radius + (body.velocity.linear.abs().element_sum() + pull * step.dt) * step.dt;
        if clear && !laden {
            return Ok(None);
        }
        let rotation = if lead == 0.0 {
            body.rotation
        } else {
            body.rotation * DMat3::from_quat(rotation_by(body.velocity.angular * lead))
        };
        let to_water = DMat3::from_cols(
            water.to_y_up(rotation.x_axis),
            water.to_y_up(rotation.y_axis),
            water.to_y_up(rotation.z_axis),
        );
        let up = to_water.row(1);
        let still = Below { up, level: depth + up.dot(body.gravity) };
        let moving = !clear && depth - radius < reach;
        let geometry = setup.geometry();
        let panels = setup.hull.panels(geometry, if moving { panel_size } else { f64::INFINITY });
        let mut around = Self {
            water,
            radius,
            still,
            swell: None,
            moving,
            panels,
            surface: Six::ZERO,
            rotation,
            to_water,
            center,
            time,
        };

        if let Some(set) = setup.probes() {
            place_probes(set, body.gravity + setup.origin, &mut scratch.probed);
            if moving {
                let mut sampler = Sampler::new(water, center, time, radius, 0.0, &mut scratch.terms);
                dispatch!(simd::level(), simd => read_probes(simd, &mut sampler, to_water, depth, &mut scratch.probed))?;
                around.surface.linear =
                    scratch.probed.iter().map(|probe| probe.flow * probe.volume).sum::<DVec3>() / set.volume;
            }
        }
        if moving && (setup.probes().is_none() || setup.resistance.uses_shape()) {
            let mut sampler = Sampler::new(water, center, time, radius, panels.spacing, &mut scratch.terms);
            let place = Placement {
                rotation: to_water,
                gravity: body.gravity,
                size: radius,
                planar: geometry.is_planar(),
            };
            let swell = survey(panels, &place, &mut sampler, &mut scratch.sampled)?;
            if setup.probes().is_none() {
                around.surface.linear = swell.flow;
            }
            around.swell = Some(swell);
        }
        if let Surface::Field(field) = &water.surface
            && let Some(rise) = field.rise(center.xz() * water.horizontal_signs(), time, step.dt)?
        {
            around.surface.linear = up * rise;
        }
        Ok(Some(around))
    }

    /// A vector in the body's axes at the start of the step, in its axes at y.
    #[inline]
    pub fn seen_from_y(&self, body: &Rigid, step: Step, vector: Six) -> Six {
        if step.beta == 1.0 { vector } else { vector.turned(&(self.rotation.transpose() * body.rotation)) }
    }

    /// Lets water in and out over each rim, leaving the new amounts in `scratch`.
    pub fn flood(
        &self,
        setup: &Setup,
        aboard: &[Aboard],
        gravity: DVec3,
        dt: f64,
        scratch: &mut Scratch,
    ) -> Result<Ballast, Error> {
        let water = self.water;
        let pour = Pour {
            up: self.still.up,
            gravity_point: gravity,
            gravity: water.gravity,
            density: water.fluid.density(),
            dt,
        };
        let mut ballast = Ballast::default();
        for (cavity, held) in setup.hollows.holds().iter().zip(aboard) {
            let next = if self.moving {
                // The lowest point of each stretch stands for it.
                let lowest = |stretch: &[RimPoint]| {
                    let point = stretch
                        .iter()
                        .map(|at| at.point)
                        .min_by(|a, b| self.still.up.dot(*a - *b).total_cmp(&0.0))
                        .unwrap_or_default();
                    Probed {
                        arm: point - gravity,
                        volume: stretch.iter().map(|at| at.length).sum(),
                        extra_depth: 0.0,
                        flow: DVec3::ZERO,
                    }
                };
                scratch.rim.clear();
                scratch.rim.extend(cavity.rim.chunks(cavity.rim.len().div_ceil(READINGS).max(1)).map(lowest));
                let mut sampler =
                    Sampler::new(water, self.center, self.time, self.radius, 0.0, &mut scratch.terms);
                dispatch!(simd::level(), simd => read_probes(simd, &mut sampler, self.to_water, self.still.depth(gravity), &mut scratch.rim))?;
                let reading = |probe: &Probed| {
                    let point = probe.arm + gravity;
                    (RimPoint { point, length: probe.volume }, self.still.depth(point) + probe.extra_depth)
                };
                held.after(cavity, scratch.rim.iter().map(reading), &pour, &mut ballast)
            } else if held.volume > 0.0 || cavity.freeboard(&self.still) < 0.0 {
                held.after(
                    cavity,
                    cavity.rim.iter().map(|&at| (at, self.still.depth(at.point))),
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

fn place_probes(set: &ProbeSet, gravity: DVec3, probed: &mut Vec<Probed>) {
    probed.clear();
    probed.extend(set.points.iter().map(|&(point, volume)| Probed {
        arm: point - gravity,
        volume,
        extra_depth: 0.0,
        flow: DVec3::ZERO,
    }));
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
