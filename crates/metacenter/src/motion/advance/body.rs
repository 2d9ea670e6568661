//! A rigid body at the start of a step.

use crate::dimension::Solid;
use crate::error::FARTHEST;
use crate::hull::Proportions;
use crate::math::{Cholesky, Mask, Matrix3, Quaternion, Real, Spatial, Symmetric3, Vector, record, select};
use crate::motion::state::BodyState;
use crate::step::Mass;
use crate::water::Water;
use glam::{DMat3, DVec3};

/// What changes with every step, in the world's axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Kinematics<R> {
    /// Of the shape's origin.
    pub position: Vector<R>,
    pub rotation: Quaternion<R>,
    pub velocity: Spatial<R>,
    pub applied: Spatial<R>,
}
record!(Kinematics: ; position, rotation, velocity, applied);

/// What seldom changes, in the shape's axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loading<R> {
    pub mass: R,
    pub gravity_scale: R,
    /// The centre of gravity from the shape's origin, and from the hull's.
    pub center_in_shape: Vector<R>,
    pub center_in_hull: Vector<R>,
    pub inertia: Symmetric3<R>,
}
record!(Loading: mass, gravity_scale; center_in_shape, center_in_hull, inertia);

impl Kinematics<f64> {
    #[inline(always)]
    pub fn of(state: &BodyState<Solid>) -> Self {
        Self {
            position: state.position.into(),
            rotation: state.rotation.into(),
            velocity: Spatial { linear: state.velocity.into(), angular: state.angular_velocity.into() },
            applied: Spatial { linear: state.applied.force.into(), angular: state.applied.torque.into() },
        }
    }

    /// `state`, moving like this about `origin`.
    pub fn applied_to(&self, state: BodyState<Solid>, origin: DVec3) -> BodyState<Solid> {
        let Quaternion { axis, w } = self.rotation;
        BodyState {
            position: (self.position + origin.into()).into(),
            rotation: [axis.x, axis.y, axis.z, w],
            velocity: self.velocity.linear.into(),
            angular_velocity: self.velocity.angular.into(),
            applied: self.applied.into(),
            ..state
        }
    }
}

impl Loading<f64> {
    /// `middle` is the hull's origin.
    #[inline(always)]
    pub fn of(state: &BodyState<Solid>, middle: DVec3) -> Self {
        let mass = &state.mass_properties;
        Self {
            mass: mass.mass,
            gravity_scale: state.gravity_scale,
            center_in_shape: mass.center_of_gravity.into(),
            center_in_hull: (DVec3::from(mass.center_of_gravity) - middle).into(),
            inertia: DMat3::from_cols_array_2d(&mass.inertia).into(),
        }
    }
}

pub(crate) struct Body<R: Real> {
    /// From the body's axes to the world's. The body's axes are the shape's, unless that is round.
    pub turn: Quaternion<R>,
    pub rotation: Matrix3<R>,
    /// The centre of gravity in the world, and in the hull's coordinates.
    pub center: Vector<R>,
    pub center_of_gravity: Vector<R>,
    /// The reach of the body from there.
    pub radius: R,
    pub mass: Mass<R>,
    per_mass: R,
    per_inertia: Symmetric3<R>,
    /// In the world's axes, as is the sum of its weight and the applied force.
    pub velocity: Spatial<R>,
    pub known: Spatial<R>,
    /// A quick sieve. What it catches, [`BodyState::check`] either names or lets through.
    pub is_sound: R::Mask,
}

impl<R: Real> Body<R> {
    #[inline(always)]
    pub fn new(moving: &Kinematics<R>, loading: &Loading<R>, shape: &Proportions<R>, world: &Water) -> Self {
        let Kinematics { position, rotation: mut turn, velocity, applied } = *moving;
        let Loading {
            mass,
            gravity_scale,
            center_in_shape,
            center_in_hull: mut center_of_gravity,
            mut inertia,
        } = *loading;
        let (mut rotation, up) = (turn.matrix(), Vector::splat(mass, &world.to_world(DVec3::Y).into()));
        let center = position + rotation.times(center_in_shape);
        let lengths = position.length_squared()
            + center_in_shape.length_squared()
            + velocity.dot(velocity)
            + gravity_scale.squared();
        let is_sound = lengths.is_at_most(FARTHEST * FARTHEST)
            & applied.dot(applied).is_below(1e60)
            & (turn.length_squared().is_above(1e-11) & turn.length_squared().is_below(1e11))
            & (mass.is_at_least(1e-30) & mass.is_at_most(1e30));

        let is_round = shape.spoke.length_squared().is_above(0.0);
        if is_round.any() {
            let facing = facing_up(shape, rotation.undo(up));
            let back = facing.matrix().transposed();
            turn = select(is_round, turn.after(facing), turn);
            center_of_gravity = select(is_round, back.times(center_of_gravity), center_of_gravity);
            (inertia, rotation) = (select(is_round, inertia.mapped(&back), inertia), turn.matrix());
        }
        let (factors, per_mass, radius) =
            (Cholesky::of(&inertia), mass.recip(), shape.radius + center_of_gravity.length());
        let per_inertia = factors.inverse();
        let spread = shape.covariance + Symmetric3::outer(center_of_gravity, center_of_gravity);
        Self {
            turn,
            rotation,
            center,
            center_of_gravity,
            radius,
            mass: Mass {
                mass,
                inertia,
                carried: None,
                mobility: per_mass + spread.inertia().dot(&per_inertia),
            },
            per_mass,
            per_inertia,
            velocity,
            known: Spatial {
                linear: applied.linear - up * (mass * gravity_scale * world.gravity),
                ..applied
            },
            is_sound: is_sound & factors.is_definite(),
        }
    }

    /// In the world's axes.
    #[inline(always)]
    pub fn acceleration(&self, force: Spatial<R>) -> Spatial<R> {
        let angular = self.rotation.times(self.per_inertia.times(self.rotation.undo(force.angular)));
        Spatial { linear: force.linear * self.per_mass, angular }
    }

    /// The force that gives this acceleration, in the world's axes.
    #[inline(always)]
    pub fn force(&self, acceleration: Spatial<R>) -> Spatial<R> {
        let angular = self.rotation.times(self.mass.inertia.times(self.rotation.undo(acceleration.angular)));
        Spatial { linear: acceleration.linear * self.mass.mass, angular }
    }
}

/// The turn that leaves a round shape as it is, and brings the spoke of its panels into line with `up`. The panels
/// then lie evenly about the vertical, as the true surface does, and so cannot push it sideways.
#[inline(always)]
fn facing_up<R: Real>(&Proportions { axis, spoke, .. }: &Proportions<R>, up: Vector<R>) -> Quaternion<R> {
    let across = up - axis * axis.dot(up);
    let across = select(across.dot(spoke).is_below(0.0), -across, across);
    let length = across.length();
    let is_known = length.is_above(1e-4);
    let per_length = length.recip().when(is_known);
    Quaternion { axis: spoke.cross(across) * per_length, w: across.dot(spoke) * per_length + 1.0 }
}
