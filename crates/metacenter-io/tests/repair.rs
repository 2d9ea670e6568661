//! Damaged solids get their volume back, with a true account.

use metacenter::{Axis, Shape, solid};
use metacenter_io::{
    Doubt, Fault, RepairError, RepairOptions, Repaired, TriangleMesh, unite_planar, unite_solid,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::f64::consts::PI;

fn mesh_of(shape: &solid::Shape) -> TriangleMesh {
    let (vertices, triangles) = shape.to_mesh();
    TriangleMesh { vertices, triangles }
}

fn cuboid(size: [f64; 3], center: [f64; 3]) -> solid::Shape {
    Shape::cuboid(size).unwrap().translated(center).unwrap()
}

fn brick() -> TriangleMesh {
    mesh_of(&cuboid([4.0, 1.0, 2.0], [0.0; 3]))
}

fn joined(mut a: TriangleMesh, b: TriangleMesh) -> TriangleMesh {
    a.triangles
        .extend(b.triangles.iter().map(|triangle| triangle.map(|index| index + a.vertices.len() as u32)));
    a.vertices.extend(b.vertices);
    a
}

fn turned(mut mesh: TriangleMesh) -> TriangleMesh {
    mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(0, 1));
    mesh
}

fn without(mut mesh: TriangleMesh, gone: impl Fn([f64; 3]) -> bool) -> TriangleMesh {
    let vertices = mesh.vertices.clone();
    mesh.triangles.retain(|triangle| !triangle.iter().all(|&index| gone(vertices[index as usize])));
    mesh
}

fn sheet(corners: [[f64; 3]; 4]) -> TriangleMesh {
    TriangleMesh { vertices: corners.into(), triangles: vec![[0, 1, 2], [0, 2, 3]] }
}

#[track_caller]
fn repaired(mesh: &TriangleMesh, volume: f64, faults: &[Fault]) -> Repaired {
    let repaired = mesh.to_shape().unwrap();
    assert!(
        (repaired.shape.volume() - volume).abs() < 1e-9 * volume,
        "{} is not {volume}",
        repaired.shape.volume()
    );
    assert_eq!(repaired.repairs.iter().map(|repair| repair.fault).collect::<Vec<_>>(), faults);
    repaired
}

#[test]
fn clean_mesh_is_left_alone() {
    assert_eq!(repaired(&brick(), 8.0, &[]).shape.triangle_count(), 12);
}

#[test]
fn box_inside_out_or_with_a_side_missing_is_the_clean_box() {
    assert_eq!(repaired(&turned(brick()), 8.0, &[Fault::Flipped]).repairs[0].count, 12);
    assert_eq!(repaired(&without(brick(), |[_, y, _]| y < 0.0), 8.0, &[Fault::Hole]).patched.len(), 4);
    repaired(&without(brick(), |[_, _, z]| z < 0.0), 8.0, &[Fault::Hole]);
    repaired(&without(without(brick(), |[_, y, _]| y < 0.0), |[x, _, _]| x < 0.0), 8.0, &[Fault::Hole]);
    repaired(
        &without(without(brick(), |[_, y, _]| y < 0.0), |[_, y, _]| y > 0.0),
        8.0,
        &[Fault::Hole, Fault::OpenDeck],
    );
}

#[test]
fn box_with_any_two_faces_missing_is_the_clean_box() {
    for (a, b) in (0..12).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let mut mesh = brick();
        _ = [a, b].map(|face| mesh.triangles.remove(face));
        assert!((mesh.to_shape().unwrap().shape.volume() - 8.0).abs() < 1e-12, "without {a} and {b}");
    }
}

#[test]
fn overlapping_cubes_count_once() {
    let pair = [cuboid([1.0; 3], [0.0; 3]), cuboid([1.0; 3], [0.5, 0.0, 0.0])];
    let in_one_file = repaired(
        &joined(mesh_of(&pair[0]), turned(mesh_of(&pair[1]))),
        1.5,
        &[Fault::Flipped, Fault::Overlap],
    );
    for shape in [in_one_file.shape, unite_solid(&pair).unwrap().shape] {
        assert!((shape.volume() - 1.5).abs() + (shape.surface_area() - 8.0).abs() < 1e-12);
    }
    let squares = [0.0, 0.5].map(|x| Shape::rectangle([1.0, 1.0]).unwrap().translated([x, 0.0]).unwrap());
    assert!((unite_planar(&squares).unwrap().shape.volume() - 1.5).abs() < 1e-12);
}

