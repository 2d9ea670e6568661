//! Between avian3d's types and ours.

use super::avian::dynamics::rigid_body::forces::AccumulatedLocalAcceleration;
use super::avian::math::Vector;
use super::avian::parry::math::Pose;
use super::avian::parry::shape::{SharedShape, TypedShape};
use super::avian::prelude::*;
use super::hulls::Refusal;
use bevy::log::{info, warn};
use bevy::math::{DMat3, DQuat, DVec3};
use metacenter::solid::Shape;
use metacenter::{Axis, Error};
use metacenter_io::{RepairOptions, TriangleMesh};

pub use bevy::mesh::Mesh3d as DrawnMesh;
pub use metacenter_io::unite_solid as unite;
pub use {to_vector as to_angular, vector as angular};

/// A vector, a rotation, and an angular velocity or a torque, as a crowd's arrays hold them.
pub type VectorRow = [f32; 3];
pub type RotationRow = [f32; 4];
pub type AngularRow = [f32; 3];

pub fn rotation_row(rotation: &Rotation) -> [f32; 4] {
    rotation.0.to_array()
}

pub fn angular_row(value: Vector) -> [f32; 3] {
    value.to_array()
}

pub fn from_angular_row(row: [f32; 3]) -> Vector {
    row.into()
}

pub fn vector(vector: Vector) -> DVec3 {
    vector.as_dvec3()
}

pub fn to_vector(vector: DVec3) -> Vector {
    vector.as_vec3()
}

pub fn rotation(rotation: &Rotation) -> DQuat {
    rotation.0.as_dquat().normalize()
}

pub fn pose(place: &ColliderTransform) -> Pose {
    Pose::from_parts(place.translation, place.rotation.0)
}

pub fn rotation_of(pose: Pose) -> DQuat {
    pose.rotation.as_dquat().normalize()
}

pub fn inertia(inertia: ComputedAngularInertia) -> DMat3 {
    let inverse = inertia.inverse().to_mat3().as_dmat3();
    if inverse.determinant() == 0.0 { DMat3::ZERO } else { inverse.inverse() }
}

pub fn to_inertia(tensor: [[f64; 3]; 3]) -> (AngularInertia, ComputedAngularInertia) {
    let given = AngularInertia::from_mat3_unchecked(DMat3::from_cols_array_2d(&tensor).as_mat3());
    (given, given.into())
}

/// The torque that gives a body this angular acceleration in the world's axes, and this one in its own.
pub fn torque(
    inertia: &ComputedAngularInertia,
    rotation: &Rotation,
    world: Vector,
    local: &AccumulatedLocalAcceleration,
) -> Vector {
    let (turn, local) = (rotation.0, local.angular);
    if (world, local) == (Vector::ZERO, Vector::ZERO) {
        return Vector::ZERO;
    }
    turn * (self::inertia(*inertia).as_mat3() * (turn.inverse() * world + local))
}

pub fn locks(it: &LockedAxes) -> [[bool; 3]; 2] {
    [
        [it.is_translation_x_locked(), it.is_translation_y_locked(), it.is_translation_z_locked()],
        [it.is_rotation_x_locked(), it.is_rotation_y_locked(), it.is_rotation_z_locked()],
    ]
}

fn up(z_up: bool) -> Axis {
    if z_up { Axis::Z } else { Axis::Y }
}

pub fn upright(shape: Shape, z_up: bool, forward: Option<Axis>) -> Result<Shape, Error> {
    shape.with_axes(up(z_up), forward)
}

pub fn repaired(mesh: TriangleMesh, z_up: bool) -> Result<Shape, Refusal> {
    let mut options = RepairOptions::default();
    options.up = up(z_up);
    let repaired = mesh.to_shape_with(options)?;
    repaired.repairs.iter().for_each(|repair| info!("to float a mesh, {repair}"));
    repaired.doubts.iter().for_each(|doubt| warn!("in a mesh that floats, {doubt}"));
    Ok(repaired.shape)
}

/// The triangles of a collider that has them, in the body's axes.
pub fn surface(shape: &SharedShape, pose: Pose) -> Option<TriangleMesh> {
    let (vertices, triangles) = match shape.as_typed_shape() {
        TypedShape::ConvexPolyhedron(convex) => convex.to_trimesh(),
        TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), mesh.indices().to_vec()),
        _ => return None,
    };
    let placed = |point| (rotation_of(pose) * vector(point) + vector(pose.translation)).into();
    Some(TriangleMesh { vertices: vertices.into_iter().map(placed).collect(), triangles })
}

pub fn primitive(shape: &SharedShape) -> Option<Result<Shape, Error>> {
    Some(match shape.as_typed_shape() {
        TypedShape::Ball(ball) => Shape::sphere(ball.radius.into()),
        TypedShape::Cuboid(cuboid) => Shape::cuboid((2.0 * vector(cuboid.half_extents)).into()),
        TypedShape::Cylinder(it) => Shape::cylinder(it.radius.into(), 2.0 * f64::from(it.half_height)),
        TypedShape::Cone(it) => Shape::cone(it.radius.into(), 2.0 * f64::from(it.half_height)),
        TypedShape::Capsule(it) => {
            let (a, b) = (vector(it.segment.a), vector(it.segment.b));
            let turn = DQuat::from_rotation_arc(DVec3::Y, (b - a).normalize_or(DVec3::Y));
            let upright = Shape::capsule(it.radius.into(), a.distance(b));
            upright.and_then(|shape| shape.rotated(turn.into())?.translated(a.midpoint(b).into()))
        }
        _ => return None,
    })
}
