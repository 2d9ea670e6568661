//! A body in another's hollow is a guest there. It meets only the water aboard, and what that water does to it, it
//! does back to the host. Once the hollow is full and its rim is under, the guest is in the sea again.

use super::block::Block;
use super::scene::{Outputs, Scene};
use crate::error::FARTHEST;
use crate::math::{MOST_LANES, Matrix3, Spatial, lanes_in};
use crate::motion::advance::{Core, Scratch, step_alone};
use crate::motion::forces::Forces;
use crate::shape::ray::Ray;
use glam::DVec3;

/// A guest looks this share of the way down to its own bottom, so that standing on a deck is not being inside.
/// The rest allows for contacts that sink in.
const SOUNDING: f64 = 0.9;

#[derive(Clone, Default)]
pub(super) struct Shelters {
    /// Sorted along the axis that they spread most on.
    hosts: Vec<Located>,
    /// Each with its host.
    guests: Vec<[Located; 2]>,
}

#[derive(Clone, Copy)]
struct Located {
    body: usize,
    rotation: Matrix3<f64>,
    velocity: Spatial<f64>,
    /// The centre of gravity in the water's coordinates, and in the hull's.
    center: DVec3,
    center_in_hull: DVec3,
    radius: f64,
    volume: f64,
}

impl Located {
    fn of(blocks: &[Box<Block>], body: usize, scene: &Scene) -> Option<Self> {
        let (block, lane) = (&blocks[body / MOST_LANES], body % MOST_LANES);
        let (moving, loading) = (scene.motions.of(scene.is_planar, body), block.loading.column(lane));
        let (rotation, shape) = (moving.rotation.matrix(), &block.hulls[lane].as_ref()?.proportions);
        let center = DVec3::from(moving.position + rotation.times(loading.center_in_shape)) + scene.origin;
        // A host that is at fault still keeps its guests dry.
        let is_sound = moving.velocity.dot(moving.velocity) <= FARTHEST * FARTHEST;
        let (center_in_hull, velocity) = (
            DVec3::from(loading.center_in_hull),
            if is_sound { moving.velocity } else { Spatial::default() },
        );
        let radius = shape.radius + center_in_hull.length();
        center.is_finite().then_some(Self {
            body,
            rotation,
            velocity,
            center,
            center_in_hull,
            radius,
            volume: shape.volume,
        })
    }

    fn local(&self, direction: DVec3) -> DVec3 {
        self.rotation.undo(direction.into()).into()
    }

    /// The line straight down from a guest's centre of gravity, in this hull's coordinates, and its length.
    fn sounding(&self, guest: &Self, blocks: &[Box<Block>], up: DVec3) -> Option<(Ray, f64)> {
        let (hull, down) =
            (blocks[guest.body / MOST_LANES].hulls[guest.body % MOST_LANES].as_ref()?, guest.local(-up));
        let ray = Ray {
            origin: self.local(guest.center - self.center) + self.center_in_hull,
            direction: self.local(-up),
        };
        Some((ray, SOUNDING * (hull.geometry().reach(down) - down.dot(guest.center_in_hull))))
    }

    fn shelters(&self, guest: &Self, blocks: &[Box<Block>], up: DVec3) -> bool {
        let is_near =
            guest.volume < self.volume && guest.center.distance(self.center) < guest.radius + self.radius;
        let hull = &blocks[self.body / MOST_LANES].hulls[self.body % MOST_LANES];
        is_near
            && hull
                .as_ref()
                .zip(self.sounding(guest, blocks, up))
                .is_some_and(|(hull, (ray, reach))| ray.meets(hull.geometry(), reach))
    }
}

/// What a guest is in.
enum Inside {
    Air,
    /// Up to this height.
    WaterAboard(f64),
    Sea,
}

impl Shelters {
    pub fn is_empty(&self) -> bool {
        self.guests.is_empty()
    }