#[test]
fn round_parts_that_overlap_state_their_error_and_others_stay_round() {
    let ball = |x: f64| Shape::sphere(1.0).unwrap().translated([x, 0.0, 0.0]).unwrap();
    let united = unite_solid(&[ball(0.0), ball(1.0)]).unwrap();
    let Fault::Approximated { error, .. } = united.repairs[1].fault else { panic!("{:?}", united.repairs) };
    assert!((united.shape.volume() / (2.25 * PI) - 1.0).abs() < error && error < 0.003);
    assert!((unite_solid(&[ball(0.0), ball(2.0)]).unwrap().shape.volume() - 8.0 * PI / 3.0).abs() < 1e-12);
}

#[test]
fn loose_sheets_and_inner_walls_are_dropped() {
    let loose = sheet([[-1.0, 0.0, -0.5], [1.0, 0.1, -0.5], [1.0, 0.0, 0.5], [-1.0, 0.0, 0.5]]);
    let wall = sheet([[-2.0, -0.5, -1.0], [2.0, -0.5, -1.0], [2.0, 0.5, 1.0], [-2.0, 0.5, 1.0]]);
    for extra in [loose, wall] {
        assert!(
            (repaired(&joined(brick(), extra), 8.0, &[Fault::Sheet]).shape.surface_area() - 28.0).abs()
                < 1e-12
        );
    }
}

#[test]
fn sealed_void_survives_whichever_way_the_whole_is_wound() {
    let hollow = joined(without(brick(), |[x, _, _]| x > 0.0), turned(mesh_of(&cuboid([0.5; 3], [0.0; 3]))));
    repaired(&hollow, 7.875, &[Fault::Hole]);
    assert_eq!(repaired(&turned(hollow), 7.875, &[Fault::Flipped, Fault::Hole]).shape.enclosed_volume(), 8.0);
}

#[test]
fn missing_deck_around_a_moon_pool_keeps_the_pool_open() {
    let walls = [[0.0, 2.0], [0.0, -2.0]].map(|[x, z]| cuboid([5.0, 1.0, 1.0], [x, 0.0, z]));
    let ends = [2.0, -2.0].map(|x| cuboid([1.0, 1.0, 3.0], [x, 0.0, 0.0]));
    let ring = unite_solid(&[walls, ends].concat()).unwrap().shape;
    let open = without(mesh_of(&ring), |[_, y, _]| y > 0.0);
    assert!((repaired(&open, 16.0, &[Fault::OpenDeck]).shape.surface_area() - 64.0).abs() < 1e-9);
}

#[test]
fn both_open_hulls_of_a_catamaran_keep_their_rims_also_when_united_with_a_keel() {
    let hull = |z: f64| without(mesh_of(&cuboid([4.0, 1.0, 0.5], [0.0, 0.0, z])), |[_, y, _]| y > 0.0);
    let pair = repaired(&joined(hull(-1.0), hull(1.0)), 4.0, &[Fault::OpenDeck; 2]).shape;
    let rim = unite_solid(&[cuboid([1.0, 1.0, 0.1], [0.0, -0.9, 1.0]), pair])
        .unwrap()
        .shape
        .hollows()
        .remove(0)
        .rim;
    assert!(
        rim.iter().all(|point| (point[1] - 0.5).abs() < 1e-12)
            && [-1.25, 1.25].iter().all(|z| rim.iter().any(|point| (point[2] - z).abs() < 1e-12))
    );
}

#[test]
fn round_mast_does_not_stop_planks_from_making_a_boat_and_a_deckhouse_does_not_sink_one() {
    let sides = [1.0, -1.0].map(|side| {
        [cuboid([4.0, 0.1, 0.1], [0.0, 1.05, 0.95 * side]), cuboid([0.1, 0.1, 1.8], [1.95 * side, 1.05, 0.0])]
    });
    let barge = [&[cuboid([4.0, 1.0, 2.0], [0.0, 0.5, 0.0])], sides.as_flattened()].concat();
    let mast = Shape::cylinder(0.1, 2.0).unwrap().translated([0.0, 2.0, 0.0]).unwrap();
    let rigged = unite_solid(&[&barge[..], &[mast]].concat()).unwrap().shape;
    assert!((rigged.volume() - 8.116 - 0.02 * PI).abs() < 1e-9 && rigged.hollows().len() == 1);
    let housed = joined(
        mesh_of(&unite_solid(&barge).unwrap().shape),
        mesh_of(&cuboid([1.6, 1.2, 1.0], [0.0, 1.6, 0.0])),
    );
    assert!(housed.to_shape().unwrap().shape.enclosed_volume() > 8.116 + 1.92 - 1e-9);
}

