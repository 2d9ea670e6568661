//! One shape from several that may touch or overlap, such as the colliders of one body.

use crate::TriangleMesh;
use crate::repair::{Fault, Repair, Repaired, union::counted_once};
use glam::{DVec2, DVec3};
use i_overlay::core::{fill_rule::FillRule, solver::Solver};
use i_overlay::float::{overlay::OverlayOptions, simplify::SimplifyShape};
use metacenter::{Dimension, Embed, Error, Planar, Shape, planar, solid};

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

/// Parts that may be joined as they are, and groups that have to be united. A round part is in a group only if it
/// overlaps another part.
fn sorted<D: Dimension>(
    shapes: &[Shape<D>],
    is_round: impl Fn(&Shape<D>) -> bool,
) -> (Vec<Shape<D>>, Vec<Vec<Shape<D>>>) {
    let (mut apart, mut flat) = (Vec::new(), Vec::new());
    for group in groups(shapes) {
        for (index, shape) in group.iter().enumerate() {
            let is_clear = || {
                (0..group.len()).all(|other| {
                    other == index || Shape::compound(&[shape.clone(), group[other].clone()]).is_ok()
                })
            };
            if group.len() == 1 || (is_round(shape) && is_clear()) {
                apart.push(shape.clone())
            } else {
                flat.push(shape.clone())
            }
        }
    }
    let (alone, together): (Vec<_>, Vec<_>) = groups(&flat).into_iter().partition(|group| group.len() == 1);
    apart.extend(alone.into_iter().flatten());
    (apart, together)
}

fn joined<D: Dimension>(mut parts: Vec<Shape<D>>, repairs: Vec<Repair>) -> Result<Repaired<D>, Error> {
    let shape = if parts.len() == 1 { parts.remove(0) } else { Shape::compound(&parts)? };
    Ok(Repaired::sure(shape, repairs))
}

/// What uniting a group did to it, given the volume that faceting lost.
fn account<D: Dimension>(
    group: &[Shape<D>],
    united: &Shape<D>,
    lost: f64,
    facets: usize,
) -> impl Iterator<Item = Repair> + use<D> {
    let (at, volume) = (group[0].centroid().to_3d(), united.volume());
    let overlap = group.iter().map(Shape::volume).sum::<f64>() - lost > volume * (1.0 + 1e-5);
    let faceted =
        (lost > 1e-9 * volume).then(|| Repair::new(Fault::Approximated { error: lost / volume }, facets, at));
    overlap.then(|| Repair::new(Fault::Overlap, group.len(), at)).into_iter().chain(faceted)
}

/// Counts shared volume once, and drops the faces between parts. A round part stays round unless it overlaps
/// another; then it becomes facets, and the repairs state the error.
///
/// ```
/// let cube = metacenter::Shape::cuboid([1.0; 3])?;
/// let both = metacenter_io::unite_solid(&[cube.translated([0.5, 0.0, 0.0])?, cube])?;
/// assert!((both.shape.volume() - 1.5).abs() < 1e-9);
/// # Ok::<(), metacenter::Error>(())
/// ```
pub fn unite_solid(shapes: &[solid::Shape]) -> Result<Repaired, Error> {
    let lost_to_facets = |shape: &solid::Shape| {
        let (vertices, triangles) = shape.to_mesh();
        let corner = |index: u32| DVec3::from(vertices[index as usize]) - DVec3::from(shape.centroid());
        shape.volume()
            - triangles.iter().map(|&[a, b, c]| corner(a).dot(corner(b).cross(corner(c))) / 6.0).sum::<f64>()
    };
    let ((mut parts, together), mut repairs) =
        (sorted(shapes, |shape| lost_to_facets(shape) > 1e-9 * shape.volume()), Vec::new());
    for group in together {
        let mut mesh = TriangleMesh::default();
        for (vertices, triangles) in group.iter().map(Shape::to_mesh) {
            mesh.triangles.extend(
                triangles.iter().map(|triangle| triangle.map(|index| index + mesh.vertices.len() as u32)),
            );
            mesh.vertices.extend(vertices);
        }
        close_seams(&mut mesh.vertices);
        let united = counted_once(&mesh, group[0].centroid(), &mut repairs)?;
        repairs.extend(account(
            &group,
            &united,
            group.iter().map(lost_to_facets).sum(),
            united.triangle_count(),
        ));
        parts.push(group.iter().flat_map(rims_of).try_fold(united, |shape, rim| shape.with_rim(&rim))?);
    }
    Ok(Repaired { rims: shapes.iter().flat_map(rims_of).collect(), ..joined(parts, repairs)? })
}

