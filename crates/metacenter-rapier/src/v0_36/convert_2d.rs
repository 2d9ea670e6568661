//! Between rapier2d's types and ours. Vectors pass through 3D, with z = 0.

use super::colliders::{Refusal, padded_hull};
use super::rapier::parry::shape::TypedShape;
use super::rapier::parry::transformation::{convex_hull, hertel_mehlhorn};
use super::rapier::prelude::{self as r, LockedAxes, SharedShape};
use crate::{Warning, outline};
use glam::{DMat3, DQuat, DVec2, DVec3};
use metacenter::planar::{MassProperties, Shape};
use metacenter::{Embed, Primitive};
use metacenter_io::colliders::{rounded_planar, voxels_planar};

/// A rotation and an angular velocity or a torque, as a crowd's arrays hold them.
pub type RotationRow = [f32; 1];
pub type AngularRow = [f32; 1];

pub fn rotation_row(turn: r::Rotation) -> RotationRow {
    [f64::from_3d(rotation(turn).to_array()) as f32]
}

pub fn angular_row(value: f32) -> AngularRow {
    [value]
}

pub fn from_angular_row([value]: AngularRow) -> f32 {
    value
}

pub fn vector(vector: r::Vector) -> DVec3 {
    vector.as_dvec2().extend(0.0)
}

pub fn to_vector(vector: DVec3) -> r::Vector {
    vector.truncate().as_vec2()
}

pub fn angular(value: f32) -> DVec3 {
    DVec3::Z * f64::from(value)
}

pub fn to_angular(vector: DVec3) -> f32 {
    vector.z as f32
}

pub fn rotation(rotation: r::Rotation) -> DQuat {
    // Either form is the half angle; each loses its digits where the other is best.
    let DVec2 { x: cos, y: sin } = DVec2::new(rotation.re.into(), rotation.im.into()).normalize();
    if cos > 0.0 {
        DQuat::from_xyzw(0.0, 0.0, sin, 1.0 + cos)
    } else {
        DQuat::from_xyzw(0.0, 0.0, 1.0 - cos, sin)
    }
    .normalize()
}

pub fn to_rotation(rotation: DQuat) -> r::Rotation {
    r::Rotation::new(f64::from_3d(rotation.to_array()) as f32)
}

pub fn inertia(properties: &r::MassProperties) -> DMat3 {
    DMat3::IDENTITY * f64::from(properties.principal_inertia())
}

pub fn to_mass(mass: &MassProperties) -> r::MassProperties {
    r::MassProperties::new(
        DVec2::from(mass.center_of_gravity).as_vec2(),
        mass.mass as f32,
        mass.inertia as f32,
    )
}

pub const LOCKS: [[LockedAxes; 3]; 2] = [
    [LockedAxes::TRANSLATION_LOCKED_X, LockedAxes::TRANSLATION_LOCKED_Y, LockedAxes::empty()],
    [LockedAxes::empty(), LockedAxes::empty(), LockedAxes::ROTATION_LOCKED_Z],
];

pub use metacenter_io::unite_planar as unite;

pub fn upright(shape: Shape, _z_up: bool) -> Result<Shape, metacenter::Error> {
    Ok(shape)
}