    /// Marks the guests in their blocks.
    pub fn find(&mut self, blocks: &mut [Box<Block>], scene: &Scene) {
        self.guests.clear();
        if blocks.iter().all(|block| block.present == block.asleep) {
            return;
        }
        blocks.iter_mut().for_each(|block| block.sheltered = 0);
        let shared = &*blocks;
        let placed = |bits: fn(&Block) -> u32| {
            let bodies =
                move |index: usize| lanes_in(bits(&shared[index])).map(move |lane| index * MOST_LANES + lane);
            (0..shared.len()).flat_map(bodies).filter_map(|body| Located::of(shared, body, scene))
        };
        self.hosts.clear();
        self.hosts.extend(placed(|block| block.hollow));
        if self.hosts.is_empty() {
            return;
        }
        let axis =
            crate::shape::bounds::Bounds::of(self.hosts.iter().map(|host| host.center)).size().max_position();
        self.hosts
            .sort_unstable_by(|a, b| a.center[axis].total_cmp(&b.center[axis]).then(a.body.cmp(&b.body)));
        let (widest, up) =
            (self.hosts.iter().fold(0.0, |most, host| host.radius.max(most)), scene.world.to_world(DVec3::Y));
        for guest in placed(|block| block.present) {
            let (place, reach) = (guest.center[axis], widest + guest.radius);
            let near =
                self.hosts[self.hosts.partition_point(|host| host.center[axis] < place - reach)..].iter();
            let around = near
                .take_while(|host| host.center[axis] < place + reach)
                .filter(|host| host.shelters(&guest, shared, up));
            self.guests
                .extend(around.min_by(|a, b| a.volume.total_cmp(&b.volume)).map(|host| [guest, *host]));
        }
        self.guests.iter().for_each(|[guest, _]| {
            blocks[guest.body / MOST_LANES].sheltered |= 1 << (guest.body % MOST_LANES)
        });
    }

    pub fn step_guests(
        &self,
        blocks: &mut [Box<Block>],
        scene: &Scene,
        outputs: &mut Outputs,
        scratch: &mut Scratch,
    ) {
        for [guest, host] in &self.guests {
            let (arm, outside) =
                (guest.center - host.center, scene.world.holding(host.center).unwrap_or(scene.world));
            let current = DVec3::from(host.velocity.linear) + DVec3::from(host.velocity.angular).cross(arm);
            let aboard = match inside(guest, host, blocks, scene) {
                Inside::Air => Some(outside.aboard(None)),
                Inside::WaterAboard(level) => Some(outside.aboard(Some((level, current)))),
                Inside::Sea => None,
            };
            let water = aboard.as_ref().unwrap_or(scene.world);
            let (at_host, block) = (&blocks[host.body / MOST_LANES], guest.body / MOST_LANES);
            let has_failed = at_host.failures.iter().any(|failure| failure.0 == host.body);
            let is_borne =
                aboard.is_some() && at_host.asleep >> (host.body % MOST_LANES) & 1 == 0 && !has_failed;
            let (block, lane) = (&mut blocks[block], guest.body % MOST_LANES);
            let total = if block.asleep >> lane & 1 == 0 {
                let Forces { total, fittings, .. } =
                    block.step_alone([guest.body; 2], water, scene, outputs, scratch);
                Spatial::from(total) - Spatial::from(fittings)
            } else {
                // One that sleeps afloat in the water aboard still weighs on the host.
                let copy = block.single(lane).map(Core::bare).or_else(|| block.core(lane));
                let (copy, state) = (copy.filter(|_| is_borne), block.state(guest.body, scene));
                copy.and_then(|mut copy| step_alone(&mut copy, &state, water, scene.step, scratch).ok())
                    .unwrap_or_default()
                    .buoyancy
                    .into()
            };
            if is_borne {
                let force = -DVec3::from(total.linear);
                outputs.add(host.body, force, arm.cross(force) - DVec3::from(total.angular), scene.is_planar);
            }
        }
    }
}

fn inside(guest: &Located, host: &Located, blocks: &[Box<Block>], scene: &Scene) -> Inside {
    let sky = scene.world.to_world(DVec3::Y);
    let (Some(core), Some((ray, reach))) =
        (blocks[host.body / MOST_LANES].single(host.body % MOST_LANES), host.sounding(guest, blocks, sky))
    else {
        return Inside::Air;
    };
    let mut flooded = core.hull.hollows.floodable().zip(&core.aboard).filter(|(_, water)| water.volume > 0.0);
    let Some((cavity, water)) = flooded.find(|(cavity, _)| ray.meets(&cavity.geometry, reach)) else {
        return Inside::Air;
    };
    let (up, origin_height) = (-ray.direction, sky.dot(host.center) + ray.direction.dot(host.center_in_hull));
    let Some(surface) = water.level(cavity, up).0 else { return Inside::Air };
    let depth = scene
        .world
        .sample(host.center.to_array(), scene.step.time)
        .ok()
        .flatten()
        .map_or(f64::MIN, |there| there.depth);
    let sea = crate::shape::cut::Below { up, level: depth + up.dot(host.center_in_hull) };
    // The weir leaves the last of a hollow to fill slowly.
    if water.volume > 0.99 * cavity.geometry.bulk.volume && cavity.freeboard(&sea) < 0.0 {
        Inside::Sea
    } else {
        Inside::WaterAboard(origin_height + surface.level)
    }
}
