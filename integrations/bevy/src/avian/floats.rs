//! The components of a floating body.

use super::D;
use crate::Submerged;
use bevy::prelude::*;
use metacenter::{Axis, Floater, Forces};

/// Makes a dynamic rigid body float. By default its colliders give the shape, now and as they change, or else its own
/// mesh does. Its mass is Avian's, so give it a real density.
#[derive(Component, Clone, Debug, Default)]
#[require(Submerged)]
pub struct Floats {
    pub(super) hull: Hull,
    pub(super) forward: Option<Axis>,
    pub(super) floodable: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Hull {
    #[default]
    Colliders,
    Mesh(Handle<Mesh>),
    Given(Box<Floater<D>>),
}

impl Floats {
    /// With the shape of this mesh, once it has loaded, at the scale of the body's `Transform`. It is repaired if need be.
    pub fn mesh(mesh: Handle<Mesh>) -> Self {
        Self { hull: Hull::Mesh(mesh), ..default() }
    }

    /// With a shape, a model, a resistance or a wave model of your own. Its fittings are the body's components.
    pub fn floater(floater: Floater<D>) -> Self {
        Self { hull: Hull::Given(Box::new(floater)), ..default() }
    }

    /// Says where the bow of its colliders or its mesh is, in 3D. By default it is along the longer of +x and +z.
    pub fn with_forward(self, forward: Axis) -> Self {
        Self { forward: Some(forward), ..self }
    }

    /// Says that its material is really an empty shell, so that a [`Leak`](crate::Leak) can flood it.
    pub fn floodable(self) -> Self {
        Self { floodable: true, ..self }
    }
}

/// Gives a floating body the `Mass`, `CenterOfMass` and `AngularInertia` that float it level.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct FloatsAt {
    /// The height of the water along the body's own up axis.
    pub waterline: f64,
    /// Its metacentric height there.
    pub gm: f64,
}

/// Add it to a floating body to get the water's force in each step, term by term.
#[derive(Component, Clone, Copy, Debug, Default, Deref)]
pub struct WaterForces(pub Forces<D>);
