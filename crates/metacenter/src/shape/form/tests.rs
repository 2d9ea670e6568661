//! The fast kernels against the scalar scan, and against themselves at every SIMD level.

use super::mesh::Mesh;
use super::round::{Profile, Round};
use super::scan::scan;
use crate::math::linear::outer;
use crate::math::simd::testing::{at_level, levels};
use crate::shape::cut::{Below, Cut};
use crate::shape::form::Form;
use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A lumpy, concave potato with `sides`² − 2·`sides` triangles.
fn potato(sides: u32) -> Mesh {
    let (vertices, triangles) =
        Round { profile: Profile::Capsule, radius: 1.0, half_height: 0.0 }.facets(sides);
    let lumpy =
        |v: DVec3| v * DVec3::new(1.7, 0.8, 1.0) * (1.0 + 0.3 * (5.0 * v.x).sin() * (4.0 * v.y + v.z).cos());
    Mesh::centered(vertices.into_iter().map(lumpy).collect(), triangles).0
}

/// Includes planes parallel, and all but parallel, to faces and edges.
fn plane() -> impl Strategy<Value = Below> {
    let part = || prop_oneof![3 => -1.0..1.0, 1 => Just(0.0), 1 => (-16.0..-3.0).prop_map(|power| 10f64.powf(power))];
    ([part(), part(), part()], -1.5..1.5)
        .prop_map(|(up, level)| Below { up: DVec3::from_array(up).normalize_or(DVec3::Y), level })
}

fn assert_matches_scan(cut: Cut, vertices: &[DVec3], triangles: &[[u32; 3]], below: Below) {
    let expected = scan(vertices, triangles, below.up, below.level);
    let (apex, waterplane) = (below.up * below.level, cut.waterplane);
    let arm = waterplane.centroid - apex;
    assert!((cut.volume - expected.volume).abs() < 1e-12);
    assert!((cut.moment - apex * cut.volume).abs_diff_eq(expected.moment, 1e-12));
    assert!((cut.wetted_area - expected.wetted_area).abs() < 1e-11);
    assert!((waterplane.area - expected.waterplane_area).abs() < 1e-12);
    assert!((arm * waterplane.area).abs_diff_eq(expected.waterplane_moment, 1e-12));
    assert!(
        (waterplane.spread + outer(arm, arm) * waterplane.area)
            .abs_diff_eq(expected.waterplane_second, 1e-11)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn tree_equals_the_scalar_scan(quarters in 1u32..14, below in plane()) {
        let mesh = potato(4 * quarters);
        assert_matches_scan(mesh.cut(&below), &mesh.vertices, &mesh.triangles, below);
    }

    #[test]
    fn box_equals_the_scalar_scan_of_its_faces(half in [0.1..1.5, 0.1..1.5, 0.1..1.5], planes in prop::collection::vec(plane(), 40)) {
        let form = Form::Cuboid(half.into());
        let (vertices, triangles) = form.facets(0);
        for below in planes {
            assert_matches_scan(form.cut(&below), &vertices, &triangles, below);
        }
    }

    #[test]
    fn tree_gives_the_same_bits_at_every_simd_level(quarters in 1u32..10, below in plane()) {
        let mesh = potato(4 * quarters);
        let cuts: Vec<String> = levels().into_iter().map(|level| format!("{:?}", at_level(level, || mesh.cut(&below)))).collect();
        prop_assert!(cuts.len() > 1 && cuts.iter().all(|cut| *cut == cuts[0]));
    }

    #[test]
    fn tree_finds_the_farthest_vertex(below in plane()) {
        let mesh = potato(24);
        let farthest = mesh.vertices.iter().map(|vertex| below.up.dot(*vertex)).fold(f64::MIN, f64::max);
        prop_assert_eq!(mesh.reach(below.up), farthest);
    }
}
