//! Steps a crowd's blocks in lanes of `f32`, and then alone whichever bodies the lanes leave over.

use super::block::Block;
use super::scene::{Outputs, Scene};
use crate::hull::Hulls;
use crate::math::simd::{prefetch, with_simd};
use crate::math::{MOST_LANES, Mask, Real, Single, Singles, Spatial, Vector, each, lanes_in, select};
use crate::motion::advance::{
    Body, Kinematics, Outcome, Report, Scratch, Sea, Situation, next_pool, step_together,
};
use crate::motion::motions::Row;
use crate::water::wave_lanes::WaveLanes;
use crate::water::wave_train::WaveTrain;
use crate::water::{Surface, Water};
use fearless_simd::Simd;
use glam::Vec3Swizzles;
use std::sync::Arc;

/// `first` is the index of the first body, for which `outputs` start.
pub(super) fn step_blocks(
    blocks: &mut [Box<Block>],
    first: usize,
    scene: &Scene,
    mut outputs: Outputs,
    scratch: &mut Scratch,
) {
    with_simd!(simd => in_lanes(simd, blocks, first, scene, &mut outputs, &mut scratch.waves));
    for (index, block) in blocks.iter_mut().enumerate() {
        for place in lanes_in(block.left_over).map(|lane| index * MOST_LANES + lane) {
            block.step_alone([first + place, place], scene.world, scene, &mut outputs, scratch);
        }
    }
}

/// The waves of one pool at a time.
struct Waves<'a> {
    lanes: &'a mut WaveLanes,
    prepared: Option<&'a Water>,
}

impl<'a> Waves<'a> {
    #[inline(always)]
    fn of(&mut self, water: &'a Water, train: &Arc<WaveTrain>, scene: &Scene) -> &mut WaveLanes {
        if self.prepared.replace(water).is_none_or(|before| !std::ptr::eq(before, water)) {
            let time = scene.step.time + scene.step.lead();
            self.lanes.prepare(train, water.drifted(water.to_y_up(scene.origin), time).xz(), time, 0.0);
        }
        self.lanes
    }
}

#[inline(always)]
fn in_lanes<'a, S: Simd>(
    simd: S,
    blocks: &mut [Box<Block>],
    first: usize,
    scene: &Scene<'a>,
    outputs: &mut Outputs,
    lanes: &'a mut WaveLanes,
) {
    let (like, mut waves) = (Singles::<S>::new(simd), Waves { lanes, prepared: None });
    let mut moving = Kinematics::default();
    let (mut rest, mut place) = (blocks, 0);
    while let [block, later @ ..] = rest {
        let (count, awake) = (
            MOST_LANES.min(outputs.fractions.len() - place),
            block.present & !block.asleep & !block.sheltered,
        );
        let (mut totals, mut fractions, mut done) = (Spatial::<Row>::default(), Row::default(), 0);
        if awake & block.in_rows != 0 && scene.world.wind.is_none() {
            scene.motions.fill(&mut moving, scene.is_planar, first + place, count);
            for start in (0..MOST_LANES).step_by(Singles::<S>::LANES) {
                // A large crowd does not fit in the cache, and the processor does not see the next block coming.
                if let Some(next) = later.first() {
                    if start == 0 {
                        prefetch(simd, &next.memory);
                        prefetch(simd, &next.present);
                    }
                    if start + Singles::<S>::LANES == MOST_LANES {
                        prefetch(simd, &next.loading);
                        prefetch(simd, &next.cuboid);
                    }
                }
                let found = (&mut totals, &mut fractions);
                done |= step_register(like, block, start, &moving, scene, &mut waves, found) << start;
            }
        }
        block.left_over = awake & !done;
        let (Vector { x, y, z }, angular) = (totals.linear, totals.angular);
        if scene.is_planar {
            scatter([x, y], outputs.forces, place, count);
            scatter([angular.z], outputs.torques, place, count);
        } else {
            scatter([x, y, z], outputs.forces, place, count);
            scatter(angular.into(), outputs.torques, place, count);
        }
        if done.count_ones() as usize == MOST_LANES {
            scatter([fractions], outputs.fractions, place, MOST_LANES);
        } else {
            lanes_in(done).for_each(|lane| outputs.fractions[place + lane] = fractions[lane]);
        }
        (rest, place) = (later, place + MOST_LANES);
    }
}

