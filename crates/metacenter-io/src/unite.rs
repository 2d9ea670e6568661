//! One shape from several that may touch or overlap, such as the colliders of one body.

use crate::TriangleMesh;
use crate::repair::{Fault, Repair, Repaired, union::counted_once};
use glam::DVec3;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use metacenter::{Dimension, Embed, Error, Shape, planar, solid};

/// Sorts shapes into groups whose bounds touch.
fn groups<D: Dimension>(shapes: &[Shape<D>]) -> Vec<Vec<Shape<D>>> {
    let touch = |a: &Shape<D>, b: &Shape<D>| {
        let [[a_low, a_high], [b_low, b_high]] =
            [a, b].map(|shape| shape.bounds().map(|corner| DVec3::from(corner.to_3d())));
        (a_low.max(b_low) - a_high.min(b_high)).max_element() <= 1e-6 * a_low.distance(a_high)
    };
    shapes.iter().fold(Vec::new(), |groups: Vec<Vec<Shape<D>>>, shape| {
        let (touched, mut apart): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|group| group.iter().any(|other| touch(shape, other)));
        apart.push(touched.into_iter().flatten().chain([shape.clone()]).collect());
        apart
    })
}

/// Counts shared volume once, and drops the faces between parts. A round part stays round unless it overlaps
/// another; then it becomes facets, and the repairs state the error.
pub fn unite_solids(shapes: &[solid::Shape]) -> Result<Repaired, Error> {
    let (mut parts, mut repairs) = (Vec::new(), Vec::new());
    for group in groups(shapes) {
        if let [only] = &group[..] {
            parts.push(only.clone());
            continue;
        }
        let (mut mesh, at) = (TriangleMesh::default(), group[0].centroid());
        let volume: f64 = group.iter().map(Shape::volume).sum();
        let mut lost = volume;
        for (vertices, triangles) in group.iter().map(Shape::to_mesh) {
            let corner = |index: u32| DVec3::from(vertices[index as usize]) - DVec3::from(at);
            lost -= triangles
                .iter()
                .map(|&[a, b, c]| corner(a).dot(corner(b).cross(corner(c))) / 6.0)
                .sum::<f64>();
            mesh.triangles.extend(
                triangles.iter().map(|triangle| triangle.map(|index| index + mesh.vertices.len() as u32)),
            );
            mesh.vertices.extend(vertices);
        }
        let has_round = lost > 1e-9 * volume;
        match Shape::compound(&group) {
            Ok(apart) if has_round => parts.push(apart),
            compound => {
                repairs.extend(compound.err().map(|_| Repair::new(Fault::Overlap, group.len(), at)));
                close_seams(&mut mesh);
                let united = counted_once(&mesh, at, &mut repairs)?;
                repairs.extend(has_round.then(|| {
                    Repair::new(
                        Fault::Approximated { error: lost / united.volume() },
                        united.triangle_count(),
                        at,
                    )
                }));
                parts.push(united);
            }
        }
    }
    let shape = if parts.len() == 1 { parts.remove(0) } else { Shape::compound(&parts)? };
    Ok(Repaired { shape, repairs, patched: Vec::new() })
}

/// Parts that were placed in `f32` miss each other by its rounding, and water would get through the crack.
/// So coordinates that differ by no more than that become equal.
fn close_seams(mesh: &mut TriangleMesh) {
    let tolerance = 5e-7 * mesh.vertices.iter().flatten().fold(0.0, |most: f64, x| most.max(x.abs()));
    let mut order: Vec<usize> = (0..mesh.vertices.len()).collect();
    for axis in 0..3 {
        order.sort_by(|&a, &b| mesh.vertices[a][axis].total_cmp(&mesh.vertices[b][axis]));
        let mut kept = f64::MIN;
        for &index in &order {
            let coordinate = &mut mesh.vertices[index][axis];
            if *coordinate - kept <= tolerance { *coordinate = kept } else { kept = *coordinate }
        }
    }
}

/// The same in 2D, for shapes one metre thick. A circle that overlaps another shape gets 96 edges, which
/// leave out 0.07% of it.
pub fn unite_planar(shapes: &[planar::Shape]) -> Result<planar::Shape, Error> {
    let mut parts = Vec::new();
    for group in groups(shapes) {
        let is_round = |shape: &planar::Shape| shape.primitive().is_some();
        match Shape::compound(&group) {
            Ok(apart) if group.len() == 1 || group.iter().any(is_round) => parts.push(apart),
            _ => {
                let rings: Vec<Vec<[f64; 2]>> = group.iter().flat_map(Shape::to_rings).collect();
                let mut points = TriangleMesh {
                    vertices: rings.iter().flatten().map(|&[x, y]| [x, y, 0.0]).collect(),
                    triangles: Vec::new(),
                };
                close_seams(&mut points);
                let mut closed = points.vertices.into_iter().map(|[x, y, _]| [x, y]);
                let rings: Vec<Vec<[f64; 2]>> =
                    rings.iter().map(|ring| closed.by_ref().take(ring.len()).collect()).collect();
                parts.push(filled(&rings)?);
            }
        }
    }
    Shape::compound(&parts)
}

/// The places that these rings wind round.
pub(crate) fn filled(rings: &Vec<Vec<[f64; 2]>>) -> Result<planar::Shape, Error> {
    let islands = rings.simplify_shape_as::<i64>(FillRule::NonZero);
    Shape::compound(
        &islands
            .iter()
            .map(|island| Shape::polygon_with_holes(&island[0], &island[1..]))
            .collect::<Result<Vec<_>, _>>()?,
    )
}
