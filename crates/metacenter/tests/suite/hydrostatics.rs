use crate::support::*;
use metacenter::{Body, Fluid, Plane, Shape, solid};
use std::f64::consts::PI;

/// A box 10 × 4 and 2 high on y = 0, as a primitive and as a mesh with a ring of vertices at y = 1.
fn pontoons() -> [solid::Shape; 2] {
    let primitive = cuboid([10.0, 2.0, 4.0], [0.0, 1.0, 0.0]);
    [from_mesh(&subdivided(&primitive.to_mesh())), primitive]
}

#[test]
fn vertices_on_the_waterline_count_once() {
    for shape in pontoons() {
        let immersion = upright(&shape, 1.0);
        near_all(
            [immersion.volume, immersion.waterplane_area, immersion.wetted_area],
            [40.0, 40.0, 68.0],
            1e-12,
        );
    }
}

#[test]
fn box_awash_sunk_and_clear_has_no_nan() {
    for shape in pontoons() {
        let [awash, sunk, touching, clear] =
            [2.0, 3.0, 0.0, -1.0].map(|waterline| upright(&shape, waterline));
        near_all([awash.volume, awash.waterplane_area, awash.wetted_area], [80.0, 40.0, 96.0], 1e-12);
        near_all([sunk.volume, sunk.waterplane_area, sunk.wetted_area], [80.0, 0.0, 136.0], 1e-12);
        assert_eq!(sunk.center_of_flotation, None);
        for dry in [touching, clear] {
            assert_eq!((dry.volume, dry.wetted_area, dry.center_of_buoyancy), (0.0, 0.0, None));
        }
    }
}

#[test]
fn gm_does_not_depend_on_where_the_box_was_modelled() {
    let primitive = cuboid([30.0, 12.0, 30.0], [0.0, 6.0, 20.0]);
    for shape in [from_mesh(&primitive.to_mesh()), primitive] {
        near(
            shape.hydrostatics(5.0, 0.0, 0.0).unwrap().gm_transverse([0.0, 10.0, 20.0]).unwrap(),
            7.5,
            1e-12,
        );
    }
}

#[test]
fn moon_pool_displaces_nothing() {
    let ring = [(5.0, 0.0), (5.0, 4.0), (2.0, 4.0), (2.0, 0.0)];
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
    let vertices: Vec<_> = ring.iter().flat_map(|&(r, y)| corners.map(|(x, z)| [x * r, y, z * r])).collect();
    let at = |ring: u32, corner: u32| 4 * (ring % 4) + corner % 4;
    let quad = |i: u32, j: u32| {
        [[at(i, j), at(i, j + 1), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i + 1, j)]]
    };
    let triangles: Vec<_> = (0..16).flat_map(|face| quad(face / 4, face % 4)).collect();
    let immersion = upright(&from_mesh(&(vertices, triangles)), 2.0);
    near_all([immersion.volume, immersion.waterplane_area], [168.0, 84.0], 1e-12);
}

#[test]
fn catamaran_floats_on_both_hulls() {
    let hulls = [-0.75, 0.75].map(|z| cuboid([4.0, 1.0, 0.5], [0.0, 0.0, z]));
    for shape in
        [Shape::compound(&hulls).unwrap(), from_mesh(&joined(&hulls[0].to_mesh(), &hulls[1].to_mesh()))]
    {
        let rest = Body::with_mass(shape, 2000.0).unwrap().rest_in(Fluid::FRESH_WATER).unwrap();
        near(rest.draft.unwrap(), 0.5, 1e-12);
        near(rest.gm_transverse, 2.0 * (4.0 * 0.125 / 12.0 + 2.0 * 0.75 * 0.75) / 2.0 - 0.25, 1e-12);
    }
}

#[test]
fn scaled_mirrored_and_distant_cubes_keep_their_volume() {
    let cube = Shape::cuboid([1.0; 3]).unwrap();
    for shape in [from_mesh(&cube.to_mesh()), cube] {
        near(upright(&shape.scaled([2.0, 3.0, 4.0]).unwrap(), 9.0).volume, 24.0, 1e-12);
        near(upright(&shape.scaled([-1.0, 1.0, 1.0]).unwrap(), 9.0).volume, 1.0, 1e-12);
        let distant = from_mesh(&shape.translated([1e5; 3]).unwrap().to_mesh());
        near_all([distant.volume(), upright(&distant, 1e5 + 0.25).volume], [1.0, 0.75], 1e-12);
    }
}

#[test]
fn sphere_displaces_its_cap() {
    let immersion = upright(&Shape::sphere(1.0).unwrap(), -0.5);
    near(immersion.volume, 0.6544985, 5e-8);
    near_all([immersion.wetted_area, immersion.waterplane_area], [PI, 0.75 * PI], 1e-14);
}

