//! Takes a body's shape from its colliders.

use super::rapier::prelude::{self as r, Collider, ColliderSet, RigidBody};
use super::{D, convert};
use crate::{Error, Warning};
use glam::DVec3;
use metacenter::{Embed, Shape};
use std::collections::HashMap;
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

type ShapeAndRepairs = (Shape<D>, Vec<Warning>);

/// Bodies made of the same colliders share one shape. The fingerprint keeps alive the meshes whose addresses are in
/// the key.
#[derive(Clone, Default)]
pub struct Shapes(HashMap<(String, bool), (ShapeAndRepairs, Fingerprint)>);

impl Shapes {
    /// Past this many kinds, the list starts afresh.
    const MOST: usize = 1024;

    pub fn of(&mut self, body: &RigidBody, set: &ColliderSet, z_up: bool) -> Result<ShapeAndRepairs, Error> {
        let fingerprint = Fingerprint::of(body, set);
        let key = (fingerprint.key(), z_up);
        if let Some((shape, _)) = self.0.get(&key) {
            return Ok(shape.clone());
        }
        if self.0.len() == Self::MOST {
            self.0.clear();
        }
        let shape = shape_of(body, set, z_up)?;
        self.0.insert(key, (shape.clone(), fingerprint));
        Ok(shape)
    }
}

pub fn shape_of(body: &RigidBody, set: &ColliderSet, z_up: bool) -> Result<ShapeAndRepairs, Error> {
    let (mut parts, mut repairs, up) = (Vec::new(), Vec::new(), if z_up { DVec3::Z } else { DVec3::Y });
    for (index, collider) in solid(body, set) {
        gather(collider.shape(), pose_of(collider), up, &mut parts, &mut repairs).map_err(|refusal| {
            match refusal {
                Refusal::Kind(kind) => Error::UnsupportedCollider { index, kind: format!("{kind:?}") },
                Refusal::Bad(cause) => Error::BadCollider { index, cause },
            }
        })?;
    }
    if parts.is_empty() {
        return Err(Error::NoColliders);
    }
    let united = convert::unite(&parts)?;
    repairs.extend(united.repairs.into_iter().map(Warning::Repaired));
    Ok((convert::upright(united.shape, z_up)?, repairs))
}

fn gather(
    shape: &dyn r::Shape,
    pose: r::Pose,
    up: DVec3,
    parts: &mut Vec<Shape<D>>,
    repairs: &mut Vec<Warning>,
) -> Result<(), Refusal> {
    if let Some(compound) = shape.as_compound() {
        return compound
            .shapes()
            .iter()
            .try_for_each(|(inner, shape)| gather(&*shape.0, pose * *inner, up, parts, repairs));
    }
    let rotation = convert::rotation(pose.rotation);
    let turned = convert::shape(shape, rotation.inverse() * up, repairs)?
        .rotated(Embed::from_3d(rotation.to_array()))?;
    parts.push(turned.translated(Embed::from_3d(convert::vector(pose.translation).to_array()))?);
    Ok(())
}

/// For points that lie too flat for `f32` to find their hull: the hull of a slightly thicker body, or as a last resort
/// their bounds, which reach `half` from the origin.
pub fn padded_hull(
    points: &[r::Vector],
    half: r::Vector,
    hull_of: impl Fn(&[r::Vector]) -> Option<r::SharedShape>,
) -> r::SharedShape {
    let padded = |share: f32| {
        let steps = r::Vector::AXES.map(|axis| axis * share * half.length());
        let around =
            |&point: &r::Vector| steps.into_iter().flat_map(move |step| [point - step, point + step]);
        hull_of(&points.iter().flat_map(around).collect::<Vec<_>>())
    };
    [1e-4, 1e-3, 1e-2]
        .into_iter()
        .find_map(padded)
        .unwrap_or_else(|| r::SharedShape::new(r::Cuboid::new(half)))
}

/// Enough of a body's colliders to tell when they have changed. Holding their shapes makes Rapier copy one
/// that is edited in place, so that shows too.
#[derive(Clone)]
pub struct Fingerprint {
    /// Most bodies have one collider, which is checked in every step without following a pointer.
    first: Option<Part>,
    others: Vec<Part>,
    extra_mass: Option<Box<r::RigidBodyAdditionalMassProps>>,
}

#[derive(Clone)]
struct Part {
    shape: r::SharedShape,
    pose: r::Pose,
    density: f32,
}

/// What is new about a body's colliders. A new shape may bring a new mass.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Mass,
    Shape,
}

impl Fingerprint {
    pub fn of(body: &RigidBody, set: &ColliderSet) -> Self {
        let mut parts = solid(body, set).map(|(_, collider)| Part {
            shape: collider.shared_shape().clone(),
            pose: pose_of(collider),
            density: collider.density(),
        });
        Self {
            first: parts.next(),
            others: parts.collect(),
            extra_mass: body.mass_properties().additional_local_mprops.clone(),
        }
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.first.iter().chain(&self.others)
    }

    #[inline]
    pub fn change(&self, body: &RigidBody, set: &ColliderSet) -> Option<Change> {
        let mut parts = self.parts();
        let mut is_same_mass = self.extra_mass == body.mass_properties().additional_local_mprops;
        for (_, collider) in solid(body, set) {
            let is_same = |part: &&Part| {
                Arc::ptr_eq(&part.shape.0, &collider.shared_shape().0) && part.pose == pose_of(collider)
            };
            let Some(part) = parts.next().filter(is_same) else { return Some(Change::Shape) };
            is_same_mass &= part.density == collider.density();
        }
        if parts.next().is_some() { Some(Change::Shape) } else { (!is_same_mass).then_some(Change::Mass) }
    }

    /// Equal for bodies made of equal primitives, or of the very same meshes, which can share one shape.
    fn key(&self) -> String {
        let describe = |Part { shape, pose, .. }: &Part| match shape.shape_type() {
            r::ShapeType::Ball | r::ShapeType::Cuboid | r::ShapeType::Capsule => {
                format!("{:?}{pose:?}", shape.as_typed_shape())
            }
            _ => format!("{:p}{pose:?}", Arc::as_ptr(&shape.0).cast::<()>()),
        };
        self.parts().map(describe).collect()
    }
}