/// A collider's shape that is not a compound.
pub fn shape(shape: &dyn r::Shape, _up: DVec3, _repairs: &mut Vec<Warning>) -> Result<Shape, Refusal> {
    let polygon = |points: &[r::Vector]| {
        Shape::polygon(&points.iter().map(|point| point.as_dvec2().into()).collect::<Vec<_>>())
    };
    Ok(match shape.as_typed_shape() {
        TypedShape::Ball(ball) => Shape::circle(ball.radius.into())?,
        TypedShape::Cuboid(cuboid) => Shape::rectangle((2.0 * cuboid.half_extents.as_dvec2()).into())?,
        TypedShape::Capsule(capsule) => {
            let (a, b) = (capsule.segment.a.as_dvec2(), capsule.segment.b.as_dvec2());
            let turn = f64::from_3d(
                DQuat::from_rotation_arc_2d(DVec2::Y, (b - a).normalize_or(DVec2::Y)).to_array(),
            );
            Shape::stadium(capsule.radius.into(), a.distance(b))?
                .rotated(turn)?
                .translated(a.midpoint(b).into())?
        }
        TypedShape::Triangle(triangle) => polygon(&[triangle.a, triangle.b, triangle.c])?,
        TypedShape::ConvexPolygon(convex) => polygon(convex.points())?,
        TypedShape::TriMesh(mesh) => {
            let pieces = mesh
                .triangles()
                .filter(|triangle| triangle.area() > 0.0)
                .map(|triangle| polygon(&[triangle.a, triangle.b, triangle.c]));
            unite(&pieces.collect::<Result<Vec<_>, _>>()?)?.shape
        }
        TypedShape::RoundCuboid(round) => rounded(&round.inner_shape.to_polyline(), round.border_radius)?,
        TypedShape::RoundTriangle(round) => rounded(&round.inner_shape.vertices()[..], round.border_radius)?,
        TypedShape::RoundConvexPolygon(round) => rounded(round.inner_shape.points(), round.border_radius)?,
        TypedShape::Voxels(voxels) => {
            let cells = voxels
                .voxels()
                .filter(|voxel| !voxel.state.is_empty())
                .map(|voxel| voxel.grid_coords.to_array());
            voxels_planar(&cells.collect::<Vec<_>>(), voxels.voxel_size().as_dvec2().into())?
        }
        _ => return Err(Refusal::Kind(shape.shape_type())),
    })
}

fn rounded(points: &[r::Vector], radius: f32) -> Result<Shape, metacenter::Error> {
    rounded_planar(&points.iter().map(|point| point.as_dvec2().into()).collect::<Vec<_>>(), radius.into())
}

pub fn scenery(points: Vec<r::Vector>, corners: &[u32]) -> Option<SharedShape> {
    let has_length = |[from, to]: &[u32; 2]| points[*from as usize] != points[*to as usize];
    let edges: Vec<_> = corners.as_chunks().0.iter().copied().filter(has_length).collect();
    (!edges.is_empty()).then(|| SharedShape::polyline(points, Some(edges)))
}

/// What a shape collides as, about the middle of its bounds: its convex hull, and if that is not the
/// shape itself, its convex pieces.
pub fn collision_shapes(shape: &Shape, middle: DVec3, half: r::Vector) -> (SharedShape, Option<SharedShape>) {
    if shape.primitive() == Some(Primitive::Capsule) {
        let round = if half.y == half.x {
            SharedShape::ball(half.x)
        } else {
            SharedShape::capsule_y(half.y - half.x, half.x)
        };
        return (round, None);
    }
    let local =
        |ring: Vec<[f64; 2]>| ring.into_iter().map(|point| DVec2::from(point) - middle.truncate()).collect();
    let narrowed = |ring: &[DVec2]| ring.iter().map(|point| point.as_vec2()).collect::<Vec<_>>();
    // Nothing can get into a hole, so only the outer rings, which run anticlockwise, need to collide.
    let outer = shape.to_rings().into_iter().map(local).filter(|ring: &Vec<DVec2>| outline::area(ring) > 0.0);
    let rings: Vec<Vec<DVec2>> = outer.map(|ring| outline::coarsened(&ring)).collect();
    // Rapier's other constructors drop every corner that turns by less than 1.5°, which on a curve is all of them.
    let hull_of = |points: &[r::Vector]| {
        (points.len() > 2).then(|| convex_hull(points)).and_then(SharedShape::convex_polyline_unmodified)
    };
    let points = narrowed(&rings.concat());
    let Some(hull) = hull_of(&points) else { return (padded_hull(&points, half, hull_of), None) };
    if f64::from(hull.mass_properties(1.0).mass())
        < 1.001 * rings.iter().map(|ring| outline::area(ring)).sum::<f64>()
    {
        return (hull, None);
    }
    let pieces = rings.iter().flat_map(|ring| hertel_mehlhorn(&narrowed(ring), &outline::triangles(ring)));
    let pieces: Vec<_> = pieces
        .filter_map(SharedShape::convex_polyline_unmodified)
        .map(|piece| (r::Pose::IDENTITY, piece))
        .collect();
    (hull, (!pieces.is_empty()).then(|| SharedShape::compound(pieces)))
}
