//! Refuses a mesh whose signed sums would not be its volume.

use super::columns::spans;
use crate::error::{Error, FARTHEST};
use crate::math::order::{sort_by_number, sort_few};
use crate::shape::bounds::Bounds;
use glam::{DAffine3, DMat3, DVec3};

pub(crate) const MAX_TRIANGLES: usize = 20_000_000;

/// The share of the volume that may be miscounted: parts that only touch stay far below it.
const NEGLIGIBLE: f64 = 1e-6;

pub(crate) fn well_formed(vertices: &[[f64; 3]], triangles: &[[u32; 3]]) -> Result<(), Error> {
    if triangles.len() > MAX_TRIANGLES {
        return Err(Error::TooMany { what: "triangles", count: triangles.len(), limit: MAX_TRIANGLES });
    }
    if let Some(index) = vertices.iter().position(|vertex| !vertex.iter().all(|x| x.abs() <= FARTHEST)) {
        return Err(Error::InvalidVertex { index, at: vertices[index].to_vec() });
    }
    for (triangle, corners) in triangles.iter().enumerate() {
        if let Some(&index) = corners.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(Error::IndexOutOfRange { triangle, index, vertices: vertices.len() });
        }
    }
    if triangles.is_empty() { Err(Error::NoVolume) } else { Ok(()) }
}

/// Makes vertices that are at the same place one, as in a mesh split for its normals or textures.
pub(crate) fn join_equal_vertices(vertices: &[[f64; 3]], triangles: &mut [[u32; 3]]) {
    let key = |index: u32| vertices[index as usize].map(|x| (x + 0.0).to_bits());
    let mut order: Vec<u32> = (0..vertices.len() as u32).collect();
    (0..3).for_each(|axis| sort_by_number(&mut order, |&index| vertices[index as usize][axis] + 0.0));
    let mut first = vec![0; vertices.len()];
    for same in order.chunk_by(|&a, &b| key(a) == key(b)) {
        same.iter().for_each(|&index| first[index as usize] = same[0]);
    }
    triangles.iter_mut().flatten().for_each(|index| *index = first[*index as usize]);
}

/// A surface is closed when each edge is run as often one way as the other.
pub(crate) fn closed(vertices: &[[f64; 3]], triangles: &[[u32; 3]]) -> Result<(), Error> {
    let sides =
        || triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).filter(|(from, to)| from != to);
    // Each side goes in the bucket of its lower end, as its higher end and its direction.
    let mut ends = vec![0usize; vertices.len() + 1];
    sides().for_each(|(from, to)| ends[from.min(to) as usize + 1] += 1);
    (1..ends.len()).for_each(|vertex| ends[vertex] += ends[vertex - 1]);
    let mut filed = vec![(0, 0i32); ends[vertices.len()]];
    for (from, to) in sides() {
        let slot = &mut ends[from.min(to) as usize];
        filed[*slot] = (from.max(to), if from < to { 1 } else { -1 });
        *slot += 1;
    }
    let (mut edges, mut at, mut start) = (0, DVec3::ZERO, 0);
    for (vertex, &end) in vertices.iter().zip(&ends) {
        match &mut filed[start..end] {
            few if few.len() <= 32 => sort_few(few, |side| side.0),
            many => sort_by_number(many, |side| side.0.into()),
        }
        for edge in filed[start..end].chunk_by(|a, b| a.0 == b.0) {
            if edge.iter().map(|side| side.1).sum::<i32>() != 0 {
                edges += 1;
                at = DVec3::from_array(*vertex).midpoint(DVec3::from_array(vertices[edge[0].0 as usize]));
            }
        }
        start = end;
    }
    if edges == 0 { Ok(()) } else { Err(Error::OpenMesh { edges, at: at.to_array().to_vec() }) }
}

/// Checks that a closed surface winds once round its inside, within `region`. `origin` is added to
/// the place in an error, and `volume` is what the miscounted volume is weighed against.
pub(crate) fn wound_once(
    faces: impl Iterator<Item = [DVec3; 3]>,
    rays: usize,
    region: Bounds,
    origin: DVec3,
    volume: f64,
) -> Result<(), Error> {
    // Slanted rays cross every thin slab and sliver that lies along an axis.
    let slant = DMat3::from_cols_array(&[0.62, 0.0907, 0.0, -0.1093, 0.62, 0.0, 0.2687, 0.2873, 1.0]);
    let to_survey = DAffine3::from_translation(DVec3::new(0.5, 0.5, 0.0))
        * DAffine3::from_mat3(slant * DMat3::from_diagonal(region.size().recip()));
    let surveyed =
        faces.map(|corners| corners.map(|corner| to_survey.transform_point3(corner - region.center())));
    let wrong: Vec<_> = spans(surveyed, rays).into_iter().filter(|span| span.winding != 1).collect();
    let length: f64 = wrong.iter().map(|span| span.to - span.from).sum();
    let miscounted = length / (rays * rays) as f64 / to_survey.matrix3.determinant();
    let worst = wrong.iter().max_by(|a, b| (a.to - a.from).total_cmp(&(b.to - b.from)));
    match worst {
        Some(span)
            if miscounted > NEGLIGIBLE * volume.abs().max(NEGLIGIBLE * region.size().element_product()) =>
        {
            let middle = to_survey.inverse().transform_point3(span.at.extend(0.5 * (span.from + span.to)));
            let at = (middle + region.center() + origin).to_array().to_vec();
            Err(if span.winding < 0 { Error::InsideOut { at } } else { Error::Overlap { at } })
        }
        _ => Ok(()),
    }
}
