//! Between rapier3d's types and ours.

use super::colliders::{Refusal, padded_hull};
use super::rapier::parry::shape::{TriMeshFlags, TypedShape};
use super::rapier::prelude::{self as r, LockedAxes, SharedShape};
use crate::Warning;
use glam::{DMat3, DQuat, DVec3};
use metacenter::solid::{MassProperties, Shape};
use metacenter::{Axis, Primitive};
use metacenter_io::colliders::{rounded_solid, voxels_solid};
use metacenter_io::{RepairOptions, TriangleMesh};

/// A rotation and an angular velocity or a torque, as a crowd's arrays hold them.
pub type RotationRow = [f32; 4];
pub type AngularRow = [f32; 3];

pub fn rotation_row(turn: r::Rotation) -> RotationRow {
    turn.to_array()
}

pub fn angular_row(value: r::Vector) -> AngularRow {
    value.to_array()
}

pub fn from_angular_row(row: AngularRow) -> r::Vector {
    row.into()
}

pub fn vector(vector: r::Vector) -> DVec3 {
    vector.as_dvec3()
}

pub fn to_vector(vector: DVec3) -> r::Vector {
    vector.as_vec3()
}

pub use {to_vector as to_angular, vector as angular};

pub fn rotation(rotation: r::Rotation) -> DQuat {
    rotation.as_dquat().normalize()
}

pub fn to_rotation(rotation: DQuat) -> r::Rotation {
    rotation.as_quat().normalize()
}

pub fn inertia(properties: &r::MassProperties) -> DMat3 {
    let axes = DMat3::from_quat(rotation(properties.principal_inertia_local_frame));
    axes * DMat3::from_diagonal(vector(properties.principal_inertia())) * axes.transpose()
}

pub fn to_mass(mass: &MassProperties) -> r::MassProperties {
    let (center, inertia) =
        (to_vector(mass.center_of_gravity.into()), DMat3::from_cols_array_2d(&mass.inertia));
    // Scaled to about one, so that `f32` can find its principal axes for a body of any size.
    let scale = inertia.x_axis.x + inertia.y_axis.y + inertia.z_axis.z;
    let unit = r::MassProperties::with_inertia_matrix(center, 1.0, (inertia / scale).as_mat3());
    // A needle's least moment is lost in that rounding, and contacts would spin it without bound.
    let moments = unit.principal_inertia().max(r::Vector::splat(1e-5)) * scale as f32;
    r::MassProperties::with_principal_inertia_frame(
        center,
        mass.mass as f32,
        moments,
        unit.principal_inertia_local_frame,
    )
}

pub const LOCKS: [[LockedAxes; 3]; 2] = [
    [LockedAxes::TRANSLATION_LOCKED_X, LockedAxes::TRANSLATION_LOCKED_Y, LockedAxes::TRANSLATION_LOCKED_Z],
    [LockedAxes::ROTATION_LOCKED_X, LockedAxes::ROTATION_LOCKED_Y, LockedAxes::ROTATION_LOCKED_Z],
];

pub use metacenter_io::unite_solid as unite;

pub fn upright(shape: Shape, z_up: bool) -> Result<Shape, metacenter::Error> {
    shape.with_axes(if z_up { Axis::Z } else { Axis::Y }, None)
}

