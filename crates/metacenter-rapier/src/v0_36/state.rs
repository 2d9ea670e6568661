//! A Rapier body as the library sees it.

use super::rapier::prelude::{RigidBody, RigidBodyHandle};
use super::{D, convert};
use glam::DVec3;
use metacenter::archive::Archive;
use metacenter::{BodyState, Embed, MassProperties, Wrench};

pub fn lower<V: Embed<[f64; 3]>>(vector: DVec3) -> V {
    V::from_3d(vector.into())
}

pub fn lift(vector: impl Embed<[f64; 3]>) -> DVec3 {
    vector.to_3d().into()
}

/// What seldom changes: the mass properties, the gravity scale and the locks.
pub fn configuration_of(body: &RigidBody) -> BodyState<D> {
    let properties = &body.mass_properties().local_mprops;
    let (mass, mut inertia) = (f64::from(properties.mass()), convert::inertia(properties));
    let mut locks = convert::LOCKS.map(|axes| axes.map(|axis| body.locked_axes().intersects(axis)));
    if inertia.determinant() == 0.0 {
        // To Rapier a body with no inertia is one that cannot be turned.
        (inertia, locks[1]) = (glam::DMat3::IDENTITY * mass, [true; 3]);
    }
    let center_of_gravity = lower(convert::vector(properties.local_com));
    let mut state = BodyState::new(MassProperties {
        mass,
        center_of_gravity,
        inertia: Embed::from_3d(inertia.to_cols_array_2d()),
    });
    state.gravity_scale = body.gravity_scale().into();
    [state.locked_translation, state.locked_rotation] = locks;
    state
}

/// `origin` is Rapier's, in the water's coordinates.
pub fn state_of(body: &RigidBody, origin: DVec3) -> BodyState<D> {
    let mut state = configuration_of(body);
    state.position = lower(convert::vector(body.translation()) + origin);
    state.rotation = Embed::from_3d(convert::rotation(*body.rotation()).to_array());
    state.velocity = lower(convert::vector(body.linvel()));
    state.angular_velocity = lower(convert::angular(body.angvel()));
    state.extra_substeps = body.additional_solver_iterations() as u32;
    state.applied = Wrench {
        force: lower(convert::vector(body.user_force())),
        torque: lower(convert::angular(body.user_torque())),
    };
    state
}

pub fn pass_handle(archive: &mut Archive, handle: &mut RigidBodyHandle) {
    let (mut index, mut generation) = handle.into_raw_parts();
    archive.word(&mut index);
    archive.word(&mut generation);
    *handle = RigidBodyHandle::from_raw_parts(index, generation);
}
