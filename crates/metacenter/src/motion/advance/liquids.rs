//! The liquids that a body carries in a step: slack compartments, ballast, and water that comes in over a rim or through
//! a leak.

use super::core::Core;
use super::mounting::Mounting;
use super::scratch::Scratch;
use super::view::View;
use crate::error::Error;
use crate::hull::probes::Probed;
use crate::law::flooding::{Floodwater, Hole, Pour};
use crate::law::slack::add_liquid;
use crate::motion::fittings::Fittings;
use crate::shape::cut::Below;
use crate::shape::hollow::RimPoint;
use glam::{DMat3, DVec3};

/// In waves, a rim is read at no more than this many points.
const READINGS: usize = 64;

/// Levels the liquids, and lets water in and out, leaving the new amounts in `scratch`.
#[inline(never)]
pub(super) fn flood(
    core: &Core,
    mounting: &Mounting,
    is_moving: bool,
    scratch: &mut Scratch,
) -> Result<Floodwater, Error> {
    let (at, Fittings { leaks, ballast, floodable, .. }) = (mounting.at, core.fittings());
    let (still, center_of_gravity) = (Below::from(at.waterline), DVec3::from(at.body.center_of_gravity));
    let (gravity, density, hollows) = (at.water.gravity, at.water.fluid.density(), &core.hull.hollows);
    let pour = Pour { up: still.up, center_of_gravity, gravity, density, dt: at.step.dt };
    let mut floodwater = Floodwater::default();
    for liquid in core.liquids.as_deref().unwrap_or_default() {
        add_liquid(liquid, &pour, &mut floodwater);
    }
    for tank in ballast {
        let center = center_of_gravity + DVec3::from(mounting.arm(tank.at));
        floodwater.carry(density * tank.volume * tank.fill, center, DMat3::ZERO, &pour);
    }
    mounting.read(
        &mut leaks.iter().map(|leak| mounting.arm(leak.at)),
        &mut scratch.waves,
        &mut scratch.readings,
    )?;
    scratch.holes.clear();
    for (leak, reading) in leaks.iter().zip(&scratch.readings) {
        let hole =
            Hole { point: center_of_gravity + reading.arm, area: leak.area, depth: mounting.depth(reading) };
        let nearest = hollows.nearest(DVec3::from(leak.at) - core.hull.middle, *floodable);
        scratch.holes.extend(nearest.map(|index| (index, hole)));
    }
    let count = scratch.holes.iter().fold(core.aboard.len(), |count, hole| count.max(hole.0 + 1));
    for (index, cavity) in hollows.floodable().take(count).enumerate() {
        let held = core.aboard.get(index).copied().unwrap_or_default();
        let holes = &mut scratch.holes.iter().filter(|hole| hole.0 == index).map(|hole| &hole.1);
        let next = if is_moving && !cavity.rim.is_empty() {
            // The lowest point of each stretch stands for it.
            let lowest = |stretch: &[RimPoint]| {
                let point =
                    stretch.iter().map(|at| at.point).min_by(|a, b| still.up.dot(*a - *b).total_cmp(&0.0));
                Probed::new(
                    point.unwrap_or_default() - center_of_gravity,
                    stretch.iter().map(|at| at.length).sum(),
                )
            };
            scratch.rim.clear();
            scratch.rim.extend(cavity.rim.chunks(cavity.rim.len().div_ceil(READINGS)).map(lowest));
            View::of(at, 0).read(&mut scratch.waves, &mut scratch.rim)?;
            let reading = |probe: &Probed| {
                let point = probe.arm + center_of_gravity;
                (RimPoint { point, length: probe.volume }, still.depth(point) + probe.extra_depth)
            };
            held.after(cavity, &mut scratch.rim.iter().map(reading), holes, &pour, &mut floodwater)
        } else if held.volume > 0.0 || holes.clone().next().is_some() || cavity.freeboard(&still) < 0.0 {
            let rim = &mut cavity.rim.iter().map(|&at| (at, still.depth(at.point)));
            held.after(cavity, rim, holes, &pour, &mut floodwater)
        } else {
            held
        };
        scratch.aboard.push(next);
    }
    Ok(floodwater)
}
