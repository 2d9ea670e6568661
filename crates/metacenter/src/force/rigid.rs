//! The bodies' states, brought into their own axes.

use super::group::Group;
use super::lump::Pair;
use super::memory::{LastStep, lasting};
use super::spatial::{Six, Symmetric, entry};
use crate::error::{Error, FARTHEST};
use crate::wide::{MOST_LANES, Tensor, Triple, Wide, across, apart};
use fearless_simd::prelude::*;
use glam::{DMat3, DVec3};

pub(crate) struct Rigid<S: Simd> {
    /// From the body's axes to the world's.
    pub rotation: Tensor<S>,
    /// G in the world, and about the shape's own middle.
    pub center: Triple<S>,
    pub gravity: Triple<S>,
    pub mass: Wide<S>,
    pub inverse_mass: Wide<S>,
    pub inertia: Tensor<S>,
    pub inverse_inertia: Tensor<S>,
    /// In the world's axes, as is `applied`.
    pub motion: Six<S>,
    pub applied: Six<S>,
    pub gravity_scale: Wide<S>,
}

/// A locked axis is given this many times the body's own resistance.
const LOCK: f64 = 1e8;

impl<S: Simd> Rigid<S> {
    #[inline(always)]
    pub fn of<const CRATES: bool>(simd: S, group: &Group<CRATES>) -> Result<Self, Error> {
        let states = across!(group.members, member => member.state);
        let axis = Triple::gather(simd, across!(states, state => DVec3::from_slice(&state.rotation)));
        let w = Wide::gather(simd, across!(states, state => state.rotation[3]));
        let position = Triple::gather(simd, across!(states, state => state.position.into()));
        let gravity =
            Triple::gather(simd, across!(states, state => state.mass_properties.center_of_gravity.into()));
        let motion =
            Six::gather(simd, across!(states, state => Pair::new(state.velocity, state.angular_velocity)));
        let applied =
            Six::gather(simd, across!(states, state => Pair::new(state.applied.force, state.applied.torque)));
        let mass = Wide::gather(simd, across!(states, state => state.mass_properties.mass));
        let inertia = Tensor::gather_symmetric(
            simd,
            across!(states, state => DMat3::from_cols_array_2d(&state.mass_properties.inertia)),
        );
        let gravity_scale = Wide::gather(simd, across!(states, state => state.gravity_scale));
        let (square, adjugate) = (axis.square() + w * w, inertia.adjugate());
        let determinant = inertia.x.dot(adjugate.x);

        // A quick sieve. What it catches, the full check either names or lets through.
        let lengths =
            position.square() + gravity.square() + motion.dot(motion) + gravity_scale * gravity_scale;
        let least = inertia.x.x.min(adjugate.z.z).min(determinant);
        let is_sound = lengths.le(FARTHEST * FARTHEST)
            & applied.dot(applied).lt(1e60)
            & (square.gt(1e-11) & square.lt(1e11))
            & (mass.ge(1e-30) & mass.le(1e30))
            & (least.gt(0.0) & determinant.lt(f64::MAX));
        if !is_sound.all_true() || (!CRATES && states[0].is_laden()) {
            states.iter().try_for_each(|state| state.check())?;
        }
        let rotation = Tensor::of_quaternion(axis, w, Wide::splat(simd, 2.0) / square);
        Ok(Self {
            center: position + rotation.times(gravity),
            gravity: gravity - Triple::gather(simd, across!(group.members, member => member.setup.origin)),
            inverse_mass: mass.recip(),
            inverse_inertia: adjugate.scaled(determinant.recip()),
            rotation,
            mass,
            inertia,
            motion,
            applied,
            gravity_scale,
        })
    }

    /// In the world's axes.
    #[inline(always)]
    pub fn acceleration(&self, force: Six<S>) -> Six<S> {
        let angular = self.rotation.times(self.inverse_inertia.times(self.rotation.undo(force.angular)));
        Six { linear: force.linear * self.inverse_mass, angular }
    }

    /// No point within `radius` of G gives way faster, for each newton, than this.
    #[inline(always)]
    pub fn mobility(&self, radius: Wide<S>) -> Wide<S> {
        self.inverse_mass + radius * radius * self.inverse_inertia.diagonal().sum()
    }