fn rims_of(shape: &solid::Shape) -> impl Iterator<Item = Vec<[f64; 3]>> {
    shape.hollows().into_iter().filter(|hollow| hollow.is_inside_skin).map(|skin| skin.rim)
}

/// Parts that were placed in `f32` miss each other by its rounding, and water would get through the crack.
/// So coordinates that differ by no more than that become equal.
fn close_seams(points: &mut [[f64; 3]]) {
    let tolerance = 5e-7 * points.iter().flatten().fold(0.0, |most: f64, x| most.max(x.abs()));
    for axis in 0..3 {
        let mut coordinates: Vec<&mut f64> = points.iter_mut().map(|point| &mut point[axis]).collect();
        coordinates.sort_by(|a, b| a.total_cmp(b));
        let mut kept = f64::MIN;
        for coordinate in coordinates {
            if *coordinate - kept <= tolerance { *coordinate = kept } else { kept = *coordinate }
        }
    }
}

/// The same in 2D, for shapes one metre thick.
pub fn unite_planar(shapes: &[planar::Shape]) -> Result<Repaired<Planar>, Error> {
    let lost_to_edges = |shape: &planar::Shape| {
        let flat = |point: &[f64; 2]| DVec2::from(*point) - DVec2::from(shape.centroid());
        let area = |ring: &Vec<[f64; 2]>| {
            ring.iter()
                .zip(ring.iter().cycle().skip(1))
                .map(|(a, b)| 0.5 * flat(a).perp_dot(flat(b)))
                .sum::<f64>()
        };
        shape.volume() - shape.to_rings().iter().map(area).sum::<f64>()
    };
    let ((mut parts, together), mut repairs) =
        (sorted(shapes, |shape| lost_to_edges(shape) > 1e-9 * shape.volume()), Vec::new());
    for group in together {
        let mut rings: Vec<Vec<[f64; 2]>> = group.iter().flat_map(Shape::to_rings).collect();
        let mut points: Vec<_> = rings.iter().flatten().map(|&[x, y]| [x, y, 0.0]).collect();
        close_seams(&mut points);
        rings.iter_mut().flatten().zip(&points).for_each(|(point, &[x, y, _])| *point = [x, y]);
        let united = filled(&rings)?;
        repairs.extend(account(&group, &united, group.iter().map(lost_to_edges).sum(), points.len()));
        parts.push(united);
    }
    joined(parts, repairs)
}

/// The places that these rings wind round.
pub(crate) fn filled(rings: &Vec<Vec<[f64; 2]>>) -> Result<planar::Shape, Error> {
    // With the OGC option a hole that touches the outline is a ring of its own, and not a loop of the outline.
    let fine = rings.simplify_shape_custom_as::<i64>(FillRule::NonZero, OverlayOptions::ogc(), Solver::AUTO);
    // Where edges all but coincide, the fine grid leaves slivers that `f64` cannot hold. The coarse one has 30 bits.
    of_islands(&fine).or_else(|_| {
        of_islands(&rings.simplify_shape_custom_as::<i32>(
            FillRule::NonZero,
            OverlayOptions::ogc(),
            Solver::AUTO,
        ))
    })
}

/// Each island is its outline and then its holes.
pub(crate) fn of_islands(islands: &[Vec<Vec<[f64; 2]>>]) -> Result<planar::Shape, Error> {
    let polygon = |island: &Vec<Vec<[f64; 2]>>| match Shape::polygon_with_holes(&island[0], &island[1..]) {
        Err(Error::SelfCrossing { .. }) if island.len() > 1 => {
            let reach = island[0].iter().flatten().fold(0.0, |most: f64, x| most.max(x.abs()));
            let holes: Vec<_> = island[1..].iter().map(|hole| shrunk(hole, 1e-11 * reach)).collect();
            Shape::polygon_with_holes(&island[0], &holes)
        }
        other => other,
    };
    Shape::compound(&islands.iter().map(polygon).collect::<Result<Vec<_>, _>>()?)
}

/// A clockwise hole with each corner moved into it, so that it no longer touches another ring.
fn shrunk(hole: &[[f64; 2]], distance: f64) -> Vec<[f64; 2]> {
    let at = |index: usize| DVec2::from(hole[index % hole.len()]);
    let moved = |index: usize| {
        let (before, after) =
            ((at(index) - at(index - 1)).normalize(), (at(index + 1) - at(index)).normalize());
        (at(index) - (before + after).normalize_or_zero().perp() * distance).into()
    };
    (1..=hole.len()).map(moved).collect()
}
