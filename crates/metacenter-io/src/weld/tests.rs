use std::collections::BTreeMap;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::edges::corners;

type Soup = Vec<[[f64; 3]; 3]>;

/// A box with its low corner at (x, 0, 0). Opposite sides are split along the same diagonal.
fn cuboid(x: f64, size: [f64; 3]) -> Soup {
    let corner =
        |i: usize| [x + size[0] * (i & 1) as f64, size[1] * (i >> 1 & 1) as f64, size[2] * (i >> 2) as f64];
    let quads = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|face| face.map(corner)).collect()
}

fn cube(x: f64) -> Soup {
    cuboid(x, [1.0; 3])
}

fn flipped(soup: &[[[f64; 3]; 3]]) -> Soup {
    soup.iter().map(|&[a, b, c]| [c, b, a]).collect()
}

fn mesh(parts: &[&[[[f64; 3]; 3]]]) -> TriangleMesh {
    let vertices = parts.concat().concat();
    let triangles = (0..vertices.len() as u32).step_by(3).map(|i| [i, i + 1, i + 2]).collect();
    TriangleMesh { vertices, triangles }
}

fn welded(parts: &[&[[[f64; 3]; 3]]]) -> Surface {
    weld(&mesh(parts))
}

fn is_closed(surface: &Surface) -> bool {
    let mut count = BTreeMap::<_, i32>::new();
    for edge in surface.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *count.entry(edge).or_default() += 1;
    }
    count.iter().all(|(&(a, b), n)| count.get(&(b, a)) == Some(n))
}

#[track_caller]
fn assert_solid(surface: &Surface, triangles: usize, volume: f64) {
    let faces = surface.triangles.iter().map(|&triangle| corners(&surface.points, triangle));
    let found: f64 = faces.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    assert!(is_closed(surface));
    assert_eq!(surface.triangles.len(), triangles);
    assert!((found / volume - 1.0).abs() < 1e-5, "volume {found}");
}

/// The faces and the volume that are left once the weld's surface has been sorted into solids.
#[track_caller]
fn assert_repaired(parts: &[&[[[f64; 3]; 3]]], triangles: usize, volume: f64) {
    let repaired = mesh(parts).to_shape().unwrap();
    assert_eq!((repaired.shape.triangle_count(), repaired.doubts), (triangles, Vec::new()));
    assert!((repaired.shape.volume() / volume - 1.0).abs() < 1e-12, "{:?}", repaired.shape);
}

#[test]
fn equal_vertices_merge_whatever_the_sign_of_zero() {
    let mut soup = cube(0.0);
    soup[0][0] = [-0.0; 3];
    let result = welded(&[&soup]);
    assert_solid(&result, 12, 1.0);
    assert_eq!((result.points.len(), result.gaps.count), (8, 0));
}

#[test]
fn gaps_are_joined_relative_to_the_size() {
    for size in [1e-6, 1.0, 1e6] {
        let mut soup = cuboid(0.0, [size; 3]);
        soup[11][0][1] += 1e-6 * size;
        let result = welded(&[&soup]);
        assert_solid(&result, 12, size.powi(3));
        assert_eq!((result.gaps.count, result.gaps.first), (1, Some(soup[11][0].into())));
        soup[11][0][1] += 1e-2 * size;
        assert_eq!(welded(&[&soup]).gaps.count, 0);
    }
}

#[test]
fn closed_plate_thinner_than_the_tolerance_keeps_its_coordinates() {
    let plate = cuboid(0.0, [1.0, 1.0, 1e-10]);
    let result = welded(&[&plate, &plate[4..6]]);
    assert_solid(&result, 12, 1e-10);
    assert_eq!(result.gaps.count, 0);
}

#[test]
fn faces_without_area_go_with_their_vertices() {
    let repeated = [[0.0; 3], [0.0; 3], [9.0; 3]];
    let collinear = [[0.0; 3], [0.5, 0.0, 0.0], [1.0, 0.0, 0.0]];
    let result = welded(&[&cube(0.0), &[repeated, collinear]]);
    assert_solid(&result, 12, 1.0);
    assert_eq!(
        (result.points.len(), result.zero_area.count, result.zero_area.first),
        (8, 2, Some(DVec3::splat(3.0)))
    );
}

