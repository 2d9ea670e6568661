//! Takes a body's shape from its colliders or its mesh.

use super::avian::parry::math::Pose;
use super::avian::parry::shape::{ShapeType, SharedShape};
use super::avian::prelude::*;
use super::floats::{Floats, Hull};
use super::state::lower;
use super::{D, convert};
use bevy::ecs::system::SystemParam;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use metacenter::{Embed, Shape};
use metacenter_io::TriangleMesh;
use std::collections::HashMap;
use std::sync::Arc;

pub type Refusal = Box<dyn std::error::Error>;

/// Enough of what a shape was made from to tell when that has changed.
#[derive(Clone)]
pub enum Fingerprint {
    Colliders(Vec<(SharedShape, Pose)>),
    Mesh(AssetId<Mesh>, Vec3),
    Given,
}

/// Bodies made of the same things share one shape. The fingerprint keeps alive the meshes whose addresses are in the key.
#[derive(Default)]
pub struct Hulls(HashMap<String, (Shape<D>, Fingerprint)>);

type Displaces = (Without<Sensor>, Without<ColliderDisabled>);
type IsUnbuilt = Or<(With<ColliderConstructor>, With<ColliderConstructorHierarchy>)>;

#[derive(SystemParam)]
pub struct Sources<'w, 's> {
    attached: Query<'w, 's, &'static RigidBodyColliders>,
    colliders: Query<'w, 's, (&'static Collider, &'static ColliderTransform), Displaces>,
    unbuilt: Query<'w, 's, (), IsUnbuilt>,
    drawn: Query<'w, 's, &'static convert::DrawnMesh>,
    transforms: Query<'w, 's, &'static Transform>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
}

impl Sources<'_, '_> {
    fn parts(&self, body: Entity) -> impl Iterator<Item = (&SharedShape, Pose)> {
        let attached = self.attached.get(body).into_iter().flat_map(|attached| attached.iter());
        self.colliders
            .iter_many(attached)
            .map(|(collider, place)| (collider.shape_scaled(), convert::pose(place)))
    }

    fn mesh(&self, body: Entity, floats: &Floats) -> Option<(AssetId<Mesh>, Vec3)> {
        let mesh = match &floats.hull {
            Hull::Mesh(mesh) => mesh.id(),
            Hull::Colliders if self.parts(body).next().is_none() => self.drawn.get(body).ok()?.id(),
            _ => return None,
        };
        Some((mesh, self.transforms.get(body).map_or(Vec3::ONE, |transform| transform.scale)))
    }

    pub fn is_unchanged(&self, body: Entity, floats: &Floats, earlier: &Fingerprint) -> bool {
        match earlier {
            Fingerprint::Given => matches!(floats.hull, Hull::Given(_)),
            Fingerprint::Mesh(mesh, scale) => self.mesh(body, floats) == Some((*mesh, *scale)),
            Fingerprint::Colliders(earlier) => {
                let mut parts = self.parts(body);
                let is_next = |(shape, pose): &(SharedShape, Pose)| {
                    parts.next().is_some_and(|now| Arc::ptr_eq(&now.0.0, &shape.0) && now.1 == *pose)
                };
                matches!(floats.hull, Hull::Colliders)
                    && earlier.iter().all(is_next)
                    && parts.next().is_none()
                    && (!earlier.is_empty() || self.mesh(body, floats).is_none())
            }
        }
    }

    /// `None` while its mesh is loading, or Avian has yet to build its colliders.
    pub fn fingerprint(&self, body: Entity, floats: &Floats) -> Option<Fingerprint> {
        match (&floats.hull, self.mesh(body, floats)) {
            (Hull::Given(_), _) => Some(Fingerprint::Given),
            (Hull::Colliders, _) if self.unbuilt.contains(body) => None,
            (_, Some((mesh, scale))) => {
                self.meshes.as_ref()?.contains(mesh).then_some(Fingerprint::Mesh(mesh, scale))
            }
            _ => Some(Fingerprint::Colliders(
                self.parts(body).map(|(shape, pose)| (shape.clone(), pose)).collect(),
            )),
        }
    }
}