#[test]
fn butted_plates_hold_water_also_when_turned_and_rounded_to_f32() {
    let sides = [1.0, -1.0].map(|side| {
        [
            cuboid([2.0, 0.495, 0.005], [0.0, 0.2525, 0.4975 * side]),
            cuboid([0.005, 0.495, 0.99], [0.9975 * side, 0.2525, 0.0]),
        ]
    });
    let plates = [&[cuboid([2.0, 0.005, 1.0], [0.0, 0.0025, 0.0])], sides.as_flattened()].concat();
    for (yaw, has_lid) in [(0.0, false), (0.3, false), (1.1, false), (0.0, true)] {
        let lid = has_lid.then(|| cuboid([2.2, 0.01, 1.2], [0.0, 0.505, 0.0]));
        let turn = [0.0, f64::sin(yaw), 0.0, f64::cos(yaw)];
        let mut mesh = plates
            .iter()
            .chain(&lid)
            .map(|plate| mesh_of(&plate.rotated(turn).unwrap()))
            .reduce(joined)
            .unwrap();
        mesh.vertices.iter_mut().flatten().for_each(|x| *x = f64::from(*x as f32));
        let hollows = mesh.to_shape().unwrap().shape.hollows();
        assert!(
            hollows.len() == 1
                && (hollows[0].volume - 1.99 * 0.99 * 0.495).abs() < 1e-4
                && hollows[0].rim.is_empty() == has_lid,
            "at {yaw}"
        );
    }
}

#[test]
fn half_of_a_thick_walled_boat_is_a_half_hull_too() {
    let parts = [
        cuboid([4.0, 0.1, 1.0], [0.0, 0.05, 0.5]),
        cuboid([4.0, 0.9, 0.1], [0.0, 0.55, 0.95]),
        cuboid([0.1, 0.9, 0.9], [1.95, 0.55, 0.45]),
    ];
    let half = without(mesh_of(&unite_solid(&parts).unwrap().shape), |[_, _, z]| z < 1e-9);
    assert!(matches!(half.to_shape(), Err(RepairError::HalfHull { axis: metacenter::Axis::Z, .. })));
}

#[test]
fn half_hull_is_named_and_can_be_mirrored() {
    let whole = mesh_of(&Shape::sphere(1.0).unwrap().scaled([5.0, 1.0, 1.0]).unwrap());
    let mut mirror = RepairOptions::default();
    mirror.mirror = true;
    for (hull, share) in [(whole.clone(), 1.0), (without(whole.clone(), |[_, y, _]| y > -1e-9), 0.5)] {
        let half = without(hull, |[_, _, z]| z < 1e-9);
        assert!(matches!(half.to_shape(), Err(RepairError::HalfHull { axis: metacenter::Axis::Z, .. })));
        let (mirrored, expected) = (
            half.to_shape_with(mirror).unwrap().shape.volume(),
            share * whole.to_shape().unwrap().shape.volume(),
        );
        assert!((mirrored - expected).abs() < 1e-9);
    }
    assert_eq!(brick().to_shape_with(mirror).unwrap_err(), RepairError::NoCenterPlane);
}

#[test]
fn sheet_nan_and_strict_mode_are_refusals() {
    let lone = sheet([[0.0; 3], [2.0, 0.0, 0.0], [2.0, 0.0, 2.0], [0.0, 0.0, 2.0]]);
    assert!(lone.to_shape().unwrap_err().to_string().contains("only a sheet, around (1, 0, 1)"));
    let mut mesh = brick();
    mesh.vertices[5][0] = f64::NAN;
    assert!(mesh.to_shape().unwrap_err().to_string().contains("vertex 5"));
    let mut strict = RepairOptions::default();
    (strict.strict, strict.up) = (true, Axis::Z);
    assert!(
        brick().to_shape_with(strict).is_ok()
            && matches!(turned(brick()).to_shape_with(strict), Err(RepairError::Strict { .. }))
    );
}

