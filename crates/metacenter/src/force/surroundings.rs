//! Looks at the water around each body, once for each step.

use super::flooding::Aboard;
use super::group::Group;
use super::probes::Probed;
use super::rigid::Rigid;
use super::spatial::Six;
use super::state::Step;
use super::swell::{Sampled, Swell};
use super::view::View;
use crate::error::Error;
use crate::shape::cut::Below;
use crate::water::lanes::Room;
use crate::water::{Surface, Water};
use crate::wide::{EVERY_LANE, MOST_LANES, Tensor, Triple, Wide, across};
use fearless_simd::prelude::*;
use glam::{DMat3, DVec3, Vec3Swizzles};
use std::cell::Cell;

/// Working memory that each thread keeps, so that a step allocates nothing once it has grown.
#[derive(Default)]
pub(crate) struct Scratch {
    pub waves: Room,
    pub sampled: [Vec<Sampled>; MOST_LANES],
    pub probed: Vec<Probed>,
    pub rim: Vec<Probed>,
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

/// A [`Swell`] for each lane.
pub(crate) struct Swells<S: Simd> {
    pub up: Triple<S>,
    pub level: Wide<S>,
    pub strength: Wide<S>,
    pub remainder: Six<S>,
    pub extra_volume: Wide<S>,
    pub extra_moment: Triple<S>,
    pub shadow: Wide<S>,
    pub flow: Triple<S>,
}

impl<S: Simd> Swells<S> {
    #[inline(always)]
    fn gather(simd: S, swells: &[Swell; MOST_LANES]) -> Self {
        Self {
            up: Triple::gather(simd, across!(swells, swell => swell.below.up)),
            level: Wide::gather(simd, across!(swells, swell => swell.below.level)),
            strength: Wide::gather(simd, across!(swells, swell => swell.strength)),
            remainder: Six::gather(simd, across!(swells, swell => swell.remainder)),
            extra_volume: Wide::gather(simd, across!(swells, swell => swell.extra_volume)),
            extra_moment: Triple::gather(simd, across!(swells, swell => swell.extra_moment)),
            shadow: Wide::gather(simd, across!(swells, swell => swell.shadow)),
            flow: Triple::gather(simd, across!(swells, swell => swell.flow)),
        }
    }
}

/// The water as the body sees it from y, the pose at which forces are taken.
pub(crate) struct Surroundings<'a, S: Simd> {
    /// That of the pool which the bodies are in.
    pub water: &'a Water,
    /// The reach of the body from G.
    pub radius: Wide<S>,
    /// The mean surface.
    pub up: Triple<S>,
    pub level: Wide<S>,
    /// `None` where the water is flat, or as good as flat.
    pub swell: Option<Swells<S>>,
    /// Whether the surface can feed energy to the body.
    pub moving: bool,
    pub panel_size: f64,
    /// How fast the surface moves, along its normal at least, unless it is at rest.
    pub surface: Option<Triple<S>>,
    /// From the body's axes at y to the world's, in which G is at `center` at `time`.
    pub rotation: Tensor<S>,
    center: Triple<S>,
    time: f64,
}