/// Steps the lanes of a block from `start` on, as many as a register has. Returns a bit for each that it has done.
#[inline(always)]
fn step_register<'a, R: Single>(
    like: R,
    block: &mut Block,
    start: usize,
    moving: &Kinematics<Row>,
    scene: &Scene<'a>,
    waves: &mut Waves<'a>,
    (totals, fractions): (&mut Spatial<Row>, &mut Row),
) -> u32 {
    let here = each!(|bits: u32| bits >> start & ((1 << R::LANES) - 1));
    let (wanted, others, watched) =
        (here(block.in_rows & !block.asleep & !block.sheltered), here(block.others), here(block.watched));
    if wanted == 0 {
        return 0;
    }
    let mut list = [None; MOST_LANES];
    lanes_in(others).for_each(|lane| list[lane] = block.hulls[start + lane].as_deref());
    let hulls = Hulls::new(block.cuboid.load(like, start), others & wanted, &list);
    let body = Body::new(
        &moving.load(like, start),
        &block.loading.load(like, start),
        &hulls.proportions,
        scene.world,
    );
    let (mut pending, mut done) = (wanted & body.is_sound.bits(), 0);
    while pending != 0 {
        let (pool, lanes) = next_pool(scene.world, body.center, scene.origin, pending);
        let (memory, mut wanted) = (block.memory.load(like, start), body.is_sound.with_bits(lanes));
        let at =
            Situation::new(&body, &hulls.proportions, &memory, (scene.world, pool), scene.origin, scene.step);
        pending &= !lanes;
        if let Some(volumes) = &block.known_volumes {
            let outgrown = here(block.slender) & at.has_outgrown(like.load(&volumes[start..])).bits();
            wanted = wanted.with_bits(lanes & !outgrown);
        }
        let mut sea = Sea::still(&at);
        match pool.map(|water| &water.surface) {
            Some(Surface::Field(_)) => continue,
            Some(Surface::Waves(train)) => {
                wanted = wanted & (at.is_clear | Sea::are_long(&at, train));
                if (wanted & !at.is_clear).any() {
                    sea = Sea::of_long_waves(&at, train, waves.of(pool.unwrap_or(scene.world), train, scene));
                }
            }
            _ => {}
        }
        let mut report = if watched == 0 { None } else { Some(Report::zero(like)) };
        let (outcome, is_rare) = step_together(
            &at,
            (&sea, None),
            &hulls,
            block.factors().load(like, start),
            wanted,
            report.as_mut(),
        );
        let is_done = wanted & !is_rare;
        done |= is_done.bits();
        if is_done.all() {
            block.memory.store(start, &outcome.memory);
        } else {
            block.memory.store(start, &select(is_done, outcome.memory, block.memory.load(like, start)));
        }
        totals.store(start, &select(is_done, outcome.total, totals.load(like, start)));
        select(is_done, outcome.fraction, like.load(&fractions[start..])).store(&mut fractions[start..]);
        if let Some(report) = &report {
            for lane in lanes_in(is_done.bits() & watched) {
                let terms = block.terms.get_or_insert_default()[start + lane].get_or_insert_default();
                let outcome = Outcome {
                    total: totals.column(start + lane),
                    fraction: fractions[start + lane].into(),
                    ..Outcome::default()
                };
                let center_of_buoyancy = report.center_of_buoyancy.lane(lane) + scene.origin.into();
                Report { center_of_buoyancy, ..report.lane(lane) }.write(0, &outcome, terms);
            }
        }
    }
    done
}

#[inline(always)]
fn scatter<const WIDTH: usize>(rows: [Row; WIDTH], array: &mut [f32], first: usize, count: usize) {
    let bodies = &mut array.as_chunks_mut::<WIDTH>().0[first..][..count];
    let copy = each!(|bodies: &mut [[f32; WIDTH]]| {
        for (column, body) in bodies.iter_mut().enumerate().take(MOST_LANES) {
            for (number, row) in body.iter_mut().zip(&rows) {
                *number = row[column];
            }
        }
    });
    // With a known length, the compiler shuffles whole registers.
    match bodies.first_chunk_mut::<MOST_LANES>() {
        Some(bodies) => copy(bodies),
        None => copy(bodies),
    }
}