#[test]
fn what_repair_drops_or_makes_up_is_reported_with_its_volume() {
    // A tarpaulin, wider than the tub that it covers, shuts in 3.8 × 0.9 × 1.8.
    let walls = [1.0, -1.0].map(|side| {
        [cuboid([4.0, 1.0, 0.1], [0.0, 0.0, 0.95 * side]), cuboid([0.1, 1.0, 2.0], [1.95 * side, 0.0, 0.0])]
    });
    let tub = unite_solid(&[walls.as_flattened(), &[cuboid([4.0, 0.1, 2.0], [0.0, -0.45, 0.0])]].concat())
        .unwrap()
        .shape;
    let cover = sheet([[-3.0, 0.5, -2.0], [3.0, 0.5, -2.0], [3.0, 0.5, 2.0], [-3.0, 0.5, 2.0]]);
    let doubts = joined(mesh_of(&tub), cover).to_shape().unwrap().doubts;
    assert!(
        matches!(doubts[..], [Doubt::Lost { volume, .. }] if (volume / 6.156 - 1.0).abs() < 0.05),
        "{doubts:?}"
    );
    // With neither top nor bottom, a box is all guess.
    let doubts =
        without(without(brick(), |[_, y, _]| y < 0.0), |[_, y, _]| y > 0.0).to_shape().unwrap().doubts;
    assert!(
        matches!(doubts[..], [Doubt::Assumed { volume, .. }] if (volume - 8.0).abs() < 1.0),
        "{doubts:?}"
    );
}

/// A half cylinder of radius 1 from `x` to `x + 2`, with flat ends and a deck, in so many facets.
fn trough(x: f64, facets: u32, closed: [bool; 2]) -> TriangleMesh {
    let angle = |index: u32| PI * f64::from(index) / f64::from(facets);
    let ring = |x: f64| (0..=facets).map(move |index| [x, -angle(index).sin(), angle(index).cos()]);
    let (count, mut triangles) = (facets + 1, Vec::new());
    for (a, b) in (0..count).map(|index| (index, (index + 1) % count)) {
        triangles.extend([[a, b, b + count], [a, b + count, a + count]]);
        let fans = [[0, b, a], [count, a + count, b + count]].into_iter().zip(closed);
        triangles.extend(fans.filter(|fan| fan.1 && a > 0 && b > 0).map(|fan| fan.0));
    }
    TriangleMesh { vertices: ring(x).chain(ring(x + 2.0)).collect(), triangles }
}

#[test]
fn curved_seam_between_two_meshings_is_stitched() {
    let whole = joined(trough(0.0, 20, [true, false]), trough(2.0, 31, [false, true])).to_shape().unwrap();
    let area = |facets: f64| 0.5 * facets * (PI / facets).sin();
    assert!((whole.shape.volume() / (2.0 * area(20.0) + 2.0 * area(31.0)) - 1.0).abs() < 2e-3);
    assert!(whole.patched.is_empty() && whole.doubts.is_empty(), "{:?}", whole.repairs);
}

#[test]
fn undecked_hull_with_an_open_transom_is_closed_flat_at_both() {
    let open = without(trough(1.0, 40, [false, true]), |[_, y, _]| y > -1e-9).scaled([3.0, 1.0, 1.0]);
    let whole = open.to_shape().unwrap();
    assert!((whole.shape.volume() - 6.0 * 20.0 * (PI / 40.0).sin()).abs() < 1e-9);
    assert!(
        whole.shape.hollows()[0].is_inside_skin
            && matches!(whole.doubts[..], [Doubt::OpenSide { axis: Axis::X, .. }])
    );
}

#[test]
fn halves_with_a_wide_crack_are_one_hull() {
    let hull = mesh_of(&Shape::sphere(1.0).unwrap().scaled([5.0, 1.0, 1.0]).unwrap());
    let volume = hull.to_shape().unwrap().shape.volume();
    let mut half = without(hull, |[_, y, z]| z < 1e-9 || y > -1e-9);
    half.triangles.retain(|triangle| triangle.iter().all(|&corner| half.vertices[corner as usize][1] < 1e-9));
    half.vertices.iter_mut().for_each(|vertex| vertex[2] += 0.015);
    let whole = joined(half.clone(), half.scaled([1.0, 1.0, -1.0])).to_shape().unwrap();
    // The crack, which is half an ellipse, counts as hull, and that is said.
    assert!(
        (whole.shape.volume() / (0.5 * volume + 0.03 * 2.5 * PI) - 1.0).abs() < 1e-3,
        "{:?}",
        whole.repairs
    );
    assert!(matches!(whole.doubts[..], [Doubt::Assumed { .. }]) && whole.patched.is_empty());
}