    #[inline(always)]
    pub fn loaded<const CRATES: bool>(&self, group: &Group<CRATES>, gravity: f64) -> Loaded<S> {
        let (simd, state) = (self.mass.simd(), group.first().state);
        #[expect(clippy::manual_map, reason = "a closure would be compiled without the SIMD features")]
        let attached = match if CRATES { None } else { state.attached_lump() } {
            Some(lump) => Some(Symmetric::of_lumps(simd, [&lump; MOST_LANES])),
            None => None,
        };
        let mut loaded =
            Loaded { attached, carried: attached, unknown: Six::zero(simd), expected: Six::zero(simd) };
        let Some(first) = &group.first().memory.last else { return loaded };
        let last: [&LastStep; MOST_LANES] =
            across!(group.members, member => member.memory.last.as_ref().unwrap_or(first));
        let per_second = Wide::gather(simd, across!(last, last => last.dt)).recip();
        let surprise = (self.motion - Six::gather(simd, across!(last, last => last.free))) * per_second;
        let turning = self.rotation.times(self.inertia.times(self.rotation.undo(surprise.angular)));
        let before = Six::gather(simd, across!(last, last => last.unknown));
        loaded.unknown = Six { linear: surprise.linear * self.mass, angular: turning };
        if !CRATES && state.is_laden() {
            apart!(simd, {
                let (mut load, pull) =
                    (attached.unwrap_or(Symmetric::zero(simd)), loaded.unknown.linear.length());
                if pull.lane(0) > 0.0 {
                    // A loose load acts along the line of its pull, and one that pulls little is hardly carried.
                    let mass = (pull.min(before.linear.length()) * (1.5 / gravity)).min(state.loose_mass);
                    load = load.plus(&Symmetric::square(
                        (loaded.unknown * pull.recip()).turned_back(&self.rotation),
                        mass,
                    ));
                }
                let gained =
                    (self.motion - Six::gather(simd, [first.start; MOST_LANES])).turned_back(&self.rotation);
                loaded.unknown += load.times(gained).turned(&self.rotation) * per_second;
                loaded.carried = Some(load);
            });
        }
        loaded.expected = lasting(loaded.unknown, before);
        loaded
    }

    /// Makes `matrix · v = right` hold the velocity `start` along each of the world's axes that is not free.
    #[inline(always)]
    pub fn lock(&self, free: &Pair, start: Six<S>, matrix: &mut Symmetric<S>, right: &mut Six<S>) {
        let ((linear, angular), rows) = (matrix.traces(), self.rotation.transposed());
        for index in 0..6 {
            let axis = [rows.x, rows.y, rows.z][index % 3];
            let (is_free, axis, weight) = match index {
                0..3 => (free.linear[index], Six::along(axis), linear * LOCK),
                _ => (free.angular[index - 3], Six { linear: axis.zero(), angular: axis }, angular * LOCK),
            };
            if is_free == 0.0 {
                *matrix = matrix.plus(&Symmetric::square(axis, weight));
                *right += axis * (weight * axis.dot(start));
            }
        }
    }

    /// The part of a vector in the body's axes that lies along the free axes.
    #[inline(always)]
    pub fn along_free(&self, free: &Pair, vector: Six<S>) -> Six<S> {
        let (world, free) =
            (vector.turned(&self.rotation), Six::gather(self.mass.simd(), [*free; MOST_LANES]));
        Six { linear: world.linear.scaled(free.linear), angular: world.angular.scaled(free.angular) }
            .turned_back(&self.rotation)
    }
}

pub(crate) struct Loaded<S: Simd> {
    /// The mass matrix of what moves as one with the body, and of all that it carries.
    pub attached: Option<Symmetric<S>>,
    pub carried: Option<Symmetric<S>>,
    /// In the world's axes: the force that contacts, joints and the like exerted in the last step, beyond speeding
    /// that load up; and the part of it to expect again.
    pub unknown: Six<S>,
    pub expected: Six<S>,
}

/// The mass matrix of a body and of whatever else it has to move.
pub(crate) struct Mass<'a, S: Simd> {
    pub body: &'a Rigid<S>,
    pub other: Option<&'a Symmetric<S>>,
}

impl<S: Simd> Mass<'_, S> {
    #[inline(always)]
    pub fn times(&self, vector: Six<S>) -> Six<S> {
        let own =
            Six { linear: vector.linear * self.body.mass, angular: self.body.inertia.times(vector.angular) };
        match self.other {
            Some(other) => own + other.times_apart(vector),
            None => own,
        }
    }

    #[inline(always)]
    pub fn add_to(&self, matrix: &mut Symmetric<S>) {
        matrix.0[entry(0, 0)] += self.body.mass;
        matrix.0[entry(1, 1)] += self.body.mass;
        matrix.0[entry(2, 2)] += self.body.mass;
        matrix.add_to_angular(&self.body.inertia);
        if let Some(other) = self.other {
            *matrix = matrix.plus(other);
        }
    }
}