impl Hulls {
    /// Past this many kinds, the list starts afresh.
    const MOST: usize = 1024;

    pub fn of(
        &mut self,
        made_of: &Fingerprint,
        floats: &Floats,
        z_up: bool,
        sources: &Sources,
    ) -> Result<Shape<D>, Refusal> {
        let key = format!("{} {:?} {z_up}", made_of.key(), floats.forward);
        if let Some((shape, _)) = self.0.get(&key) {
            return Ok(shape.clone());
        }
        let mut parts = Vec::new();
        match made_of {
            Fingerprint::Colliders(all) => {
                all.iter().try_for_each(|(shape, pose)| gather(shape, *pose, z_up, &mut parts))?
            }
            Fingerprint::Mesh(mesh, scale) => {
                let mesh =
                    sources.meshes.as_ref().and_then(|meshes| meshes.get(*mesh)).ok_or("its mesh is gone")?;
                parts.push(convert::repaired(triangles(mesh)?.scaled(scale.as_dvec3().into()), z_up)?);
            }
            Fingerprint::Given => {}
        }
        if parts.is_empty() {
            return Err("it has no solid collider and no mesh to take a shape from".into());
        }
        let shape = convert::upright(convert::unite(&parts)?.shape, z_up, floats.forward)?;
        if self.0.len() == Self::MOST {
            self.0.clear();
        }
        self.0.insert(key, (shape.clone(), made_of.clone()));
        Ok(shape)
    }
}

impl Fingerprint {
    /// Equal for equal primitives, and for the very same meshes.
    fn key(&self) -> String {
        let part = |(shape, pose): &(SharedShape, Pose)| match shape.shape_type() {
            ShapeType::Ball | ShapeType::Cuboid | ShapeType::Capsule => {
                format!("{:?}{pose:?}", shape.as_typed_shape())
            }
            _ => format!("{:p}{pose:?}", Arc::as_ptr(&shape.0).cast::<()>()),
        };
        match self {
            Self::Colliders(parts) => parts.iter().map(part).collect(),
            Self::Mesh(mesh, scale) => format!("{mesh}{scale}"),
            Self::Given => String::new(),
        }
    }
}

fn gather(shape: &SharedShape, pose: Pose, z_up: bool, parts: &mut Vec<Shape<D>>) -> Result<(), Refusal> {
    if let Some(compound) = shape.as_compound() {
        return compound
            .shapes()
            .iter()
            .try_for_each(|(inner, shape)| gather(shape, pose * *inner, z_up, parts));
    }
    parts.push(match convert::surface(shape, pose) {
        Some(mesh) => convert::repaired(mesh, z_up)?,
        None => {
            let unknown = || {
                format!("a collider of the kind {:?} cannot be floated; use Floats::mesh", shape.shape_type())
            };
            let rotation = Embed::from_3d(convert::rotation_of(pose).to_array());
            convert::primitive(shape)
                .ok_or_else(unknown)??
                .rotated(rotation)?
                .translated(lower(convert::vector(pose.translation)))?
        }
    });
    Ok(())
}

fn triangles(mesh: &Mesh) -> Result<TriangleMesh, Refusal> {
    if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
        return Err("its mesh is not a list of triangles".into());
    }
    let points =
        mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3().ok_or("its mesh has no plain positions")?;
    let corners: Vec<u32> = match mesh.try_indices_option()? {
        Some(Indices::U32(indices)) => indices.clone(),
        Some(Indices::U16(indices)) => indices.iter().copied().map(u32::from).collect(),
        None => (0..points.len() as u32).collect(),
    };
    let vertices = points.iter().map(|point| point.map(f64::from)).collect();
    Ok(TriangleMesh { vertices, triangles: corners.as_chunks().0.to_vec() })
}
