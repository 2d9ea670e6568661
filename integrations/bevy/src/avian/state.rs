//! An Avian body as the library sees it.

use super::avian::prelude::*;
use super::{D, convert};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::{Allow, QueryData};
use bevy::math::{DMat3, DVec3};
use bevy::prelude::*;
use metacenter::{BodyState, Embed};

pub fn lower<V: Embed<[f64; 3]>>(vector: DVec3) -> V {
    V::from_3d(vector.into())
}

pub fn lift(vector: impl Embed<[f64; 3]>) -> DVec3 {
    vector.to_3d().into()
}

/// It sees entities that Bevy has disabled too, so that they keep their water and their lines.
pub type Bodies<'w, 's, Data> = Query<'w, 's, Data, Allow<Disabled>>;

#[derive(QueryData)]
pub struct Rigid {
    pub kind: &'static RigidBody,
    pub position: &'static Position,
    pub rotation: &'static Rotation,
    pub velocity: &'static LinearVelocity,
    pub spin: &'static AngularVelocity,
    pub mass: &'static ComputedMass,
    pub inertia: &'static ComputedAngularInertia,
    center: &'static ComputedCenterOfMass,
    locks: Option<&'static LockedAxes>,
    gravity_scale: Option<&'static GravityScale>,
    pub is_sleeping: Has<Sleeping>,
    is_disabled: Has<RigidBodyDisabled>,
    pub is_hidden: Has<Disabled>,
}

/// What seldom changes.
pub type Settings = (ComputedMass, ComputedAngularInertia, ComputedCenterOfMass, [[bool; 3]; 2], f32);

impl RigidItem<'_, '_> {
    pub fn is_free(&self) -> bool {
        self.kind.is_dynamic() && !self.is_disabled && !self.is_hidden
    }

    pub fn settings(&self) -> Settings {
        let locks = self.locks.map_or([[false; 3]; 2], convert::locks);
        (*self.mass, *self.inertia, *self.center, locks, self.gravity_scale.map_or(1.0, |scale| scale.0))
    }

    pub fn state(&self) -> BodyState<D> {
        let (mass, inertia, center, mut locks, gravity_scale) = self.settings();
        let (mass, mut inertia) = (f64::from(mass.value()), convert::inertia(inertia));
        if inertia.determinant() == 0.0 || !inertia.is_finite() {
            // To Avian a body with no inertia is one that cannot be turned.
            (inertia, locks[1]) = (DMat3::IDENTITY * mass, [true; 3]);
        }
        let (center_of_gravity, inertia) =
            (lower(convert::vector(center.0)), Embed::from_3d(inertia.to_cols_array_2d()));
        let mut state = BodyState::new(metacenter::MassProperties { mass, center_of_gravity, inertia });
        (state.gravity_scale, [state.locked_translation, state.locked_rotation]) =
            (gravity_scale.into(), locks);
        state.position = lower(convert::vector(self.position.0));
        state.rotation = Embed::from_3d(convert::rotation(self.rotation).to_array());
        state.velocity = lower(convert::vector(self.velocity.0));
        state.angular_velocity = lower(convert::angular(self.spin.0));
        state
    }
}

pub fn step_of(time: &Time<Physics>) -> Result<metacenter::Step, metacenter::Error> {
    metacenter::Step::new((time.elapsed() - time.delta()).as_secs_f64(), time.delta_secs_f64())
}