#[test]
fn blocks_around_a_sealed_space_keep_it_as_a_void() {
    let places = (0..27)
        .filter(|&index| index != 13)
        .map(|index| [index % 3, index / 3 % 3, index / 9].map(f64::from));
    let blocks = places.map(|place| mesh_of(&cuboid([1.0; 3], place))).reduce(joined).unwrap();
    for mesh in [blocks.clone(), turned(blocks)] {
        let shape = mesh.to_shape().unwrap().shape;
        assert!((shape.volume() - 26.0).abs() + (shape.enclosed_volume() - 27.0).abs() < 1e-9);
    }
}

#[test]
fn foot_of_a_thin_mast_counts_once() {
    let rigged = joined(brick(), mesh_of(&cuboid([0.01, 8.0, 0.01], [0.3, 4.4, 0.2])));
    repaired(&rigged, 8.0 + 7.9e-4, &[Fault::Overlap]);
}

/// Some sides of a box, by their outward axes: `-x +x -y +y -z +z`.
fn sides(size: [f64; 3], center: [f64; 3], kept: &str) -> TriangleMesh {
    let names =
        ["-x", "+x", "-y", "+y", "-z", "+z"].into_iter().enumerate().filter(|side| !kept.contains(side.1));
    names.fold(mesh_of(&cuboid(size, center)), |mesh, (side, _)| {
        without(mesh, |at| (at[side / 2] > center[side / 2]) == (side % 2 == 1))
    })
}

#[test]
fn bulkhead_that_butts_against_the_skin_does_not_spoil_an_open_boat() {
    let tank = |x: f64, wall: &str| sides([2.0, 2.0, 4.0], [x, 0.0, 0.0], &format!("+y {wall}"));
    let boat = [tank(-5.0, "+x"), tank(5.0, "-x")]
        .into_iter()
        .fold(sides([12.0, 2.0, 4.0], [0.0; 3], "-x +x -y -z +z"), joined);
    let boat = boat.to_shape().unwrap();
    assert!(
        (boat.shape.volume() - 96.0).abs() < 1e-9
            && boat.doubts.is_empty()
            && boat.shape.hollows().len() == 1,
        "{boat:?}"
    );
}

#[test]
fn sheet_walls_on_a_deck_lend_no_buoyancy_unsaid_and_those_on_a_double_bottom_make_a_boat() {
    const WALLS: &str = "-x +x -z +z";
    // The deck misses the sides by less than a file's rounding.
    let tube = |height: f64| {
        joined(
            sides([4.0, 1.0, 2.0], [0.0; 3], "-x +x -y -z +z"),
            sides([4.0, height, 2.0], [0.0, 0.5 + 0.5 * height, 0.0], WALLS),
        )
    };
    let deck = sides([4.0, 1.0, 2.0], [0.0, 1e-9, 0.0], "+y");
    let bulwarks = joined(tube(0.9), deck.clone()).to_shape().unwrap();
    assert!(
        (bulwarks.shape.volume() - 8.0).abs() < 1e-6 && matches!(bulwarks.doubts[..], [Doubt::Lost { .. }])
    );
    let boat = joined(tube(2.0), deck).to_shape().unwrap();
    assert!((boat.shape.volume() - 24.0).abs() < 1e-6 && boat.doubts.is_empty());
    let coaming = joined(brick(), sides([3.0, 0.5, 1.0], [0.0, 0.75, 0.0], WALLS)).to_shape().unwrap();
    assert!(matches!(coaming.doubts[..], [Doubt::Assumed { volume, .. }] if (volume - 1.5).abs() < 0.1));
}

#[test]
fn half_catamaran_with_separate_beams_and_an_uneven_cut_is_mirrored() {
    let mut beam = sides([0.4, 0.2, 2.0], [0.0, 0.6, 1.0], "-x +x -y +y +z");
    let half = |beam| joined(mesh_of(&cuboid([10.0, 1.0, 1.0], [0.0, 0.0, 2.0])), beam);
    assert!(matches!(half(beam.clone()).to_shape(), Err(RepairError::HalfHull { axis: Axis::Z, .. })));
    beam.vertices.iter_mut().filter(|at| at[2] < 0.5).for_each(|at| at[2] = 0.002 * at[0].signum());
    let mut mirror = RepairOptions::default();
    mirror.mirror = true;
    assert!((half(beam).to_shape_with(mirror).unwrap().shape.volume() - 20.32).abs() < 1e-9);
}

