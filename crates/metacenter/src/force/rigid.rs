//! A body's state, checked and brought into its own axes.

use super::memory::{LastStep, lasting};
use super::spatial::{Six, Symmetric};
use super::state::BodyState;
use crate::dimension::{Dimension, Embed, lift};
use crate::error::{Error, FARTHEST, finite, finite_vector, positive, require};
use crate::linear::{inertia_of, outer, trace};
use crate::shape::unit_rotation;
use glam::{DMat3, DVec3};

pub(crate) struct Rigid {
    /// From the body's axes to the world's.
    pub rotation: DMat3,
    /// G in the world, and about the shape's own middle.
    pub center: DVec3,
    pub gravity: DVec3,
    pub mass: f64,
    pub inertia: DMat3,
    pub inverse_inertia: DMat3,
    pub velocity: Six,
    pub applied: Six,
    pub gravity_scale: f64,
    /// One for each of the world's axes that is free, zero for each that is locked.
    pub free: Option<Six>,
    pub attached: Option<Symmetric>,
    loose_mass: f64,
}

/// A locked axis is given this many times the body's own resistance.
const LOCK: f64 = 1e8;

impl Rigid {
    #[inline]
    pub fn new<D: Dimension>(state: &BodyState<D>, origin: DVec3) -> Result<Self, Error> {
        let rotation = DMat3::from_quat(unit_rotation(state.rotation.to_3d())?);
        let (position, gravity) = (lift(state.position), lift(state.mass.center_of_gravity));
        let velocity = Six { linear: lift(state.velocity), angular: lift(state.angular_velocity) };
        let applied = Six { linear: lift(state.applied.force), angular: lift(state.applied.torque) };
        let all = position.abs() + gravity.abs() + velocity.linear.abs() + velocity.angular.abs();
        if !all.cmple(DVec3::splat(FARTHEST)).all() {
            finite_vector("the body's position", position)?;
            finite_vector("the body's centre of gravity", gravity)?;
            finite_vector("the body's velocity", velocity.linear)?;
            finite_vector("the body's angular velocity", velocity.angular)?;
        }
        require(
            applied.dot(applied) < 1e60,
            "the force or torque on the body",
            applied.dot(applied),
            "finite",
        )?;
        let inertia = DMat3::from_cols_array_2d(&state.mass.inertia.to_3d());
        let minor = inertia.x_axis.x * inertia.y_axis.y - inertia.x_axis.y * inertia.y_axis.x;
        let (mass, determinant) = (positive("the body's mass", state.mass.mass)?, inertia.determinant());
        let definite = inertia.x_axis.x > 0.0 && minor > 0.0 && determinant > 0.0 && determinant.is_finite();
        require(definite, "the body's inertia about every axis", determinant, "above zero")?;
        let attached = state.attached.map(|load| {
            let arm = lift(load.center_of_gravity) - gravity;
            let about_g =
                DMat3::from_cols_array_2d(&load.inertia.to_3d()) + inertia_of(outer(arm, arm)) * load.mass;
            require(
                load.mass >= 0.0 && about_g.is_finite(),
                "the attached mass",
                load.mass,
                "finite and not negative",
            )?;
            Ok(Symmetric::isotropic(load.mass, arm * load.mass, about_g))
        });
        let mask = |locked: [bool; 3]| DVec3::from_array(locked.map(|locked| if locked { 0.0 } else { 1.0 }));
        let locked = state.locked_translation != [false; 3] || state.locked_rotation != [false; 3];
        let to_body = rotation.transpose();
        Ok(Self {
            center: position + rotation * gravity,
            gravity: gravity - origin,
            mass,
            inertia,
            inverse_inertia: inertia.inverse(),
            velocity: velocity.turned(&to_body),
            applied: applied.turned(&to_body),
            gravity_scale: finite("the gravity scale", state.gravity_scale)?,
            free: locked.then(|| Six {
                linear: mask(state.locked_translation),
                angular: mask(state.locked_rotation),
            }),
            attached: attached.transpose()?,
            loose_mass: require(state.loose_mass >= 0.0, "the loose mass", state.loose_mass, "zero or more")?,
            rotation,
        })
    }

    #[inline]
    pub fn acceleration(&self, force: Six) -> Six {
        Six { linear: force.linear / self.mass, angular: self.inverse_inertia * force.angular }
    }

    /// No point within `radius` of G gives way faster, for each newton, than this.
    #[inline]
    pub fn mobility(&self, radius: f64) -> f64 {
        1.0 / self.mass + radius * radius * trace(self.inverse_inertia)
    }

    /// The mass matrix of the body and what it carries; the force that contacts, joints and the like exerted in
    /// the last step, beyond speeding that load up; and the part of it to expect again.
    #[inline]
    pub fn loaded(&self, last: Option<&LastStep>, gravity: f64) -> (Symmetric, Six, Six) {
        let mut matrix = Symmetric::isotropic(self.mass, DVec3::ZERO, self.inertia);
        let Some(last) = last else {
            self.attached.iter().for_each(|load| matrix.add_scaled(load, 1.0));
            return (matrix, Six::ZERO, Six::ZERO);
        };
        let to_body = self.rotation.transpose();
        let surprise = (self.velocity - last.free.turned(&to_body)) * last.dt.recip();
        let mut unknown =
            Six { linear: surprise.linear * self.mass, angular: self.inertia * surprise.angular };
        if self.attached.is_some() || self.loose_mass > 0.0 {
            let (mut load, pull) = (self.attached.unwrap_or_default(), unknown.linear.length());
            if pull > 0.0 {
                // A loose load acts along the line of its pull, and one that pulls little is hardly carried.
                load.add_square(
                    unknown * pull.recip(),
                    self.loose_mass.min(1.5 * pull.min(last.unknown.linear.length()) / gravity),
                );
            }
            unknown += load.times(self.velocity - last.start.turned(&to_body)) * last.dt.recip();
            matrix.add_scaled(&load, 1.0);
        }
        (matrix, unknown, lasting(unknown, last.unknown.turned(&to_body)))
    }

    /// Makes `matrix · v = right` hold the velocity `start` along each locked axis.
    pub fn lock(&self, free: Six, start: Six, matrix: &mut Symmetric, right: &mut Six) {
        let (linear, angular) = matrix.traces();
        for (index, _) in free.to_array().iter().enumerate().filter(|(_, free)| **free == 0.0) {
            let axis = self.rotation.row(index % 3);
            let (axis, weight) = if index < 3 {
                (Six::along(axis), LOCK * linear)
            } else {
                (Six::about(axis), LOCK * angular)
            };
            matrix.add_square(axis, weight);
            *right += axis * (weight * axis.dot(start));
        }
    }

    /// The part of a vector in the body's axes that lies along the free axes.
    pub fn along_free(&self, free: Option<Six>, vector: Six) -> Six {
        free.map_or(vector, |free| {
            let world = vector.turned(&self.rotation);
            Six { linear: world.linear * free.linear, angular: world.angular * free.angular }
                .turned(&self.rotation.transpose())
        })
    }
}