/// A collider's shape that is not a compound. `up` is the body's up, in the collider's axes.
pub fn shape(shape: &dyn r::Shape, up: DVec3, repairs: &mut Vec<Warning>) -> Result<Shape, Refusal> {
    let points =
        |points: &[r::Vector]| points.iter().map(|&point| vector(point).to_array()).collect::<Vec<_>>();
    let mesh = |vertices: &[r::Vector], triangles: &[[u32; 3]]| TriangleMesh {
        vertices: points(vertices),
        triangles: triangles.to_vec(),
    };
    Ok(match shape.as_typed_shape() {
        TypedShape::Ball(ball) => Shape::sphere(ball.radius.into())?,
        TypedShape::Cuboid(cuboid) => Shape::cuboid((2.0 * vector(cuboid.half_extents)).into())?,
        TypedShape::Cylinder(cylinder) => {
            Shape::cylinder(cylinder.radius.into(), 2.0 * f64::from(cylinder.half_height))?
        }
        TypedShape::Cone(cone) => Shape::cone(cone.radius.into(), 2.0 * f64::from(cone.half_height))?,
        TypedShape::Capsule(capsule) => {
            let (a, b) = (vector(capsule.segment.a), vector(capsule.segment.b));
            let turn = DQuat::from_rotation_arc(DVec3::Y, (b - a).normalize_or(DVec3::Y));
            Shape::capsule(capsule.radius.into(), a.distance(b))?
                .rotated(turn.into())?
                .translated(a.midpoint(b).into())?
        }
        TypedShape::ConvexPolyhedron(convex) => {
            let (vertices, triangles) = convex.to_trimesh();
            mesh(&vertices, &triangles).to_shape()?.shape
        }
        TypedShape::TriMesh(trimesh) => {
            let (mut options, nearest) = (RepairOptions::default(), up.abs().max_position());
            options.up = [[Axis::X, Axis::Y, Axis::Z], [Axis::NegX, Axis::NegY, Axis::NegZ]]
                [usize::from(up[nearest] < 0.0)][nearest];
            let repaired = mesh(trimesh.vertices(), trimesh.indices()).to_shape_with(options)?;
            repairs.extend(repaired.repairs.into_iter().map(Warning::Repaired));
            repairs.extend(repaired.doubts.into_iter().map(Warning::Doubtful));
            repaired.shape
        }
        TypedShape::RoundCuboid(round) => rounded(&round.inner_shape, round.border_radius, up)?,
        TypedShape::RoundCylinder(round) => rounded(&round.inner_shape, round.border_radius, up)?,
        TypedShape::RoundCone(round) => rounded(&round.inner_shape, round.border_radius, up)?,
        TypedShape::RoundConvexPolyhedron(round) => {
            rounded_solid(&points(round.inner_shape.points()), round.border_radius.into())?
        }
        TypedShape::RoundTriangle(round) => {
            rounded_solid(&points(&round.inner_shape.vertices()[..]), round.border_radius.into())?
        }
        TypedShape::Voxels(voxels) => {
            let cells = voxels
                .voxels()
                .filter(|voxel| !voxel.state.is_empty())
                .map(|voxel| voxel.grid_coords.to_array());
            voxels_solid(&cells.collect::<Vec<_>>(), vector(voxels.voxel_size()).into())?
        }
        _ => return Err(Refusal::Kind(shape.shape_type())),
    })
}

fn rounded(inner: &dyn r::Shape, radius: f32, up: DVec3) -> Result<Shape, Refusal> {
    Ok(rounded_solid(&shape(inner, up, &mut Vec::new())?.to_mesh().0, radius.into())?)
}

pub fn scenery(points: Vec<r::Vector>, corners: &[u32]) -> Option<SharedShape> {
    let has_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| points[corner as usize]);
        (b - a).cross(c - a) != r::Vector::ZERO
    };
    let triangles = corners.as_chunks().0.iter().copied().filter(has_area).collect();
    SharedShape::trimesh_with_flags(points, triangles, TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED).ok()
}

/// What a shape collides as, about the middle of its bounds: its convex hull, and if that is not the
/// shape itself, its own surface.
pub fn collision_shapes(shape: &Shape, middle: DVec3, half: r::Vector) -> (SharedShape, Option<SharedShape>) {
    let convex = match shape.primitive() {
        Some(Primitive::Cuboid) => SharedShape::cuboid(half.x, half.y, half.z),
        Some(Primitive::Capsule) if half.y == half.x => SharedShape::ball(half.x),
        Some(Primitive::Capsule) => SharedShape::capsule_y(half.y - half.x, half.x),
        Some(Primitive::Cylinder) => SharedShape::cylinder(half.y, half.x),
        Some(Primitive::Cone) => SharedShape::cone(half.y, half.x),
        _ => {
            let (vertices, triangles) = shape.to_mesh();
            let points: Vec<_> =
                vertices.into_iter().map(|vertex| to_vector(DVec3::from(vertex) - middle)).collect();
            let Some(hull) = SharedShape::convex_hull(&points) else {
                return (padded_hull(&points, half, SharedShape::convex_hull), None);
            };
            if f64::from(hull.mass_properties(1.0).mass()) < 1.001 * shape.volume() {
                return (hull, None);
            }
            let surface =
                SharedShape::trimesh_with_flags(points, triangles, TriMeshFlags::FIX_INTERNAL_EDGES);
            return (hull, surface.ok());
        }
    };
    (convex, None)
}
