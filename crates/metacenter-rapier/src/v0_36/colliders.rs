//! Takes a body's shape from its colliders.

use super::rapier::prelude::{self as r, Collider, ColliderSet, RigidBody};
use super::{D, convert};
use crate::{Error, Warning};
use metacenter::{Embed, Shape};
use glam::DVec3;
use std::sync::Arc;

pub enum Refusal {
    Kind(r::ShapeType),
    Bad(String),
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Bad(error.to_string())
    }
}

/// Sensors and disabled colliders displace no water.
fn solid<'a>(body: &'a RigidBody, set: &'a ColliderSet) -> impl Iterator<Item = (usize, &'a Collider)> {
    let attached = body.colliders().iter().filter_map(|&handle| set.get(handle)).enumerate();
    attached.filter(|(_, collider)| collider.is_enabled() && !collider.is_sensor())
}

fn pose_of(collider: &Collider) -> r::Pose {
    collider.position_wrt_parent().copied().unwrap_or_default()
}

pub fn shape_of(body: &RigidBody, set: &ColliderSet, z_up: bool) -> Result<(Shape<D>, Vec<Warning>), Error> {
    let (mut parts, mut repairs, up) = (Vec::new(), Vec::new(), if z_up { DVec3::Z } else { DVec3::Y });
    for (index, collider) in solid(body, set) {
        gather(collider.shape(), pose_of(collider), up, &mut parts, &mut repairs).map_err(|refusal| match refusal {
            Refusal::Kind(kind) => Error::UnsupportedCollider { index, kind: format!("{kind:?}") },
            Refusal::Bad(cause) => Error::BadCollider { index, cause },
        })?;
    }
    if parts.is_empty() {
        return Err(Error::NoColliders);
    }
    let united = convert::unite(&parts)?;
    repairs.extend(united.repairs.into_iter().map(Warning::Repaired));
    Ok((convert::upright(united.shape, z_up)?, repairs))
}

fn gather(shape: &dyn r::Shape, pose: r::Pose, up: DVec3, parts: &mut Vec<Shape<D>>, repairs: &mut Vec<Warning>) -> Result<(), Refusal> {
    if let Some(compound) = shape.as_compound() {
        return compound.shapes().iter().try_for_each(|(inner, shape)| gather(&*shape.0, pose * *inner, up, parts, repairs));
    }
    let rotation = convert::rotation(pose.rotation);
    let turned = convert::shape(shape, rotation.inverse() * up, repairs)?.rotated(Embed::from_3d(rotation.to_array()))?;
    parts.push(turned.translated(Embed::from_3d(convert::vector(pose.translation).to_array()))?);
    Ok(())
}

/// Enough of a body's colliders to tell when they have changed. Holding their shapes makes Rapier copy one
/// that is edited in place, so that shows too.
#[derive(Clone, Default)]
pub struct Fingerprint {
    parts: Vec<(r::SharedShape, r::Pose, f32)>,
    extra_mass: Option<Box<r::RigidBodyAdditionalMassProps>>,
}

impl Fingerprint {
    pub fn of(body: &RigidBody, set: &ColliderSet) -> Self {
        let parts = solid(body, set).map(|(_, collider)| (collider.shared_shape().clone(), pose_of(collider), collider.density()));
        Self { parts: parts.collect(), extra_mass: body.mass_properties().additional_local_mprops.clone() }
    }

    pub fn has_same_shape(&self, body: &RigidBody, set: &ColliderSet) -> bool {
        let mut now = solid(body, set);
        let same = |(shape, pose, _): &(r::SharedShape, r::Pose, f32)| {
            now.next().is_some_and(|(_, collider)| Arc::ptr_eq(&shape.0, &collider.shared_shape().0) && *pose == pose_of(collider))
        };
        self.parts.iter().all(same) && now.next().is_none()
    }

    pub fn has_same_mass(&self, body: &RigidBody, set: &ColliderSet) -> bool {
        self.extra_mass == body.mass_properties().additional_local_mprops
            && self.parts.iter().map(|part| part.2).eq(solid(body, set).map(|(_, collider)| collider.density()))
    }

    /// Equal for bodies made of equal primitives, or of the very same meshes, which can share one shape.
    pub fn key(&self) -> String {
        let describe = |(shape, pose, _): &(r::SharedShape, r::Pose, f32)| match shape.shape_type() {
            r::ShapeType::Ball | r::ShapeType::Cuboid | r::ShapeType::Capsule => format!("{:?}{pose:?}", shape.as_typed_shape()),
            _ => format!("{:p}{pose:?}", Arc::as_ptr(&shape.0).cast::<()>()),
        };
        self.parts.iter().map(describe).collect()
    }
}