impl<'a, S: Simd> Surroundings<'a, S> {
    /// `None` for bodies that cannot touch the water during the step, and have none aboard.
    #[inline(always)]
    pub fn of<const CRATES: bool>(
        group: &Group<CRATES>,
        world: &'a Water,
        laden: bool,
        body: &Rigid<S>,
        step: Step,
        scratch: &mut Scratch,
    ) -> Result<Option<Self>, Error> {
        let (simd, setup) = (body.mass.simd(), group.first().setup);
        let pool = if CRATES || world.is_endless() {
            Some(world)
        } else {
            pool_of(group, world, across!(EVERY_LANE, &lane => body.center.lane(lane)))
        };
        let (water, lead) = (pool.unwrap_or(world), (1.0 - step.beta) * step.dt);
        let radius =
            Wide::gather(simd, across!(group.members, member => member.setup.radius)) + body.gravity.length();
        let center = body.center + body.motion.linear * lead;
        let height = if water.is_z_up() { center.z } else { center.y };
        let depth = if pool.is_some() { -height + water.level } else { radius * -1e6 };
        let surface = if CRATES { &Surface::Flat } else { &water.surface };
        let (crest, reach, panel_size) = match surface {
            Surface::Waves(train) if pool.is_some() => {
                (train.crest, train.reach + train.crest, train.panel_size)
            }
            Surface::Field(field) if pool.is_some() => (f64::INFINITY, f64::INFINITY, field.feature_length()),
            _ => (0.0, f64::NEG_INFINITY, f64::INFINITY),
        };
        let pull =
            body.gravity_scale.abs() * water.gravity + body.applied.linear.abs().sum() * body.inverse_mass;
        let travel = if pool.is_some() {
            (body.motion.linear.abs().sum() + pull * step.dt) * step.dt
        } else {
            pull.zero()
        };
        let is_clear = (-depth).gt(radius + travel + crest);
        if is_clear.all_true() && !laden {
            return Ok(None);
        }
        let is_moving = !is_clear & (depth - radius).lt(reach);
        let moving = !CRATES && is_moving.any_true();
        group.meets_alone::<S>(if moving { !is_moving } else { is_clear });

        let mut rotation = body.rotation;
        if lead != 0.0 {
            rotation = Tensor::of_turn(body.motion.angular * lead).after(&rotation);
        }
        let up = if water.is_z_up() { rotation.transposed().z } else { rotation.transposed().y };
        let (level, panel_size) =
            (depth + up.dot(body.gravity), if moving { panel_size } else { f64::INFINITY });
        let time = step.time + lead;
        let mut around = Self {
            water,
            radius,
            up,
            level,
            swell: None,
            moving,
            panel_size,
            surface: None,
            rotation,
            center,
            time,
        };

        if group.probes().is_some()
            && let Some(flow) = around.view(body, 0).place_probes(setup, moving, scratch)?
        {
            around.surface = Some(Triple::splat(simd, flow));
        }
        if moving && (setup.probes.is_none() || setup.resistance.uses_shape()) {
            let mut swells = [Swell::NONE; MOST_LANES];
            for lane in 0..Wide::<S>::LANES {
                swells[lane] = match lane < group.len {
                    true => around.view(body, lane).survey(
                        group.members[lane].setup,
                        panel_size,
                        lane,
                        scratch,
                    )?,
                    false => swells[lane - 1],
                };
            }
            let swell = Swells::gather(simd, &swells);
            around.surface = around.surface.or(Some(swell.flow));
            around.swell = Some(swell);
        }
        if let Surface::Field(field) = surface
            && field.moves()
        {
            let places = across!(EVERY_LANE, &lane => water.to_y_up(center.lane(lane)).xz() * water.horizontal_signs());
            let mut failure = Ok(());
            let rises = group.each(|lane| {
                field.rise(places[lane], time, step.dt).map_err(|error| failure = Err(error)).unwrap_or(0.0)
            });
            failure?;
            around.surface = Some(up * Wide::gather(simd, rises));
        }
        Ok(Some(around))
    }

    #[inline(always)]
    pub fn surface_velocity(&self) -> Six<S> {
        Six::along(self.surface.unwrap_or(self.up.zero()))
    }

    #[inline(always)]
    pub fn view(&self, body: &Rigid<S>, lane: usize) -> View<'a> {
        let (water, turn) = (self.water, self.rotation.lane(lane));
        View {
            water,
            still: Below { up: self.up.lane(lane), level: self.level.lane(lane) },
            gravity: body.gravity.lane(lane),
            radius: self.radius.lane(lane),
            to_water: DMat3::from_cols(
                water.to_y_up(turn.x_axis),
                water.to_y_up(turn.y_axis),
                water.to_y_up(turn.z_axis),
            ),
            center: water.to_y_up(self.center.lane(lane)),
            time: self.time,
        }
    }
}

/// The water that the first body is in. Any that is in another is set aside.
#[inline(never)]
fn pool_of<'a, const CRATES: bool>(
    group: &Group<CRATES>,
    world: &'a Water,
    centers: [DVec3; MOST_LANES],
) -> Option<&'a Water> {
    let pools = group.each(|lane| world.holding(centers[lane]));
    let address = |lane: usize| pools[lane].map(std::ptr::from_ref);
    group.put_aside((1..group.len).map(|lane| u64::from(address(lane) != address(0)) << lane).sum());
    pools[0]
}