#[test]
fn t_junction_is_closed_whether_or_not_slivers_filled_it() {
    let soup = cube(0.0);
    let ([a, b, c], p, q) = (soup[0], [0.0, 0.25, 0.0], [0.0, 0.5, 0.0]);
    assert_solid(&welded(&[&soup[1..], &[[a, p, c], [p, q, c], [q, b, c], [a, b, q], [a, q, p]]]), 16, 1.0);
    assert_solid(&welded(&[&soup[1..], &[[a, p, c], [p, q, c], [q, b, c]]]), 16, 1.0);
}

#[test]
fn face_given_twice_is_kept_once_whichever_way_it_winds() {
    let soup = cube(0.0);
    for extra in [soup[..4].to_vec(), flipped(&soup[..4]), flipped(&soup[..10]), soup.clone(), flipped(&soup)]
    {
        assert_repaired(&[&extra, &soup], 12, 1.0);
        assert_eq!(welded(&[&extra, &soup]).doubled.count, extra.len());
    }
}

#[test]
fn wall_between_two_cubes_cancels() {
    let both = [cube(0.0), cube(1.0)].concat();
    assert_repaired(&[&both], 20, 2.0);
    assert_repaired(&[&both, &flipped(&both)], 20, 2.0);
}

#[test]
fn double_sided_fin_cancels() {
    let fin = [[[0.0; 3], [1.0, 0.0, 0.0], [0.0, -50.0, -50.0]]];
    assert_repaired(&[&cube(0.0), &fin, &flipped(&fin)], 12, 1.0);
}

#[test]
fn double_sided_open_box_keeps_one_side() {
    let open = &cube(0.0)[2..];
    assert_eq!(welded(&[open, &flipped(open)]).triangles, welded(&[open]).triangles);
}

#[test]
fn nested_boxes_on_one_base_are_the_larger() {
    assert_repaired(&[&cube(0.0), &cuboid(0.0, [1.0, 1.0, 2.0])], 12, 2.0);
}

#[test]
fn nothing_welds_to_nothing() {
    assert!(welded(&[]).triangles.is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn cube_survives_any_doubling(extra in prop::collection::vec((0..12usize, any::<bool>()), 0..20)) {
        let soup = cube(0.0);
        let extra: Soup = extra.iter().map(|&(i, flip)| if flip { flipped(&soup)[i] } else { soup[i] }).collect();
        assert_repaired(&[&extra, &soup], 12, 1.0);
    }

    #[test]
    fn heap_of_tetrahedra_has_the_volume_of_their_union_or_a_doubt(heap in prop::collection::vec([0..9u8, 0..9, 0..9, 0..9], 1..8)) {
        let point = |i: u8| DVec3::from([i & 1, i >> 1 & 1, i >> 2].map(f64::from));
        let solid = |[a, b, c, d]: [DVec3; 4]| {
            let (a, b) = if (b - a).cross(c - a).dot(d - a) > 0.0 { (a, b) } else { (b, a) };
            let faces = [[a, c, b], [a, b, d], [b, c, d], [a, d, c]].map(|face| face.map(Into::into));
            ((b - a).cross(c - a).dot(d - a) > 0.0).then_some(faces)
        };
        let mut parts: Vec<Soup> = heap.iter().filter_map(|corners| Some(solid(corners.map(point))?.into())).collect();
        parts.push(cube(5.0));
        // Apart, the parts share no edges, so their union needs no sorting of faces.
        let apart: Vec<_> = parts.iter().map(|part| mesh(&[part]).to_shape().unwrap().shape).collect();
        let (union, repaired) = (crate::unite_solid(&apart).unwrap().shape.volume(), mesh(&[&parts.concat()]).to_shape().unwrap());
        prop_assert!((repaired.shape.volume() - union).abs() < 1e-4 || !repaired.doubts.is_empty(), "{repaired:?} is not {union}");
    }
}
