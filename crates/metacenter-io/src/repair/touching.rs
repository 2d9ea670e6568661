//! Parts that touch face to face, such as butted plates. Their volume is right as it is, but water would get
//! between them: the faces would count as wetted, and a boat made of them would leak.

use super::union::exact_union;
use super::{Fault, Repair};
use crate::TriangleMesh;
use crate::edges::{area_vector, corners};
use foldhash::HashSet;
use glam::DVec3;
use metacenter::solid::Shape;

/// Faces this close, as a share of the largest coordinate, touch: about twice the rounding of a text file.
const CLOSE: f64 = 2e-6;
/// Contact over less than this share of the surface is a sliver of the modelling, and not worth a union.
const LEAST_CONTACT: f64 = 1e-5;
/// The faces of each side of a plane that are tried against all of the other side.
const SAMPLES: usize = 48;

/// The union of a closed mesh's parts, if any of them touch.
pub fn joined(mesh: &TriangleMesh, apart: &Shape) -> Option<(Shape, Repair)> {
    let (pressed, repair) = pressed(mesh, apart)?;
    let united = exact_union(&pressed)?;
    (united.surface_area() < (1.0 - LEAST_CONTACT) * apart.surface_area()).then_some((united, repair))
}

/// The mesh with no crack left between the faces that touch, if any do.
pub fn pressed(mesh: &TriangleMesh, apart: &Shape) -> Option<(TriangleMesh, Repair)> {
    let [low, high] = apart.bounds().map(DVec3::from);
    let (middle, size) = (low.midpoint(high), low.distance(high));
    let close = CLOSE * low.abs().max(high.abs()).max_element().min(10.0 * size);
    let points: Vec<DVec3> = mesh.vertices.iter().map(|&vertex| vertex.into()).collect();
    // A coarse cell for a face's plane, the same both ways round; the odd offset keeps round values off its walls.
    let filed = |&triangle: &[u32; 3]| {
        let face = corners(&points, triangle);
        let normal = area_vector(face).try_normalize()?;
        let way = normal.dot(DVec3::new(0.53, 0.71, 0.46)).signum();
        let cell = normal.extend(10.0 * normal.dot(face[0] - middle) / size) * (500.0 * way) + 0.437;
        // To 16 bits, by a cast, where `floor` would be a call.
        let floor = |x: f64| (x + 65536.0) as u32 as u16;
        Some((
            cell.to_array().into_iter().fold(0, |key, x| key << 16 | u64::from(floor(x))),
            way > 0.0,
            triangle,
        ))
    };
    let mut faces: Vec<_> = mesh.triangles.iter().filter_map(filed).collect();
    keep_opposed(&mut faces);
    faces.sort_unstable();

    let least = LEAST_CONTACT * apart.surface_area();
    let (mut pressed, mut places) = (None, Vec::new());
    for plane in faces.chunk_by(|a, b| a.0 == b.0).filter(|plane| plane[0].1 != plane[plane.len() - 1].1) {
        let mut sides = [false, true]
            .map(|way| plane.iter().filter(|face| face.1 == way).map(|face| face.2).collect::<Vec<_>>());
        let area = |side: &[[u32; 3]]| {
            side.iter().map(|&triangle| area_vector(corners(&points, triangle)).length()).sum::<f64>()
        };
        sides.sort_by(|a, b| area(a).total_cmp(&area(b)));
        let [smaller, larger] = &sides;
        if let Some(at) = contact(&points, [smaller, larger], close, least)
            .or_else(|| contact(&points, [larger, smaller], close, least))
        {
            press(&points, pressed.get_or_insert_with(|| points.clone()), smaller, larger, at, close);
            places.push(at);
        }
    }
    let sealed = TriangleMesh {
        vertices: pressed?.into_iter().map(Into::into).collect(),
        triangles: mesh.triangles.clone(),
    };
    Some((sealed, Repair::new(Fault::Touching, places.len(), places[0])))
}

/// Drops most of the faces whose cell has none that faces the other way, which is much quicker than sorting them.
fn keep_opposed(faces: &mut Vec<(u64, bool, [u32; 3])>) {
    let bits = (4 * faces.len()).next_power_of_two().ilog2().max(1);
    let slot = |cell: u64| (cell.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize;
    let mut ways = vec![0u8; 1 << bits];
    faces.iter().for_each(|&(cell, way, _)| ways[slot(cell)] |= 1 << u8::from(way));
    faces.retain(|face| ways[slot(face.0)] == 0b11);
}

/// A point where the middle of one of `faces` lies on one of `others`, if those that do have the area `least`.
fn contact(points: &[DVec3], [faces, others]: [&[[u32; 3]]; 2], close: f64, least: f64) -> Option<DVec3> {
    let lies_on = |point: DVec3, other: [u32; 3]| {
        let [a, b, c] = corners(points, other).map(|corner| corner - point);
        let normal = area_vector([a, b, c]);
        [(a, b), (b, c), (c, a)].iter().all(|(from, to)| from.cross(*to).dot(normal) >= 0.0)
            && a.dot(normal.normalize()).abs() <= close
    };
    let (stride, mut area) = (faces.len().div_ceil(SAMPLES), 0.0);
    faces.iter().step_by(stride).map(|&face| corners(points, face)).find_map(|face| {
        let middle = face.iter().sum::<DVec3>() / 3.0;
        let under = others.iter().find(|&&other| lies_on(middle, other))?;
        area += area_vector(face).length().min(area_vector(corners(points, *under)).length()) * stride as f64;
        (area >= least).then_some(middle)
    })
}

/// Unless the two sides meet exactly, moves the smaller a little into the larger, to leave no crack.
fn press(
    points: &[DVec3],
    pressed: &mut [DVec3],
    smaller: &[[u32; 3]],
    larger: &[[u32; 3]],
    at: DVec3,
    close: f64,
) {
    let normal =
        smaller.iter().map(|&face| area_vector(corners(points, face))).sum::<DVec3>().normalize_or_zero();
    let (axis, shared): (usize, HashSet<u32>) =
        (normal.abs().max_position(), larger.iter().flatten().copied().collect());
    let level = points[smaller[0][0] as usize][axis];
    if smaller.iter().chain(larger).flatten().all(|&index| points[index as usize][axis] == level) {
        return;
    }
    for index in smaller.iter().flatten().filter(|index| !shared.contains(index)).map(|&index| index as usize)
    {
        if normal.dot(points[index] - at).abs() <= 4.0 * close {
            pressed[index] += normal * (2.0 * close - normal.dot(pressed[index] - points[index]));
        }
    }
}
