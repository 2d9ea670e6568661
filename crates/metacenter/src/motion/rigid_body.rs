//! A body as the search for loads sees it: in 3D, and in the world's axes.

use crate::dimension::{lift, lower};
use crate::{BodyState, Dimension, Embed, MassProperties};
use glam::{DMat3, DQuat, DVec3};

/// A load keeps its place while it slips at less than this Froude number, v / √(g·reach). Fitted, with the next, so
/// that a crate set down on a raft counts as cargo and one that skids across it does not.
const SLIP_FROUDE_NUMBER: f64 = 0.16;
/// The radius at which a load's tumbling is measured, as a share of its distance from its support's centre.
const TUMBLING_RADIUS: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(super) struct RigidBody {
    pub inertia: MovingMass,
    origin: DVec3,
    rotation: DQuat,
    angular_velocity: DVec3,
}

impl RigidBody {
    /// A body with a NaN or with no mass weighs nothing, so that its fault does not spread to what carries it.
    pub fn of<D: Dimension>(state: &BodyState<D>) -> Self {
        let (origin, rotation) =
            (lift(state.position), DQuat::from_array(state.rotation.to_3d()).normalize());
        let MassProperties { mass, center_of_gravity, inertia } = state.mass_properties;
        let turn = DMat3::from_quat(rotation);
        let center = origin + turn * lift(center_of_gravity);
        let tensor = turn * DMat3::from_cols_array_2d(&inertia.to_3d()) * turn.transpose();
        let (velocity, angular_velocity) = (lift(state.velocity), lift(state.angular_velocity));
        let angular_momentum = tensor * angular_velocity;
        let is_sound = mass > 0.0 && (center + velocity * mass + angular_momentum).is_finite();
        Self {
            inertia: if is_sound {
                MovingMass { mass, center, tensor, velocity, angular_momentum }
            } else {
                MovingMass::ZERO
            },
            origin,
            rotation,
            angular_velocity,
        }
    }

    /// Whether it neither slides nor tumbles on `support`, which it touches along the unit vector `normal`.
    pub fn keeps_its_place(&self, support: &Self, normal: DVec3, gravity: f64) -> bool {
        let arm = self.inertia.center - support.inertia.center;
        let relative = self.inertia.velocity - support.inertia.velocity - support.angular_velocity.cross(arm);
        let (slip, reach) = ((relative - normal * relative.dot(normal)).length(), arm.length());
        let tumbling = TUMBLING_RADIUS * reach * self.angular_velocity.distance(support.angular_velocity);
        slip + tumbling < SLIP_FROUDE_NUMBER * (gravity * reach).sqrt()
    }

    /// The velocity of G and the angular velocity that it would have if it were welded to `load`.
    pub fn velocity_with(&self, load: &MovingMass) -> Option<[DVec3; 2]> {
        let mut both = self.inertia;
        both.add(load, 1.0);
        let spin = both.tensor.inverse() * both.angular_momentum;
        spin.is_finite().then(|| [both.velocity + spin.cross(self.inertia.center - both.center), spin])
    }

    /// The mass properties of `load`, in this body's axes.
    pub fn in_own_axes<D: Dimension>(&self, load: &MovingMass) -> MassProperties<D> {
        let back = DMat3::from_quat(self.rotation.inverse());
        MassProperties {
            mass: load.mass,
            center_of_gravity: lower(back * (load.center - self.origin)),
            inertia: Embed::from_3d((back * load.tensor * back.transpose()).to_cols_array_2d()),
        }
    }
}

/// A mass, its centre and that centre's velocity, and its inertia tensor and angular momentum about that centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct MovingMass {
    pub mass: f64,
    pub center: DVec3,
    pub tensor: DMat3,
    velocity: DVec3,
    angular_momentum: DVec3,
}

impl MovingMass {
    pub const ZERO: Self = Self {
        mass: 0.0,
        center: DVec3::ZERO,
        tensor: DMat3::ZERO,
        velocity: DVec3::ZERO,
        angular_momentum: DVec3::ZERO,
    };

    /// Adds a share of `other`, by the parallel axis theorem.
    pub fn add(&mut self, other: &Self, share: f64) {
        let added = share * other.mass;
        if added == 0.0 {
            return;
        }
        let (arm, weight) = (other.center - self.center, added / (self.mass + added));
        let of_point =
            DMat3::IDENTITY * arm.length_squared() - DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
        self.tensor += other.tensor * share + of_point * (self.mass * weight);
        let relative = other.velocity - self.velocity;
        self.angular_momentum += other.angular_momentum * share + arm.cross(relative) * (self.mass * weight);
        self.velocity += relative * weight;
        self.center += arm * weight;
        self.mass += added;
    }
}