#[test]
fn lying_cylinder_displaces_its_segment() {
    let log = Shape::cylinder(0.5, 4.0).unwrap().rotated(about([0.0, 0.0, 1.0], 90.0)).unwrap();
    let half = upright(&log, 0.0);
    near_all([half.volume, half.wetted_area], [PI / 2.0, 2.25 * PI], 1e-13);
    near_all(half.center_of_buoyancy.unwrap(), [0.0, -0.2122066, 0.0], 5e-8);
    let rest = Body::with_density(log, 250.0).unwrap().rest_in(Fluid::FRESH_WATER).unwrap();
    near(rest.draft.unwrap(), 0.298014, 5e-7);
}

#[test]
fn polygon_with_a_hole_is_the_same_wound_either_way() {
    let (mut outline, mut hole) =
        ([[0.0, 0.0], [4.0, 0.0], [4.0, 3.0], [0.0, 3.0]], [[1.0, 1.0], [2.0, 1.0], [2.0, 2.0], [1.0, 2.0]]);
    for flip in 0..4 {
        if flip % 2 == 0 {
            outline.reverse()
        } else {
            hole.reverse()
        }
        let shape = Shape::polygon_with_holes(&outline, &[hole]).unwrap().with_thickness(2.0).unwrap();
        near(shape.volume(), 22.0, 1e-13);
        near_all(shape.centroid(), [(24.0 - 1.5) / 11.0, 1.5], 1e-13);
    }
}

#[test]
fn concave_outline_has_a_waterline_in_pieces() {
    let arch =
        [[0.0, 0.0], [1.0, 0.0], [1.0, 2.0], [3.0, 2.0], [3.0, 0.0], [4.0, 0.0], [4.0, 3.0], [0.0, 3.0]];
    let (shape, plane) = (Shape::polygon(&arch).unwrap(), Plane::new([0.0, 1.0], 1.0).unwrap());
    let immersion = shape.immerse(&plane);
    near_all([immersion.volume, immersion.waterplane_area, immersion.wetted_area], [2.0, 2.0, 6.0], 1e-13);
    near(immersion.waterplane_moment([1.0, 0.0], [1.0, 0.0]), 2.0 * (1.0 / 12.0 + 2.25), 1e-13);
    assert_eq!(shape.waterline_segments(&plane), [[[0.0, 1.0], [1.0, 1.0]], [[3.0, 1.0], [4.0, 1.0]]]);
    let ring = &shape.submerged_outline(&plane)[0];
    let twice_area: f64 =
        ring.iter().zip(ring.iter().cycle().skip(1)).map(|(p, q)| p[0] * q[1] - p[1] * q[0]).sum();
    near(twice_area, 4.0, 1e-13);
}

#[test]
fn waterline_of_a_box_is_its_perimeter() {
    let segments = pontoons()[1].waterline_segments(&Plane::new([0.0, 1.0, 0.0], 0.3).unwrap());
    near(segments.iter().map(|[p, q]| (p[0] - q[0]).hypot(p[2] - q[2])).sum(), 28.0, 1e-12);
}

#[test]
fn inertia_matches_the_textbook() {
    let diagonal = |shape: solid::Shape| {
        let properties = shape.mass_properties(3.0).unwrap();
        [0, 1, 2].map(|axis| properties.inertia[axis][axis] / properties.mass)
    };
    let brick = cuboid([1.0, 2.0, 3.0], [5.0, 6.0, 7.0]);
    near_all(diagonal(from_mesh(&brick.to_mesh())), [13.0 / 12.0, 10.0 / 12.0, 5.0 / 12.0], 1e-13);
    near_all(diagonal(brick), [13.0 / 12.0, 10.0 / 12.0, 5.0 / 12.0], 1e-13);
    near_all(diagonal(Shape::sphere(2.0).unwrap()), [1.6; 3], 1e-13);
    near_all(diagonal(Shape::cylinder(2.0, 3.0).unwrap()), [1.75, 2.0, 1.75], 1e-13);
    near_all(diagonal(Shape::cone(2.0, 4.0).unwrap()), [1.2, 1.2, 1.2], 1e-13);
    let capsule = Shape::capsule(1.0, 2.0).unwrap();
    near_all(diagonal(from_mesh(&capsule.to_mesh())), diagonal(capsule), 2e-3);
    near(Shape::circle(2.0).unwrap().mass_properties(1.0).unwrap().inertia, 8.0 * PI, 1e-13);
    near(Shape::rectangle([1.0, 2.0]).unwrap().mass_properties(6.0).unwrap().inertia, 5.0, 1e-13);
}

#[test]
fn heel_puts_starboard_down_and_trim_the_bow() {
    let barge = Shape::cuboid([4.0, 1.0, 2.0]).unwrap();
    let buoyancy =
        |heel, trim| barge.hydrostatics(0.0, heel, trim).unwrap().immersion.center_of_buoyancy.unwrap();
    near(buoyancy(0.1, 0.0)[2], 4.0 / 6.0 * 0.1f64.tan(), 1e-13);
    near(buoyancy(0.0, 0.1)[0], 16.0 / 6.0 * 0.1f64.tan(), 1e-13);
    let section = Shape::rectangle([2.0, 1.0]).unwrap().hydrostatics(0.0, 0.1, 0.0).unwrap();
    near(section.immersion.center_of_buoyancy.unwrap()[0], 4.0 / 6.0 * 0.1f64.tan(), 1e-13);
}