#[test]
fn faces_that_were_each_rounded_on_their_own_are_welded() {
    let ball = mesh_of(&Shape::sphere(1.0).unwrap());
    let volume = ball.to_shape().unwrap().shape.volume();
    for size in [1e-5, 3e-5, 2e-4] {
        let moved = |(index, &corner): (usize, &u32)| {
            [0, 1, 2].map(|axis| {
                ball.vertices[corner as usize][axis] + size * ((7 * index + axis) as f64).powi(2).sin()
            })
        };
        let vertices: Vec<[f64; 3]> = ball.triangles.iter().flatten().enumerate().map(moved).collect();
        let triangles =
            (0..ball.triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
        let whole = TriangleMesh { vertices, triangles }.to_shape().unwrap();
        assert!(
            (whole.shape.volume() / volume - 1.0).abs() < size && whole.doubts.is_empty(),
            "{size}: {:?}",
            whole.doubts
        );
    }
}

#[test]
fn two_sided_inner_shell_is_in_doubt() {
    let inner = mesh_of(&cuboid([3.0, 0.5, 1.0], [0.0; 3]));
    let doubts = joined(joined(brick(), turned(inner.clone())), inner).to_shape().unwrap().doubts;
    assert!(matches!(doubts[..], [Doubt::InnerShell { volume, .. }] if (volume - 1.5).abs() < 1e-9));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn solids_damaged_at_random_get_their_volume_back(kind in 0..3, inside_out in any::<bool>(), harm in prop::collection::vec((0..5, any::<prop::sample::Index>()), 1..7)) {
        let elbow = || unite_solid(&[cuboid([3.0, 1.0, 1.0], [0.0; 3]), cuboid([1.0, 2.0, 1.0], [1.0, 1.0, 0.0])]).unwrap().shape;
        let clean = mesh_of(&[cuboid([4.0, 1.0, 2.0], [7.0, 0.0, 0.0]), Shape::cone(1.0, 2.0).unwrap(), elbow()][kind as usize]);
        let (mut mesh, volume) = (if inside_out { turned(clean.clone()) } else { clean.clone() }, clean.to_shape().unwrap().shape.volume());
        let mut lost = 0;
        for (way, face) in harm {
            let face = face.index(mesh.triangles.len());
            let [a, b, c] = mesh.triangles[face];
            match way {
                0 => mesh.triangles[face] = [a, c, b],
                1 => mesh.triangles.push([b, c, a]),
                2 => mesh.triangles.push([a, a, b]),
                // Three lost faces can take a corner with them, which nothing could know of.
                3 if lost < 2 => (lost, _) = (lost + 1, mesh.triangles.swap_remove(face)),
                _ => {
                    mesh.triangles[face][0] = mesh.vertices.len() as u32;
                    mesh.vertices.push(mesh.vertices[a as usize].map(|x| x + 1e-7));
                }
            }
        }
        let found = mesh.to_shape().unwrap().shape.volume();
        prop_assert!((found - volume).abs() < 1e-5 * volume, "{found} is not {volume}");
    }

    #[test]
    fn scrambled_meshes_give_an_error_or_a_shape_that_floats(harm in prop::collection::vec((any::<prop::sample::Index>(), 0..16u32, -3.0..3.0), 1..12)) {
        let mut mesh = joined(brick(), mesh_of(&cuboid([1.0; 3], [1.0, 1.0, 0.0])));
        for (place, vertex, value) in harm {
            let place = place.index(3 * mesh.triangles.len());
            if value < 0.0 { mesh.triangles[place / 3][place % 3] = vertex } else { mesh.vertices[vertex as usize][place % 3] = value }
        }
        if let Ok(Repaired { shape, .. }) = mesh.to_shape() {
            let volume = shape.hydrostatics(9.0, 0.0, 0.0).unwrap().immersion.volume;
            prop_assert!(volume >= shape.volume() * (1.0 - 1e-9) && volume < 216.0, "{volume}");
            let rest = metacenter::Body::with_density(shape, 300.0).unwrap().rest_in(metacenter::Fluid::FRESH_WATER);
            prop_assert!(rest.is_ok_and(|rest| rest.gm.is_finite()));
        }
    }
}
