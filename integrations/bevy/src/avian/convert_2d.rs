//! Between avian2d's types and ours. Vectors pass through 3D, with z = 0.

use super::avian::collision::collider::{EllipseColliderShape, RegularPolygonColliderShape};
use super::avian::dynamics::rigid_body::forces::AccumulatedLocalAcceleration;
use super::avian::math::Vector;
use super::avian::parry::math::Pose;
use super::avian::parry::shape::{SharedShape, TypedShape};
use super::avian::prelude::*;
use super::hulls::Refusal;
use bevy::math::{DMat3, DQuat, DVec2, DVec3};
use metacenter::planar::Shape;
use metacenter::{Axis, Error};
use metacenter_io::TriangleMesh;

pub use bevy::mesh::Mesh2d as DrawnMesh;
pub use metacenter_io::unite_planar as unite;

/// A vector, a rotation, and an angular velocity or a torque, as a crowd's arrays hold them.
pub type VectorRow = [f32; 2];
pub type RotationRow = [f32; 1];
pub type AngularRow = [f32; 1];

pub fn rotation_row(rotation: &Rotation) -> [f32; 1] {
    [rotation.as_radians()]
}

pub fn angular_row(value: f32) -> [f32; 1] {
    [value]
}

pub fn from_angular_row([value]: [f32; 1]) -> f32 {
    value
}

pub fn vector(vector: Vector) -> DVec3 {
    vector.as_dvec2().extend(0.0)
}

pub fn to_vector(vector: DVec3) -> Vector {
    vector.truncate().as_vec2()
}

pub fn angular(value: f32) -> DVec3 {
    DVec3::Z * f64::from(value)
}

pub fn to_angular(vector: DVec3) -> f32 {
    vector.z as f32
}

pub fn rotation(rotation: &Rotation) -> DQuat {
    DQuat::from_rotation_z(rotation.as_radians().into())
}

pub fn pose(place: &ColliderTransform) -> Pose {
    Pose::new(place.translation, place.rotation.as_radians())
}

pub fn rotation_of(pose: Pose) -> DQuat {
    DQuat::from_rotation_z(pose.rotation.angle().into())
}

pub fn inertia(inertia: ComputedAngularInertia) -> DMat3 {
    DMat3::IDENTITY * f64::from(inertia.value())
}

pub fn to_inertia(moment: f64) -> (AngularInertia, ComputedAngularInertia) {
    (AngularInertia(moment as f32), ComputedAngularInertia::new(moment as f32))
}

/// The torque that gives a body this angular acceleration.
pub fn torque(
    inertia: &ComputedAngularInertia,
    _: &Rotation,
    acceleration: f32,
    _: &AccumulatedLocalAcceleration,
) -> f32 {
    inertia.value() * acceleration
}

pub fn locks(it: &LockedAxes) -> [[bool; 3]; 2] {
    [
        [it.is_translation_x_locked(), it.is_translation_y_locked(), false],
        [false, false, it.is_rotation_locked()],
    ]
}

pub fn upright(shape: Shape, _z_up: bool, _forward: Option<Axis>) -> Result<Shape, Error> {
    Ok(shape)
}

/// What a mesh's triangles cover, seen along z.
pub fn repaired(mesh: TriangleMesh, _z_up: bool) -> Result<Shape, Refusal> {
    let mut pieces = Vec::new();
    for triangle in &mesh.triangles {
        let [Some(a), Some(b), Some(c)] = triangle.map(|index| mesh.vertices.get(index as usize)) else {
            return Err("its mesh has an index past its vertices".into());
        };
        let [a, b, c] = [a, b, c].map(|corner| DVec2::from_slice(corner));
        if (b - a).perp_dot(c - a) != 0.0 {
            pieces.push(Shape::polygon(&[a, b, c].map(Into::into))?);
        }
    }
    Ok(unite(&pieces)?.shape)
}

/// The triangles of a collider that has them, in the body's axes.
pub fn surface(shape: &SharedShape, pose: Pose) -> Option<TriangleMesh> {
    let mesh = shape.as_trimesh()?;
    let placed = |&point| (rotation_of(pose) * vector(point) + vector(pose.translation)).into();
    Some(TriangleMesh {
        vertices: mesh.vertices().iter().map(placed).collect(),
        triangles: mesh.indices().to_vec(),
    })
}

fn polygon(points: impl IntoIterator<Item = Vector>) -> Result<Shape, Error> {
    Shape::polygon(&points.into_iter().map(|point| point.as_dvec2().into()).collect::<Vec<_>>())
}

pub fn primitive(shape: &SharedShape) -> Option<Result<Shape, Error>> {
    if let Some(EllipseColliderShape(ellipse)) = shape.as_shape() {
        return Some(
            Shape::circle(1.0).and_then(|circle| circle.scaled(ellipse.half_size.as_dvec2().into())),
        );
    }
    if let Some(RegularPolygonColliderShape(regular)) = shape.as_shape() {
        return Some(polygon(regular.vertices(0.0)));
    }
    Some(match shape.as_typed_shape() {
        TypedShape::Ball(ball) => Shape::circle(ball.radius.into()),
        TypedShape::Cuboid(cuboid) => Shape::rectangle((2.0 * cuboid.half_extents.as_dvec2()).into()),
        TypedShape::Triangle(triangle) => polygon([triangle.a, triangle.b, triangle.c]),
        TypedShape::ConvexPolygon(convex) => polygon(convex.points().iter().copied()),
        TypedShape::Capsule(it) => {
            let (a, b) = (it.segment.a.as_dvec2(), it.segment.b.as_dvec2());
            let turn = DVec2::Y.angle_to((b - a).normalize_or(DVec2::Y));
            let upright = Shape::stadium(it.radius.into(), a.distance(b));
            upright.and_then(|shape| shape.rotated(turn)?.translated(a.midpoint(b).into()))
        }
        _ => return None,
    })
}
