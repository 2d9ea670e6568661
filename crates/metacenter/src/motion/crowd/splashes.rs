//! Splashes and slams, for spray and sound. They are found from a step's results, and have no part in it.

use super::scene::Scene;
use super::{Crowd, check_axes};
use crate::dimension::{Dimension, Embed, Solid, lift, lower};
use crate::error::Error;
use crate::math::MOST_LANES;
use crate::motion::{BodyState, Motions};
use crate::shape::{Plane, Shape};
use crate::step::Step;
use crate::water::Water;
use glam::{DQuat, DVec3};

/// A slam is looked for when the water pushes an end of a body this many times as hard as its weight would, and again
/// only after that has fallen to the second figure. Both are conventions.
const SLAMMING_PUSH: [f64; 2] = [2.0, 1.5];
/// Ochi's threshold for a slam (1964): the speed of entry over √(g·L).
const SLAMMING_FROUDE_NUMBER: f64 = 0.093;

/// A body, known by a `B`, hits the water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Splash<B> {
    /// Which body.
    pub body: B,
    /// Whether it was already wet, as a boat is when its bow comes down. Otherwise it was clear of the water.
    pub is_slam: bool,
    /// On the surface, in the water's coordinates. In 2D, z is 0.
    pub point: [f64; 3],
    /// How fast the body meets the surface there, in m/s.
    pub speed: f64,
    /// The start of the step, on the waves' clock.
    pub time: f64,
}

impl<B> Splash<B> {
    /// The same splash, with another name for its body.
    #[doc(hidden)]
    pub fn of<C>(&self, body: C) -> Splash<C> {
        Splash { body, is_slam: self.is_slam, point: self.point, speed: self.speed, time: self.time }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Wetness {
    /// The submerged fraction in the step before.
    pub fraction: f64,
    /// Whether it is still in an impact that has been reported.
    pub is_plunging: bool,
}

impl Wetness {
    /// A body that starts in the water makes no splash.
    pub const UNKNOWN: Self = Self { fraction: f64::MIN_POSITIVE, is_plunging: true };
}

impl<D: Dimension> Crowd<D> {
    /// Adds the splashes of the last step to a list. Call it after every step, with the same arguments.
    pub fn find_splashes(
        &mut self,
        water: &Water,
        motions: &Motions,
        step: Step,
        splashes: &mut Vec<Splash<usize>>,
    ) -> Result<(), Error> {
        motions.check::<D>(self.places()).and(check_axes::<D>(water))?;
        self.wetness.resize(self.places(), Wetness::UNKNOWN);
        let (water, up) = (&*water.at(step.time), water.to_world(DVec3::Y));
        let scene = Scene { world: water, motions, origin: self.origin, step, is_planar: D::PLANAR };
        for body in 0..self.places() {
            let (block, lane) = (&self.blocks[body / MOST_LANES], body % MOST_LANES);
            let Some(hull) = &block.hulls[lane] else { continue };
            let (before, fraction) = (self.wetness[body], f64::from(self.fractions[body]));
            // A rod of this half length turns its ends as a force of 3·τ / r would move them.
            let (total, radius) = (self.total_on(body), hull.proportions.radius);
            let (heave, arm) = (up.dot(lift(total.force)), up.cross(lift(total.torque)));
            let push =
                (heave + 3.0 * arm.length() / radius) / (f64::from(block.loading.mass[lane]) * water.gravity);
            let is_slam = before.fraction > 0.0;
            let is_due =
                if is_slam { !before.is_plunging && push > SLAMMING_PUSH[0] } else { fraction > 0.0 };
            let mut splash = None;
            if is_due
                && !self.is_sheltered(body)
                && let Some(shape) = self.shape(body)
            {
                let pressed_at = is_slam.then(|| arm / heave.max(arm.length() / radius));
                let least = if is_slam {
                    SLAMMING_FROUDE_NUMBER * (water.gravity * 2.0 * radius).sqrt()
                } else {
                    -1.0
                };
                splash = impact(shape, &block.state(body, &scene), water, step.time, pressed_at)
                    .filter(|&(_, speed)| speed > least)
                    .map(|(point, speed)| Splash {
                        body,
                        is_slam,
                        point: point.into(),
                        speed,
                        time: step.time,
                    });
            }
            let goes_on = before.is_plunging && (fraction > before.fraction || push > SLAMMING_PUSH[1]);
            // A body that has failed has no fraction, and is not dry for that.
            if self.failures.binary_search_by_key(&body, |failure| failure.0).is_err() {
                self.wetness[body] = Wetness { fraction, is_plunging: splash.is_some() || goes_on };
            }
            splashes.extend(splash);
        }
        Ok(())
    }
}

/// Where a body meets the surface, and how fast. That is over the middle of its wet part, unless the water is known
/// to press at a level arm from G.
#[cold]
fn impact<D: Dimension>(
    shape: &Shape<D>,
    state: &BodyState<Solid>,
    water: &Water,
    time: f64,
    pressed_at: Option<DVec3>,
) -> Option<(DVec3, f64)> {
    let (turn, centroid) = (DQuat::from_array(state.rotation.to_3d()).normalize(), lift(shape.centroid()));
    let spot = match pressed_at {
        Some(arm) => {
            let [low, high] = shape.bounds().map(lift);
            (DVec3::from(state.mass_properties.center_of_gravity) + turn.inverse() * arm).max(low).min(high)
        }
        None => {
            let near = state.water_at(water, centroid.into(), time).ok()??;
            let up = (turn.inverse() * DVec3::from(near.normal)).normalize();
            // The step looks ahead, so the body may not have touched yet.
            let lowest =
                up.dot(shape.origin()) - shape.material().reach(-up) + 0.01 * shape.material().size();
            let surface = Plane::<D>::new(lower(up), (up.dot(centroid) + near.depth).max(lowest)).ok()?;
            shape.immerse(&surface).center_of_buoyancy.map_or(centroid, lift)
        }
    };
    let there = state.water_at(water, spot.into(), time).ok()??;
    let point = DVec3::from(state.position) + turn * spot + water.to_world(DVec3::Y) * there.depth;
    Some((point, DVec3::from(there.velocity).dot(there.normal.into()).max(0.0)))
}
